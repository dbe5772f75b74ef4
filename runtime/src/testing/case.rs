//! One test file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::NeedsTool;
use crate::text::diff;
use crate::{Registry, driver};

pub(super) struct Case {
    /// Its path within the folder of tests.
    pub name: String,
    path: PathBuf,
    bytes: Vec<u8>,
    runs: Vec<Run>,
}

#[derive(Debug, PartialEq)]
struct Run {
    must_fail: bool,
    flags: Vec<String>,
}

impl Case {
    /// The cases in a folder and below it, by name.
    pub fn find(root: &Path) -> io::Result<Vec<Self>> {
        let (mut cases, mut folders) = (Vec::new(), vec![root.to_owned()]);
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir()? {
                let path = entry?.path();
                if path.is_dir() && !path.ends_with("include") {
                    folders.push(path);
                } else if path.extension().is_some_and(|extension| extension == "mlir") {
                    let name = path
                        .strip_prefix(root)
                        .unwrap_or(&path)
                        .to_string_lossy()
                        .replace('\\', "/");
                    let bytes = fs::read(&path)?;
                    let runs = runs(&String::from_utf8_lossy(&bytes), &folder.to_string_lossy());
                    cases.push(Self { name, path, bytes, runs });
                }
            }
        }
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(cases)
    }

    /// The outside tool that one of its flags starts.
    pub fn tool(&self, registry: &Registry) -> Option<&'static str> {
        let flags = self.runs.iter().flat_map(|run| &run.flags);
        let mut names = flags.filter_map(|flag| flag.trim_start_matches('-').split('=').next());
        names.find_map(|name| {
            let need = registry.items::<NeedsTool>().find(|need| need.flag == name)?;
            Some(need.tool)
        })
    }

    pub fn run(&self, registry: &Registry, blesses: bool) -> Result<(), String> {
        let mut printed = String::new();
        for Run { must_fail, flags } in &self.runs {
            let implied = ["--split-input-file", "--verify-diagnostics"]
                .into_iter()
                .take(if *must_fail { 1 } else { 2 });
            let output = driver::run(
                registry.clone(),
                implied.chain(flags.iter().map(String::as_str)),
                &self.bytes,
            );
            match (output.success, must_fail) {
                (true, true) => return Err("it was meant to fail, but did not".to_owned()),
                (false, false) => {
                    return Err(output.stderr.replace("<stdin>", &self.path.to_string_lossy()));
                }
                (_, true) => printed += &(output.stderr + &output.stdout),
                (_, false) => printed += &output.stdout,
            }
        }
        // Parts that fail as expected print nothing but the lines between them.
        if printed.lines().all(|line| line.is_empty() || line == "// -----") {
            printed.clear();
        }
        let path = self.path.with_extension("out");
        let expected = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        if expected == printed {
            return Ok(());
        }
        if !blesses {
            let diff = diff::unified(&expected, &printed);
            return Err(format!(
                "the output differs from {}:\n{diff}\nIf it is right, run again with BLESS=1.",
                path.display()
            ));
        }
        let written =
            if printed.is_empty() { fs::remove_file(&path) } else { fs::write(&path, printed) };
        written.map_err(|error| format!("cannot write '{}': {error}", path.display()))
    }
}

fn runs(text: &str, folder: &str) -> Vec<Run> {
    let lines = text
        .lines()
        .filter_map(|line| line.trim_start_matches(['\u{feff}', ' ']).strip_prefix("// RUN:"));
    let joined: String = lines
        .map(|line| line.trim_end().strip_suffix('\\').map_or(format!("{line}\n"), str::to_owned))
        .collect();
    let mut runs: Vec<_> = joined.lines().map(|command| parse_run(command, folder)).collect();
    if runs.is_empty() {
        runs.push(parse_run("--transform-interpreter", folder));
    }
    runs
}

fn parse_run(command: &str, folder: &str) -> Run {
    let (mut words, mut quote) = (vec![String::new()], None);
    for character in command.chars() {
        match (quote, character) {
            (None, '|') => break,
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, ' ' | '\t') => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(character)),
        }
    }
    words.retain(|word| !word.is_empty() && word != "%s" && word != "2>&1");
    let must_fail = words.first().is_some_and(|word| word == "not");
    let flags = words.iter().skip_while(|word| !word.starts_with('-'));
    Run { must_fail, flags: flags.map(|flag| flag.replace("%S", folder)).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_run_lines_of_lit() {
        let text = "// RUN: not my-opt %s -p='a(b c)' \\\n// RUN:   --x=%S/y 2>&1 | FileCheck %s\n// RUN: --cse\n";
        let run = |must_fail, flags: &[&str]| Run {
            must_fail,
            flags: flags.iter().map(|&flag| flag.into()).collect(),
        };
        assert_eq!(
            runs(text, "dir"),
            [run(true, &["-p=a(b c)", "--x=dir/y"]), run(false, &["--cse"])]
        );
        assert_eq!(runs("", "dir"), [run(false, &["--transform-interpreter"])]);
    }

    #[test]
    fn fails_on_other_output_and_on_unmet_expectations() {
        let run = |text: &str| {
            let case = Case {
                name: String::new(),
                path: "none.mlir".into(),
                bytes: text.into(),
                runs: runs(text, ""),
            };
            case.run(&Registry::new(), false).unwrap_err()
        };
        assert!(
            run("// RUN: --allow-unregistered-dialect\n\"a.b\"() : () -> ()")
                .contains("+  \"a.b\"() : () -> ()")
        );
        assert!(
            run("// RUN:\n// expected-error {{oh}}")
                .starts_with("none.mlir:2:4: error: expected error \"oh\"")
        );
        assert_eq!(run("// RUN: not"), "it was meant to fail, but did not");
    }
}
