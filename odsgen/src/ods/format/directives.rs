//! The hooks that a format depends on.

use crate::ods::Reader;
use crate::ods::model::{
    Argument, Directive, DirectiveArgument, Element, Format, FunctionId, HelperKind, Part, Slot,
    Syntax, TypeRule,
};

/// The directives that MLIR's headers provide: each with its constant in the runtime, and its
/// leading arguments.
const PROVIDED: [(&str, &str, &[Part]); 5] = [
    ("DimensionList", "DIMENSION_LIST", &[Part::Attr]),
    ("DynamicIndexList", "DYNAMIC_INDEX_LIST", &[Part::Operand, Part::Attr]),
    ("PackedOrDynamicIndexList", "PACKED_OR_DYNAMIC_INDEX_LIST", &[Part::Operand]),
    ("SemiFunctionType", "SEMI_FUNCTION_TYPE", &[Part::Type, Part::Type]),
    ("TransformMatchDims", "TRANSFORM_MATCH_DIMS", &[Part::Attr, Part::Attr, Part::Attr]),
];

/// An argument of a custom directive: what the format passes, what the hook sees, and its name
/// there.
pub(super) type Passed = (Argument, DirectiveArgument, String);

impl Format {
    fn directive_position(&mut self, directive: Directive) -> usize {
        self.directives.iter().position(|other| *other == directive).unwrap_or_else(|| {
            self.directives.push(directive);
            self.directives.len() - 1
        })
    }
}

impl Reader<'_> {
    pub(super) fn custom(
        &mut self,
        name: &str,
        passed: Vec<Passed>,
        in_op: bool,
        format: &mut Format,
    ) -> Element {
        let (arguments, kinds, names): (Vec<_>, Vec<_>, Vec<_>) = passed.into_iter().collect();
        let fits = |leading: &[Part]| {
            in_op
                && kinds.len() >= leading.len()
                && kinds.iter().zip(leading).all(|(kind, part)| kind.part == *part)
        };
        let directive =
            match PROVIDED.iter().find(|(provided, _, leading)| *provided == name && fits(leading))
            {
                Some((_, constant, _)) => Directive::Provided(constant),
                None => Directive::Helper(self.directive_helper(
                    name,
                    HelperKind::Directive { arguments: kinds, in_op },
                    names,
                )),
            };
        Element::Custom(format.directive_position(directive), arguments)
    }

    /// Asks for a hook for each slot that the format shows in a syntax of its own. An imported
    /// format also lists the hooks without which it could not find a type, so that the op keeps its
    /// generic form until they are written.
    pub(super) fn require_syntax(&mut self, slots: &mut [Slot], format: &mut Format) {
        let mut shown: Vec<usize> = Vec::new();
        for element in &format.elements {
            element.visit(&mut |inner| shown.extend(inner.shown_slots()));
        }
        let rules = format.operand_types.iter().chain(&format.result_types);
        let mut functions: Vec<FunctionId> = rules
            .filter_map(|rule| match *rule {
                TypeRule::Fixed(function)
                | TypeRule::Map(_, function)
                | TypeRule::MapAll(_, function) => Some(function),
                _ => None,
            })
            .collect();
        for index in shown {
            let mut syntax = &mut slots[index].syntax;
            while let Syntax::List(inner) | Syntax::BracketedList(inner) | Syntax::Maybe(inner, _) =
                syntax
            {
                syntax = inner;
            }
            match syntax {
                Syntax::Unknown(name) => {
                    let helper = self.syntax_helper(name);
                    *syntax = Syntax::Helper(helper);
                    format.directive_position(Directive::Helper(helper));
                }
                Syntax::AttrOfType(function) => functions.push(*function),
                _ => {}
            }
        }
        for function in functions.into_iter().filter(|_| self.model.import) {
            for &helper in &self.model.functions[function.0].helpers {
                format.directive_position(Directive::Helper(helper));
            }
        }
    }
}
