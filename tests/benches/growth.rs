//! Shapes of input on which a careless algorithm is quadratic, each at one size and at ten times
//! that. The throughput should be about the same at both.

use criterion::{BenchmarkId, Criterion, Throughput};
use odsgen_runtime::driver;

/// The flags of the tool, and its input for a size.
type Shape = (&'static str, fn(usize) -> String);

const SIZE: usize = 100;
const SCRIPT: &str = "--transform-interpreter";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn function(body: &str) -> String {
    format!(
        "func.func private @keep(index)
         func.func @f(%v0: index, %k: i32, %c: i1) {{\n{body}\nreturn\n}}\n"
    )
}

fn keep(value: &str) -> String {
    format!("func.call @keep({value}) : (index) -> ()")
}

/// `payload`, and a script that runs `steps` on the handle `%all` to the ops called `name`.
fn with_script(payload: &str, name: &str, steps: &str) -> String {
    format!(
        r#"!op = !transform.any_op
        {payload}
        module attributes {{transform.with_named_sequence}} {{
          transform.named_sequence @__transform_main(%root: !op) {{
            %all = transform.structured.match ops{{["{name}"]}} in %root : (!op) -> !op
            {steps}
            transform.yield
          }}
        }}"#
    )
}

fn block_chain(n: usize) -> String {
    function(&lines(n, |i| format!("cf.br ^b{i}\n^b{i}:\n{}", keep("%v0"))))
}

fn early_exits(n: usize) -> String {
    let exit = |i| format!("cf.cond_br %c, ^exit, ^b{i}\n^b{i}:\n{}", keep("%v0"));
    function(&format!("{}cf.br ^exit\n^exit:", lines(n, exit)))
}

fn many_cases(n: usize) -> String {
    let cases = list(n, |i| format!("{i}: ^b{i}"));
    let blocks = lines(n, |i| format!("^b{i}:\ncf.br ^exit"));
    function(&format!("cf.switch %k : i32, [default: ^exit, {cases}]\n{blocks}^exit:"))
}

fn carried_values(n: usize) -> String {
    let (inits, types) = (list(n, |i| format!("%a{i} = %v0")), list(n, |_| "index".into()));
    let yielded = list(n, |i| format!("%a{i}"));
    function(&format!(
        "%r:{n} = scf.for %i = %v0 to %v0 step %v0 iter_args({inits}) -> ({types}) {{
           {}
           scf.yield {yielded} : {types}
         }}",
        keep("%i")
    ))
}

/// Each op takes the one before it as `$`.
fn value_chain(n: usize, op: &str) -> String {
    let links = lines(n, |i| format!("%v{} = {}", i + 1, op.replace('$', &format!("%v{i}"))));
    function(&format!("%three = arith.constant 3 : index\n{links}{}", keep(&format!("%v{n}"))))
}

fn sums(n: usize, ty: &str) -> String {
    let sum = |i: usize| {
        let tag = if i + 1 == n { "{last}" } else { "" };
        let operands = format!("ins(%x{i}, %x0 : {ty}, {ty}) outs(%x0 : {ty})");
        format!("%x{} = linalg.add {tag} {operands} -> {ty}", i + 1)
    };
    format!("func.func @f(%x0: {ty}) -> {ty} {{\n{}return %x{n} : {ty}\n}}", lines(n, sum))
}

fn fusion(n: usize) -> String {
    let steps = "%last = transform.structured.match attributes {last} in %root : (!op) -> !op
        %new:2 = transform.structured.fuse %last tile_sizes [8] : (!op) -> (!op, !op)";
    with_script(&sums(n, "tensor<60xf32>"), "linalg.add", steps)
}

fn bounds(n: usize) -> String {
    let steps =
        "%t:2 = transform.structured.tile_using_for %all tile_sizes [8] : (!op) -> (!op, !op)
        %new:3 = transform.structured.pad %t#0 {padding_dimensions = [0],
          padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op, !op)";
    with_script(&sums(n, "tensor<?xf32>"), "linalg.add", steps)
}

fn vectorization(n: usize) -> String {
    let step = "transform.structured.vectorize %all : !op";
    with_script(&sums(n, "tensor<8xf32>"), "linalg.add", step)
}

fn conversion(n: usize) -> String {
    let ty = "tensor<4xf32>";
    let links = lines(n, |i| format!("%x{} = \"test.foo\"(%x{i}) : ({ty}) -> {ty}", i + 1));
    let steps = r#"transform.apply_conversion_patterns to %all {
        transform.apply_conversion_patterns.transform.test_conversion_patterns
      } with type_converter {
        transform.apply_conversion_patterns.transform.test_type_converter
      } {illegal_ops = ["test.foo"], partial_conversion} : !op"#;
    with_script(&format!("func.func @f(%x0: {ty}) {{\n{links}return\n}}"), "func.func", steps)
}

fn outlining(n: usize) -> String {
    let payload =
        function(&lines(n, |_| format!("scf.for %i = %v0 to %v0 step %v0 {{\n{}\n}}", keep("%i"))));
    let steps = r#"transform.foreach %all : !op {
      ^bb0(%one: !op):
        %new:2 = transform.loop.outline %one {func_name = "part"} : (!op) -> (!op, !op)
      }"#;
    with_script(&payload, "scf.for", steps)
}

/// One step of the script for each of many functions.
fn many_steps(n: usize) -> String {
    let doubling = |i| {
        format!("func.func @f{i}(%x: i8) -> i8 {{\n%y = arith.addi %x, %x : i8\nreturn %y : i8\n}}")
    };
    let steps = r#"transform.foreach %all : !op {
      ^bb0(%one: !op):
        transform.annotate %one "seen" : !op
      }"#;
    with_script(&lines(n, doubling), "arith.addi", steps)
}

fn insertions(n: usize) -> String {
    let ty = format!("tensor<{n}xindex>");
    format!(
        "func.func @main() {{
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %n = arith.constant {n} : index
           %empty = tensor.empty() : {ty}
           %full = scf.for %i = %zero to %n step %one iter_args(%old = %empty) -> {ty} {{
             %new = tensor.insert %i into %old[%i] : {ty}
             scf.yield %new : {ty}
           }}
           return
         }}"
    )
}

fn dense_folding(n: usize) -> String {
    let (ty, elements) = (format!("tensor<{}xi32>", 100 * n), list(100 * n, |i| i.to_string()));
    format!(
        "func.func @f() -> {ty} {{
           %a = arith.constant dense<[{elements}]> : {ty}
           %b = arith.muli %a, %a : {ty}
           %c = arith.addi %b, %a : {ty}
           return %c : {ty}
         }}"
    )
}

fn fall_through(n: usize) -> String {
    let cases = list(n, |i| format!("{i}: ^b{i}"));
    let blocks = lines(n, |i| format!("^b{i}:\ncf.br ^b{}", i + 1));
    function(&format!("cf.switch %k : i32, [default: ^b{n}, {cases}]\n{blocks}^b{n}:"))
}

fn sizes_along_a_chain(n: usize) -> String {
    let ty = "tensor<?xf32>";
    let link = |i: usize| {
        let (next, size) = (i + 1, keep(&format!("%d{i}")));
        format!(
            "%x{next} = linalg.exp ins(%x{i} : {ty}) outs(%x{i} : {ty}) -> {ty}
             %d{i} = tensor.dim %x{next}, %v0 : {ty}\n{size}"
        )
    };
    function(&format!("%x0 = tensor.empty(%v0) : {ty}\n{}", lines(n, link)))
}

fn branching_callees(n: usize) -> String {
    let callee = |i| {
        let body = format!("cf.cond_br %c, ^a, ^b\n^a:\n{}\ncf.br ^b\n^b:\nreturn", keep("%v"));
        format!("func.func private @g{i}(%c: i1, %v: index) {{\n{body}\n}}")
    };
    let calls = lines(n, |i| format!("func.call @g{i}(%c, %v0) : (i1, index) -> ()"));
    lines(n, callee) + &function(&calls)
}

/// Many loops, each of which doubles its own vector in one buffer.
fn transfers(n: usize, step: &str) -> String {
    let (ty, vector) = ("memref<?xf32>", "vector<1xf32>");
    let update = |i| {
        format!(
            "%at{i} = arith.constant {i} : index
             scf.for %i = %v0 to %v0 step %v0 {{
               %old = vector.transfer_read %m[%at{i}], %pad {{in_bounds = [true]}} : {ty}, {vector}
               %new = arith.addf %old, %old : {vector}
               vector.transfer_write %new, %m[%at{i}] {{in_bounds = [true]}} : {vector}, {ty}
             }}"
        )
    };
    let start = format!("%m = memref.alloc(%v0) : {ty}\n%pad = arith.constant 0.0 : f32\n");
    with_script(&function(&(start + &lines(n, update))), "func.func", step)
}

fn forwarding(n: usize) -> String {
    transfers(n, "transform.memref.erase_dead_alloc_and_stores %all : (!op) -> ()")
}

fn hoisting(n: usize) -> String {
    transfers(n, "%new = transform.structured.hoist_redundant_vector_transfers %all : (!op) -> !op")
}

const SHAPES: &[(&str, Shape)] = &[
    ("block-chain", ("--canonicalize", block_chain)),
    ("early-exits", ("--canonicalize", early_exits)),
    ("many-cases", ("--canonicalize", many_cases)),
    ("fall-through", ("--canonicalize", fall_through)),
    ("sizes", ("--canonicalize", sizes_along_a_chain)),
    ("inlining", ("--inline", branching_callees)),
    ("forwarding", (SCRIPT, forwarding)),
    ("hoisting", (SCRIPT, hoisting)),
    ("carried-values", ("--canonicalize", carried_values)),
    ("rules", ("--canonicalize", |n| value_chain(n, "arith.addi $, %three : index"))),
    ("affine-chain", ("--cse", |n| value_chain(n, "affine.apply affine_map<(d) -> (d + 1)>($)"))),
    ("dense-folding", ("--canonicalize", dense_folding)),
    ("fusion", (SCRIPT, fusion)),
    ("bounds", (SCRIPT, bounds)),
    ("vectorization", (SCRIPT, vectorization)),
    ("outlining", (SCRIPT, outlining)),
    ("conversion", ("--transform-interpreter --allow-unregistered-dialect", conversion)),
    ("tracing", ("--transform-interpreter --trace-ir", many_steps)),
    ("checking", ("--transform-interpreter --check-behaviour", many_steps)),
    ("evaluator", ("--run=main", insertions)),
];

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for &(name, (flags, input_of)) in SHAPES {
        let mut group = criterion.benchmark_group(name);
        for size in [SIZE, 10 * SIZE] {
            let input = input_of(size);
            let run = || {
                let output = driver::run(odsgen_tests::registry(), flags.split(' '), &input);
                assert!(output.success, "{}", output.stderr);
            };
            group.throughput(Throughput::Elements(size as u64));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| bencher.iter(run));
        }
    }
    criterion.final_summary();
}
