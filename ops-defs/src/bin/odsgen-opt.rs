//! Reads MLIR, runs passes and transform scripts on it, and prints the result.

fn main() -> std::process::ExitCode {
    odsgen_runtime::driver::main(odsgen_ops::registry())
}
