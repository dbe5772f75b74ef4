//! Parts a text that neither tool can read whole: the sequences are for us, and the rest is for
//! `mlir-opt`.
//!
//! Each part is the text with the other blanked out, so lines and columns stay as they are.

use std::iter::Peekable;
use std::ops::Range;

use odsgen_runtime::Context;

use super::portable::{STAND_IN, mentions_rust_only};

const SEQUENCES: [&str; 3] =
    ["transform.named_sequence", "transform.sequence", "transform.with_pdl_patterns"];

/// The bare words that may stand between the name of a sequence op and its body.
const HEADER_WORDS: [&str; 5] = ["attributes", "failures", "nested", "private", "public"];

pub struct Parts {
    /// The text with an empty, marked module for each sequence.
    pub payload: String,
    /// The sequences, and the aliases.
    pub script: String,
}

/// `None` unless some sequence uses what only this tool knows.
pub fn cut(cx: &Context, text: &str) -> Option<Parts> {
    let (sequences, aliases) = Scanner { text, tokens: Tokens::of(text).peekable(), end: 0 }.scan();
    let is_ours = |range: &&Range<usize>| mentions_rust_only(cx, &text[(*range).clone()]);
    sequences.iter().chain(&aliases).find(is_ours)?;
    let stand_in = format!("builtin.module attributes {{{STAND_IN}}} {{}}");
    let gone = sequences.iter().map(|range| (range, stand_in.as_str()));
    let mut gone: Vec<_> =
        gone.chain(aliases.iter().filter(is_ours).map(|range| (range, ""))).collect();
    gone.sort_by_key(|(range, _)| range.start);
    let (mut payload, mut at) = (String::new(), 0);
    for (range, replacement) in gone {
        let blanks = blank(&text[range.clone()]);
        let covered = blanks.find('\n').unwrap_or(blanks.len()).min(replacement.len());
        payload.extend([&text[at..range.start], replacement, &blanks[covered..]]);
        at = range.end;
    }
    payload += &text[at..];
    let mut kept: Vec<_> = sequences.into_iter().chain(aliases).collect();
    kept.sort_by_key(|range| range.start);
    let (mut script, mut at) = (String::new(), 0);
    for range in kept {
        script.extend([&blank(&text[at..range.start]), &text[range.clone()]]);
        at = range.end;
    }
    Some(Parts { payload, script })
}

/// `mlir-opt` complains of unmet `expected-*` comments even without `--verify-diagnostics`.
pub fn without_comments(text: &str) -> String {
    let (mut plain, mut at) = (String::with_capacity(text.len()), 0);
    for token in Tokens::of(text) {
        plain.extend([&blank(&text[at..token.start]), &text[token.clone()]]);
        at = token.end;
    }
    plain + &blank(&text[at..])
}

fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

/// Words with their sigils, strings, `->`, and single characters. Comments are skipped.
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, at: 0 }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let mut rest = self.text[self.at..].trim_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
        }
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || "_.$".contains(letter);
        let (first, mut is_escaped) = (rest.chars().next()?, false);
        let closes = |letter: char| {
            !std::mem::replace(&mut is_escaped, false) && {
                is_escaped = letter == '\\';
                letter == '"' || letter == '\n'
            }
        };
        let length = match first {
            '"' => rest[1..].find(closes).map_or(rest.len(), |at| at + 2),
            '-' if rest.starts_with("->") => 2,
            _ if is_word(first) || "!#@%^".contains(first) => {
                rest[1..].find(|letter| !is_word(letter)).map_or(rest.len(), |at| at + 1)
            }
            _ => first.len_utf8(),
        };
        let start = self.text.len() - rest.len();
        self.at = start + length;
        Some(start..self.at)
    }
}

struct Scanner<'a> {
    text: &'a str,
    tokens: Peekable<Tokens<'a>>,
    /// The end of the last token that was taken.
    end: usize,
}

impl<'a> Scanner<'a> {
    /// The next token; empty at the end.
    fn peek(&mut self) -> &'a str {
        self.tokens.peek().map_or("", |range| &self.text[range.clone()])
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.end = self.tokens.next().map_or(self.end, |range| range.end);
        token
    }

    /// Takes a token; if that opens a bracket, all up to its end. Angles pair up only outside other
    /// brackets.
    fn take_group(&mut self) {
        let (mut brackets, mut angles) = (0, 0);
        loop {
            match self.take() {
                "(" | "[" | "{" => brackets += 1,
                ")" | "]" | "}" => brackets -= 1,
                "<" if brackets == 0 => angles += 1,
                ">" if brackets == 0 => angles -= 1,
                "" => return,
                _ => {}
            }
            if brackets <= 0 && angles <= 0 {
                return;
            }
        }
    }

    /// Where the sequences are, and where the alias definitions.
    fn scan(mut self) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
        let mut sequences = Vec::new();
        let mut aliases = Vec::new();
        let mut depth = 0;
        let mut previous = "";
        while let Some(start) = self.tokens.peek().map(|range| range.start) {
            let token = self.take();
            let is_generic = token.starts_with('"') && self.peek() == "(";
            let name = if is_generic { token.trim_matches('"') } else { token };
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ if previous != "=" && SEQUENCES.contains(&name) => {
                    if is_generic {
                        self.generic_sequence()
                    } else {
                        self.custom_sequence()
                    }
                    if self.peek() == "loc" {
                        self.take();
                        self.take_group();
                    }
                    sequences.push(start..self.end);
                }
                _ if depth == 0 && token.starts_with(['#', '!']) && self.peek() == "=" => {
                    self.alias();
                    aliases.push(start..self.end);
                }
                _ => {}
            }
            previous = token;
        }
        (sequences, aliases)
    }

    fn generic_sequence(&mut self) {
        while !["->", ""].contains(&self.peek()) {
            self.take_group();
        }
        self.take();
        self.take_group();
    }

    fn custom_sequence(&mut self) {
        let mut previous = "";
        loop {
            let token = self.peek();
            let starts_op = token.starts_with(|letter: char| {
                letter.is_ascii_alphabetic() || "\"%#".contains(letter)
            });
            if token.is_empty()
                || token == "}"
                || (starts_op && !HEADER_WORDS.contains(&token) && previous != "@")
            {
                return;
            }
            self.take_group();
            if token == "{" && previous != "attributes" && self.peek() != "{" {
                return;
            }
            previous = token;
        }
    }

    /// A definition ends with the line on which its brackets are closed.
    fn alias(&mut self) {
        self.take();
        self.take_group();
        while self.tokens.peek().is_some_and(|next| !self.text[self.end..next.start].contains('\n'))
        {
            self.take_group();
        }
    }
}
