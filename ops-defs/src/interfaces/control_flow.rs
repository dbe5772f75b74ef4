//! How control and values flow through regions and branches.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("control_flow");

/// Where control may go, and the values that receive what is passed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionSuccessor<'a> {
    /// `None` if control leaves the op.
    pub region: Option<Region>,
    /// Arguments of the region, or results of the op.
    pub inputs: &'a [Value],
}

impl<'a> RegionSuccessor<'a> {
    /// Into `region`, whose `inputs` receive the values.
    pub fn enter(region: Region, inputs: &'a [Value]) -> Self {
        Self { region: Some(region), inputs }
    }

    /// Out of `op`, whose results receive the values.
    pub fn leave(cx: &'a Context, op: impl Into<Op>) -> Self {
        Self { region: None, inputs: op.into().results(cx) }
    }

    /// The successors of an op that runs exactly one of its regions, once. An empty region stands
    /// for running none.
    pub fn of_choice(cx: &'a Context, op: impl Into<Op>, from: Option<Region>) -> Vec<Self> {
        let op = op.into();
        if from.is_some() {
            return vec![Self::leave(cx, op)];
        }
        let choose = |&region: &Region| match region.is_empty(cx) {
            true => Self::leave(cx, op),
            false => Self::enter(region, &[]),
        };
        op.regions(cx).iter().map(choose).collect()
    }
}

impl RegionBranchOpInterface {
    /// Whether control may come back to `region` after it has left it, within one run of the op.
    pub fn is_repetitive(self, cx: &Context, region: Region) -> bool {
        let mut reached = Vec::new();
        let mut pending = vec![region];
        while let Some(from) = pending.pop() {
            for next in self.region_successors(cx, Some(from)).iter().filter_map(|to| to.region) {
                if !reached.contains(&next) {
                    reached.push(next);
                    pending.push(next);
                }
            }
        }
        reached.contains(&region)
    }

    /// Checks that what `from` passes on fits its receiver. `from` is the op, or ends a region.
    fn verify_edge(
        self,
        cx: &Context,
        from: Op,
        passed: &[Value],
        to: RegionSuccessor,
    ) -> Verified {
        let (given, wanted) = (passed.len(), to.inputs.len());
        let types = |index: usize| (passed[index].ty(cx), to.inputs[index].ty(cx));
        let differs = |&index: &usize| {
            let (passed, received) = types(index);
            !self.are_types_compatible(cx, passed, received)
        };
        let problem = if given != wanted {
            format!(
                "region branch point has {given} operands, but region successor needs {wanted} \
                 inputs"
            )
        } else if let Some(index) = (0..given).find(differs) {
            let (given, wanted) = types(index);
            format!(
                "successor operand type #{index} '{}' should match successor input type #{index} \
                 '{}'",
                given.display(cx),
                wanted.display(cx)
            )
        } else {
            return Ok(());
        };
        let source = match from == *self {
            true => "parent".to_owned(),
            false => format!("Operation {}", from.name(cx)),
        };
        let target = match to.region {
            Some(region) => format!("Region #{}", region.index(cx)),
            None => "parent".to_owned(),
        };
        let message = format!("along control flow edge from {source} to {target}: {problem}");
        Err(self.error(cx, message).note(from.location(cx), "region branch point"))
    }
}

impl Verify for RegionBranchOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        for to in self.region_successors(cx, None) {
            self.verify_edge(cx, *self, self.entry_operands(cx, to.region), to)?;
        }
        for &region in self.regions(cx) {
            let ends = region.blocks(cx).iter().filter_map(|block| block.last_op(cx));
            for end in ends.filter_map(|end| end.cast::<RegionBranchTerminatorOpInterface>(cx)) {
                for to in self.region_successors(cx, Some(region)) {
                    self.verify_edge(cx, *end, end.passed_operands(cx, to.region), to)?;
                }
            }
        }
        Ok(())
    }
}

impl Verify for RegionBranchTerminatorOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(cx, self, self.results(cx).is_empty(), "requires zero results");
        ensure!(cx, self, self.successors(cx).is_empty(), "requires zero successors");
        Ok(())
    }
}

fn verify_weights(cx: &Context, op: Op, weights: &[i32], noun: &str, count: usize) -> Verified {
    let message = match weights.len() {
        0 => return Ok(()),
        found if found != count => {
            let (kind, counted) = if noun == "region" { (noun, noun) } else { ("branch", noun) };
            format!(
                "expects number of {kind} weights to match number of {counted}s: {found} vs {count}"
            )
        }
        _ if weights.iter().all(|&weight| weight == 0) => {
            "branch weights cannot all be zero".into()
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(op.location(cx), message))
}

impl Verify for WeightedBranchOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        verify_weights(cx, *self, self.weights(cx), "successor", self.successors(cx).len())
    }
}

impl Verify for WeightedRegionBranchOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        verify_weights(cx, *self, self.weights(cx), "region", self.regions(cx).len())
    }
}
