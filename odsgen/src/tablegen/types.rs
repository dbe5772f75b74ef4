//! TableGen's types, and how they relate.

use rustc_hash::FxHashMap;

use super::store::{RecordId, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TypeId(pub u32);

impl TypeId {
    /// The lack of a type, as of `?`.
    pub const NONE: TypeId = TypeId(0);
    pub const BIT: TypeId = TypeId(1);
    pub const INT: TypeId = TypeId(2);
    pub const STRING: TypeId = TypeId(3);
    pub const DAG: TypeId = TypeId(4);
    /// A record of any class.
    pub const RECORD: TypeId = TypeId(5);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    None,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(TypeId),
    /// A record that derives from all of these classes.
    Record(Vec<RecordId>),
}

pub(super) struct Types {
    /// Each type, and the type of lists of it once that is needed.
    entries: Vec<(Type, TypeId)>,
    ids: FxHashMap<Type, TypeId>,
    /// By record id: the type that has just that class.
    of_class: Vec<TypeId>,
}

impl Default for Types {
    fn default() -> Types {
        let mut types =
            Types { entries: Vec::new(), ids: FxHashMap::default(), of_class: Vec::new() };
        for ty in
            [Type::None, Type::Bit, Type::Int, Type::String, Type::Dag, Type::Record(Vec::new())]
        {
            types.intern(ty);
        }
        types
    }
}

impl Types {
    fn intern(&mut self, ty: Type) -> TypeId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.entries.push((ty.clone(), TypeId::NONE));
            TypeId(self.entries.len() as u32 - 1)
        })
    }

    #[inline(always)]
    pub fn get(&self, ty: TypeId) -> &Type {
        &self.entries.as_slice()[ty.0 as usize].0
    }

    pub fn bits(&mut self, width: u32) -> TypeId {
        self.intern(Type::Bits(width))
    }

    pub fn list(&mut self, element: TypeId) -> TypeId {
        if self.entries[element.0 as usize].1 == TypeId::NONE {
            self.entries[element.0 as usize].1 = self.intern(Type::List(element));
        }
        self.entries[element.0 as usize].1
    }

    pub fn class(&mut self, class: RecordId) -> TypeId {
        let index = class.0 as usize;
        if index >= self.of_class.len() {
            self.of_class.resize(index + 64, TypeId::NONE);
        }
        if self.of_class[index] == TypeId::NONE {
            self.of_class[index] = self.intern(Type::Record(vec![class]));
        }
        self.of_class[index]
    }

    pub fn element(&self, list: TypeId) -> Option<TypeId> {
        if let Type::List(element) = self.get(list) { Some(*element) } else { None }
    }

    pub fn width(&self, bits: TypeId) -> Option<u32> {
        if let Type::Bits(width) = self.get(bits) { Some(*width) } else { None }
    }

    pub fn classes(&self, record: TypeId) -> Option<&[RecordId]> {
        if let Type::Record(classes) = self.get(record) { Some(classes) } else { None }
    }
}

impl Store {
    /// The type of records that derive from all of `classes`.
    pub fn record_type(&mut self, classes: &[RecordId]) -> TypeId {
        if let [class] = classes {
            return self.types.class(*class);
        }
        let mut classes = classes.to_vec();
        classes.sort_by_key(|&class| self.as_str(self.record(class).name));
        classes.dedup();
        self.types.intern(Type::Record(classes))
    }

    fn any_derives_from(&self, mut classes: &[RecordId], wanted: RecordId) -> bool {
        while let [class, rest @ ..] = classes {
            if class.0 == wanted.0 || self.record(*class).derives_from(wanted) {
                return true;
            }
            classes = rest;
        }
        false
    }

    /// Whether every value of type `ty` is, as it stands, a value of type `wanted`.
    pub fn is_subtype(&self, ty: TypeId, wanted: TypeId) -> bool {
        ty.0 == wanted.0
            || match (self.types.get(ty), self.types.get(wanted)) {
                (Type::List(element), Type::List(wanted)) => self.is_subtype(*element, *wanted),
                (Type::Record(classes), Type::Record(wanted)) => match wanted.as_slice() {
                    [class] => self.any_derives_from(classes, *class),
                    wanted => wanted.iter().all(|&class| self.any_derives_from(classes, class)),
                },
                _ => false,
            }
    }

    /// Whether some values of type `ty` can be converted to type `wanted`.
    pub fn is_convertible(&self, ty: TypeId, wanted: TypeId) -> bool {
        match (self.types.get(ty), self.types.get(wanted)) {
            (Type::Bit, Type::Int | Type::Bits(1)) | (Type::Bits(1), Type::Bit) => true,
            (Type::Int, Type::Bit | Type::Bits(_)) | (Type::Bits(_), Type::Int) => true,
            (Type::List(element), Type::List(wanted)) => self.is_convertible(*element, *wanted),
            _ => self.is_subtype(ty, wanted),
        }
    }

    /// A type that can hold values of both types.
    pub fn common_type(&mut self, a: TypeId, b: TypeId) -> Option<TypeId> {
        if a == b || b == TypeId::NONE {
            return Some(a);
        }
        if a == TypeId::NONE {
            return Some(b);
        }
        if let (Some(first), Some(second)) = (self.types.classes(a), self.types.classes(b)) {
            let (mut pending, mut common) = (first.to_vec(), Vec::new());
            while let Some(class) = pending.pop() {
                if self.any_derives_from(second, class) {
                    common.push(class);
                } else {
                    pending.extend_from_slice(&self.record(class).parents);
                }
            }
            return Some(self.record_type(&common));
        }
        if self.is_convertible(a, b) {
            return Some(b);
        }
        if self.is_convertible(b, a) {
            return Some(a);
        }
        let element = self.common_type(self.types.element(a)?, self.types.element(b)?)?;
        Some(self.types.list(element))
    }

    pub fn type_name(&self, ty: TypeId) -> String {
        match self.types.get(ty) {
            Type::None => "?".into(),
            Type::Bit => "bit".into(),
            Type::Int => "int".into(),
            Type::String => "string".into(),
            Type::Dag => "dag".into(),
            Type::Bits(width) => format!("bits<{width}>"),
            Type::List(element) => format!("list<{}>", self.type_name(*element)),
            Type::Record(classes) => {
                let names: Vec<_> = classes
                    .iter()
                    .filter_map(|&class| self.as_str(self.record(class).name))
                    .collect();
                if let [name] = names[..] {
                    name.into()
                } else {
                    format!("{{{}}}", names.join(", "))
                }
            }
        }
    }
}
