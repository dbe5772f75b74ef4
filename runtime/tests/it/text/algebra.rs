//! What dialects compute with floats, affine maps, layouts and elements.

use fastrand::Rng;
use odsgen_runtime::text::{parse_attr, parse_type};
use odsgen_runtime::{AffineMap, DYNAMIC, Float, FloatKind};

use super::context;

#[test]
fn float_arithmetic_agrees_with_the_processor() {
    let mut random = Rng::with_seed(1);
    let special = [
        0.0,
        -0.0,
        1.0,
        -1.0,
        3.0,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN_POSITIVE,
        1e-45,
    ];
    let mut value = || {
        if random.usize(..3) == 0 {
            *random.choice(&special).unwrap()
        } else {
            f32::from_bits(random.u32(..))
        }
    };
    let soft = |value: f32| Float::from_bits(FloatKind::F32, value.to_bits().into());
    for _ in 0..3000 {
        let (a, b) = (value(), value());
        let (x, y) = (soft(a), soft(b));
        let narrowed =
            Float::from_f64(FloatKind::F64, f64::from(a) * f64::from(b)).convert(FloatKind::F32);
        for (got, wanted) in [
            (x + y, a + b),
            (x - y, a - b),
            (x * y, a * b),
            (x / y, a / b),
            (x % y, a % b),
            (narrowed, a * b),
        ] {
            assert!(
                got == soft(wanted) || (got.is_nan() && wanted.is_nan()),
                "{a:e} and {b:e}: {got}, not {wanted:e}"
            );
        }
        assert_eq!(x.compare(y), a.partial_cmp(&b));
    }
}

/// Compares one format's arithmetic with another implementation's, on random bits.
fn agrees_with<Other: rustc_apfloat::Float>(kind: FloatKind) {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let [x, y] = [(); 2].map(|()| Float::from_bits(kind, random.u128(..)));
        let [a, b] = [x, y].map(|value| Other::from_bits(value.bits()));
        for (got, wanted) in [(x + y, a + b), (x - y, a - b), (x * y, a * b), (x / y, a / b)] {
            let wanted = Float::from_bits(kind, wanted.value.to_bits());
            assert!(got == wanted || (got.is_nan() && wanted.is_nan()), "{kind:?}: {x} and {y}");
        }
    }
}

#[test]
fn float_arithmetic_agrees_with_apfloat() {
    use rustc_apfloat::ieee;
    agrees_with::<ieee::Float8E5M2>(FloatKind::F8E5M2);
    agrees_with::<ieee::Float8E4M3FN>(FloatKind::F8E4M3FN);
    agrees_with::<ieee::Half>(FloatKind::F16);
    agrees_with::<ieee::BFloat>(FloatKind::BF16);
    agrees_with::<ieee::Double>(FloatKind::F64);
    agrees_with::<ieee::Quad>(FloatKind::F128);
}

#[test]
fn every_small_float_survives_a_wider_format() {
    for kind in FloatKind::all().filter(|kind| kind.width() <= 8) {
        for value in (0..1 << kind.width())
            .map(|bits| Float::from_bits(kind, bits))
            .filter(|value| !value.is_nan())
        {
            assert_eq!(value.convert(FloatKind::F80).convert(kind), value);
        }
    }
}

#[test]
fn floats_convert_to_and_from_integers() {
    assert_eq!(Float::from_integer(FloatKind::F16, -2051).to_f64(), -2052.0);
    assert_eq!(Float::from_f64(FloatKind::F32, -2.75).to_integer(), Some((-2).into()));
    assert!(Float::from_integer(FloatKind::F16, 65520).is_infinite());
}

fn map(text: &str) -> AffineMap {
    let mut cx = context();
    let attr = parse_attr(&mut cx, &format!("affine_map<{text}>")).unwrap();
    attr.as_affine_map(&cx).unwrap().clone()
}

#[test]
fn maps_compose_evaluate_and_invert() {
    let composed =
        map("(i, j)[n] -> (i + n, j floordiv 4)").compose(&map("(k)[m] -> (k * 2, k - m)"));
    assert_eq!(composed.to_string(), "(d0)[s0, s1] -> (d0 * 2 + s0, (d0 - s1) floordiv 4)");
    assert_eq!(composed.evaluate(&[1, 10, 2]), Some(vec![12, -1]));
    assert_eq!(map("(i)[n] -> (i mod n)").evaluate(&[1, 0]), None);
    let rotation = map("(i, j, k) -> (j, k, i)");
    assert!(
        rotation.is_permutation()
            && rotation.inverse_permutation().unwrap().compose(&rotation).is_identity()
    );
    assert!(
        map("(i, j) -> (0, j)").is_projected_permutation(true)
            && !map("(i, j) -> (j, j)").is_permutation()
    );
}

#[test]
fn layouts_give_their_strides() {
    for (text, wanted) in [
        ("memref<2x?x4xi8>", Some((vec![DYNAMIC, 4, 1], 0))),
        ("memref<2xi8, strided<[3], offset: ?>>", Some((vec![3], DYNAMIC))),
        (
            "memref<2x2xi8, affine_map<(i, j)[n] -> ((i + 1) * 8 + j * n)>>",
            Some((vec![8, DYNAMIC], 8)),
        ),
        ("memref<2xi8, affine_map<(i) -> (i floordiv 2)>>", None),
    ] {
        let mut cx = context();
        assert_eq!(parse_type(&mut cx, text).unwrap().strides_and_offset(&cx), wanted, "{text}");
    }
}

#[test]
fn elements_are_read_and_made() {
    let mut cx = context();
    let attr = parse_attr(&mut cx, "dense<[1, -2, 3]> : tensor<3xi4>").unwrap();
    let ty = attr.ty(&cx).unwrap();
    assert_eq!(attr.i64_elements(&cx).unwrap().collect::<Vec<_>>(), [1, -2, 3]);
    assert_eq!(cx.dense_attr(ty, &attr.elements(&cx).unwrap().collect::<Vec<_>>()), Some(attr));
    assert_eq!(
        cx.dense_i64_attr(ty, &[5, 5, 21]).unwrap().splat_value(&cx),
        Some(cx.int_attr(cx.int_type(4), 5))
    );
    assert_eq!(cx.dense_i64_attr(ty, &[1, 2]), None);
}
