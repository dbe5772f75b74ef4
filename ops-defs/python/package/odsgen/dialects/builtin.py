"""The `builtin` dialect."""

from __future__ import annotations

from collections.abc import Mapping

from .. import ir
from .._typing import TYPE_CHECKING
from ..extras.meta import region_op
from ._generated import BuiltinOps as _generated
from ._support import Place, add_generated, register


@register
class ModuleOp(_generated.ModuleOp):
    """A module, with its block."""

    def __init__(self, *, loc: ir.Location | None = None, ip: Place = None) -> None:
        super().__init__(loc=loc, ip=ip)
        self._add_block()

    @property
    def body(self) -> ir.Block:
        """Its block."""
        return self._entry_block()


@region_op
def module(
    *,
    sym_name: str | None = None,
    sym_visibility: str | None = None,
    attrs: Mapping[str, ir.Attribute] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ModuleOp:
    """Makes a module of what the decorated function builds."""
    op = ModuleOp(loc=loc, ip=ip)
    op.sym_name, op.sym_visibility = sym_name, sym_visibility
    for name, attr in (attrs or {}).items():
        op.attributes[name] = attr
    return op


if TYPE_CHECKING:
    from ._generated.BuiltinOps import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
