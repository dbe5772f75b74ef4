//! Generates one dialect from several roots, and imports another.

fn main() -> odsgen::Result<()> {
    let roots = ["values", "shapes", "syntax", "names", "script"].map(|name| format!("td/{name}.td"));
    odsgen::Config::new().compile_all(roots)?;
    odsgen::Config::new().import(true).compile("td/foreign.td")
}
