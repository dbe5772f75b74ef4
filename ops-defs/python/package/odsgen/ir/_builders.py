"""Turns plain Python values into the attributes that an op's definition asks for.

Generated classes name a *conversion* for each attribute: words such as `array int i64`, of which
the first picks the class and the rest say what it holds.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ._affine import AffineMap, AffineMapAttr, IntegerSet, IntegerSetAttr
from ._attributes import (
    ArrayAttr,
    Attribute,
    BoolAttr,
    DictAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
    wrap_attribute,
)
from ._context import Context, resolve_context
from ._elements import DenseElementsAttr
from ._kinds import F
from ._shaped import RankedTensorType
from ._types import Type

# The classes whose values need no more than a look at their own class. A `bool` is also an `int`.
_OBVIOUS: tuple[tuple[Any, str], ...] = (
    (bool, "bool"),
    (int, "int i64"),
    (float, "float f64"),
    ((str, bytes), "str"),
    (Type, "type"),
    (AffineMap, "map"),
    (IntegerSet, "set"),
    (Mapping, "dict"),
    ((list, tuple), "array any"),
)


def _type(name: str, context: Context) -> Type:
    return Type._wrap(context, context._unpack(context._types.parse(name), "Unable to parse type"))


def convert(conversion: str, value: Any, context: Context) -> Any:
    """The attribute for `value`, which may be one already. An absent unit attribute is `None`."""
    if isinstance(value, Attribute):
        return value
    word, _, rest = conversion.partition(" ")
    if word in ("array", "dense", "elements") and isinstance(value, str):
        raise TypeError(f"expected a list, but got the string {value!r}")
    match word:
        case "int":
            return IntegerAttr.get(_type(rest, context), value)
        case "bool":
            return BoolAttr.get(value, context)
        case "str":
            return StringAttr.get(value, context)
        case "unit":
            return UnitAttr.get(context) if value else None
        case "array":
            return ArrayAttr.get([convert(rest, element, context) for element in value], context)
        case "dense":
            element = "i1" if rest == "bool" else rest.partition(" ")[2]
            return Attribute._CLASSES[f"builtin.dense_array:{element}"].get(value, context)
        case "float":
            return FloatAttr.get(_type(rest, context), value)
        case "type":
            return TypeAttr.get(value)
        case "symbol" if isinstance(value, str):
            return FlatSymbolRefAttr.get(value, context)
        case "symbol":
            return SymbolRefAttr.get(value, context)
        case "map":
            return AffineMapAttr.get(value)
        case "set":
            return IntegerSetAttr.get(value)
        case "dict":
            entries = {name: convert("any", entry, context) for name, entry in dict(value).items()}
            return DictAttr.get(entries, context)
        case "enum" if isinstance(value, str):
            return Attribute.parse(f"#{rest.partition(' ')[2]}<{value}>", context)
        case "enum":
            storage, _, name = rest.partition(" ")
            number = convert(f"int {storage}", value, context)
            return wrap_attribute(context, context._attributes.defined(name, [number]))
        case "elements":
            elements = [convert(rest, element, context) for element in value]
            shaped = RankedTensorType.get([len(elements)], _type(rest.partition(" ")[2], context))
            return DenseElementsAttr._wrap(context, context._attributes.dense(shaped, elements))
    for classes, obvious in _OBVIOUS:
        if isinstance(value, classes):
            return convert(obvious, value, context)
    raise TypeError(f"expected an attribute, but got {type(value).__name__}")


def _shipped() -> dict[str, str]:
    """The conversions for the constraints of `CommonAttrConstraints.td`."""
    table = {
        "AffineMapAttr": "map",
        "AffineMapArrayAttr": "array map",
        "ArrayAttr": "array any",
        "BoolAttr": "bool",
        "BoolArrayAttr": "array bool",
        "DenseBoolArrayAttr": "dense bool",
        "DictArrayAttr": "array dict",
        "DictionaryAttr": "dict",
        "FlatSymbolRefAttr": "symbol",
        "FlatSymbolRefArrayAttr": "array symbol",
        "I64SmallVectorArrayAttr": "array int i64",
        "IndexAttr": "int index",
        "IndexElementsAttr": "elements int index",
        "IndexListArrayAttr": "array array int i64",
        "IntegerSetAttr": "set",
        "StrAttr": "str",
        "StrArrayAttr": "array str",
        "SymbolNameAttr": "str",
        "SymbolRefAttr": "symbol",
        "SymbolRefArrayAttr": "array symbol",
        "TypeAttr": "type",
        "TypeArrayAttr": "array type",
        "UnitAttr": "unit",
    }
    for name in [f"{sign}{width}" for sign in ("i", "si", "ui") for width in (1, 8, 16, 32, 64)]:
        table[f"{name.upper()}Attr"] = f"int {name}"
    for name in ("i8", "i16", "i32", "i64", "f32", "f64"):
        number = f"float {name}" if name[0] == "f" else f"int {name}"
        table[f"{name.upper()}Attr"] = number
        table[f"{name.upper()}ArrayAttr"] = f"array {number}"
        table[f"{name.upper()}ElementsAttr"] = f"elements {number}"
        table[f"Dense{name.upper()}ArrayAttr"] = f"dense {number}"
    return table


_SHIPPED = _shipped()
_registered: dict[str, Callable[..., Any]] = {}


def build(kind: str, conversion: str, value: Any, context: Context) -> Any:
    """As `convert`, unless there is a builder for the constraint `kind`."""
    if kind in _registered and not isinstance(value, Attribute):
        return _registered[kind](value, context=context)
    return convert(_SHIPPED.get(kind, conversion), value, context)


class AttrBuilder:
    """The functions that make attributes from plain values, by the name of a constraint."""

    @staticmethod
    def contains(attribute_kind: str) -> bool:
        """Whether there is one."""
        return attribute_kind in _registered or attribute_kind in _SHIPPED

    @staticmethod
    def get(attribute_kind: str) -> Callable[..., Any]:
        """The function, which takes a value and `context`."""
        if attribute_kind in _registered:
            return _registered[attribute_kind]
        conversion = _SHIPPED[attribute_kind]
        return lambda value, context=None: convert(conversion, value, resolve_context(context))

    @staticmethod
    def insert(
        attribute_kind: str, attr_builder: Callable[..., Any], replace: bool = False
    ) -> None:
        """Adds one."""
        if AttrBuilder.contains(attribute_kind) and not replace:
            raise RuntimeError(f"Attribute builder for '{attribute_kind}' is already registered")
        _registered[attribute_kind] = attr_builder


def register_attribute_builder(kind: str, replace: bool = False) -> Callable[[F], F]:
    """Has the decorated function make the attributes for the constraint `kind`."""

    def register(builder: F) -> F:
        AttrBuilder.insert(kind, builder, replace)
        return builder

    return register
