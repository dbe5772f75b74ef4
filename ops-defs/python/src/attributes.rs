//! Attributes.

use std::sync::Arc;

use odsgen_runtime::{
    self as rt, AffineMap, AttrKind, BigInt, Blob, DenseArray, IntegerSet, TypeKind,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::affine::Expr;
use crate::handles::{Attr, AttrHandle, TypeHandle, having, refuse};
use crate::report::{Reported, reported};
use crate::session::{Ir, Session};

/// The numbers of dimensions and of symbols, and the expressions. Those of a set come with whether
/// they are equalities.
type Affine = (u32, u32, Vec<(Expr, bool)>);

/// A Python integer of any size.
struct Whole(BigInt);

impl<'py> FromPyObject<'_, 'py> for Whole {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match given.extract::<i64>() {
            Ok(small) => Ok(Self(small.into())),
            Err(error) if !given.is_instance_of::<PyInt>() => Err(error),
            Err(_) => {
                let digits: String = given.call_method1("__format__", ("x",))?.extract()?;
                Ok(Self(having(BigInt::parse_bytes(digits.as_bytes(), 16), "digits")?))
            }
        }
    }
}

impl<'py> IntoPyObject<'py> for Whole {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match i64::try_from(&self.0) {
            Ok(small) => Ok(small.into_pyobject(py)?.into_any()),
            Err(_) => py.get_type::<PyInt>().call1((self.0.to_str_radix(16), 16)),
        }
    }
}

/// Makes attributes.
#[pyclass(frozen)]
pub struct Attributes(pub Arc<Session>);

impl Attributes {
    fn make(&self, make: impl FnOnce(&Ir) -> PyResult<rt::Attr>) -> PyResult<AttrHandle> {
        self.0.with(|ir| Ok(ir.handle(make(ir)?)))
    }
}

fn narrowed<T: TryFrom<i64>>(values: &[i64], width: u32) -> PyResult<Box<[T]>> {
    let narrow = |&value: &i64| {
        T::try_from(value).or_else(|_| refuse(format!("{value} does not fit in {width} bits")))
    };
    values.iter().map(narrow).collect()
}

#[pymethods]
impl Attributes {
    fn parse(&self, text: &str) -> PyResult<Reported<AttrHandle>> {
        self.0.with(|ir| {
            let parsed = ir.parse_attr(text).map(|attr| ir.handle(attr));
            Ok(reported(ir, &self.0, parsed))
        })
    }

    fn unit(&self) -> PyResult<AttrHandle> {
        self.make(|ir| Ok(ir.unit_attr()))
    }

    fn boolean(&self, value: bool) -> PyResult<AttrHandle> {
        self.make(|ir| Ok(ir.bool_attr(value)))
    }

    fn integer(&self, ty: TypeHandle, value: Whole) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let (ty, Whole(value)) = (ir.get(&ty)?, value);
            let width = match *ty.kind(ir) {
                TypeKind::Index => 64,
                TypeKind::Integer { width, .. } => u64::from(width),
                _ => return refuse(format!("'{}' is no integer or index type", ty.display(ir))),
            };
            let is_negative = value < BigInt::ZERO;
            let bits = if is_negative { (!&value).bits() + 1 } else { value.bits() };
            if bits > width {
                return refuse(format!("{value} does not fit in '{}'", ty.display(ir)));
            }
            Ok(ir.wide_int_attr(ty, &value))
        })
    }

    fn real(&self, ty: TypeHandle, value: f64) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let ty = ir.get(&ty)?;
            if ty.is_float(ir) {
                Ok(ir.float_attr(ty, value))
            } else {
                refuse("expected floating point type")
            }
        })
    }

    fn string(&self, value: &[u8], ty: Option<TypeHandle>) -> PyResult<AttrHandle> {
        self.make(|ir| Ok(ir.bytes_attr(value, ir.get_optional(&ty)?)))
    }

    fn of_type(&self, ty: TypeHandle) -> PyResult<AttrHandle> {
        self.make(|ir| Ok(ir.type_attr(ir.get(&ty)?)))
    }

    fn array(&self, elements: Vec<AttrHandle>) -> PyResult<AttrHandle> {
        self.make(|ir| Ok(ir.array_attr(ir.get_all(&elements)?)))
    }

    fn dictionary(&self, entries: Vec<(String, AttrHandle)>) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let named = entries.iter().map(|(name, value)| Ok(ir.named_attr(name, ir.get(value)?)));
            Ok(ir.dictionary_attr(named.collect::<PyResult<Vec<_>>>()?))
        })
    }

    fn symbol(&self, path: Vec<String>) -> PyResult<AttrHandle> {
        let Some((root, nested)) = path.split_first() else {
            return refuse("SymbolRefAttr must be composed of at least one symbol.");
        };
        self.make(|ir| {
            let nested = nested.iter().map(|name| ir.ident(name)).collect();
            Ok(ir.attr(AttrKind::SymbolRef { root: ir.ident(root), nested }))
        })
    }

    fn affine_map(&self, dims: u32, symbols: u32, results: Vec<Expr>) -> PyResult<AttrHandle> {
        let map = AffineMap::new(dims, symbols, results.into_iter().map(|expr| expr.0));
        self.make(|ir| Ok(ir.affine_map_attr(map)))
    }

    fn integer_set(
        &self,
        dims: u32,
        symbols: u32,
        parts: Vec<(Expr, bool)>,
    ) -> PyResult<AttrHandle> {
        let constraints = parts.into_iter().map(|(expr, is_equal)| (expr.0, is_equal)).collect();
        self.make(|ir| Ok(ir.attr(AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints }))))
    }

    fn integer_array(&self, width: u32, values: Vec<i64>) -> PyResult<AttrHandle> {
        let array = match width {
            1 => DenseArray::Bool(values.iter().map(|&value| value != 0).collect()),
            8 => DenseArray::I8(narrowed(&values, width)?),
            16 => DenseArray::I16(narrowed(&values, width)?),
            32 => DenseArray::I32(narrowed(&values, width)?),
            _ => DenseArray::I64(values.into()),
        };
        self.make(|ir| Ok(ir.attr(AttrKind::DenseArray(array))))
    }

    fn real_array(&self, width: u32, values: Vec<f64>) -> PyResult<AttrHandle> {
        let array = match width {
            32 => DenseArray::F32(values.iter().map(|&value| (value as f32).to_bits()).collect()),
            _ => DenseArray::F64(values.iter().map(|value| value.to_bits()).collect()),
        };
        self.make(|ir| Ok(ir.attr(AttrKind::DenseArray(array))))
    }

    fn dense(&self, ty: TypeHandle, values: Vec<AttrHandle>) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let ty = ir.get(&ty)?;
            let unfit = || refuse(format!("the elements do not fit '{}'", ty.display(ir)));
            ir.dense_attr(ty, &ir.get_all(&values)?).map_or_else(unfit, Ok)
        })
    }

    fn dense_bytes(&self, ty: TypeHandle, data: &[u8]) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let (ty, size) = (ir.get(&ty)?, data.len());
            let unfit = || refuse(format!("{size} bytes do not fit '{}'", ty.display(ir)));
            ir.dense_bytes_attr(ty, data.to_vec()).map_or_else(unfit, Ok)
        })
    }

    /// The key gets a number if it is taken.
    fn resource(
        &self,
        ty: TypeHandle,
        name: &str,
        data: &[u8],
        alignment: u32,
    ) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let (ty, mut key, mut number) = (ir.get(&ty)?, ir.ident(name), 0);
            while ir.resource(key).is_some() {
                number += 1;
                key = ir.ident(&format!("{name}_{number}"));
            }
            ir.set_resource(key, Blob { alignment, data: data.into() });
            Ok(ir.attr(AttrKind::DenseResource { ty, key }))
        })
    }

    fn strided(&self, strides: Vec<i64>, offset: i64) -> PyResult<AttrHandle> {
        self.make(|ir| Ok(ir.strided_attr(&strides, offset)))
    }

    fn opaque(&self, dialect: &str, text: &str, ty: TypeHandle) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let ty = Some(ir.get(&ty)?).filter(|&ty| ty != ir.none_type());
            Ok(ir.attr(AttrKind::Opaque { dialect: ir.ident(dialect), text: text.into(), ty }))
        })
    }

    /// An attribute of a dialect, such as `arith.fastmath`.
    fn defined(&self, name: &str, parameters: Vec<AttrHandle>) -> PyResult<AttrHandle> {
        self.make(|ir| {
            let def = having(ir.registry().attr_def(name), &format!("attribute '{name}'"))?;
            let parameters: Vec<_> = ir.get_all(&parameters)?.into_iter().map(Some).collect();
            Ok(def.make_attr(ir, &parameters))
        })
    }
}

/// What MLIR calls its class, and after a colon what tells our classes for it apart.
fn kind_of(cx: &rt::Context, attr: rt::Attr) -> &'static str {
    match attr.kind(cx) {
        AttrKind::Unit => "builtin.unit",
        AttrKind::Integer { ty, .. } if *ty == cx.int_type(1) => "builtin.integer:bool",
        AttrKind::Integer { .. } | AttrKind::WideInteger { .. } => "builtin.integer",
        AttrKind::Float { .. } => "builtin.float",
        AttrKind::String { .. } | AttrKind::Bytes { .. } => "builtin.string",
        AttrKind::Type(_) => "builtin.type",
        AttrKind::Array(_) => "builtin.array",
        AttrKind::Dictionary(_) => "builtin.dictionary",
        AttrKind::SymbolRef { nested, .. } if nested.is_empty() => "builtin.symbol_ref:flat",
        AttrKind::SymbolRef { .. } => "builtin.symbol_ref",
        AttrKind::AffineMap(_) => "builtin.affine_map",
        AttrKind::IntegerSet(_) => "builtin.integer_set",
        AttrKind::DenseArray(DenseArray::Bool(_)) => "builtin.dense_array:i1",
        AttrKind::DenseArray(DenseArray::I8(_)) => "builtin.dense_array:i8",
        AttrKind::DenseArray(DenseArray::I16(_)) => "builtin.dense_array:i16",
        AttrKind::DenseArray(DenseArray::I32(_)) => "builtin.dense_array:i32",
        AttrKind::DenseArray(DenseArray::I64(_)) => "builtin.dense_array:i64",
        AttrKind::DenseArray(DenseArray::F32(_)) => "builtin.dense_array:f32",
        AttrKind::DenseArray(DenseArray::F64(_)) => "builtin.dense_array:f64",
        AttrKind::DenseArray(_) => "builtin.dense_array",
        AttrKind::DenseElements { ty, .. } => match ty.element_type_or_self(cx).kind(cx) {
            TypeKind::Float(_) => "builtin.dense_int_or_fp_elements:float",
            TypeKind::Complex(_) => "builtin.dense_int_or_fp_elements",
            _ => "builtin.dense_int_or_fp_elements:int",
        },
        AttrKind::DenseStrings { .. } => "builtin.dense_string_elements",
        AttrKind::DenseResource { .. } => "builtin.dense_resource_elements",
        AttrKind::SparseElements { .. } => "builtin.sparse_elements",
        AttrKind::Strided { .. } => "builtin.strided_layout",
        AttrKind::Distinct { .. } => "builtin.distinct",
        AttrKind::Location(_) => "builtin.location",
        AttrKind::Defined { def, .. } => def.name,
        _ => "builtin.opaque",
    }
}

fn widened<T: Copy + Into<i64>>(values: &[T]) -> PyResult<Vec<i64>> {
    Ok(values.iter().map(|&value| value.into()).collect())
}

#[pymethods]
impl Attr {
    fn text(&self) -> PyResult<String> {
        self.0.read(|ir, attr| attr.display(ir).to_string())
    }

    fn kind(&self) -> PyResult<&'static str> {
        self.0.read(|ir, attr| kind_of(ir, attr))
    }

    fn value_type(&self) -> PyResult<TypeHandle> {
        self.0.read(|ir, attr| ir.handle(attr.ty(ir).unwrap_or_else(|| ir.none_type())))
    }

    fn integer(&self) -> PyResult<Whole> {
        self.0.with(|ir, attr| having(attr.as_big_int(ir), "integer").map(Whole))
    }

    fn real(&self) -> PyResult<f64> {
        self.0.with(|ir, attr| having(attr.as_float(ir), "float").map(rt::Float::to_f64))
    }

    /// The bytes of a string, or the data of dense elements. A splat has one element.
    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let data = self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::DenseElements { data, .. } => Ok(data.to_vec()),
            _ => having(attr.as_bytes(ir), "bytes").map(<[_]>::to_vec),
        })?;
        Ok(PyBytes::new(py, &data))
    }

    fn held_type(&self) -> PyResult<TypeHandle> {
        self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::Type(ty) => Ok(ir.handle(*ty)),
            _ => having(None, "type"),
        })
    }

    fn elements(&self) -> PyResult<Vec<AttrHandle>> {
        self.0.with(|ir, attr| Ok(ir.handles(having(attr.as_array(ir), "elements")?)))
    }

    fn entries(&self) -> PyResult<Vec<(String, AttrHandle)>> {
        self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::Dictionary(entries) => Ok(entry_handles(ir, entries)),
            _ => having(None, "entries"),
        })
    }

    fn path(&self) -> PyResult<Vec<String>> {
        self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::SymbolRef { root, nested } => {
                Ok(std::iter::once(root).chain(nested).map(|name| name.as_str(ir).into()).collect())
            }
            _ => having(None, "symbols"),
        })
    }

    fn affine(&self) -> PyResult<Affine> {
        self.0.with(|ir, attr| match attr.kind(ir).clone() {
            AttrKind::AffineMap(AffineMap { dims, symbols, results }) => {
                Ok((dims, symbols, results.into_iter().map(|expr| (Expr(expr), false)).collect()))
            }
            AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints }) => {
                let parts = constraints.into_iter().map(|(expr, is_equal)| (Expr(expr), is_equal));
                Ok((dims, symbols, parts.collect()))
            }
            _ => having(None, "affine expressions"),
        })
    }

    /// The values of a dense array, or the strides of a layout and then its offset.
    fn integers(&self) -> PyResult<Vec<i64>> {
        self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::DenseArray(DenseArray::Bool(values)) => widened(values),
            AttrKind::DenseArray(DenseArray::I8(values)) => widened(values),
            AttrKind::DenseArray(DenseArray::I16(values)) => widened(values),
            AttrKind::DenseArray(DenseArray::I32(values)) => widened(values),
            AttrKind::DenseArray(DenseArray::I64(values)) => widened(values),
            AttrKind::Strided { strides, offset } => Ok([strides, &[*offset][..]].concat()),
            _ => having(None, "integers"),
        })
    }

    fn reals(&self) -> PyResult<Vec<f64>> {
        self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::DenseArray(DenseArray::F32(all)) => {
                Ok(all.iter().map(|&bits| f32::from_bits(bits).into()).collect())
            }
            AttrKind::DenseArray(DenseArray::F64(all)) => {
                Ok(all.iter().map(|&bits| f64::from_bits(bits)).collect())
            }
            _ => having(None, "floats"),
        })
    }

    fn splat(&self) -> PyResult<Option<AttrHandle>> {
        self.0.read(|ir, attr| attr.splat_value(ir).map(|value| ir.handle(value)))
    }

    fn element(&self, index: usize) -> PyResult<AttrHandle> {
        self.0.with(|ir, attr| Ok(ir.handle(having(attr.element(ir, index), "such element")?)))
    }

    fn opaque(&self) -> PyResult<(String, String)> {
        self.0.with(|ir, attr| match attr.kind(ir) {
            AttrKind::Opaque { dialect, text, .. } => {
                Ok((dialect.as_str(ir).into(), text.to_string()))
            }
            _ => having(None, "opaque data"),
        })
    }
}

pub fn entry_handles(ir: &Ir, entries: &[rt::NamedAttr]) -> Vec<(String, AttrHandle)> {
    entries.iter().map(|entry| (entry.name.as_str(ir).into(), ir.handle(entry.value))).collect()
}
