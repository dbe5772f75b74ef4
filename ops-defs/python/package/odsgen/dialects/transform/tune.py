"""The transform ops that leave a choice to a tuner."""

from __future__ import annotations

from collections.abc import Sequence

from ... import ir
from ..._typing import TYPE_CHECKING, Any
from ...ir._builders import convert
from ...ir._locations import resolve_location
from .. import _mixed
from .._generated import tune as _generated
from .._support import Place, ValueLike, add_generated, register, results_or_op, value_of


def knob(
    result: ir.Type,
    name: str | ir.StringAttr,
    options: Any,
    *,
    selected: Any = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `KnobOp`, and gives its result."""
    return _generated.KnobOp(result, name, options, selected=selected, loc=loc, ip=ip).result


@register
class AlternativesOp(_generated.AlternativesOp):
    """Runs one of its regions, each of which has its block. A number or a param selects it."""

    def __init__(
        self,
        results: Sequence[ir.Type],
        name: str | ir.StringAttr,
        num_alternatives: int,
        *,
        selected_region: int | ir.IntegerAttr | ValueLike | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        number, param = None, None
        if _mixed.is_value(selected_region):
            param = value_of(selected_region)
        elif selected_region is not None:
            number = convert("int i32", selected_region, resolve_location(loc).context)
        super().__init__(
            results,
            name,
            num_alternatives,
            selected_region_attr=number,
            selected_region_param=param,
            loc=loc,
            ip=ip,
        )
        for region in self.regions:
            region.blocks.append()


def alternatives(
    results: Sequence[ir.Type],
    name: str | ir.StringAttr,
    num_alternatives: int,
    *,
    selected_region: int | ir.IntegerAttr | ValueLike | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `AlternativesOp`, and gives its results."""
    return results_or_op(
        AlternativesOp(
            results, name, num_alternatives, selected_region=selected_region, loc=loc, ip=ip
        )
    )


if TYPE_CHECKING:
    from .._generated.tune import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
