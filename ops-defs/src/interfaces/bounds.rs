//! Bounds and equality of index values and dimensions.
//!
//! Each value that a question mentions becomes a variable. The op that defines it adds what it
//! knows, which mentions more values, and so on up the graph. The question then goes to a solver
//! for linear inequalities.
//!
//! ```text
//! scf.for %i = 0 to %n step 4               0 <= i <= n - 1
//! %size = affine.min (4, %n - %i)           size <= 4,  size <= n - i
//! %tile = tensor.empty(%size)               dim(tile, 0) = size          so  dim(tile, 0) <= 4
//! ```

use std::collections::VecDeque;

use odsgen_runtime::analysis::Constraints;
use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, DYNAMIC, Index, IntoIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ShapedDimOpInterface;

odsgen_runtime::include_ops!("bounds");

/// One question looks into no more variables than this, so that one about the end of a long chain
/// does not cost the length of the chain.
const MAX_DESCRIBED: usize = 128;

/// A proof is first tried with only this many, which is enough for most.
const FIRST_DESCRIBED: usize = 8;

/// What a variable of [`Bounds`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// A value of type `index`.
    Index(Value),
    /// The size of a dimension of a shaped value.
    Dimension(Value, usize),
}

impl Quantity {
    /// The value that it is, or is a size of.
    pub fn value(self) -> Value {
        let (Self::Index(value) | Self::Dimension(value, _)) = self;
        value
    }
}

/// Which end of a range is asked for. Both are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The least.
    Lower,
    /// The greatest.
    Upper,
}

/// Answers questions about indices and sizes. It does not follow later changes to the IR.
///
/// [`index`](Self::index) and [`dimension`](Self::dimension) give expressions, which can be
/// combined with arithmetic, and then be asked about or constrained.
#[derive(Debug, Default)]
pub struct Bounds {
    constraints: Constraints,
    /// By the position of its symbol. `None` is a variable that stands for nothing in the IR.
    quantities: Vec<Option<Quantity>>,
    positions: FxHashMap<Quantity, u32>,
    /// The variables whose ops are yet to be asked, nearest to the question first.
    pending: VecDeque<u32>,
    /// Those that an earlier question did not get to. They wait until they are mentioned again.
    postponed: FxHashSet<u32>,
    /// While a question is being answered, how many more it may look into. The ops that are asked
    /// may put questions of their own.
    budget: Option<usize>,
}

impl Bounds {
    /// A set that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The least or the greatest number that `index` can be, if one is found.
    pub fn constant_of(cx: &Context, side: Side, index: impl IntoIndex) -> Option<i64> {
        let mut bounds = Self::new();
        let expr = bounds.index(cx, index);
        bounds.constant(cx, side, &expr)
    }

    /// Whether two indices are proved to be equal.
    pub fn are_equal(cx: &Context, first: impl IntoIndex, second: impl IntoIndex) -> bool {
        let mut bounds = Self::new();
        let (first, second) = (bounds.index(cx, first), bounds.index(cx, second));
        bounds.proves_equal(cx, first, second)
    }

    /// Whether `first <= second` is proved.
    pub fn are_ordered(cx: &Context, first: impl IntoIndex, second: impl IntoIndex) -> bool {
        let mut bounds = Self::new();
        let (first, second) = (bounds.index(cx, first), bounds.index(cx, second));
        bounds.proves_at_most(cx, first, second)
    }

    /// The expression for an index.
    pub fn index(&mut self, cx: &Context, index: impl IntoIndex) -> AffineExpr {
        match index.into_index(cx).folded(cx) {
            Index::Static(number) => number.into(),
            Index::Dynamic(value) => self.variable_of(Quantity::Index(value)),
        }
    }

    /// The expression for the size of a dimension.
    pub fn dimension(&mut self, cx: &Context, shaped: Value, dimension: usize) -> AffineExpr {
        match shaped.ty(cx).shape(cx).and_then(|shape| shape.get(dimension)) {
            None | Some(&DYNAMIC) => self.variable_of(Quantity::Dimension(shaped, dimension)),
            Some(&size) => size.into(),
        }
    }

    /// The expression for each result of `map` at `operands`.
    pub fn results(
        &mut self,
        cx: &Context,
        map: &AffineMap,
        operands: &[Value],
    ) -> Vec<AffineExpr> {
        let inputs: Vec<_> = operands.iter().map(|&operand| self.index(cx, operand)).collect();
        let (dims, symbols) = inputs.split_at(inputs.len().min(map.dims as usize));
        map.results.iter().map(|result| result.replace(dims, symbols)).collect()
    }

    /// A new variable that stands for some integer.
    pub fn unknown(&mut self) -> AffineExpr {
        self.quantities.push(None);
        AffineExpr::Symbol(self.quantities.len() as u32 - 1)
    }

    /// Adds that `lhs <= rhs`.
    pub fn at_most(&mut self, lhs: impl Into<AffineExpr>, rhs: impl Into<AffineExpr>) {
        self.constraints.at_most(lhs, rhs);
    }

    /// Adds that `lhs == rhs`.
    pub fn equal(&mut self, lhs: impl Into<AffineExpr>, rhs: impl Into<AffineExpr>) {
        self.constraints.equal(lhs, rhs);
    }

    /// Whether `lhs <= rhs` is proved.
    pub fn proves_at_most(
        &mut self,
        cx: &Context,
        lhs: impl Into<AffineExpr>,
        rhs: impl Into<AffineExpr>,
    ) -> bool {
        let (lhs, rhs) = (lhs.into(), rhs.into());
        if let Some(gap) = (rhs.clone() - lhs.clone()).as_constant() {
            return gap >= 0;
        }
        self.question(|bounds| {
            bounds.describe(cx, &|_| false, FIRST_DESCRIBED);
            if !bounds.pending.is_empty() {
                if bounds.constraints.proves_at_most(lhs.clone(), rhs.clone()) {
                    return true;
                }
                bounds.describe(cx, &|_| false, MAX_DESCRIBED);
            }
            bounds.constraints.proves_at_most(lhs, rhs)
        })
    }

    /// Whether `lhs == rhs` is proved.
    pub fn proves_equal(&mut self, cx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> bool {
        self.proves_at_most(cx, lhs.clone(), rhs.clone()) && self.proves_at_most(cx, rhs, lhs)
    }

    /// The least or the greatest number that `expr` can be, if one is found.
    pub fn constant(&mut self, cx: &Context, side: Side, expr: &AffineExpr) -> Option<i64> {
        self.bound(cx, side, expr, |_| false)?.0.as_constant()
    }

    /// An upper bound of a size from as few ops as give one, nearest first, as LLVM finds it. A tile
    /// then has the bound that the script chose, even where its loop is shorter.
    #[cfg(feature = "layout")]
    pub(crate) fn nearest_upper(cx: &Context, shaped: Value, dimension: usize) -> Option<i64> {
        let mut near = Self { budget: Some(0), ..Self::new() };
        let size = near.dimension(cx, shaped, dimension);
        for _ in 0..MAX_DESCRIBED {
            let found = near.constant(cx, Side::Upper, &size);
            if found.is_some() {
                return found;
            }
            if near.pending.is_empty() {
                break;
            }
            near.budget = Some(1);
            near.describe(cx, &|_| false, 1);
        }
        let mut all = Self::new();
        let size = all.dimension(cx, shaped, dimension);
        all.constant(cx, Side::Upper, &size)
    }

    /// A bound of `expr` that mentions only what `keep` accepts: a map with one result, and what
    /// each of its symbols stands for. A constant is preferred. The ops behind what is kept are not
    /// asked.
    pub fn bound(
        &mut self,
        cx: &Context,
        side: Side,
        expr: &AffineExpr,
        keep: impl Fn(Quantity) -> bool,
    ) -> Option<(AffineMap, Vec<Quantity>)> {
        if let Some(number) = expr.as_constant() {
            return Some((AffineMap::constant(number), Vec::new()));
        }
        self.question(|bounds| bounds.describe(cx, &keep, MAX_DESCRIBED));
        let quantity = |leaf: &AffineExpr| match *leaf {
            AffineExpr::Symbol(position) => *self.quantities.get(position as usize)?,
            _ => None,
        };
        let limits = self.constraints.limits(expr, |leaf| quantity(leaf).is_some_and(&keep));
        let (candidates, tighter): (_, fn(i64, i64) -> i64) = match side {
            Side::Lower => (limits.lower, i64::max),
            Side::Upper => (limits.upper, i64::min),
        };
        let constant = candidates.iter().filter_map(AffineExpr::as_constant).reduce(tighter);
        let best = constant.map(AffineExpr::from).or(candidates.into_iter().next())?;

        let mut used = Vec::new();
        let renumbered = best.map_leaves(&mut |leaf| {
            let Some(quantity) = quantity(leaf) else { return leaf.clone() };
            used.push(quantity);
            AffineExpr::Symbol(used.len() as u32 - 1)
        });
        Some((AffineMap::new(0, used.len() as u32, [renumbered]), used))
    }

    fn variable_of(&mut self, quantity: Quantity) -> AffineExpr {
        let position = *self.positions.entry(quantity).or_insert_with(|| {
            self.pending.push_back(self.quantities.len() as u32);
            self.quantities.push(Some(quantity));
            self.quantities.len() as u32 - 1
        });
        self.pending.extend(self.postponed.take(&position));
        AffineExpr::Symbol(position)
    }

    /// Runs `answer` on a budget of its own, unless it is part of another question.
    fn question<T>(&mut self, answer: impl FnOnce(&mut Self) -> T) -> T {
        if self.budget.is_some() {
            return answer(self);
        }
        self.budget = Some(MAX_DESCRIBED);
        let answer = answer(self);
        if self.budget.take() == Some(0) {
            self.postponed.extend(self.pending.drain(..));
        }
        answer
    }

    /// Asks the ops behind the next `count` variables, unless `is_given`.
    fn describe(&mut self, cx: &Context, is_given: &dyn Fn(Quantity) -> bool, count: usize) {
        for _ in 0..count {
            let Some(budget @ 1..) = self.budget else { break };
            let Some(position) = self.pending.pop_front() else { break };
            self.budget = Some(budget - 1);
            if let Some(quantity) = self.quantities[position as usize].filter(|&it| !is_given(it)) {
                self.describe_one(cx, quantity, AffineExpr::Symbol(position));
            }
        }
    }

    fn describe_one(&mut self, cx: &Context, quantity: Quantity, own: AffineExpr) -> Option<()> {
        let value = quantity.value();
        if let Quantity::Dimension(..) = quantity {
            self.at_most(0, own.clone());
        }
        let owner = value.defining_op(cx).or_else(|| value.parent_block(cx)?.parent_op(cx))?;
        let same = match (owner.cast::<ValueBoundsOpInterface>(cx), quantity) {
            (Some(owner), Quantity::Index(_)) => {
                owner.bound_index(cx, value, self);
                return Some(());
            }
            (Some(owner), Quantity::Dimension(_, dimension)) => {
                owner.bound_dimension(cx, value, dimension, self);
                return Some(());
            }
            (None, Quantity::Index(_)) => {
                let query = value.defining_op(cx)?.cast::<ShapedDimOpInterface>(cx)?;
                self.at_most(0, own.clone());
                let dimension = query.dimension(cx).constant(cx)?.try_into().ok()?;
                self.dimension(cx, query.shaped_value(cx), dimension)
            }
            (None, Quantity::Dimension(_, dimension)) => {
                let writer = value.defining_op(cx)?.cast::<DestinationStyleOpInterface>(cx)?;
                self.dimension(cx, *writer.inits(cx).get(value.index(cx))?, dimension)
            }
        };
        self.equal(own, same);
        Some(())
    }
}
