//! Choosing operands, results or dimensions by position.

use odsgen_runtime::prelude::*;

/// What `custom<TransformMatchDims>` reads: `0, -1`, `except(1)` or `all`.
#[derive(Clone, Copy, Debug)]
pub struct Positions<'a> {
    /// The positions that are written. A negative one counts from the end.
    pub listed: &'a [i64],
    /// Whether the others are meant.
    pub is_inverted: bool,
    /// Whether all are meant.
    pub is_all: bool,
}

impl Positions<'_> {
    /// Checks that the three parts, as attributes of `op`, agree.
    pub fn verify(self, cx: &Context, op: Op) -> Verified {
        ensure!(
            cx,
            op,
            !(self.is_all && self.is_inverted),
            "cannot request both 'all' and 'inverted' values in the list"
        );
        ensure!(
            cx,
            op,
            !self.is_all || self.listed.is_empty(),
            "cannot both request 'all' and specific values in the list"
        );
        ensure!(
            cx,
            op,
            self.is_all || !self.listed.is_empty(),
            "must request specific values in the list if 'all' is not specified"
        );
        ensure!(
            cx,
            op,
            self.listed.windows(2).all(|pair| pair[0] != pair[1]),
            "expected the listed values to be unique"
        );
        Ok(())
    }

    /// The positions that are meant in a list of `count`. One that is outside it, or repeated,
    /// fails silenceably.
    pub fn resolve(self, cx: &Reader, count: usize) -> Outcome<Vec<usize>> {
        let (mut chosen, mut is_chosen) = (Vec::new(), vec![false; count]);
        for &written in self.listed {
            let position = if written < 0 { written + count as i64 } else { written };
            let fail = |problem, tail: &dyn std::fmt::Display| {
                Err(cx.silenceable(format_args!(
                    "{problem} {position} (updated from {written}){tail}"
                )))
            };
            match usize::try_from(position) {
                Err(_) => return fail("position underflow", &""),
                Ok(position) if position >= count => {
                    return fail("position overflow", &format_args!(" for maximum {count}"));
                }
                Ok(position) if std::mem::replace(&mut is_chosen[position], true) => {
                    return fail("repeated position", &"");
                }
                Ok(position) => chosen.push(position),
            }
        }
        Ok(if self.is_all || self.is_inverted {
            (0..count).filter(|&at| !is_chosen[at]).collect()
        } else {
            chosen
        })
    }
}
