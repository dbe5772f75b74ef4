//! Embeds every file under `prelude/` in the crate.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=prelude");
    let mut paths = Vec::new();
    if Path::new("prelude").is_dir() {
        collect(Path::new("prelude"), "", &mut paths)?;
    }
    paths.sort();
    let mut table = String::from("&[\n");
    for path in paths {
        let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/prelude/", {path:?})"#);
        let _ = writeln!(table, "({path:?}, include_str!({file})),");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("prelude.rs"), table + "]\n")
}

fn collect(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{path}/"), paths)?;
        } else if path.ends_with(".td") {
            paths.push(path);
        }
    }
    Ok(())
}
