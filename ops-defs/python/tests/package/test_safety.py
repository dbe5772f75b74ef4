"""Nothing that a program does ends the process, blocks it, or makes it grow."""

import gc
import inspect
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest
from odsgen import bodies, evaluate, ir
from odsgen.dialects import arith, transform
from odsgen.dialects.transform import loop, structured
from odsgen.extras import types as T
from scripts import MATMUL, SUMS, match, names_in, ops_of, script

ENDLESS = """
func.func @spin() {
  cf.br ^again
^again:
  cf.br ^again
}"""


def test_what_was_erased_says_so() -> None:
    module = ir.Module.parse(SUMS)
    function, first = module.body.operations[0], ops_of(module)[0]
    value, block, region = first.result, function.entry_block, function.body
    point = ir.InsertionPoint(first)
    function.erase()
    uses: list[Callable[[], object]] = [
        lambda: str(first),
        lambda: first.name,
        lambda: value.type,
        lambda: list(block),
        lambda: region.blocks.append(),
        lambda: arith.constant(T.i8(), 1, ip=point),
        lambda: arith.addi(value, value),
    ]
    for use in uses:
        with pytest.raises(RuntimeError, match="has been invalidated"):
            use()


def test_what_a_script_replaced_says_so() -> None:
    payload = ir.Module.parse(MATMUL)
    matmul = ops_of(payload)[0]
    with script() as main:
        structured.GeneralizeOp(match(main, "linalg.matmul"))
    main.apply(payload)
    with pytest.raises(RuntimeError, match="has been invalidated"):
        matmul.verify()


def test_edits_that_would_break_the_tree() -> None:
    module = ir.Module.parse(SUMS)
    function, first = module.body.operations[0], ops_of(module)[0]
    with pytest.raises(ValueError, match="'arith.addi' at loc.*4:8. still uses it"):
        first.erase()
    with pytest.raises(ValueError, match="into itself"):
        function.move_before(first)
    with pytest.raises(ValueError, match="into itself"):
        module.body.append_to(function.body)
    with pytest.raises(ValueError, match="still used"):
        function.entry_block.erase_argument(0)
    with pytest.raises(IndexError, match="already has a terminator"):
        first.clone(ip=ir.InsertionPoint(function.entry_block))
    with pytest.raises(ValueError, match="does not know the op 'my.op'"):
        ir.Operation.create("my.op")
    assert str(module) == str(ir.Module.parse(SUMS))


def test_parts_of_another_context_are_refused() -> None:
    own = ir.Module.parse(SUMS)
    first = ops_of(own)[0]
    with ir.Context(), ir.Location.unknown():
        other, unit, byte = ir.Module.parse(SUMS), ir.UnitAttr.get(), T.i8()
    with script() as main:
        pass
    uses: list[Callable[[], object]] = [
        lambda: arith.addi(first, ops_of(other)[0]),
        lambda: arith.constant(byte, 1),
        lambda: arith.constant(T.i8(), 1, ip=ir.InsertionPoint(other.body)),
        lambda: first.attributes.__setitem__("a", unit),
        lambda: first.move_before(ops_of(other)[0]),
        lambda: T.tuple(byte),
        lambda: main.apply(other),
    ]
    for use in uses:
        with pytest.raises(ValueError, match="belongs to another context"):
            use()


def test_a_part_keeps_its_module_alive() -> None:
    value = ops_of(ir.Module.parse(SUMS))[0].result
    late = arith.ConstantOp(T.i8(), 1)
    early_result = late.result
    ir.InsertionPoint(ir.Module.create().body).insert(late)
    del late
    gc.collect()
    assert value.owner.parent.parent.verify() and early_result.owner.parent.verify()


def test_a_panic_is_an_exception() -> None:
    broken = ir.Operation.create("scf.for")
    with pytest.raises(RuntimeError, match="Rust code panicked"):
        broken.get_asm(assume_verified=True)
    assert str(broken).startswith('"scf.for"()')


def test_no_argument_does_harm() -> None:
    """Calls each method of the IR with each of many things that it may not expect."""

    def things() -> list[Any]:
        module = ir.Module.parse(SUMS)
        op, function = ops_of(module)[0], module.body.operations[0]
        parts = [module, op, op.operation, op.result, function.body, function.entry_block]
        texts = ["dense<1> : tensor<2xi8>", "[1]", "array<i8: 1>", "affine_map<(d0) -> (d0)>"]
        return [
            *parts,
            *map(ir.Attribute.parse, texts),
            T.i8(),
            T.memref(2, T.f32()),
            op.location,
            op.operands,
            ir.SymbolTable(module.operation),
            ir.AffineMap.get_identity(1),
            ir.AffineDimExpr.get(0),
        ]

    plain = [None, -1, 0, 2**70, 1.5, "", "\0", b"\xff", [], [None], [-1]]
    calls = 0
    for position, subject in enumerate(things()):
        for name, _ in inspect.getmembers(type(subject), inspect.isroutine):
            if name.startswith("_") or name in ("dump", "print", "emit_error"):
                continue
            fresh = things()
            for given in plain + fresh:
                for count in 1, 2:
                    calls += 1
                    try:
                        str(getattr(fresh[position], name)(*[given] * count))
                    except Exception as error:
                        assert "panicked" not in str(error), (name, given)
    assert calls > 5000


def test_deep_ir_on_a_small_stack(context: ir.Context) -> None:
    def nest() -> str:
        with context, ir.Location.unknown():
            outer = ir.Module.create().operation
            for _ in range(20_000):
                inner, outer = outer, ir.Module.create().operation
                outer.regions[0].blocks[0].append(inner)
            assert outer.clone(ip=False).verify()
            deep: ir.Type = T.i8()
            for _ in range(20_000):
                deep = T.tuple(deep)
            expr = ir.AffineDimExpr.get(0)
            with pytest.raises(ValueError, match="1000 levels"):
                for _ in range(20_000):
                    expr = expr % ir.AffineSymbolExpr.get(0)
            return str(deep)[:6] + str(expr)[-6:]

    size = threading.stack_size(2 << 20)
    try:
        with ThreadPoolExecutor() as pool:
            assert pool.submit(nest).result() == "tuple<mod s0"
    finally:
        threading.stack_size(size)


def endless_evaluation() -> None:
    evaluate.call(ir.Module.parse(ENDLESS), "spin", max_steps=2**63)


def endless_script() -> None:
    with script() as main:
        sums = match(main, "arith.addi")
        for _ in range(50):
            block = transform.ForeachOp([], [sums]).body
            ir.InsertionPoint(block).__enter__()
        transform.annotate(sums, "seen")
        for _ in range(50):
            transform.YieldOp()
            ir.InsertionPoint.current.__exit__()
    main.apply(ir.Module.parse(SUMS))


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize("run", [endless_evaluation, endless_script])
def test_another_thread_runs_and_can_interrupt(run: Callable[[], None]) -> None:
    # A process that was started in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send the signal, so without it this would never end.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        run()
    timer.join()
    assert ir.Module.parse(SUMS).operation.verify()


def tiled(size: int) -> int:
    with script() as main:
        loops = structured.TileUsingForOp(match(main, "linalg.matmul"), sizes=[size]).loops
        loop.loop_unroll(loops[0], 4 // size)
    return names_in(main.apply(ir.Module.parse(MATMUL))).count("linalg.matmul")


@pytest.mark.parametrize("shares", [False, True])
def test_threads_with_one_context_or_with_many(context: ir.Context, shares: bool) -> None:
    def trial(size: int) -> int:
        with context if shares else ir.Context(), ir.Location.unknown():
            return tiled(size)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(trial, [1, 2] * 20)) == [4, 2] * 20


def test_two_contexts_are_inside_their_scripts_at_once() -> None:
    both = threading.Barrier(2, timeout=60)

    @bodies.define("transform.test.meet", operands=0)
    def Meet(op: ir.OpView) -> None:
        both.wait()

    def run(_: int) -> None:
        with ir.Context(), ir.Location.unknown():
            with script() as main:
                Meet([])
            main.apply(ir.Module.create())

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, range(2)))
    assert not both.broken


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    "text",
    [MATMUL, MATMUL + " }", MATMUL.replace("%p : t", "%a : t")],
    ids=["valid", "unreadable", "invalid"],
)
def test_parsing_and_dropping_does_not_grow(text: str) -> None:
    program = """if True:
        import sys
        from odsgen import ir

        def pages_after(count):
            for _ in range(count):
                try:
                    ir.Module.parse(sys.argv[1]).body.operations[0].arguments[0].type
                except ir.MLIRError:
                    pass
            return int(open("/proc/self/statm").read().split()[1])

        with ir.Context():
            before = pages_after(500)
            print(pages_after(10_000) - before)
    """
    assert int(subprocess.check_output([sys.executable, "-c", program, text])) < 64
