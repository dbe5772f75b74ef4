//! Interned text: names and string values alike.

use super::table::{IdTable, mix};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Symbol(pub u32);

impl Symbol {
    pub const EMPTY: Symbol = Symbol(0);
    /// The implicit template argument `NAME`.
    pub const NAME: Symbol = Symbol(1);
}

#[derive(Clone)]
pub(super) struct Symbols {
    text: String,
    /// Symbol `n` is the text from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<usize>,
    table: IdTable,
}

impl Default for Symbols {
    fn default() -> Symbols {
        let mut symbols =
            Symbols { text: String::new(), bounds: vec![0], table: IdTable::default() };
        symbols.intern("");
        symbols.intern("NAME");
        symbols
    }
}

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        let hash = hash(text.as_bytes());
        match self.table.find(hash, |id| self.bytes(id) == text.as_bytes()) {
            Ok(id) => Symbol(id),
            Err(slot) => {
                let id = self.bounds.len() as u32 - 1;
                self.text.push_str(text);
                self.bounds.push(self.text.len());
                self.table.insert(slot, hash, id);
                Symbol(id)
            }
        }
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.table
            .find(hash(text.as_bytes()), |id| self.bytes(id) == text.as_bytes())
            .ok()
            .map(Symbol)
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        let bounds = self.bounds.as_slice();
        let index = symbol.0 as usize;
        &self.text[bounds[index]..bounds[index + 1]]
    }

    fn bytes(&self, id: u32) -> &[u8] {
        let bounds = self.bounds.as_slice();
        &self.text.as_bytes()[bounds[id as usize]..bounds[id as usize + 1]]
    }

    /// The memory held, in bytes.
    pub fn size(&self) -> usize {
        self.text.len() + self.bounds.len() * 24
    }
}

fn hash(mut bytes: &[u8]) -> u32 {
    let mut hash = bytes.len() as u64;
    while let [a, b, c, d, e, f, g, h, rest @ ..] = bytes {
        hash = mix(hash, u64::from_le_bytes([*a, *b, *c, *d, *e, *f, *g, *h]));
        bytes = rest;
    }
    let mut last = 0;
    while let [byte, rest @ ..] = bytes {
        last = last << 8 | *byte as u64;
        bytes = rest;
    }
    (mix(mix(hash, last), 0) >> 32) as u32
}

/// A map from symbols to ids, as an array.
#[derive(Clone)]
pub(super) struct SymbolMap<T>(Vec<Option<T>>);

impl<T> Default for SymbolMap<T> {
    fn default() -> Self {
        SymbolMap(Vec::new())
    }
}

impl<T: Copy> SymbolMap<T> {
    #[inline(always)]
    pub fn get(&self, symbol: Symbol) -> Option<T> {
        let entries = self.0.as_slice();
        let index = symbol.0 as usize;
        if index < entries.len() { entries[index] } else { None }
    }

    pub fn insert(&mut self, symbol: Symbol, value: T) {
        let index = symbol.0 as usize;
        if index >= self.0.len() {
            self.0.resize(index + 256, None);
        }
        self.0[index] = Some(value);
    }

    pub fn keys(&self) -> impl Iterator<Item = Symbol> {
        (0..).zip(&self.0).filter_map(|(index, entry)| entry.map(|_| Symbol(index)))
    }
}
