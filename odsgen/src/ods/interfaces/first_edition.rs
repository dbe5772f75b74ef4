//! The signatures of the first edition. Authors' `impl`s match them, so these rules cannot change.

use super::signature::{Shape, cpp_arguments};
use super::types::{MethodType, Passing};
use crate::cpp::CppType;
use crate::ods::model::{Repr, Syntax};
use crate::ods::parameters::{LISTS, argument_of};
use crate::ods::scope::cpp_type;
use crate::ods::{Reader, names};
use crate::tablegen::Record;

impl Reader<'_> {
    /// `None` for a method that the first edition does not ask for.
    pub(super) fn first_edition_shape(&self, method: Record, namespace: &str) -> Option<Shape> {
        let returned = method.string("returnType")?.trim();
        let mut shape = match (names::unqualified(returned), argument_of(returned, &["FailureOr"]))
        {
            ("void", _) => Shape::new(MethodType::VOID, false),
            ("LogicalResult", _) => Shape::new(MethodType::VOID, true),
            (_, Some(value)) => Shape::new(self.first_edition_type(value, namespace)?, true),
            (_, None) => Shape::new(self.first_edition_type(returned, namespace)?, false),
        };
        for (index, (ty, name)) in cpp_arguments(method).enumerate() {
            match names::unqualified(ty.trim_end_matches(['&', '*', ' '])) {
                "OpBuilder" | "RewriterBase" | "PatternRewriter" => shape.rewrites = true,
                "MLIRContext" | "Builder" => {}
                _ if ty.trim().ends_with('&') && !ty.contains("const ") => return None,
                _ => {
                    let ty = self.first_edition_type(ty, namespace)?;
                    shape.push(index, name, ty, Passing::ByValue);
                }
            }
        }
        Some(shape)
    }

    fn first_edition_type(&self, ty: &str, namespace: &str) -> Option<MethodType> {
        let ty = ty.trim().trim_start_matches("const ").trim_end_matches(['&', '*', ' ']);
        if ty.matches('<').count() > 16 {
            return None;
        }
        if let Some(inner) = argument_of(ty, &["optional"]) {
            return self.first_edition_type(inner, namespace).map(MethodType::optional);
        }
        if let Some(element) = argument_of(ty, &LISTS) {
            return self.first_edition_type(element, namespace).map(MethodType::list);
        }
        let plain = MethodType::Plain;
        Some(match names::unqualified(ty) {
            "Operation" => plain(CppType::Op),
            "Value" | "OpResult" | "BlockArgument" => plain(CppType::Value),
            "Region" => plain(CppType::Region),
            "Block" => plain(CppType::Block),
            "ValueRange" | "OperandRange" | "ResultRange" => plain(CppType::Value).list(),
            "TypeRange" => plain(CppType::Type).list(),
            "AffineMap" => MethodType::Named("rt::AffineMap".to_owned()),
            _ => {
                let kind = self.kind_of_cpp_type(ty, namespace);
                match (kind.repr, kind.syntax) {
                    (Repr::Enum(item, _), _) => MethodType::Named(item),
                    (_, Syntax::Unknown(_) | Syntax::Rust(_)) => return None,
                    (repr, _) => plain(cpp_type(&repr)),
                }
            }
        })
    }
}
