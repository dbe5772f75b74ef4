//! The standard handle and param types, and what each lets through.

use odsgen_runtime::hooks::VerifyParameters;
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("TransformTypes");

fn refuse(location: Location, message: impl std::fmt::Display) -> Failure {
    Failure::silenceable(Diagnostic::error(location, message))
}

fn check_kind(
    cx: &Context,
    location: Location,
    params: &[Attr],
    kind: &str,
    accept: impl Fn(Attr) -> bool,
) -> Outcome {
    let wrong = params.iter().find(|&&param| !accept(param));
    wrong.map_or(Ok(()), |param| {
        Err(refuse(location, format_args!("expected {kind} attribute, got {}", param.display(cx))))
    })
}

impl CheckOps for AnyOpType {
    fn check_payload(self, _: &Context, _: Location, _: &[Op]) -> Outcome {
        Ok(())
    }
}

impl CheckOps for OperationType {
    fn check_payload(self, cx: &Context, location: Location, ops: &[Op]) -> Outcome {
        let wanted = self.operation_name(cx);
        let Some(other) = ops.iter().find(|op| op.name(cx) != wanted) else { return Ok(()) };
        let (name, text) = (other.name(cx), other.display(cx));
        let message = format_args!(
            "incompatible payload operation name expected {wanted} vs {name} -> {text}"
        );
        Err(refuse(location, message).note(other.location(cx), "payload operation"))
    }
}

impl CheckValues for AnyValueType {
    fn check_payload(self, _: &Context, _: Location, _: &[Value]) -> Outcome {
        Ok(())
    }
}

impl CheckParams for AnyParamType {
    fn check_payload(self, _: &Context, _: Location, _: &[Attr]) -> Outcome {
        Ok(())
    }
}

impl CheckParams for AffineMapParamType {
    fn check_payload(self, cx: &Context, location: Location, params: &[Attr]) -> Outcome {
        check_kind(cx, location, params, "affine map", |param| param.as_affine_map(cx).is_some())
    }
}

impl CheckParams for TypeParamType {
    fn check_payload(self, cx: &Context, location: Location, params: &[Attr]) -> Outcome {
        check_kind(cx, location, params, "type", |param| param.as_type(cx).is_some())
    }
}

impl CheckParams for ParamType {
    fn check_payload(self, cx: &Context, location: Location, params: &[Attr]) -> Outcome {
        let wanted = self.r#type(cx);
        for param in params {
            let Some(found) = param.as_i128(cx).and(param.ty(cx)) else {
                return Err(refuse(
                    location,
                    format_args!(
                        "expected parameter to be an integer attribute, got {}",
                        param.display(cx)
                    ),
                ));
            };
            if found != wanted {
                let (found, wanted) = (found.display(cx), wanted.display(cx));
                return Err(refuse(
                    location,
                    format_args!(
                        "expected the type of the parameter attribute ('{found}') to match the \
                         parameter type ('{wanted}')"
                    ),
                ));
            }
        }
        Ok(())
    }
}

impl VerifyParameters<Type> for ParamType {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        let ty = self.r#type(cx);
        if ty.is_integer(cx) && ty.bit_width(cx) <= Some(64) {
            return Ok(());
        }
        Err(Diagnostic::error(location, "only supports integer types with width <=64"))
    }
}
