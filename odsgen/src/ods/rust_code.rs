//! Checks the syntax of the Rust in definitions, so that a mistake is shown in the `.td` file.

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream, Parser};

use super::Reader;
use crate::tablegen::Record;

/// Parsing recurses, at worst once for each character.
const MAX_LENGTH: usize = 16 << 10;

/// The tokens of `text`, or none if checking it is going to fail anyway.
pub(super) fn tokens(text: &str) -> TokenStream {
    if text.len() > MAX_LENGTH { TokenStream::new() } else { text.parse().unwrap_or_default() }
}

impl Reader<'_> {
    /// An expression in which `$_self` has become `__self`, which has the same length.
    pub(super) fn rust_expression(&mut self, record: Record, field: &str) -> Option<TokenStream> {
        self.rust(record, field, |input| syn::Expr::parse(input).map(drop))
    }

    /// As [`Self::rust_expression`], for a `text` in which the caller has replaced the field's
    /// `$`s.
    pub(super) fn rust_expression_of(
        &mut self,
        record: Record,
        field: &str,
        text: String,
    ) -> Option<TokenStream> {
        self.rust_text(record, field, text, |input| syn::Expr::parse(input).map(drop))
    }

    pub(super) fn rust_type(&mut self, record: Record, field: &str) -> Option<TokenStream> {
        self.rust(record, field, |input| syn::TypePath::parse(input).map(drop))
    }

    pub(super) fn rust_statements(&mut self, record: Record, field: &str) -> Option<TokenStream> {
        self.rust(record, field, |input| syn::Block::parse_within(input).map(drop))
    }

    /// The tokens of a field, if they are in this grammar.
    pub(super) fn rust(
        &mut self,
        record: Record,
        field: &str,
        grammar: fn(ParseStream) -> syn::Result<()>,
    ) -> Option<TokenStream> {
        let text = record.string(field)?.replace("$_self", "__self");
        self.rust_text(record, field, text, grammar)
    }

    fn rust_text(
        &mut self,
        record: Record,
        field: &str,
        text: String,
        grammar: fn(ParseStream) -> syn::Result<()>,
    ) -> Option<TokenStream> {
        let (range, message) = if text.len() > MAX_LENGTH {
            (
                0..0,
                "it is too long for a definition; move it to a function in a `.rs` file".to_owned(),
            )
        } else {
            match text.parse::<TokenStream>() {
                Err(error) => (
                    error.span().byte_range(),
                    "a bracket or a quote is not closed, or closes nothing".to_owned(),
                ),
                Ok(tokens) => match grammar.parse2(tokens.clone()) {
                    Ok(()) => return Some(tokens),
                    // An error at the end of the input has no place of its own.
                    Err(error) if error.span().byte_range().is_empty() => {
                        (text.trim_end().len().saturating_sub(1)..0, error.to_string())
                    }
                    Err(error) => (error.span().byte_range(), error.to_string()),
                },
            }
        };
        let start = (0..=range.start.min(text.len()))
            .rfind(|&start| text.is_char_boundary(start))
            .unwrap_or(0);
        let end = range.end.max(start + text[start..].chars().next().map_or(0, char::len_utf8));
        self.error(record.error_at(
            record.span_in_string(field, start..end),
            format!("invalid Rust: {message}"),
        ));
        None
    }
}
