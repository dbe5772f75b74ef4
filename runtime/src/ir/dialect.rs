//! Dialects, as what has interfaces.

use super::schema::{Hook, Subject};
use super::{Cast, Context, Op};

/// A dialect of any kind. [`cast`](Self::cast) gives one of its interfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect(&'static str);

impl Dialect {
    #[doc(hidden)]
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }

    /// Its namespace, such as `func`.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// This as an interface or a generated struct, if it is one.
    pub fn cast<T: Cast<Self>>(self, cx: &Context) -> Option<T> {
        T::cast(cx, self)
    }

    /// Whether [`cast`](Self::cast) would succeed.
    pub fn is<T: Cast<Self>>(self, cx: &Context) -> bool {
        T::cast(cx, self).is_some()
    }
}

impl Subject for Dialect {
    fn definition(self, cx: &Context) -> Option<(&'static str, &'static [Hook])> {
        cx.registry().dialect(self.0).map(|def| (def.name, def.hooks))
    }
}

impl Context {
    /// The registered dialect with this namespace.
    pub fn dialect(&self, name: &str) -> Option<Dialect> {
        self.registry().dialect(name).map(|def| Dialect(def.name))
    }
}

impl Op {
    /// Its dialect, if that is registered.
    pub fn dialect(self, cx: &Context) -> Option<Dialect> {
        cx.dialect(self.dialect_name(cx))
    }
}
