"""Whole modules, and the symbols in them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator

from .._typing import Any
from . import _operations
from ._attributes import ArrayAttr, Attribute, DictAttr, StringAttr, SymbolRefAttr
from ._base import expect
from ._blocks import Block
from ._context import Context
from ._diagnostics import MLIRError
from ._locations import Location, resolve_location
from ._operations import Operation, _OperationBase


class Module:
    """A top-level `builtin.module`. It is erased when nothing refers to it or into it."""

    def __init__(self, operation: _OperationBase) -> None:
        self.operation = expect(operation, _OperationBase).operation

    @staticmethod
    def create(loc: Location | None = None) -> Module:
        """An empty module."""
        op = _operations.create(("builtin.module", resolve_location(loc), [], [], [], [], 1), False)
        op._add_block()
        return Module(op)

    @staticmethod
    def parse(asm: str | bytes, context: Context | None = None) -> Module:
        """Parses and verifies a text."""
        return Module(_operations.parse(asm, "-", context, "Unable to parse module assembly"))

    @staticmethod
    def parseFile(path: str | os.PathLike[str], context: Context | None = None) -> Module:
        """Parses and verifies a file."""
        failure = "Unable to parse module assembly"
        try:
            with open(path, "rb") as file:
                data = file.read()
        except OSError as error:
            raise MLIRError(f"{failure}: {error}") from error
        return Module(_operations.parse(data, os.fspath(path), context, failure))

    @property
    def context(self) -> Context:
        """The context that owns it."""
        return self.operation.context

    @property
    def body(self) -> Block:
        """Its block."""
        return self.operation._entry_block()

    def dump(self) -> None:
        """Writes it to `sys.stderr`."""
        sys.stderr.write(str(self))

    def __str__(self) -> str:
        return str(self.operation)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self.operation == other.operation

    def __hash__(self) -> int:
        return hash(self.operation)


def operation_of(given: Module | _OperationBase) -> Operation:
    """The op of a module or of a view."""
    return (given if isinstance(given, Module) else expect(given, _OperationBase)).operation


def _children(op: Operation) -> Iterator[Operation]:
    return (Operation._wrap(op.context, raw) for raw in op._raw.children())


def _renamed(attr: Any, old: str, new: str) -> Attribute:
    context = attr.context
    if SymbolRefAttr.isinstance(attr):
        root, *nested = SymbolRefAttr(attr).value
        return SymbolRefAttr.get([new if root == old else root, *nested], context)
    if isinstance(attr, ArrayAttr):
        return ArrayAttr.get([_renamed(element, old, new) for element in attr], context)
    if isinstance(attr, DictAttr):
        return DictAttr.get({it.name: _renamed(it.attr, old, new) for it in attr}, context)
    return expect(attr, Attribute)


class SymbolTable:
    """The symbols directly in an op, by name."""

    def __init__(self, operation: _OperationBase, /) -> None:
        self._table = operation_of(operation)
        if not self._table._raw.is_symbol_table():
            raise TypeError("Operation is not a Symbol Table.")

    def _find(self, name: str) -> Operation | None:
        found = self._table._raw.symbol(name)
        return None if found is None else Operation._wrap(self._table.context, found)

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def __getitem__(self, name: str) -> Any:
        found = self._find(name)
        if found is None:
            raise KeyError(f"Symbol '{name}' not in the symbol table.")
        return found.opview

    def __delitem__(self, name: str) -> None:
        self[name].operation.erase()

    def erase(self, operation: _OperationBase) -> None:
        """Erases a symbol."""
        operation_of(operation).erase()

    def insert(self, operation: _OperationBase) -> StringAttr:
        """Adds a symbol, under a new name if its own is taken, and gives the name."""
        op, body = operation_of(operation), self._table._entry_block()
        self.get_symbol_name(op)
        if op.parent != self._table:
            terminator = body._raw.terminator()
            before = None if terminator is None else Operation._wrap(op.context, terminator)
            op._raw = op._raw.move_to((body, before), False)
        op._raw.make_symbol_unique()
        return self.get_symbol_name(op)

    @staticmethod
    def get_symbol_name(symbol: _OperationBase) -> StringAttr:
        """The name of a symbol."""
        name = operation_of(symbol).attributes.get("sym_name")
        if name is None:
            raise ValueError("Expected operation to have a symbol name.")
        return StringAttr(name)

    @staticmethod
    def set_symbol_name(symbol: _OperationBase, name: str) -> None:
        """Renames a symbol, but not its uses."""
        context = SymbolTable.get_symbol_name(symbol).context
        symbol.operation.attributes["sym_name"] = StringAttr.get(name, context)

    @staticmethod
    def get_visibility(symbol: _OperationBase) -> StringAttr:
        """The visibility that a symbol states."""
        visibility = operation_of(symbol).attributes.get("sym_visibility")
        if visibility is None:
            raise ValueError("Expected operation to have a symbol visibility.")
        return StringAttr(visibility)

    @staticmethod
    def set_visibility(symbol: _OperationBase, visibility: str) -> None:
        """Makes a symbol `public`, `private` or `nested`."""
        if visibility not in ("public", "private", "nested"):
            raise ValueError("Expected visibility to be 'public', 'private' or 'nested'")
        context = SymbolTable.get_symbol_name(symbol).context
        symbol.operation.attributes["sym_visibility"] = StringAttr.get(visibility, context)

    @staticmethod
    def replace_all_symbol_uses(old_symbol: str, new_symbol: str, from_op: _OperationBase) -> None:
        """Renames the uses in an op, but not those inside other symbol tables in it."""
        root = operation_of(from_op)
        pending = list(_children(root)) if root._raw.is_symbol_table() else [root]
        while pending:
            op = pending.pop()
            for name, attr in op.attributes.items():
                if (renamed := _renamed(attr, old_symbol, new_symbol)) != attr:
                    op.attributes[name] = renamed
            if not op._raw.is_symbol_table():
                pending += _children(op)

    @staticmethod
    def walk_symbol_tables(
        from_op: _OperationBase,
        all_sym_uses_visible: bool,
        callback: Callable[[Operation, bool], object],
    ) -> None:
        """Calls `callback` with each table, the inner ones first, and whether all uses are seen."""
        op = operation_of(from_op)
        is_table = op._raw.is_symbol_table()
        is_private = str(op.attributes.get("sym_visibility")) == '"private"'
        is_hidden = not is_table or is_private or "sym_name" not in op.attributes
        visible = all_sym_uses_visible or is_hidden
        for child in _children(op):
            SymbolTable.walk_symbol_tables(child, visible, callback)
        if is_table:
            callback(op, visible)
