//! Lane masks. All lanes share one register, so writing it for some must keep the others' bits.

use std::collections::BTreeMap;

use amdgpu_tables::instructions::Opcode;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tblgen_runtime::RegBankId;
use tblgen_runtime::rules::Datum;

use super::place::copy_to;
use crate::analysis::{ControlFlow, is_condition, is_uniform_bank};
use crate::engine::{self, Site};
use crate::mir::{
    BlockId, Builder, Constraint, Function, InstFlags, InstId, Operand, Position, VReg,
};
use crate::pass::PassError;
use crate::target::{REGISTERS, Subtarget};

fn holds_masks(bank: &RegBankId) -> bool {
    REGISTERS.bank(*bank).lane_mask
}

/// The bank of `vreg`, if that is one of lane masks.
pub(super) fn mask_bank(f: &Function, vreg: VReg) -> Option<RegBankId> {
    f.bank(vreg).filter(holds_masks)
}

/// An `s1` in a scalar class is a lane mask that one of the target's own instructions makes or
/// reads, though its class makes it look uniform. This puts such operands in the bank of lane
/// masks, from the register `first` on. A value that others make is free to go in any bank.
pub(super) fn adopt(f: &mut Function, first: usize) {
    let Some(bank) = REGISTERS.banks().find(holds_masks) else { return };
    let is_own = |f: &Function, inst| !f.is_generic(inst) && f.opcode(inst) != Some(Opcode::COPY);
    for mask in f.vregs_since(first) {
        if f.class(mask).is_none()
            || !is_condition(f, mask)
            || !f.bank(mask).is_some_and(is_uniform_bank)
        {
            continue;
        }
        if f.def(mask).is_some_and(|def| is_own(f, def)) {
            f.set_constraint(mask, bank.into());
            continue;
        }
        f.set_constraint(mask, Constraint::None);
        let readers = f.users(mask).filter(|&user| is_own(f, user) && !f.is_phi(user));
        for reader in readers.collect::<SmallVec<[_; 2]>>() {
            if let Some(at) = f.operands(reader).iter().position(|op| op.vreg() == Some(mask)) {
                let copy = copy_to(&mut Builder::before(f, reader), mask, bank);
                f.set_operand(reader, at, Operand::using(copy));
            }
        }
    }
}

/// The masks that steer branches are integers in the class of lane masks. They describe the wave,
/// so a phi of them is scalar wherever it stands, and gets that class too.
pub(super) fn spread_class(f: &mut Function, subtarget: &Subtarget) {
    let class = (REGISTERS.banks().find(holds_masks))
        .and_then(|bank| REGISTERS.class_for(bank, 1, &subtarget.features));
    let Some(class) = class else { return };
    let mut pending: Vec<_> = f.vregs().filter(|&vreg| f.class(vreg) == Some(class)).collect();
    while let Some(mask) = pending.pop() {
        let phis = f.users(mask).filter(|&user| f.is_phi(user));
        for result in phis.flat_map(|phi| f.defined(phi)).collect::<SmallVec<[_; 2]>>() {
            if f.constraint(result) == Constraint::None {
                f.set_constraint(result, Constraint::Class(class));
                pending.push(result);
            }
        }
    }
}

/// A variable that holds a lane mask, and that some blocks write for their active lanes. Reading it
/// builds the merges and the phis that this takes.
pub(super) struct Accumulator<'a> {
    f: &'a mut Function,
    subtarget: &'a Subtarget,
    flow: &'a ControlFlow,
    /// What it is built for.
    root: InstId,
    bank: RegBankId,
    /// It is undefined as this block starts, which dominates all that write or read it.
    start: BlockId,
    /// By the rank of their block.
    writes: BTreeMap<usize, (Position, VReg)>,
    /// Its value at the end of each block where it has one.
    ends: FxHashMap<BlockId, VReg>,
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(
        f: &'a mut Function,
        subtarget: &'a Subtarget,
        flow: &'a ControlFlow,
        root: InstId,
        bank: RegBankId,
        start: BlockId,
    ) -> Self {
        let (writes, ends) = Default::default();
        Self { f, subtarget, flow, root, bank, start, writes, ends }
    }

    pub(super) fn write(&mut self, block: BlockId, position: Position, value: VReg) {
        if self.is_reached(block) {
            self.writes.insert(self.flow.rank(block), (position, value));
        }
    }

    /// Its value at the end of each of `blocks`.
    pub(super) fn read(mut self, blocks: &[BlockId]) -> Result<Vec<VReg>, PassError> {
        let mut phis = Vec::new();
        for block in self.leading_to(blocks) {
            let mut value = None;
            if block != self.start {
                let mut forward = (self.flow.predecessors(block).iter())
                    .filter(|&&from| self.flow.rank(from) < self.flow.rank(block))
                    .map(|from| self.ends.get(from).copied());
                value = forward.next().flatten();
                let is_rewritten = self.writes.range(self.flow.loop_ranks(block)).next().is_some();
                if is_rewritten || forward.any(|other| other != value) {
                    let phi = self.new_mask();
                    phis.push((block, phi));
                    value = Some(phi);
                }
            }
            if let Some(&(position, new)) = self.writes.get(&self.flow.rank(block)) {
                value = Some(match value {
                    Some(old) if old != new => self.merge(position, old, new)?,
                    _ => new,
                });
            }
            self.ends.extend(value.map(|value| (block, value)));
        }
        let origin = self.f.origin(self.root);
        for (block, phi) in phis {
            let mut operands = vec![Operand::def(phi)];
            for from in self.flow.all_predecessors(block) {
                operands.extend([Operand::using(self.end_of(from)), Operand::Block(from)]);
            }
            let mut builder = Builder::at(self.f, Position::Start(block), origin);
            builder.inst(Opcode::G_PHI, &operands, InstFlags::empty());
        }
        Ok(blocks.iter().map(|&block| self.end_of(block)).collect())
    }

    fn is_reached(&self, block: BlockId) -> bool {
        block == self.f.entry() || !self.flow.predecessors(block).is_empty()
    }

    /// The blocks on the paths from the start to `blocks`, by rank.
    fn leading_to(&self, blocks: &[BlockId]) -> Vec<BlockId> {
        let mut pending: Vec<_> = blocks.iter().copied().filter(|&b| self.is_reached(b)).collect();
        let mut seen = FxHashSet::default();
        while let Some(block) = pending.pop() {
            if seen.insert(block) && block != self.start {
                pending.extend(self.flow.predecessors(block));
            }
        }
        let mut region: Vec<_> = seen.into_iter().collect();
        region.sort_by_key(|&block| self.flow.rank(block));
        region
    }

    fn end_of(&mut self, block: BlockId) -> VReg {
        self.ends.get(&block).copied().unwrap_or_else(|| {
            let (undefined, origin) = (self.new_mask(), self.f.origin(self.root));
            let position = self.f.before_terminators(block);
            Builder::at(self.f, position, origin).define(Opcode::IMPLICIT_DEF, &[undefined], &[]);
            undefined
        })
    }

    fn new_mask(&mut self) -> VReg {
        self.f.new_vreg_in(self.f.ty(self.f.result(self.root, 0)), self.bank.into())
    }

    fn merge(&mut self, position: Position, old: VReg, new: VReg) -> Result<VReg, PassError> {
        let Some(merge) = self.subtarget.tables.banks.merge(self.bank) else {
            let bank = REGISTERS.bank(self.bank).name;
            return Err(PassError::new(self.root, format!("the bank {bank} has no `LaneMerge`")));
        };
        let (site, known) =
            (Site { root: self.root, position, last: self.root }, self.f.vregs().len());
        let merged =
            engine::call(self.f, self.subtarget, site, merge, [old, new].map(Datum::Value))?;
        for built in self.f.vregs_since(known) {
            self.f.set_constraint(built, self.bank.into());
        }
        Ok(merged[0])
    }
}
