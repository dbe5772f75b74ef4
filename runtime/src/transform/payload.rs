//! What handles stand for.

use smallvec::SmallVec;

use super::{TransformHandleType, TransformParamType, TransformValueHandleType};
use crate::ir::{Attr, Context, Op, Type, Value};

/// The three kinds of handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    /// It stands for payload ops.
    Ops,
    /// It stands for payload values.
    Values,
    /// It stands for attributes.
    Params,
}

impl HandleKind {
    /// The kind of the handles that have this type.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        if ty.is::<TransformHandleType>(cx) {
            Some(Self::Ops)
        } else if ty.is::<TransformParamType>(cx) {
            Some(Self::Params)
        } else {
            ty.is::<TransformValueHandleType>(cx).then_some(Self::Values)
        }
    }
}

/// One element of a [`Payload`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Entity {
    Op(Op),
    Value(Value),
    Param(Attr),
}

impl Entity {
    /// The kind of handle that can hold it.
    pub fn kind(self) -> HandleKind {
        match self {
            Self::Op(_) => HandleKind::Ops,
            Self::Value(_) => HandleKind::Values,
            Self::Param(_) => HandleKind::Params,
        }
    }
}

/// The list that one handle stands for. An empty list suits a handle of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Payload {
    Ops(Vec<Op>),
    Values(Vec<Value>),
    Params(Vec<Attr>),
}

impl Default for Payload {
    fn default() -> Self {
        Self::Ops(Vec::new())
    }
}

impl Payload {
    pub(super) fn empty(kind: HandleKind) -> Self {
        match kind {
            HandleKind::Ops => Self::Ops(Vec::new()),
            HandleKind::Values => Self::Values(Vec::new()),
            HandleKind::Params => Self::Params(Vec::new()),
        }
    }

    /// The kind of handle that can hold it.
    pub fn kind(&self) -> HandleKind {
        match self {
            Self::Ops(_) => HandleKind::Ops,
            Self::Values(_) => HandleKind::Values,
            Self::Params(_) => HandleKind::Params,
        }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        match self {
            Self::Ops(ops) => ops.len(),
            Self::Values(values) => values.len(),
            Self::Params(params) => params.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    pub fn get(&self, index: usize) -> Option<Entity> {
        match self {
            Self::Ops(ops) => ops.get(index).copied().map(Entity::Op),
            Self::Values(values) => values.get(index).copied().map(Entity::Value),
            Self::Params(params) => params.get(index).copied().map(Entity::Param),
        }
    }

    /// The elements.
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Adds an element.
    ///
    /// # Panics
    /// If the list holds elements of another kind.
    pub fn push(&mut self, entity: Entity) {
        match (&mut *self, entity) {
            (Self::Ops(ops), Entity::Op(op)) => ops.push(op),
            (Self::Values(values), Entity::Value(value)) => values.push(value),
            (Self::Params(params), Entity::Param(param)) => params.push(param),
            _ => {
                assert!(
                    self.is_empty(),
                    "one handle cannot hold {:?} and {:?}",
                    self.kind(),
                    entity.kind()
                );
                *self = entity.into();
            }
        }
    }

    /// Drops what has been erased.
    pub(super) fn retain_live(&mut self, cx: &Context) {
        match self {
            Self::Ops(ops) => ops.retain(|op| op.is_live(cx)),
            Self::Values(values) => values.retain(|value| value.is_live(cx)),
            Self::Params(_) => {}
        }
    }
}

impl Extend<Entity> for Payload {
    fn extend<I: IntoIterator<Item = Entity>>(&mut self, entities: I) {
        entities.into_iter().for_each(|entity| self.push(entity));
    }
}

impl FromIterator<Entity> for Payload {
    fn from_iter<I: IntoIterator<Item = Entity>>(entities: I) -> Self {
        let mut payload = Self::default();
        payload.extend(entities);
        payload
    }
}

impl From<Entity> for Payload {
    fn from(entity: Entity) -> Self {
        match entity {
            Entity::Op(op) => op.into(),
            Entity::Value(value) => value.into(),
            Entity::Param(param) => param.into(),
        }
    }
}

macro_rules! conversions {
    ($($item:ty => $one:ident, $many:ident;)*) => {$(
        impl From<$item> for Entity {
            fn from(item: $item) -> Self {
                Self::$one(item)
            }
        }

        impl From<$item> for Payload {
            fn from(item: $item) -> Self {
                Self::$many(vec![item])
            }
        }

        impl From<Vec<$item>> for Payload {
            fn from(items: Vec<$item>) -> Self {
                Self::$many(items)
            }
        }
    )*};
}

conversions! {
    Op => Op, Ops;
    Value => Value, Values;
    Attr => Param, Params;
}

/// The payloads of a transform op's results, in order. If the op fails silenceably, those left out
/// are empty.
#[derive(Debug, Default)]
pub struct Results(pub(super) SmallVec<[Payload; 2]>);

impl Results {
    /// Sets the next result.
    pub fn push(&mut self, payload: impl Into<Payload>) {
        self.0.push(payload.into());
    }

    /// Sets the next results.
    pub fn extend(&mut self, payloads: impl IntoIterator<Item = impl Into<Payload>>) {
        self.0.extend(payloads.into_iter().map(Into::into));
    }
}
