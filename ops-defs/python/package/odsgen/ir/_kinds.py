"""What types and attributes have in common: each comes as the class of its kind."""

from __future__ import annotations

import sys
from collections.abc import Callable

from .._typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from ._base import Wrapper
from ._diagnostics import MLIRError

if TYPE_CHECKING:
    from .. import _native
    from ._context import Context

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K", bound="Kinded")


class TypeID:
    """Is equal for two types, or two attributes, of one kind."""

    def __init__(self, noun: str, kind: str) -> None:
        self._key = (noun, kind.partition(":")[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TypeID) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


class Kinded(Wrapper):
    """A type or an attribute. Calling a class with one casts it to that class."""

    __slots__ = ()
    _NOUN: ClassVar[str]
    # The kinds that the class accepts; any, if there are none. A part after a colon narrows one.
    _KINDS: ClassVar[tuple[str, ...]] = ()
    # By kind, for all types or for all attributes.
    _CLASSES: ClassVar[dict[str, Any]]
    _CASTERS: ClassVar[dict[str, Callable[[Any], Any]]]
    static_typeid: ClassVar[TypeID]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind is not None:
            cls._KINDS = (kind,)
            cls._CLASSES[kind] = cls
            cls.static_typeid = TypeID(cls._NOUN, kind)
            setattr(cls, f"{cls._NOUN[:4]}_name", kind.partition(":")[0])

    def _cast_from(self, other: object) -> None:
        if not isinstance(other, Kinded) or other._NOUN != self._NOUN:
            raise TypeError(f"expected {self._NOUN.title()}, but got {type(other).__name__}")
        if not self.isinstance(other):
            source = f"{self._NOUN.title()}({other})"
            raise ValueError(f"Cannot cast {self._NOUN} to {type(self).__name__} (from {source})")
        self._raw, self.context = other._raw, other.context

    @classmethod
    def _downcast(cls: type[K], context: Context, raw: Any) -> K:
        kind = raw.kind()
        made: K = cls._CLASSES.get(kind, cls)._wrap(context, raw)
        if cls._CASTERS and (caster := cls._CASTERS.get(kind.partition(":")[0])):
            made = caster(made)
        return made

    @classmethod
    def _parsed(cls: type[K], context: Context, text: str, answer: _native.Reported[Any]) -> K:
        try:
            return cls._downcast(context, context._unpack(answer, f"Unable to parse {cls._NOUN}"))
        except MLIRError as error:
            # MLIR takes the text for the name of its file.
            for diagnostic in error.error_diagnostics:
                place = diagnostic.location
                if place.is_a_file():
                    line, column = place.start_line, place.start_col
                    diagnostic.location = place.file(text, line, column, context=context)
            raise MLIRError(error.message, error.error_diagnostics) from None

    @property
    def typeid(self) -> TypeID:
        """Its kind."""
        return TypeID(self._NOUN, self._raw.kind())

    def dump(self) -> None:
        """Writes it to `sys.stderr`."""
        print(self, file=sys.stderr)

    def __str__(self) -> str:
        return str(self._raw.text())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    @classmethod
    def isinstance(cls, other: Kinded) -> bool:
        """Whether `other` can be cast to this class."""
        kind = other._raw.kind()
        return not cls._KINDS or kind in cls._KINDS or kind.partition(":")[0] in cls._KINDS


def registrar(
    casters: dict[str, Any], noun: str, typeid: TypeID, replace: bool
) -> Callable[[F], F]:
    """A decorator that puts a function in `casters`."""

    def register(caster: F) -> F:
        kind = typeid._key[1]
        if kind in casters and not replace:
            raise RuntimeError(f"{noun} caster is already registered with caster: {casters[kind]}")
        casters[kind] = caster
        return caster

    return register
