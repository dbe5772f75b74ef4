//! Passes.

use proc_macro2::TokenStream;

use super::Header;

/// The name in the header is its flag.
pub(crate) struct Pass {
    pub header: Header,
    pub anchor: Anchor,
    pub options: Vec<PassOption>,
    pub statistics: Vec<PassField>,
}

/// Each is the runtime's `Anchor` of the same name.
pub(crate) enum Anchor {
    Any,
    Op(String),
    Interface(String),
    Class(String),
}

/// An option or a statistic.
pub(crate) struct PassField {
    /// As the command line has it.
    pub name: String,
    pub rust: String,
    pub description: String,
}

pub(crate) struct PassOption {
    pub field: PassField,
    pub ty: OptionType,
    pub is_list: bool,
    /// The value in Rust, and as a user would write it. Without one, the field is an `Option`.
    pub default: Option<(TokenStream, String)>,
}

#[derive(Clone, Copy)]
pub(crate) enum OptionType {
    Bool,
    /// With its Rust type.
    Integer(&'static str),
    Float(&'static str),
    Text,
    /// A position among the model's `choices`.
    Choice(usize),
}

/// The enum of an option that takes one of some words.
pub(crate) struct Choice {
    pub rust: String,
    /// Each has the word as its name, and the variant.
    pub cases: Vec<PassField>,
}
