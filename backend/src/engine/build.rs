//! Building the instruction that a rule asks for.

use std::sync::LazyLock;

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Datum, EvalError, NewAccess, NewInstruction};
use tblgen_runtime::{InstrInfo, OperandKind, RegBankId, RegClassId, Trait, Ty};

use super::program::{Item, Program};
use crate::mir::{
    Constraint, FloatFormat, InstFlags, MemFlags, MemOperand, Named, NewInst, Operand, Reg,
    RegFlags, Stages, VReg,
};
use crate::target::{REGISTERS, bank_of};

type Accesses = SmallVec<[MemOperand; 1]>;

/// The type and the bank or class of each result.
type Results = SmallVec<[(Ty, Constraint); 2]>;

impl Program<'_> {
    pub(super) fn instruction(
        &mut self,
        new: NewInstruction<'_, VReg>,
    ) -> Result<Vec<VReg>, EvalError> {
        let (opcode, inputs) = (Opcode::from_id(new.opcode), new.inputs);
        let info = opcode.info();
        let form = self.subtarget.form_of(opcode);
        if form != opcode {
            let lost =
                EvalError::Refused("this processor's form of an instruction lacks an operand");
            let inputs = info.inputs_for(form.info(), inputs).ok_or(lost)?;
            let mut new = new;
            (new.opcode, new.inputs) = (form.id(), &inputs);
            return self.instruction(new);
        }
        if inputs.len() + usize::from(info.uses.last().is_some_and(|last| last.variadic))
            < info.uses.len()
        {
            return Err(EvalError::Refused("an instruction is given too few inputs"));
        }
        let is_constant = matches!(opcode, Opcode::G_CONSTANT | Opcode::G_FCONSTANT);
        if let (true, &[vector]) = (is_constant, new.types)
            && vector.is_vector()
        {
            return self.splat(new, vector);
        }
        let results = self.results(opcode, new.types, inputs)?;
        if let ([(ty, _)], &[Datum::Value(only)]) = (&results[..], inputs)
            && info.has(Trait::Artifact)
            && self.f.ty(only) == Some(*ty)
        {
            return Ok(vec![only]);
        }

        let ty = results.first().map(|&(ty, _)| ty);
        let (mut defined, mut operands) =
            (Vec::with_capacity(results.len()), SmallVec::<[_; 16]>::new());
        for &(ty, constraint) in &results {
            let result = self.f.new_vreg_in(Some(ty), constraint);
            defined.push(result);
            operands.push(Operand::def(result));
        }
        let is_intrinsic = info.has(Trait::Intrinsic);
        if is_intrinsic {
            operands.push(Operand::Intrinsic(Named::Known(opcode)));
        }
        for (position, input) in inputs.iter().enumerate() {
            let kind = info.use_at(position).ok_or(EvalError::Malformed)?.kind;
            operands.push(self.operand(kind, input, ty)?);
        }
        if self.is_before_selection() {
            for (regs, flags) in
                [(info.implicit_defs, RegFlags::DEF), (info.implicit_uses, RegFlags::empty())]
            {
                regs.iter()
                    .for_each(|&reg| operands.push(Operand::reg(reg, RegFlags::IMPLICIT | flags)));
            }
        }
        let memory = self.memory(info, new)?;
        let has_flags = !is_constant && !info.has(Trait::Artifact) && opcode != Opcode::COPY;
        let flags = if has_flags { new.flags.into() } else { InstFlags::empty() };
        let opcode = if is_intrinsic { carrier(info) } else { opcode };
        let new = NewInst::new(opcode, &operands, self.f.origin(self.root));
        self.f.insert(self.position, NewInst { memory: &memory, flags, ..new });
        Ok(defined)
    }

    /// Whether classes and implicit operands are the rule's to add, for lack of a selector.
    fn is_before_selection(&self) -> bool {
        !self.f.stages.contains(Stages::BANKS_SELECTED)
    }

    fn in_class(&self, class: RegClassId) -> Constraint {
        Constraint::Class(REGISTERS.variant(class, &self.subtarget.features))
    }

    /// `value`, or a copy of it, in `class`. A lane mask takes the class itself: that is how a phi
    /// that it reaches along a back edge learns that it is one.
    fn with_class(&mut self, value: VReg, class: RegClassId) -> VReg {
        let wanted = self.in_class(class);
        let is_mask = bank_of_class(class).is_some_and(|bank| REGISTERS.bank(bank).lane_mask);
        if is_mask && self.f.constraint(value) == Constraint::None {
            self.f.set_constraint(value, wanted);
        }
        if self.f.constraint(value) == wanted {
            return value;
        }
        let copy = self.f.new_vreg_in(self.f.ty(value), wanted);
        self.builder().define(Opcode::COPY, &[copy], &[value]);
        copy
    }

    /// The constant `new` in each element of `vector`.
    fn splat(&mut self, new: NewInstruction<'_, VReg>, vector: Ty) -> Result<Vec<VReg>, EvalError> {
        let (mut one, element) = (new, [vector.element()]);
        one.types = &element;
        let elements = self.instruction(one)?.repeat(vector.element_count().into());
        Ok(vec![self.builder().value(Opcode::G_BUILD_VECTOR, vector, &elements)])
    }

    /// The type at each type index, from the types given and from the inputs, which must agree.
    fn settle_types(
        &self,
        info: &InstrInfo<'_>,
        given: &[Ty],
        inputs: &[Item<'_>],
    ) -> Result<SmallVec<[(u8, Ty); 4]>, EvalError> {
        let mut settled = SmallVec::<[(u8, Ty); 4]>::new();
        let mut settle = |index, ty| match settled.iter().find(|&&(known, _)| known == index) {
            None => {
                settled.push((index, ty));
                Ok(())
            }
            Some(&(_, other)) if other == ty => Ok(()),
            Some(_) => Err(EvalError::Refused("operands that share a type differ in it")),
        };
        for (def, &ty) in info.defs.iter().zip(given) {
            def.type_index().map_or(Ok(()), |index| settle(index, ty))?;
        }
        for (position, input) in inputs.iter().enumerate() {
            if let Some(index) = info.use_at(position).and_then(|operand| operand.type_index())
                && let Some(ty) = value(input).and_then(|value| self.f.ty(value))
            {
                settle(index, ty)?;
            }
        }
        Ok(settled)
    }

    fn results(
        &self,
        opcode: Opcode,
        given: &[Ty],
        inputs: &[Item<'_>],
    ) -> Result<Results, EvalError> {
        let info = opcode.info();
        let settled = self.settle_types(info, given, inputs)?;
        let first = inputs.iter().find_map(value);
        let has_banks = self.f.stages.contains(Stages::BANKS_SELECTED);
        let inherited = match inputs {
            &[Datum::Register(register)] => bank_of(register),
            [] => self.f.defined(self.root).next().and_then(|result| self.f.bank(result)),
            _ => first.and_then(|first| self.f.bank(first)),
        }
        .filter(|_| has_banks);
        let mut results = Results::new();
        for (position, def) in info.defs.iter().enumerate() {
            let (ty, constraint) = match def.kind {
                OperandKind::Register(class) => {
                    let size = Ty::scalar(REGISTERS.class(class).size);
                    let constraint = match self.is_before_selection() {
                        true => Some(self.in_class(class)),
                        false => bank_of_class(class).map(Constraint::Bank),
                    };
                    (given.get(position).copied().or(Some(size)), constraint)
                }
                OperandKind::Unknown => {
                    results.extend(given.iter().skip(position).map(|&ty| (ty, Constraint::None)));
                    break;
                }
                _ => {
                    let ty = settled.iter().find(|(index, _)| Some(*index) == def.type_index());
                    (ty.map(|&(_, ty)| ty), inherited.map(Constraint::Bank))
                }
            };
            let ty = ty.ok_or(EvalError::Malformed)?;
            let whole = first.and_then(|first| self.f.ty(first)).filter(|_| def.variadic);
            let count = whole.map_or(1, |whole| whole.size() / ty.size());
            let result = (ty, constraint.unwrap_or(Constraint::None));
            (0..count).for_each(|_| results.push(result));
        }
        if !info.has(Trait::Artifact) {
            return Ok(results);
        }
        let sizes = inputs.iter().filter_map(|input| self.f.ty(value(input)?)).map(Ty::size);
        let (read, written) = (sizes.map(u64::from), results.iter().map(|r| u64::from(r.0.size())));
        let (read, written) = (read.sum::<u64>(), written.sum::<u64>());
        let fits = match opcode {
            Opcode::G_TRUNC => written < read,
            Opcode::G_ANYEXT | Opcode::G_ZEXT | Opcode::G_SEXT => written > read,
            _ => written == read,
        };
        if fits {
            Ok(results)
        } else {
            Err(EvalError::Refused("the sizes of a cast do not add up"))
        }
    }

    fn operand(
        &mut self,
        kind: OperandKind,
        input: &Item<'_>,
        result: Option<Ty>,
    ) -> Result<Operand, EvalError> {
        Ok(match (input, kind, result) {
            (&Datum::Value(value), OperandKind::Register(class), _)
                if self.is_before_selection() =>
            {
                Operand::using(self.with_class(value, class))
            }
            (&Datum::Value(value), ..) => Operand::using(value),
            (&Datum::Register(register), ..) => Operand::using(register),
            (_, OperandKind::Typed(_), _) => {
                return Err(EvalError::Refused("an operand is not a value"));
            }
            (&Datum::NoRegister, ..) => Operand::using(Reg::None),
            (&Datum::Predicate(predicate), ..) => Operand::Predicate(predicate),
            (&Datum::Symbol(symbol), ..) => Operand::from_symbol(symbol),
            (&Datum::Intrinsic(id), ..) => Operand::Intrinsic(Named::Known(Opcode::from_id(id))),
            (&Datum::Int(int), OperandKind::Constant, Some(ty)) => {
                self.f.small_int_operand(ty.size(), int)
            }
            (&Datum::Int(bits), OperandKind::FloatConstant, Some(ty)) => float(ty, bits)?,
            (&Datum::Int(int), ..) => i64::try_from(int)
                .or(u64::try_from(int).map(u64::cast_signed))
                .map(Operand::Imm)
                .map_err(|_| EvalError::Refused("an immediate does not fit 64 bits"))?,
            _ => return Err(EvalError::Malformed),
        })
    }

    /// Whether the root is being selected, and has pointers both into `from` and to its access.
    fn copies(&self, from: u32, to: MemOperand) -> bool {
        let mut spaces =
            self.f.used(self.root).filter_map(|input| self.f.ty(input)?.address_space());
        from != to.addr_space
            && !self.is_before_selection()
            && spaces.any(|space| space == to.addr_space)
    }

    fn memory(
        &mut self,
        info: &InstrInfo<'_>,
        new: NewInstruction<'_, VReg>,
    ) -> Result<Accesses, EvalError> {
        let mut direction = MemFlags::empty();
        direction.set(MemFlags::LOAD, info.has(Trait::MayLoad));
        direction.set(MemFlags::STORE, info.has(Trait::MayStore));
        // llc makes a scalar load only of memory that it can name.
        let base = matches!(new.access, NewAccess::Constant { .. })
            .then(|| self.f.symbols.intern("constant-pool"));
        if direction.is_empty() {
            return Ok(Accesses::new());
        }
        let mut types = new.inputs.iter().filter_map(|input| self.f.ty(value(input)?));
        let space = types.find_map(Ty::address_space);
        let all = self.f.memory(self.root);
        // A copy of memory has an access for each direction.
        let mut own = all.iter().filter(|each| all.len() == 1 || each.flags.intersects(direction));
        let both = MemFlags::LOAD | MemFlags::STORE;
        match new.access {
            NewAccess::Part { offset, ty } => {
                let whole = own.next().ok_or(EvalError::NoMemoryAccess)?;
                let mut part = whole.part((offset / 8).into(), ty);
                part.flags -= both - direction;
                Ok([part].into())
            }
            NewAccess::Constant { ty, align } => Ok([MemOperand {
                flags: MemFlags::LOAD | MemFlags::DEREFERENCEABLE | MemFlags::INVARIANT,
                ty: Some(ty),
                base,
                base_align_log2: (align / 8).ilog2() as u8,
                addr_space: space.unwrap_or(0),
                ..MemOperand::default()
            }]
            .into()),
            _ => Ok(match (all, space) {
                (&[to], Some(from)) if direction.contains(both) && self.copies(from, to) => {
                    to.as_copy_from(from).into_iter().collect()
                }
                _ => own.copied().collect(),
            }),
        }
    }
}

fn float(ty: Ty, bits: i128) -> Result<Operand, EvalError> {
    let format = match ty.size() {
        16 => FloatFormat::Half,
        32 => FloatFormat::Single,
        64 => FloatFormat::Double,
        _ => return Err(EvalError::Refused("a float has 16, 32 or 64 bits")),
    };
    Ok(Operand::Float { format, bits: bits as u64 & (u64::MAX >> (64 - ty.size())) })
}

fn value(item: &Item<'_>) -> Option<VReg> {
    if let Datum::Value(value) = *item { Some(value) } else { None }
}

/// The bank that lists `class`, which tells a lane mask from the scalar registers that hold it.
fn bank_of_class(class: RegClassId) -> Option<RegBankId> {
    static BANKS: LazyLock<Vec<Option<RegBankId>>> = LazyLock::new(|| {
        let bank_of = |class| {
            let lists_it = |&bank: &RegBankId| REGISTERS.bank(bank).classes.contains(&class);
            REGISTERS.banks().find(lists_it).or(REGISTERS.class(class).bank)
        };
        REGISTERS.classes().map(bank_of).collect()
    });
    BANKS[class.index()]
}

/// The opcode that carries `intrinsic` in MIR.
fn carrier(intrinsic: &InstrInfo<'_>) -> Opcode {
    let has_effects =
        [Trait::SideEffects, Trait::MayLoad, Trait::MayStore].into_iter().any(|t| intrinsic.has(t));
    match (intrinsic.has(Trait::Convergent), has_effects) {
        (false, false) => Opcode::G_INTRINSIC,
        (false, true) => Opcode::G_INTRINSIC_W_SIDE_EFFECTS,
        (true, false) => Opcode::G_INTRINSIC_CONVERGENT,
        (true, true) => Opcode::G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS,
    }
}
