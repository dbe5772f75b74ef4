//! The hook of an op, and turning regions into steps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::last_use::is_last_use;
use super::{Datum, Evaluated, Evaluator, Fault};
use crate::interfaces::BranchOpInterface;
use crate::ir::schema::{Registry, Trait};
use crate::ir::{Attr, Block, Cast, Context, Ident, Op, Region, Value};

/// Says what an op computes. Implement it for an op, or for an interface, and call
/// [`Registry::add_evaluation`].
///
/// A terminator that only hands its operands to the op around it needs none.
pub trait Evaluate: Cast<Op> {
    /// Reads what is fixed about the op, and returns the step that runs it. It is called once for
    /// each op, however often that runs. A fault is reported when the op is reached.
    fn evaluate(self, plan: &mut Planner) -> Evaluated<Step>;
}

/// An [`Evaluate`] without its type.
#[derive(Clone, Copy)]
struct Evaluation {
    applies: fn(&Context, Op) -> bool,
    evaluate: fn(Op, &mut Planner) -> Option<Evaluated<Step>>,
}

impl Registry {
    /// Lets the ops that are a `T` be evaluated. Of several that apply to an op, the last counts.
    pub fn add_evaluation<T: Evaluate>(&mut self) {
        self.add_item(Evaluation {
            applies: |cx, op| op.is::<T>(cx),
            evaluate: |op, plan| Some(op.cast::<T>(plan.cx)?.evaluate(plan)),
        });
    }
}

/// The place of a value in the frame of a running function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub(super) index: u32,
    /// Whether [`Evaluator::take`] may leave it empty.
    pub(super) is_dead_after: bool,
}

impl Slot {
    /// The same place, which [`Evaluator::take`] leaves empty. It is for what an op knows to be
    /// dead, such as the arguments of a loop that has ended.
    pub fn emptied(self) -> Self {
        Self { is_dead_after: true, ..self }
    }
}

type Action = dyn Fn(&mut Evaluator) -> Evaluated;

/// What running one op does.
pub struct Step(Box<Action>);

impl Step {
    /// A step that reads and writes its slots by itself.
    pub fn new(action: impl Fn(&mut Evaluator) -> Evaluated + 'static) -> Self {
        Self(Box::new(action))
    }

    /// A step with no effect.
    pub fn nothing() -> Self {
        Self::new(|_| Ok(()))
    }

    /// This step, and then another.
    pub fn then(self, next: Self) -> Self {
        Self::new(move |run| self.run(run).and_then(|()| next.run(run)))
    }

    /// Runs it.
    #[inline]
    pub fn run(&self, run: &mut Evaluator) -> Evaluated {
        (self.0)(run)
    }
}

/// A planned region.
pub struct Body {
    blocks: Vec<PlannedBlock>,
}

struct PlannedBlock {
    arguments: Vec<Slot>,
    steps: Vec<(Op, Step)>,
    /// The operands of a terminator that leaves the region.
    yielded: Vec<Slot>,
    /// The position of each successor in the region, and what is passed to it.
    successors: Vec<(usize, Vec<Slot>)>,
}

impl Body {
    /// The arguments of the first block, which are to be set before each run.
    #[inline]
    pub fn arguments(&self) -> &[Slot] {
        self.blocks.first().map_or(&[], |entry| &entry.arguments)
    }

    /// Runs the region, and gives the operands of the terminator that left it.
    #[inline]
    pub fn run(&self, run: &mut Evaluator) -> Evaluated<&[Slot]> {
        let Some(mut block) = self.blocks.first() else { return Ok(&[]) };
        loop {
            run.spend(block.steps.len() as u64 + 1)?;
            for (op, step) in &block.steps {
                step.run(run).map_err(|fault| fault.at(run.cx, *op))?;
            }
            if block.successors.is_empty() {
                return Ok(&block.yielded);
            }
            let chosen = block.successors.get(std::mem::take(&mut run.successor));
            let (next, passed) =
                chosen.ok_or_else(|| Fault::unsupported("holds a branch to no successor"))?;
            block = &self.blocks[*next];
            run.pass(passed, &block.arguments);
        }
    }
}

/// What is looked up once for all functions.
#[derive(Default)]
pub(super) struct Lookups {
    evaluations: FxHashMap<Ident, Option<Evaluation>>,
}

/// Hands out the slots of one function, while its ops are asked for their steps.
pub struct Planner<'a> {
    cx: &'a Context,
    lookups: &'a mut Lookups,
    op: Op,
    slots: FxHashMap<Value, u32>,
    hidden: FxHashMap<(Op, usize), u32>,
    pinned: FxHashSet<Value>,
    choices: FxHashSet<Op>,
}

impl<'a> Planner<'a> {
    /// Plans the body of a function, and counts the slots of its frame.
    pub(super) fn function(
        cx: &'a Context,
        lookups: &'a mut Lookups,
        function: Op,
        body: Region,
    ) -> (Body, usize) {
        let mut plan = Self {
            cx,
            lookups,
            op: function,
            slots: FxHashMap::default(),
            hidden: FxHashMap::default(),
            pinned: FxHashSet::default(),
            choices: FxHashSet::default(),
        };
        (plan.region(body), plan.slot_count() as usize)
    }

    /// The context of the IR.
    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// The op that is being planned.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The symbol that `reference` names, as seen from the op.
    pub fn symbol(&mut self, reference: Attr) -> Evaluated<Op> {
        let found = self.op.lookup_symbol(self.cx, reference);
        let name = reference.display(self.cx);
        found.ok_or_else(|| Fault::unsupported(format_args!("refers to the unknown {name}")))
    }

    fn slot_count(&self) -> u32 {
        (self.slots.len() + self.hidden.len()) as u32
    }

    /// The slot of any value of the function.
    pub fn slot(&mut self, value: Value) -> Slot {
        let fresh = self.slot_count();
        Slot { index: *self.slots.entry(value).or_insert(fresh), is_dead_after: false }
    }

    /// The slot of each of `values`.
    pub fn slots(&mut self, values: &[Value]) -> Vec<Slot> {
        values.iter().map(|&value| self.slot(value)).collect()
    }

    /// The slot of an operand of the op. If nothing needs a tensor or vector afterwards,
    /// [`Evaluator::take`] moves it out, so a step takes it after it has read all else.
    pub fn operand(&mut self, value: Value) -> Slot {
        let ty = value.ty(self.cx);
        let is_dead_after = (ty.is_tensor(self.cx) || ty.is_vector(self.cx))
            && !self.pinned.contains(&value)
            && is_last_use(self.cx, value, self.op, &self.choices);
        Slot { is_dead_after, ..self.slot(value) }
    }

    /// The [`operand`](Self::operand) slot of each of `values`.
    pub fn operands_of(&mut self, values: &[Value]) -> Vec<Slot> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    /// The slots of all operands of the op.
    pub fn operands(&mut self) -> Vec<Slot> {
        self.operands_of(self.op.operands(self.cx))
    }

    /// The slot of the op's result at `position`.
    pub fn result(&mut self, position: usize) -> Slot {
        self.slot(self.op.results(self.cx)[position])
    }

    /// The slots of all results of the op.
    pub fn results(&mut self) -> Vec<Slot> {
        self.slots(self.op.results(self.cx))
    }

    /// A slot that no value has, through which `owner` tells the ops in it something, such as a
    /// loop counter or a mask. Equal arguments give the same slot.
    pub fn hidden_slot(&mut self, owner: Op, number: usize) -> Slot {
        let fresh = self.slot_count();
        Slot { index: *self.hidden.entry((owner, number)).or_insert(fresh), is_dead_after: false }
    }

    /// Keeps the ops that are planned from now on from moving `value` out of its slot.
    pub fn pin(&mut self, value: Value) {
        self.pinned.insert(value);
    }

    /// The step that sets the op's only result to what `compute` gives.
    pub fn value(
        &mut self,
        compute: impl Fn(&mut Evaluator) -> Evaluated<Datum> + 'static,
    ) -> Step {
        let result = self.result(0);
        Step::new(move |run| {
            let answer = compute(run)?;
            run.set(result, answer);
            Ok(())
        })
    }

    /// The step of a terminator with `BranchOpInterface`: it goes to the successor that `choose`
    /// gives the position of.
    pub fn branch(&mut self, choose: impl Fn(&Evaluator) -> Evaluated<usize> + 'static) -> Step {
        Step::new(move |run| {
            run.successor = choose(run)?;
            Ok(())
        })
    }

    /// Plans a region, which may run any number of times.
    pub fn region(&mut self, region: Region) -> Body {
        let owner = self.op;
        let plan_blocks =
            || region.blocks(self.cx).iter().map(|&block| self.block(block)).collect();
        let blocks = stacker::maybe_grow(256 << 10, 4 << 20, plan_blocks);
        self.op = owner;
        Body { blocks }
    }

    /// Plans all regions of an op that runs at most one of them, once.
    pub fn choices(&mut self) -> Vec<Body> {
        self.choices.insert(self.op);
        self.op.regions(self.cx).iter().map(|&region| self.region(region)).collect()
    }

    fn block(&mut self, block: Block) -> PlannedBlock {
        let cx = self.cx;
        let mut planned = PlannedBlock {
            arguments: self.slots(block.arguments(cx)),
            steps: Vec::new(),
            yielded: Vec::new(),
            successors: Vec::new(),
        };
        for op in block.ops(cx) {
            self.op = op;
            let leaves = op.has_trait(cx, Trait::IsTerminator) && op.successors(cx).is_empty();
            if leaves {
                planned.yielded = self.operands();
            }
            if leaves && self.evaluation().is_none() {
                continue;
            }
            let step = self.successors().and_then(|successors| {
                planned.successors = successors;
                self.step()
            });
            let step = step.unwrap_or_else(|fault| Step::new(move |_| Err(fault.clone())));
            planned.steps.push((op, step));
        }
        planned
    }

    fn successors(&mut self) -> Evaluated<Vec<(usize, Vec<Slot>)>> {
        let (cx, op) = (self.cx, self.op);
        let mut successors = Vec::new();
        for (position, block) in op.successors(cx).iter().enumerate() {
            let branch = op.cast::<BranchOpInterface>(cx).ok_or_else(no_evaluation)?;
            let passed = &op.operands(cx)[branch.successor_operands(cx, position)];
            successors.push((block.index(cx), self.operands_of(passed)));
        }
        Ok(successors)
    }

    fn evaluation(&mut self) -> Option<Evaluation> {
        let (cx, op) = (self.cx, self.op);
        *self.lookups.evaluations.entry(op.name_ident(cx)).or_insert_with(|| {
            let all = cx.registry().items::<Evaluation>();
            all.filter(|evaluation| (evaluation.applies)(cx, op)).last().copied()
        })
    }

    fn step(&mut self) -> Evaluated<Step> {
        let op = self.op;
        let evaluation = self.evaluation().ok_or_else(no_evaluation)?;
        let step = (evaluation.evaluate)(op, self).ok_or_else(no_evaluation)??;
        if op.regions(self.cx).is_empty() {
            return Ok(step);
        }
        Ok(Step::new(move |run| run.nested(|run| step.run(run))))
    }
}

fn no_evaluation() -> Fault {
    Fault::unsupported("cannot be evaluated: the registry has no `Evaluate` for it")
}
