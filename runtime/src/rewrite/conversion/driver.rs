//! Visits each op, outer ones first, and rewrites it until it is legal.
//!
//! An op that is not legal gets the first pattern that accepts it, and what that pattern made is
//! then legalized in the same way. A pattern is not tried on what it made itself, so a ring of
//! patterns ends in an error. Edits take effect at once, with [casts](super::casts) wherever types
//! disagree. If the conversion fails, a copy from the start takes the place of the root.
//!
//! ```text
//! old.twice %x   --ExpandTwice-->   old.add %x, %x   --LowerAdd-->   arith.addi %y, %y
//! ```

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::casts::{Casts, UNREALIZED_CAST, after_definition, create_cast};
use super::patterns::Body;
use super::snapshot::{History, Snapshot};
use super::types::Direction;
use super::{Adaptor, ConversionPattern, ConversionPatterns, ConversionTarget, TypeConverter};
use crate::ir::diagnostic::{Diagnostic, Verified};
use crate::ir::{Context, InsertPoint, Location, Op, Type, Use, Value};
use crate::rewrite::{Edit, Listener, Rewriter};

/// The longest chain of rewrites from one op. Only recursive patterns can reach it.
const MAX_DEPTH: usize = 200;
/// A conversion is stopped after this many rewrites, plus [`REWRITES_PER_OP`] for each op.
const BASE_REWRITES: usize = 100_000;
const REWRITES_PER_OP: usize = 100;

/// What becomes of an op that the target has no rule about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConversionMode {
    /// It must be converted.
    Full,
    /// It is converted if a pattern accepts it, and may otherwise stay.
    Partial,
}

impl Rewriter<'_> {
    /// Converts `root` and all that it holds, until `target` objects to none of it.
    ///
    /// The error says which op stayed illegal, and why. `root` is then as it was, but an op that
    /// had been replaced or erased has another id.
    pub fn convert(
        &mut self,
        root: impl Into<Op>,
        target: &ConversionTarget,
        patterns: &ConversionPatterns,
        mode: ConversionMode,
    ) -> Verified {
        let root = root.into();
        let mut patterns: Vec<_> = patterns.0.iter().collect();
        patterns.sort_by_key(|pattern| Reverse(pattern.benefit));
        let scheduled: FxHashSet<_> = root.walk(self).collect();
        let mut driver = Driver {
            target,
            patterns,
            mode,
            budget: BASE_REWRITES + REWRITES_PER_OP * scheduled.len(),
            scheduled,
            chain: Vec::new(),
            casts: Casts::default(),
            history: History::default(),
        };
        let snapshot = Snapshot::take(self, root);
        let outcome = driver.run(self, root);
        match outcome {
            Ok(()) => snapshot.discard(self),
            Err(_) => {
                driver.history.created.extend(driver.casts.all());
                snapshot.restore(self, &driver.history);
            }
        }
        outcome
    }
}

/// A result that was replaced by a value of another type.
struct Retyped {
    value: Value,
    old_type: Type,
    location: Location,
    uses: Vec<Use>,
}

/// What one pattern did.
#[derive(Default)]
struct Changes {
    created: Vec<Op>,
    /// The same ops, to look one up.
    is_created: FxHashSet<Op>,
    replaced: Vec<(Op, Op)>,
    retyped: Vec<Retyped>,
}

impl Listener for Changes {
    fn notify(&mut self, cx: &Context, edit: Edit) {
        match edit {
            Edit::OpInserted(op) => self.created.push(op),
            Edit::BlockInserted(block) => self.created.extend(block.ops(cx)),
            Edit::OpReplacing { op, values, by } => {
                let new = by.or_else(|| values.first()?.defining_op(cx));
                self.is_created.extend(&self.created[self.is_created.len()..]);
                let new = new.filter(|new| self.is_created.contains(new));
                self.replaced.extend(new.map(|new| (op, new)));
                for (&old, &value) in op.results(cx).iter().zip(values) {
                    if old.ty(cx) != value.ty(cx) {
                        let (old_type, location) = (old.ty(cx), op.location(cx));
                        let uses = old.uses(cx).collect();
                        self.retyped.push(Retyped { value, old_type, location, uses });
                    }
                }
            }
            _ => {}
        }
    }
}

/// One rewrite on the way from an op of the input to the one at hand.
struct Link<'a> {
    /// `None` for a fold.
    pattern: Option<&'a ConversionPattern>,
    op_name: String,
    location: Location,
    was_illegal: bool,
}

struct Driver<'a> {
    target: &'a ConversionTarget,
    /// Highest benefit first.
    patterns: Vec<&'a ConversionPattern>,
    mode: ConversionMode,
    budget: usize,
    /// The ops that have had their turn or will have one.
    scheduled: FxHashSet<Op>,
    chain: Vec<Link<'a>>,
    casts: Casts<'a>,
    history: History,
}

impl<'a> Driver<'a> {
    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        for op in self.in_order(cx, root) {
            self.legalize(cx, op)?;
        }
        let (mut changes, target) = (Changes::default(), self.target);
        let may_stay = |cx: &Context, cast| target.is_legal(cx, cast) == Some(true);
        let resolved = cx.with_listener(&mut changes, |cx| self.casts.resolve(cx, may_stay));
        self.history.created.extend(changes.created);
        resolved?;
        let converted = self.history.successor(cx, root);
        let uses_erased = |op: &Op| op.operands(cx).iter().any(|operand| !operand.is_live(cx));
        match converted.and_then(|root| root.walk(cx).find(uses_erased)) {
            Some(user) => Err(user.error(cx, "uses a value that a conversion pattern erased")),
            None => Ok(()),
        }
    }

    /// `root` and what it holds, but not the contents of an op that is legal inside.
    fn in_order(&self, cx: &Context, root: Op) -> Vec<Op> {
        let (mut ops, mut pending) = (Vec::new(), vec![root]);
        while let Some(op) = pending.pop() {
            ops.push(op);
            if !op.regions(cx).is_empty() && !self.target.covers_inside(cx, op) {
                let start = pending.len();
                pending.extend(op.regions(cx).iter().flat_map(|region| region.ops(cx)));
                pending[start..].reverse();
            }
        }
        ops
    }

    fn legalize(&mut self, cx: &mut Rewriter, op: Op) -> Verified {
        if !op.is_live(cx) {
            return Ok(());
        }
        let legality = self.target.is_legal(cx, op);
        if legality == Some(true) {
            return Ok(());
        }
        let must_go = legality.is_some() || self.mode == ConversionMode::Full;
        let (op_name, location) = (op.name(cx).to_owned(), op.location(cx));
        let link = |pattern| Link { pattern, op_name, location, was_illegal: legality.is_some() };
        let mut refusals = Vec::new();
        let all = self.patterns.iter().copied();
        let candidates: Vec<_> = all.filter(|pattern| pattern.has_root(cx, op)).collect();
        for pattern in candidates {
            match self.attempt(cx, pattern, op) {
                Ok(changes) => return self.follow(cx, op, link(Some(pattern)), changes),
                Err(why) => refusals.push(format!("the pattern '{}' {why}", pattern.name)),
            }
        }
        if !must_go {
            return Ok(());
        }
        let mut changes = Changes::default();
        if cx.with_listener(&mut changes, |cx| cx.fold(op)) {
            return self.follow(cx, op, link(None), changes);
        }
        if refusals.is_empty() {
            refusals.push("no pattern is about it".to_owned());
        }
        Err(self.failure(cx, op, link(None), &refusals))
    }

    /// What the pattern did, or else why it did nothing.
    fn attempt(
        &mut self,
        cx: &mut Rewriter,
        pattern: &'a ConversionPattern,
        op: Op,
    ) -> Result<Changes, String> {
        let is_it = |link: &Link| link.pattern.is_some_and(|used| std::ptr::eq(used, pattern));
        if !pattern.is_recursive && self.chain.iter().any(is_it) {
            return Err("led to it, and trying that again would loop".to_owned());
        }
        let (mut changes, location) = (Changes::default(), op.location(cx));
        let has_fired = match &pattern.body {
            Body::Plain(plain) => cx.with_listener(&mut changes, |cx| plain.apply(cx, op)),
            Body::Adapted { converter, rewrite, .. } => {
                let adaptor = self.adaptor(cx, converter, op, pattern.is_one_to_many)?;
                cx.set_insertion_point(InsertPoint::Before(op));
                let has_fired = cx.with_listener(&mut changes, |cx| rewrite(cx, op, &adaptor));
                if has_fired {
                    cx.notify(Edit::PatternApplied { name: &pattern.name, location });
                }
                has_fired || !op.is_live(cx)
            }
        };
        if has_fired {
            return Ok(changes);
        }
        // A pattern that gives up half way is forgiven what it built.
        for &op in changes.created.iter().rev() {
            if op.is_live(cx) && !op.is_used(cx) {
                cx.erase_op(op);
            }
        }
        Err("did not accept it".to_owned())
    }

    fn adaptor(
        &mut self,
        cx: &mut Rewriter,
        converter: &'a TypeConverter,
        op: Op,
        is_one_to_many: bool,
    ) -> Result<Adaptor<'a>, String> {
        let (originals, mut converted) = (op.operands(cx).to_vec(), Vec::new());
        for (index, &operand) in originals.iter().enumerate() {
            let ty = operand.ty(cx);
            let Some(values) = self.casts.converted(cx, converter, operand, op) else {
                return Err(format!("cannot convert '{}', of operand #{index}", ty.display(cx)));
            };
            if values.len() != 1 && !is_one_to_many {
                let count = values.len();
                return Err(format!(
                    "is not `one_to_many`, and operand #{index} became {count} values"
                ));
            }
            converted.push(values);
        }
        Ok(Adaptor { converter, originals, converted })
    }

    /// Mends the types after a rewrite of `op`, and legalizes what that made.
    fn follow(&mut self, cx: &mut Rewriter, op: Op, link: Link<'a>, changes: Changes) -> Verified {
        let converter = link.pattern.and_then(ConversionPattern::converter);
        self.history.created.extend(&changes.created);
        self.history.replaced.extend(changes.replaced);
        for retyped in changes.retyped {
            self.cast_back(cx, retyped, converter);
        }
        let live = changes.created.into_iter().filter(|op| op.is_live(cx));
        let (casts, others): (Vec<_>, Vec<_>) = live.partition(|op| op.name(cx) == UNREALIZED_CAST);
        for cast in casts {
            self.scheduled.insert(cast);
            self.casts.add(cast, Direction::ToSource, converter);
        }
        let mut pending = vec![op];
        for created in others {
            let inside = self.in_order(cx, created);
            pending.extend(inside.into_iter().filter(|&op| self.scheduled.insert(op)));
        }
        // An op that may stay and has changed in place has had its turn.
        if !link.was_illegal && self.mode == ConversionMode::Partial {
            pending.remove(0);
        }
        self.chain.push(link);
        if self.chain.len() > MAX_DEPTH || self.budget == 0 {
            return Err(self.endless());
        }
        self.budget -= 1;
        for op in pending {
            self.legalize(cx, op)?;
        }
        self.chain.pop();
        Ok(())
    }

    /// Gives the users of a replaced result a value of its old type.
    fn cast_back(&mut self, cx: &mut Rewriter, old: Retyped, converter: Option<&'a TypeConverter>) {
        let Retyped { value, old_type, location, mut uses } = old;
        uses.retain(|at| {
            at.op().is_live(cx) && at.op().operands(cx).get(at.index()) == Some(&value)
        });
        let Some(first) = uses.first() else { return };
        let place = after_definition(cx, value, first.op());
        let cast = create_cast(cx, place, location, &[value], &[old_type]);
        self.casts.add(cast, Direction::ToSource, converter);
        self.scheduled.insert(cast);
        let stand_in = cast.results(cx)[0];
        for at in uses {
            cx.set_operand(at.op(), at.index(), stand_in);
        }
    }

    /// The error for the op of the input that led to `op`.
    fn failure(&self, cx: &Context, op: Op, last: Link, refusals: &[String]) -> Diagnostic {
        let first = self.chain.first().unwrap_or(&last);
        let marked = match first.was_illegal {
            true => " that was explicitly marked illegal",
            false => "",
        };
        let message = format_args!("failed to legalize operation '{}'{marked}", first.op_name);
        let mut error = Diagnostic::error(first.location, message);
        let made = self.chain.iter().chain([&last]).skip(1);
        for (link, made) in self.chain.iter().zip(made) {
            let maker = link
                .pattern
                .map_or("folding".to_owned(), |it| format!("the pattern '{}'", it.name));
            let help = format_args!("{maker} turned '{}' into '{}'", link.op_name, made.op_name);
            error = error.help(Location::UNKNOWN, help);
        }
        let objection = self.target.objection(cx, op);
        let why = format_args!(
            "'{}' cannot stay: {objection}, and {}",
            last.op_name,
            refusals.join(", and ")
        );
        error.help(Location::UNKNOWN, why)
    }

    fn endless(&self) -> Diagnostic {
        let mut names: Vec<&str> = Vec::new();
        for link in &self.chain {
            let name = link.pattern.map_or("folding", |pattern| &pattern.name);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let Link { op_name, location, .. } = &self.chain[0];
        let names = names.join(", ");
        let message = format!("the conversion of '{op_name}' does not end; still firing: {names}");
        Diagnostic::error(*location, message)
    }
}
