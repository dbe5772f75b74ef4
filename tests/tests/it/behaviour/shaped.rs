//! The patterns of affine, tensor, memref and linalg keep what programs compute, and each fires.
//!
//! `shaped.chains` has ops that would seldom meet by chance, as templates: see [`programs`]. A
//! blank line ends a chain. Its first line is its type, its result is `%r`, and `T4` or `M?x2`
//! stand for `tensor<4xi8>` and `memref<?x2xi8>`.

use std::collections::BTreeSet;

use odsgen_ops::transforms::{self, RankReduction};
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{Edit, GreedyOptions, Listener};
use odsgen_runtime::text;

use super::programs::{self, Template, program};
use super::properties::{Transform, check, passes};

fn with_types(text: &str) -> String {
    let spelled = |word: &str| {
        let is_shape = |c: char| c.is_ascii_digit() || c == 'x' || c == '?';
        let kind = match word.chars().next() {
            Some('T') => "tensor",
            Some('M') => "memref",
            _ => return word.to_owned(),
        };
        let (shape, rest) = word[1..].split_at(word[1..].find(|c| !is_shape(c)).unwrap());
        format!("{kind}<{shape}xi8>{rest}")
    };
    format!("{text}\n").split_inclusive([' ', '(', '\n']).map(spelled).collect()
}

fn chains() -> Vec<Template> {
    let template = |chain: &str| -> Template {
        let chain = with_types(chain).leak();
        let (ty, ops) = chain.split_once('\n').unwrap();
        (ty, format!("scf.execute_region -> {ty} {{\n{ops} scf.yield %r : {ty}\n}}").leak())
    };
    include_str!("shaped.chains").split("\n\n").map(template).collect()
}

const SETS: [fn(&mut Patterns); 5] = [
    transforms::populate_erase_unnecessary_inputs,
    transforms::populate_fold_memref_aliases,
    transforms::populate_resolve_result_dims,
    |patterns| transforms::populate_fold_unit_dims(patterns, RankReduction::Reshapes),
    |patterns| transforms::populate_fold_unit_dims(patterns, RankReduction::Slices),
];

fn apply(cx: &mut Rewriter, root: Op, populate: fn(&mut Patterns)) {
    let mut patterns = Patterns::new();
    populate(&mut patterns);
    cx.converge(root, &patterns, GreedyOptions::default()).unwrap();
}

const TRANSFORMS: &[Transform] = &[
    ("canonicalize", |cx, root| passes(cx, root, "canonicalize")),
    ("canonicalize upwards", |cx, root| apply(cx, root, |set| _ = set.add_canonicalization())),
    ("inputs", |cx, root| apply(cx, root, SETS[0])),
    ("aliases", |cx, root| apply(cx, root, SETS[1])),
    ("result sizes", |cx, root| apply(cx, root, SETS[2])),
    ("unit dimensions by reshapes", |cx, root| apply(cx, root, SETS[3])),
    ("unit dimensions by slices", |cx, root| apply(cx, root, SETS[4])),
];

#[test]
fn patterns_keep_results() {
    let chains = chains();
    check(&[&chains, &chains, &chains, programs::SHAPED_OPS], TRANSFORMS);
}

#[derive(Default)]
struct Fired(BTreeSet<String>);

impl Listener for Fired {
    fn notify(&mut self, _: &Context, edit: Edit) {
        if let Edit::PatternApplied { name, .. } = edit {
            self.0.insert(name.to_owned());
        }
    }
}

#[test]
fn each_pattern_fires_on_those_programs() {
    let (chains, mut fired) = (chains(), Fired::default());
    let mut cx = Context::new(odsgen_ops::registry());
    let mut dialect_ops = Vec::new();
    for seed in 0..60 {
        let input = program(seed, &[&chains, &chains, &chains, programs::SHAPED_OPS]);
        let original = text::parse(&mut cx, "program", &input)
            .unwrap_or_else(|error| panic!("{}", error.render(&cx, false)));
        let dialects = ["affine", "linalg", "memref", "tensor"];
        let all = original.walk(&cx);
        dialect_ops.extend(all.filter(|op| dialects.contains(&op.dialect_name(&cx))));
        Rewriter::new(&mut cx).with_listener(&mut fired, |cx| {
            for (_, transform) in TRANSFORMS {
                let copy = cx.detached(|cx| cx.clone_op(original, &mut Mapping::new()));
                transform(cx, copy);
            }
        });
    }
    let mut patterns = Patterns::new();
    SETS.iter().for_each(|populate| populate(&mut patterns));
    let idle: BTreeSet<_> = (patterns.add_canonicalization().iter(cx.registry()))
        .filter(|pattern| dialect_ops.iter().any(|&op| pattern.has_root(&cx, op)))
        .map(|pattern| pattern.name())
        // A name with a dot is an op's own hook, which most leave empty.
        .filter(|name| !name.contains('.') && !fired.0.contains(*name))
        .collect();
    assert!(idle.is_empty(), "no chain makes these fire: {idle:?}");
}
