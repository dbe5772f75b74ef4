//! The syntax tree.

use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::symbols::Symbol;
use crate::tablegen::types::TypeId;

#[derive(Clone, Copy)]
pub(in crate::tablegen) struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

pub(in crate::tablegen) struct Statement {
    /// The first keyword.
    pub span: Span,
    pub kind: StatementKind,
}

pub(in crate::tablegen) enum StatementKind {
    Def {
        name: Option<Expr>,
        parents: Vec<Reference>,
        body: Vec<Item>,
    },
    Class {
        name: Name,
        parameters: Vec<Declaration>,
        parents: Vec<Reference>,
        body: Vec<Item>,
    },
    Defm {
        name: Option<Expr>,
        parents: Vec<Reference>,
    },
    Multiclass {
        name: Name,
        parameters: Vec<Declaration>,
        parents: Vec<Reference>,
        body: Vec<Statement>,
    },
    Let {
        bindings: Vec<Binding>,
        body: Body,
    },
    /// Without braces there is one range, which may also be a list.
    Foreach {
        variable: Name,
        ranges: Vec<Range>,
        has_braces: bool,
        body: Body,
    },
    If {
        condition: Expr,
        then: Body,
        otherwise: Option<Body>,
    },
    Defset {
        ty: Type,
        name: Name,
        body: Vec<Statement>,
    },
    Deftype {
        name: Name,
        ty: Type,
    },
    Defvar(Name, Expr),
    Check(Check),
}

pub(in crate::tablegen) struct Body {
    pub statements: Vec<Statement>,
    pub has_braces: bool,
}

/// An `assert`, or a `dump` if it has no condition.
pub(in crate::tablegen) struct Check {
    pub condition: Option<Expr>,
    pub message: Expr,
}

/// A part of the body of a class or def.
pub(in crate::tablegen) enum Item {
    Declaration(Declaration),
    Let(Binding),
    Defvar(Name, Expr),
    Check(Check),
}

pub(in crate::tablegen) struct Declaration {
    pub is_loose: bool,
    pub ty: Type,
    pub name: Name,
    pub value: Option<Expr>,
}

/// `name = value` in a `let`, for all of the field or for some of its bits.
pub(in crate::tablegen) struct Binding {
    pub name: Name,
    pub bits: Vec<Range>,
    pub value: Expr,
}

/// `Name<arguments>`
pub(in crate::tablegen) struct Reference {
    pub name: Name,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

pub(in crate::tablegen) struct Argument {
    pub name: Option<Expr>,
    pub value: Expr,
}

pub(in crate::tablegen) enum Type {
    Simple(TypeId),
    /// Another name for `string`, which operators do not accept.
    Code,
    Bits(i64, Span),
    List(Box<Type>),
    Named(Name),
}

pub(in crate::tablegen) struct Range {
    pub first: Expr,
    pub last: Option<Expr>,
}

pub(in crate::tablegen) struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

pub(in crate::tablegen) enum ExprKind {
    Unset,
    Int(i64),
    Binary {
        value: u64,
        width: u32,
    },
    String(Symbol),
    Code(Symbol),
    Name(Symbol),
    Instance(Box<Reference>),
    List(Vec<Expr>, Option<Box<Type>>),
    Bits(Vec<Expr>),
    /// The operator and then the arguments, each with its name.
    Dag(Vec<(Expr, Option<Symbol>)>),
    Operation(Operator, Option<Box<Type>>, Vec<Expr>),
    Suffixed(Box<Expr>, Vec<Suffix>),
    /// Two operands or more, or one that a trailing `#` follows.
    Paste(Vec<Expr>),
}

pub(in crate::tablegen) enum Suffix {
    Field(Name),
    Bits(Vec<Range>, Span),
    /// `has_comma` tells `list[0,]`, which is a list, from `list[0]`.
    Slice {
        ranges: Vec<Range>,
        has_comma: bool,
        span: Span,
    },
}
