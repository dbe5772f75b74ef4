"""The `affine` dialect. A new loop or conditional has its blocks, but no terminators yet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any
from ..ir._locations import resolve_location
from ._generated import affine as _generated
from ._loops import Conditional, Counted
from ._support import Place, ValueLike, ValuesLike, add_generated, register, value_of, values_of


def _bound(
    side: str, bound: Any, operands: ValuesLike | None, context: ir.Context
) -> tuple[ir.AffineMap, list[ir.Value]]:
    values = [] if operands is None else values_of(operands)
    if isinstance(bound, ir.AffineMap):
        if len(values) != bound.n_inputs:
            raise ValueError(
                f"Wrong number of {side} bound operands passed to AffineForOp; "
                f"Expected {bound.n_inputs}, got {len(values)}."
            )
        return bound, values
    if values:
        raise ValueError(f"the {side} bound takes operands only if it is an AffineMap")
    if isinstance(bound, int):
        return ir.AffineMap.get_constant(bound, context), []
    return ir.AffineMap.get_identity(1, context), [value_of(bound)]


@register
class AffineForOp(_generated.AffineForOp, Counted):
    """A loop. Each bound is a number, a value, or a map of the operands that go with it."""

    def __init__(
        self,
        lower_bound: int | ValueLike | ir.AffineMap,
        upper_bound: int | ValueLike | ir.AffineMap,
        step: int | ir.Attribute | None = None,
        iter_args: ValuesLike | None = None,
        *,
        lower_bound_operands: ValuesLike | None = None,
        upper_bound_operands: ValuesLike | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        context = resolve_location(loc).context
        lower, from_values = _bound("lower", lower_bound, lower_bound_operands, context)
        upper, to_values = _bound("upper", upper_bound, upper_bound_operands, context)
        carried = [] if iter_args is None else values_of(iter_args)
        types, stride = [value.type for value in carried], 1 if step is None else step
        super().__init__(
            types, from_values, to_values, carried, lower, upper, stride, loc=loc, ip=ip
        )
        self._add_body(ir.IndexType.get(context))


def for_(
    start: int | ValueLike | ir.AffineMap,
    stop: int | ValueLike | ir.AffineMap,
    step: int | None = None,
    iter_args: ValuesLike | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Iterator[Any]:
    """`for i in for_(0, 10):` builds a loop.

    With `iter_args` it gives the counter, the carried values and the results.
    """
    yield from AffineForOp(start, stop, step, iter_args, loc=loc, ip=ip)._once()


@register
class AffineIfOp(_generated.AffineIfOp, Conditional):
    """A conditional on whether `cond_operands` lie in a set."""

    def __init__(
        self,
        cond: ir.IntegerSet,
        results_: Sequence[ir.Type] | None = None,
        *,
        cond_operands: ValuesLike | None = None,
        has_else: bool = False,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values = [] if cond_operands is None else values_of(cond_operands)
        if len(values) != cond.n_inputs:
            raise ValueError(f"expected {cond.n_inputs} condition operands, got {len(values)}")
        super().__init__(results_ or (), values, cond, loc=loc, ip=ip)
        self._add_blocks(has_else)


if TYPE_CHECKING:
    from ._generated.affine import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
