//! Inputs that are long enough for the shortcuts which keep a transform linear. `benches/growth.rs`
//! has their speed, and here are their results.

use odsgen_runtime::driver::{self, Output};

fn lines(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

fn opt(flags: &str, input: &str) -> Output {
    driver::run(odsgen_tests::registry(), flags.split(' '), input)
}

#[track_caller]
fn printed(flags: &str, input: &str) -> String {
    let output = opt(flags, input);
    assert!(output.success, "{:.2000}\n{input:.4000}", output.stderr);
    output.stdout
}

/// `payload`, and a script whose `steps` see the functions as `%f`.
fn with_script(payload: &str, steps: &str) -> String {
    format!(
        r#"!op = !transform.any_op
        {payload}
        module attributes {{transform.with_named_sequence}} {{
          transform.named_sequence @__transform_main(%root: !op) {{
            %f = transform.structured.match ops{{["func.func"]}} in %root : (!op) -> !op
            {steps}
            transform.yield
          }}
        }}"#
    )
}

#[test]
fn each_size_along_a_chain_comes_from_its_start() {
    let ty = "tensor<?xf32>";
    let link = |at: usize| {
        let next = at + 1;
        format!(
            "%x{next} = linalg.exp ins(%other : {ty}) outs(%x{at} : {ty}) -> {ty}
             %d{at} = tensor.dim %x{next}, %zero : {ty}
             func.call @keep(%d{at}) : (index) -> ()"
        )
    };
    let payload = format!(
        "func.func private @keep(index)
         func.func @f(%other: {ty}, %x0: {ty}) -> {ty} {{
           %zero = arith.constant 0 : index\n{}\nreturn %x1500 : {ty}
         }}",
        lines(1500, link)
    );
    let steps =
        "transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !op";
    for flags in ["--transform-interpreter", "--canonicalize"] {
        let output = printed(flags, &with_script(&payload, steps));
        assert_eq!(output.matches("tensor.dim %arg1,").count(), 1500);
    }
}

#[test]
fn cases_that_fall_through_empty_blocks_pass_their_own_values() {
    let case = |at: usize| format!(", {at}: ^b{at}(%a, %b : i32, i32)");
    let swap = |at: usize| {
        format!("^b{at}(%x{at}: i32, %y{at}: i32):\ncf.br ^b{}(%y{at}, %x{at} : i32, i32)", at + 1)
    };
    let output = printed(
        "--canonicalize --check-behaviour",
        &format!(
            "func.func @f(%k: i32, %a: i32, %b: i32) -> i32 {{
               cf.switch %k : i32, [default: ^b40(%k, %k : i32, i32) {}]
               {}
             ^b40(%x: i32, %y: i32):
               %r = arith.subi %x, %y : i32
               return %r : i32
             }}",
            lines(40, case),
            lines(40, swap)
        ),
    );
    assert!(!output.contains("cf.br"), "{output}");
    for at in 0..40 {
        let passed = ["%arg1, %arg2", "%arg2, %arg1"][at % 2];
        assert!(output.contains(&format!(" {at}: ^bb1({passed} :")), "{output}");
    }
}

#[test]
fn a_fusion_that_doubles_at_each_link_is_stopped() {
    let ty = "tensor<8xf32>";
    let link = |at: usize| {
        let (next, tag) = (at + 1, if at == 39 { "last" } else { "earlier" });
        let operands = format!("ins(%x{at}, %x{at} : {ty}, {ty}) outs(%x0 : {ty})");
        format!("%x{next} = linalg.add {{{tag}}} {operands} -> {ty}")
    };
    let payload =
        format!("func.func @f(%x0: {ty}) -> {ty} {{\n{}\nreturn %x40 : {ty}\n}}", lines(40, link));
    let steps = "%last = transform.structured.match attributes {last} in %f : (!op) -> !op
        %new:2 = transform.structured.fuse %last tile_sizes [4] : (!op) -> (!op, !op)";
    let output = opt("--transform-interpreter", &with_script(&payload, steps));
    let is_named = output.stderr.contains("passes the limit of 16384 repeated ops");
    assert!(!output.success && is_named, "{:.2000}", output.stderr);
}

/// Random transfers on a buffer and a view of it, some of them in loops and branches.
fn transfers(random: &mut fastrand::Rng, depth: usize, name: &mut usize) -> String {
    let (ty, vector) = ("memref<8xf32>", "vector<2xf32>");
    let count = random.usize(2..7);
    lines(count, |_| {
        *name += 1;
        let own = *name;
        let base = if random.usize(..8) == 0 { "%view" } else { "%m" };
        let place = format!("{base}[%c{}]", [0, 0, 2, 2, 1][random.usize(..5)]);
        let read = format!("vector.transfer_read {place}, %pad {{in_bounds = [true]}}");
        let write = format!("vector.transfer_write %w{own}, {place} {{in_bounds = [true]}}");
        match random.usize(..if depth == 0 { 4 } else { 6 }) {
            0 => format!("%v{own} = {read} : {ty}, {vector}\nvector.print %v{own} : {vector}"),
            1 => format!(
                "%w{own} = arith.constant dense<{own}.0> : {vector}\n{write} : {vector}, {ty}"
            ),
            2 | 3 => format!(
                "%v{own} = {read} : {ty}, {vector}
                 %w{own} = arith.addf %v{own}, %v{own} : {vector}\n{write} : {vector}, {ty}"
            ),
            4 => {
                let body = transfers(random, depth - 1, name);
                format!("scf.for %i{own} = %c0 to %c2 step %c1 {{\n{body}\n}}")
            }
            _ => {
                let [then, other] = [(); 2].map(|()| transfers(random, depth - 1, name));
                format!("scf.if %flag {{\n{then}\n}} else {{\n{other}\n}}")
            }
        }
    })
}

#[test]
fn forwarding_and_hoisting_keep_what_random_transfers_compute() {
    let steps = "transform.memref.erase_dead_alloc_and_stores %f : (!op) -> ()
        %new = transform.structured.hoist_redundant_vector_transfers %f : (!op) -> !op";
    let mut saved = 0;
    for seed in 0..100 {
        let payload = format!(
            "func.func @f(%m: memref<8xf32>, %flag: i1) {{
               {}
               %pad = arith.constant 0.0 : f32
               %view = memref.assume_alignment %m, 4 : memref<8xf32>
               {}
               return
             }}",
            lines(3, |at| format!("%c{at} = arith.constant {at} : index")),
            transfers(&mut fastrand::Rng::with_seed(seed), 2, &mut 0)
        );
        let input = with_script(&payload, steps);
        let output = opt("--transform-interpreter --check-behaviour", &input);
        assert!(
            output.success && !output.stderr.contains("not checked"),
            "{}\n{input}",
            output.stderr
        );
        let count = |text: &str| text.matches("vector.transfer_").count();
        saved += count(&payload) - count(&output.stdout);
    }
    assert!(saved > 100, "only {saved} transfers were saved");
}
