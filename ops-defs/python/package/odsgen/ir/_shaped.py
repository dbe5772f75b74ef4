"""Vectors, tensors and memrefs. `get` and `get_unchecked` both refuse a type that is not valid."""

from __future__ import annotations

from collections.abc import Sequence

from .._typing import TYPE_CHECKING, Any, TypeVar
from ._affine import AffineMap, AffineMapAttr
from ._attributes import Attribute, StridedLayoutAttr, wrap_attribute
from ._base import expect
from ._context import Context
from ._diagnostics import MLIRError
from ._locations import Location
from ._types import Type, wrap_type

if TYPE_CHECKING:
    from .. import _native

S = TypeVar("S", bound="ShapedType")

DYNAMIC = -(2**63)


def _types_of(element_type: Type) -> _native.Types:
    return expect(element_type, Type).context._types


class ShapedType(Type):
    """A vector, a tensor or a memref."""

    _KINDS = tuple(
        f"builtin.{name}"
        for name in ("vector", "tensor", "unranked_tensor", "memref", "unranked_memref")
    )

    @classmethod
    def _checked(cls: type[S], element_type: Type, raw: _native.Type, loc: Location | None) -> S:
        context = element_type.context
        try:
            context._unpack(raw.check(), "Invalid type")
        except MLIRError as error:
            for diagnostic in error.error_diagnostics:
                diagnostic.location = loc or Location.current or diagnostic.location
            raise MLIRError(error.message, error.error_diagnostics) from None
        return cls._wrap(context, raw)

    @property
    def element_type(self) -> Any:
        """The type of its elements."""
        return wrap_type(self.context, self._raw.element())

    @property
    def has_rank(self) -> bool:
        """Whether the number of its dimensions is known."""
        return self._raw.shape() is not None

    @property
    def shape(self) -> list[int]:
        """The size of each dimension, which may be `get_dynamic_size()`."""
        shape = self._raw.shape()
        if shape is None:
            raise ValueError("calling this method requires that the type has a rank.")
        return shape

    @property
    def rank(self) -> int:
        """The number of its dimensions."""
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        """Whether all its sizes are known."""
        return self.has_rank and DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        """The size of one dimension."""
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        """Whether the size of a dimension is `?`."""
        return self.shape[dim] == DYNAMIC

    def is_static_dim(self, dim: int) -> bool:
        """Whether the size of a dimension is known."""
        return self.shape[dim] != DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        """Whether a number stands for `?`."""
        return dim_size == DYNAMIC

    @staticmethod
    def is_static_size(dim_size: int) -> bool:
        """Whether a number does not stand for `?`."""
        return dim_size != DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        """The number that stands for `?`."""
        return DYNAMIC

    is_dynamic_stride_or_offset = is_dynamic_size
    is_static_stride_or_offset = is_static_size
    get_dynamic_stride_or_offset = get_dynamic_size


class VectorType(ShapedType, kind="builtin.vector"):
    """`vector<4x[8]xf32>`"""

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] | None = None,
        loc: Location | None = None,
    ) -> VectorType:
        """Scalable dimensions are given by a flag for each dimension, or by their positions."""
        if scalable is not None and scalable_dims is not None:
            raise ValueError("'scalable' and 'scalable_dims' kwargs are mutually exclusive.")
        if any(not 0 <= position < len(shape) for position in scalable_dims or ()):
            raise ValueError("Scalable dimension index out of bounds.")
        if scalable is None:
            scalable = [position in (scalable_dims or ()) for position in range(len(shape))]
        raw = _types_of(element_type).vector(list(shape), element_type, list(map(bool, scalable)))
        return VectorType._checked(element_type, raw, loc)

    @staticmethod
    def get_unchecked(*parts: Any, context: Context | None = None, **named: Any) -> VectorType:
        """As `get`."""
        return VectorType.get(*parts, **named)

    @property
    def scalable(self) -> bool:
        """Whether any dimension is scalable."""
        return any(self._raw.scalable())

    @property
    def scalable_dims(self) -> list[bool]:
        """Whether each dimension is scalable."""
        return self._raw.scalable()


class RankedTensorType(ShapedType, kind="builtin.tensor"):
    """`tensor<4x?xf32>`"""

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        encoding: Attribute | None = None,
        loc: Location | None = None,
    ) -> RankedTensorType:
        """The tensor type of this shape."""
        raw = _types_of(element_type).tensor(list(shape), element_type, encoding)
        return RankedTensorType._checked(element_type, raw, loc)

    @staticmethod
    def get_unchecked(
        *parts: Any, context: Context | None = None, **named: Any
    ) -> RankedTensorType:
        """As `get`."""
        return RankedTensorType.get(*parts, **named)

    @property
    def encoding(self) -> Any:
        """Its encoding, or `None`."""
        raw = self._raw.encoding()
        return raw and wrap_attribute(self.context, raw)


class UnrankedTensorType(ShapedType, kind="builtin.unranked_tensor"):
    """`tensor<*xf32>`"""

    @staticmethod
    def get(element_type: Type, loc: Location | None = None) -> UnrankedTensorType:
        """The type of tensors of any rank."""
        raw = _types_of(element_type).tensor(None, element_type, None)
        return UnrankedTensorType._checked(element_type, raw, loc)

    @staticmethod
    def get_unchecked(element_type: Type, context: Context | None = None) -> UnrankedTensorType:
        """As `get`."""
        return UnrankedTensorType.get(element_type)


class _BaseMemRefType(ShapedType):
    @property
    def memory_space(self) -> Any:
        """Its memory space, or `None` for the default one."""
        raw = self._raw.memory_space()
        return raw and wrap_attribute(self.context, raw)


class MemRefType(_BaseMemRefType, kind="builtin.memref"):
    """`memref<4x?xf32>`"""

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
    ) -> MemRefType:
        """The memref type of this shape."""
        if layout is not None and not any(
            kind.isinstance(expect(layout, Attribute))
            for kind in (AffineMapAttr, StridedLayoutAttr)
        ):
            raise ValueError(f"{layout} is not a layout")
        raw = _types_of(element_type).memref(list(shape), element_type, layout, memory_space)
        return MemRefType._checked(element_type, raw, loc)

    @staticmethod
    def get_unchecked(*parts: Any, context: Context | None = None, **named: Any) -> MemRefType:
        """As `get`."""
        return MemRefType.get(*parts, **named)

    @property
    def layout(self) -> Any:
        """Its layout. The default one is an identity map."""
        raw = self._raw.layout()
        if raw is None:
            return AffineMapAttr.get(AffineMap.get_identity(self.rank, self.context))
        return wrap_attribute(self.context, raw)

    @property
    def affine_map(self) -> AffineMap:
        """Its layout as a map. Each `?` of a strided layout is a symbol."""
        if isinstance(self.layout, AffineMapAttr):
            return self.layout.value
        return AffineMap._of_strides(self.context, *self.get_strides_and_offset(), DYNAMIC)

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        """The stride of each dimension, and the offset."""
        found = self._raw.strides_and_offset()
        if found is None:
            raise RuntimeError("Failed to extract strides and offset from memref.")
        return found


class UnrankedMemRefType(_BaseMemRefType, kind="builtin.unranked_memref"):
    """`memref<*xf32>`"""

    @staticmethod
    def get(
        element_type: Type, memory_space: Attribute | None, loc: Location | None = None
    ) -> UnrankedMemRefType:
        """The type of memrefs of any rank."""
        raw = _types_of(element_type).memref(None, element_type, None, memory_space)
        return UnrankedMemRefType._checked(element_type, raw, loc)

    @staticmethod
    def get_unchecked(
        element_type: Type, memory_space: Attribute | None, context: Context | None = None
    ) -> UnrankedMemRefType:
        """As `get`."""
        return UnrankedMemRefType.get(element_type, memory_space)
