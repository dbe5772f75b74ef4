//! The body of `transform.apply_conversion_patterns`.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::{
    ConversionMode, ConversionPatterns, ConversionTarget, TypeConverter,
};
use odsgen_runtime::transform::{ConversionPatternDescriptor, TypeConverterBuilder};

use super::ApplyConversionPatternsOp;
use crate::extensions::transform::rewriting::ensure_separate;

impl ApplyConversionPatternsOp {
    /// The ops of its regions: the descriptors, and then the type converter.
    fn children(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.regions(cx).iter().flat_map(|region| region.ops(cx))
    }

    /// Whether it uses patterns or a type converter that only Rust has.
    pub(crate) fn needs_rust(self, cx: &Context) -> bool {
        self.children(cx).any(|op| has_body(cx, op) && !op.has_trait(cx, Trait::RunsUpstream))
    }

    fn check_bodies(self, cx: &Reader) -> Outcome {
        let Some(missing) = self.children(cx).find(|&op| !has_body(cx, op)) else { return Ok(()) };
        let name = missing.name(cx);
        if !self.needs_rust(cx) {
            return Err(cx.hand_over(format_args!("'{name}', which has none")));
        }
        let message = format_args!("'{name}' has no Rust body, but others in this conversion do");
        let help = "one conversion runs in one tool: give that op a conversion of its own";
        Err(cx.definite(message).help(missing.location(cx), help))
    }

    fn written_target(self, cx: &Context) -> ConversionTarget {
        let mut target = ConversionTarget::new();
        for name in self.legal_ops(cx).into_iter().flatten() {
            target.legal_op(name);
        }
        for name in self.illegal_ops(cx).into_iter().flatten() {
            target.illegal_op(name);
        }
        for name in self.legal_dialects(cx).into_iter().flatten() {
            target.legal_dialect(name);
        }
        for name in self.illegal_dialects(cx).into_iter().flatten() {
            target.illegal_dialect(name);
        }
        target
    }

    fn default_converter(self, cx: &Context) -> Option<TypeConverter> {
        let op = self.default_type_converter_region(cx).first()?.ops(cx).next()?;
        Some(op.cast::<TypeConverterBuilder>(cx)?.type_converter(cx))
    }
}

fn has_body(cx: &Context, op: Op) -> bool {
    op.is::<ConversionPatternDescriptor>(cx) || op.is::<TypeConverterBuilder>(cx)
}

impl Apply for ApplyConversionPatternsOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        self.check_bodies(cx)?;
        let (mut target, mut patterns) = (self.written_target(cx), ConversionPatterns::new());
        let default = self.default_converter(cx);
        let descriptors = self.patterns(cx).ops(cx);
        for descriptor in descriptors.filter_map(|op| op.cast::<ConversionPatternDescriptor>(cx)) {
            let Some(converter) = descriptor.type_converter(cx).or_else(|| default.clone()) else {
                let failure = cx.definite(
                    "pattern descriptor does not specify type converter and \
                     apply_conversion_patterns op has no default type converter",
                );
                return Err(failure.note(descriptor.location(cx), "pattern descriptor op"));
            };
            descriptor.populate_target(cx, &converter, &mut target);
            descriptor.populate_patterns(cx, &converter, &mut patterns);
        }

        let is_partial = self.partial_conversion(cx);
        let mode = if is_partial { ConversionMode::Partial } else { ConversionMode::Full };
        let roots = cx.ops(self.target(cx));
        for &root in &roots {
            ensure_separate(cx, *self, root)?;
        }
        for root in roots {
            // It may have been inside an earlier one.
            if !root.is_live(cx) {
                continue;
            }
            let location = root.location(cx);
            let convert = |cx: &mut Rewriter| cx.convert(root, &target, &patterns, mode);
            let outcome = match self.preserve_handles(cx) {
                true => cx.tracking_across_names(convert),
                false => cx.untracked(convert),
            };
            if let Err(cause) = outcome {
                cx.emit(cause);
                return Err(cx
                    .silenceable("dialect conversion failed")
                    .note(location, "target op"));
            }
        }
        Ok(())
    }
}
