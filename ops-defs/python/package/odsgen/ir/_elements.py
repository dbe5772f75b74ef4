"""Attributes that hold a whole tensor or vector, and how buffers hold the same."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from .._typing import Any
from ._attributes import Attribute, FloatAttr, wrap_attribute
from ._base import expect
from ._context import Context, resolve_context
from ._shaped import RankedTensorType, ShapedType
from ._types import FloatType, IndexType, IntegerType, Type

# The formats of the buffer protocol, as in `struct`, for the types that have one of their own.
_FORMATS = {
    "f16": "e",
    "f32": "f",
    "f64": "d",
    "complex<f32>": "Zf",
    "complex<f64>": "Zd",
    "i1": "?",
}
_SIGNED = {8: "b", 16: "h", 32: "i", 64: "q"}
_NUMPY_NAMES = {"Zf": "F", "Zd": "D"}


def format_of(element: Type) -> str:
    """The format for elements of a type. Floats that have none are seen as their bits."""
    if str(element) in _FORMATS:
        return _FORMATS[str(element)]
    element = element.maybe_downcast()
    if isinstance(element, IndexType):
        return "q"
    if isinstance(element, (IntegerType, FloatType)) and element.width in _SIGNED:
        is_unsigned = isinstance(element, FloatType) or element.is_unsigned
        return _SIGNED[element.width].upper() if is_unsigned else _SIGNED[element.width]
    raise TypeError(f"no buffer can hold elements of type {element}")


def format_in(view: memoryview) -> str:
    """The format of a buffer, with one letter for each size of integer."""
    if view.format[0] in ">!" or sys.byteorder != "little":
        raise ValueError("the buffer must be little-endian")
    code = view.format.lstrip("@=<")
    if code in ("l", "n"):
        return _SIGNED[view.itemsize * 8]
    return _SIGNED[view.itemsize * 8].upper() if code in ("L", "N") else code


def to_numpy(data: bytes, shape: Sequence[int], element: Type) -> Any:
    """A new NumPy array. If `data` has one element, that is repeated."""
    import numpy

    code = format_of(element)
    flat = numpy.frombuffer(data, _NUMPY_NAMES.get(code, code))
    return numpy.full(shape, flat[0]) if flat.size == 1 else flat.reshape(shape).copy()


def _type_in(view: memoryview, signless: bool, context: Context) -> Type:
    code = format_in(view)
    names = {known: name for name, known in _FORMATS.items()}
    if code in names:
        return expect(Type.parse(names[code], context), Type)
    if code.lower() not in _SIGNED.values():
        raise ValueError(f"unimplemented array format conversion from format: {view.format}")
    prefix = "i" if signless else "si" if code.islower() else "ui"
    return expect(Type.parse(f"{prefix}{view.itemsize * 8}", context), Type)


def _static(shaped_type: Type) -> ShapedType:
    if (
        not ShapedType.isinstance(expect(shaped_type, Type))
        or not ShapedType(shaped_type).has_static_shape
    ):
        raise ValueError(
            f"Expected a static ShapedType for the shaped_type parameter: {Type(shaped_type)!r}"
        )
    return ShapedType(shaped_type)


class DenseElementsAttr(Attribute, kind="builtin.dense_int_or_fp_elements"):
    """`dense<[1, 2]> : tensor<2xi32>`. `numpy.array` reads one."""

    @staticmethod
    def get(
        array: Any = None,
        signless: bool | Type | None = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
        *,
        attrs: Sequence[Attribute] | None = None,
    ) -> Any:
        """A copy of a buffer, or of a list of attributes.

        `type` is that of the elements or of the whole, and by default follows from the data.
        """
        if attrs is not None or isinstance(array, (list, tuple)):
            whole = signless if isinstance(signless, Type) else type
            return DenseElementsAttr._of_attributes(list(array if attrs is None else attrs), whole)
        view = memoryview(array)
        whole = type or _type_in(view, bool(signless), resolve_context(context))
        if not ShapedType.isinstance(expect(whole, Type)):
            whole = RankedTensorType.get(view.shape or () if shape is None else shape, whole)
        elif shape is not None:
            raise ValueError("Shape can only be specified explicitly when the type is not shaped")
        raw = whole.context._attributes.dense_bytes(_static(whole), view.tobytes())
        return wrap_attribute(whole.context, raw)

    @staticmethod
    def _of_attributes(values: list[Attribute], whole: Type | None) -> Any:
        if not values:
            raise ValueError("Attributes list must be non-empty.")
        types = [expect(value, Attribute).type for value in values]
        shaped = _static(whole or RankedTensorType.get([len(values)], types[0]))
        for found in types:
            if found != shaped.element_type:
                raise ValueError(
                    "All attributes must be of the same type and match the type parameter: "
                    f"expected={Type(shaped)!r}, but got={Type(found)!r}"
                )
        return wrap_attribute(shaped.context, shaped.context._attributes.dense(shaped, values))

    @staticmethod
    def get_splat(shaped_type: Type, element_attr: Attribute) -> Any:
        """The attribute in which every element is `element_attr`."""
        kind = expect(element_attr, Attribute)._raw.kind()
        if not kind.startswith("builtin.integer") and not FloatAttr.isinstance(element_attr):
            raise ValueError(
                f"Illegal element type for DenseElementsAttr: {Attribute(element_attr)!r}"
            )
        if _static(shaped_type).element_type != element_attr.type:
            raise ValueError(
                "Shaped element type and attribute type must be equal: "
                f"shaped={Type(shaped_type)!r}, element={Attribute(element_attr)!r}"
            )
        return DenseElementsAttr._of_attributes([element_attr], shaped_type)

    @property
    def is_splat(self) -> bool:
        """Whether all elements are the same."""
        return self._raw.splat() is not None

    def get_splat_value(self) -> Any:
        """The attribute that every element is."""
        raw = self._raw.splat()
        if raw is None:
            raise ValueError("get_splat_value called on a non-splat attribute")
        return wrap_attribute(self.context, raw)

    def __len__(self) -> int:
        import math

        return math.prod(ShapedType(self.type).shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        shaped = ShapedType(self.type)
        array = to_numpy(self._raw.data(), shaped.shape, shaped.element_type)
        return array if dtype is None else array.astype(dtype)

    def _element(self, index: int) -> Any:
        if not -len(self) <= index < len(self):
            raise IndexError("attempt to access out of bounds element")
        return wrap_attribute(self.context, self._raw.element(index % len(self))).value


class DenseIntElementsAttr(DenseElementsAttr, kind="builtin.dense_int_or_fp_elements:int"):
    """Dense integers, by their position in row-major order."""

    def __getitem__(self, index: int) -> int:
        return expect(self._element(index), int)


class DenseFPElementsAttr(DenseElementsAttr, kind="builtin.dense_int_or_fp_elements:float"):
    """Dense floats, by their position in row-major order."""

    def __getitem__(self, index: int) -> float:
        return expect(self._element(index), float)


class DenseResourceElementsAttr(Attribute, kind="builtin.dense_resource_elements"):
    """`dense_resource<name> : tensor<2xi32>`"""

    @staticmethod
    def get_from_buffer(
        array: Any,
        name: str,
        type: Type,
        alignment: int | None = None,
        is_mutable: bool = False,
        context: Context | None = None,
    ) -> DenseResourceElementsAttr:
        """A resource with a copy of a buffer."""
        view, shaped = memoryview(array), _static(type)
        make = shaped.context._attributes
        raw = make.resource(shaped, name, view.tobytes(), alignment or view.itemsize)
        return DenseResourceElementsAttr._wrap(shaped.context, raw)
