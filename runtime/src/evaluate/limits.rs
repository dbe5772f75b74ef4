//! How much an evaluation may cost, and the account of its memory.

use std::cell::Cell;
use std::rc::Rc;

use super::{Evaluated, Fault};

/// How much an evaluation may cost. Going past a limit is a [`Fault`] that names its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Each op that runs is a step, and so is each element that an op makes or copies.
    pub steps: u64,
    /// The bytes that may be in use at once. An element takes 16, whatever its type.
    pub memory: u64,
    /// How deep calls may nest.
    pub call_depth: u64,
}

impl Default for Limits {
    /// A billion steps, 1 GiB, and ten thousand calls.
    fn default() -> Self {
        Self { steps: 1_000_000_000, memory: 1 << 30, call_depth: 10_000 }
    }
}

/// The bytes in use.
#[derive(Clone, Debug, Default)]
pub(super) struct Meter(Rc<Cell<u64>>);

/// Bytes that count as in use until this is dropped.
#[derive(Debug, Default)]
pub(super) struct Charge {
    meter: Option<Meter>,
    bytes: u64,
}

impl Meter {
    /// Counts `bytes` for good.
    pub fn add(&self, bytes: u64, limit: u64) -> Evaluated {
        let total = self.0.get().saturating_add(bytes);
        if total > limit {
            return Err(Fault::limit(format_args!(
                "needs more memory than the limit of {limit} bytes; --max-memory raises it"
            )));
        }
        self.0.set(total);
        Ok(())
    }

    pub fn remove(&self, bytes: u64) {
        self.0.set(self.0.get() - bytes);
    }

    pub fn charge(&self, bytes: u64, limit: u64) -> Evaluated<Charge> {
        self.add(bytes, limit)?;
        Ok(Charge { meter: Some(self.clone()), bytes })
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        if let Some(meter) = &self.meter {
            meter.remove(self.bytes);
        }
    }
}
