//! The constraints of a rule, and the constants that it compares with or builds.

use proc_macro2::TokenStream;
use quote::quote;

use super::calls::Inputs;
use super::names::{Held, Kind};
use super::parts::{Part, attribute_kind};
use super::{Checked, RuleReader, shown};
use crate::cpp::CppType;
use crate::ods::functions::Request;
use crate::ods::model::{CodeId, Repr, RuleCode, Sign, Signature, Step, Subject};
use crate::tablegen::{Dag, Record};

/// Deeper than this, a predicate is flattened as C++, which has a limit on its size.
const MAX_DEPTH: usize = 6;

pub(super) fn is_constant(record: Record) -> bool {
    ["ConstantAttr", "ConstantProp", "EnumCase"].iter().any(|class| record.is_a(class))
}

/// Whether Rust stands in `predicate`, or in the `And`, `Or` and `Neg` at its top.
fn holds_rust(predicate: Record, depth: usize) -> bool {
    let mut children = predicate.defs("children").filter(|_| combiner(predicate).is_some());
    predicate.string("rustExpr").is_some()
        || depth < MAX_DEPTH && children.any(|child| holds_rust(child, depth + 1))
}

fn combiner(predicate: Record<'_>) -> Option<&str> {
    let kind = predicate.def("kind")?.name().strip_prefix("PredCombiner")?;
    ["And", "Or", "Not"].contains(&kind).then_some(kind)
}

impl<'r> RuleReader<'_, 'r> {
    /// An item of the rule's list of constraints.
    pub(super) fn condition(&mut self, dag: Dag<'r>) -> Checked {
        let constraint = self.operator(dag)?;
        let this = dag.name().map(|name| self.lookup(name)).transpose()?;
        let mut arguments = Vec::new();
        for argument in dag.args() {
            arguments.push(match (argument.0.as_def(), argument.1) {
                (Some(constant), _) if is_constant(constant) => self.constant(constant, None)?,
                (_, Some(name)) if argument.0.is_unset() => self.lookup(name)?,
                _ => {
                    let message = "the arguments of a constraint must be names or constants";
                    return Err(self.error_in_results(constraint.name(), message));
                }
            });
        }
        let is_about_one = constraint.is_a("TypeConstraint") || constraint.is_a("AttrConstraint");
        match (&this, &arguments[..]) {
            (Some(only), []) | (None, [only]) if is_about_one => {
                self.constrain(constraint, only, None)
            }
            _ if is_about_one => {
                let message = format!("{} is a constraint on one name", shown(constraint));
                Err(self.error_in_results(constraint.name(), message))
            }
            _ => self.test(constraint, &Inputs { this, arguments }),
        }
    }

    /// A constraint on one thing, as in `I32:$x`.
    pub(super) fn constrain(
        &mut self,
        constraint: Record<'r>,
        held: &Held,
        part: Option<&Part<'r>>,
    ) -> Checked {
        let is_type = constraint.is_a("TypeConstraint");
        let is_attr = is_constant(constraint)
            || constraint.is_a("AttrConstraint")
            || constraint.is_a("PropConstraint");
        if is_type && !held.kind.is_values() || is_attr && !held.kind.is_attr() {
            let wanted = if is_type { "the type of a value" } else { "an attribute" };
            let found =
                part.map_or(held.kind.noun().into(), |part| format!("the {}", part.shown()));
            let message =
                format!("{} is about {wanted}, but stands for {found}", shown(constraint));
            return Err(self.error(constraint.name(), message));
        }
        if is_constant(constraint) && !constraint.is_a("ConstantProp") {
            let constant = self.constant(constraint, part)?;
            self.steps.push(Step::Same(held.variable, constant.variable));
            return Ok(());
        }
        let inputs = Inputs { this: Some(held.clone()), arguments: Vec::new() };
        if !is_type && (!is_attr || matches!(held.kind, Kind::Property(_))) {
            return self.test(constraint, &inputs);
        }
        let Some(text) = self.reader.predicate_text(constraint) else { return Ok(()) };
        let accepts_absence = text.contains("!$_self") || text.contains("!($_self)");
        if matches!(held.kind, Kind::Attr { is_optional: true, .. }) && accepts_absence {
            return self.test(constraint, &inputs);
        }
        let subject = if is_type { Subject::Type } else { Subject::Attr };
        let name = self.reader.hook_name(constraint, "");
        let mut request = Request::test(text, subject, &name);
        if let (Some(this), Kind::Attr { class, .. }) = (&mut request.bindings.this, &held.kind) {
            // A constraint such as `I32Attr` tests the class itself, and shares its function with
            // the ops that use it.
            this.class = class.clone().filter(|_| !constraint.is_a("Attr"));
        }
        let test = self.reader.function(request);
        self.need_hooks_of(test);
        let step = if is_type { Step::TypeIs } else { Step::AttrIs };
        self.steps.push(step(held.variable, test));
        Ok(())
    }

    fn test(&mut self, constraint: Record<'r>, inputs: &Inputs) -> Checked {
        let Some(predicate) = constraint.def("predicate") else {
            let message = format!("{} is not a constraint", shown(constraint));
            return Err(self.error(constraint.name(), message));
        };
        let code = self.predicate(constraint, predicate, inputs)?;
        self.steps.push(Step::Run(code));
        Ok(())
    }

    fn predicate(
        &mut self,
        constraint: Record<'r>,
        predicate: Record<'r>,
        inputs: &Inputs,
    ) -> Checked<CodeId> {
        // Each function counts against the size of the rule.
        self.variable()?;
        let is_authors = predicate.string("rustExpr").is_some();
        let holds = if is_authors {
            let (names, expression) = self.snippet(predicate, inputs)?;
            quote!({ #names #expression })
        } else if let Some(combiner) = combiner(predicate).filter(|_| holds_rust(predicate, 0)) {
            let mut tests = Vec::new();
            for child in predicate.defs("children") {
                let function = self.predicate(constraint, child, inputs)?.ident();
                tests.push(quote!(#function(cx, frame).is_some()));
            }
            match combiner {
                "And" => quote!(#(#tests)&&*),
                "Or" => quote!(#(#tests)||*),
                _ => quote!(!(#(#tests)&&*)),
            }
        } else {
            self.cpp_predicate(constraint, predicate, inputs)?
        };
        let body = quote!(let holds: bool = #holds; holds.then_some(()));
        Ok(self.add_code(RuleCode { rewrites: false, is_authors, body }))
    }

    fn cpp_predicate(
        &mut self,
        constraint: Record<'r>,
        predicate: Record<'r>,
        inputs: &Inputs,
    ) -> Checked<TokenStream> {
        let too_long = || predicate.error("this predicate expands to more than a megabyte of C++");
        let text = self.reader.memo.texts.text(predicate).ok_or_else(too_long)?;
        let text = self.checked_text(constraint, &text, inputs)?;
        Ok(match self.translate(&text, inputs, &CppType::Bool) {
            Ok(translation) => {
                for hook in &translation.hooks {
                    if let Some(helper) = self.reader.use_called(hook) {
                        self.need(helper);
                    }
                }
                translation.rust
            }
            Err(_) => {
                let name = self.hook_name(constraint, &text, "Check");
                let call = self.hook_call(&name, &text, false, inputs, quote!(bool));
                quote!(#call?)
            }
        })
    }

    /// The attribute for a `ConstantAttr`, a `ConstantProp` or an enum's case, which goes to or is
    /// compared with `part`.
    pub(super) fn constant(
        &mut self,
        record: Record<'r>,
        part: Option<&Part<'r>>,
    ) -> Checked<Held> {
        let stored_as = part.map(|part| self.repr(part));
        let attr = record.def("attr").filter(|_| record.is_a("ConstantAttr"));
        let make = if record.is_a("EnumCase") {
            let width = record.int("width").unwrap_or(64) as u32;
            let repr =
                stored_as.filter(|repr| matches!(repr, Repr::Enum(..) | Repr::WrappedEnum(..)));
            let signature = Signature::MakeAttr(repr.unwrap_or(Repr::Int(width, Sign::Signless)));
            let value = record.int("value").unwrap_or(0);
            Some(self.reader.rust_function(signature, quote!(Some(#value))))
        } else {
            let repr = match attr {
                Some(attr) => self.reader.attribute_repr(attr),
                None => self.reader.property_repr(record),
            };
            let text = record.string("value").unwrap_or("");
            self.reader.default_value(text, &repr, attr, "constant")
        };
        let kind = attr.map_or(Kind::ATTR, attribute_kind);
        let Some(make) = make else {
            // The constant is a null attribute, which is what a new variable holds.
            let kind = Kind::Attr { is_optional: true, class: None };
            return Ok(Held { variable: self.variable()?, kind });
        };
        self.need_hooks_of(make);
        self.take(kind, |to| Step::Make { make, to })
    }
}
