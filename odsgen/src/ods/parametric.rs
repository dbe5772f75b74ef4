//! `TypeDef` and `AttrDef`.

use super::classes::{Class, ClassKind};
use super::functions::{Request, summary};
use super::interfaces::Parts;
use super::model::{
    FunctionId, GapKind, HookUse, Name, Need, Parametric, Role, Signature, Slot, Subject,
};
use super::parameters::names_parameter;
use super::scope::Bindings;
use super::{Reader, hooks, names, ownership, traits};
use crate::cpp::CppType;
use crate::tablegen::Record;

/// The dialect and the mnemonic. One with no mnemonic goes by its class.
pub(super) fn ir_name(record: Record) -> String {
    let mnemonic = record
        .string("mnemonic")
        .filter(|mnemonic| !mnemonic.is_empty())
        .or(record.string("cppClassName"));
    format!("{}.{}", ownership::dialect_name(record).unwrap_or(""), mnemonic.unwrap_or(""))
}

/// The C++ class of a dialect's own that its types or attributes derive from. It is kept as an
/// interface's name is.
pub(super) fn base_class(record: Record<'_>) -> Option<&str> {
    let name = record
        .string("cppBaseClassName")
        .filter(|_| ownership::dialect_name(record) != Some("builtin"));
    name.map(names::unqualified)
        .filter(|name| !matches!(*name, "Type" | "Attribute" | "LocationAttr"))
}

impl<'r> Reader<'r> {
    pub(super) fn read_parametric(&mut self, class: Class<'r>) {
        let record = class.record;
        let (subject, noun) = if class.kind == ClassKind::Type {
            (Subject::Type, "type")
        } else {
            (Subject::Attr, "attribute")
        };
        self.start(record, ir_name(record));
        self.claim_ir_name(noun, record);
        let mut parameters = self.parameters(record);
        let has_mnemonic = record.string("mnemonic").is_some_and(|mnemonic| !mnemonic.is_empty());
        let is_custom = record.bit("hasCustomAssemblyFormat") == Some(true);
        let has_format = record.string("assemblyFormat").is_some();
        let mistake = match (has_mnemonic, has_format, is_custom) {
            (true, true, true) => {
                Some("cannot specify both 'assemblyFormat' and 'hasCustomAssemblyFormat'")
            }
            (true, false, false) if !parameters.is_empty() => Some(
                "must specify either 'assemblyFormat' or 'hasCustomAssemblyFormat' when \
                 'mnemonic' is set",
            ),
            (false, true, _) | (false, _, true) if !record.is_a("EnumAttr") => Some(
                "cannot specify 'assemblyFormat' or 'hasCustomAssemblyFormat' when 'mnemonic' \
                 is not set",
            ),
            _ => None,
        };
        self.shared.errors.extend(mistake.map(|message| record.error(message)));
        if is_custom {
            self.require(if subject == Subject::Type {
                &hooks::TYPE_SYNTAX
            } else {
                &hooks::ATTR_SYNTAX
            });
            self.gap(GapKind::Syntax, "hook `ParameterSyntax`: `hasCustomAssemblyFormat`");
        }
        if record.bit("genVerifyDecl") == Some(true) {
            self.require(if subject == Subject::Type {
                &hooks::VERIFY_TYPE
            } else {
                &hooks::VERIFY_ATTR
            });
        }
        let (mut native, mut checks) = (Vec::new(), Vec::new());
        self.current.hooks.extend(base_class(record).map(|name| HookUse::Marker(name.to_owned())));
        let all_traits = traits::flatten(record);
        let alias = record
            .string("mnemonic")
            .filter(|_| record.bit("genMnemonicAlias") == Some(true))
            .map(str::to_owned);
        if alias.is_some()
            || all_traits.iter().any(|listed| {
                listed.strings("alwaysOverriddenMethods").any(|name| name == "getAlias")
            })
        {
            let known =
                if subject == Subject::Type { &hooks::TYPE_ALIAS } else { &hooks::ATTR_ALIAS };
            self.current.hooks.push(HookUse::Trait(known.used(if alias.is_some() {
                Need::Inline
            } else {
                Need::Required
            })));
        }
        for &listed in &all_traits {
            if listed.is_a("Interface") {
                self.use_interface(listed, &all_traits, Parts::Parameters(&parameters));
            } else if listed.is_a("PredTrait") {
                let Some(text) = self.predicate_text(listed) else { continue };
                let mut request = Request::test(text, subject, &self.hook_name(listed, ""));
                request.bindings.parameters = &parameters;
                let test = self.function(request);
                checks.push(self.constraint_of(subject, summary(listed), test));
            } else {
                native.extend(listed.string("trait").map(str::to_owned));
            }
        }
        let format = self.parametric_format(record, &mut parameters);
        let self_type = parameters.iter().position(|parameter| parameter.role == Role::SelfType);
        let derived_type =
            self_type.and_then(|index| self.derived_type(record, index, &parameters));
        self.read_extras(record, Parts::Parameters(&parameters), false);
        self.list_traits(record, &all_traits);
        let header = self.finish();
        self.model.parametrics.push(Parametric {
            header,
            subject,
            parameters,
            self_type,
            derived_type,
            traits: native,
            checks,
            format,
            has_mnemonic,
            alias,
        });
    }

    fn derived_type(
        &mut self,
        record: Record<'r>,
        index: usize,
        parameters: &[Slot],
    ) -> Option<FunctionId> {
        let (parameter, _) = record.dag("parameters")?.args().nth(index)?;
        let text =
            parameter.as_def()?.string("defaultValue").filter(|text| names_parameter(text))?;
        Some(self.function(Request {
            text: text.into(),
            signature: Signature::SelfType,
            bindings: Bindings { parameters, ..Bindings::default() },
            wanted: CppType::Type,
            name: format!("type_of_{}", self.current.rust),
        }))
    }

    fn parameters(&mut self, record: Record<'r>) -> Vec<Slot> {
        let mut parameters: Vec<Slot> = Vec::new();
        for (index, (value, name)) in
            record.dag("parameters").into_iter().flat_map(|dag| dag.args()).enumerate()
        {
            let at = |index| record.span_of_argument("parameters", index);
            let name = Name::new(name.unwrap_or(""));
            let is_parameter =
                |def: Record| def.is_a("AttrOrTypeParameter") || def.is_a("Constraint");
            if name.text.is_empty() {
                self.error(record.error_at(at(index), format!("parameter #{index} has no name")));
            } else if value.as_str().is_none() && !value.as_def().is_some_and(is_parameter) {
                let error = record.error_at(at(index), format!("`{value}` is not a parameter"));
                self.error(
                    error.help(
                        "give a C++ type in quotes, a constraint, or an `AttrOrTypeParameter`",
                    ),
                );
            } else if let Some(first) =
                parameters.iter().position(|other| other.name.stem == name.stem)
            {
                self.name_clash(record, (&parameters[first].name, at(first)), (&name, at(index)));
            }
            if let Some(def) = value.as_def().filter(|def| def.string("rustType").is_some()) {
                self.rust_type(def, "rustType");
            }
            parameters.push(self.parameter_slot(value, name));
        }
        parameters
    }
}
