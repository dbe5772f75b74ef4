"""The `pdl` dialect, in which patterns are written."""

from __future__ import annotations

import builtins
from collections.abc import Mapping, Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any, TypeVar
from ..extras.meta import region_op
from ..ir._base import expect
from ..ir._context import resolve_context
from ..ir._locations import resolve_location
from ._generated import pdl as _generated
from ._support import Place, ValueLike, ValuesLike, add_generated, register

_P = TypeVar("_P", bound="_PlainType")


class PDLType(ir.Type):
    """Any type of this dialect."""

    _KINDS = tuple(f"pdl.{name}" for name in ("attribute", "operation", "range", "type", "value"))


class _PlainType(ir.Type):
    @classmethod
    def get(cls: builtins.type[_P], context: ir.Context | None = None) -> _P:
        """The one type of this class."""
        context = resolve_context(context)
        return cls._wrap(context, context._types.defined(cls.type_name, []))


class AttributeType(_PlainType, kind="pdl.attribute"):
    """`!pdl.attribute`"""


class OperationType(_PlainType, kind="pdl.operation"):
    """`!pdl.operation`"""


class TypeType(_PlainType, kind="pdl.type"):
    """`!pdl.type`"""


class ValueType(_PlainType, kind="pdl.value"):
    """`!pdl.value`"""


class RangeType(ir.Type, kind="pdl.range"):
    """`!pdl.range<value>`"""

    @staticmethod
    def get(element_type: ir.Type, context: ir.Context | None = None) -> RangeType:
        """A list of one of the other types."""
        if not PDLType.isinstance(expect(element_type, ir.Type)) or RangeType.isinstance(
            element_type
        ):
            raise ValueError(f"a range cannot hold {element_type}")
        context = element_type.context
        return RangeType._wrap(
            context, context._types.defined("pdl.range", [ir.TypeAttr.get(element_type)])
        )

    @property
    def element_type(self) -> Any:
        """The type of its elements."""
        return ir.TypeAttr._wrap(self.context, self._raw.parameter(0)).value


OperationTypeT = OperationType


def op_t() -> OperationType:
    """`!pdl.operation`"""
    return OperationType.get()


def _context(loc: ir.Location | None) -> ir.Context:
    return resolve_location(loc).context


@register
class AttributeOp(_generated.AttributeOp):
    """Any attribute, one of a type, or the attribute `value`."""

    def __init__(
        self,
        valueType: ValueLike | None = None,
        value: ir.Attribute | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result = AttributeType.get(_context(loc))
        super().__init__(result, valueType=valueType, value=value, loc=loc, ip=ip)


@register
class OperandOp(_generated.OperandOp):
    """Any value, or one of a type."""

    def __init__(
        self, type: ValueLike | None = None, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        super().__init__(ValueType.get(_context(loc)), valueType=type, loc=loc, ip=ip)


@register
class OperandsOp(_generated.OperandsOp):
    """Any values, or those of some types."""

    def __init__(
        self, types: ValueLike | None = None, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        super().__init__(
            RangeType.get(ValueType.get(_context(loc))), valueType=types, loc=loc, ip=ip
        )


@register
class OperationOp(_generated.OperationOp):
    """An op with these operands, attributes and result types."""

    def __init__(
        self,
        name: str | ir.StringAttr | None = None,
        args: ValuesLike | None = None,
        attributes: Mapping[str, ValueLike] | None = None,
        types: ValuesLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result, named = OperationType.get(_context(loc)), attributes or {}
        super().__init__(
            result,
            args or (),
            named.values(),
            list(named),
            types or (),
            opName=name,
            loc=loc,
            ip=ip,
        )


@register
class PatternOp(_generated.PatternOp):
    """A pattern, with its block."""

    def __init__(
        self,
        benefit: int | ir.IntegerAttr,
        name: str | ir.StringAttr | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(benefit, sym_name=name, loc=loc, ip=ip)
        self._add_block()

    @property
    def body(self) -> ir.Block:
        """Its block."""
        return self._entry_block()


@register
class ReplaceOp(_generated.ReplaceOp):
    """Replaces an op by another, or by values."""

    def __init__(
        self,
        op: ValueLike,
        *,
        with_op: ValueLike | None = None,
        with_values: ValuesLike | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(op, with_values or (), replOperation=with_op, loc=loc, ip=ip)


@register
class ResultOp(_generated.ResultOp):
    """One result of an op."""

    def __init__(
        self,
        parent: ValueLike,
        index: int | ir.IntegerAttr,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(ValueType.get(_context(loc)), parent, index, loc=loc, ip=ip)


@register
class RewriteOp(_generated.RewriteOp):
    """What a pattern does: the rewriter `name`, or the ops of `add_body`."""

    def __init__(
        self,
        root: ValueLike | None = None,
        name: str | ir.StringAttr | None = None,
        args: ValuesLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(args or (), root=root, name=name, loc=loc, ip=ip)

    def add_body(self) -> ir.Block:
        """Gives it a block."""
        return self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        """Its block."""
        return self._entry_block()


@register
class TypeOp(_generated.TypeOp):
    """Any type, or `constantType`."""

    def __init__(
        self,
        constantType: ir.Type | ir.TypeAttr | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(TypeType.get(_context(loc)), constantType=constantType, loc=loc, ip=ip)


@register
class TypesOp(_generated.TypesOp):
    """The types `constantTypes`, which as in MLIR are none by default. `types` matches any."""

    def __init__(
        self,
        constantTypes: Sequence[ir.Type] | ir.ArrayAttr | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        result = RangeType.get(TypeType.get(_context(loc)))
        super().__init__(result, constantTypes=constantTypes or (), loc=loc, ip=ip)


pattern = region_op(_generated.PatternOp)
rewrite = region_op(RewriteOp)


if TYPE_CHECKING:
    from ._generated.pdl import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
