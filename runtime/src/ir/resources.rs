//! What the metadata section of a file holds.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Context, Ident};

/// The data behind a `dense_resource`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// The alignment that the data asks for: a power of two.
    pub alignment: u32,
    /// The bytes.
    pub data: Arc<[u8]>,
}

/// The entries of one dialect or tool that the runtime gives no meaning to, kept to be printed
/// again.
pub(crate) struct ResourceGroup {
    pub is_external: bool,
    pub name: String,
    /// Each key, and its value as it was written.
    pub entries: Vec<(String, String)>,
}

#[derive(Default)]
pub(crate) struct Resources {
    blobs: FxHashMap<Ident, Blob>,
    pub foreign: Vec<ResourceGroup>,
}

impl Resources {
    pub(super) fn only_blobs(&self) -> Self {
        Self { blobs: self.blobs.clone(), foreign: Vec::new() }
    }
}

impl Context {
    /// The data of `dense_resource<key>`, if some was given.
    pub fn resource(&self, key: Ident) -> Option<Blob> {
        self.resources.borrow().blobs.get(&key).cloned()
    }

    /// Sets the data of `dense_resource<key>`.
    pub fn set_resource(&self, key: Ident, blob: Blob) {
        self.require_owner();
        self.resources.borrow_mut().blobs.insert(key, blob);
    }
}
