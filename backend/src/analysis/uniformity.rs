//! Which values are the same in all the active lanes of a wave.
//!
//! The answer errs towards divergent. Every block that a divergent branch can reach counts as under
//! divergent control, even past the point where the lanes have met again. There, a phi is divergent
//! because lanes may arrive by different edges, and so is a value read from another such block,
//! because lanes may have left a loop in different iterations.

use amdgpu_tables::instructions::PER_LANE_POINTERS;
use tblgen_runtime::{RegBankId, Trait, Ty};

use crate::mir::{BlockId, Function, InstId, Named, Operand, Reg, VReg};
use crate::target::{REGISTERS, bank_of};

pub(crate) struct Uniformity {
    divergent: Vec<bool>,
    under_divergent_control: Vec<bool>,
}

impl Uniformity {
    pub(crate) fn of(f: &Function) -> Self {
        let mut this = Self {
            divergent: vec![false; f.vregs().len()],
            under_divergent_control: vec![false; f.block_count()],
        };
        let mut pending: Vec<_> = f.all_insts().collect();
        pending.reverse();
        // Each instruction turns divergent once, which keeps the whole linear.
        let mut settled = vec![false; f.mark()];
        let mut visit = |this: &mut Self, inst: InstId, pending: &mut Vec<InstId>| {
            if std::mem::replace(&mut settled[inst.index()], true) {
                return;
            }
            for vreg in f.defined(inst).filter(|&vreg| !is_scalar_register(f, vreg)) {
                this.divergent[vreg.index()] = true;
                pending.extend(f.users(vreg).filter(|&user| !f.has(user, Trait::AlwaysUniform)));
            }
        };
        let mut tainted = Vec::new();
        loop {
            let inst = match tainted.pop() {
                Some(inst) => inst,
                None => match pending.pop() {
                    Some(inst) if this.is_source(f, inst) => inst,
                    Some(_) => continue,
                    None => return this,
                },
            };
            visit(&mut this, inst, &mut tainted);
            if may_branch(f, inst) {
                this.lose_control(f, f.block_of(inst), &mut pending);
            }
        }
    }

    /// A register that was made after the analysis is divergent until [`update`](Self::update).
    pub(crate) fn is_divergent(&self, vreg: VReg) -> bool {
        self.divergent.get(vreg.index()).copied().unwrap_or(true)
    }

    /// Takes in the instructions that were built since `mark`, each after those that feed it.
    /// Registers that it already knows keep their answer, as a rewrite keeps their value.
    pub(crate) fn update(&mut self, f: &Function, mark: usize) {
        let known = self.divergent.len();
        self.divergent.resize(f.vregs().len(), true);
        for inst in f.insts_since(mark) {
            let reads_divergent = f.used(inst).any(|vreg| self.is_divergent(vreg));
            let divergent =
                self.is_source(f, inst) || (reads_divergent && !f.has(inst, Trait::AlwaysUniform));
            for vreg in f.defined(inst).filter(|vreg| vreg.index() >= known) {
                self.divergent[vreg.index()] = divergent && !is_scalar_register(f, vreg);
            }
        }
    }

    /// Whether `inst` may be divergent although the virtual registers that it reads are not.
    fn is_source(&self, f: &Function, inst: InstId) -> bool {
        if f.has(inst, Trait::AlwaysUniform) {
            return false;
        }
        let is_opaque = f.operation(inst).is_none_or(|operation| {
            operation.info().has(Trait::SideEffects) && !f.is_generic(inst)
        });
        let reads_lanes = |op: &Operand| match op {
            _ if op.is_def() || op.is_implicit() => false,
            Operand::Reg(operand) => match operand.reg {
                Reg::Physical(Named::Known(reg)) => {
                    !bank_of(reg).is_some_and(is_uniform_bank)
                        || f.defined(inst).any(|vreg| is_lane_mask(f, vreg))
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
            || self.depends_on_path(f, inst)
    }

    fn depends_on_path(&self, f: &Function, inst: InstId) -> bool {
        let block = f.block_of(inst);
        let is_invariant = |def| {
            f.used(def).next().is_none()
                && f.is_generic(def)
                && f.intrinsic(def).is_none()
                && !f.has(def, Trait::SideEffects)
        };
        let varies_elsewhere = |def: InstId| {
            let home = f.block_of(def);
            home != block && self.under_divergent_control[home.index()] && !is_invariant(def)
        };
        self.under_divergent_control[block.index()]
            && (f.is_phi(inst) || f.used(inst).filter_map(|vreg| f.def(vreg)).any(varies_elsewhere))
    }

    /// Notes that lanes may part ways at the end of `block`, and what must be looked at again.
    fn lose_control(&mut self, f: &Function, block: BlockId, pending: &mut Vec<InstId>) {
        let mut reached: Vec<_> = f.successors(block).collect();
        while let Some(block) = reached.pop() {
            if !std::mem::replace(&mut self.under_divergent_control[block.index()], true) {
                for inst in f.insts(block) {
                    pending.push(inst);
                    pending.extend(f.defined(inst).flat_map(|vreg| f.users(vreg)));
                }
                reached.extend(f.successors(block));
            }
        }
    }
}

fn may_branch(f: &Function, inst: InstId) -> bool {
    let names_block = || f.inputs(inst).iter().any(|op| op.block().is_some());
    f.block(f.block_of(inst)).successors.len() > 1
        && !f.is_phi(inst)
        && (f.has(inst, Trait::Terminator) || names_block())
}

fn is_uniform_bank(bank: RegBankId) -> bool {
    REGISTERS.bank(bank).uniform
}

/// A scalar register with the type `s1` may hold a bit for each lane.
fn is_lane_mask(f: &Function, vreg: VReg) -> bool {
    f.ty(vreg) == Some(Ty::scalar(1))
}

/// Whether `vreg` is already bound to a register that cannot differ between lanes.
fn is_scalar_register(f: &Function, vreg: VReg) -> bool {
    f.bank(vreg).is_some_and(is_uniform_bank) && !(f.class(vreg).is_some() && is_lane_mask(f, vreg))
}
