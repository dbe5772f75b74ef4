//! The arguments of custom directives.
//!
//! Generated code gives each directive a typed trait, and a shim that converts between its
//! parameters and these lists.

use super::{Operand, Parsed, Parser, Printer};
use crate::ir::{Attr, Block, NamedAttr, Op, Region, Type, Value};

/// The table of a `custom<..>` hook.
#[doc(hidden)]
pub struct Directive {
    /// Sets each bound argument; the `ref` and text arguments are set already.
    pub parse: fn(&mut Parser, &mut [Piece<Operand>]) -> Parsed<()>,
    /// The op is `None` in a type or an attribute.
    pub print: fn(&mut Printer, Option<Op>, &[Piece<Value>]),
}

/// One argument of a directive. `V` is [`Operand`] while parsing and [`Value`] while printing.
///
/// `piece.get::<T>()` and `Piece::from(T)` work for `T`, `Option<T>` and `Vec<T>` of a value, type,
/// attribute (not `Vec`), region or block; for `Vec<Vec<T>>` of a value or type; and for
/// `Vec<NamedAttr>`. `get` also gives the `&'static str` of a text argument.
#[allow(missing_docs, reason = "each variant holds what its name says")]
#[derive(Clone, Debug, Default)]
pub enum Piece<V> {
    #[default]
    Absent,
    Values(Vec<V>),
    ValueGroups(Vec<Vec<V>>),
    Types(Vec<Type>),
    TypeGroups(Vec<Vec<Type>>),
    Attr(Attr),
    Regions(Vec<Region>),
    Blocks(Vec<Block>),
    Dictionary(Vec<NamedAttr>),
    Text(&'static str),
}

#[doc(hidden)]
pub trait FromPiece<V> {
    fn from_piece(piece: &Piece<V>) -> Self;
}

impl<V> Piece<V> {
    /// The argument as the Rust type that the directive's trait has for it.
    pub fn get<T: FromPiece<V>>(&self) -> T {
        T::from_piece(self)
    }
}

macro_rules! lists {
    ($([$($generic:ident)?] $value:ty, $variant:ident($item:ty);)*) => {$(
        impl<$($generic)?> From<Vec<$item>> for Piece<$value> {
            fn from(items: Vec<$item>) -> Self {
                Self::$variant(items)
            }
        }

        impl<$($generic)?> From<Option<$item>> for Piece<$value> {
            fn from(item: Option<$item>) -> Self {
                Self::$variant(item.into_iter().collect())
            }
        }

        impl<$($generic)?> FromPiece<$value> for Vec<$item> {
            fn from_piece(piece: &Piece<$value>) -> Self {
                if let Piece::$variant(items) = piece { items.clone() } else { Vec::new() }
            }
        }
    )*};
}

macro_rules! singles {
    ($([$($generic:ident)?] $value:ty, $variant:ident($item:ty);)*) => {$(
        lists!([$($generic)?] $value, $variant($item););

        impl<$($generic)?> From<$item> for Piece<$value> {
            fn from(item: $item) -> Self {
                Self::$variant(vec![item])
            }
        }

        impl<$($generic)?> FromPiece<$value> for Option<$item> {
            fn from_piece(piece: &Piece<$value>) -> Self {
                if let Piece::$variant(items) = piece { items.first().copied() } else { None }
            }
        }

        impl<$($generic)?> FromPiece<$value> for $item {
            fn from_piece(piece: &Piece<$value>) -> Self {
                piece.get::<Option<$item>>().expect("the definition says that there is one")
            }
        }
    )*};
}

singles! {
    [] Operand, Values(Operand);
    [] Value, Values(Value);
    [V] V, Types(Type);
    [V] V, Regions(Region);
    [V] V, Blocks(Block);
}

lists! {
    [] Operand, ValueGroups(Vec<Operand>);
    [] Value, ValueGroups(Vec<Value>);
    [V] V, TypeGroups(Vec<Type>);
    [V] V, Dictionary(NamedAttr);
}

impl<V> From<Attr> for Piece<V> {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

impl<V> From<Option<Attr>> for Piece<V> {
    fn from(attr: Option<Attr>) -> Self {
        attr.map_or(Self::Absent, Self::Attr)
    }
}

impl<V> FromPiece<V> for Option<Attr> {
    fn from_piece(piece: &Piece<V>) -> Self {
        if let Piece::Attr(attr) = piece { Some(*attr) } else { None }
    }
}

impl<V> FromPiece<V> for Attr {
    fn from_piece(piece: &Piece<V>) -> Self {
        piece.get::<Option<Attr>>().expect("the definition says that there is one")
    }
}

impl<V> FromPiece<V> for &'static str {
    fn from_piece(piece: &Piece<V>) -> Self {
        if let Piece::Text(text) = piece { text } else { "" }
    }
}
