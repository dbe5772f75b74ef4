//! Functions that a program only declares: those of LLVM's runner, and an author's.

use std::sync::Arc;

use super::output::Mark;
use super::{Array, Buffer, Datum, Evaluated, Evaluator, Fault, Layout, NumberType};
use crate::ir::FloatKind;

type Function = dyn Fn(&mut Evaluator, &[Datum]) -> Evaluated<Vec<Datum>> + Send + Sync;

/// The body of a function that a program only declares. Add it with
/// [`Registry::add_item`](crate::Registry::add_item). It comes before a built-in one of its name.
#[derive(Clone)]
pub struct External {
    name: String,
    function: Arc<Function>,
}

impl External {
    /// `function` gets the arguments of each call of `@name`, and gives the results.
    pub fn new(
        name: &str,
        function: impl Fn(&mut Evaluator, &[Datum]) -> Evaluated<Vec<Datum>> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), function: Arc::new(function) }
    }
}

const PRINTED: &str = "what is printed";

pub(super) fn call(run: &mut Evaluator, name: &str, arguments: &[Datum]) -> Evaluated<Vec<Datum>> {
    let registered = run.context().registry().items::<External>();
    if let Some(external) = registered.filter(|external| external.name == name).last() {
        return (external.function)(run, arguments);
    }
    let plain_name = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
    if let (Some(style), [memref]) = (MemrefStyle::named(plain_name), arguments) {
        print_memref(run, memref.buffer()?, style)?;
        return Ok(Vec::new());
    }
    match (plain_name, arguments) {
        ("printNewline", []) => run.print("\n"),
        ("printOpen", []) => run.print("( "),
        ("printClose", []) => run.print(" )"),
        ("printComma", []) => run.print(", "),
        ("printI64" | "printF32" | "printF64", [number]) => run.print_number(number),
        ("printU64", [number]) => {
            let bits = number.bits().ok_or_else(|| number.unfit_for(PRINTED))?;
            run.print(&bits.to_string())
        }
        ("printF16", [bits]) => print_bits_as(run, bits, FloatKind::F16),
        ("printBF16", [bits]) => print_bits_as(run, bits, FloatKind::BF16),
        _ => Err(Fault::unsupported(format_args!(
            "calls @{name}, which has no body and is no known `External`"
        ))),
    }?;
    Ok(Vec::new())
}

fn print_bits_as(run: &mut Evaluator, number: &Datum, kind: FloatKind) -> Evaluated {
    let bits = number.bits().ok_or_else(|| number.unfit_for(PRINTED))?;
    run.print_number(&NumberType::Float(kind).with_bits(&bits))
}

/// What the name of a function such as `printMemref2dF32` asks for.
#[derive(Clone, Copy)]
struct MemrefStyle {
    is_ranked: bool,
    is_shape_only: bool,
    is_unsigned: bool,
}

impl MemrefStyle {
    fn named(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("printMemref")?;
        let after_shape = rest.strip_prefix("Shape");
        let after_rank = rest.strip_prefix(|c: char| c.is_ascii_digit());
        let after_rank = after_rank.and_then(|rest| rest.strip_prefix('d'));
        let element = after_shape.or(after_rank).unwrap_or(rest);
        let known = ["I8", "I16", "I32", "I64", "Ind", "F16", "BF16", "F32", "F64"];
        known.contains(&element).then_some(Self {
            is_ranked: after_rank.is_some(),
            is_shape_only: after_shape.is_some(),
            is_unsigned: element == "Ind",
        })
    }
}

fn print_memref(run: &mut Evaluator, buffer: &Buffer, style: MemrefStyle) -> Evaluated {
    let Layout { offset, sizes, strides } = buffer.layout();
    let (address, rank) = (buffer.address(), sizes.len());
    run.print(if style.is_ranked { "Memref " } else { "Unranked Memref " })?;
    let place = format!("base@ = {address:#x} rank = {rank} offset = {offset}");
    run.print_marked(&place, Mark::Incidental)?;
    run.print(&format!(" sizes = {sizes:?} "))?;
    run.print_marked(&format!("strides = {strides:?}"), Mark::Incidental)?;
    if style.is_shape_only {
        return run.print("\n");
    }
    run.print(" data = \n")?;
    let contents = run.load_all(buffer)?;
    print_elements(run, &contents, style)?;
    run.print("\n")
}

/// Nested lists. Each list of lists has one on a line, and each comma is followed by one more space
/// for each list that is open.
fn print_elements(run: &mut Evaluator, contents: &Array, style: MemrefStyle) -> Evaluated {
    let rank = contents.shape().len();
    run.print(&"[".repeat(rank.max(1)))?;
    let mut is_first = true;
    super::for_each_index(contents.shape(), |indices| {
        if !std::mem::take(&mut is_first) {
            let fresh = indices.iter().rev().take_while(|&&index| index == 0).count();
            let (close, open) = ("]".repeat(fresh), "[".repeat(fresh));
            let line_break = if fresh > 0 { "\n" } else { "" };
            run.print(&format!("{close}, {line_break}{}{open}", " ".repeat(rank - fresh)))?;
        }
        let element = contents.get(indices)?;
        match (element.number_type(), element.as_u64()) {
            (Some(NumberType::Int(8)), Some(byte)) => {
                run.print(&char::from(byte as u8).to_string())
            }
            (_, Some(unsigned)) if style.is_unsigned => run.print(&unsigned.to_string()),
            _ => run.print_number(element),
        }
    })?;
    run.print(&"]".repeat(rank.max(1)))
}
