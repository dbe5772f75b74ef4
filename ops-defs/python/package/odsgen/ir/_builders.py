"""Turns plain Python values into the attributes that an op's definition asks for.

Generated classes name a *conversion* for each attribute: words such as `array int i64`, of which
the first picks the class and the rest say what it holds.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from .._typing import Any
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

Converter = Callable[[Any, Context], Any]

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
    known = context._named_types
    if name not in known:
        known[name] = context._unpack(context._types.parse(name), "Unable to parse type")
    return Type._wrap(context, known[name])


def _list(value: Any) -> list[Any]:
    if isinstance(value, str):
        raise TypeError(f"expected a list, but got the string {value!r}")
    return list(value)


def _obvious(value: Any, context: Context) -> Any:
    for classes, conversion in _OBVIOUS:
        if isinstance(value, classes):
            return convert(conversion, value, context)
    raise TypeError(f"expected an attribute, but got {type(value).__name__}")


def _symbol(value: Any, context: Context) -> Attribute:
    if isinstance(value, str):
        return FlatSymbolRefAttr.get(value, context)
    return SymbolRefAttr.get(value, context)


def _dictionary(value: Any, context: Context) -> Attribute:
    entries = {name: convert("any", entry, context) for name, entry in dict(value).items()}
    return DictAttr.get(entries, context)


def _case(storage: str, name: str, value: Any, context: Context) -> Any:
    if isinstance(value, str):
        return Attribute.parse(f"#{name}<{value}>", context)
    number = convert(f"int {storage}", value, context)
    return wrap_attribute(context, context._attributes.defined(name, [number]))


def _elements(inner: str, value: Any, context: Context) -> Attribute:
    elements = [convert(inner, element, context) for element in _list(value)]
    shaped = RankedTensorType.get([len(elements)], _type(inner.partition(" ")[2], context))
    return DenseElementsAttr._wrap(context, context._attributes.dense(shaped, elements))


def _function_for(conversion: str) -> Converter:
    word, _, rest = conversion.partition(" ")
    if word == "dense":
        element = "i1" if rest == "bool" else rest.partition(" ")[2]
        array = Attribute._CLASSES[f"builtin.dense_array:{element}"]
        return lambda value, context: array.get(_list(value), context)
    storage, _, name = rest.partition(" ")
    functions: dict[str, Converter] = {
        "any": _obvious,
        "array": lambda value, cx: ArrayAttr.get(
            [convert(rest, it, cx) for it in _list(value)], cx
        ),
        "bool": BoolAttr.get,
        "dict": _dictionary,
        "elements": lambda value, cx: _elements(rest, value, cx),
        "enum": lambda value, cx: _case(storage, name, value, cx),
        "float": lambda value, cx: FloatAttr.get(_type(rest, cx), value),
        "int": lambda value, cx: IntegerAttr.get(_type(rest, cx), value),
        "map": lambda value, _: AffineMapAttr.get(value),
        "set": lambda value, _: IntegerSetAttr.get(value),
        "str": StringAttr.get,
        "symbol": _symbol,
        "type": TypeAttr.get,
        "unit": lambda value, cx: UnitAttr.get(cx) if value else None,
    }
    return functions[word]


_functions: dict[str, Converter] = {}


def convert(conversion: str, value: Any, context: Context) -> Any:
    """The attribute for `value`, which may be one already. An absent unit attribute is `None`."""
    if isinstance(value, Attribute):
        return value
    if conversion not in _functions:
        _functions[conversion] = _function_for(conversion)
    return _functions[conversion](value, context)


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
