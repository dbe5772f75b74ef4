"""What the modules from `odsgen --gen-python` are built on."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Sequence
from types import ModuleType

from .. import ir
from .._typing import Any as Any
from .._typing import Generic, Literal, TypeAlias, TypeVar, overload
from ..ir import _builders, _operations
from ..ir._locations import resolve_location
from ..ir._operations import value_of as value_of
from ..ir._values import wrap_value

T = TypeVar("T")
V = TypeVar("V", bound=type[ir.OpView])

# An op may be called `list` or `int`, so generated code names none of Python's own types.
Names: TypeAlias = list[str]
Count: TypeAlias = int
Types: TypeAlias = Iterable[ir.Type]
Blocks: TypeAlias = Iterable[ir.Block]
ValueLike: TypeAlias = "ir.Value | ir.Operation | ir.OpView | ir.OpResultList"
ValuesLike: TypeAlias = "Iterable[ValueLike] | ir.Operation | ir.OpView"
# An attribute, or a plain value that the definition says how to convert.
AttributeLike: TypeAlias = Any
Place: TypeAlias = "ir.InsertionPoint | Literal[False] | None"


def register(view: V) -> V:
    """Has ops of its kind come as this class."""
    _operations.views[view.OPERATION_NAME] = view
    return view


def add_generated(names: dict[str, Any], generated: ModuleType) -> None:
    """Gives a module all that was generated for it, unless it has written its own.

    A star import at the top would do that too, but type checkers keep the first definition that
    they see. So they get one at the end.
    """
    for name in generated.__all__:
        names.setdefault(name, getattr(generated, name))
    # MLIR's modules pass these on, and programs rely on that.
    for name in ir.__all__:
        names.setdefault(name, getattr(ir, name))


def values_of(given: ValuesLike) -> list[ir.Value]:
    """The values of a list, or the results of an op."""
    if isinstance(given, ir._OperationBase):
        return list(given.operation.results)
    return list(map(value_of, given))


def results_or_op(view: ir._OperationBase) -> Any:
    """The results of an op if it has several, its only result, or else itself."""
    results = view.operation.results
    return results if len(results) > 1 else results[0] if results else view


def _inferred(view: ir.OpView, operands: list[ir.Value], attributes: list[Any]) -> list[Any] | None:
    """The result types that need no help from the engine."""
    source: Any = None
    if view._ODS_INFERS_FROM == "operand" and operands:
        source = operands[0].type
    elif view._ODS_INFERS_FROM == "attribute" and attributes:
        first = attributes[0][1].maybe_downcast()
        source = first.value if isinstance(first, ir.TypeAttr) else first.type
    return None if source is None else [source] * len(view._ODS_RESULTS)


def _flat(groups: Iterable[Any], arities: str, many: Any) -> tuple[list[Any], list[int]]:
    """The members of the groups, and how many each has."""
    members: list[Any] = []
    sizes = []
    for index, group in enumerate(groups):
        before = len(members)
        if arities[index] == "*":
            members += many(group)
        elif group is not None or arities[index] == "1":
            members.append(group)
        sizes.append(len(members) - before)
    return members, sizes


def build(
    view: ir.OpView,
    results: Iterable[Any] | None,
    operands: Sequence[Any],
    attributes: Sequence[Any],
    loc: ir.Location | None,
    ip: Place,
    successors: Sequence[Any] = (),
    more_regions: int = 0,
) -> None:
    """Makes the op of `view`, from one entry for each part of its definition."""
    location = resolve_location(loc)
    context = location.context
    # Most ops have only single operands and results.
    if view._ODS_OPERAND_SEGMENTS is not None or view._ODS_OPERANDS.strip("1"):
        operands, operand_sizes = _flat(operands, view._ODS_OPERANDS, values_of)
    values = list(map(value_of, operands))
    entries = []
    for index, value in enumerate(attributes):
        if value is None:
            continue
        name, kind, conversion = view._ODS_ATTRIBUTES[index]
        try:
            attr = _builders.build(kind, conversion, value, context)
        except (TypeError, OverflowError) as error:
            raise TypeError(
                f"the attribute '{name}' of '{view.OPERATION_NAME}': {error}"
            ) from error
        if attr is not None:
            entries.append((name, attr))
    if results is None:
        types = _inferred(view, values, entries)
    elif view._ODS_INFERS_FROM or not (view._ODS_RESULTS.strip("1") or view._ODS_RESULT_SEGMENTS):
        types = list(results)
    else:
        types, result_sizes = _flat(results, view._ODS_RESULTS, list)
        if view._ODS_RESULT_SEGMENTS is not None:
            entries.append(("resultSegmentSizes", ir.DenseI32ArrayAttr.get(result_sizes, context)))
    if view._ODS_OPERAND_SEGMENTS is not None:
        entries.append(("operandSegmentSizes", ir.DenseI32ArrayAttr.get(operand_sizes, context)))
    blocks: list[ir.Block] = []
    for successor in successors:
        blocks += [successor] if isinstance(successor, ir.Block) else successor
    regions = view._ODS_REGIONS[0] + more_regions
    parts = (view.OPERATION_NAME, location, types, values, entries, blocks, regions)
    view.operation = _operations.create(parts, ip)


class _Accessor(Generic[T]):
    """A property of a view."""

    @overload
    def __get__(self, view: None, owner: object = None) -> _Accessor[T]: ...
    @overload
    def __get__(self, view: ir.OpView, owner: object = None) -> T: ...
    def __get__(self, view: ir.OpView | None, owner: object = None) -> Any:
        return self if view is None else self._read(view)

    def __set__(self, view: ir.OpView, value: Any) -> None:
        raise AttributeError("this part of an op cannot be assigned to")

    def _read(self, view: ir.OpView) -> Any:
        raise NotImplementedError


class _Group(_Accessor[T]):
    _IS_RESULT = False

    def __init__(self, position: int) -> None:
        self._position = position

    def _members(self, view: ir.OpView) -> tuple[Any, str]:
        """Its values, and its arity."""
        op, position = view.operation, self._position
        values: Any
        if self._IS_RESULT:
            noun, values, arities = "result", op.results, view._ODS_RESULTS
        else:
            noun, values, arities = "operand", op.operands, view._ODS_OPERANDS
        fixed = arities.count("1")
        if fixed == len(arities):
            return values[position : position + 1], "1"
        sizes = op.attributes.get(f"{noun}SegmentSizes")
        if sizes is None:
            each = (len(values) - fixed) // (len(arities) - fixed)
            sizes = [1 if arity == "1" else each for arity in arities]
        start = sum(list(sizes)[:position])
        return values[start : start + sizes[position]], arities[position]

    def _read(self, view: ir.OpView) -> Any:
        if self._IS_RESULT and view._ODS_RESULTS.startswith("1" * (self._position + 1)):
            op = view.operation
            _, found = op._raw.results(self._position, self._position + 1)
            return wrap_value(op.context, found[0], ir.OpResult)
        members, arity = self._members(view)
        return members if arity == "*" else None if arity == "?" and not members else members[0]


class Operand(_Group[ir.Value]):
    """An operand."""


class OptionalOperand(_Group["ir.Value | None"]):
    """An operand, or `None`."""


class Operands(_Group[ir.OpOperandList]):
    """Any number of operands."""


class Result(_Group[ir.OpResult]):
    """A result."""

    _IS_RESULT = True


class OptionalResult(_Group["ir.OpResult | None"]):
    """A result, or `None`."""

    _IS_RESULT = True


class Results(_Group[ir.OpResultList]):
    """Any number of results."""

    _IS_RESULT = True


class Region(_Group[ir.Region]):
    """A region."""

    def _read(self, view: ir.OpView) -> Any:
        return view.operation.regions[self._position]


class Regions(_Group[ir.RegionSequence]):
    """The remaining regions."""

    def _read(self, view: ir.OpView) -> Any:
        return view.operation.regions[self._position :]


class Attribute(_Accessor[Any]):
    """An attribute that is always there. It can be set to what the constructor takes for it."""

    _IS_REQUIRED = True

    def __init__(self, name: str) -> None:
        self._name = name

    def _read(self, view: ir.OpView) -> Any:
        attributes = view.operation.attributes
        return attributes[self._name] if self._IS_REQUIRED else attributes.get(self._name)

    def __set__(self, view: ir.OpView, value: Any) -> None:
        op = view.operation
        if value is not None:
            _, kind, conversion = next(row for row in view._ODS_ATTRIBUTES if row[0] == self._name)
            value = _builders.build(kind, conversion, value, op.context)
        if value is not None:
            op.attributes[self._name] = value
        elif self._IS_REQUIRED:
            raise ValueError("'None' not allowed as value for mandatory attributes")
        else:
            op._raw.remove_attribute(self._name)

    def __delete__(self, view: ir.OpView) -> None:
        if self._IS_REQUIRED:
            raise AttributeError(f"the attribute '{self._name}' cannot be deleted")
        del view.operation.attributes[self._name]


class OptionalAttribute(Attribute):
    """An attribute, or `None`."""

    _IS_REQUIRED = False


class UnitAttribute(OptionalAttribute):
    """Whether a unit attribute is there."""

    def _read(self, view: ir.OpView) -> bool:
        return self._name in view.operation.attributes


class Enum(enum.IntEnum):
    """An enum of a definition. `str` gives a case as the IR spells it."""

    __spellings__: tuple[tuple[int, str], ...]

    def __str__(self) -> str:
        return next(text for value, text in self.__spellings__ if value == self)


class Flags(enum.IntFlag):
    """A bit enum of a definition. `str` gives its bits as the IR spells them."""

    __spellings__: tuple[tuple[int, str], ...]
    __separator__: str

    def __str__(self) -> str:
        cases = self.__spellings__
        bits = [text for value, text in cases if value.bit_count() == 1 and value & self]
        whole = [text for value, text in cases if value == self]
        return self.__separator__.join(bits if len(bits) > 1 or not whole else whole[:1])
