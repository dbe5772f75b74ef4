"""What the classes of the IR have in common."""

from __future__ import annotations

import _thread
from collections.abc import Callable, Iterator, Sequence

from .._typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, overload

if TYPE_CHECKING:
    from ._context import Context
    from ._insertion import InsertionPoint
    from ._locations import Location

    Frame = tuple[object, Context | None, Location | None, InsertionPoint | None]

T = TypeVar("T")
W = TypeVar("W", bound="Wrapper")
L = TypeVar("L", bound="Listed[Any]")

# Beyond the end of any list.
_END = 2**32 - 1


class Wrapper:
    """Something of a context. Two are equal if they stand for the same thing."""

    __slots__ = ("_raw", "context", "__weakref__")
    _raw: Any
    context: Context

    def __init__(self) -> None:
        raise TypeError(f"{type(self).__name__} has no constructor")

    @classmethod
    def _wrap(cls: type[W], context: Context, raw: object) -> W:
        made = object.__new__(cls)
        made.context = context
        made._raw = raw
        return made

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Wrapper) and bool(self._raw == other._raw)

    def __hash__(self) -> int:
        return hash(self._raw)


class Listed(Sequence[T]):
    """A list that the IR holds. A slice of one is again such a list."""

    __slots__ = ("_owner", "_window")
    # The method of the owner's native object that gives the list.
    _PART: ClassVar[str]

    def __init__(self, owner: Any, window: range | None = None) -> None:
        self._owner = owner
        self._window = window

    def _read(self, start: int, stop: int) -> list[Any]:
        """Some of what the IR has now, whatever the slice."""
        raws: list[Any] = getattr(self._owner._raw, self._PART)(start, stop)[1]
        return raws

    def _count(self) -> int:
        """How many the IR has now, whatever the slice."""
        count: int = getattr(self._owner._raw, self._PART)(0, 0)[0]
        return count

    def _item(self, raw: Any) -> T:
        raise NotImplementedError

    def _positions(self, count: int) -> range:
        return range(count) if self._window is None else self._window

    def _position(self, index: int, count: int) -> int:
        try:
            return self._positions(count)[index]
        except IndexError:
            raise IndexError("index out of range") from None

    def __len__(self) -> int:
        return len(self._positions(self._count()))

    def __iter__(self) -> Iterator[T]:
        raws = self._read(0, _END)
        return map(self._item, raws if self._window is None else [raws[at] for at in self._window])

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self: L, index: slice) -> L: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return type(self)(self._owner, self._positions(self._count())[index])
        is_plain = self._window is None and 0 <= index < _END
        if not (is_plain and (raws := self._read(index, index + 1))):
            index = self._position(index, self._count())
            raws = self._read(index, index + 1)
        return self._item(raws[0])

    def __add__(self, other: Sequence[T]) -> list[T]:
        return [*self, *other]


class class_property(Generic[T]):
    """A property that is read from the class."""

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self.__doc__ = read.__doc__

    def __get__(self, instance: object, owner: object = None) -> T:
        return self._read()


class _Surroundings(_thread._local):
    """For each `with` of this thread: its object, and the defaults inside it."""

    def __init__(self) -> None:
        self.frames: list[Frame] = [(None, None, None, None)]

    def enter(
        self,
        entered: object,
        context: Context,
        location: Location | None = None,
        point: InsertionPoint | None = None,
    ) -> None:
        _, outer_context, outer_location, outer_point = self.frames[-1]
        if outer_context is context:
            location, point = location or outer_location, point or outer_point
        self.frames.append((entered, context, location, point))

    def leave(self, entered: object) -> None:
        if self.frames[-1][0] is not entered:
            raise RuntimeError(f"Unbalanced {type(entered).__name__} enter/exit")
        self.frames.pop()


surroundings = _Surroundings()


def expect(value: object, wanted: type[T]) -> T:
    """The value, if it is of the class `wanted`."""
    if not isinstance(value, wanted):
        raise TypeError(f"expected {wanted.__name__.lstrip('_')}, but got {type(value).__name__}")
    return value
