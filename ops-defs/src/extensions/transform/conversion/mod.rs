//! Conversion between dialects.

mod apply;

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("conversion_transforms");

/// The dialects that `mlir-opt` can lower by their name.
const LOWERED_TO_LLVM: &[&str] = &[
    "amx", "arith", "cf", "complex", "func", "index", "math", "memref", "mpi", "nvvm", "omp",
    "ptr", "ub", "vector", "xevm",
];

/// Checks that the ops in `region`, which `parent` calls `role`, have an interface.
pub(crate) fn verify_children(
    cx: &Context,
    parent: Op,
    region: Region,
    role: &str,
    interface: &str,
) -> Verified {
    let is_foreign = |op: &Op| op.def(cx).is_some() && !op.implements(cx, interface);
    region.ops(cx).find(is_foreign).map_or(Ok(()), |op| {
        let error = parent.error(cx, format_args!("expected {role} to implement {interface}"));
        Err(error.note(op.location(cx), "op without interface"))
    })
}

impl Effects for ApplyConversionPatternsOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        let target = [self.target(cx)];
        if self.preserve_handles(cx) {
            effects.reads_handles(&target)
        } else {
            effects.consumes_handles(&target)
        }
        .modifies_payload();
    }
}

impl Verify for ApplyConversionPatternsOp {
    fn verify(self, cx: &Context) -> Verified {
        let (patterns, converters) = (self.patterns(cx), self.default_type_converter_region(cx));
        ensure!(cx, self, converters.len() <= 1, "expected 1 or 2 regions");
        verify_children(
            cx,
            *self,
            patterns,
            "pattern children ops",
            "ConversionPatternDescriptorOpInterface",
        )?;
        let Some(&region) = converters.first() else { return Ok(()) };
        let [converter] = region.ops(cx).collect::<Vec<_>>()[..] else {
            return Err(self.error(cx, "expected exactly one op in default type converter region"));
        };
        verify_children(
            cx,
            *self,
            region,
            "default converter child op",
            "TypeConverterBuilderOpInterface",
        )?;
        let suits_all =
            converter.def(cx).is_none() || converter.implements(cx, "ConvertsToLLVMTypes");
        let unsuited =
            patterns.ops(cx).find(|op| !suits_all && op.implements(cx, "NeedsLLVMTypes"));
        unsuited.map_or(Ok(()), |op| Err(op.error(cx, "expected LLVMTypeConverter")))
    }
}

impl Verify for DialectToLLVMPatternsOp {
    fn verify(self, cx: &Context) -> Verified {
        let name = self.dialect_name(cx);
        let problem = match cx.registry().dialect(name) {
            Some(_) => {
                "dialect does not implement ConvertToLLVMPatternInterface or extension was not \
                 loaded"
            }
            None => "unknown dialect or dialect not loaded",
        };
        ensure!(cx, self, LOWERED_TO_LLVM.contains(&name), "{problem}: {name}");
        Ok(())
    }
}
