"""Transform ops whose bodies are Python functions, for trying an idea before writing it in Rust.

A body takes the transform op, and then for each operand a list of the ops, values or attributes
that it stands for. It returns such a list for the op's only result, or a tuple with one for each.
Handles follow what it erases, and what it swaps with `replace`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from . import ir
from ._typing import TYPE_CHECKING, Any, TypeVar
from .dialects import _support
from .ir import _builders, _context, _operations
from .ir._attributes import wrap_attribute
from .ir._base import expect, surroundings
from .ir._locations import resolve_location
from .ir._values import wrap_value

if TYPE_CHECKING:
    from . import _native

__all__ = ["SilenceableFailure", "define", "forget", "implement", "replace"]

Body = Callable[..., Any]
B = TypeVar("B", bound=Body)

_bodies: dict[str, Body] = {}
_WRAPPERS: dict[str, Callable[[ir.Context, Any], Any]] = {
    "ops": _operations.wrap_view,
    "values": wrap_value,
    "params": wrap_attribute,
}


class SilenceableFailure(Exception):
    """Raise it from a body that does not apply, before that changes anything."""


def implement(
    op_class: type[ir.OpView], *, consumes: Iterable[int] | None = None, modifies: bool = True
) -> Callable[[B], B]:
    """Makes the decorated function the body of a generated op, in every context.

    If no engine has the op, as when its class came straight from `odsgen --gen-python`, it is
    defined now, in generic form. `consumes` then gives the positions of the operands that it
    consumes, if its definition does not, and `modifies` says whether it changes the payload.
    """
    name = op_class.OPERATION_NAME
    if op_class._ODS_CONSUMES is None:
        raise ValueError(f"'{name}' is not a transform op")
    consumed = list(op_class._ODS_CONSUMES if consumes is None else consumes)
    are_lists = [arity != "1" for arity in op_class._ODS_OPERANDS]
    if not all(0 <= position < len(are_lists) for position in consumed):
        raise ValueError(f"'{name}' has {len(are_lists)} operands, so it cannot consume {consumed}")
    has_sizes = op_class._ODS_OPERAND_SEGMENTS is not None
    definition = (are_lists, consumed, modifies or bool(consumed), has_sizes)

    def register(body: B) -> B:
        for context in list(_context.contexts):
            context._raw.set_body(name, definition)
        _context.definitions[name] = definition
        _bodies[name] = body
        return body

    return register


def define(
    name: str, *, operands: int = 1, consumes: Iterable[int] = (), modifies: bool = True
) -> Callable[[Body], type[Any]]:
    """Makes a transform op of the decorated function, which needs no `.td` file.

    The function becomes the op's class, which is called with the result types, the operands, and
    attributes as keywords. Only an op with `modifies=False` may stand in a matcher.
    """
    if not name.startswith("transform."):
        raise ValueError(f"the name of a transform op starts with 'transform.', unlike '{name}'")

    class Defined(ir.OpView):
        OPERATION_NAME = name
        _ODS_OPERANDS = "1" * operands
        _ODS_RESULTS = "*"
        _ODS_CONSUMES = tuple(consumes)

        def __init__(
            self,
            results: Sequence[ir.Type],
            *handles: _support.ValueLike,
            loc: ir.Location | None = None,
            ip: _support.Place = None,
            **attributes: Any,
        ) -> None:
            if len(handles) != operands:
                raise TypeError(f"'{name}' takes {operands} operands, not {len(handles)}")
            context = resolve_location(loc).context
            entries = {key: _builders.convert("any", it, context) for key, it in attributes.items()}
            self.operation = self.build_generic(results, handles, entries, loc=loc, ip=ip)

    def make_class(body: Body) -> type[Any]:
        implement(Defined, modifies=modifies)(body)
        Defined.__name__ = Defined.__qualname__ = getattr(body, "__name__", name)
        Defined.__doc__ = body.__doc__
        return _support.register(Defined)

    return make_class


def forget(op_class: type[ir.OpView]) -> None:
    """Gives an op its own body back, if it has one."""
    name = op_class.OPERATION_NAME
    _bodies.pop(name, None)
    _context.definitions.pop(name, None)
    for context in list(_context.contexts):
        context._raw.set_body(name, None)


def replace(old: ir._OperationBase, new: ir._OperationBase | Sequence[_support.ValueLike]) -> None:
    """Replaces the results of `old` by those of an op or by values, and erases it."""
    by = new if isinstance(new, ir._OperationBase) else None
    values = list(by.operation.results) if by else _support.values_of(new)  # type: ignore[arg-type]
    expect(old, ir._OperationBase).operation._raw.replace(values, by)


def _lists(returned: Any, count: int) -> list[list[Any]]:
    """What each result stands for."""
    if count == 0 and returned is None:
        return []
    parts = [returned] if count == 1 else returned
    if returned is None or not isinstance(parts, (list, tuple)) or len(parts) != count:
        raise TypeError(f"the op has {count} results, but its body returned {returned!r}")
    is_one = (ir._OperationBase, ir.Value, ir.Attribute)
    return [[part] if isinstance(part, is_one) else list(part) for part in parts]


class _Caller:
    """Runs the bodies for one script or pipeline. Their exception becomes the cause of its."""

    def __init__(self, context: ir.Context) -> None:
        self._context = context
        self._error: Exception | None = None

    def __enter__(self) -> _native.CallBody:
        return self._call

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        cause, self._error = self._error, None
        if isinstance(error, ir.MLIRError) and cause is not None:
            error.__cause__ = cause

    def _call(
        self, raw: _native.Op, operands: list[tuple[str, list[Any]]]
    ) -> tuple[tuple[str, bool] | None, list[Any]]:
        context = self._context
        op = ir.Operation._wrap(context, raw)
        lists = [[_WRAPPERS[kind](context, it) for it in entities] for kind, entities in operands]
        # New ops must not go where the caller was building.
        frames = surroundings.frames
        frames.append((self, context, op.location, None))
        try:
            return None, _lists(_bodies[op.name](op.opview, *lists), len(op.results))
        except SilenceableFailure as failure:
            return (str(failure), True), []
        except Exception as error:
            self._error = error
            return (f"the Python body raised {type(error).__name__}: {error}", False), []
        finally:
            frames.pop()
