//! Views whose elements group the same numbers into other vectors than those of their source.

use super::{Array, Buffer, Datum, Evaluated, Fault};

/// The shape of an element that is a vector, or `None` for a number.
pub(super) type ElementShape = Option<Vec<i64>>;

/// The numbers of all elements of `source` stand in one row, and the view cuts that row anew.
#[derive(Debug)]
pub(super) struct Lanes {
    pub source: Buffer,
    pub stored: ElementShape,
    pub viewed: ElementShape,
}

fn length(shape: &ElementShape) -> i64 {
    shape.iter().flatten().product()
}

fn lane(element: &Datum, at: i64) -> Datum {
    let own = element.as_array().and_then(|array| array.elements().get(at as usize));
    own.unwrap_or(element).clone()
}

fn element(shape: &ElementShape, lanes: Vec<Datum>) -> Evaluated<Datum> {
    let whole = match shape {
        Some(shape) => Array::new(shape, lanes).map(Datum::from),
        None => lanes.into_iter().next(),
    };
    whole.ok_or_else(|| Fault::unsupported("accesses a vector of no elements"))
}

impl Lanes {
    fn position(&self, number: i64) -> i64 {
        self.source.layout().offset.saturating_add(number / length(&self.stored))
    }

    pub fn read(&self, position: i64) -> Evaluated<Datum> {
        let (count, stored) = (length(&self.viewed), length(&self.stored));
        let first = position.saturating_mul(count);
        let numbers = (first..first.saturating_add(count))
            .map(|number| Ok(lane(&self.source.load_at(self.position(number))?, number % stored)));
        element(&self.viewed, numbers.collect::<Evaluated<_>>()?)
    }

    pub fn write(&self, position: i64, new: &Datum) -> Evaluated {
        let (count, stored) = (length(&self.viewed), length(&self.stored));
        let first = position.saturating_mul(count);
        let written = first..first.saturating_add(count);
        for start in (first - first % stored..written.end).step_by(stored as usize) {
            let old = self.source.load_at(self.position(start))?;
            let lanes = (start..start + stored).map(|number| match written.contains(&number) {
                true => lane(new, number - first),
                false => lane(&old, number - start),
            });
            self.source.store_at(self.position(start), element(&self.stored, lanes.collect())?)?;
        }
        Ok(())
    }
}
