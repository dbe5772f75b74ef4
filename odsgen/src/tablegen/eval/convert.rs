//! Converts values between types.

use super::Evaluator;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::types::{Type, TypeId};

impl Evaluator<'_> {
    /// The value as one of type `wanted`, if that can be done now.
    pub(super) fn convert(&mut self, value: ValueId, wanted: TypeId) -> Option<ValueId> {
        let ty = self.store.type_of(value);
        if ty == wanted || value == ValueId::UNSET {
            return Some(value);
        }
        match (self.store.kind(value), self.store.types.get(wanted)) {
            (Kind::Bit(_) | Kind::Bits, Type::Int) => {
                self.store.as_int(value).map(|int| self.store.int(int))
            }
            (Kind::Bits, Type::Bit) if self.store.operands(value).len() == 1 => {
                Some(self.store.operand(value, 0))
            }
            (Kind::Int(int @ (0 | 1)), Type::Bit) => Some((int == 1).into()),
            (Kind::Int(int), &Type::Bits(width)) => {
                let fits =
                    width >= 64 || int >> width == 0 || (width > 0 && int >> (width - 1) == -1);
                fits.then(|| self.bits_of(int as u64, width))
            }
            (Kind::List, &Type::List(element)) => {
                let mut elements = self.store.operands(value).to_vec();
                for item in &mut elements {
                    *item = self.convert(*item, element)?;
                }
                Some(if elements == self.store.operands(value) {
                    value
                } else {
                    self.store.list(element, &elements)
                })
            }
            (_, Type::Bits(1)) if ty == TypeId::BIT => Some(self.store.bits(&[value])),
            _ => self.store.is_subtype(ty, wanted).then_some(value),
        }
    }

    /// As `convert`, but a conversion that may work once more is known is left waiting.
    #[inline(always)]
    pub(super) fn cast(&mut self, value: ValueId, wanted: TypeId) -> Option<ValueId> {
        let ty = self.store.type_of(value);
        if ty.0 == wanted.0 || self.store.is_subtype(ty, wanted) {
            return Some(value);
        }
        let converted = self.convert(value, wanted);
        converted.or_else(|| {
            self.store.is_convertible(ty, wanted).then(|| self.pending_cast(value, wanted))
        })
    }

    pub(super) fn pending_cast(&mut self, value: ValueId, ty: TypeId) -> ValueId {
        self.store.intern(Kind::Operation(Operator::Cast, ty), ty, &[value])
    }

    /// The value as a field of type `ty` holds it: a `bits` field always holds its bits one by one.
    pub(super) fn cast_for_field(&mut self, value: ValueId, ty: TypeId) -> Option<ValueId> {
        let value = self.cast(value, ty)?;
        match self.store.types.get(ty) {
            &Type::Bits(width) if !matches!(self.store.kind(value), Kind::Bits) => {
                let bits: Vec<ValueId> = (0..width).map(|index| self.bit(value, index)).collect();
                Some(self.store.bits(&bits))
            }
            _ => Some(value),
        }
    }

    pub(super) fn bits_of(&mut self, int: u64, width: u32) -> ValueId {
        let bits: Vec<ValueId> =
            (0..width).map(|index| (index < 64 && int >> index & 1 == 1).into()).collect();
        self.store.bits(&bits)
    }

    /// One bit of a value.
    pub(super) fn bit(&mut self, value: ValueId, index: u32) -> ValueId {
        match self.store.kind(value) {
            Kind::Unset => value,
            Kind::Int(int) => (index < 64 && int >> index & 1 == 1).into(),
            Kind::Bits => {
                self.store.operands(value).get(index as usize).copied().unwrap_or(ValueId::UNSET)
            }
            _ if self.store.type_of(value) == TypeId::BIT => value,
            _ => self.store.intern(Kind::BitOf(index), TypeId::BIT, &[value]),
        }
    }

    /// Whether no `?` is in the value or in its elements.
    pub(super) fn is_complete(&self, value: ValueId) -> bool {
        match self.store.kind(value) {
            Kind::Unset => false,
            Kind::Bits | Kind::List | Kind::Operation(Operator::Cond, _) => {
                self.store.operands(value).iter().all(|&part| self.is_complete(part))
            }
            _ => true,
        }
    }
}
