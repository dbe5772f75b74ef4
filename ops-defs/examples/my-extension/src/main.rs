//! `my-extension-opt`: all of `odsgen-opt`, and this extension.

fn main() -> std::process::ExitCode {
    let mut registry = odsgen_ops::registry();
    my_extension::register(&mut registry);
    odsgen_runtime::driver::main(registry)
}
