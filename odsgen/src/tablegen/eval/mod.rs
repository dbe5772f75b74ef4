//! Evaluates statements to records.
//!
//! An expression is typed and computed as far as possible where it is written (`expr`, `operators`,
//! `fold`). What is left over waits as a value with variables in it, until a template argument, a
//! loop variable or a field gives them values (`resolve`). Defs within loops and multiclasses wait
//! in the same way, as entries (`expand`).
//!
//! ```text
//! class A<int n> { int twice = !mul(n, !add(1, 1)); }     the class holds   twice = !mul(A:n, 2)
//! def a : A<21>;                                           resolving gives   twice = 42
//! ```

mod convert;
mod dags;
mod expand;
mod expr;
mod fold;
mod inherit;
mod iteration;
mod lists;
mod operators;
mod pattern;
mod ranges;
mod record;
mod resolve;
mod scope;
mod statement;
mod strings;

use rustc_hash::{FxHashMap, FxHashSet};

use self::expand::{Entry, Multiclass};
use self::record::Assignment;
use self::scope::Scope;
use super::limits;
use super::store::{RecordId, Store, ValueId};
use super::symbols::{Symbol, SymbolMap, Symbols};
use super::syntax::ast::Statement;
use super::types::TypeId;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// An error was reported, or follows from one that was.
struct Failed;

type Eval<T> = Result<T, Failed>;

/// Why the evaluator is where it is.
#[derive(Clone, Copy)]
enum Frame {
    /// Finishing a def, or making the record for a `Class<...>` value.
    Record(RecordId),
    /// Applying a parent class or a multiclass.
    Parent(Span),
}

struct Defset {
    element: TypeId,
    span: Span,
    members: Vec<ValueId>,
}

struct Evaluator<'a> {
    store: Store,
    messages: &'a mut Vec<Diagnostic>,

    scopes: Vec<Scope>,
    /// Top-level `defvar`s and `defset`s.
    globals: SymbolMap<ValueId>,
    aliases: SymbolMap<TypeId>,
    multiclasses: FxHashMap<Symbol, Multiclass>,
    /// The class or def whose text is being evaluated.
    current: Option<RecordId>,
    /// The multiclass being defined.
    multiclass: Option<Symbol>,
    /// The entries so far of each open loop, innermost last.
    loops: Vec<Vec<Entry>>,
    /// The variables of the enclosing `!foreach`, `!filter` and `!foldl` operators.
    iterating: Vec<Symbol>,
    lets: Vec<Assignment>,
    defsets: Vec<Defset>,

    /// By record id: the value that refers to the def, or for a class or multiclass the variable
    /// for its `NAME`.
    references: Vec<ValueId>,
    /// The def for each `Class<...>` value that has been made.
    instances: FxHashMap<ValueId, ValueId>,
    anonymous_count: usize,
    /// Values being gathered as operands. Callers leave it as they found it.
    scratch: Vec<ValueId>,
    text_buffer: String,

    trail: Vec<Frame>,
    /// Names whose definition failed. With `Symbol::EMPTY`, a definition of unknown names did.
    broken: FxHashSet<Symbol>,
    /// Whether the text being evaluated is a branch of a `!if` or a `!cond`.
    is_in_branch: bool,
    depth: u32,
    steps: u64,
    record_bytes: usize,
    /// A limit was passed, so nothing more is evaluated.
    has_given_up: bool,
}

/// Evaluates a whole file. It has failed if an error was added to `messages`.
pub(super) fn evaluate<'s>(
    statements: impl Iterator<Item = &'s Statement>,
    symbols: Symbols,
    messages: &mut Vec<Diagnostic>,
) -> Store {
    let mut evaluator = Evaluator {
        store: Store::new(symbols),
        messages,
        scopes: Vec::new(),
        globals: SymbolMap::default(),
        aliases: SymbolMap::default(),
        multiclasses: FxHashMap::default(),
        current: None,
        multiclass: None,
        loops: Vec::new(),
        iterating: Vec::new(),
        lets: Vec::new(),
        defsets: Vec::new(),
        references: Vec::new(),
        instances: FxHashMap::default(),
        anonymous_count: 0,
        scratch: Vec::new(),
        text_buffer: String::new(),
        trail: Vec::new(),
        broken: FxHashSet::default(),
        is_in_branch: false,
        depth: 0,
        steps: 0,
        record_bytes: 0,
        has_given_up: false,
    };
    for statement in statements {
        evaluator.steps = 0;
        evaluator.statement(statement);
    }
    evaluator.store
}

impl Evaluator<'_> {
    /// Reports a message, with the instantiations that led to it.
    fn report(&mut self, mut diagnostic: Diagnostic) -> Failed {
        const SHOWN_AT_EACH_END: usize = 3;
        const MOST_ERRORS: usize = 100;
        for (index, frame) in self.trail.iter().enumerate().rev() {
            if index >= SHOWN_AT_EACH_END && index + SHOWN_AT_EACH_END < self.trail.len() {
                continue;
            }
            diagnostic = match *frame {
                Frame::Parent(span) if span.contains(diagnostic.span()) => diagnostic,
                Frame::Parent(span) => diagnostic.secondary(span, "instantiated from here"),
                Frame::Record(id) => {
                    let record = self.store.record(id);
                    let label = match record.is_anonymous {
                        true => "in this record".to_owned(),
                        false => format!("in `{}`", self.store.record_name(id)),
                    };
                    let shown = diagnostic.secondary(record.span, label);
                    record
                        .trail
                        .iter()
                        .fold(shown, |shown, &defm| shown.secondary(defm, "instantiated from here"))
                }
            };
        }
        let is_error = diagnostic.is_error();
        self.messages.push(diagnostic);
        self.has_given_up |=
            is_error && self.messages.iter().filter(|shown| shown.is_error()).count() > MOST_ERRORS;
        Failed
    }

    fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Eval<T> {
        Err(self.report(Diagnostic::error(span, message)))
    }

    /// Fails at the expression being computed.
    fn fail_here<T>(&mut self, message: impl Into<String>) -> Eval<T> {
        self.fail(self.store.site, message)
    }

    fn give_up<T>(&mut self, message: String) -> Eval<T> {
        self.has_given_up = true;
        Err(self.report(
            Diagnostic::error(self.store.site, message).note("this is one of odsgen's limits"),
        ))
    }

    /// Counts work against the limits on time and memory.
    #[inline(always)]
    fn spend(&mut self, steps: usize) -> Eval<()> {
        let before = self.steps;
        self.steps += steps as u64;
        if before >> 10 == self.steps >> 10 { Ok(()) } else { self.check_budget() }
    }

    fn check_budget(&mut self) -> Eval<()> {
        if self.steps > limits::STEPS {
            return self.give_up(format!("evaluation takes more than {} steps", limits::STEPS));
        }
        if self.store.size() + self.record_bytes > limits::MEMORY {
            return self.give_up(format!(
                "the records need more than {} MiB of memory",
                limits::MEMORY >> 20
            ));
        }
        Ok(())
    }

    /// Passes on a value that was just built, unless it is too large.
    fn checked(&mut self, value: ValueId) -> Eval<ValueId> {
        let node = self.store.node(value);
        if node.depth > limits::VALUE_DEPTH {
            return self.give_up(format!(
                "this value is nested more than {} levels deep",
                limits::VALUE_DEPTH
            ));
        }
        if node.weight > limits::VALUE_WEIGHT {
            return self
                .give_up(format!("this value has more than {} parts", limits::VALUE_WEIGHT));
        }
        Ok(value)
    }

    /// Call before building a list.
    fn reserve_list(&mut self, length: u128) -> Eval<()> {
        if length > limits::LIST_LENGTH as u128 {
            return self.give_up(format!(
                "a list of {length} elements is longer than {}",
                limits::LIST_LENGTH
            ));
        }
        self.spend(length as usize)
    }

    /// Call before building a string.
    fn reserve_string(&mut self, length: usize) -> Eval<()> {
        if length > limits::STRING_LENGTH {
            return self.give_up(format!(
                "this string is longer than {} MiB",
                limits::STRING_LENGTH >> 20
            ));
        }
        self.spend(length / 64)
    }

    fn text(&self, symbol: Symbol) -> &str {
        self.store.symbols.text(symbol)
    }

    /// "`value` of type `type`", for messages.
    fn describe(&self, value: ValueId) -> String {
        let shown = self.store.show_briefly(value);
        let ty = self.store.type_of(value);
        if ty == TypeId::NONE {
            format!("`{shown}`")
        } else {
            format!("`{shown}` of type `{}`", self.store.type_name(ty))
        }
    }
}
