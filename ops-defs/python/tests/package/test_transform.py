import shutil
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import pytest
from odsgen import ir
from odsgen.dialects import transform
from odsgen.dialects.bufferization import LayoutMapOption
from odsgen.dialects.transform import (
    bufferization,
    debug,
    gpu,
    interpreter,
    loop,
    memref,
    structured,
    tensor,
    tune,
    xegpu,
)
from odsgen.extras import types as T
from scripts import MATMUL, SUMS, match, names_in, script


def size() -> ir.OpResult:
    return transform.param_constant(transform.ParamType.get(T.i64()), 4)


def named(name: str) -> ir.Type:
    return transform.OperationType.get(name)


BUILT: list[tuple[Callable[[ir.Value], Any], str]] = [
    (lambda it: structured.TileUsingForOp(it, sizes=[size(), 0, [2]]), "tile_sizes [%0, 0, [2]]"),
    (
        lambda it: structured.TileUsingForOp(named("a.b"), it, sizes=[2]),
        'op, !transform.op<"a.b">)',
    ),
    (lambda it: structured.TileUsingForallOp(it, num_threads=size()), "num_threads *(%0)"),
    (lambda it: structured.FuseOp(it, tile_sizes=[4, 0, 2]), "%loops:2 = "),
    (lambda it: structured.PadOp(it, transpose_paddings=[[1, 0]]), "transpose_paddings = [[1, 0]]"),
    (lambda it: structured.SplitOp(it, 1, size()), "after %0  {dimension = 1 : i64}"),
    (lambda it: structured.VectorizeOp(it, [[8], size()]), "vector_sizes [[8], %0]"),
    (lambda it: structured.BufferizeToAllocationOp(it, memory_space="3"), "memory_space = 3 : i64"),
    (lambda it: structured.MatchOp(it.type, it, interface=1), "interface{TilingInterface}"),
    (lambda it: loop.LoopUnrollOp(it, factor=3), "{factor = 3 : i64}"),
    (lambda it: gpu.MapForallToBlocks(it, grid_dims=[4, 2, 1]), "grid_dims = [4, 2, 1]"),
    (lambda it: tensor.MakeLoopIndependentOp(it, 2), "{num_loops = 2 : i64}"),
    (
        lambda it: memref.MemRefMultiBufferOp(transform.cast(named("memref.alloc"), it), 2),
        "factor = 2",
    ),
    (lambda it: xegpu.SetDescLayoutOp(it, [size(), 2], [8, 8]), "sg_layout = [%0, 2]"),
    (lambda it: debug.emit_param_as_remark(size(), message="m"), '%0, "m"'),
    (lambda it: tune.KnobOp(transform.AnyParamType.get(), "k", [True, "a"]), '[true, "a"]'),
    (
        lambda it: bufferization.OneShotBufferizeOp(
            it, function_boundary_type_conversion=LayoutMapOption.IdentityLayoutMap
        ),
        "layout{IdentityLayoutMap}",
    ),
    (
        lambda it: transform.ApplyRegisteredPassOp(
            it.type, it, "canonicalize", options={"top-down": False, "max-iterations": size()}
        ),
        'options = {"max-iterations" = %0, "top-down" = false}',
    ),
]


@pytest.mark.parametrize(("build", "text"), BUILT, ids=[text for _, text in BUILT])
def test_a_constructor_gives_a_valid_op(build: Callable[[ir.Value], Any], text: str) -> None:
    with script() as main:
        op = build(main.bodyTarget)
    assert main.verify() and text in str(op)


def test_a_schedule_changes_the_payload() -> None:
    with script() as main:
        tiled = structured.TileUsingForOp(match(main, "linalg.matmul"), sizes=[2, 0, 3])
        loop.loop_unroll(tiled.loops[1], 2)
    names = names_in(main.apply(ir.Module.parse(MATMUL)))
    assert (names.count("scf.for"), names.count("linalg.matmul")) == (1, 2)


def test_output_and_remarks(context: ir.Context, capsys: pytest.CaptureFixture[str]) -> None:
    with script() as main:
        debug.emit_remark_at(match(main, "arith.addi"), "sum")
        transform.PrintOp(target=match(main, "func.return"), name="end")
    lines = []

    def note(remark: ir.Diagnostic) -> bool:
        lines.append(remark.location.start_line)
        return True

    with context.attach_diagnostic_handler(note):
        main.apply(ir.Module.parse(SUMS))
    assert lines == [3, 4]
    assert capsys.readouterr() == ("[[[ IR printer: end ]]]\nfunc.return %1 : i32\n", "")


def test_a_failure_says_where() -> None:
    with script() as main, ir.Location.file("tuner.py", 7, 1):
        structured.TileUsingForOp(match(main, "arith.addi"), sizes=[2])
    with pytest.raises(ValueError, match='at loc\\("tuner.py":7:1\\)') as caught:
        main.apply(ir.Module.parse(SUMS))
    assert isinstance(caught.value, ir.MLIRError)
    assert caught.value.error_diagnostics[0].notes[0].location.start_line == 3


def test_what_is_not_valid_does_not_run() -> None:
    with script() as main:
        structured.TileUsingForOp([], match(main, "linalg.matmul"), sizes=[2])
    payload = ir.Module.parse(MATMUL)
    with pytest.raises(interpreter.TransformError, match="expected number of loops"):
        main.apply(payload)
    with pytest.raises(interpreter.TransformError, match="must implement TransformOpInterface"):
        interpreter.apply_named_sequence(payload, payload, payload)


def test_a_library_defines_what_a_script_declares() -> None:
    head = "module attributes {transform.with_named_sequence} { transform.named_sequence"
    root = "(%root: !transform.any_op {transform.readonly})"
    library = ir.Module.parse(
        f"""{head} @mark{root} {{
          transform.annotate %root "a.b" : !transform.any_op
          transform.yield }} }}"""
    )
    caller = ir.Module.parse(
        f"""{head} @main{root} {{
          transform.include @mark failures(propagate) (%root) : (!transform.any_op) -> ()
          transform.yield }}
        transform.named_sequence private @mark{root} }}"""
    )
    payload = ir.Module.create()
    interpreter.apply_named_sequence(payload, caller.body.operations[0], library)
    assert "a.b" in payload.operation.attributes and "annotate" not in str(caller)
    interpreter.copy_symbols_and_merge_into(caller, library)
    with pytest.raises(ValueError, match="doubly defined symbol @mark"):
        interpreter.copy_symbols_and_merge_into(caller, library)


def test_tracing(context: ir.Context, capsys: pytest.CaptureFixture[str]) -> None:
    with script() as main:
        structured.GeneralizeOp(match(main, "linalg.matmul"))
    context.trace_ir = True
    main.apply(ir.Module.parse(MATMUL))
    trace = capsys.readouterr().err
    assert "transform.structured.generalize" in trace and "linalg.generic" in trace
    context.trace_ir = False
    main.apply(ir.Module.parse(MATMUL))
    assert capsys.readouterr().err == ""


def test_a_step_that_changes_a_result_is_caught(context: ir.Context) -> None:
    guarded = """
      func.func @choose(%c: i1, %x: i32, %y: i32) -> i32 {
        %z = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }
        return %z : i32
      }"""
    with script() as main:
        loop.TakeAssumedBranchOp(match(main, "scf.if"))
    context.check_behaviour = True
    with pytest.raises(ir.MLIRError, match="take_assumed_branch' changes what @choose computes"):
        main.apply(ir.Module.parse(guarded))
    context.check_behaviour = False
    assert "scf.if" not in names_in(main.apply(ir.Module.parse(guarded)))


def bufferized() -> list[str]:
    with script() as main:
        bufferization.OneShotBufferizeOp(match(main, "func.func"))
    return names_in(main.apply(ir.Module.parse(MATMUL)))


def test_upstream_is_asked_for(tmp_path: Any) -> None:
    with pytest.raises(ir.MLIRError, match=r"no Rust body(.|\n)*Context\(upstream=True\)"):
        bufferized()
    with ir.Context(upstream=tmp_path / "absent"), ir.Location.unknown():
        with pytest.raises(ir.MLIRError, match="absent"):
            bufferized()


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="it needs mlir-opt 22")
@pytest.mark.parametrize("prefer_rust", [False, True])
def test_upstream_runs_what_rust_cannot(prefer_rust: bool, tmp_path: Any) -> None:
    with ir.Context(upstream=True, prefer_rust=prefer_rust), ir.Location.unknown():
        assert "bufferization.to_buffer" in bufferized()
        module = ir.Module.parse(SUMS)
        with open(tmp_path / "sums.bc", "wb") as file:
            module.operation.write_bytecode(file)
        assert str(ir.Module.parseFile(tmp_path / "sums.bc")) == str(module)


def test_handles_with_methods() -> None:
    # Importing `extras` changes the class of every handle, so this has a process to itself.
    program = """if True:
        from odsgen import ir
        from odsgen.dialects import scf
        from odsgen.dialects.transform import extras

        with ir.Context(), ir.Location.unknown():
            module = ir.Module.create()
            module.operation.attributes["transform.with_named_sequence"] = ir.UnitAttr.get()
            build = lambda root: root.match_ops(scf.ForOp).get_result([1]).get_defining_op().print()
            extras.insert_transform_script(module.body, build, dump_script=True)
    """
    text = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert 'ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">' in text
    assert "get_result %0[1]" in text and "transform.print %2" in text


def test_a_builder_of_attributes_can_be_replaced(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("odsgen.ir._builders._registered", {})

    @ir.register_attribute_builder("MatchInterfaceEnum", replace=True)
    def by_name(name: str, context: ir.Context) -> ir.Attribute:
        return ir.IntegerAttr.get(T.i32(), structured.MatchInterfaceEnum[name])

    with script() as main:
        op = structured.MatchOp(transform.any_op_t(), main.bodyTarget, interface="LinalgOp")
    assert "interface{LinalgOp}" in str(op)


def test_the_generated_class_is_the_base_of_the_one_that_replaces_it() -> None:
    for replacing in transform.SequenceOp, transform.ForeachOp, structured.MatchOp:
        assert "_generated" in replacing.__base__.__module__


def test_each_run_of_each_context_has_its_patterns(context: ir.Context) -> None:
    needless = SUMS.replace("%b = arith.addi %a, %x", "%b = arith.subi %a, %x")
    for each in context, context, ir.Context(), context:
        with each, ir.Location.unknown():
            with script() as main:
                with ir.InsertionPoint(transform.ApplyPatternsOp(main.bodyTarget).patterns):
                    transform.ApplyCanonicalizationPatternsOp()
            assert "arith" not in str(main.apply(ir.Module.parse(needless)))
