"""The transform ops that emit remarks."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import debug as _generated
from .._support import Place, ValueLike, add_generated, register


@register
class EmitRemarkAtOp(_generated.EmitRemarkAtOp):
    """Emits a remark at each op or value of a handle."""

    def __init__(
        self,
        at: ValueLike,
        message: str | ir.StringAttr | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(at, "" if message is None else message, loc=loc, ip=ip)


def emit_remark_at(
    at: ValueLike,
    message: str | ir.StringAttr | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> EmitRemarkAtOp:
    """Builds `EmitRemarkAtOp`, and gives it."""
    return EmitRemarkAtOp(at, message, loc=loc, ip=ip)


emit_param_as_remark = _generated.debug_emit_param_as_remark


if TYPE_CHECKING:
    from .._generated.debug import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
