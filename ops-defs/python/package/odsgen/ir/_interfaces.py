"""Asks an op's definition for its result types."""

from __future__ import annotations

from collections.abc import Sequence

from .._typing import Any
from . import _operations
from ._attributes import DictAttr
from ._context import Context, resolve_context
from ._diagnostics import MLIRError
from ._locations import Location
from ._operations import Operation, OpView, _OperationBase
from ._types import Type


class InferTypeOpInterface:
    """An op, or the class of one, whose result types follow from its other parts."""

    def __init__(
        self, object: _OperationBase | type[OpView], context: Context | None = None
    ) -> None:
        self._op = object.operation if isinstance(object, _OperationBase) else None
        self._class = object if self._op is None else type(self._op.opview)
        self._context = resolve_context(context) if self._op is None else self._op.context
        if getattr(self._class, "_ODS_INFERS_FROM", None) is None:
            raise ValueError("the operation does not implement InferTypeOpInterface")

    @property
    def operation(self) -> Operation:
        """The op."""
        if self._op is None:
            raise TypeError("Cannot get an operation from a static interface")
        return self._op

    @property
    def opview(self) -> Any:
        """The op as the class of its kind."""
        return self.operation.opview

    def inferReturnTypes(
        self,
        operands: Sequence[Any] | None = None,
        attributes: DictAttr | None = None,
        properties: None = None,
        regions: None = None,
        context: Context | None = None,
        loc: Location | None = None,
    ) -> list[Type]:
        """The result types that an op with these parts would have."""
        groups = [
            it if isinstance(it, Sequence) else [it] for it in operands or () if it is not None
        ]
        values = [_operations.value_of(member) for group in groups for member in group]
        entries = {entry.name: entry.attr for entry in attributes or ()}
        name, place = (
            getattr(self._class, "OPERATION_NAME", ""),
            loc or Location.unknown(self._context),
        )
        try:
            trial = Operation.create(
                name, None, values, entries, loc=place, ip=False, infer_type=True
            )
        except MLIRError as error:
            raise ValueError("Failed to infer result types") from error
        types = trial.results.types
        trial.erase()
        return types
