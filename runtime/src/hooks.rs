//! The traits that a definition asks its author to implement. Those of transform ops are in
//! [`transform`](crate::transform).

pub use crate::interfaces::inference::{InferResultTypes, InferResultTypesHook};
pub use crate::rewrite::hooks::{
    Canonicalize, CanonicalizeHook, Fold, FoldHook, MaterializeConstant, MaterializeConstantHook,
};
pub use crate::text::hooks::{
    CustomSyntax, CustomSyntaxHook, NameBlockArguments, NameBlockArgumentsHook, NameResults,
    NameResultsHook, ParameterSyntax, ParameterSyntaxHook,
};
pub use crate::verify::hooks::{
    CompatibleResultTypes, CompatibleResultTypesHook, Verify, VerifyHook, VerifyOpAttribute,
    VerifyOpAttributeHook, VerifyParameters, VerifyParametersHook, VerifyRegions,
    VerifyRegionsHook, VerifySymbolUses, VerifySymbolUsesHook,
};
