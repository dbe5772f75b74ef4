//! Passes and their options.

use std::sync::Arc;

use super::PipelineError;
use crate::text::closest;
use crate::{Context, Op, Registry, Rewriter, Verified};

type Body = dyn Fn(&mut Rewriter, Op, &PassOptions) -> Verified + Send + Sync;

type Check = fn(&PassOptions) -> Result<(), PipelineError>;

/// Runs passes and nested pipelines on an op. Each is given as text: `name{options}` or
/// `anchor(passes)`.
pub type BatchRunner = fn(&mut Rewriter, Op, &[String]) -> Verified;

/// A named step over an op. Once [added](Registry::add_item), it is a flag of the tool and can
/// stand in a pipeline.
///
/// ```
/// use odsgen_runtime::{Registry, driver::{OptionKind, Pass}};
///
/// let mark = Pass::new("mark", "Sets a unit attribute", |cx, op, options| {
///     let unit = cx.unit_attr();
///     cx.set_attr(op, options.text("name").unwrap_or("my.mark"), unit);
///     Ok(())
/// });
/// Registry::new().add_item(mark.option("name", OptionKind::Text, "The attribute's name"));
/// ```
#[derive(Clone)]
pub struct Pass {
    pub(super) name: String,
    pub(super) summary: &'static str,
    pub(super) anchor: Option<&'static str>,
    /// Which ops it runs on, where one name cannot say.
    pub(super) filter: Option<fn(&Context, Op) -> bool>,
    /// Checks the values of the options, for a pass of a `.td` file.
    pub(super) check: Option<Check>,
    pub(super) options: Vec<(&'static str, OptionKind, &'static str)>,
    takes_any_options: bool,
    pub(super) changes_op: bool,
    pub(super) batch: Option<BatchRunner>,
    pub(super) body: Arc<Body>,
}

/// What the option of a pass holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `name`, `name=true` or `name=false`.
    Bool,
    /// `name=42`
    Integer,
    /// `name=text`, in quotes or braces if it has spaces.
    Text,
    /// `name=a,b`. Giving it again adds to it.
    List,
}

impl Pass {
    /// A pass that runs on any op that is isolated from above, and has no options.
    pub fn new(
        name: impl Into<String>,
        summary: &'static str,
        body: impl Fn(&mut Rewriter, Op, &PassOptions) -> Verified + Send + Sync + 'static,
    ) -> Self {
        let (name, body) = (name.into(), Arc::new(body));
        Self {
            name,
            summary,
            anchor: None,
            filter: None,
            check: None,
            options: Vec::new(),
            takes_any_options: false,
            changes_op: true,
            batch: None,
            body,
        }
    }

    /// A pass of another tool, which costs a call. Its options are left unchecked, and `runner`
    /// gets it together with the passes of that tool around it. A pipeline holds the passes of one
    /// such tool at most.
    pub fn batched(name: impl Into<String>, summary: &'static str, runner: BatchRunner) -> Self {
        Self { batch: Some(runner), ..Self::new(name, summary, |_, _, _| Ok(())).any_options() }
    }

    /// Restricts it to ops of one name. As a flag, it then runs on each such op in the top-level
    /// module.
    pub fn on(mut self, op_name: &'static str) -> Self {
        self.anchor = Some(op_name);
        self
    }

    /// Declares an option.
    pub fn option(mut self, name: &'static str, kind: OptionKind, summary: &'static str) -> Self {
        self.options.push((name, kind, summary));
        self
    }

    /// Leaves its options unchecked, for a pass that hands on what was
    /// [written](PassOptions::written).
    pub fn any_options(mut self) -> Self {
        self.takes_any_options = true;
        self
    }

    /// Promises that it changes nothing in the op that it runs on, which then need not be verified
    /// again.
    pub fn leaving_op_alone(mut self) -> Self {
        self.changes_op = false;
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn find(registry: &Registry, name: &str) -> Option<Self> {
        let bridged = registry.bridges().find_map(|bridge| bridge.pass(registry, name));
        bridged.or_else(|| Self::registered(registry, name).cloned())
    }

    /// An author's pass wins over a shipped one, which is defined in a `.td` file and added early.
    pub(super) fn registered<'a>(registry: &'a Registry, name: &str) -> Option<&'a Self> {
        let named = || registry.items::<Self>().filter(|pass| pass.name == name);
        named().find(|pass| pass.check.is_none()).or_else(|| named().last())
    }

    pub(super) fn parse_options(&self, written: &str) -> Result<PassOptions, PipelineError> {
        let mut options = PassOptions { written: written.into(), values: Vec::new() };
        let words = if self.takes_any_options {
            Vec::new()
        } else {
            split_outside(written, char::is_whitespace)?
        };
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            let Some(&(name, kind, _)) = self.options.iter().find(|option| option.0 == key) else {
                let error =
                    PipelineError::new(format!("<Pass-Options-Parser>: no such option {key}"));
                return Err(error.suggest(closest(key, self.options.iter().map(|option| option.0))));
            };
            let (value, wanted) = (
                unquoted(value),
                if kind == OptionKind::Bool { "true or false" } else { "an integer" },
            );
            let items = match kind {
                OptionKind::List if value.is_empty() => Vec::new(),
                OptionKind::List => {
                    split_outside(value, |c| c == ',')?.into_iter().map(unquoted).collect()
                }
                _ if self.check.is_some() => vec![value],
                OptionKind::Bool if parse_bool(value).is_some() => vec![value],
                OptionKind::Integer if value.parse::<i64>().is_ok() => vec![value],
                OptionKind::Text => vec![value],
                _ => {
                    let message = format!(
                        "the option '{name}' of '{}' must be {wanted}, not '{value}'",
                        self.name
                    );
                    return Err(PipelineError::new(message));
                }
            };
            options.values.extend(items.into_iter().map(|item| (name, item.to_owned())));
        }
        self.check.map_or(Ok(()), |check| check(&options))?;
        Ok(options)
    }
}

/// The options that a pass was given. They have been checked against its declarations.
#[derive(Clone, Debug, Default)]
pub struct PassOptions {
    written: String,
    values: Vec<(&'static str, String)>,
}

impl PassOptions {
    /// The value of an [`OptionKind::Text`].
    pub fn text(&self, name: &str) -> Option<&str> {
        self.list(name).pop()
    }

    /// The value of an [`OptionKind::Bool`].
    pub fn bool(&self, name: &str) -> Option<bool> {
        parse_bool(self.text(name)?)
    }

    /// The value of an [`OptionKind::Integer`].
    pub fn integer(&self, name: &str) -> Option<i64> {
        self.text(name)?.parse().ok()
    }

    /// The items of an [`OptionKind::List`].
    pub fn list(&self, name: &str) -> Vec<&str> {
        self.values.iter().filter(|entry| entry.0 == name).map(|entry| entry.1.as_str()).collect()
    }

    /// All options, as they were written.
    pub fn written(&self) -> &str {
        &self.written
    }
}

/// No text at all means true, since a switch is given by its name alone.
pub(super) fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// The length of the quoted or braced group that `text` starts with.
pub(super) fn group_length(text: &str) -> Result<usize, PipelineError> {
    let (mut depth, mut quote) = (0usize, None);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '"' | '\'') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && quote.is_none() {
            return Ok(at + character.len_utf8());
        }
    }
    let close = quote.unwrap_or('}');
    Err(PipelineError::new(format!("missing closing '{close}' while processing pass options")))
}

/// Splits at each separator that is not in quotes or braces.
fn split_outside(text: &str, is_separator: fn(char) -> bool) -> Result<Vec<&str>, PipelineError> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(character) = text[at..].chars().next() {
        let end = at + group_length(&text[at..])?;
        if is_separator(character) {
            parts.push(&text[start..at]);
            start = end;
        }
        at = end;
    }
    parts.push(&text[start..]);
    Ok(parts)
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let is_group = text.starts_with(['"', '\'', '{'])
        && group_length(text).is_ok_and(|length| length == text.len());
    if is_group { text[1..text.len() - 1].trim() } else { text }
}
