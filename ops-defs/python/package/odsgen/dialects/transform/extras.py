"""Handles with methods, and decorators that build scripts."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ... import ir
from ..._typing import Any, TypeVar
from ...extras.meta import region_op
from .._generated import control as _control
from .._generated.debug import PrintOp
from .._generated.handles import get_defining_op, get_result, param_constant
from . import ApplyPatternsOp, NamedSequenceOp, YieldOp, structured
from . import SequenceOp as SequenceOp
from ._types import AnyOpType, AnyParamType, AnyValueType, OperationType, ParamType

H = TypeVar("H", bound="Handle")


class Handle(ir.Value):
    """A value of a script, which knows the handle that it came from and those that came from it."""

    def __init__(
        self, v: ir.Value, *, parent: Handle | None = None, children: Sequence[Handle] | None = None
    ) -> None:
        super().__init__(v)
        self.parent = parent
        self.children = list(children or ())

    def _child(self, kind: type[H], value: ir.Value) -> H:
        child = kind(value, parent=self)
        self.children.append(child)
        return child


@ir.register_value_caster(AnyOpType.static_typeid)
@ir.register_value_caster(OperationType.static_typeid)
class OpHandle(Handle):
    """A handle to ops."""

    def get_result(self, indices: Sequence[int] = (0,)) -> ValueHandle:
        """A handle to these results of each op."""
        return self._child(ValueHandle, get_result(AnyValueType.get(), self, indices))

    def match_ops(self, ops: Any) -> OpHandle:
        """A handle to the ops in these that have an interface, or one of some names or classes."""
        if isinstance(ops, str) and ops in structured.MatchInterfaceEnum.__members__:
            ops = structured.MatchInterfaceEnum[ops]
        if isinstance(ops, structured.MatchInterfaceEnum):
            return self._child(
                OpHandle, structured.MatchOp(AnyOpType.get(), self, interface=ops).result
            )
        is_one = isinstance(ops, (str, type))
        names = [
            it if isinstance(it, str) else it.OPERATION_NAME for it in ([ops] if is_one else ops)
        ]
        result = OperationType.get(names[0]) if is_one else AnyOpType.get()
        return self._child(OpHandle, structured.MatchOp(result, self, ops=names).result)

    def print(self, name: str | None = None) -> OpHandle:
        """Has the script print the ops, and gives the same handle."""
        PrintOp(target=self, name=name)
        return self


@ir.register_value_caster(AnyParamType.static_typeid)
@ir.register_value_caster(ParamType.static_typeid)
class ParamHandle(Handle):
    """A list of attributes."""


@ir.register_value_caster(AnyValueType.static_typeid)
class ValueHandle(Handle):
    """A handle to values."""

    def get_defining_op(self) -> OpHandle:
        """A handle to the op of each value."""
        return self._child(OpHandle, get_defining_op(AnyOpType.get(), self))


def constant_param(value: ir.Attribute | int) -> ParamHandle:
    """A param that holds one attribute. A number becomes an `i64`."""
    if not isinstance(value, ir.Attribute):
        value = ir.IntegerAttr.get(ir.IntegerType.get_signless(64), value)
    is_integer = isinstance(value.type, ir.IntegerType)
    result = ParamType.get(value.type) if is_integer else AnyParamType.get()
    return ParamHandle(param_constant(result, value))


def insert_transform_script(
    block_or_insertion_point: ir.Block | ir.InsertionPoint,
    script: Callable[[OpHandle], object],
    dump_script: bool = False,
) -> None:
    """Adds `@__transform_main`, whose ops `script` builds from the handle to the root."""
    point = block_or_insertion_point
    if isinstance(point, ir.Block):
        point = ir.InsertionPoint.at_block_begin(point)
    with point.block.context, ir.Location.unknown(point.block.context):
        main = NamedSequenceOp("__transform_main", [AnyOpType.get()], [], ip=point)
        with ir.InsertionPoint(main.body):
            script(OpHandle(main.bodyTarget))
            YieldOp()
    if dump_script:
        print(main)


sequence = region_op(_control.SequenceOp, terminator=YieldOp)
named_sequence = region_op(NamedSequenceOp, terminator=YieldOp)
apply_patterns = region_op(ApplyPatternsOp)
