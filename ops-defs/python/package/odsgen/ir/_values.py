"""Results, block arguments and their uses."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence

from .._typing import TYPE_CHECKING, Any
from . import _blocks, _operations
from ._base import Listed, Wrapper, expect
from ._kinds import F, TypeID, registrar
from ._locations import Location
from ._types import Type, wrap_type

if TYPE_CHECKING:
    from .. import _native
    from ._context import Context

_casters: dict[str, Callable[[Any], Any]] = {}


def register_value_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[F], F]:
    """Has the decorated function make the Python object for each value with a type of a kind."""
    return registrar(_casters, "Value", typeid, replace)


class Value(Wrapper):
    """The result of an op, or the argument of a block."""

    __slots__ = ()
    _raw: _native.Value

    def __init__(self, value: Value) -> None:
        self._raw, self.context = expect(value, Value)._raw, value.context

    def __class_getitem__(cls, _: object) -> Any:
        return cls

    def maybe_downcast(self) -> Any:
        """Itself as its own class."""
        return wrap_value(self.context, self._raw)

    def __str__(self) -> str:
        return f"Value({self._raw.text()})"

    def dump(self) -> None:
        """Writes its op to `sys.stderr`."""
        print(self._raw.text(), file=sys.stderr)

    def get_name(
        self,
        use_local_scope: bool | AsmState = False,
        use_name_loc_as_prefix: bool = False,
        *,
        state: AsmState | None = None,
    ) -> str:
        """The `%name` that it is printed with."""
        _operations.refuse_options(use_name_loc_as_prefix=use_name_loc_as_prefix)
        scope = state or use_local_scope
        return self._raw.name(scope._is_local if isinstance(scope, AsmState) else bool(scope))

    @property
    def owner(self) -> Any:
        """The op whose result it is, or the block whose argument."""
        op = self._raw.defining_op()
        if op is None:
            return _blocks.Block._wrap(self.context, self._raw.block())
        return _operations.wrap_view(self.context, op)

    @property
    def location(self) -> Location:
        """Where it came from."""
        return Location._wrap(self.context, self._raw.location())

    @property
    def uses(self) -> Iterator[OpOperand]:
        """Its uses, the newest first."""
        uses = self._raw.uses()
        return (OpOperand(_operations.wrap_view(self.context, op), index) for op, index in uses)

    def set_type(self, type: Type) -> None:
        """Changes its type."""
        self._raw.set_type(type)

    def replace_all_uses_with(self, with_: Value, /) -> None:
        """Makes each use of it a use of another value."""
        self._raw.replace_uses(with_, [])

    def replace_all_uses_except(
        self,
        with_: Value,
        exceptions: _operations._OperationBase | Sequence[_operations._OperationBase],
    ) -> None:
        """The same, but not in some ops."""
        self._raw.replace_uses(
            with_, exceptions if isinstance(exceptions, Sequence) else [exceptions]
        )

    @property
    def type(self) -> Any:
        """Its type."""
        return wrap_type(self.context, self._raw.value_type())


class OpResult(Value):
    """The result of an op."""

    __slots__ = ()

    def __init__(self, value: Value) -> None:
        super().__init__(value)
        if self._raw.defining_op() is None:
            raise ValueError(f"Cannot cast value to OpResult (from {value})")

    def __str__(self) -> str:
        return f"OpResult({self._raw.text()})"

    @property
    def result_number(self) -> int:
        """Its position among the results."""
        return self._raw.index()


class BlockArgument(Value):
    """The argument of a block."""

    __slots__ = ()

    def __init__(self, value: Value) -> None:
        super().__init__(value)
        if self._raw.defining_op() is not None:
            raise ValueError(f"Cannot cast value to BlockArgument (from {value})")

    def __str__(self) -> str:
        return f"BlockArgument({self._raw.text()})"

    @property
    def arg_number(self) -> int:
        """Its position among the arguments."""
        return self._raw.index()

    def set_location(self, loc: Location) -> None:
        """Changes its location."""
        self._raw.set_location(loc)


_CLASSES: dict[bool | None, type[Value]] = {True: OpResult, False: BlockArgument, None: Value}


def wrap_value(context: Context, raw: _native.Value, known: type[Value] | None = None) -> Any:
    value = (known or _CLASSES[raw.is_result()])._wrap(context, raw)
    if _casters and (caster := _casters.get(raw.value_type().kind())):
        return caster(value)
    return value


class OpOperand:
    """One use of a value: an op, and a position among its operands."""

    def __init__(self, owner: _operations.OpView, operand_number: int) -> None:
        self.owner = owner
        self.operand_number = operand_number


class AsmState:
    """Says from which op values are numbered when they are printed."""

    def __init__(self, value: object, use_local_scope: bool = False) -> None:
        self._is_local = use_local_scope


class OpOperandList(Listed[Value]):
    """The operands of an op. Assigning to one changes the op."""

    __slots__ = ()
    _PART = "operands"

    def _item(self, raw: Any) -> Any:
        return wrap_value(self._owner.context, raw)

    def __setitem__(self, index: int, value: Value) -> None:
        self._owner._raw.set_operand(self._position(index, self._count()), value)


class OpResultList(Listed[OpResult]):
    """The results of an op."""

    __slots__ = ()
    _PART = "results"

    def _item(self, raw: Any) -> Any:
        return wrap_value(self._owner.context, raw, OpResult)

    @property
    def types(self) -> list[Any]:
        """Their types."""
        return [result.type for result in self]

    @property
    def owner(self) -> Any:
        """The op."""
        return self._owner.opview


class BlockArgumentList(Listed[BlockArgument]):
    """The arguments of a block."""

    __slots__ = ()
    _PART = "arguments"

    def _item(self, raw: Any) -> Any:
        return wrap_value(self._owner.context, raw, BlockArgument)

    @property
    def types(self) -> list[Any]:
        """Their types."""
        return [argument.type for argument in self]
