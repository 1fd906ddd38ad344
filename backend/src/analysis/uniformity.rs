//! Which values are the same in all the active lanes of a wave.
//!
//! Divergence starts at a few kinds of instruction and at the phis where lanes meet, and flows to
//! their users. A value that leaves a divergent loop must already go through a tied copy.

use amdgpu_tables::instructions::{Opcode, PER_LANE_POINTERS};
use tblgen_runtime::{RegBankId, Trait, Ty};

use super::ControlFlow;
use crate::mir::{Function, InstId, Named, Operand, Reg, VReg};
use crate::target::{REGISTERS, bank_of};

#[derive(Clone)]
pub(crate) struct Uniformity {
    divergent: Vec<bool>,
}

impl Uniformity {
    pub(crate) fn of(f: &Function, flow: &ControlFlow) -> Self {
        let mut divergent = vec![false; f.vregs().len()];
        let starts = |&inst: &InstId| is_source(f, inst) || depends_on_edge(f, flow, inst);
        let mut pending: Vec<_> = f.all_insts().filter(starts).collect();
        // Each instruction turns divergent once, which keeps the whole linear.
        let mut settled = vec![false; f.mark()];
        while let Some(inst) = pending.pop() {
            if std::mem::replace(&mut settled[inst.index()], true) {
                continue;
            }
            for vreg in f.defined(inst).filter(|&vreg| !is_scalar_register(f, vreg)) {
                divergent[vreg.index()] = true;
                pending.extend(f.users(vreg).filter(|&user| !f.has(user, Trait::AlwaysUniform)));
            }
        }
        Self { divergent }
    }

    /// A register that was made after the analysis is divergent until [`update`](Self::update).
    pub(crate) fn is_divergent(&self, vreg: VReg) -> bool {
        self.divergent.get(vreg.index()).copied().unwrap_or(true)
    }

    /// Takes in the instructions that were built since `mark`, each after those that feed it.
    /// Registers that it already knows keep their answer, as a rewrite keeps their value.
    pub(crate) fn update(&mut self, f: &Function, mark: usize) {
        let known = self.divergent.len();
        if known == f.vregs().len() {
            return;
        }
        self.divergent.resize(f.vregs().len(), true);
        for inst in f.insts_since(mark) {
            let reads_divergent = f.used(inst).any(|vreg| self.is_divergent(vreg));
            let divergent =
                is_source(f, inst) || (reads_divergent && !f.has(inst, Trait::AlwaysUniform));
            for vreg in f.defined(inst).filter(|vreg| vreg.index() >= known) {
                self.divergent[vreg.index()] = divergent && !is_scalar_register(f, vreg);
            }
        }
    }
}

/// Whether `inst` may be divergent although the virtual registers that it reads are not.
fn is_source(f: &Function, inst: InstId) -> bool {
    if f.has(inst, Trait::AlwaysUniform) {
        return false;
    }
    let is_opaque = f
        .operation(inst)
        .is_none_or(|operation| operation.info().has(Trait::SideEffects) && !f.is_generic(inst));
    let reads_lanes = |op: &Operand| match op {
        _ if op.is_def() => false,
        _ if op.is_implicit() => f.opcode(inst) == Some(Opcode::COPY),
        Operand::Reg(operand) => match operand.reg {
            Reg::Physical(Named::Known(reg)) => {
                !bank_of(reg).is_some_and(is_uniform_bank)
                    || f.defined(inst).any(|vreg| is_condition(f, vreg))
            }
            Reg::Physical(Named::Unknown(_)) => true,
            Reg::Virtual(_) | Reg::None => false,
        },
        _ => false,
    };
    let points_per_lane =
        |vreg| f.ty(vreg).is_some_and(|ty| PER_LANE_POINTERS.contains(&ty.element()));
    let loads_per_lane = f.has(inst, Trait::MayLoad) && f.used(inst).any(points_per_lane);
    is_opaque
        || loads_per_lane
        || f.has(inst, Trait::NeverUniform)
        || f.inputs(inst).iter().any(reads_lanes)
}

/// Whether `inst` is a phi whose lanes may bring different inputs.
///
/// An undefined input counts, as it overwrites a scalar register for all lanes, unless it comes
/// straight from the branch: the wave takes that edge before any other.
pub(crate) fn depends_on_edge(f: &Function, flow: &ControlFlow, inst: InstId) -> bool {
    let block = f.block_of(inst);
    if !(f.is_phi(inst) && flow.is_join(block)) {
        return false;
    }
    let mut inputs = f
        .incoming(inst)
        .filter(|edge| !(f.is_undefined(edge.value) && flow.dominator(block) == Some(edge.from)));
    inputs.next().is_some_and(|first| inputs.any(|other| other.value != first.value))
}

pub(crate) fn is_uniform_bank(bank: RegBankId) -> bool {
    REGISTERS.bank(bank).uniform
}

/// A scalar register with the type `s1` may hold a bit for each lane.
pub(crate) fn is_condition(f: &Function, vreg: VReg) -> bool {
    f.ty(vreg) == Some(Ty::scalar(1))
}

/// Whether `vreg` is already bound to a register that cannot differ between lanes.
pub(crate) fn is_scalar_register(f: &Function, vreg: VReg) -> bool {
    f.bank(vreg).is_some_and(is_uniform_bank) && !(f.class(vreg).is_some() && is_condition(f, vreg))
}
