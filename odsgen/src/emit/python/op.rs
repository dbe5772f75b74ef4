//! The class of an op, and the function that builds one and gives its results.
//!
//! A class is tables and accessors. `odsgen.dialects._support` builds every op from those tables.

use std::fmt::Write;

use super::documentation;
use super::text::{Scope, docstring, quoted, snake_case, tuple};
use crate::ods::model::{Arity, Member, Op, Presence, Repr, Resource, Sign, Slot, ValueDef};

/// A parameter of the constructor.
struct Parameter {
    name: String,
    annotation: &'static str,
    is_keyword: bool,
    /// `None` for `results`, `loc` and `ip`.
    member: Option<Member>,
}

/// Where the result types come from if the caller gives none.
fn inference(op: &Op) -> Option<&'static str> {
    let shape = &op.shape;
    let is_fixed = shape.results.iter().all(|result| result.arity == Arity::One);
    if shape.results.is_empty() {
        None
    } else if is_fixed && op.traits.has("SameOperandsAndResultType") {
        Some("operand")
    } else if is_fixed && op.takes_type_from_attribute {
        Some("attribute")
    } else {
        (op.infers_results && op.sees_inference && shape.regions.is_empty()).then_some("definition")
    }
}

fn annotation(op: &Op, member: Member) -> &'static str {
    match (member, op.shape.arity(member)) {
        (Member::Result(_), Arity::One) => "_ods_ir.Type",
        (Member::Result(_), Arity::Optional) => "_ods_ir.Type | None",
        (Member::Result(_), _) => "_ods.Types",
        (Member::Operand(_), Arity::One) => "_ods.ValueLike",
        (Member::Operand(_), Arity::Optional) => "_ods.ValueLike | None",
        (Member::Operand(_), _) => "_ods.ValuesLike",
        (Member::Attr(_), _) => "_ods.AttributeLike",
        (Member::Region(_), _) => "_ods.Count",
        (Member::Successor(_), Arity::One) => "_ods_ir.Block",
        (Member::Successor(_), _) => "_ods.Blocks",
    }
}

/// Those that are positional come first.
fn parameters(op: &Op) -> Vec<Parameter> {
    let shape = &op.shape;
    let infers = inference(op).is_some();
    let results = (0..shape.results.len()).filter(|_| !infers).map(Member::Result).enumerate();
    let successors = (0..shape.successors.len()).map(Member::Successor).enumerate();
    let regions = (0..shape.regions.len()).map(Member::Region).enumerate();
    let regions = regions.filter(|&(_, region)| shape.arity(region).is_list());
    let arguments = shape.arguments.iter().copied().enumerate();
    let mut scope = Scope::default();
    let mut all = Vec::new();
    for (position, member) in results.chain(arguments).chain(successors).chain(regions) {
        let name = match (member, shape.name(member).text.as_str()) {
            (Member::Result(_), "") if shape.results.len() == 1 => "result".to_owned(),
            (Member::Result(_), "") => format!("_gen_res_{position}"),
            (Member::Successor(_), "") => format!("_gen_successor_{position}"),
            (Member::Region(_), name) => format!("num_{}", lower_first(name)),
            (_, "") => format!("_gen_arg_{position}"),
            (_, name) => name.to_owned(),
        };
        let is_argument = matches!(member, Member::Operand(_) | Member::Attr(_));
        all.push(Parameter {
            name: scope.claim(&name),
            annotation: annotation(op, member),
            is_keyword: is_argument && shape.arity(member) == Arity::Optional,
            member: Some(member),
        });
    }
    all.sort_by_key(|parameter| parameter.is_keyword);
    let common = [
        ("results", "_ods.Types | None"),
        ("loc", "_ods_ir.Location | None"),
        ("ip", "_ods.Place"),
    ];
    for (name, annotation) in common.into_iter().skip(usize::from(!infers)) {
        all.push(Parameter { name: name.to_owned(), annotation, is_keyword: true, member: None });
    }
    all
}

fn lower_first(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(letters).collect()
}

/// One parameter to a line.
fn signature(parameters: &[Parameter], names: &[String], indent: &str) -> String {
    let first_keyword = parameters.iter().position(|parameter| parameter.is_keyword);
    let mut out = String::new();
    for (index, (parameter, name)) in parameters.iter().zip(names).enumerate() {
        if Some(index) == first_keyword {
            _ = writeln!(out, "{indent}*,");
        }
        let default = if parameter.is_keyword { " = None" } else { "" };
        _ = writeln!(out, "{indent}{name}: {}{default},", parameter.annotation);
    }
    out
}

/// A letter for each group: `1` for one value, `?` for at most one, and `*` for any number.
fn arities(values: &[ValueDef]) -> String {
    let letter = |value: &ValueDef| match value.arity {
        Arity::One => '1',
        Arity::Optional => '?',
        Arity::Variadic | Arity::Nested(_) => '*',
    };
    quoted(&values.iter().map(letter).collect::<String>())
}

/// How a plain Python value becomes the attribute, in the words of `odsgen.ir._builders`.
fn conversion(repr: &Repr, attr_def: Option<&str>) -> String {
    match repr {
        Repr::Unit => "unit".into(),
        Repr::Bool | Repr::UnitOrFalse => "bool".into(),
        Repr::Int(width, Sign::Signed) => format!("int si{width}"),
        Repr::Int(width, Sign::Unsigned) => format!("int ui{width}"),
        Repr::Int(width, _) | Repr::Enum(_, width) => format!("int i{width}"),
        Repr::Index => "int index".into(),
        Repr::Float(width) => format!("float f{width}"),
        Repr::Str => "str".into(),
        Repr::Symbol => "symbol".into(),
        Repr::Type => "type".into(),
        Repr::AffineMap => "map".into(),
        Repr::Dense(element) => format!("dense {}", conversion(element, attr_def)),
        Repr::Array(element) => format!("array {}", conversion(element, attr_def)),
        Repr::WrappedEnum(_, width, _) => match attr_def {
            Some(name) => format!("enum i{width} {name}"),
            None => "any".into(),
        },
        Repr::Attr | Repr::Defined(_) | Repr::Maybe(_) | Repr::Rust(_) => "any".into(),
    }
}

/// The attributes among the arguments.
fn attributes(op: &Op) -> impl Iterator<Item = (Member, &Slot)> {
    op.shape.arguments.iter().filter_map(|&member| match member {
        Member::Attr(index) => Some((member, &op.shape.attrs[index])),
        _ => None,
    })
}

fn tables(op: &Op) -> String {
    let shape = &op.shape;
    let mut out = format!("    OPERATION_NAME = {}\n", quoted(&op.header.name));
    let mut table = |name: &str, value: String| _ = writeln!(out, "    _ODS_{name} = {value}");
    table("OPERANDS", arities(&shape.operands));
    table("RESULTS", arities(&shape.results));
    let segments = [
        ("OPERAND_SEGMENTS", shape.operand_sizes, &shape.operands),
        ("RESULT_SEGMENTS", shape.result_sizes, &shape.results),
    ];
    for (name, _, values) in segments.into_iter().filter(|(_, sizes, _)| sizes.is_some()) {
        let code = |value: &ValueDef| match value.arity {
            Arity::One => "1",
            Arity::Optional => "0",
            Arity::Variadic | Arity::Nested(_) => "-1",
        };
        table(name, tuple(values.iter().map(|value| code(value).to_owned())));
    }
    let rows = attributes(op).map(|(_, slot)| {
        let row = [&slot.name.text, &slot.kind, &conversion(&slot.repr, slot.attr_def.as_deref())];
        format!("        {},\n", tuple(row.map(|cell| quoted(cell))))
    });
    let rows: String = rows.collect();
    if !rows.is_empty() {
        table("ATTRIBUTES", format!("(\n{rows}    )"));
    }
    if !shape.regions.is_empty() {
        let fixed = shape.regions.iter().filter(|region| region.arity == Arity::One).count();
        let is_all = if fixed == shape.regions.len() { "True" } else { "False" };
        table("REGIONS", format!("({fixed}, {is_all})"));
    }
    if let Some(source) = inference(op) {
        table("INFERS_FROM", quoted(source));
    }
    if op.traits.has("TransformOp") {
        table("CONSUMES", tuple(consumed_operands(op).map(|index| index.to_string())));
    }
    out
}

fn consumed_operands(op: &Op) -> impl Iterator<Item = usize> {
    let consumes_all = op.traits.has("FunctionalStyleTransformOpTrait");
    (0..op.shape.operands.len()).filter(move |&index| {
        let mut effects = op.effects.iter().flatten();
        consumes_all
            || effects.any(|effect| {
                let is_on_it = effect.on == Some(Member::Operand(index));
                is_on_it && effect.kind == "Free" && effect.resource == Resource::Handles
            })
    })
}

fn constructor(op: &Op, parameters: &[Parameter]) -> String {
    let shape = &op.shape;
    let name_of = |member| {
        let parameter = parameters.iter().find(|parameter| parameter.member == Some(member));
        parameter.map(|parameter| parameter.name.clone())
    };
    let all = |count, kind: fn(usize) -> Member| tuple((0..count).map(kind).filter_map(name_of));
    let mut arguments = vec![
        match inference(op) {
            Some(_) => "results".to_owned(),
            None => all(shape.results.len(), Member::Result),
        },
        all(shape.operands.len(), Member::Operand),
        tuple(attributes(op).filter_map(|(member, _)| name_of(member))),
        "loc, ip".to_owned(),
    ];
    if !shape.successors.is_empty() {
        arguments.push(format!("successors={}", all(shape.successors.len(), Member::Successor)));
    }
    let more_regions = (0..shape.regions.len()).map(Member::Region).filter_map(name_of);
    arguments.extend(more_regions.map(|name| format!("more_regions={name}")));
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.clone()).collect();
    format!(
        "\n    def __init__(\n        self,\n{}    ) -> None:\n        _ods.build(self, {})\n",
        signature(parameters, &names, "        "),
        arguments.join(", ")
    )
}

fn accessors(op: &Op) -> String {
    let shape = &op.shape;
    let mut scope = Scope::default();
    let mut out = String::new();
    for (member, name) in shape.members().filter(|(_, name)| !name.text.is_empty()) {
        let grouped = |noun: &str| match shape.arity(member) {
            Arity::One => format!("{noun}({})", member.index()),
            Arity::Optional => format!("Optional{noun}({})", member.index()),
            Arity::Variadic | Arity::Nested(_) => format!("{noun}s({})", member.index()),
        };
        let accessor = match member {
            Member::Operand(_) => grouped("Operand"),
            Member::Result(_) => grouped("Result"),
            Member::Region(_) => grouped("Region"),
            Member::Attr(index) => {
                let class = match &shape.attrs[index] {
                    Slot { repr: Repr::Unit, .. } => "UnitAttribute",
                    Slot { presence: Presence::Optional, .. } => "OptionalAttribute",
                    _ => "Attribute",
                };
                format!("{class}({})", quoted(&name.text))
            }
            Member::Successor(_) => continue,
        };
        // A definition may use a name that every op has, and then it wins.
        let changes_type = match name.text.as_str() {
            "result" => !accessor.starts_with("Result("),
            other => ["attached", "clone", "erase", "location", "parent", "walk"].contains(&other),
        };
        let ignore = if changes_type { "  # type: ignore[assignment, unused-ignore]" } else { "" };
        _ = writeln!(out, "    {} = _ods.{accessor}{ignore}", scope.claim(&name.text));
    }
    if out.is_empty() { out } else { format!("\n{out}") }
}

fn function(op: &Op, parameters: &[Parameter], class: &str, name: &str) -> String {
    let mut scope = Scope::default();
    scope.claim(class);
    let rename = |parameter: &Parameter| match parameter.member {
        Some(_) => scope.claim(&snake_case(&parameter.name)),
        None => parameter.name.clone(),
    };
    let names: Vec<_> = parameters.iter().map(rename).collect();
    let pairs = parameters.iter().zip(&names);
    let passed: Vec<_> = pairs.map(|(own, name)| format!("{}={name}", own.name)).collect();
    let built = format!("{class}({})", passed.join(", "));
    let results = &op.shape.results;
    let (annotation, answer) = match results.len() {
        0 => (class, built),
        _ if results.iter().any(|result| result.arity != Arity::One) => {
            ("_ods.Any", format!("_ods.results_or_op({built})"))
        }
        1 => ("_ods_ir.OpResult", format!("{built}.operation.result")),
        _ => ("_ods_ir.OpResultList", format!("{built}.operation.results")),
    };
    let gives = if results.is_empty() { "it" } else { "its results" };
    format!(
        "\n\ndef {name}(\n{}) -> {annotation}:\n{}    return {answer}\n",
        signature(parameters, &names, "    "),
        docstring(&[&format!("Builds `{class}`, and gives {gives}.")]),
    )
}

pub(super) fn class_and_function(op: &Op, class: &str, function_name: &str) -> String {
    let parameters = parameters(op);
    format!(
        "\n\n@_ods.register\nclass {class}(_ods_ir.OpView):\n{}\n{}{}{}{}",
        documentation(&op.header, &format!("The op `{}`.", op.header.name)),
        tables(op),
        constructor(op, &parameters),
        accessors(op),
        function(op, &parameters, class, function_name),
    )
}
