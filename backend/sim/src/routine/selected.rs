//! The control flow of selected code, with each part where llc's later passes put it.

use amdgpu_backend::view::{Inst, Operand};
use amdgpu_tables::features::Feature;
use tblgen_runtime::Ty;

use super::decode::{Decoder, is_register};
use super::{Action, Slot, Steering, Step};
use crate::machine::Register;
use crate::refusal::Refusal;

impl Decoder<'_> {
    /// The instructions that change EXEC, or decide where the whole wave goes.
    pub(super) fn steering(&self, inst: &Inst) -> Result<Option<(Action, Vec<Slot>)>, Refusal> {
        let name = inst.name.trim_end_matches("_term");
        let branch = |register, if_zero| (Steering::Branch { if_zero }, Some(register));
        let is_narrow = self.features.contains(Feature::Wave32);
        let (exec, vcc) = if is_narrow { ("exec_lo", "vcc_lo") } else { ("exec", "vcc") };
        let (steering, tested) = match name {
            _ if !self.is_selected => return Ok(None),
            "SI_IF" => (Steering::If, None),
            "SI_ELSE" => (Steering::Else, None),
            "SI_IF_BREAK" => (Steering::Break, None),
            "SI_LOOP" => (Steering::Loop, None),
            "SI_END_CF" => (Steering::Join, None),
            "S_AND_SAVEEXEC_B32" | "S_AND_SAVEEXEC_B64" => (Steering::Narrow, None),
            "S_CBRANCH_SCC0" => branch("scc", true),
            "S_CBRANCH_SCC1" => branch("scc", false),
            "S_CBRANCH_VCCZ" => branch(vcc, true),
            "S_CBRANCH_VCCNZ" => branch(vcc, false),
            "S_CBRANCH_EXECZ" => branch(exec, true),
            "S_CBRANCH_EXECNZ" | "SI_WATERFALL_LOOP" => branch(exec, false),
            _ => return Ok(None),
        };
        let target = inst.inputs.iter().find_map(|operand| match operand {
            Operand::Block(block) => Some(*block),
            _ => None,
        });
        let inputs = match tested {
            Some(name) => vec![Slot::Physical(Register::new(name)?)],
            None => self.slots(inst.inputs.iter().filter(|op| is_register(op)))?,
        };
        Ok(Some((Action::Steer(steering, target), inputs)))
    }

    /// Makes each vector phi a copy before the branches of every predecessor, under the EXEC there,
    /// and another in its own block. Lanes that waited are let in before anything else in a block.
    pub(super) fn schedule(&mut self, blocks: &mut [Vec<Step>]) {
        let mut feeds: Vec<Vec<Step>> = blocks.iter().map(|_| Vec::new()).collect();
        for block in &mut *blocks {
            *block = self.open(std::mem::take(block), &mut feeds);
        }
        let is_branch = |step: &Step| step.target().is_some() || step.inst.name.ends_with("_term");
        for (block, feeds) in blocks.iter_mut().zip(feeds) {
            let end = block.iter().position(is_branch).unwrap_or(block.len());
            block.splice(end..end, feeds);
        }
    }

    fn open(&mut self, block: Vec<Step>, feeds: &mut [Vec<Step>]) -> Vec<Step> {
        let copy = |to: &Slot, from: &Slot, phi: &Step| {
            Step::new(Action::Copy, vec![to.clone()], vec![from.clone()], phi.inst.clone())
        };
        let defined: Vec<_> = block.iter().flat_map(|step| &step.results).map(Slot::vreg).collect();
        let (mut head, mut phis, mut body) = (Vec::new(), Vec::new(), Vec::new());
        for mut step in block {
            match &step.action {
                Action::Phi(from) if self.is_vector(&step.results[0]) => {
                    let width = step.results[0].width();
                    let incoming = Slot::Virtual(self.fresh(Ty::scalar(width), true), width);
                    for (&from, input) in from.iter().zip(&step.inputs) {
                        feeds[from].push(copy(&incoming, input, &step));
                    }
                    phis.push((step, incoming));
                }
                Action::Phi(_) => head.push(step),
                Action::Steer(Steering::Join, _) if !defined.contains(&step.inputs[0].vreg()) => {
                    head.push(step);
                }
                // Its mask is not there yet as the block starts.
                Action::Steer(Steering::Join, _) => {
                    body.push(step);
                    body.extend(phis.iter().map(|(phi, from)| copy(&phi.results[0], from, phi)));
                }
                Action::Steer(Steering::Else, _) => {
                    let finished = vec![Slot::Virtual(self.fresh(Ty::scalar(64), false), 64)];
                    let waiting = std::mem::replace(&mut step.inputs, finished.clone());
                    let join = Action::Steer(Steering::Join, None);
                    head.push(Step::new(join, finished, waiting, step.inst.clone()));
                    body.push(step);
                }
                _ => body.push(step),
            }
        }
        head.extend(phis.iter().map(|(phi, from)| copy(&phi.results[0], from, phi)));
        head.extend(body);
        head
    }
}
