//! Runs a function on Python's numbers and buffers.

use odsgen_runtime::evaluate::{
    Array, Datum, Evaluated, Evaluator, Fault, Layout, Lifetime, Limits, NumberType,
};
use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::{self as rt, BigInt, Float, Verified};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::handles::{having, refuse};
use crate::session::Ir;

/// A shape, which a scalar does not have, and the elements in row-major order. Each is little-endian
/// in a whole number of bytes.
pub type Given = (Option<Vec<i64>>, PyBackedBytes);
type Produced = (Option<Vec<i64>>, Vec<u8>);

/// The results, and for each argument that is a memref what it holds afterwards.
pub type Evaluation = (Vec<Produced>, Vec<Option<Produced>>);

fn size_of(number: NumberType) -> usize {
    number.width().div_ceil(8).max(1) as usize
}

fn decode(number: NumberType, bytes: &[u8]) -> Datum {
    let bits = || bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    match number {
        NumberType::Float(kind) => Float::from_bits(kind, bits()).into(),
        NumberType::Int(width @ ..=64) => Datum::int(width, bits() as i64),
        _ => number.with_bits(&BigInt::from_signed_bytes_le(bytes)),
    }
}

fn encode(datum: &Datum, out: &mut Vec<u8>) -> Evaluated {
    let unfit = || datum.unfit_for("what is returned to Python");
    let (number, bits) = datum.number_type().zip(datum.bits()).ok_or_else(unfit)?;
    let end = out.len() + size_of(number);
    out.extend(bits.to_signed_bytes_le());
    out.resize(end, if bits < BigInt::ZERO { 0xff } else { 0 });
    Ok(())
}

fn argument(
    run: &mut Evaluator,
    function: rt::Op,
    ty: rt::Type,
    given: &Given,
) -> Evaluated<Datum> {
    let (cx, (shape, bytes)) = (run.context(), given);
    let number = NumberType::of(cx, ty.element_type_or_self(cx))?;
    let mut elements = bytes.chunks_exact(size_of(number)).map(|bytes| decode(number, bytes));
    let unfit = || Fault::unsupported(format_args!("the data does not fit '{}'", ty.display(cx)));
    let Some(shape) = shape else { return elements.next().ok_or_else(unfit) };
    let array = Array::new(shape, elements).ok_or_else(unfit)?;
    if !ty.is_memref(cx) {
        return Ok(array.into());
    }
    let buffer = run.allocate(Layout::of_type(cx, ty, shape), Lifetime::Static, function)?;
    buffer.store_all(&array)?;
    Ok(buffer.into())
}

fn produced(run: &mut Evaluator, datum: &Datum) -> Evaluated<Produced> {
    let loaded = datum.as_buffer().map(|buffer| run.load_all(buffer)).transpose()?;
    let array = loaded.as_ref().or(datum.as_array());
    let mut bytes = Vec::new();
    for element in array.map_or(std::slice::from_ref(datum), Array::elements) {
        encode(element, &mut bytes)?;
    }
    Ok((array.map(|array| array.shape().to_vec()), bytes))
}

fn run_on(
    run: &mut Evaluator,
    function: FunctionOpInterface,
    given: &[Given],
) -> Evaluated<Evaluation> {
    let pairs = function.signature(run.context()).0.iter().zip(given);
    let arguments = pairs.map(|(&ty, given)| argument(run, *function, ty, given));
    let arguments = arguments.collect::<Evaluated<Vec<_>>>()?;
    let buffers: Vec<_> = arguments.iter().map(|it| it.as_buffer().map(|_| it.clone())).collect();
    let results = run.call(*function, arguments)?;
    let results = results.iter().map(|result| produced(run, result)).collect::<Evaluated<_>>()?;
    let after = buffers.iter().map(|it| it.as_ref().map(|it| produced(run, it)).transpose());
    Ok((results, after.collect::<Evaluated<_>>()?))
}

pub fn call(
    ir: &Ir,
    function: rt::Op,
    given: &[Given],
    (steps, memory): (Option<u64>, Option<u64>),
) -> PyResult<Verified<Evaluation>> {
    let callee = having(function.cast::<FunctionOpInterface>(ir), "signature")?;
    if callee.signature(ir).0.len() != given.len() {
        return refuse("the function takes another number of arguments");
    }
    let mut limits = Limits::default();
    limits.steps = steps.unwrap_or(limits.steps);
    limits.memory = memory.unwrap_or(limits.memory);
    let mut run = Evaluator::with_limits(ir, limits);
    let answer = run_on(&mut run, callee, given);
    ir.write_output(&run.take_output());
    Ok(answer.map_err(|fault| match rt::Diagnostic::from(fault) {
        error if error.location() == rt::Location::UNKNOWN => {
            error.with_location(function.location(ir))
        }
        error => error,
    }))
}
