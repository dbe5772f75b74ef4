//! Limits that turn runaway input into an error. All are far above real use; `docs/tablegen.md`
//! lists them.

/// Brackets, and statements within statements, as written.
pub const NESTING: usize = 1_000;
/// Values within values, as computed.
pub const VALUE_DEPTH: u32 = 5_000;
/// Values and fields that are being computed, one for the sake of another.
pub const EVALUATION_DEPTH: u32 = 20_000;
/// `Class<...>` values that are being computed, one for the sake of another.
pub const CLASS_RECURSION: usize = 2_000;
pub const LIST_LENGTH: usize = 1 << 22;
pub const STRING_LENGTH: usize = 1 << 26;
pub const BITS_WIDTH: i64 = 1 << 16;
/// The parts of one value, with shared parts counted each time they occur.
pub const VALUE_WEIGHT: u64 = 1 << 25;
/// Work done without finishing a `def` or a top-level statement.
pub const STEPS: u64 = 20_000_000;
pub const RECORDS: usize = 2_000_000;
pub const SUPERCLASSES: usize = 10_000;
/// Bytes held by values and records.
pub const MEMORY: usize = 1 << 30;
pub const FILE_SIZE: u64 = 1 << 28;
pub const INCLUDES: usize = 100_000;
pub const TOKENS: usize = 20_000_000;
