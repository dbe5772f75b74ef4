//! A conversion from tensors to memrefs, which turns `test.foo` into `test.new_op`.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::{
    Adaptor, ConversionPattern, ConversionPatterns, TypeConverter,
};
use odsgen_runtime::transform::{ConversionPatternDescriptorImpl, TypeConverterBuilderImpl};

use super::{ApplyTestConversionPatternsOp, TestTypeConverterOp};

impl ConversionPatternDescriptorImpl for ApplyTestConversionPatternsOp {
    fn populate_patterns(self, _: &Context, types: &TypeConverter, set: &mut ConversionPatterns) {
        set.add_pattern(ConversionPattern::rooted(
            "LowerFoo",
            "test.foo",
            types,
            |cx, op, adaptor| replace(cx, op, adaptor).is_some(),
        ));
    }
}

fn replace(cx: &mut Rewriter, op: Op, adaptor: &Adaptor) -> Option<()> {
    let mut state = OpState::new(cx, "test.new_op");
    let types = adaptor.converter().convert_each(cx, &cx.types_of(op.results(cx)))?;
    let new = cx.create(state.operands(&adaptor.operands().concat()).results(&types.concat()));
    cx.replace_op(op, new);
    Some(())
}

impl TypeConverterBuilderImpl for TestTypeConverterOp {
    fn type_converter(self, _: &Context) -> TypeConverter {
        let mut types = TypeConverter::new();
        types.keep_unrealized_casts().add_conversion(|cx, ty| {
            let shape = ty.shape(cx).filter(|_| ty.is_tensor(cx))?;
            Some(cx.memref_type(shape, ty.element_type(cx)?))
        });
        types
    }
}
