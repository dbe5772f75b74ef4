//! The traits that hold the bodies of transform ops, and what adapts each to the interpreter.
//!
//! For each op with a body, generated code implements [`TransformOp`], and lists the hook whose key
//! is `ApplyHook`, `ApplyToOneHook`, `MatchOpHook`, `MatchOptionalOpHook`, `MatchValueHook` or
//! `ApplyUntypedHook`.

use super::{Outcome, Reader, Results, each};
use crate::ir::schema::{Hook, HookFor};
use crate::ir::{Cast, Context, Op, Value};
use crate::{DefinedOp, Rewriter};

/// What the definition of a transform op says about its body. It is generated.
pub trait TransformOp: DefinedOp {
    /// [`Reader`] if the op is defined to only read the payload, else [`Rewriter`].
    type Context<'a>;

    /// A struct with a field for each result, or `()` if there is none or the body is untyped.
    ///
    /// For [`ApplyToOne`] a field is one `Op`, `Value`, `Attr` or [`Entity`](super::Entity); for
    /// the other traits it is a `Vec` of `Op`, `Value` or `Attr`, or a [`Payload`](super::Payload).
    /// A variadic result is a `Vec` of those, and an optional one an `Option`.
    type Results;

    /// Generated as `cx`, which coerces.
    #[doc(hidden)]
    fn context<'r, 'a>(cx: &'r mut Rewriter<'a>) -> &'r mut Self::Context<'a>;

    /// Generated as `out.push(results.a); out.extend(results.b);`.
    #[doc(hidden)]
    fn put(results: Self::Results, out: &mut Results);
}

/// The body of an op with `TransformOpInterface`.
#[diagnostic::on_unimplemented(
    message = "the transform op `{Self}` has no body: write `impl Apply for {Self}`",
    label = "defined here",
    note = "it needs `fn apply(self, cx: &mut CONTEXT) -> Outcome<RESULTS>`",
    note = "CONTEXT is `Rewriter` if the op is defined to change the payload, and else `Reader`",
    note = "RESULTS is `FooResults` for `FooOp`, or `()` if the op has no results"
)]
pub trait Apply: TransformOp {
    /// Runs the op. [`Reader::ops`], [`Reader::values`] and [`Reader::params`] give what its
    /// operands stand for.
    fn apply(self, cx: &mut Self::Context<'_>) -> Outcome<Self::Results>;
}

/// The body of an op with `TransformEachOpTrait`.
#[diagnostic::on_unimplemented(
    message = "the transform op `{Self}` has no body: write `impl ApplyToOne for {Self}`",
    label = "defined here",
    note = "it needs `type Target = Op; fn apply_to_one(self, cx: &mut CONTEXT, target: Op) -> \
            Outcome<RESULTS>`",
    note = "CONTEXT is `Rewriter` if the op is defined to change the payload, and else `Reader`",
    note = "RESULTS is `FooResults` for `FooOp`, or `()` if the op has no results"
)]
pub trait ApplyToOne: TransformOp {
    /// [`Op`], an op's struct or an interface. A payload op of another kind is a silenceable
    /// failure.
    type Target: Cast<Op>;

    /// Runs on one op of the operand. A rewriter inserts just before it.
    ///
    /// After a silenceable failure the remaining ops are still visited.
    fn apply_to_one(
        self,
        cx: &mut Self::Context<'_>,
        target: Self::Target,
    ) -> Outcome<Self::Results>;

    /// Whether the body can deal with `target`. If not, no op is visited and all are
    /// [handed over](Reader::hand_over).
    fn covers(self, _cx: &Context, _target: Op) -> bool {
        true
    }
}

/// The body of an op with `SingleOpMatcher`.
#[diagnostic::on_unimplemented(
    message = "the matcher `{Self}` has no body: write `impl MatchOp for {Self}`",
    label = "defined here",
    note = "it needs `type Target = Op; fn match_op(self, cx: &mut Reader, target: Op) -> \
            Outcome<RESULTS>`",
    note = "RESULTS is `FooResults` for `FooOp`, or `()` if the op has no results"
)]
pub trait MatchOp: TransformOp {
    /// [`Op`], an op's struct or an interface. A payload op of another kind does not match.
    type Target: Cast<Op>;

    /// Examines the only op of the first operand. A silenceable failure means that it does not
    /// match.
    fn match_op(self, cx: &mut Self::Context<'_>, target: Self::Target) -> Outcome<Self::Results>;
}

/// The body of an op with `AtMostOneOpMatcher`.
#[diagnostic::on_unimplemented(
    message = "the matcher `{Self}` has no body: write `impl MatchOptionalOp for {Self}`",
    label = "defined here",
    note = "it needs `fn match_op(self, cx: &mut Reader, target: Option<Op>) -> Outcome<RESULTS>`",
    note = "RESULTS is `FooResults` for `FooOp`, or `()` if the op has no results"
)]
pub trait MatchOptionalOp: TransformOp {
    /// Examines the op of the first operand, if it has one.
    fn match_op(self, cx: &mut Self::Context<'_>, target: Option<Op>) -> Outcome<Self::Results>;
}

/// The body of an op with `SingleValueMatcher`.
#[diagnostic::on_unimplemented(
    message = "the matcher `{Self}` has no body: write `impl MatchValue for {Self}`",
    label = "defined here",
    note = "it needs `fn match_value(self, cx: &mut Reader, target: Value) -> Outcome<RESULTS>`",
    note = "RESULTS is `FooResults` for `FooOp`, or `()` if the op has no results"
)]
pub trait MatchValue: TransformOp {
    /// Examines the only value of the first operand.
    fn match_value(self, cx: &mut Self::Context<'_>, target: Value) -> Outcome<Self::Results>;
}

/// The body of an op with `UntypedApply`: for results that depend on a region, or that are set
/// despite a failure.
#[diagnostic::on_unimplemented(
    message = "the transform op `{Self}` has no body: write `impl ApplyUntyped for {Self}`",
    label = "defined here",
    note = "it needs `fn apply(self, cx: &mut CONTEXT, results: &mut Results) -> Outcome`",
    note = "CONTEXT is `Rewriter` if the op is defined to change the payload, and else `Reader`"
)]
pub trait ApplyUntyped: TransformOp {
    /// Runs the op. On success, there must be one payload in `results` for each result.
    fn apply(self, cx: &mut Self::Context<'_>, results: &mut Results) -> Outcome;
}

/// The table that all kinds of body come down to.
#[derive(Clone, Copy)]
pub(super) struct Body(pub fn(Op, &mut Rewriter, &mut Results) -> Outcome);

macro_rules! bodies {
    ($($key:ident for $trait:ident = |$op:ident, $cx:ident, $out:ident| $body:expr;)*) => {$(
        #[doc(hidden)]
        pub struct $key;

        impl<T: $trait> HookFor<T> for $key {
            const HOOK: Hook = Hook {
                name: "TransformOpInterface",
                table: Some(&Body(|$op, $cx, $out| $body)),
            };
        }
    )*};
}

bodies! {
    ApplyHook for Apply = |op, cx, out| {
        let results = T::wrap(op).apply(T::context(cx))?;
        T::put(results, out);
        Ok(())
    };
    ApplyUntypedHook for ApplyUntyped = |op, cx, out| T::wrap(op).apply(T::context(cx), out);
    ApplyToOneHook for ApplyToOne = |op, cx, out| {
        each::ensure_covered(cx, op, &|cx, target| T::wrap(op).covers(cx, target))?;
        each::for_each_target(cx, op, out, &mut |cx, target, row| {
            let target = cast_target(cx, target)?;
            T::wrap(op).apply_to_one(T::context(cx), target).map(|results| T::put(results, row))
        })
    };
    MatchOpHook for MatchOp = |op, cx, out| {
        let target = cast_target(cx, only_op(cx, op)?)?;
        T::wrap(op).match_op(T::context(cx), target).map(|results| T::put(results, out))
    };
    MatchOptionalOpHook for MatchOptionalOp = |op, cx, out| {
        let target = optional_op(cx, op)?;
        T::wrap(op).match_op(T::context(cx), target).map(|results| T::put(results, out))
    };
    MatchValueHook for MatchValue = |op, cx, out| {
        let target = only_value(cx, op)?;
        T::wrap(op).match_value(T::context(cx), target).map(|results| T::put(results, out))
    };
}

fn cast_target<T: Cast<Op>>(cx: &Reader, target: Op) -> Outcome<T> {
    target.cast(cx).ok_or_else(|| each::wrong_kind(cx, target, T::NAME))
}

fn optional_op(cx: &Reader, matcher: Op) -> Outcome<Option<Op>> {
    let mut ops = cx.live_ops(matcher.operands(cx)[0]);
    match (ops.next(), ops.next()) {
        (only, None) => Ok(only),
        _ => Err(cx.definite(
            "AtMostOneOpMatcherOpTrait requires the operand handle to point to \
             at most one payload op",
        )),
    }
}

fn only_op(cx: &Reader, matcher: Op) -> Outcome<Op> {
    optional_op(cx, matcher)?.ok_or_else(|| {
        cx.definite(
            "SingleOpMatchOpTrait requires the operand handle to point to a single payload op",
        )
    })
}

fn only_value(cx: &Reader, matcher: Op) -> Outcome<Value> {
    match cx.values(matcher.operands(cx)[0])[..] {
        [only] => Ok(only),
        _ => Err(cx.definite(
            "SingleValueMatchOpTrait requires the value handle to point to a single payload value",
        )),
    }
}
