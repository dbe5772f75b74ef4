//! Lifts a function of scalars to tensors and vectors.

use super::{Datum, Evaluated, Evaluator, Fault, NumberType, Planner, Slot, Step};

impl Planner<'_> {
    /// The step of an op with `N` operands and one result, which `compute` gives element by
    /// element. Where an operand is undefined so is the result, and `compute` is not asked.
    pub fn elementwise<const N: usize>(
        &mut self,
        compute: impl Fn([&Datum; N]) -> Evaluated<Datum> + 'static,
    ) -> Evaluated<Step> {
        self.elementwise_into(0, move |operands: [&Datum; N]| {
            match operands.iter().find(|operand| operand.is_undefined()) {
                Some(&undefined) => undefined.accessed().cloned(),
                None => compute(operands),
            }
        })
    }

    /// As [`elementwise`](Self::elementwise), for the result at a position, and `compute` also gets
    /// undefined operands. A scalar among shaped operands goes with each of their elements.
    pub fn elementwise_into<const N: usize>(
        &mut self,
        result: usize,
        compute: impl Fn([&Datum; N]) -> Evaluated<Datum> + 'static,
    ) -> Evaluated<Step> {
        let operands = <[Slot; N]>::try_from(self.operands());
        let operands =
            operands.map_err(|_| Fault::unsupported("has other operands than its hook"))?;
        let (is_shaped, cost) = self.shape_and_cost();
        let result = self.result(result);
        if !is_shaped && cost == 0 {
            return Ok(Step::new(move |run| {
                let answer = compute(operands.map(|slot| run.get(slot)))?;
                run.set(result, answer);
                Ok(())
            }));
        }
        let on_list = move |list: &[&Datum]| compute(std::array::from_fn(|index| list[index]));
        Ok(lifted(operands.to_vec(), result, cost, Box::new(on_list)))
    }

    /// Whether the op works on shaped values, and the further steps that each element costs. Very
    /// wide integers pay for each byte, which bounds their memory, and for each pair of words,
    /// which bounds the time of a division.
    fn shape_and_cost(&self) -> (bool, u64) {
        let (cx, op) = (self.context(), self.op());
        let types = op.operands(cx).iter().chain(op.results(cx)).map(|value| value.ty(cx));
        let widths = types.clone().filter_map(|ty| NumberType::of(cx, ty).ok());
        let widest = u64::from(widths.map(NumberType::width).max().unwrap_or(0));
        let cost = if widest > 128 { widest / 8 + (widest / 64).pow(2) } else { 0 };
        (types.clone().any(|ty| ty.is_shaped(cx)), cost)
    }
}

type OnScalars = dyn Fn(&[&Datum]) -> Evaluated<Datum>;

fn lifted(operands: Vec<Slot>, result: Slot, cost: u64, compute: Box<OnScalars>) -> Step {
    Step::new(move |run| {
        let operands: Vec<_> = operands.iter().map(|&slot| run.get(slot).clone()).collect();
        let answer = apply(run, &Vec::from_iter(&operands), cost, &compute)?;
        run.set(result, answer);
        Ok(())
    })
}

fn apply(
    run: &mut Evaluator,
    operands: &[&Datum],
    cost: u64,
    compute: &OnScalars,
) -> Evaluated<Datum> {
    let mut shapes = operands.iter().filter_map(|operand| Some(operand.as_array()?.shape()));
    let Some(shape) = shapes.next() else {
        run.spend(cost)?;
        return compute(operands);
    };
    if let Some(other) = shapes.find(|&other| other != shape) {
        return Err(Fault::undefined(format_args!("combines the shapes {shape:?} and {other:?}")));
    }
    let mut result = run.new_array(shape, Datum::default())?;
    let mut elements = operands.to_vec();
    for (position, place) in result.elements_mut().iter_mut().enumerate() {
        for (element, operand) in elements.iter_mut().zip(operands) {
            if let Some(array) = operand.as_array() {
                *element = &array.elements()[position];
            }
        }
        // The elements of a tensor may be vectors.
        *place = apply(run, &elements, cost, compute)?;
    }
    Ok(result.into())
}
