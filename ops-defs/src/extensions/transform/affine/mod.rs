//! Simplification of affine ops.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("affine_transforms");

impl Verify for SimplifyBoundedAffineOpsOp {
    fn verify(self, cx: &Context) -> Verified {
        let values = self.bounded_values(cx).len();
        for (side, found) in
            [("lower", self.lower_bounds(cx).len()), ("upper", self.upper_bounds(cx).len())]
        {
            ensure!(
                cx,
                self,
                found == values,
                "incorrect number of {side} bounds, expected {values} but found {found}"
            );
        }
        Ok(())
    }
}
