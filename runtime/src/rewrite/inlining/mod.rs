//! Inlining: one call with [`Rewriter::inline_call`](super::Rewriter::inline_call), or all with
//! [`Rewriter::inline_all`](super::Rewriter::inline_all).
//!
//! A dialect takes part by implementing [`Inliner`] for its struct. The defaults suit most.

mod all;
mod call;

pub use self::all::{InlineOptions, InlineSummary};
use super::Rewriter;
use crate::define_interface;
use crate::ir::{Attr, AttrKind, Context, Dialect, Op, Region, Type, Value};

define_interface! {
    /// A dialect whose ops can be inlined.
    pub struct DialectInlinerInterface(Dialect) = "DialectInlinerInterface";
    /// Gives a dialect [`DialectInlinerInterface`]. An op whose dialect lacks it is never inlined,
    /// and nothing is inlined into it.
    pub trait Inliner, missing "write `impl Inliner for {Self}`" {
        /// Whether `callee` may be inlined at `call`. The dialects of both are asked.
        fn can_inline_call(self, cx: &Context, call: Op, callee: Op) -> bool {
            true
        };
        /// Whether `op`, which is of this dialect, may be copied to a place in `into`.
        fn can_inline_op(self, cx: &Context, op: Op, into: Region) -> bool {
            true
        };
        /// Whether `body` may be copied to a place in `into`, whose op is of this dialect.
        fn can_inline_into(self, cx: &Context, into: Region, body: Region) -> bool {
            true
        };
        /// Whether `region`, whose op is of this dialect, may have several blocks. That of a
        /// function always may, unless the op has the trait `SingleBlock`.
        fn allows_branches(self, cx: &Context, region: Region) -> bool {
            false
        };
        /// What a terminator of the callee's own blocks returns, or `None` if it does not return.
        fn returned_values(self, cx: &Context, terminator: Op) -> Option<Vec<Value>> {
            terminator.successors(cx).is_empty().then(|| terminator.operands(cx).to_vec())
        };
        /// The op that takes the place of a return where the callee has several blocks. It must
        /// pass its operands to its one successor.
        fn branch_op(self, cx: &Context) -> &'static str {
            "cf.br"
        };
        /// Builds a value of type `ty` from `value`, where a call of this dialect and its callee
        /// disagree about an argument or a result.
        fn convert_for_call(self, cx: &mut Rewriter, value: Value, ty: Type) -> Option<Value> {
            None
        };
        /// What the inlined body of a callee of this dialect gets for its argument `index`. Here an
        /// attribute of the argument can take effect, as by making a copy.
        fn pass_argument(self, cx: &mut Rewriter, callee: Op, index: usize, value: Value) -> Value {
            value
        };
        /// As [`pass_argument`](Self::pass_argument), for what the caller gets for a result.
        fn pass_result(self, cx: &mut Rewriter, callee: Op, index: usize, value: Value) -> Value {
            value
        };
    }
}

/// The symbol references among the attributes of an op, however deep.
fn symbol_references(cx: &Context, op: Op) -> Vec<Attr> {
    let mut pending: Vec<_> = op.attrs(cx).iter().map(|entry| entry.value).collect();
    pending.extend(op.unregistered_properties(cx));
    let mut references = Vec::new();
    while let Some(attr) = pending.pop() {
        match attr.kind(cx) {
            AttrKind::Array(elements) => pending.extend(elements),
            AttrKind::Dictionary(entries) => {
                pending.extend(entries.iter().map(|entry| entry.value))
            }
            AttrKind::Defined { parameters, .. } => pending.extend(parameters.iter().flatten()),
            AttrKind::SymbolRef { .. } => references.push(attr),
            _ => {}
        }
    }
    references
}
