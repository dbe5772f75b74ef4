//! Interfaces that have no methods here. Listing one in a definition is all that it takes.

use crate::ir::{Attr, Cast, Context, Op, Type};

macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident($raw:ty);)*) => {$(
        crate::define_handle!($(#[$doc])* $name($raw));

        impl Cast<$raw> for $name {
            const NAME: &'static str = stringify!($name);

            fn cast(cx: &Context, raw: $raw) -> Option<Self> {
                raw.has_interface::<Self>(cx).then_some(Self(raw))
            }
        }
    )*};
}

markers! {
    /// A transform op that only inspects its payload.
    MatchOpInterface(Op);
    /// A dialect's type that can be the element of a memref.
    MemRefElementTypeInterface(Type);
    /// A dialect's type that can be the element of a vector.
    VectorElementTypeInterface(Type);
    /// A dialect's type of pointers.
    PtrLikeTypeInterface(Type);
    /// A dialect's type with a shape and an element type.
    ShapedType(Type);
    /// A dialect's attribute that holds the elements of a shaped type.
    ElementsAttr(Attr);
    /// A dialect's attribute that can be the layout of a memref.
    MemRefLayoutAttrInterface(Attr);
    /// A dialect's attribute that has a type.
    TypedAttr(Attr);
    /// A dialect's attribute that can be a location.
    LocationAttr(Attr);
}
