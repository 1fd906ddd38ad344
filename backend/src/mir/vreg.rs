//! Virtual registers, and the lists of the operands that mention each.

use tblgen_runtime::{RegBankId, RegClassId, Ty};

use super::{Function, InstId, Operand, Reg, SlotId, Symbol, VReg};
use crate::amdgpu;
use crate::target::REGISTERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VRegName {
    Number(u64),
    Word(Symbol),
}

/// Which physical registers a virtual one may become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    None,
    Bank(RegBankId),
    Class(RegClassId),
    /// A class or bank that the tables lack.
    Unknown(Symbol),
}

impl From<RegBankId> for Constraint {
    fn from(bank: RegBankId) -> Self {
        Self::Bank(bank)
    }
}

#[derive(Clone)]
pub(super) struct VRegData {
    name: VRegName,
    ty: Option<Ty>,
    constraint: Constraint,
    /// The newest mention in each [`Role`].
    heads: [Option<SlotId>; 3],
    use_count: u32,
}

/// An operand's links to the others that mention its register in the same role.
#[derive(Clone, Copy)]
pub(super) struct Mention {
    inst: InstId,
    in_debug_inst: bool,
    newer: Option<SlotId>,
    older: Option<SlotId>,
}

impl Mention {
    pub(super) fn new(inst: InstId, in_debug_inst: bool) -> Self {
        Self { inst, in_debug_inst, newer: None, older: None }
    }
}

/// Debug uses are kept apart, so that `-g` never changes the code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Def,
    Use,
    DebugUse,
}

impl Function {
    /// A new register of type `ty`, with no bank or class.
    pub(crate) fn new_vreg(&mut self, ty: Ty) -> VReg {
        self.new_vreg_in(Some(ty), Constraint::None)
    }

    pub(crate) fn new_vreg_in(&mut self, ty: Option<Ty>, constraint: Constraint) -> VReg {
        let vreg = self.add_vreg(VRegName::Number(self.next_vreg_number));
        self.set_ty(vreg, ty);
        self.set_constraint(vreg, constraint);
        vreg
    }

    /// Adds a register with a name that no other has.
    pub(crate) fn add_vreg(&mut self, name: VRegName) -> VReg {
        if let VRegName::Number(number) = name {
            self.next_vreg_number = self.next_vreg_number.max(number + 1);
        }
        let constraint = Constraint::None;
        self.vregs.push(VRegData { name, ty: None, constraint, heads: [None; 3], use_count: 0 });
        VReg::new(self.vregs.len() - 1)
    }

    /// Every register that it has ever had.
    pub(crate) fn vregs(&self) -> impl ExactSizeIterator<Item = VReg> + use<> {
        self.vregs_since(0)
    }

    /// The registers that were made after there were `count`.
    pub(crate) fn vregs_since(&self, count: usize) -> impl ExactSizeIterator<Item = VReg> + use<> {
        (count..self.vregs.len()).map(VReg::new)
    }

    pub(crate) fn vreg_name(&self, vreg: VReg) -> VRegName {
        self.vregs[vreg.index()].name
    }

    /// Its type. Only a register with a class may lack one.
    pub(crate) fn ty(&self, vreg: VReg) -> Option<Ty> {
        self.vregs[vreg.index()].ty
    }

    pub(crate) fn set_ty(&mut self, vreg: VReg, ty: Option<Ty>) {
        self.vregs[vreg.index()].ty = ty;
    }

    pub(crate) fn constraint(&self, vreg: VReg) -> Constraint {
        self.vregs[vreg.index()].constraint
    }

    pub(crate) fn set_constraint(&mut self, vreg: VReg, constraint: Constraint) {
        self.vregs[vreg.index()].constraint = constraint;
    }

    pub(crate) fn class(&self, vreg: VReg) -> Option<RegClassId> {
        match self.constraint(vreg) {
            Constraint::Class(class) => Some(class),
            _ => None,
        }
    }

    /// Its bank, or that of its class.
    pub(crate) fn bank(&self, vreg: VReg) -> Option<RegBankId> {
        match self.constraint(vreg) {
            Constraint::Bank(bank) => Some(bank),
            Constraint::Class(class) => REGISTERS.class(class).bank,
            Constraint::Unknown(name) => amdgpu::bank_of_class_named(&self.symbols[name]),
            Constraint::None => None,
        }
    }

    /// The newest instruction that defines it.
    pub(crate) fn def(&self, vreg: VReg) -> Option<InstId> {
        self.mentioners(vreg, Role::Def).next()
    }

    /// The instructions that read it, once for each operand, debug instructions aside.
    pub(crate) fn users(&self, vreg: VReg) -> impl Iterator<Item = InstId> {
        self.mentioners(vreg, Role::Use)
    }

    /// The length of [`users`](Self::users).
    pub(crate) fn use_count(&self, vreg: VReg) -> u32 {
        self.vregs[vreg.index()].use_count
    }

    /// Makes every use of `old`, debug uses included, a use of `new`.
    pub(crate) fn replace_uses(&mut self, old: VReg, new: VReg) {
        if old == new {
            return;
        }
        for role in [Role::Use, Role::DebugUse] {
            while let Some(slot) = self.vregs[old.index()].heads[role as usize] {
                self.unlink(slot);
                if let Operand::Reg(operand) = &mut self.operands[slot.index()] {
                    operand.reg = Reg::Virtual(new);
                }
                self.link(slot);
            }
        }
    }

    fn mentioners(&self, vreg: VReg, role: Role) -> impl Iterator<Item = InstId> {
        let head = self.vregs[vreg.index()].heads[role as usize];
        std::iter::successors(head, |slot| self.mentions[slot.index()].older)
            .map(|slot| self.mentions[slot.index()].inst)
    }

    fn role(&self, slot: SlotId) -> Option<(VReg, Role)> {
        let operand = self.operands[slot.index()];
        let role = match operand.is_def() {
            true => Role::Def,
            false if self.mentions[slot.index()].in_debug_inst => Role::DebugUse,
            false => Role::Use,
        };
        Some((operand.vreg()?, role))
    }

    pub(super) fn link(&mut self, slot: SlotId) {
        let Some((vreg, role)) = self.role(slot) else { return };
        let data = &mut self.vregs[vreg.index()];
        data.use_count += u32::from(role == Role::Use);
        let older = data.heads[role as usize].replace(slot);
        let mention = &mut self.mentions[slot.index()];
        (mention.newer, mention.older) = (None, older);
        if let Some(older) = older {
            self.mentions[older.index()].newer = Some(slot);
        }
    }

    pub(super) fn unlink(&mut self, slot: SlotId) {
        let Some((vreg, role)) = self.role(slot) else { return };
        let data = &mut self.vregs[vreg.index()];
        data.use_count -= u32::from(role == Role::Use);
        let Mention { newer, older, .. } = self.mentions[slot.index()];
        match newer {
            Some(newer) => self.mentions[newer.index()].older = older,
            None => data.heads[role as usize] = older,
        }
        if let Some(older) = older {
            self.mentions[older.index()].newer = newer;
        }
    }
}
