//! What the descriptions say about an instruction, and what defines a value.

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::{Trait, Ty};

use super::{Function, InstId, Named, Operand, Traits, VReg};
use crate::amdgpu;

/// How many copies in a row a pass looks through. A bound keeps long chains from taking quadratic time.
pub(crate) const MAX_COPIES: usize = 16;

impl Function {
    /// What rules know it by: the intrinsic that it calls, or else its opcode.
    pub(crate) fn operation(&self, inst: InstId) -> Option<Opcode> {
        self.summary(inst).operation
    }

    /// The operation of an instruction whose opcode is only a shape of operands.
    pub(crate) fn stem(&self, inst: InstId) -> Option<Opcode> {
        let &Operand::Intrinsic(Named::Known(stem)) = self.arguments(inst).last()? else {
            return None;
        };
        let start = stem.info().stem_of;
        (!start.is_empty() && self.opcode_name(inst).starts_with(start)).then_some(stem)
    }

    pub(crate) fn operation_name(&self, inst: InstId) -> &str {
        match self.intrinsic(inst) {
            Some(Named::Known(intrinsic)) => intrinsic.info().name,
            Some(Named::Unknown(name)) => &self.symbols[name],
            None => self.opcode_name(inst),
        }
    }

    /// The inputs that the description of its [`operation`](Self::operation) lists.
    pub(crate) fn arguments(&self, inst: InstId) -> &[Operand] {
        let summary = self.summary(inst);
        let start = summary.defs as usize + usize::from(summary.calls_intrinsic);
        &self.operands(inst)[start..summary.explicit as usize]
    }

    /// Whether its opcode, or the intrinsic that it calls, is described as having `wanted`.
    pub(crate) fn has(&self, inst: InstId, wanted: Trait) -> bool {
        self.traits(inst).contains(wanted)
    }

    /// All that it [`has`](Self::has).
    pub(crate) fn traits(&self, inst: InstId) -> Traits {
        self.summary(inst).traits
    }

    /// The traits of its opcode, without those of the intrinsic that it calls.
    pub(crate) fn own_traits(&self, inst: InstId) -> Traits {
        self.summary(inst).own_traits
    }

    /// Whether selection must replace it. Of an opcode that is not described, only the name tells.
    pub(crate) fn is_generic(&self, inst: InstId) -> bool {
        match self.opcode(inst) {
            Some(_) => self.own_traits(inst).contains(Trait::Generic),
            None => self.opcode_name(inst).starts_with("G_"),
        }
    }

    pub(crate) fn is_phi(&self, inst: InstId) -> bool {
        matches!(self.opcode(inst), Some(Opcode::G_PHI | Opcode::PHI))
    }

    pub(crate) fn is_debug(&self, inst: InstId) -> bool {
        use Opcode::{DBG_INSTR_REF, DBG_LABEL, DBG_PHI, DBG_VALUE, DBG_VALUE_LIST};
        matches!(
            self.opcode(inst),
            Some(DBG_VALUE | DBG_VALUE_LIST | DBG_INSTR_REF | DBG_PHI | DBG_LABEL)
        )
    }

    /// Whether control is known never to go on to the next block after it.
    pub(crate) fn is_barrier(&self, inst: InstId) -> bool {
        matches!(self.opcode(inst), Some(Opcode::G_BR | Opcode::G_BRINDIRECT | Opcode::G_BRJT))
            || amdgpu::is_barrier(self.opcode_name(inst))
    }

    /// The type of a register that a generic instruction mentions, which `verify` has checked.
    pub(crate) fn value_ty(&self, vreg: VReg) -> Ty {
        self.ty(vreg).expect("a generic instruction's registers have types")
    }

    /// Result `n` of a generic instruction, which `verify` has checked.
    pub(crate) fn result(&self, inst: InstId, n: usize) -> VReg {
        self.defs(inst)[n].vreg().expect("a generic instruction's results are virtual registers")
    }

    /// Input `n` of a generic instruction, which its description says is a value.
    pub(crate) fn input(&self, inst: InstId, n: usize) -> VReg {
        self.inputs(inst)[n].vreg().expect("a generic instruction's values are virtual registers")
    }

    /// Whether `inst` is a copy that an implicit operand ties to its place.
    pub(crate) fn is_tied_copy(&self, inst: InstId) -> bool {
        self.opcode(inst) == Some(Opcode::COPY) && self.operands(inst).len() > 2
    }

    /// Whether `vreg` is undefined, or a copy of what is.
    pub(crate) fn is_undefined(&self, vreg: VReg) -> bool {
        let opcode = self.def(self.original(vreg)).and_then(|def| self.opcode(def));
        matches!(opcode, Some(Opcode::G_IMPLICIT_DEF | Opcode::IMPLICIT_DEF))
    }

    /// The register that `vreg` is a whole copy of, and that could be read instead.
    #[inline(always)]
    pub(crate) fn copied_from(&self, vreg: VReg) -> Option<VReg> {
        let copy = self.def(vreg).filter(|&inst| self.opcode(inst) == Some(Opcode::COPY))?;
        let (&[result], &[source]) = (self.defs(copy), self.inputs(copy)) else { return None };
        result.whole_vreg().and(source.whole_vreg())
    }

    /// The register of the same type that `vreg` is a copy of, through a few copies; else itself.
    pub(crate) fn original(&self, mut vreg: VReg) -> VReg {
        for _ in 1..MAX_COPIES {
            match self.copied_from(vreg) {
                Some(source) if self.ty(source) == self.ty(vreg) => vreg = source,
                _ => break,
            }
        }
        vreg
    }

    /// Whether `operand` names a stack object, whose place llc settles later.
    pub(crate) fn is_frame_index(&self, operand: Operand) -> bool {
        let Operand::Text(text) = operand else { return false };
        ["%stack.", "%fixed-stack."].iter().any(|prefix| self.symbols[text].starts_with(prefix))
    }

    /// The entries of a `shufflemask(..)`, with -1 for `undef`.
    pub(crate) fn shuffle_mask(&self, operand: Operand) -> Option<Vec<i128>> {
        let Operand::Text(text) = operand else { return None };
        let entries = self.symbols[text].strip_prefix("shufflemask(")?.strip_suffix(')')?;
        let entry = |entry| if entry == "undef" { Some(-1) } else { str::parse(entry).ok() };
        entries.split(',').map(str::trim).map(entry).collect()
    }

    /// The signed value of `vreg`, if it is a `G_CONSTANT` or a copy of one, and fits.
    pub(crate) fn constant(&self, vreg: VReg) -> Option<i128> {
        let def = self.def(self.original(vreg))?;
        (self.opcode(def) == Some(Opcode::G_CONSTANT)).then_some(())?;
        match self.inputs(def)[0] {
            Operand::Int { value, .. } => Some(value.into()),
            wide => self.int_value(wide)?.try_into().ok(),
        }
    }
}
