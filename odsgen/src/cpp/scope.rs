//! What the translator needs to know from the definitions around an expression.

use proc_macro2::TokenStream;
use quote::quote;

/// The type of a C++ expression, and so of the Rust that stands for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CppType {
    /// `bool`
    Bool,
    /// `i64`, for every integer type, `APInt`, and the cases of enums.
    Int,
    /// `f64`
    Float,
    /// `&str`
    Str,
    Type,
    Attr,
    Op,
    Value,
    Region,
    Block,
    /// A range or array. A binding may be any `IntoIterator` of the elements, a hook takes a slice,
    /// and a result is a `Vec`.
    List(Box<CppType>),
    /// `Option<_>`: a `std::optional`, or a handle that may be null.
    Optional(Box<CppType>),
}

impl CppType {
    pub fn list(self) -> CppType {
        CppType::List(Box::new(self))
    }

    pub fn optional(self) -> CppType {
        CppType::Optional(Box::new(self))
    }

    /// The Rust type of a result.
    pub fn rust(&self) -> TokenStream {
        rust_type(self, false, &TokenStream::new())
    }
}

/// The Rust type for a C++ one. A list is a slice if `borrowed`. Strings get `lifetime`, which may
/// be empty.
pub(crate) fn rust_type(ty: &CppType, borrowed: bool, lifetime: &TokenStream) -> TokenStream {
    match ty {
        CppType::Bool => quote!(bool),
        CppType::Int => quote!(i64),
        CppType::Float => quote!(f64),
        CppType::Str => quote!(&#lifetime str),
        CppType::Type => quote!(rt::Type),
        CppType::Attr => quote!(rt::Attr),
        CppType::Op => quote!(rt::Op),
        CppType::Value => quote!(rt::Value),
        CppType::Region => quote!(rt::Region),
        CppType::Block => quote!(rt::Block),
        CppType::List(element) => {
            let element = rust_type(element, false, lifetime);
            if borrowed { quote!(&[#element]) } else { quote!(Vec<#element>) }
        }
        CppType::Optional(inner) => {
            let inner = rust_type(inner, borrowed, lifetime);
            quote!(Option<#inner>)
        }
    }
}

impl std::fmt::Display for CppType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            CppType::Bool => "a bool",
            CppType::Int => "an integer",
            CppType::Float => "a float",
            CppType::Str => "a string",
            CppType::Type => "a type",
            CppType::Attr => "an attribute",
            CppType::Op => "an op",
            CppType::Value => "a value",
            CppType::Region => "a region",
            CppType::Block => "a block",
            CppType::List(element) => return write!(f, "a range (each {element})"),
            CppType::Optional(inner) => return write!(f, "{inner} or null"),
        })
    }
}

/// A Rust expression that a C++ name stands for. It may be evaluated several times, and may use `?`
/// on an `Option`.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub rust: TokenStream,
    pub ty: CppType,
    /// The C++ class that the value is known to have, as [`Scope::class`] takes it. It gives
    /// parameters' getters.
    pub class: Option<String>,
}

impl Binding {
    pub fn new(rust: TokenStream, ty: CppType) -> Binding {
        Binding { rust, ty, class: None }
    }
}

/// A C++ class that a record defines. Builtin types and attributes are known without asking.
#[derive(Clone, Debug)]
pub(crate) enum Class {
    /// A `TypeDef`, by its `dialect.mnemonic`, with its parameters in slot order.
    Type { name: String, parameters: Vec<Parameter> },
    /// An `AttrDef` (an `EnumAttr` too), by its `dialect.mnemonic`, with its parameters in slot
    /// order.
    Attr { name: String, parameters: Vec<Parameter> },
    /// The attribute class of an enum that is stored as a plain integer attribute of this width.
    /// For a bit enum, `cases` holds the single bits.
    IntEnumAttr { width: u32, cases: Vec<i64>, is_bit_enum: bool },
    /// An op, by its full name.
    Op { name: String },
    /// An interface of types, attributes or ops, by its unqualified C++ name.
    Interface { name: String },
}

/// A parameter of a type or attribute.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    /// As in the definition, such as `elementType`.
    pub name: String,
    /// What its getter gives, or `None` if C++ expressions cannot use it. An enum is an `Int`.
    pub ty: Option<CppType>,
}

/// A C++ function or method that the translator does not know, which the author writes in Rust.
///
/// It is called as `path(cx, arguments...)`. A method's receiver is its first argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hook {
    /// The unqualified C++ name, such as `isCompatibleType`. A method is `Class_method`, and a test
    /// for an unknown class `Foo` is `isaFoo`.
    pub name: String,
    pub arguments: Vec<CppType>,
    pub result: CppType,
}

/// The names that an expression can use. `$_builder` and `$_ctxt` are always known.
pub(crate) trait Scope {
    /// `$name`, given without the `$`: `_self`, `_op`, `0`, or an operand, result, attribute or
    /// region.
    fn placeholder(&self, name: &str) -> Option<Binding>;

    /// A parameter of the function that the C++ is the body of.
    fn variable(&self, _name: &str) -> Option<Binding> {
        None
    }

    /// A generated getter such as `getLhs`, called on the op or with no receiver.
    fn accessor(&self, _name: &str) -> Option<Binding> {
        None
    }

    /// The class with this name, which has as many namespaces as were written and no leading `::`.
    fn class(&self, _name: &str) -> Option<Class> {
        None
    }

    /// The value of an enum's case, such as `mlir::arith::FastMathFlags::none`, named as for
    /// [`Scope::class`].
    fn enum_case(&self, _name: &str) -> Option<i64> {
        None
    }

    /// A condition that holds if the hook is not implemented, where a predicate should then hold as
    /// far as it depends on the hook.
    fn is_missing(&self, _hook: &Hook) -> Option<TokenStream> {
        None
    }

    /// The path of the Rust function for a hook. The translation may still fail:
    /// [`Translation::hooks`] has the hooks that are really used.
    ///
    /// [`Translation::hooks`]: super::Translation::hooks
    fn hook_path(&self, hook: &Hook) -> TokenStream;
}
