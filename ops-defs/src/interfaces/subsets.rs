//! Ops that read or replace a part of a tensor.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, Use};

use super::OffsetSizeAndStrideOpInterface;

odsgen_runtime::include_ops!("subsets");

/// The positions `offset + i * stride` of one dimension, for each `i` below `size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StridedRange {
    /// The first position.
    pub offset: Index,
    /// How many there are.
    pub size: Index,
    /// The distance between two.
    pub stride: Index,
}

impl StridedRange {
    fn is_same(self, cx: &Context, other: Self) -> bool {
        self.offset.is_same(cx, other.offset)
            && self.size.is_same(cx, other.size)
            && self.stride.is_same(cx, other.stride)
    }

    /// The least and the greatest position, if they are known.
    fn ends(self, cx: &Context) -> Option<(i128, i128)> {
        let known = |index: Index| index.constant(cx).map(i128::from);
        let first = known(self.offset)?;
        let last = first + (known(self.size)? - 1).max(0) * known(self.stride)?;
        Some((first.min(last), first.max(last)))
    }

    fn is_apart_from(self, cx: &Context, other: Self) -> bool {
        match (self.ends(cx), other.ends(cx)) {
            (Some(own), Some(other)) => own.1 < other.0 || other.1 < own.0,
            _ => false,
        }
    }
}

fn box_of_slice(cx: &Context, op: Op) -> Option<Vec<StridedRange>> {
    let slice = op.cast::<OffsetSizeAndStrideOpInterface>(cx)?.slice(cx);
    let [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides].map(|l| l.to_vec());
    let lists = offsets.into_iter().zip(sizes).zip(strides);
    Some(lists.map(|((offset, size), stride)| StridedRange { offset, size, stride }).collect())
}

impl SubsetOpInterface {
    /// Each dimension's range beside that of `other`, if both are boxes of one rank.
    fn ranges_beside(self, cx: &Context, other: Self) -> Option<Vec<(StridedRange, StridedRange)>> {
        let (own, other) = (self.accessed_box(cx)?, other.accessed_box(cx)?);
        (own.len() == other.len()).then(|| own.into_iter().zip(other).collect())
    }

    /// Whether the two are known to address the same positions of their containers.
    pub fn has_same_subset(self, cx: &Context, other: Self) -> bool {
        let pairs = self.ranges_beside(cx, other);
        pairs.is_some_and(|pairs| pairs.into_iter().all(|(own, other)| own.is_same(cx, other)))
    }

    /// Whether the two are known to address no common position of their containers.
    pub fn has_disjoint_subset(self, cx: &Context, other: Self) -> bool {
        let pairs = self.ranges_beside(cx, other).unwrap_or_default();
        pairs.into_iter().any(|(own, other)| own.is_apart_from(cx, other))
    }
}

impl Verify for SubsetOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        let extracts = self.has_interface::<SubsetExtractionOpInterface>(cx);
        let inserts = self.has_interface::<SubsetInsertionOpInterface>(cx);
        ensure!(
            cx,
            self,
            extracts != inserts,
            "SubsetOpInterface ops must implement either SubsetExtractionOpInterface or \
             SubsetInsertionOpInterface"
        );
        Ok(())
    }
}

impl Verify for SubsetExtractionOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        let has_one = self.results(cx).len() == 1;
        ensure!(cx, self, has_one, "SubsetExtractionOpInterface ops must have one result");
        Ok(())
    }
}
