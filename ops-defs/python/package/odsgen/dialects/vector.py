"""The `vector` dialect."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any
from ._generated import vector as _generated
from ._support import (
    Place,
    Types,
    ValueLike,
    ValuesLike,
    add_generated,
    register,
    results_or_op,
    value_of,
)


def _type_of(source: ValueLike) -> ir.VectorType:
    return ir.VectorType(value_of(source).type)


def _with_rows(source: ValueLike, length: Callable[[int], int]) -> ir.Type:
    """The type of `source`, with another last size."""
    whole = _type_of(source)
    *outer, last = whole.shape or [1]
    scalable = whole.scalable_dims or [False]
    return ir.VectorType.get([*outer, length(last)], whole.element_type, scalable=scalable)


def _inner(source: ValueLike, depth: int) -> Any:
    """The type of what `depth` indices pick."""
    whole = _type_of(source)
    if depth >= whole.rank:
        return whole.element_type
    scalable = whole.scalable_dims[depth:]
    return ir.VectorType.get(whole.shape[depth:], whole.element_type, scalable=scalable)


@register
class ExtractOp(_generated.ExtractOp):
    """The element or the vector at a position."""

    def __init__(
        self,
        source: ValueLike,
        dynamic_position: ValuesLike,
        static_position: Sequence[int],
        *,
        results: Types | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        (result,) = results or [_inner(source, len(static_position))]
        super().__init__(result, source, dynamic_position, static_position, loc=loc, ip=ip)


def extract(
    source: ValueLike,
    dynamic_position: ValuesLike,
    static_position: Sequence[int],
    *,
    results: Types | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `ExtractOp`, and gives its results."""
    return results_or_op(
        ExtractOp(source, dynamic_position, static_position, results=results, loc=loc, ip=ip)
    )


@register
class InterleaveOp(_generated.InterleaveOp):
    """Takes elements from the rows of two vectors in turn."""

    def __init__(
        self,
        lhs: ValueLike,
        rhs: ValueLike,
        *,
        results: Types | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        (result,) = results or [_with_rows(lhs, lambda length: length * 2)]
        super().__init__(result, lhs, rhs, loc=loc, ip=ip)


def interleave(
    lhs: ValueLike,
    rhs: ValueLike,
    *,
    results: Types | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `InterleaveOp`, and gives its results."""
    return results_or_op(InterleaveOp(lhs, rhs, results=results, loc=loc, ip=ip))


@register
class DeinterleaveOp(_generated.DeinterleaveOp):
    """The even and the odd elements of each row."""

    def __init__(
        self,
        source: ValueLike,
        *,
        results: Types | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        even, odd = results or [_with_rows(source, lambda length: length // 2)] * 2
        super().__init__(even, odd, source, loc=loc, ip=ip)


def deinterleave(
    source: ValueLike,
    *,
    results: Types | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `DeinterleaveOp`, and gives its results."""
    return results_or_op(DeinterleaveOp(source, results=results, loc=loc, ip=ip))


@register
class ToElementsOp(_generated.ToElementsOp):
    """Each element of a vector."""

    def __init__(
        self,
        source: ValueLike,
        *,
        results: Types | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        whole = _type_of(source)
        types = results or [whole.element_type] * math.prod(whole.shape)
        super().__init__(types, source, loc=loc, ip=ip)


def to_elements(
    source: ValueLike,
    *,
    results: Types | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `ToElementsOp`, and gives its results."""
    return results_or_op(ToElementsOp(source, results=results, loc=loc, ip=ip))


if TYPE_CHECKING:
    from ._generated.vector import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
