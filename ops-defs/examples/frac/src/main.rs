//! `frac-opt`: all of `odsgen-opt`, and the frac dialect.

fn main() -> std::process::ExitCode {
    odsgen_runtime::driver::main(frac::registry())
}
