//! The traits that are about the types of operands and results.

use super::quoted_types;
use crate::hooks::CompatibleResultTypesHook;
use crate::ir::schema::{OpDef, Subject, Types};
use crate::ir::{Context, DYNAMIC, Op, Type, TypeKind, Value};
use crate::{Trait, Verified, ensure};

/// Whether the types could have one shape at run time. So they do if none is shaped, and do not if
/// only some are.
pub fn shapes_are_compatible(cx: &Context, types: &[Type]) -> bool {
    let shaped = types.iter().filter(|ty| ty.is_shaped(cx)).count();
    if shaped != types.len() {
        return shaped == 0;
    }
    let is_scalable = |ty: &Type| match ty.kind(cx) {
        TypeKind::Vector { scalable, .. } => scalable.contains(&true),
        _ => false,
    };
    let shapes = || types.iter().filter_map(|ty| ty.shape(cx));
    let rank = shapes().next().map_or(0, <[i64]>::len);
    let sizes_agree = |dimension: usize| {
        let sizes = shapes().map(|shape| shape[dimension]);
        all_equal(sizes.filter(|&size| size != DYNAMIC))
    };
    all_equal(types.iter().map(is_scalable))
        && shapes().all(|shape| shape.len() == rank)
        && (0..rank).all(sizes_agree)
}

/// The shape that two shapes broadcast to, as in NumPy.
pub fn broadcast_shapes(first: &[i64], second: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if first.len() >= second.len() { (first, second) } else { (second, first) };
    let mut shape = long.to_vec();
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) | (DYNAMIC, size) | (size, DYNAMIC) => size,
            _ if *size == other => other,
            _ => return None,
        };
    }
    Some(shape)
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

pub(super) fn verify(cx: &Context, op: Op, def: &OpDef) -> Verified {
    let has = |wanted| def.traits.contains(wanted);
    let all: Types =
        op.operands(cx).iter().chain(op.results(cx)).map(|value: &Value| value.ty(cx)).collect();
    let (operands, results) = all.split_at(op.operands(cx).len());
    let same_elements =
        |types: &[Type]| all_equal(types.iter().map(|ty| ty.element_type_or_self(cx)));
    let elements_are = |types: &[Type], test: &dyn Fn(Type) -> bool| {
        types.iter().all(|&ty| test(innermost(cx, ty)))
    };

    let compares_results = has(Trait::SameOperandsAndResultType)
        || has(Trait::SameOperandsAndResultShape)
        || has(Trait::SameOperandsAndResultElementType);
    if compares_results
        || has(Trait::SameOperandsShape)
        || has(Trait::SameOperandsElementType)
        || has(Trait::SameOperandsAndResultRank)
    {
        ensure!(cx, op, !operands.is_empty(), "expected 1 or more operands, but found 0");
        ensure!(cx, op, !compares_results || !results.is_empty(), "expected 1 or more results");
    }
    if has(Trait::SameOperandsAndResultType) && !all_equal(all.iter()) {
        let is_same = same_elements(&all)
            && all.iter().all(|&ty| shapes_are_compatible(cx, &[ty, results[0]]));
        ensure!(cx, op, is_same, "requires the same type for all operands and results");
        let encoding = |ty: &Type| {
            if let TypeKind::RankedTensor { encoding, .. } = ty.kind(cx) { *encoding } else { None }
        };
        let is_same = encoding(&results[0]).is_none() || all_equal(all.iter().map(encoding));
        ensure!(cx, op, is_same, "requires the same encoding for all operands and results");
    }
    let is_integer = |ty: Type| ty.is_signless_integer(cx) || ty.is_index(cx);
    macro_rules! checks {
        ($($name:ident => $condition:expr, $message:literal;)*) => {$(
            ensure!(cx, op, !has(Trait::$name) || $condition, $message);
        )*};
    }
    checks! {
        SameTypeOperands => all_equal(operands.iter()),
            "requires all operands to have the same type";
        SameOperandsShape => shapes_are_compatible(cx, operands),
            "requires the same shape for all operands";
        SameOperandsAndResultShape => shapes_are_compatible(cx, &all),
            "requires the same shape for all operands and results";
        SameOperandsElementType => same_elements(operands),
            "requires the same element type for all operands";
        SameOperandsAndResultElementType => same_elements(&all),
            "requires the same element type for all operands and results";
        SameOperandsAndResultRank => all_equal(operands.iter().filter_map(|ty| ty.rank(cx))),
            "operands don't have matching ranks";
        SameOperandsAndResultRank => all_equal(all.iter().filter_map(|ty| ty.rank(cx))),
            "result type has different rank than operands";
        OperandsAreFloatLike => elements_are(operands, &|ty| ty.is_float(cx)),
            "requires a float type";
        OperandsAreSignlessIntegerLike => elements_are(operands, &is_integer),
            "requires an integer or index type";
        ResultsAreBoolLike => elements_are(results, &|ty| ty.is_bool(cx)),
            "requires a bool result type";
        ResultsAreFloatLike => elements_are(results, &|ty| ty.is_float(cx)),
            "requires a floating point type";
        ResultsAreSignlessIntegerLike => elements_are(results, &is_integer),
            "requires an integer or index type";
    }
    if has(Trait::Elementwise)
        && (operands.is_empty() || results.is_empty() || !all_equal(all.iter()))
    {
        elementwise(cx, op, operands, results)?;
    }
    if has(Trait::ResultsBroadcastableShape) {
        broadcastable(cx, op, operands, results)?;
    }
    Ok(())
}

/// The scalar in a tensor, a vector, or a tensor of vectors.
fn innermost(cx: &Context, mut ty: Type) -> Type {
    while ty.is_tensor(cx) || ty.is_vector(cx) {
        ty = ty.element_type_or_self(cx);
    }
    ty
}

fn elementwise(cx: &Context, op: Op, operands: &[Type], results: &[Type]) -> Verified {
    let mappable = |types: &[Type]| {
        types.iter().copied().filter(|ty| ty.is_vector(cx) || ty.is_tensor(cx)).collect::<Types>()
    };
    let (mut all, mapped_results) = (mappable(operands), mappable(results));
    if all.is_empty() {
        ensure!(
            cx,
            op,
            mapped_results.is_empty(),
            "if a result is non-scalar, then at least one operand must be non-scalar"
        );
        return Ok(());
    }
    ensure!(
        cx,
        op,
        !mapped_results.is_empty(),
        "if an operand is non-scalar, then there must be at least one non-scalar result"
    );
    ensure!(
        cx,
        op,
        mapped_results.len() == results.len(),
        "if an operand is non-scalar, then all results must be non-scalar"
    );
    all.extend(mapped_results);
    let is_same = all_equal(all.iter().map(|ty| std::mem::discriminant(ty.kind(cx))))
        && shapes_are_compatible(cx, &all);
    ensure!(
        cx,
        op,
        is_same,
        "all non-scalar operands/results must have the same shape and base type"
    );
    Ok(())
}

fn broadcastable(cx: &Context, op: Op, operands: &[Type], results: &[Type]) -> Verified {
    let any =
        |test: fn(Type, &Context) -> bool| operands.iter().chain(results).any(|&ty| test(ty, cx));
    if any(Type::is_vector) && any(Type::is_tensor) {
        return Err(crate::Diagnostic::error(
            op.location(cx),
            "cannot broadcast vector with tensor",
        ));
    }
    let mut shapes = operands.iter().filter_map(|ty| ty.shape(cx));
    let Some(first) = shapes.next() else { return Ok(()) };
    let shape = shapes.try_fold(first.to_vec(), |shape, next| broadcast_shapes(&shape, next));
    let shape =
        shape.ok_or_else(|| op.error(cx, "operands don't have broadcast-compatible shapes"))?;
    let spell = |shape: &[i64]| {
        let sizes: Vec<_> = shape
            .iter()
            .map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() })
            .collect();
        sizes.join("x")
    };
    for result in results.iter().filter_map(|ty| ty.shape(cx)) {
        let tail = &result[result.len().saturating_sub(shape.len())..];
        let fits = tail.len() == shape.len()
            && tail.iter().zip(&shape).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC);
        ensure!(
            cx,
            op,
            fits,
            "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
            spell(result),
            spell(&shape)
        );
    }
    Ok(())
}

pub(super) fn inferred(cx: &Context, op: Op) -> Verified {
    let Some(inferred) = op.inferred_result_types(cx).transpose()? else { return Ok(()) };
    let is_equal = op.results(cx).iter().map(|result| result.ty(cx)).eq(inferred.iter().copied());
    if is_equal
        || op
            .table::<CompatibleResultTypesHook>(cx)
            .is_some_and(|hook| (hook.accepts_inferred)(op, cx, &inferred))
    {
        return Ok(());
    }
    let actual = cx.types_of(op.results(cx));
    let (inferred, actual) = (quoted_types(cx, &inferred), quoted_types(cx, &actual));
    cx.emit(op.error(
        cx,
        format_args!(
            "inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}"
        ),
    ));
    Err(op.error(cx, "failed to infer returned types"))
}
