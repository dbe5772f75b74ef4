//! The Rust types of attributes, properties and parameters, and how each is stored.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::tokens::{path, path_from_tables};
use crate::ods::model::{Repr, Sign, Slot};

/// Where a type is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Returned,
    Passed,
    /// Returned, within the module of tables.
    InTables,
}

pub(super) fn rust_type(repr: &Repr, usage: Usage) -> TokenStream {
    match repr {
        Repr::Attr => quote!(rt::Attr),
        Repr::Unit | Repr::UnitOrFalse | Repr::Bool => quote!(bool),
        Repr::Int(width, sign) => {
            let letter = if matches!(sign, Sign::Signless | Sign::Signed) { 'i' } else { 'u' };
            let name = format_ident!("{letter}{}", width.next_power_of_two().max(8));
            quote!(#name)
        }
        Repr::Index => quote!(i64),
        Repr::Float(32) => quote!(f32),
        Repr::Float(_) => quote!(f64),
        Repr::Str | Repr::Symbol => quote!(&str),
        Repr::Type => quote!(rt::Type),
        Repr::AffineMap => quote!(&rt::AffineMap),
        Repr::Enum(item, _)
        | Repr::WrappedEnum(item, ..)
        | Repr::Defined(item)
        | Repr::Rust(item) => {
            if usage == Usage::InTables {
                path_from_tables(item)
            } else {
                path(item)
            }
        }
        Repr::Dense(element) | Repr::Array(element) => {
            let is_stored_as_slice = match repr {
                Repr::Dense(_) => matches!(**element, Repr::Bool | Repr::Int(_, Sign::Signless)),
                _ => **element == Repr::Attr,
            };
            let element = rust_type(element, usage);
            if is_stored_as_slice || usage == Usage::Passed {
                quote!(&[#element])
            } else {
                quote!(Vec<#element>)
            }
        }
        Repr::Maybe(inner) => {
            let inner = rust_type(inner, usage);
            quote!(Option<#inner>)
        }
    }
}

pub(super) fn slot_type(slot: &Slot, usage: Usage) -> TokenStream {
    let ty = rust_type(&slot.repr, usage);
    let may_have_none = slot.is_option() || (slot.may_be_text && usage != Usage::Passed);
    if may_have_none { quote!(Option<#ty>) } else { ty }
}

/// The slot's value, from `stored`, which is an `Option<Attr>`.
pub(super) fn read(slot: &Slot, stored: TokenStream) -> TokenStream {
    let value = match slot.repr {
        Repr::Attr => stored,
        Repr::Rust(_) => quote!(#stored.and_then(|attr| rt::Parameter::from_attr(cx, attr))),
        // An attribute that was kept as text can still be printed and compared.
        Repr::Defined(_) if !slot.is_option() && !slot.may_be_text => {
            quote!(#stored.map(rt::schema::Wraps::wrap))
        }
        _ => quote!(rt::schema::read(cx, #stored)),
    };
    match slot.repr {
        _ if slot.is_option() || slot.may_be_text => value,
        Repr::Attr
        | Repr::Type
        | Repr::AffineMap
        | Repr::Enum(..)
        | Repr::WrappedEnum(..)
        | Repr::Defined(_)
        | Repr::Rust(_) => {
            quote!(#value.expect(rt::schema::VERIFIED))
        }
        _ => quote!(#value.unwrap_or_default()),
    }
}

/// The runtime's `Storage`, within the module of tables.
pub(super) fn storage(repr: &Repr) -> TokenStream {
    let integer = |kind: TokenStream, width: &u32| {
        let width = Literal::u32_unsuffixed(*width);
        quote!(#kind(#width))
    };
    let variant = match repr {
        Repr::Unit => quote!(Unit),
        Repr::UnitOrFalse => quote!(UnitOrFalse),
        Repr::Index => quote!(Index),
        Repr::Symbol => quote!(Symbol),
        Repr::Int(width, Sign::Signed) => integer(quote!(Signed), width),
        Repr::Int(width, Sign::Unsigned) => integer(quote!(Unsigned), width),
        Repr::Int(width, _) | Repr::Enum(_, width) => integer(quote!(Signless), width),
        Repr::Float(32) => quote!(F32),
        Repr::WrappedEnum(_, _, attr) => {
            let attr = path_from_tables(attr);
            quote!(Wrapped(<#attr as DefinedAttr>::definition))
        }
        Repr::Dense(element) => {
            let element = dense_storage(element);
            quote!(Dense(&#element))
        }
        Repr::Array(element) | Repr::Maybe(element) => {
            let element = storage(element);
            quote!(Array(&#element))
        }
        _ => quote!(Plain),
    };
    quote!(Storage::#variant)
}

/// The storage of the elements of a dense array.
pub(super) fn dense_storage(element: &Repr) -> TokenStream {
    storage(if *element == Repr::Bool { &Repr::Int(1, Sign::Signless) } else { element })
}

/// Whether the value's Rust type says how it is stored.
pub(super) fn is_plain(repr: &Repr) -> bool {
    matches!(
        repr,
        Repr::Attr
            | Repr::Type
            | Repr::Bool
            | Repr::Str
            | Repr::AffineMap
            | Repr::Defined(_)
            | Repr::Rust(_)
    )
}
