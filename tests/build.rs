//! Generates the test extension, and the crate that a reader of the tutorial ends up with.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "tests/it/markdown.rs"]
mod markdown;

fn main() -> Result<(), Box<dyn Error>> {
    odsgen::compile("src/extension/extension.td")?;
    // It leaves some hooks unwritten on purpose.
    odsgen::Config::new()
        .allow("rules")
        .allow("optional-hooks")
        .allow("builders")
        .compile("src/rules/rules.td")?;
    odsgen::compile("tests/it/clashing.td")?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    follow_tutorial("ops.td.in", "tablegen", &out.join("ops.td"))?;
    follow_tutorial("lib.rs.in", "rust", &out.join("tutorial_lib.rs"))?;
    Ok(odsgen::compile(out.join("ops.td"))?)
}

/// Writes a file of `odsgen new lab`, followed by the tutorial's blocks in `language`.
fn follow_tutorial(template: &str, language: &str, path: &Path) -> Result<(), Box<dyn Error>> {
    let read = |path: &str| {
        println!("cargo::rerun-if-changed={path}");
        fs::read_to_string(path)
    };
    let start =
        read(&format!("../odsgen/templates/starter/{template}"))?.replace("{{prefix}}", "lab");
    // An included file may not have inner comments.
    let text = start.replace("//!", "//")
        + &markdown::blocks(&read("../docs/tutorial.md")?, language).concat();
    // A file that is written during the build would look changed to the next one.
    if fs::read_to_string(path).ok().as_ref() != Some(&text) {
        fs::write(path, text)?;
    }
    Ok(())
}
