//! The verifier. It checks in LLVM's order, so that IR with several faults gets the same error
//! first.

mod definition;
mod dominance;
pub(crate) mod hooks;
mod index_lists;
mod interfaces;
mod kinds;
mod symbols;
mod traits;
mod transform;
mod type_traits;

#[doc(hidden)]
pub use interfaces::verify_as;

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

pub use dominance::Dominance;
pub use type_traits::{broadcast_shapes, shapes_are_compatible};

use self::kinds::Kind;
use crate::hooks::{VerifyHook, VerifyOpAttributeHook};
use crate::ir::schema::{Hook, OpDef, Subject};
use crate::ir::{Block, Context, Ident, Op, Type};
use crate::text::AbsenceAdvice;
use crate::{Diagnostic, Trait, Verified};

impl Op {
    /// Checks the op and all that it holds.
    ///
    /// Ops that are isolated from above, such as functions, are checked one by one. If several are
    /// invalid, the last error is returned and the earlier ones are [emitted](Context::emit).
    pub fn verify(self, cx: &Context) -> Verified {
        verify(cx, self)
    }

    /// Checks the op alone: neither what it holds, nor its symbol uses. Its accessors are safe to
    /// call afterwards.
    pub fn verify_own(self, cx: &Context) -> Verified {
        let Some(def) = self.def(cx) else { return Ok(()) };
        own_parts(cx, self, def, false)?;
        interfaces::verify(cx, self)?;
        interfaces::run_checks(cx, self, false)?;
        self.table::<VerifyHook>(cx).map_or(Ok(()), |hook| (hook.verify)(self, cx))
    }
}

pub(crate) fn verify(cx: &Context, op: Op) -> Verified {
    Verifier::new(cx).op(op, true)
}

/// Checks an op, and also the uses that it makes of the symbols around it.
pub(crate) fn verify_in_place(cx: &Context, op: Op) -> Verified {
    let mut verifier = Verifier::new(cx);
    verifier.op(op, true)?;
    verifier.symbol_users.check(cx, op, 0)
}

/// Shows types as a diagnostic does: quoted, with commas between them.
pub fn quoted_types(cx: &Context, types: &[Type]) -> impl Display {
    Quoted(cx, types)
}

struct Quoted<'a, 'b>(&'a Context, &'b [Type]);

impl Display for Quoted<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut types = self.1.iter().enumerate();
        types.try_for_each(|(index, ty)| {
            write!(f, "{}'{}'", if index == 0 { "" } else { ", " }, ty.display(self.0))
        })
    }
}

/// Returns an error at an op unless a condition holds: `ensure!(cx, op, a == b, "expects {b}")`.
///
/// The message reads `'name' op expects ...`.
#[macro_export]
macro_rules! ensure {
    ($cx:expr, $op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.error($cx, format_args!($($message)+)).into());
        }
    };
}

struct Verifier<'a> {
    cx: &'a Context,
    kinds: FxHashMap<Ident, Kind>,
    scope: dominance::Path,
    symbol_users: symbols::Users,
}

impl<'a> Verifier<'a> {
    fn new(cx: &'a Context) -> Self {
        let (kinds, scope, symbol_users) = Default::default();
        Self { cx, kinds, scope, symbol_users }
    }

    /// `is_scope` says that uses are checked from here: the op is the root, or is isolated from
    /// above.
    fn op(&mut self, op: Op, is_scope: bool) -> Verified {
        let cx = self.cx;
        dialect_attributes(cx, op)?;
        let Some(def) = op.def(cx) else {
            let misplaced = self.regions(op, is_scope)?;
            unregistered(cx, op)?;
            return misplaced.map_or(Ok(()), Err);
        };
        let kind = self.kinds.entry(op.name_ident(cx)).or_insert_with(|| Kind::of(cx, op));
        let (hooks, is_repeat) = (kind.hooks, kind.has_seen(cx, op));
        own_parts(cx, op, def, is_repeat)?;
        self.symbol_users.list.extend(hooks.verify_symbol_uses.map(|hook| (op, hook)));
        let first_user = self.symbol_users.list.len();
        if hooks.has_checked_interface {
            interfaces::verify(cx, op)?;
        }
        if hooks.has_early_check {
            interfaces::run_checks(cx, op, false)?;
        }
        hooks.verify.map_or(Ok(()), |hook| (hook.verify)(op, cx))?;
        let misplaced = self.regions(op, is_scope)?;
        traits::after_regions(cx, op, def)?;
        if def.traits.contains(Trait::SymbolTable) {
            symbols::table(cx, op)?;
            self.symbol_users.check(cx, op, first_user)?;
        }
        if def.traits.contains(Trait::InfersResultTypes) && (hooks.infers_by_hook || !is_repeat) {
            type_traits::inferred(cx, op)?;
        }
        if hooks.has_checked_interface {
            interfaces::after_regions(cx, op)?;
        }
        if hooks.has_late_check {
            interfaces::run_checks(cx, op, true)?;
        }
        hooks.verify_regions.map_or(Ok(()), |hook| (hook.verify_regions)(op, cx))?;
        if def.traits.contains(Trait::TransformOp) {
            transform::effects(cx, op)?;
        }
        if !is_repeat {
            index_lists::verify(cx, op, def)?;
            self.kinds.entry(op.name_ident(cx)).and_modify(|kind| kind.remember(cx, op));
        }
        misplaced.map_or(Ok(()), Err)
    }

    /// Checks what `op` holds. A use that its definition does not dominate is handed back, to be
    /// reported last.
    fn regions(&mut self, op: Op, is_scope: bool) -> Verified<Option<Diagnostic>> {
        if op.regions(self.cx).is_empty() {
            return Ok(None);
        }
        let outer = is_scope.then(|| std::mem::take(&mut self.scope));
        let nested = stacker::maybe_grow(128 << 10, 2 << 20, || self.nested(op));
        let own = outer.map(|outer| std::mem::replace(&mut self.scope, outer));
        nested?;
        if own.is_some_and(|own| own.has_doubts) {
            dominance::check_uses(self.cx, op)
        } else {
            Ok(None)
        }
    }

    fn nested(&mut self, op: Op) -> Verified {
        let cx = self.cx;
        for (index, region) in op.regions(cx).iter().enumerate() {
            let is_valid = region.blocks(cx).len() <= 1 || !region.is_graph(cx);
            ensure!(cx, op, is_valid, "expects graph region #{index} to have 0 or 1 blocks");
            if region.entry(cx).is_some_and(|entry| entry.predecessors(cx).next().is_some()) {
                return Err(Diagnostic::error(
                    op.location(cx),
                    "entry block of region may not have predecessors",
                ));
            }
        }
        let (mut isolated, users) = (Vec::new(), self.symbol_users.list.len());
        for region in op.regions(cx) {
            let needs_terminator =
                region.blocks(cx).len() > 1 || !op.might_have_trait(cx, Trait::NoTerminator);
            for &block in region.blocks(cx) {
                self.block(op, block, needs_terminator, &mut isolated)?;
            }
        }
        self.symbol_users.is_shuffled |=
            !isolated.is_empty() && self.symbol_users.list.len() > users;
        if self.pass_on_threads(&isolated) {
            return Ok(());
        }
        let mut failure = None;
        for error in isolated.into_iter().filter_map(|nested| self.op(nested, true).err()) {
            failure.replace(error).into_iter().for_each(|earlier| cx.emit(earlier));
        }
        failure.map_or(Ok(()), Err)
    }

    /// Whether threads found all of these isolated ops valid. Errors are left to this thread, so
    /// that they come in order.
    fn pass_on_threads(&mut self, isolated: &[Op]) -> bool {
        let check = |cx: &Context, part: &[Op]| {
            let mut verifier = Verifier::new(cx);
            let is_valid = part.iter().all(|&op| verifier.op(op, true).is_ok());
            is_valid.then_some(verifier.symbol_users)
        };
        let Some(parts) = self.cx.share_out(isolated, check) else { return false };
        for users in parts {
            self.symbol_users.list.extend(users.list);
            self.symbol_users.is_shuffled |= users.is_shuffled;
        }
        true
    }

    fn block(
        &mut self,
        parent: Op,
        block: Block,
        needs_terminator: bool,
        isolated: &mut Vec<Op>,
    ) -> Verified {
        let cx = self.cx;
        let at = |op: Op, message: &dyn Display| Err(Diagnostic::error(op.location(cx), message));
        let Some(last) = block.last_op(cx) else {
            return if needs_terminator {
                at(parent, &"empty block: expect at least a terminator")
            } else {
                Ok(())
            };
        };
        if let Err(fault) = self.contents(block, last, isolated) {
            // An early branch is reported before any other fault, but only a faulty block pays for
            // a pass to find it.
            block.ops(cx).try_for_each(|op| branches_only_if_last(cx, op, last))?;
            return Err(fault);
        }
        if needs_terminator && !last.might_have_trait(cx, Trait::IsTerminator) {
            return at(
                last,
                &format_args!("block with no terminator, has {}", last.display_generic(cx)),
            );
        }
        Ok(())
    }

    fn contents(&mut self, block: Block, last: Op, isolated: &mut Vec<Op>) -> Verified {
        let cx = self.cx;
        let stays = |to: &Block| to.is_live(cx) && to.parent_region(cx) == block.parent_region(cx);
        ensure!(
            cx,
            last,
            last.successors(cx).iter().all(stays),
            "branching to block of a different region"
        );
        for op in block.ops(cx) {
            branches_only_if_last(cx, op, last)?;
            self.scope.look_at_operands(cx, block, op);
            if is_isolated(cx, op) {
                isolated.push(op);
            } else {
                self.scope.around.push((block, op));
                self.op(op, false)?;
                self.scope.around.pop();
            }
        }
        Ok(())
    }
}

fn branches_only_if_last(cx: &Context, op: Op, last: Op) -> Verified {
    if op == last || op.successors(cx).is_empty() {
        return Ok(());
    }
    Err(Diagnostic::error(
        op.location(cx),
        "operation with block successors must terminate its parent block",
    ))
}

fn is_isolated(cx: &Context, op: Op) -> bool {
    op.has_trait(cx, Trait::IsIsolatedFromAbove) && !op.regions(cx).is_empty()
}

/// `is_repeat` says that an op of the same kind, types and attributes has passed.
#[inline]
fn own_parts(cx: &Context, op: Op, def: &'static OpDef, is_repeat: bool) -> Verified {
    if is_repeat {
        traits::structure(cx, op, def)?;
        definition::predicates(cx, op, def)?;
    } else {
        definition::counts(cx, op, def)?;
        traits::structure(cx, op, def)?;
        definition::constraints(cx, op, def)?;
        type_traits::verify(cx, op, def)?;
    }
    if def.traits.contains(Trait::Symbol) {
        symbols::symbol(cx, op, def)?;
    }
    if def.traits.contains(Trait::TransformOp) {
        transform::traits(cx, op)?;
    }
    Ok(())
}

fn dialect_attributes(cx: &Context, op: Op) -> Verified {
    for &attribute in op.discardable_attrs(cx) {
        let dialect = attribute
            .name
            .as_str(cx)
            .split_once('.')
            .and_then(|(name, _)| cx.registry().dialect(name));
        let hook = dialect.and_then(|dialect| {
            dialect.hooks.iter().find_map(Hook::table::<VerifyOpAttributeHook>)
        });
        hook.map_or(Ok(()), |hook| (hook.verify_op_attribute)((), cx, op, attribute))?;
    }
    Ok(())
}

/// A registry item that names an op which a registered op may build although its dialect is not
/// registered.
#[derive(Clone, Copy, Debug)]
pub struct ForeignOp(pub &'static str);

/// A registry item that names a dialect to which extensions add. Where unregistered dialects are
/// allowed, its unknown ops, types and attributes are kept, as those of an extension that is not
/// registered.
#[derive(Clone, Copy, Debug)]
pub struct ExtensibleDialect(pub &'static str);

impl Context {
    /// Whether `dialect` is registered and can have no other ops, types and attributes than the
    /// registered ones.
    pub(crate) fn knows_all_of(&self, dialect: &str) -> bool {
        let is_extensible =
            || self.registry().items::<ExtensibleDialect>().any(|open| open.0 == dialect);
        self.registry().dialect(dialect).is_some()
            && !(self.allows_unregistered_dialects() && is_extensible())
    }
}

fn unregistered(cx: &Context, op: Op) -> Verified {
    let (name, dialect) = (op.name(cx), op.dialect_name(cx));
    if name != dialect && cx.knows_all_of(dialect) {
        let message = format_args!(
            "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow \
             unknown operations"
        );
        let error = Diagnostic::error(op.location(cx), message);
        let error = AbsenceAdvice::added_to(error, name, cx.registry());
        return Err(match crate::text::UnknownExtensionAdvice::about(dialect, cx.registry()) {
            Some(advice) => error.help(crate::Location::UNKNOWN, advice),
            None => error,
        });
    }
    let allowed = cx.allows_unregistered_dialects()
        || name == "builtin.module"
        || cx.registry().items::<ForeignOp>().any(|foreign| foreign.0 == name);
    if allowed {
        return Ok(());
    }
    let message =
        "created with unregistered dialect. If this is intended, use --allow-unregistered-dialect";
    Err(AbsenceAdvice::added_to(op.error(cx, message), name, cx.registry()))
}
