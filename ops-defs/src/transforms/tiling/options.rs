//! How an op is to be tiled.

use std::fmt;
use std::rc::Rc;

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

/// How an op is to be tiled. Each list has an entry for each of the op's first loops, and a loop
/// with none, or with 0, is left whole.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The size of a tile.
    pub sizes: Vec<Index>,
    /// Instead of the sizes: the number of tiles.
    pub thread_counts: Vec<Index>,
    /// The order of the new loops, outermost first: a permutation of the op's first loops.
    pub interchange: Vec<usize>,
    /// Whether there is one `scf.forall`, and not an `scf.for` for each size.
    pub is_parallel: bool,
    /// The `mapping` of that `scf.forall`.
    pub mapping: Option<Attr>,
    /// Patterns that [`tile_and_fuse`](super::tile_and_fuse) applies to new slices before it looks
    /// for their producers.
    pub cleanup: Option<Rc<Patterns>>,
}

impl Options {
    /// Tiles of these sizes, in nested `scf.for` loops.
    pub fn with_sizes(sizes: impl IntoIterator<Item = impl Into<Index>>) -> Self {
        Self { sizes: sizes.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// This many tiles, in an `scf.forall`.
    pub fn with_thread_counts(counts: impl IntoIterator<Item = impl Into<Index>>) -> Self {
        let thread_counts = counts.into_iter().map(Into::into).collect();
        Self { thread_counts, is_parallel: true, ..Self::default() }
    }

    /// Makes the loops one `scf.forall`.
    pub fn in_parallel(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// Sets the [order of the loops](Self::interchange).
    pub fn interchanged(self, order: impl IntoIterator<Item = usize>) -> Self {
        Self { interchange: order.into_iter().collect(), ..self }
    }

    /// Sets the `mapping` of the `scf.forall`: an array of attributes.
    pub fn mapped(self, mapping: Option<Attr>) -> Self {
        Self { mapping, ..self }
    }

    /// Sets the [`cleanup`](Self::cleanup).
    pub fn cleaned_by(self, patterns: Patterns) -> Self {
        Self { cleanup: Some(Rc::new(patterns)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("sizes", &self.sizes)
            .field("thread_counts", &self.thread_counts)
            .field("interchange", &self.interchange)
            .field("is_parallel", &self.is_parallel)
            .field("mapping", &self.mapping)
            .finish_non_exhaustive()
    }
}
