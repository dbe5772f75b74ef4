//! The checks that a definition asks its author to write.

use crate::define_hook;
use crate::ir::schema::{Hook, HookFor, Wraps};
use crate::ir::{Context, Location, NamedAttr, Op, SymbolTables, Type, Verified};

define_hook! {
    /// Asked for by `let hasVerifier = 1`.
    pub trait Verify for Op, table VerifyHook,
    missing "`{Self}` has `hasVerifier`: write `impl Verify for {Self}`" {
        /// Checks what the definition cannot say. The generated checks have passed; nested ops are
        /// not checked yet.
        fn verify(self, cx: &Context) -> Verified;
    }
}

define_hook! {
    /// Asked for by `let hasRegionVerifier = 1`.
    pub trait VerifyRegions for Op, table VerifyRegionsHook,
    missing "`{Self}` has `hasRegionVerifier`: write `impl VerifyRegions for {Self}`" {
        /// Checks the op after the ops in its regions have passed.
        fn verify_regions(self, cx: &Context) -> Verified;
    }
}

define_hook! {
    /// Asked for by `SymbolUserOpInterface`.
    pub trait VerifySymbolUses for Op, table VerifySymbolUsesHook,
    missing "`{Self}` has `SymbolUserOpInterface`: write `impl VerifySymbolUses for {Self}`" {
        /// Checks the symbols that the op refers to, after every op of its symbol table has passed.
        fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified;
    }
}

define_hook! {
    /// Asked for by `isCompatibleReturnTypes` among the declared methods of `InferTypeOpInterface`.
    pub trait CompatibleResultTypes for Op, table CompatibleResultTypesHook,
    missing "`{Self}` declares `isCompatibleReturnTypes`: write `impl CompatibleResultTypes for \
             {Self}`" {
        /// Whether the op's result types may stand where `inferred` were inferred.
        fn accepts_inferred(self, cx: &Context, inferred: &[Type]) -> bool;
    }
}

define_hook! {
    /// Asked for by `let hasOperationAttrVerify = 1` on a dialect.
    pub trait VerifyOpAttribute for (), table VerifyOpAttributeHook,
    missing "`{Self}` has `hasOperationAttrVerify`: write `impl VerifyOpAttribute for {Self}`" {
        /// Checks a discardable attribute, on any op, whose name starts with the dialect's.
        fn verify_op_attribute(self, cx: &Context, op: Op, attribute: NamedAttr) -> Verified;
    }
}

/// Asked for by `let genVerifyDecl = 1` on a type (`Raw` is `Type`) or an attribute (`Attr`).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `genVerifyDecl`: write `impl VerifyParameters<{Raw}> for {Self}`",
    label = "defined here"
)]
pub trait VerifyParameters<Raw>: Wraps<Raw> {
    /// Checks the parameters of what was parsed at `location`.
    fn verify(self, cx: &Context, location: Location) -> Verified;
}

#[doc(hidden)]
pub struct VerifyParametersHook<Raw> {
    pub verify: fn(Raw, &Context, Location) -> Verified,
}

impl<Raw: 'static, T: VerifyParameters<Raw>> HookFor<T> for VerifyParametersHook<Raw> {
    const HOOK: Hook = Hook {
        name: "VerifyParameters",
        table: Some(&Self { verify: |raw, cx, location| T::wrap(raw).verify(cx, location) }),
    };
}
