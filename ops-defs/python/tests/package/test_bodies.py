from collections.abc import Callable
from typing import Any

import pytest
from odsgen import bodies, ir
from odsgen.dialects import arith, transform
from odsgen.dialects.transform import bufferization, structured
from odsgen.extras import types as T
from odsgen.passmanager import PassManager
from scripts import MATMUL, SUMS, match, names_in, ops_of, script


@bodies.define("transform.test.to_product", consumes=[0])
def ToProduct(op: ir.OpView, sums: list[Any]) -> list[Any]:
    """Turns sums into products."""
    products = []
    for old in sums:
        products.append(arith.MulIOp(old.lhs, old.rhs, ip=ir.InsertionPoint(old)))
        bodies.replace(old, products[-1])
    return products


@bodies.define("transform.test.describe", modifies=False)
def Describe(op: ir.OpView, targets: list[Any]) -> tuple[Any, Any]:
    scale = op.attributes["scale"].value
    counts = [ir.Attribute.parse(str(scale * len(it.operands))) for it in targets]
    return counts, [it.result for it in targets]


def run_body(body: Callable[..., Any], results: int = 0) -> ir.Module:
    """Runs a body on the sums, and then marks those that are left."""
    op_class = bodies.define("transform.test.trial")(body)
    with script() as main:
        sums = match(main, "arith.addi")
        op_class([sums.type] * results, sums)
        transform.annotate(sums, "left")
    payload = ir.Module.parse(SUMS)
    main.apply(payload)
    return payload


def test_a_body_rewrites_and_gives_handles() -> None:
    with script() as main:
        products = ToProduct([transform.any_op_t()], match(main, "arith.addi"))
        kinds = [transform.ParamType.get(T.i64()), transform.AnyValueType.get()]
        counts, values = Describe(kinds, products, scale=3).results
        transform.annotate(
            transform.get_defining_op(transform.any_op_t(), values), "n", param=counts
        )
    payload = main.apply(ir.Module.parse(SUMS))
    assert str(ops_of(payload)[1]) == "%1 = arith.muli %0, %arg0 {n = 6 : i64} : i32"


def test_it_is_known_in_text_and_to_the_pass() -> None:
    with script() as main:
        ToProduct([transform.any_op_t()], match(main, "arith.addi"))
    with ir.Context():
        module = ir.Module.parse(f"{SUMS}\n{main.parent}")
        PassManager.parse("builtin.module(transform-interpreter)").run(module)
    assert names_in(module).count("arith.muli") == 2


def test_what_it_consumes_is_invalid() -> None:
    with script() as main:
        sums = match(main, "arith.addi")
        ToProduct([sums.type], sums)
        transform.annotate(sums, "late")
    with pytest.raises(ir.MLIRError, match="invalidated by a previously executed transform op"):
        main.apply(ir.Module.parse(SUMS))


def test_other_handles_follow_its_edits() -> None:
    payload = run_body(lambda op, sums: bodies.replace(sums[0], [sums[0].lhs]))
    assert str(ops_of(payload)[0]) == "%0 = arith.addi %arg0, %arg0 {left} : i32"


def test_a_silenceable_failure_can_be_suppressed() -> None:
    @bodies.define("transform.test.refuse", operands=0)
    def Refuse(op: ir.OpView) -> None:
        raise bodies.SilenceableFailure("not today")

    def run(mode: transform.FailurePropagationMode) -> None:
        with script() as main:
            with ir.InsertionPoint(transform.SequenceOp(mode, [], main.bodyTarget).body):
                Refuse([])
                transform.YieldOp()
        main.apply(ir.Module.create())

    run(transform.FailurePropagationMode.Suppress)
    with pytest.raises(ir.MLIRError, match="not today"):
        run(transform.FailurePropagationMode.Propagate)


def test_an_exception_is_the_cause_of_the_failure() -> None:
    with pytest.raises(ir.MLIRError, match="the Python body raised IndexError") as caught:
        run_body(lambda op, sums: sums[5])
    assert isinstance(caught.value.__cause__, IndexError)


def test_an_interrupt_goes_straight_through() -> None:
    def interrupted(op: ir.OpView, sums: list[Any]) -> None:
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_body(interrupted)


def erased(op: ir.OpView, sums: list[Any]) -> Any:
    bodies.replace(sums[0], [sums[0].lhs])
    return sums


def foreign(op: ir.OpView, sums: list[Any]) -> Any:
    return ir.Module.parse("", ir.Context()).operation


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda op, sums: None, "has 1 results, but its body returned None"),
        (lambda op, sums: [1], "expected an operation, but got int"),
        (lambda op, sums: sums[0].clone(ip=False), "in no block"),
        (lambda op, sums: setattr(op.context, "trace", True), "while the context runs"),
        (lambda op, sums: op.parent.erase() or sums, "erased"),
        (erased, "erased"),
        (foreign, "another context"),
    ],
)
def test_a_body_that_goes_wrong(body: Callable[..., Any], message: str) -> None:
    with pytest.raises(ir.MLIRError, match=message):
        run_body(body, results=1)


def test_a_body_may_run_a_script() -> None:
    def nested(op: ir.OpView, sums: list[Any]) -> None:
        with script() as inner:
            transform.annotate(inner.bodyTarget, "inner")
        inner.apply(sums[1])

    assert "{inner, left}" in str(run_body(nested))


def test_a_shipped_op_takes_a_body_and_gives_it_back() -> None:
    def run(op_class: Any) -> list[str]:
        with script() as main:
            op_class(match(main, "linalg.matmul"))
        return names_in(main.apply(ir.Module.parse(MATMUL)))

    for op_class in structured.GeneralizeOp, bufferization.OneShotBufferizeOp:
        bodies.implement(op_class)(lambda op, targets: targets)
        try:
            assert "linalg.matmul" in run(op_class)
        finally:
            bodies.forget(op_class)
    assert "linalg.generic" in run(structured.GeneralizeOp)
    with pytest.raises(ValueError, match="not a transform op"):
        bodies.implement(arith.AddIOp)
