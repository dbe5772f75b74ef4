//! `transform.apply_registered_pass`.

use odsgen_runtime::NamedAttr;
use odsgen_runtime::driver::Pipeline;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::{
    ApplyRegisteredPassOp, ApplyRegisteredPassOptionsDirective, ApplyRegisteredPassResults,
    Helpers, ensure_separate, knows_enough,
};
use crate::extensions::transform::ParamOperandAttr;

/// The passes that leave alone what they do not know, and so do less than LLVM's on other dialects.
const NEED_DEFINITIONS: [&str; 3] = ["cse", "symbol-dce", "loop-invariant-code-motion"];

/// The operand that an option's value stands for, if it is such a marker.
fn marked_operand(cx: &Context, value: Attr) -> Option<i64> {
    value.cast::<ParamOperandAttr>(cx)?.index(cx).as_i64(cx)
}

impl ApplyRegisteredPassOp {
    /// The options as a command line has them: `a=1 b=x,y`.
    fn options_text(self, cx: &Reader) -> String {
        let entries = self.options(cx).as_dictionary(cx).unwrap_or_default().iter();
        let options = entries
            .map(|entry| format!("{}={}", entry.name.as_str(cx), self.value_text(cx, entry.value)));
        options.collect::<Vec<_>>().join(" ")
    }

    fn value_text(self, cx: &Reader, value: Attr) -> String {
        let list = |values: &[Attr]| {
            values.iter().map(|&value| self.value_text(cx, value)).collect::<Vec<_>>().join(",")
        };
        if let Some(index) = marked_operand(cx, value) {
            let params = self
                .dynamic_options(cx)
                .get(index as usize)
                .map(|&param| cx.params(param))
                .unwrap_or_default();
            return list(&Vec::from_iter(
                params.into_iter().filter(|&param| marked_operand(cx, param).is_none()),
            ));
        }
        match (value.as_array(cx), value.as_str(cx), value.as_bool(cx), value.as_i128(cx)) {
            (Some(values), ..) => list(values),
            (_, Some(text), ..) => text.to_owned(),
            (_, _, None, Some(integer)) => integer.to_string(),
            _ => value.display(cx).to_string(),
        }
    }
}

impl Apply for ApplyRegisteredPassOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ApplyRegisteredPassResults> {
        let name = self.pass_name(cx);
        if !Pipeline::knows_pass(cx.registry(), name) {
            return Err(cx.definite(format_args!("unknown pass or pass pipeline: {name}")));
        }
        let targets = cx.ops(self.target(cx));
        if NEED_DEFINITIONS.contains(&name)
            && !targets.iter().all(|&target| knows_enough(cx, *self, target))
        {
            return Err(cx.hand_over("ops of other dialects"));
        }
        let pipeline =
            Pipeline::of_pass(cx.registry(), name, &self.options_text(cx)).map_err(|cause| {
                cx.definite(cause).and(cx.definite(format_args!(
                    "failed to add pass or pass pipeline to pipeline: {name}"
                )))
            })?;
        for &target in &targets {
            if !target.is_live(cx) {
                continue;
            }
            ensure_separate(cx, *self, target)?;
            if let Err(cause) = cx.untracked(|cx| pipeline.run(cx, target)) {
                cx.emit(cause);
                return Err(cx
                    .silenceable("pass pipeline failed")
                    .note(target.location(cx), "target op"));
            }
        }
        Ok(ApplyRegisteredPassResults { result: targets })
    }
}

impl Verify for ApplyRegisteredPassOp {
    fn verify(self, cx: &Context) -> Verified {
        let count = self.dynamic_options(cx).len();
        let mut is_used = vec![false; count];
        let mut pending: Vec<_> = self
            .options(cx)
            .as_dictionary(cx)
            .unwrap_or_default()
            .iter()
            .map(|entry| entry.value)
            .collect();
        while let Some(value) = pending.pop() {
            pending.extend(value.as_array(cx).unwrap_or_default());
            let Some(index) = marked_operand(cx, value) else { continue };
            let is_known = (0..count as i64).contains(&index);
            ensure!(
                cx,
                self,
                is_known,
                "dynamic option index {index} is out of bounds for the number of dynamic options: \
                 {count}"
            );
            ensure!(
                cx,
                self,
                !std::mem::replace(&mut is_used[index as usize], true),
                "dynamic option index {index} is already used in options"
            );
        }
        ensure!(
            cx,
            self,
            !is_used.contains(&false),
            "a param operand does not have a corresponding param_operand attr in the options dict"
        );
        Ok(())
    }
}

/// `{key = attribute, "other key" = %param, list = [%param, attribute]}`
impl ApplyRegisteredPassOptionsDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Option<Attr>, Vec<Operand>)> {
        let (location, mut operands) = (parser.location(), Vec::new());
        if !parser.peek("{") {
            return Err(parser.error("expected '{' in options dictionary"));
        }
        let entries = parser.list("{", "}", |parser| {
            let key = parser.optional_keyword_or_string()?.ok_or_else(|| {
                parser.error("expected key to either be an identifier or a string")
            })?;
            parser.expect("=")?;
            let value = parse_value(parser, &key, &mut operands, true)?;
            Ok(parser.named_attr(&key, value))
        })?;
        let options = parser.dictionary_attr(entries.iter().copied());
        if options.as_dictionary(parser).map(<[_]>::len) != Some(entries.len()) {
            return Err(parser.error_at(location, "duplicate keys found in options dictionary"));
        }
        Ok((Some(options), operands))
    }

    fn print(printer: &mut Printer, _: Op, options: Option<Attr>, operands: &[Value]) {
        let cx = printer.context();
        let entries = options.and_then(|options| options.as_dictionary(cx)).unwrap_or_default();
        printer.text("{").separated(entries, |printer, &NamedAttr { name, value }| {
            print_value(printer.string(name.as_str(cx)).text(" = "), value, operands)
        });
        printer.text("}");
    }
}

fn parse_value(
    parser: &mut Parser,
    key: &str,
    operands: &mut Vec<Operand>,
    may_be_list: bool,
) -> Parsed<Attr> {
    if may_be_list && parser.peek("[") {
        let values = parser.list("[", "]", |parser| parse_value(parser, key, operands, false))?;
        return Ok(parser.array_attr(values));
    }
    if let Some(operand) = parser.optional_operand()? {
        operands.push(operand);
        return Ok(*ParamOperandAttr::get(parser, parser.i64_attr(operands.len() as i64 - 1)));
    }
    let location = parser.location();
    match parser.optional_attr(None)? {
        None => Err(parser.error(format_args!(
            "expected a valid attribute or operand as value associated to key '{key}'"
        ))),
        Some(value) if value.is::<ParamOperandAttr>(parser) => {
            let message = "the param_operand attribute is a marker reserved for \
                indicating a value will be passed via params and is only \
                used in the generic print format";
            parser.emit(parser.error_at(location, message));
            Err(parser.error(format_args!(
                "expected a valid attribute or operand as value associated to key '{key}'"
            )))
        }
        Some(value) => Ok(value),
    }
}

fn print_value<'p, 'a>(
    printer: &'p mut Printer<'a>,
    value: Attr,
    operands: &[Value],
) -> &'p mut Printer<'a> {
    let cx = printer.context();
    match (marked_operand(cx, value), value.as_array(cx)) {
        (Some(index), _) => printer.value(operands[index as usize]),
        (_, Some(values)) => printer
            .text("[")
            .separated(values, |printer, &value| print_value(printer, value, operands))
            .text("]"),
        _ => printer.attr(value),
    }
}
