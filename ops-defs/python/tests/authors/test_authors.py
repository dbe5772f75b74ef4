"""Needs `odsgen` on PATH, and two wheels from `odsgen new --python`.

`tuning` is the starter with the manual's op and `panics.td`; `awkward` is from `awkward.td`. Each
test has its own process, since importing an extension changes what new contexts know.
"""

import subprocess
import sys
from pathlib import Path

import pytest
from manual import blocks

HERE = Path(__file__).parent

PRELUDE = f"""
import sys
sys.path.append({str(HERE.parent / "package")!r})
from pytest import raises
from scripts import SUMS, match, script
from odsgen import bodies, ir
from odsgen.dialects import transform
"""

AWKWARD = r"""
assert awkward.LambdaOp.__doc__.startswith('Ends in a quote: "\n')
assert r" does not end this, and \N{x} \x \u \ is no escape. " + "\\" in awkward.LambdaOp.__doc__
Mode = awkward.Mode
assert [str(case) for case in (Mode.None_, Mode.name_, Mode.True_)] == ["none", "name", "yes"]

@bodies.implement(awkward.LambdaOp)
def body(op, targets):
    assert (op.from_, len(op.loc_)) == (None, 0)
    assert (op.class_.value, op.ip_.value, op.is_) == (2, "x", True)
    return targets[1:]

with ir.Context(), ir.Location.unknown():
    with script() as main:
        sums = match(main, "arith.addi")
        kept = awkward.lambda_(sums.type, in_=sums, loc_=[], class_=Mode.True_, ip_="x", is_=True)
        transform.annotate(kept, "kept")
    assert str(main.apply(ir.Module.parse(SUMS))).count("kept") == 1
    transform.annotate(sums, "late", ip=ir.InsertionPoint.at_block_terminator(main.body))
    with raises(ir.MLIRError, match="invalidated"):
        main.apply(ir.Module.parse(SUMS))
"""


def run(program: str, folder: Path = HERE.parent) -> str:
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_manual_prints_what_it_says() -> None:
    assert run("\n".join(blocks("python"))) == "".join(blocks("text"))


def test_awkward_names_in_a_wheel() -> None:
    run(f"{PRELUDE}import awkward\n{AWKWARD}")


def test_awkward_names_with_no_rust(tmp_path: Path) -> None:
    module = tmp_path / "awkward.py"
    subprocess.run(["odsgen", "--gen-python", HERE / "awkward.td", "-o", module], check=True)
    run(
        f"{PRELUDE}import awkward\nassert 'site-packages' not in awkward.__file__\n{AWKWARD}",
        tmp_path,
    )
    subprocess.run([sys.executable, "-m", "mypy", "--strict", module], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("tuning.PanicOp", "panicked: on purpose"),
        ("tuning.StopOp", "is not written"),
        ("awkward.ListOp", "not written yet"),
    ],
)
def test_a_body_that_gives_up_is_an_exception(op: str, message: str) -> None:
    run(f"""{PRELUDE}import {op.partition(".")[0]}
with ir.Context(), ir.Location.file("here.py", 3, 1):
    with script() as main:
        {op}()
    for _ in range(2):
        with raises(ir.MLIRError, match='"here.py":3:1.*{message}'):
            main.apply(ir.Module.parse(SUMS))
""")


def test_each_context_has_one_engine() -> None:
    run(f"""{PRELUDE}early = ir.Context()
import tuning, awkward
with early, ir.Location.unknown():
    unit = ir.UnitAttr.get()
    with raises(ValueError, match=r"Context.extension=tuning"):
        tuning.PanicOp()
with ir.Context(), ir.Location.unknown():
    awkward.ListOp()
with ir.Context(extension=tuning), ir.Location.unknown():
    with raises(ValueError, match="another context"):
        tuning.PanicOp().attributes["a"] = unit
""")
