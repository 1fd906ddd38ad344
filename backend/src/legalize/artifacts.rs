//! Cancelling an artifact against what defines its input: casts here, and merges in [`pieces`].
//!
//! Each rewrite moves towards the source of the bits. One that a legality step would undo is made
//! only if its result is legal, so the two cannot take turns.

mod pieces;

use amdgpu_tables::instructions::Opcode::{self, *};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use tblgen_runtime::Ty;

use super::copies::{is_hint, read_past_copies};
use super::regroup::LIMB;
use crate::analysis::known_bits;
use crate::engine;
use crate::mir::{Builder, Function, InstFlags, InstId, MAX_COPIES, Operand, VReg};
use crate::target::Subtarget;

/// What is remembered from one artifact of a function to the next.
pub(super) struct Artifacts<'s> {
    subtarget: &'s Subtarget,
    /// For an unmerge and a larger type of piece, one that takes the same input apart into those.
    coarser: FxHashMap<(InstId, Ty), InstId>,
}

impl<'s> Artifacts<'s> {
    pub(super) fn new(subtarget: &'s Subtarget) -> Self {
        Self { subtarget, coarser: FxHashMap::default() }
    }

    /// Defines the results of the artifact `inst` afresh, if there is a simpler way to.
    pub(super) fn combine(&mut self, f: &mut Function, inst: InstId) -> bool {
        read_past_copies(f, inst);
        let (result, input, opcode) = (f.result(inst, 0), f.input(inst, 0), f.opcode(inst));
        let (to, from) = (f.value_ty(result), f.value_ty(input));
        let b = Builder::before(f, inst);
        let mut combiner = Combiner { b, known: self, inst, result, input, to, from };
        match opcode {
            Some(G_TRUNC) => combiner.truncation(),
            Some(extend @ (G_ANYEXT | G_ZEXT | G_SEXT)) => combiner.extension(extend),
            Some(G_BITCAST) => combiner.bitcast(),
            Some(G_UNMERGE_VALUES) => combiner.unmerge(),
            Some(G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS) => combiner.merge(),
            _ => None,
        }
        .is_some()
    }

    /// Whether `opcode` is legal with these types at indices 0 and 1.
    pub(super) fn is_legal(&self, opcode: Opcode, to: Ty, from: Ty) -> bool {
        engine::is_legal(self.subtarget, opcode, &[to, from])
    }
}

/// Whether an artifact that reads the result of `inst` may cancel against what `inst` reads.
pub(super) fn is_seen_through(f: &Function, inst: InstId) -> bool {
    matches!(f.opcode(inst), Some(COPY | G_TRUNC)) || is_hint(f, inst) || keeps_bits(f, inst)
}

/// Whether `inst` only gives the bits of its input another type.
fn keeps_bits(f: &Function, inst: InstId) -> bool {
    matches!(f.opcode(inst), Some(G_BITCAST | G_INTTOPTR | G_PTRTOINT))
        && f.value_ty(f.result(inst, 0)).size() == f.value_ty(f.input(inst, 0)).size()
}

/// Each method returns `None` before it builds anything, or else defines all of the results.
struct Combiner<'a, 's> {
    b: Builder<'a>,
    known: &'a mut Artifacts<'s>,
    inst: InstId,
    /// The artifact's first result and its first input, and their types.
    result: VReg,
    input: VReg,
    to: Ty,
    from: Ty,
}

impl Combiner<'_, '_> {
    fn truncation(&mut self) -> Option<()> {
        let (result, to) = (self.result, self.to);
        let source = if to.is_vector() { Self::source } else { Self::bits_source };
        match source(self, self.input)? {
            (G_IMPLICIT_DEF, _) => self.undefine_if_legal()?,
            (G_CONSTANT, def) if to.is_scalar() && self.known.is_legal(G_CONSTANT, to, to) => {
                let value = self.b.f.int_value(self.b.f.inputs(def)[0])?;
                self.b.define_constant(result, &value);
            }
            (opcode @ (G_TRUNC | G_ANYEXT | G_ZEXT | G_SEXT), def) => {
                let value = self.b.f.input(def, 0);
                let inner = self.ty(value);
                (inner.element_count() == to.element_count()).then_some(())?;
                // An extension to an illegal scalar is done as a wider one and this truncation.
                let is_new_extension = to.is_scalar() && inner.size() < to.size();
                (!is_new_extension || self.known.is_legal(opcode, to, inner)).then_some(())?;
                self.b.define_resized(result, value, opcode);
            }
            (G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS, def) if to.is_scalar() => {
                let pieces = self.inputs(def);
                let size = self.ty(pieces[0]).size();
                let count = to.size().div_ceil(size);
                let low = pieces.get(..count as usize).filter(|low| low.len() < pieces.len())?;
                let joined = self.b.f.new_vreg(Ty::scalar(count * size));
                self.b.define_joined(joined, low);
                self.b.define_resized(result, joined, G_ANYEXT);
            }
            _ => return None,
        }
        Some(())
    }

    fn extension(&mut self, extend: Opcode) -> Option<()> {
        let (result, to, size) = (self.result, self.to, self.from.element().size());
        if self.is_undefined(self.input) && (extend == G_ANYEXT || to.is_scalar()) {
            match extend {
                G_ANYEXT => self.undefine(result),
                _ => self.b.define_constant(result, &BigInt::ZERO),
            }
            return Some(());
        }
        if let Some(low) = self.constant(self.input) {
            let is_negative = extend != G_ZEXT && low.bit((size - 1).into());
            self.b.define_constant(result, &if is_negative { low - mask(size) - 1 } else { low });
            return Some(());
        }
        let (inner @ (G_TRUNC | G_ANYEXT | G_ZEXT | G_SEXT), def) = self.source(self.input)? else {
            return None;
        };
        let value = self.b.f.input(def, 0);
        match (extend, inner) {
            (G_ANYEXT, G_TRUNC) => self.b.define_resized(result, value, G_ANYEXT),
            (G_ANYEXT, _) | (G_SEXT, G_SEXT) | (_, G_ZEXT) => {
                self.b.define_resized(result, value, inner);
            }
            (_, G_TRUNC) if to.is_scalar() => self.extend_low_bits(extend, value)?,
            (G_ZEXT, G_SEXT) if self.known.is_legal(G_ZEXT, to, self.from) => {
                let wide = self.b.resized(to, value, G_SEXT);
                self.extend_in_place(G_ZEXT, result, wide);
            }
            _ => return None,
        }
        Some(())
    }

    /// Defines the result as an extension of the low bits of `value`, which are the input.
    fn extend_low_bits(&mut self, extend: Opcode, value: VReg) -> Option<()> {
        let (result, to, from, whole) = (self.result, self.to, self.from, self.ty(value));
        let (known, above) = (known_bits(self.b.f, value), whole.size() - from.size());
        let (in_place, is_extended) = match extend {
            G_ZEXT => (G_AND, known.leading_zeros() >= above),
            _ => (G_SEXT_INREG, known.sign_bits() > above),
        };
        if is_extended {
            self.b.define_resized(result, value, extend);
        } else if whole.size() == LIMB && to.size() > LIMB {
            let low = self.b.f.new_vreg(whole);
            self.extend_in_place(extend, low, value);
            self.b.define_resized(result, low, extend);
        } else if self.known.is_legal(in_place, to, to) || self.known.is_legal(extend, to, from) {
            let wide = self.b.resized(to, value, G_ANYEXT);
            self.extend_in_place(extend, result, wide);
        } else {
            return None;
        }
        Some(())
    }

    /// Defines `result` as `value`, extended from as many bits as the artifact's input has.
    fn extend_in_place(&mut self, extend: Opcode, result: VReg, value: VReg) {
        let size = self.from.size();
        if extend == G_ZEXT {
            let mask = self.b.constant(self.ty(value), mask(size));
            self.b.define(G_AND, &[result], &[value, mask]);
        } else {
            let operands = [Operand::def(result), Operand::using(value), Operand::Imm(size.into())];
            self.b.inst(G_SEXT_INREG, &operands, InstFlags::empty());
        }
    }

    fn bitcast(&mut self) -> Option<()> {
        let (result, to) = (self.result, self.to);
        match self.source(self.input)? {
            (G_IMPLICIT_DEF, _) => self.undefine_if_legal()?,
            (G_BITCAST, def) => self.b.define_cast(result, self.b.f.input(def, 0)),
            // Limbs need not be taken down to the elements, as the lowering of a bitcast would.
            (G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS, def)
                if to.is_scalar() && !self.known.is_legal(G_BITCAST, to, self.from) =>
            {
                self.b.define_joined(result, &self.inputs(def));
            }
            _ => return None,
        }
        Some(())
    }

    fn undefine(&mut self, result: VReg) {
        self.b.define(G_IMPLICIT_DEF, &[result], &[]);
    }

    fn undefine_if_legal(&mut self) -> Option<()> {
        self.known.is_legal(G_IMPLICIT_DEF, self.to, self.to).then(|| self.undefine(self.result))
    }

    fn ty(&self, vreg: VReg) -> Ty {
        self.b.f.value_ty(vreg)
    }

    fn inputs(&self, inst: InstId) -> Vec<VReg> {
        let mut inputs = Vec::with_capacity(self.b.f.inputs(inst).len());
        inputs.extend(self.b.f.used(inst));
        inputs
    }

    /// The register that `vreg` passes on, through copies and hints.
    fn origin(&self, vreg: VReg) -> VReg {
        let f = &*self.b.f;
        let hinted = |&vreg: &VReg| {
            f.def(vreg).filter(|&def| is_hint(f, def)).map(|hint| f.original(f.input(hint, 0)))
        };
        std::iter::successors(Some(f.original(vreg)), hinted)
            .take(MAX_COPIES)
            .last()
            .unwrap_or(vreg)
    }

    /// What computes `vreg`, copies and hints aside.
    fn source(&self, vreg: VReg) -> Option<(Opcode, InstId)> {
        let def = self.b.f.def(self.origin(vreg))?;
        Some((self.b.f.opcode(def)?, def))
    }

    /// What computes the bits of `vreg`, in whichever type.
    fn bits_source(&self, vreg: VReg) -> Option<(Opcode, InstId)> {
        let uncast = |&(_, def): &(Opcode, InstId)| {
            keeps_bits(self.b.f, def).then(|| self.source(self.b.f.input(def, 0)))?
        };
        std::iter::successors(self.source(vreg), uncast).take(MAX_COPIES).last()
    }

    /// What computes `vreg` or a value that it is truncated from.
    fn wide_source(&self, vreg: VReg) -> Option<(Opcode, InstId)> {
        match self.source(vreg)? {
            (G_TRUNC, def) => self.source(self.b.f.input(def, 0)),
            source => Some(source),
        }
    }

    fn is_undefined(&self, vreg: VReg) -> bool {
        matches!(self.wide_source(vreg), Some((G_IMPLICIT_DEF, _)))
    }

    /// The unsigned value of `vreg`, if it is constant.
    fn constant(&self, vreg: VReg) -> Option<BigInt> {
        let (G_CONSTANT, def) = self.wide_source(vreg)? else { return None };
        Some(self.b.f.int_value(self.b.f.inputs(def)[0])? & mask(self.ty(vreg).size()))
    }
}

fn mask(bits: u32) -> BigInt {
    (BigInt::from(1) << bits) - 1
}
