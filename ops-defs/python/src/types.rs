//! Types.

use std::sync::Arc;

use odsgen_runtime::{self as rt, Diagnostic, FloatKind, Signedness, TypeKind};
use pyo3::prelude::*;

use crate::handles::{AttrHandle, Type, TypeHandle, having, refuse};
use crate::report::{Reported, reported};
use crate::session::{Ir, Session};

const SIGNEDNESSES: [Signedness; 3] =
    [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

const MAX_WIDTH: u32 = (1 << 24) - 1;

/// Makes types.
#[pyclass(frozen)]
pub struct Types(pub Arc<Session>);

impl Types {
    fn make(&self, make: impl FnOnce(&Ir) -> PyResult<rt::Type>) -> PyResult<TypeHandle> {
        self.0.with(|ir| Ok(ir.handle(make(ir)?)))
    }
}

#[pymethods]
impl Types {
    fn parse(&self, text: &str) -> PyResult<Reported<TypeHandle>> {
        self.0.with(|ir| {
            let parsed = ir.parse_type(text).map(|ty| ir.handle(ty));
            Ok(reported(ir, &self.0, parsed))
        })
    }

    fn integer(&self, width: u32, signedness: usize) -> PyResult<TypeHandle> {
        if width > MAX_WIDTH {
            return refuse(format!("integer bitwidth is limited to {MAX_WIDTH} bits"));
        }
        let signedness = *having(SIGNEDNESSES.get(signedness), "such signedness")?;
        self.make(|ir| Ok(ir.ty(TypeKind::Integer { width, signedness })))
    }

    /// `index`, `none`, or a float type.
    fn named(&self, name: &str) -> PyResult<TypeHandle> {
        self.make(|ir| match name {
            "index" => Ok(ir.index_type()),
            "none" => Ok(ir.none_type()),
            _ => Ok(ir.float_type(having(FloatKind::named(name), "such type")?)),
        })
    }

    fn complex(&self, element: TypeHandle) -> PyResult<TypeHandle> {
        self.make(|ir| Ok(ir.ty(TypeKind::Complex(ir.get(&element)?))))
    }

    fn tuple(&self, elements: Vec<TypeHandle>) -> PyResult<TypeHandle> {
        self.make(|ir| Ok(ir.ty(TypeKind::Tuple(ir.get_all(&elements)?.into()))))
    }

    fn function(&self, inputs: Vec<TypeHandle>, results: Vec<TypeHandle>) -> PyResult<TypeHandle> {
        self.make(|ir| Ok(ir.function_type(&ir.get_all(&inputs)?, &ir.get_all(&results)?)))
    }

    fn vector(
        &self,
        shape: Vec<i64>,
        element: TypeHandle,
        scalable: Vec<bool>,
    ) -> PyResult<TypeHandle> {
        if scalable.len() != shape.len() {
            return refuse("Expected len(scalable) == len(shape).");
        }
        self.make(|ir| {
            let (shape, scalable, element) = (shape.into(), scalable.into(), ir.get(&element)?);
            Ok(ir.ty(TypeKind::Vector { shape, scalable, element }))
        })
    }

    fn tensor(
        &self,
        shape: Option<Vec<i64>>,
        element: TypeHandle,
        encoding: Option<AttrHandle>,
    ) -> PyResult<TypeHandle> {
        self.make(|ir| {
            let (element, encoding) = (ir.get(&element)?, ir.get_optional(&encoding)?);
            Ok(ir.ty(match shape {
                Some(shape) => TypeKind::RankedTensor { shape: shape.into(), element, encoding },
                None => TypeKind::UnrankedTensor { element },
            }))
        })
    }

    fn memref(
        &self,
        shape: Option<Vec<i64>>,
        element: TypeHandle,
        layout: Option<AttrHandle>,
        space: Option<AttrHandle>,
    ) -> PyResult<TypeHandle> {
        self.make(|ir| {
            let (element, layout) = (ir.get(&element)?, ir.get_optional(&layout)?);
            let memory_space = ir.get_optional(&space)?.filter(|it| it.as_i64(ir) != Some(0));
            Ok(match shape {
                Some(shape) => ir.memref_type_with(&shape, element, layout, memory_space),
                None => ir.ty(TypeKind::UnrankedMemRef { element, memory_space }),
            })
        })
    }

    fn opaque(&self, dialect: &str, text: &str) -> PyResult<TypeHandle> {
        self.make(
            |ir| Ok(ir.ty(TypeKind::Opaque { dialect: ir.ident(dialect), text: text.into() })),
        )
    }

    /// A type of a dialect, such as `transform.op`.
    fn defined(&self, name: &str, parameters: Vec<AttrHandle>) -> PyResult<TypeHandle> {
        self.make(|ir| {
            let def = having(ir.registry().type_def(name), &format!("type '{name}'"))?;
            let parameters: Vec<_> = ir.get_all(&parameters)?.into_iter().map(Some).collect();
            Ok(def.make_type(ir, &parameters))
        })
    }
}

#[pymethods]
impl Type {
    fn text(&self) -> PyResult<String> {
        self.0.read(|ir, ty| ty.display(ir).to_string())
    }

    /// What MLIR calls its class, such as `builtin.tensor`.
    fn kind(&self) -> PyResult<String> {
        self.0.read(|ir, ty| {
            let name = match ty.kind(ir) {
                TypeKind::Defined { def, .. } => return def.name.to_owned(),
                TypeKind::Integer { .. } => "integer",
                TypeKind::Index => "index",
                TypeKind::Float(kind) => kind.name(),
                TypeKind::None => "none",
                TypeKind::Complex(_) => "complex",
                TypeKind::Tuple(_) => "tuple",
                TypeKind::Function { .. } => "function",
                TypeKind::Vector { .. } => "vector",
                TypeKind::RankedTensor { .. } => "tensor",
                TypeKind::UnrankedTensor { .. } => "unranked_tensor",
                TypeKind::MemRef { .. } => "memref",
                TypeKind::UnrankedMemRef { .. } => "unranked_memref",
                _ => "opaque",
            };
            format!("builtin.{name}")
        })
    }

    /// The parser has the rules that a type must keep, so it is asked to read this one.
    fn check(&self) -> PyResult<Reported<bool>> {
        self.0.with(|ir, ty| {
            let text = ty.display(ir).to_string();
            let unplaced =
                |error: Diagnostic| Diagnostic::error(rt::Location::UNKNOWN, error.message());
            let verdict = ir.parse_type(&text).map(|_| true).map_err(unplaced);
            Ok(reported(ir, ir.session, verdict))
        })
    }

    fn width(&self) -> PyResult<u32> {
        self.0.with(|ir, ty| having(ty.bit_width(ir), "width"))
    }

    fn signedness(&self) -> PyResult<usize> {
        self.0.with(|ir, ty| match ty.kind(ir) {
            TypeKind::Integer { signedness, .. } => {
                having(SIGNEDNESSES.iter().position(|it| it == signedness), "signedness")
            }
            _ => having(None, "signedness"),
        })
    }

    fn element(&self) -> PyResult<TypeHandle> {
        self.0.with(|ir, ty| match ty.kind(ir) {
            TypeKind::Complex(part) => Ok(ir.handle(*part)),
            _ => Ok(ir.handle(having(ty.element_type(ir), "element type")?)),
        })
    }

    fn shape(&self) -> PyResult<Option<Vec<i64>>> {
        self.0.read(|ir, ty| ty.shape(ir).map(<[_]>::to_vec))
    }

    fn scalable(&self) -> PyResult<Vec<bool>> {
        self.0.read(|ir, ty| match ty.kind(ir) {
            TypeKind::Vector { scalable, .. } => scalable.to_vec(),
            _ => Vec::new(),
        })
    }

    /// The inputs and results of a function, or the elements of a tuple and nothing.
    fn members(&self) -> PyResult<(Vec<TypeHandle>, Vec<TypeHandle>)> {
        self.0.with(|ir, ty| match ty.kind(ir) {
            TypeKind::Tuple(elements) => Ok((ir.handles(elements), Vec::new())),
            TypeKind::Function { inputs, results } => Ok((ir.handles(inputs), ir.handles(results))),
            _ => having(None, "members"),
        })
    }

    fn encoding(&self) -> PyResult<Option<AttrHandle>> {
        self.0.read(|ir, ty| ty.encoding(ir).map(|attr| ir.handle(attr)))
    }

    fn layout(&self) -> PyResult<Option<AttrHandle>> {
        self.0.read(|ir, ty| ty.layout(ir).map(|attr| ir.handle(attr)))
    }

    fn memory_space(&self) -> PyResult<Option<AttrHandle>> {
        self.0.read(|ir, ty| ty.memory_space(ir).map(|attr| ir.handle(attr)))
    }

    fn strides_and_offset(&self) -> PyResult<Option<(Vec<i64>, i64)>> {
        self.0.read(|ir, ty| ty.strides_and_offset(ir))
    }

    fn opaque(&self) -> PyResult<(String, String)> {
        self.0.with(|ir, ty| match ty.kind(ir) {
            TypeKind::Opaque { dialect, text } => Ok((dialect.as_str(ir).into(), text.to_string())),
            _ => having(None, "opaque data"),
        })
    }

    fn parameter(&self, index: usize) -> PyResult<AttrHandle> {
        self.0.with(|ir, ty| {
            let parameter = ty.parameters(ir).get(index).copied().flatten();
            Ok(ir.handle(having(parameter, "such parameter")?))
        })
    }
}
