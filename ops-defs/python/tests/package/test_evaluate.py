import array
import sys

import numpy
import pytest
from odsgen import evaluate, ir
from scripts import MATMUL

FUNCTIONS = """
func.func private @printI64(i64)
func.func @mixed(%a: i8, %b: f16, %c: i1, %d: i128) -> (i8, f16, i1, i128) {
  %sum = arith.addi %a, %a : i8
  return %sum, %b, %c, %d : i8, f16, i1, i128
}
func.func @set(%m: memref<?xi64>, %i: index, %x: i64) {
  memref.store %x, %m[%i] : memref<?xi64>
  call @printI64(%x) : (i64) -> ()
  return
}
func.func @same(%t: tensor<?xi16>) -> tensor<?xi16> { return %t : tensor<?xi16> }
func.func @nothing() -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  return %empty : tensor<2xf32>
}"""


def call(name: str, *arguments: object) -> object:
    return evaluate.call(ir.Module.parse(FUNCTIONS), name, *arguments)


def test_tensors_of_any_order() -> None:
    random = numpy.random.default_rng(0)
    a, b, c = (random.integers(-4, 4, shape).astype("f4") for shape in [(6, 4), (6, 8), (4, 8)])
    before = c.copy()
    product = evaluate.call(ir.Module.parse(MATMUL), "product", a.T, b, c)
    assert product.dtype == "f4" and (product == a.T @ b + c).all() and (c == before).all()


def test_scalars() -> None:
    assert call("mixed", 100, 0.5, True, -(2**100)) == (-56, 0.5, True, -(2**100))


def test_a_memref_changes_in_place(capsys: pytest.CaptureFixture[str]) -> None:
    plain, spaced = array.array("q", [0, 0]), numpy.zeros(4, "i8")
    assert call("set", plain, 1, -5) is None and plain.tolist() == [0, -5]
    call("set", spaced[::2], 1, 6)
    assert spaced.tolist() == [0, 0, 6, 0] and capsys.readouterr().out == "-56"


def test_numpy_is_not_needed(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "numpy", None)
    result = call("same", array.array("h", [1, -2]))
    assert isinstance(result, memoryview) and result.tolist() == [1, -2]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("set", numpy.zeros(2, "i8"), 2, 0), ir.MLIRError, r'"-":8:3: .*out of bounds'),
        (
            ("set", numpy.zeros(2, "f8"), 0, 0),
            TypeError,
            "#0 of @set: expected elements of type i64",
        ),
        (("set", numpy.zeros((2, 1), "i8"), 0, 0), ValueError, r"got the shape \(2, 1\)"),
        (("set", memoryview(bytes(8)).cast("q"), 0, 1), ValueError, "read-only"),
        (("set", numpy.zeros(2, "i8"), 0.5, 0), TypeError, "#1 of @set"),
        (("set",), TypeError, "takes 3 arguments, not 0"),
        (("nothing",), ir.MLIRError, "returned to Python"),
        (("absent",), KeyError, "absent"),
    ],
)
def test_mistakes(arguments: tuple[str], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call(*arguments)


def test_a_limit_on_steps() -> None:
    a, b, c = (numpy.ones(shape, "f4") for shape in [(4, 6), (6, 8), (4, 8)])
    with pytest.raises(ir.MLIRError, match="limit of 50 steps"):
        evaluate.call(ir.Module.parse(MATMUL), "product", a, b, c, max_steps=50)
