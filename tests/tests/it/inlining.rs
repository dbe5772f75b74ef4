//! Inlining keeps what a program computes, and comes to an end.

use odsgen_runtime::driver;
use odsgen_runtime::interfaces::CallOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{parse, print};

const FUNCTIONS: usize = 5;

/// Functions that call any of each other. Each spends one of `%fuel`, so recursion ends.
fn random_program(random: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    for function in 0..FUNCTIONS {
        let mut step = |result: &str, input: &str| match random.usize(..3) {
            0 => format!("{result} = arith.muli {input}, %fuel : i32"),
            kind => {
                // Calls of later functions make no cycle, so that there is something to inline.
                let callee = if kind == 1 { function + 1 } else { random.usize(..=FUNCTIONS) };
                format!("{result} = call @f{callee}({input}, %less) : (i32, i32) -> i32")
            }
        };
        let (first, second) = (step("%a", "%x"), step("%b", "%a"));
        text += &format!(
            "func.func private @f{function}(%x: i32, %fuel: i32) -> i32 {{
               %one = arith.constant 1 : i32
               %less = arith.subi %fuel, %one : i32
               %is_empty = arith.cmpi slt, %fuel, %one : i32
               cf.cond_br %is_empty, ^stop, ^go
             ^stop:
               return %x : i32
             ^go:
               {first}
               {second}
               %sum = arith.addi %b, %one : i32
               return %sum : i32
             }}\n"
        );
    }
    text + &format!(
        "func.func private @f{FUNCTIONS}(%x: i32, %fuel: i32) -> i32 {{
           %0 = arith.xori %x, %fuel : i32
           return %0 : i32
         }}
         func.func @main() -> i32 {{
           %x = arith.constant 4 : i32
           %0 = call @f0(%x, %x) : (i32, i32) -> i32
           return %0 : i32
         }}"
    )
}

fn run(arguments: &[&str], input: &str) -> String {
    let output = driver::run(odsgen_tests::registry(), arguments, input);
    assert!(output.success, "{}\n{input}", output.stderr);
    output.stdout
}

#[test]
fn random_programs_keep_their_result() {
    let mut changed = 0;
    for seed in 0..30 {
        let program = random_program(&mut fastrand::Rng::with_seed(seed));
        let inlined = run(&["--inline=default-pipeline="], &program);
        changed += usize::from(inlined.matches("func.func").count() < FUNCTIONS + 2);
        assert_eq!(run(&["--run=main"], &inlined), run(&["--run=main"], &program), "{program}");
    }
    assert!(changed > 15, "only {changed} programs changed");
}

#[test]
fn growth_is_bounded() {
    let level = |level: usize| {
        let call = format!("call @f{}() : () -> ()", level + 1);
        format!("func.func @f{level}() {{ {call} {call} return }}\n")
    };
    let last = "func.func @f60() { %0 = memref.alloc() : memref<i8> return }";
    let program = (0..60).map(level).collect::<String>() + last;
    let inlined = run(&["--inline=default-pipeline= max-growth=50"], &program);
    assert!(inlined.lines().count() < 61 * 4 * 50 + 300);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let input = "func.func private @f() { cf.br ^next ^next: return }
                 func.func @main(%c: i1) { scf.if %c { func.call @f() : () -> () } return }";
    let mut cx = Context::new(odsgen_tests::registry());
    let module = parse(&mut cx, "input.mlir", input).unwrap();
    let before = print(&cx, module, Default::default());
    let call = module.walk(&cx).find_map(|op| op.cast::<CallOpInterface>(&cx)).unwrap();
    let error = Rewriter::new(&mut cx).inline_call(call).unwrap_err();
    assert_eq!(
        error.message(),
        "'func.call' op cannot be inlined: the callee has several blocks, and 'scf.if' takes one"
    );
    assert_eq!(print(&cx, module, Default::default()), before);
}
