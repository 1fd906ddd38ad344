//! Which block runs next, and in which lanes.

use std::rc::Rc;

use tblgen_runtime::meaning::Bits;

use super::{Stop, Wave};
use crate::routine::{Action, Steering, Step};
use crate::value::{Ballot, LaneMask, Value, all_lanes};

impl Wave<'_> {
    /// Starts the first block at which lanes wait.
    pub(super) fn earliest(&mut self) -> Option<(usize, usize)> {
        if self.routine.is_selected {
            return None;
        }
        let &block = self.routine.order.iter().find(|&&block| self.waiting[block] != 0)?;
        self.active = std::mem::take(&mut self.waiting[block]);
        Some((block, 0))
    }

    pub(super) fn branch(&mut self, taken: Ballot, from: usize, to: usize) -> Result<(), Stop> {
        if taken.undefined != 0 {
            return Err(Stop::Undefined("a branch depends on undefined bits".to_owned()));
        }
        self.go(taken.set, from, to)
    }

    /// Sends `lanes`, or in selected code the wave, along an edge and through the phis at its end.
    pub(super) fn go(&mut self, lanes: LaneMask, from: usize, to: usize) -> Result<(), Stop> {
        if lanes == 0 && !self.routine.is_selected {
            return Ok(());
        }
        let mut moves = Vec::new();
        for step in &self.routine.blocks[to] {
            let Action::Phi(blocks) = &step.action else { break };
            let position = blocks.iter().position(|&block| block == from).ok_or_else(|| {
                Stop::Undefined(format!("`{}` has no input for an edge", step.inst.text))
            })?;
            moves.push((&step.results[0], self.read(step, &step.inputs[position])));
        }
        for (slot, value) in moves {
            self.write(slot, value, lanes);
        }
        if self.routine.is_selected {
            self.next = Some((to, 0));
            return Ok(());
        }
        self.active &= !lanes;
        self.waiting[to] |= lanes;
        self.next = self.next.filter(|_| self.active != 0);
        Ok(())
    }

    /// Whether the wave branches.
    pub(super) fn steer(&mut self, steering: Steering, step: &Step, inputs: &[Rc<Value>]) -> bool {
        let all = all_lanes(self.routine.lane_count());
        let input = |position: usize| inputs[position].lane(0).low() as LaneMask & all;
        let (exec, mask) = (self.active, input(0));
        let (result, active) = match steering {
            Steering::Branch { if_zero } => return (mask == 0) == if_zero,
            Steering::If => (exec & !mask, exec & mask),
            Steering::Join => (exec, exec | mask),
            Steering::Else => (exec & mask, exec & !mask),
            Steering::Break => (exec & mask | input(1), exec),
            Steering::Loop => (0, exec & !mask),
            Steering::Narrow => (exec, exec & mask),
        };
        self.active = active;
        for slot in &step.results {
            self.write(slot, Value::uniform(Bits::new(LaneMask::BITS, result)), active);
        }
        self.scc = if steering == Steering::Narrow { active != 0 } else { self.garbage.bool() };
        (active == 0) != (steering == Steering::Loop)
    }
}
