//! Locations.

use std::sync::Arc;

use odsgen_runtime::{AttrKind, LocationKind};
use pyo3::prelude::*;

use crate::handles::{AttrHandle, Location, LocationHandle, having};
use crate::session::Session;

/// The line and column where a range starts, and those where it ends.
type Span = (u32, u32, u32, u32);

/// Makes locations.
#[pyclass(frozen)]
pub struct Locations(pub Arc<Session>);

#[pymethods]
impl Locations {
    fn unknown(&self) -> LocationHandle {
        self.0.handle(odsgen_runtime::Location::UNKNOWN)
    }

    fn file(&self, name: &str, span: Span) -> PyResult<LocationHandle> {
        let (line, column, end_line, end_column) = span;
        self.0.with(|ir| {
            let file = ir.ident(name);
            Ok(ir.handle(ir.location(LocationKind::Range {
                file,
                line,
                column,
                end_line,
                end_column,
            })))
        })
    }

    fn named(&self, name: &str, child: Option<LocationHandle>) -> PyResult<LocationHandle> {
        self.0.with(|ir| {
            let child = ir.get_optional(&child)?.unwrap_or_default();
            Ok(ir.handle(ir.location(LocationKind::Name { name: ir.ident(name), child })))
        })
    }

    fn call_site(
        &self,
        callee: LocationHandle,
        caller: LocationHandle,
    ) -> PyResult<LocationHandle> {
        self.0.with(|ir| {
            let (callee, caller) = (ir.get(&callee)?, ir.get(&caller)?);
            Ok(ir.handle(ir.location(LocationKind::CallSite { callee, caller })))
        })
    }

    fn fused(
        &self,
        parts: Vec<LocationHandle>,
        metadata: Option<AttrHandle>,
    ) -> PyResult<LocationHandle> {
        self.0.with(|ir| {
            Ok(ir.handle(ir.fused_location(ir.get_all(&parts)?, ir.get_optional(&metadata)?)))
        })
    }

    fn of_attribute(&self, attr: AttrHandle) -> PyResult<LocationHandle> {
        self.0.with(|ir| match ir.get(&attr)?.kind(ir) {
            AttrKind::Location(location) => Ok(ir.handle(*location)),
            _ => having(None, "location"),
        })
    }
}

#[pymethods]
impl Location {
    fn text(&self) -> PyResult<String> {
        self.0.read(|ir, it| it.display(ir).to_string())
    }

    fn attribute(&self) -> PyResult<AttrHandle> {
        self.0.read(|ir, it| ir.handle(ir.attr(AttrKind::Location(it))))
    }

    fn file(&self) -> PyResult<Option<(String, Span)>> {
        self.0.read(|ir, it| match it.kind(ir) {
            LocationKind::Point { file, line, column } => {
                Some((file.as_str(ir).to_owned(), (line, column, line, column)))
            }
            LocationKind::Range { file, line, column, end_line, end_column } => {
                Some((file.as_str(ir).to_owned(), (line, column, end_line, end_column)))
            }
            _ => None,
        })
    }

    fn named(&self) -> PyResult<Option<(String, LocationHandle)>> {
        self.0.read(|ir, it| match it.kind(ir) {
            LocationKind::Name { name, child } => {
                Some((name.as_str(ir).to_owned(), ir.handle(child)))
            }
            _ => None,
        })
    }

    fn call_site(&self) -> PyResult<Option<(LocationHandle, LocationHandle)>> {
        self.0.read(|ir, it| match it.kind(ir) {
            LocationKind::CallSite { callee, caller } => {
                Some((ir.handle(callee), ir.handle(caller)))
            }
            _ => None,
        })
    }

    fn fused(&self) -> PyResult<Option<Vec<LocationHandle>>> {
        self.0.read(|ir, it| match it.kind(ir) {
            LocationKind::Fused { locations, .. } => Some(ir.handles(&locations)),
            _ => None,
        })
    }
}
