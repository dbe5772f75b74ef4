//! Generates the test extension.

fn main() -> odsgen::Result<()> {
    odsgen::compile("src/extension/extension.td")?;
    odsgen::compile("tests/it/clashing.td")
}
