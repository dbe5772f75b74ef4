//! What generated enums and sets of flags have in common.

use super::EnumDef;
use crate::ir::{Attr, Context};

/// A generated enum or set of flags. It prints, and parses with [`str::parse`], as it is spelled in
/// the IR.
pub trait DefinedEnum: Copy {
    /// Its table.
    #[doc(hidden)]
    const DEF: &'static EnumDef;

    /// The integer that stands for it.
    fn value(self) -> u64;

    /// The case or the flags that `value` stands for.
    fn from_value(value: u64) -> Option<Self>;
}

/// The error of parsing an enum from text that spells none of its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownCase(#[doc(hidden)] pub &'static str);

impl std::fmt::Display for UnknownCase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "not a case of {}", self.0)
    }
}

impl std::error::Error for UnknownCase {}

/// The integer in an enum's attribute, whether or not a dialect attribute wraps it.
pub fn enum_value(cx: &Context, attr: Attr) -> Option<u64> {
    attr.unwrapped(cx).as_u64(cx)
}

#[doc(hidden)]
#[macro_export]
macro_rules! enum_conversions {
    ($name:ident = $def:path) => {
        impl $crate::schema::FromAttr<'_> for $name {
            fn from_attr(cx: &$crate::Context, attr: $crate::Attr) -> Option<Self> {
                $crate::DefinedEnum::from_value($crate::schema::enum_value(cx, attr)?)
            }
        }

        impl $crate::schema::ToPlain for $name {
            fn to_plain(&self) -> $crate::schema::Plain {
                $crate::schema::Plain::Int($crate::DefinedEnum::value(*self).into())
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(&$def.spell($crate::DefinedEnum::value(*self)))
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::UnknownCase;

            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::UnknownCase> {
                $def.parse(text)
                    .and_then($crate::DefinedEnum::from_value)
                    .ok_or($crate::UnknownCase($def.name))
            }
        }
    };
}

/// `define_enum!(/** docs */ Color = COLOR { /** docs */ Red = 0,
/// })`, where `COLOR` is the `static` table.
#[doc(hidden)]
#[macro_export]
macro_rules! define_enum {
    (
        $(#[$doc:meta])*
        $name:ident = $def:path { $($(#[$case_doc:meta])* $case:ident = $value:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$case_doc])* $case,)*
        }

        impl $crate::DefinedEnum for $name {
            const DEF: &'static $crate::schema::EnumDef = &$def;

            fn value(self) -> u64 {
                match self {
                    $(Self::$case => $value,)*
                }
            }

            fn from_value(value: u64) -> Option<Self> {
                match value {
                    $($value => Some(Self::$case),)*
                    _ => None,
                }
            }
        }

        $crate::enum_conversions!($name = $def);
    };
}

/// As `define_enum!`, for a bit enum.
#[doc(hidden)]
#[macro_export]
macro_rules! define_flags {
    (
        $(#[$doc:meta])*
        $name:ident = $def:path { $($(#[$case_doc:meta])* $case:ident = $value:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl $name {
            $($(#[$case_doc])* pub const $case: Self = Self($value);)*

            /// Whether all of `flags` are set.
            pub const fn contains(self, flags: Self) -> bool {
                self.0 & flags.0 == flags.0
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// These flags, other than `flags`.
            pub const fn without(self, flags: Self) -> Self {
                Self(self.0 & !flags.0)
            }
        }

        impl ::core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::core::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl $crate::DefinedEnum for $name {
            const DEF: &'static $crate::schema::EnumDef = &$def;

            fn value(self) -> u64 {
                self.0
            }

            fn from_value(value: u64) -> Option<Self> {
                (value & !(0u64 $(| $value)*) == 0).then_some(Self(value))
            }
        }

        $crate::enum_conversions!($name = $def);
    };
}
