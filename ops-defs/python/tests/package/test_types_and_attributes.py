import array
from collections.abc import Callable

import numpy
import pytest
from odsgen import ir
from odsgen.dialects import pdl, transform
from odsgen.extras import types as T

DYNAMIC = ir.ShapedType.get_dynamic_size()

TYPES: dict[str, Callable[[], ir.Type]] = {
    "si7": lambda: T.si(7),
    "index": T.index,
    "none": T.none,
    "f8E4M3FN": T.f8E4M3FN,
    "complex<f32>": lambda: T.complex(T.f32()),
    "tuple<i1, bf16>": lambda: T.tuple(T.bool(), T.bf16()),
    "(i8) -> (f16, f64)": lambda: T.function(inputs=[T.i8()], results=[T.f16(), T.f64()]),
    "vector<2x[4]xi32>": lambda: T.vector(2, 4, T.i32(), scalable_dims=[1]),
    'tensor<?x3xf32, "e">': lambda: T.tensor(DYNAMIC, 3, T.f32(), encoding="e"),
    "tensor<*xf32>": lambda: T.tensor(T.f32()),
    "memref<4xi8, strided<[2], offset: 1>, 3>": lambda: T.memref(
        4, T.i8(), layout=ir.StridedLayoutAttr.get(1, [2]), memory_space=3
    ),
    "memref<*xi8>": lambda: T.memref(T.i8(), memory_space=0),
    '!transform.op<"scf.for">': lambda: transform.OperationType.get("scf.for"),
    "!transform.param<i16>": lambda: transform.ParamType.get(T.i16()),
    "!pdl.range<value>": lambda: pdl.RangeType.get(pdl.ValueType.get()),
}

ATTRIBUTES: dict[str, Callable[[], ir.Attribute]] = {
    "unit": ir.UnitAttr.get,
    "true": lambda: ir.BoolAttr.get(True),
    "-1 : i8": lambda: ir.IntegerAttr.get(T.i8(), 255),
    f"{2**100} : i128": lambda: ir.IntegerAttr.get(T.i(128), 2**100),
    "2.500000e-01 : f32": lambda: ir.FloatAttr.get_f32(0.25),
    r'"a\22\FF"': lambda: ir.StringAttr.get(b'a"\xff'),
    "@a": lambda: ir.FlatSymbolRefAttr.get("a"),
    "@a::@b": lambda: ir.SymbolRefAttr.get(["a", "b"]),
    "[unit, i1]": lambda: ir.ArrayAttr.get([ir.UnitAttr.get()]) + [ir.TypeAttr.get(T.bool())],
    "{a, b = false}": lambda: ir.DictAttr.get(
        {"b": ir.BoolAttr.get(False), "a": ir.UnitAttr.get()}
    ),
    "array<i16: 1, -2>": lambda: ir.DenseI16ArrayAttr.get([1, -2]),
    "array<i1: true, false>": lambda: ir.DenseBoolArrayAttr.get([True, False]),
    "array<f64: 5.000000e-01>": lambda: ir.DenseF64ArrayAttr.get([0.5]),
    "dense<[1, 2]> : tensor<2xi32>": lambda: ir.DenseElementsAttr.get(array.array("i", [1, 2])),
    "dense<7> : vector<3xi8>": lambda: ir.DenseElementsAttr.get_splat(
        T.vector(3, T.i8()), ir.IntegerAttr.get(T.i8(), 7)
    ),
    "affine_map<(d0, d1) -> (d1, d0)>": lambda: ir.AffineMapAttr.get(
        ir.AffineMap.get_permutation([1, 0])
    ),
    "affine_set<(d0) : (1 == 0)>": lambda: ir.IntegerSetAttr.get(ir.IntegerSet.get_empty(1, 0)),
}


@pytest.mark.parametrize("text", TYPES)
def test_a_type_is_what_its_text_names(text: str) -> None:
    built, parsed = TYPES[text](), ir.Type.parse(text)
    assert (str(built), type(built), hash(built)) == (text, type(parsed), hash(parsed))
    assert built == parsed == ir.Type(built)


@pytest.mark.parametrize("text", ATTRIBUTES)
def test_an_attribute_is_what_its_text_names(text: str) -> None:
    built, parsed = ATTRIBUTES[text](), ir.Attribute.parse(text)
    assert (str(built), type(built)) == (text, type(parsed))
    assert built == parsed


def test_parts_of_types() -> None:
    memref = ir.Type.parse("memref<2x?xui8, strided<[?, 1], offset: 4>>")
    assert (memref.shape, memref.rank, memref.has_static_shape) == ([2, DYNAMIC], 2, False)
    assert memref.element_type.is_unsigned and memref.memory_space is None
    assert memref.get_strides_and_offset() == ([DYNAMIC, 1], 4)
    assert str(memref.affine_map) == "(d0, d1)[s0] -> (d0 * s0 + d1 + 4)"
    assert repr(ir.Type.parse("(i1) -> f32").results) == "[F32Type(f32)]"


def test_values_of_attributes() -> None:
    entries = ir.Attribute.parse(f'{{a = {-(2**90)} : i100, b = [1.5, "é"], c = array<i8: 3>}}')
    assert entries["a"].value == -(2**90)
    assert [element.value for element in entries["b"]] == [1.5, "é"]
    assert (entries[2].name, list(entries["c"]), "d" in entries) == ("c", [3], False)


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i8", "f2", "f8", "c8"])
def test_elements_cross_to_numpy_and_back(dtype: str) -> None:
    values = numpy.arange(6).reshape(2, 3).astype(dtype).T
    back = numpy.array(ir.DenseElementsAttr.get(values, signless=False))
    assert back.dtype == values.dtype and back.tolist() == values.tolist()


def test_affine_expressions() -> None:
    row, size = ir.AffineDimExpr.get(0), ir.AffineSymbolExpr.get(1)
    expr = 2 * row - size % 3
    assert (str(expr), type(expr), str(expr.lhs)) == (
        "d0 * 2 - s1 mod 3",
        ir.AffineAddExpr,
        "d0 * 2",
    )
    (compressed,) = ir.AffineMap.compress_unused_symbols([ir.AffineMap.get(1, 2, [expr])], None)
    assert str(compressed) == "(d0)[s0] -> (d0 * 2 - s0 mod 3)"
    assert str(expr.compose(ir.AffineMap.get_constant(5)).shift_symbols(2, 1)) == "-(s2 mod 3) + 10"


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: ir.IntegerType(T.f32()), ValueError, r"Cannot cast type to IntegerType"),
        (lambda: ir.Type.parse("i32x"), ir.MLIRError, 'error: "i32x":1:1: '),
        (lambda: T.tensor(2, T.none()), ir.MLIRError, "invalid tensor element type"),
        (lambda: T.vector(-3, T.i8()), ir.MLIRError, "Invalid type"),
        (lambda: T.i(2**24), ValueError, "bitwidth is limited"),
        (lambda: ir.IntegerAttr.get(T.i8(), 256), ValueError, "256 does not fit in 'i8'"),
        (lambda: ir.IntegerAttr.get(T.i8(), -129), ValueError, "does not fit"),
        (lambda: ir.IntegerAttr.get(T.f32(), 1), ValueError, "no integer or index type"),
        (lambda: ir.DenseI8ArrayAttr.get([128]), ValueError, "does not fit in 8 bits"),
        (
            lambda: ir.DenseElementsAttr.get(b"abc", type=T.tensor(2, T.i16())),
            ValueError,
            "3 bytes",
        ),
        (lambda: ir.AffineMap.get(1, 0, [ir.AffineDimExpr.get(1)]), ValueError, "more than 1 dim"),
    ],
)
def test_what_cannot_be_is_refused(
    make: Callable[[], object], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        make()
