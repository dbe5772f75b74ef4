"""Where IR came from."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from .._typing import TYPE_CHECKING, TypeVar
from ._base import Wrapper, class_property, expect, surroundings
from ._context import Context, resolve_context
from ._diagnostics import Diagnostic, DiagnosticSeverity

if TYPE_CHECKING:
    from .. import _native
    from ._attributes import Attribute

T = TypeVar("T")

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


def _having(parts: T | None, kind: str) -> T:
    if parts is None:
        raise ValueError(f"the location is not {kind}")
    return parts


class Location(Wrapper):
    """Where something came from. Inside `with location:` it is the default one."""

    __slots__ = ()
    _raw: _native.Location

    @class_property
    @staticmethod
    def current() -> Location | None:
        """The default location of this thread."""
        return surroundings.frames[-1][2]

    def __enter__(self) -> Location:
        surroundings.enter(self, self.context, location=self)
        return self

    def __exit__(self, *exception: object) -> None:
        surroundings.leave(self)

    def __repr__(self) -> str:
        return self._raw.text()

    @staticmethod
    def unknown(context: Context | None = None) -> Location:
        """`loc(unknown)`"""
        context = resolve_context(context)
        return Location._wrap(context, context._locations.unknown())

    @staticmethod
    def file(
        filename: str,
        line: int | None = None,
        col: int | None = None,
        end_line: int | Context | None = None,
        end_col: int | None = None,
        context: Context | None = None,
        *,
        start_line: int | None = None,
        start_col: int | None = None,
    ) -> Location:
        """A point in a file, or a range if its end is given."""
        if isinstance(end_line, Context):
            end_line, context = None, end_line
        line = expect(start_line if line is None else line, int)
        col = expect(start_col if col is None else col, int)
        span = (
            line,
            col,
            line if end_line is None else end_line,
            col if end_col is None else end_col,
        )
        context = resolve_context(context)
        return Location._wrap(context, context._locations.file(filename, span))

    @staticmethod
    def name(
        name: str, childLoc: Location | None = None, context: Context | None = None
    ) -> Location:
        """`loc("name"(child))`"""
        context = resolve_context(context)
        return Location._wrap(context, context._locations.named(name, childLoc))

    @staticmethod
    def callsite(
        callee: Location, frames: Sequence[Location], context: Context | None = None
    ) -> Location:
        """`callee` as it was called from `frames`, the innermost first."""
        if not frames:
            raise ValueError("No caller frames provided")
        context = resolve_context(context)
        *inner, whole = callee, *frames
        for frame in reversed(inner):
            whole = Location._wrap(context, context._locations.call_site(frame, whole))
        return whole

    @staticmethod
    def fused(
        locations: Sequence[Location],
        metadata: Attribute | None = None,
        context: Context | None = None,
    ) -> Location:
        """One location for several."""
        context = resolve_context(context)
        return Location._wrap(context, context._locations.fused(list(locations), metadata))

    @staticmethod
    def from_attr(attribute: Attribute, context: Context | None = None) -> Location:
        """The location that an attribute holds."""
        context = resolve_context(context)
        return Location._wrap(context, context._locations.of_attribute(attribute))

    @property
    def attr(self) -> Attribute:
        """Itself as an attribute."""
        from ._attributes import Attribute

        return Attribute._wrap(self.context, self._raw.attribute())

    def emit_error(self, message: str) -> None:
        """Reports an error here to the handlers of the context."""
        self.context._emit(Diagnostic(DiagnosticSeverity.ERROR, self, message))

    def is_a_file(self) -> bool:
        """Whether it is a point or a range in a file."""
        return self._raw.file() is not None

    def is_a_name(self) -> bool:
        """Whether it is a name."""
        return self._raw.named() is not None

    def is_a_callsite(self) -> bool:
        """Whether it is a call site."""
        return self._raw.call_site() is not None

    def is_a_fused(self) -> bool:
        """Whether it is several fused ones."""
        return self._raw.fused() is not None

    @property
    def filename(self) -> str:
        """The name of its file."""
        return _having(self._raw.file(), "in a file")[0]

    @property
    def start_line(self) -> int:
        """The line where it starts."""
        return _having(self._raw.file(), "in a file")[1][0]

    @property
    def start_col(self) -> int:
        """The column where it starts."""
        return _having(self._raw.file(), "in a file")[1][1]

    @property
    def end_line(self) -> int:
        """The line where it ends."""
        return _having(self._raw.file(), "in a file")[1][2]

    @property
    def end_col(self) -> int:
        """The column where it ends."""
        return _having(self._raw.file(), "in a file")[1][3]

    @property
    def name_str(self) -> str:
        """The name."""
        return _having(self._raw.named(), "a name")[0]

    @property
    def child_loc(self) -> Location:
        """The location that has the name."""
        return Location._wrap(self.context, _having(self._raw.named(), "a name")[1])

    @property
    def callee(self) -> Location:
        """What was called."""
        return Location._wrap(self.context, _having(self._raw.call_site(), "a call site")[0])

    @property
    def caller(self) -> Location:
        """Where it was called from."""
        return Location._wrap(self.context, _having(self._raw.call_site(), "a call site")[1])

    @property
    def locations(self) -> list[Location]:
        """The locations that were fused."""
        return [Location._wrap(self.context, part) for part in self._raw.fused() or ()]


class loc_tracebacks:
    """Inside `with loc_tracebacks():`, an op that is given no `loc` gets the Python stack."""

    _depth = 0

    def __init__(self, *, max_depth: int | None = None) -> None:
        self._wanted = 10 if max_depth is None else max_depth

    def __enter__(self) -> None:
        self._outer, loc_tracebacks._depth = loc_tracebacks._depth, self._wanted

    def __exit__(self, *exception: object) -> None:
        loc_tracebacks._depth = self._outer


def _of_stack(depth: int) -> Location:
    frames: list[Location] = []
    frame = sys._getframe().f_back
    while frame is not None and len(frames) < depth:
        code = frame.f_code
        if not code.co_filename.startswith(_PACKAGE):
            place = Location.file(code.co_filename, frame.f_lineno or 0, 0)
            frames.append(Location.name(getattr(code, "co_qualname", code.co_name), place))
        frame = frame.f_back
    return Location.callsite(frames[0], frames[1:]) if frames[1:] else Location.fused(frames)


def resolve_location(loc: Location | None) -> Location:
    """The location that was given, or else the default one."""
    if loc is not None:
        return expect(loc, Location)
    if loc_tracebacks._depth:
        return _of_stack(loc_tracebacks._depth)
    current = surroundings.frames[-1][2]
    if current is None:
        raise RuntimeError(
            "An MLIR function requires a Location but none was provided in the call or from the "
            "surrounding environment. Pass `loc=`, or use `with Location.unknown():`"
        )
    return current
