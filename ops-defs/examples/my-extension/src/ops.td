include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "odsgen/Rust.td"

// A type of handle. The interpreter asks it about every op that such a handle is to hold.
def CallOpInterfaceHandle : TypeDef<Transform_Dialect, "CallOpInterfaceHandle",
    [DeclareTypeInterfaceMethods<TransformHandleTypeInterface>]> {
  let summary = "handle to calls";
  let mnemonic = "my.call_op_interface";
  let assemblyFormat = "";
}

// Changes ops in place, so it only reads its handle, which stays valid.
def ChangeCallTargetOp : TransformDialectOp<"my.change_call_target",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Makes each call go to another function";
  let arguments = (ins Reads<AnyTypeOf<[Transform_ConcreteOpType<"func.call">,
                       CallOpInterfaceHandle]>>:$call, StrAttr:$new_target);
  let assemblyFormat = "$call `,` $new_target attr-dict `:` qualified(type($call))";
}

// Erases ops, so it consumes its handle: a later use of it is an error, not a crash.
def CallToOp : TransformDialectOp<"my.call_to_op",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Replaces each call by a `my.mm4` op with the same operands and results";
  let arguments = (ins Consumes<CallOpInterfaceHandle>:$call);
  let results = (outs TransformHandleTypeInterface:$transformed);
  let assemblyFormat = "$call attr-dict `:` functional-type(operands, results)";
}

// Looks at the whole handle at once. It only reads, so its body has no way to write.
def CountCalleesOp : TransformDialectOp<"my.count_callees", [TransformOpInterface, ReadsPayload]> {
  let summary = "Counts the different functions that some calls go to";
  let arguments = (ins Reads<CallOpInterfaceHandle>:$calls);
  let results = (outs TransformParamTypeInterface:$count);
  let assemblyFormat = "$calls attr-dict `:` functional-type(operands, results)";
}

// Works on loops that `mlir-opt` made, in `schedule.mlir`.
def NoteTripCountOp : TransformDialectOp<"my.note_trip_count",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Writes on each `scf.for` how often it runs";
  let arguments = (ins Reads<TransformHandleTypeInterface>:$loops);
  let assemblyFormat = "$loops attr-dict `:` type($loops)";
}

// A matcher that runs other matchers.
def HasOperandSatisfyingOp : TransformDialectOp<"match.my.has_operand_satisfying",
    [SingleOpMatcher, MatchOpInterface, SingleBlockImplicitTerminator<"transform.yield">]> {
  let summary = "Matches an op if the body matches one of its operands";
  let description = [{
    The body gets a value handle to each operand in turn. The first on which it succeeds gives the
    results: its position, and what the body yields.
  }];
  let arguments = (ins TransformHandleTypeInterface:$operand_handle);
  let results = (outs TransformParamTypeInterface:$position,
                      Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $operand_handle `:` functional-type($operand_handle, results) attr-dict-with-keyword $body
  }];
  let hasVerifier = 1;
}
