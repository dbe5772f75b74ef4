//! Text to syntax trees: the lexer, the preprocessor, and the pest grammar over their tokens.

pub(super) mod ast;
mod directives;
mod lexer;
mod parser;
mod preprocess;
mod token;
mod tree;

pub(super) use preprocess::{Reader, TranslationUnit};
