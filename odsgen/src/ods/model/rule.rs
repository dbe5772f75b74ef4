//! Rewrite rules, as the steps that the runtime's engine runs.

use proc_macro2::TokenStream;

use super::{FunctionId, Header, HelperId};

/// A position in the frame of a rule.
pub(crate) type Variable = usize;

/// The rules of one generated file.
#[derive(Default)]
pub(crate) struct Rules {
    pub all: Vec<Rule>,
    /// The set of the whole file is the first, if there is any.
    pub sets: Vec<RuleSet>,
    /// The struct of each `ApplyRulesOp`, with positions in `all`.
    pub descriptors: Vec<(String, Vec<usize>)>,
    pub code: Vec<RuleCode>,
}

pub(crate) struct RuleSet {
    pub name: String,
    /// The name of its static.
    pub rust: String,
    pub members: Vec<usize>,
}

/// The fields are those of the runtime's `Rule`.
pub(crate) struct Rule {
    pub header: Header,
    pub root: String,
    pub benefit: u16,
    pub is_canonical: bool,
    pub needs: Vec<HelperId>,
    pub variables: usize,
    pub matches: Vec<Step>,
    pub matched: Vec<Variable>,
    pub builds: Vec<Step>,
    pub replacement: Vec<Variable>,
}

/// Each is the runtime's `Step` of the same name, but `Run`, which is its `Read` or `Write`.
pub(crate) enum Step {
    Operand { op: Variable, group: usize, to: Variable },
    Results { op: Variable, group: Option<usize>, to: Variable },
    Attribute { op: Variable, name: String, to: Variable },
    Definer { value: Variable, name: Option<String>, to: Variable },
    ConstantOf { op: Variable, to: Variable },
    Spread { values: Variable, to: Vec<Variable> },
    Gather { parts: Vec<Variable>, to: Variable },
    Make { make: FunctionId, to: Variable },
    Either(Variable, Variable),
    Same(Variable, Variable),
    Among(Variable, Variable),
    TypeIs(Variable, FunctionId),
    AttrIs(Variable, FunctionId),
    Run(CodeId),
    Locate { of: Vec<Variable>, name: Option<String> },
    Create(NewOp),
}

pub(crate) struct NewOp {
    pub name: String,
    pub operands: Vec<Variable>,
    pub attributes: Vec<(String, Variable)>,
    pub types: Option<Vec<Variable>>,
    pub to: Variable,
}

/// A position in [`Rules::code`].
#[derive(Clone, Copy)]
pub(crate) struct CodeId(pub usize);

impl CodeId {
    pub fn ident(self) -> proc_macro2::Ident {
        quote::format_ident!("rule_code_{}", self.0)
    }
}

/// A function of `cx` and `frame` that gives an `Option<()>`.
pub(crate) struct RuleCode {
    /// Whether `cx` is the rewriter.
    pub rewrites: bool,
    /// Whether the body holds the author's Rust, which must see the author's module.
    pub is_authors: bool,
    pub body: TokenStream,
}

/// A hook that only rules call. It gives an `Option` of `result`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct RuleHook {
    /// Whether it gets the rewriter.
    pub rewrites: bool,
    /// Rust types, as text so that equal hooks are found.
    pub arguments: Vec<String>,
    pub result: String,
}
