//! What can be seen of one call, and the first difference between two.

use std::fmt::{self, Display};

use super::inputs::Draw;
use crate::evaluate::output::{Mark, Output};
use crate::evaluate::{Datum, Evaluated, Evaluator, FaultKind, Limits, NumberType};
use crate::interfaces::FunctionOpInterface;
use crate::ir::{Context, FloatKind};

/// The results, the memref arguments and the output of a call. It refers to no op, since those
/// will change.
pub(super) struct Observation {
    values: Vec<Snapshot>,
    output: Output,
    pub steps: u64,
}

/// One result or argument. The shape of a tensor of vectors goes on with that of a vector.
struct Snapshot {
    name: String,
    shape: Vec<i64>,
    elements: Vec<Element>,
}

#[derive(Clone, PartialEq)]
enum Element {
    Undefined,
    Int(i64),
    Float(FloatKind, f64),
    Other(Box<str>),
}

impl Observation {
    pub fn of(
        cx: &Context,
        function: FunctionOpInterface,
        draw: &Draw,
        limits: Limits,
    ) -> Evaluated<Self> {
        let mut run = Evaluator::with_limits(cx, limits);
        let arguments = draw.arguments(&mut run, function)?;
        let is_buffer = |(_, argument): &(usize, Datum)| argument.as_buffer().is_some();
        let buffers: Vec<_> = arguments.iter().cloned().enumerate().filter(is_buffer).collect();
        let results = run.call(*function, arguments)?;

        let results = results.into_iter().enumerate();
        let results = results.map(|(position, result)| (format!("result #{position}"), result));
        let buffers = buffers.into_iter();
        let buffers = buffers.map(|(position, buffer)| (format!("%arg{position}"), buffer));
        let mut values = Vec::new();
        for (name, datum) in results.chain(buffers) {
            let mut snapshot = Snapshot { name, shape: Vec::new(), elements: Vec::new() };
            snapshot.add(&mut run, &datum).map_err(|fault| fault.at(cx, *function))?;
            values.push(snapshot);
        }
        Ok(Self { values, steps: run.steps(), output: run.output })
    }

    /// The first thing that `after` has otherwise, in words.
    pub fn difference(&self, after: &Self, exact_floats: bool) -> Option<String> {
        let mut pairs = self.values.iter().zip(&after.values);
        let in_values = pairs.find_map(|(before, after)| before.difference(after, exact_floats));
        in_values.or_else(|| output_difference(&self.output, &after.output, exact_floats))
    }
}

impl Snapshot {
    fn add(&mut self, run: &mut Evaluator, datum: &Datum) -> Evaluated {
        let loaded = match datum.as_buffer().map(|buffer| run.load_all(buffer)) {
            Some(Err(fault)) if fault.kind() == FaultKind::Undefined => {
                // It has been freed, or is a slice that reaches past its source.
                self.elements.push(Element::Undefined);
                return Ok(());
            }
            loaded => loaded.transpose()?,
        };
        let Some(array) = loaded.as_ref().or(datum.as_array()) else {
            self.elements.push(Element::of(run.context(), datum));
            return Ok(());
        };
        self.shape = array.shape().to_vec();
        let inner = array.elements().iter().find_map(Datum::as_array);
        self.shape.extend(inner.map_or(&[][..], |inner| inner.shape()));
        let inner_count = inner.map_or(1, |inner| inner.elements().len());
        run.spend((array.elements().len() * inner_count) as u64)?;
        for element in array.elements() {
            let take = |part| Element::of(run.context(), part);
            match element.as_array() {
                Some(vector) => self.elements.extend(vector.elements().iter().map(take)),
                None => self.elements.extend(std::iter::repeat_n(take(element), inner_count)),
            }
        }
        Ok(())
    }

    fn difference(&self, after: &Self, exact_floats: bool) -> Option<String> {
        let name = &self.name;
        let is_undefined = |element: &Element| *element == Element::Undefined;
        if !self.elements.is_empty() && self.elements.iter().all(is_undefined) {
            return None;
        }
        if self.shape != after.shape || self.elements.len() != after.elements.len() {
            return Some(match after.elements[..] {
                [Element::Undefined] => format!("{name} was defined, and is now undefined"),
                _ => {
                    format!("{name} had the shape {:?}, and now has {:?}", self.shape, after.shape)
                }
            });
        }
        let tolerance = Tolerance::among(exact_floats, self.elements.iter());
        let mut pairs = self.elements.iter().zip(&after.elements);
        let position = pairs.position(|(before, after)| !tolerance.allows(before, after))?;
        let (before, after) = (&self.elements[position], &after.elements[position]);
        if self.shape.is_empty() {
            return Some(format!("{name} was {before}, and is now {after}"));
        }
        let mut indices = vec![0; self.shape.len()];
        let mut rest = position as i64;
        for (index, &size) in indices.iter_mut().zip(&self.shape).rev() {
            (rest, *index) = (rest / size, rest % size);
        }
        Some(format!("element {indices:?} of {name} was {before}, and is now {after}"))
    }
}

impl Element {
    fn of(cx: &Context, datum: &Datum) -> Self {
        if let Some(function) = datum.as_function() {
            return Self::Other(
                format!("@{}", function.symbol_name(cx).unwrap_or_default()).into(),
            );
        }
        match (datum.number_type(), datum.as_i64(), datum.as_f64()) {
            _ if datum.is_undefined() => Self::Undefined,
            (Some(NumberType::Int(2..)), Some(value), _) => Self::Int(value),
            (Some(NumberType::Float(kind)), _, Some(value)) => Self::Float(kind, value),
            _ => Self::Other(datum.to_string().into()),
        }
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined => f.write_str("undefined"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(kind, value) => write!(f, "{}", Datum::float(*kind, *value)),
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// How far a float may move when a reduction is reordered.
struct Tolerance {
    is_exact: bool,
    /// The median size of the floats beside it. A sum that cancels is small, but has the rounding
    /// error of a typical one.
    typical: f64,
}

impl Tolerance {
    fn among<'a>(is_exact: bool, elements: impl Iterator<Item = &'a Element>) -> Self {
        let size_of = |element: &Element| match element {
            Element::Float(_, value) if value.is_finite() => Some(value.abs()),
            _ => None,
        };
        let mut sizes: Vec<_> = elements.filter_map(size_of).collect();
        let middle = sizes.len().saturating_sub(1) / 2;
        let typical = match sizes.is_empty() {
            true => 0.0,
            false => *sizes.select_nth_unstable_by(middle, f64::total_cmp).1,
        };
        Self { is_exact, typical }
    }

    fn allows(&self, before: &Element, after: &Element) -> bool {
        match (before, after) {
            (Element::Undefined, _) => true,
            (&Element::Float(kind, a), &Element::Float(_, b)) => self.allows_floats(kind, a, b),
            _ => before == after,
        }
    }

    /// They must agree in half of their significant bits. Two whole numbers that are far from being
    /// rounded must be equal, since nothing that led to them is likely to have been.
    fn allows_floats(&self, kind: FloatKind, a: f64, b: f64) -> bool {
        if a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()) {
            return true;
        }
        if self.is_exact || !a.is_finite() || !b.is_finite() {
            return false;
        }
        let precision = f64::from(kind.precision().min(f64::MANTISSA_DIGITS));
        let size = a.abs().max(b.abs()).max(self.typical);
        if a.fract() == 0.0 && b.fract() == 0.0 && size < (precision - 4.0).exp2() {
            return a == b;
        }
        let near_zero = (-precision * 2.0 / 3.0).exp2();
        (a - b).abs() <= (size * (-precision / 2.0).exp2()).max(near_zero)
    }
}

/// The output as characters and floats, each with where it starts.
fn pieces(output: &Output) -> Vec<(usize, Element)> {
    let mut pieces = Vec::new();
    let mut marks = output.marks.iter().peekable();
    let mut resume_at = 0;
    for (start, character) in output.text.char_indices() {
        if start < resume_at {
            continue;
        }
        let Some((range, mark)) = marks.next_if(|(range, _)| range.start == start) else {
            pieces.push((start, Element::Int(u32::from(character).into())));
            continue;
        };
        resume_at = range.end;
        if let Mark::Float(kind, value) = *mark {
            pieces.push((start, Element::Float(kind, value)));
        }
    }
    pieces
}

fn output_difference(before: &Output, after: &Output, exact_floats: bool) -> Option<String> {
    if before.text == after.text && !exact_floats {
        return None;
    }
    let (old, new) = (pieces(before), pieces(after));
    let tolerance = Tolerance::among(exact_floats, old.iter().map(|(_, piece)| piece));
    let differs = |position: &usize| match (old.get(*position), new.get(*position)) {
        (Some((_, old)), Some((_, new))) => !tolerance.allows(old, new),
        _ => true,
    };
    let position = (0..old.len().max(new.len())).find(differs)?;
    let line_at = |output: &Output, pieces: &[(usize, Element)]| {
        let start = pieces.get(position).map_or(output.text.len(), |piece| piece.0);
        let number = output.text[..start].matches('\n').count();
        let line = output.text.lines().nth(number);
        (number + 1, line.map_or("missing".to_owned(), |line| format!("'{line}'")))
    };
    let ((number, old), (_, new)) = (line_at(before, &old), line_at(after, &new));
    Some(format!("line {number} of what it prints was {old}, and is now {new}"))
}
