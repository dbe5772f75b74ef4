//! The syntax tree of the C++ that definitions use.

/// A name that may be qualified, or a type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    /// Without a leading `::`, template arguments, `const`, `*` or `&`.
    pub name: String,
    /// The last list of template arguments.
    pub arguments: Vec<Path>,
}

impl Path {
    pub fn last(&self) -> &str {
        self.name.rsplit(':').next().unwrap_or_default()
    }

    /// What comes before the last `::`.
    pub fn owner(&self) -> Option<&str> {
        self.name.rsplit_once("::").map(|(owner, _)| owner)
    }
}

/// A name without the namespaces whose contents the translator knows.
pub(super) fn without_known_namespace(name: &str) -> &str {
    ["mlir::", "llvm::", "std::"]
        .iter()
        .find_map(|namespace| name.strip_prefix(namespace))
        .unwrap_or(name)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Int(i64),
    Float(f64),
    Str(String),
    Placeholder(String),
    Name(Path),
    /// `{a, b}`
    Braces(Vec<Expr>),
    /// A function, a constructor or a cast. `T{a, b}` is `T({a, b})`.
    Call(Path, Vec<Expr>),
    /// A call of something that is not a name, such as a lambda.
    Apply(Box<Expr>, Vec<Expr>),
    Method(Box<Expr>, Path, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Conditional(Box<[Expr; 3]>),
    /// The parameters' types and names, and the body.
    Lambda(Vec<(Path, String)>, Box<Expr>),
    /// A lambda's `T name = value;` and the statements after it.
    Let(Path, String, Box<[Expr; 2]>),
}

/// A statement of a body that has no branches.
pub(super) enum Statement {
    /// `T name = value;`
    Declaration(Path, String, Expr),
    /// `value;` or `return value;`
    Expression(Expr),
}
