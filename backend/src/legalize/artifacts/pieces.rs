//! Cancelling unmerges and merges. Here a merge is also a `G_BUILD_VECTOR` or a `G_CONCAT_VECTORS`.

use amdgpu_tables::instructions::Opcode::*;
use num_bigint::BigInt;
use num_integer::gcd;
use tblgen_runtime::Ty;

use super::Combiner;
use crate::legalize::regroup::{LIMB, castable};
use crate::mir::{Builder, InstId, Operand, Position, VReg};

/// Cutting pieces into common parts of fewer bits than this takes more shifts than whole limbs do.
const LEAST_COMMON_PART: u32 = 8;

impl Combiner<'_, '_> {
    pub(super) fn unmerge(&mut self) -> Option<()> {
        let results: Vec<_> = self.b.f.defined(self.inst).collect();
        self.split_source(&results).or_else(|| {
            let value = self.in_better_type()?;
            self.b.define_split(&results, value);
            Some(())
        })
    }

    /// The input's bits in another type, if its own stands in the way of taking them apart.
    fn in_better_type(&mut self) -> Option<VReg> {
        let from = self.from;
        match self.source(self.input)? {
            (G_BITCAST, def) => {
                let value = self.b.f.input(def, 0);
                (!self.known.is_legal(G_BITCAST, from, self.ty(value))).then_some(value)
            }
            // A physical register has no type, so it can be read again as a scalar.
            (COPY, def) if from.is_vector() && self.b.f.inputs(def)[0].vreg().is_none() => {
                (!self.known.is_legal(G_UNMERGE_VALUES, Ty::scalar(LIMB), from)).then_some(())?;
                let f = &mut *self.b.f;
                let (bits, mut operands) =
                    (f.new_vreg(Ty::scalar(from.size())), f.operands(def).to_vec());
                operands[0] = Operand::def(bits);
                f.insert(Position::Before(def), f.like(def, &operands));
                Some(bits)
            }
            _ => None,
        }
    }

    /// Defines `results` from what the input's bits were made of.
    fn split_source(&mut self, results: &[VReg]) -> Option<()> {
        let to = self.to;
        let (opcode, def) = self.bits_source(self.input)?;
        let made = self.b.f.ty(self.b.f.defined(def).next()?)?;
        match opcode {
            G_IMPLICIT_DEF => results.iter().for_each(|&result| self.undefine(result)),
            G_CONSTANT if to.is_scalar() => {
                let mut value = self.b.f.int_value(self.b.f.inputs(def)[0])?;
                for &result in results {
                    self.b.define_constant(result, &value);
                    value >>= to.size();
                }
            }
            G_TRUNC if made.is_vector() => {
                let wide = self.b.f.input(def, 0);
                let elements = self.b.split(self.ty(wide).element(), wide);
                let cut = |element| self.b.value(G_TRUNC, made.element(), &[element]);
                let elements: Vec<_> = elements.into_iter().map(cut).collect();
                self.regroup(results, &elements);
            }
            G_TRUNC if to.is_scalar() => {
                let value = self.b.f.input(def, 0);
                let extra = self.ty(value).size() - made.size();
                extra.is_multiple_of(to.size()).then_some(())?;
                let results = [results, &self.b.fresh(to, extra / to.size())].concat();
                self.b.define_split(&results, value);
            }
            G_ANYEXT | G_ZEXT | G_SEXT if to.is_scalar() && made.is_scalar() => {
                self.b.define_extended(results, self.b.f.input(def, 0), opcode).then_some(())?;
            }
            G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS => {
                let pieces = self.inputs(def);
                // Both scalars will be lowered to limbs, which then cancel.
                let is_left_to_limbs = self.from.is_scalar() && made.is_scalar();
                if is_left_to_limbs && common_part(to, self.ty(pieces[0])).is_none() {
                    return None;
                }
                let pieces = self.packed(made, pieces);
                self.regroup(results, &pieces);
            }
            _ => return None,
        }
        Some(())
    }

    /// The `pieces` of `whole`, packed into limbs if only limbs are wanted and no shift is needed.
    fn packed(&mut self, whole: Ty, pieces: Vec<VReg>) -> Vec<VReg> {
        let (to, piece) = (self.to, self.ty(pieces[0]));
        let count = LIMB / piece.size();
        if count < 2 || whole.element() != piece || to.element() == piece {
            return pieces;
        }
        let limb = Ty::vector(count as u16, piece);
        if !to.size().is_multiple_of(limb.size())
            || !self.known.is_legal(G_BUILD_VECTOR, limb, piece)
        {
            return pieces;
        }
        pieces.chunks(count as usize).map(|run| self.b.value(G_BUILD_VECTOR, limb, run)).collect()
    }

    /// A vector `value` cast to one of the smaller scalars `element`, if that is legal. Given other
    /// pieces of a vector than its elements, llc's legalizer may concatenate mismatched vectors.
    fn as_vector_of(&mut self, element: Ty, value: VReg) -> VReg {
        let ty = self.ty(value);
        let cast = Ty::vector((ty.size() / element.size()) as u16, element);
        let applies = ty.is_vector() && element.is_scalar() && cast.is_vector();
        if applies && self.known.is_legal(G_BITCAST, cast, ty) {
            self.b.cast(cast, value)
        } else {
            value
        }
    }

    /// Defines `results` as the same bits as `pieces`.
    fn regroup(&mut self, results: &[VReg], pieces: &[VReg]) {
        let (to, from) = (self.to, self.ty(pieces[0]));
        if from.size().is_multiple_of(to.size()) {
            for (results, &piece) in results.chunks(results.len() / pieces.len()).zip(pieces) {
                let piece = self.as_vector_of(to, piece);
                self.b.define_split(results, piece);
            }
        } else if let Some(part) = common_part(to, from) {
            let parts: Vec<_> =
                pieces.iter().flat_map(|&piece| self.b.split(part, piece)).collect();
            for (&result, parts) in results.iter().zip(parts.chunks(parts.len() / results.len())) {
                self.b.define_joined(result, parts);
            }
        } else {
            let whole = self.b.f.new_vreg(Ty::scalar(self.from.size()));
            self.b.define_joined(whole, pieces);
            self.b.define_split(results, whole);
        }
    }

    pub(super) fn merge(&mut self) -> Option<()> {
        let pieces = self.inputs(self.inst);
        let Some(last) = pieces.iter().rposition(|&piece| !self.is_undefined(piece)) else {
            return self.undefine_if_legal().or_else(|| self.fold_limb(&pieces, 0));
        };
        self.rejoin(&pieces, last).or_else(|| self.fold_limb(&pieces, last))
    }

    /// Putting neighbouring pieces of one value back together gives a larger piece, or that value.
    /// An undefined piece may as well be the one that belongs there. Piece `last` is defined.
    fn rejoin(&mut self, pieces: &[VReg], last: usize) -> Option<()> {
        let (G_UNMERGE_VALUES, unmerge) = self.source(pieces[last])? else { return None };
        let (f, anchor) = (&*self.b.f, self.origin(pieces[last]));
        let (whole, total) = (f.input(unmerge, 0), f.defs(unmerge).len());
        let start = f.defined(unmerge).position(|piece| piece == anchor)?.checked_sub(last)?;
        let belongs_at = |position: usize, piece: VReg| match self.source(piece) {
            Some((G_UNMERGE_VALUES, def)) if self.origin(f.input(def, 0)) == self.origin(whole) => {
                f.result(def, position) == self.origin(piece)
            }
            _ => self.is_undefined(piece),
        };
        (start.is_multiple_of(pieces.len()) && total.is_multiple_of(pieces.len())).then_some(())?;
        (start..).zip(pieces).all(|(position, &piece)| belongs_at(position, piece)).then_some(())?;

        let (to, of) = (self.to, self.ty(whole));
        if total == pieces.len() {
            return self.is_free_cast(to, of).then(|| self.b.define_cast(self.result, whole));
        }
        let is_run = to.is_vector() && of.is_vector() && to.element() == of.element();
        let coarse = if is_run { to } else { Ty::scalar(to.size()) };
        let is_a_shift = coarse.is_scalar() && coarse.size() < LIMB;
        // Whole registers are regrouped at no cost as they are.
        let pays = self.from.size() < LIMB
            && self.is_free_cast(to, coarse)
            && (is_a_shift || self.known.is_legal(G_UNMERGE_VALUES, coarse, of));
        pays.then(|| {
            let coarser = self.coarser(unmerge, coarse);
            self.b.define_cast(self.result, self.b.f.result(coarser, start / pieces.len()));
        })
    }

    /// Whether the cast between these types of one size will not be lowered to a merge again.
    fn is_free_cast(&mut self, to: Ty, from: Ty) -> bool {
        let (to, from) = (castable(to), castable(from));
        to == from || self.known.is_legal(G_BITCAST, to, from)
    }

    /// An unmerge of the same input as `unmerge`, and beside it, into pieces of the type `piece`.
    fn coarser(&mut self, unmerge: InstId, piece: Ty) -> InstId {
        let f = &mut *self.b.f;
        match self.known.coarser.get(&(unmerge, piece)) {
            Some(&coarser) if !f.is_erased(coarser) => coarser,
            _ => {
                let whole = f.input(unmerge, 0);
                let count = f.value_ty(whole).size() / piece.size();
                let mut b = Builder::before(f, unmerge);
                let pieces = b.fresh(piece, count);
                b.define_split(&pieces, whole);
                let coarser = f.def(pieces[0]).expect("it has just been defined");
                self.known.coarser.insert((unmerge, piece), coarser);
                coarser
            }
        }
    }

    /// Saves the shifts that a merge within a limb would spend on constants, or on the undefined
    /// pieces after piece `last`.
    fn fold_limb(&mut self, pieces: &[VReg], last: usize) -> Option<()> {
        (self.to.is_scalar() && self.to.size() <= LIMB).then_some(())?;
        let size = self.from.size();
        if last + 1 < pieces.len() {
            let low = self.b.f.new_vreg(Ty::scalar(size * (last as u32 + 1)));
            self.b.define_joined(low, &pieces[..=last]);
            self.b.define_resized(self.result, low, G_ANYEXT);
            return Some(());
        }
        let bits = |&piece: &VReg| {
            self.constant(piece).or_else(|| self.is_undefined(piece).then_some(BigInt::ZERO))
        };
        let append = |high: BigInt, piece| Some((high << size) | bits(piece)?);
        let value = pieces.iter().rev().try_fold(BigInt::ZERO, append)?;
        self.b.define_constant(self.result, &value);
        Some(())
    }
}

/// A type that pieces of both types can be cut into at little cost.
fn common_part(to: Ty, from: Ty) -> Option<Ty> {
    match gcd(to.size(), from.size()) {
        size if size == from.size() => Some(from),
        _ if to.element() == from.element() => Some(to.element()),
        size => (size == to.size() || size >= LEAST_COMMON_PART).then(|| Ty::scalar(size)),
    }
}
