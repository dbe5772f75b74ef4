//! The flags that only `mlir-opt` has, and what to do without them.

const PIPE: &str = "pipe the output through mlir-opt with that flag";
const TRACE: &str = "use --trace, or --mlir-print-ir-after-all";
const OWN_TOOL: &str = "build a tool with `odsgen new --from OPS.td`, or name a tool or script \
    that loads it with --upstream=MLIR_OPT";

/// How the names of some flags start, and the advice for them. The first that fits counts.
const ADVICE: &[(&str, &str)] = &[
    ("debug-only", TRACE),
    ("dump-pass-pipeline", "--mlir-timing lists the passes that ran"),
    ("elide-resource-data-from-bytecode", PIPE),
    ("emit-bytecode", PIPE),
    ("irdl-file", OWN_TOOL),
    ("load-dialect-plugin", OWN_TOOL),
    ("load-pass-plugin", OWN_TOOL),
    ("log-actions-to", TRACE),
    ("log-mlir-actions-filter", TRACE),
    ("mlir-debug-counter", TRACE),
    ("mlir-diagnostic-verbosity-level", "leave it out: every diagnostic is shown"),
    ("mlir-disable-diagnostic-notes", "leave it out: notes are always shown"),
    ("mlir-elide-", PIPE),
    ("mlir-enable-debugger-hook", TRACE),
    ("mlir-generate-reproducer", "save the IR that --mlir-print-ir-before shows"),
    ("mlir-output-format", "leave it out: reports are text"),
    ("mlir-pass-pipeline-", "save the IR that --mlir-print-ir-before shows"),
    ("mlir-pass-statistics-display", "use --mlir-pass-statistics alone"),
    ("mlir-pretty-debuginfo", PIPE),
    ("mlir-print-debug-counter", TRACE),
    ("mlir-print-ir-module-scope", "leave it out: a dump shows the op that its pass ran on"),
    ("mlir-print-ir-tree-dir", "redirect standard error, where the dumps go"),
    ("mlir-print-stacktrace-on-diagnostic", TRACE),
    ("mlir-print-unique-ssa-ids", PIPE),
    ("mlir-print-value-users", PIPE),
    ("mlir-timing-display", "use --mlir-timing alone"),
    ("mlir-use-nameloc-as-prefix", PIPE),
    ("print-pipeline-passes", "--mlir-timing lists the passes that ran"),
    ("profile-actions-to", "use --mlir-timing, or --trace"),
    ("remark-format", "leave it out: remarks are diagnostics"),
    ("remark-policy", "leave it out: remarks are diagnostics"),
    ("remarks-", "leave it out: remarks are diagnostics"),
    ("run-reproducer", "give the file's pipeline with --pass-pipeline"),
];

/// The error for `--name`, if it is such a flag.
pub(super) fn refusal(name: &str) -> Option<String> {
    let name_or_alias = if name == "debug" { "debug-only" } else { name };
    let (_, advice) = ADVICE.iter().find(|(start, _)| name_or_alias.starts_with(start))?;
    Some(format!("'--{name}' is a flag that only mlir-opt has; {advice}"))
}
