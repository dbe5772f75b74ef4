"""The `arith` dialect."""

from __future__ import annotations

from .. import ir
from .._typing import TYPE_CHECKING, Any
from ..ir._elements import format_in, format_of
from ..ir._locations import resolve_location
from ._generated import arith as _generated
from ._support import Place, add_generated, register


def _attribute(result: ir.Type | None, value: Any) -> ir.Attribute:
    if isinstance(value, ir.Attribute):
        return value
    if result is None:
        raise TypeError("a constant needs a type, unless its value is an attribute")
    if ir.FloatType.isinstance(result):
        return ir.FloatAttr.get(result, value)
    if not ir.ShapedType.isinstance(result):
        return ir.IntegerAttr.get(result, value)
    element = ir.ShapedType(result).element_type
    if format_in(memoryview(value)).lower() != format_of(element).lower():
        raise ValueError(f"the buffer does not hold elements of type {element}")
    dense: ir.Attribute = ir.DenseElementsAttr.get(value, type=result)
    return dense


@register
class ConstantOp(_generated.ConstantOp):
    """A constant, from an attribute, a number, or a buffer of elements."""

    def __init__(
        self,
        result: ir.Type | None,
        value: Any,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(_attribute(result, value), loc=loc, ip=ip)

    @classmethod
    def create_index(
        cls, value: int, *, loc: ir.Location | None = None, ip: Place = None
    ) -> ConstantOp:
        """A constant of type `index`."""
        return cls(ir.IndexType.get(resolve_location(loc).context), value, loc=loc, ip=ip)

    @property
    def type(self) -> Any:
        """The type of its result."""
        return self.result.type

    @property
    def literal_value(self) -> Any:
        """The number of a scalar constant."""
        if ir.ShapedType.isinstance(self.type):
            raise ValueError("only integer and float constants have literal values")
        return self.value.value


def constant(
    result: ir.Type | None, value: Any, *, loc: ir.Location | None = None, ip: Place = None
) -> ir.OpResult:
    """Builds `ConstantOp`, and gives its result."""
    return ConstantOp(result, value, loc=loc, ip=ip).result


if TYPE_CHECKING:
    from ._generated.arith import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
