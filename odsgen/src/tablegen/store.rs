//! The arenas that hold every type, value and record of one run. Values are interned, so equal ids
//! are equal values.

use super::operator::Operator;
use super::symbols::{Symbol, SymbolMap, Symbols};
use super::table::{IdTable, mix};
use super::types::{TypeId, Types};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ValueId(pub u32);

impl ValueId {
    /// `?`
    pub const UNSET: ValueId = ValueId(0);
    /// Stands for a template argument that was left to its default.
    pub const OMITTED: ValueId = ValueId(1);
    pub const FALSE: ValueId = ValueId(2);
    pub const TRUE: ValueId = ValueId(3);
}

/// A class or a def.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct RecordId(pub u32);

/// What a value is. The comments give its operands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Unset,
    Omitted,
    Bit(bool),
    Int(i64),
    String(Symbol),
    /// A string that was written as `[{ }]`.
    Code(Symbol),
    Def(RecordId),
    /// The bits, lowest first.
    Bits,
    /// The elements.
    List,
    /// The operator and its name, then each argument and its name. A missing name is `?`.
    Dag,
    /// A template argument, field or loop variable that is bound later.
    Variable(Symbol),
    /// The name of the anonymous record being defined, which changes if that name turns out to be
    /// taken.
    AnonymousName(Symbol),
    /// One bit of the only operand.
    BitOf(u32),
    /// A field of the only operand.
    FieldOf(Symbol),
    /// A list and an index.
    Element,
    /// A list and a list of indices.
    Slice,
    /// The first and last index of `a...b` in a slice.
    Interval,
    /// `Class<...>`: one operand for each template argument.
    Instance(RecordId),
    /// An operator that cannot be computed yet, with the type in its angle brackets.
    Operation(Operator, TypeId),
}

impl Kind {
    /// Equal for equal kinds and no others.
    #[inline(always)]
    fn key(self) -> (u8, u64) {
        match self {
            Kind::Unset => (0, 0),
            Kind::Omitted => (1, 0),
            Kind::Bit(bit) => (2, bit as u64),
            Kind::Int(int) => (3, int as u64),
            Kind::String(text) => (4, text.0 as u64),
            Kind::Code(text) => (5, text.0 as u64),
            Kind::Def(record) => (6, record.0 as u64),
            Kind::Bits => (7, 0),
            Kind::List => (8, 0),
            Kind::Dag => (9, 0),
            Kind::Variable(name) => (10, name.0 as u64),
            Kind::AnonymousName(name) => (11, name.0 as u64),
            Kind::BitOf(bit) => (12, bit as u64),
            Kind::FieldOf(name) => (13, name.0 as u64),
            Kind::Element => (14, 0),
            Kind::Slice => (15, 0),
            Kind::Interval => (16, 0),
            Kind::Instance(class) => (17, class.0 as u64),
            Kind::Operation(operator, ty) => (18, (ty.0 as u64) << 8 | operator as u64),
        }
    }
}

/// A Bloom filter of the variables in a value, so that substitution skips the parts that it cannot
/// change. It is 0 for a concrete value.
pub(super) type Variables = u64;

/// Set in every value that is not concrete, even if it names no variable.
pub(super) const PENDING: Variables = 1 << 63;

#[inline(always)]
pub(super) fn variable_bit(name: Symbol) -> Variables {
    1 << (name.0 % 63)
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    pub variables: Variables,
    pub ty: TypeId,
    pub first: u32,
    pub count: u32,
    pub depth: u32,
    /// The size of the value as a tree, with shared parts counted each time.
    pub weight: u64,
    /// Where the value was first written, if it is not concrete.
    pub origin: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub name: Symbol,
    pub ty: TypeId,
    pub value: ValueId,
    /// The text that gave the value.
    pub span: Span,
    /// Declared with `field`, which lets it stay unresolved.
    pub is_loose: bool,
}

/// An `assert`, or a `dump` if it has no condition.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub span: Span,
    pub condition: Option<ValueId>,
    pub message: ValueId,
}

#[derive(Clone)]
pub(super) struct RecordData {
    /// A string, or in a multiclass or loop an expression that will become one.
    pub name: ValueId,
    pub is_class: bool,
    pub is_anonymous: bool,
    /// An error was reported in it, so its uses fail without another.
    pub is_broken: bool,
    pub span: Span,
    /// The `defm`s that made this record, innermost first.
    pub trail: Vec<Span>,
    /// A class's template arguments, named `Class:argument`, with their defaults.
    pub parameters: Vec<Field>,
    pub fields: Vec<Field>,
    pub parents: Vec<RecordId>,
    /// Every superclass, each after its own.
    pub ancestors: Vec<RecordId>,
    pub checks: Vec<Check>,
}

impl RecordData {
    pub fn position(&self, name: Symbol) -> Option<usize> {
        let (fields, mut index) = (self.fields.as_slice(), 0);
        while index < fields.len() {
            if fields[index].name.0 == name.0 {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    pub fn field(&self, name: Symbol) -> Option<&Field> {
        Some(&self.fields.as_slice()[self.position(name)?])
    }

    pub fn derives_from(&self, class: RecordId) -> bool {
        let mut rest = self.ancestors.as_slice();
        while let [ancestor, others @ ..] = rest {
            if ancestor.0 == class.0 {
                return true;
            }
            rest = others;
        }
        false
    }
}

pub(super) struct Store {
    pub symbols: Symbols,
    pub types: Types,
    pub records: Vec<RecordData>,
    /// The finished defs, in the order in which they were finished.
    pub defs: Vec<RecordId>,
    pub defs_by_name: SymbolMap<RecordId>,
    pub classes_by_name: SymbolMap<RecordId>,
    /// The text being evaluated, which new values take as their origin.
    pub site: Span,
    nodes: Vec<Node>,
    operands: Vec<ValueId>,
    table: IdTable,
}

impl Store {
    pub fn new(symbols: Symbols) -> Store {
        let mut store = Store {
            symbols,
            types: Types::default(),
            records: Vec::new(),
            defs: Vec::new(),
            defs_by_name: SymbolMap::default(),
            classes_by_name: SymbolMap::default(),
            site: Span::default(),
            nodes: Vec::new(),
            operands: Vec::new(),
            table: IdTable::default(),
        };
        store.intern(Kind::Unset, TypeId::NONE, &[]);
        store.intern(Kind::Omitted, TypeId::NONE, &[]);
        store.intern(Kind::Bit(false), TypeId::BIT, &[]);
        store.intern(Kind::Bit(true), TypeId::BIT, &[]);
        store
    }

    pub fn intern(&mut self, kind: Kind, ty: TypeId, operands: &[ValueId]) -> ValueId {
        let (tag, payload) = kind.key();
        let mut hash = mix(mix(0, (ty.0 as u64) << 8 | tag as u64), payload);
        let mut variables = match kind {
            Kind::Variable(name) | Kind::AnonymousName(name) => PENDING | variable_bit(name),
            Kind::BitOf(_) | Kind::FieldOf(_) | Kind::Element | Kind::Slice | Kind::Interval => {
                PENDING
            }
            Kind::Instance(_) | Kind::Operation(..) => PENDING,
            _ => 0,
        };
        let nodes = self.nodes.as_slice();
        let mut depth = 0;
        let mut weight = 1;
        let mut rest = operands;
        while let [operand, others @ ..] = rest {
            let node = &nodes[operand.0 as usize];
            hash = mix(hash, operand.0 as u64);
            variables |= node.variables;
            depth = if node.depth > depth { node.depth } else { depth };
            weight += node.weight;
            rest = others;
        }
        let hash = (mix(hash, 0) >> 32) as u32;
        let found = self.table.find(hash, |id| {
            let node = &nodes[id as usize];
            let key = node.kind.key();
            key.0 == tag
                && key.1 == payload
                && node.ty.0 == ty.0
                && self.operands(ValueId(id)) == operands
        });
        ValueId(found.unwrap_or_else(|slot| {
            if let Kind::String(text) | Kind::Code(text) = kind {
                weight += self.symbols.text(text).len() as u64 / 16;
            }
            let id = self.nodes.len() as u32;
            let first = self.operands.len() as u32;
            let count = operands.len() as u32;
            let weight = weight.min(u32::MAX as u64);
            self.nodes.push(Node {
                kind,
                variables,
                ty,
                first,
                count,
                depth: depth + 1,
                weight,
                origin: self.site,
            });
            self.operands.extend_from_slice(operands);
            self.table.insert(slot, hash, id);
            id
        }))
    }

    /// The memory held by values and text, in bytes.
    pub fn size(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + 16)
            + self.operands.len() * size_of::<ValueId>()
            + self.symbols.size()
    }

    #[inline(always)]
    pub fn node(&self, value: ValueId) -> &Node {
        &self.nodes.as_slice()[value.0 as usize]
    }

    #[inline(always)]
    pub fn kind(&self, value: ValueId) -> Kind {
        self.node(value).kind
    }

    #[inline(always)]
    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.node(value).ty
    }

    #[inline(always)]
    pub fn is_concrete(&self, value: ValueId) -> bool {
        self.node(value).variables == 0
    }

    pub fn operands(&self, value: ValueId) -> &[ValueId] {
        let node = self.node(value);
        &self.operands.as_slice()[node.first as usize..(node.first + node.count) as usize]
    }

    #[inline(always)]
    pub fn operand(&self, value: ValueId, index: usize) -> ValueId {
        self.operands.as_slice()[self.node(value).first as usize + index]
    }

    #[inline(always)]
    pub fn record(&self, record: RecordId) -> &RecordData {
        &self.records.as_slice()[record.0 as usize]
    }

    #[inline(always)]
    pub fn record_mut(&mut self, record: RecordId) -> &mut RecordData {
        &mut self.records.as_mut_slice()[record.0 as usize]
    }

    pub fn as_symbol(&self, value: ValueId) -> Option<Symbol> {
        match self.kind(value) {
            Kind::String(text) | Kind::Code(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_str(&self, value: ValueId) -> Option<&str> {
        Some(self.symbols.text(self.as_symbol(value)?))
    }

    /// The value of an int, a bit, or known bits that fit.
    pub fn as_int(&self, value: ValueId) -> Option<i64> {
        match self.kind(value) {
            Kind::Int(int) => Some(int),
            Kind::Bit(bit) => Some(bit as i64),
            Kind::Bits
                if self.operands(value).iter().skip(64).all(|&bit| bit == ValueId::FALSE) =>
            {
                self.operands(value).iter().rev().try_fold(0, |int, &bit| match self.kind(bit) {
                    Kind::Bit(bit) => Some(int << 1 | bit as i64),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    pub fn as_list(&self, value: ValueId) -> Option<&[ValueId]> {
        matches!(self.kind(value), Kind::List).then(|| self.operands(value))
    }

    pub fn int(&mut self, int: i64) -> ValueId {
        self.intern(Kind::Int(int), TypeId::INT, &[])
    }

    pub fn symbol(&mut self, text: Symbol) -> ValueId {
        self.intern(Kind::String(text), TypeId::STRING, &[])
    }

    pub fn string(&mut self, text: &str) -> ValueId {
        let text = self.symbols.intern(text);
        self.symbol(text)
    }

    pub fn bits(&mut self, bits: &[ValueId]) -> ValueId {
        let ty = self.types.bits(bits.len() as u32);
        self.intern(Kind::Bits, ty, bits)
    }

    pub fn list(&mut self, element: TypeId, elements: &[ValueId]) -> ValueId {
        let ty = self.types.list(element);
        self.intern(Kind::List, ty, elements)
    }

    pub fn dag(&mut self, parts: &[ValueId]) -> ValueId {
        self.intern(Kind::Dag, TypeId::DAG, parts)
    }

    pub fn variable(&mut self, name: Symbol, ty: TypeId) -> ValueId {
        self.intern(Kind::Variable(name), ty, &[])
    }
}

impl From<bool> for ValueId {
    fn from(bit: bool) -> ValueId {
        if bit { ValueId::TRUE } else { ValueId::FALSE }
    }
}
