//! Flattens a tree of `Pred` records into one C++ expression.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::tablegen::Record;

/// A `RustPred` stands in the text as a call of this name, followed by its place in
/// [`PredicateTexts::rust`].
pub(super) const RUST_CALL: &str = "odsgen_rust_";

/// Records can share children, so a short file can describe a text of any size.
const MAX_LENGTH: usize = 1 << 20;

#[derive(Default)]
pub(super) struct PredicateTexts<'r> {
    texts: FxHashMap<Record<'r>, Option<Rc<str>>>,
    pub rust: Vec<Record<'r>>,
}

impl<'r> PredicateTexts<'r> {
    /// The text, which is exactly `true` for a predicate that asks nothing. `None` if it is
    /// absurdly long.
    pub fn text(&mut self, predicate: Record<'r>) -> Option<Rc<str>> {
        if let Some(text) = self.texts.get(&predicate) {
            return text.clone();
        }
        let text: Option<Rc<str>> =
            self.flatten(predicate).filter(|text| text.len() <= MAX_LENGTH).map(Rc::from);
        self.texts.insert(predicate, text.clone());
        text
    }

    fn flatten(&mut self, predicate: Record<'r>) -> Option<String> {
        let field = |name| predicate.string(name).unwrap_or("");
        if predicate.string("rustExpr").is_some() {
            self.rust.push(predicate);
            return Some(format!("{RUST_CALL}{}($_self)", self.rust.len() - 1));
        }
        let Some(kind) = predicate.def("kind") else {
            let text = field("predExpr");
            let is_trivial = matches!(
                text.trim_matches(|c: char| c.is_whitespace() || c == '(' || c == ')'),
                "true" | ""
            );
            return Some(if is_trivial { "true" } else { text }.to_owned());
        };
        let mut children =
            predicate.defs("children").map(|child| self.text(child)).collect::<Option<Vec<_>>>()?;
        let first = children.first().cloned().unwrap_or_else(|| "true".into());
        Some(match kind.name() {
            "PredCombinerAnd" => {
                children.retain(|child| &**child != "true");
                join(&children, " && ", "true")
            }
            "PredCombinerOr" if children.iter().any(|child| &**child == "true") => {
                "true".to_owned()
            }
            "PredCombinerOr" => join(&children, " || ", "false"),
            "PredCombinerNot" => format!("(!({first}))"),
            "PredCombinerSubstLeaves" if field("pattern").is_empty() => first.to_string(),
            "PredCombinerSubstLeaves" => {
                let (pattern, replacement) = (field("pattern"), field("replacement"));
                (first.matches(pattern).count() * replacement.len() <= MAX_LENGTH)
                    .then(|| first.replace(pattern, replacement))?
            }
            _ => format!("({}{first}{})", field("prefix"), field("suffix")),
        })
    }
}

fn join(children: &[Rc<str>], operator: &str, empty: &str) -> String {
    match children {
        [] => empty.to_owned(),
        [only] => only.to_string(),
        _ => format!("({})", children.join(operator)),
    }
}
