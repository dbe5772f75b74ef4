//! A map together with its operands, and how the two are brought into canonical form.
//!
//! Composing replaces each operand that an `affine.apply` defines by that op's expression, so that
//! a chain of index arithmetic becomes one op. Tidying then makes a symbol of each operand that may
//! be one, writes constants into the map, and drops operands that repeat or go unused.
//!
//! ```text
//! %a = affine.apply (d0) -> (d0 * 4) (%i)
//! %b = affine.apply (d0, d1) -> (d0 + d1) (%a, %c2)   ==>   affine.apply (d0) -> (d0 * 4 + 2) (%i)
//! ```

use std::borrow::Cow;

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator, Index};
use smallvec::{SmallVec, smallvec};

use super::AffineApplyOp;
use super::inputs::{is_dimension, is_symbol};

/// An expression is not composed into another once it has this many parts, since a chain in which
/// each link is used twice would double it at each step.
const MAX_PARTS: usize = 200;

/// A list with an entry for each operand, which is seldom long.
type Few<T> = SmallVec<[T; 4]>;

/// Expressions, and the values that their dimensions and symbols stand for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AppliedMap {
    /// The expressions.
    pub results: Vec<AffineExpr>,
    /// The value of each dimension.
    pub dims: Vec<Value>,
    /// The value of each symbol.
    pub symbols: Vec<Value>,
}

impl AppliedMap {
    /// `map` at `operands`, which are its dimensions and then its symbols.
    pub fn new(map: &AffineMap, operands: &[Value]) -> Self {
        let (dims, symbols) = operands.split_at(operands.len().min(map.dims as usize));
        Self { results: map.results.clone(), dims: dims.to_vec(), symbols: symbols.to_vec() }
    }

    /// `results` at these indices. The static ones are written into the expressions.
    pub fn at(results: &[AffineExpr], dims: &[Index], symbols: &[Index]) -> Self {
        let mut applied = Self::default();
        let name = |values: &mut Vec<Value>, leaf: fn(u32) -> AffineExpr, index: Index| match index
        {
            Index::Static(number) => number.into(),
            Index::Dynamic(value) => {
                values.push(value);
                leaf(values.len() as u32 - 1)
            }
        };
        let dims: Few<_> = dims.iter().map(|&dim| name(&mut applied.dims, Dim, dim)).collect();
        let symbols: Few<_> =
            symbols.iter().map(|&symbol| name(&mut applied.symbols, Symbol, symbol)).collect();
        applied.results = results.iter().map(|result| result.replace(&dims, &symbols)).collect();
        applied
    }

    /// A map with one result: a number, or a symbol for a value.
    pub fn of_index(index: impl Into<Index>) -> Self {
        Self::at(&[Symbol(0)], &[], &[index.into()])
    }

    /// The map.
    pub fn map(&self) -> AffineMap {
        AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, self.results.clone())
    }

    /// The dimensions, and then the symbols.
    pub fn operands(&self) -> Vec<Value> {
        [&self.dims[..], &self.symbols].concat()
    }

    /// Takes in the `affine.apply` ops among the operands, tidies, and simplifies the expressions.
    pub fn composed(self, cx: &Context) -> Self {
        let mut composed = self.with_producers(cx, Self::tidied).tidied(cx);
        composed.results = composed.results.iter().map(AffineExpr::simplified).collect();
        composed
    }

    /// Takes in those ops, but leaves each dimension a dimension, and the expressions as they come.
    pub(super) fn composed_as_written(self, cx: &Context) -> Self {
        self.with_producers(cx, |inner, _| inner).minimal(cx)
    }

    fn with_producers(mut self, cx: &Context, prepare: fn(Self, &Context) -> Self) -> Self {
        // The operands of an op that is taken in join the lists, so they get their turn too.
        let (mut dim, mut symbol) = (0, 0);
        loop {
            if let Some(&value) = self.dims.get(dim) {
                self.take_in(cx, Dim(dim as u32), value, prepare);
                dim += 1;
            } else if let Some(&value) = self.symbols.get(symbol) {
                self.take_in(cx, Symbol(symbol as u32), value, prepare);
                symbol += 1;
            } else {
                break;
            }
        }
        self
    }

    /// As [`composed`](Self::composed), for each result by itself. That orders the operands as LLVM
    /// does in the `affine.min` and `affine.max` ops that it builds.
    pub fn composed_one_by_one(self, cx: &Context) -> Self {
        let mut all = Self::default();
        for result in &self.results {
            let mut one = Self { results: vec![result.clone()], ..self.clone() };
            if one.operands().iter().any(|&operand| producer(cx, operand).is_some()) {
                one = one.composed(cx);
            }
            let shifted = all.adopt(one.tidied(cx));
            all.results.extend(shifted);
        }
        all.tidied(cx)
    }

    /// Appends the operands of `other`, and returns its results in terms of the joined lists.
    pub fn adopt(&mut self, other: Self) -> Vec<AffineExpr> {
        let (dims, symbols) = (self.dims.len() as u32, self.symbols.len() as u32);
        self.dims.extend(other.dims);
        self.symbols.extend(other.symbols);
        other.results.iter().map(|result| result.shifted(dims, symbols)).collect()
    }

    fn take_in(
        &mut self,
        cx: &Context,
        leaf: AffineExpr,
        value: Value,
        prepare: fn(Self, &Context) -> Self,
    ) {
        let is_used = |result: &AffineExpr| result.any(&mut |part| *part == leaf);
        let Some(inner) = producer(cx, value).filter(|_| self.results.iter().any(is_used)) else {
            return;
        };
        let inner = prepare(Self::new(inner.map(cx), inner.map_operands(cx)), cx);
        let (dims, symbols) = (self.dims.clone(), self.symbols.clone());
        let mut joined = Self { results: Vec::new(), dims, symbols };
        let replacement = joined.adopt(inner).remove(0);
        let mut replace = |own: &AffineExpr| if *own == leaf { &replacement } else { own }.clone();
        joined.results =
            self.results.iter().map(|result| result.map_leaves(&mut replace)).collect();

        let stays_writable = joined.is_semi_affine() || !self.is_semi_affine();
        if stays_writable && joined.results.iter().all(|result| parts(result) <= MAX_PARTS) {
            *self = joined;
        }
    }

    /// Whether MLIR can write each result.
    pub fn is_semi_affine(&self) -> bool {
        self.results.iter().all(AffineExpr::is_semi_affine)
    }

    /// Makes each operand a symbol or a dimension as its value demands, writes constants into the
    /// map, and drops operands that repeat or go unused.
    pub fn tidied(self, cx: &Context) -> Self {
        let promoted = self.moved(|value| is_symbol(cx, value), |_| false);
        let demotes = |value| !is_symbol(cx, value) && is_dimension(cx, value);
        let demoted = promoted.moved(|_| false, demotes);
        if demoted.is_semi_affine() { demoted.minimal(cx) } else { promoted.minimal(cx) }
    }

    /// Makes symbols of the dimensions that are a divisor or the second factor of a product, unless
    /// one is the counter of an affine loop, which no symbol may be.
    pub(super) fn with_symbolic_factors(self, cx: &Context) -> Self {
        let mut factors = Vec::new();
        for result in &self.results {
            result.any(&mut |part| {
                if let AffineExpr::Binary(operator, lhs, rhs) = part
                    && *operator != AffineOperator::Add
                    && (*operator != AffineOperator::Mul || !lhs.is_symbolic())
                {
                    let dims = (0..).zip(&self.dims).filter(|&(at, _)| rhs.uses_dim(at));
                    factors.extend(dims.map(|(_, &value)| value));
                }
                false
            });
        }
        let may_be_symbol = |value| is_symbol(cx, value) || !is_dimension(cx, value);
        let promotes = |value| factors.contains(&value) && may_be_symbol(value);
        self.moved(promotes, |_| false).minimal(cx)
    }

    /// Moves some dimensions to the end of the symbols, and some symbols to the end of the
    /// dimensions.
    fn moved(
        &self,
        promotes: impl Fn(Value) -> bool,
        demotes: impl Fn(Value) -> bool,
    ) -> Cow<'_, Self> {
        let (promoted, dims): (Few<_>, Few<_>) =
            (0..self.dims.len()).partition(|&at| promotes(self.dims[at]));
        let (demoted, symbols): (Few<_>, Few<_>) =
            (0..self.symbols.len()).partition(|&at| demotes(self.symbols[at]));
        if promoted.is_empty() && demoted.is_empty() {
            return Cow::Borrowed(self);
        }

        let mut new = Self::default();
        let mut dim_names: Few<_> = smallvec![Dim(0); self.dims.len()];
        let mut symbol_names: Few<_> = smallvec![Dim(0); self.symbols.len()];
        dims.iter().for_each(|&at| dim_names[at] = push(&mut new.dims, Dim, self.dims[at]));
        for at in symbols {
            symbol_names[at] = push(&mut new.symbols, Symbol, self.symbols[at]);
        }
        for at in promoted {
            dim_names[at] = push(&mut new.symbols, Symbol, self.dims[at]);
        }
        for at in demoted {
            symbol_names[at] = push(&mut new.dims, Dim, self.symbols[at]);
        }
        new.results = self.renamed(&dim_names, &symbol_names);
        Cow::Owned(new)
    }

    fn minimal(&self, cx: &Context) -> Self {
        let mut new = Self::default();
        let names = |old: &[Value], kept: &mut Vec<Value>, leaf: fn(u32) -> AffineExpr| {
            let mut name = |(position, &value): (u32, &Value)| {
                let own = leaf(position);
                if !self.results.iter().any(|result| result.any(&mut |part| *part == own)) {
                    return 0.into();
                }
                if let Some(number) = value.constant_int(cx) {
                    return number.into();
                }
                let known = kept.iter().position(|&other| other == value);
                known.map_or_else(|| push(kept, leaf, value), |at| leaf(at as u32))
            };
            (0..).zip(old).map(&mut name).collect::<Few<_>>()
        };
        let dims = names(&self.dims, &mut new.dims, Dim);
        let symbols = names(&self.symbols, &mut new.symbols, Symbol);
        new.results = self.renamed(&dims, &symbols);
        new
    }

    fn renamed(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> Vec<AffineExpr> {
        self.results.iter().map(|result| result.replace(dims, symbols)).collect()
    }

    /// The number or the operand that `expr` is, if it is no more than that.
    pub fn leaf(&self, expr: &AffineExpr) -> Option<Index> {
        match *expr {
            AffineExpr::Constant(number) => Some(number.into()),
            Dim(position) => self.dims.get(position as usize).map(Index::from),
            Symbol(position) => self.symbols.get(position as usize).map(Index::from),
            AffineExpr::Binary(..) => None,
        }
    }
}

fn push(values: &mut Vec<Value>, leaf: fn(u32) -> AffineExpr, value: Value) -> AffineExpr {
    values.push(value);
    leaf(values.len() as u32 - 1)
}

/// In a graph region, ops may use each other in a circle, which composing would follow for ever.
pub(super) fn producer(cx: &Context, value: Value) -> Option<AffineApplyOp> {
    let op = value.defining_op(cx)?.cast::<AffineApplyOp>(cx)?;
    let uses_later = |operand: &Value| {
        operand.defining_op(cx).is_some_and(|other| other == *op || op.is_before(cx, other))
    };
    (!op.operands(cx).iter().any(uses_later)).then_some(op)
}

fn parts(expr: &AffineExpr) -> usize {
    match expr {
        AffineExpr::Binary(_, lhs, rhs) => 1 + parts(lhs) + parts(rhs),
        _ => 1,
    }
}
