//! What the generated structs of ops, types, attributes and dialects have in common.

use super::{OpDef, ParametricDef};
use crate::ir::{Cast, Op};

/// The generated struct of an op.
pub trait DefinedOp: Cast<Op> + super::Wraps<Op> + Into<Op> {
    /// Its table.
    #[doc(hidden)]
    fn definition() -> &'static OpDef;
}

/// The generated struct of an attribute.
pub trait DefinedAttr {
    /// Its table.
    fn definition() -> &'static ParametricDef;
}

/// Includes the code that `odsgen::compile("NAME.td")` generated in the crate's build script.
#[macro_export]
macro_rules! include_ops {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! define_view {
    ($view:ident($raw:ty)) => {
        impl ::core::ops::Deref for $view {
            type Target = $raw;

            #[inline]
            fn deref(&self) -> &$raw {
                &self.0
            }
        }

        impl ::core::convert::From<$view> for $raw {
            #[inline]
            fn from(view: $view) -> $raw {
                view.0
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! define_newtype {
    ($(#[$doc:meta])* $view:ident($raw:ty), $name:literal, $def:path, $($getters:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $view($raw);

        $crate::define_view!($view($raw));

        impl $crate::schema::Wraps<$raw> for $view {
            $(const GETTERS: &'static [$crate::schema::Hook] = $getters;)?

            #[inline]
            fn wrap(raw: $raw) -> Self {
                Self(raw)
            }
        }

        impl $crate::Cast<$raw> for $view {
            const NAME: &'static str = $name;
            const GOES_BY_KIND: bool = true;

            #[inline]
            fn cast(cx: &$crate::Context, raw: $raw) -> ::core::option::Option<Self> {
                ::core::ptr::eq(raw.def(cx)?, &$def).then_some(Self(raw))
            }
        }
    };
}

/// `define_op!(/** docs */ AddIOp, "arith.addi", ADD_I_OP)`, where the last is the `static` table.
#[doc(hidden)]
#[macro_export]
macro_rules! define_op {
    ($(#[$doc:meta])* $view:ident, $name:literal, $def:path $(, getters = $getters:expr)?) => {
        $crate::define_newtype!($(#[$doc])* $view($crate::Op), $name, $def, $($getters)?);

        impl $crate::schema::DefinedOp for $view {
            #[inline]
            fn definition() -> &'static $crate::schema::OpDef {
                &$def
            }
        }
    };
}

/// As `define_op!`, for a `TypeDef`.
#[doc(hidden)]
#[macro_export]
macro_rules! define_type {
    ($(#[$doc:meta])* $view:ident, $name:literal, $def:path $(, getters = $getters:expr)?) => {
        $crate::define_newtype!($(#[$doc])* $view($crate::Type), $name, $def, $($getters)?);
    };
}

/// As `define_op!`, for an `AttrDef`.
#[doc(hidden)]
#[macro_export]
macro_rules! define_attr {
    ($(#[$doc:meta])* $view:ident, $name:literal, $def:path $(, getters = $getters:expr)?) => {
        $crate::define_newtype!($(#[$doc])* $view($crate::Attr), $name, $def, $($getters)?);

        impl $crate::schema::DefinedAttr for $view {
            #[inline]
            fn definition() -> &'static $crate::schema::ParametricDef {
                &$def
            }
        }

        impl $crate::schema::FromAttr<'_> for $view {
            fn from_attr(cx: &$crate::Context, attr: $crate::Attr) -> ::core::option::Option<Self> {
                attr.cast(cx)
            }
        }

        impl $crate::schema::ToPlain for $view {
            fn to_plain(&self) -> $crate::schema::Plain {
                $crate::schema::Plain::Attr(self.0)
            }
        }
    };
}

/// `define_dialect!(/** docs */ ArithDialect, "arith")`: the unit struct that a dialect's hooks are
/// implemented on.
#[doc(hidden)]
#[macro_export]
macro_rules! define_dialect {
    ($(#[$doc:meta])* $view:ident, $name:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $view;

        impl $crate::schema::Wraps<$crate::Dialect> for $view {
            fn wrap(_: $crate::Dialect) -> Self {
                Self
            }
        }

        impl ::core::convert::From<$view> for $crate::Dialect {
            fn from(_: $view) -> Self {
                Self::named($name)
            }
        }

        impl $crate::Cast<$crate::Dialect> for $view {
            const NAME: &'static str = $name;

            fn cast(_: &$crate::Context, dialect: $crate::Dialect) -> Option<Self> {
                (dialect.name() == $name).then_some(Self)
            }
        }

        impl $crate::schema::Wraps<()> for $view {
            fn wrap((): ()) -> Self {
                Self
            }
        }
    };
}
