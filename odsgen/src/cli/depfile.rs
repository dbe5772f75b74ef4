//! The rule that `-d` writes, in the part of Make's syntax that Ninja reads alike.

use std::path::Path;

use crate::diagnostic::{Error, Result};

/// Marks that one of the two tools takes for syntax, and that no escape hides from both.
const RESERVED: &str = ";=|*?[<>^`";

/// A rule which says that `target` depends on `inputs`.
pub(super) fn rule<'a>(target: &Path, inputs: impl Iterator<Item = &'a Path>) -> Result<String> {
    let mut rule = escaped(target)?;
    // These would make it a pattern rule, or one with grouped targets.
    if let Some(mark) = rule.matches('%').next().or(rule.ends_with('&').then_some("&")) {
        return Err(refusal(target, format_args!("the `{mark}` in a target")));
    }
    rule.push(':');
    for input in inputs {
        rule.push(' ');
        rule += &escaped(input)?;
    }
    Ok(rule + "\n")
}

fn escaped(path: &Path) -> Result<String> {
    let text = path.to_str().ok_or_else(|| refusal(path, "the bytes that are not UTF-8"))?;
    if text.starts_with('~') {
        return Err(refusal(path, "the `~` at its start"));
    }
    if let Some(last) = text.chars().last().filter(|last| ":)\\".contains(*last)) {
        return Err(refusal(path, format_args!("the `{last}` at its end")));
    }
    let mut escaped = String::new();
    for mark in text.chars() {
        match mark {
            _ if mark.is_ascii_control() || RESERVED.contains(mark) => {
                return Err(refusal(path, format_args!("its `{}`", mark.escape_debug())));
            }
            ' ' | '#' | ':' | '$' if escaped.ends_with('\\') => {
                return Err(refusal(path, format_args!("the backslash before its `{mark}`")));
            }
            ' ' | '#' | ':' => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(mark);
    }
    Ok(escaped)
}

fn refusal(path: &Path, what: impl std::fmt::Display) -> Error {
    Error::message(format_args!(
        "cannot list `{}` in a dependency file: Make or Ninja would misread {what}",
        path.display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(target: &str, input: &str) -> Result<String, String> {
        rule(Path::new(target), [Path::new(input)].into_iter()).map_err(|error| error.to_string())
    }

    #[test]
    fn marks_are_escaped() {
        let expected = "o\\:ut: a\\ b\\#c$$d\\:e\\f%(é).td\n";
        assert_eq!(check("o:ut", "a b#c$d:e\\f%(é).td").as_deref(), Ok(expected));
    }

    #[test]
    fn a_path_that_no_escape_serves_is_refused_by_name() {
        for path in ["a;b", "a=b", "a|b", "a*", "a[1]", "a\tb", "a\nb", "~a", "a:", "a(b)", "a\\ b"]
        {
            let error = check("out", path).unwrap_err();
            assert!(error.contains(&format!("cannot list `{path}`")), "{error}");
        }
        assert!(check("a%", "in").unwrap_err().ends_with("the `%` in a target"));
    }
}
