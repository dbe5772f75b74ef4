//! Seeded inputs for a function.
//!
//! Floats are small whole numbers, so that sums and products are exact in whatever order they are
//! taken. Successive draws take turns among several ranges: one alone would leave a function that
//! divides by its input, or indexes with it, with no input on which it is defined.

use fastrand::Rng;
use num_bigint::BigInt;

use super::CheckOptions;
use crate::evaluate::{
    Datum, Evaluated, Evaluator, Fault, Layout, Lifetime, Limits, NumberType, concrete_shape,
};
use crate::interfaces::FunctionOpInterface;
use crate::ir::{Context, DYNAMIC, Op, Type};

/// The most steps that the original may take on edge values, which are often the bounds of loops.
const STEPS_ON_EDGES: u64 = 100_000;

/// The largest size that an op can ask for.
const MAX_SIZE: i64 = 4096;

/// How much of an argument a note shows.
const SHOWN_CHARACTERS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Range {
    /// -4 to 4; a scalar index is 0 to 9.
    Small,
    /// 1 to 3.
    Positive,
    /// As `Small`, but a scalar is often near a limit of its type.
    Edges,
    /// 0 or 1.
    Bits,
}

const RANGES: [Range; 5] = [Range::Small, Range::Positive, Range::Edges, Range::Small, Range::Bits];

/// One input: all that is needed to make the same arguments again.
pub(super) struct Draw {
    seed: u64,
    range: Range,
    has_special_floats: bool,
    /// The size of all dynamic dimensions, if they have one. Most scalar indices then have it too.
    common_size: Option<i64>,
    /// The shape of each argument; empty for a scalar.
    shapes: Vec<Vec<i64>>,
}

impl Draw {
    /// The draw with this number.
    pub fn new(
        cx: &Context,
        function: FunctionOpInterface,
        options: &CheckOptions,
        number: usize,
    ) -> Self {
        let mut rng = Rng::with_seed(Rng::with_seed(options.seed).u64(..) ^ number as u64);
        let types = function.signature(cx).0;
        let all_sizes = types.iter().flat_map(|ty| ty.shape(cx).unwrap_or_default());
        let static_sizes: Vec<_> = all_sizes.copied().filter(|&size| size != DYNAMIC).collect();
        // Unequal sizes show more mistakes, but equal ones suit more functions.
        let common_size = match number % 4 {
            2 => Some(rng.i64(1..=9)),
            3 => rng.choice(static_sizes),
            _ => None,
        };
        let shape_of = |&ty: &Type| {
            let rank = if ty.is_shaped(cx) { ty.rank(cx).unwrap_or(2) } else { 0 };
            let sizes = (0..rank).map(|_| common_size.unwrap_or_else(|| rng.i64(2..=9)));
            let sizes: Vec<_> = sizes.collect();
            concrete_shape(cx, ty, &sizes).unwrap_or(sizes)
        };
        let shapes = types.iter().map(shape_of).collect();
        let range = if types.is_empty() { Range::Small } else { RANGES[number % RANGES.len()] };
        let has_special_floats = options.exact_floats;
        Self { seed: rng.u64(..), range, has_special_floats, common_size, shapes }
    }

    pub fn has_edge_values(&self) -> bool {
        self.range == Range::Edges
    }

    /// The limits under which the original is tried.
    pub fn first_limits(&self, mut limits: Limits) -> Limits {
        if self.has_edge_values() {
            limits.steps = limits.steps.min(STEPS_ON_EDGES);
        }
        limits
    }

    /// Gives a dynamic dimension of an argument the size that `fault` asks for, if there is one.
    pub fn repair(&mut self, cx: &Context, function: FunctionOpInterface, fault: &Fault) -> bool {
        let arguments = function.body(cx).map_or(&[][..], |body| body.arguments(cx));
        for wish in fault.wishes().iter().filter(|wish| (0..=MAX_SIZE).contains(&wish.size)) {
            let declared = wish.value.ty(cx).shape(cx).unwrap_or_default();
            if let Some(position) = arguments.iter().position(|&argument| argument == wish.value)
                && declared.get(wish.dimension) == Some(&DYNAMIC)
            {
                self.shapes[position][wish.dimension] = wish.size;
                return true;
            }
        }
        false
    }

    /// Makes the arguments.
    pub fn arguments(
        &self,
        run: &mut Evaluator,
        function: FunctionOpInterface,
    ) -> Evaluated<Vec<Datum>> {
        let cx = run.context();
        let mut maker = Maker { draw: self, rng: Rng::with_seed(self.seed), function: *function };
        let typed_shapes = function.signature(cx).0.iter().zip(&self.shapes);
        let made = typed_shapes.map(|(&ty, shape)| maker.value(run, ty, shape, true));
        made.collect::<Evaluated<_>>().map_err(|fault| fault.at(cx, *function))
    }

    /// The input, for a note.
    pub fn describe(&self, cx: &Context, function: FunctionOpInterface, limits: Limits) -> String {
        let mut run = Evaluator::with_limits(cx, limits);
        let arguments = self.arguments(&mut run, function).unwrap_or_default();
        if arguments.is_empty() {
            return "it takes no input".to_owned();
        }
        let describe = |(position, argument): (usize, &Datum)| {
            let contents = argument.as_buffer().and_then(|buffer| run.load_all(buffer).ok());
            let mut text = contents.map_or(argument.to_string(), |array| array.to_string());
            if text.len() > SHOWN_CHARACTERS {
                text.truncate(SHOWN_CHARACTERS);
                text += &format!("... of shape {:?}", self.shapes[position]);
            }
            format!("%arg{position} = {text}")
        };
        let all: Vec<_> = arguments.iter().enumerate().map(describe).collect();
        format!("the input is {}", all.join(", "))
    }
}

struct Maker<'a> {
    draw: &'a Draw,
    rng: Rng,
    function: Op,
}

impl Maker<'_> {
    fn value(
        &mut self,
        run: &mut Evaluator,
        ty: Type,
        shape: &[i64],
        is_argument: bool,
    ) -> Evaluated<Datum> {
        let cx = run.context();
        let Some(element) = ty.element_type(cx).filter(|_| ty.is_shaped(cx)) else {
            let number = NumberType::of(cx, ty)?;
            return Ok(self.number(number, ty.is_index(cx), is_argument));
        };
        let inner_shape =
            if element.is_shaped(cx) { concrete_shape(cx, element, &[])? } else { Vec::new() };
        let array =
            run.build_array(shape, |run, _| self.value(run, element, &inner_shape, false))?;
        if !ty.is_memref(cx) {
            return Ok(array.into());
        }
        let buffer = run.allocate(Layout::of_type(cx, ty, shape), Lifetime::Heap, self.function)?;
        buffer.store_all(&array)?;
        Ok(buffer.into())
    }

    fn number(&mut self, ty: NumberType, is_index: bool, is_argument: bool) -> Datum {
        let size = self.draw.common_size.filter(|_| is_index && is_argument);
        if let Some(size) = size
            && !self.draw.has_edge_values()
            && self.rng.u8(..3) != 0
        {
            return ty.whole(size);
        }
        let whole = match self.draw.range {
            Range::Edges if is_argument && self.rng.u8(..4) != 0 => return self.edge(ty, is_index),
            Range::Positive => self.rng.i64(1..=3),
            Range::Bits => self.rng.i64(0..=1),
            _ if is_index => self.rng.i64(0..=if is_argument { 9 } else { 3 }),
            _ => self.rng.i64(-4..=4),
        };
        ty.whole(whole)
    }

    fn edge(&mut self, ty: NumberType, is_index: bool) -> Datum {
        match ty {
            NumberType::Float(kind) if self.draw.has_special_floats => {
                let specials = [-0.0, 0.0, 0.1, -1e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
                Datum::float(kind, specials[self.rng.usize(..specials.len())])
            }
            NumberType::Float(_) => ty.whole(self.rng.i64(-9..=9)),
            // Sizes and offsets are taken to be far from overflowing.
            NumberType::Int(_) if is_index => {
                let edges = [-70_000, -7, -1, 0, 255, 256, 70_000, 1 << 33];
                ty.whole(edges[self.rng.usize(..edges.len())])
            }
            NumberType::Int(width) => {
                let sign_bit = BigInt::from(u8::from(self.rng.u8(..4) != 0)) << width >> 1;
                ty.with_bits(&(sign_bit + self.rng.i64(-3..=2)))
            }
        }
    }
}
