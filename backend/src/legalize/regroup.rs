//! Building the artifacts that give the same bits another type.

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::Ty;

use crate::mir::{Builder, VReg};

/// The size of the words that the prelude takes odd and wide values apart into.
pub(super) const LIMB: u32 = 32;

/// The one opcode that makes `whole` from several of `piece`, if there is one.
fn merge_opcode(whole: Ty, piece: Ty) -> Option<Opcode> {
    match (whole.is_vector(), piece.is_vector()) {
        (false, false) if piece.is_scalar() => Some(Opcode::G_MERGE_VALUES),
        (true, false) if whole.element() == piece => Some(Opcode::G_BUILD_VECTOR),
        (true, true) if whole.element() == piece.element() => Some(Opcode::G_CONCAT_VECTORS),
        _ => None,
    }
}

/// What a bitcast can take or give in place of `ty`: a pointer needs a cast of its own.
pub(super) fn castable(ty: Ty) -> Ty {
    if ty.is_pointer() { Ty::scalar(ty.size()) } else { ty }
}

impl Builder<'_> {
    /// Defines `result` as the bits of `value`, which has the same size.
    pub(super) fn define_cast(&mut self, result: VReg, value: VReg) {
        let (to, from) = (self.f.value_ty(result), self.f.value_ty(value));
        let (opcode, value) = if to == from {
            // Naming the original keeps copies from piling up along a chain of operations.
            (Opcode::COPY, self.f.original(value))
        } else if to.is_pointer() {
            (Opcode::G_INTTOPTR, self.cast(castable(to), value))
        } else if !from.is_pointer() {
            (Opcode::G_BITCAST, value)
        } else if to.is_scalar() {
            (Opcode::G_PTRTOINT, value)
        } else {
            (Opcode::G_BITCAST, self.cast(castable(from), value))
        };
        self.define(opcode, &[result], &[value]);
    }

    pub(super) fn cast(&mut self, ty: Ty, value: VReg) -> VReg {
        if self.f.value_ty(value) == ty {
            return value;
        }
        let result = self.f.new_vreg(ty);
        self.define_cast(result, value);
        result
    }

    /// Defines `result` as `value`, truncated, or extended by the opcode `extend`.
    pub(super) fn define_resized(&mut self, result: VReg, value: VReg, extend: Opcode) {
        match self.f.value_ty(result).size().cmp(&self.f.value_ty(value).size()) {
            std::cmp::Ordering::Less => _ = self.define(Opcode::G_TRUNC, &[result], &[value]),
            std::cmp::Ordering::Equal => self.define_cast(result, value),
            std::cmp::Ordering::Greater => _ = self.define(extend, &[result], &[value]),
        }
    }

    pub(super) fn resized(&mut self, ty: Ty, value: VReg, extend: Opcode) -> VReg {
        if self.f.value_ty(value) == ty {
            return value;
        }
        let result = self.f.new_vreg(ty);
        self.define_resized(result, value, extend);
        result
    }

    /// Defines `result` as `pieces`, which have one type, the lowest first.
    pub(super) fn define_joined(&mut self, result: VReg, pieces: &[VReg]) {
        let (whole, piece) = (self.f.value_ty(result), self.f.value_ty(pieces[0]));
        if let [only] = *pieces {
            self.define_cast(result, only);
        } else if let Some(opcode) = merge_opcode(whole, piece) {
            self.define(opcode, &[result], pieces);
        } else {
            let scalar = Ty::scalar(piece.size());
            let pieces: Vec<_> = pieces.iter().map(|&piece| self.cast(scalar, piece)).collect();
            let merged = self.value(Opcode::G_MERGE_VALUES, Ty::scalar(whole.size()), &pieces);
            self.define_cast(result, merged);
        }
    }

    /// Defines `results`, which have one type, as the pieces of `value`, the lowest first.
    pub(super) fn define_split(&mut self, results: &[VReg], value: VReg) {
        let (piece, whole) = (self.f.value_ty(results[0]), self.f.value_ty(value));
        if let [only] = *results {
            self.define_cast(only, value);
        } else if whole.is_pointer() {
            // llc's combiner would truncate the pointer itself if only the first piece is used.
            let address = self.cast(castable(whole), value);
            self.define_split(results, address);
        } else if piece.is_scalar() || (whole.is_vector() && piece.element() == whole.element()) {
            self.define(Opcode::G_UNMERGE_VALUES, results, &[value]);
        } else {
            let scalars = self.split(Ty::scalar(piece.size()), value);
            results.iter().zip(scalars).for_each(|(&result, bits)| self.define_cast(result, bits));
        }
    }

    /// `value` in pieces of `piece`, whose size divides its own.
    pub(super) fn split(&mut self, piece: Ty, value: VReg) -> Vec<VReg> {
        let whole = self.f.value_ty(value);
        if whole == piece {
            return vec![value];
        }
        let pieces = self.fresh(piece, whole.size() / piece.size());
        self.define_split(&pieces, value);
        pieces
    }

    pub(super) fn fresh(&mut self, ty: Ty, count: u32) -> Vec<VReg> {
        (0..count).map(|_| self.f.new_vreg(ty)).collect()
    }

    /// Defines the scalars `results` as the pieces of `value` extended by the opcode `extend`.
    /// Builds nothing and returns false if `value` would end inside a piece other than the first.
    pub(super) fn define_extended(
        &mut self,
        results: &[VReg],
        value: VReg,
        extend: Opcode,
    ) -> bool {
        let (piece, size) = (self.f.value_ty(results[0]), self.f.value_ty(value).size());
        let (low, high) = results.split_at(size.div_ceil(piece.size()) as usize);
        match *low {
            [only] => self.define_resized(only, value, extend),
            _ if size.is_multiple_of(piece.size()) => self.define_split(low, value),
            _ => return false,
        }
        let Some((&fill, others)) = high.split_first() else { return true };
        match extend {
            Opcode::G_ZEXT => self.define_constant(fill, &0.into()),
            Opcode::G_SEXT => {
                let amount = self.constant(Ty::scalar(32), piece.size() - 1);
                self.define(Opcode::G_ASHR, &[fill], &[low[low.len() - 1], amount]);
            }
            _ => _ = self.define(Opcode::G_IMPLICIT_DEF, &[fill], &[]),
        }
        others.iter().for_each(|&result| self.define_cast(result, fill));
        true
    }
}
