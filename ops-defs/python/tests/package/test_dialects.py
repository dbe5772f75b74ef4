import pkgutil
from importlib import import_module
from typing import Any

import numpy
import pytest
from odsgen import _native, dialects, evaluate, ir
from odsgen.dialects import affine, arith, builtin, func, linalg, memref, pdl, scf, tensor, vector
from odsgen.extras import types as T


def test_each_op_has_a_documented_class_in_a_public_module() -> None:
    found: dict[str, Any] = {}
    for info in pkgutil.walk_packages(dialects.__path__, "odsgen.dialects."):
        # Importing `extras` changes the class of every handle.
        if "._" not in info.name and not info.name.endswith("extras"):
            items = vars(import_module(info.name)).values()
            found |= {it.OPERATION_NAME: it for it in items if hasattr(it, "OPERATION_NAME")}
    assert sorted(found) == sorted(_native.ENGINE.op_names())
    assert all(view.__doc__ for view in found.values())


def test_loops_and_arithmetic() -> None:
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):

        @func.func(T.index())
        def odd_sum(limit: ir.Value) -> Any:
            for i, total, result in scf.for_(0, limit, 1, [arith.constant(T.index(), 0)]):  # noqa: B007
                is_odd = arith.index_cast(T.bool(), arith.remui(i, arith.constant(T.index(), 2)))
                choice = scf.IfOp(is_odd, [T.index()], has_else=True)
                for block in choice.then_block, choice.else_block:
                    with ir.InsertionPoint(block):
                        scf.yield_([arith.addi(total, i) if block == choice.then_block else total])
                scf.yield_(choice)
            return result

        @func.func(T.index())
        def both(limit: ir.Value) -> Any:
            return odd_sum(limit), limit

    assert evaluate.call(module, "both", 10) == (25, 10)


def test_buffers_and_affine_loops() -> None:
    @builtin.module
    def module() -> None:
        @func.func(T.memref(4, 4, T.i32()))
        def mark(whole: ir.Value) -> None:
            row = memref.subview(whole, [arith.constant(T.index(), 2), 1], [1, 3], [1, 1])
            assert str(row.type) == "memref<1x3xi32, strided<[4, 1], offset: 9>>"
            for i in affine.for_(0, 3, 2):
                memref.store(arith.constant(T.i32(), 7), row, [arith.constant(T.index(), 0), i])
                affine.yield_([])

    cells = numpy.zeros((4, 4), "i4")
    evaluate.call(module, "mark", cells)
    assert (cells[2].tolist(), cells.sum()) == ([0, 7, 0, 7], 14)


def test_structured_ops_get_their_bodies() -> None:
    @builtin.module
    def module() -> None:
        @func.func(T.tensor(2, 3, T.f32()))
        def squares(a: ir.Value) -> Any:
            flipped = linalg.transpose(a, outs=[tensor.empty([3, 2], T.f32())], permutation=[1, 0])
            zeros = linalg.fill(arith.constant(T.f32(), 0), outs=[tensor.empty([2, 2], T.f32())])
            maps = [ir.AffineMap.get_identity(2)] * 2
            kinds = [linalg.IteratorType.parallel, "parallel"]

            @linalg.generic([linalg.matmul(a, flipped, outs=[zeros])], [zeros], maps, kinds)
            def result(x: ir.Value, _: ir.Value) -> ir.Value:
                return arith.mulf(x, x)

            return result

    a = numpy.arange(6, dtype="f4").reshape(2, 3)
    assert evaluate.call(module, "squares", a).tolist() == ((a @ a.T) ** 2).tolist()


def test_vector_results_are_inferred() -> None:
    rows = vector.broadcast(T.vector(2, 4, T.i8()), arith.constant(T.i8(), 1))
    made = [
        vector.extract(rows, [], [1]),
        vector.interleave(rows, rows),
        *vector.deinterleave(rows),
    ]
    assert [it.type.shape for it in made] == [[4], [2, 8], [2, 2], [2, 2]]
    assert all(it.owner.verify() for it in made) and len(vector.to_elements(rows)) == 8


def test_groups_of_operands() -> None:
    size, output = arith.constant(T.index(), 4), tensor.empty([4], T.f32())
    loop = scf.ForallOp([0, 0], [size, 2], [1, 1], [output])
    assert (list(loop.dynamicUpperBound), list(loop.outputs)) == ([size], [output])
    assert len(loop.dynamicStep) == 0 and len(loop.induction_variables) == 2
    assert loop.terminator() == loop.terminator() and loop.mapping is None


def test_patterns() -> None:
    pattern = pdl.PatternOp(2, "sums")
    with ir.InsertionPoint(pattern.body):
        root = pdl.OperationOp("arith.addi", [pdl.OperandOp()], {"a": pdl.AttributeOp()})
        pdl.RewriteOp(root, "transform.dialect")
    assert str(pattern) == (
        "pdl.pattern @sums : benefit(2) {\n"
        "  %0 = operand\n"
        "  %1 = attribute\n"
        '  %2 = operation "arith.addi"(%0 : !pdl.value)  {"a" = %1}\n'
        '  rewrite %2 with "transform.dialect"\n'
        "}\n"
    )


def test_enums_are_spelled_as_in_the_ir() -> None:
    flags = arith.FastMathFlags
    assert [str(it) for it in (flags.none, flags.nnan | flags.ninf)] == ["none", "nnan,ninf"]
    assert (str(arith.CmpFPredicate.OLT), int(arith.CmpFPredicate.OLT)) == ("olt", 4)


def test_a_wrong_attribute_is_named() -> None:
    with pytest.raises(TypeError, match="the attribute 'benefit' of 'pdl.pattern'"):
        pdl.PatternOp("high")  # type: ignore[arg-type]
