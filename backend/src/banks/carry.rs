//! Values that leave a loop which lanes leave at different times.
//!
//! Each lane must keep the value of its own last iteration, but a scalar register keeps only the
//! wave's. So the value goes through a copy that is tied to the active lanes, inside the loop. That
//! also keeps any later rule from computing it again outside, from the loop's scalar registers.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::Trait;

use super::masks::{self, Accumulator};
use super::place::copy_to;
use crate::amdgpu::ACTIVE_LANES;
use crate::analysis::{ControlFlow, is_scalar_register};
use crate::mir::{
    BlockId, Builder, Function, InstFlags, InstId, Operand, Position, RegFlags, RegOperand, VReg,
};
use crate::pass::PassError;
use crate::target::Subtarget;

pub(super) struct Carry {
    copy: InstId,
    /// The header of the outermost loop that it leaves.
    header: BlockId,
}

pub(super) fn out_of_divergent_loops(f: &mut Function, flow: &ControlFlow) -> Vec<Carry> {
    f.vregs().filter_map(|value| carry(f, flow, value)).collect()
}

fn carry(f: &mut Function, flow: &ControlFlow, value: VReg) -> Option<Carry> {
    let (def, ty) = (f.def(value)?, f.ty(value)?);
    let home = f.block_of(def);
    let left = |user| {
        let edges = f.incoming(user).filter(|edge| f.is_phi(user) && edge.value == value);
        let places = edges.map(|edge| edge.from).chain([f.block_of(user)]);
        let headers = places.filter_map(|place| flow.divergent_loop_left(home, place));
        Some((user, headers.min_by_key(|&header| flow.rank(header))?))
    };
    let outside: SmallVec<[_; 4]> = f.users(value).filter_map(left).collect();
    let header = outside.iter().map(|user| user.1).min_by_key(|&header| flow.rank(header))?;
    if is_scalar_register(f, value) || is_constant(f, def) {
        return None;
    }
    let carried = f.new_vreg(ty);
    let tie = Operand::reg(ACTIVE_LANES, RegFlags::IMPLICIT);
    let (position, origin) = (f.before_terminators(home), f.origin(def));
    let operands = [Operand::def(carried), Operand::using(value), tie];
    let copy = Builder::at(f, position, origin).inst(Opcode::COPY, &operands, InstFlags::empty());
    for (user, _) in outside {
        for position in 0..f.operands(user).len() {
            if let Operand::Reg(operand) = f.operands(user)[position]
                && operand.reg == value.into()
            {
                let operand = RegOperand { reg: carried.into(), ..operand };
                f.set_operand(user, position, Operand::Reg(operand));
            }
        }
    }
    Some(Carry { copy, header })
}

fn is_constant(f: &Function, def: InstId) -> bool {
    f.is_generic(def)
        && f.intrinsic(def).is_none()
        && !f.has(def, Trait::SideEffects)
        && !f.inputs(def).iter().any(|input| matches!(input, Operand::Reg(_)))
}

impl Carry {
    /// A copy would overwrite all the bits of a lane mask, so one is gathered over the iterations.
    pub(super) fn accumulate(
        self,
        f: &mut Function,
        subtarget: &Subtarget,
        flow: &ControlFlow,
    ) -> Result<(), PassError> {
        let Self { copy, header } = self;
        let (carried, value) = (f.result(copy, 0), f.input(copy, 0));
        let Some(bank) = masks::mask_bank(f, carried).filter(|_| !f.is_erased(copy)) else {
            return Ok(());
        };
        let (home, start) = (f.block_of(copy), flow.dominator(header).unwrap_or(header));
        let value = copy_to(&mut Builder::before(f, copy), value, bank);
        let mut accumulator = Accumulator::new(f, subtarget, flow, copy, bank, start);
        accumulator.write(home, Position::Before(copy), value);
        let gathered = accumulator.read(&[home])?[0];
        f.replace_uses(carried, gathered);
        f.erase(copy);
        Ok(())
    }
}
