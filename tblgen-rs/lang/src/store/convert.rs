//! Conversions between types, and the bits of a value.

use smallvec::SmallVec;

use super::{Store, Term, Type, TypeKind, Val};
use crate::limits::Limit;
use crate::syntax::operator::Operator;

impl Store {
    /// The number that a bit, an integer or fully known bits stand for.
    #[inline(always)]
    pub(crate) fn as_int(&self, value: Val) -> Option<i64> {
        if value.is_concrete_node() { self.large_int(value) } else { value.inline_number() }
    }

    #[inline(never)]
    fn large_int(&self, value: Val) -> Option<i64> {
        match self.term(value) {
            Term::Int(value) => Some(value),
            Term::Word { value, .. } => Some(value as i64),
            Term::Bits(bits, _) => wide_bits_as_int(self.items(bits)),
            _ => None,
        }
    }

    /// The value of an integer, and of nothing that merely converts to one.
    #[inline]
    pub(crate) fn as_exact_int(&self, value: Val) -> Option<i64> {
        if let Term::Int(value) = self.term(value) { Some(value) } else { None }
    }

    /// Whether no `?` stands in the value, in its bits or in its lists.
    pub(crate) fn is_complete(&self, value: Val) -> bool {
        match self.term(value) {
            Term::Unset => false,
            Term::Bits(items, _) | Term::List(items, ..) => {
                self.items(items).iter().all(|&item| self.is_complete(item))
            }
            _ => true,
        }
    }

    /// `value` as a `ty`, if that takes nothing that is still unknown.
    pub(crate) fn convert(&mut self, value: Val, ty: Type) -> Option<Val> {
        let from = self.type_of(value);
        if from == ty || value == Val::UNSET {
            return Some(value);
        }
        match (self.term(value), self.types.kind(ty)) {
            (Term::Bit(_) | Term::Word { .. } | Term::Bits(..), TypeKind::Int) => {
                self.as_int(value).map(|value| self.int(value))
            }
            (Term::Word { width: 1, .. }, TypeKind::Bit) => self.bit_of(value, 0),
            (Term::Bits(bits, _), TypeKind::Bit) if bits.len() == 1 => self.bit_of(value, 0),
            (Term::Int(bit @ (0 | 1)), TypeKind::Bit) => Some(Val::bit(bit == 1)),
            (Term::Int(value), &TypeKind::Bits(width)) => {
                fits(value, width).then(|| self.word(width, value as u64))
            }
            (Term::List(items, ..), &TypeKind::List(element)) => {
                self.conversions +=
                    items.len() * (1 + self.types.width(element).unwrap_or(0) as usize / 64);
                let mut converted = SmallVec::<[Val; 16]>::with_capacity(items.len());
                for index in 0..items.len() {
                    converted.push(self.convert(self.item(items, index), element)?);
                    // Many integers, each made very wide, can outgrow the limit in one call.
                    if index % 64 == 63 && self.bytes() > Limit::Memory.max() {
                        return None;
                    }
                }
                Some(if converted[..] == *self.items(items) {
                    value
                } else {
                    self.list(ty, &converted)
                })
            }
            (_, TypeKind::Bits(1)) if from == Type::BIT => Some(self.bits(&[value])),
            _ => self.is_a(from, ty).then_some(value),
        }
    }

    /// `value` as a `ty`, under a `!cast` if the conversion has to wait.
    #[inline]
    pub(crate) fn cast(&mut self, value: Val, ty: Type) -> Option<Val> {
        let from = self.type_of(value);
        if self.is_a(from, ty) {
            return Some(value);
        }
        self.convert(value, ty).or_else(|| {
            self.converts(from, ty).then(|| self.node(Term::Unary(Operator::Cast, value), ty))
        })
    }

    /// `value` as a field of type `ty` holds it. A field of bits always lists its bits.
    #[inline(always)]
    pub(crate) fn fit(&mut self, value: Val, ty: Type) -> Option<Val> {
        if !value.has_node() && self.type_of(value) == ty {
            return Some(value);
        }
        self.refit(value, ty)
    }

    #[inline(never)]
    fn refit(&mut self, value: Val, ty: Type) -> Option<Val> {
        let width = self.types.width(ty);
        if width.is_none() && self.type_of(value) == ty {
            return Some(value);
        }
        let value = self.cast(value, ty)?;
        match width {
            Some(width) if value == Val::UNSET => {
                Some(self.bits(&SmallVec::<[Val; 64]>::from_elem(value, width as usize)))
            }
            Some(width) if !matches!(self.term(value), Term::Word { .. } | Term::Bits(..)) => {
                if let Some(&known) = self.spreads.get(&value) {
                    return Some(known);
                }
                let bits = (0..width).map(|index| self.bit_of(value, index));
                let bits = bits.collect::<Option<SmallVec<[Val; 64]>>>()?;
                let bits = self.bits(&bits);
                Some(*self.spreads.entry(value).or_insert(bits))
            }
            _ => Some(value),
        }
    }

    /// Bit `index` of `value`, if it has one.
    #[inline(always)]
    pub(crate) fn bit_of(&mut self, value: Val, index: u32) -> Option<Val> {
        let of_number =
            |number: u64| Val::bit(number.checked_shr(index).is_some_and(|n| n & 1 == 1));
        match self.term(value) {
            Term::Word { width, value } => (index < width.into()).then(|| of_number(value)),
            Term::Bits(bits, _) => self.items(bits).get(index as usize).copied(),
            Term::Int(value) => Some(of_number(value as u64)),
            Term::Unset => Some(value),
            Term::Bit(_) => (index == 0).then_some(value),
            _ => self.unknown_bit_of(value, index),
        }
    }

    /// A number whose lowest bits are `len` bits of `value` from `first` on, if those are all known.
    #[inline(always)]
    pub(crate) fn known_bits(&self, value: Val, first: u32, len: u32) -> Option<u64> {
        let (width, number) = match self.term(value) {
            Term::Bit(bit) => (1, bit.into()),
            Term::Word { width, value } => (width.into(), value),
            Term::Int(value) => (u64::BITS, value as u64),
            _ => return None,
        };
        (first.saturating_add(len) <= width).then(|| number >> first)
    }

    #[inline(never)]
    fn unknown_bit_of(&mut self, value: Val, index: u32) -> Option<Val> {
        if self.is_own_bit(value) {
            return (index == 0).then_some(value);
        }
        let ty = self.type_of(value);
        let width = self.types.width(ty).or((ty == Type::BIT).then_some(1));
        let has_bit = ty == Type::INT || width.is_some_and(|width| index < width);
        has_bit.then(|| self.node(Term::BitOf { of: value, index }, Type::BIT))
    }

    /// Whether `value` is its own bit 0. A `!cond` or a `!foldl` never is, even of type `bit`.
    #[inline]
    pub(super) fn is_own_bit(&self, value: Val) -> bool {
        if !value.is_open() {
            return [Val::UNSET, Val::bit(false), Val::bit(true)].contains(&value);
        }
        let node = self.nodes.of(value);
        node.ty == Type::BIT && !matches!(node.term, Term::Cond(_) | Term::Foldl(_))
    }
}

/// Whether `value` is a signed or an unsigned number of `width` bits.
fn fits(value: i64, width: u32) -> bool {
    width == 0 || width >= i64::BITS || value >> width == 0 || value >> (width - 1) == -1
}

/// Bits that hold no word are a number only if all are known, and those above the 64th are zero.
fn wide_bits_as_int(bits: &[Val]) -> Option<i64> {
    let (low, high) = bits.split_at_checked(64)?;
    let known = |bit: Val| [Val::bit(false), Val::bit(true)].iter().position(|&known| known == bit);
    let number =
        low.iter().try_rfold(0, |number: i64, &bit| Some(number << 1 | known(bit)? as i64));
    number.filter(|_| high.iter().all(|&bit| bit == Val::bit(false)))
}
