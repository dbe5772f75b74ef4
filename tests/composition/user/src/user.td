// This file is another crate's. Cargo tells the build script where it is.
include "base.td"

def User_LeanOp : TransformDialectOp<"user.lean",
    [TransformOpInterface, ReadsPayload, Base_Weighed]>,
    RustApply<[{ Ok(LeanResults { itself: vec![*self] }) }]> {
  let arguments = (ins Base_Side:$side);
  let results = (outs Base_LeafHandle:$itself);
  let assemblyFormat = "$side attr-dict";
}
