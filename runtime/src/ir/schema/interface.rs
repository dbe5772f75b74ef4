//! What the generated code of an interface is made of.

use std::any::Any;
use std::marker::PhantomData;

use super::{Hook, HookFor, Subject};
use crate::ir::{Cast, Context, Op, Verified};

/// The struct that ops, types or attributes with some interface are cast to.
pub trait Interface: Cast<Self::Raw> {
    /// `Op`, `Type` or `Attr`.
    type Raw: Subject;

    /// Its [`InterfaceCheck`], if it has one.
    const CHECK: Hook = Hook::marker("");

    /// Whether `hook` holds its methods.
    fn is_table(hook: &Hook) -> bool;

    /// Whether `raw` has its methods, whatever is true of its bases.
    fn is_implemented(cx: &Context, raw: Self::Raw) -> bool;
}

/// The verifier of an interface, among the hooks of an op.
pub struct InterfaceCheck {
    /// Whether it may rely on the ops in the regions being valid.
    pub after_regions: bool,
    /// Checks one op.
    pub verify: fn(Op, &Context) -> Verified,
}

/// Implemented by an interface whose methods all have defaults.
pub trait DefaultsFor<T> {
    /// Those defaults, for `T`.
    const HOOK: Hook;
}

/// The key for the defaults of the interface `K`.
pub struct Defaults<K>(PhantomData<K>);

impl<K: DefaultsFor<T>, T> HookFor<T> for Defaults<K> {
    const HOOK: Hook = K::HOOK;
}

/// The `impl` of the interface `K` that `T` has, or else the defaults: an inherent constant wins
/// over a trait's.
pub struct OrDefaults<K, T>(PhantomData<(K, T)>);

impl<K: HookFor<T>, T> OrDefaults<K, T> {
    /// The functions of `T`.
    pub const HOOK: Hook = K::HOOK;
}

/// The fallback of [`OrDefaults`].
pub trait NotImplemented {
    /// The defaults.
    const HOOK: Hook;
}

impl<K: DefaultsFor<T>, T> NotImplemented for OrDefaults<K, T> {
    const HOOK: Hook = K::HOOK;
}

/// An accessor that answers a method, as a function pointer `F`.
pub struct Getter<F>(pub F);

/// The answer to `method` among the `GETTERS` of a struct.
pub fn getter<F: Any + Copy>(getters: &[Hook], method: &str) -> Option<F> {
    let hook = getters.iter().find(|hook| hook.name == method)?;
    hook.table::<Getter<F>>().map(|getter| getter.0)
}

/// Whether [`getter`] would find something.
pub const fn has_getter(getters: &[Hook], method: &str) -> bool {
    match getters {
        [] => false,
        [first, rest @ ..] => {
            are_equal(first.name.as_bytes(), method.as_bytes()) || has_getter(rest, method)
        }
    }
}

const fn are_equal(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}

/// `define_handle!(/** docs */ TilingInterface(Op))`: the struct of an interface.
#[doc(hidden)]
#[macro_export]
macro_rules! define_handle {
    ($(#[$doc:meta])* $handle:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $handle($raw);

        $crate::define_view!($handle($raw));

        impl $crate::schema::Wraps<$raw> for $handle {
            fn wrap(raw: $raw) -> Self {
                Self(raw)
            }
        }
    };
}

/// Implements [`DefaultsFor`], through a wrapper whose `impl` of the interface is empty.
#[doc(hidden)]
#[macro_export]
macro_rules! define_defaults {
    ($handle:ty, $trait:path, $raw:ty) => {
        #[derive(Clone, Copy)]
        struct __Defaults<T>($raw, ::core::marker::PhantomData<T>);

        impl<T: $crate::schema::Wraps<$raw>> $crate::schema::Wraps<$raw> for __Defaults<T> {
            const GETTERS: &'static [$crate::schema::Hook] = T::GETTERS;

            fn wrap(raw: $raw) -> Self {
                Self(raw, ::core::marker::PhantomData)
            }
        }

        impl<T> ::core::convert::From<__Defaults<T>> for $raw {
            fn from(wrapper: __Defaults<T>) -> Self {
                wrapper.0
            }
        }

        impl<T: $crate::schema::Wraps<$raw>> $trait for __Defaults<T> {}

        impl<T: $crate::schema::Wraps<$raw>> $crate::schema::DefaultsFor<T> for $handle {
            const HOOK: $crate::schema::Hook =
                <Self as $crate::schema::HookFor<__Defaults<T>>>::HOOK;
        }
    };
}
