//! The runtime's traits that a definition asks its author for.

use super::Reader;
use super::model::{Edition, HookUse, Need, TraitUse};
use super::op::Source;

/// A trait and the key of its table, as paths within the runtime, and the items that an `impl` must
/// have.
pub(super) struct Known {
    path: &'static str,
    key: &'static str,
    items: &'static [&'static str],
    /// The C++ interface that the trait stands for, or another name that stays listed without an
    /// `impl`.
    interface: Option<&'static str>,
}

macro_rules! known {
    ($(
        $name:ident: $path:literal, $key:literal $(as $interface:literal)? [$($item:literal),*];
    )*) => {$(
        pub(super) const $name: Known = Known {
            path: $path,
            key: $key,
            items: &[$($item),*],
            interface: [$(Some($interface),)? None][0],
        };
    )*};
}

known! {
    RUN_PASS: "driver::RunPass", "driver::defined::RunPassHook"
        ["type Target = Op", "fn run(&mut self, cx: &mut Rewriter, target: Op) -> Verified"];

    VERIFY: "hooks::Verify", "hooks::VerifyHook" ["fn verify(self, cx: &Context) -> Verified"];
    VERIFY_REGIONS: "hooks::VerifyRegions", "hooks::VerifyRegionsHook"
        ["fn verify_regions(self, cx: &Context) -> Verified"];
    SYMBOL_USES: "hooks::VerifySymbolUses", "hooks::VerifySymbolUsesHook"
        ["fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified"];
    INFER: "hooks::InferResultTypes", "hooks::InferResultTypesHook"
        ["fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>>"];
    COMPATIBLE: "hooks::CompatibleResultTypes", "hooks::CompatibleResultTypesHook"
        ["fn accepts_inferred(self, cx: &Context, inferred: &[Type]) -> bool"];
    FOLD: "hooks::Fold", "hooks::FoldHook"
        ["fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded>"];
    CANONICALIZE: "hooks::Canonicalize", "hooks::CanonicalizeHook"
        ["fn canonicalize(self, cx: &mut Rewriter) -> bool"];
    NAME_RESULTS: "hooks::NameResults", "hooks::NameResultsHook"
        ["fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str))"];
    NAME_ARGUMENTS: "hooks::NameBlockArguments", "hooks::NameBlockArgumentsHook"
        ["fn name_block_arguments(self, cx: &Context, name: &mut dyn FnMut(Value, &str))"];
    OP_SYNTAX: "hooks::CustomSyntax", "hooks::CustomSyntaxHook"
        ["fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()>",
         "fn print(self, printer: &mut Printer)"];
    TYPE_SYNTAX: "hooks::ParameterSyntax<rt::Type>", "hooks::ParameterSyntaxHook<rt::Type>"
        as "ParameterSyntax"
        ["fn parse(parser: &mut Parser) -> Parsed<Self>", "fn print(self, printer: &mut Printer)"];
    ATTR_SYNTAX: "hooks::ParameterSyntax<rt::Attr>", "hooks::ParameterSyntaxHook<rt::Attr>"
        as "ParameterSyntax"
        ["fn parse(parser: &mut Parser) -> Parsed<Self>", "fn print(self, printer: &mut Printer)"];
    VERIFY_TYPE: "hooks::VerifyParameters<rt::Type>", "hooks::VerifyParametersHook<rt::Type>"
        ["fn verify(self, cx: &Context, location: Location) -> Verified"];
    VERIFY_ATTR: "hooks::VerifyParameters<rt::Attr>", "hooks::VerifyParametersHook<rt::Attr>"
        ["fn verify(self, cx: &Context, location: Location) -> Verified"];
    TYPE_ALIAS: "text::Alias<rt::Type>", "text::AliasHook<rt::Type>"
        ["fn alias(self, cx: &Context) -> Option<String>"];
    ATTR_ALIAS: "text::Alias<rt::Attr>", "text::AliasHook<rt::Attr>"
        ["fn alias(self, cx: &Context) -> Option<String>"];
    MATERIALIZE: "hooks::MaterializeConstant", "hooks::MaterializeConstantHook"
        ["fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op>"];
    OP_ATTRIBUTE: "hooks::VerifyOpAttribute", "hooks::VerifyOpAttributeHook"
        ["fn verify_op_attribute(self, cx: &Context, op: Op, attribute: NamedAttr) -> Verified"];

    EFFECTS: "interfaces::Effects", "interfaces::EffectsHook"
        ["fn effects(self, cx: &Context, effects: &mut EffectList)"];
    SPECULATE: "interfaces::Speculate", "interfaces::SpeculateHook"
        ["fn speculatability(self, cx: &Context) -> Speculatability"];
    REGION_KINDS: "interfaces::RegionKinds", "interfaces::RegionKindsHook"
        ["fn is_graph_region(self, cx: &Context, index: usize) -> bool"];
    CALL: "interfaces::CallOpImpl", "interfaces::CallOpInterface" as "CallOpInterface"
        ["fn callee(self, cx: &Context) -> Callee", "fn arguments(self, cx: &Context) -> &[Value]"];
    CALLABLE: "interfaces::CallableOpImpl", "interfaces::CallableOpInterface"
        ["fn callable_region(self, cx: &Context) -> Option<Region>"];
    FUNCTION: "interfaces::FunctionOpImpl", "interfaces::FunctionOpInterface"
        as "FunctionOpInterface" [];
    CAST: "interfaces::CastOpImpl", "interfaces::CastOpInterface" as "CastOpInterface"
        ["fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool"];
    BRANCH: "interfaces::BranchOpImpl", "interfaces::BranchOpInterface" as "BranchOpInterface"
        ["fn successor_operands(self, cx: &Context, successor: usize) -> std::ops::Range<usize>"];
    LOOP: "interfaces::LoopLikeOpImpl", "interfaces::LoopLikeOpInterface"
        as "LoopLikeOpInterface" [];
    DESTINATION: "interfaces::DestinationStyleOpImpl", "interfaces::DestinationStyleOpInterface"
        as "DestinationStyleOpInterface"
        ["fn init_range(self, cx: &Context) -> std::ops::Range<usize>"];

    CHECK_OPS: "transform::CheckOps", "transform::TransformHandleType"
        as "TransformHandleTypeInterface"
        ["fn check_payload(self, cx: &Context, location: Location, ops: &[Op]) -> Outcome"];
    CHECK_VALUES: "transform::CheckValues", "transform::TransformValueHandleType"
        as "TransformValueHandleTypeInterface"
        ["fn check_payload(self, cx: &Context, location: Location, values: &[Value]) -> Outcome"];
    CHECK_PARAMS: "transform::CheckParams", "transform::TransformParamType"
        as "TransformParamTypeInterface"
        ["fn check_payload(self, cx: &Context, location: Location, params: &[Attr]) -> Outcome"];
    PATTERNS: "transform::PatternDescriptorImpl", "transform::PatternDescriptor"
        as "PatternDescriptorOpInterface"
        ["fn populate_patterns(self, cx: &Context, patterns: &mut Patterns)"];
    CONVERSION: "transform::ConversionPatternDescriptorImpl",
        "transform::ConversionPatternDescriptor"
        ["fn populate_patterns(self, cx: &Context, \
          types: &odsgen_runtime::rewrite::conversion::TypeConverter, \
          patterns: &mut odsgen_runtime::rewrite::conversion::ConversionPatterns)"];
    TYPE_CONVERTER: "transform::TypeConverterBuilderImpl", "transform::TypeConverterBuilder"
        ["fn type_converter(self, cx: &Context) \
          -> odsgen_runtime::rewrite::conversion::TypeConverter"];
    INLINER: "rewrite::Inliner", "rewrite::DialectInlinerInterface" [];
    REPLACEMENT: "transform::FindPayloadReplacementImpl", "transform::FindPayloadReplacement"
        as "FindPayloadReplacementOpInterface"
        ["fn next_operands(self, cx: &Context) -> Vec<Value>"];
    REPEATED_HANDLES: "transform::RepeatedHandles", "transform::RepeatedHandlesHook"
        ["fn allows_repeated_handles(self, cx: &Context) -> bool"];
    APPLY: "transform::Apply", "transform::ApplyHook"
        ["fn apply(self, cx: &mut $Context) -> Outcome<$Results>"];
    APPLY_UNTYPED: "transform::ApplyUntyped", "transform::ApplyUntypedHook"
        ["fn apply(self, cx: &mut $Context, results: &mut Results) -> Outcome"];
    APPLY_TO_ONE: "transform::ApplyToOne", "transform::ApplyToOneHook"
        ["type Target = Op",
         "fn apply_to_one(self, cx: &mut $Context, target: Op) -> Outcome<$Results>"];
    MATCH_OP: "transform::MatchOp", "transform::MatchOpHook"
        ["type Target = Op",
         "fn match_op(self, cx: &mut $Context, target: Op) -> Outcome<$Results>"];
    MATCH_OPTIONAL_OP: "transform::MatchOptionalOp", "transform::MatchOptionalOpHook"
        ["fn match_op(self, cx: &mut $Context, target: Option<Op>) -> Outcome<$Results>"];
    MATCH_VALUE: "transform::MatchValue", "transform::MatchValueHook"
        ["fn match_value(self, cx: &mut $Context, target: Value) -> Outcome<$Results>"];
}

/// The trait that any use of a core interface asks for.
pub(super) fn of_interface(name: &str) -> Option<&'static Known> {
    [
        &CALL,
        &FUNCTION,
        &CAST,
        &BRANCH,
        &LOOP,
        &DESTINATION,
        &CHECK_OPS,
        &CHECK_VALUES,
        &CHECK_PARAMS,
        &PATTERNS,
        &REPLACEMENT,
    ]
    .into_iter()
    .find(|known| known.interface == Some(name))
}

impl Known {
    pub fn is_op_interface(&self) -> bool {
        self.key.starts_with("interfaces::")
    }

    pub fn used(&self, need: Need) -> TraitUse {
        TraitUse {
            path: format!("rt::{}", self.path),
            key: format!("rt::{}", self.key),
            interface: self.interface.map(str::to_owned),
            items: self.items.iter().map(|item| (*item).to_owned()).collect(),
            need,
            has_verifier: false,
        }
    }
}

impl<'r> Reader<'r> {
    pub(super) fn require(&mut self, known: &Known) {
        self.current.hooks.push(HookUse::Trait(known.used(Need::Required)));
    }

    /// Asks for the traits that an op's flags and declared methods stand for.
    pub(super) fn op_hooks(&mut self, source: &Source<'r>) {
        let flag = |field| source.record.bit(field) == Some(true);
        let has = |interface| source.interface(interface).is_some();
        let is_always_speculatable =
            ["AlwaysSpeculatableImplTrait", "RecursivelySpeculatableImplTrait"]
                .iter()
                .any(|name| source.native(name).is_some());
        let asked = [
            (&VERIFY, flag("hasVerifier")),
            (&VERIFY_REGIONS, flag("hasRegionVerifier")),
            (&FOLD, flag("hasFolder")),
            (&CANONICALIZE, flag("hasCanonicalizer") || flag("hasCanonicalizeMethod")),
            (&SYMBOL_USES, has("SymbolUserOpInterface")),
            (&NAME_RESULTS, has("OpAsmOpInterface") && source.has_method("getAsmResultNames")),
            (
                &NAME_ARGUMENTS,
                has("OpAsmOpInterface") && source.has_method("getAsmBlockArgumentNames"),
            ),
            (
                &SPECULATE,
                source.declares("ConditionallySpeculatable")
                    || (has("ConditionallySpeculatable") && !is_always_speculatable),
            ),
            (
                &REGION_KINDS,
                has("RegionKindInterface") && source.native("HasOnlyGraphRegion").is_none(),
            ),
            (&CALLABLE, has("CallableOpInterface") && !has("FunctionOpInterface")),
            (
                &REPEATED_HANDLES,
                has("TransformOpInterface") && source.has_method("allowsRepeatedHandleOperands"),
            ),
        ];
        asked
            .into_iter()
            .filter(|(_, is_asked)| *is_asked)
            .for_each(|(known, _)| self.require(known));
        let is_upstreams =
            source.native("RunsUpstream").is_some() && source.native("HasRustBody").is_none();
        let is_optional = is_upstreams || self.model.edition == Edition::V1;
        for (known, interface) in [
            (&CONVERSION, "ConversionPatternDescriptorOpInterface"),
            (&TYPE_CONVERTER, "TypeConverterBuilderOpInterface"),
        ] {
            let need = if is_optional { Need::Optional } else { Need::Required };
            self.current.hooks.extend(has(interface).then(|| HookUse::Trait(known.used(need))));
        }
        if is_upstreams {
            // The patterns of a descriptor are its body.
            for hook in &mut self.current.hooks {
                if let HookUse::Trait(used) = hook
                    && used.interface.as_deref() == PATTERNS.interface
                {
                    used.need = Need::Optional;
                }
            }
        }
    }
}
