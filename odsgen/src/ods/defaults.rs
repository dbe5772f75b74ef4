//! Default values.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::classes::ClassKind;
use super::functions::Request;
use super::model::{FunctionId, Repr, Signature};
use super::scope::{Bindings, cpp_type};
use super::{Reader, attributes, enums};
use crate::cpp::CppType;
use crate::tablegen::Record;

/// Whether `text` value-initialises its type, as `{}` and `Type()` do.
fn is_blank(text: &str) -> bool {
    let constructed = ["()", "{}"].iter().find_map(|call| text.strip_suffix(call));
    let is_class = |name: &str| {
        let last = super::names::unqualified(name.split('<').next().unwrap_or(name));
        let is_lowercase_type = super::parameters::scalar(last).is_some()
            || matches!(last, "" | "optional" | "string" | "vector");
        !name.contains(['(', '.', '$'])
            && (last.starts_with(char::is_uppercase) || is_lowercase_type)
    };
    matches!(text, "nullptr" | "std::nullopt" | "::std::nullopt")
        || constructed.is_some_and(is_class)
}

impl<'r> Reader<'r> {
    /// The function for the default `text` of a slot. `None` if the default is to have no value.
    pub(super) fn default_value(
        &mut self,
        text: &str,
        repr: &Repr,
        attr: Option<Record<'r>>,
        part: &str,
    ) -> Option<FunctionId> {
        let text = text.trim();
        if let Some(value) = self.literal(text, repr, attr) {
            return Some(
                self.rust_function(Signature::MakeAttr(repr.clone()), quote!(Some(#value))),
            );
        }
        let builder_call =
            attr.and_then(|attr| attr.string("constBuilderCall")).filter(|call| !call.is_empty());
        let (text, repr) = match (cpp_type(repr), builder_call) {
            (CppType::Attr, Some(call)) if call.trim() != "$0" => {
                (call.replace("$0", text), &Repr::Attr)
            }
            (CppType::Attr | CppType::Type, _) if is_blank(text) => return None,
            _ => (text.to_owned(), repr),
        };
        Some(self.function(Request {
            text: text.into(),
            signature: Signature::MakeAttr(repr.clone()),
            bindings: Bindings::default(),
            wanted: cpp_type(repr),
            name: format!("default_{}_{part}", self.current.rust),
        }))
    }

    /// The defaults that mean something only for a known kind of value: `{}`, and an enum's case
    /// without its enum.
    fn literal(&self, text: &str, repr: &Repr, attr: Option<Record<'r>>) -> Option<TokenStream> {
        let integer = |value: i64| {
            let value = Literal::i64_suffixed(value);
            quote!(#value)
        };
        Some(match repr {
            Repr::Bool | Repr::Unit | Repr::UnitOrFalse => match text {
                "true" | "1" => quote!(true),
                _ if matches!(text, "false" | "0") || is_blank(text) => quote!(false),
                _ => return None,
            },
            Repr::Int(..) | Repr::Index | Repr::Enum(..) | Repr::WrappedEnum(..)
                if is_blank(text) =>
            {
                integer(0)
            }
            Repr::Int(..) | Repr::Index => {
                integer(text.parse().ok().filter(|_| text == "0" || !text.starts_with('0'))?)
            }
            Repr::Enum(path, _) | Repr::WrappedEnum(path, ..) => {
                let own = attr.map(attributes::base).map(|base| base.def("enum").unwrap_or(base));
                let named = || {
                    let mut enums =
                        self.classes.all.iter().filter(|class| class.kind == ClassKind::Enum);
                    enums
                        .find(|class| self.path(class.record).as_ref() == Some(path))
                        .map(|class| class.record)
                };
                let info = own.filter(|own| own.is_a("EnumInfo")).or_else(named)?;
                let mut cases = text
                    .split('|')
                    .map(|case| enums::case_value(info, super::names::unqualified(case)));
                integer(cases.try_fold(0, |bits, case| Some(bits | case?))?)
            }
            Repr::Float(_) if is_blank(text) => quote!(0.0f64),
            Repr::Str if is_blank(text) => quote!(""),
            Repr::Dense(_) | Repr::Array(_) | Repr::Maybe(_) if is_blank(text) => {
                quote!(None::<bool>)
            }
            _ => return None,
        })
    }
}
