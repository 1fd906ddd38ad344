//! Instruction selection.
//!
//! It goes from the last instruction to the first, so that a rule finds its inputs still generic.
//! Rules come first; what only moves or regroups registers needs none. Rules test banks, so the
//! classes that operands ask for are kept aside, and replace the banks only at the end.

mod attach;
mod classes;
mod constants;
mod copies;
mod reads;
mod structural;
#[cfg(test)]
mod tests;

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::RegId;
use tblgen_runtime::rules::explain::{REGROUPS, Stage};

pub(crate) use self::attach::takes_splat;
use self::classes::Classes;
pub(crate) use self::reads::{Reads, Source};
use crate::analysis::{erase_with_dead_inputs, is_dead, remove_dead_code};
use crate::mir::{Function, InstId};
use crate::pass::PassError;
use crate::target::Subtarget;
use crate::{amdgpu, engine};

/// How deep rules may build instructions that other rules must select.
const MAX_DEPTH: usize = 32;

pub(crate) fn select(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    let order = f.insts_of(f.reverse_post_order());
    let classes = Classes::new(subtarget);
    let mut selector = Selector { f, subtarget, classes, read_later: SmallVec::new(), root: None };
    for inst in order.into_iter().rev() {
        selector.root = Some(inst);
        selector.select(inst, 0)?;
        selector.read_later.clear();
    }
    remove_dead_code(selector.f);
    selector.classes.commit(selector.f)
}

struct Selector<'a> {
    f: &'a mut Function,
    subtarget: &'a Subtarget,
    classes: Classes<'a>,
    /// The physical registers that a later instruction of the same rule reads.
    read_later: SmallVec<[RegId; 4]>,
    /// The instruction that those at hand replace.
    root: Option<InstId>,
}

impl Selector<'_> {
    fn select(&mut self, inst: InstId, depth: usize) -> Result<(), PassError> {
        let fail = |reason: String| PassError::new(inst, reason);
        if self.f.is_erased(inst) {
            return Ok(());
        }
        if is_dead(self.f, inst) {
            erase_with_dead_inputs(self.f, inst);
            return Ok(());
        }
        let Some(operation) = self.f.operation(inst) else {
            if self.f.is_generic(inst) {
                return Err(fail(format!("`{}` is not described", self.f.operation_name(inst))));
            }
            return Ok(());
        };
        let name = operation.info().name;
        if depth > MAX_DEPTH {
            return Err(fail(format!("the selection rules of `{name}` never end")));
        }
        self.subtarget.check_has(operation).map_err(fail)?;
        let mark = self.f.mark();
        let only = if let [only] = self.f.defs(inst) { only.whole_vreg() } else { None };
        if let Some(result) = only.filter(|_| operation != Opcode::G_CONSTANT)
            && self.remake_constant(inst, result)?
        {
            erase_with_dead_inputs(self.f, inst);
        } else if operation == Opcode::COPY {
            self.copy(inst)?;
        } else if let Some(opcode) = amdgpu::selected_as(operation) {
            self.f.set_opcode(inst, opcode);
            return self.attach(inst, opcode, depth);
        } else if !self.f.is_generic(inst) {
            return self.attach(inst, operation, depth);
        } else if !engine::rewrite(
            self.f,
            self.subtarget,
            Stage::Selection,
            inst,
            self.subtarget.tables.selection.rules(operation.id()),
        )? {
            self.structural(inst, operation)
                .ok_or_else(|| fail(format!("no selection rule covers this `{name}`")))?;
            self.subtarget
                .watched(|watcher| watcher.note(self.f, Stage::Selection, inst, REGROUPS));
            self.f.erase(inst);
        }
        self.select_since(mark, depth)
    }

    fn select_since(&mut self, mark: usize, depth: usize) -> Result<(), PassError> {
        InstId::range(mark..self.f.mark()).rev().try_for_each(|inst| self.select(inst, depth + 1))
    }
}
