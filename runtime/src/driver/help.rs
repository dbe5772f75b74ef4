//! What a tool says about itself.

use super::arguments::FLAGS;
use super::{Flag, FlagValue, OptionKind, Pass};
use crate::{Registry, Trait};

const SUMMARY_COLUMN: usize = 38;

/// The answer, if the command line only asks a question.
pub(super) fn answer(tool: &str, registry: &Registry) -> Option<String> {
    let question = ["help", "version", "show-dialects", "list-passes", "list-transform-ops"]
        .into_iter()
        .find(|name| registry.flag(name).is_some());
    Some(match question? {
        "help" => format!(
            "Reads MLIR, runs passes on it, and prints the result.\n\nUsage: {tool} [FLAGS] [PASSES] [FILE]\n\n\
             With no FILE, or with -, it reads standard input. A flag starts with one dash or two.\n\nFlags:\n{}\n\
             Passes run in the order given. Their options go in one argument: --pass=\"a=1 b=x,y\"\n{}",
            FLAGS.iter().chain(registry.items()).map(flag).collect::<String>(),
            passes(registry)
        ),
        "version" => format!("{tool}, built on odsgen-runtime {}\n", env!("CARGO_PKG_VERSION")),
        "show-dialects" => format!("Available Dialects: {}\n", registry.dialect_names().join(",")),
        "list-transform-ops" => transform_ops(registry),
        _ => passes(registry),
    })
}

fn row(usage: &str, summary: &str) -> String {
    let gap = if usage.len() + 4 > SUMMARY_COLUMN {
        format!("\n{:SUMMARY_COLUMN$}", "")
    } else {
        String::new()
    };
    format!("{:SUMMARY_COLUMN$}{gap}{summary}\n", format!("  {usage}"))
}

fn flag(&Flag { name, value, summary }: &Flag) -> String {
    let usage = match value {
        FlagValue::None => format!("--{name}"),
        FlagValue::Optional(what) => format!("--{name}[={what}]"),
        FlagValue::Required(what) if name.len() == 1 => format!("-{name} {what}"),
        FlagValue::Required(what) => format!("--{name}={what}"),
    };
    row(&usage, summary)
}

fn passes(registry: &Registry) -> String {
    let mut passes: Vec<_> = registry.items::<Pass>().collect();
    passes.sort_by_key(|pass| pass.name());
    passes.dedup_by_key(|pass| pass.name());
    let passes = passes.into_iter().filter_map(|pass| Pass::registered(registry, pass.name()));
    let mut text = String::new();
    for pass in passes {
        text += &row(&format!("--{}", pass.name), pass.summary);
        for &(name, kind, summary) in &pass.options {
            let value = match kind {
                OptionKind::Bool => "[=false]",
                OptionKind::Integer => "=N",
                OptionKind::Text => "=TEXT",
                OptionKind::List => "=A,B",
            };
            text += &row(&format!("    {name}{value}"), summary);
        }
    }
    text
}

/// Each op of a script, and whether it has a Rust body.
fn transform_ops(registry: &Registry) -> String {
    let mut ops: Vec<_> = registry.ops().collect();
    ops.retain(|def| def.name.starts_with("transform.") || def.traits.contains(Trait::TransformOp));
    ops.sort_by_key(|def| def.name);
    let width = ops.iter().map(|def| def.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for def in ops {
        let place =
            match [Trait::RunsUpstream, Trait::HasRustBody].map(|own| def.traits.contains(own)) {
                [true, true] => "both",
                [true, false] => "upstream",
                [false, _] => "Rust",
            };
        text += &format!("{:width$}  {place}\n", def.name);
    }
    text
}
