"""The transform ops that run PDL patterns."""

from __future__ import annotations

from ... import ir
from ..._typing import TYPE_CHECKING
from .._generated import pdl_transforms as _generated
from .._support import Place, ValueLike, add_generated, register, value_of
from . import _WithBody, _WithTarget


@register
class PDLMatchOp(_generated.PDLMatchOp):
    """Finds the ops that a pattern matches."""

    def __init__(
        self,
        result_type: ir.Type,
        target: ValueLike,
        pattern_name: str | ir.Attribute,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(result_type, target, pattern_name, loc=loc, ip=ip)


@register
class WithPDLPatternsOp(_generated.WithPDLPatternsOp, _WithTarget):
    """Holds patterns and a script, with its block. `target` is a handle, or only its type."""

    body: ir.Block = _WithBody.body  # type: ignore[assignment]

    def __init__(
        self, target: ir.Type | ValueLike, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        root = None if isinstance(target, ir.Type) else value_of(target)
        super().__init__(root=root, loc=loc, ip=ip)
        self._add_block([target if isinstance(target, ir.Type) else value_of(target).type])


if TYPE_CHECKING:
    from .._generated.pdl_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
