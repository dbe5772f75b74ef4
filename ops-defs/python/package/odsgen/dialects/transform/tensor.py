"""The transform ops for `tensor`."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import tensor_transforms as _generated
from .._support import Place, ValueLike, add_generated, register
from ._types import typed


@register
class MakeLoopIndependentOp(_generated.MakeLoopIndependentOp):
    """Frees the sizes of a tensor from the loops around it. The result type may be left out."""

    def __init__(
        self,
        transformed_type_or_target: ir.Type | ValueLike,
        target_or_num_loops: ValueLike | int | ir.IntegerAttr | None = None,
        num_loops_or_none: int | ir.IntegerAttr | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        given = (transformed_type_or_target, target_or_num_loops, num_loops_or_none)
        result, target, count = typed(1, given, loc)
        super().__init__(result, target, count, loc=loc, ip=ip)


if TYPE_CHECKING:
    from .._generated.tensor_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
