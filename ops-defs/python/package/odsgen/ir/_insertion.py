"""Where new ops go."""

from __future__ import annotations

from .._typing import TYPE_CHECKING, Literal
from . import _blocks, _operations
from ._base import class_property, expect, surroundings

if TYPE_CHECKING:
    from .. import _native


class InsertionPoint:
    """The end of a block, or the place before an op. Inside `with point:` new ops go there."""

    def __init__(
        self,
        block: _blocks.Block | _operations._OperationBase | None = None,
        *,
        beforeOperation: _operations._OperationBase | None = None,
    ) -> None:
        given = beforeOperation if block is None else block
        self._place: _native.Place
        if isinstance(given, _operations._OperationBase):
            self._place = (given.operation.block, given.operation)
        else:
            self._place = (expect(given, _blocks.Block), None)

    @class_property
    @staticmethod
    def current() -> InsertionPoint:
        """The default place of this thread."""
        point = surroundings.frames[-1][3]
        if point is None:
            raise ValueError("No current InsertionPoint")
        return point

    def __enter__(self) -> InsertionPoint:
        surroundings.enter(self, self.block.context, point=self)
        return self

    def __exit__(self, *exception: object) -> None:
        surroundings.leave(self)

    @staticmethod
    def _before(block: _blocks.Block, op: _native.Op | None) -> InsertionPoint:
        return InsertionPoint(
            block if op is None else _operations.Operation._wrap(block.context, op)
        )

    @staticmethod
    def at_block_begin(block: _blocks.Block) -> InsertionPoint:
        """The place before what is now the first op of a block."""
        return InsertionPoint._before(block, expect(block, _blocks.Block)._raw.op_at(0))

    @staticmethod
    def at_block_terminator(block: _blocks.Block) -> InsertionPoint:
        """The place before the terminator of a block."""
        terminator = expect(block, _blocks.Block)._raw.terminator()
        if terminator is None:
            raise ValueError("Block has no terminator")
        return InsertionPoint._before(block, terminator)

    @staticmethod
    def after(operation: _operations._OperationBase) -> InsertionPoint:
        """The place before what now follows an op."""
        op = expect(operation, _operations._OperationBase).operation
        return InsertionPoint._before(op.block, op._raw.next())

    @property
    def block(self) -> _blocks.Block:
        """The block that it is in."""
        return self._place[0]

    @property
    def ref_operation(self) -> _operations.Operation | None:
        """The op that it is before, unless it is at the end."""
        return self._place[1]

    def insert(self, operation: _operations._OperationBase) -> None:
        """Puts an op here that is in no block."""
        op = expect(operation, _operations._OperationBase).operation
        if op.attached:
            raise ValueError("Attempt to insert operation that is already attached")
        op._raw = op._raw.move_to(self._place, False)


def resolve_place(ip: InsertionPoint | Literal[False] | None) -> _native.Place | None:
    """The place that was given, or else the default one. `False` asks for none."""
    point = surroundings.frames[-1][3] if ip is None else ip
    if point is None or point is False:
        return None
    return (point if ip is None else expect(point, InsertionPoint))._place
