//! A function as a rule sees it: facts about its values, and a place to build in front of the root.

use amdgpu_tables::hooks;
use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Blocks, Datum, EvalError, FlagSet, HookId, Host, NewInstruction};
use tblgen_runtime::{RegBankId, RegId, Trait, Ty};

use crate::amdgpu::TargetHooks;
use crate::analysis::{known_bits, sign_bits};
use crate::mir::{
    Builder, Constraint, Function, InstFlags, InstId, Operand, Position, Stages, VReg,
};
use crate::target::Subtarget;

pub(super) type Item<'r> = Datum<'r, VReg>;
pub(crate) type Values = SmallVec<[VReg; 4]>;

/// How a value that was there before the rule comes to stand for a result of the root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handover {
    MoveUsers,
    /// In a pass that goes backwards, moved users would pile up along a chain and move again.
    Copy,
}

pub(super) struct Program<'f> {
    pub(super) f: &'f mut Function,
    pub(super) subtarget: &'f Subtarget,
    pub(super) root: InstId,
    /// The last of the instructions that belong with the root, such as those that finish a call.
    pub(super) last: InstId,
    /// Where it builds: before the root, or at the end of a block.
    pub(super) position: Position,
    /// Where it built before each `aside` that it is in.
    pub(super) set_aside: Vec<Position>,
    /// Whether it has cut a block, whose last piece then needs its edges.
    pub(super) has_cut: bool,
    /// What the `require` that stopped the rule says.
    pub(super) refusal: Option<String>,
    /// How many registers there were before the rule.
    old_vregs: usize,
    handover: Handover,
}

impl<'f> Program<'f> {
    pub(super) fn new(
        f: &'f mut Function,
        subtarget: &'f Subtarget,
        root: InstId,
        handover: Handover,
    ) -> Self {
        let (old_vregs, position) = (f.vregs().len(), Position::Before(root));
        Self {
            old_vregs,
            handover,
            f,
            subtarget,
            root,
            last: root,
            position,
            set_aside: Vec::new(),
            has_cut: false,
            refusal: None,
        }
    }

    pub(super) fn builder(&mut self) -> Builder<'_> {
        let origin = self.f.origin(self.root);
        Builder::at(self.f, self.position, origin)
    }

    /// Makes `results` stand for the root's, unless that would only rebuild the root.
    pub(super) fn replace_root(&mut self, mut results: Values) -> Result<bool, EvalError> {
        let Self { ref mut f, root, old_vregs, handover, .. } = *self;
        let mut olds = Values::new();
        f.defined(root).for_each(|old| olds.push(old));
        if olds.len() != results.len() {
            return Err(EvalError::Refused("it yields another number of values than it replaces"));
        }
        for (position, &old) in olds.iter().enumerate() {
            let new = results[position];
            // Before selection, nothing would give the old register the new one's class.
            let mut keeps_class =
                f.class(new).is_some() && !f.stages.contains(Stages::BANKS_SELECTED);
            // No copy can follow a terminator.
            if keeps_class && f.def(new).is_some_and(|def| f.has(def, Trait::Terminator)) {
                f.set_constraint(old, f.constraint(new));
                keeps_class = false;
            }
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
                None if is_plain && handover == Handover::MoveUsers => f.replace_uses(old, new),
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

    fn flags_of(&self, value: VReg) -> FlagSet {
        self.f.def(value).map_or(FlagSet::EMPTY, |inst| self.f.flags(inst).into())
    }

    fn piece_of(&self, value: VReg) -> Option<(VReg, usize)> {
        let f = &*self.f;
        let inst = f.def(value).filter(|&inst| f.opcode(inst) == Some(Opcode::G_UNMERGE_VALUES))?;
        f.used(inst).next().zip(f.defined(inst).position(|piece| piece == value))
    }

    fn known_bits(&self, value: VReg) -> (u128, u128) {
        let known = known_bits(self.f, value);
        (known.zeros, known.ones)
    }

    fn constant(&self, value: VReg) -> Option<i128> {
        self.f.constant(value)
    }

    fn use_count(&self, value: VReg) -> u32 {
        self.f.use_count(value)
    }

    fn is_extended(&self, value: VReg, with_sign: bool) -> bool {
        use Opcode::{G_AND, G_SEXT, G_SEXT_INREG, G_ZEXT};
        let extensions = if with_sign { [G_SEXT, G_SEXT_INREG] } else { [G_ZEXT, G_AND] };
        let mut users = self.f.users(value).filter_map(|user| self.f.opcode(user));
        users.any(|opcode| extensions.contains(&opcode))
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
        // No copy can follow a terminator.
        if let Some(def) = self.f.def(value).filter(|&def| self.f.has(def, Trait::Terminator))
            && value.index() >= self.old_vregs
        {
            return self.f.set_operand(def, 0, Operand::def(register));
        }
        let operands = [Operand::def(register), Operand::using(value)];
        self.builder().inst(Opcode::COPY, &operands, InstFlags::empty());
    }

    fn blocks(&mut self) -> Result<&mut dyn Blocks<VReg>, EvalError> {
        Ok(self)
    }

    fn hook<'a>(&mut self, hook: HookId, args: &[Item<'a>]) -> Result<Item<'a>, EvalError> {
        hooks::call(&mut TargetHooks { f: self.f, root: self.root }, hook, args)
    }
}
