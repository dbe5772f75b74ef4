//! Folders, patterns, passes and loop transforms keep what random programs compute, bit for bit.
//!
//! `SEEDS=5000` in the environment tries more programs than a plain `cargo test` has time for.

use odsgen_ops::scf::{ForOp, ForallOp};
use odsgen_ops::transforms::{self, loops};
use odsgen_runtime::driver::Pipeline;
use odsgen_runtime::evaluate::{Behaviour, CheckOptions};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

use super::programs::{self, Template, program};

/// A name, and what it does to a module.
pub type Transform = (&'static str, fn(&mut Rewriter, Op));

const PASSES: &[Transform] = &[
    ("folding", |cx, root| each(cx, root, |cx, op: Op| _ = cx.fold(op))),
    ("canonicalize", |cx, root| passes(cx, root, "canonicalize")),
    ("canonicalize upwards", |cx, root| passes(cx, root, "canonicalize{top-down=false}")),
    ("cse", |cx, root| passes(cx, root, "cse")),
    ("licm", |cx, root| passes(cx, root, "loop-invariant-code-motion")),
    ("dce", |cx, root| _ = cx.erase_dead_ops(root)),
];

const LOOP_TRANSFORMS: &[Transform] = &[
    ("unroll by 2", |cx, root| each(cx, root, |cx, op| _ = loops::unroll(cx, op, 2))),
    ("unroll by 5", |cx, root| each(cx, root, |cx, op| _ = loops::unroll(cx, op, 5))),
    ("peel the end", |cx, root| each(cx, root, |cx, op| _ = loops::peel_last(cx, op))),
    ("peel the start", |cx, root| each(cx, root, |cx, op| _ = loops::peel_first(cx, op))),
    ("coalesce", |cx, root| each(cx, root, |cx, op| _ = loops::coalesce(cx, op))),
    ("jam", |cx, root| each(cx, root, |cx, op: ForOp| _ = loops::unroll_and_jam(cx, *op, 2))),
    ("outline", |cx, root| each(cx, root, |cx, op: ForOp| _ = loops::outline(cx, &[*op], "part"))),
    ("forall to for", |cx, root| each(cx, root, |cx, op| _ = loops::forall_to_for(cx, op))),
    ("to parallel", |cx, root| each(cx, root, |cx, op| _ = loops::forall_to_parallel(cx, op))),
    ("promote", |cx, root| {
        each(cx, root, |cx, op: ForOp| _ = op.promote_if_single_iteration(cx));
        each(cx, root, |cx, op: ForallOp| _ = loops::promote_single_iteration_forall(cx, op));
    }),
    ("generalize", |cx, root| each(cx, root, |cx, op| _ = transforms::generalize(cx, op))),
];

pub fn passes(cx: &mut Rewriter, root: Op, pipeline: &str) {
    let pipeline = Pipeline::parse(cx.registry(), pipeline).unwrap();
    pipeline.run(cx, root).unwrap();
}

/// Applies `transform` to each `T`, innermost first.
pub fn each<T: Cast<Op>>(cx: &mut Rewriter, root: Op, transform: fn(&mut Rewriter, T)) {
    for op in root.walk_post_order(cx).collect::<Vec<_>>() {
        if op.is_live(cx)
            && let Some(op) = op.cast(cx)
        {
            transform(cx, op);
        }
    }
}

/// Whether the program of `seed` could be checked; or how the first transform to change it did so.
fn check_one(seed: u64, input: &str, transforms: &[Transform]) -> Result<bool, String> {
    let mut cx = Context::new(odsgen_ops::registry());
    let original = text::parse(&mut cx, "program", input)
        .unwrap_or_else(|error| panic!("{}{input}", error.render(&cx, false)));
    let mut options = CheckOptions::default();
    (options.seed, options.inputs, options.exact_floats) = (seed, 8, true);
    options.limits.steps = 100_000;
    let mut behaviour = Behaviour::record(&cx, original, options);
    if behaviour.checked_count() == 0 {
        return Ok(false);
    }
    for (name, transform) in transforms {
        let cx = &mut Rewriter::new(&mut cx);
        let copy = cx.detached(|cx| cx.clone_op(original, &mut Mapping::new()));
        transform(cx, copy);
        let checked = copy.verify(cx).and_then(|()| {
            behaviour.compare(cx, copy).map_err(|change| change.blame(Location::UNKNOWN, name))
        });
        let problem = match (checked, behaviour.unchecked().next()) {
            (Err(error), _) => error.to_string(),
            (_, Some((_, reason))) => format!("after {name} it is not checked: {reason}"),
            _ => continue,
        };
        let [before, after] = [original, copy].map(|op| text::print(cx, op, Default::default()));
        return Err(format!("seed {seed}: {problem}\n{before}\n{after}"));
    }
    Ok(true)
}

/// Applies each of `transforms` to programs of the ops in `tables`.
pub fn check(tables: &[&[Template]], transforms: &[Transform]) {
    check_programs(&|seed| program(seed, tables), transforms);
}

/// Applies each of `transforms` to the program of each seed.
pub fn check_programs(program: &dyn Fn(u64) -> String, transforms: &[Transform]) {
    let count = std::env::var("SEEDS").map_or(60, |count| count.parse().unwrap());
    let check = |&seed: &u64| {
        check_one(seed, &program(seed), transforms).unwrap_or_else(|why| panic!("{why}"))
    };
    let checked = (0..count).filter(check).count() as u64;
    assert!(checked * 2 > count, "only {checked} of {count} programs have a defined input");
}

#[test]
fn passes_keep_integer_results() {
    use programs::{AFFINE_OPS, CHAINS, DIVISIONS, INTEGER_OPS};
    check(&[INTEGER_OPS, INTEGER_OPS, INTEGER_OPS, CHAINS, AFFINE_OPS], PASSES);
    check(&[&[INTEGER_OPS, DIVISIONS].concat()], PASSES);
}

#[test]
fn passes_keep_float_results() {
    check(&[programs::FLOAT_OPS, programs::FLOAT_OPS, programs::INTEGER_OPS], PASSES);
}

#[test]
fn passes_keep_tensors_memory_and_control_flow() {
    use programs::{CONTROL_OPS, DIVISIONS, INTEGER_OPS, SHAPED_OPS};
    check(&[SHAPED_OPS, SHAPED_OPS, CONTROL_OPS, &[INTEGER_OPS, DIVISIONS].concat()], PASSES);
}

#[test]
fn loop_transforms_keep_results() {
    check(&[programs::CONTROL_OPS, programs::SHAPED_OPS, programs::INTEGER_OPS], LOOP_TRANSFORMS);
}

#[test]
fn a_wrong_transform_is_found() {
    const SWAP: Transform = ("swapping", |cx, root| {
        each(cx, root, |cx, op: odsgen_ops::arith::SubIOp| {
            cx.set_operands(op, &[op.rhs(cx), op.lhs(cx)]);
        });
    });
    let found = (0..60)
        .find_map(|seed| check_one(seed, &program(seed, &[programs::INTEGER_OPS]), &[SWAP]).err());
    assert!(found.unwrap().contains("swapping changes what @f computes"));
}
