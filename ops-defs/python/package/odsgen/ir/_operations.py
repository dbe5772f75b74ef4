"""Ops, and the views that give each kind of op its own accessors."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from .. import _engines
from .._typing import IO, TYPE_CHECKING, Any, ClassVar, Literal, TypeVar
from . import _blocks, _insertion, _values
from ._attributes import Attribute, DenseI32ArrayAttr, entry_of, wrap_attribute
from ._base import Wrapper, expect
from ._context import Context, resolve_context
from ._diagnostics import Diagnostic, DiagnosticSeverity, MLIRError
from ._locations import Location, resolve_location
from ._types import Type

if TYPE_CHECKING:
    from .. import _native

    Place = _insertion.InsertionPoint | Literal[False] | None

V = TypeVar("V", bound="OpView")

# By the name of their op.
views: dict[str, type[OpView]] = {}
_imported_dialects: set[str] = set()


class WalkOrder(enum.Enum):
    """Whether an op is visited before or after those in it."""

    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(enum.Enum):
    """How a walk goes on. `SKIP` leaves out what the op holds, in pre-order."""

    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


def refuse_options(**options: object) -> None:
    """Raises if one of these options of MLIR's printer is set."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise NotImplementedError(f"odsgen cannot print with `{name}`")


class _OperationBase:
    """What an `Operation` and an `OpView` can both do."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def operation(self) -> Operation: ...

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _OperationBase) and self.operation._raw == other.operation._raw

    def __hash__(self) -> int:
        return hash(self.operation._raw)

    def __str__(self) -> str:
        return self.operation._raw.text((False, False, False, False, False, None))

    @property
    def name(self) -> Any:
        """The name of the op, such as `func.call`."""
        return self.operation._raw.name()

    @property
    def attributes(self) -> OpAttributeMap:
        """Its attributes, by name or by position."""
        return OpAttributeMap(self.operation)

    @property
    def operands(self) -> _values.OpOperandList:
        """Its operands."""
        return _values.OpOperandList(self.operation)

    @property
    def results(self) -> _values.OpResultList:
        """Its results."""
        return _values.OpResultList(self.operation)

    @property
    def result(self) -> _values.OpResult:
        """Its only result."""
        op = self.operation
        count, results = op._raw.results(0, 1)
        if count != 1:
            raise ValueError(
                f"Cannot call .result on operation {op.name} which has {count} results "
                "(it is only valid for operations with a single result)"
            )
        only: _values.OpResult = _values.wrap_value(op.context, results[0], _values.OpResult)
        return only

    @property
    def regions(self) -> _blocks.RegionSequence:
        """Its regions."""
        return _blocks.RegionSequence(self.operation)

    @property
    def successors(self) -> _blocks.OpSuccessors:
        """The blocks that it may go to."""
        return _blocks.OpSuccessors(self.operation)

    @property
    def location(self) -> Location:
        """Where it came from."""
        return Location._wrap(self.operation.context, self.operation._raw.location())

    @location.setter
    def location(self, location: Location) -> None:
        self.operation._raw.set_location(location)

    @property
    def parent(self) -> Operation | None:
        """The op that holds it."""
        raw = self.operation._raw.parent()
        return None if raw is None else Operation._wrap(self.operation.context, raw)

    @property
    def attached(self) -> bool:
        """Whether it is in a block."""
        return self.operation._raw.block() is not None

    def _entry_block(self, region: int = 0) -> _blocks.Block:
        raw = self.operation._raw.entry_block(region)
        if raw is None:
            raise IndexError("attempt to access out of bounds block")
        return _blocks.Block._wrap(self.operation.context, raw)

    def _add_block(self, types: Sequence[Type] = (), region: int = 0) -> None:
        """Appends a block, whose arguments are where the op is."""
        locations = [self.location] * len(types) if types else []
        _, regions = self.operation._raw.regions(region, region + 1)
        regions[0].insert_block(None, list(types), locations)

    def get_asm(
        self,
        binary: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        pretty_debug_info: bool = False,
        print_generic_op_form: bool = False,
        use_local_scope: bool = False,
        use_name_loc_as_prefix: bool = False,
        assume_verified: bool = False,
        skip_regions: bool = False,
    ) -> Any:
        """Its text, as `bytes` if `binary`. An op that is not valid comes in generic form."""
        refuse_options(
            large_resource_limit=large_resource_limit,
            pretty_debug_info=pretty_debug_info,
            use_name_loc_as_prefix=use_name_loc_as_prefix,
        )
        printing = (
            bool(print_generic_op_form),
            bool(enable_debug_info),
            bool(use_local_scope),
            bool(skip_regions),
            bool(assume_verified),
            large_elements_limit,
        )
        text = self.operation._raw.text(printing)
        return text.encode() if binary else text

    def print(
        self,
        large_elements_limit: int | _values.AsmState | None = None,
        *options: Any,
        file: IO[Any] | None = None,
        binary: bool = False,
        state: _values.AsmState | None = None,
        **named: Any,
    ) -> None:
        """Writes what `get_asm` gives to a file, by default to `sys.stdout`."""
        if isinstance(large_elements_limit, _values.AsmState):
            state, large_elements_limit = large_elements_limit, None
        if state is not None:
            named["use_local_scope"] = state._is_local
        text = self.get_asm(binary, large_elements_limit, *options, **named)
        (sys.stdout if file is None else file).write(text)

    def write_bytecode(self, file: IO[bytes], desired_version: int | None = None) -> None:
        """Writes it as bytecode, which needs a context with `upstream`."""
        refuse_options(desired_version=desired_version)
        op = self.operation
        if not op.context.upstream:
            raise NotImplementedError("only mlir-opt writes bytecode: use `Context(upstream=True)`")
        file.write(op.context._unpack(op._raw.bytecode(), "Unable to write bytecode"))

    def verify(self) -> bool:
        """Gives `True`, or raises `MLIRError`."""
        return self.operation.context._unpack(self.operation._raw.verify(), "Verification failed")

    def move_before(self, other: _OperationBase) -> None:
        """Moves it before another op."""
        place = _insertion.InsertionPoint(expect(other, _OperationBase))._place
        self.operation._raw = self.operation._raw.move_to(place, True)

    def move_after(self, other: _OperationBase) -> None:
        """Moves it after another op."""
        place = _insertion.InsertionPoint.after(other)._place
        self.operation._raw = self.operation._raw.move_to(place, True)

    def is_before_in_block(self, other: _OperationBase) -> bool:
        """Whether it comes before another op of its block."""
        return self.operation._raw.is_before(other)

    def clone(self, ip: Place = None) -> Any:
        """A copy of it and of all that it holds."""
        op = self.operation
        return wrap_view(op.context, op._raw.copy(_insertion.resolve_place(ip)))

    def detach_from_parent(self) -> Any:
        """Takes it out of its block, and gives it."""
        self.operation._raw = self.operation._raw.detach()
        return self.operation.opview

    def erase(self) -> None:
        """Erases it with all that it holds. Its results must not be used."""
        self.operation._raw.erase()

    def walk(
        self,
        callback: Callable[[Operation], WalkResult],
        walk_order: WalkOrder = WalkOrder.POST_ORDER,
    ) -> None:
        """Calls `callback` with the op and each one in it. It may erase ops."""
        context, root = self.operation.context, self.operation._raw
        is_pre_order = expect(walk_order, WalkOrder) is WalkOrder.PRE_ORDER
        pending = [root] if is_pre_order else root.post_order()[::-1]
        wrap, advance = Operation._wrap, WalkResult.ADVANCE
        while pending:
            raw = pending.pop()
            if raw is not root and not raw.exists():
                continue
            answer = callback(wrap(context, raw))
            if answer is advance:
                if is_pre_order and raw.exists():
                    pending += reversed(raw.children())
            elif expect(answer, WalkResult) is WalkResult.INTERRUPT:
                return


class Operation(_OperationBase, Wrapper):
    """An op of any kind. One that no block holds is erased when nothing refers to it any more."""

    __slots__ = ()
    _raw: _native.Op

    @property
    def operation(self) -> Operation:
        """Itself."""
        return self

    @property
    def name(self) -> str:
        """The name of the op, such as `func.call`."""
        return self._raw.name()

    @property
    def opview(self) -> Any:
        """Itself as the class of its kind."""
        name = self._raw.name()
        view = object.__new__(views.get(name) or _find_view(name))
        view.operation = self
        return view

    @property
    def block(self) -> _blocks.Block:
        """The block that holds it."""
        raw = self._raw.block()
        if raw is None:
            raise ValueError("the operation is in no block")
        return _blocks.Block._wrap(self.context, raw)

    def replace_uses_of_with(self, of: _values.Value, with_: _values.Value) -> None:
        """Makes each operand that is `of` be `with_`."""
        for index, operand in enumerate(self.operands):
            if operand == expect(of, _values.Value):
                self._raw.set_operand(index, with_)

    @staticmethod
    def create(
        name: str,
        results: Sequence[Type] | None = None,
        operands: Sequence[_values.Value] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Sequence[_blocks.Block] | None = None,
        regions: int = 0,
        loc: Location | None = None,
        ip: Place = None,
        infer_type: bool = False,
    ) -> Operation:
        """A new op, at `ip` or the default place. With `ip=False` it is in no block."""
        types, values, blocks = list(results or ()), list(operands or ()), list(successors or ())
        for noun, given in (
            ("result type", types),
            ("operand value", values),
            ("successor block", blocks),
        ):
            if any(part is None for part in given):
                raise ValueError(f"{noun} cannot be None")
        entries = list(dict(attributes or {}).items())
        occasion = f'when attempting to create the operation "{name}"'
        for key, value in entries:
            if not isinstance(key, str):
                raise TypeError(f"Invalid attribute key (not a string) {occasion}")
            if not isinstance(value, Attribute):
                raise TypeError(f'Invalid attribute value for the key "{key}" {occasion}')
        if regions < 0:
            raise ValueError("number of regions must be >= 0")
        given_types = None if infer_type else types
        return create(
            (name, resolve_location(loc), given_types, values, entries, blocks, regions), ip
        )

    @staticmethod
    def parse(source: str | bytes, *, source_name: str = "", context: Context | None = None) -> Any:
        """The only top-level op of a text."""
        failure = "Unable to parse operation assembly"
        module = parse(source, source_name or "-", context, failure)
        # The parser puts a module with no line around ops that have none.
        if not module.location.is_a_file() or module.location.start_line != 0:
            return module.opview
        ops = module._entry_block().operations
        if len(ops) != 1:
            message = f"source must contain a single top-level operation, found: {len(ops)}"
            raise MLIRError(
                failure, [Diagnostic(DiagnosticSeverity.ERROR, module.location, message)]
            )
        return ops[0].detach_from_parent()


def create(parts: _native.Parts, ip: Place) -> Operation:
    name, context = parts[0], parts[1].context
    try:
        created = context._raw.create(parts, _insertion.resolve_place(ip))
    except ValueError as error:
        extension = None if context._raw.has_op(name) else _engines.extension_with(name)
        if extension is None:
            raise
        advice = f"'{name}' needs a context with its ops: `Context(extension={extension})`"
        raise ValueError(advice) from error
    raw = created[0] or context._unpack(created, "Operation creation failed")
    return Operation._wrap(context, raw)


def parse(source: str | bytes, name: str, context: Context | None, failure: str) -> Operation:
    context = resolve_context(context)
    data = source.encode() if isinstance(source, str) else bytes(memoryview(source))
    return Operation._wrap(context, context._unpack(context._raw.parse(name, data), failure))


def wrap_view(context: Context, raw: _native.Op) -> Any:
    return Operation._wrap(context, raw).opview


def _find_view(name: str) -> type[OpView]:
    """Imports the module of the op's dialect, if there is one."""
    dialect = name.partition(".")[0]
    if dialect.isidentifier() and dialect not in _imported_dialects:
        module = f"odsgen.dialects.{dialect}"
        try:
            __import__(module)
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
        _imported_dialects.add(dialect)
    return views.get(name, OpView)


def _flattened(
    name: str, noun: str, groups: Sequence[Any], arities: Sequence[int]
) -> tuple[list[Any], list[int]]:
    """The members of the groups, and how many each has. An arity is 1, 0 if optional, or -1."""
    if len(groups) != len(arities):
        raise ValueError(
            f'Operation "{name}" requires {len(arities)} {noun} segments '
            f"but was provided {len(groups)}"
        )
    members: list[Any] = []
    sizes = []
    for index, (group, arity) in enumerate(zip(groups, arities, strict=True)):
        if group is None and arity == 1:
            raise ValueError(f'{noun.title()} {index} of operation "{name}" is not optional')
        listed = [] if group is None else list(group) if arity == -1 else [group]
        members += listed
        sizes.append(len(listed))
    return members, sizes


def value_of(given: object) -> _values.Value:
    """A value, or the only result of an op or in a list of results."""
    if isinstance(given, _values.Value):
        return given
    if isinstance(given, _OperationBase):
        return given.operation.result
    if isinstance(given, _values.OpResultList) and len(given) == 1:
        return given[0]
    raise TypeError(f"expected a value or an op with one result, but got {type(given).__name__}")


class OpView(_OperationBase):
    """An op as the class of its kind. `odsgen --gen-python` writes the subclasses."""

    operation: Operation

    OPERATION_NAME: ClassVar[str]
    # A letter for each group: `1` for one value, `?` for at most one, and `*` for any number.
    _ODS_OPERANDS: ClassVar[str] = ""
    _ODS_RESULTS: ClassVar[str] = ""
    # The same as 1, 0 and -1, if the op stores the sizes of its groups.
    _ODS_OPERAND_SEGMENTS: ClassVar[Sequence[int] | None] = None
    _ODS_RESULT_SEGMENTS: ClassVar[Sequence[int] | None] = None
    # The name, the constraint and the conversion of each.
    _ODS_ATTRIBUTES: ClassVar[Sequence[tuple[str, str, str]]] = ()
    # How many it has at least, and whether that is all.
    _ODS_REGIONS: ClassVar[tuple[int, bool]] = (0, True)
    # Where the result types come from if none are given: `operand`, `attribute` or `definition`.
    _ODS_INFERS_FROM: ClassVar[str | None] = None
    # For a transform op, the groups of operands that it consumes.
    _ODS_CONSUMES: ClassVar[Sequence[int] | None] = None

    def __init__(self, operation: _OperationBase) -> None:
        self.operation = expect(operation, _OperationBase).operation

    @property
    def _raw(self) -> _native.Op:
        return self.operation._raw

    @property
    def context(self) -> Context:
        """The context that owns it."""
        return self.operation.context

    @property
    def opview(self: V) -> V:
        """Itself."""
        return self

    @classmethod
    def build_generic(
        cls,
        results: Sequence[Any] | None = None,
        operands: Sequence[Any] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Sequence[_blocks.Block] | None = None,
        regions: int | None = None,
        loc: Location | None = None,
        ip: Place = None,
    ) -> Operation:
        """A new op of this kind. If it stores the sizes of its groups, a group is one entry."""
        name, location, entries = cls.OPERATION_NAME, resolve_location(loc), dict(attributes or {})
        least, is_all = cls._ODS_REGIONS
        count = least if regions is None else regions
        if count < least or (is_all and count > least):
            bound = "minimum" if count < least else "maximum"
            raise ValueError(
                f'Operation "{name}" requires a {bound} of {least} regions '
                f"but was built with regions={count}"
            )
        parts = {"operand": list(operands or ()), "result": list(results or ())}
        for noun, arities in (
            ("operand", cls._ODS_OPERAND_SEGMENTS),
            ("result", cls._ODS_RESULT_SEGMENTS),
        ):
            if arities is not None:
                parts[noun], sizes = _flattened(name, noun, parts[noun], arities)
                entries[f"{noun}SegmentSizes"] = DenseI32ArrayAttr.get(sizes, location.context)
        values = [value_of(operand) for operand in parts["operand"]]
        infers = results is None and cls._ODS_INFERS_FROM is not None
        return Operation.create(
            name, parts["result"], values, entries, successors, count, location, ip, infers
        )

    @classmethod
    def parse(
        cls: type[V], source: str, *, source_name: str = "", context: Context | None = None
    ) -> V:
        """The only top-level op of a text, which must be of this kind."""
        op = Operation.parse(source, source_name=source_name, context=context).operation
        if op.name != cls.OPERATION_NAME:
            raise MLIRError(f"Expected a '{cls.OPERATION_NAME}' op, got: '{op.name}'")
        view = object.__new__(cls)
        view.operation = op
        return view


class OpAttributeMap:
    """The attributes of an op. A name gives an attribute, and a position a `NamedAttribute`."""

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __contains__(self, name: str) -> bool:
        return self._op._raw.attribute(name) is not None

    def __len__(self) -> int:
        return len(self._op._raw.attributes())

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __getitem__(self, key: str | int) -> Any:
        if not isinstance(key, str):
            return entry_of(self._op.context, self._op._raw.attributes(), key)
        found = self.get(key)
        if found is None:
            raise KeyError("attempt to access a non-existent attribute")
        return found

    def __setitem__(self, name: str, attr: Attribute) -> None:
        self._op._raw.set_attribute(name, attr)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError("attempt to delete a non-existent attribute")
        self._op._raw.remove_attribute(name)

    def get(self, key: str, default: Any = None) -> Any:
        """The attribute of this name, or `default`."""
        raw = self._op._raw.attribute(key)
        return default if raw is None else wrap_attribute(self._op.context, raw)

    def keys(self) -> list[str]:
        """The names, in order."""
        return [name for name, _ in self._op._raw.attributes()]

    def values(self) -> list[Any]:
        """The attributes, in the order of their names."""
        return [attr for _, attr in self.items()]

    def items(self) -> Iterable[tuple[str, Any]]:
        """The names with their attributes."""
        entries = self._op._raw.attributes()
        return [(name, wrap_attribute(self._op.context, raw)) for name, raw in entries]
