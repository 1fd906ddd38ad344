//! A function as a rule sees it: facts about its values, and a place to build in front of the root.

use amdgpu_tables::hooks;
use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Datum, EvalError, HookId, Host, NewInstruction};
use tblgen_runtime::{RegBankId, RegId, Ty};

use crate::amdgpu::TargetHooks;
use crate::analysis::{known_bits, sign_bits};
use crate::mir::{Builder, Constraint, Function, InstFlags, InstId, Operand, Stages, VReg};
use crate::target::Subtarget;

pub(super) type Item<'r> = Datum<'r, VReg>;

pub(super) struct Program<'f> {
    pub(super) f: &'f mut Function,
    pub(super) subtarget: &'f Subtarget,
    pub(super) root: InstId,
    /// What the `require` that stopped the rule says.
    pub(super) refusal: Option<String>,
    /// How many registers there were before the rule.
    old_vregs: usize,
}

impl<'f> Program<'f> {
    pub(super) fn new(f: &'f mut Function, subtarget: &'f Subtarget, root: InstId) -> Self {
        Self { old_vregs: f.vregs().len(), f, subtarget, root, refusal: None }
    }

    /// Makes `results` stand for the root's, unless that would only rebuild the root.
    pub(super) fn replace_root(&mut self, mut results: Vec<VReg>) -> Result<bool, EvalError> {
        let Self { ref mut f, root, old_vregs, .. } = *self;
        let olds: SmallVec<[VReg; 4]> = f.defined(root).collect();
        if olds.len() != results.len() {
            return Err(EvalError::Refused("it yields another number of values than it replaces"));
        }
        for (position, &old) in olds.iter().enumerate() {
            let new = results[position];
            // Before selection, nothing would give the old register the new one's class.
            let keeps_class = f.class(new).is_some() && !f.stages.contains(Stages::BANKS_SELECTED);
            let fresh = f.def(new).filter(|_| new.index() >= old_vregs && !keeps_class);
            let is_plain = f.ty(new) == f.ty(old)
                && [Constraint::None, f.constraint(new)].contains(&f.constraint(old))
                && !keeps_class
                && !f.operands(root).iter().any(|operand| operand.is_implicit());
            if fresh.is_none() && !is_plain && f.opcode(root) == Some(Opcode::COPY) {
                return Ok(false);
            }
            // A selected instruction's result has only a size.
            if f.ty(new) != f.ty(old) && fresh.is_none_or(|def| f.is_generic(def)) {
                return Err(EvalError::Refused(
                    "it yields a value of another type than it replaces",
                ));
            }
            match fresh {
                // The old register stays, and with it what is known about it.
                Some(def) => {
                    let at = f.defined(def).position(|vreg| vreg == new).unwrap_or_default();
                    f.set_operand(def, at, Operand::def(old));
                    f.replace_uses(new, old);
                    results
                        .iter_mut()
                        .filter(|later| **later == new)
                        .for_each(|later| *later = old);
                }
                None if is_plain => f.replace_uses(old, new),
                None => _ = Builder::before(f, root).define(Opcode::COPY, &[old], &[new]),
            }
        }
        Ok(true)
    }
}

impl Host for Program<'_> {
    type Value = VReg;

    fn type_of(&self, value: VReg) -> Option<Ty> {
        self.f.ty(value)
    }

    fn bank_of(&self, value: VReg) -> Option<RegBankId> {
        self.f.bank(value)
    }

    fn leading_zeros(&self, value: VReg) -> u32 {
        known_bits(self.f, value).leading_zeros()
    }

    fn sign_bits(&self, value: VReg) -> u32 {
        sign_bits(self.f, value)
    }

    fn trailing_zeros(&self, value: VReg) -> u32 {
        known_bits(self.f, value).trailing_zeros()
    }

    fn constant(&self, value: VReg) -> Option<i128> {
        self.f.constant(value)?.try_into().ok()
    }

    fn use_count(&self, value: VReg) -> u32 {
        self.f.use_count(value)
    }

    fn root_results(&self) -> Result<Vec<VReg>, EvalError> {
        Ok(self.f.defined(self.root).collect())
    }

    fn build(&mut self, new: NewInstruction<'_, VReg>) -> Result<Vec<VReg>, EvalError> {
        self.instruction(new)
    }

    fn refuse(&mut self, reason: &str) {
        self.refusal = Some(reason.to_owned());
    }

    fn write(&mut self, register: RegId, value: VReg) {
        let operands = [Operand::def(register), Operand::using(value)];
        Builder::before(self.f, self.root).inst(Opcode::COPY, &operands, InstFlags::empty());
    }

    fn hook<'a>(&mut self, hook: HookId, args: &[Item<'a>]) -> Result<Item<'a>, EvalError> {
        hooks::call(&mut TargetHooks { f: self.f, root: self.root }, hook, args)
    }
}
