//! What the shipped ops answer through the interfaces of `odsgen_ops::interfaces`.

use odsgen_ops::interfaces::*;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, text};

const PROGRAM: &str = "
func.func @f(%t: tensor<8xf32>, %m: memref<8xf32>, %i: index, %c: i1) {
  %low = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %high = tensor.extract_slice %t[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %some = tensor.extract_slice %t[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %put = tensor.insert_slice %low into %t[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %view = memref.cast %m : memref<8xf32> to memref<?xf32>
  %far = memref.memory_space_cast %m : memref<8xf32> to memref<8xf32, 1>
  %size = memref.dim %view, %i : memref<?xf32>
  %chosen = arith.select %c, %low, %high : tensor<4xf32>
  %copy = linalg.copy ins(%low : tensor<4xf32>) outs(%high : tensor<4xf32>) -> tensor<4xf32>
  scf.if %c {}
  %last = scf.while (%a = %i) : (index) -> index {
    scf.condition(%c) %a : index
  } do {
  ^bb0(%b: index):
    scf.yield %b : index
  }
  %all = scf.forall (%j) in (2) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %low into %out[%j] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return
}";

/// The context, the function's arguments, and a way to the ops that have an interface.
struct Program {
    cx: Context,
    module: Op,
    arguments: Vec<Value>,
}

impl Program {
    fn new() -> Self {
        let mut cx = Context::new(odsgen_ops::registry());
        let module = text::parse(&mut cx, "test", PROGRAM).unwrap();
        let function = module.regions(&cx)[0].ops(&cx).next().unwrap();
        let arguments = function.regions(&cx)[0].arguments(&cx).to_vec();
        Program { cx, module, arguments }
    }

    /// The ops of this name, each of which must have the interface.
    fn all<I: Cast<Op>>(&self, name: &str) -> Vec<I> {
        let named = self.module.walk(&self.cx).filter(|op| op.name(&self.cx) == name);
        named.map(|op| op.cast(&self.cx).unwrap()).collect()
    }
}

#[test]
fn subsets_are_compared() {
    let program = Program::new();
    let cx = &program.cx;
    let [low, high, some] = program.all::<SubsetOpInterface>("tensor.extract_slice")[..] else {
        panic!("there are three");
    };
    let put = program.all::<SubsetOpInterface>("tensor.insert_slice")[0];
    assert!(low.has_disjoint_subset(cx, high) && !low.has_same_subset(cx, high));
    assert!(!low.has_disjoint_subset(cx, some) && !low.has_same_subset(cx, some));
    assert!(some.has_same_subset(cx, put) && !some.has_disjoint_subset(cx, put));
    assert_eq!(put.container(cx), program.arguments[0]);

    let lists = some.cast::<OffsetSizeAndStrideOpInterface>(cx).unwrap();
    assert_eq!(lists.mixed_offsets(cx), [Index::Dynamic(program.arguments[2])]);
    assert_eq!(lists.mixed_sizes(cx), [Index::Static(4)]);
}

#[test]
fn an_insertion_builds_its_extraction() {
    let mut program = Program::new();
    let put = program.all::<SubsetInsertionOpInterface>("tensor.insert_slice")[0];
    let cx = &mut Rewriter::new(&mut program.cx);
    let value = cx.at(InsertPoint::Before(*put), |cx| put.build_extraction(cx));
    let extraction =
        value.defining_op(cx).unwrap().cast::<SubsetExtractionOpInterface>(cx).unwrap();
    Op::verify(*extraction, cx).unwrap();
    assert_eq!(extraction.source_operand(cx).value(cx), put.destination_operand(cx).value(cx));
    assert!(SubsetOpInterface::from(put).has_same_subset(cx, extraction.into()));
}

#[test]
fn views_sizes_choices_and_maps() {
    let program = Program::new();
    let (cx, arguments) = (&program.cx, &program.arguments);
    let view = program.all::<ViewLikeOpInterface>("memref.cast")[0];
    let size = program.all::<ShapedDimOpInterface>("memref.dim")[0];
    assert_eq!((view.view_source(cx), view.view_dest(cx)), (arguments[1], size.shaped_value(cx)));
    assert_eq!(size.dimension(cx), Index::Dynamic(arguments[2]));

    let far = program.all::<MemorySpaceCastOpInterface>("memref.memory_space_cast")[0];
    assert_eq!(far.source_ptr(cx), arguments[1]);
    assert_eq!(program.all::<SelectLikeOpInterface>("arith.select")[0].condition(cx), arguments[3]);
    assert_eq!(program.all::<IndexingMapOpInterface>("linalg.copy")[0].indexing_maps(cx).len(), 2);
}

#[test]
fn control_flows_through_regions() {
    let program = Program::new();
    let cx = &program.cx;
    let targets = |op: RegionBranchOpInterface, from| {
        let successors = op.region_successors(cx, from);
        Vec::from_iter(successors.iter().map(|to| to.region.map(|region| region.index(cx))))
    };
    let branch = program.all::<RegionBranchOpInterface>("scf.if")[0];
    assert_eq!(targets(branch, None), [Some(0), None]);
    assert!(!branch.is_repetitive(cx, branch.regions(cx)[0]));

    let repeat = program.all::<RegionBranchOpInterface>("scf.while")[0];
    assert_eq!(targets(repeat, Some(repeat.regions(cx)[0])), [Some(1), None]);
    assert!(repeat.is_repetitive(cx, repeat.regions(cx)[0]));
    let condition = program.all::<RegionBranchTerminatorOpInterface>("scf.condition")[0];
    assert_eq!(condition.passed_operands(cx, None), repeat.regions(cx)[0].arguments(cx));
}

#[test]
fn a_parallel_loop_combines_its_results() {
    let program = Program::new();
    let cx = &program.cx;
    let end = program.all::<InParallelOpInterface>("scf.forall.in_parallel")[0];
    let write = program.all::<ParallelCombiningOpInterface>("tensor.parallel_insert_slice")[0];
    let forall = write.iterating_parent(cx).unwrap();
    assert_eq!(end.yielding_ops(cx), [*write]);
    assert_eq!(end.parent_result(cx, 0), Some(forall.results(cx)[0]));
    assert_eq!(write.updated_destinations(cx)[0].value(cx), forall.regions(cx)[0].arguments(cx)[1]);
}
