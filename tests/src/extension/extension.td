// Ops and types that exist to exercise the interpreter. They have the names and syntax of those in MLIR's own tests.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

defvar OpHandle = TransformHandleTypeInterface;
defvar ValueHandle = TransformValueHandleTypeInterface;
defvar Param = TransformParamTypeInterface;

class TestOp<string name, string format, list<Trait> traits = [NoMemoryEffect]>
    : TransformDialectOp<"test_" # name, !listconcat([TransformOpInterface], traits)> {
  let assemblyFormat = format;
}

class TestType<string name, string keyword, TypeInterface kind>
    : TypeDef<Transform_Dialect, name, [DeclareTypeInterfaceMethods<kind>]> {
  let mnemonic = keyword;
  let assemblyFormat = "";
}

def TestDialectOpHandle : TestType<"TestDialectOp", "test_dialect_op", OpHandle> {
  let description = "Holds ops of the `test` dialect.";
}
def TestDialectParam : TestType<"TestDialectParam", "test_dialect_param", Param> {
  let description = "Holds `i32` attributes.";
}

// Making handles.

def ProduceSelfOrForwardOp : TestOp<"produce_self_handle_or_forward_operand",
    "($operand^)? attr-dict `:` functional-type($operand, $res)", []> {
  let summary = "Gives the op that defines its operand, or without one, itself";
  let arguments = (ins Reads<Optional<OpHandle>>:$operand);
  let results = (outs OpHandle:$res);
}
def ProduceValueOfOperandOp : TestOp<"produce_value_handle_to_self_operand",
    "$in attr-dict `:` functional-type(operands, results)", []> {
  let summary = "Gives its own operand as a payload value";
  let arguments = (ins Reads<OpHandle>:$in);
  let results = (outs ValueHandle:$out);
}
class ProduceValueOp<string name> : TestOp<"produce_value_handle_to_" # name,
    "$in `,` $number attr-dict `:` functional-type(operands, results)",
    [TransformEachOpTrait, ReadsPayload]> {
  let arguments = (ins Reads<OpHandle>:$in, I64Attr:$number);
  let results = (outs ValueHandle:$out);
}
def ProduceResultOp : ProduceValueOp<"result"> { let summary = "Gives one result of each op"; }
def ProduceArgumentOp : ProduceValueOp<"argument_of_parent_block"> {
  let summary = "Gives one argument of each op's block";
}
def CopyPayloadOp : TestOp<"copy_payload",
    "$handle attr-dict `:` functional-type(operands, results)", [ReadsPayload]>,
    RustApply<[{ Ok(CopyPayloadResults { copy: cx.ops(self.handle(cx)) }) }]> {
  let summary = "Gives a second handle to the same ops";
  let arguments = (ins Reads<OpHandle>:$handle);
  let results = (outs OpHandle:$copy);
}
def ReversePayloadOp : TestOp<"reverse_payload_ops",
    "$target attr-dict `:` functional-type(operands, results)", [ModifiesPayload]>,
    RustApply<[{ Ok(ReversePayloadResults { result: cx.ops(self.target(cx)).into_iter().rev().collect() }) }]> {
  let summary = "Gives the ops in reverse order";
  let arguments = (ins Consumes<OpHandle>:$target);
  let results = (outs OpHandle:$result);
}
def ProduceEmptyOp : TestOp<"produce_empty_payload", "attr-dict `:` type($out)">,
    RustApply<[{ Ok(ProduceEmptyResults { out: Vec::new() }) }]> {
  let summary = "Gives an empty handle";
  let results = (outs OpHandle:$out);
}
def ProduceParamOp : TestOp<"produce_param", "`(` $attr `)` attr-dict `:` type($result)">,
    RustApply<[{ Ok(ProduceParamResults { result: vec![self.attr(cx)] }) }]> {
  let summary = "Gives its attribute";
  let arguments = (ins AnyAttr:$attr);
  let results = (outs Param:$result);
}
def AddToParamOp : TestOp<"add_to_param", "($param^ `,`)? $addendum attr-dict", [MatchOpInterface]> {
  let summary = "Adds a number to each element of a param, or to 0";
  let arguments = (ins Reads<Optional<TestDialectParam>>:$param, I32Attr:$addendum);
  let results = (outs TestDialectParam:$result);
}
def CountTestOpsOp : TestOp<"produce_param_with_number_of_test_ops", "$handle attr-dict `:` type($handle)",
    [MatchOpInterface, TransformEachOpTrait, ReadsPayload]> {
  let summary = "Counts the ops of the `test` dialect in each op";
  let arguments = (ins Reads<OpHandle>:$handle);
  let results = (outs TestDialectParam:$result);
}

// Consuming and testing handles.

def ConsumeOp : TestOp<"consume_operand",
    "$operand (`,` $second_operand^)? attr-dict `:` type($operand) (`,` type($second_operand)^)?",
    [DeclareOpInterfaceMethods<TransformOpInterface, ["allowsRepeatedHandleOperands"]>, ModifiesPayload]>,
    RustApply<[{ Ok(()) }]> {
  let summary = "Consumes one or two handles, and does nothing";
  let arguments = (ins Consumes<Transform_AnyHandleOrParamType>:$operand, Consumes<Optional<OpHandle>>:$second_operand,
                       UnitAttr:$allow_repeated_handles);
}
def ConsumeEachOp : TestOp<"consume_operand_each", "$target attr-dict `:` type($target)",
    [TransformEachOpTrait, ModifiesPayload]>, RustApplyToOne<"Op", [{ Ok(()) }]> {
  let summary = "Consumes a handle op by op, and does nothing";
  let arguments = (ins Consumes<OpHandle>:$target);
}
def ConsumeOfKindOp : TestOp<"consume_operand_of_op_kind_or_fail", "$operand `,` $op_kind attr-dict `:` type($operand)",
    [ModifiesPayload]> {
  let summary = "Consumes a handle, and remarks on it if its op has a name";
  let arguments = (ins Consumes<OpHandle>:$operand, StrAttr:$op_kind);
}
def SucceedIfOfKindOp : TransformDialectOp<"test_succeed_if_operand_of_op_kind", [SingleOpMatcher, MatchOpInterface]> {
  let summary = "Matches an op that has a name";
  let arguments = (ins OpHandle:$operand_handle, StrAttr:$op_kind);
  let assemblyFormat = "$operand_handle `,` $op_kind attr-dict `:` type($operand_handle)";
}
def ReportHandlesOp : TestOp<"report_number_of_tracked_handles_nested_under", "$target attr-dict `:` type($target)", []> {
  let summary = "Remarks how often the ops in a handle's ops are held";
  let arguments = (ins Reads<OpHandle>:$target);
}
def RemarkOp : TestOp<"transform_op", "($message^)? attr-dict"> {
  let summary = "Remarks that it ran";
  let arguments = (ins OptionalAttr<StrAttr>:$message);
}

// State extensions.

def AddExtensionOp : TestOp<"add_test_extension", "$message attr-dict"> {
  let summary = "Stores a message";
  let arguments = (ins StrAttr:$message);
}
def CheckExtensionOp : TestOp<"check_if_test_extension_present", "$operand attr-dict `:` type($operand)", [ReadsPayload]> {
  let summary = "Remarks on the stored message";
  let arguments = (ins Reads<OpHandle>:$operand);
}
def RemoveExtensionOp : TestOp<"remove_test_extension", "attr-dict"> { let summary = "Removes the stored message"; }
def RemapToSelfOp : TestOp<"remap_operand_to_self", "$operand attr-dict `:` functional-type($operand, $out)",
    [ModifiesPayload]> {
  let summary = "Makes the handles to an op stand for this op instead";
  let arguments = (ins Reads<OpHandle>:$operand);
  let results = (outs Optional<OpHandle>:$out);
}
def InitializerExtensionOp : TestOp<"initializer_extension", "$type attr-dict"> {
  let summary = "Adds a name to a stored list, and remarks on its length";
  let arguments = (ins StrAttr:$type);
}

// Changing the payload.

def EraseOp : TestOp<"emit_remark_and_erase_operand", "$target `,` $remark attr-dict `:` type($target)", [ModifiesPayload]> {
  let summary = "Erases the ops of a handle";
  let arguments = (ins Consumes<OpHandle>:$target, StrAttr:$remark, UnitAttr:$fail_after_erase);
}
def DummyPayloadOp : TransformDialectOp<"test_dummy_payload_op"> {
  let summary = "A payload op that can be told to be invalid";
  let assemblyFormat = "$args attr-dict `:` functional-type(operands, results)";
  let arguments = (ins Variadic<AnyType>:$args, UnitAttr:$fail_to_verify);
  let results = (outs Variadic<AnyType>:$outs);
  let hasVerifier = 1;
}
def TrackedRewriteOp : TestOp<"tracked_rewrite",
    "$in attr-dict `:` functional-type(operands, results)", [ModifiesPayload]> {
  let summary = "Erases and replaces marked ops while it goes through their handle";
  let arguments = (ins Reads<OpHandle>:$in);
}
def NotifyReplacedOp : TestOp<"notify_payload_op_replaced",
    "$original `,` $replacement attr-dict `:` functional-type(operands, results)", [ModifiesPayload]> {
  let summary = "Makes the handles to some ops stand for others";
  let arguments = (ins Reads<OpHandle>:$original, Reads<OpHandle>:$replacement);
}
def ProduceInvalidIrOp : TestOp<"produce_invalid_ir", "$target attr-dict `:` type($target)",
    [TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Puts an invalid op into each op";
  let arguments = (ins Reads<OpHandle>:$target);
}
def ApplyTestPatternsOp : TransformDialectOp<"apply_patterns.transform.test_patterns",
    [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let summary = "Replaces the ops marked `replace_with_new_op`, and erases each `test.erase_op`";
  let assemblyFormat = "attr-dict";
}
let assemblyFormat = "attr-dict" in {
  def ApplyTestConversionPatternsOp : TransformDialectOp<"apply_conversion_patterns.transform.test_conversion_patterns",
      [ConversionPatternDescriptorOpInterface, RunsUpstream]>;
  def TestTypeConverterOp : TransformDialectOp<"apply_conversion_patterns.transform.test_type_converter",
      [TypeConverterBuilderOpInterface, RunsUpstream]>;
}

// Regions and branches.

def WithRegionsOp : TestOp<"transform_op_with_regions", "attr-dict-with-keyword regions">, RustApply<[{ Ok(()) }]> {
  let summary = "Holds two regions, and runs neither";
  let regions = (region AnyRegion:$first, AnyRegion:$second);
}
def BranchOp : TestOp<"branching_transform_op_terminator", ?, [Terminator, NoMemoryEffect]>, RustApply<[{ Ok(()) }]> {
  let summary = "Ends a block with any successors";
  let successors = (successor VariadicSuccessor<AnySuccessor>:$succ);
}
def ReEnterRegionOp : TestOp<"re_enter_region", "($args^ `:` type($args))? attr-dict-with-keyword regions", [ModifiesPayload]> {
  let summary = "Runs its body four times";
  let arguments = (ins Reads<Variadic<AnyType>>:$args);
  let regions = (region SizedRegion<1>:$body);
  let hasVerifier = 1;
}
def UnrestrictedOp : TestOp<"transform_unrestricted_op_no_interface", ?,
    [PossibleTopLevelTransformOpTrait, UntypedApply, ReadsPayload]> {
  let summary = "May have any parts, so that only its trait checks them";
  let arguments = (ins Reads<Variadic<AnyType>>:$args);
  let results = (outs Variadic<AnyType>:$outs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}

// Ops that misbehave on purpose.

class MisbehavingOp<string name, dag handles> : TestOp<name,
    "$target attr-dict `:` functional-type(operands, results)", [UntypedApply, ModifiesPayload]> {
  let arguments = (ins Consumes<OpHandle>:$target);
  let results = handles;
}
def WrongResultCountOp : MisbehavingOp<"wrong_number_of_results", (outs OpHandle:$a, OpHandle:$b, OpHandle:$c)>;
def WrongLaterResultCountOp : MisbehavingOp<"wrong_number_of_multi_results", (outs OpHandle:$result)>;
def RightResultCountOp : MisbehavingOp<"correct_number_of_multi_results", (outs OpHandle:$result1, OpHandle:$result2)>;
def MixedNullResultsOp : MisbehavingOp<"mixed_null_and_non_null_results", (outs OpHandle:$null, OpHandle:$non_null)>;
def MixedOutcomesOp : TestOp<"mixed_success_and_silenceable", "$target attr-dict `:` type($target)",
    [TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Fails on each op that is not marked `target_me`";
  let arguments = (ins Consumes<OpHandle>:$target);
}
def WrongKindsOp : TestOp<"produce_transform_param_or_forward_operand",
    "$in attr-dict `:` functional-type(operands, results)", [UntypedApply, ModifiesPayload]> {
  let summary = "Gives results of the kinds that its attributes say";
  let arguments = (ins Reads<OpHandle>:$in, UnitAttr:$first_result_is_param, UnitAttr:$first_result_is_null,
                       UnitAttr:$second_result_is_handle);
  let results = (outs AnyType:$out, Param:$param);
}
class ProduceNullOp<string kind, Type handle> : TestOp<"produce_null_" # kind, "attr-dict `:` type($out)"> {
  let summary = "Fails as LLVM does on a null element, which cannot be made here";
  let results = (outs handle:$out);
}
def ProduceNullPayloadOp : ProduceNullOp<"payload", OpHandle>;
def ProduceNullParamOp : ProduceNullOp<"param", Param>;
def ProduceNullValueOp : ProduceNullOp<"value", ValueHandle>;
def RequiredEffectsOp : TestOp<"required_memory_effects",
    "$in attr-dict `:` functional-type(operands, results)",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>,
    RustApply<[{ Ok(RequiredEffectsResults { out: cx.ops(self.r#in(cx)) }) }]> {
  let summary = "Has the effects that its attributes say";
  let arguments = (ins OpHandle:$in, UnitAttr:$has_operand_effect, UnitAttr:$has_result_effect, UnitAttr:$modifies_payload);
  let results = (outs OpHandle:$out);
}
def PanicOp : TestOp<"panic", "attr-dict">, RustApply<[{ panic!("as asked") }]> { let summary = "Panics"; }

include "tiling.td"
