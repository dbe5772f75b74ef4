"""The `linalg` dialect.

The function of a named op takes its inputs and `outs`, and builds its body too:
`linalg.matmul(a, b, outs=[c])`. The classes build only what they are given.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any
from ..extras.meta import op_region_builder, region_op
from ..ir._insertion import resolve_place
from ..ir._operations import wrap_view
from . import _mixed
from ._generated import linalg as _generated
from ._support import (
    Place,
    ValueLike,
    ValuesLike,
    add_generated,
    results_or_op,
    value_of,
    values_of,
)


def _tensor_types(outs: ValuesLike) -> list[ir.Type]:
    return [out.type for out in values_of(outs) if isinstance(out.type, ir.RankedTensorType)]


def _named(op_class: Any) -> Callable[..., Any]:
    def build(
        *ins: ValueLike,
        outs: ValuesLike,
        loc: ir.Location | None = None,
        ip: Place = None,
        **attributes: Any,
    ) -> Any:
        context = values_of(outs)[0].context
        for name in {"strides", "dilations"} & attributes.keys():
            steps = [
                ir.IntegerAttr.get(ir.IntegerType.get(64, context=context), it)
                for it in attributes[name]
            ]
            attributes[name] = ir.DenseElementsAttr.get(steps)
        bare = op_class([], ins, outs, **attributes, loc=loc, ip=False)
        return results_or_op(wrap_view(context, bare._raw.complete_linalg_op(resolve_place(ip))))

    build.__name__ = op_class.OPERATION_NAME.removeprefix("linalg.")
    build.__doc__ = f"Builds `{op_class.__name__}` with its body, and gives its results."
    return build


def _is_named(item: Any) -> bool:
    return hasattr(item, "result_tensors") and item is not _generated.GenericOp


_BUILDERS = [_named(item) for item in vars(_generated).values() if _is_named(item)]
globals().update({build.__name__: build for build in _BUILDERS})


def _copying(op: ir.OpView, source: ValueLike) -> ir.OpView:
    element = value_of(source).type.element_type
    block = op.regions[0].blocks.append(element, element, arg_locs=[op.location] * 2)
    _generated.YieldOp([block.arguments[0]], loc=op.location, ip=ir.InsertionPoint(block))
    return op


def transpose(input: ValueLike, *, outs: ValuesLike, permutation: Sequence[int]) -> ir.OpView:
    """Builds `TransposeOp` with its body, and gives it."""
    (init,) = values_of(outs)
    return _copying(_generated.TransposeOp(_tensor_types([init]), input, init, permutation), input)


def broadcast(input: ValueLike, *, outs: ValuesLike, dimensions: Sequence[int]) -> ir.OpView:
    """Builds `BroadcastOp` with its body, and gives it."""
    (init,) = values_of(outs)
    return _copying(_generated.BroadcastOp(_tensor_types([init]), input, init, dimensions), input)


def generic(
    inputs: ValuesLike,
    outputs: ValuesLike,
    indexing_maps: Any,
    iterator_types: Any,
    *,
    doc: str | None = None,
    library_call: str | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Callable[[Callable[..., Any]], Any]:
    """Makes a `GenericOp` of the decorated function, which takes an element of each operand."""
    op = _generated.GenericOp(
        _tensor_types(outputs),
        inputs,
        outputs,
        indexing_maps,
        iterator_types,
        doc=doc,
        library_call=library_call,
        loc=loc,
        ip=ip,
    )
    types = [
        it.type.element_type if isinstance(it.type, ir.ShapedType) else it.type
        for it in op.operands
    ]
    op._add_block(types)
    return op_region_builder(op, op.regions[0], _generated.YieldOp)


reduce = region_op(_generated.ReduceOp, _generated.YieldOp)
map = region_op(_generated.MapOp, _generated.YieldOp)


def pack(
    source: ValueLike,
    dest: ValueLike,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[int | ValueLike],
    *,
    padding_value: ValueLike | None = None,
    outer_dims_perm: Sequence[int] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `PackOp`, and gives its result. Each tile is a number or a value."""
    values, tiles = _mixed.split(inner_tiles)
    return _generated.pack(
        source,
        dest,
        inner_dims_pos,
        values,
        tiles,
        padding_value=padding_value,
        outer_dims_perm=outer_dims_perm,
        loc=loc,
        ip=ip,
    )


def unpack(
    source: ValueLike,
    dest: ValueLike,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[int | ValueLike],
    *,
    outer_dims_perm: Sequence[int] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `UnPackOp`, and gives its result. Each tile is a number or a value."""
    values, tiles = _mixed.split(inner_tiles)
    return _generated.unpack(
        source, dest, inner_dims_pos, values, tiles, outer_dims_perm=outer_dims_perm, loc=loc, ip=ip
    )


if TYPE_CHECKING:
    # The generated functions of the named ops take other parameters than those that replace them.
    def __getattr__(name: str) -> Any: ...
else:
    add_generated(globals(), _generated)
