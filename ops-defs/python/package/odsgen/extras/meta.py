"""Builds the region of an op from a Python function."""

from __future__ import annotations

from collections.abc import Callable

from .. import ir
from .._typing import Any
from ..dialects._support import results_or_op

Terminator = Callable[[list[Any]], object]


def op_region_builder(
    op: ir.OpView, op_region: ir.Region, terminator: Terminator | None = None
) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that calls a function in the first block of a region, and gives the op's results.

    If there is no block yet, the annotations of the function are the types of its arguments. What
    the function returns goes to `terminator`.
    """

    def fill(body: Callable[..., Any]) -> Any:
        if not op_region.blocks:
            import inspect

            parameters = inspect.signature(body, eval_str=True).parameters.values()
            types = [parameter.annotation for parameter in parameters]
            if not all(isinstance(each, ir.Type) for each in types):
                raise ValueError(
                    f"each parameter of {body.__name__} needs a type as its annotation"
                )
            op_region.blocks.append(*types)
        block = op_region.blocks[0]
        with ir.InsertionPoint(block):
            returned = body(*block.arguments)
        if terminator is not None:
            listed = isinstance(returned, (list, tuple, ir.OpResultList))
            with ir.InsertionPoint(op_region.blocks[-1]):
                terminator([] if returned is None else list(returned) if listed else [returned])
        return results_or_op(op)

    return fill


def region_op(
    op_constructor: Callable[..., ir.OpView], terminator: Terminator | None = None
) -> Callable[..., Any]:
    """Makes a decorator of a constructor: `@op(arguments)`, or `@op` if there are none."""

    def decorator(*arguments: Any, **named: Any) -> Any:
        if len(arguments) == 1 and not named and callable(arguments[0]):
            return decorator()(arguments[0])
        op = op_constructor(*arguments, **named)
        return op_region_builder(op, op.regions[0], terminator)

    return decorator
