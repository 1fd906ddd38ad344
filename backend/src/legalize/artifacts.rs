//! Cancelling an artifact against what defines its input.
//!
//! Each rewrite moves towards the source of the bits. One that a legality step would undo is made
//! only if its result is legal, so the two cannot take turns.

use amdgpu_tables::instructions::Opcode::{self, *};
use num_bigint::BigInt;
use num_integer::gcd;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Action, Query};

use super::regroup::merge_opcode;
use crate::analysis::known_bits;
use crate::mir::{Builder, Function, InstFlags, InstId, Operand, VReg};
use crate::target::Subtarget;

/// Defines the results of the artifact `inst` afresh, if there is a simpler way to.
pub(super) fn combine(f: &mut Function, subtarget: &Subtarget, inst: InstId) -> bool {
    let (result, input) = (f.result(inst, 0), f.input(inst, 0));
    let (to, opcode) = (f.value_ty(result), f.opcode(inst));
    let mut combiner = Combiner { b: Builder::before(f, inst), subtarget, inst, result, input, to };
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

/// Each method returns `None` before it builds anything, or else defines all of the results.
struct Combiner<'a> {
    b: Builder<'a>,
    subtarget: &'a Subtarget,
    inst: InstId,
    /// The artifact's first result, its first input, and the type of that result.
    result: VReg,
    input: VReg,
    to: Ty,
}

impl Combiner<'_> {
    fn truncation(&mut self) -> Option<()> {
        let (result, to) = (self.result, self.to);
        match self.bits_source(self.input)? {
            (G_IMPLICIT_DEF, _) if self.is_legal(G_IMPLICIT_DEF, &[to]) => self.undefine(result),
            (G_CONSTANT, def) if to.is_scalar() && self.is_legal(G_CONSTANT, &[to]) => {
                let value = self.b.f.int_value(self.b.f.inputs(def)[0])?;
                self.b.define_constant(result, &value);
            }
            (opcode @ (G_TRUNC | G_ANYEXT | G_ZEXT | G_SEXT), def) => {
                let value = self.b.f.input(def, 0);
                (self.ty(value).element_count() == to.element_count()).then_some(())?;
                (self.ty(self.b.f.result(def, 0)) == self.ty(self.input)).then_some(())?;
                self.b.define_resized(result, value, opcode);
            }
            (G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS, def) if to.is_scalar() => {
                let pieces: Vec<_> = self.b.f.used(def).collect();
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
        let (result, to, size) = (self.result, self.to, self.ty(self.input).element().size());
        if let Some(value) = self.constant(self.input).filter(|_| to.is_scalar()) {
            let low: BigInt = value & mask(size);
            let is_negative = extend != G_ZEXT && low.bit((size - 1).into());
            self.b.define_constant(result, &if is_negative { low - mask(size) - 1 } else { low });
            return Some(());
        }
        let (inner, def) = self.source(self.input)?;
        match (extend, inner) {
            (G_ANYEXT, G_IMPLICIT_DEF) => self.undefine(result),
            (_, G_IMPLICIT_DEF) if to.is_scalar() => self.b.define_constant(result, &BigInt::ZERO),
            (G_ANYEXT, G_TRUNC) => self.b.define_resized(result, self.b.f.input(def, 0), G_ANYEXT),
            (G_ANYEXT, G_ANYEXT) | (G_ANYEXT | G_SEXT, G_SEXT) | (_, G_ZEXT) => {
                self.b.define_resized(result, self.b.f.input(def, 0), inner);
            }
            (G_ZEXT, G_TRUNC) if to.is_scalar() => {
                let value = self.b.f.input(def, 0);
                if known_bits(self.b.f, value).leading_zeros() >= self.ty(value).size() - size {
                    self.b.define_resized(result, value, G_ZEXT);
                } else {
                    let inputs =
                        [self.b.resized(to, value, G_ANYEXT), self.b.constant(to, mask(size))];
                    self.b.define(G_AND, &[result], &inputs);
                }
            }
            (G_SEXT, G_TRUNC) if to.is_scalar() => {
                let value = self.b.f.input(def, 0);
                if known_bits(self.b.f, value).sign_bits() > self.ty(value).size() - size {
                    self.b.define_resized(result, value, G_SEXT);
                } else {
                    let wide = self.b.resized(to, value, G_ANYEXT);
                    let operands =
                        [Operand::def(result), Operand::using(wide), Operand::Imm(size.into())];
                    self.b.inst(G_SEXT_INREG, &operands, InstFlags::empty());
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn bitcast(&mut self) -> Option<()> {
        let (result, to, from) = (self.result, self.to, self.ty(self.input));
        match self.source(self.input)? {
            (G_IMPLICIT_DEF, _) if self.is_legal(G_IMPLICIT_DEF, &[to]) => self.undefine(result),
            (G_BITCAST, def) => self.b.define_cast(result, self.b.f.input(def, 0)),
            (G_MERGE_VALUES | G_BUILD_VECTOR, def) if !self.is_legal(G_BITCAST, &[to, from]) => {
                let pieces: Vec<_> = self.b.f.used(def).collect();
                self.b.define(merge_opcode(to, self.ty(pieces[0]))?, &[result], &pieces);
            }
            _ => return None,
        }
        Some(())
    }

    fn unmerge(&mut self) -> Option<()> {
        let to = self.to;
        let (opcode, def) = self.bits_source(self.input)?;
        let results: Vec<_> = self.b.f.defined(self.inst).collect();
        let of_scalars = to.is_scalar() && self.b.f.ty(self.b.f.defined(def).next()?)?.is_scalar();
        match opcode {
            G_IMPLICIT_DEF => results.iter().for_each(|&result| self.undefine(result)),
            G_CONSTANT if of_scalars => {
                let mut value = self.b.f.int_value(self.b.f.inputs(def)[0])?;
                for result in results {
                    self.b.define_constant(result, &value);
                    value >>= to.size();
                }
            }
            G_ANYEXT | G_ZEXT | G_SEXT if of_scalars => {
                self.b.define_extended(&results, self.b.f.input(def, 0), opcode).then_some(())?;
            }
            G_TRUNC if of_scalars => {
                let value = self.b.f.input(def, 0);
                let extra = self.ty(value).size() - self.ty(self.input).size();
                extra.is_multiple_of(to.size()).then_some(())?;
                let results = [results, self.b.fresh(to, extra / to.size())].concat();
                self.b.define_split(&results, value);
            }
            G_MERGE_VALUES | G_BUILD_VECTOR | G_CONCAT_VECTORS => {
                let pieces: Vec<_> = self.b.f.used(def).collect();
                self.regroup(&results, &pieces);
            }
            _ => return None,
        }
        Some(())
    }

    /// Defines `results` as the same bits as `pieces`.
    fn regroup(&mut self, results: &[VReg], pieces: &[VReg]) {
        let (to, from) = (self.to, self.ty(pieces[0]));
        if from.size().is_multiple_of(to.size()) {
            for (results, &piece) in results.chunks(results.len() / pieces.len()).zip(pieces) {
                self.b.define_split(results, piece);
            }
            return;
        }
        let unit = match gcd(to.size(), from.size()) {
            size if size == from.size() => from,
            _ if to.element() == from.element() => to.element(),
            size => Ty::scalar(size),
        };
        let units: Vec<_> = pieces.iter().flat_map(|&piece| self.b.split(unit, piece)).collect();
        for (&result, units) in results.iter().zip(units.chunks(units.len() / results.len())) {
            self.b.define_joined(result, units);
        }
    }

    /// Putting back together, in order, all the pieces of one value gives that value.
    fn merge(&mut self) -> Option<()> {
        let (G_UNMERGE_VALUES, def) = self.source(self.input)? else { return None };
        let f = &*self.b.f;
        f.used(self.inst).map(|piece| f.original(piece)).eq(f.defined(def)).then_some(())?;
        let whole = f.input(def, 0);
        let from = self.ty(whole);
        let has_pointers = self.to.address_space().or(from.address_space()).is_some();
        (self.to == from || (!has_pointers && self.is_legal(G_BITCAST, &[self.to, from])))
            .then(|| self.b.define_cast(self.result, whole))
    }

    fn undefine(&mut self, result: VReg) {
        self.b.define(G_IMPLICIT_DEF, &[result], &[]);
    }

    fn ty(&self, vreg: VReg) -> Ty {
        self.b.f.value_ty(vreg)
    }

    /// What computes `vreg`, copies aside.
    fn source(&self, vreg: VReg) -> Option<(Opcode, InstId)> {
        let def = self.b.f.def(self.b.f.original(vreg))?;
        Some((self.b.f.opcode(def)?, def))
    }

    /// What computes the bits of `vreg`, copies and a bitcast aside.
    fn bits_source(&self, vreg: VReg) -> Option<(Opcode, InstId)> {
        match self.source(vreg)? {
            (G_BITCAST, def) => self.source(self.b.f.input(def, 0)),
            source => Some(source),
        }
    }

    /// A constant whose low bits are `vreg`.
    fn constant(&self, vreg: VReg) -> Option<BigInt> {
        match self.source(vreg)? {
            (G_TRUNC, def) => self.b.f.constant(self.b.f.input(def, 0)),
            _ => self.b.f.constant(vreg),
        }
    }

    fn is_legal(&self, opcode: Opcode, types: &[Ty]) -> bool {
        let decision = self.subtarget.tables.legality.decide(&Query::new(
            opcode.id(),
            types,
            &self.subtarget.features,
        ));
        matches!(decision, Ok(Some(decision)) if matches!(decision.action, Action::Legal))
    }
}

fn mask(bits: u32) -> BigInt {
    (BigInt::from(1) << bits) - 1
}
