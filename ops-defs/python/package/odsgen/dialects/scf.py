"""The `scf` dialect. A new loop or conditional has its blocks, but no terminators yet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any
from ..ir._locations import resolve_location
from . import _mixed, arith
from ._generated import scf as _generated
from ._loops import Conditional, Counted
from ._support import (
    Place,
    ValueLike,
    ValuesLike,
    add_generated,
    register,
    results_or_op,
    value_of,
    values_of,
)
from .arith import constant as constant


@register
class ForOp(_generated.ForOp, Counted):
    """A loop, with a result for each value that it carries."""

    def __init__(
        self,
        lower_bound: ValueLike,
        upper_bound: ValueLike,
        step: ValueLike,
        iter_args: ValuesLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        carried = [] if iter_args is None else values_of(iter_args)
        types = [value.type for value in carried]
        super().__init__(types, lower_bound, upper_bound, step, carried, loc=loc, ip=ip)
        self._add_body(value_of(lower_bound).type)


def for_(
    start: int | ValueLike,
    stop: int | ValueLike | None = None,
    step: int | ValueLike | None = None,
    iter_args: ValuesLike | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Iterator[Any]:
    """`for i in for_(10):` builds a loop, with the bounds of `range`.

    With `iter_args` it gives the counter, the carried values and the results.
    """

    def as_value(bound: Any) -> Any:
        if isinstance(bound, float):
            raise ValueError(f"{bound=} must be int.")
        if _mixed.is_value(bound):
            return bound
        return arith.ConstantOp.create_index(bound, loc=loc, ip=ip)

    bounds = [0, start] if stop is None else [start, stop]
    lower, upper, stride = map(as_value, [*bounds, 1 if step is None else step])
    yield from ForOp(lower, upper, stride, iter_args, loc=loc, ip=ip)._once()


@register
class InParallelOp(_generated.InParallelOp):
    """The terminator of `forall`, with its block."""

    def __init__(self, loc: ir.Location | None = None, ip: Place = None) -> None:
        super().__init__(loc=loc, ip=ip)
        self._add_block()

    @property
    def block(self) -> ir.Block:
        """Its block."""
        return self._entry_block()


@register
class ForallOp(_generated.ForallOp):
    """A parallel loop. Each bound and step is a number or a value."""

    def __init__(
        self,
        lower_bounds: Sequence[int | ValueLike],
        upper_bounds: Sequence[int | ValueLike],
        steps: Sequence[int | ValueLike],
        shared_outs: ValuesLike | None = None,
        *,
        mapping: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        if not len(lower_bounds) == len(upper_bounds) == len(steps):
            raise ValueError("there must be as many lower bounds, upper bounds and steps")
        outputs = [] if shared_outs is None else values_of(shared_outs)
        types = [value.type for value in outputs]
        lower, upper, step = map(_mixed.split, (lower_bounds, upper_bounds, steps))
        super().__init__(
            types,
            lower[0],
            upper[0],
            step[0],
            lower[1],
            upper[1],
            step[1],
            outputs,
            mapping=mapping,
            loc=loc,
            ip=ip,
        )
        arguments = [ir.IndexType.get(self.context)] * len(steps) + types
        self._add_block(arguments)

    @property
    def body(self) -> ir.Block:
        """Its block."""
        return self._entry_block()

    @property
    def rank(self) -> int:
        """The number of its counters."""
        return len(self.staticStep)

    @property
    def induction_variables(self) -> ir.BlockArgumentList:
        """The counters."""
        return self.body.arguments[: self.rank]

    @property
    def inner_iter_args(self) -> ir.BlockArgumentList:
        """The shared outputs, as the body sees them."""
        return self.body.arguments[self.rank :]

    def terminator(self) -> Any:
        """Its `InParallelOp`, which is added if it is not there."""
        if self.body._raw.terminator() is None:
            InParallelOp(self.location, ir.InsertionPoint(self.body))
        return self.body.operations[-1]


@register
class IfOp(_generated.IfOp, Conditional):
    """A conditional."""

    def __init__(
        self,
        cond: ValueLike,
        results_: Sequence[ir.Type] | None = None,
        *,
        has_else: bool = False,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(results_ or (), cond, loc=loc, ip=ip)
        self._add_blocks(has_else)


@register
class IndexSwitchOp(_generated.IndexSwitchOp):
    """A switch. `case_body_builder` takes the op, the position of a case and its value."""

    def __init__(
        self,
        results: Sequence[ir.Type],
        arg: ValueLike,
        cases: Sequence[int],
        case_body_builder: Callable[[IndexSwitchOp, int, int], object] | None = None,
        default_body_builder: Callable[[IndexSwitchOp], object] | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(results, arg, cases, len(cases), loc=resolve_location(loc), ip=ip)
        default, *blocks = (region.blocks.append() for region in self.regions)
        if default_body_builder is not None:
            with ir.InsertionPoint(default):
                default_body_builder(self)
        for position, block in enumerate(blocks):
            if case_body_builder is not None:
                with ir.InsertionPoint(block):
                    case_body_builder(self, position, cases[position])

    @property
    def default_region(self) -> ir.Region:
        """The region for all other values."""
        return self.regions[0]

    @property
    def default_block(self) -> ir.Block:
        """Its block."""
        return self._entry_block()

    @property
    def case_regions(self) -> ir.RegionSequence:
        """The region of each case."""
        return self.regions[1:]

    @property
    def case_blocks(self) -> list[ir.Block]:
        """The block of each case."""
        return [region.blocks[0] for region in self.case_regions]

    def case_region(self, i: int) -> ir.Region:
        """The region of one case."""
        return self.case_regions[i]

    def case_block(self, i: int) -> ir.Block:
        """The block of one case."""
        return self.case_regions[i].blocks[0]


def index_switch(
    results: Sequence[ir.Type],
    arg: ValueLike,
    cases: Sequence[int],
    case_body_builder: Callable[[IndexSwitchOp, int, int], object] | None = None,
    default_body_builder: Callable[[IndexSwitchOp], object] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `IndexSwitchOp`, and gives its results."""
    op = IndexSwitchOp(results, arg, cases, case_body_builder, default_body_builder, loc, ip)
    return results_or_op(op)


if TYPE_CHECKING:
    from ._generated.scf import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
