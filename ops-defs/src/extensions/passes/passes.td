// The passes that ship: the interpreter with its helpers, and those that work on any dialect.

include "mlir/Pass/PassBase.td"

def InterpreterPass : Pass<"transform-interpreter"> {
  let summary = "Run a named sequence of the input or of a preloaded library";
  let options = [
    Option<"entryPoint", "entry-point", "std::string", "\"__transform_main\"",
           "The sequence to run">,
    Option<"payloadRootTag", "debug-payload-root-tag", "std::string", "",
           "Take the op with this transform.target_tag as the payload root">,
    ListOption<"trailingArguments", "debug-bind-trailing-args", "std::string",
               "Bind further arguments to ops (NAME), results (^NAME) or integers (#1;2)">,
    Option<"disableExpensiveChecks", "disable-expensive-checks", "bool", "false",
           "Accepted; handles are always checked">,
  ];
}

def PreloadLibraryPass : Pass<"transform-preload-library"> {
  let summary = "Load named sequences for later runs of the interpreter";
  let options = [
    ListOption<"paths", "transform-library-paths", "std::string",
               "Files, and folders of .mlir files">,
  ];
}

def CheckUsesPass : Pass<"transform-dialect-check-uses"> {
  let summary = "Warn where a handle may be used after it is consumed";
}

def InferEffectsPass : Pass<"transform-infer-effects"> {
  let summary = "Mark the arguments of named sequences as readonly or consumed";
}

def CsePass : Pass<"cse"> {
  let summary = "Merge equal ops";
}

def SymbolDcePass : Pass<"symbol-dce"> {
  let summary = "Erase the symbols that nothing can refer to";
}

def HoistInvariantsPass : Pass<"loop-invariant-code-motion"> {
  let summary = "Move what does not change between iterations out of loops";
}

defvar GreedyLimits = [
  Option<"maxIterations", "max-iterations", "int64_t", "10",
         "The most sweeps over the IR; -1 for no limit">,
  Option<"maxRewrites", "max-num-rewrites", "int64_t", "-1",
         "The most rewrites in one sweep; -1 for no limit">,
];

def CanonicalizePass : Pass<"canonicalize"> {
  let summary = "Fold ops and apply their canonicalization patterns";
  let options = !listconcat(GreedyLimits, [
    Option<"topDown", "top-down", "bool", "true", "Visit ops from the top first">,
    Option<"testConvergence", "test-convergence", "bool", "false", "Fail if a limit is reached">,
    Option<"regionSimplify", "region-simplify", "Level", "Level::Normal",
           "How far to simplify control flow", [{llvm::cl::values(
      clEnumValN(Level::Disabled, "disabled", "Not at all"),
      clEnumValN(Level::Normal, "normal", "Erase what is dead"),
      clEnumValN(Level::Aggressive, "aggressive", "As far as possible"))}]>,
    ListOption<"disablePatterns", "disable-patterns", "std::string",
               "The names of patterns to leave out">,
    ListOption<"enablePatterns", "enable-patterns", "std::string",
               "The names of the only patterns to use">,
  ]);
}

def ApplyRulesPass : Pass<"apply-rules"> {
  let summary = "Fold ops and apply the rewrite rules of the tool's .td files";
  let description = [{
    Applies the rules until nothing changes, and fails with the names of those that still fire if a
    limit comes first. The rules of the shipped dialects are used only if `sets` names them.
  }];
  let options = !listconcat(GreedyLimits, [
    ListOption<"sets", "sets", "std::string",
               "Only the rules of these files, named without .td, or of these RuleSet records">,
    ListOption<"disablePatterns", "disable-patterns", "std::string",
               "The names of rules to leave out">,
  ]);
}

def InlinePass : Pass<"inline"> {
  let summary = "Replace calls by the bodies that they call, and erase unused private functions";
  let description = [{
    Works on the calls and functions of any dialect that implements `Inliner`. A function that can
    reach itself through calls is not inlined.
  }];
  let options = [
    Option<"defaultPipeline", "default-pipeline", "std::string", "\"canonicalize\"",
           "The passes that simplify each function, before and after">,
    ListOption<"opPipelines", "op-pipelines", "std::string",
               "Other passes for the functions of one kind, as in func.func(cse)">,
    Option<"maxIterations", "max-iterations", "size_t", "4",
           "The most rounds, of which each may turn indirect calls into direct ones">,
    Option<"threshold", "inlining-threshold", "int64_t", "-1",
           "The largest callee, as a percentage of its caller; -1 for no limit">,
    Option<"maxGrowth", "max-growth", "size_t", "100000", "The most ops to add to one function">,
  ];
  let statistics = [
    Statistic<"numInlined", "inlined", "Calls that were inlined">,
    Statistic<"numErased", "erased", "Functions that were erased">,
  ];
}
