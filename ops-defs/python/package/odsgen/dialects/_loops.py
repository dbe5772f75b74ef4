"""What the loops and conditionals of `scf` and `affine` have in common."""

from __future__ import annotations

from collections.abc import Iterator

from .. import ir
from .._typing import Any


class Counted(ir.OpView):
    """A loop with one counter."""

    def _add_body(self, counter: ir.Type) -> None:
        types = [counter, *self.results.types]
        self._add_block(types)

    @property
    def body(self) -> ir.Block:
        """Its block."""
        return self._entry_block()

    @property
    def induction_variable(self) -> ir.BlockArgument:
        """The counter."""
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> ir.BlockArgumentList:
        """The carried values, as the body sees them."""
        return self.body.arguments[1:]

    def _once(self) -> Iterator[Any]:
        """Runs the body of a Python loop once, with new ops going into this one."""
        counter, carried = self.induction_variable, tuple(self.inner_iter_args)
        with ir.InsertionPoint(self.body):
            if len(carried) == 1:
                yield counter, carried[0], self.results[0]
            else:
                yield (counter, carried, self.results) if carried else counter


class Conditional(ir.OpView):
    """An op with a `then` and an `else` region."""

    def _add_blocks(self, has_else: bool) -> None:
        for region in self.regions[: 2 if has_else else 1]:
            region.blocks.append()

    @property
    def then_block(self) -> ir.Block:
        """The block that runs if the condition holds."""
        return self._entry_block(0)

    @property
    def else_block(self) -> ir.Block | None:
        """The other block, if it has one."""
        return self._entry_block(1) if self.regions[1].blocks else None
