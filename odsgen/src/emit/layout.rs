//! Lays tokens out as readable Rust in one pass. The compiler quotes these lines in its errors, and
//! a general formatter would cost more than the rest of the generator together.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;

/// In `quote!`, the place of lines that are text already: see [`write_around`].
pub(super) const VERBATIM: Verbatim = Verbatim;

pub(super) struct Verbatim;

const VERBATIM_NAME: &str = "__odsgen_verbatim";

impl ToTokens for Verbatim {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        Ident::new(VERBATIM_NAME, Span::call_site()).to_tokens(tokens);
    }
}

/// Appends `tokens`, which are items, to `out`.
pub(crate) fn write(out: &mut String, tokens: TokenStream, depth: usize) {
    write_around(out, tokens, depth, &[]);
}

/// As [`write()`], with the next of `texts` for each [`VERBATIM`]. Each text ends its last line.
pub(super) fn write_around(out: &mut String, tokens: TokenStream, depth: usize, texts: &[&str]) {
    let mut layout = Layout { out, depth, at_line_start: true, texts };
    layout.sequence(tokens, Breaks::Everywhere);
    layout.end_line();
}

/// Documentation as lines of comments. It is half of a typical file, and costs far less as text.
pub(super) fn doc_comments(lines: &[String], depth: usize) -> String {
    let mut out = String::new();
    let indentation = "    ".repeat(depth);
    for line in lines {
        out.push_str(&indentation);
        // A comment cannot hold every character that a string can.
        if line.is_ascii() && !line.as_bytes().iter().any(u8::is_ascii_control) {
            out.extend([if line.is_empty() { "///" } else { "/// " }, line, "\n"]);
        } else {
            let line = format!(" {line}");
            write(&mut out, quote::quote!(#[doc = #line]), 0);
        }
    }
    out
}

/// `tokens` on one line.
pub(crate) fn line(tokens: TokenStream) -> String {
    let mut out = String::new();
    let mut layout = Layout { out: &mut out, depth: 0, at_line_start: false, texts: &[] };
    layout.sequence(tokens, Breaks::Nowhere);
    out
}

/// Where a sequence of tokens starts a new line.
#[derive(Clone, Copy, PartialEq)]
enum Breaks {
    Nowhere,
    /// After each row of a table, and not inside one.
    BetweenRows,
    /// After each statement, field or element, and inside each block.
    Everywhere,
}

/// What the last token means for the space before the next one.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// Nothing may come between: `&`, `.`, `::`, or the start of a group.
    Prefix,
    /// A name, a literal or a closed group: `(`, `[` and `<` attach to it.
    Operand,
    /// A keyword or an infix operator: a space follows, and `&`, `*`, `!` and `-` after it are
    /// prefixes.
    Operator,
    /// `#`, which starts an attribute.
    Hash,
}

struct Layout<'a> {
    out: &'a mut String,
    depth: usize,
    at_line_start: bool,
    texts: &'a [&'a str],
}

impl Layout<'_> {
    fn end_line(&mut self) {
        if !self.at_line_start {
            self.out.push('\n');
            self.at_line_start = true;
        }
    }

    fn start_token(&mut self, space: bool) {
        if self.at_line_start {
            for _ in 0..self.depth {
                self.out.push_str("    ");
            }
            self.at_line_start = false;
        } else if space {
            self.out.push(' ');
        }
    }

    fn sequence(&mut self, tokens: TokenStream, breaks: Breaks) {
        let broken = breaks == Breaks::Everywhere;
        let mut tokens = tokens.into_iter().peekable();
        let mut last = Last::Prefix;
        let mut generics = 0usize;
        let mut in_closure_head = false;
        let mut operator = String::new();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Ident(ident) if !self.texts.is_empty() && ident == VERBATIM_NAME => {
                    self.end_line();
                    self.out.push_str(self.texts[0]);
                    self.texts = &self.texts[1..];
                }
                TokenTree::Ident(ident) => {
                    self.start_token(last != Last::Prefix);
                    let start = self.out.len();
                    let _ = write!(self.out, "{ident}");
                    let is_keyword = matches!(
                        &self.out[start..],
                        "if" | "in" | "let" | "match" | "mut" | "return" | "for" | "else" | "use"
                    );
                    last = if is_keyword { Last::Operator } else { Last::Operand };
                }
                TokenTree::Literal(literal) => {
                    self.start_token(last != Last::Prefix);
                    let _ = write!(self.out, "{literal}");
                    last = Last::Operand;
                }
                TokenTree::Group(group) => {
                    let is_block = group.delimiter() == Delimiter::Brace;
                    self.start_token(
                        last == Last::Operator
                            || (is_block && (last == Last::Operand || self.out.ends_with('!'))),
                    );
                    self.group(group, broken);
                    let continues = match tokens.peek() {
                        Some(TokenTree::Punct(next)) => next.as_char() != '#',
                        Some(TokenTree::Ident(next)) => next == "else" || next == "as",
                        _ => false,
                    };
                    if broken && (last == Last::Hash || (is_block && !continues)) {
                        self.end_line();
                    }
                    last = Last::Operand;
                }
                TokenTree::Punct(mut punct) => {
                    operator.clear();
                    operator.push(punct.as_char());
                    while punct.spacing() == Spacing::Joint
                        && let Some(TokenTree::Punct(next)) = tokens.peek()
                        && joins(&operator, next.as_char())
                    {
                        punct = next.clone();
                        operator.push(punct.as_char());
                        tokens.next();
                    }
                    let after_operand = last == Last::Operand;
                    let spaced = last != Last::Prefix;
                    let (space, next) = match operator.as_str() {
                        "," | ";" | ":" => (false, Last::Operator),
                        "?" => (false, Last::Operand),
                        "#" => (spaced, Last::Hash),
                        "'" => (spaced, Last::Prefix),
                        "." | "::" | ".." | "..=" | "!" => (last == Last::Operator, Last::Prefix),
                        "<" if !after_operand
                            || self.ends_in_type_name()
                            || is_mark(tokens.peek(), '\'') =>
                        {
                            generics += 1;
                            (last == Last::Operator, Last::Prefix)
                        }
                        ">" | ">>" if generics > 0 => {
                            generics = generics.saturating_sub(operator.len());
                            (false, Last::Operand)
                        }
                        "|" if in_closure_head => {
                            in_closure_head = false;
                            (false, Last::Operator)
                        }
                        "|" | "&" | "*" | "-" if !after_operand => {
                            in_closure_head |= operator == "|";
                            (spaced, Last::Prefix)
                        }
                        _ => (spaced, Last::Operator),
                    };
                    // `a: ::b` and `A < -1` must not run together.
                    self.start_token(
                        space
                            || (operator.starts_with(['-', ':'])
                                && self.out.ends_with(['-', ':', '<'])),
                    );
                    self.out.push_str(&operator);
                    last = next;
                    let ends_element = operator == "," && generics == 0 && !in_closure_head;
                    if breaks != Breaks::Nowhere && (operator == ";" || ends_element) {
                        self.end_line();
                    }
                }
            }
        }
    }

    fn ends_in_type_name(&self) -> bool {
        let name = self.out.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
        name == "impl" || name.starts_with(char::is_uppercase)
    }

    fn group(&mut self, group: Group, may_break: bool) {
        let (delimiter, tokens) = (group.delimiter(), group.stream());
        // With the group gone, its tokens are moved instead of copied.
        drop(group);
        let (open, close) = match delimiter {
            Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace if may_break || tokens.is_empty() => ("{", "}"),
            Delimiter::Brace => ("{ ", " }"),
        };
        self.out.push_str(open);
        let starts_table = self.out.ends_with("= &[") || self.out.ends_with(": &[");
        let is_table = delimiter == Delimiter::Bracket && starts_table;
        if may_break && !tokens.is_empty() && (delimiter == Delimiter::Brace || is_table) {
            self.depth += 1;
            self.end_line();
            self.sequence(tokens, if is_table { Breaks::BetweenRows } else { Breaks::Everywhere });
            self.depth -= 1;
            self.end_line();
            self.start_token(false);
        } else {
            self.sequence(tokens, Breaks::Nowhere);
        }
        self.out.push_str(close);
    }
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

/// Whether `next` continues `operator`.
fn joins(operator: &str, next: char) -> bool {
    const BEFORE_EQUALS: [&str; 15] =
        ["=", "!", "<", ">", "+", "-", "*", "/", "%", "^", "&", "|", "<<", ">>", ".."];
    match next {
        '=' => BEFORE_EQUALS.contains(&operator),
        '>' => matches!(operator, "-" | "=" | ">"),
        '.' => matches!(operator, "." | ".."),
        ':' | '<' | '&' | '|' => operator.len() == 1 && operator.starts_with(next),
        _ => false,
    }
}
