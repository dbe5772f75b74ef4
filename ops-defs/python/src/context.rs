//! Engines, and their contexts.

use std::sync::{Arc, OnceLock};

use odsgen_ops::upstream;
use odsgen_runtime::driver::{Bridge, Pipeline};
use odsgen_runtime::text::{self, Source};
use odsgen_runtime::{self as rt, Diagnostic, Registry, Rewriter, Verified};
use pyo3::prelude::*;

use crate::affine::Expr;
use crate::attributes::Attributes;
use crate::bodies::{self, Definition};
use crate::handles::{OpHandle, refuse};
use crate::locations::Locations;
use crate::ops::{self, Parts, Place};
use crate::report::{Reported, reported};
use crate::session::{Session, guarded};
use crate::types::Types;

/// The flags that Python sets.
const FLAGS: [&str; 5] = ["check-behaviour", "check-seed", "prefer-rust", "trace", "trace-ir"];

/// The ops of one wheel.
#[pyclass(frozen)]
pub struct Engine {
    make_registry: fn() -> Registry,
    registry: OnceLock<Registry>,
}

impl Engine {
    pub fn new(make_registry: fn() -> Registry) -> Self {
        Self { make_registry, registry: OnceLock::new() }
    }

    fn registry(&self) -> PyResult<&Registry> {
        let registry = guarded(|| Ok(self.registry.get_or_init(self.make_registry)))?;
        if registry.clashes().is_empty() {
            Ok(registry)
        } else {
            refuse(registry.clashes().join("\n"))
        }
    }
}

#[pymethods]
impl Engine {
    fn op_names(&self) -> PyResult<Vec<&'static str>> {
        Ok(self.registry()?.ops().map(|def| def.name).collect())
    }

    /// `mlir_opt` is empty for the one on `PATH`.
    fn context(&self, mlir_opt: Option<&str>) -> PyResult<Context> {
        let mut registry = self.registry()?.clone();
        if mlir_opt.is_some() {
            upstream::enable(&mut registry, mlir_opt);
        }
        Ok(Context(Session::new(rt::Context::new(registry))))
    }
}

#[pyclass(frozen)]
pub struct Context(pub Arc<Session>);

fn failure(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(rt::Location::UNKNOWN, error)
}

pub fn bridges(cx: &rt::Context) -> std::vec::IntoIter<&'static dyn Bridge> {
    Vec::from_iter(cx.registry().items::<&'static dyn Bridge>().copied()).into_iter()
}

fn decode(cx: &rt::Context, name: &str, bytes: &[u8]) -> Verified<Source> {
    let bytes = match bridges(cx).find_map(|bridge| bridge.decode(cx.registry(), bytes)) {
        Some(text) => text.map_err(failure)?.into_bytes(),
        None => bytes.to_vec(),
    };
    Source::decode(name, bytes).map_err(failure)
}

/// A module that is not valid is erased.
fn parse(cx: &mut rt::Context, source: &Source) -> Verified<rt::Op> {
    if upstream::is_enabled(cx.registry()) {
        return upstream::parse(cx, source);
    }
    let module = text::parse_unverified(cx, source)?;
    let verdict = module.verify(cx).map_err(|error| ops::with_current_op(cx, module, error));
    verdict.inspect_err(|_| Rewriter::new(cx).erase_op(module))?;
    Ok(module)
}

#[pymethods]
impl Context {
    fn types(&self) -> Types {
        Types(self.0.clone())
    }

    fn attributes(&self) -> Attributes {
        Attributes(self.0.clone())
    }

    fn locations(&self) -> Locations {
        Locations(self.0.clone())
    }

    fn dimension(&self, position: u32) -> Expr {
        Expr(rt::AffineExpr::Dim(position))
    }

    fn symbol(&self, position: u32) -> Expr {
        Expr(rt::AffineExpr::Symbol(position))
    }

    fn constant(&self, value: i64) -> Expr {
        Expr(rt::AffineExpr::Constant(value))
    }

    fn allows_unregistered(&self) -> PyResult<bool> {
        self.0.with(|ir| Ok(ir.allows_unregistered_dialects()))
    }

    fn allow_unregistered(&self, allow: bool) -> PyResult<()> {
        self.0.alone(|cx| {
            cx.allow_unregistered_dialects(allow);
            Ok(())
        })
    }

    fn flag(&self, name: &str) -> PyResult<Option<String>> {
        self.0.with(|ir| Ok(ir.registry().flag(name).map(str::to_owned)))
    }

    fn set_flag(&self, name: &str, value: Option<&str>) -> PyResult<()> {
        let Some(known) = FLAGS.into_iter().find(|&known| known == name) else {
            return refuse(format!("there is no flag '{name}'"));
        };
        self.0.alone(|cx| {
            cx.set_flag(known, value);
            Ok(())
        })
    }

    fn has_op(&self, name: &str) -> PyResult<bool> {
        self.0.with(|ir| Ok(ir.registry().op(name).is_some()))
    }

    fn has_dialect(&self, name: &str) -> PyResult<bool> {
        self.0.with(|ir| Ok(ir.registry().dialect(name).is_some()))
    }

    fn check_pipeline(&self, text: &str) -> PyResult<()> {
        self.0.with(|ir| match Pipeline::parse_anchored(ir.registry(), text) {
            Ok(_) => Ok(()),
            Err(error) => refuse(error.to_string()),
        })
    }

    /// Has Python run the op `name`, which is defined now if it is not known. `None` takes that back.
    fn set_body(&self, name: &str, definition: Option<Definition>) -> PyResult<()> {
        self.0.alone(|cx| bodies::set(cx, name, definition))
    }

    fn create(&self, parts: Parts, place: Option<Place>) -> PyResult<Reported<OpHandle>> {
        self.0.with(|ir| ops::create(ir, &parts, place.as_ref()))
    }

    fn parse(&self, py: Python<'_>, name: &str, bytes: &[u8]) -> PyResult<Reported<OpHandle>> {
        let session = &self.0;
        let finish = |cx: &rt::Context, module: Verified<rt::Op>| {
            Ok(reported(cx, session, module.map(|op| session.adopt(op))))
        };
        if session.is_lent() {
            return session.with(|ir| {
                let source = decode(ir, name, bytes);
                let module = source.and_then(|it| ir.detached(|cx| cx.parse(name, it.text())));
                finish(ir, module)
            });
        }
        py.detach(|| {
            session.alone(|cx| {
                let module = decode(cx, name, bytes).and_then(|source| parse(cx, &source));
                if module.is_err() {
                    cx.free_unattached();
                }
                finish(cx, module)
            })
        })
    }
}
