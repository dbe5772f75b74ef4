//! How a table refers to the Rust code that an author writes.
//!
//! Each hook and interface is a trait, and has a *key* type `K` with
//! `impl<T: Trait> HookFor<T> for K`. For a hook the key is its table of function pointers; for an
//! interface it is the handle that users cast to. A definition lists one of these:
//!
//! - `Hook::required::<K, MyOp>("ops.td:12")`, which does not compile without the `impl`;
//! - `Optional::<K, MyOp>::HOOK`, with [`Missing`] in scope, which uses the `impl` if there is one;
//! - `Hook::marker("TilingInterface")`, for an interface with no Rust methods.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use crate::ir::{Attr, Cast, Context, Op, Type};

/// A hook or interface of one definition.
#[derive(Clone, Copy)]
pub struct Hook {
    /// The name of the hook's trait, or the unqualified C++ name of the interface.
    pub name: &'static str,
    /// Its functions, unless it is a marker or was left unimplemented.
    pub table: Option<&'static (dyn Any + Sync)>,
}

impl Hook {
    /// The hook `K` of `T`. The compiler quotes `_origin`, the definition's place, if the `impl` is
    /// missing.
    pub const fn required<K: HookFor<T>, T>(_origin: &'static str) -> Self {
        K::HOOK
    }

    /// An interface that is known only by its name.
    pub const fn marker(name: &'static str) -> Self {
        Self { name, table: None }
    }

    /// Its functions, if they are a `Table`.
    pub fn table<Table: Any>(&self) -> Option<&'static Table> {
        (self.table? as &dyn Any).downcast_ref()
    }
}

/// Implemented by the key of a hook, for each `T` that implements the hook's trait.
pub trait HookFor<T> {
    /// The functions of `T`.
    const HOOK: Hook;

    /// The verifier that goes with them, if the key is an interface that has one.
    const CHECK: Hook = Hook::marker("");
}

/// Finds out at compile time whether `T` implements the hook `K`: an inherent constant wins over a
/// trait's.
pub struct Optional<K, T>(PhantomData<(K, T)>);

impl<K: HookFor<T>, T> Optional<K, T> {
    /// The functions of `T`.
    pub const HOOK: Hook = K::HOOK;
}

/// The fallback of [`Optional`]. List [`Hook::marker`] beside an optional interface to keep its
/// name.
pub trait Missing {
    /// No functions.
    const HOOK: Hook = Hook::marker("");
}

impl<K, T> Missing for Optional<K, T> {}

/// A typed view that can be made without a check.
pub trait Wraps<Raw>: Copy + 'static {
    /// The accessors that answer methods of its interfaces.
    #[doc(hidden)]
    const GETTERS: &'static [Hook] = &[];

    /// Wraps `raw`, which must be of this kind.
    fn wrap(raw: Raw) -> Self;
}

/// What hooks are called on: an op, a type or an attribute.
pub trait Subject: Copy {
    /// The name and the hooks of its definition.
    fn definition(self, cx: &Context) -> Option<(&'static str, &'static [Hook])>;

    /// Its hooks, and then those attached to it by the registry.
    fn hooks(self, cx: &Context) -> impl Iterator<Item = &Hook> {
        cx.all_hooks(self.definition(cx).unwrap_or_default()).list.iter()
    }

    /// Its functions of kind `Table`.
    fn table<Table: Any>(self, cx: &Context) -> Option<&'static Table> {
        (cx.hook_table(self.definition(cx)?, TypeId::of::<Table>())? as &dyn Any).downcast_ref()
    }
}

fn has_hook(cx: &Context, subject: impl Subject, name: &str) -> bool {
    subject.definition(cx).is_some_and(|definition| cx.all_hooks(definition).names.contains(name))
}

impl Subject for Op {
    #[inline]
    fn definition(self, cx: &Context) -> Option<(&'static str, &'static [Hook])> {
        self.def(cx).map(|def| (def.name, def.hooks))
    }
}

impl Subject for Type {
    #[inline]
    fn definition(self, cx: &Context) -> Option<(&'static str, &'static [Hook])> {
        self.def(cx).map(|def| (def.name, def.hooks))
    }
}

impl Subject for Attr {
    #[inline]
    fn definition(self, cx: &Context) -> Option<(&'static str, &'static [Hook])> {
        self.def(cx).map(|def| (def.name, def.hooks))
    }
}

impl Op {
    /// Whether it is registered and has the interface with this unqualified C++ name, or such a
    /// native trait that [`Trait`](crate::Trait) does not list.
    pub fn implements(self, cx: &Context, interface: &str) -> bool {
        has_hook(cx, self, interface)
            || self.def(cx).is_some_and(|def| def.other_traits.contains(&interface))
    }
}

impl Type {
    /// Whether it has the interface with this unqualified C++ name. A type of an unknown dialect is
    /// taken to.
    pub fn implements(self, cx: &Context, interface: &str) -> bool {
        self.is_opaque(cx) || has_hook(cx, self, interface)
    }
}

impl Attr {
    /// Whether it has the interface with this unqualified C++ name. An attribute of an unknown
    /// dialect is taken to.
    pub fn implements(self, cx: &Context, interface: &str) -> bool {
        self.is_opaque(cx) || has_hook(cx, self, interface)
    }
}

macro_rules! has_interface {
    ($($raw:ty),*) => {$(
        impl $raw {
            /// Whether it has `Interface`, if only by name. Unlike [`is`](Self::is), this also
            /// holds for a definition that lists the interface and does not implement its methods.
            pub fn has_interface<Interface: Cast<Self>>(self, cx: &Context) -> bool {
                self.implements(cx, Interface::NAME)
            }
        }
    )*};
}

has_interface!(Op, Type, Attr);

/// Defines a hook: a trait, and its table, which is also its key. `for Raw` is what `self` wraps.
#[doc(hidden)]
#[macro_export]
macro_rules! define_hook {
    (
        $(#[$doc:meta])*
        pub trait $trait:ident for $raw:ty, table $table:ident, missing $missing:literal {$(
            $(#[$method_doc:meta])*
            fn $method:ident(self $(, $arg:ident: $ty:ty)*) $(-> $out:ty)?;
        )*}
    ) => {
        $(#[$doc])*
        #[diagnostic::on_unimplemented(
            message = $missing,
            label = "defined here",
            note = "`odsgen --report FILE.td` prints the signatures"
        )]
        pub trait $trait: $crate::schema::Wraps<$raw> {$(
            $(#[$method_doc])*
            fn $method(self $(, $arg: $ty)*) $(-> $out)?;
        )*}

        #[doc(hidden)]
        pub struct $table {$(
            pub $method: fn($raw $(, $ty)*) $(-> $out)?,
        )*}

        impl<T: $trait> $crate::schema::HookFor<T> for $table {
            const HOOK: $crate::schema::Hook = $crate::schema::Hook {
                name: stringify!($trait),
                table: Some(&$table {$(
                    $method: |raw $(, $arg)*| <T as $trait>::$method(T::wrap(raw) $(, $arg)*),
                )*}),
            };
        }
    };
}

/// Defines an interface: a handle that ops, types or attributes are cast to, which is also its key,
/// and the trait that they implement. The first parameter after `self` is the context, the reader
/// or the rewriter. A method ends with `;`, also after a default body.
#[doc(hidden)]
#[macro_export]
macro_rules! define_interface {
    (
        $(#[$doc:meta])*
        pub struct $handle:ident($raw:ty) = $name:literal;
        $(#[$trait_doc:meta])*
        pub trait $trait:ident, missing $missing:literal {$(
            $(#[$method_doc:meta])*
            fn $method:ident $(<$life:lifetime>)?
                ($this:ident, $cx:ident: $cx_ty:ty $(, $arg:ident: $ty:ty)*)
                $(-> $out:ty)? $($default:block)?;
        )*}
    ) => {
        $crate::define_handle!($(#[$doc])* $handle($raw));

        $(#[$trait_doc])*
        #[diagnostic::on_unimplemented(
            message = $missing,
            label = "defined here",
            note = "`odsgen --report FILE.td` prints the signatures"
        )]
        #[allow(unused_variables)]
        pub trait $trait: $crate::schema::Wraps<$raw> + ::core::convert::Into<$raw> {$(
            $crate::trait_method! {
                [
                    $(#[$method_doc])*
                    fn $method $(<$life>)? ($this, $cx: $cx_ty $(, $arg: $ty)*) $(-> $out)?
                ]
                $($default)?
            }
        )*}

        const _: () = {
            struct Table {$(
                $method: $(for<$life>)? fn($raw, $cx_ty $(, $ty)*) $(-> $out)?,
            )*}

            impl<T: $trait> $crate::schema::HookFor<T> for $handle {
                const HOOK: $crate::schema::Hook = $crate::schema::Hook {
                    name: $name,
                    table: Some(&Table {$(
                        $method: |raw, $cx $(, $arg)*| {
                            <T as $trait>::$method(T::wrap(raw), $cx $(, $arg)*)
                        },
                    )*}),
                };
            }

            impl $crate::schema::Interface for $handle {
                type Raw = $raw;

                fn is_table(hook: &$crate::schema::Hook) -> bool {
                    hook.table::<Table>().is_some()
                }

                fn is_implemented(cx: &$crate::Context, raw: $raw) -> bool {
                    raw.is::<Self>(cx)
                }
            }

            impl $crate::Cast<$raw> for $handle {
                const NAME: &'static str = $name;
                const GOES_BY_KIND: bool = true;

                fn cast(cx: &$crate::Context, raw: $raw) -> Option<Self> {
                    $crate::schema::Subject::table::<Table>(raw, cx).map(|_| Self(raw))
                }
            }

            impl $handle {$(
                $(#[$method_doc])*
                pub fn $method $(<$life>)? (self, $cx: $cx_ty $(, $arg: $ty)*) $(-> $out)? {
                    let table = $crate::schema::Subject::table::<Table>(self.0, $cx);
                    (table.expect("the cast found it").$method)(self.0, $cx $(, $arg)*)
                }
            )*}
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! trait_method {
    ([$($signature:tt)*]) => { $($signature)*; };
    ([$($signature:tt)*] $body:block) => { $($signature)* $body };
}
