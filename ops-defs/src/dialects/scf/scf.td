// Loops and branches as ops with regions.

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Structured control flow";
  let cppNamespace = "::mlir::scf";
}

class SCF_RegionOp<string mnemonic, list<Trait> traits>
    : Op<SCF_Dialect, mnemonic, traits # [RecursiveMemoryEffects, RegionBranchOpInterface]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class SCF_LoopOp<string mnemonic, string terminator, list<Trait> traits>
    : SCF_RegionOp<mnemonic,
    traits
    # [AutomaticAllocationScope, LoopLikeOpInterface, SingleBlockImplicitTerminator<terminator>]> {
  let regions = (region SizedRegion<1>:$region);
}

class SCF_EndOp<string mnemonic, list<string> parents, list<Trait> traits = [Pure]>
    : Op<SCF_Dialect, mnemonic, traits # [Terminator, ParentOneOf<parents>]>;

def SCF_YieldOp : SCF_EndOp<"yield",
    ["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
    [Pure, ReturnLike]> {
  let summary = "Ends a region, and gives values to its op";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def SCF_ForOp : SCF_LoopOp<"for", "scf.yield",
    [AllTypesMatch<["lowerBound", "upperBound", "step"]>, ConditionallySpeculatable]> {
  let summary = "Runs its body for each step from one bound up to another, carrying values along";
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs,
                       UnitAttr:$unsignedCmp);
  let hasRegionVerifier = 1;
}

def SCF_WhileOp : SCF_RegionOp<"while", [LoopLikeOpInterface, SingleBlock]> {
  let summary = "Runs two regions in turn, until the first says to stop";
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def SCF_ConditionOp : SCF_EndOp<"condition", ["scf.while"],
    [Pure, RegionBranchTerminatorOpInterface]> {
  let summary = "Passes values to the loop's second region, or if false, out of the loop";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

def SCF_ParallelOp
    : SCF_LoopOp<"parallel", "scf.reduce", [AttrSizedOperandSegments, HasParallelRegion]> {
  let summary = "Runs its body for each point of a grid, in any order, and reduces what they give";
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
                       Variadic<Index>:$step, Variadic<AnyType>:$initVals);
}

def SCF_ReduceOp : SCF_EndOp<"reduce", ["scf.parallel"], [RecursiveMemoryEffects]> {
  let summary = "Ends an iteration, with a region that combines two values for each result";
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def SCF_ReduceReturnOp : SCF_EndOp<"reduce.return", ["scf.reduce"]> {
  let summary = "Gives the combination of two values";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def SCF_ForallOp : SCF_LoopOp<"forall", "scf.forall.in_parallel",
    [AttrSizedOperandSegments, DestinationStyleOpInterface, HasParallelRegion]> {
  let summary =
      "Runs its body for each point of a grid, in any order, each writing part of shared tensors";
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping);
}

def SCF_InParallelOp : SCF_EndOp<"forall.in_parallel", ["scf.forall"],
    !listconcat([Pure, InParallelOpInterface], GraphRegionNoTerminator.traits)> {
  let summary = "Ends an iteration with the ops that write its parts of the shared tensors";
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$region attr-dict";
  let hasRegionVerifier = 1;
}

def SCF_IfOp : SCF_RegionOp<"if",
    [NoRegionArguments, RecursivelySpeculatable, SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "Runs one of two regions";
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
}

def SCF_IndexSwitchOp : SCF_RegionOp<"index_switch", [SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "Runs the region of the case that equals an index, or else a default";
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions)
    `\n` `` `default` $defaultRegion
  }];
  let hasCustomAssemblyFormat = 0;
}

def SCF_ExecuteRegionOp : SCF_RegionOp<"execute_region", []> {
  let summary = "Runs a region once, so that several blocks can stand where one op can";
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region AnyRegion:$region);
}
