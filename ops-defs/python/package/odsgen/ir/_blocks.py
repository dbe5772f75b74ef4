"""Regions and blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .._typing import TYPE_CHECKING, Any
from . import _operations, _values
from ._base import Listed, Wrapper, expect
from ._locations import Location, resolve_location
from ._types import Type

if TYPE_CHECKING:
    from .. import _native


class Region(Wrapper):
    """The blocks that an op holds. Iterating gives them."""

    __slots__ = ()
    _raw: _native.Region

    @property
    def blocks(self) -> BlockList:
        """Its blocks."""
        return BlockList(self)

    @property
    def owner(self) -> Any:
        """The op that holds it."""
        return _operations.wrap_view(self.context, self._raw.owner())

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    def _insert(
        self, index: int | None, types: Sequence[Type], locations: Sequence[Location] | None
    ) -> Block:
        if locations is None:
            locations = [resolve_location(None) for _ in types]
        if len(locations) != len(types):
            raise ValueError(f"Expected {len(types)} locations, got: {len(locations)}")
        return Block._wrap(
            self.context, self._raw.insert_block(index, list(types), list(locations))
        )


class Block(Wrapper):
    """Arguments, and ops that run in order. Iterating gives the ops."""

    __slots__ = ()
    _raw: _native.Block

    @staticmethod
    def create_at_start(
        parent: Region, arg_types: Sequence[Type] = (), arg_locs: Sequence[Location] | None = None
    ) -> Block:
        """A new first block of a region."""
        return expect(parent, Region)._insert(0, arg_types, arg_locs)

    def create_before(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        """A new block before this one."""
        return self.region._insert(self._raw.index(), arg_types, arg_locs)

    def create_after(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        """A new block after this one."""
        return self.region._insert(self._raw.index() + 1, arg_types, arg_locs)

    def append_to(self, region: Region) -> None:
        """Moves it to the end of a region."""
        self._raw = self._raw.move_to_end(region)

    def append(self, operation: _operations._OperationBase) -> None:
        """Moves an op to its end."""
        op = expect(operation, _operations._OperationBase).operation
        op._raw = op._raw.move_to((self, None), True)

    @property
    def region(self) -> Region:
        """The region that holds it."""
        return Region._wrap(self.context, self._raw.region())

    @property
    def owner(self) -> Any:
        """The op that holds it."""
        return self.region.owner

    @property
    def arguments(self) -> _values.BlockArgumentList:
        """Its arguments."""
        return _values.BlockArgumentList(self)

    def add_argument(self, type: Type, loc: Location) -> Any:
        """Adds a last argument."""
        return _values.wrap_value(self.context, self._raw.add_argument(type, loc))

    def erase_argument(self, index: int) -> None:
        """Removes an argument that nothing uses."""
        self._raw.erase_argument(index)

    @property
    def operations(self) -> OperationList:
        """Its ops."""
        return OperationList(self)

    @property
    def successors(self) -> BlockSuccessors:
        """The blocks that its terminator may go to."""
        return BlockSuccessors(self)

    @property
    def predecessors(self) -> BlockPredecessors:
        """The blocks that may go to it."""
        return BlockPredecessors(self)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.operations)

    def __str__(self) -> str:
        arguments = ", ".join(f"{it.get_name()}: {it.type}" for it in self.arguments)
        index = self._raw.index()
        header = f"^bb{index}({arguments}):" if arguments else f"^bb{index}:"
        sources = [f"^bb{at}" for at in sorted(it._raw.index() for it in self.predecessors)]
        if len(sources) > 1:
            header += f"  // {len(sources)} preds: {', '.join(sources)}"
        elif index > 0:
            header += f"  // pred: {sources[0]}" if sources else "  // no predecessors"
        lines = [f"  {line}\n" for op in self for line in str(op).split("\n")]
        return f"{header}\n{''.join(lines)}"


class _Blocks(Listed[Block]):
    def _item(self, raw: Any) -> Block:
        return Block._wrap(self._owner.context, raw)


class BlockList(_Blocks):
    """The blocks of a region."""

    _PART = "blocks"

    def _position(self, index: int, count: int) -> int:
        try:
            return super()._position(index, count)
        except IndexError:
            raise IndexError("attempt to access out of bounds block") from None

    def append(self, *args: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        """A new last block, whose arguments have these types."""
        return expect(self._owner, Region)._insert(None, args, arg_locs)


class BlockSuccessors(_Blocks):
    """The blocks that a block may go to."""

    _PART = "successors"


class BlockPredecessors(_Blocks):
    """The blocks that may go to a block."""

    _PART = "predecessors"


class OpSuccessors(_Blocks):
    """The blocks that an op may go to. Assigning to one changes the op."""

    _PART = "successors"

    def __setitem__(self, index: int, block: Block) -> None:
        self._owner._raw.set_successor(self._position(index, self._count()), block)


class RegionSequence(Listed[Region]):
    """The regions of an op."""

    _PART = "regions"

    def _item(self, raw: Any) -> Region:
        return Region._wrap(self._owner.context, raw)


class OperationList:
    """The ops of a block. Iterating skips those that are erased on the way."""

    def __init__(self, block: Block) -> None:
        self._block = block

    def __len__(self) -> int:
        return self._block._raw.op_count()

    def __iter__(self) -> Iterator[Any]:
        context, ops = self._block.context, self._block._raw.ops()
        return (_operations.wrap_view(context, raw) for raw in ops if raw.exists())

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        raw = self._block._raw.op_at(index)
        if raw is None:
            raise IndexError("attempt to access out of bounds operation")
        return _operations.wrap_view(self._block.context, raw)
