//! A module that is large enough for threads gives the output of one thread.

use odsgen_runtime::driver::{self, Output};

const FUNCTIONS: usize = 200;

/// Functions of 45 ops. `extra` gives more ops for each.
fn functions(extra: impl Fn(usize) -> String) -> String {
    let function = |number: usize| {
        let link = |at: usize| format!("%v{} = arith.addi %v{at}, %one : index\n", at + 1);
        format!(
            "func.func @f{number}(%v0: index) -> index {{
               %one = arith.constant 1 : index
               {}
               %m = affine.apply affine_map<(d) -> (d * {})>(%v40)
               %r = func.call @f{}(%m) : (index) -> index
               {}
               return %r : index
             }}\n",
            (0..40).map(link).collect::<String>(),
            number % 7 + 2,
            number / 2,
            extra(number)
        )
    };
    (0..FUNCTIONS).map(function).collect()
}

#[track_caller]
fn same_either_way(flags: &[&str], input: &str) -> Output {
    let run = |more: &[&str]| driver::run(odsgen_tests::registry(), [flags, more].concat(), input);
    let alone = run(&["--mlir-disable-threading"]);
    assert!(run(&[]) == alone, "the outputs differ with {flags:?}");
    alone
}

#[test]
fn each_form_prints_the_same() {
    let input = functions(|_| String::new());
    let nested = format!("module @outer {{ module @inner {{ {input} }} }}");
    for flags in [&[][..], &["--mlir-print-op-generic"], &["--mlir-print-debuginfo", "--cse"]] {
        for input in [&input, &nested] {
            let output = same_either_way(flags, input);
            assert!(output.success && output.stdout.contains("#map6"), "{}", output.stderr);
        }
    }
}

#[test]
fn distinct_attributes_and_resources_keep_their_order() {
    let distinct = |at| format!("%d = arith.constant {{id = distinct[{}]<>}} 0 : i8", 999 - at);
    let output = same_either_way(&[], &functions(distinct));
    assert!(output.stdout.contains("distinct[199]"), "{}", output.stderr);

    let resource = |at| format!("%d = arith.constant dense_resource<r{}> : tensor<1xi8>", at / 70);
    let blobs = r#"r2: "0x0100000002", r0: "0x0100000000", r1: "0x0100000001""#;
    let metadata = format!("{{-# dialect_resources: {{ builtin: {{ {blobs} }} }} #-}}");
    let output = same_either_way(&[], &(functions(resource) + &metadata));
    let places = ["r0: ", "r1: ", "r2: "].map(|key| output.stdout.find(key).unwrap());
    assert!(places.is_sorted());
}

#[test]
fn errors_come_in_the_order_of_the_text() {
    let faults =
        [("%b = arith.extsi %v0 : index to index", 3), ("func.call @missing() : () -> ()", 1)];
    for (fault, errors) in faults {
        let input = functions(|at| if at % 70 == 50 { fault.into() } else { String::new() });
        let output = same_either_way(&[], &input);
        assert_eq!(output.stderr.matches("error:").count(), errors, "{}", output.stderr);
    }
}
