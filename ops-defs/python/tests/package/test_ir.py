import io
import pickle
from pathlib import Path

import pytest
from odsgen import ir
from odsgen.dialects import arith, func
from odsgen.extras import types as T
from odsgen.passmanager import ExternalPass, PassManager
from scripts import SUMS, names_in, ops_of


def test_defaults_nest_and_belong_to_their_context(context: ir.Context) -> None:
    module, here = ir.Module.create(), ir.Location.file("a.py", 1, 2)
    with here, ir.InsertionPoint(module.body):
        assert arith.constant(T.i8(), 1).location == here
        with ir.Context() as other:
            assert (ir.Context.current, ir.Location.current) == (other, None)
            with pytest.raises(RuntimeError, match="requires a Location"):
                ir.Module.create()
        assert arith.ConstantOp(T.i8(), 2, ip=False).parent is None
    assert ir.Context.current is context and len(module.body.operations) == 1


def test_locations() -> None:
    span = ir.Location.file("f", 1, 2, 3, 4)
    site = ir.Location.callsite(ir.Location.name("a", span), [ir.Location.name("b")])
    assert str(site) == 'loc(callsite("a"("f":1:2 to 3:4) at "b"))'
    assert (site.callee.child_loc.end_col, site.caller.name_str) == (4, "b")
    assert ir.Location.from_attr(ir.Location.fused([span, site]).attr).locations == [span, site]
    with ir.loc_tracebacks(max_depth=1):
        assert arith.constant(T.i8(), 1).location.child_loc.filename == __file__


def test_navigation() -> None:
    module = ir.Module.parse(SUMS)
    first, second, end = ops_of(module)
    argument = first.operands[0]
    assert (type(first), type(end), type(argument)) == (
        arith.AddIOp,
        func.ReturnOp,
        ir.BlockArgument,
    )
    assert second.lhs.owner == first and argument.owner.owner.name.value == "sums"
    assert [(use.owner, use.operand_number) for use in first.result.uses] == [(second, 0)]
    assert (second.result.get_name(), list(second.operands[1:])) == ("%1", [argument])
    assert first.is_before_in_block(end) and first.parent.parent == module.operation
    assert str(argument.owner).startswith(
        "^bb0(%arg0: i32):\n  %0 = arith.addi %arg0, %arg0 : i32\n"
    )


def test_editing() -> None:
    module = ir.Module.parse(SUMS)
    first, second, end = ops_of(module)
    with ir.InsertionPoint.after(first):
        product = arith.muli(first, first)
    first.result.replace_all_uses_except(product, product.owner)
    second.operands[1] = product
    second.attributes["note"] = ir.UnitAttr.get()
    second.overflowFlags = arith.IntegerOverflowFlags.nsw
    copy = second.clone(ip=ir.InsertionPoint(end))
    copy.move_before(second)
    assert [str(op) for op in ops_of(module)[1:4]] == [
        "%1 = arith.muli %0, %0 : i32",
        "%2 = arith.addi %1, %1 overflow<nsw> {note} : i32",
        "%3 = arith.addi %1, %1 overflow<nsw> {note} : i32",
    ]


def test_blocks_and_successors(context: ir.Context) -> None:
    context.allow_unregistered_dialects = True
    holder = ir.Operation.create("my.holder", regions=1)
    last = holder.regions[0].blocks.append(T.bool())
    first = last.create_before()
    jump = ir.Operation.create("my.jump", successors=[last], ip=ir.InsertionPoint(first))
    assert list(last.predecessors) == [first] and list(holder.regions[0]) == [first, last]
    jump.successors[0] = middle = first.create_after()
    assert list(first.successors) == [middle] and last.arguments.types == [T.bool()]


def test_a_walk_may_skip_stop_and_erase() -> None:
    module, seen = ir.Module.parse(SUMS + SUMS.replace("sums", "more")), []

    def visit(op: ir.Operation) -> ir.WalkResult:
        seen.append(op.name)
        if str(op.attributes.get("sym_name")) == '"sums"':
            op.erase()
        return ir.WalkResult.INTERRUPT if seen[-1] == "arith.addi" else ir.WalkResult.ADVANCE

    module.operation.walk(visit, ir.WalkOrder.PRE_ORDER)
    assert seen == ["builtin.module", "func.func", "func.func", "arith.addi"]
    module.operation.walk(lambda op: ir.WalkResult.SKIP, ir.WalkOrder.PRE_ORDER)
    assert names_in(module).count("func.func") == 1


def test_symbol_tables() -> None:
    module = ir.Module.parse(
        "func.func private @f()\nfunc.func @g() { call @f() : () -> () return }"
    )
    table = ir.SymbolTable(module.operation)
    assert table.insert(ir.Operation.parse("func.func private @f()")).value == "f_0"
    ir.SymbolTable.replace_all_symbol_uses("f", "f_0", module.operation)
    del table["f"]
    assert "f" not in table and "call @f_0()" in str(table["g"]) and module.operation.verify()


def test_printing_options() -> None:
    op = ir.Operation.parse("%0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>", source_name="c")
    assert op.get_asm(enable_debug_info=True, use_local_scope=True).endswith('loc("c":1:6)')
    assert "dense_resource<__elided__>" in op.get_asm(large_elements_limit=2)
    file = io.BytesIO()
    op.print(print_generic_op_form=True, file=file, binary=True)
    assert file.getvalue().startswith(b'%0 = "arith.constant"()')
    with pytest.raises(NotImplementedError, match="pretty_debug_info"):
        op.get_asm(pretty_debug_info=True)


def test_a_file_may_have_a_byte_order_mark(tmp_path: Path) -> None:
    path = tmp_path / "sums.mlir"
    path.write_text(SUMS.replace("\n", "\r\n"), encoding="utf-16")
    assert str(ir.Module.parseFile(path)) == str(ir.Module.parse(SUMS))
    with pytest.raises(ir.MLIRError, match="No such file"):
        ir.Module.parseFile(tmp_path / "absent.mlir")


def test_an_error_has_its_diagnostics() -> None:
    with pytest.raises(ir.MLIRError) as caught:
        ir.Module.parse(SUMS.replace("addi %a", "addf %a"))
    (error,) = caught.value.error_diagnostics
    assert (error.severity, error.location.start_line) == (ir.DiagnosticSeverity.ERROR, 4)
    assert error.notes[0].message.startswith("see current operation: ")
    assert str(caught.value).startswith('Unable to parse module assembly:\nerror: "-":4:8: ')
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_handlers_are_asked_newest_first(
    context: ir.Context, capsys: pytest.CaptureFixture[str]
) -> None:
    seen: list[str] = []
    with context.attach_diagnostic_handler(lambda it: seen.append(f"old {it}")):
        with context.attach_diagnostic_handler(lambda it: 1 / 0) as broken:
            ir.Location.unknown().emit_error("one")
        with context.attach_diagnostic_handler(lambda it: True):
            ir.Location.unknown().emit_error("two")
    assert seen == ["old one"] and broken.had_error and not broken.attached
    assert capsys.readouterr().err.endswith("error: unknown: one\n")


def test_result_types_are_inferred() -> None:
    number = arith.constant(T.i16(), 1)
    assert arith.cmpi(arith.CmpIPredicate.slt, number, number).type == T.bool()
    assert ir.InferTypeOpInterface(arith.AddIOp).inferReturnTypes([number, number]) == [T.i16()]


def test_passes(capsys: pytest.CaptureFixture[str]) -> None:
    module = ir.Module.parse(SUMS.replace("%b : i32", "%a : i32"))
    manager = PassManager.parse("builtin.module(func.func(cse))")
    counts: list[int] = []
    manager.add(lambda op, _: counts.append(len(ops_of(module))), "count")
    manager.enable_ir_printing()
    manager.run(module.operation)
    assert (str(manager), counts) == ("builtin.module(func.func(cse),count)", [2])
    assert "IR Dump After CSE (cse)" in capsys.readouterr().err


def test_passes_that_fail() -> None:
    def refuse(op: ir.Operation, running: ExternalPass) -> None:
        running.signal_pass_failure()

    with pytest.raises(ValueError, match="did you mean 'cse'"):
        PassManager().add("css")
    with pytest.raises(ir.MLIRError, match="can't run 'func.func' pass manager"):
        PassManager("func.func").run(ir.Module.create())
    manager = PassManager()
    manager.add(refuse)
    with pytest.raises(ir.MLIRError, match="the pass 'refuse' failed"):
        manager.run(ir.Module.create())
