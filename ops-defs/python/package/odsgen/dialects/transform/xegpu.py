"""The transform ops for `xegpu`."""

from __future__ import annotations

from collections.abc import Sequence

from ... import ir
from ..._typing import TYPE_CHECKING, Any
from .. import _mixed
from .._generated import xegpu_transforms as _generated
from .._support import Place, ValueLike, add_generated, register, value_of
from ._types import any_op

# Each entry is a number or a param.
Sizes = Sequence[Any]


@register
class GetDescOp(_generated.GetDescOp):
    """Finds the op that makes the descriptor of a value."""

    def __init__(
        self, target: ValueLike, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        super().__init__(any_op(loc), target, loc=loc, ip=ip)


def get_desc_op(
    target: ValueLike, *, loc: ir.Location | None = None, ip: Place = None
) -> ir.OpResult:
    """Builds `GetDescOp`, and gives its result."""
    return GetDescOp(target, loc=loc, ip=ip).result


@register
class SetDescLayoutOp(_generated.SetDescLayoutOp):
    """Sets the layout of a descriptor."""

    def __init__(
        self,
        target: ValueLike,
        sg_layout: Sizes,
        sg_data: Sizes,
        *,
        inst_data: Sizes | None = None,
        slice_dims: Sequence[int] | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        sg_layout_values, sg_layout_numbers = _mixed.split(sg_layout)
        sg_data_values, sg_data_numbers = _mixed.split(sg_data)
        inst_data_values, inst_data_numbers = _mixed.split(inst_data)
        super().__init__(
            value_of(target).type,
            target,
            sg_layout_values,
            sg_data_values,
            inst_data_values,
            static_sg_layout=sg_layout_numbers,
            static_sg_data=sg_data_numbers,
            static_inst_data=inst_data_numbers,
            slice_dims=slice_dims,
            loc=loc,
            ip=ip,
        )


def set_desc_layout(
    target: ValueLike,
    sg_layout: Sizes,
    sg_data: Sizes,
    *,
    inst_data: Sizes | None = None,
    slice_dims: Sequence[int] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `SetDescLayoutOp`, and gives its result."""
    return SetDescLayoutOp(
        target, sg_layout, sg_data, inst_data=inst_data, slice_dims=slice_dims, loc=loc, ip=ip
    ).result


@register
class SetOpLayoutAttrOp(_generated.SetOpLayoutAttrOp):
    """Sets the layout of an operand or a result."""

    def __init__(
        self,
        target: ValueLike,
        sg_layout: Sizes,
        sg_data: Sizes,
        *,
        inst_data: Sizes | None = None,
        slice_dims: Sequence[int] | None = None,
        index: int | ir.IntegerAttr | None = None,
        result: bool | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        sg_layout_values, sg_layout_numbers = _mixed.split(sg_layout)
        sg_data_values, sg_data_numbers = _mixed.split(sg_data)
        inst_data_values, inst_data_numbers = _mixed.split(inst_data)
        super().__init__(
            target,
            sg_layout_values,
            sg_data_values,
            inst_data_values,
            static_sg_layout=sg_layout_numbers,
            static_sg_data=sg_data_numbers,
            static_inst_data=inst_data_numbers,
            slice_dims=slice_dims,
            index=index,
            result=result,
            loc=loc,
            ip=ip,
        )


def set_op_layout_attr(
    target: ValueLike,
    sg_layout: Sizes,
    sg_data: Sizes,
    *,
    inst_data: Sizes | None = None,
    slice_dims: Sequence[int] | None = None,
    index: int | ir.IntegerAttr | None = None,
    result: bool | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> SetOpLayoutAttrOp:
    """Builds `SetOpLayoutAttrOp`, and gives it."""
    return SetOpLayoutAttrOp(
        target,
        sg_layout,
        sg_data,
        inst_data=inst_data,
        slice_dims=slice_dims,
        index=index,
        result=result,
        loc=loc,
        ip=ip,
    )


@register
class ConvertLayoutOp(_generated.ConvertLayoutOp):
    """Converts a value from one layout to another."""

    def __init__(
        self,
        target: ValueLike,
        input_sg_layout: Sizes,
        input_sg_data: Sizes,
        target_sg_layout: Sizes,
        target_sg_data: Sizes,
        *,
        input_inst_data: Sizes | None = None,
        target_inst_data: Sizes | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        input_sg_layout_values, input_sg_layout_numbers = _mixed.split(input_sg_layout)
        input_sg_data_values, input_sg_data_numbers = _mixed.split(input_sg_data)
        input_inst_data_values, input_inst_data_numbers = _mixed.split(input_inst_data)
        target_sg_layout_values, target_sg_layout_numbers = _mixed.split(target_sg_layout)
        target_sg_data_values, target_sg_data_numbers = _mixed.split(target_sg_data)
        target_inst_data_values, target_inst_data_numbers = _mixed.split(target_inst_data)
        super().__init__(
            any_op(loc),
            target,
            input_sg_layout_values,
            input_sg_data_values,
            input_inst_data_values,
            target_sg_layout_values,
            target_sg_data_values,
            target_inst_data_values,
            static_input_sg_layout=input_sg_layout_numbers,
            static_input_sg_data=input_sg_data_numbers,
            static_input_inst_data=input_inst_data_numbers,
            static_target_sg_layout=target_sg_layout_numbers,
            static_target_sg_data=target_sg_data_numbers,
            static_target_inst_data=target_inst_data_numbers,
            loc=loc,
            ip=ip,
        )


def convert_layout(
    target: ValueLike,
    input_sg_layout: Sizes,
    input_sg_data: Sizes,
    target_sg_layout: Sizes,
    target_sg_data: Sizes,
    *,
    input_inst_data: Sizes | None = None,
    target_inst_data: Sizes | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `ConvertLayoutOp`, and gives its result."""
    return ConvertLayoutOp(
        target,
        input_sg_layout,
        input_sg_data,
        target_sg_layout,
        target_sg_data,
        input_inst_data=input_inst_data,
        target_inst_data=target_inst_data,
        loc=loc,
        ip=ip,
    ).result


@register
class SetGPULaunchThreadsOp(_generated.SetGPULaunchThreadsOp):
    """Sets the numbers of threads of a launch."""

    def __init__(
        self,
        launch_op: ValueLike,
        threads: Sizes,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values, numbers = _mixed.split(threads)
        super().__init__(launch_op, values, static_threads=numbers, loc=loc, ip=ip)


def set_gpu_launch_threads(
    launch_op: ValueLike, threads: Sizes, *, loc: ir.Location | None = None, ip: Place = None
) -> SetGPULaunchThreadsOp:
    """Builds `SetGPULaunchThreadsOp`, and gives it."""
    return SetGPULaunchThreadsOp(launch_op, threads, loc=loc, ip=ip)


@register
class InsertPrefetchOp(_generated.InsertPrefetchOp):
    """Prefetches a value some iterations ahead."""

    def __init__(
        self,
        target: ValueLike,
        *,
        nb_prefetch: int | ir.IntegerAttr | ValueLike = 1,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        is_param = _mixed.is_value(nb_prefetch)
        number, param = (1, value_of(nb_prefetch)) if is_param else (nb_prefetch, None)
        super().__init__(
            any_op(loc),
            target,
            dynamic_nb_prefetch=param,
            static_nb_prefetch=number,
            loc=loc,
            ip=ip,
        )


def insert_prefetch(
    target: ValueLike,
    *,
    nb_prefetch: int | ir.IntegerAttr | ValueLike = 1,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `InsertPrefetchOp`, and gives its result."""
    return InsertPrefetchOp(target, nb_prefetch=nb_prefetch, loc=loc, ip=ip).result


if TYPE_CHECKING:
    from .._generated.xegpu_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
