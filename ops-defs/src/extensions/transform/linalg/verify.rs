//! What the transforms demand of their attributes.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::prelude::*;

use super::*;

fn is_permutation(list: &[i64]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..list.len() as i64)
}

fn verify_permutation(cx: &Context, op: Op, name: &str, list: &[i64]) -> Verified {
    let found = || list.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    ensure!(cx, op, is_permutation(list), "expects {name} to be a permutation, found {}", found());
    Ok(())
}

/// A size of 0 leaves its dimension untiled.
fn loop_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size != 0).count()
}

fn verify_scalable_flags(cx: &Context, op: Op, what: &str, sizes: usize, flags: usize) -> Verified {
    ensure!(
        cx,
        op,
        sizes == flags,
        "expected same number of {what} ({sizes}) and scalable sizes ({flags})"
    );
    Ok(())
}

fn verify_one_result_type(cx: &Context, op: Op) -> Verified {
    let types = cx.types_of(op.results(cx));
    ensure!(
        cx,
        op,
        types.iter().all(|&ty| ty == types[0]),
        "expects all results type to be the same"
    );
    Ok(())
}

impl Verify for TileUsingForOp {
    fn verify(self, cx: &Context) -> Verified {
        let sizes = self.static_sizes(cx);
        verify_scalable_flags(cx, *self, "sizes", sizes.len(), self.scalable_sizes(cx).len())?;
        let (tiled, loops) = (loop_count(sizes), self.loops(cx).len());
        ensure!(
            cx,
            self,
            tiled == loops,
            "expected number of loops to tile ({tiled}) to match number of `loops` results \
             ({loops})"
        );
        Ok(())
    }
}

impl Verify for TileUsingForallOp {
    fn verify(self, cx: &Context) -> Verified {
        let ways = [
            (
                "num_threads",
                !self.static_num_threads(cx).is_empty(),
                self.packed_num_threads(cx).is_some(),
            ),
            (
                "tile_sizes",
                !self.static_tile_sizes(cx).is_empty(),
                self.packed_tile_sizes(cx).is_some(),
            ),
        ];
        for (name, is_listed, is_packed) in ways {
            ensure!(
                cx,
                self,
                !(is_listed && is_packed),
                "{name} and packed_{name} are mutually exclusive"
            );
        }
        let is_given = ways.iter().any(|&(_, is_listed, is_packed)| is_listed || is_packed);
        ensure!(
            cx,
            self,
            is_given,
            "either (packed_)num_threads or (packed_)tile_sizes must be specified"
        );
        Ok(())
    }
}

impl Verify for MultiTileSizesOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_one_result_type(cx, *self)
    }
}

impl Verify for ContinuousTileSizesOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_one_result_type(cx, *self)
    }
}

impl Verify for SplitOp {
    fn verify(self, cx: &Context) -> Verified {
        let is_given_once =
            (self.static_chunk_sizes(cx) == DYNAMIC) == self.dynamic_chunk_sizes(cx).is_some();
        ensure!(
            cx,
            self,
            is_given_once,
            "expects either a dynamic or a static split point to be provided"
        );
        Ok(())
    }
}

impl Verify for FuseOp {
    fn verify(self, cx: &Context) -> Verified {
        let (sizes, order) = (self.static_tile_sizes(cx), self.static_tile_interchange(cx));
        let rank = sizes.len();
        ensure!(
            cx,
            self,
            order.len() <= rank,
            "interchange length exceeds iteration space dimensions ({rank}), found {}",
            order.len()
        );
        let mut is_taken = vec![false; rank];
        for &dim in order.iter().filter(|&&dim| dim != DYNAMIC) {
            let Some(taken) = usize::try_from(dim).ok().and_then(|dim| is_taken.get_mut(dim))
            else {
                return Err(self.error(
                    cx,
                    format_args!(
                        "expects interchange values to be in range [0, {rank}), found: {dim}"
                    ),
                ));
            };
            ensure!(
                cx,
                self,
                !std::mem::replace(taken, true),
                "found duplicate interchange value: {dim}"
            );
        }
        let loops = if self.use_forall(cx) { 1 } else { loop_count(sizes) };
        ensure!(cx, self, self.loops(cx).len() == loops, "expects {loops} loop results");
        Ok(())
    }
}

impl Verify for PackGreedilyOp {
    fn verify(self, cx: &Context) -> Verified {
        let order = self.matmul_inner_dims_order(cx);
        ensure!(
            cx,
            self,
            is_permutation(order),
            "\"matmul_inner_dims_order\" is not a valid permutation"
        );
        let mut pairs = self
            .static_matmul_packed_sizes(cx)
            .iter()
            .zip(self.matmul_padded_sizes_next_multiple_of(cx));
        ensure!(
            cx,
            self,
            pairs.all(|(&size, &multiple)| size == 0 || multiple == 0),
            "at most one of the packed_size and the padded_sizes_next_multiple_of can be nonzero \
             for the matmul strategy"
        );
        Ok(())
    }
}

impl Verify for PackTransposeOp {
    fn verify(self, cx: &Context) -> Verified {
        let (inner, outer) = (self.inner_perm(cx), self.outer_perm(cx));
        ensure!(cx, self, is_permutation(inner), "\"inner_perm\" is not a valid permutation");
        ensure!(cx, self, is_permutation(outer), "\"outer_perm\" is not a valid permutation");
        let is_given = !(inner.is_empty() && outer.is_empty());
        ensure!(
            cx,
            self,
            is_given,
            " at least one of \"inner_perm\" or \"outer_perm\" must be specified"
        );
        Ok(())
    }
}

impl Verify for PadOp {
    fn verify(self, cx: &Context) -> Verified {
        let (flags, dims) = (self.nofold_flags(cx), self.padding_dimensions(cx));
        let are_flags = flags.iter().all(|flag| matches!(flag, 0 | 1));
        ensure!(
            cx,
            self,
            are_flags,
            "expects nofold_flags to contain booleans (0/1), found {flags:?}"
        );
        let are_dims = dims.iter().all(|&dim| dim >= 0);
        ensure!(
            cx,
            self,
            are_dims,
            "expects padding_dimensions to contain positive integers, found {dims:?}"
        );
        let multiples = self.static_pad_to_multiple_of(cx).len();
        ensure!(
            cx,
            self,
            multiples == 0 || multiples == dims.len(),
            "expects as many multiples as padding_dimensions"
        );
        for order in self.transpose_paddings(cx) {
            ensure!(
                cx,
                self,
                is_permutation(&order),
                "expects transpose_paddings to be a permutation, found {order:?}"
            );
        }
        let is_copy = matches!(
            self.copy_back_op(cx),
            "bufferization.materialize_in_destination" | "linalg.copy" | "none"
        );
        ensure!(cx, self, is_copy, "invalid copy_back_op");
        Ok(())
    }
}

impl Verify for HoistPadOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_permutation(cx, *self, "transpose", self.transpose(cx))
    }
}

impl Verify for HoistPadBuildPackingLoopNestOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_permutation(cx, *self, "transpose", self.transpose(cx))
    }
}

impl Verify for BufferizeToAllocationOp {
    fn verify(self, cx: &Context) -> Verified {
        let copies = ["bufferization.materialize_in_destination", "memref.copy", "linalg.copy"];
        ensure!(cx, self, copies.contains(&self.memcpy_op(cx)), "unsupported memcpy op");
        ensure!(
            cx,
            self,
            matches!(self.alloc_op(cx), "memref.alloc" | "memref.alloca"),
            "unsupported alloc op"
        );
        Ok(())
    }
}

impl Verify for InterchangeOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_permutation(cx, *self, "iterator_interchange", self.iterator_interchange(cx))
    }
}

impl Verify for ReplaceOp {
    fn verify(self, cx: &Context) -> Verified {
        let [model] = self.body_region(cx).ops(cx).collect::<Vec<_>>()[..] else {
            return Err(self.error(cx, "expected one operation in block"));
        };
        ensure!(cx, model, model.operands(cx).is_empty(), "expected replacement without operands");
        let is_isolated =
            model.regions(cx).is_empty() || model.might_have_trait(cx, Trait::IsIsolatedFromAbove);
        ensure!(cx, model, is_isolated, "expect op that is isolated from above");
        Ok(())
    }
}

impl Verify for VectorizeOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_scalable_flags(
            cx,
            *self,
            "vector sizes",
            self.static_vector_sizes(cx).len(),
            self.scalable_sizes(cx).len(),
        )
    }
}
