//! Seeded random scripts on random payloads, beside a naive model of which handles are valid.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;
use odsgen_ops::transform::script;
use odsgen_runtime::transform::{Entity, Event, Interpreter, Outcome};
use odsgen_runtime::{Context, Op, Reader, Rewriter, Value, ValueOwner, text};

const OP: &str = "!transform.any_op";
const VALUE: &str = "!transform.any_value";
const KINDS: [&str; 5] = ["func.func", "scf.for", "arith.addi", "arith.muli", "arith.constant"];

fn block(random: &mut Rng, text: &mut String, mut values: Vec<String>, depth: usize) {
    for _ in 0..random.usize(..6) {
        let (name, a, b) = (
            format!("%v{}", text.len()),
            random.choice(&values).unwrap().to_owned(),
            random.choice(&values).unwrap().to_owned(),
        );
        _ = match random.usize(..if depth < 3 { 4 } else { 3 }) {
            0 => writeln!(text, "{name} = arith.constant {} : index", random.usize(..4)),
            1 => writeln!(text, "{name} = arith.addi {a}, {b} : index"),
            2 => writeln!(text, "{name} = arith.muli {a}, {b} : index"),
            _ => {
                _ = writeln!(text, "scf.for {name} = {a} to {b} step %x {{");
                block(random, text, [values.clone(), vec![name]].concat(), depth + 1);
                _ = writeln!(text, "func.call @keep({a}) : (index) -> ()\n}}");
                continue;
            }
        };
        values.push(name);
    }
}

fn payload(random: &mut Rng) -> String {
    let mut text = "func.func private @keep(index)\n".to_owned();
    for function in 0..=random.usize(..3) {
        _ = writeln!(text, "func.func @f{function}(%x: index) {{");
        block(random, &mut text, vec!["%x".to_owned()], 0);
        text += "return\n}\n";
    }
    text
}

/// Writes some transform ops that start from the handle `root`.
fn steps(random: &mut Rng, text: &mut String, root: &str, depth: usize) {
    let (mut ops, mut values) = (vec![root.to_owned()], Vec::<String>::new());
    for _ in 0..2 + random.usize(..12) {
        let (new, a, b, kind) = (
            format!("%h{}", text.len()),
            random.choice(&ops).unwrap().to_owned(),
            random.choice(&ops).unwrap().to_owned(),
            random.choice(&KINDS).unwrap().to_owned(),
        );
        let line = match random.usize(..if depth == 0 { 17 } else { 15 }) {
            0..=4 => format!(
                r#"{new} = transform.structured.match ops{{["{kind}"]}} in {root} : ({OP}) -> {OP}"#
            ),
            5 => format!(
                "{new} = transform.get_parent_op {a} {{deduplicate, allow_empty_results}} : ({OP}) -> {OP}"
            ),
            6 => format!("{new} = transform.merge_handles deduplicate {a}, {b} : {OP}"),
            7 => format!(
                "{new}, {new}r = transform.split_handle {a} {{overflow_result = 1, fail_on_payload_too_small = false}} : ({OP}) -> ({OP}, {OP})"
            ),
            8 => format!(
                "{new} = transform.get_{} {a}[all] : ({OP}) -> {VALUE}",
                random.choice(&["result", "operand"]).unwrap().to_owned()
            ),
            9 if !values.is_empty() => {
                format!(
                    "transform.test_consume_operand {} {{allow_repeated_handles}} : {VALUE}",
                    random.choice(&values).unwrap().to_owned()
                )
            }
            10 if !values.is_empty() => {
                format!(
                    "transform.debug.emit_remark_at {}, \"\" : {VALUE}",
                    random.choice(&values).unwrap().to_owned()
                )
            }
            9..=11 if a != root => format!("transform.test_consume_operand {a} : {OP}"),
            12 if a != root => format!("transform.loop.unroll {a} {{factor = 2}} : {OP}"),
            13 => format!(
                "transform.apply_patterns to {a} {{ transform.apply_patterns.canonicalization }} {{apply_cse, transform.silence_tracking_failures}} : {OP}"
            ),
            15.. => {
                _ = writeln!(text, "transform.foreach {a} : {OP} {{\n^bb0({new}: {OP}):");
                steps(random, text, &new, depth + 1);
                "}".to_owned()
            }
            _ => format!("transform.annotate {a} \"test.seen\" : {OP}"),
        };
        if line.starts_with('%') {
            if line.ends_with(VALUE) { &mut values } else { &mut ops }.push(new);
        }
        _ = writeln!(text, "{line}");
    }
}

/// Tests every handle against everything that is consumed, as LLVM does.
#[derive(Default)]
struct Model {
    is_valid: HashMap<Value, bool>,
    /// For each running op, whether it has an invalid operand.
    is_doomed: Vec<bool>,
    refusals: usize,
    disagreements: Vec<String>,
}

impl Model {
    fn started(&mut self, cx: &Reader, op: Op) {
        // The first op of a block sees new arguments, also when the block runs again.
        if let Some(block) = op.parent_block(cx).filter(|_| op.previous(cx).is_none()) {
            self.is_valid.extend(block.arguments(cx).iter().map(|&argument| (argument, true)));
        }
        let is_doomed = op.operands(cx).iter().any(|operand| !self.is_valid[operand]);
        self.is_doomed.push(is_doomed);
        let effects = op.own_effects(cx).unwrap();
        for &consumed in
            op.operands(cx).iter().filter(|&&operand| !is_doomed && effects.consumes(operand))
        {
            let gone = cx.payload(consumed);
            for (&handle, is_valid) in &mut self.is_valid {
                *is_valid &= handle != consumed
                    && !cx
                        .payload(handle)
                        .iter()
                        .any(|held| gone.iter().any(|gone| covers(cx, gone, held)));
            }
        }
    }

    fn finished(&mut self, cx: &Reader, op: Op, outcome: &Outcome) {
        let refuses = |one: &odsgen_runtime::Diagnostic| {
            one.location() == op.location(cx) && one.message().starts_with("op uses a handle")
        };
        let was_refused =
            outcome.as_ref().is_err_and(|failure| failure.diagnostics().iter().any(refuses));
        self.refusals += usize::from(was_refused);
        if self.is_doomed.pop() != Some(was_refused) {
            self.disagreements.push(format!(
                "{} at {}: {outcome:?}",
                op.name(cx),
                op.location(cx).display(cx)
            ));
        }
        self.is_valid.extend(op.results(cx).iter().map(|&result| (result, true)));
    }
}

/// Whether consuming `gone` invalidates a handle that holds `held`.
fn covers(cx: &Context, gone: Entity, held: Entity) -> bool {
    let home = match held {
        Entity::Op(op) => op,
        Entity::Value(value) => {
            value.defining_op(cx).or(value.parent_block(cx).unwrap().parent_op(cx)).unwrap()
        }
        Entity::Param(_) => return false,
    };
    match gone {
        _ if gone == held => true,
        Entity::Op(op) => op.contains(cx, home),
        Entity::Value(value) => match value.owner(cx) {
            ValueOwner::Op(op) => op.contains(cx, home),
            ValueOwner::Block(block) => block.ops(cx).any(|op| op.contains(cx, home)),
            ValueOwner::None => false,
        },
        Entity::Param(_) => false,
    }
}

/// Runs the body of a named sequence, and gives the payload before and after.
fn run(payload: &str, body: &str, interpreter: &mut Interpreter) -> (Outcome, [String; 2]) {
    let mut cx = Context::new(odsgen_tests::registry());
    let script = format!(
        "module attributes {{transform.with_named_sequence}} {{\ntransform.named_sequence @main(%root: {OP}) {{\n{body}transform.yield\n}}\n}}"
    );
    let [payload, library] = [payload, &script].map(|text| {
        text::parse(&mut cx, "random", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    });
    let (entry, before) = (
        script::find_entry_point(&cx, &[library], "main").unwrap(),
        text::print(&cx, payload, Default::default()),
    );
    let outcome = interpreter.run(&mut Rewriter::new(&mut cx), *entry, payload);
    assert!(!format!("{outcome:?}").contains("panicked"), "{outcome:?}\n{before}\n{script}");
    payload.verify(&cx).unwrap_or_else(|error| panic!("{error}\n{before}\n{script}"));
    (outcome, [before, text::print(&cx, payload, Default::default())])
}

#[test]
fn invalidation_agrees_with_the_naive_model() {
    let mut refusals = 0;
    for seed in 0..600 {
        let (mut random, mut body) = (Rng::with_seed(seed), String::new());
        let payload = payload(&mut random);
        steps(&mut random, &mut body, "%root", 0);
        let (mut interpreter, model) =
            (Interpreter::new(), Rc::new(RefCell::new(Model::default())));
        let watcher = Rc::clone(&model);
        interpreter.observe(move |cx, event| match event {
            Event::Started { ops, .. } => watcher.borrow_mut().started(cx, ops[0]),
            Event::Finished { ops, outcome, .. } => {
                watcher.borrow_mut().finished(cx, ops[0], outcome)
            }
            _ => {}
        });
        _ = run(&payload, &body, &mut interpreter);
        assert_eq!(model.borrow().disagreements, [""; 0], "seed {seed}\n{payload}\n{body}");
        refusals += model.borrow().refusals;
    }
    assert!(
        (100..500).contains(&refusals),
        "{refusals} scripts used an invalid handle, which tests too little"
    );
}

#[test]
fn a_failed_alternative_leaves_the_payload_as_it_was() {
    let mut completed = 0;
    for seed in 0..300 {
        let (mut random, mut tried) =
            (Rng::with_seed(seed), format!("transform.annotate %scope \"test.tried\" : {OP}\n"));
        let payload = payload(&mut random);
        steps(&mut random, &mut tried, "%scope", 0);
        let body = format!(
            "transform.alternatives %root : {OP} {{\n^bb0(%scope: {OP}):\n{tried}transform.match.operation_empty %scope : {OP}\n}}, {{\n^bb0(%scope: {OP}):\n}}\n"
        );
        let (outcome, [before, after]) = run(&payload, &body, &mut Interpreter::new());
        assert_eq!(before, after, "seed {seed}\n{body}");
        completed += usize::from(outcome.is_ok());
    }
    assert!(completed > 50, "only {completed} scripts reached their second alternative");
}
