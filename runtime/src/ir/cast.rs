//! Checked conversions to op classes and interfaces.

use super::{Attr, Context, Op, Type};

/// A typed view of an [`Op`], a [`Type`] or an [`Attr`]: a generated struct, or an interface.
pub trait Cast<Raw>: Copy {
    /// What messages call it, such as `func.call` or `CallOpInterface`.
    const NAME: &'static str;

    /// Whether the answer of [`cast`](Self::cast) depends only on the definition of `raw`, so that
    /// it can be remembered for the others of its kind.
    #[doc(hidden)]
    const GOES_BY_KIND: bool = false;

    /// The view, if `raw` is of this kind.
    fn cast(cx: &Context, raw: Raw) -> Option<Self>;
}

macro_rules! castable {
    ($raw:ident, $name:literal) => {
        impl Cast<$raw> for $raw {
            const NAME: &'static str = $name;

            fn cast(_: &Context, raw: $raw) -> Option<Self> {
                Some(raw)
            }
        }

        impl $raw {
            /// This as a generated struct or an interface, if it is one.
            pub fn cast<T: Cast<$raw>>(self, cx: &Context) -> Option<T> {
                T::cast(cx, self)
            }

            /// Whether [`cast`](Self::cast) would succeed.
            pub fn is<T: Cast<$raw>>(self, cx: &Context) -> bool {
                T::cast(cx, self).is_some()
            }
        }
    };
}

castable!(Op, "any op");
castable!(Type, "any type");
castable!(Attr, "any attribute");
