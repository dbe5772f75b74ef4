// Ops, their parts, and the core traits.

#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"
include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"
include "mlir/IR/Traits.td"
include "mlir/IR/Utils.td"
include "mlir/IR/AttrTypeBase.td"

// Traits.

class StructuralOpTrait;
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  list<Trait> dependentTraits = traits;
}
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op"> { list<Trait> dependentTraits = traits; }
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op"> { list<Trait> dependentTraits = traits; }
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred> { list<Trait> dependentTraits = traits; }

foreach id = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "Elementwise",
              "MemRefsNormalizable", "ResultsAreFloatLike", "ResultsBroadcastableShape",
              "SameOperandsAndResultElementType", "SameOperandsAndResultShape",
              "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def "" # id : NativeOpTrait<id>;
foreach id = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def "" # id : NativeOpTrait<"Is" # id>;
foreach id = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments",
              "NoTerminator", "SingleBlock"] in
  def "" # id : NativeOpTrait<id>, StructuralOpTrait;
foreach id = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def "" # id : GenInternalOpTrait<id>;
foreach id = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def "" # id : NativeOpTrait<id, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Regions and successors.

def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
class Ods_Blocks<string test, string bound, int count>
    : Region<CPred<"::llvm::" # test # "($_self, " # count # ")">,
             "region with " # bound # count # " blocks">;
class SizedRegion<int numBlocks> : Ods_Blocks<"hasNItems", "", numBlocks> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks> : Ods_Blocks<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : Ods_Blocks<"hasNItemsOrLess", "at most ", numBlocks>;
def AnyRegion : Region<CPred<"true">, "any region">;

def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "any successor">;

// The op.

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "",
                 list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint; string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpBuilder<dag p, code b = ""> { dag dagParams = p; code body = b; }
class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;
class OpDocGroup { string summary; string description; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect; string opName = mnemonic; list<Trait> traits = props;
  string summary = ""; string description = ""; OpDocGroup opDocGroup = ?;

  dag arguments = (ins); dag results = (outs);
  dag regions = (region); dag successors = (successor);
  string assemblyFormat = ?;

  // Each of these asks for a hook.
  bit hasCustomAssemblyFormat = 0; bit hasVerifier = 0; bit hasRegionVerifier = 0;
  bit hasFolder = 0; bit hasCanonicalizer = 0; bit hasCanonicalizeMethod = 0;

  // For C++ builds.
  string cppNamespace = dialect.cppNamespace;
  list<OpBuilder> builders = ?; bit skipDefaultBuilders = 0; bit useCustomPropertiesEncoding = 0;
  code extraClassDeclaration = ?; code extraClassDefinition = ?;
}
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Promised interfaces.

class Ods_Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<"
            # Ods_Qualified<interface.cppNamespace, interface.cppInterfaceName>.result # ">()">;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : Ods_Promises<interface>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<Ods_Promises<interface>,
        "promising or implementing the `" # interface.cppInterfaceName # "` type interface">;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<Ods_Promises<interface>,
        "promising or implementing the `" # interface.cppInterfaceName # "` attr interface">;

// Relations between named operands and results.

class Ods_Shaped<string name, string query>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # query # "()">;
class Rank<string name> : Ods_Shaped<name, "getRank">;
class Shape<string name> : Ods_Shaped<name, "getShape">;
class ElementCount<string name> : Ods_Shaped<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

class AnyPred<list<string> values>
    : CPred<!if(!empty(values), "false", "(" # !interleave(values, ") || (") # ")")>;
// Compares each value with the next, and the last with the first.
class AllMatchPred<list<string> values>
    : CPred<!if(!le(!size(values), 1), "true", !interleave(!foreach(i, !range(values),
        "(" # values[i] # ") == (" # !listconcat(values, values)[!add(i, 1)] # ")"), " && "))>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(id, names, !subst("$_self", "$" # id, operator))>;
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(id, names, !subst("$_self", "$" # id, operator))>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary,
                  AnyMatchOperatorPred<names, operator>> { list<string> values = names; }
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> { list<string> values = names; }

class AllTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllRanksMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;

class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, CPred<comparator # "("
        # !subst("$_self", "$" # lhsArg # ".getType()", transform) # ", $" # rhsArg
            # ".getType())">> {
  string lhs = lhsArg; string rhs = rhsArg; string transformer = transform;
}
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, !interleave(!foreach(id, [lhsArg, rhsArg],
        "!get" # snakeCaseToCamelCase<id>.ret # "() || "), "") # comparator>;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg
        # "' element count and types",
        And<[CPred<ElementCount<shapedArg>.result # " == static_cast<int64_t>($" # elementsArg
                   # ".getTypes().size())">,
             CPred<"::llvm::all_of($" # elementsArg
                 # ".getTypes(), [&](::mlir::Type t) { return t == "
                   # ElementType<shapedArg>.result # "; })">]>> {
  string shaped = shapedArg; string elements = elementsArg;
}

class Ods_IsShaped<string value> : Ods_On<value # ".getType()", IsShapedTypePred>;
class TypeIsPred<string name, Type type> : Ods_On<"$" # name # ".getType()", type.predicate>;
class ElementTypeIsPred<string name, Type type>
    : And<[Ods_IsShaped<"$" # name>, Ods_On<ElementType<name>.result, type.predicate>]>;
class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class Ods_TypesAre<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)>;
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  Ods_TypesAre<inputArgs, allowedTypes>> {
  assert !eq(!size(inputArgs), !size(allowedTypes)), "give one type for each operand";
  list<string> inputArgList = inputArgs; list<Type> allowedTypeList = allowedTypes;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description), "operands {" # !interleave(inputArgs, ", ")
                        # "} match one of the allowed type combinations", description),
                  Or<!foreach(row, allowedCombinations, Ods_TypesAre<inputArgs, row>)>> {
  assert !not(!empty(allowedCombinations)), "give at least one combination";
  assert !empty(!filter(row, allowedCombinations, !ne(!size(row), !size(inputArgs)))),
         "give one type for each operand in every combination";
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

// Relations between operands and results by position.

class Ods_HasOperand<int i> : CPred<"$_op.getNumOperands() > " # i>;
class Ods_OperandIsShaped<int i> : Ods_IsShaped<"$_op.getOperand(" # i # ")">;
class Ods_SameElement<string part, int i, int j>
    : CPred<"getElementTypeOrSelf($_op.get" # part # "(" # i
            # ")) == getElementTypeOrSelf($_op.getOperand(" # j # "))">;

class TCopVTEtIs<int idx, Type type>
    : And<[Ods_HasOperand<idx>, Ods_OperandIsShaped<idx>,
           Ods_On<"getElementTypeOrSelf($_op.getOperand(" # idx # "))", type.predicate>]>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[Ods_HasOperand<!if(!lt(i, j), j, i)>, Ods_OperandIsShaped<i>, Ods_OperandIsShaped<j>,
           Ods_SameElement<"Operand", i, j>]>;
class TCopVTEtAreSameAt<list<int> indices>
    : AllMatchPred<!foreach(i, indices, "getElementTypeOrSelf($_op.getOperand(" # i # "))")>;
class TCOpResIsShapedTypePred<int i, int j>
    : And<[CPred<"$_op.getNumResults() > " # i>, Ods_HasOperand<j>,
           Ods_IsShaped<"$_op.getResult(" # i # ")">, Ods_OperandIsShaped<j>]>;
class TCresIsSameAsOpBase<int i, int j>
    : CPred<"$_op.getResult(" # i # ").getType() == $_op.getOperand(" # j # ").getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j> : Ods_SameElement<"Result", i, j>;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;
class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType($_op.getOperand(" # opId
                 # ").getType(), $_op.getResult(" # resId # ").getType())">]>;

#endif
