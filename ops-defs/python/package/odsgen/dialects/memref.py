"""The `memref` dialect."""

from __future__ import annotations

from collections.abc import Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any
from . import _mixed
from ._generated import memref as _generated
from ._support import Place, ValueLike, add_generated, value_of


def _folded(entry: Any) -> Any:
    """The number, if the entry is a constant."""
    owner = value_of(entry).owner if _mixed.is_value(entry) else None
    is_constant = isinstance(owner, ir.OpView) and owner.operation.name == "arith.constant"
    return owner.attributes["value"].value if owner and is_constant else entry


def _view_type(
    source: ir.MemRefType, offsets: list[int], sizes: list[int], steps: list[int]
) -> ir.Type:
    def product(first: int, second: int) -> int:
        if 0 in (first, second):
            return 0
        return _mixed.DYNAMIC if _mixed.DYNAMIC in (first, second) else first * second

    strides, offset = source.get_strides_and_offset()
    if not len(strides) == len(offsets) == len(sizes) == len(steps):
        raise ValueError(f"expected {len(strides)} offsets, sizes and strides")
    terms = [offset, *map(product, offsets, strides)]
    start = _mixed.DYNAMIC if _mixed.DYNAMIC in terms else sum(terms)
    new_strides = list(map(product, steps, strides))
    plain = ir.MemRefType.get(sizes, source.element_type, None, source.memory_space)
    if plain.has_static_shape and plain.get_strides_and_offset() == (new_strides, start):
        return plain
    layout = ir.StridedLayoutAttr.get(start, new_strides, source.context)
    return ir.MemRefType.get(sizes, source.element_type, layout, source.memory_space)


def subview(
    source: ValueLike,
    offsets: Sequence[int | ValueLike],
    sizes: Sequence[int | ValueLike],
    strides: Sequence[int | ValueLike],
    *,
    result_type: ir.Type | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """A view of a part of a memref. With no `result_type`, constants become numbers of its type."""
    lists = (offsets, sizes, strides)
    start, size, step = (_mixed.split(it if result_type else map(_folded, it)) for it in lists)
    result = result_type or _view_type(
        ir.MemRefType(value_of(source).type), start[1], size[1], step[1]
    )
    return _generated.subview(
        result, source, start[0], size[0], step[0], start[1], size[1], step[1], loc=loc, ip=ip
    )


if TYPE_CHECKING:
    from ._generated.memref import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
