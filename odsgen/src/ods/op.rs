//! Ops: their parts, and the order in which everything else about them is read.

use rustc_hash::FxHashMap;

use super::classes::ClassKind;
use super::functions::summary;
use super::interfaces::Parts;
use super::model::{
    Arity, GapKind, Member, Name, Op, OpShape, PartDef, Payload, Repr, Role, Sign, SkipKind,
    Subject, ValueDef,
};
use super::{Reader, hooks, names, ownership, parametric, traits};
use crate::source::Span;
use crate::tablegen::Record;

pub(super) fn ir_name(record: Record) -> String {
    let mnemonic = record.string("opName").unwrap_or("");
    match ownership::dialect_name(record) {
        Some("") | None => mnemonic.to_owned(),
        Some(dialect) => format!("{dialect}.{mnemonic}"),
    }
}

/// One entry of `arguments`, `results`, `regions` or `successors`.
#[derive(Clone, Copy)]
pub(super) struct Entry<'r> {
    field: &'static str,
    index: usize,
    name: &'r str,
    constraint: Record<'r>,
    /// The `Arg` or `Res` round the constraint.
    pub variable: Option<Record<'r>>,
}

impl Entry<'_> {
    pub fn span(&self, op: Record) -> Span {
        op.span_of_argument(self.field, self.index)
    }

    fn doc(&self) -> String {
        self.variable.and_then(|variable| variable.string("summary")).unwrap_or("").to_owned()
    }
}

/// An op while it is being read.
pub(super) struct Source<'r> {
    pub record: Record<'r>,
    pub traits: Vec<Record<'r>>,
    pub entries: Vec<(Member, Entry<'r>)>,
}

impl<'r> Source<'r> {
    /// The trait whose C++ class has this name.
    pub fn native(&self, name: &str) -> Option<Record<'r>> {
        self.traits.iter().copied().find(|listed| {
            listed.string("trait").is_some_and(|own| names::unqualified(own) == name)
        })
    }

    pub fn interface(&self, name: &str) -> Option<Record<'r>> {
        self.traits.iter().copied().find(|listed| listed.string("cppInterfaceName") == Some(name))
    }

    /// Whether the op declares the methods of an interface, which it then implements by hand.
    pub fn declares(&self, name: &str) -> bool {
        self.traits.iter().any(|listed| {
            listed.string("cppInterfaceName") == Some(name)
                && listed.is_a("DeclareInterfaceMethods")
        })
    }

    /// Whether the op declares a C++ method, among those of an interface or in code of its own.
    pub fn has_method(&self, name: &str) -> bool {
        let declares =
            |code: Option<&str>| code.is_some_and(|code| code.contains(&format!("{name}(")));
        declares(self.record.string("extraClassDeclaration"))
            || self.traits.iter().any(|listed| {
                listed.strings("alwaysOverriddenMethods").any(|method| method == name)
                    || declares(listed.string("extraConcreteClassDeclaration"))
            })
    }
}

impl<'r> Reader<'r> {
    pub(super) fn read_op(&mut self, record: Record<'r>) {
        self.start(record, ir_name(record));
        self.claim_ir_name("op", record);
        let errors = self.shared.errors.len();
        let mut source = Source { record, traits: traits::flatten(record), entries: Vec::new() };
        let mut shape = self.shape(&mut source);
        self.check_names(&source, &shape);
        self.segments(&source, &mut shape);
        self.check_trait_names(&source, &shape);
        if self.shared.errors.len() > errors {
            // What follows would only repeat those mistakes in other words.
            return;
        }
        let (mut traits, checks) = self.op_traits(&source, &shape);
        self.op_hooks(&source);
        let result_rules = self.result_rules(&source, &shape);
        let has_inference_hook =
            result_rules.is_empty() && source.interface("InferTypeOpInterface").is_some();
        if has_inference_hook {
            self.require(&hooks::INFER);
        }
        // Other rules restate the op's constraints, so checking the results against them would find
        // nothing new.
        if source.interface("InferTypeOpInterface").is_some()
            || (!result_rules.is_empty() && traits.has("SameOperandsAndResultType"))
        {
            traits.known.push("InfersResultTypes");
            if source.has_method("isCompatibleReturnTypes") {
                self.require(&hooks::COMPATIBLE);
            }
        }
        let effects = self.effects(&source, &traits);
        let transform = self.transform(&source, &shape, &traits, effects.is_some());
        let format = self.op_format(&source, &mut shape, !result_rules.is_empty());
        if record.string("assemblyFormat").is_none()
            && record.bit("hasCustomAssemblyFormat") == Some(true)
        {
            self.require(&hooks::OP_SYNTAX);
            self.gap(GapKind::Syntax, "hook `CustomSyntax`: `hasCustomAssemblyFormat`");
        }
        if format.is_some() && source.has_method("parseProperties") {
            self.skip(
                SkipKind::CLASS_CODE,
                "`parseProperties`: `prop-dict` keeps its standard syntax",
            );
        }
        let infers_results = !result_rules.is_empty() || (has_inference_hook && !self.model.import);
        let names_results = source.interface("OpAsmOpInterface").is_none()
            && shape.results.len() > 1
            && shape.results.iter().any(|result| !result.name.text.is_empty());
        let takes_type_from_attribute =
            source.traits.iter().any(|listed| listed.name() == "FirstAttrDerivedResultType");
        let builder = self.fresh_name(&format!("{}Builder", self.current.rust), "");
        self.read_extras(record, Parts::Op(&shape), infers_results);
        self.list_traits(record, &source.traits);
        let header = self.finish();
        self.model.ops.push(Op {
            header,
            class: self.python_class(record, names::op_class(record.name())),
            shape,
            builder,
            traits,
            checks,
            effects,
            result_rules,
            infers_results,
            takes_type_from_attribute,
            sees_inference: self.sees_inference,
            names_results,
            format,
            transform,
        });
    }

    fn entries(&mut self, op: Record<'r>, field: &'static str, operator: &str) -> Vec<Entry<'r>> {
        let Some(dag) = op.dag(field) else { return Vec::new() };
        if dag.operator().as_def().is_none_or(|def| def.name() != operator) {
            self.error(op.error_at(
                op.field_span(field),
                format!("`{field}` must have the form `({operator} ...)`"),
            ));
        }
        let mut entries = Vec::new();
        for (index, (value, name)) in dag.args().enumerate() {
            let variable = value.as_def().filter(|def| def.is_a("OpVariable"));
            match variable.and_then(|variable| variable.def("constraint")).or(value.as_def()) {
                Some(constraint) => entries.push(Entry {
                    field,
                    index,
                    name: name.unwrap_or(""),
                    constraint,
                    variable,
                }),
                None => self.error(op.error_at(
                    op.span_of_argument(field, index),
                    format!("expected a constraint, but found `{value}`"),
                )),
            }
        }
        entries
    }

    fn shape(&mut self, source: &mut Source<'r>) -> OpShape {
        let (op, mut shape) = (source.record, OpShape::default());
        let fields = [
            ("arguments", "ins"),
            ("results", "outs"),
            ("regions", "region"),
            ("successors", "successor"),
        ];
        for entry in fields.map(|(field, operator)| self.entries(op, field, operator)).concat() {
            match self.add_member(&mut shape, entry) {
                Ok(member) => source.entries.push((member, entry)),
                Err(message) => self.error(op.error_at(entry.span(op), message)),
            }
        }
        shape.arguments = source
            .entries
            .iter()
            .filter(|(_, entry)| entry.field == "arguments")
            .map(|(member, _)| *member)
            .collect();
        shape.index_names();
        for (member, entry) in &source.entries {
            let (Member::Operand(index), Some(sizes)) =
                (*member, entry.constraint.string("segmentAttrName"))
            else {
                continue;
            };
            let holds_sizes = |slot: usize| {
                shape.attrs[slot].repr == Repr::Dense(Box::new(Repr::Int(32, Sign::Signless)))
            };
            match shape.member(sizes) {
                Some(Member::Attr(slot)) if holds_sizes(slot) => {
                    shape.operands[index].arity = Arity::Nested(slot);
                    shape.attrs[slot].role = Role::Sizes;
                }
                _ => {
                    let error = op.error_at(
                        entry.span(op),
                        format!(
                            "the op needs an argument `DenseI32ArrayAttr:${sizes}` for this \
                                 operand's sizes"
                        ),
                    );
                    self.error(
                        error.suggest(sizes, shape.attrs.iter().map(|attr| &attr.name.text)),
                    );
                }
            }
        }
        shape
    }

    fn add_member(&mut self, shape: &mut OpShape, entry: Entry<'r>) -> Result<Member, String> {
        let constraint = entry.constraint;
        let name = Name::new(entry.name);
        let is = |class| constraint.is_a(class);
        fn push<T>(list: &mut Vec<T>, item: T) -> usize {
            list.push(item);
            list.len() - 1
        }
        let follows_variadic =
            |parts: &[PartDef]| parts.last().is_some_and(|last| last.arity != Arity::One);
        Ok(match entry.field {
            "arguments" if is("TypeConstraint") => {
                Member::Operand(push(&mut shape.operands, self.value_def(entry)))
            }
            "arguments" if is("DerivedAttr") => {
                return Err("derived attributes are not allowed in the argument list".into());
            }
            "arguments" if is("Attr") || is("Property") => {
                if entry.name.is_empty() {
                    return Err(format!(
                        "argument #{} needs a name, as all attributes and properties do",
                        entry.index
                    ));
                }
                let mut slot = if is("Attr") {
                    self.attribute_slot(constraint, name)
                } else {
                    self.property_slot(constraint, name)
                };
                slot.doc = entry.doc();
                Member::Attr(push(&mut shape.attrs, slot))
            }
            "results" if is("VariadicOfVariadic") => {
                return Err("'VariadicOfVariadic' results are not supported".into());
            }
            "results" if is("TypeConstraint") => {
                Member::Result(push(&mut shape.results, self.value_def(entry)))
            }
            "regions" if follows_variadic(&shape.regions) => {
                return Err("only the last region can be variadic".into());
            }
            "successors" if follows_variadic(&shape.successors) => {
                return Err("only the last successor can be variadic".into());
            }
            "regions" if is("Region") => {
                Member::Region(push(&mut shape.regions, self.part_def(entry, Subject::Region)))
            }
            "successors" if is("Successor") => {
                Member::Successor(push(&mut shape.successors, self.part_def(entry, Subject::Block)))
            }
            field => {
                let wanted = match field {
                    "arguments" => "a type constraint, an attribute or a property",
                    "results" => "a type constraint",
                    "regions" => "a region constraint",
                    _ => "a successor constraint",
                };
                let found = if constraint.is_anonymous() {
                    "this".to_owned()
                } else {
                    format!("`{}`", constraint.name())
                };
                return Err(format!("each of the `{field}` must be {wanted}, and {found} is not"));
            }
        })
    }

    fn value_def(&mut self, entry: Entry<'r>) -> ValueDef {
        let constraint = entry.constraint;
        let arity = match () {
            () if constraint.is_a("Variadic") => Arity::Variadic,
            () if constraint.is_a("Optional") => Arity::Optional,
            () => Arity::One,
        };
        let base = constraint.def("baseType").filter(|_| arity != Arity::One).unwrap_or(constraint);
        let class = self.classes.find(base.string("cppType").unwrap_or(""), self.namespace);
        let type_def = Some(base).filter(|base| base.is_a("TypeDef"));
        let type_def = type_def
            .or(class.filter(|class| class.kind == ClassKind::Type).map(|class| class.record));
        let type_def = type_def.filter(|def| ownership::dialect_name(*def) != Some("builtin"));
        let interfaces = type_def
            .map_or_else(|| class.map(|class| class.record).into_iter().collect(), traits::flatten);
        let payload =
            interfaces.iter().find_map(|interface| match interface.string("cppInterfaceName")? {
                "TransformHandleTypeInterface" => Some(Payload::Ops),
                "TransformValueHandleTypeInterface" => Some(Payload::Values),
                "TransformParamTypeInterface" => Some(Payload::Params),
                _ => None,
            });
        ValueDef {
            name: Name::new(entry.name),
            doc: entry.doc(),
            summary: summary(constraint).to_owned(),
            arity,
            constraint: self.constraint(constraint, Subject::Type, entry.name),
            builder_call: base
                .string("builderCall")
                .filter(|call| !call.trim().is_empty())
                .map(str::to_owned),
            type_def: type_def.map(parametric::ir_name),
            payload: payload.unwrap_or(Payload::Unknown),
        }
    }

    fn part_def(&mut self, entry: Entry<'r>, subject: Subject) -> PartDef {
        let is_variadic =
            entry.constraint.is_a("VariadicRegion") || entry.constraint.is_a("VariadicSuccessor");
        PartDef {
            name: Name::new(entry.name),
            summary: summary(entry.constraint).to_owned(),
            arity: if is_variadic { Arity::Variadic } else { Arity::One },
            constraint: self.constraint(entry.constraint, subject, entry.name),
        }
    }

    fn check_names(&mut self, source: &Source<'r>, shape: &OpShape) {
        let mut firsts = FxHashMap::default();
        for (member, entry) in &source.entries {
            let name = shape.name(*member);
            let (other, first) = *firsts.entry(&name.stem).or_insert((member, entry));
            if other != member && !name.stem.is_empty() {
                self.name_clash(
                    source.record,
                    (shape.name(*other), first.span(source.record)),
                    (name, entry.span(source.record)),
                );
            }
        }
    }

    pub(super) fn name_clash(
        &mut self,
        record: Record,
        first: (&Name, Span),
        second: (&Name, Span),
    ) {
        let (first_text, second_text) = (&first.0.text, &second.0.text);
        let message = match first_text == second_text {
            true => format!("`{}` uses the name `{first_text}` twice", self.current.name),
            false => format!(
                "`{first_text}` and `{second_text}` would both get the accessor `{}`",
                second.0.stem
            ),
        };
        self.error(
            record
                .error_at(second.1, message)
                .secondary(first.1, "the other one")
                .help("rename one of them"),
        );
    }

    /// Sees to it that the groups of operands and of results can be told apart.
    fn segments(&mut self, source: &Source<'r>, shape: &mut OpShape) {
        for (noun, values) in [("Operand", &shape.operands), ("Result", &shape.results)] {
            let same = format!("SameVariadic{noun}Size");
            let sized = format!("AttrSized{noun}Segments");
            let variable = values.iter().filter(|value| value.arity != Arity::One).count();
            let lowercase = noun.to_lowercase();
            match (source.native(&same).is_some(), source.native(&sized).is_some()) {
                (true, true) => self.error(
                    source.record.error(format!("an op cannot have both '{sized}' and '{same}'")),
                ),
                (false, false) if variable > 1 => {
                    let error = source.record.error(format!(
                        "op has multiple variadic {lowercase}s but no specification over their \
                         sizes"
                    ));
                    self.error(error.help(format!(
                        "add the trait `{sized}`, or `{same}` if they always have one length"
                    )));
                }
                (_, true) => {
                    let name = format!("{lowercase}SegmentSizes");
                    // Older definitions list the attribute themselves.
                    let slot =
                        shape.attrs.iter().position(|attr| attr.name.text == name).unwrap_or_else(
                            || {
                                shape.attrs.push(Self::sizes_slot(&name));
                                shape.attrs.len() - 1
                            },
                        );
                    shape.attrs[slot].role = Role::Sizes;
                    *(if noun == "Operand" {
                        &mut shape.operand_sizes
                    } else {
                        &mut shape.result_sizes
                    }) = Some(slot);
                }
                _ => {}
            }
        }
    }
}
