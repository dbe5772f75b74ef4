//! Tiling, splitting and fusion, for any op with [`TilingInterface`].
//!
//! ```
//! use odsgen_ops::interfaces::TilingInterface;
//! use odsgen_ops::transforms::{Refused, tiling};
//! use odsgen_runtime::Rewriter;
//!
//! /// Tiles by 8 x 8 in parallel, and pulls in each producer that nothing else needs.
//! fn block(cx: &mut Rewriter, op: TilingInterface) -> Result<tiling::Tiling, Refused> {
//!     let options = tiling::Options::with_sizes([8, 8]).in_parallel();
//!     tiling::tile_and_fuse(cx, op, &options, |cx, found| found.is_only_used_by_fused_ops(cx))
//! }
//! ```
//!
//! [`TilingInterface`]: crate::interfaces::TilingInterface

mod consumers;
mod containing;
mod coverage;
mod nest;
mod options;
mod producers;
mod reductions;
mod scalars;
mod sizes;
mod split;
mod tile;

pub(crate) use self::producers::Repeats;
pub use consumers::{FusedConsumer, fuse_consumer, fuse_consumer_of_slices};
pub use containing::{FusedInto, fuse_into};
pub use options::Options;
pub use producers::{Candidate, FusedProducer, Fusion, fuse_producer, tile_and_fuse};
pub use reductions::{PartialTiling, tile_reduction};
pub use scalars::{lower_to_loops, scalarize};
pub use sizes::{Chunk, TwoSizes, continuous_sizes, two_sizes};
pub use split::split;
pub use tile::{Tiling, normalize_forall, tile};
