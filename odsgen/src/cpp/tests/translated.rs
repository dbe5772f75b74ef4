// Written by the test `translations_are_current`.

pub const TESTS: &[
    fn(&rt::Context, rt::Attr, rt::Op) -> bool
] = &[
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::is_signless(cx, attr.as_type(cx)?, 32i64))) || rt::predicates::holds(|| Some(rt::predicates::is_float(cx, attr.as_type(cx)?, rt::FloatKind::F16))),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::TypeClass::IndexType.has(cx, attr.as_type(cx)?) || rt::predicates::is_float(cx, attr.as_type(cx)?, rt::FloatKind::F8E5M2))),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::TypeClass::ShapedType.has(cx, attr.as_type(cx)?) && !rt::predicates::shape(cx, rt::predicates::TypeClass::ShapedType.cast(cx, attr.as_type(cx)?)?).is_some())),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::TypeClass::VectorType.cast(cx, attr.as_type(cx)?) != <Option<rt::Type>>::default())),
    |cx, attr, op| rt::predicates::holds(|| Some({ let v0 = rt::predicates::element_type(cx, rt::predicates::TypeClass::ShapedType.cast(cx, attr.as_type(cx)?)?)?; rt::predicates::is_unsigned(cx, v0, None) })),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::count(rt::predicates::shape(cx, rt::predicates::TypeClass::VectorType.cast(cx, attr.as_type(cx)?)?)?) == 1i64)) || rt::predicates::holds(|| Some(attr.as_type(cx)?.is_index(cx))),
    |cx, attr, op| rt::predicates::holds(|| Some(!(rt::predicates::count(rt::predicates::shape(cx, rt::predicates::TypeClass::VectorType.cast(cx, attr.as_type(cx)?)?)?) == 1i64 || attr.as_type(cx)?.is_index(cx)))),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::shape(cx, rt::predicates::TypeClass::ShapedType.cast(cx, attr.as_type(cx)?)?)?[..] == [2i64, 3i64][..])),
    |cx, attr, op| rt::predicates::holds(|| Some((if rt::predicates::TypeClass::TensorType.has(cx, attr.as_type(cx)?) { rt::predicates::shape(cx, rt::predicates::TypeClass::TensorType.cast(cx, attr.as_type(cx)?)?)?.to_vec() } else { <Vec<i64>>::default() }).is_empty())),
    |cx, attr, op| rt::predicates::holds(|| Some([4i64, 8i64].contains(&rt::predicates::at(rt::predicates::shape(cx, rt::predicates::TypeClass::ShapedType.cast(cx, attr.as_type(cx)?)?)?, 1i64)?))),
    |cx, attr, op| rt::predicates::holds(|| Some(i64::checked_rem(12i64, rt::predicates::element_count(cx, rt::predicates::TypeClass::ShapedType.cast(cx, attr.as_type(cx)?)?)?)? == 0i64)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::drop_back(&rt::predicates::scalable(cx, rt::predicates::TypeClass::VectorType.cast(cx, attr.as_type(cx)?)?)?, 1i64)?.last().cloned()?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::is_strided(cx, rt::predicates::TypeClass::MemRefType.cast(cx, attr.as_type(cx)?)?))),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::has_trait(cx, attr.as_type(cx)?, "ValueSemantics"))),
    |cx, attr, op| rt::predicates::holds(|| Some(({ let v0 = rt::predicates::TypeClass::VectorType.cast(cx, attr.as_type(cx)?)?; { let v1 = v0; if rt::predicates::count(rt::predicates::shape(cx, v0)?) == 0i64 { rt::predicates::vector(cx, &[2i64], v1.element_type(cx)?, &[])? } else { rt::predicates::with_dimension(cx, v1, 0i64, i64::wrapping_mul(rt::predicates::at(rt::predicates::shape(cx, v0)?, 0i64)?, 2i64))? } } }) == rt::predicates::vector(cx, &[2i64], cx.int_type(1), &[])?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::all_of(&rt::predicates::flattened_types(cx, rt::predicates::TypeClass::TupleType.cast(cx, attr.as_type(cx)?)?)?, |v0| Some(rt::predicates::TypeClass::IndexType.has(cx, v0)))?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::AttrClass::IntegerAttr.has(cx, attr) && !rt::predicates::sign(cx, rt::predicates::AttrClass::IntegerAttr.cast(cx, attr)?)?.is_lt())),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::is_power_of_two(cx, rt::predicates::AttrClass::IntegerAttr.cast(cx, attr)?))),
    |cx, attr, op| rt::predicates::holds(|| Some((rt::predicates::unsigned(cx, rt::predicates::AttrClass::IntegerAttr.cast(cx, attr)?)? & (!131i64)) == 0i64)),
    |cx, attr, op| rt::predicates::holds(|| Some(i64::checked_shr((rt::predicates::signed(cx, rt::predicates::AttrClass::IntegerAttr.cast(cx, attr)?)? as u8 as i64), u32::try_from(1i64).ok()?)? == 8i64)),
    |cx, attr, op| rt::predicates::holds(|| Some((rt::predicates::AttrClass::FloatAttr.cast(cx, attr)?.as_f64(cx)? * (2i64 as f64)) > 1.5f64)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::AttrClass::StringAttr.cast(cx, attr)?.as_str(cx)? == "a?\"b")),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::all_of(&rt::predicates::AttrClass::ArrayAttr.cast(cx, attr)?.as_array(cx)?, |v0| Some(rt::predicates::AttrClass::BoolAttr.has(cx, v0)))?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::signed(cx, rt::predicates::AttrClass::IntegerAttr.cast(cx, rt::predicates::at(&rt::predicates::AttrClass::ArrayAttr.cast(cx, attr)?.as_array(cx)?, 1i64)?)?)? >= 2i64)),
    |cx, attr, op| rt::predicates::holds(|| Some((!rt::predicates::ints(cx, rt::predicates::AttrClass::DenseI32ArrayAttr.cast(cx, attr)?)?.windows(2).any(|pair| pair[1] < pair[0])) && ({ let v0 = &rt::predicates::ints(cx, rt::predicates::AttrClass::DenseI32ArrayAttr.cast(cx, attr)?)?[..]; (!v0.windows(2).any(|pair| pair[0] == pair[1])) }))),
    |cx, attr, op| rt::predicates::holds(|| Some(attr == cx.int_attr(rt::predicates::integer(cx, 8i64, Some(true))?, (-3i64)))),
    |cx, attr, op| Some(attr) == (if true { Some(cx.unit_attr()) } else { <Option<rt::Attr>>::default() }),
    |cx, attr, op| attr == rt::predicates::array(cx, &["a"], |value| cx.string_attr(value)) || attr == cx.dictionary_attr([]),
    |cx, attr, op| rt::predicates::holds(|| Some(attr == rt::predicates::int_elements(cx, cx.tensor_type(&[2i64], cx.int_type(64)), &[1i64, 1i64])?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::is_enum(cx, attr, 32u32, &[0, 2]) && rt::predicates::unsigned(cx, Some(attr).filter(|&it| rt::predicates::is_enum(cx, it, 32u32, &[0, 2]))?)? != 0i64)),
    |cx, attr, op| { let unread = &std::cell::Cell::new(false); rt::predicates::holds(|| Some(rt::predicates::is_named(cx, attr.as_type(cx)?, "demo.box") && rt::predicates::is_float(cx, rt::predicates::parameter::<rt::Type>(cx, Some(attr.as_type(cx)?).filter(|&it| rt::predicates::is_named(cx, it, "demo.box"))?, 0usize, unread)?, rt::FloatKind::F32))) || unread.get() },
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::element_type_or_self(cx, op.results(cx)[0].ty(cx)) == attr.as_type(cx)? && op.results(cx)[1].ty(cx) == attr.as_type(cx)?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::is_float(cx, rt::predicates::at(op.results(cx), rt::predicates::signed(cx, rt::predicates::AttrClass::IntegerAttr.cast(cx, attr)?)?)?.ty(cx), rt::FloatKind::F32))),
    |cx, attr, op| (!op.operands(cx).first().copied().is_some() || rt::predicates::holds(|| Some(op.operands(cx).first().copied()?.ty(cx) == attr.as_type(cx)?))) && (rt::predicates::count(&op.regions(cx)[0].blocks(cx)) == 1i64) && op.results(cx)[0] == op.results(cx)[0],
    |cx, attr, op| rt::predicates::holds(|| Some(op.operands(cx).first().copied()?.ty(cx) != attr.as_type(cx)?)),
    |cx, attr, op| rt::predicates::holds(|| Some(rt::predicates::map(&[0i64, 1i64], |v0| Some(rt::predicates::element_type_or_self(cx, rt::predicates::at(op.results(cx), v0)?.ty(cx))))?.windows(2).all(|pair| pair[0] == pair[1]))),
    |cx, attr, op| rt::predicates::holds(|| Some(hook_iswide(cx, attr.as_type(cx)?, 16i64) && !hook_iswide(cx, attr.as_type(cx)?, 64i64))),
];
fn vocabulary<'a>(cx: &'a rt::Context) -> Option<()> {
    fn any < T > () -> T {
        unreachable!()
    }
    let _: rt::Type = any::<rt::Value>().ty(cx);
    let _: Vec<rt::Type> = cx.types_of(&any::<Vec<rt::Value>>()).to_vec();
    let _: Vec<rt::Type> = cx.types_of(&any::<Vec<rt::Value>>()).to_vec();
    let _: Option<rt::Op> = any::<rt::Value>().defining_op(cx);
    let _: bool = any::<rt::Value>().has_one_use(cx);
    let _: bool = (!any::<rt::Value>().is_used(cx));
    let _: bool = (!any::<rt::Op>().is_used(cx));
    let _: bool = any::<rt::Type>().is_signless_integer(cx);
    let _: bool = rt::predicates::is_signless(cx, any::<rt::Type>(), any::<i64>());
    let _: bool = rt::predicates::is_signed(cx, any::<rt::Type>(), None);
    let _: bool = rt::predicates::is_signed(cx, any::<rt::Type>(), any::<i64>());
    let _: bool = rt::predicates::is_unsigned(cx, any::<rt::Type>(), None);
    let _: bool = rt::predicates::is_unsigned(cx, any::<rt::Type>(), any::<i64>());
    let _: bool = any::<rt::Type>().is_integer(cx);
    let _: bool = rt::predicates::is_integer(cx, any::<rt::Type>(), any::<i64>());
    let _: bool = any::<rt::Type>().is_index(cx);
    let _: bool = any::<rt::Type>().is_float(cx);
    let _: bool = rt::predicates::is_float_of_width(cx, any::<rt::Type>(), any::<i64>());
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::BF16);
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::F16);
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::TF32);
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::F32);
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::F64);
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::F80);
    let _: bool = rt::predicates::is_float(cx, any::<rt::Type>(), rt::FloatKind::F128);
    let _: bool = rt::predicates::is_one_of(cx, any::<rt::Type>(), &[rt::Type::is_signless_integer, rt::Type::is_index]);
    let _: bool = rt::predicates::is_one_of(cx, any::<rt::Type>(), &[rt::Type::is_signless_integer, rt::Type::is_float]);
    let _: bool = rt::predicates::is_one_of(cx, any::<rt::Type>(), &[rt::Type::is_signless_integer, rt::Type::is_index, rt::Type::is_float]);
    let _: bool = rt::predicates::is_one_of(cx, any::<rt::Type>(), &[rt::Type::is_integer, rt::Type::is_index]);
    let _: bool = any::<rt::Type>().bit_width(cx).is_some();
    let _: bool = rt::predicates::is_one_of(cx, any::<rt::Type>(), &[rt::Type::is_integer, rt::Type::is_index, rt::Type::is_float]);
    let _: i64 = i64::from(any::<rt::Type>().bit_width(cx)?);
    let _: i64 = rt::predicates::class_id(cx, any::<rt::Type>());
    let _: i64 = i64::from(any::<rt::Type>().bit_width(cx)?);
    let _: bool = any::<rt::Type>().is_signless_integer(cx);
    let _: bool = rt::predicates::is_signed(cx, any::<rt::Type>(), None);
    let _: bool = rt::predicates::is_unsigned(cx, any::<rt::Type>(), None);
    let _: rt::Type = rt::predicates::element_type(cx, any::<rt::Type>())?;
    let _: rt::Type = rt::predicates::element_type(cx, any::<rt::Type>())?;
    let _: i64 = i64::from(rt::predicates::element_type(cx, any::<rt::Type>())?.bit_width(cx)?);
    let _: bool = rt::predicates::shape(cx, any::<rt::Type>()).is_some();
    let _: i64 = rt::predicates::count(rt::predicates::shape(cx, any::<rt::Type>())?);
    let _: Vec<i64> = rt::predicates::shape(cx, any::<rt::Type>())?.to_vec();
    let _: i64 = rt::predicates::at(rt::predicates::shape(cx, any::<rt::Type>())?, any::<i64>())?;
    let _: bool = (rt::predicates::at(rt::predicates::shape(cx, any::<rt::Type>())?, any::<i64>())? == rt::DYNAMIC);
    let _: bool = (rt::predicates::at(rt::predicates::shape(cx, any::<rt::Type>())?, any::<i64>())? != rt::DYNAMIC);
    let _: bool = (rt::predicates::dynamic_dimensions(cx, any::<rt::Type>()) == Some(0));
    let _: i64 = rt::predicates::dynamic_dimensions(cx, any::<rt::Type>())?;
    let _: i64 = rt::predicates::element_count(cx, any::<rt::Type>())?;
    let _: rt::Type = any::<rt::Type>().with_element_type(cx, any::<rt::Type>());
    let _: rt::Type = rt::predicates::with_shape(cx, any::<rt::Type>(), &any::<Vec<i64>>())?;
    let _: rt::Type = rt::predicates::with_shape(cx, any::<rt::Type>(), &any::<Vec<i64>>())?.with_element_type(cx, any::<rt::Type>());
    let _: rt::Type = rt::predicates::clone_with(cx, any::<rt::Type>(), any::<Option<Vec<i64>>>(), any::<rt::Type>())?;
    let _: Option<rt::Attr> = rt::predicates::encoding(cx, any::<rt::Type>());
    let _: bool = rt::predicates::scalable(cx, any::<rt::Type>())?.contains(&true);
    let _: bool = rt::predicates::is_wholly_scalable(cx, any::<rt::Type>())?;
    let _: Vec<bool> = rt::predicates::scalable(cx, any::<rt::Type>())?.to_vec();
    let _: rt::Type = rt::predicates::scale_element_width(cx, any::<rt::Type>(), any::<i64>())?;
    let _: rt::Type = rt::predicates::with_dimension(cx, any::<rt::Type>(), any::<i64>(), any::<i64>())?;
    let _: rt::Type = rt::predicates::without_dimension(cx, any::<rt::Type>(), any::<i64>())?;
    let _: rt::Type = rt::predicates::vector(cx, &any::<Vec<i64>>(), any::<rt::Type>().element_type(cx)?, &[])?;
    let _: rt::Type = any::<rt::Type>().with_element_type(cx, any::<rt::Type>());
    let _: bool = rt::predicates::is_strided(cx, any::<rt::Type>());
    let _: rt::Attr = rt::predicates::layout(cx, any::<rt::Type>())?;
    let _: Option<rt::Attr> = rt::predicates::memory_space(cx, any::<rt::Type>());
    let _: i64 = rt::predicates::memory_space(cx, any::<rt::Type>()).map_or(Some(0), |space| space.as_i64(cx))?;
    let _: Vec<rt::Type> = any::<rt::Type>().as_function(cx)?.0.to_vec();
    let _: Vec<rt::Type> = any::<rt::Type>().as_function(cx)?.1.to_vec();
    let _: i64 = rt::predicates::count(any::<rt::Type>().as_function(cx)?.0);
    let _: i64 = rt::predicates::count(any::<rt::Type>().as_function(cx)?.1);
    let _: rt::Type = rt::predicates::at(any::<rt::Type>().as_function(cx)?.0, any::<i64>())?;
    let _: rt::Type = rt::predicates::at(any::<rt::Type>().as_function(cx)?.1, any::<i64>())?;
    let _: Vec<rt::Type> = rt::predicates::tuple_types(cx, any::<rt::Type>())?.to_vec();
    let _: rt::Type = rt::predicates::at(rt::predicates::tuple_types(cx, any::<rt::Type>())?, any::<i64>())?;
    let _: rt::Type = any::<rt::Attr>().ty(cx)?;
    let _: i64 = rt::predicates::signed(cx, any::<rt::Attr>())?;
    let _: i64 = rt::predicates::signed(cx, any::<rt::Attr>())?;
    let _: i64 = rt::predicates::unsigned(cx, any::<rt::Attr>())?;
    let _: rt::Attr = any::<rt::Attr>();
    let _: bool = any::<rt::Attr>().as_bool(cx)?;
    let _: f64 = any::<rt::Attr>().as_f64(cx)?;
    let _: &str = any::<rt::Attr>().as_str(cx)?;
    let _: &str = any::<rt::Attr>().as_symbol(cx)?;
    let _: rt::Type = any::<rt::Attr>().as_type(cx)?;
    let _: Vec<rt::Attr> = any::<rt::Attr>().as_array(cx)?.to_vec();
    let _: rt::Attr = any::<rt::Attr>();
    let _: f64 = any::<rt::Attr>().as_f64(cx)?;
    let _: &str = any::<rt::Attr>().as_str(cx)?;
    let _: &str = any::<rt::Attr>().as_str(cx)?;
    let _: i64 = rt::predicates::size(cx, any::<rt::Attr>())?;
    let _: bool = (rt::predicates::size(cx, any::<rt::Attr>())? == 0);
    let _: i64 = rt::predicates::size(cx, any::<rt::Attr>())?;
    let _: Option<rt::Attr> = any::<rt::Attr>().entry(cx, any::<&str>());
    let _: bool = any::<rt::Attr>().entry(cx, any::<&str>()).is_some();
    let _: rt::Attr = rt::predicates::root_reference(cx, any::<rt::Attr>())?;
    let _: rt::Type = any::<rt::Attr>().ty(cx)?.element_type(cx)?;
    let _: rt::Type = any::<rt::Attr>().ty(cx)?;
    let _: i64 = any::<rt::Attr>().ty(cx)?.element_count(cx)?;
    let _: i64 = any::<rt::Attr>().ty(cx)?.element_count(cx)?;
    let _: bool = rt::predicates::AttrClass::SplatElementsAttr.has(cx, any::<rt::Attr>());
    let _: i64 = rt::predicates::signed(cx, any::<rt::Attr>())?;
    let _: i64 = rt::predicates::unsigned(cx, any::<rt::Attr>())?;
    let _: bool = rt::predicates::sign(cx, any::<rt::Attr>())?.is_lt();
    let _: bool = rt::predicates::sign(cx, any::<rt::Attr>())?.is_ge();
    let _: bool = rt::predicates::sign(cx, any::<rt::Attr>())?.is_gt();
    let _: bool = rt::predicates::sign(cx, any::<rt::Attr>())?.is_le();
    let _: bool = rt::predicates::sign(cx, any::<rt::Attr>())?.is_eq();
    let _: bool = (any::<rt::Attr>().as_u64(cx) == Some(1));
    let _: bool = rt::predicates::is_power_of_two(cx, any::<rt::Attr>());
    let _: f64 = any::<f64>();
    let _: bool = any::<f64>().is_sign_negative();
    let _: bool = (any::<f64>() == 0.0);
    let _: bool = any::<f64>().is_nan();
    let _: bool = any::<f64>().is_finite();
    let _: bool = rt::predicates::is_identity(cx, any::<rt::Attr>());
    let _: bool = rt::predicates::is_permutation(cx, any::<rt::Attr>());
    let _: i64 = i64::from(any::<rt::Attr>().as_affine_map(cx)?.dims);
    let _: i64 = i64::from(any::<rt::Attr>().as_affine_map(cx)?.symbols);
    let _: i64 = rt::predicates::count(&any::<rt::Attr>().as_affine_map(cx)?.results);
    let _: bool = any::<&str>().is_empty();
    let _: i64 = rt::predicates::count(any::<&str>().as_bytes());
    let _: &str = any::<&str>();
    let _: bool = any::<&str>().starts_with(any::<&str>());
    let _: bool = any::<&str>().ends_with(any::<&str>());
    let _: bool = any::<&str>().contains(any::<&str>());
    let _: rt::Op = any::<rt::Op>();
    let _: rt::Value = rt::predicates::at(any::<rt::Op>().operands(cx), any::<i64>())?;
    let _: rt::Value = rt::predicates::at(any::<rt::Op>().results(cx), any::<i64>())?;
    let _: rt::Region = rt::predicates::at(any::<rt::Op>().regions(cx), any::<i64>())?;
    let _: Vec<rt::Value> = any::<rt::Op>().operands(cx).to_vec();
    let _: Vec<rt::Value> = any::<rt::Op>().results(cx).to_vec();
    let _: Vec<rt::Region> = any::<rt::Op>().regions(cx).to_vec();
    let _: Vec<rt::Type> = cx.types_of(any::<rt::Op>().operands(cx)).to_vec();
    let _: Vec<rt::Type> = cx.types_of(any::<rt::Op>().results(cx)).to_vec();
    let _: i64 = rt::predicates::count(any::<rt::Op>().operands(cx));
    let _: i64 = rt::predicates::count(any::<rt::Op>().results(cx));
    let _: i64 = rt::predicates::count(any::<rt::Op>().regions(cx));
    let _: i64 = rt::predicates::count(any::<rt::Op>().successors(cx));
    let _: Option<rt::Op> = any::<rt::Op>().parent_op(cx);
    let _: Option<rt::Attr> = any::<rt::Op>().attr(cx, any::<&str>());
    let _: bool = any::<rt::Op>().attr(cx, any::<&str>()).is_some();
    let _: &str = any::<rt::Op>().name(cx);
    let _: &str = any::<&str>();
    let _: Vec<rt::Block> = any::<rt::Region>().blocks(cx).to_vec();
    let _: bool = (any::<rt::Region>().blocks(cx).len() == 1);
    let _: Vec<rt::Value> = any::<rt::Region>().arguments(cx).to_vec();
    let _: Vec<rt::Value> = any::<rt::Block>().arguments(cx).to_vec();
    let _: i64 = rt::predicates::count(any::<rt::Region>().arguments(cx));
    let _: i64 = rt::predicates::count(any::<rt::Block>().arguments(cx));
    let _: rt::Value = rt::predicates::at(any::<rt::Region>().arguments(cx), any::<i64>())?;
    let _: rt::Value = rt::predicates::at(any::<rt::Block>().arguments(cx), any::<i64>())?;
    let _: Vec<rt::Type> = cx.types_of(any::<rt::Region>().arguments(cx)).to_vec();
    let _: Vec<rt::Type> = cx.types_of(any::<rt::Block>().arguments(cx)).to_vec();
    let _: rt::Op = any::<rt::Block>().terminator(cx)?;
    let _: rt::Type = rt::predicates::element_type_or_self(cx, any::<rt::Type>());
    let _: rt::Type = rt::predicates::element_type_or_self(cx, any::<rt::Value>().ty(cx));
    let _: rt::Type = rt::predicates::element_type_or_self(cx, any::<rt::Attr>().ty(cx)?);
    let _: Vec<rt::Type> = rt::predicates::flattened_types(cx, any::<rt::Type>())?.to_vec();
    let _: bool = rt::predicates::is_opaque(cx, any::<rt::Type>(), any::<&str>(), any::<&str>());
    let _: bool = rt::predicates::have_compatible_shapes(cx, any::<rt::Type>(), any::<rt::Type>());
    let _: bool = any::<bool>();
    let _: bool = (!any::<bool>());
    let _: Option<rt::Type> = rt::predicates::broadcast(cx, any::<rt::Type>(), any::<rt::Type>());
    let _: bool = (any::<i64>() == rt::DYNAMIC);
    let _: bool = (any::<i64>() != rt::DYNAMIC);
    let _: bool = any::<Vec<i64>>().contains(&rt::DYNAMIC);
    let _: bool = (any::<i64>() as u32).is_power_of_two();
    let _: bool = (any::<i64>() as u64).is_power_of_two();
    let _: i64 = i64::min(any::<i64>(), any::<i64>());
    let _: i64 = i64::max(any::<i64>(), any::<i64>());
    let _: i64 = i64::wrapping_abs(any::<i64>());
    let _: rt::Type = rt::predicates::integer(cx, any::<i64>(), None)?;
    let _: rt::Type = rt::predicates::integer(cx, any::<i64>(), rt::predicates::at(&[None, Some(true), Some(false)], any::<i64>())?)?;
    let _: rt::Type = cx.index_type();
    let _: rt::Type = cx.none_type();
    let _: rt::Type = cx.ty(rt::TypeKind::Complex(any::<rt::Type>()));
    let _: rt::Type = cx.ty(rt::TypeKind::Tuple(Box::default()));
    let _: rt::Type = cx.ty(rt::TypeKind::Tuple(any::<Vec<rt::Type>>()[..].into()));
    let _: rt::Type = cx.function_type(&any::<Vec<rt::Type>>(), &any::<Vec<rt::Type>>());
    let _: rt::Type = rt::predicates::vector(cx, &any::<Vec<i64>>(), any::<rt::Type>(), &[])?;
    let _: rt::Type = rt::predicates::vector(cx, &any::<Vec<i64>>(), any::<rt::Type>(), &any::<Vec<bool>>())?;
    let _: rt::Type = any::<rt::Type>();
    let _: rt::Type = cx.tensor_type(&any::<Vec<i64>>(), any::<rt::Type>());
    let _: rt::Type = cx.ty(rt::TypeKind::UnrankedTensor { element: any::<rt::Type>() });
    let _: rt::Type = cx.memref_type(&any::<Vec<i64>>(), any::<rt::Type>());
    let _: rt::Type = cx.ty(rt::TypeKind::Opaque { dialect: cx.ident(any::<&str>()), text: any::<&str>().into() });
    let _: rt::Type = rt::predicates::integer(cx, any::<i64>(), None)?;
    let _: rt::Type = rt::predicates::integer(cx, any::<i64>(), Some(any::<bool>()))?;
    let _: rt::Type = cx.int_type(1);
    let _: rt::Type = cx.int_type(2);
    let _: rt::Type = cx.int_type(4);
    let _: rt::Type = cx.int_type(8);
    let _: rt::Type = cx.int_type(16);
    let _: rt::Type = cx.int_type(32);
    let _: rt::Type = cx.int_type(64);
    let _: rt::Type = cx.index_type();
    let _: rt::Type = cx.none_type();
    let _: rt::Type = cx.function_type(&any::<Vec<rt::Type>>(), &any::<Vec<rt::Type>>());
    let _: rt::Type = cx.float_type(rt::FloatKind::BF16);
    let _: rt::Type = cx.float_type(rt::FloatKind::F16);
    let _: rt::Type = cx.float_type(rt::FloatKind::TF32);
    let _: rt::Type = cx.float_type(rt::FloatKind::F32);
    let _: rt::Type = cx.float_type(rt::FloatKind::F64);
    let _: rt::Type = cx.float_type(rt::FloatKind::F80);
    let _: rt::Type = cx.float_type(rt::FloatKind::F128);
    let _: rt::Attr = cx.unit_attr();
    let _: rt::Attr = cx.bool_attr(any::<bool>());
    let _: rt::Attr = cx.int_attr(any::<rt::Type>(), any::<i64>());
    let _: rt::Attr = cx.index_attr(any::<i64>());
    let _: rt::Attr = cx.int_attr(cx.int_type(8), any::<i64>());
    let _: rt::Attr = cx.int_attr(cx.int_type(16), any::<i64>());
    let _: rt::Attr = cx.int_attr(cx.int_type(32), any::<i64>());
    let _: rt::Attr = cx.i64_attr(any::<i64>());
    let _: rt::Attr = cx.float_attr(any::<rt::Type>(), any::<f64>());
    let _: rt::Attr = cx.float_attr(cx.float_type(rt::FloatKind::F32), any::<f64>());
    let _: rt::Attr = cx.float_attr(cx.float_type(rt::FloatKind::F64), any::<f64>());
    let _: rt::Attr = cx.string_attr("");
    let _: rt::Attr = cx.string_attr(any::<&str>());
    let _: rt::Attr = cx.symbol_attr(any::<&str>());
    let _: rt::Attr = cx.symbol_attr(any::<&str>());
    let _: rt::Attr = cx.type_attr(any::<rt::Type>());
    let _: rt::Attr = any::<rt::Attr>();
    let _: rt::Attr = rt::predicates::identity_map(cx, any::<i64>())?;
    let _: rt::Attr = cx.dictionary_attr([]);
    let _: rt::Attr = cx.dictionary_attr([]);
    let _: rt::Attr = cx.array_attr(any::<Vec<rt::Attr>>().iter().copied());
    let _: rt::Attr = cx.array_attr(any::<Vec<rt::Attr>>().iter().copied());
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<bool>>(), |value| cx.bool_attr(value));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<i64>>(), |value| cx.i32_attr(value as i32));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<i64>>(), |value| cx.i64_attr(value));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<i64>>(), |value| cx.index_attr(value));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<f64>>(), |value| cx.float_attr(cx.float_type(rt::FloatKind::F32), value));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<f64>>(), |value| cx.float_attr(cx.float_type(rt::FloatKind::F64), value));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<&str>>(), |value| cx.string_attr(value));
    let _: rt::Attr = rt::predicates::array(cx, &any::<Vec<rt::Type>>(), |value| cx.type_attr(value));
    let _: rt::Attr = cx.bool_array_attr(&any::<Vec<bool>>());
    let _: rt::Attr = rt::predicates::int_array(cx, 8, &any::<Vec<i64>>())?;
    let _: rt::Attr = rt::predicates::int_array(cx, 16, &any::<Vec<i64>>())?;
    let _: rt::Attr = rt::predicates::int_array(cx, 32, &any::<Vec<i64>>())?;
    let _: rt::Attr = cx.i64_array_attr(&any::<Vec<i64>>());
    let _: rt::Attr = rt::predicates::float_array(cx, 32, &any::<Vec<f64>>())?;
    let _: rt::Attr = rt::predicates::float_array(cx, 64, &any::<Vec<f64>>())?;
    let _: rt::Attr = rt::predicates::int_elements(cx, any::<rt::Type>(), &any::<Vec<i64>>())?;
    let _: rt::Attr = rt::predicates::int_elements(cx, any::<rt::Type>(), &any::<Vec<i64>>())?;
    let _: rt::Attr = rt::predicates::float_elements(cx, any::<rt::Type>(), &any::<Vec<f64>>())?;
    rt::predicates::TypeClass::BaseMemRefType;
    rt::predicates::TypeClass::ComplexType;
    rt::predicates::TypeClass::FixedVectorType;
    rt::predicates::TypeClass::FloatType;
    rt::predicates::TypeClass::FunctionType;
    rt::predicates::TypeClass::IndexType;
    rt::predicates::TypeClass::IntegerType;
    rt::predicates::TypeClass::MemRefType;
    rt::predicates::TypeClass::NoneType;
    rt::predicates::TypeClass::OpaqueType;
    rt::predicates::TypeClass::RankedTensorType;
    rt::predicates::TypeClass::ScalableVectorType;
    rt::predicates::TypeClass::ShapedType;
    rt::predicates::TypeClass::TensorType;
    rt::predicates::TypeClass::TupleType;
    rt::predicates::TypeClass::UnrankedMemRefType;
    rt::predicates::TypeClass::UnrankedTensorType;
    rt::predicates::TypeClass::VectorType;
    rt::predicates::TypeClass::MemRefElementTypeInterface;
    rt::predicates::TypeClass::VectorElementTypeInterface;
    rt::predicates::TypeClass::PtrLikeTypeInterface;
    rt::predicates::AttrClass::AffineMapAttr;
    rt::predicates::AttrClass::ArrayAttr;
    rt::predicates::AttrClass::BoolAttr;
    rt::predicates::AttrClass::DenseArrayAttr;
    rt::predicates::AttrClass::DenseBoolArrayAttr;
    rt::predicates::AttrClass::DenseElementsAttr;
    rt::predicates::AttrClass::DenseF32ArrayAttr;
    rt::predicates::AttrClass::DenseF64ArrayAttr;
    rt::predicates::AttrClass::DenseFPElementsAttr;
    rt::predicates::AttrClass::DenseI16ArrayAttr;
    rt::predicates::AttrClass::DenseI32ArrayAttr;
    rt::predicates::AttrClass::DenseI64ArrayAttr;
    rt::predicates::AttrClass::DenseI8ArrayAttr;
    rt::predicates::AttrClass::DenseIntElementsAttr;
    rt::predicates::AttrClass::DenseIntOrFPElementsAttr;
    rt::predicates::AttrClass::DenseResourceElementsAttr;
    rt::predicates::AttrClass::DenseStringElementsAttr;
    rt::predicates::AttrClass::DictionaryAttr;
    rt::predicates::AttrClass::DistinctAttr;
    rt::predicates::AttrClass::ElementsAttr;
    rt::predicates::AttrClass::FlatSymbolRefAttr;
    rt::predicates::AttrClass::FloatAttr;
    rt::predicates::AttrClass::IntegerAttr;
    rt::predicates::AttrClass::IntegerSetAttr;
    rt::predicates::AttrClass::LocationAttr;
    rt::predicates::AttrClass::MemRefLayoutAttrInterface;
    rt::predicates::AttrClass::OpaqueAttr;
    rt::predicates::AttrClass::SparseElementsAttr;
    rt::predicates::AttrClass::SplatElementsAttr;
    rt::predicates::AttrClass::StridedLayoutAttr;
    rt::predicates::AttrClass::StringAttr;
    rt::predicates::AttrClass::SymbolRefAttr;
    rt::predicates::AttrClass::TypeAttr;
    rt::predicates::AttrClass::TypedAttr;
    rt::predicates::AttrClass::UnitAttr;
    rt::Trait::AffineScope;
    rt::Trait::ConstantLike;
    rt::Trait::Elementwise;
    rt::Trait::IsCommutative;
    rt::Trait::IsIsolatedFromAbove;
    rt::Trait::IsTerminator;
    rt::Trait::ReturnLike;
    rt::Trait::SymbolTable;
    None
}
