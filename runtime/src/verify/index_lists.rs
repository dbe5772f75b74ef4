//! Checks the lists that a format writes as `[%a, 4]`. LLVM does not, and then prints text that
//! means something else.

use crate::ir::schema::{Argument, Element, OpDef, Var};
use crate::ir::{Context, Op, dynamic_count};
use crate::text::provided::{DYNAMIC_INDEX_LIST, PACKED_OR_DYNAMIC_INDEX_LIST};
use crate::{Verified, ensure};

pub(super) fn verify(cx: &Context, op: Op, def: &OpDef) -> Verified {
    let Some(format) = def.format.filter(|format| !format.directives.is_empty()) else {
        return Ok(());
    };
    let is_list = |directive: u16| {
        [DYNAMIC_INDEX_LIST.name, PACKED_OR_DYNAMIC_INDEX_LIST.name]
            .contains(&format.directives[usize::from(directive)].name)
    };
    let mut pending = smallvec::SmallVec::<[_; 8]>::from_slice(&[format.elements]);
    while let Some(elements) = pending.pop() {
        for element in elements {
            match *element {
                Element::Optional(group) => pending.extend([group.otherwise, group.then]),
                Element::OiList(clauses) => {
                    pending.extend(clauses.iter().rev().map(|clause| clause.elements))
                }
                Element::Custom(directive, arguments) if is_list(directive) => {
                    list(cx, op, def, arguments)?
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// The integers are the first attribute, and the operands come last before them.
fn list(cx: &Context, op: Op, def: &OpDef, arguments: &[Argument]) -> Verified {
    let mut operands = None;
    for argument in arguments {
        match (argument, operands) {
            (&Argument::Bound(Var::Operand(group)), _) => operands = Some(usize::from(group)),
            (&Argument::Bound(Var::Slot(slot)), Some(group)) => {
                let integers = op
                    .slot(cx, slot.into())
                    .and_then(|all| all.as_i64_array(cx))
                    .unwrap_or_default();
                let wanted = dynamic_count(integers);
                let (found, list) =
                    (op.operand_group(cx, group).len(), def.attributes[usize::from(slot)].name);
                ensure!(
                    cx,
                    op,
                    wanted == found,
                    "expects one '{}' operand for each dynamic entry of '{list}': {wanted}, but \
                     got {found}",
                    def.operands[group].name
                );
                break;
            }
            _ => {}
        }
    }
    Ok(())
}
