//! Runs the grammar over a run of tokens, and explains where it stops.

use std::sync::Mutex;

use pest::Parser;

use super::ast::Statement;
use super::token::{self, Token};
use super::tree::{Match, TreeBuilder};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceMap, Span};
use crate::tablegen::limits;
use crate::tablegen::symbols::Symbols;

#[derive(pest_derive::Parser)]
#[grammar = "tablegen/syntax/grammar.pest"]
struct Grammar;

pub(super) fn parse(
    tokens: &[Token],
    symbols: &mut Symbols,
    sources: &SourceMap,
) -> Result<Vec<Statement>, Diagnostic> {
    let letters = letters(tokens)?;
    let Ok(pairs) = Grammar::parse(Rule::file, &letters) else {
        return Err(explain(tokens, &letters, sources));
    };
    // A flat array is much quicker to walk than pest's reference-counted pairs.
    let mut matches = Vec::<Match>::with_capacity(tokens.len());
    let mut open = Vec::new();
    for event in pairs.tokens() {
        match event {
            pest::Token::Start { rule, pos } => {
                open.push(matches.len());
                matches.push(Match { rule, start: pos.pos(), end: 0, after: 0 });
            }
            pest::Token::End { pos, .. } => {
                let after = matches.len();
                let closed = open.pop().unwrap_or_default();
                let closed = &mut matches[closed];
                (closed.end, closed.after) = (pos.pos(), after);
            }
        }
    }
    Ok(TreeBuilder { tokens, matches: &matches, symbols }.file())
}

/// The text that the grammar reads. Refuses nesting that would overflow the stack of a recursive
/// parser.
fn letters(tokens: &[Token]) -> Result<String, Diagnostic> {
    let mut letters = String::with_capacity(tokens.len());
    // `in`, `then` and `else` nest a statement without a bracket, until that statement ends.
    let mut depth = 0;
    let mut floor = 0;
    let mut outer = Vec::new();
    let mut previous = 0;
    for token in tokens {
        if matches!(previous, b';' | b'}') && token::STATEMENT_STARTS.contains(&token.letter) {
            depth = floor;
        }
        match token.letter {
            b'(' | b'[' | b'{' | b'<' => {
                outer.push((depth, floor));
                depth += usize::from(!matches!(previous, token::IN | token::THEN | token::ELSE));
                floor = depth;
            }
            b')' | b']' | b'}' | b'>' => (depth, floor) = outer.pop().unwrap_or((depth, floor)),
            token::IN | token::THEN => depth += 1,
            _ => {}
        }
        if depth > limits::NESTING {
            return Err(Diagnostic::error(
                token.span,
                format!("nesting is deeper than {} levels", limits::NESTING),
            ));
        }
        letters.push(token.letter as char);
        previous = token.letter;
    }
    Ok(letters)
}

/// The index of the first token that fits no rule, and the letters that would have fitted.
fn expectations(letters: &str) -> (usize, Vec<u8>) {
    // pest gathers these details only while a process-wide switch is on, and is slower then.
    static SWITCH: Mutex<()> = Mutex::new(());
    let _guard = SWITCH.lock();
    pest::set_error_detail(true);
    let attempts =
        Grammar::parse(Rule::file, letters).err().and_then(|error| error.parse_attempts());
    pest::set_error_detail(false);
    attempts.map_or((0, Vec::new()), |attempts| {
        let expected = attempts
            .expected_tokens()
            .iter()
            .filter_map(|token| token.to_string().bytes().next())
            .collect();
        (attempts.max_position, expected)
    })
}

fn explain(tokens: &[Token], letters: &str, sources: &SourceMap) -> Diagnostic {
    let (at, expected) = expectations(letters);
    let found = tokens.get(at);
    let previous = at.checked_sub(1).map(|index| &tokens[index]);
    let after_previous =
        previous.map_or_else(Span::default, |token| Span { start: token.span.end, ..token.span });
    let wanted = describe_expected(&expected);
    let Some(found) = found else {
        let error = Diagnostic::error(
            after_previous,
            format!("expected {wanted}, found the end of the file"),
        );
        return unclosed(tokens)
            .into_iter()
            .fold(error, |error, open| error.secondary(open, "this is never closed"));
    };
    let text = sources.text(found.span);
    let shown = if matches!(found.letter, token::STRING | token::CODE) {
        "a string".into()
    } else {
        format!("`{text}`")
    };
    let message = format!("expected {wanted}, found {shown}");
    let line = |span| sources.file(span).map(|file| file.line(span));
    if expected.contains(&b';') && line(after_previous) != line(found.span) {
        return Diagnostic::error(after_previous, message)
            .label("a `;` may be missing here")
            .secondary(found.span, "");
    }
    let error = Diagnostic::error(found.span, message);
    let next = tokens.get(at + 1).map_or("", |token| sources.text(token.span));
    let wants_statement = expected.contains(&b'D');
    match (previous.map(|token| token.letter), found.letter) {
        (Some(b','), b')' | b'>' | b'}' | b';' | b'{') => error.help("remove the trailing comma"),
        (Some(b'}'), b';') if wants_statement => {
            error.help("a body in braces does not end with a semicolon")
        }
        (_, b'#') if next == "include" || next.is_empty() => {
            error.help("write `include` without a `#`")
        }
        (_, b'#') if wants_statement => error.note(
            "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each \
             first on its line",
        ),
        (_, b'C' | b'P' | b'S' | b'Y') if wants_statement => {
            error.note(format!("a multiclass cannot hold a `{text}`"))
        }
        (Some(b'{'), b'}') if wants_statement => {
            error.note("a multiclass must contain at least one def")
        }
        (_, token::IDENTIFIER) if wants_statement => {
            error.suggest(text, token::KEYWORDS.iter().map(|keyword| keyword.0).chain(["include"]))
        }
        (Some(token::IDENTIFIER), b'=') if expected == [token::IDENTIFIER] => {
            error.help("set a field with `let name = value;`, or declare one with its type")
        }
        _ if expected.contains(&token::IDENTIFIER) && is_reserved(text) => {
            error.note(format!("`{text}` is a reserved word"))
        }
        _ => error,
    }
}

fn describe_expected(expected: &[u8]) -> String {
    let (mut rest, mut names) = (expected.to_vec(), Vec::new());
    // Each group is named as a whole when its first letter is expected.
    let groups: [(&[u8], Option<&str>); 4] = [
        (b"?incbs!o[({", Some("a value")),
        (b"tiZBQ", Some("a type")),
        (b".#[<{s", None),
        (b"~-n", None),
    ];
    if expected.contains(&b'D') {
        rest.retain(|letter| !token::STATEMENT_STARTS.contains(letter));
        names.push("a statement".to_owned());
    } else if expected.contains(&b'L') {
        return "a field, `let`, `defvar`, `assert`, `dump` or `}`".into();
    }
    for (letters, name) in groups {
        if expected.contains(&letters[0]) {
            rest.retain(|letter| !letters.contains(letter));
            names.extend(name.map(str::to_owned));
        }
    }
    names.extend(rest.into_iter().map(token::describe));
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => "something else".into(),
    }
}

/// The innermost bracket that is still open at the end.
fn unclosed(tokens: &[Token]) -> Option<Span> {
    let mut open = Vec::new();
    for token in tokens {
        match token.letter {
            b'(' | b'[' | b'{' | b'<' => open.push(token.span),
            b')' | b']' | b'}' | b'>' => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}

fn is_reserved(text: &str) -> bool {
    token::reserved_words().any(|(word, ..)| word == text)
}
