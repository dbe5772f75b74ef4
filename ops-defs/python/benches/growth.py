"""Uses of the package on which a careless binding is quadratic.

Each runs at one size and at ten times that, and should then take about ten times as long. Any
arguments name the shapes to run.
"""

import sys
import time
from collections.abc import Callable

from odsgen import ir
from odsgen.dialects import arith, func

SIZE = 500
RUNS = 3

Shape = Callable[[int], object]
SHAPES: dict[str, Shape] = {}


def shape(function: Shape) -> Shape:
    SHAPES[function.__name__] = function
    return function


def sums(count: int) -> tuple[ir.Module, ir.Block]:
    """A function that adds its argument `count` times, and its body."""
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        body = func.FuncOp("f", ([ir.IndexType.get()], [])).add_entry_block()
    with ir.InsertionPoint(body):
        total: ir.Value = body.arguments[0]
        for _ in range(count):
            total = arith.addi(total, body.arguments[0])
        func.ReturnOp([])
    return module, body


def functions(count: int) -> ir.Module:
    return ir.Module.parse("".join(f"func.func private @f{at}()\n" for at in range(count)))


@shape
def walk(size: int) -> object:
    module, body = sums(size)
    module.operation.walk(lambda _: ir.WalkResult.ADVANCE)
    return [op.name for op in body.operations], list(reversed(body.operations))


@shape
def insert_at_the_ends(size: int) -> object:
    module, body = sums(1)
    for _ in range(size):
        for place in (ir.InsertionPoint.at_block_begin, ir.InsertionPoint.at_block_terminator):
            with place(body):
                arith.addi(body.arguments[0], body.arguments[0])
    return module, [body.operations[-1] for _ in range(size)]


@shape
def replace_move_and_erase(size: int) -> object:
    module, body = sums(size)
    first, *others, _ = body.operations
    for op in others:
        op.result.replace_all_uses_with(body.arguments[0])
        op.move_before(first)
    for op in others:
        op.erase()
    return module


@shape
def uses(size: int) -> object:
    module, body = sums(size)
    return module, [use.owner for use in body.arguments[0].uses]


@shape
def arguments_and_operands(size: int) -> object:
    names = ", ".join(f"%a{at}" for at in range(size))
    arguments = ", ".join(f"%a{at}: i1" for at in range(size))
    types = ", ".join(["i1"] * size)
    text = f"func.func @f({arguments}) -> ({types}) {{ return {names} : {types} }}"
    module = ir.Module.parse(text)
    body = module.body.operations[0].regions[0].blocks[0]
    end = body.operations[0]
    return [body.arguments[at] == end.operands[at] for at in range(size)]


@shape
def blocks(size: int) -> object:
    module, body = sums(1)
    region = body.region
    for _ in range(size):
        region.blocks.append()
    return module, [region.blocks[at] for at in range(size)]


@shape
def symbols(size: int) -> object:
    module = functions(size)
    table = ir.SymbolTable(module.operation)
    return [table[f"f{at}"] for at in range(size)]


@shape
def attributes(size: int) -> object:
    array = ir.ArrayAttr.get([ir.StringAttr.get(str(at)) for at in range(size)])
    numbers = ir.DenseI64ArrayAttr.get(list(range(size)))
    named = ir.DictAttr.get({f"k{at}": ir.UnitAttr.get() for at in range(size)})
    return [(array[at], numbers[at], named[at], named[f"k{at}"]) for at in range(size)]


@shape
def live_modules(size: int) -> object:
    return [functions(1) for _ in range(size)]


def seconds(function: Shape, size: int) -> float:
    with ir.Context(), ir.Location.unknown():
        start = time.process_time()
        function(size)
        return time.process_time() - start


def main() -> None:
    for name in sys.argv[1:] or SHAPES:
        small, large = (
            min(seconds(SHAPES[name], size) for _ in range(RUNS)) for size in (SIZE, 10 * SIZE)
        )
        print(f"{name:24} {small * 1000:7.1f} ms {large * 1000:7.1f} ms   x{large / small:.1f}")


if __name__ == "__main__":
    main()
