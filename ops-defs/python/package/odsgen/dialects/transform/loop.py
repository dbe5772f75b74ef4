"""The transform ops for loops."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import scf_transforms as _generated
from .._generated.loops_transforms import *
from .._support import Place, ValueLike, add_generated, register


@register
class LoopOutlineOp(_generated.LoopOutlineOp):
    """Moves a loop into a function of its own."""

    def __init__(
        self,
        function_type: ir.Type,
        call_type: ir.Type,
        target: ValueLike,
        *,
        func_name: str | ir.StringAttr,
        ip: Place = None,
        loc: ir.Location | None = None,
    ) -> None:
        super().__init__(function_type, call_type, target, func_name, loc=loc, ip=ip)


@register
class LoopPeelOp(_generated.LoopPeelOp):
    """Splits off the first or the last iteration of a loop."""

    def __init__(
        self,
        main_loop_type: ir.Type,
        remainder_loop_type: ir.Type,
        target: ValueLike,
        *,
        peel_front: bool | ir.BoolAttr = False,
        fail_if_already_divisible: bool | ir.BoolAttr = False,
        ip: Place = None,
        loc: ir.Location | None = None,
    ) -> None:
        super().__init__(
            main_loop_type,
            remainder_loop_type,
            target,
            peel_front=peel_front,
            fail_if_already_divisible=fail_if_already_divisible,
            loc=loc,
            ip=ip,
        )


@register
class LoopPipelineOp(_generated.LoopPipelineOp):
    """Overlaps the iterations of a loop."""

    def __init__(
        self,
        result_type: ir.Type,
        target: ValueLike,
        *,
        iteration_interval: int | ir.IntegerAttr | None = None,
        read_latency: int | ir.IntegerAttr | None = None,
        ip: Place = None,
        loc: ir.Location | None = None,
    ) -> None:
        super().__init__(
            result_type,
            target,
            iteration_interval=iteration_interval,
            read_latency=read_latency,
            loc=loc,
            ip=ip,
        )


@register
class LoopUnrollOp(_generated.LoopUnrollOp):
    """Repeats the body of a loop `factor` times."""

    def __init__(
        self,
        target: ValueLike,
        *,
        factor: int | ir.IntegerAttr,
        ip: Place = None,
        loc: ir.Location | None = None,
    ) -> None:
        super().__init__(target, factor, loc=loc, ip=ip)


if TYPE_CHECKING:
    from .._generated.scf_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
