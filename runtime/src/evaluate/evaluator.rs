//! The state of a running program, and calls.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::buffer::StackAllocations;
use super::limits::{Charge, Meter};
use super::output::Output;
use super::plan::Lookups;
use super::{
    Body, Datum, Evaluated, Fault, Limits, NumberType, Planner, Slot, concrete_shape, externals,
};
use crate::interfaces::FunctionOpInterface;
use crate::ir::{Attr, Context, DYNAMIC, Op, Type};

/// What a call or a region is taken to need of the machine's stack.
const BYTES_PER_LEVEL: u64 = 1024;

/// Runs the functions of verified IR. Globals keep their contents from one call to the next, and
/// the [`Limits`] are for all calls together.
pub struct Evaluator<'a> {
    pub(super) cx: &'a Context,
    frame: Vec<Datum>,
    /// Which successor the terminator that just ran has chosen.
    pub(super) successor: usize,
    limits: Limits,
    steps_left: u64,
    call_depth: u64,
    meter: Meter,
    lookups: Lookups,
    functions: FxHashMap<Op, Rc<(Body, usize)>>,
    globals: FxHashMap<Op, Datum>,
    pub(super) constants: FxHashMap<Attr, Datum>,
    pub(super) on_stack: StackAllocations,
    pub(super) next_address: u64,
    pub(super) output: Output,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with the default limits.
    pub fn new(cx: &'a Context) -> Self {
        Self::with_limits(cx, Limits::default())
    }

    /// An evaluator with other limits.
    pub fn with_limits(cx: &'a Context, limits: Limits) -> Self {
        Self {
            cx,
            frame: Vec::new(),
            successor: 0,
            limits,
            steps_left: limits.steps,
            call_depth: 0,
            meter: Meter::default(),
            lookups: Lookups::default(),
            functions: FxHashMap::default(),
            globals: FxHashMap::default(),
            constants: FxHashMap::default(),
            on_stack: Vec::new(),
            next_address: 0x10000,
            output: Output::default(),
        }
    }

    /// The context of the IR.
    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// Calls an op with `FunctionOpInterface`, and gives its results. One without a body must be an
    /// [`External`](super::External).
    pub fn call(&mut self, function: Op, arguments: Vec<Datum>) -> Evaluated<Vec<Datum>> {
        let called = self.check_arguments(function, &arguments);
        let called = called.and_then(|()| self.enter(function, arguments));
        called.map_err(|fault| fault.at(self.cx, function))
    }

    /// Calls a function on behalf of the op `call`, which the verifier has matched with it.
    pub fn call_from(
        &mut self,
        call: Op,
        function: Op,
        arguments: Vec<Datum>,
    ) -> Evaluated<Vec<Datum>> {
        self.enter(function, arguments).map_err(|fault| fault.called_from(self.cx, call))
    }

    fn check_arguments(&self, function: Op, arguments: &[Datum]) -> Evaluated {
        let types = as_function(self.cx, function)?.signature(self.cx).0;
        if types.len() != arguments.len() {
            let (wanted, given) = (types.len(), arguments.len());
            let message = format_args!("takes {wanted} arguments, but was given {given}");
            return Err(Fault::unsupported(message));
        }
        for (position, (&ty, argument)) in types.iter().zip(arguments).enumerate() {
            if !has_type(self.cx, argument, ty) {
                let ty = ty.display(self.cx);
                let message = format_args!("was given something else than '{ty}' as #{position}");
                return Err(Fault::unsupported(message));
            }
        }
        Ok(())
    }

    fn enter(&mut self, function: Op, arguments: Vec<Datum>) -> Evaluated<Vec<Datum>> {
        let cx = self.cx;
        let callee = as_function(cx, function)?;
        let Some(region) = callee.body(cx) else { return self.call_external(callee, &arguments) };
        if self.call_depth == self.limits.call_depth {
            return Err(Fault::limit(format_args!(
                "nests calls deeper than the limit of {}; --max-call-depth raises it",
                self.limits.call_depth
            )));
        }
        let plan = || Rc::new(Planner::function(cx, &mut self.lookups, function, region));
        let planned = self.functions.entry(function).or_insert_with(plan).clone();
        let (body, slot_count) = &*planned;
        let (frame, _charge) = self.allocate_elements(*slot_count as u64, Datum::default())?;

        let callers_frame = std::mem::replace(&mut self.frame, frame);
        self.call_depth += 1;
        for (&slot, argument) in body.arguments().iter().zip(arguments) {
            self.set(slot, argument);
        }
        let returned = self.allocation_scope(function, |run| run.nested(|run| body.run(run)));
        let results = returned.map(|slots| self.take_all(slots));
        self.call_depth -= 1;
        self.frame = callers_frame;
        results
    }

    fn call_external(
        &mut self,
        callee: FunctionOpInterface,
        arguments: &[Datum],
    ) -> Evaluated<Vec<Datum>> {
        let cx = self.cx;
        let name = callee.symbol_name(cx).unwrap_or_default();
        let results = externals::call(self, name, arguments)?;
        let types = callee.signature(cx).1;
        let fits = |(result, &ty): (&Datum, &Type)| has_type(cx, result, ty);
        if results.len() != types.len() || !results.iter().zip(types).all(fits) {
            let message = format_args!("calls @{name}, which gives other results than declared");
            return Err(Fault::unsupported(message));
        }
        Ok(results)
    }

    /// Runs something that may recurse, with enough stack for it.
    pub(super) fn nested<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Evaluated<T>,
    ) -> Evaluated<T> {
        self.meter.add(BYTES_PER_LEVEL, self.limits.memory)?;
        let answer = stacker::maybe_grow(256 << 10, 4 << 20, || body(self));
        self.meter.remove(BYTES_PER_LEVEL);
        answer
    }

    /// What is in a slot.
    #[inline]
    pub fn get(&self, slot: Slot) -> &Datum {
        &self.frame[slot.index as usize]
    }

    /// What is in a slot, which is moved out if nothing needs it afterwards.
    #[inline]
    pub fn take(&mut self, slot: Slot) -> Datum {
        let datum = &mut self.frame[slot.index as usize];
        if slot.is_dead_after { std::mem::take(datum) } else { datum.clone() }
    }

    /// [Takes](Self::take) what is in each slot.
    pub fn take_all(&mut self, slots: &[Slot]) -> Vec<Datum> {
        slots.iter().map(|&slot| self.take(slot)).collect()
    }

    /// Fills a slot.
    #[inline]
    pub fn set(&mut self, slot: Slot, datum: Datum) {
        self.frame[slot.index as usize] = datum;
    }

    /// Fills each slot.
    pub fn set_all(&mut self, slots: &[Slot], data: impl IntoIterator<Item = Datum>) {
        for (&slot, datum) in slots.iter().zip(data) {
            self.set(slot, datum);
        }
    }

    /// Takes what is in `from`, and puts it in `to`. The two may overlap.
    #[inline]
    pub fn pass(&mut self, from: &[Slot], to: &[Slot]) {
        match (from, to) {
            ([], _) => {}
            (&[from], &[to]) => {
                let datum = self.take(from);
                self.set(to, datum);
            }
            _ => {
                let data: SmallVec<[_; 4]> = from.iter().map(|&slot| self.take(slot)).collect();
                self.set_all(to, data);
            }
        }
    }

    /// The integers in `slots`, which [decide](Datum::decide) `role`.
    pub fn decide_all(&self, slots: &[Slot], role: &str) -> Evaluated<Vec<i64>> {
        slots.iter().map(|&slot| self.get(slot).decide(role)).collect()
    }

    /// The indices in `slots`. Unlike [`decide_all`](Self::decide_all), it seldom allocates.
    #[inline]
    pub fn indices(
        &self,
        slots: &[Slot],
    ) -> Evaluated<impl std::ops::Deref<Target = [i64]> + use<>> {
        let mut indices = SmallVec::<[i64; 6]>::new();
        for &slot in slots {
            indices.push(self.get(slot).decide("an address")?);
        }
        Ok(indices)
    }

    /// The shape of a value of type `ty` whose dynamic sizes are in `slots`.
    pub fn shape_with(&self, ty: Type, slots: &[Slot]) -> Evaluated<Vec<i64>> {
        concrete_shape(self.cx, ty, &self.decide_all(slots, "a size")?)
    }

    /// The value that belongs to the op `owner` for the whole run. `make` gives it at first.
    pub fn global(
        &mut self,
        owner: Op,
        make: impl FnOnce(&mut Self) -> Evaluated<Datum>,
    ) -> Evaluated<Datum> {
        if let Some(known) = self.globals.get(&owner) {
            return Ok(known.clone());
        }
        let made = make(self)?;
        self.globals.insert(owner, made.clone());
        Ok(made)
    }

    /// Counts work against the limit on steps. Running a region and making an array or a buffer
    /// count by themselves.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Evaluated {
        if steps > self.steps_left % 1024 {
            self.cx.beat();
        }
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| {
            Fault::limit(format_args!(
                "takes more than the limit of {} steps; --max-steps raises it",
                self.limits.steps
            ))
        })?;
        Ok(())
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.limits.steps - self.steps_left
    }

    /// Counts bytes that stay in use until the end.
    pub(super) fn hold(&mut self, bytes: usize) -> Evaluated {
        self.meter.add(bytes as u64, self.limits.memory)
    }

    pub(super) fn allocate_elements(
        &mut self,
        count: u64,
        fill: Datum,
    ) -> Evaluated<(Vec<Datum>, Charge)> {
        let bytes = count.saturating_mul(size_of::<Datum>() as u64);
        let charge = self.meter.charge(bytes, self.limits.memory)?;
        self.spend(count)?;
        let mut elements = Vec::new();
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        if elements.try_reserve_exact(count).is_err() {
            return Err(Fault::limit(format_args!(
                "needs {bytes} bytes, which the system refused"
            )));
        }
        elements.resize(count, fill);
        Ok((elements, charge))
    }
}

fn as_function(cx: &Context, op: Op) -> Evaluated<FunctionOpInterface> {
    op.cast(cx).ok_or_else(|| Fault::unsupported("is not a function"))
}

/// Whether a datum from outside can stand for a value of type `ty`.
fn has_type(cx: &Context, datum: &Datum, ty: Type) -> bool {
    if datum.is_undefined() {
        return true;
    }
    let Some(element) = ty.element_type(cx).filter(|_| ty.is_shaped(cx)) else {
        return datum.number_type() == NumberType::of(cx, ty).ok();
    };
    let Ok(shape) = datum.shape() else { return false };
    let wanted = concrete_shape(cx, ty, &vec![DYNAMIC; shape.len()]);
    let allows = |(&wanted, &size): (&i64, &i64)| wanted == size || wanted == DYNAMIC;
    let has_shape = match wanted {
        Ok(wanted) => wanted.len() == shape.len() && wanted.iter().zip(shape).all(allows),
        Err(_) => ty.rank(cx).is_none(),
    };
    let has_elements = match datum.as_array() {
        Some(array) => array.elements().iter().all(|inner| has_type(cx, inner, element)),
        None => true,
    };
    has_shape && has_elements && datum.as_buffer().is_some() == ty.is_memref(cx)
}
