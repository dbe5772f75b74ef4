"""The builtin attributes, but for those of elements and affine maps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from .._typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from ._base import expect
from ._context import Context, resolve_context
from ._diagnostics import Diagnostic, DiagnosticSeverity, MLIRError
from ._kinds import Kinded
from ._locations import Location
from ._types import F32Type, F64Type, FloatType, Type, wrap_type

if TYPE_CHECKING:
    from .. import _native

D = TypeVar("D", bound="_DenseArrayAttr")


class Attribute(Kinded):
    """An attribute. Calling a subclass with one casts it, or raises `ValueError`."""

    __slots__ = ()
    _raw: _native.Attr
    _NOUN = "attribute"
    _CLASSES: ClassVar[dict[str, Any]] = {}
    _CASTERS: ClassVar[dict[str, Callable[[Any], Any]]] = {}
    attr_name: ClassVar[str]

    def __init__(self, cast_from_attr: Attribute) -> None:
        self._cast_from(cast_from_attr)

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        """The attribute that a text names, as its own class."""
        context = resolve_context(context)
        return Attribute._parsed(context, asm, context._attributes.parse(asm))

    def maybe_downcast(self) -> Any:
        """Itself as its own class."""
        return wrap_attribute(self.context, self._raw)

    def get_named(self, name: str, /) -> NamedAttribute:
        """Itself with a name."""
        return NamedAttribute(name, self)

    @property
    def type(self) -> Any:
        """The type of its value, or `none`."""
        return wrap_type(self.context, self._raw.value_type())


def wrap_attribute(context: Context, raw: _native.Attr) -> Any:
    return Attribute._downcast(context, raw)


class NamedAttribute:
    """An entry of a dictionary, or an attribute of an op."""

    def __init__(self, name: str, attr: Any) -> None:
        self.name = name
        self.attr = attr

    def __repr__(self) -> str:
        return f"NamedAttribute({self.name}={self.attr})"


class UnitAttr(Attribute, kind="builtin.unit"):
    """`unit`"""

    @staticmethod
    def get(context: Context | None = None) -> UnitAttr:
        """The one attribute of this class."""
        context = resolve_context(context)
        return UnitAttr._wrap(context, context._attributes.unit())


class BoolAttr(Attribute, kind="builtin.integer:bool"):
    """`true` or `false`."""

    @staticmethod
    def get(value: bool, context: Context | None = None) -> BoolAttr:
        """The attribute for a truth value."""
        context = resolve_context(context)
        return BoolAttr._wrap(context, context._attributes.boolean(bool(value)))

    @property
    def value(self) -> bool:
        """Its value."""
        return self._raw.integer() != 0

    def __bool__(self) -> bool:
        return self.value


class IntegerAttr(Attribute, kind="builtin.integer"):
    """`42 : i32`"""

    @staticmethod
    def get(type: Type, value: int) -> IntegerAttr:
        """The value must fit the type as a signed or as an unsigned number."""
        context = expect(type, Type).context
        return IntegerAttr._wrap(context, context._attributes.integer(type, value))

    @property
    def value(self) -> int:
        """Its value. That of a signless type is read as signed."""
        return self._raw.integer()

    def __int__(self) -> int:
        return self.value

    __index__ = __int__


class FloatAttr(Attribute, kind="builtin.float"):
    """`1.5 : f32`"""

    @staticmethod
    def get(type: Type, value: float, loc: Location | None = None) -> FloatAttr:
        """The value of the type that is nearest to `value`."""
        context = expect(type, Type).context
        if not FloatType.isinstance(type):
            place = loc or Location.current or Location.unknown(context)
            error = Diagnostic(DiagnosticSeverity.ERROR, place, "expected floating point type")
            raise MLIRError("Invalid attribute", [error])
        return FloatAttr._wrap(context, context._attributes.real(type, value))

    @staticmethod
    def get_unchecked(type: Type, value: float, context: Context | None = None) -> FloatAttr:
        """As `get`."""
        return FloatAttr.get(type, value)

    @staticmethod
    def get_f32(value: float, context: Context | None = None) -> FloatAttr:
        """One of type `f32`."""
        return FloatAttr.get(F32Type.get(context), value)

    @staticmethod
    def get_f64(value: float, context: Context | None = None) -> FloatAttr:
        """One of type `f64`."""
        return FloatAttr.get(F64Type.get(context), value)

    @property
    def value(self) -> float:
        """Its value."""
        return self._raw.real()

    def __float__(self) -> float:
        return self.value


def _encoded(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else expect(text, str).encode()


class StringAttr(Attribute, kind="builtin.string"):
    """`"text"`"""

    @staticmethod
    def get(value: str | bytes, context: Context | None = None) -> StringAttr:
        """The attribute for a text, or for any bytes."""
        context = resolve_context(context)
        return StringAttr._wrap(context, context._attributes.string(_encoded(value), None))

    @staticmethod
    def get_typed(type: Type, value: str) -> StringAttr:
        """One that has a type."""
        context = expect(type, Type).context
        return StringAttr._wrap(context, context._attributes.string(_encoded(value), type))

    @property
    def value(self) -> str:
        """Its text."""
        return self._raw.data().decode()

    @property
    def value_bytes(self) -> bytes:
        """Its bytes."""
        return self._raw.data()


class TypeAttr(Attribute, kind="builtin.type"):
    """A type as an attribute."""

    @staticmethod
    def get(value: Type, context: Context | None = None) -> TypeAttr:
        """The attribute for a type."""
        context = expect(value, Type).context
        return TypeAttr._wrap(context, context._attributes.of_type(value))

    @property
    def value(self) -> Any:
        """The type."""
        return wrap_type(self.context, self._raw.held_type())


class SymbolRefAttr(Attribute, kind="builtin.symbol_ref"):
    """`@outer::@inner`"""

    @staticmethod
    def get(symbols: Sequence[str], context: Context | None = None) -> SymbolRefAttr:
        """The reference with these names, the outermost first."""
        context = resolve_context(context)
        return SymbolRefAttr._wrap(context, context._attributes.symbol(symbols))

    @property
    def value(self) -> list[str]:
        """Its names."""
        return self._raw.path()


class FlatSymbolRefAttr(Attribute, kind="builtin.symbol_ref:flat"):
    """`@name`"""

    @staticmethod
    def get(value: str, context: Context | None = None) -> FlatSymbolRefAttr:
        """The reference to this name."""
        context = resolve_context(context)
        return FlatSymbolRefAttr._wrap(context, context._attributes.symbol([value]))

    @property
    def value(self) -> str:
        """The name."""
        return self._raw.path()[0]


class ArrayAttr(Attribute, kind="builtin.array"):
    """`[1, "a"]`"""

    @staticmethod
    def get(attributes: Iterable[Attribute], context: Context | None = None) -> ArrayAttr:
        """The array of these attributes."""
        context = resolve_context(context)
        return ArrayAttr._wrap(context, context._attributes.array(list(attributes)))

    @cached_property
    def _elements(self) -> list[_native.Attr]:
        return self._raw.elements()

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[Any]:
        return (wrap_attribute(self.context, raw) for raw in self._elements)

    def __getitem__(self, index: int) -> Any:
        elements = self._elements
        if not -len(elements) <= index < len(elements):
            raise IndexError("ArrayAttribute index out of range")
        return wrap_attribute(self.context, elements[index])

    def __add__(self, more: Iterable[Attribute]) -> ArrayAttr:
        return ArrayAttr.get([*self, *more], self.context)


def entry_of(
    context: Context, entries: list[tuple[str, _native.Attr]], index: int
) -> NamedAttribute:
    if not -len(entries) <= index < len(entries):
        raise IndexError("attempt to access out of bounds attribute")
    name, raw = entries[index]
    return NamedAttribute(name, wrap_attribute(context, raw))


class DictAttr(Attribute, kind="builtin.dictionary"):
    """`{a = 1}`. A name gives an attribute, and a position a `NamedAttribute`."""

    @staticmethod
    def get(
        value: Mapping[str, Attribute] | None = None, context: Context | None = None
    ) -> DictAttr:
        """The dictionary of these entries."""
        context = resolve_context(context)
        entries = list(dict(value or {}).items())
        return DictAttr._wrap(context, context._attributes.dictionary(entries))

    @cached_property
    def _entries(self) -> list[tuple[str, _native.Attr]]:
        return self._raw.entries()

    @cached_property
    def _by_name(self) -> dict[str, _native.Attr]:
        return dict(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[NamedAttribute]:
        entries = self._entries
        return (entry_of(self.context, entries, index) for index in range(len(entries)))

    def __getitem__(self, key: str | int) -> Any:
        if not isinstance(key, str):
            return entry_of(self.context, self._entries, key)
        raw = self._by_name.get(key)
        if raw is None:
            raise KeyError("attempt to access a non-existent attribute")
        return wrap_attribute(self.context, raw)


class _DenseArrayAttr(Attribute):
    _ELEMENT: ClassVar[Callable[[Any], Any]] = int
    _WIDTH: ClassVar[int]

    @classmethod
    def get(cls: type[D], values: Iterable[Any], context: Context | None = None) -> D:
        """The array of these numbers."""
        context = resolve_context(context)
        make = context._attributes
        build = make.real_array if cls._ELEMENT is float else make.integer_array
        return cls._wrap(context, build(cls._WIDTH, list(values)))

    @cached_property
    def _values(self) -> list[Any]:
        element = type(self)._ELEMENT
        return self._raw.reals() if element is float else list(map(element, self._raw.integers()))

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __getitem__(self, index: int) -> Any:
        values = self._values
        if not -len(values) <= index < len(values):
            raise IndexError("DenseArray index out of range")
        return values[index]

    def __add__(self: D, more: Iterable[Any]) -> D:
        return self.get([*self, *more], self.context)


class DenseBoolArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:i1"):
    """`array<i1: true, false>`"""

    _WIDTH = 1
    _ELEMENT = bool

    @classmethod
    def get(cls, values: Iterable[Any], context: Context | None = None) -> DenseBoolArrayAttr:
        """The array of the truth of these values."""
        return super().get([1 if value else 0 for value in values], context)


class DenseI8ArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:i8"):
    """`array<i8: 1, 2>`"""

    _WIDTH = 8


class DenseI16ArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:i16"):
    """`array<i16: 1, 2>`"""

    _WIDTH = 16


class DenseI32ArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:i32"):
    """`array<i32: 1, 2>`"""

    _WIDTH = 32


class DenseI64ArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:i64"):
    """`array<i64: 1, 2>`"""

    _WIDTH = 64


class DenseF32ArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:f32"):
    """`array<f32: 1.0, 2.0>`"""

    _WIDTH = 32
    _ELEMENT = float


class DenseF64ArrayAttr(_DenseArrayAttr, kind="builtin.dense_array:f64"):
    """`array<f64: 1.0, 2.0>`"""

    _WIDTH = 64
    _ELEMENT = float


class StridedLayoutAttr(Attribute, kind="builtin.strided_layout"):
    """`strided<[4, 1], offset: ?>`"""

    @staticmethod
    def get(
        offset: int, strides: Sequence[int], context: Context | None = None
    ) -> StridedLayoutAttr:
        """The layout with this offset and these strides."""
        context = resolve_context(context)
        return StridedLayoutAttr._wrap(context, context._attributes.strided(list(strides), offset))

    @staticmethod
    def get_fully_dynamic(rank: int, context: Context | None = None) -> StridedLayoutAttr:
        """The layout in which everything is `?`."""
        return StridedLayoutAttr.get(-(2**63), [-(2**63)] * rank, context)

    @property
    def offset(self) -> int:
        """The position of the first element."""
        return self._raw.integers()[-1]

    @property
    def strides(self) -> list[int]:
        """The distance between neighbours in each dimension."""
        return self._raw.integers()[:-1]


class OpaqueAttr(Attribute, kind="builtin.opaque"):
    """An attribute of a dialect that is not registered."""

    @staticmethod
    def get(
        dialect_namespace: str, buffer: bytes, type: Type, context: Context | None = None
    ) -> OpaqueAttr:
        """`#dialect_namespace<buffer> : type`"""
        context = resolve_context(context)
        raw = context._attributes.opaque(dialect_namespace, bytes(buffer).decode(), type)
        return OpaqueAttr._wrap(context, raw)

    @property
    def dialect_namespace(self) -> str:
        """The name of its dialect."""
        return self._raw.opaque()[0]

    @property
    def data(self) -> bytes:
        """The text after that."""
        return self._raw.opaque()[1].encode()
