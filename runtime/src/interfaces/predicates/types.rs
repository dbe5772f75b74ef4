//! The methods of the builtin types.

use super::defined::parameter_named;
use crate::ir::{
    AffineExpr, AffineMap, AffineOperator, Attr, AttrKind, Context, DYNAMIC, FloatKind, Signedness,
    Type, TypeKind, dynamic_count,
};

fn has_width(cx: &Context, ty: Type, width: Option<i64>) -> bool {
    width.is_none() || ty.bit_width(cx).map(i64::from) == width
}

/// `isSignlessInteger(width)`
pub fn is_signless(cx: &Context, ty: Type, width: i64) -> bool {
    ty.is_signless_integer(cx) && has_width(cx, ty, Some(width))
}

/// `isSignedInteger`, with a width or `None`.
pub fn is_signed(cx: &Context, ty: Type, width: impl Into<Option<i64>>) -> bool {
    matches!(ty.kind(cx), TypeKind::Integer { signedness: Signedness::Signed, .. })
        && has_width(cx, ty, width.into())
}

/// `isUnsignedInteger`, with a width or `None`.
pub fn is_unsigned(cx: &Context, ty: Type, width: impl Into<Option<i64>>) -> bool {
    matches!(ty.kind(cx), TypeKind::Integer { signedness: Signedness::Unsigned, .. })
        && has_width(cx, ty, width.into())
}

/// `isInteger(width)`
pub fn is_integer(cx: &Context, ty: Type, width: i64) -> bool {
    ty.is_integer(cx) && has_width(cx, ty, Some(width))
}

/// `isF32` and the like.
pub fn is_float(cx: &Context, ty: Type, kind: FloatKind) -> bool {
    matches!(ty.kind(cx), TypeKind::Float(own) if *own == kind)
}

/// `isFloat(width)`
pub fn is_float_of_width(cx: &Context, ty: Type, width: i64) -> bool {
    ty.is_float(cx) && has_width(cx, ty, Some(width))
}

/// Whether one of the tests holds.
pub fn is_one_of(cx: &Context, ty: Type, tests: &[fn(Type, &Context) -> bool]) -> bool {
    tests.iter().any(|test| test(ty, cx))
}

/// `isOpaqueTypeWithName`
pub fn is_opaque(cx: &Context, ty: Type, dialect_name: &str, name: &str) -> bool {
    let TypeKind::Opaque { dialect, text } = ty.kind(cx) else { return false };
    dialect.as_str(cx) == dialect_name && **text == *name
}

/// Stands for `getTypeID`: the same for types of the same class.
pub fn class_id(cx: &Context, ty: Type) -> i64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let kind = ty.kind(cx);
    let format = if let TypeKind::Float(format) = kind { Some(format) } else { None };
    let class = (std::mem::discriminant(kind), format, ty.def(cx).map(|def| def.name));
    BuildHasherDefault::<DefaultHasher>::new().hash_one(class) as i64
}

/// `IntegerType::get`. It is signless if `is_signed` is `None`.
pub fn integer(cx: &Context, width: i64, is_signed: Option<bool>) -> Option<Type> {
    let signedness = is_signed.map_or(Signedness::Signless, |is_signed| {
        if is_signed { Signedness::Signed } else { Signedness::Unsigned }
    });
    Some(cx.ty(TypeKind::Integer {
        width: u32::try_from(width).ok().filter(|width| *width < 1 << 24)?,
        signedness,
    }))
}

/// `getElementType`. A dialect's type answers with its parameter of that name.
pub fn element_type(cx: &Context, ty: Type) -> Option<Type> {
    match ty.kind(cx) {
        TypeKind::Complex(element) => Some(*element),
        TypeKind::Defined { .. } => parameter_named(cx, ty, "elementType")?.as_type(cx),
        _ => ty.element_type(cx),
    }
}

/// `getElementTypeOrSelf`
pub fn element_type_or_self(cx: &Context, ty: Type) -> Type {
    super::TypeClass::ShapedType.has(cx, ty).then(|| element_type(cx, ty)).flatten().unwrap_or(ty)
}

/// `getShape`. A dialect's type answers with its parameter of that name.
pub fn shape(cx: &Context, ty: Type) -> Option<&[i64]> {
    ty.shape(cx).or_else(|| parameter_named(cx, ty, "shape")?.as_i64_array(cx))
}

/// `getNumDynamicDims`
pub fn dynamic_dimensions(cx: &Context, ty: Type) -> Option<i64> {
    Some(dynamic_count(shape(cx, ty)?) as i64)
}

/// `getNumElements`
pub fn element_count(cx: &Context, ty: Type) -> Option<i64> {
    shape(cx, ty)?
        .iter()
        .try_fold(1i64, |count, &size| count.checked_mul(size).filter(|_| size >= 0))
}

/// `clone(shape)`
pub fn with_shape(cx: &Context, ty: Type, new: &[i64]) -> Option<Type> {
    Some(match *ty.kind(cx) {
        TypeKind::Vector { ref scalable, element, .. } => vector(cx, new, element, scalable)?,
        TypeKind::RankedTensor { element, encoding, .. } => {
            cx.ty(TypeKind::RankedTensor { shape: new.into(), element, encoding })
        }
        TypeKind::UnrankedTensor { element } => cx.tensor_type(new, element),
        TypeKind::MemRef { element, memory_space, .. }
        | TypeKind::UnrankedMemRef { element, memory_space } => {
            cx.ty(TypeKind::MemRef { shape: new.into(), element, layout: None, memory_space })
        }
        _ => return None,
    })
}

/// `cloneWith`
pub fn clone_with(cx: &Context, ty: Type, shape: Option<Vec<i64>>, element: Type) -> Option<Type> {
    Some(shape.map_or(Some(ty), |shape| with_shape(cx, ty, &shape))?.with_element_type(cx, element))
}

/// `VectorType::Builder::dropDim`
pub fn without_dimension(cx: &Context, ty: Type, index: i64) -> Option<Type> {
    let (mut shape, mut flags) = (ty.shape(cx)?.to_vec(), scalable(cx, ty)?.to_vec());
    let index = usize::try_from(index).ok().filter(|&index| index < shape.len())?;
    shape.remove(index);
    flags.remove(index);
    vector(cx, &shape, ty.element_type(cx)?, &flags)
}

/// `VectorType::get`. No dimension is scalable if `scalable` is empty.
pub fn vector(cx: &Context, shape: &[i64], element: Type, scalable: &[bool]) -> Option<Type> {
    let scalable: Box<[bool]> =
        if scalable.is_empty() { vec![false; shape.len()].into() } else { scalable.into() };
    let is_valid = scalable.len() == shape.len() && shape.iter().all(|&size| size > 0);
    is_valid.then(|| cx.ty(TypeKind::Vector { shape: shape.into(), scalable, element }))
}

/// `VectorType::Builder::setDim`
pub fn with_dimension(cx: &Context, ty: Type, index: i64, size: i64) -> Option<Type> {
    let mut shape = ty.shape(cx)?.to_vec();
    *shape.get_mut(usize::try_from(index).ok()?)? = size;
    with_shape(cx, ty, &shape)
}

/// `getScalableDims`
pub fn scalable(cx: &Context, ty: Type) -> Option<&[bool]> {
    if let TypeKind::Vector { scalable, .. } = ty.kind(cx) { Some(scalable) } else { None }
}

/// `allDimsScalable`, which a vector of rank 0 is not.
pub fn is_wholly_scalable(cx: &Context, ty: Type) -> Option<bool> {
    scalable(cx, ty).map(|flags| !flags.is_empty() && !flags.contains(&false))
}

/// `scaleElementBitwidth`
pub fn scale_element_width(cx: &Context, ty: Type, scale: i64) -> Option<Type> {
    let element = match (ty.element_type(cx)?.kind(cx), scale) {
        (&TypeKind::Integer { width, signedness }, 1..) => {
            TypeKind::Integer { width: width.checked_mul(u32::try_from(scale).ok()?)?, signedness }
        }
        (TypeKind::Float(FloatKind::F16 | FloatKind::BF16), 2) => TypeKind::Float(FloatKind::F32),
        (TypeKind::Float(FloatKind::F16 | FloatKind::BF16), 4)
        | (TypeKind::Float(FloatKind::F32), 2) => TypeKind::Float(FloatKind::F64),
        _ => return None,
    };
    Some(ty.with_element_type(cx, cx.ty(element)))
}

/// `getEncoding`
pub fn encoding(cx: &Context, ty: Type) -> Option<Attr> {
    if let TypeKind::RankedTensor { encoding, .. } = ty.kind(cx) { *encoding } else { None }
}

/// `getMemorySpace`
pub fn memory_space(cx: &Context, ty: Type) -> Option<Attr> {
    match ty.kind(cx) {
        TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => {
            *memory_space
        }
        _ => None,
    }
}

/// `getLayout`
pub fn layout(cx: &Context, ty: Type) -> Option<Attr> {
    let TypeKind::MemRef { layout, shape, .. } = ty.kind(cx) else { return None };
    Some(layout.unwrap_or_else(|| cx.affine_map_attr(AffineMap::identity(shape.len() as u32))))
}

/// `isStrided`
pub fn is_strided(cx: &Context, ty: Type) -> bool {
    let TypeKind::MemRef { layout, .. } = ty.kind(cx) else { return false };
    let divides = |expr: &AffineExpr| {
        matches!(
            expr,
            AffineExpr::Binary(
                AffineOperator::Mod | AffineOperator::FloorDiv | AffineOperator::CeilDiv,
                ..
            )
        )
    };
    match layout.map(|layout| layout.kind(cx)) {
        Some(AttrKind::AffineMap(map)) => {
            matches!(&map.results[..], [offset] if !offset.any(&mut |expr| divides(expr)))
        }
        _ => true,
    }
}

/// `TupleType::getTypes`
pub fn tuple_types(cx: &Context, ty: Type) -> Option<&[Type]> {
    if let TypeKind::Tuple(types) = ty.kind(cx) { Some(types) } else { None }
}

/// `getFlattenedTypes`
pub fn flattened_types(cx: &Context, ty: Type) -> Option<Vec<Type>> {
    let (mut flat, mut pending) =
        (Vec::new(), Vec::from_iter(tuple_types(cx, ty)?.iter().rev().copied()));
    while let Some(next) = pending.pop() {
        match tuple_types(cx, next) {
            Some(inner) => pending.extend(inner.iter().rev()),
            None => flat.push(next),
        }
    }
    Some(flat)
}

/// `verifyCompatibleShape`
pub fn have_compatible_shapes(cx: &Context, a: Type, b: Type) -> bool {
    match (a.shape(cx), b.shape(cx)) {
        (Some(a), Some(b)) => {
            a.len() == b.len()
                && a.iter().zip(b).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
        }
        _ => a.is_shaped(cx) == b.is_shaped(cx),
    }
}

/// `OpTrait::util::getBroadcastedType`
pub fn broadcast(cx: &Context, a: Type, b: Type) -> Option<Type> {
    let element = Some(a.element_type_or_self(cx))
        .filter(|&element| element == b.element_type_or_self(cx))?;
    let (has_vector, has_tensor) =
        (a.is_vector(cx) || b.is_vector(cx), a.is_tensor(cx) || b.is_tensor(cx));
    if has_vector && has_tensor {
        return None;
    }
    if [a, b].iter().any(|ty| matches!(ty.kind(cx), TypeKind::UnrankedTensor { .. })) {
        return Some(cx.ty(TypeKind::UnrankedTensor { element }));
    }
    let mut shapes = [a, b].map(|ty| ty.shape(cx).unwrap_or_default());
    shapes.sort_by_key(|shape| shape.len());
    let mut shape = shapes[1].to_vec();
    for (size, &other) in shape.iter_mut().rev().zip(shapes[0].iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) => size,
            (DYNAMIC, size) | (size, DYNAMIC) => size,
            (size, other) => Some(size).filter(|&size| size == other)?,
        };
    }
    Some(match (has_vector, has_tensor) {
        (true, _) => cx.vector_type(&shape, element),
        (_, true) => cx.tensor_type(&shape, element),
        _ => element,
    })
}
