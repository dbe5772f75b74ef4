//! How the interpreter runs an op with `TransformOpInterface`.

use super::classes::{Class, ClassKind};
use super::effects::EFFECT_TRAITS;
use super::model::{Arity, HookUse, InlineBody, Need, OpShape, OpTraits, Style, Transform};
use super::op::Source;
use super::{Reader, hooks, shipped};
use crate::tablegen::Record;

impl<'r> Reader<'r> {
    pub(super) fn transform(
        &mut self,
        source: &Source<'r>,
        shape: &OpShape,
        traits: &OpTraits,
        has_effects: bool,
    ) -> Option<Transform> {
        let op = source.record;
        let has_body = op.string("rustBody").is_some();
        if !traits.has("TransformOp") {
            if has_body || traits.has("TransformEachOpTrait") {
                let what = if has_body { "a Rust body" } else { "`TransformEachOpTrait`" };
                self.error(
                    op.error(format!("an op with {what} needs the trait `TransformOpInterface`")),
                );
            }
            return None;
        }
        let has_hook = source.has_effects_hook();
        if !has_effects
            && !has_hook
            && !EFFECT_TRAITS.iter().any(|name| traits.has(name))
            && !self.model.import
        {
            let error = op.error(format!(
                "the transform op `{}` does not declare its effects",
                self.current.name
            ));
            self.error(
                error
                    .help(
                        "add `FunctionalStyleTransformOpTrait` if it consumes its operands, or \
                           `NavigationTransformOpTrait` if it only reads",
                    )
                    .help(
                        "or include \"odsgen/Rust.td\" and mark each operand with \
                           `Reads<..>` or `Consumes<..>`",
                    )
                    .help(
                        "or add `DeclareOpInterfaceMethods<MemoryEffectsOpInterface>` and \
                           implement `Effects`",
                    ),
            );
        }
        let (style, known) = match () {
            () if source.native("UntypedApply").is_some() => {
                (Style::Untyped, &hooks::APPLY_UNTYPED)
            }
            () if traits.has("TransformEachOpTrait") => (Style::Each, &hooks::APPLY_TO_ONE),
            () if traits.has("SingleOpMatcherOpTrait") => (Style::Matcher, &hooks::MATCH_OP),
            () if traits.has("AtMostOneOpMatcherOpTrait") => {
                (Style::Matcher, &hooks::MATCH_OPTIONAL_OP)
            }
            () if traits.has("SingleValueMatcherOpTrait") => (Style::Matcher, &hooks::MATCH_VALUE),
            () => (Style::Apply, &hooks::APPLY),
        };
        if matches!(style, Style::Each | Style::Matcher)
            && shape.operands.first().is_none_or(|first| first.arity != Arity::One)
        {
            self.error(op.error(
                "this op runs on the payload of its first operand, so that must be one handle",
            ));
        }
        if traits.has("RunsUpstream") && !traits.has("HasRustBody") {
            self.shared.errors.extend(
                has_body.then(|| op.error("an op with `RunsUpstream` cannot have a Rust body")),
            );
            return None;
        }
        let rewrites = match (source.native("ReadsPayload"), source.native("ModifiesPayload")) {
            (Some(_), _) => false,
            (_, Some(_)) => true,
            _ => {
                has_hook
                    || traits.has("FunctionalStyleTransformOpTrait")
                    || source.consumes_handles()
                    || source.writes()
            }
        };
        let results = (style != Style::Untyped && !shape.results.is_empty()).then(|| {
            let name = self.current.rust.clone();
            self.fresh_name(
                &format!(
                    "{}Results",
                    name.strip_suffix("Op").filter(|stem| !stem.is_empty()).unwrap_or(&name)
                ),
                "",
            )
        });
        let inline = self.inline_body(source, style);
        let mut used = known.used(if has_body { Need::Inline } else { Need::Required });
        let target = self.target(op);
        for item in &mut used.items {
            *item = item
                .replace("Target = Op", &format!("Target = {target}"))
                .replace("target: Op)", &format!("target: {target})"))
                .replace("$Context", if rewrites { "Rewriter" } else { "Reader" })
                .replace("$Results", results.as_deref().unwrap_or("()"));
        }
        self.current.hooks.push(HookUse::Trait(used));
        Some(Transform { style, rewrites, results, inline })
    }

    /// The Rust type for what the op's C++ says that it applies to, or `Op` if that is not known.
    fn target(&self, op: Record) -> String {
        let code = op.string("extraClassDeclaration").unwrap_or("");
        let parameters = code.split_once("applyToOne(").map_or("", |(_, rest)| rest);
        // The first parameter is the rewriter.
        let second = parameters.split(',').nth(1).unwrap_or("").trim();
        let class = second.split([' ', '*', '\n']).next().unwrap_or("");
        let is_op = |class: &Class| class.kind == ClassKind::Op || class.record.is_a("OpInterface");
        let defined = self.classes.find(class, self.namespace).filter(is_op);
        let path = defined.and_then(|class| self.path(class.record));
        path.or_else(|| shipped::target(class)).unwrap_or_else(|| "Op".to_owned())
    }

    fn inline_body(&mut self, source: &Source<'r>, style: Style) -> Option<InlineBody> {
        let op = source.record;
        let body = op.string("rustBody")?;
        let has_target = op.string("rustTarget").is_some();
        let mistake = match (style, has_target) {
            (Style::Each, false) => {
                Some("an op with `TransformEachOpTrait` takes `RustApplyToOne`, not `RustApply`")
            }
            (Style::Apply | Style::Untyped, true) => {
                Some("`RustApplyToOne` needs the trait `TransformEachOpTrait`")
            }
            (Style::Matcher, _) => {
                Some("the body of a matcher cannot be written in its definition")
            }
            _ => None,
        };
        self.shared.errors.extend(mistake.map(|message| op.error(message)));
        self.rust_statements(op, "rustBody");
        let target = has_target.then(|| self.rust_type(op, "rustTarget")).flatten();
        Some(InlineBody { target, body: body.to_owned() })
    }
}
