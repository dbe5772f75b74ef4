//! Works out types from the rules of a definition.

use crate::define_hook;
use crate::ir::schema::{Source, Subject, TypeRule, Types};
use crate::ir::{Context, Op, Type, Verified};

define_hook! {
    /// Asked for by `InferTypeOpInterface`, where the definition does not determine the result
    /// types.
    pub trait InferResultTypes for Op, table InferResultTypesHook,
    missing "`{Self}` has `InferTypeOpInterface`: write `impl InferResultTypes for {Self}`" {
        /// The result types. While the op is parsed or built it has no results yet, and is not
        /// verified.
        fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>>;
    }
}

impl TypeRule {
    /// The types that this rule gives, with `types_of` for those of a source. `None` if it gives
    /// none.
    pub(crate) fn apply(
        &self,
        cx: &Context,
        types_of: impl Fn(Source) -> Option<Types>,
    ) -> Option<Types> {
        let one = |ty| Types::from_slice(&[ty]);
        match *self {
            Self::Written | Self::Inferred => None,
            Self::Fixed(make) => make(cx).map(one),
            Self::SameAs(source) => types_of(source),
            Self::Map(source, map) => {
                types_of(source)?.first().map_or(Some(Types::new()), |&ty| map(cx, ty).map(one))
            }
            Self::MapAll(source, map) => map(cx, &types_of(source)?).map(Types::from_vec),
        }
    }
}

impl Op {
    /// The result types that the op's hook or definition gives. `None` if there is neither.
    pub(crate) fn inferred_result_types(self, cx: &Context) -> Option<Verified<Types>> {
        if let Some(hook) = self.table::<InferResultTypesHook>(cx) {
            return Some((hook.infer_result_types)(self, cx).map(Types::from_vec));
        }
        let rules = self.def(cx).map(|def| def.result_rules).filter(|rules| !rules.is_empty())?;
        let types_of = |source| match source {
            Source::Operand(group) => Some(
                self.operand_group(cx, group.into()).iter().map(|value| value.ty(cx)).collect(),
            ),
            Source::Attr(slot) => {
                Some(Types::from_slice(&[self.slot_or_default(cx, slot.into())?.ty(cx)?]))
            }
            Source::Result(_) => None,
        };
        let mut all = Types::new();
        for rule in rules {
            match (rule, rule.apply(cx, types_of)) {
                (TypeRule::MapAll(..), Some(types)) => all.extend(types),
                (_, Some(types)) if !types.is_empty() => all.push(types[0]),
                _ => return Some(Err(self.error(cx, "failed to infer returned types"))),
            }
        }
        Some(Ok(all))
    }
}
