//! Lowers each fraction to its numerator and its denominator.

use odsgen_ops::{arith, func};
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::{
    ConversionPattern, ConversionPatterns, ConversionTarget, TypeConverter,
};
use odsgen_runtime::transform::ConversionPatternDescriptorImpl;

use crate::{FloorOp, InvOp, LowerFracOp, MakeOp, MulOp, RatioType};

/// The ops that only pass fractions on.
const CARRIERS: [&str; 3] = [func::FuncOp::NAME, func::CallOp::NAME, func::ReturnOp::NAME];

impl ConversionPatternDescriptorImpl for LowerFracOp {
    fn type_converter(self, _: &Context) -> Option<TypeConverter> {
        let mut types = TypeConverter::new();
        types.add_conversion_to_many(|cx, _, ty| {
            ty.is::<RatioType>(cx).then(|| vec![cx.int_type(64); 2])
        });
        Some(types)
    }

    fn populate_target(self, _: &Context, types: &TypeConverter, target: &mut ConversionTarget) {
        target.illegal_dialect("frac").legal_dialect("arith");
        for name in CARRIERS {
            let types = types.clone();
            target.legal_op_if(name, move |cx, op| types.is_legal_op(cx, op));
        }
    }

    fn populate_patterns(self, _: &Context, types: &TypeConverter, set: &mut ConversionPatterns) {
        set.add_pattern(lowering::<MakeOp>(types, |_, parts| parts.to_vec()));
        set.add_pattern(lowering::<InvOp>(types, |_, parts| vec![parts[1], parts[0]]));
        set.add_pattern(lowering::<MulOp>(types, |cx, parts| {
            let top = arith::MulIOp::builder(parts[0], parts[2]).build(cx);
            let bottom = arith::MulIOp::builder(parts[1], parts[3]).build(cx);
            vec![top.result(cx), bottom.result(cx)]
        }));
        set.add_pattern(lowering::<FloorOp>(types, |cx, parts| {
            vec![arith::FloorDivSIOp::builder(parts[0], parts[1]).build(cx).result(cx)]
        }));
        for name in CARRIERS {
            set.add_type_conversion_of(name, types);
        }
    }
}

/// A pattern that replaces a `T` by the integers that `build` makes from those of its operands.
fn lowering<T: Cast<Op> + Into<Op>>(
    types: &TypeConverter,
    build: fn(&mut Rewriter, &[Value]) -> Vec<Value>,
) -> ConversionPattern {
    let pattern = ConversionPattern::new(T::NAME, types, move |cx, op: T, adaptor| {
        let parts = build(cx, &adaptor.operands().concat());
        cx.replace_op_with_groups(op, &[parts]);
        true
    });
    pattern.one_to_many()
}
