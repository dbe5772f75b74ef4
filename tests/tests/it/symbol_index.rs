//! The index of a symbol table agrees with a search, after any edits.

use fastrand::Rng;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

#[test]
fn the_first_symbol_of_a_name_is_found() {
    const NAMES: [&str; 4] = ["a", "b", "c", "d"];
    let (mut cx, mut random) = (Context::new(odsgen_ops::registry()), Rng::with_seed(1));
    let input = "module @a {}\nmodule @b {}\nmodule @c {}";
    let module = text::parse(&mut cx, "symbols", input).unwrap();
    let cx = &mut Rewriter::new(&mut cx);
    let members = |cx: &Context| module.regions(cx)[0].ops(cx).collect::<Vec<_>>();
    for _ in 0..2000 {
        let ops = members(cx);
        let (op, other) = (*random.choice(&ops).unwrap(), *random.choice(&ops).unwrap());
        cx.set_insertion_point(InsertPoint::Before(other));
        match random.usize(..6) {
            0 if ops.len() < 6 => _ = cx.clone_op(op, &mut Mapping::new()),
            1 if ops.len() > 1 => cx.erase_op(op),
            2 => cx.remove_attr(op, "sym_name"),
            3 if op != other => cx.move_op(op, InsertPoint::Before(other)),
            4 if op != other => _ = cx.exchange_ids(&[(op, other)]),
            _ => cx.set_attr(op, "sym_name", cx.string_attr(random.choice(NAMES).unwrap())),
        }
        for name in NAMES {
            let first = members(cx).into_iter().find(|op| op.symbol_name(cx) == Some(name));
            assert_eq!(module.lookup_symbol(cx, cx.string_attr(name)), first);
        }
    }
}
