//! The hash index behind the interners.
//!
//! The standard map is generic, so a build script compiles it without optimisation, where a probe
//! costs ten times what it does here. This one holds only hashes and ids; the caller keeps and
//! compares the entries.

#[derive(Clone)]
pub(super) struct IdTable {
    /// A hash in the high half and an id plus one in the low half, or 0 for a free slot.
    slots: Vec<u64>,
    used: usize,
}

impl Default for IdTable {
    fn default() -> IdTable {
        IdTable { slots: vec![0; 1 << 12], used: 0 }
    }
}

impl IdTable {
    /// The id with this hash that `matches`, or else the slot to pass to `insert`.
    #[inline(always)]
    pub fn find(&self, hash: u32, matches: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let slots = self.slots.as_slice();
        let mask = slots.len() - 1;
        let mut at = hash as usize & mask;
        loop {
            let slot = slots[at];
            if slot == 0 {
                return Err(at);
            }
            if (slot >> 32) as u32 == hash && matches(slot as u32 - 1) {
                return Ok(slot as u32 - 1);
            }
            at = (at + 1) & mask;
        }
    }

    pub fn insert(&mut self, slot: usize, hash: u32, id: u32) {
        self.slots[slot] = (hash as u64) << 32 | (id as u64 + 1);
        self.used += 1;
        if self.used * 2 > self.slots.len() {
            let mut grown = vec![0; self.slots.len() * 4];
            let slots = grown.as_mut_slice();
            let mask = self.slots.len() * 4 - 1;
            for &entry in &self.slots {
                let mut at = (entry >> 32) as usize & mask;
                while entry != 0 && slots[at] != 0 {
                    at = (at + 1) & mask;
                }
                slots[at] |= entry;
            }
            self.slots = grown;
        }
    }
}

/// Adds a word to a hash, whose high half is the well-mixed one.
#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ (hash >> 29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
