"""The builtin types as short functions: `T.tensor(4, 8, T.f32())`."""

from __future__ import annotations

import builtins
from collections.abc import Sequence

from .. import ir
from .._typing import Any


def i(width: int) -> ir.IntegerType:
    """`iN`"""
    return ir.IntegerType.get_signless(width)


def si(width: int) -> ir.IntegerType:
    """`siN`"""
    return ir.IntegerType.get_signed(width)


def ui(width: int) -> ir.IntegerType:
    """`uiN`"""
    return ir.IntegerType.get_unsigned(width)


def bool() -> ir.IntegerType:
    """`i1`"""
    return i(1)


def i8() -> ir.IntegerType:
    """`i8`"""
    return i(8)


def i16() -> ir.IntegerType:
    """`i16`"""
    return i(16)


def i32() -> ir.IntegerType:
    """`i32`"""
    return i(32)


def i64() -> ir.IntegerType:
    """`i64`"""
    return i(64)


def si8() -> ir.IntegerType:
    """`si8`"""
    return si(8)


def si16() -> ir.IntegerType:
    """`si16`"""
    return si(16)


def si32() -> ir.IntegerType:
    """`si32`"""
    return si(32)


def si64() -> ir.IntegerType:
    """`si64`"""
    return si(64)


def ui8() -> ir.IntegerType:
    """`ui8`"""
    return ui(8)


def ui16() -> ir.IntegerType:
    """`ui16`"""
    return ui(16)


def ui32() -> ir.IntegerType:
    """`ui32`"""
    return ui(32)


def ui64() -> ir.IntegerType:
    """`ui64`"""
    return ui(64)


index = ir.IndexType.get
none = ir.NoneType.get
bf16 = ir.BF16Type.get
f16 = ir.F16Type.get
tf32 = ir.FloatTF32Type.get
f32 = ir.F32Type.get
f64 = ir.F64Type.get
f4E2M1FN = ir.Float4E2M1FNType.get
f6E2M3FN = ir.Float6E2M3FNType.get
f6E3M2FN = ir.Float6E3M2FNType.get
f8E3M4 = ir.Float8E3M4Type.get
f8E4M3 = ir.Float8E4M3Type.get
f8E4M3FN = ir.Float8E4M3FNType.get
f8E4M3FNUZ = ir.Float8E4M3FNUZType.get
f8E4M3B11FNUZ = ir.Float8E4M3B11FNUZType.get
f8E5M2 = ir.Float8E5M2Type.get
f8E5M2FNUZ = ir.Float8E5M2FNUZType.get
f8E8M0FNU = ir.Float8E8M0FNUType.get


def complex(type: ir.Type) -> ir.ComplexType:
    """`complex<type>`"""
    return ir.ComplexType.get(type)


def opaque(dialect_namespace: str, type_data: str) -> ir.OpaqueType:
    """A type of a dialect that is not registered."""
    return ir.OpaqueType.get(dialect_namespace, type_data)


def _parts(
    shape: Sequence[Any], element_type: ir.Type | None
) -> builtins.tuple[list[int], ir.Type]:
    """The sizes, and the element type, which may come after them."""
    parts: list[Any] = [*shape] if element_type is None else [*shape, element_type]
    *sizes, last = parts or [None]
    if not isinstance(last, ir.Type) or any(isinstance(size, ir.Type) for size in sizes):
        raise ValueError(
            "Either element_type must be provided explicitly XOR last arg must be a type"
        )
    return sizes, last


def vector(
    *shape: int | ir.Type,
    element_type: ir.Type | None = None,
    scalable: Sequence[builtins.bool] | None = None,
    scalable_dims: Sequence[int] | None = None,
) -> ir.VectorType:
    """A vector type."""
    sizes, element = _parts(shape, element_type)
    return ir.VectorType.get(sizes, element, scalable=scalable, scalable_dims=scalable_dims)


def tensor(
    *shape: int | ir.Type, element_type: ir.Type | None = None, encoding: str | None = None
) -> ir.RankedTensorType | ir.UnrankedTensorType:
    """A tensor type. With no sizes it has no rank."""
    sizes, element = _parts(shape, element_type)
    if sizes:
        attr = None if encoding is None else ir.StringAttr.get(encoding)
        return ir.RankedTensorType.get(sizes, element, attr)
    if encoding is not None:
        raise ValueError("UnrankedTensorType does not support encoding.")
    return ir.UnrankedTensorType.get(element)


def memref(
    *shape: int | ir.Type,
    element_type: ir.Type | None = None,
    memory_space: int | None = None,
    layout: ir.Attribute | None = None,
) -> ir.MemRefType | ir.UnrankedMemRefType:
    """A memref type. With no sizes it has no rank."""
    sizes, element = _parts(shape, element_type)
    space = None if memory_space is None else ir.Attribute.parse(str(memory_space))
    if sizes:
        return ir.MemRefType.get(sizes, element, layout, space)
    return ir.UnrankedMemRefType.get(element, space)


def tuple(*elements: ir.Type) -> ir.TupleType:
    """A tuple type."""
    return ir.TupleType.get_tuple(elements)


def function(*, inputs: Sequence[ir.Type], results: Sequence[ir.Type]) -> ir.FunctionType:
    """A function type."""
    return ir.FunctionType.get(inputs, results)
