//! Asks the tool what it knows beyond LLVM's own ops, since it may be an author's build.
//!
//! Each question is a tiny input, and the answer is in the errors that it gives. The questions of
//! one call are parts of a split file, with a part between them that is certain to fail.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::HandleKind;

use super::glue::OPS;
use super::tool::{self, Request, Tool};

const SEPARATOR: &str = "odsgen.next_question";

/// How a parser says that it has never heard of a name.
const NEVER_HEARD: [&str; 7] = [
    "' is unknown",
    "not found for custom op",
    "unknown type",
    "unknown attribute",
    "unregistered dialect",
    "parsing hook",
    "unknown transform",
];

/// The errors for each question so far; `None` if the tool did not answer.
#[derive(Default)]
pub struct Answers(Mutex<HashMap<String, Option<String>>>);

fn ask(cx: &Context, questions: &[String]) -> Vec<Option<String>> {
    let Some(tool) = Tool::of(cx.registry()) else { return vec![None; questions.len()] };
    let mut answers = tool.answers.0.lock().unwrap_or_else(PoisonError::into_inner);
    let new: Vec<_> = questions.iter().filter(|text| !answers.contains_key(*text)).collect();
    if !new.is_empty() {
        let errors = errors_of(cx, &new).filter(|errors| errors.len() == new.len());
        for (index, question) in new.into_iter().enumerate() {
            answers.insert(question.clone(), errors.as_ref().map(|all| all[index].clone()));
        }
    }
    questions.iter().map(|question| answers[question].clone()).collect()
}

fn errors_of(cx: &Context, questions: &[&String]) -> Option<Vec<String>> {
    let part = |question| format!("{question}\n// -----\n{SEPARATOR}\n// -----\n");
    let input: String = questions.iter().map(part).collect();
    let reply = tool::call(cx, &Request::new(&input).flags(["--split-input-file"])).ok()?;
    let (mut all, mut current) = (Vec::new(), String::new());
    for (_, error) in reply.stderr.lines().filter_map(|line| line.split_once(": error: ")) {
        match error.contains(SEPARATOR) {
            true => all.push(std::mem::take(&mut current)),
            false => current += error,
        }
    }
    Some(all)
}

/// Whether the tool has each of these ops, types and attributes, which are all registered here.
pub fn knows_all(cx: &Context, names: &[&str]) -> bool {
    knows_each(cx, names).into_iter().all(|is_known| is_known)
}

/// As [`knows_all`], with an answer for each.
pub fn knows_each(cx: &Context, names: &[&str]) -> Vec<bool> {
    let question = |&name: &&str| match cx.registry() {
        registry if registry.op(name).is_some() => name.to_owned(),
        registry if registry.type_def(name).is_some() => format!("!alias = !{name}"),
        _ => format!("#alias = #{name}"),
    };
    let is_known = |errors: String| !NEVER_HEARD.iter().any(|phrase| errors.contains(phrase));
    let answers = ask(cx, &Vec::from_iter(names.iter().map(question)));
    answers.into_iter().map(|errors| errors.is_some_and(is_known)).collect()
}

/// The kind of the handles of a type that only the tool knows: which op may have it as its result.
pub fn handle_kind(cx: &Context, ty: &str) -> Option<HandleKind> {
    let producers = [
        (HandleKind::Ops, format!("cast %root : {OPS} to {ty}")),
        (HandleKind::Values, format!("get_result %root[0] : ({OPS}) -> {ty}")),
        (HandleKind::Params, format!("param.constant 0 -> {ty}")),
    ];
    let questions = producers.each_ref().map(|(_, op)| {
        format!(
            "transform.sequence failures(propagate) {{ ^bb0(%root: {OPS}): %0 = transform.{op} }}"
        )
    });
    let accepted = ask(cx, &questions).iter().position(|errors| errors.as_deref() == Some(""))?;
    Some(producers[accepted].0)
}
