//! Attaching operands to a selected instruction: the one place where classes are reconciled.
//!
//! A constant takes the place of its register if the operand can hold it. Otherwise the register's
//! class is narrowed to what the operand takes. Where that cannot be, or where the instruction would
//! read more of some bank than it may, the value goes through a copy, which is selected in turn.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::{
    Constants, Encoding, InstrInfo, OperandKind, RegBankId, RegClassId, Trait, Ty,
};

use super::Selector;
use super::classes::Classes;
use super::constants::{bits_of, widened};
use super::reads::{Reads, Source};
use crate::amdgpu::{MOVE_SYMBOL, WORD_BITS, computes_with_floats};
use crate::mir::{
    Builder, Constraint, InstFlags, InstId, Operand, Position, RegFlags, RegOperand, VReg,
};
use crate::pass::PassError;
use crate::target::REGISTERS;

/// A register operand, and what it takes.
#[derive(Clone, Copy)]
struct Slot {
    position: usize,
    class: RegClassId,
    constants: Option<&'static Constants<'static>>,
    /// The bank of lane masks, if it takes one.
    mask: Option<RegBankId>,
    /// Inputs that have no choice get the first claim on the read limits.
    freedom: (bool, bool),
}

impl Selector<'_> {
    pub(super) fn attach(
        &mut self,
        inst: InstId,
        opcode: Opcode,
        depth: usize,
    ) -> Result<(), PassError> {
        let info = opcode.info();
        self.complete(inst, info);
        let mark = self.f.mark();
        let explicit = self.f.operands(inst).iter().take_while(|operand| !operand.is_implicit());
        let mut slots = SmallVec::<[Slot; 8]>::new();
        for position in 0..explicit.count() {
            if let Some(slot) = self.slot(inst, info, position) {
                slots.push(slot);
            }
        }
        slots.sort_by_key(|slot| slot.freedom);
        let mut reads = Reads::new(info, &self.subtarget.features);
        // A value that is given twice stays one register, which some instructions rely on.
        let mut attached: SmallVec<[(_, Operand); 8]> = SmallVec::new();
        for &slot in &slots {
            let old = self.f.operands(inst)[slot.position];
            let key = (old, slot.class, slot.constants.map(std::ptr::from_ref));
            let new = match old.whole_vreg() {
                Some(vreg) if old.is_def() => naming(old, self.attach_result(inst, vreg, slot)?),
                _ if old.is_def() => old,
                _ => match attached.iter().find(|earlier| earlier.0 == key) {
                    Some(&(_, same)) => same,
                    None => self.attach_input(inst, old, slot, &mut reads)?,
                },
            };
            attached.push((key, new));
            if new != old {
                self.f.set_operand(inst, slot.position, new);
            }
        }
        self.select_since(mark, depth)
    }

    fn slot(&self, inst: InstId, info: &InstrInfo<'static>, position: usize) -> Option<Slot> {
        let described = match position.checked_sub(self.f.defs(inst).len()) {
            None => info.def_at(position)?,
            Some(n) => info.use_at(n)?,
        };
        // An input that the result overwrites is in the result's register.
        let tied_to = described.tied_to.map(usize::from);
        let described = tied_to.map_or(Some(described), |n| info.def_at(n))?;
        let OperandKind::Register(class) = described.kind else { return None };
        let mask = REGISTERS.banks().find(|&bank| {
            REGISTERS.bank(bank).lane_mask && REGISTERS.bank(bank).classes.contains(&class)
        });
        let class = REGISTERS.variant(class, &self.subtarget.features);
        // Where the class spans banks, that also settles the input's bank.
        let result = tied_to.filter(|_| REGISTERS.class(class).bank.is_none());
        let of_result = result.and_then(|n| self.classes.of(self.f, self.f.defs(inst)[n].vreg()?));
        let class = of_result.and_then(|have| Classes::common(have, class)).unwrap_or(class);
        let operand = self.f.operands(inst)[position];
        let is_free = operand.whole_vreg().is_some() || operand.imm().is_some();
        let freedom = (is_free, REGISTERS.class(class).bank.is_none());
        Some(Slot { position, class, constants: described.constants, mask, freedom })
    }

    /// Adds the early clobbers and implicit operands that a rule leaves out.
    fn complete(&mut self, inst: InstId, info: &InstrInfo<'_>) {
        if self.f.operands(inst).iter().any(|operand| operand.is_implicit()) {
            return;
        }
        for (position, _) in info.defs.iter().enumerate().filter(|(_, def)| def.early_clobber) {
            if let Some(&Operand::Reg(mut def)) = self.f.operands(inst).get(position) {
                def.flags |= RegFlags::EARLY_CLOBBER;
                self.f.set_operand(inst, position, Operand::Reg(def));
            }
        }
        let mut implicit = SmallVec::<[Operand; 4]>::new();
        for &reg in info.implicit_defs {
            let mut flags = RegFlags::IMPLICIT | RegFlags::DEF;
            flags.set(RegFlags::DEAD, !self.read_later.contains(&reg));
            self.read_later.retain(|read| *read != reg);
            implicit.push(Operand::reg(reg, flags));
        }
        for &reg in info.implicit_uses {
            self.read_later.push(reg);
            implicit.push(Operand::reg(reg, RegFlags::IMPLICIT));
        }
        if !implicit.is_empty() {
            self.f.extend(inst, &implicit, self.inherited_flags(inst, info));
        }
    }

    /// llc neither moves nor merges what may raise an exception, which only a strict operation must.
    /// It folds some modifiers only into what has the licences of the operation that it finishes.
    fn inherited_flags(&self, inst: InstId, info: &InstrInfo<'_>) -> InstFlags {
        let Some(root) = self.root.filter(|_| computes_with_floats(info)) else {
            return InstFlags::empty();
        };
        let is_last = self.f.defined(inst).next() == self.f.defined(root).next();
        let kept = if is_last { InstFlags::FAST_MATH } else { InstFlags::empty() };
        let mut flags = self.f.flags(root) & (kept | InstFlags::NOFPEXCEPT);
        if !self.f.has(root, Trait::SideEffects) {
            flags |= InstFlags::NOFPEXCEPT;
        }
        flags
    }

    fn attach_result(&mut self, inst: InstId, vreg: VReg, slot: Slot) -> Result<VReg, PassError> {
        if self.classes.narrow(self.f, vreg, slot.class) {
            return Ok(vreg);
        }
        let result = self.stand_in(inst, vreg, slot.class, None)?;
        let origin = self.f.origin(inst);
        Builder::at(self.f, Position::After(inst), origin).define(Opcode::COPY, &[vreg], &[result]);
        Ok(result)
    }

    /// What is to stand for `given`, beside what other operands of `inst` read.
    fn attach_input(
        &mut self,
        inst: InstId,
        given: Operand,
        slot: Slot,
        reads: &mut Reads<'_>,
    ) -> Result<Operand, PassError> {
        if let Some(constant) = self.as_constant(given, slot, reads) {
            return Ok(constant);
        }
        let size = slot.constants.map_or(REGISTERS.class(slot.class).size, |set| set.size);
        let vreg = match (given, given.whole_vreg()) {
            (_, Some(vreg)) => vreg,
            (Operand::Imm(value), _) if !takes_splat(slot.class) => {
                let vreg = self.new_uniform(size);
                Builder::before(self.f, inst).define_constant(vreg, &value.into());
                vreg
            }
            (Operand::Text(_), _) if size == WORD_BITS && !self.f.is_frame_index(given) => {
                let vreg = self.new_uniform(size);
                let operands = [Operand::def(vreg), given];
                Builder::before(self.f, inst).inst(MOVE_SYMBOL, &operands, InstFlags::empty());
                vreg
            }
            _ => {
                Source::register(self.f, given).into_iter().for_each(|source| reads.add(source));
                return Ok(given);
            }
        };
        let vreg = self.in_register(inst, vreg, slot, reads)?;
        let input = naming(given, vreg);
        Source::register(self.f, input).into_iter().for_each(|source| reads.add(source));
        Ok(input)
    }

    /// A new register that holds one value for all lanes.
    fn new_uniform(&mut self, size: u32) -> VReg {
        let bank = REGISTERS.banks().find(|&bank| REGISTERS.bank(bank).uniform);
        self.f.new_vreg_in(Some(Ty::scalar(size)), bank.map_or(Constraint::None, Constraint::Bank))
    }

    /// The constant that the operand holds for `given`, if it is one and there is room.
    fn as_constant(&self, given: Operand, slot: Slot, reads: &mut Reads<'_>) -> Option<Operand> {
        let set = slot.constants?;
        let spellings = match given {
            Operand::Imm(value) => [value; 2],
            Operand::Text(_) => {
                let has_room =
                    set.literal_bits != 0 && reads.claim(Source::Literal(given, set.size));
                return has_room.then_some(given);
            }
            _ => {
                let vreg = given.whole_vreg()?;
                let (bits, size) = (bits_of(self.f, vreg)?, self.f.value_ty(vreg).size());
                // A lane mask is not the bit that it stands for.
                (size > 1 || self.is_plain_bit(vreg)).then_some(())?;
                [widened(bits, size), bits.cast_signed()]
            }
        };
        let spelt = |how| spellings.into_iter().find(|&value| set.encoding(value) == Some(how));
        let operand = |value| Operand::Imm(set.read(value));
        spelt(Encoding::Inline).map(operand).or_else(|| {
            let literal = operand(spelt(Encoding::Literal)?);
            reads.claim(Source::Literal(literal, set.size)).then_some(literal)
        })
    }

    /// Whether `vreg` is an `s1` that is 0 or 1 in its register.
    fn is_plain_bit(&self, vreg: VReg) -> bool {
        self.f.ty(vreg) == Some(Ty::scalar(1))
            && matches!(self.f.constraint(vreg), Constraint::Bank(bank) if !REGISTERS.bank(bank).lane_mask)
    }

    /// The register that the operand is to read for `vreg`.
    fn in_register(
        &mut self,
        inst: InstId,
        vreg: VReg,
        slot: Slot,
        reads: &Reads<'_>,
    ) -> Result<VReg, PassError> {
        let mut bank = slot.mask.filter(|_| self.is_plain_bit(vreg));
        let earlier = self.copied_across_banks(vreg).or_else(|| self.cut_from(vreg));
        if bank.is_none() {
            for candidate in earlier.into_iter().chain([vreg]) {
                let source = Source::register(self.f, Operand::using(candidate));
                bank = source.and_then(|source| reads.exceeded_by(source)).map(|cap| cap.spill_to);
                if bank.is_none() && self.classes.narrow(self.f, candidate, slot.class) {
                    return Ok(candidate);
                }
            }
        }
        let input = self.stand_in(inst, vreg, slot.class, bank)?;
        // A value that was whole need not pass through a part to be whole again.
        let source = earlier.filter(|_| self.classes.is_in_part(self.f, vreg)).unwrap_or(vreg);
        Builder::before(self.f, inst).define(Opcode::COPY, &[input], &[source]);
        Ok(input)
    }

    /// The whole register whose lowest part `vreg` is.
    fn cut_from(&self, vreg: VReg) -> Option<VReg> {
        let f = &*self.f;
        let def = f.def(vreg).filter(|&def| f.opcode(def) == Some(Opcode::G_TRUNC))?;
        let whole = f.input(def, 0);
        let is_word = f.value_ty(whole) == Ty::scalar(WORD_BITS) && f.bank(whole) == f.bank(vreg);
        (is_word && self.classes.is_in_part(f, vreg)).then_some(whole)
    }

    /// The value in another bank that `vreg` is a plain copy of.
    fn copied_across_banks(&self, vreg: VReg) -> Option<VReg> {
        let f = &*self.f;
        let source = f.copied_from(vreg).filter(|&source| f.ty(source) == f.ty(vreg))?;
        let (from, to) = (f.bank(source)?, f.bank(vreg)?);
        // An implicit operand ties a copy to its place.
        let is_free = f.operands(f.def(vreg)?).len() == 2;
        (from != to && is_free && self.is_plain_copy(from, to)).then_some(source)
    }

    /// A new register for the value of `vreg` that is in `class`, and in `bank` if one is given.
    fn stand_in(
        &mut self,
        inst: InstId,
        vreg: VReg,
        class: RegClassId,
        bank: Option<RegBankId>,
    ) -> Result<VReg, PassError> {
        let size = REGISTERS.class(class).size;
        let ty = match self.f.ty(vreg) {
            Some(ty) if ty.size() == 1 && size >= WORD_BITS || ty.size() > WORD_BITS => ty,
            Some(_) => Ty::scalar(size.min(WORD_BITS)),
            None => Ty::scalar(size),
        };
        let own = self.f.bank(vreg);
        let reachable = |&to: &RegBankId| own.is_some_and(|from| self.is_plain_copy(from, to));
        let others =
            own.into_iter().chain(REGISTERS.banks().filter(reachable)).chain(REGISTERS.banks());
        let fits = |&bank: &RegBankId| {
            self.classes
                .for_bank(bank, ty.size())
                .and_then(|have| Classes::common(have, class))
                .is_some()
        };
        let bank = if bank.is_some() { bank.filter(fits) } else { others.into_iter().find(fits) };
        let Some(bank) = bank else {
            let (class, vreg) = (REGISTERS.class(class).name, self.f.show(vreg));
            return Err(PassError::new(
                inst,
                format!("`{vreg}` cannot be put in the class {class}"),
            ));
        };
        let stand_in = self.f.new_vreg_in(Some(ty), Constraint::Bank(bank));
        self.classes.narrow(self.f, stand_in, class);
        Ok(stand_in)
    }
}

/// Whether an integer in the place of a register of `class` stands for itself in each element.
pub(crate) fn takes_splat(class: RegClassId) -> bool {
    let class = REGISTERS.class(class);
    class.size > WORD_BITS
        && class.allocatable
        && class.bank.is_none_or(|bank| !REGISTERS.bank(bank).uniform)
}

/// `operand`, with `vreg` in the place of its register or constant.
fn naming(operand: Operand, vreg: VReg) -> Operand {
    match operand {
        Operand::Reg(operand) => Operand::Reg(RegOperand { reg: vreg.into(), ..operand }),
        _ => Operand::using(vreg),
    }
}
