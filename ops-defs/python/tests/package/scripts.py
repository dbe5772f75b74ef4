"""Payloads and scripts that several tests use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from odsgen import ir
from odsgen.dialects import transform
from odsgen.dialects.transform import structured

MATMUL = """
func.func @product(%a: tensor<4x6xf32>, %b: tensor<6x8xf32>, %c: tensor<4x8xf32>)
    -> tensor<4x8xf32> {
  %p = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x8xf32>)
      outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %p : tensor<4x8xf32>
}"""

SUMS = """
func.func @sums(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %x : i32
  return %b : i32
}"""


@contextmanager
def script() -> Iterator[transform.NamedSequenceOp]:
    """`@__transform_main` in a module of its own. New ops go into it."""
    module = ir.Module.create()
    module.operation.attributes["transform.with_named_sequence"] = ir.UnitAttr.get()
    point = ir.InsertionPoint(module.body)
    main = transform.NamedSequenceOp("__transform_main", [transform.any_op_t()], [], ip=point)
    with ir.InsertionPoint(main.body):
        yield main
        transform.YieldOp()


def match(main: transform.NamedSequenceOp, name: str) -> ir.OpResult:
    return structured.MatchOp.match_op_names(main.bodyTarget, name).result


def ops_of(module: ir.Module) -> list[Any]:
    """The ops of the first function."""
    return list(module.body.operations[0].regions[0].blocks[0])


def names_in(module: ir.Module) -> list[str]:
    names = []

    def visit(op: ir.Operation) -> ir.WalkResult:
        names.append(op.name)
        return ir.WalkResult.ADVANCE

    module.operation.walk(visit, ir.WalkOrder.PRE_ORDER)
    return names
