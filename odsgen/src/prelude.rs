//! The `.td` files that are embedded in the crate, so that no LLVM is needed.

/// Pairs of include path and text, sorted by path.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

/// The text of the file with this include path, such as `mlir/IR/OpBase.td`.
pub(crate) fn get(path: &str) -> Option<&'static str> {
    FILES.binary_search_by_key(&path, |(path, _)| path).ok().map(|index| FILES[index].1)
}

pub(crate) fn paths() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(path, _)| *path)
}
