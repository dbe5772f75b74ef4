//! The interfaces of `methods.td`, in each edition.

/// What stands for a C++ class.
#[derive(Debug, PartialEq)]
pub struct Receipt(pub i64);

/// Each method has the signature that suits it, and must be implemented.
pub mod second {
    use std::any::Any;

    use odsgen_runtime::prelude::*;

    use super::Receipt;

    odsgen_runtime::include_ops!("second/methods");

    impl SoldImpl for SaleOp {
        fn aisle(_: &Context) -> i64 {
            7
        }

        fn set_price(self, cx: &mut Rewriter, price: i64) {
            SaleOp::set_price(self, cx, price);
        }

        fn collect(self, cx: &Context, out: &mut Vec<Value>) -> Verified {
            out.push(self.goods(cx));
            Ok(())
        }

        fn amounts(self, cx: &Context) -> Vec<FoldResult> {
            vec![FoldResult::Attr(self.price_attr(cx))]
        }

        fn receipt(self, cx: &Context) -> Receipt {
            Receipt(self.price(cx))
        }

        fn each_label(self, _: &Context, visit: &mut dyn FnMut(&str)) {
            ["new", "red"].into_iter().for_each(visit);
        }

        fn accepts(self, _: &Context, coupon: &dyn Any) -> bool {
            coupon.is::<u8>()
        }
    }

    // One `impl` for all ops that have a price.
    impl StackedImpl for Priced {
        fn height(self, cx: &Context) -> u8 {
            self.price(cx) as u8
        }
    }

    impl ToppledImpl for SaleOp {
        fn topple(self, cx: &mut Rewriter) -> Receipt {
            let price = self.price(cx);
            cx.erase_op(self);
            Receipt(price)
        }
    }

    impl Verify for Stacked {
        fn verify(self, cx: &Context) -> Verified {
            ensure!(cx, self, self.height(cx) <= self.limit(cx), "is too high");
            Ok(())
        }
    }
}

/// An `impl` that has only what odsgen 0.1.0 asked for, with the signatures that it gave.
pub mod first {
    use odsgen_runtime::prelude::*;

    use super::Receipt;

    odsgen_runtime::include_ops!("first/methods");

    impl PricedImpl for SaleOp {
        fn price(self, _: &Context) -> i64 {
            1
        }
    }

    impl SoldImpl for SaleOp {
        fn is_cheap(self, _: &Context, _: i64) -> bool {
            true
        }

        fn count_operands(self, _: &Context) -> i64 {
            1
        }

        fn aisle(self, _: &Context) -> i64 {
            7
        }

        fn set_price(self, _: &Context, _: i64) {}

        fn restock(self, _: &mut Rewriter) -> Verified<Op> {
            Ok(*self)
        }

        fn goods(self, cx: &Context) -> Value {
            self.operands(cx)[0]
        }
    }

    impl Verify for Stacked {
        fn verify(self, _: &Context) -> Verified {
            Ok(())
        }
    }
}
