//! The traits that a definition asks its author to implement. Those of transform ops are in
//! [`transform`](crate::transform).

use crate::ir::{Attr, Context, Location, NamedAttr, Op, OpState, SymbolTables, Type, Value};
use crate::rewrite::{Folded, Rewriter};
use crate::schema::{Hook, HookFor, Wraps};
use crate::text::{Parsed, Parser, Printer};
use crate::{Verified, define_hook};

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
    /// Asked for by `InferTypeOpInterface`, where the definition does not determine the result
    /// types.
    pub trait InferResultTypes for Op, table InferResultTypesHook,
    missing "`{Self}` has `InferTypeOpInterface`: write `impl InferResultTypes for {Self}`" {
        /// The result types. While the op is parsed or built it has no results yet, and is not
        /// verified.
        fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>>;
    }
}

define_hook! {
    /// Asked for by `isCompatibleReturnTypes` among the declared methods of `InferTypeOpInterface`.
    pub trait CompatibleResultTypes for Op, table CompatibleResultTypesHook,
    missing "`{Self}` declares `isCompatibleReturnTypes`: write `impl CompatibleResultTypes for {Self}`" {
        /// Whether the op's result types may stand where `inferred` were inferred.
        fn accepts_inferred(self, cx: &Context, inferred: &[Type]) -> bool;
    }
}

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
    /// Asked for by `let hasCanonicalizer = 1` and `let hasCanonicalizeMethod = 1`.
    pub trait Canonicalize for Op, table CanonicalizeHook,
    missing "`{Self}` has `hasCanonicalizer`: write `impl Canonicalize for {Self}`" {
        /// Rewrites the op towards its canonical form, and says whether anything changed.
        fn canonicalize(self, cx: &mut Rewriter) -> bool;
    }
}

define_hook! {
    /// Asked for by `getAsmResultNames` among the declared methods of `OpAsmOpInterface`.
    pub trait NameResults for Op, table NameResultsHook,
    missing "`{Self}` declares `getAsmResultNames`: write `impl NameResults for {Self}`" {
        /// Suggests names for results, as `%c0` for a constant.
        fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str));
    }
}

define_hook! {
    /// Asked for by `getAsmBlockArgumentNames` among the declared methods of `OpAsmOpInterface`.
    pub trait NameBlockArguments for Op, table NameBlockArgumentsHook,
    missing "`{Self}` declares `getAsmBlockArgumentNames`: write `impl NameBlockArguments for {Self}`" {
        /// Suggests names for the arguments of the blocks in the op's regions.
        fn name_block_arguments(self, cx: &Context, name: &mut dyn FnMut(Value, &str));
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

define_hook! {
    /// Asked for by `let hasOperationAttrVerify = 1` on a dialect.
    pub trait VerifyOpAttribute for (), table VerifyOpAttributeHook,
    missing "`{Self}` has `hasOperationAttrVerify`: write `impl VerifyOpAttribute for {Self}`" {
        /// Checks a discardable attribute, on any op, whose name starts with the dialect's.
        fn verify_op_attribute(self, cx: &Context, op: Op, attribute: NamedAttr) -> Verified;
    }
}

/// Asked for by `let hasCustomAssemblyFormat = 1` on an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `hasCustomAssemblyFormat`: write `impl CustomSyntax for {Self}`",
    label = "defined here"
)]
pub trait CustomSyntax: Wraps<Op> {
    /// Reads what follows the op's name.
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()>;

    /// Writes what follows the op's name. The op is valid.
    fn print(self, printer: &mut Printer);
}

#[doc(hidden)]
pub struct CustomSyntaxHook {
    pub parse: fn(&mut Parser, &mut OpState) -> Parsed<()>,
    pub print: fn(Op, &mut Printer),
}

impl<T: CustomSyntax> HookFor<T> for CustomSyntaxHook {
    const HOOK: Hook = Hook {
        name: "CustomSyntax",
        table: Some(&Self { parse: T::parse, print: |op, printer| T::wrap(op).print(printer) }),
    };
}

/// Asked for by `let hasCustomAssemblyFormat = 1` on a type (`Raw` is [`Type`]) or an attribute
/// ([`Attr`]).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `hasCustomAssemblyFormat`: write `impl ParameterSyntax<{Raw}> for {Self}`",
    label = "defined here"
)]
pub trait ParameterSyntax<Raw>: Wraps<Raw> + Into<Raw> {
    /// Reads what follows the mnemonic.
    fn parse(parser: &mut Parser) -> Parsed<Self>;

    /// Writes what follows the mnemonic.
    fn print(self, printer: &mut Printer);
}

#[doc(hidden)]
pub struct ParameterSyntaxHook<Raw> {
    pub parse: fn(&mut Parser) -> Parsed<Raw>,
    pub print: fn(Raw, &mut Printer),
}

impl<Raw: 'static, T: ParameterSyntax<Raw>> HookFor<T> for ParameterSyntaxHook<Raw> {
    const HOOK: Hook = Hook {
        name: "ParameterSyntax",
        table: Some(&Self {
            parse: |parser| T::parse(parser).map(Into::into),
            print: |raw, printer| T::wrap(raw).print(printer),
        }),
    };
}

/// Asked for by `let genVerifyDecl = 1` on a type (`Raw` is [`Type`]) or an attribute ([`Attr`]).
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
