//! Generates one dialect from several roots, and imports another.

use odsgen::{Config, Edition};

fn main() -> odsgen::Result<()> {
    // The same tests must pass with LLVM's headers in the place of the prelude.
    println!("cargo::rerun-if-env-changed=LLVM_INCLUDE_DIR");
    let config =
        std::env::var_os("LLVM_INCLUDE_DIR").into_iter().fold(Config::new(), Config::include_dir);
    // These definitions skip things on purpose.
    let kinds = ["class-code", "native-traits", "optional-hooks", "unknown-types", "builders"];
    let config = kinds.into_iter().fold(config, Config::allow);
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    for (folder, edition) in [("first", Edition::V1), ("second", Edition::V2)] {
        let config = config.clone().edition(edition).out_dir(out.join(folder));
        config.compile_all(["td/methods.td", "td/builders.td"])?;
    }
    config.compile_all(
        ["values", "shapes", "syntax", "names", "script"].map(|name| format!("td/{name}.td")),
    )?;
    let config = config.import(true).allow("imported-hooks");
    config.compile("td/foreign.td")?;
    config.edition(Edition::V2).compile("td/remote.td")
}
