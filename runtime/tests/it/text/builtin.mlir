// Scalar and compound types.
%0:6 = "my.types"() : () -> (i0, si7, ui129, index, none, f8E4M3B11FNUZ)
%1:4 = "my.types"() : () -> (complex<f16>, tuple<>, tuple<i1, tuple<bf16>>, (i1) -> ((i2) -> ()))
// -----
// Shaped types. A zero before `x` is no hexadecimal number.
%0:4 = "my.types"() : () -> (tensor<0xf32>, tensor<?x0x4xvector<2x[4]xi8>>, tensor<*xindex>, tensor<f64, "code">)
%1:2 = "my.types"() : () -> (memref<4x?xf32, strided<[?, -1], offset: 3>, 1>, memref<*xi8, "fast">)
%2:2 = "my.types"() : () -> (memref<2xf32, affine_map<(i) -> (i)>, 0>, memref<2xi1, affine_map<(i)[n] -> (i + n)>>)
// -----
// Integers are kept in the width of their type.
"my.op"() {a = 255 : i8, b = 255 : ui8, c = -128 : si8, d = 0x10, e = 1 : i1, f = [1, 2 : i32, true]} : () -> ()
"my.op"() {a = 340282366920938463463374607431768211455 : ui128, b = -1 : i200} : () -> ()
// -----
// Floats take six digits, all digits, or their bits.
"my.op"() {a = 0.1 : f32, b = 0.123456789 : f32, c = 16777217.0 : f32, d = -0.0, e = [1.5, 0x7FF0000000000000 : f64]} : () -> ()
"my.op"() {a = 0.1 : f80, b = 500.0 : f8E4M3FN, c = 100.0 : f4E2M1FN, d = 3.0 : f8E8M0FNU, e = 1.23456789e-20} : () -> ()
// -----
// Strings, symbols and dictionaries.
"my.op"() {z, "a b" = "tab\t\"q\" \\ \FF" : i8, s = @a::@"b c"::@d, d = {y = unit, x = {}}} : () -> ()
// -----
// Dense arrays and elements.
"my.op"() {a = array<i1: true, false>, b = array<i64>, c = array<f32: 1.5, -2.0>, d = array<ui8: 255>} : () -> ()
"my.op"() {a = dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>, b = dense<[7, 7]> : vector<2xindex>, c = dense<> : tensor<0xf32>} : () -> ()
"my.op"() {a = dense<"0x0000803F00000040"> : tensor<2xf32>, b = dense<"0x05"> : tensor<3xi1>} : () -> ()
"my.op"() {a = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, b = dense<["x", "y"]> : tensor<2x!my.text>} : () -> ()
// -----
// Sparse elements.
"my.op"() {a = sparse<[[0, 1], [2, 3]], [1.0, 2.0]> : tensor<3x4xf16>, b = sparse<> : tensor<2xi8>, c = sparse<1, 5> : tensor<4x4xi8>} : () -> ()
// -----
// Affine expressions are simplified as they are read.
#shift = affine_map<(i, j)[n] -> (2 + i + 3, n * j, i - (i floordiv 4) * 4, (j * 8 + i) mod 4, -(i + j) ceildiv 2)>
"my.op"() {a = #shift, b = affine_set<(i)[n] : (i <= n, i * 2 == 4, i >= 0)>, c = affine_set<() : ()>} : () -> ()
// -----
// Distinct attributes are renumbered, and aliases are defined before they are used.
!pair = tuple<i1, i1>
"my.op"() {a = distinct[7]<affine_map<() -> (1)>>, b = distinct[3]<>, c = [distinct[3]<>, !pair], d = loc("x")} : () -> ()
// -----
// Unknown dialects survive as they are written.
%0 = "my.op"() <{b = 1, a = #my.a<(x) -> [y], "}">}> {c = #my<"text"> : i8, d = #my<plain>} : () -> !my<a  b>
// -----
// Blocks, result groups and forward references.
"my.function"() ({
^entry(%flag: i1):
  "my.branch"(%flag)[^define, ^define] : (i1) -> ()
^exit:
  "my.return"(%pair#1) : (i8) -> ()
^define:
  %one, %pair:2 = "my.three"() : () -> (i1, i4, i8)
  "my.branch"()[^exit] : () -> ()
}, {
}, {
^empty:
}) : () -> ()
// -----
// Locations, with an alias that is defined after its use.
"my.op"() ({
^bb0(%x: i1 loc("a.c":1:2 to 3:4)):
  "my.op"() : () -> () loc(callsite("f"("a.c":5:6) at fused<"why">["b.c":7:8 to :9, unknown, "g"]))
}) : () -> () loc(#later)
#later = loc("a.c":9:1)
// -----
// Only the resources that are used are printed.
"my.op"() {a = dense_resource<weights> : tensor<2xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {unused: "0x0100000000", weights: "0x010000000A0B"}},
  external_resources: {tool: {flag: true, "some text": "x", quoted: "\"é\n"}}
#-}
