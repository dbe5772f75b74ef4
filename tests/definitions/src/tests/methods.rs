//! Calls each kind of method that an interface can have.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

use crate::methods::second::{self, Priced, SaleOp, Sized, Sold, SoldImpl, Stacked, Toppled};
use crate::methods::{Receipt, first};

fn context(register: fn(&mut Registry)) -> Context {
    let mut registry = Registry::new();
    register(&mut registry);
    let mut cx = Context::new(registry);
    cx.allow_unregistered_dialects(true);
    cx
}

/// The last op of a module that first defines `%0`.
fn parse(cx: &mut Context, op: &str) -> Op {
    let text = format!("%0 = \"any.source\"() : () -> i8\n{op}");
    let module = text::parse(cx, "test", &text).unwrap();
    module.regions(cx)[0].ops(cx).last().unwrap()
}

fn sale(cx: &mut Context, price: i64) -> Op {
    parse(cx, &format!(r#""shop.sale"(%0) <{{price = {price}}}> : (i8) -> ()"#))
}

fn with_stacks(registry: &mut Registry) {
    second::register(registry);
    registry.attach_to_all::<Stacked, Priced>();
    registry.attach::<Toppled, SaleOp, _>();
}

fn complaint(cx: &Context, op: Op) -> Option<String> {
    op.verify(cx).err().map(|error| error.message().to_string())
}

#[test]
fn cpp_bodies_and_accessors_need_no_impl() {
    let cx = &mut context(second::register);
    let op = sale(cx, 5);
    let sold = op.cast::<Sold>(cx).unwrap();
    assert_eq!((sold.price(cx), Priced::from(sold).price(cx)), (5, 5));
    assert!(sold.is_cheap(cx, 6) && !sold.is_cheap(cx, 5));
    assert_eq!(sold.count_operands(cx), 1);
    assert_eq!(sold.goods(cx), op.operands(cx)[0]);
    assert_eq!(sold.goods_mutable(cx), op.operand_use(cx, 0));

    let tag = parse(cx, r#""shop.tag"() <{price = 9 : i32}> : () -> ()"#);
    assert_eq!(tag.cast::<Priced>(cx).unwrap().price(cx), 9);
    assert!(!tag.is::<Sold>(cx));

    let word = second::WordType::get(cx, 12).cast::<Sized>(cx).unwrap();
    assert_eq!((word.bits(cx), word.bytes(cx)), (12, 2));
}

#[test]
fn arguments_and_results_have_rust_types() {
    let cx = &mut context(second::register);
    let sold = sale(cx, 5).cast::<Sold>(cx).unwrap();
    assert_eq!((SaleOp::aisle(cx), sold.aisle(cx)), (7, 7));
    assert_eq!(sold.amounts(cx), [FoldResult::Attr(cx.i64_attr(5))]);
    assert_eq!(sold.receipt(cx), Receipt(5));
    assert!(sold.accepts(cx, &1u8) && !sold.accepts(cx, &"free"));

    let (mut values, mut labels) = (Vec::new(), String::new());
    sold.collect(cx, &mut values).unwrap();
    sold.each_label(cx, &mut |label| labels += label);
    assert_eq!((&values[..], &*labels), (sold.operands(cx), "newred"));
}

#[test]
fn methods_change_the_ir() {
    let cx = &mut context(with_stacks);
    let op = sale(cx, 1);
    let cx = &mut Rewriter::new(cx);
    let sold = op.cast::<Sold>(cx).unwrap();
    sold.set_price(cx, 2);
    let refusal = sold.restock(cx).unwrap_err();
    assert_eq!(refusal.message().to_string(), "'shop.sale' op failed in `restock`");

    let toppled = op.cast::<Toppled>(cx).unwrap();
    assert_eq!(toppled.height(cx), 2);
    assert_eq!(toppled.top(cx, &[4, 0]), op.operands(cx).first());
    assert_eq!(toppled.topple(cx), Receipt(2));
    assert!(!op.is_live(cx));
}

#[test]
fn a_cast_needs_the_bases_too() {
    let cx = &mut context(|registry| {
        second::register(registry);
        registry.attach::<Toppled, SaleOp, _>();
    });
    assert!(!sale(cx, 1).is::<Toppled>(cx));
}

#[test]
fn verifiers_run_for_listed_and_attached_interfaces() {
    let cx = &mut context(with_stacks);
    let cases = [
        (3, None),
        (-2, Some("'shop.sale' op costs -2 for 'i8'")),
        (4, Some("'shop.sale' op is too high")),
    ];
    for (price, expected) in cases {
        let op = sale(cx, 0);
        op.cast::<Sold>(cx).unwrap().set_price(&mut Rewriter::new(cx), price);
        assert_eq!(complaint(cx, op).as_deref(), expected);
    }
}

#[test]
fn the_first_edition_asks_for_no_new_method() {
    let cx = &mut context(first::register);
    let sold = sale(cx, 5).cast::<first::Sold>(cx).unwrap();
    assert_eq!((sold.price(cx), sold.aisle(cx)), (1, 7));
    assert_eq!(sold.goods_mutable(cx).unwrap(), sold.operand_use(cx, 0));
    let message = sold.amounts(cx).unwrap_err().message().to_string();
    assert_eq!(message, "'shop.sale' op does not implement `getAmounts` of `Sold`");
}
