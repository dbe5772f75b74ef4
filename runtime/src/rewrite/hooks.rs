//! The simplifications that a definition asks its author to write.

use super::{Folded, Patterns, Rewriter};
use crate::define_hook;
use crate::ir::schema::{Hook, HookFor, Wraps};
use crate::ir::{Attr, Op, Type};

define_hook! {
    /// Asked for by `let hasFolder = 1`.
    pub trait Fold for Op, table FoldHook,
    missing "`{Self}` has `hasFolder`: write `impl Fold for {Self}`" {
        /// Simplifies the op without creating others. `constants` has the value of each operand
        /// that is a constant.
        fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded>;
    }
}

define_hook! {
    /// Asked for by `let hasConstantMaterializer = 1` on a dialect.
    pub trait MaterializeConstant for (), table MaterializeConstantHook,
    missing "`{Self}` has `hasConstantMaterializer`: write `impl MaterializeConstant for {Self}`" {
        /// Creates a constant op at the insertion point, if the dialect has one for `value` and
        /// `ty`.
        fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op>;
    }
}

/// Asked for by `let hasCanonicalizer = 1` and `let hasCanonicalizeMethod = 1`. Write one of the
/// two methods.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `hasCanonicalizer`: write `impl Canonicalize for {Self}`",
    label = "defined here",
    note = "`odsgen --report FILE.td` prints the signatures"
)]
pub trait Canonicalize: Wraps<Op> {
    /// Whether [`canonicalize`](Self::canonicalize) is a pattern of its own. Say no if it only
    /// tries those of [`populate`](Self::populate), so that a set does not hold them twice.
    const HAS_OWN_REWRITE: bool = true;

    /// Rewrites the op towards its canonical form, and says whether anything changed. As a pattern,
    /// it has the name of the op.
    fn canonicalize(self, _cx: &mut Rewriter) -> bool {
        false
    }

    /// Adds named patterns, which may have any root. They are tried before
    /// [`canonicalize`](Self::canonicalize).
    fn populate(_patterns: &mut Patterns) {}
}

#[doc(hidden)]
pub struct CanonicalizeHook {
    pub canonicalize: fn(Op, &mut Rewriter) -> bool,
    pub populate: fn(&mut Patterns),
    pub(super) has_own_rewrite: bool,
}

impl<T: Canonicalize> HookFor<T> for CanonicalizeHook {
    const HOOK: Hook = Hook {
        name: "Canonicalize",
        table: Some(&Self {
            canonicalize: |op, cx| T::wrap(op).canonicalize(cx),
            populate: T::populate,
            has_own_rewrite: T::HAS_OWN_REWRITE,
        }),
    };
}
