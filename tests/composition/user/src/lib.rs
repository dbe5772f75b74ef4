//! Uses the enum, the type and the interface of another extension.

use odsgen_runtime::Context;
pub use weights;
use weights::{Side, WeighedImpl};

odsgen_runtime::include_ops!("user");

impl WeighedImpl for LeanOp {
    fn weight(self, cx: &Context) -> i64 {
        if self.side(cx) == Side::Left { -1 } else { 1 }
    }
}

#[test]
fn two_extensions_work_in_one_tool() {
    let mut registry = odsgen_ops::registry();
    weights::register(&mut registry);
    register(&mut registry);
    let script = "module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %op = transform.user.lean left
        %weight = transform.base.weigh %op : !transform.param<i64>
        transform.debug.emit_param_as_remark %weight : !transform.param<i64>
        transform.yield
      }
    }";
    let output = odsgen_runtime::driver::run(registry, ["--transform-interpreter"], script);
    assert!(output.stderr.starts_with("<stdin>:5:9: remark: -1 : i64"), "{}", output.stderr);
}
