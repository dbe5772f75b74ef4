//! What the verifier remembers about each kind of op.

use smallvec::SmallVec;

use super::interfaces;
use crate::hooks::{InferResultTypesHook, VerifyHook, VerifyRegionsHook, VerifySymbolUsesHook};
use crate::ir::schema::Subject;
use crate::ir::{Attr, Context, Op, Type, Value};

/// How many signatures are remembered for one kind.
const REMEMBERED: usize = 4;

/// The hooks of one kind of op, looked up once.
#[derive(Clone, Copy)]
pub(super) struct Hooks {
    pub verify: Option<&'static VerifyHook>,
    pub verify_regions: Option<&'static VerifyRegionsHook>,
    pub verify_symbol_uses: Option<&'static VerifySymbolUsesHook>,
    pub infers_by_hook: bool,
    pub has_checked_interface: bool,
    /// Whether a generated interface has a verifier that runs before the regions, or after them.
    pub has_early_check: bool,
    pub has_late_check: bool,
}

pub(super) struct Kind {
    pub hooks: Hooks,
    /// The latest first. Most checks of a definition see nothing but a signature, and most ops
    /// repeat one.
    valid: Vec<Signature>,
}

/// The types and inherent attributes of an op with no regions and no successors.
struct Signature {
    operands: SmallVec<[Type; 4]>,
    results: SmallVec<[Type; 4]>,
    slots: SmallVec<[Option<Attr>; 4]>,
}

fn is_plain(cx: &Context, op: Op) -> bool {
    op.regions(cx).is_empty() && op.successors(cx).is_empty()
}

impl Kind {
    pub fn of(cx: &Context, op: Op) -> Self {
        let hooks = Hooks {
            verify: op.table(cx),
            verify_regions: op.table(cx),
            verify_symbol_uses: op.table(cx),
            infers_by_hook: op.table::<InferResultTypesHook>(cx).is_some(),
            has_checked_interface: interfaces::has_any(cx, op),
            has_early_check: interfaces::checks(cx, op, false).next().is_some(),
            has_late_check: interfaces::checks(cx, op, true).next().is_some(),
        };
        Self { hooks, valid: Vec::new() }
    }

    /// Whether an op with the same signature has passed.
    pub fn has_seen(&self, cx: &Context, op: Op) -> bool {
        let have = |values: &[Value], types: &[Type]| {
            values.len() == types.len()
                && values.iter().zip(types).all(|(value, &ty)| value.ty(cx) == ty)
        };
        let (operands, results, slots) = (op.operands(cx), op.results(cx), op.slots(cx));
        let is_same = |seen: &Signature| {
            *seen.slots == *slots && have(operands, &seen.operands) && have(results, &seen.results)
        };
        is_plain(cx, op) && self.valid.iter().any(is_same)
    }

    pub fn remember(&mut self, cx: &Context, op: Op) {
        if is_plain(cx, op) {
            let types = |values: &[Value]| values.iter().map(|value| value.ty(cx)).collect();
            let slots = SmallVec::from_slice(op.slots(cx));
            self.valid.truncate(REMEMBERED - 1);
            self.valid.insert(
                0,
                Signature {
                    operands: types(op.operands(cx)),
                    results: types(op.results(cx)),
                    slots,
                },
            );
        }
    }
}
