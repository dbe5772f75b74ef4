//! The native op traits that the runtime gives a meaning to.

/// A native trait, named as its C++ class is (the `trait` field of its record).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "these are MLIR's own names")]
pub enum Trait {
    AffineScope,
    AlwaysSpeculatableImplTrait,
    AutomaticAllocationScope,
    ConstantLike,
    Elementwise,
    HasOnlyGraphRegion,
    HasParallelRegion,
    HasRecursiveMemoryEffects,
    IsCommutative,
    IsIdempotent,
    IsInvolution,
    IsIsolatedFromAbove,
    IsTerminator,
    MemRefsNormalizable,
    NoRegionArguments,
    NoTerminator,
    OperandsAreFloatLike,
    OperandsAreSignlessIntegerLike,
    RecursivelySpeculatableImplTrait,
    ResultsAreBoolLike,
    ResultsAreFloatLike,
    ResultsAreSignlessIntegerLike,
    ResultsBroadcastableShape,
    ReturnLike,
    SameOperandsAndResultElementType,
    SameOperandsAndResultRank,
    SameOperandsAndResultShape,
    SameOperandsAndResultType,
    SameOperandsElementType,
    SameOperandsShape,
    SameTypeOperands,
    Scalarizable,
    SingleBlock,
    SymbolTable,
    Tensorizable,
    Vectorizable,
    /// `SymbolOpInterface`.
    Symbol,
    /// `InferTypeOpInterface`, declared or implied: the verifier compares the results with what is
    /// inferred.
    InfersResultTypes,

    AtMostOneOpMatcherOpTrait,
    FunctionalStyleTransformOpTrait,
    NavigationTransformOpTrait,
    ParamProducerTransformOpTrait,
    PossibleTopLevelTransformOpTrait,
    ReportTrackingListenerFailuresOpTrait,
    SingleOpMatcherOpTrait,
    SingleValueMatcherOpTrait,
    TransformEachOpTrait,
    /// `TransformOpInterface`.
    TransformOp,
    /// `MatchOpInterface`.
    MatchOp,
    /// `RunsUpstream`: a delegate runs the op if there is one.
    RunsUpstream,
    /// `HasRustBody`: an op with `RunsUpstream` can also run without a delegate.
    HasRustBody,
}

/// A set of [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Traits(u128);

impl Traits {
    /// The set of these traits.
    pub const fn of(mut traits: &[Trait]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = traits {
            bits |= 1 << *first as u32;
            traits = rest;
        }
        Self(bits)
    }

    /// Whether the set holds `wanted`.
    pub const fn contains(self, wanted: Trait) -> bool {
        self.0 & (1 << wanted as u32) != 0
    }
}
