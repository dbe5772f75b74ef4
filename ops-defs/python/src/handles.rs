//! What Python holds in place of an id.
//!
//! A handle knows its context, so one of another is refused. One to a part of the IR also keeps the
//! top-level op around it alive.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use odsgen_runtime as rt;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::session::{Ir, Session, lock};

/// Erases a top-level op when the last handle into it is gone.
pub struct Owner {
    session: Arc<Session>,
    state: Mutex<Owned>,
}

enum Owned {
    Root(rt::Op),
    /// The op was inserted in what that one owns.
    PartOf(Option<Arc<Owner>>),
}

impl Owner {
    /// Hands the op `root` over to `new`, if it is the one that this owns.
    fn hand_over(self: &Arc<Self>, root: rt::Op, new: Option<&Arc<Self>>) {
        let outer = |owner: &Arc<Self>| match &*lock(&owner.state) {
            Owned::PartOf(outer) => outer.clone(),
            Owned::Root(_) => None,
        };
        if !matches!(*lock(&self.state), Owned::Root(own) if own == root) {
            return;
        }
        let mut chain = std::iter::successors(new.cloned(), outer);
        let makes_cycle = chain.any(|owner| Arc::ptr_eq(&owner, self));
        *lock(&self.state) = Owned::PartOf(new.filter(|_| !makes_cycle).cloned());
    }

    /// Gives up what it owns, and returns the owner that it kept alive.
    fn let_go(&self) -> Option<Arc<Self>> {
        match std::mem::replace(&mut *lock(&self.state), Owned::PartOf(None)) {
            Owned::Root(op) => {
                self.session.release(op);
                None
            }
            Owned::PartOf(outer) => outer,
        }
    }
}

impl Drop for Owner {
    /// A loop, since the chain is as long as the IR is deep.
    fn drop(&mut self) {
        let mut next = self.let_go();
        while let Some(last) = next.and_then(Arc::into_inner) {
            next = last.let_go();
        }
    }
}

pub trait Id: Copy + Eq + Hash {
    const NOUN: &str;

    fn exists(self, _cx: &rt::Context) -> bool {
        true
    }
}

#[derive(Clone)]
pub struct Handle<T> {
    pub session: Arc<Session>,
    owner: Option<Arc<Owner>>,
    id: T,
}

impl<T: Id> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && Arc::ptr_eq(&self.session, &other.session)
    }
}

impl<T: Id> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<T: Id> Handle<T> {
    /// Calls `work` with the IR and the id, unless that was erased.
    pub fn with<R>(&self, work: impl FnOnce(&mut Ir, T) -> PyResult<R>) -> PyResult<R> {
        self.session.with(|ir| {
            let id = ir.get(self)?;
            work(ir, id)
        })
    }

    /// As [`with`](Self::with), for a question that always has an answer.
    pub fn read<R>(&self, work: impl FnOnce(&Ir, T) -> R) -> PyResult<R> {
        self.with(|ir, id| Ok(work(ir, id)))
    }

    /// A handle to something in the same top-level op.
    pub fn near<U>(&self, id: U) -> Handle<U> {
        Handle { session: self.session.clone(), owner: self.owner.clone(), id }
    }

    /// The length of a list, and handles to its items from `start` up to `stop`.
    pub fn part_near<U: Copy>(&self, ids: &[U], start: usize, stop: usize) -> Part<U> {
        (ids.len(), self.all_near(ids.iter().copied().take(stop).skip(start)))
    }

    pub fn all_near<U>(&self, ids: impl IntoIterator<Item = U>) -> Vec<Handle<U>> {
        ids.into_iter().map(|id| self.near(id)).collect()
    }

    pub fn exists(&self) -> PyResult<bool> {
        self.session.with(|ir| Ok(self.id.exists(ir)))
    }
}

impl Handle<rt::Op> {
    /// The handle of this op, now that it has been moved next to or into `place`.
    pub fn moved_to<U>(&self, place: &Handle<U>) -> Self {
        if let Some(owner) = &self.owner {
            owner.hand_over(self.id, place.owner.as_ref());
        }
        Self { owner: place.owner.clone(), ..self.clone() }
    }
}

impl Session {
    /// A handle to what lives as long as the context.
    pub fn handle<T>(self: &Arc<Self>, id: T) -> Handle<T> {
        Handle { session: self.clone(), owner: None, id }
    }

    /// The first handle to an op that is in no block.
    pub fn adopt(self: &Arc<Self>, op: rt::Op) -> Handle<rt::Op> {
        let owner = Owner { session: self.clone(), state: Mutex::new(Owned::Root(op)) };
        Handle { session: self.clone(), owner: Some(Arc::new(owner)), id: op }
    }
}

fn of_another_context(noun: &str) -> PyErr {
    PyValueError::new_err(format!("the {noun} belongs to another context"))
}

impl Ir<'_, '_> {
    /// The id, if it is of this context and was not erased.
    pub fn get<T: Id>(&self, handle: &Handle<T>) -> PyResult<T> {
        if !Arc::ptr_eq(&handle.session, self.session) {
            return Err(of_another_context(T::NOUN));
        }
        if !handle.id.exists(self) {
            let message = format!("the {} has been invalidated: it was erased", T::NOUN);
            return Err(PyRuntimeError::new_err(message));
        }
        Ok(handle.id)
    }

    pub fn get_all<T: Id>(&self, handles: &[Handle<T>]) -> PyResult<Vec<T>> {
        handles.iter().map(|handle| self.get(handle)).collect()
    }

    pub fn get_optional<T: Id>(&self, handle: &Option<Handle<T>>) -> PyResult<Option<T>> {
        handle.as_ref().map(|handle| self.get(handle)).transpose()
    }

    pub fn handle<T>(&self, id: T) -> Handle<T> {
        self.session.handle(id)
    }

    pub fn handles<T: Copy>(&self, ids: &[T]) -> Vec<Handle<T>> {
        ids.iter().map(|&id| self.handle(id)).collect()
    }
}

/// Why `given`, whose `_raw` is `raw`, is not what the class `class` of this engine holds.
fn unfit(given: &Bound<PyAny>, raw: Option<&Bound<PyAny>>, class: &str, noun: &str) -> PyErr {
    let class_of = |object: &Bound<PyAny>| object.get_type().name().map(|name| name.to_string());
    if raw.is_some_and(|raw| class_of(raw).is_ok_and(|name| name == class)) {
        return of_another_context(noun);
    }
    let found = class_of(given).unwrap_or_default();
    let article = if noun.starts_with(['a', 'o']) { "an" } else { "a" };
    PyTypeError::new_err(format!("expected {article} {noun}, but got {found}"))
}

/// A class for each kind of id. As an argument, a handle is read from the `_raw` of the object that
/// users see.
macro_rules! classes {
    ($($class:ident: $noun:literal $(if $exists:ident)?;)*) => {$(
        impl Id for rt::$class {
            const NOUN: &str = $noun;

            $(fn exists(self, cx: &rt::Context) -> bool {
                self.$exists(cx)
            })?
        }

        #[pyclass(frozen, eq, hash)]
        #[derive(PartialEq, Hash)]
        pub struct $class(pub Handle<rt::$class>);

        impl<'py> IntoPyObject<'py> for Handle<rt::$class> {
            type Target = $class;
            type Output = Bound<'py, $class>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                Bound::new(py, $class(self))
            }
        }

        impl<'py> FromPyObject<'_, 'py> for Handle<rt::$class> {
            type Error = PyErr;

            fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                let raw = given.getattr_opt(intern!(given.py(), "_raw"))?;
                match raw.as_ref().and_then(|raw| raw.cast::<$class>().ok()) {
                    Some(raw) => Ok(raw.get().0.clone()),
                    None => Err(unfit(&given, raw.as_ref(), stringify!($class), $noun)),
                }
            }
        }
    )*};
}

classes! {
    Op: "operation" if is_live;
    Block: "block" if is_live;
    Region: "region" if is_live;
    Value: "value" if is_live;
    Type: "type";
    Attr: "attribute";
    Location: "location";
}

pub type OpHandle = Handle<rt::Op>;
pub type BlockHandle = Handle<rt::Block>;
pub type RegionHandle = Handle<rt::Region>;
pub type ValueHandle = Handle<rt::Value>;
pub type TypeHandle = Handle<rt::Type>;
pub type AttrHandle = Handle<rt::Attr>;
pub type LocationHandle = Handle<rt::Location>;

/// The exception for an argument of the right type that will not do.
pub fn refuse<T>(message: impl Into<String>) -> PyResult<T> {
    Err(PyValueError::new_err(message.into()))
}

/// `part`, which is missing if a class was asked for what only another has.
pub fn having<T>(part: Option<T>, what: &str) -> PyResult<T> {
    part.map_or_else(|| refuse(format!("it has no {what}")), Ok)
}

/// The length of a list, and some of its items. Python asks for one item of a long list at a time.
pub type Part<T> = (usize, Vec<Handle<T>>);
