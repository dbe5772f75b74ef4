//! Matching ops by a description in IRDL.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("irdl_transforms");

impl Verify for CollectMatchingOp {
    fn verify(self, cx: &Context) -> Verified {
        let [dialect] = self.body(cx).ops(cx).collect::<Vec<_>>()[..] else {
            return Err(self.error(cx, "expects a single operation in the body"));
        };
        ensure!(
            cx,
            self,
            dialect.name(cx) == "irdl.dialect",
            "expects the body operation to be irdl.dialect"
        );
        let definitions = || dialect.regions(cx).iter().flat_map(|region| region.ops(cx));
        let count = |name: &str| definitions().filter(|op| op.name(cx) == name).count();
        ensure!(
            cx,
            self,
            count("irdl.operation") == 1,
            "expects IRDL to contain exactly one operation"
        );
        ensure!(cx, self, count("irdl.type") == 0, "IRDL types are not yet supported");
        ensure!(cx, self, count("irdl.attribute") == 0, "IRDL attributes are not yet supported");
        Ok(())
    }
}
