//! A function as a rule sees it: facts about its values, and a place to build in front of the root.

use amdgpu_tables::hooks;
use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Datum, EvalError, HookId, Host, MemoryPart};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandKind, RegBankId, RegClassId, RegId, Trait, Ty};

use crate::amdgpu::TargetHooks;
use crate::analysis::{known_bits, sign_bits};
use crate::mir::{
    Builder, Constraint, Function, InstFlags, InstId, MemOperand, Named, NewInst, Operand,
    Position, Stages, VReg,
};
use crate::target::REGISTERS;

type Item<'r> = Datum<'r, VReg>;

pub(super) struct Program<'f> {
    pub(super) f: &'f mut Function,
    pub(super) root: InstId,
    /// How many registers there were before the rule.
    old_vregs: usize,
}

impl<'f> Program<'f> {
    pub(super) fn new(f: &'f mut Function, root: InstId) -> Self {
        Self { old_vregs: f.vregs().len(), f, root }
    }

    /// Makes `results` stand for the root's, unless that would only rebuild the root.
    pub(super) fn replace_root(self, mut results: Vec<VReg>) -> Result<bool, EvalError> {
        let Self { f, root, old_vregs } = self;
        let olds: SmallVec<[VReg; 4]> = f.defined(root).collect();
        if olds.len() != results.len() {
            return Err(EvalError::Refused("it yields another number of values than it replaces"));
        }
        for (position, &old) in olds.iter().enumerate() {
            let new = results[position];
            let fresh = f.def(new).filter(|_| new.index() >= old_vregs);
            let is_plain = f.ty(new) == f.ty(old)
                && [Constraint::None, f.constraint(new)].contains(&f.constraint(old))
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

    /// The type at each type index, from the types given and from the inputs, which must agree.
    fn settle_types(
        &self,
        info: &InstrInfo<'_>,
        given: &[Ty],
        inputs: &[Item<'_>],
    ) -> Result<SmallVec<[(u8, Ty); 4]>, EvalError> {
        let of_results = info.defs.iter().zip(given).map(|(def, &ty)| (Some(def), Some(ty)));
        let of_inputs = inputs.iter().enumerate().map(|(position, input)| {
            (info.use_at(position), value(input).and_then(|value| self.f.ty(value)))
        });
        let mut settled = SmallVec::new();
        for (operand, ty) in of_results.chain(of_inputs) {
            let Some(pair) = operand.and_then(|operand| operand.type_index()).zip(ty) else {
                continue;
            };
            match settled.iter().find(|(index, _)| *index == pair.0) {
                None => settled.push(pair),
                Some(&other) if other == pair => {}
                Some(_) => {
                    return Err(EvalError::Refused("operands that share a type differ in it"));
                }
            }
        }
        Ok(settled)
    }

    /// The type and bank of each result.
    fn results(
        &self,
        opcode: Opcode,
        given: &[Ty],
        inputs: &[Item<'_>],
    ) -> Result<Vec<(Ty, Constraint)>, EvalError> {
        let info = opcode.info();
        let settled = self.settle_types(info, given, inputs)?;
        let first = inputs.iter().find_map(value);
        let has_banks = self.f.stages.contains(Stages::BANKS_SELECTED);
        let inherited = first.filter(|_| has_banks).and_then(|first| self.f.bank(first));
        let mut results = Vec::new();
        for (position, def) in info.defs.iter().enumerate() {
            let (ty, bank) = match def.kind {
                OperandKind::Register(class) => {
                    let size = Ty::scalar(REGISTERS.class(class).size);
                    (given.get(position).copied().or(Some(size)), bank_of_class(class))
                }
                _ => {
                    let ty = settled.iter().find(|(index, _)| Some(*index) == def.type_index());
                    (ty.map(|&(_, ty)| ty), inherited)
                }
            };
            let ty = ty.ok_or(EvalError::Malformed)?;
            let whole = first.and_then(|first| self.f.ty(first)).filter(|_| def.variadic);
            let count = whole.map_or(1, |whole| whole.size() / ty.size());
            let result = (ty, bank.map_or(Constraint::None, Constraint::Bank));
            results.extend(std::iter::repeat_n(result, count as usize));
        }
        let sizes = inputs.iter().filter_map(|input| self.f.ty(value(input)?)).map(Ty::size);
        let (read, written) = (sizes.map(u64::from), results.iter().map(|r| u64::from(r.0.size())));
        let (read, written) = (read.sum::<u64>(), written.sum::<u64>());
        let fits = match opcode {
            Opcode::G_TRUNC => written < read,
            Opcode::G_ANYEXT | Opcode::G_ZEXT | Opcode::G_SEXT => written > read,
            _ => written == read || !info.has(Trait::Artifact),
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
        match (input, kind, result) {
            (&Datum::Value(value), ..) => Ok(Operand::using(value)),
            (&Datum::Register(register), ..) => Ok(Operand::using(register)),
            (&Datum::Int(int), OperandKind::Constant, Some(ty)) => {
                Ok(self.f.int_operand(ty.size(), &int.into()))
            }
            (&Datum::Int(int), ..) => (int.try_into().map(Operand::Imm))
                .map_err(|_| EvalError::Refused("an immediate does not fit 64 bits")),
            _ => Err(EvalError::Malformed),
        }
    }

    fn memory(&self, part: Option<MemoryPart>) -> Result<SmallVec<[MemOperand; 1]>, EvalError> {
        match (self.f.memory(self.root), part) {
            (all, None) => Ok(all.into()),
            ([whole], Some(part)) => {
                Ok([whole.part((part.offset / 8).into(), Ty::scalar(part.size))].into())
            }
            _ => Err(EvalError::NoMemoryAccess),
        }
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

    fn build(
        &mut self,
        opcode: OpcodeId,
        types: &[Ty],
        inputs: &[Item<'_>],
        part: Option<MemoryPart>,
    ) -> Result<Vec<VReg>, EvalError> {
        let opcode = Opcode::from_id(opcode);
        let info = opcode.info();
        let results = self.results(opcode, types, inputs)?;
        if let ([(ty, _)], &[Datum::Value(only)]) = (&results[..], inputs)
            && info.has(Trait::Artifact)
            && self.f.ty(only) == Some(*ty)
        {
            return Ok(vec![only]);
        }

        let ty = results.first().map(|&(ty, _)| ty);
        let results: Vec<_> =
            results.into_iter().map(|(ty, bank)| self.f.new_vreg_in(Some(ty), bank)).collect();
        let mut operands: Vec<_> = results.iter().map(|&result| Operand::def(result)).collect();
        let is_intrinsic = info.has(Trait::Intrinsic);
        operands.extend(is_intrinsic.then_some(Operand::Intrinsic(Named::Known(opcode))));
        for (position, input) in inputs.iter().enumerate() {
            let kind = info.use_at(position).ok_or(EvalError::Malformed)?.kind;
            operands.push(self.operand(kind, input, ty)?);
        }
        let touches_memory = info.has(Trait::MayLoad) || info.has(Trait::MayStore);
        let memory = if touches_memory { self.memory(part)? } else { SmallVec::new() };
        let opcode = if is_intrinsic { carrier(info) } else { opcode };
        let new = NewInst::new(opcode, &operands, self.f.origin(self.root));
        self.f.insert(Position::Before(self.root), NewInst { memory: &memory, ..new });
        Ok(results)
    }

    fn write(&mut self, register: RegId, value: VReg) {
        let operands = [Operand::def(register), Operand::using(value)];
        Builder::before(self.f, self.root).inst(Opcode::COPY, &operands, InstFlags::empty());
    }

    fn hook<'a>(&mut self, hook: HookId, args: &[Item<'a>]) -> Result<Item<'a>, EvalError> {
        hooks::call(&mut TargetHooks { f: self.f, root: self.root }, hook, args)
    }
}

fn value(item: &Item<'_>) -> Option<VReg> {
    if let Datum::Value(value) = *item { Some(value) } else { None }
}

/// The bank that lists `class`, which tells a lane mask from the scalar registers that hold it.
fn bank_of_class(class: RegClassId) -> Option<RegBankId> {
    let lists_it = |&bank: &RegBankId| REGISTERS.bank(bank).classes.contains(&class);
    REGISTERS.banks().find(lists_it).or(REGISTERS.class(class).bank)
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
