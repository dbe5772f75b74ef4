//! What the ops do to buffers.

use odsgen_runtime::evaluate::{
    Buffer, Datum, Evaluated, Evaluator, Fault, Layout, Lifetime, NumberType, Planner, Step,
};
use odsgen_runtime::{Context, DYNAMIC, Op, Type, Value};

use super::*;
use crate::dialects::evaluation::{MixedSlots, choice, compute, evaluations, forward};
use crate::dialects::shaped::evaluate::{
    SliceSlots, check_expansion, check_shape, collapsed_shape, dimension, kept_dimensions, rank,
    sizes_in, transfer,
};

evaluations! {
    AllocOp => |op, plan| allocate(plan, op.dynamic_sizes(plan.context()), Lifetime::Heap);
    AllocaOp => |op, plan| allocate(plan, op.dynamic_sizes(plan.context()), Lifetime::Stack);
    ReallocOp => reallocate;
    DeallocOp => free;
    GetGlobalOp => global;
    AllocaScopeOp => scope;
    CopyOp => copy;

    LoadOp => load;
    StoreOp => store;
    AtomicRMWOp => combine;
    GenericAtomicRMWOp => update;
    PrefetchOp => |_, _| Ok(Step::nothing());
    DmaStartOp => start_transfer;
    DmaWaitOp => |_, _| Ok(Step::nothing());

    DimOp => |_, plan| dimension(plan);
    RankOp => |_, plan| rank(plan);
    ExtractAlignedPointerAsIndexOp => address;
    ExtractStridedMetadataOp => metadata;

    AssumeAlignmentOp => |_, plan| forward(plan);
    DistinctObjectsOp => |_, plan| forward(plan);
    MemorySpaceCastOp => |_, plan| forward(plan);
    CastOp => cast;
    ReinterpretCastOp => reinterpret;
    SubViewOp => subview;
    ReshapeOp => reshape;
    ExpandShapeOp => expand;
    CollapseShapeOp => collapse;
    TransposeOp => transpose;
    ViewOp => view_bytes;
}

/// The layout of a new buffer of type `ty`, whose layout has these `symbols`.
pub(crate) fn layout_for(
    cx: &Context,
    ty: Type,
    sizes: &[i64],
    symbols: &[i64],
) -> Evaluated<Layout> {
    let strided = ty.strides_and_offset(cx).filter(|_| !symbols.is_empty());
    let Some((mut strides, mut offset)) = strided else {
        return Ok(Layout::of_type(cx, ty, sizes));
    };
    if let Some(map) = ty.layout(cx).and_then(|layout| layout.as_affine_map(cx)) {
        // Where the element lies whose index is one in the `moved` dimension, and else zero.
        let position = |moved: Option<usize>| {
            let indices: Vec<_> = (0..sizes.len()).map(|at| i64::from(Some(at) == moved)).collect();
            let position = map.results[0].evaluate(&indices, symbols);
            position.ok_or_else(|| Fault::undefined(format_args!("has no layout for {symbols:?}")))
        };
        offset = position(None)?;
        for (dimension, stride) in strides.iter_mut().enumerate() {
            *stride = position(Some(dimension))?.wrapping_sub(offset);
        }
    } else {
        let entries = std::iter::once(&mut offset).chain(&mut strides);
        for (entry, &symbol) in entries.filter(|entry| **entry == DYNAMIC).zip(symbols) {
            *entry = symbol;
        }
    }
    Ok(Layout { offset, sizes: sizes.to_vec(), strides })
}

fn allocate(plan: &mut Planner, sizes: &[Value], lifetime: Lifetime) -> Evaluated<Step> {
    let (cx, op) = (plan.context(), plan.op());
    let mut sizes_then_symbols = plan.operands();
    let symbols = sizes_then_symbols.split_off(sizes.len());
    let (sizes, ty) = (sizes_then_symbols, op.results(cx)[0].ty(cx));
    Ok(plan.value(move |run| {
        let (sizes, symbols) = (run.shape_with(ty, &sizes)?, run.decide_all(&symbols, "a layout")?);
        let layout = layout_for(run.context(), ty, &sizes, &symbols)?;
        run.allocate(layout, lifetime, op).map(Datum::from)
    }))
}

fn reallocate(op: ReallocOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (operands, ty) = (plan.operands(), op.result(cx).ty(cx));
    Ok(plan.value(move |run| {
        let sizes = run.shape_with(ty, &operands[1..])?;
        let new = run.allocate(Layout::contiguous(&sizes), Lifetime::Heap, *op)?;
        let old = run.get(operands[0]).buffer()?;
        for index in 0..sizes[0].min(old.layout().sizes[0]) {
            new.store(&[index], old.load(&[index])?)?;
        }
        old.free(*op)?;
        Ok(new.into())
    }))
}

fn free(op: DeallocOp, plan: &mut Planner) -> Evaluated<Step> {
    let memref = plan.slot(op.memref(plan.context()));
    Ok(Step::new(move |run| run.get(memref).buffer()?.free(*op)))
}

fn global(op: GetGlobalOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let global = plan.symbol(op.name_attr(cx))?.cast::<GlobalOp>(cx);
    let global = global.ok_or_else(|| Fault::unsupported("names no `memref.global`"))?;
    let Some(contents) = global.initial_value(cx) else {
        return Err(Fault::unsupported("names a global that is defined elsewhere"));
    };
    let ty = op.result(cx).ty(cx);
    let make = move |run: &mut Evaluator| {
        let cx = run.context();
        let layout = Layout::of_type(cx, ty, &run.shape_with(ty, &[])?);
        let buffer = run.allocate(layout, Lifetime::Static, *global)?;
        if !contents.is_unit(cx) {
            buffer.store_all(run.constant(contents)?.array()?)?;
        }
        if global.constant(cx) {
            buffer.make_constant();
        }
        Ok(buffer.into())
    };
    Ok(plan.value(move |run| run.global(*global, make)))
}

fn scope(op: AllocaScopeOp, plan: &mut Planner) -> Evaluated<Step> {
    let inside = choice(plan, |_| Ok(0))?;
    Ok(Step::new(move |run| run.allocation_scope(*op, |run| inside.run(run))))
}

fn copy(op: CopyOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let target_value = op.target(cx);
    let (source, target) = (plan.slot(op.source(cx)), plan.slot(target_value));
    Ok(Step::new(move |run| {
        let source = run.get(source).clone();
        let contents = run.load_all(source.buffer()?)?;
        let target = run.get(target).buffer()?;
        target.store_all(&contents).map_err(|fault| {
            let mut sizes = contents.shape().iter().zip(&target.layout().sizes);
            match sizes.position(|(from, to)| from != to) {
                Some(wrong) => fault.wanting_size(target_value, wrong, contents.shape()[wrong]),
                None => fault,
            }
        })
    }))
}

fn load(op: LoadOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (memref, indices) = (plan.slot(op.memref(cx)), plan.slots(op.indices(cx)));
    Ok(plan.value(move |run| run.get(memref).buffer()?.load(&run.indices(&indices)?)))
}

fn store(op: StoreOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (memref, indices) = (plan.slot(op.memref(cx)), plan.slots(op.indices(cx)));
    let value = plan.slot(op.value(cx));
    Ok(Step::new(move |run| {
        run.get(memref).buffer()?.store(&run.indices(&indices)?, run.get(value).clone())
    }))
}

fn combine(op: AtomicRMWOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (memref, indices) = (plan.slot(op.memref(cx)), plan.slots(op.indices(cx)));
    let (value, kind) = (plan.slot(op.value(cx)), op.kind(cx));
    Ok(plan.value(move |run| {
        let (buffer, indices) = (run.get(memref).buffer()?, run.indices(&indices)?);
        let old = buffer.load(&indices)?;
        buffer.store(&indices, kind.combine(*op, &old, run.get(value))?)?;
        Ok(old)
    }))
}

/// As in LLVM's lowering, its result is what the element was.
fn update(op: GenericAtomicRMWOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (memref, indices) = (plan.slot(op.memref(cx)), plan.slots(op.indices(cx)));
    let body = plan.region(op.atomic_body(cx));
    Ok(plan.value(move |run| {
        let indices = run.indices(&indices)?;
        let old = run.get(memref).buffer()?.load(&indices)?;
        let new = compute(run, &body, [old.clone()])?;
        run.get(memref).buffer()?.store(&indices, new)?;
        Ok(old)
    }))
}

fn start_transfer(op: DmaStartOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let mut rest = Op::from(op).operands(cx);
    let source = plan.slots(dma::take_address(cx, &mut rest));
    let target = plan.slots(dma::take_address(cx, &mut rest));
    let mut counts = plan.slots(rest.split_off(..1).unwrap_or_default());
    let _tag = dma::take_address(cx, &mut rest);
    counts.extend(plan.slots(rest));
    Ok(Step::new(move |run| {
        let (from, to) = (run.indices(&source[1..])?, run.indices(&target[1..])?);
        transfer(run, (source[0], &from), (target[0], &to), &counts)
    }))
}

fn address(op: ExtractAlignedPointerAsIndexOp, plan: &mut Planner) -> Evaluated<Step> {
    let source = plan.slot(op.source(plan.context()));
    Ok(plan.value(move |run| Ok(Datum::index(run.get(source).buffer()?.address() as i64))))
}

fn metadata(op: ExtractStridedMetadataOp, plan: &mut Planner) -> Evaluated<Step> {
    let (source, results) = (plan.slot(op.source(plan.context())), plan.results());
    Ok(Step::new(move |run| {
        let buffer = run.get(source).buffer()?;
        let base = buffer.with_layout(Layout::contiguous(&[]))?;
        let Layout { offset, sizes, strides } = buffer.layout();
        let numbers = [&[*offset], &sizes[..], strides].concat();
        run.set(results[0], base.into());
        run.set_all(&results[1..], numbers.into_iter().map(Datum::index));
        Ok(())
    }))
}

/// The step of an op that makes a view of its first operand, which is checked against the shape of
/// the result's type.
fn view(
    plan: &mut Planner,
    make: impl Fn(&mut Evaluator, &Buffer) -> Evaluated<Buffer> + 'static,
) -> Evaluated<Step> {
    let (cx, op) = (plan.context(), plan.op());
    let (source, ty) = (plan.operands()[0], op.results(cx)[0].ty(cx));
    Ok(plan.value(move |run| {
        let source = run.get(source).clone();
        let view = make(run, source.buffer()?)?;
        check_shape(run.context(), op, &view.layout().sizes, ty)?;
        Ok(view.into())
    }))
}

fn cast(op: CastOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let ty = op.dest(cx).ty(cx);
    let declared = ty.strides_and_offset(cx);
    view(plan, move |run, source| {
        let Layout { offset, sizes, strides } = source.layout();
        let Some((wanted_strides, wanted_offset)) = &declared else { return Ok(source.clone()) };
        let allows = |wanted: i64, actual: i64| wanted == DYNAMIC || wanted == actual;
        let mut dimensions = sizes.iter().zip(strides).zip(wanted_strides);
        // The stride of a dimension with one element leads nowhere.
        let fits =
            dimensions.all(|((&size, &actual), &wanted)| size == 1 || allows(wanted, actual));
        if sizes.contains(&0) || (fits && allows(*wanted_offset, *offset)) {
            return Ok(source.clone());
        }
        check_shape(run.context(), *op, sizes, ty)?;
        Err(Fault::undefined(format_args!(
            "gives the type '{}' to a memref with the strides {strides:?} and the offset {offset}",
            ty.display(run.context())
        )))
    })
}

fn reinterpret(op: ReinterpretCastOp, plan: &mut Planner) -> Evaluated<Step> {
    let slice = SliceSlots::new(plan, op.slice(plan.context()));
    view(plan, move |run, source| {
        let [offsets, sizes, strides] = slice.lists(run)?;
        source.with_layout(Layout { offset: offsets[0], sizes, strides })
    })
}

fn subview(op: SubViewOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let kept = kept_dimensions(cx, op.slice(cx), op.result(cx).ty(cx))?;
    let slice = SliceSlots::new(plan, op.slice(cx));
    view(plan, move |run, source| {
        let [offsets, sizes, strides] = slice.lists(run)?;
        let part: Vec<_> =
            (0..sizes.len()).map(|at| [offsets[at], sizes[at], strides[at]]).collect();
        Ok(source.slice(&part)?.with_dimensions(&kept))
    })
}

fn reshape(op: ReshapeOp, plan: &mut Planner) -> Evaluated<Step> {
    let shape = plan.slot(op.shape(plan.context()));
    view(plan, move |run, source| {
        let shape = run.get(shape).clone();
        let sizes = sizes_in(&run.load_all(shape.buffer()?)?)?;
        let count = |sizes: &[i64]| sizes.iter().copied().fold(1, i64::saturating_mul);
        let old = source.layout();
        if count(&sizes) != count(&old.sizes) {
            let message = format_args!("cannot give the shape {sizes:?} to {:?}", old.sizes);
            return Err(Fault::undefined(message));
        }
        source.with_layout(Layout { offset: old.offset, ..Layout::contiguous(&sizes) })
    })
}

fn expand(op: ExpandShapeOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let shape = MixedSlots::new(plan, op.static_output_shape(cx), op.output_shape(cx));
    let groups = op.reassociation(cx);
    view(plan, move |run, source| {
        let (old, sizes) = (source.layout(), shape.get(run, "a size")?);
        check_expansion(&old.sizes, &sizes, &groups)?;
        let mut strides = vec![1; sizes.len()];
        for (group, &innermost) in groups.iter().zip(&old.strides) {
            let mut stride = innermost;
            for dimension in group.iter().rev().map(|&dimension| dimension as usize) {
                strides[dimension] = stride;
                stride = stride.wrapping_mul(sizes[dimension]);
            }
        }
        source.with_layout(Layout { offset: old.offset, sizes, strides })
    })
}

/// The stride of the one dimension that `group` becomes, if its elements are evenly spaced.
fn collapsed_stride(layout: &Layout, group: &[i64]) -> Option<i64> {
    let dimensions =
        group.iter().rev().map(|&at| (layout.sizes[at as usize], layout.strides[at as usize]));
    let long: Vec<_> = dimensions.clone().filter(|&(size, _)| size != 1).collect();
    let is_even = long.windows(2).all(|pair| pair[0].0.wrapping_mul(pair[0].1) == pair[1].1);
    let (_, stride) = long.first().copied().or_else(|| dimensions.clone().next())?;
    (is_even || layout.sizes.contains(&0)).then_some(stride)
}

fn collapse(op: CollapseShapeOp, plan: &mut Planner) -> Evaluated<Step> {
    let groups = op.reassociation(plan.context());
    view(plan, move |_, source| {
        let old = source.layout();
        let strides = groups.iter().map(|group| collapsed_stride(old, group));
        let Some(strides) = strides.collect() else {
            let Layout { sizes, strides, .. } = old;
            return Err(Fault::undefined(format_args!(
                "collapses the sizes {sizes:?}, which are not contiguous at the strides {strides:?}"
            )));
        };
        let sizes = collapsed_shape(&old.sizes, &groups);
        source.with_layout(Layout { offset: old.offset, sizes, strides })
    })
}

fn transpose(op: TransposeOp, plan: &mut Planner) -> Evaluated<Step> {
    let order = op.permutation(plan.context()).result_dims().unwrap_or_default();
    let order: Vec<_> = order.into_iter().map(|dimension| dimension as usize).collect();
    view(plan, move |_, source| Ok(source.with_dimensions(&order)))
}

fn view_bytes(op: ViewOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let ty = op.result(cx).ty(cx);
    if ty.element_type_or_self(cx).is_shaped(cx) {
        return Err(Fault::unsupported("cannot be evaluated for elements that are not numbers"));
    }
    let element = NumberType::of(cx, ty)?;
    let (shift, sizes) = (plan.slot(op.byte_shift(cx)), plan.slots(op.sizes(cx)));
    view(plan, move |run, source| {
        source.retyped(run.get(shift).decide("an address")?, element, &run.shape_with(ty, &sizes)?)
    })
}
