//! Tile sizes that cover a loop exactly, so that no tile is partial.

use odsgen_runtime::AffineExpr::Symbol;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, Index, IntoIndex};

use crate::dialects::affine;
use crate::dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp};
use crate::dialects::cf::AssertOp;

/// Two tile sizes, and where the tiles change from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TwoSizes<T> {
    /// The size of the first tiles.
    pub low: T,
    /// That of the others: `low` and the divisor.
    pub high: T,
    /// How many iterations the first tiles cover.
    pub split_point: T,
}

impl TwoSizes<i64> {
    /// The sizes near `target`, and multiples of `divisor`, for a loop of `extent` iterations.
    /// There are none unless all three are positive, and `divisor` divides `extent`.
    ///
    /// ```
    /// # use odsgen_ops::transforms::tiling::TwoSizes;
    /// let sizes = TwoSizes::for_extent(13, 3, 1).unwrap(); // 2 + 2 + 3 + 3 + 3
    /// assert_eq!((sizes.low, sizes.high, sizes.split_point), (2, 3, 4));
    /// ```
    pub fn for_extent(extent: i64, target: i64, divisor: i64) -> Option<Self> {
        if extent <= 0 || target <= 0 || divisor <= 0 || extent % divisor != 0 {
            return None;
        }
        let units = extent / divisor;
        let units_per_tile = (target - 1) / divisor + 1;
        let tiles = (units - 1) / units_per_tile + 1;
        let low = units / tiles * divisor;
        Some(Self {
            low,
            high: low.checked_add(divisor)?,
            split_point: low * (tiles - units % tiles),
        })
    }
}

fn build<const N: usize>(cx: &mut Rewriter, expr: AffineExpr, symbols: [Value; N]) -> Value {
    affine::apply_unfolded(cx, expr, (), symbols)
}

/// Builds the ops that compute [`TwoSizes::for_extent`] when the program runs, and an assertion
/// that there are such sizes.
pub fn two_sizes(
    cx: &mut Rewriter,
    extent: impl IntoIndex,
    target: impl IntoIndex,
    divisor: impl IntoIndex,
) -> TwoSizes<Value> {
    let given = [extent.into_index(cx), target.into_index(cx), divisor.into_index(cx)];
    let [extent, target, divisor] = given.map(|index| ConstantOp::materialize(cx, index));
    let [a, b, c, d] = [0, 1, 2, 3].map(|position| move || Symbol(position));
    let rounded_up = || (a() + b() - 1).floor_div(b());

    let units = build(cx, a().floor_div(b()), [extent, divisor]);
    let units_per_tile = build(cx, rounded_up(), [target, divisor]);
    let tiles = build(cx, rounded_up(), [units, units_per_tile]);
    let low = build(cx, a().floor_div(b()) * c(), [units, tiles, divisor]);
    let high_tiles = build(cx, a() % b(), [units, tiles]);
    let low_tiles = build(cx, a() - b(), [tiles, high_tiles]);
    let high = build(cx, a() + b(), [low, divisor]);

    let covered = build(cx, a() * b() + c() * d(), [low, low_tiles, high, high_tiles]);
    let is_exact = CmpIOp::builder(CmpIPredicate::Eq, covered, extent).build(cx).result(cx);
    AssertOp::builder(is_exact, "could not compute dynamic multi-size tile shapes").build(cx);
    TwoSizes { low, high, split_point: build(cx, a() * b(), [low, low_tiles]) }
}

/// A run of tiles of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chunk<T> {
    /// The size of each.
    pub tile_size: T,
    /// How many iterations they cover together.
    pub extent: T,
}

/// `first`, and then the powers of two below it.
fn falling_sizes(first: i64) -> impl Iterator<Item = i64> {
    let next = |&size: &i64| (size > 1).then(|| 1 << (size - 1).ilog2());
    std::iter::successors((first > 0).then_some(first), next)
}

impl Chunk<i64> {
    /// As many tiles of `target` as fit into `extent`, and then tiles of ever smaller powers of two
    /// for what is left. Empty unless `target` is positive.
    ///
    /// ```
    /// # use odsgen_ops::transforms::tiling::Chunk;
    /// let chunks = Chunk::for_extent(25, 9);
    /// let sizes: Vec<_> = chunks.iter().map(|chunk| (chunk.tile_size, chunk.extent)).collect();
    /// assert_eq!(sizes, [(9, 18), (4, 4), (2, 2), (1, 1)]);
    /// ```
    pub fn for_extent(mut extent: i64, target: i64) -> Vec<Self> {
        let mut chunks = Vec::new();
        for tile_size in falling_sizes(target) {
            if extent >= tile_size || chunks.is_empty() {
                chunks.push(Self { tile_size, extent: extent - extent % tile_size });
            }
            extent %= tile_size;
        }
        chunks
    }
}

/// Builds the ops that compute [`Chunk::for_extent`] when the program runs. A chunk that may or may
/// not be needed is there, and may be empty.
pub fn continuous_sizes(
    cx: &mut Rewriter,
    extent: impl IntoIndex,
    target: i64,
) -> Vec<Chunk<Value>> {
    let mut rest = ConstantOp::materialize(cx, extent);
    let mut chunks = Vec::new();
    for size in falling_sizes(target) {
        let tile_size = ConstantOp::create_index(cx, size);
        let fitting = || Symbol(0).floor_div(Symbol(1));
        let tiles = build(cx, fitting(), [rest, tile_size]);
        let is_empty = affine::apply(cx, fitting(), (), [rest, tile_size]) == Index::Static(0);
        if !is_empty || chunks.is_empty() {
            chunks.push((tile_size, tiles));
        }
        rest = build(cx, Symbol(0) % Symbol(1), [rest, tile_size]);
    }
    let chunk = |(tile_size, tiles)| Chunk {
        tile_size,
        extent: build(cx, Symbol(0) * Symbol(1), [tile_size, tiles]),
    };
    chunks.into_iter().map(chunk).collect()
}
