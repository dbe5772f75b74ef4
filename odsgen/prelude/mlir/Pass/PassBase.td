// Passes. Each becomes a struct of its options and statistics, for which you implement `RunPass`.

#ifndef MLIR_PASS_PASSBASE
#define MLIR_PASS_PASSBASE

// The field `varName`, which `arg=VALUE` sets. The type and the default are written as in C++. An
// enum lists its cases in the flags: `llvm::cl::values(clEnumValN(Mode::Fast, "fast", "..."))`.
class Option<string varName, string arg, string valueType, string default, string desc,
             string additionalFlags = ""> {
  string cppName = varName; string argument = arg; string description = desc;
  string type = valueType; string defaultValue = default;
  string additionalOptFlags = additionalFlags;
}

// A `Vec`, which `arg=A,B` adds to.
class ListOption<string varName, string arg, string valueType, string desc,
                 string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

// A counter, which `--mlir-pass-statistics` shows as `statName`.
class Statistic<string varName, string statName, string desc> {
  string cppName = varName; string name = statName; string description = desc;
}

class PassBase<string passArg, string base> {
  // Its flag, and its name in a pipeline.
  string argument = passArg;
  string summary = ""; string description = "";
  list<Option> options = []; list<Statistic> statistics = [];
  string baseClass = base;
  // Only C++ needs these: a pass is made by `Default`, and dialects are never loaded late.
  code constructor = ""; list<string> dependentDialects = [];
}

// Runs on the ops of one C++ class, such as "func::FuncOp", or on any op.
class Pass<string passArg, string operation = "">
    : PassBase<passArg, "::mlir::OperationPass<" # operation # ">">;

// Runs on the ops that have an interface.
class InterfacePass<string passArg, string interface>
    : PassBase<passArg, "::mlir::InterfacePass<" # interface # ">">;

#endif
