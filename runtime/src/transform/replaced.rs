//! Bodies that a program gives to transform ops while it runs.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::glue::Body;
use super::{Outcome, Results};
use crate::Rewriter;
use crate::ir::{Context, Ident, Op};

/// A body for any op, as [`ApplyUntyped::apply`](super::ApplyUntyped::apply) is for one.
pub type UntypedBody = fn(Op, &mut Rewriter, &mut Results) -> Outcome;

#[derive(Default)]
struct Replaced(RefCell<FxHashMap<Ident, UntypedBody>>);

impl Context {
    /// Has `body` run for the transform ops called `name`, in place of their own body or of the
    /// [`Delegate`](super::Delegate). `None` takes that back.
    pub fn replace_body(&self, name: &str, body: Option<UntypedBody>) {
        let mut bodies = self.shared::<Replaced>().0.borrow_mut();
        match body {
            Some(body) => bodies.insert(self.ident(name), body),
            None => bodies.remove(&self.ident(name)),
        };
    }
}

impl Op {
    /// Whether its body was [replaced](Context::replace_body).
    pub fn has_replaced_body(self, cx: &Context) -> bool {
        self.replaced_body(cx).is_some()
    }

    pub(super) fn replaced_body(self, cx: &Context) -> Option<Body> {
        cx.shared::<Replaced>().0.borrow().get(&self.name_ident(cx)).copied().map(Body)
    }
}
