"""The transform ops for `memref`."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import memref_transforms as _generated
from .._support import Place, ValueLike, add_generated, register
from ._types import typed


@register
class MemRefAllocaToGlobalOp(_generated.MemRefAllocaToGlobalOp):
    """Turns an `alloca` into a global. The result types may be left out."""

    def __init__(
        self,
        get_global_type_or_alloca: ir.Type | ValueLike,
        global_type_or_none: ir.Type | None = None,
        alloca_or_none: ValueLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        given = (get_global_type_or_alloca, global_type_or_none, alloca_or_none)
        getter, global_, alloca = typed(2, given, loc)
        super().__init__(getter, global_, alloca, loc=loc, ip=ip)


@register
class MemRefMultiBufferOp(_generated.MemRefMultiBufferOp):
    """Gives iterations of a loop buffers of their own. The result type may be left out."""

    def __init__(
        self,
        transformed_type_or_target: ir.Type | ValueLike,
        target_or_factor: ValueLike | int | ir.IntegerAttr | None = None,
        factor_or_none: int | ir.IntegerAttr | None = None,
        *,
        skip_analysis: bool | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        given = (transformed_type_or_target, target_or_factor, factor_or_none)
        result, target, factor = typed(1, given, loc)
        super().__init__(result, target, factor, skip_analysis=skip_analysis, loc=loc, ip=ip)


if TYPE_CHECKING:
    from .._generated.memref_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
