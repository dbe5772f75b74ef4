//! Payloads and scripts that are deep, huge or endless, on the stack that a thread has by default.

use odsgen_runtime::driver::{self, Output};
use odsgen_runtime::rewrite::{GreedyOptions, InlineOptions, NotConverged, Patterns};
use odsgen_runtime::{Context, InsertPoint, Mapping, Op, Rewriter, text};

const LEVELS: usize = 500;
const OP: &str = "!transform.any_op";
const DONE: &str = "transform.debug.emit_remark_at %h0, \"done\" : !transform.any_op";

fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(2 << 20)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}

fn opt(flags: &[&str], input: &str) -> Output {
    on_a_small_stack(|| driver::run(odsgen_tests::registry(), flags, input))
}

fn nest(levels: usize, open: impl Fn(usize) -> String, core: &str, close: &str) -> String {
    format!("{}{core}\n{}", (0..levels).map(open).collect::<String>(), close.repeat(levels))
}

/// Loops and branches within each other, around `core`.
fn deep_function(core: &str) -> String {
    let open = |level| match level % 2 {
        0 => format!("scf.for %i{level} = %n to %m step %m {{\n"),
        _ => "scf.if %c {\n".to_owned(),
    };
    let body = nest(LEVELS, open, core, "}\n");
    format!(
        "func.func private @keep(index)\nfunc.func @deep(%n: index, %m: index, %c: i1) {{\n{body}return\n}}\n"
    )
}

fn sequence(name: &str, body: &str) -> String {
    format!(
        "transform.named_sequence @{name}(%h0: {OP} {{transform.readonly}}) {{\n{body}\ntransform.yield\n}}\n"
    )
}

fn interpret(contents: &str) -> Output {
    opt(
        &["--transform-interpreter"],
        &format!("module attributes {{transform.with_named_sequence}} {{\n{contents}}}"),
    )
}

#[track_caller]
fn assert_done(output: &Output) {
    assert!(output.success && output.stderr.contains("remark: done"), "{:.2000}", output.stderr);
}

#[track_caller]
fn assert_refused(output: &Output, message: &str) {
    let first = output.stderr.lines().next().unwrap_or_default();
    assert!(
        !output.success && first.starts_with("<stdin>:") && first.contains(message),
        "{:.2000}",
        output.stderr
    );
}

#[test]
fn passes_reach_the_bottom_of_a_deep_payload() {
    let input = deep_function(
        "%a = arith.muli %n, %m : index\n%b = arith.muli %n, %m : index\n%zero = arith.constant 0 : index\n\
         %s = arith.addi %b, %zero : index\nfunc.call @keep(%a) : (index) -> ()\nfunc.call @keep(%s) : (index) -> ()",
    );
    for (flag, op, count) in [
        ("--mlir-print-op-generic", "\"scf.for\"", LEVELS / 2),
        ("--cse", "arith.muli", 1),
        ("--canonicalize", "arith.addi", 0),
        ("--symbol-dce", "@keep", 3),
    ] {
        let output = opt(&[flag], &input);
        assert_eq!((&*output.stderr, output.stdout.matches(op).count()), ("", count), "{flag}");
    }
}

#[test]
fn a_deep_nest_without_effects_is_erased() {
    let input = deep_function("%a = arith.muli %n, %m : index");
    for flag in ["--cse", "--canonicalize"] {
        let output = opt(&[flag], &input);
        assert!(
            output.success && !output.stdout.contains("scf."),
            "{flag}: {:.2000}",
            output.stderr
        );
    }
}

#[test]
fn a_deep_payload_is_cloned_and_erased() {
    on_a_small_stack(|| {
        let mut cx = Context::new(odsgen_tests::registry());
        let module = text::parse(&mut cx, "deep", &deep_function("")).unwrap();
        let outer = module.walk(&cx).nth(3).unwrap();
        let before = text::print(&cx, module, Default::default());
        let mut cx = Rewriter::new(&mut cx);
        cx.set_insertion_point(InsertPoint::Before(outer));
        cx.clone_op(outer, &mut Mapping::new());
        cx.erase_op(outer);
        assert!(!outer.is_live(&cx) && text::print(&cx, module, Default::default()) == before);
    });
}

#[test]
fn transform_regions_nest_deeply() {
    let heads: [fn(usize) -> String; 2] = [
        |level| format!("transform.sequence %h{level} : {OP} failures(propagate)"),
        |level| format!("transform.foreach %h{level} : {OP}"),
    ];
    for head in heads {
        let open = |level| format!("{} {{\n^bb0(%h{}: {OP}):\n", head(level), level + 1);
        assert_done(&interpret(&sequence("__transform_main", &nest(LEVELS, open, DONE, "}\n"))));
    }
}

/// Sequences that each include the next one.
fn chain(length: usize) -> String {
    let include = |link: usize| {
        format!("transform.include @s{link} failures(propagate) (%h0) : ({OP}) -> ()")
    };
    let links: String =
        (0..length).map(|link| sequence(&format!("s{link}"), &include(link + 1))).collect();
    links + &sequence(&format!("s{length}"), DONE) + &sequence("__transform_main", &include(0))
}

#[test]
fn includes_chain_up_to_a_limit() {
    assert_done(&interpret(&chain(LEVELS)));
    assert_refused(&interpret(&chain(2500)), "nested more than 2000 levels deep");
}

#[test]
fn recursion_through_foreach_match_is_refused() {
    let step = format!(
        "transform.foreach_match restrict_root in %h @any -> @__transform_main : ({OP}) -> {OP}"
    );
    let script = format!(
        "transform.named_sequence @any(%h: {OP} {{transform.readonly}}) -> {OP} {{ transform.yield %h : {OP} }}\n\
         transform.named_sequence @__transform_main(%h: {OP} {{transform.consumed}}) {{\n{step}\ntransform.yield\n}}"
    );
    assert_refused(&interpret(&script), "recursion not allowed in named sequences");
}

#[test]
fn patterns_that_never_converge_are_stopped() {
    let mut cx = Context::new(odsgen_tests::registry());
    let module = text::parse(&mut cx, "endless", "func.func private @f()").unwrap();
    let mut patterns = Patterns::new();
    patterns.add(|cx, op: Op| {
        let one = cx.i64_attr(1);
        cx.set_attr(op, "my.touched", one);
        true
    });
    let mut options = GreedyOptions::default();
    options.max_iterations = None;
    assert_eq!(
        Rewriter::new(&mut cx).apply_patterns(module, &patterns, options),
        Err(NotConverged)
    );
}

#[test]
fn a_rule_that_grows_the_ir_for_ever_is_stopped() {
    let input = r#"module {
      %x = "drr.case"() <{name = "start"}> : () -> i32
      %y = "drr.case"(%x) <{name = "grow"}> : (i32) -> i32
    }"#;
    assert_refused(&opt(&["--apply-rules"], input), "Grow");
}

/// `input`, in a context that has room for 100 more ops.
fn cramped(input: &str) -> (Context, Op) {
    let mut cx = Context::new(odsgen_tests::registry());
    let module = text::parse(&mut cx, "cramped", input).unwrap();
    cx.set_max_added_ops(100);
    (cx, module)
}

#[test]
fn patterns_stop_when_there_is_no_room() {
    let (mut cx, module) = cramped("func.func private @f()");
    let mut patterns = Patterns::new();
    patterns.add(|cx, op: Op| {
        cx.clone_op(op, &mut Mapping::new());
        true
    });
    let result = Rewriter::new(&mut cx).apply_patterns(module, &patterns, GreedyOptions::default());
    assert_eq!((result, module.walk(&cx).count()), (Err(NotConverged), 102));
}

#[test]
fn inlining_stops_when_there_is_no_room() {
    let twice = |level: usize| {
        let call = format!("func.call @f{level}() : () -> ()\n");
        format!("func.func @f{}() {{\n{call}{call}return\n}}\n", level + 1)
    };
    let callers: String = (0..10).map(twice).collect();
    let (mut cx, module) = cramped(&format!("func.func private @f0()\n{callers}"));
    let result = Rewriter::new(&mut cx).inline_all(module, InlineOptions::default(), |_, _| Ok(()));
    assert!(result.unwrap_err().message().contains("there is no room for more ops"));
    module.verify(&cx).unwrap();
}

/// Runs `steps` on the handle `%op` to a `linalg.add` of this type.
fn transform_sum(ty: &str, steps: &str) -> Output {
    let body = format!(
        "%op = transform.structured.match ops{{[\"linalg.add\"]}} in %h0 : ({OP}) -> {OP}\n{steps}"
    );
    interpret(&format!(
        "func.func @f(%a: {ty}) -> {ty} {{
           %r = linalg.add ins(%a, %a : {ty}, {ty}) outs(%a : {ty}) -> {ty}
           return %r : {ty}
         }}\n{}",
        sequence("__transform_main", &body)
    ))
}

#[test]
fn a_huge_loop_is_not_unrolled() {
    let steps = format!(
        "%t:2 = transform.structured.tile_using_for %op tile_sizes [1] : ({OP}) -> ({OP}, {OP})
         transform.loop.unroll %t#1 {{factor = 1000000000}} : {OP}"
    );
    let output = transform_sum("tensor<1000000000xf32>", &steps);
    assert!(!output.success && output.stderr.contains("ops that there is room for"));
}

#[test]
fn a_vector_of_a_billion_elements_costs_nothing() {
    let steps = format!("transform.structured.vectorize %op : {OP}");
    let output = transform_sum("tensor<1000000000xf32>", &steps);
    assert!(output.success && output.stdout.contains("vector<1000000000xf32>"));
}

#[test]
fn a_bound_is_found_at_the_end_of_a_long_chain() {
    let ty = "tensor<?xf32>";
    let link = |i: usize| {
        let operands = format!("ins(%x{i}, %x0 : {ty}, {ty}) outs(%x{i} : {ty})");
        format!("%x{} = linalg.add {operands} -> {ty}\n", i + 1)
    };
    let links: String = (0..150).map(link).collect();
    let steps = format!(
        "%op = transform.structured.match ops{{[\"linalg.add\"]}} in %h0 : ({OP}) -> {OP}
         %t:2 = transform.structured.tile_using_for %op tile_sizes [8] : ({OP}) -> ({OP}, {OP})
         %p:3 = transform.structured.pad %t#0 {{padding_dimensions = [0],
           padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}} : ({OP}) -> ({OP}, {OP}, {OP})
         {DONE}"
    );
    assert_done(&interpret(&format!(
        "func.func @f(%x0: {ty}) -> {ty} {{\n{links}return %x150 : {ty}\n}}\n{}",
        sequence("__transform_main", &steps)
    )));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let output = opt(&["-o", "/dev/full"], "");
    assert!(
        !output.success
            && output.stderr.contains("cannot write output file '/dev/full': No space left")
    );
}

#[cfg(unix)]
#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    let script = r#"set -e
        write() { "$0" -o "$1" < /dev/null; }
        { echo first; write /dev/stdout; echo second; } > "$1"
        write /dev/stdout >> "$1"
        write /dev/fd/3 3>> "$1""#;
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("appended.mlir");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_odsgen-test-opt")]).arg(&file);
    assert!(shell.status().unwrap().success());
    let written = std::fs::read_to_string(file).unwrap().replace("module {\n}\n\n", "IR\n");
    assert_eq!(written, "first\nIR\nsecond\nIR\nIR\n");
}
