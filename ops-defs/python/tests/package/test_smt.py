import re
from pathlib import Path

import pytest
from odsgen import _native, ir
from odsgen.dialects import smt, transform
from odsgen.dialects.transform.smt import ConstrainParamsOp
from odsgen.extras import types as T


def test_each_op_prints_as_it_is_written() -> None:
    text = (Path(__file__).parent / "formulas.mlir").read_text()
    generic = ir.Module.parse(text).operation.get_asm(print_generic_op_form=True)
    assert str(ir.Module.parse(generic)) == text
    names = {name for name in _native.ENGINE.op_names() if name.startswith("smt.")}
    assert set(re.findall(r'"(smt\.[\w.]+)"', str(generic))) == names


def test_a_param_is_constrained() -> None:
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        size = ir.IntegerAttr.get(T.i32(), 24)
        param = transform.ParamConstantOp(transform.AnyParamType.get(), size)
        constraints = ConstrainParamsOp([], [param], [smt.IntType.get()])
        with ir.InsertionPoint(constraints.body):
            limit = smt.IntConstantOp(ir.IntegerAttr.get(T.i32(), -7))
            smt.assert_(smt.int_cmp(smt.IntPredicate.lt, limit, constraints.body.arguments[0]))
            smt.yield_([])
    assert module.operation.verify()
    assert "%1 = smt.int.cmp lt %c-7, %arg0\n    smt.assert %1\n  }" in str(module)


def test_a_solver_is_built_by_a_function() -> None:
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):

        @smt.solver
        def _() -> None:
            bits = smt.declare_fun(smt.bv_t(5), name_prefix="bits")
            smt.assert_(smt.eq([bits, smt.bv_not(bits)]))

    assert module.operation.verify()
    assert "smt.eq %bits, %0 : !smt.bv<5>" in str(module)
    assert str(smt.bool_t()) == "!smt.bool"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("smt.declare_fun : !smt.bv<0>", "at least a width of one"),
        ("smt.declare_fun : !smt.array<[i1 -> !smt.int]>", "domain must be any SMT"),
        ("smt.declare_fun : !smt.func<(!smt.int) i1>", "range type must be"),
        ('smt.declare_fun : !smt.sort<"s"[i1]>', "sort parameter types"),
        ("smt.bv.constant #smt.bv<16> : !smt.bv<4>", "out of range"),
        ("smt.bv.constant #smt.bv<-9> : !smt.bv<4>", "out of range"),
        ("smt.bv.constant #smt.bv<1>", "explicit bit-vector type required"),
        ("smt.int.constant [1]", "expected integer"),
        ("smt.eq %x : !smt.bv<4>", "at least size 2, but got 1"),
        ("smt.bv.extract %x from 2 : (!smt.bv<4>) -> !smt.bv<3>", "too big"),
        ("smt.bv.repeat 0 times %x : !smt.bv<4>", "expects a count"),
        ('"smt.bv.repeat"(%x) : (!smt.bv<4>) -> !smt.bv<6>', "must be a multiple"),
        ("smt.forall { smt.yield %x : !smt.bv<4> }", "exactly one value"),
        ('smt.exists ["a"] { smt.yield }', "number of bound variable names"),
        ("smt.check sat {} unknown {} unsat {} -> i1", "in 'sat' region"),
        ("smt.solver() : () -> i1 {}", "must match return values"),
    ],
)
def test_a_mistake_is_refused(line: str, message: str) -> None:
    with pytest.raises(ir.MLIRError, match=message):
        ir.Module.parse(f"%x = smt.declare_fun : !smt.bv<4>\n%y = {line}")
