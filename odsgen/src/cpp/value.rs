//! Typed pieces of Rust, and C++'s implicit conversions between them.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::{CppType, Outcome, untranslated};

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    /// A block, an `if`, a cast or arithmetic on floats and bits.
    Loose,
    Or,
    And,
    Comparison,
    Prefix,
    Postfix,
}

/// A Rust expression. A list is anything that can be indexed with `[..]`.
///
/// Interpolated in `quote!`, it brings its own parentheses where it needs them.
#[derive(Clone)]
pub(super) struct Value {
    /// The expression with no parentheses round it.
    pub rust: TokenStream,
    precedence: Precedence,
    pub ty: CppType,
    /// The C++ class, where it says more than `ty`. A list or an optional has that of its elements.
    pub class: Option<String>,
    /// Whether it is a `Vec` that borrows from no local variable.
    is_owned: bool,
}

impl ToTokens for Value {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.at_least(Precedence::Postfix));
    }
}

/// The module of the runtime that translated code calls: `quote!(#LIB::shape(cx, #ty))`.
pub(super) const LIB: Library = Library;

pub(super) struct Library;

impl ToTokens for Library {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(quote!(rt::predicates));
    }
}

/// Whether `tokens` have a `?` that no call of `holds` catches.
fn has_open_question_mark(tokens: TokenStream) -> bool {
    let mut follows_holds = false;
    for token in tokens {
        match &token {
            TokenTree::Punct(punct) if punct.as_char() == '?' => return true,
            TokenTree::Group(group) if !follows_holds && has_open_question_mark(group.stream()) => {
                return true;
            }
            _ => follows_holds = matches!(&token, TokenTree::Ident(name) if name == "holds"),
        }
    }
    false
}

impl Value {
    pub fn new(rust: TokenStream, precedence: Precedence, ty: CppType) -> Value {
        Value { rust, precedence, ty, class: None, is_owned: false }
    }

    /// A call, a name, or anything else that a method can follow.
    pub fn atom(rust: TokenStream, ty: CppType) -> Value {
        Value::new(rust, Precedence::Postfix, ty)
    }

    pub fn int(value: i64) -> Value {
        let precedence = if value < 0 { Precedence::Prefix } else { Precedence::Postfix };
        Value::new(Literal::i64_suffixed(value).into_token_stream(), precedence, CppType::Int)
    }

    pub fn bool(value: bool) -> Value {
        Value::atom(quote!(#value), CppType::Bool)
    }

    pub fn str(value: &str) -> Value {
        Value::atom(quote!(#value), CppType::Str)
    }

    /// Zero, false, nothing or the empty list.
    pub fn default_of(ty: &CppType) -> Value {
        let rust = ty.rust();
        Value { is_owned: true, ..Value::atom(quote!(<#rust>::default()), ty.clone()) }
    }

    pub fn of_class(self, class: Option<&str>) -> Value {
        Value { class: class.filter(|class| !class.is_empty()).map(str::to_owned), ..self }
    }

    /// An atom that is made from this value, and keeps its class.
    pub fn derived(&self, rust: TokenStream, ty: CppType) -> Value {
        Value::atom(rust, ty).of_class(self.class.as_deref())
    }

    /// This value as the result of a block that starts with `statements`.
    pub fn after(self, statements: TokenStream) -> Value {
        let result = &self.rust;
        Value { rust: quote!({ #statements #result }), precedence: Precedence::Loose, ..self }
    }

    /// Whether it is the literal `true` or `false`.
    pub fn is_literally(&self, constant: bool) -> bool {
        if self.ty != CppType::Bool || self.precedence != Precedence::Postfix {
            return false;
        }
        let word = if constant { "true" } else { "false" };
        let mut tokens = self.rust.clone().into_iter();
        matches!(tokens.next(), Some(TokenTree::Ident(first)) if first == word)
            && tokens.next().is_none()
    }

    /// Whether it may leave the enclosing function through `?`.
    pub fn can_fail(&self) -> bool {
        has_open_question_mark(self.rust.clone())
    }

    pub fn at_least(&self, precedence: Precedence) -> TokenStream {
        let rust = &self.rust;
        if self.precedence >= precedence { rust.clone() } else { quote!((#rust)) }
    }

    /// What an optional holds, one level down. The whole expression fails if that is nothing.
    pub fn unwrapped(self) -> Value {
        match &self.ty {
            CppType::Optional(inner) => self.derived(quote!(#self?), (**inner).clone()),
            _ => self,
        }
    }

    /// As [`unwrapped`](Self::unwrapped), through all levels.
    pub fn present(mut self) -> Value {
        while matches!(self.ty, CppType::Optional(_)) {
            self = self.unwrapped();
        }
        self
    }

    /// A list that borrows from no local variable.
    pub fn owned(self) -> Value {
        if self.is_owned || !matches!(self.ty, CppType::List(_)) {
            return self;
        }
        Value { is_owned: true, ..self.derived(quote!(#self.to_vec()), self.ty.clone()) }
    }

    /// The elements and their type, if C++ can iterate over this.
    pub fn elements(&self) -> Option<(Value, CppType)> {
        let this = self.clone().present();
        let is_int_array =
            |class: &str| class.starts_with("DenseI") && class.ends_with("ArrayAttr");
        let (rust, element) = match (&this.ty, this.class.as_deref()) {
            (CppType::List(element), _) => return Some((this.clone(), (**element).clone())),
            (CppType::Region, _) => (quote!(#this.blocks(cx)), CppType::Block),
            (CppType::Block, _) => (quote!(Vec::from_iter(#this.ops(cx))), CppType::Op),
            (CppType::Attr, Some("ArrayAttr") | None) => {
                (quote!(#this.as_array(cx)?), CppType::Attr)
            }
            (CppType::Attr, Some("DenseBoolArrayAttr")) => {
                (quote!(#this.as_bool_array(cx)?), CppType::Bool)
            }
            (CppType::Attr, Some("DenseF32ArrayAttr" | "DenseF64ArrayAttr")) => {
                (quote!(#LIB::floats(cx, #this)?), CppType::Float)
            }
            (CppType::Attr, Some(class)) if is_int_array(class) => {
                (quote!(#LIB::ints(cx, #this)?), CppType::Int)
            }
            (CppType::Type, Some("TupleType")) => {
                (quote!(#LIB::tuple_types(cx, #this)?), CppType::Type)
            }
            _ => return None,
        };
        Some((Value::atom(rust, element.clone().list()), element))
    }

    /// The value as a `wanted`, where C++ converts without being asked.
    pub fn convert(self, wanted: &CppType) -> Outcome<Self> {
        use CppType::*;
        let class = self.class.as_deref();
        let rust = match (&self.ty, wanted) {
            (from, to) if from == to && (class != Some("APInt") || *to != Attr) => return Ok(self),
            (Optional(_), Bool) => quote!(#self.is_some()),
            (Optional(from), Optional(to)) => {
                let inner = self.derived(quote!(inner), (**from).clone());
                let converted = inner.convert(to)?.owned().rust;
                quote!((match #self { Some(inner) => Some(#converted), None => None }))
            }
            (Optional(_), _) => return self.present().convert(wanted),
            (_, Optional(inner)) => {
                let converted = self.convert(inner)?.owned();
                let bare = &converted.rust;
                return Ok(converted.derived(quote!(Some(#bare)), wanted.clone()));
            }
            (Int, Bool) => return Ok(Self::new(quote!(#self != 0), Precedence::Comparison, Bool)),
            (Bool, Int) => quote!(i64::from(#self)),
            (Int, Float) => quote!((#self as f64)),
            (Attr, Int) if class == Some("APInt") => quote!(#LIB::signed(cx, #self)?),
            (Attr, Str) if class == Some("StringAttr") => quote!(#self.as_str(cx)?),
            (Type | Attr | Op | Value | Region | Block, Bool) if self.can_fail() => {
                quote!(Some(#self).is_some())
            }
            (Type | Attr | Op | Value | Region | Block, Bool) => quote!(true),
            (List(from), List(to)) if (&**from, &**to) == (&Value, &Type) => {
                quote!(cx.types_of(&#self))
            }
            (List(from), List(to)) if (&**from, &**to) == (&Int, &Float) => {
                quote!(Vec::from_iter(#self.iter().map(|&int| int as f64)))
            }
            (from, List(element)) if from == &**element => quote!([#self]),
            (_, List(element)) => match self.elements() {
                Some((list, found)) if found == **element => return Ok(list),
                _ => return self.mismatch(wanted),
            },
            _ => return self.mismatch(wanted),
        };
        Ok(Self::atom(rust, wanted.clone()))
    }

    fn mismatch<T>(&self, wanted: &CppType) -> Outcome<T> {
        untranslated(format!("expected {wanted}, found {}", self.ty))
    }
}
