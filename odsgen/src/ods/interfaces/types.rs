//! The Rust types for the C++ ones in the signatures of methods and builders.

use proc_macro2::TokenStream;
use quote::quote;

use crate::cpp::CppType;
use crate::ods::classes::ClassKind;
use crate::ods::model::{Repr, Syntax, holds_str, rust_type};
use crate::ods::scope::cpp_type;
use crate::ods::{Reader, names};

const LISTS: [&str; 13] = [
    "ArrayRef",
    "DenseSet",
    "MutableArrayRef",
    "SetVector",
    "SmallDenseSet",
    "SmallPtrSet",
    "SmallPtrSetImpl",
    "SmallSetVector",
    "SmallVector",
    "SmallVectorImpl",
    "array",
    "initializer_list",
    "vector",
];

/// Types nest by recursion here and in the compiler.
const MAX_TEMPLATES: usize = 16;

/// The type of an argument or a result.
#[derive(Clone, PartialEq)]
pub(in crate::ods) enum MethodType {
    /// One that translated C++ can have too, and that is not a container.
    Plain(CppType),
    /// The path of an enum, or of another type that is passed by value.
    Named(String),
    /// The path of a type that is passed as C++ passes it.
    Large(String),
    /// An operand of an op.
    Use,
    List(Box<MethodType>),
    Optional(Box<MethodType>),
    Fallible(Box<MethodType>),
    /// With no elements, it is `void`.
    Tuple(Vec<MethodType>),
    /// The arguments and the result.
    Callback(Vec<(MethodType, Passing)>, Box<MethodType>),
    /// A C++ class that nothing maps to Rust.
    Unknown(String),
}

/// How C++ passes an argument.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ods) enum Passing {
    ByValue,
    Shared,
    /// The callee writes to it.
    Mutable,
}

impl MethodType {
    pub const VOID: MethodType = MethodType::Tuple(Vec::new());

    pub fn list(self) -> MethodType {
        MethodType::List(self.into())
    }

    pub fn optional(self) -> MethodType {
        MethodType::Optional(self.into())
    }

    /// As a result or an element. `text` is the type of a string.
    pub fn owned(&self, text: &TokenStream) -> TokenStream {
        match self {
            Self::Plain(CppType::Str) => text.clone(),
            Self::Plain(ty) => rust_type(ty, false, &quote!()),
            Self::Named(item) | Self::Large(item) => names::path(item),
            Self::Use => quote!(rt::Use),
            Self::List(inner) | Self::Optional(inner) | Self::Fallible(inner) => {
                let inner = inner.owned(text);
                match self {
                    Self::List(_) => quote!(Vec<#inner>),
                    Self::Optional(_) => quote!(Option<#inner>),
                    _ => quote!(rt::Verified<#inner>),
                }
            }
            Self::Tuple(elements) => {
                let elements = elements.iter().map(|element| element.owned(text));
                quote!((#(#elements,)*))
            }
            Self::Callback(..) | Self::Unknown(_) => {
                let object = self.trait_object();
                quote!(::std::boxed::Box<#object>)
            }
        }
    }

    fn trait_object(&self) -> TokenStream {
        let Self::Callback(arguments, result) = self else { return quote!(dyn ::std::any::Any) };
        let arguments = arguments.iter().map(|(ty, passing)| ty.passed(*passing));
        let result = (**result != Self::VOID).then(|| result.owned(&quote!(String))).into_iter();
        quote!(dyn FnMut(#(#arguments),*) #(-> #result)*)
    }

    /// As an argument.
    pub fn passed(&self, passing: Passing) -> TokenStream {
        let (reference, referent) = match (self, passing) {
            (Self::Callback(..), _) | (Self::Unknown(_), Passing::Mutable) => {
                (quote!(&mut), self.trait_object())
            }
            (Self::Unknown(_), _) => (quote!(&), self.trait_object()),
            (_, Passing::Mutable) => (quote!(&mut), self.owned(&quote!(String))),
            (Self::Large(item), Passing::Shared) => (quote!(&), names::path(item)),
            (Self::List(element), _) => {
                let element = element.owned(&quote!(&str));
                return quote!(&[#element]);
            }
            (Self::Optional(inner), _) => {
                let inner = inner.passed(passing);
                return quote!(Option<#inner>);
            }
            _ => return self.owned(&quote!(&str)),
        };
        quote!(#reference #referent)
    }

    /// Whether C++ has a null of this type.
    pub fn is_handle(&self) -> bool {
        use CppType::{Attr, Block, Op, Region, Type, Value};
        matches!(self, Self::Use | Self::Plain(Attr | Block | Op | Region | Type | Value))
    }

    /// Whether a result of this type borrows from the context.
    pub fn holds_str(&self) -> bool {
        match self {
            Self::Plain(ty) => holds_str(ty),
            Self::List(inner) | Self::Optional(inner) | Self::Fallible(inner) => inner.holds_str(),
            Self::Tuple(elements) => elements.iter().any(Self::holds_str),
            _ => false,
        }
    }

    /// The same type, if translated C++ can have it.
    pub fn translatable(&self) -> Option<CppType> {
        match self {
            Self::Plain(ty) => Some(ty.clone()),
            Self::List(element) => element.translatable().map(CppType::list),
            Self::Optional(inner) => inner.translatable().map(CppType::optional),
            _ => None,
        }
    }

    /// Adds the classes in it that have no Rust type.
    pub fn collect_unknown(&self, out: &mut Vec<String>) {
        match self {
            Self::Unknown(class) => out.push(class.clone()),
            Self::List(inner) | Self::Optional(inner) | Self::Fallible(inner) => {
                inner.collect_unknown(out);
            }
            Self::Tuple(elements) => elements.iter().for_each(|ty| ty.collect_unknown(out)),
            Self::Callback(arguments, result) => {
                arguments.iter().for_each(|(ty, _)| ty.collect_unknown(out));
                result.collect_unknown(out);
            }
            Self::Plain(_) | Self::Named(_) | Self::Large(_) | Self::Use => {}
        }
    }
}

/// A type without its `const`, `&` and `*`.
pub(in crate::ods) fn bare(cpp: &str) -> &str {
    let cpp = cpp.trim().trim_start_matches("const ").trim_end_matches(['&', '*', ' ', '\n']);
    cpp.trim_end_matches(" const").trim()
}

/// The parts of `text` between the commas that are in no brackets.
fn split_arguments(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |character| {
        match character {
            '<' | '(' => depth += 1,
            '>' | ')' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// `Value` in `Value operand`, as the parameters of a function type may have names.
fn without_parameter_name(parameter: &str) -> &str {
    let ty = parameter.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let is_named = ty.ends_with([' ', '&', '*']) && !matches!(ty.trim(), "const" | "unsigned");
    if is_named { ty } else { parameter }
}

/// The types that MLIR and the runtime both have.
fn common_type(name: &str) -> Option<MethodType> {
    use MethodType::{Large, Named, Plain, Use};
    Some(match name {
        "void" => MethodType::VOID,
        "LogicalResult" | "ParseResult" => MethodType::Fallible(MethodType::VOID.into()),
        "Operation" => Plain(CppType::Op),
        "Value" | "OpResult" | "BlockArgument" => Plain(CppType::Value),
        "Region" => Plain(CppType::Region),
        "Block" => Plain(CppType::Block),
        "Twine" | "StringLiteral" => Plain(CppType::Str),
        "OpOperand" => Use,
        "MutableOperandRange" | "OpOperandVector" => Use.list(),
        "ValueRange" | "OperandRange" | "ResultRange" | "operand_range" | "result_range"
        | "BlockArgListType" => Plain(CppType::Value).list(),
        "TypeRange" => Plain(CppType::Type).list(),
        "RegionRange" => Plain(CppType::Region).list(),
        "BlockRange" | "SuccessorRange" => Plain(CppType::Block).list(),
        "BitVector" | "SmallBitVector" => Plain(CppType::Bool).list(),
        "ReassociationIndices" | "ReassociationIndicesRef" => Plain(CppType::Int).list(),
        "OpFoldResult" => Named("rt::rewrite::FoldResult".into()),
        "Location" => Named("rt::Location".into()),
        "NamedAttribute" => Named("rt::NamedAttr".into()),
        "AffineMap" => Named("rt::AffineMap".into()),
        "AffineExpr" => Named("rt::AffineExpr".into()),
        "DiagnosedSilenceableFailure" => Named("rt::transform::Outcome".into()),
        "IRMapping" => Large("rt::Mapping".into()),
        _ => return None,
    })
}

/// What a function is lent to work with, and never returns.
fn tool(name: &str) -> Option<MethodType> {
    let path = match name {
        "raw_ostream" => "String",
        "SymbolTableCollection" => "rt::SymbolTables",
        "RewritePatternSet" => "rt::rewrite::Patterns",
        "AsmParser" | "OpAsmParser" => "rt::text::Parser",
        "AsmPrinter" | "OpAsmPrinter" => "rt::text::Printer",
        _ => return None,
    };
    Some(MethodType::Large(path.into()))
}

impl Reader<'_> {
    /// The type of an argument, and how it is passed.
    pub(in crate::ods) fn argument_type(&self, cpp: &str) -> (MethodType, Passing) {
        let cpp = cpp.trim();
        let name = names::unqualified(bare(cpp));
        let ty = tool(name).unwrap_or_else(|| self.method_type(cpp));
        let marks = cpp.rsplit(|c| !matches!(c, '&' | '*' | ' ')).next().unwrap_or("");
        let mut levels = marks.replace("&&", "").matches(['&', '*']).count();
        // C++ has these only behind a pointer or a reference, and Rust only as ids.
        if matches!(name, "Operation" | "Region" | "Block" | "OpOperand") {
            levels = levels.saturating_sub(1);
        }
        let passing = match levels {
            0 => Passing::ByValue,
            _ if cpp.starts_with("const ") || cpp.contains(" const ") => Passing::Shared,
            _ => Passing::Mutable,
        };
        (ty, passing)
    }

    pub(in crate::ods) fn method_type(&self, cpp: &str) -> MethodType {
        let cpp = bare(cpp);
        let unknown = || MethodType::Unknown(cpp.trim_start_matches("::").to_owned());
        if let Some(mapped) = self.mapped_type(cpp) {
            return MethodType::Large(mapped.to_owned());
        }
        if cpp.matches('<').count() > MAX_TEMPLATES {
            return unknown();
        }
        let found = match cpp.strip_suffix('>').and_then(|rest| rest.split_once('<')) {
            Some((template, arguments)) => self.instance(names::unqualified(template), arguments),
            None => common_type(names::unqualified(cpp)).or_else(|| self.class_type(cpp)),
        };
        found.unwrap_or_else(unknown)
    }

    fn instance(&self, template: &str, arguments: &str) -> Option<MethodType> {
        let arguments = split_arguments(arguments);
        let all = || arguments.iter().map(|argument| self.method_type(argument));
        Some(match template {
            "optional" => all().next()?.optional(),
            "FailureOr" => MethodType::Fallible(all().next()?.into()),
            "unique_ptr" | "shared_ptr" | "OwningOpRef" => all().next()?,
            "TypedValue" => MethodType::Plain(CppType::Value),
            "pair" | "tuple" => MethodType::Tuple(all().collect()),
            "DenseMap" | "SmallDenseMap" | "MapVector" | "map" => {
                MethodType::Tuple(all().take(2).collect()).list()
            }
            "function_ref" | "function" | "unique_function" => self.callback(arguments.first()?)?,
            _ if LISTS.contains(&template) => all().next()?.list(),
            _ => return None,
        })
    }

    /// From a function type such as `void(Value, StringRef)`.
    fn callback(&self, function: &str) -> Option<MethodType> {
        let (result, parameters) = function.strip_suffix(')')?.split_once('(')?;
        let mut arguments = Vec::new();
        for parameter in split_arguments(parameters).into_iter().map(without_parameter_name) {
            arguments.push(match super::signature::is_rewriter(parameter) {
                true => (MethodType::Large("rt::Rewriter".into()), Passing::Mutable),
                false => self.argument_type(parameter),
            });
        }
        Some(MethodType::Callback(arguments, self.method_type(result).into()))
    }

    /// A number, a string, or a class that MLIR or a record defines.
    fn class_type(&self, cpp: &str) -> Option<MethodType> {
        if let Some(class) = self.classes.find(cpp, self.namespace)
            && (class.kind == ClassKind::Op || class.record.is_a("OpInterface"))
        {
            let path = self.path(class.record).filter(|_| !class.record.is_a("DialectInterface"));
            return Some(path.map_or(MethodType::Plain(CppType::Op), MethodType::Named));
        }
        let kind = self.kind_of_cpp_type(cpp, self.namespace);
        match (kind.repr, kind.syntax) {
            (Repr::Enum(item, _), _) => Some(MethodType::Named(item)),
            (_, Syntax::Unknown(_)) if cpp.ends_with("Op") || cpp.ends_with("OpInterface") => {
                Some(MethodType::Plain(CppType::Op))
            }
            (_, Syntax::Unknown(_)) => None,
            (repr, _) => Some(MethodType::Plain(cpp_type(&repr))),
        }
    }
}
