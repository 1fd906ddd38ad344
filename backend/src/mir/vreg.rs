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

/// Debug uses are kept apart, so that `-g` never changes the code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Def,
    Use,
    DebugUse,
}

impl Role {
    #[inline]
    fn of(operand: Operand, in_debug_inst: bool) -> Option<(VReg, Self)> {
        let role = match operand.is_def() {
            true => Self::Def,
            false if in_debug_inst => Self::DebugUse,
            false => Self::Use,
        };
        Some((operand.vreg()?, role))
    }
}

impl Function {
    /// A new register of type `ty`, with no bank or class.
    pub(crate) fn new_vreg(&mut self, ty: Ty) -> VReg {
        self.new_vreg_in(Some(ty), Constraint::None)
    }

    pub(crate) fn new_vreg_in(&mut self, ty: Option<Ty>, constraint: Constraint) -> VReg {
        let name = VRegName::Number(self.next_vreg_number);
        self.next_vreg_number += 1;
        self.vregs.push(VRegData { name, ty, constraint, heads: [None; 3], use_count: 0 });
        VReg::new(self.vregs.len() - 1)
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
    #[inline(always)]
    pub(crate) fn bank(&self, vreg: VReg) -> Option<RegBankId> {
        match self.constraint(vreg) {
            Constraint::Bank(bank) => Some(bank),
            Constraint::Class(class) => REGISTERS.class(class).bank,
            Constraint::Unknown(name) => self.bank_of_unknown(name),
            Constraint::None => None,
        }
    }

    #[cold]
    fn bank_of_unknown(&self, class: Symbol) -> Option<RegBankId> {
        amdgpu::bank_of_class_named(&self.symbols[class])
    }

    /// The newest instruction that defines it.
    pub(crate) fn def(&self, vreg: VReg) -> Option<InstId> {
        let slot = self.vregs[vreg.index()].heads[Role::Def as usize]?;
        Some(self.mentions[slot.index()].inst)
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

    #[inline]
    fn role(&self, slot: SlotId) -> Option<(VReg, Role)> {
        Role::of(self.operands[slot.index()], self.mentions[slot.index()].in_debug_inst)
    }

    /// Links `operands`, which have just been added to the arena for `inst`.
    pub(super) fn mention(&mut self, inst: InstId, operands: &[Operand]) {
        let in_debug_inst = self.is_debug(inst);
        self.mentions.reserve(operands.len());
        for &operand in operands {
            let slot = SlotId::new(self.mentions.len());
            let older =
                Role::of(operand, in_debug_inst).and_then(|role| self.put_first(slot, role));
            self.mentions.push(Mention { inst, in_debug_inst, newer: None, older });
        }
    }

    /// Empties every list, for the instructions to be inserted again with this many operands.
    pub(super) fn forget_mentions(&mut self, slots: usize) {
        self.mentions = Vec::with_capacity(slots);
        self.vregs.iter_mut().for_each(|data| (data.heads, data.use_count) = ([None; 3], 0));
        self.vregs.shrink_to_fit();
    }

    /// Makes `slot` the head of its list, and gives the head before it.
    #[inline]
    fn put_first(&mut self, slot: SlotId, (vreg, role): (VReg, Role)) -> Option<SlotId> {
        let data = &mut self.vregs[vreg.index()];
        data.use_count += u32::from(role == Role::Use);
        let older = data.heads[role as usize].replace(slot)?;
        self.mentions[older.index()].newer = Some(slot);
        Some(older)
    }

    pub(super) fn link(&mut self, slot: SlotId) {
        let Some(role) = self.role(slot) else { return };
        let older = self.put_first(slot, role);
        let mention = &mut self.mentions[slot.index()];
        (mention.newer, mention.older) = (None, older);
    }

    #[inline]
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
