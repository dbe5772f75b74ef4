//! Input that is deep or huge.

use super::opt;

fn with_attr(attr: &str) -> String {
    format!("\"my.op\"() {{a = {attr}}} : () -> ()")
}

/// One input for each construct that can nest.
fn nested(levels: usize) -> Vec<String> {
    let wrap = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(levels), close.repeat(levels))
    };
    let map = |expr: String| with_attr(&format!("affine_map<(i)[n] -> ({expr})>"));
    let chain: String =
        (0..levels).map(|level| format!("!t{} = tuple<!t{level}>\n", level + 1)).collect();
    vec![
        wrap("\"my.op\"() ({", "", "}) : () -> ()"),
        with_attr(&wrap("[", "", "]")),
        with_attr(&wrap("{a = ", "1", "}")),
        with_attr(&wrap("tuple<", "i1", ">")),
        with_attr(&wrap("(", "i1", ") -> i1")),
        with_attr(&wrap("tensor<i1, ", "1", ">")),
        with_attr(&format!("loc({})", wrap("\"name\"(", "unknown", ")"))),
        with_attr(&format!("dense<{}> : tensor<{}i8>", wrap("[", "1", "]"), "1x".repeat(levels))),
        map(wrap("(", "i", ")")),
        map(wrap("-", "i", "")),
        map(wrap("", "i", " floordiv n")),
        format!("!t0 = i1\n{chain}{}", with_attr(&format!("!t{levels}"))),
    ]
}

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn nesting_below_the_limit_works() {
    on_a_small_stack(|| {
        [500, 1990]
            .into_iter()
            .flat_map(nested)
            .for_each(|input| assert_eq!(opt(&[], input).stderr, ""))
    });
}

#[test]
fn nesting_beyond_the_limit_is_a_located_error() {
    on_a_small_stack(|| {
        for input in nested(200_000) {
            let stderr = opt(&[], input).stderr;
            assert!(
                stderr.starts_with("<stdin>:") && stderr.contains("deeper than the limit"),
                "{stderr}"
            );
        }
    });
}

#[test]
fn exponential_aliases_are_refused() {
    let chain: String =
        (0..80).map(|level| format!("#a{} = [#a{level}, #a{level}]\n", level + 1)).collect();
    assert!(
        opt(&[], format!("#a0 = 1\n{chain}"))
            .stderr
            .contains("error: aliases expand to more than the limit")
    );
}

#[test]
fn a_shape_may_be_huge_but_not_overflow() {
    let splat = "dense<1> : tensor<1000000000x1000000000xi8>";
    assert!(opt(&[], with_attr(splat)).stdout.contains(splat));
    assert!(
        opt(&[], with_attr("tensor<4294967296x4294967296xi8>"))
            .stderr
            .contains("overflows 64 bits")
    );
}
