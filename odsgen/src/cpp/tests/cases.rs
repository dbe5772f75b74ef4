//! C++ predicates, each with inputs that it accepts and inputs that it refuses.
//!
//! An input is the text of an attribute, which is `$_self`. If it holds a type, that is `$type`.
//! `$_op` is an op with the results `$first : tensor<2xf32>` and `$second : f32`, no `$absent`, and
//! one block in `$body`.

pub const CASES: &[(&str, &[&str], &[&str])] = &[
    (
        "$type.isSignlessInteger(32) || $type.isF16()",
        &["i32", "f16"],
        &["si32", "i64", "bf16", "unit"],
    ),
    (
        "::llvm::isa<::mlir::IndexType, mlir::Float8E5M2Type>($type)",
        &["index", "f8E5M2"],
        &["f8E4M3"],
    ),
    (
        "$type.isa<ShapedType>() && !$type.cast<ShapedType>().hasRank()",
        &["tensor<*xf32>"],
        &["tensor<f32>", "f32"],
    ),
    ("dyn_cast<VectorType>($type) != nullptr", &["vector<2xi1>"], &["i1"]),
    (
        "[](Type e) { return e.isUnsignedInteger(); \
         }(cast<ShapedType>($type).getElementType())",
        &["memref<?xui8>"],
        &["memref<?xi8>", "ui8"],
    ),
    // A failed cast spoils its own alternative, and under a negation the whole predicate.
    (
        "cast<VectorType>($type).getRank() == 1 || $type.isIndex()",
        &["index", "vector<2xf32>"],
        &["tensor<2xf32>"],
    ),
    (
        "!(cast<VectorType>($type).getRank() == 1 || $type.isIndex())",
        &["vector<f32>"],
        &["index", "f32"],
    ),
    (
        "cast<ShapedType>($type).getShape() == ArrayRef<int64_t>({2, 3})",
        &["tensor<2x3xi1>"],
        &["tensor<2xi1>"],
    ),
    (
        "(isa<TensorType>($type) ? cast<TensorType>($type).getShape() : \
         ArrayRef<int64_t>{}).empty()",
        &["i1"],
        &["tensor<1xi1>"],
    ),
    (
        "llvm::is_contained({4, 8}, cast<ShapedType>($type).getDimSize(1))",
        &["vector<1x8xi1>"],
        &["vector<8xi1>"],
    ),
    (
        "12 % cast<ShapedType>($type).getNumElements() == 0",
        &["tensor<2x3xi1>"],
        &["tensor<0xi1>", "tensor<?xi1>"],
    ),
    (
        "cast<VectorType>($type).getScalableDims().drop_back().back()",
        &["vector<[2]x2xi1>"],
        &["vector<[2]xi1>"],
    ),
    (
        "cast<MemRefType>($type).isStrided()",
        &["memref<4xi1, strided<[2]>>"],
        &["memref<4xi1, affine_map<(i) -> (i mod 2)>>"],
    ),
    ("$type.hasTrait<::mlir::ValueSemantics>()", &["tensor<i1>"], &["memref<i1>"]),
    (
        "std::equal_to<>()([&]() -> VectorType { auto v = cast<VectorType>($type); \
         VectorType::Builder b(v);
            if (v.getRank() == 0) { return b.setShape({2}); } // a comment
            return b.setDim(0, v.getDimSize(0) * 2); }(), VectorType::get({2}, \
         $_builder.getI1Type()))",
        &["vector<i1>", "vector<1xi1>"],
        &["vector<2xi1>", "i1"],
    ),
    (
        "all_of(getFlattenedTypes(cast<TupleType>($type)), llvm::IsaPred<IndexType>)",
        &["tuple<tuple<index>>"],
        &["tuple<i1>"],
    ),
    (
        "isa<IntegerAttr>($_self) && !cast<IntegerAttr>($_self).getValue().isNegative()",
        &["0", "1 : i200"],
        &["-1", "255 : ui8"],
    ),
    ("cast<IntegerAttr>($_self).getValue().isPowerOf2()", &["8", "-128 : i8"], &["0", "6"]),
    ("(cast<IntegerAttr>($_self).getValue().getZExtValue() & ~0x83u) == 0", &["-127 : i8"], &["4"]),
    ("static_cast<uint8_t>(cast<IntegerAttr>($_self).getInt()) >> 1 == 010", &["272"], &["20"]),
    ("cast<FloatAttr>($_self).getValueAsDouble() * 2 > 1.5e0", &["1.0"], &["0.5 : f32"]),
    (r#"cast<StringAttr>($_self).getValue() == "a?\"" "b""#, &[r#""a?\"b""#], &[r#""a""#]),
    (
        "all_of(cast<ArrayAttr>($_self), [&](Attribute a) { return a && \
         (isa<BoolAttr>(a)); })",
        &["[]", "[true, false]"],
        &["[true, 1]", "true"],
    ),
    (
        "cast<IntegerAttr>(cast<ArrayAttr>($_self)[1]).getInt() >= 2",
        &["[0, 2]"],
        &["[2]", "[2, 1]"],
    ),
    (
        "is_sorted(cast<DenseI32ArrayAttr>($_self).asArrayRef()) && \
         [](ArrayRef<int32_t> a) {
            return std::adjacent_find(std::begin(a), std::end(a)) == std::end(a); \
         }(cast<DenseI32ArrayAttr>($_self).asArrayRef())",
        &["array<i32: 1, 2>"],
        &["array<i32: 1, 1>", "array<i32: 2, 1>", "array<i64: 1, 2>"],
    ),
    (
        "$_self == $_builder.getIntegerAttr($_builder.getIntegerType(8, \
         /*isSigned=*/true), -3)",
        &["-3 : si8"],
        &["-3 : i8"],
    ),
    ("$_self == ((true) ? $_builder.getUnitAttr() : nullptr)", &["unit"], &["true"]),
    (
        "$_self == $_builder.getStrArrayAttr({\"a\"}) || $_self == \
         $_builder.getDictionaryAttr({})",
        &["[\"a\"]", "{}"],
        &["[]"],
    ),
    (
        "$_self == DenseIntElementsAttr::get(RankedTensorType::get({2}, \
         $_builder.getI64Type()), ArrayRef({1, 1}))",
        &["dense<1> : tensor<2xi64>"],
        &["dense<2> : tensor<2xi64>"],
    ),
    (
        "isa<demo::ModeAttr>($_self) && cast<demo::ModeAttr>($_self).getValue() != \
         demo::Mode::Off",
        &["2 : i32"],
        &["0 : i32", "1 : i32", "2"],
    ),
    // Nothing can be read from a type that is kept as text, so it is not refused for its
    // parameters.
    (
        "isa<demo::BoxType>($type) && cast<demo::BoxType>($type).getInnerType().isF32()",
        &["!demo.box<i1>"],
        &["!demo.boxes", "f32"],
    ),
    ("getElementTypeOrSelf($first) == $type && $second.getType() == $type", &["f32"], &["f64"]),
    (
        "$_op.getResult(cast<IntegerAttr>($_self).getInt()).getType().isF32()",
        &["1"],
        &["0", "2", "-1"],
    ),
    (
        "(!$absent || $absent.getType() == $type) && hasNItems($body, 1) && getFirst() == \
         $first",
        &["i1"],
        &[],
    ),
    ("$absent.getType() != $type", &[], &["i1"]),
    (
        "all_equal(map_range(ArrayRef<unsigned>({0, 1}), [this](unsigned i) { return \
         getElementTypeOrSelf(this->getResult(i)); }))",
        &["unit"],
        &[],
    ),
    ("demo::isWide($type, 16) && !isWide($type, 64)", &["i32"], &["i8", "i64"]),
];

/// Expressions that have no translation as a predicate, with the reason.
pub const REFUSED: &[(&str, &str)] = &[
    ("$type.isF32(", "the expression ends too early"),
    ("$type.isF32() $type", "unexpected `$type`"),
    ("$other.isF32()", "`$other` has no meaning here"),
    ("$type == 1", "a type and an integer do not go together"),
    ("$type < $type", "`<` cannot compare a type"),
    ("isa<IntegerAttr>($type)", "a type cannot be a `IntegerAttr`"),
    ("lookUp($type).isF32()", "`lookUp` is not known, and neither is the type of its result"),
    ("kLimit > 2", "`kLimit` is not defined by a record"),
    ("[&] { for (;;) {} }()", "only declarations, `if` and `return` are translated in a lambda"),
    ("[&] { int n = 1; n++; return n; }()", "unexpected `++`"),
];
