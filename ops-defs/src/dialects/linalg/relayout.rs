//! `pack` and `unpack`.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::interfaces::{Speculatability, Speculate};
use odsgen_runtime::prelude::*;

use super::primitives::inverse;
use super::{PackOp, UnPackOp};
use crate::dialects::shaped::slice::MixedList;
use crate::dialects::shaped::{self, element_of, quoted, require, shape_of};

/// How a tensor is cut into tiles.
pub(super) struct Tiling<'a> {
    pub plain: Value,
    pub packed: Value,
    /// The order of the dimensions that count tiles; empty if it is that of `plain`.
    pub order: &'a [i64],
    /// The dimensions of `plain` that are cut, and for each the size of a tile.
    pub positions: &'a [i64],
    pub tiles: MixedList<'a>,
}

fn are_distinct_positions(positions: &[i64], rank: usize) -> bool {
    let mut seen = vec![false; rank];
    positions.iter().all(|&position| {
        let entry = usize::try_from(position).ok().and_then(|position| seen.get_mut(position));
        entry.is_some_and(|seen| !std::mem::replace(seen, true))
    })
}

impl Tiling<'_> {
    fn constant_tiles(&self, cx: &Context) -> impl Iterator<Item = Option<i64>> {
        (0..self.tiles.integers.len()).map(move |index| self.tiles.get(cx, index)?.constant_int(cx))
    }

    fn verify(&self, cx: &Context, op: Op) -> Verified {
        let plain = shape_of(cx, self.plain);
        let packed = shape_of(cx, self.packed);
        let tiles = self.tiles.integers;
        let (rank, count) = (plain.len(), tiles.len());
        self.tiles.verify(cx, op, "tile", count)?;
        require!(
            cx,
            op,
            self.constant_tiles(cx).all(|tile| tile != Some(0)),
            "invalid zero tile factor"
        );
        require!(
            cx,
            op,
            are_distinct_positions(self.positions, rank),
            "invalid inner_dims_pos vector"
        );
        require!(
            cx,
            op,
            are_distinct_positions(self.order, rank),
            "invalid outer_dims_perm vector"
        );
        require!(
            cx,
            op,
            [0, rank].contains(&self.order.len()),
            "outer_dims_perm must be a permutation or empty"
        );
        let message = "tiling factors must be less than or equal to the input rank \
            for pack or output rank for unpack";
        require!(cx, op, count <= rank, "{message}");
        require!(
            cx,
            op,
            count == self.positions.len(),
            "tiling factors must equal the number of dimensions to tile"
        );
        let (found, wanted) = (packed.len(), rank + count);
        require!(
            cx,
            op,
            found == wanted,
            "packed rank != (unpacked rank + num tiling factors), got {found} != {wanted}"
        );
        let message = "mismatch in inner tile sizes specified and shaped of tiled \
            dimension in the packed type";
        require!(cx, op, &packed[rank..] == tiles, "{message}");
        let mut shape = plain.to_vec();
        for (&position, &tile) in self.positions.iter().zip(tiles) {
            let size = &mut shape[position as usize];
            *size = if *size == DYNAMIC || tile == DYNAMIC {
                DYNAMIC
            } else {
                size.unsigned_abs().div_ceil(tile.unsigned_abs()) as i64
            };
        }
        if !self.order.is_empty() {
            shape = self.order.iter().map(|&from| shape[from as usize]).collect();
        }
        shape.extend(tiles);
        require!(
            cx,
            op,
            shaped::shapes_may_be_equal(&shape, packed),
            "expected {} for the packed domain value, got {}",
            quoted(cx, cx.tensor_type(&shape, element_of(cx, self.plain))),
            quoted(cx, self.packed.ty(cx))
        );
        Ok(())
    }

    /// Whether the last tile of some dimension is known not to be full.
    fn has_partial_tile(&self, cx: &Context) -> bool {
        let plain = shape_of(cx, self.plain);
        let packed = shape_of(cx, self.packed);
        let places = inverse(self.order);
        self.positions.iter().zip(self.constant_tiles(cx)).any(|(&position, tile)| {
            let place = places
                .iter()
                .flatten()
                .nth(position as usize)
                .map_or(position as usize, |&place| place as usize);
            let (size, divisor) = (plain[position as usize], tile.unwrap_or(packed[place]));
            size != DYNAMIC
                && divisor != DYNAMIC
                && size.checked_rem(divisor).is_some_and(|rest| rest != 0)
        })
    }

    /// Tiles of an unknown size may not fit, which is undefined behaviour.
    fn speculatability(&self) -> Speculatability {
        if self.tiles.operands.is_empty() {
            Speculatability::Always
        } else {
            Speculatability::Never
        }
    }
}

macro_rules! tilings {
    ($($op:ty: $plain:ident to $packed:ident),*) => {$(
        impl $op {
            pub(super) fn tiling(self, cx: &Context) -> Tiling<'_> {
                Tiling {
                    plain: self.$plain(cx),
                    packed: self.$packed(cx),
                    order: self.outer_dims_perm(cx),
                    positions: self.inner_dims_pos(cx),
                    tiles: MixedList {
                        integers: self.static_inner_tiles(cx),
                        operands: self.inner_tiles(cx),
                    },
                }
            }
        }
    )*};
}

tilings!(PackOp: source to dest, UnPackOp: dest to source);

impl Verify for PackOp {
    fn verify(self, cx: &Context) -> Verified {
        let tiling = self.tiling(cx);
        tiling.verify(cx, *self)?;
        let Some(padding) = self.padding_value(cx) else {
            ensure!(
                cx,
                self,
                !tiling.has_partial_tile(cx),
                "invalid tile factor or output size provided. Only full tiles are supported when \
                 padding_value is not set"
            );
            return Ok(());
        };
        let (found, wanted) = (padding.ty(cx), element_of(cx, self.source(cx)));
        ensure!(
            cx,
            self,
            found == wanted,
            "expected padding_value has {} but got: {}",
            quoted(cx, wanted),
            quoted(cx, found)
        );
        Ok(())
    }
}

impl Speculate for PackOp {
    fn speculatability(self, cx: &Context) -> Speculatability {
        if self.padding_value(cx).is_some() {
            Speculatability::Always
        } else {
            self.tiling(cx).speculatability()
        }
    }
}

impl Verify for UnPackOp {
    fn verify(self, cx: &Context) -> Verified {
        self.tiling(cx).verify(cx, *self)
    }
}

impl Speculate for UnPackOp {
    fn speculatability(self, cx: &Context) -> Speculatability {
        self.tiling(cx).speculatability()
    }
}
