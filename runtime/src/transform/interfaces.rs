//! The interfaces of the Transform dialect.

use super::Outcome;
use crate::ir::{Attr, Context, Location, Op, Type, Value};
use crate::rewrite::Patterns;
use crate::rewrite::conversion::{ConversionPatterns, ConversionTarget, TypeConverter};
use crate::{define_hook, define_interface};

define_interface! {
    /// The type of a handle to payload ops: `TransformHandleTypeInterface`.
    pub struct TransformHandleType(Type) = "TransformHandleTypeInterface";
    /// Makes a type a [`TransformHandleType`].
    pub trait CheckOps,
    missing "`{Self}` has `TransformHandleTypeInterface`: write `impl CheckOps for {Self}`" {
        /// Checks the ops that a handle of this type, defined at `location`, is about to stand for.
        fn check_payload(self, cx: &Context, location: Location, ops: &[Op]) -> Outcome;
    }
}

define_interface! {
    /// The type of a handle to payload values: `TransformValueHandleTypeInterface`.
    pub struct TransformValueHandleType(Type) = "TransformValueHandleTypeInterface";
    /// Makes a type a [`TransformValueHandleType`].
    pub trait CheckValues,
    missing "`{Self}` has `TransformValueHandleTypeInterface`: write `impl CheckValues for \
             {Self}`" {
        /// Checks the values that a handle of this type, defined at `location`, is about to stand
        /// for.
        fn check_payload(self, cx: &Context, location: Location, values: &[Value]) -> Outcome;
    }
}

define_interface! {
    /// The type of a param: `TransformParamTypeInterface`.
    pub struct TransformParamType(Type) = "TransformParamTypeInterface";
    /// Makes a type a [`TransformParamType`].
    pub trait CheckParams,
    missing "`{Self}` has `TransformParamTypeInterface`: write `impl CheckParams for {Self}`" {
        /// Checks the attributes that a param of this type, defined at `location`, is about to
        /// stand for.
        fn check_payload(self, cx: &Context, location: Location, params: &[Attr]) -> Outcome;
    }
}

define_interface! {
    /// An op in the list of `transform.apply_patterns`: `PatternDescriptorOpInterface`.
    pub struct PatternDescriptor(Op) = "PatternDescriptorOpInterface";
    /// Makes an op a [`PatternDescriptor`].
    pub trait PatternDescriptorImpl,
    missing "`{Self}` has `PatternDescriptorOpInterface`: write `impl PatternDescriptorImpl for \
             {Self}`" {
        /// Adds the patterns that the op stands for.
        fn populate_patterns(self, cx: &Context, patterns: &mut Patterns);
    }
}

define_interface! {
    /// An op in the list of `transform.apply_conversion_patterns`:
    /// `ConversionPatternDescriptorOpInterface`.
    pub struct ConversionPatternDescriptor(Op) = "ConversionPatternDescriptorOpInterface";
    /// Makes an op a [`ConversionPatternDescriptor`].
    pub trait ConversionPatternDescriptorImpl,
    missing "write `impl ConversionPatternDescriptorImpl for {Self}`" {
        /// Adds the patterns that the op stands for.
        fn populate_patterns(
            self, cx: &Context, types: &TypeConverter, patterns: &mut ConversionPatterns
        );
        /// Adds rules about what is legal, which come after those that the script writes.
        fn populate_target(
            self, cx: &Context, types: &TypeConverter, target: &mut ConversionTarget
        ) {};
        /// A type converter of its own, instead of the one that the script names.
        fn type_converter(self, cx: &Context) -> Option<TypeConverter> {
            None
        };
    }
}

define_interface! {
    /// An op that stands for a type converter: `TypeConverterBuilderOpInterface`.
    pub struct TypeConverterBuilder(Op) = "TypeConverterBuilderOpInterface";
    /// Makes an op a [`TypeConverterBuilder`].
    pub trait TypeConverterBuilderImpl,
    missing "`{Self}` is a type converter: write `impl TypeConverterBuilderImpl for {Self}`" {
        /// Makes the converter.
        fn type_converter(self, cx: &Context) -> TypeConverter;
    }
}

define_interface! {
    /// A payload op that handles look through for a replacement:
    /// `FindPayloadReplacementOpInterface`.
    pub struct FindPayloadReplacement(Op) = "FindPayloadReplacementOpInterface";
    /// Makes an op a [`FindPayloadReplacement`].
    pub trait FindPayloadReplacementImpl,
    missing "`{Self}` has `FindPayloadReplacementOpInterface`: write `impl \
             FindPayloadReplacementImpl for {Self}`" {
        /// The values whose defining op is tried next.
        fn next_operands(self, cx: &Context) -> Vec<Value>;
    }
}

define_hook! {
    /// Asked for by `allowsRepeatedHandleOperands` among the declared methods of
    /// `TransformOpInterface`.
    pub trait RepeatedHandles for Op, table RepeatedHandlesHook,
    missing "`{Self}` declares `allowsRepeatedHandleOperands`: write `impl RepeatedHandles for \
             {Self}`" {
        /// Whether the handles that the op consumes may overlap.
        fn allows_repeated_handles(self, cx: &Context) -> bool;
    }
}
