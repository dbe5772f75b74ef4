//! `odsgen-test-opt`: all of `odsgen-opt`, and the test extension.

fn main() -> std::process::ExitCode {
    odsgen_runtime::driver::main(odsgen_tests::registry())
}
