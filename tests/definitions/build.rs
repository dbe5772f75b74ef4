//! Generates one dialect from several roots, and imports another.

use odsgen::Config;

fn main() -> odsgen::Result<()> {
    // The same tests must pass with LLVM's headers in the place of the prelude.
    println!("cargo::rerun-if-env-changed=LLVM_INCLUDE_DIR");
    let config =
        std::env::var_os("LLVM_INCLUDE_DIR").into_iter().fold(Config::new(), Config::include_dir);
    config.compile_all(
        ["values", "shapes", "syntax", "names", "script"].map(|name| format!("td/{name}.td")),
    )?;
    config.import(true).compile("td/foreign.td")
}
