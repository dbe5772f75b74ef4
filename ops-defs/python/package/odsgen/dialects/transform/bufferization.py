"""The transform ops for `bufferization`."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import bufferization_transforms as _generated
from .._support import Place, ValueLike, add_generated, register
from ._types import OperationType, typed


@register
class EmptyTensorToAllocTensorOp(_generated.EmptyTensorToAllocTensorOp):
    """Turns `tensor.empty` into `bufferization.alloc_tensor`. The result type may be left out."""

    def __init__(
        self,
        transformed_type_or_target: ir.Type | ValueLike,
        target_or_none: ValueLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result, target = typed(1, (transformed_type_or_target, target_or_none), loc)
        if not isinstance(transformed_type_or_target, ir.Type):
            result = OperationType.get("bufferization.alloc_tensor", result.context)
        super().__init__(result, target, loc=loc, ip=ip)


@register
class OneShotBufferizeOp(_generated.OneShotBufferizeOp):
    """Turns tensors into buffers. The result type may be left out."""

    def __init__(
        self,
        transformed_type_or_target: ir.Type | ValueLike,
        target_or_none: ValueLike | None = None,
        *,
        allow_return_allocs_from_loops: bool | None = None,
        allow_unknown_ops: bool | None = None,
        bufferize_function_boundaries: bool | None = None,
        function_boundary_type_conversion: int | None = None,
        memcpy_op: str | None = None,
        print_conflicts: bool | None = None,
        test_analysis_only: bool | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result, target = typed(1, (transformed_type_or_target, target_or_none), loc)
        super().__init__(
            result,
            target,
            allow_return_allocs_from_loops=allow_return_allocs_from_loops,
            allow_unknown_ops=allow_unknown_ops,
            bufferize_function_boundaries=bufferize_function_boundaries,
            function_boundary_type_conversion=function_boundary_type_conversion,
            memcpy_op=memcpy_op,
            print_conflicts=print_conflicts,
            test_analysis_only=test_analysis_only,
            loc=loc,
            ip=ip,
        )


if TYPE_CHECKING:
    from .._generated.bufferization_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
