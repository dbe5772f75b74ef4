//! Each layer of `runtime` and `ops-defs` uses only the layers below it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The folders of a crate's `src`, lowest first. Those on one line may use each other.
type Layers = &'static [&'static [&'static str]];

const RUNTIME: Layers = &[
    &["ir"],
    &["interfaces", "verify", "text", "analysis"],
    &["rewrite"],
    &["transform"],
    &["evaluate"],
    &["driver", "testing"],
];

const OPS: Layers =
    &[&["interfaces"], &["dialects"], &["transforms"], &["extensions"], &["upstream"], &["bin"]];

/// A file, and the higher layer that it may name.
///
/// A table holds the parser and printer of a custom value as plain function pointers, so that
/// generated code can write two closures in a `static`. It never calls them.
const EXCEPTIONS: &[(&str, &str)] = &[("ir/schema/format.rs", "text")];

/// Files at the top of `src` only gather and re-export, so a path through one is followed.
struct Crate {
    layers: Layers,
    /// The layer of each re-exported name, by the top-level file's module (`""` for `lib.rs`).
    exports: HashMap<(String, String), String>,
}

impl Crate {
    fn read(source: &Path, layers: Layers) -> Self {
        let mut exports = HashMap::new();
        for file in rust_files(source).into_iter().filter(|file| file.parent() == Some(source)) {
            let stem = file.file_stem().unwrap().to_str().unwrap();
            let module = if stem == "lib" { "" } else { stem };
            for mut path in top_level_uses(tokens(&file)) {
                path.retain(|segment| segment != "crate" && segment != "self");
                if let [first, .., last] = &path[..] {
                    exports.insert((module.to_owned(), last.clone()), first.clone());
                }
            }
        }
        Self { layers, exports }
    }

    fn rank(&self, folder: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.contains(&folder))
    }

    /// The layer that a path from the crate's root ends up in.
    fn layer_of(&self, path: &[String]) -> Option<String> {
        let exported = |module: &str, name: &str| {
            let find = |name: &str| self.exports.get(&(module.to_owned(), name.to_owned()));
            find(name).or_else(|| find("*"))
        };
        let first = path.first()?;
        if self.rank(first).is_some() {
            return Some(first.clone());
        }
        let is_facade = self.exports.keys().any(|(module, _)| module == first);
        let next = if is_facade { exported(first, path.get(1)?) } else { exported("", first) };
        let next = next.filter(|&next| next != first)?;
        self.layer_of(&[next.clone(), path.last()?.clone()])
    }

    /// The higher layers that the file at `name` within `src` uses.
    fn upward_uses(&self, name: &str, code: TokenStream) -> Vec<String> {
        let mut module: Vec<_> = name.trim_end_matches(".rs").split('/').collect();
        module.pop_if(|last| *last == "mod");
        let Some(own) = self.rank(module[0]) else {
            assert!(!name.contains('/'), "{name} is in no layer");
            return Vec::new();
        };
        let mut found = Vec::new();
        for path in rooted_paths(code) {
            let steps_up = path.iter().take_while(|segment| *segment == "super").count();
            let from_root = match steps_up {
                0 => &path[1..],
                _ if steps_up >= module.len() => &path[steps_up..],
                _ => continue,
            };
            found.extend(self.layer_of(from_root).filter(|layer| self.rank(layer) > Some(own)));
        }
        found.sort();
        found.dedup();
        found
    }
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn tokens(file: &Path) -> TokenStream {
    fs::read_to_string(file).unwrap().parse().unwrap()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

/// The paths that `tokens` start with: one, or several if braces follow.
fn paths_at(tokens: &[TokenTree]) -> Vec<Vec<String>> {
    match tokens {
        [TokenTree::Ident(first), one, two, rest @ ..]
            if is_mark(one, ':') && is_mark(two, ':') =>
        {
            let mut paths = paths_at(rest);
            paths.iter_mut().for_each(|path| path.insert(0, first.to_string()));
            paths
        }
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inside: Vec<_> = group.stream().into_iter().collect();
            inside.split(|token| is_mark(token, ',')).flat_map(paths_at).collect()
        }
        [last, ..] => vec![vec![last.to_string()]],
        [] => Vec::new(),
    }
}

fn top_level_uses(code: TokenStream) -> Vec<Vec<String>> {
    let tokens: Vec<_> = code.into_iter().collect();
    let uses = (0..tokens.len()).filter(|&at| tokens[at].to_string() == "use");
    uses.flat_map(|at| paths_at(&tokens[at + 1..])).collect()
}

/// Every path that starts with `crate` or `super`. `$crate` is left out: it is part of the code
/// that a macro writes for its caller.
fn rooted_paths(code: TokenStream) -> Vec<Vec<String>> {
    let tokens: Vec<_> = code.into_iter().collect();
    let mut paths = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => paths.extend(rooted_paths(group.stream())),
            TokenTree::Ident(_) if at > 0 && is_mark(&tokens[at - 1], '$') => {}
            TokenTree::Ident(word)
                if word == "crate" || word == "odsgen_ops" || word == "super" =>
            {
                paths.extend(paths_at(&tokens[at..]));
            }
            _ => {}
        }
    }
    paths
}

fn source_of(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src")
}

fn wrong_way(package: &str, layers: Layers) -> Vec<(String, String)> {
    let source = source_of(package);
    let this = Crate::read(&source, layers);
    let mut found = Vec::new();
    for file in rust_files(&source) {
        let name = file.strip_prefix(&source).unwrap().to_string_lossy().replace('\\', "/");
        let layers = this.upward_uses(&name, tokens(&file));
        found.extend(layers.into_iter().map(|layer| (name.clone(), layer)));
    }
    found.sort();
    found
}

#[test]
fn the_runtime_points_one_way() {
    let found = wrong_way("runtime", RUNTIME);
    let found: Vec<_> = found.iter().map(|(file, layer)| (&file[..], &layer[..])).collect();
    assert_eq!(found, EXCEPTIONS, "each is a file, and the higher layer that it uses");
}

#[test]
fn the_shipped_ops_point_one_way() {
    assert_eq!(wrong_way("ops-defs", OPS), [], "each is a file, and the higher layer that it uses");
}

#[test]
fn a_wrong_import_is_seen_however_it_is_written() {
    let runtime = Crate::read(&source_of("runtime"), RUNTIME);
    let cases = [
        ("ir/op.rs", "use crate::text::Parser;", vec!["text"]),
        ("ir/op.rs", "use crate::{Op, driver::{self, Pass}};", vec!["driver"]),
        ("ir/op.rs", "fn f(cx: &mut crate::Rewriter) {}", vec!["rewrite"]),
        ("ir/op.rs", "use super::super::transform::Outcome;", vec!["transform"]),
        ("ir/mod.rs", "use super::verify;", vec!["verify"]),
        ("text/mod.rs", "use crate::hooks::{Fold, Verify};", vec!["rewrite"]),
        ("text/mod.rs", "use crate::{Op, Trait, schema::OpDef, verify};", vec![]),
    ];
    for (file, code, expected) in cases {
        assert_eq!(runtime.upward_uses(file, code.parse().unwrap()), expected, "{code}");
    }
}
