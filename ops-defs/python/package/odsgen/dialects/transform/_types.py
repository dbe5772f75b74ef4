"""The types of handles and params."""

from __future__ import annotations

from ... import ir
from ..._typing import Any, TypeVar
from ...ir._context import resolve_context
from ...ir._locations import resolve_location

P = TypeVar("P", bound="_PlainType")


class _PlainType(ir.Type):
    @classmethod
    def get(cls: type[P], context: ir.Context | None = None) -> P:
        """The one type of this class."""
        context = resolve_context(context)
        known, name = context._named_types, cls.type_name
        if name not in known:
            known[name] = context._types.defined(name, [])
        return cls._wrap(context, known[name])


class AnyOpType(_PlainType, kind="transform.any_op"):
    """`!transform.any_op`"""


class AnyParamType(_PlainType, kind="transform.any_param"):
    """`!transform.any_param`"""


class AnyValueType(_PlainType, kind="transform.any_value"):
    """`!transform.any_value`"""


class OperationType(ir.Type, kind="transform.op"):
    """`!transform.op<"scf.for">`"""

    @staticmethod
    def get(operation_name: str, context: ir.Context | None = None) -> OperationType:
        """The type of handles to the ops of this name."""
        name = ir.StringAttr.get(operation_name, context)
        return OperationType._wrap(
            name.context, name.context._types.defined("transform.op", [name])
        )

    @property
    def operation_name(self) -> str:
        """The name of the ops."""
        return ir.StringAttr._wrap(self.context, self._raw.parameter(0)).value


class ParamType(ir.Type, kind="transform.param"):
    """`!transform.param<i64>`"""

    @staticmethod
    def get(type: ir.Type, context: ir.Context | None = None) -> ParamType:
        """The type of params whose attributes have this type."""
        held = ir.TypeAttr.get(type)
        return ParamType._wrap(held.context, held.context._types.defined("transform.param", [held]))

    @property
    def type(self) -> Any:
        """The type of the attributes."""
        return ir.TypeAttr._wrap(self.context, self._raw.parameter(0)).value


def any_op(loc: ir.Location | None) -> AnyOpType:
    """`!transform.any_op`, for an op that is built at `loc`."""
    return AnyOpType.get(resolve_location(loc).context)


def typed(count: int, given: tuple[Any, ...], loc: ir.Location | None) -> list[Any]:
    """The arguments of a constructor that may be called without its first `count`, which are types.

    They are then `!transform.any_op`, and the last `count` of `given` must be `None`.
    """
    if isinstance(given[0], ir.Type):
        return list(given)
    if given[-1] is not None or given[-count] is not None:
        raise TypeError(f"expected {count} result types first, or {count} arguments fewer")
    return [any_op(loc)] * count + list(given[:-count])
