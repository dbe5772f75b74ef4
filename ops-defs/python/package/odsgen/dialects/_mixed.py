"""Lists whose entries are numbers or values, which an op stores as an attribute and operands."""

from __future__ import annotations

import operator
from collections.abc import Iterable

from .. import ir
from .._typing import Any
from ._support import value_of

DYNAMIC = ir.ShapedType.get_dynamic_size()


def is_value(given: object) -> bool:
    """Whether it is a value, or an op that stands for one."""
    return isinstance(given, (ir.Value, ir._OperationBase))


def split(entries: Iterable[Any] | None) -> tuple[list[ir.Value], list[int]]:
    """The values, and the numbers with `DYNAMIC` in the place of each value."""
    values, numbers = [], []
    for entry in () if entries is None else entries:
        if is_value(entry):
            values.append(value_of(entry))
            numbers.append(DYNAMIC)
        else:
            numbers.append(operator.index(entry))
    return values, numbers


def split_scalable(entries: Iterable[Any] | None) -> tuple[list[ir.Value], list[int], list[bool]]:
    """As `split`, and for each entry whether it stands in a list of its own, as `[4]` does."""
    plain, scalable = [], []
    for entry in () if entries is None else entries:
        is_scalable = isinstance(entry, (list, tuple, ir.ArrayAttr))
        if is_scalable and len(entry) != 1:
            raise ValueError("a scalable size is a list of one entry")
        plain.append(entry[0] if is_scalable else entry)
        scalable.append(is_scalable)
    return *split(plain), scalable


def split_packed(given: Any) -> tuple[list[ir.Value], ir.Value | None, list[int] | None]:
    """As `split`, where one value may stand for the whole list. That comes in the middle."""
    if is_value(given):
        return [], value_of(given), None
    values, numbers = split(given)
    return values, None, numbers


def numbers(entries: Iterable[Any] | None) -> list[int] | None:
    """Integers, also from an attribute of another kind than the op stores."""
    return None if entries is None else [operator.index(entry) for entry in entries]
