//! What a program prints.

use std::ops::Range;

use super::{Datum, Evaluated, Evaluator, NumberType};
use crate::ir::FloatKind;

/// The printed text, with what is needed to compare it with another run's.
#[derive(Clone, Debug, Default)]
pub(super) struct Output {
    pub text: String,
    /// The parts that need not be equal as text, in order.
    pub marks: Vec<(Range<usize>, Mark)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    /// A float, which may differ by rounding.
    Float(FloatKind, f64),
    /// An address or a layout, which a transform may change.
    Incidental,
}

impl Evaluator<'_> {
    /// Adds text to what the program prints.
    pub fn print(&mut self, text: &str) -> Evaluated {
        self.hold(text.len())?;
        self.output.text.push_str(text);
        Ok(())
    }

    /// Prints a number as LLVM's runner does: an integer as signed, and a float with six digits. An
    /// undefined one is a fault.
    pub fn print_number(&mut self, number: &Datum) -> Evaluated {
        match (number.number_type(), number.as_f64(), number.as_big_int()) {
            (Some(NumberType::Float(kind)), Some(value), _) => {
                self.print_marked(&six_digits(value), Mark::Float(kind, value))
            }
            (.., Some(integer)) => self.print(&integer.to_string()),
            _ => Err(number.unfit_for("what is printed")),
        }
    }

    pub(super) fn print_marked(&mut self, text: &str, mark: Mark) -> Evaluated {
        let start = self.output.text.len();
        self.hold(size_of::<(Range<usize>, Mark)>())?;
        self.print(text)?;
        self.output.marks.push((start..self.output.text.len(), mark));
        Ok(())
    }

    /// Removes and returns what the program has printed so far.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output).text
    }
}

/// What C's `%g` gives.
fn six_digits(value: f64) -> String {
    if !value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let trimmed = |number: &str| match number.contains('.') {
        true => number.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => number.to_owned(),
    };
    if (-4..6).contains(&exponent) {
        return trimmed(&format!("{value:.*}", (5 - exponent) as usize));
    }
    format!("{}e{exponent:+03}", trimmed(digits))
}

#[cfg(test)]
mod tests {
    #[test]
    fn floats_print_as_in_c() {
        let values = [0.0, -0.0, 100000.0, 999999.5, 0.0001, 0.00001234567, 2.5e100, f64::NAN];
        let expected = ["0", "-0", "100000", "1e+06", "0.0001", "1.23457e-05", "2.5e+100", "nan"];
        assert_eq!(values.map(super::six_digits), expected);
    }
}
