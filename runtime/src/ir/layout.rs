//! The layouts of memrefs.

use super::{
    AffineExpr, AffineMap, AffineOperator, Attr, AttrKind, Context, DYNAMIC, Type, TypeKind,
};

/// Applies `operation` to two strides, where [`DYNAMIC`] and overflow give [`DYNAMIC`].
fn combine(a: i64, b: i64, operation: fn(i64, i64) -> Option<i64>) -> i64 {
    operation(a, b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

/// Adds `expr * factor` to the strides and the offset. `None` if it is not linear in the
/// dimensions.
fn add_term(expr: &AffineExpr, factor: i64, strides: &mut [i64], offset: &mut i64) -> Option<()> {
    let scaled =
        |by: &AffineExpr| combine(factor, by.as_constant().unwrap_or(DYNAMIC), i64::checked_mul);
    match expr {
        AffineExpr::Dim(position) => {
            let stride = strides.get_mut(*position as usize)?;
            *stride = combine(*stride, factor, i64::checked_add);
        }
        AffineExpr::Binary(AffineOperator::Add, lhs, rhs) => {
            add_term(lhs, factor, strides, offset)?;
            add_term(rhs, factor, strides, offset)?;
        }
        AffineExpr::Binary(AffineOperator::Mul, lhs, rhs) if rhs.is_symbolic() => {
            add_term(lhs, scaled(rhs), strides, offset)?;
        }
        AffineExpr::Binary(..) => return None,
        _ => *offset = combine(*offset, scaled(expr), i64::checked_add),
    }
    Some(())
}

impl Type {
    /// The layout of a memref, unless that is the identity.
    pub fn layout(self, cx: &Context) -> Option<Attr> {
        if let TypeKind::MemRef { layout, .. } = self.kind(cx) { *layout } else { None }
    }

    /// The memory space of a memref, unless that is the default.
    pub fn memory_space(self, cx: &Context) -> Option<Attr> {
        match self.kind(cx) {
            TypeKind::MemRef { memory_space, .. }
            | TypeKind::UnrankedMemRef { memory_space, .. } => *memory_space,
            _ => None,
        }
    }

    /// The encoding of a tensor.
    pub fn encoding(self, cx: &Context) -> Option<Attr> {
        if let TypeKind::RankedTensor { encoding, .. } = self.kind(cx) { *encoding } else { None }
    }

    /// The strides and the offset of a ranked memref whose layout has them, with [`DYNAMIC`] for
    /// `?`.
    pub fn strides_and_offset(self, cx: &Context) -> Option<(Vec<i64>, i64)> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind(cx) else { return None };
        let (mut strides, mut offset) = (vec![0; shape.len()], 0);
        match layout.map(|layout| layout.kind(cx)) {
            Some(AttrKind::Strided { strides, offset }) => {
                return Some((strides.to_vec(), *offset));
            }
            Some(AttrKind::AffineMap(AffineMap { results, .. })) if results.len() == 1 => {
                add_term(&results[0], 1, &mut strides, &mut offset)?;
            }
            Some(_) => return None,
            None => {
                let mut running = 1;
                for (stride, &size) in strides.iter_mut().zip(shape).rev() {
                    *stride = running;
                    running =
                        combine(running, if size > 0 { size } else { DYNAMIC }, i64::checked_mul);
                }
            }
        }
        Some((strides, offset))
    }
}

impl Context {
    /// `strided<[strides], offset: offset>`
    pub fn strided_attr(&self, strides: &[i64], offset: i64) -> Attr {
        self.attr(AttrKind::Strided { strides: strides.into(), offset })
    }

    /// A ranked memref. An identity map and the memory space 0 are dropped, as they are the
    /// defaults.
    pub fn memref_type_with(
        &self,
        shape: &[i64],
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    ) -> Type {
        let layout =
            layout.filter(|layout| !layout.as_affine_map(self).is_some_and(AffineMap::is_identity));
        let memory_space = space.filter(|space| space.as_i64(self) != Some(0));
        self.ty(TypeKind::MemRef { shape: shape.into(), element, layout, memory_space })
    }
}
