"""The `tensor` dialect."""

from __future__ import annotations

from collections.abc import Sequence

from .. import ir
from .._typing import TYPE_CHECKING
from ..extras.meta import region_op
from . import _mixed
from ._generated import tensor as _generated
from ._support import Place, ValueLike, add_generated, register


@register
class EmptyOp(_generated.EmptyOp):
    """A tensor with no contents yet. Each size is a number or a value."""

    def __init__(
        self,
        sizes: Sequence[int | ValueLike],
        element_type: ir.Type,
        *,
        encoding: ir.Attribute | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values, shape = _mixed.split(sizes)
        super().__init__(
            ir.RankedTensorType.get(shape, element_type, encoding), values, loc=loc, ip=ip
        )


def empty(
    sizes: Sequence[int | ValueLike],
    element_type: ir.Type,
    *,
    encoding: ir.Attribute | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `EmptyOp`, and gives its result."""
    return EmptyOp(sizes, element_type, encoding=encoding, loc=loc, ip=ip).result


generate = region_op(_generated.GenerateOp, lambda values: _generated.YieldOp(values[0]))


if TYPE_CHECKING:
    from ._generated.tensor import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
