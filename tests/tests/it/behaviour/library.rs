//! Calling functions from Rust, and teaching the evaluator more.

use odsgen_ops::builtin::UnrealizedConversionCastOp;
use odsgen_runtime::evaluate::{
    Array, Datum, Evaluate, Evaluated, Evaluator, External, FaultKind, Layout, Lifetime, Limits,
    Planner, Step,
};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

/// The context, and the last function of `input`.
fn parsed(registry: Registry, input: &str) -> (Context, Op) {
    let mut cx = Context::new(registry);
    let module = text::parse(&mut cx, "input", input).unwrap();
    let function = module.regions(&cx)[0].ops(&cx).last().unwrap();
    (cx, function)
}

const SCALE: &str = "
func.func @scale(%t: tensor<?xf32>, %by: f32, %out: memref<1xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %t[%c0] : tensor<?xf32>
  %scaled = arith.mulf %first, %by : f32
  memref.store %first, %out[%c0] : memref<1xf32>
  %new = tensor.insert %scaled into %t[%c0] : tensor<?xf32>
  return %new : tensor<?xf32>
}";

#[test]
fn a_call_takes_and_returns_values() {
    let (cx, function) = parsed(odsgen_ops::registry(), SCALE);
    let mut run = Evaluator::new(&cx);
    let tensor = Datum::from(Array::new(&[2], [1.5_f32, 4.0]).unwrap());
    let out = run.allocate(Layout::contiguous(&[1]), Lifetime::Heap, function).unwrap();
    let results = run.call(function, vec![tensor.clone(), 2.0_f32.into(), out.clone().into()]);
    assert_eq!(results.unwrap()[0].to_string(), "[3.0, 4.0]");
    assert_eq!(out.load(&[0]).unwrap().as_f32(), Some(1.5));
    assert_eq!(tensor.to_string(), "[1.5, 4.0]", "the caller's tensor is not changed in place");
}

#[test]
fn wrong_arguments_are_refused() {
    let (cx, function) = parsed(odsgen_ops::registry(), SCALE);
    let fault = |arguments| Evaluator::new(&cx).call(function, arguments).unwrap_err().to_string();
    assert_eq!(fault(vec![]), "'func.func' op takes 3 arguments, but was given 0");
    let integers = Datum::from(Array::new(&[1], [1]).unwrap());
    assert_eq!(
        fault(vec![integers; 3]),
        "'func.func' op was given something else than 'tensor<?xf32>' as #0"
    );
}

#[test]
fn filling_a_tensor_by_elements_does_not_copy_it() {
    let input = "
    func.func @fill(%c: i1) -> tensor<1000xindex> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = arith.constant 1000 : index
      %empty = tensor.empty() : tensor<1000xindex>
      %full = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<1000xindex> {
        %next = scf.if %c -> tensor<1000xindex> {
          %new = tensor.insert %i into %t[%i] : tensor<1000xindex>
          scf.yield %new : tensor<1000xindex>
        } else {
          scf.yield %t : tensor<1000xindex>
        }
        scf.yield %next : tensor<1000xindex>
      }
      return %full : tensor<1000xindex>
    }";
    let (cx, function) = parsed(odsgen_ops::registry(), input);
    let mut limits = Limits::default();
    limits.steps = 10_000;
    let results = Evaluator::with_limits(&cx, limits).call(function, vec![true.into()]).unwrap();
    assert_eq!(results[0].array().unwrap().get(&[999]).unwrap().as_i64(), Some(999));
    limits.steps = 1_000;
    let fault = Evaluator::with_limits(&cx, limits).call(function, vec![true.into()]).unwrap_err();
    assert_eq!(fault.kind(), FaultKind::Limit);
}

/// Casts to `none` wrap an integer in a value of our own, and casts back give twice that.
#[derive(Clone, Copy)]
struct Wrapping(UnrealizedConversionCastOp);

struct Wrapped(i64);

impl Cast<Op> for Wrapping {
    const NAME: &'static str = "Wrapping";

    fn cast(cx: &Context, op: Op) -> Option<Self> {
        op.cast(cx).map(Self)
    }
}

impl Evaluate for Wrapping {
    fn evaluate(self, plan: &mut Planner) -> Evaluated<Step> {
        let input = plan.slot(self.0.inputs(plan.context())[0]);
        Ok(plan.value(move |run| match run.get(input).as_custom() {
            Some(&Wrapped(value)) => Ok((2 * value).into()),
            None => Ok(Datum::custom(Wrapped(run.get(input).decide("a wrapping")?))),
        }))
    }
}

#[test]
fn an_author_adds_ops_values_and_externals() {
    let input = "
    func.func private @successor(i64) -> i64
    func.func @f(%x: i64) -> i64 {
      %wrapped = builtin.unrealized_conversion_cast %x : i64 to none
      %twice = builtin.unrealized_conversion_cast %wrapped : none to i64
      %next = call @successor(%twice) : (i64) -> i64
      return %next : i64
    }";
    let mut registry = odsgen_ops::registry();
    let (cx, function) = parsed(registry.clone(), input);
    let fault = Evaluator::new(&cx).call(function, vec![20_i64.into()]).unwrap_err();
    assert_eq!(fault.kind(), FaultKind::Unsupported);

    registry.add_evaluation::<Wrapping>();
    registry.add_item(External::new("successor", |run, arguments| {
        run.print("called")?;
        Ok(vec![(arguments[0].decide("a successor")? + 1).into()])
    }));
    let (cx, function) = parsed(registry, input);
    let mut run = Evaluator::new(&cx);
    assert_eq!(run.call(function, vec![20_i64.into()]).unwrap()[0].as_i64(), Some(41));
    assert_eq!(run.take_output(), "called");
}
