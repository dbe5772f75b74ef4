//! Who else may touch the elements that a transfer on a buffer does.
//!
//! Different buffers are taken not to overlap, unless one is made from the other.

use odsgen_runtime::AffineMap;
use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::dialects::vector::{Transfer, VectorTransferOpInterface, mask_around};
use crate::interfaces::Bounds;

/// What is equal for transfers that pair each lane with the same element.
pub(super) type Place = (Value, Vec<Value>, AffineMap, Type);

/// A read or a write of a vector in a buffer.
pub(super) struct Access {
    pub op: Op,
    pub transfer: Transfer,
    /// What is read or written.
    pub vector: Value,
}

impl Access {
    pub fn of(cx: &Context, op: Op) -> Option<Self> {
        let own = op.cast::<VectorTransferOpInterface>(cx)?;
        let (transfer, vector) = (own.transfer(cx), own.transferred(cx));
        transfer.base.ty(cx).is_memref(cx).then_some(Self { op, transfer, vector })
    }

    pub fn is_masked(&self, cx: &Context) -> bool {
        self.transfer.mask.is_some() || mask_around(cx, self.op).is_some()
    }

    pub fn place(&self, cx: &Context) -> Place {
        let transfer = &self.transfer;
        (transfer.base, transfer.indices.clone(), transfer.map.clone(), self.vector.ty(cx))
    }

    /// Whether `other` is a transfer on the same value that is proved to touch other elements.
    pub fn is_apart_from(&self, cx: &Context, other: Op) -> bool {
        let Some(other) = Self::of(cx, other).filter(|it| it.transfer.base == self.transfer.base)
        else {
            return false;
        };
        let [own, their] = [self, &other].map(|it| it.transfer.chunk(cx, it.vector.ty(cx)));
        let mut bounds = Bounds::new();
        let mut ends_before =
            |first: Value, length: crate::dialects::vector::Dim, second: Value| {
                if length.scalable || first == second {
                    return false;
                }
                if let Some((first, second)) = first.constant_int(cx).zip(second.constant_int(cx)) {
                    return first.saturating_add(length.size) <= second;
                }
                let (first, second) = (bounds.index(cx, first), bounds.index(cx, second));
                bounds.proves_at_most(cx, first + length.size, second)
            };
        let starts = self.transfer.indices.iter().zip(&other.transfer.indices);
        starts.enumerate().any(|(axis, (&ours, &theirs))| {
            ends_before(ours, own[axis], theirs) || ends_before(theirs, their[axis], ours)
        })
    }
}

/// The buffers that an op makes from others: views, casts, choices, and what regions give.
fn buffers<'a>(cx: &'a Context, values: &'a [Value]) -> impl Iterator<Item = Value> {
    values.iter().copied().filter(|value| value.ty(cx).is_memref(cx))
}

/// Buffers that are made from each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Family(usize);

/// Sorts buffers into families, each of which is searched for once.
#[derive(Default)]
pub(super) struct Aliases {
    known: FxHashMap<Value, Option<Family>>,
    members: Vec<Vec<Value>>,
}

impl Aliases {
    /// The family of `buffer`. It is `None` if one of them is carried through a branch or a loop,
    /// where it is not followed.
    pub fn family(&mut self, cx: &Context, buffer: Value) -> Option<Family> {
        if let Some(&known) = self.known.get(&buffer) {
            return known;
        }
        let (mut members, mut seen) = (vec![buffer], FxHashSet::from_iter([buffer]));
        let (mut next, mut is_followed) = (0, true);
        while let Some(&member) = members.get(next).filter(|_| is_followed) {
            let related = relatives(cx, member);
            is_followed = related.is_some();
            members.extend(related.into_iter().flatten().filter(|&value| seen.insert(value)));
            next += 1;
        }
        let family = is_followed.then_some(Family(self.members.len()));
        self.known.extend(members.iter().map(|&member| (member, family)));
        self.members.push(members);
        family
    }

    /// Whether an operand of `op` is of this family.
    pub fn is_used_by(&self, family: Family, cx: &Context, op: Op) -> bool {
        op.operands(cx).iter().any(|operand| self.known.get(operand) == Some(&Some(family)))
    }

    /// The op of each use of a buffer of this family.
    pub fn users(&self, family: Family, cx: &Context) -> Vec<Op> {
        self.members[family.0].iter().flat_map(|member| member.users(cx)).collect()
    }
}

/// What `buffer` is made from and what is made from it, unless that cannot be told.
fn relatives(cx: &Context, buffer: Value) -> Option<Vec<Value>> {
    let mut related = Vec::new();
    match buffer.defining_op(cx) {
        Some(maker) if maker.regions(cx).is_empty() => {
            related.extend(buffers(cx, maker.operands(cx)))
        }
        Some(_) => return None,
        None => {
            let block = buffer.parent_block(cx)?;
            let is_parameter = block.index(cx) == 0
                && buffers(cx, block.parent_op(cx)?.operands(cx)).next().is_none();
            is_parameter.then_some(())?;
        }
    }
    for user in buffer.users(cx) {
        let passes_on = user.has_trait(cx, Trait::IsTerminator)
            && !user.parent_op(cx)?.has_trait(cx, Trait::IsIsolatedFromAbove);
        if passes_on || !user.successors(cx).is_empty() {
            return None;
        }
        related.extend(buffers(cx, user.results(cx)));
    }
    Some(related)
}

/// Whether `op` may have an effect of this kind.
pub(super) fn may(cx: &Context, op: Op, kind: EffectKind) -> bool {
    !op.has_only_effects(cx, |effect, _| effect.kind != kind)
}

/// Whether code that is not handed `buffer` can reach it.
pub(super) fn is_global(cx: &Context, buffer: Value) -> bool {
    let source = |value: &Value| buffers(cx, value.defining_op(cx)?.operands(cx)).next();
    // Views in a graph region may form a cycle.
    let first = std::iter::successors(Some(buffer), source).take(64).last();
    first.and_then(|first| first.defining_op(cx)).is_some_and(|maker| {
        maker
            .own_effects(cx)
            .is_none_or(|all| all.iter().all(|own| own.kind != EffectKind::Allocate))
    })
}
