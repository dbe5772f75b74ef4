//! Each stage of the generator and of the runtime, on generated input.

use std::fs;
use std::path::{Path, PathBuf};

use criterion::{BatchSize, Criterion, Throughput};
use odsgen::{Artifact, Config};
use odsgen_ops::transform::script;
use odsgen_runtime::evaluate::{Array, Evaluator, Layout, Lifetime};
use odsgen_runtime::{Context, Op, text};

const FUNCTIONS: u64 = 1000;
const RECORDS: u64 = 2000;
const DEFINITIONS: u64 = 200;

const SCRIPT: &str = r#"
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_product(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.mulf"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @mark(%op: !op {transform.readonly}) {
    %loop = transform.get_parent_op %op : (!op) -> !op
    transform.annotate %loop "hot" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %same = transform.foreach_match in %root @is_product -> @mark : (!op) -> !op
    transform.yield
  }
}"#;

fn payload() -> String {
    let function = |index| {
        format!(
            "func.func @f{index}(%m: memref<?xf32>, %n: index) {{
              %zero = arith.constant 0 : index
              %one = arith.constant 1 : index
              scf.for %i = %zero to %n step %one {{
                %x = memref.load %m[%i] : memref<?xf32>
                %square = arith.mulf %x, %x : f32
                memref.store %square, %m[%i] : memref<?xf32>
              }}
              return
            }}\n"
        )
    };
    (0..FUNCTIONS).map(function).collect()
}

fn parsed(input: &str) -> (Context, Op) {
    let mut cx = Context::new(odsgen_ops::registry());
    let module = text::parse(&mut cx, "payload", input).unwrap();
    (cx, module)
}

fn runtime(criterion: &mut Criterion) {
    let input = payload();
    let (cx, module) = parsed(&input);
    let mut group = criterion.benchmark_group("runtime");
    group.throughput(Throughput::Elements(module.walk(&cx).count() as u64));
    group.bench_function("parser", |bencher| bencher.iter_with_large_drop(|| parsed(&input)));
    group.bench_function("printer", |bencher| {
        bencher.iter(|| text::print(&cx, module, Default::default()))
    });
    group.bench_function("interpreter", |bencher| {
        let prepare = || {
            let (mut cx, module) = parsed(&input);
            (text::parse(&mut cx, "script", SCRIPT).unwrap(), module, cx)
        };
        let apply = |(main, module, cx): &mut (Op, Op, Context)| {
            assert!(script::apply(cx, *main, *module).succeeded)
        };
        bencher.iter_batched_ref(prepare, apply, BatchSize::PerIteration);
    });
}

/// The same product of two 128 by 128 matrices, as one op and as loops.
const MATMULS: &str = "
!matrix = memref<128x128xf32>
func.func @linalg(%a: !matrix, %b: !matrix, %c: !matrix) {
  linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix)
  return
}
func.func @loops(%a: !matrix, %b: !matrix, %c: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 128 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      scf.for %k = %c0 to %n step %c1 {
        %x = memref.load %a[%i, %k] : !matrix
        %y = memref.load %b[%k, %j] : !matrix
        %old = memref.load %c[%i, %j] : !matrix
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        memref.store %new, %c[%i, %j] : !matrix
      }
    }
  }
  return
}";

fn evaluation(criterion: &mut Criterion) {
    let (cx, module) = parsed(MATMULS);
    let ones = Array::new(&[128, 128], [1.0_f32].repeat(128 * 128)).unwrap();
    let mut group = criterion.benchmark_group("matmul");
    group.sample_size(10).throughput(Throughput::Elements(128 * 128 * 128));
    for function in module.regions(&cx)[0].ops(&cx) {
        let multiply = || {
            let mut run = Evaluator::new(&cx);
            let matrices = [(); 3].map(|()| {
                let layout = Layout::contiguous(ones.shape());
                let matrix = run.allocate(layout, Lifetime::Heap, function).unwrap();
                matrix.store_all(&ones).unwrap();
                matrix.into()
            });
            run.call(function, matrices.into()).unwrap()
        };
        group.bench_function(function.symbol_name(&cx).unwrap(), |bencher| bencher.iter(multiply));
    }
}

fn saved(name: &str, text: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    path
}

/// Records that define no op, so that the time is the evaluator's.
fn records() -> String {
    format!(
        r#"class Row<int n> {{
             list<int> cells = !foreach(i, !range(8), !mul(i, n));
             int sum = !foldl(0, cells, total, cell, !add(total, cell));
             string label = NAME # ": " # !interleave(cells, ", ");
           }}
           multiclass Pair<int n> {{ def Up : Row<n>; def Down : Row<!sub(0, n)>; }}
           foreach n = 1...{} in defm Rows # n : Pair<n>;"#,
        RECORDS / 2
    )
}

fn definitions() -> String {
    format!(
        r#"include "mlir/IR/OpBase.td"
           def Bench : Dialect {{ let name = "bench"; }}
           foreach n = 1...{DEFINITIONS} in def Step # n # Op : Op<Bench, "step" # n> {{
             let summary = "One of many";
             let arguments = (ins AnyTensor:$input, Variadic<Index>:$sizes, OptionalAttr<I64Attr>:$limit);
             let results = (outs AnyType:$output);
             let assemblyFormat = "$input `[` $sizes `]` (`to` $limit^)? attr-dict `:` type($input) `->` type($output)";
           }}"#
    )
}

/// The emitter cannot run alone. `report` does all that comes before it, so its time is the
/// difference of the two.
fn generator(criterion: &mut Criterion) {
    let (records, definitions) =
        (saved("records.td", &records()), saved("definitions.td", &definitions()));
    let mut group = criterion.benchmark_group("generator");
    for (name, artifact, file, count) in [
        ("evaluator", Artifact::Report, &records, RECORDS),
        ("report", Artifact::Report, &definitions, DEFINITIONS),
        ("emitter", Artifact::Rust, &definitions, DEFINITIONS),
    ] {
        group.throughput(Throughput::Elements(count));
        group.bench_function(name, |bencher| {
            bencher.iter(|| Config::new().render(artifact, file).unwrap())
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    runtime(&mut criterion);
    evaluation(&mut criterion);
    generator(&mut criterion);
    criterion.final_summary();
}
