//! The banks of phis, and of their inputs.

use amdgpu_tables::instructions::Opcode;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tblgen_runtime::RegBankId;
use tblgen_runtime::rules::{BankAction, Query};

use super::Assigner;
use super::masks::{self, Accumulator};
use super::place::copy_to;
use crate::analysis::{ControlFlow, depends_on_edge, is_uniform_bank};
use crate::mir::{Builder, Constraint, Function, Incoming, InstId, Operand, VReg};
use crate::pass::PassError;
use crate::target::Subtarget;

/// A loop's phi needs a bank before the inputs that come round the loop have theirs. It gets the
/// bank that the others suggest, and where that proves a poor guess, assignment starts again.
#[derive(Default)]
pub(super) struct Phis {
    /// The phis of this round that were guessed at, and the positions of their late inputs.
    guessed: Vec<(InstId, SmallVec<[usize; 2]>)>,
    /// What earlier rounds have learnt.
    revised: FxHashMap<InstId, RegBankId>,
}

pub(super) fn any_in_loop(f: &Function, flow: &ControlFlow) -> bool {
    f.blocks().any(|block| {
        f.phis(block).next().is_some()
            && flow.predecessors(block).iter().any(|&from| flow.rank(from) >= flow.rank(block))
    })
}

impl Assigner<'_> {
    /// Gives the result of a phi or of a tied copy its bank.
    pub(super) fn place_like_phi(
        &mut self,
        f: &mut Function,
        inst: InstId,
    ) -> Result<(), PassError> {
        let result = f.defined(inst).find(|&result| f.constraint(result) == Constraint::None);
        let Some(result) = result else { return Ok(()) };
        let late = f.incoming(inst).filter(|edge| f.bank(edge.value).is_none());
        let late: SmallVec<[usize; 2]> = late.map(|edge| edge.position).collect();
        if !late.is_empty() {
            self.phis.guessed.push((inst, late));
        }
        let bank = match self.phis.revised.get(&inst) {
            Some(&bank) => bank,
            None => {
                let mut banks: SmallVec<[_; 4]> = f.used(inst).filter_map(|v| f.bank(v)).collect();
                // What is in a uniform bank can be copied to any other.
                if !banks.iter().all(|&bank| is_uniform_bank(bank)) {
                    banks.retain(|bank| !is_uniform_bank(*bank));
                }
                self.phi_bank(f, inst, result, &banks)?
            }
        };
        f.set_constraint(result, bank.into());
        Ok(())
    }

    /// Notes the phis that their late inputs would put in another bank, and tells if there are any.
    pub(super) fn revise_loop_phis(&mut self, f: &Function) -> Result<bool, PassError> {
        let mut any = false;
        for (phi, late) in std::mem::take(&mut self.phis.guessed) {
            let banks = late.iter().filter_map(|&at| f.bank(f.operands(phi)[at].vreg()?));
            let banks: SmallVec<[_; 4]> = banks.filter(|&bank| !is_uniform_bank(bank)).collect();
            if f.is_erased(phi) || banks.is_empty() {
                continue;
            }
            let result = f.result(phi, 0);
            let better = self.phi_bank(f, phi, result, &banks)?;
            if f.bank(result) != Some(better) {
                self.phis.revised.insert(phi, better);
                any = true;
            }
        }
        Ok(any)
    }

    fn phi_bank(
        &self,
        f: &Function,
        inst: InstId,
        result: VReg,
        inputs: &[RegBankId],
    ) -> Result<RegBankId, PassError> {
        let Subtarget { features, settings, .. } = self.subtarget;
        let ty = f.ty(result);
        let query = Query::new(Opcode::G_PHI.id(), ty.as_slice(), features).settings(settings);
        let query = query.uniform(!self.uniformity.is_divergent(result)).input_banks(Some(inputs));
        let rules = self.subtarget.tables.banks;
        self.subtarget.watched(|watcher| watcher.takes_bank_rule(f, rules, inst, &query));
        match rules.decide(&query).ok().flatten().map(|decision| decision.action) {
            Some(BankAction::Map(&[bank], _)) => Ok(bank),
            _ => Err(PassError::new(inst, "no bank rule gives a `G_PHI` of this type a bank")),
        }
    }
}

/// Brings each input of each phi to the phi's bank, at the end of the block that it comes from.
pub(super) fn join_inputs(
    f: &mut Function,
    subtarget: &Subtarget,
    flow: &ControlFlow,
) -> Result<(), PassError> {
    let phis: Vec<_> = f.blocks().flat_map(|block| f.phis(block)).collect();
    for phi in phis {
        let Some(result) = f.defined(phi).next() else { continue };
        let Some(bank) = f.bank(result) else { continue };
        let is_merged = masks::mask_bank(f, result).is_some() && depends_on_edge(f, flow, phi);
        let (mut edges, origin) = (f.incoming(phi).collect::<Vec<_>>(), f.origin(phi));
        for edge in &mut edges {
            let position = f.before_terminators(edge.from);
            edge.value = copy_to(&mut Builder::at(f, position, origin), edge.value, bank);
        }
        if is_merged {
            merge_inputs(f, subtarget, flow, phi, bank, &mut edges)?;
        }
        for Incoming { position, value, .. } in edges {
            if f.operands(phi)[position].vreg() != Some(value) {
                f.set_operand(phi, position, Operand::using(value));
            }
        }
    }
    Ok(())
}

/// The wave comes by one edge, having run the blocks of the others first. So the input on each edge
/// must also hold the bits of the lanes that took those.
fn merge_inputs(
    f: &mut Function,
    subtarget: &Subtarget,
    flow: &ControlFlow,
    phi: InstId,
    bank: RegBankId,
    edges: &mut [Incoming],
) -> Result<(), PassError> {
    let join = f.block_of(phi);
    let parting = flow.dominator(join).unwrap_or(join);
    let start = flow.divergent_loop_left(parting, join).and_then(|header| flow.dominator(header));
    let defined = edges.iter().filter(|edge| !f.is_undefined(edge.value));
    let writes: Vec<_> = defined.map(|edge| (edge, f.before_terminators(edge.from))).collect();
    let mut accumulator = Accumulator::new(f, subtarget, flow, phi, bank, start.unwrap_or(parting));
    for (edge, position) in writes {
        accumulator.write(edge.from, position, edge.value);
    }
    let merged = accumulator.read(&edges.iter().map(|edge| edge.from).collect::<Vec<_>>())?;
    edges.iter_mut().zip(merged).for_each(|(edge, merged)| edge.value = merged);
    Ok(())
}
