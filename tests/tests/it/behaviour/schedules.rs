//! Random schedules keep what random kernels compute, and a refused step changes nothing.
//!
//! `SEEDS=5000` in the environment tries more than a plain `cargo test` has time for.

use fastrand::Rng;
use odsgen_ops::interfaces::{Bounds, LoopKind, Refused, Side, TilingInterface};
use odsgen_ops::linalg::{GenericOp, LinalgOp, PackOp};
use odsgen_ops::tensor::{InsertSliceOp, PadOp};
use odsgen_ops::transforms::layout::{self, CopyBack, PadOptions, SplitOptions};
use odsgen_ops::transforms::tiling::{self, Fusion, Options};
use odsgen_ops::transforms::vectorization::{self, VectorizeAllOptions, VectorizeOptions};
use odsgen_ops::transforms::{self, loops};
use odsgen_runtime::evaluate::{Behaviour, CheckOptions};
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, text};

use super::kernels::kernel;
use super::properties::passes;

/// What a step works on.
struct Draw {
    random: Rng,
    root: Op,
}

impl Draw {
    fn op<T: Cast<Op>>(&mut self, cx: &Context) -> Option<T> {
        let ops: Vec<T> = self.root.walk(cx).filter_map(|op| op.cast(cx)).collect();
        self.random.choice(ops)
    }

    /// A number for each loop of that kind, or of any, and 0 for the others.
    fn sizes(&mut self, cx: &Context, op: TilingInterface, kind: Option<LoopKind>) -> Vec<i64> {
        let is_wanted = |own| kind.is_none_or(|kind| kind == own);
        let size = |own| if is_wanted(own) { self.random.i64(0..5) } else { 0 };
        op.loop_kinds(cx).into_iter().map(size).collect()
    }

    fn indices(&mut self, cx: &Context, op: LinalgOp) -> Option<Vec<Index>> {
        Some(self.sizes(cx, op.cast(cx)?, None).into_iter().map(Index::Static).collect())
    }

    fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        self.random.shuffle(&mut order);
        order
    }

    /// Some more lanes than each of `sizes` can have elements, if they are all bounded.
    fn lanes(&mut self, cx: &Context, sizes: &[(Value, usize)]) -> Option<VectorizeOptions> {
        let mut bounds = Bounds::new();
        let most = sizes.iter().map(|&(shaped, dimension)| {
            let size = bounds.dimension(cx, shaped, dimension);
            Some(bounds.constant(cx, Side::Upper, &size)?.max(1) + self.random.i64(0..3))
        });
        most.collect::<Option<Vec<_>>>().map(VectorizeOptions::with_sizes)
    }

    fn lanes_of(&mut self, cx: &Context, shaped: Value) -> Option<VectorizeOptions> {
        let rank = shaped.ty(cx).rank(cx)?;
        self.lanes(cx, &Vec::from_iter((0..rank).map(|dimension| (shaped, dimension))))
    }

    /// Tiles of any shape that does not race.
    fn options(&mut self, cx: &Context, op: TilingInterface) -> Options {
        let parallel = self.sizes(cx, op, Some(LoopKind::Parallel));
        match self.random.u8(0..4) {
            0 => Options::with_sizes(parallel).in_parallel(),
            1 => Options::with_thread_counts(parallel),
            _ => {
                let order = self.order(parallel.len());
                Options::with_sizes(self.sizes(cx, op, None)).interchanged(order)
            }
        }
    }
}

/// It gives `None` if the payload has nothing for it.
type Step = fn(&mut Rewriter, &mut Draw) -> Option<Result<(), Refused>>;

const STEPS: &[(&str, Step)] = &[
    ("tile", |cx, draw| {
        let op = draw.op(cx)?;
        let options = draw.options(cx, op);
        Some(tiling::tile(cx, op, &options).map(drop))
    }),
    ("tile and fuse", |cx, draw| {
        let op = draw.op(cx)?;
        let options = draw.options(cx, op);
        let fusion = draw.random.choice([Fusion::Fuse, Fusion::FuseAndYield])?;
        Some(tiling::tile_and_fuse(cx, op, &options, |_, _| fusion).map(drop))
    }),
    ("split", |cx, draw| {
        let op: TilingInterface = draw.op(cx)?;
        let position = draw.random.usize(0..op.loop_kinds(cx).len());
        Some(tiling::split(cx, op, position, draw.random.i64(1..6)).map(drop))
    }),
    ("tile a reduction", |cx, draw| {
        let op: TilingInterface = draw.op(cx)?;
        let sizes = draw.sizes(cx, op, Some(LoopKind::Reduction));
        let options = match draw.random.bool() {
            true => Options::with_sizes(sizes),
            false => Options::with_thread_counts(sizes),
        };
        Some(tiling::tile_reduction(cx, op.cast(cx)?, &options, &[]).map(drop))
    }),
    ("fuse a producer", |cx, draw| {
        let container: LoopLikeOpInterface = draw.op(cx)?;
        let producers = container.captured_values(cx).into_iter();
        let producers = producers.filter_map(|value| value.defining_op(cx));
        let producers: Vec<_> = producers.filter(|op| op.is::<TilingInterface>(cx)).collect();
        Some(tiling::fuse_into(cx, draw.random.choice(producers)?, *container).map(drop))
    }),
    ("fuse a consumer", |cx, draw| {
        let around: LoopLikeOpInterface = draw.op(cx)?;
        let consumer = around.users(cx).find_map(|user| user.cast(cx))?;
        Some(tiling::fuse_consumer(cx, consumer, &[around]).map(drop))
    }),
    ("interchange", |cx, draw| {
        let op: GenericOp = draw.op(cx)?;
        let order = draw.order(op.cast::<LinalgOp>(cx)?.loop_count(cx));
        Some(transforms::interchange(cx, op, &order))
    }),
    ("peel the end", |cx, draw| draw.op(cx).map(|op| loops::peel_last(cx, op).map(drop))),
    ("peel the start", |cx, draw| draw.op(cx).map(|op| loops::peel_first(cx, op).map(drop))),
    ("unroll", |cx, draw| draw.op(cx).map(|op| loops::unroll(cx, op, 2))),
    ("coalesce", |cx, draw| draw.op(cx).map(|op| loops::coalesce(cx, op))),
    ("hoist subsets", |cx, draw| {
        let op = draw.op(cx)?;
        loops::hoist_subsets(cx, op);
        Some(Ok(()))
    }),
    ("pad", |cx, draw| {
        let op: LinalgOp = draw.op(cx)?;
        let multiples = (0..op.loop_count(cx)).map(|at| (at, draw.random.i64(1..5)));
        let mut options = PadOptions::to_multiples(multiples);
        options.values = vec![cx.i32_attr(draw.random.i32(0..2)); op.operands(cx).len()];
        options.copy_back = draw.random.choice([CopyBack::None, CopyBack::Materialize])?;
        Some(layout::pad(cx, op, &options).map(drop))
    }),
    ("pad loops", |cx, draw| {
        let op = draw.op(cx)?;
        let sizes = draw.indices(cx, op)?;
        Some(layout::pad_loops(cx, op, &sizes, true, &[]).map(drop))
    }),
    ("pack", |cx, draw| {
        let op = draw.op(cx)?;
        let sizes = draw.indices(cx, op)?;
        Some(layout::pack(cx, op, &sizes).map(drop))
    }),
    ("transpose a pack", |cx, draw| {
        let op: PackOp = draw.op(cx)?;
        let outer = draw.order(op.source(cx).ty(cx).rank(cx)?);
        let inner = draw.order(op.inner_dims_pos(cx).len());
        Some(layout::transpose_pack(cx, op, &outer, &inner).map(drop))
    }),
    ("lower a pack", |cx, draw| draw.op(cx).map(|op| layout::lower_pack(cx, op, true).map(drop))),
    ("lower an unpack", |cx, draw| {
        let op = draw.op(cx)?;
        layout::lower_unpack(cx, op, true);
        Some(Ok(()))
    }),
    ("split a reduction", |cx, draw| {
        let mut options = SplitOptions::default();
        (options.factor, options.dimension) = (draw.random.i64(2..4), draw.random.usize(0..2));
        (options.interleaves, options.by_scaling) = (draw.random.bool(), draw.random.bool());
        draw.op(cx).map(|op| layout::split_reduction(cx, op, options).map(drop))
    }),
    ("flatten", |cx, draw| draw.op(cx).map(|op| layout::flatten(cx, op).map(drop))),
    ("fill a pad", |cx, draw| {
        draw.op(cx).map(|op: PadOp| layout::to_destination_style(cx, *op).map(drop))
    }),
    ("vectorize with masks", |cx, draw| {
        let op: LinalgOp = draw.op(cx)?;
        let sizes: Option<Vec<_>> =
            (0..op.loop_count(cx)).map(|at| op.loop_source(cx, at)).collect();
        let options = draw.lanes(cx, &sizes?)?;
        Some(vectorization::vectorize(cx, op, &options).map(drop))
    }),
    ("vectorize an insertion", |cx, draw| {
        let op: InsertSliceOp = draw.op(cx)?;
        let options = draw.lanes_of(cx, op.source(cx))?;
        Some(vectorization::vectorize(cx, op, &options).map(drop))
    }),
    ("vectorize a pad", |cx, draw| {
        let op: PadOp = draw.op(cx)?;
        let options = draw.lanes_of(cx, op.result(cx))?;
        Some(vectorization::vectorize(cx, op, &options).map(drop))
    }),
    ("vectorize all", |cx, draw| {
        let mut options = VectorizeAllOptions::default();
        (options.pads, options.keeps_reductions) = (draw.random.bool(), draw.random.bool());
        vectorization::vectorize_all(cx, draw.root, &options).expect("the patterns come to rest");
        Some(Ok(()))
    }),
    ("canonicalize", |cx, draw| {
        passes(cx, draw.root, "canonicalize,cse");
        Some(Ok(()))
    }),
];

/// Runs one schedule, and counts each step that changed the payload in `applied`.
fn check_one(seed: u64, applied: &mut [u64]) {
    let mut random = Rng::with_seed(seed);
    let input = kernel(&mut random);
    let mut cx = Context::new(odsgen_ops::registry());
    let root = text::parse(&mut cx, "kernel", &input)
        .unwrap_or_else(|error| panic!("{}{input}", error.render(&cx, false)));
    let mut options = CheckOptions::default();
    options.seed = seed;
    let mut behaviour = Behaviour::record(&cx, root, options);
    assert_eq!(behaviour.checked_count(), 1, "seed {seed} cannot be evaluated:\n{input}");

    let (cx, mut draw) = (&mut Rewriter::new(&mut cx), Draw { random, root });
    let mut before = text::print(cx, root, Default::default());
    for turn in 0..12 {
        // Most steps need a loop, which the first two make.
        let position = draw.random.usize(..if turn == 0 { 2 } else { STEPS.len() });
        let (name, step) = STEPS[position];
        let Some(outcome) = step(cx, &mut draw) else { continue };
        let after = text::print(cx, root, Default::default());
        let checked = root.verify(cx).and_then(|()| {
            behaviour.compare(cx, root).map_err(|change| change.blame(Location::UNKNOWN, name))
        });
        let problem = match (checked, behaviour.unchecked().next(), outcome) {
            (Err(error), ..) => Some(error.to_string()),
            (_, Some((_, reason)), _) => Some(format!("it is no longer checked: {reason}")),
            (.., Err(why)) if after != before => {
                Some(format!("it left changes: {}", why.message()))
            }
            _ => None,
        };
        if let Some(problem) = problem {
            panic!("seed {seed}, {name}: {problem}\n{before}\n{after}");
        }
        applied[position] += u64::from(after != before);
        before = after;
    }
}

#[test]
fn schedules_keep_results() {
    let count = std::env::var("SEEDS").map_or(200, |count| count.parse().unwrap());
    let mut applied = [0; STEPS.len()];
    for seed in 0..count {
        check_one(seed, &mut applied);
    }
    for ((name, _), count) in STEPS.iter().zip(applied) {
        assert!(count > 0, "'{name}' never applied");
    }
}
