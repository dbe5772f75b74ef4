// Finding payload ops with PDL patterns.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

def WithPDLPatternsOp : TransformDialectOp<"with_pdl_patterns",
    [TransformOpInterface, NoTerminator, OpAsmOpInterface, PossibleTopLevelTransformOpTrait,
     SymbolTable, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Holds `pdl.pattern`s, and one transform op that may use them";
  let description = [{
    The block's argument stands for the operand, or without one for the payload root. It consumes
    what the op inside consumes, and fails as that does. It cannot be nested.

    ```mlir
    transform.with_pdl_patterns %root : !transform.any_op {
    ^bb0(%top: !transform.any_op):
      pdl.pattern @barrier : benefit(1) {
        %op = pdl.operation "gpu.barrier"
        pdl.rewrite %op with "transform.dialect"
      }
      transform.sequence %top : !transform.any_op failures(propagate) {
      ^bb0(%scope: !transform.any_op):
        %found = transform.pdl_match @barrier in %scope : (!transform.any_op) -> !transform.any_op
      }
    }
    ```
  }];
  let arguments = (ins Optional<TransformHandleTypeInterface>:$root);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "($root^ `:` type($root))? attr-dict-with-keyword regions";
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "transform"; } }];
  let hasVerifier = 1;
}

def PDLMatchOp : TransformDialectOp<"pdl_match", [TransformOpInterface, ReadsPayload]> {
  let summary = "Finds the ops that are the root of a match of a pattern";
  let description = [{
    It visits the root ops and all that they hold, innermost first, and consumes nothing. The
    pattern belongs to the enclosing `with_pdl_patterns`, and ends with `pdl.rewrite %op with
    "transform.dialect"`. A pattern that is missing, or that rewrites, is a definite failure.

    ```mlir
    %found = transform.pdl_match @barrier in %scope : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$root, SymbolRefAttr:$pattern_name);
  let results = (outs TransformHandleTypeInterface:$matched);
  let assemblyFormat = "$pattern_name `in` $root attr-dict `:` functional-type(operands, results)";
}
