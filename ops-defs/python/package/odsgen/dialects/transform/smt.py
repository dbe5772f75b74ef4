"""The transform op that constrains params."""

from __future__ import annotations

from collections.abc import Sequence

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import smt_transforms as _generated
from .._support import Place, ValuesLike, add_generated, register
from . import _WithBody


@register
class ConstrainParamsOp(_generated.ConstrainParamsOp, _WithBody):
    """States constraints in its block, which has an argument for each param."""

    body: ir.Block = _WithBody.body  # type: ignore[assignment]

    def __init__(
        self,
        results: Sequence[ir.Type],
        params: ValuesLike,
        arg_types: Sequence[ir.Type],
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(results, params, loc=loc, ip=ip)
        self._add_block(arg_types)


def constrain_params(
    results: Sequence[ir.Type],
    params: ValuesLike,
    arg_types: Sequence[ir.Type],
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ConstrainParamsOp:
    """Builds `ConstrainParamsOp`, and gives it."""
    return ConstrainParamsOp(results, params, arg_types, loc=loc, ip=ip)


if TYPE_CHECKING:
    from .._generated.smt_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
