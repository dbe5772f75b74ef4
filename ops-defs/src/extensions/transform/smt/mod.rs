//! Constraints on params, for a solver.

use odsgen_runtime::prelude::*;
use odsgen_runtime::verify::ForeignOp;

use super::ParamType;
use super::control::only_block;

mod generated {
    odsgen_runtime::include_ops!("smt_transforms");
}

pub use generated::*;

/// Adds the extension to a registry.
pub fn register(registry: &mut Registry) {
    generated::register(registry);
    registry.add_item(ForeignOp("smt.yield"));
}

/// Checks that each SMT variable can stand for its param. `roles` is what `op` calls the two.
fn verify_sorts(
    cx: &Context,
    op: Op,
    variables: &[Value],
    params: &[Value],
    roles: [&str; 2],
) -> Verified {
    let [variable_role, param_role] = roles;
    for (index, (variable, param)) in variables.iter().zip(params).enumerate() {
        // The SMT dialect may not be registered, and its types are then only text.
        let sort = variable.ty(cx).display(cx).to_string();
        let bits = sort
            .strip_prefix("!smt.bv<")
            .and_then(|rest| rest.strip_suffix('>')?.trim().parse().ok());
        let subject = format!("the type of {variable_role} #{index} is");
        let (shown, width, wanted) = match (sort.as_str(), bits) {
            ("!smt.int", _) => (sort, None, "an integer type"),
            ("!smt.bool", _) => (sort, Some(1), "i1"),
            (_, Some(_)) => (format!("'{sort}'"), bits, "an integer type of the same bitwidth"),
            _ => {
                return Err(op.error(
                    cx,
                    format_args!(
                        "{subject} expected to be either a !smt.bool, a !smt.int, or a !smt.bv"
                    ),
                ));
            }
        };
        let Some(param) = param.ty(cx).cast::<ParamType>(cx) else { continue };
        let held = param.r#type(cx);
        let fits = held.is_integer(cx) && (width.is_none() || width == held.bit_width(cx));
        let param = param.display(cx);
        ensure!(
            cx,
            op,
            fits,
            "{subject} {shown} though the corresponding {param_role} type ('{param}') is not \
             wrapping {wanted}"
        );
    }
    Ok(())
}

impl Verify for ConstrainParamsOp {
    fn verify(self, cx: &Context) -> Verified {
        let body = only_block(cx, self.body(cx));
        let params = self.params(cx);
        let results = self.results(cx);
        let last =
            body.last_op(cx).ok_or_else(|| self.error(cx, "expected 'smt.yield' as terminator"))?;
        let (variables, yielded) = (body.arguments(cx), last.operands(cx));
        ensure!(
            cx,
            self,
            variables.len() == params.len(),
            "must have the same number of block arguments as operands"
        );
        verify_sorts(cx, *self, variables, params, ["block arg", "operand"])?;
        let is_all_smt = body.ops(cx).all(|op| op.name(cx).starts_with("smt."));
        ensure!(cx, self, is_all_smt, "ops contained in region should belong to SMT-dialect");
        let counts_agree = yielded.len() == results.len();
        ensure!(
            cx,
            last,
            counts_agree,
            "expected terminator to have as many operands as the parent op has results"
        );
        verify_sorts(cx, last, yielded, results, ["terminator operand", "result"])
    }
}
