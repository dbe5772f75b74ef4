//! POSIX extended regular expressions, for `!match` and `!instances`.

use regex_lite::{Regex, RegexBuilder};

/// Rewrites the places where POSIX and Rust's syntax differ, and compiles the result.
pub(super) fn compile(posix: &str) -> Result<Regex, String> {
    if posix.is_empty() || posix.starts_with('|') || posix.ends_with('|') && !posix.ends_with("\\|")
    {
        return Err("it has an empty alternative".into());
    }
    let (mut rust, mut rest) = (String::new(), posix);
    while let Some(character) = take(&mut rest) {
        match character {
            '\\' => match take(&mut rest).ok_or("it ends with a backslash")? {
                '1'..='9' => return Err("back-references are not supported".into()),
                escaped => push_literal(&mut rust, escaped),
            },
            '[' => bracket(&mut rest, &mut rust).ok_or("a `[` is not closed")?,
            '(' if rest.starts_with('?') => return Err("`?` has nothing to repeat".into()),
            '{' if !rest.starts_with(|next: char| next.is_ascii_digit()) => {
                push_literal(&mut rust, '{')
            }
            _ => rust.push(character),
        }
    }
    RegexBuilder::new(&rust).dot_matches_new_line(true).build().map_err(|error| error.to_string())
}

fn take(rest: &mut &str) -> Option<char> {
    let character = rest.chars().next()?;
    *rest = &rest[character.len_utf8()..];
    Some(character)
}

fn push_literal(rust: &mut String, character: char) {
    rust.push_str(&format!("\\x{{{:x}}}", character as u32));
}

/// Within brackets a backslash is an ordinary character, and so is a `]` that comes first.
fn bracket(rest: &mut &str, rust: &mut String) -> Option<()> {
    rust.push('[');
    if let Some(negated) = rest.strip_prefix('^') {
        rust.push('^');
        *rest = negated;
    }
    let mut is_first = true;
    loop {
        match take(rest)? {
            ']' if !is_first => break,
            '[' if rest.starts_with(':') => {
                let (class, after) = rest.split_once(":]")?;
                rust.extend(["[", class, ":]"]);
                *rest = after;
            }
            '-' if !is_first && !rest.starts_with(']') => rust.push('-'),
            character => push_literal(rust, character),
        }
        is_first = false;
    }
    rust.push(']');
    Some(())
}
