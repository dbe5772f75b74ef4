//! Transforms of functions and calls.

use odsgen_runtime::prelude::*;

use super::conversion::verify_children;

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
