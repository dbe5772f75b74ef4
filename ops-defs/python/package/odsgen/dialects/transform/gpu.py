"""The transform ops for `gpu`."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING, Any
from .. import _mixed
from .._generated import gpu_transforms as _generated
from .._support import Place, ValueLike, add_generated, register, value_of
from ._types import typed


@register
class MapForallToBlocks(_generated.MapForallToBlocks):
    """Maps the outermost `scf.forall` to blocks. The result type may be left out."""

    def __init__(
        self,
        result_type_or_target: ir.Type | ValueLike,
        target_or_none: ValueLike | None = None,
        *,
        grid_dims: Any = None,
        generate_gpu_launch: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result, target = typed(1, (result_type_or_target, target_or_none), loc)
        super().__init__(
            result,
            target,
            grid_dims=_mixed.numbers(grid_dims),
            generate_gpu_launch=generate_gpu_launch,
            loc=loc,
            ip=ip,
        )


@register
class MapNestedForallToThreads(_generated.MapNestedForallToThreads):
    """Maps inner `scf.forall`s to threads. The result type is by default that of the target."""

    def __init__(
        self,
        result_type_or_target: ir.Type | ValueLike,
        target_or_none: ValueLike | None = None,
        *,
        block_dims: Any = None,
        warp_size: int | ir.IntegerAttr | None = None,
        sync_after_distribute: bool | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result, target = typed(1, (result_type_or_target, target_or_none), loc)
        if target_or_none is None:
            result = value_of(target).type
        super().__init__(
            result,
            target,
            block_dims=_mixed.numbers(block_dims),
            warp_size=warp_size,
            sync_after_distribute=sync_after_distribute,
            loc=loc,
            ip=ip,
        )


if TYPE_CHECKING:
    from .._generated.gpu_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
