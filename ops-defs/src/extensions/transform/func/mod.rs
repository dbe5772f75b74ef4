//! Transforms of functions and calls.

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::TypeConverterBuilder;
use odsgen_runtime::verify::Dominance;

use super::conversion::verify_children;
use crate::dialects::func::FuncOp;
use crate::transforms;

odsgen_runtime::include_ops!("func_transforms");

impl Verify for CastAndCallOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_children(
            cx,
            *self,
            self.conversions(cx),
            "children ops",
            "TypeConverterBuilderOpInterface",
        )?;
        let has_handle = self.function(cx).is_some();
        let has_name = self.function_name_attr(cx).is_some();
        ensure!(cx, self, has_handle || has_name, "expected a function handle or name to call");
        ensure!(
            cx,
            self,
            !(has_handle && has_name),
            "function handle and name are mutually exclusive"
        );
        Ok(())
    }
}

impl CastAndCallOp {
    fn callee(self, cx: &Reader, anchor: Op) -> Outcome<FuncOp> {
        let found = match (self.function_name_attr(cx), self.function(cx)) {
            (Some(name), _) => anchor.lookup_symbol(cx, name).ok_or_else(|| {
                cx.definite(format_args!("unresolved symbol {}", name.display(cx)))
            })?,
            (None, handle) => match handle.map(|handle| cx.ops(handle)).as_deref() {
                Some(&[only]) => only,
                _ => return Err(cx.definite("requires a single function to call")),
            },
        };
        let function: FuncOp =
            found.cast(cx).ok_or_else(|| cx.definite("invalid non-function callee"))?;
        match anchor.lookup_symbol(cx, cx.symbol_attr(function.sym_name(cx))) == Some(found) {
            true => Ok(function),
            false => Err(cx.definite("the function is in another symbol table than the call")),
        }
    }

    /// Checks that the call would follow its inputs, and precede the uses of its outputs.
    fn check_order(
        self,
        cx: &Reader,
        anchor: Op,
        inputs: &[Value],
        outputs: &[Value],
    ) -> Outcome<()> {
        let (is_after, mut dominance) = (self.insert_after(cx), Dominance::new());
        for user in outputs.iter().flat_map(|output| output.users(cx)) {
            let follows = match anchor.contains(cx, user) {
                true => !is_after,
                false => dominance.op_dominates(cx, anchor, user),
            };
            if !follows {
                let failure =
                    cx.definite("a user of an output is not dominated by insertion point");
                return Err(failure.note(user.location(cx), "the user"));
            }
        }
        for &input in inputs {
            let precedes = match input.defining_op(cx) == Some(anchor) {
                true => is_after,
                false => dominance.dominates(cx, input, anchor),
            };
            if !precedes {
                let failure = cx.definite("an input does not dominate insertion point");
                return Err(failure.note(input.location(cx), "the input"));
            }
        }
        Ok(())
    }
}

impl Apply for CastAndCallOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<CastAndCallResults> {
        let values = |handle: Option<Value>| handle.map_or(Vec::new(), |own| cx.values(own));
        let (inputs, outputs) = (values(self.inputs(cx)), values(self.outputs(cx)));
        let [anchor] = cx.ops(self.insertion_point(cx))[..] else {
            return Err(cx.silenceable("Only one op can be specified as an insertion point"));
        };
        self.check_order(cx, anchor, &inputs, &outputs)?;
        let function = self.callee(cx, anchor)?;
        let mut converters = Vec::new();
        for op in self.conversions(cx).ops(cx) {
            let builder = op.cast::<TypeConverterBuilder>(cx);
            let missing = || Failure::definite(op.error(cx, "is no type converter that runs here"));
            converters.push(builder.ok_or_else(missing)?.type_converter(cx));
        }
        let place = match self.insert_after(cx) {
            true => InsertPoint::After(anchor),
            false => InsertPoint::Before(anchor),
        };
        let call = cx.at(place, |cx| {
            transforms::cast_and_call(cx, function, &inputs, &outputs, &converters)
        });
        let call = call.map_err(|why| cx.silenceable(why.message()))?;
        Ok(CastAndCallResults { result: vec![*call] })
    }
}
