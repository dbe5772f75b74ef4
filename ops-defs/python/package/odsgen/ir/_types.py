"""The builtin types that have no shape."""

from __future__ import annotations

import enum
from collections.abc import Callable, Sequence

from .._typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from ._base import expect
from ._context import Context, resolve_context
from ._kinds import F, Kinded, TypeID, registrar

if TYPE_CHECKING:
    from .. import _native

N = TypeVar("N", bound="_NamedType")


class Type(Kinded):
    """A type. Calling a subclass with one casts it, or raises `ValueError`."""

    __slots__ = ()
    _raw: _native.Type
    _NOUN = "type"
    _CLASSES: ClassVar[dict[str, Any]] = {}
    _CASTERS: ClassVar[dict[str, Callable[[Any], Any]]] = {}
    type_name: ClassVar[str]

    def __init__(self, cast_from_type: Type) -> None:
        self._cast_from(cast_from_type)

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        """The type that a text names, as its own class."""
        context = resolve_context(context)
        return Type._parsed(context, asm, context._types.parse(asm))

    def maybe_downcast(self) -> Any:
        """Itself as its own class."""
        return wrap_type(self.context, self._raw)


def wrap_type(context: Context, raw: _native.Type) -> Any:
    return Type._downcast(context, raw)


def register_type_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[F], F]:
    """Has the decorated function make the Python object for each type or attribute of a kind."""
    from ._attributes import Attribute

    owner = Type if typeid._key[0] == "type" else Attribute
    return registrar(owner._CASTERS, "Type", typeid, replace)


class IntegerType(Type, kind="builtin.integer"):
    """`i32`, `si8` or `ui1`."""

    class Signedness(enum.Enum):
        """How the highest bit is read."""

        SIGNLESS = 0
        SIGNED = 1
        UNSIGNED = 2

        def __repr__(self) -> str:
            return str(self)

    SIGNLESS, SIGNED, UNSIGNED = Signedness.SIGNLESS, Signedness.SIGNED, Signedness.UNSIGNED

    @staticmethod
    def get(
        width: int, signedness: Signedness = Signedness.SIGNLESS, context: Context | None = None
    ) -> IntegerType:
        """The type of this width and signedness."""
        context = resolve_context(context)
        code = expect(signedness, IntegerType.Signedness).value
        return IntegerType._wrap(context, context._types.integer(width, code))

    @staticmethod
    def get_signless(width: int, context: Context | None = None) -> IntegerType:
        """`iN`"""
        return IntegerType.get(width, IntegerType.SIGNLESS, context)

    @staticmethod
    def get_signed(width: int, context: Context | None = None) -> IntegerType:
        """`siN`"""
        return IntegerType.get(width, IntegerType.SIGNED, context)

    @staticmethod
    def get_unsigned(width: int, context: Context | None = None) -> IntegerType:
        """`uiN`"""
        return IntegerType.get(width, IntegerType.UNSIGNED, context)

    @property
    def width(self) -> int:
        """The number of bits."""
        return self._raw.width()

    @property
    def signedness(self) -> Signedness:
        """How the highest bit is read."""
        return IntegerType.Signedness(self._raw.signedness())

    @property
    def is_signless(self) -> bool:
        """Whether it is `iN`."""
        return self.signedness is self.SIGNLESS

    @property
    def is_signed(self) -> bool:
        """Whether it is `siN`."""
        return self.signedness is self.SIGNED

    @property
    def is_unsigned(self) -> bool:
        """Whether it is `uiN`."""
        return self.signedness is self.UNSIGNED


class _NamedType(Type):
    @classmethod
    def get(cls: type[N], context: Context | None = None) -> N:
        """The one type of this class."""
        context = resolve_context(context)
        return cls._wrap(context, context._types.named(cls.type_name.removeprefix("builtin.")))


class IndexType(_NamedType, kind="builtin.index"):
    """`index`"""


class NoneType(_NamedType, kind="builtin.none"):
    """`none`"""


class FloatType(_NamedType):
    """Any float type."""

    @property
    def width(self) -> int:
        """The number of bits."""
        return self._raw.width()


class Float4E2M1FNType(FloatType, kind="builtin.f4E2M1FN"):
    """`f4E2M1FN`"""


class Float6E2M3FNType(FloatType, kind="builtin.f6E2M3FN"):
    """`f6E2M3FN`"""


class Float6E3M2FNType(FloatType, kind="builtin.f6E3M2FN"):
    """`f6E3M2FN`"""


class Float8E3M4Type(FloatType, kind="builtin.f8E3M4"):
    """`f8E3M4`"""


class Float8E4M3Type(FloatType, kind="builtin.f8E4M3"):
    """`f8E4M3`"""


class Float8E4M3FNType(FloatType, kind="builtin.f8E4M3FN"):
    """`f8E4M3FN`"""


class Float8E4M3FNUZType(FloatType, kind="builtin.f8E4M3FNUZ"):
    """`f8E4M3FNUZ`"""


class Float8E4M3B11FNUZType(FloatType, kind="builtin.f8E4M3B11FNUZ"):
    """`f8E4M3B11FNUZ`"""


class Float8E5M2Type(FloatType, kind="builtin.f8E5M2"):
    """`f8E5M2`"""


class Float8E5M2FNUZType(FloatType, kind="builtin.f8E5M2FNUZ"):
    """`f8E5M2FNUZ`"""


class Float8E8M0FNUType(FloatType, kind="builtin.f8E8M0FNU"):
    """`f8E8M0FNU`"""


class BF16Type(FloatType, kind="builtin.bf16"):
    """`bf16`"""


class F16Type(FloatType, kind="builtin.f16"):
    """`f16`"""


class FloatTF32Type(FloatType, kind="builtin.tf32"):
    """`tf32`"""


class F32Type(FloatType, kind="builtin.f32"):
    """`f32`"""


class F64Type(FloatType, kind="builtin.f64"):
    """`f64`"""


class F80Type(FloatType, kind="builtin.f80"):
    """`f80`"""


class F128Type(FloatType, kind="builtin.f128"):
    """`f128`"""


FloatType._KINDS = tuple(it.type_name for it in FloatType.__subclasses__())


class ComplexType(Type, kind="builtin.complex"):
    """`complex<f32>`"""

    @staticmethod
    def get(element_type: Type, /) -> ComplexType:
        """The type whose two parts are integers or floats of this type."""
        expect(element_type, Type)
        if not IntegerType.isinstance(element_type) and not FloatType.isinstance(element_type):
            raise ValueError(
                f"invalid '{Type(element_type)!r}' and expected floating point or integer type."
            )
        context = element_type.context
        return ComplexType._wrap(context, context._types.complex(element_type))

    @property
    def element_type(self) -> Any:
        """The type of each part."""
        return wrap_type(self.context, self._raw.element())


class TupleType(Type, kind="builtin.tuple"):
    """`tuple<i32, f32>`"""

    @staticmethod
    def get_tuple(elements: Sequence[Type], context: Context | None = None) -> TupleType:
        """The tuple of these types."""
        context = resolve_context(context)
        return TupleType._wrap(context, context._types.tuple(list(elements)))

    def get_type(self, pos: int) -> Any:
        """The type at a position."""
        return wrap_type(self.context, self._raw.members()[0][pos])

    @property
    def num_types(self) -> int:
        """How many types it has."""
        return len(self._raw.members()[0])


class FunctionType(Type, kind="builtin.function"):
    """`(i32) -> f32`"""

    @staticmethod
    def get(
        inputs: Sequence[Type], results: Sequence[Type], context: Context | None = None
    ) -> FunctionType:
        """The type of functions from `inputs` to `results`."""
        context = resolve_context(context)
        return FunctionType._wrap(context, context._types.function(list(inputs), list(results)))

    @property
    def inputs(self) -> list[Any]:
        """The types of the arguments."""
        return [wrap_type(self.context, raw) for raw in self._raw.members()[0]]

    @property
    def results(self) -> list[Any]:
        """The types of the results."""
        return [wrap_type(self.context, raw) for raw in self._raw.members()[1]]


class OpaqueType(Type, kind="builtin.opaque"):
    """A type of a dialect that is not registered."""

    @staticmethod
    def get(dialect_namespace: str, buffer: str, context: Context | None = None) -> OpaqueType:
        """`!dialect_namespace.buffer`"""
        context = resolve_context(context)
        return OpaqueType._wrap(context, context._types.opaque(dialect_namespace, buffer))

    @property
    def dialect_namespace(self) -> str:
        """The name of its dialect."""
        return self._raw.opaque()[0]

    @property
    def data(self) -> str:
        """The text after that."""
        return self._raw.opaque()[1]
