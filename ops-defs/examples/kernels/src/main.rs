//! `kernels-opt`: all of `odsgen-opt`, and this extension.

fn main() -> std::process::ExitCode {
    odsgen_runtime::driver::main(kernels::registry())
}
