//! The ops that pad and promote.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

use super::{
    PadOp, PadResults, PadTilingInterfaceOp, PadTilingInterfaceResults, PromoteOp, PromoteResults,
    PromoteTensorOp, PromoteTensorResults, positions,
};
use crate::dialects::gpu::{AddressSpace, GPUMemorySpaceMappingAttr};
use crate::dialects::linalg::LinalgOp;
use crate::extensions::transform::mixed_sizes;
use crate::transforms::buffers::{self, DefaultPromoter, DevicePromoter, PromoteOptions};
use crate::transforms::layout::{self, CopyBack, PadOptions};

fn structured(cx: &Reader, target: Op) -> Outcome<LinalgOp> {
    let other =
        || cx.silenceable("expected LinalgOp target").note(target.location(cx), "target op");
    target.cast(cx).ok_or_else(other)
}

/// The padding value of each operand. One that is a string is parsed as the operand's element.
fn padding_values(cx: &Reader, step: Op, target: LinalgOp) -> Outcome<Vec<Attr>> {
    let given = step.attr(cx, "padding_values").and_then(|values| values.as_array(cx));
    let read = |(&value, operand): (&Attr, &Value)| {
        let element = operand.ty(cx).element_type_or_self(cx);
        let (found, wanted) = match value.as_str(cx) {
            Some(text) => (parse_number(cx, text, element), "a padding that parses to"),
            None => (Some(value), "a padding value of type"),
        };
        found.filter(|&found| layout::can_pad(cx, found, element)).ok_or_else(|| {
            let message = format_args!(
                "expects {wanted} '{}', got {}",
                element.display(cx),
                value.display(cx)
            );
            Failure::definite(step.error(cx, message))
                .note(target.location(cx), "when applied to this op")
        })
    };
    given.unwrap_or_default().iter().zip(target.operands(cx)).map(read).collect()
}

fn parse_number(cx: &Context, text: &str, ty: Type) -> Option<Attr> {
    // The context of the script cannot be parsed into while it is read.
    let mut own = Context::new(Registry::new());
    let typed =
        if text.contains(':') { text.to_owned() } else { format!("{text} : {}", ty.display(cx)) };
    let parsed = text::parse_attr(&mut own, &typed).ok()?;
    match parsed.as_float(&own) {
        Some(float) => Some(cx.exact_float_attr(float)),
        None => Some(cx.wide_int_attr(ty, &parsed.as_big_int(&own).filter(|_| !ty.is_float(cx))?)),
    }
}

impl PadOp {
    fn options(self, cx: &Reader) -> Outcome<PadOptions> {
        let multiples =
            mixed_sizes(cx, self.static_pad_to_multiple_of(cx), self.pad_to_multiple_of(cx))?;
        let multiples: Option<Vec<_>> = multiples.iter().map(|own| own.constant(cx)).collect();
        let multiples = multiples.ok_or_else(|| cx.silenceable("requires constant multiples"))?;
        let loops = positions(&self.padding_dimensions(cx)).into_iter();
        let mut options =
            PadOptions::to_multiples(loops.zip(multiples.into_iter().chain(std::iter::repeat(1))));
        options.nofold =
            positions(&self.nofold_flags(cx)).into_iter().map(|flag| flag != 0).collect();
        options.keeps_dynamic_sizes = self.use_prescribed_tensor_shapes(cx);
        options.copy_back = match self.copy_back_op(cx) {
            "none" => CopyBack::None,
            "linalg.copy" => CopyBack::Copy,
            _ => CopyBack::Materialize,
        };
        Ok(options)
    }
}

impl Apply for PadOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<PadResults> {
        let mut results = PadResults { padded: vec![], pad: vec![], copy: vec![] };
        let mut options = self.options(cx)?;
        for target in cx.ops(self.target(cx)) {
            let (target, location) = (structured(cx, target)?, target.location(cx));
            options.values = padding_values(cx, *self, target)?;
            let done = layout::pad(cx, target, &options);
            let done = done.map_err(|why| {
                why.at_step(cx.here(), "failed to pad op").note(location, "target op")
            })?;
            results.padded.push(*done.op);
            results.pad.extend(done.pads.into_iter().map(Op::from));
            results.copy.extend(done.copies);
        }
        Ok(results)
    }
}

impl Apply for PadTilingInterfaceOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<PadTilingInterfaceResults> {
        let mut results = PadTilingInterfaceResults { padded: vec![], pad: vec![] };
        let sizes = mixed_sizes(cx, self.static_padding_sizes(cx), self.padding_sizes(cx))?;
        for target in cx.ops(self.target(cx)) {
            let (target, location) = (structured(cx, target)?, target.location(cx));
            let values = padding_values(cx, *self, target)?;
            let done = layout::pad_loops(cx, target, &sizes, self.pad_to_multiple_of(cx), &values);
            let done = done.map_err(|why| {
                why.at_step(cx.here(), "failed to pad op").note(location, "target op")
            })?;
            results.padded.push(*done.op);
            results.pad.extend(done.pads.into_iter().map(Op::from));
        }
        Ok(results)
    }
}

impl PromoteOp {
    fn device_promoter(self, cx: &Reader) -> Outcome<Option<DevicePromoter>> {
        let space = match self.mapping_attr(cx).and_then(|mapping| mapping.as_array(cx)) {
            None => return Ok(None),
            Some([only]) => only.cast::<GPUMemorySpaceMappingAttr>(cx),
            Some(_) => None,
        };
        match space.map(|space| space.address_space(cx)) {
            Some(AddressSpace::Workgroup) => Ok(Some(DevicePromoter::Workgroup)),
            Some(AddressSpace::Private) => Ok(Some(DevicePromoter::Private)),
            _ => Err(cx
                .definite("failed to apply")
                .note(cx.here(), "the mapping must be one memory space: workgroup or private")),
        }
    }
}

impl ApplyToOne for PromoteOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<PromoteResults> {
        let flags = self.attr(cx, "use_full_tile_buffers").and_then(|flags| flags.as_array(cx));
        let mut options = PromoteOptions {
            operands: positions(&self.operands_to_promote(cx)),
            full_tiles: flags
                .unwrap_or_default()
                .iter()
                .map(|flag| flag.as_bool(cx) == Some(true))
                .collect(),
            full_tiles_by_default: self.use_full_tiles_by_default(cx),
            keeps_sizes: self.use_original_subview_size(cx),
        };
        let mut promoter = DefaultPromoter {
            on_stack: self.use_alloca(cx),
            memory_space: self.memory_space(cx),
            alignment: self.attr(cx, "alignment").and_then(|alignment| alignment.as_u64(cx)),
        };
        let promoted = match self.device_promoter(cx)? {
            Some(mut on_device) => {
                options.full_tiles = vec![false; 2];
                buffers::promote(cx, target, &options, &mut on_device)
            }
            None => buffers::promote(cx, target, &options, &mut promoter),
        };
        let promoted =
            promoted.map_err(|why| super::not_applied(cx, why, *target).into_definite())?;
        Ok(PromoteResults { transformed: *promoted })
    }
}

impl Apply for PromoteTensorOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<PromoteTensorResults> {
        let (tensors, space) = (cx.values(self.tensor(cx)), self.memory_space(cx));
        let promote = |tensor| buffers::promote_tensor(cx, tensor, space);
        Ok(PromoteTensorResults {
            promoted: tensors.into_iter().map(promote).collect::<Result<_, _>>()?,
        })
    }
}
