//! `odsgen new --from`: a crate for definitions that exist, and stay where they are.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use heck::ToSnakeCase;
use quote::quote;

use super::{Files, fill, is_free, path_from};
use crate::cli::options::Options;
use crate::diagnostic::Result;
use crate::emit::{self, layout};
use crate::{Config, Edition, ods};

/// The files of the crate in `folder`, and the shipped dialects that its definitions define anew.
pub(super) fn files(options: &Options, folder: &Path) -> Result<(Files, Vec<String>)> {
    let mut config = Config::new().edition(Edition::V2).import(options.import);
    let mut settings = vec![quote!(edition(odsgen::Edition::V2))];
    settings.extend(options.import.then(|| quote!(import(true))));
    for include_dir in &options.include_dirs {
        let path = path_from(folder, include_dir)?;
        settings.push(quote!(include_dir(#path)));
        config = config.include_dir(include_dir);
    }
    for name in &options.macros {
        settings.push(quote!(define(#name)));
        config = config.define(name);
    }
    let modules = module_names(&options.definitions);
    let mut roots = Vec::new();
    for (file, module) in options.definitions.iter().zip(&modules) {
        let root = path_from(folder, file)?;
        let module = format!("crate::{module}");
        settings.push(quote!(module(#root, #module)));
        config = config.module(file, module);
        roots.push(root);
    }
    let run = config.run(&options.definitions, |model| {
        let dialects = model.dialects.iter().map(|dialect| dialect.header.name.clone());
        let redefined: Vec<_> = dialects.filter(|name| ods::is_shipped_dialect(name)).collect();
        (emit::skeleton(model), redefined, emit::promised_interfaces(model))
    })?;
    let mut files = Files::new();
    let mut redefined = Vec::new();
    let mut promised = Vec::new();
    for (module, (text, dialects, interfaces)) in modules.iter().zip(run.outputs) {
        files.push((format!("src/{module}.rs"), text));
        redefined.extend(dialects);
        promised.extend(interfaces);
    }
    promised.sort();
    promised.dedup();
    let promised = promised.iter().filter(|_| !options.import);
    settings.extend(promised.map(|name| quote!(optional_interface(#name))));
    settings.push(quote!(compile_all([#(#roots),*])));

    let calls: Vec<_> = settings.into_iter().map(|call| layout::line(quote!(.#call))).collect();
    let lines = |line: fn(&String) -> String| Vec::from_iter(modules.iter().map(line)).join("\n");
    let declarations = lines(|module| format!("pub mod {module};"));
    let registrations = lines(|module| format!("    {module}::register(&mut registry);"));
    let library = [("modules", &declarations), ("registrations", &registrations)];
    let rest = [
        ("build.rs", super::build_script(&calls)),
        ("src/lib.rs", fill(template!("from/lib.rs"), &library)),
        ("tests/cases/sample.mlir", template!("from/sample.mlir").to_owned()),
        ("tests/cases/sample.out", template!("from/sample.out").to_owned()),
    ];
    files.extend(rest.map(|(path, text)| (path.to_owned(), text)));
    Ok((files, redefined))
}

/// A module for each file, named after it.
fn module_names(files: &[PathBuf]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |file: &PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_snake_case();
        let stem: String = stem.chars().filter(char::is_ascii).collect();
        let numbered = (1..).map(|number| format!("ops_{stem}{number}"));
        let mut candidates = std::iter::once(stem.clone()).chain(numbered);
        candidates.find(|name| is_free(name) && taken.insert(name.clone())).unwrap_or_default()
    };
    files.iter().map(name).collect()
}
