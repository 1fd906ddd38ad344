//! Adding the instruction that a rule asks for to a sketch, with the checks that a backend makes.

use smallvec::SmallVec;
use tblgen_runtime::rules::{Access, Datum, EvalError, FlagSet, NewAccess, NewInstruction};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandKind, Trait, Ty};

use super::draft::Draft;
use super::finding::Code;
use super::shape::{Inst, Operand, Value};
use super::sketch::{ValueId, signed};
use super::steps::{Fault, Stop};

/// The most instructions that one rule may build.
const MAX_LINES: usize = 1 << 20;

type Item<'d> = Datum<'d, ValueId>;

impl Draft<'_, '_> {
    pub(super) fn instruction(
        &mut self,
        mut new: NewInstruction<'_, ValueId>,
    ) -> Result<Vec<ValueId>, EvalError> {
        let (cx, inputs) = (self.cx, new.inputs);
        let info = cx.info(new.opcode);
        let suits = |opcode: &OpcodeId| self.world.is_among(cx.suiting[opcode.index()]);
        if let Some(form) = info.replaced_by.iter().copied().find(suits) {
            let lost = "this processor's form of an instruction lacks an operand";
            let inputs = info.inputs_for(cx.info(form), inputs).ok_or(EvalError::Refused(lost))?;
            let mut new = new;
            (new.opcode, new.inputs) = (form, &inputs);
            return self.instruction(new);
        }
        let stem = |input: &Item<'_>| match *input {
            Datum::Intrinsic(stem) if !cx.info(stem).stem_of.is_empty() => Some(stem),
            _ => None,
        };
        let mut needed = [new.opcode].into_iter().chain(inputs.last().and_then(stem));
        if let Some(lacking) = needed.find(|opcode| !suits(opcode)) {
            let text = format!("it builds `{}` where that does not exist", cx.name(lacking));
            self.stop = Some(Stop::Fault(Fault::new(Code::Unavailable, text)));
            return Err(EvalError::Unmet);
        }
        if inputs.len() < info.uses.iter().filter(|input| !input.variadic).count() {
            return Err(EvalError::Refused("an instruction is given too few inputs"));
        } else if self.sketch.lines.len() > MAX_LINES {
            return Err(EvalError::TooLong);
        }
        if let ("G_CONSTANT" | "G_FCONSTANT", &[vector]) = (info.name, new.types)
            && vector.is_vector()
        {
            let element = [vector.element()];
            let mut one = new;
            one.types = &element;
            let pieces =
                vec![Datum::Value(self.instruction(one)?[0]); vector.element_count().into()];
            let mut whole = new;
            (whole.opcode, whole.inputs) = (cx.generic("G_BUILD_VECTOR"), &pieces);
            return self.instruction(whole);
        }
        let results = self.results(info, new.types, inputs)?;
        if let ([result], &[Datum::Value(only)]) = (&results[..], inputs)
            && info.has(Trait::Artifact)
            && self.sketch[only].value.ty == result.ty
        {
            return Ok(vec![only]);
        }
        let mut inst = Inst::bare(new.opcode, None);
        for (position, input) in inputs.iter().enumerate() {
            let kind = info.use_at(position).ok_or(EvalError::Malformed)?.kind;
            inst.inputs.push(match *input {
                Datum::Value(value) => Operand::Value(value),
                _ => operand(kind, input, results.first().map(|result| result.ty))?,
            });
        }
        inst.access = self.access(info, new.access)?;
        if info.has(Trait::Artifact) || info.name == "COPY" {
            new.flags = FlagSet::EMPTY;
        }
        let results: Vec<_> = results.iter().map(|&value| self.sketch.add_value(value)).collect();
        inst.results.extend_from_slice(&results);
        self.sketch.add(inst, new.flags);
        Ok(results)
    }

    fn value(&self, item: &Item<'_>) -> Option<Value> {
        if let Datum::Value(value) = *item { Some(self.sketch[value].value) } else { None }
    }

    fn results(
        &self,
        info: &InstrInfo<'_>,
        given: &[Ty],
        inputs: &[Item<'_>],
    ) -> Result<SmallVec<[Value; 4]>, EvalError> {
        let mut types = [None; 8];
        let of_results = info.defs.iter().zip(given).map(|(def, &ty)| (def, ty));
        let of_inputs = (inputs.iter().enumerate())
            .filter_map(|(position, input)| Some((info.use_at(position)?, self.value(input)?.ty)));
        for (described, ty) in of_results.chain(of_inputs) {
            let settled = described.type_index().and_then(|n| types.get_mut(usize::from(n)));
            if settled.is_some_and(|settled| *settled.get_or_insert(ty) != ty) {
                return Err(EvalError::Refused("operands that share a type differ in it"));
            }
        }
        let first = inputs.iter().find_map(|input| self.value(input));
        let root = self.sketch[self.root].inst.results.first().map(|&id| self.sketch[id].value);
        let inherited = match *inputs {
            [Datum::Register(register)] => self.cx.banks.register(register).and_then(|row| row.1),
            [] => root.and_then(|root| root.bank),
            _ => first.and_then(|first| first.bank),
        };
        let mut results = SmallVec::new();
        for (position, def) in info.defs.iter().enumerate() {
            let (ty, bank) = match def.kind {
                OperandKind::Register(class) => {
                    let class = self.cx.banks.class(class);
                    (given.get(position).copied().unwrap_or(Ty::scalar(class.size)), class.bank)
                }
                OperandKind::Typed(index) => {
                    let ty = types.get(usize::from(index)).copied().flatten();
                    (ty.ok_or(EvalError::Malformed)?, inherited.filter(|_| self.has_banks))
                }
                _ => {
                    results.extend(given.iter().skip(position).copied().map(Value::new));
                    break;
                }
            };
            let count =
                first.filter(|_| def.variadic).map_or(1, |whole| whole.ty.size() / ty.size());
            results.extend(std::iter::repeat_n(Value { bank, ..Value::new(ty) }, count as usize));
        }
        let size = |value: Value| u64::from(value.ty.size());
        let read: u64 = inputs.iter().filter_map(|input| self.value(input)).map(size).sum();
        let written: u64 = results.iter().copied().map(size).sum();
        let fits = match info.name {
            _ if !info.has(Trait::Artifact) => true,
            "G_TRUNC" => written < read,
            "G_ANYEXT" | "G_ZEXT" | "G_SEXT" => written > read,
            _ => written == read,
        };
        fits.then_some(results).ok_or(EvalError::Refused("the sizes of a cast do not add up"))
    }

    fn access(
        &self,
        info: &InstrInfo<'_>,
        new: NewAccess,
    ) -> Result<Option<Access<'static>>, EvalError> {
        let whole = self.sketch[self.root].inst.access;
        Ok(match new {
            _ if !info.has(Trait::MayLoad) && !info.has(Trait::MayStore) => None,
            NewAccess::Part { offset, ty } => {
                let mut part = whole.ok_or(EvalError::NoMemoryAccess)?;
                part.ty = ty;
                part.align = 1 << (part.align | u64::from(offset)).trailing_zeros();
                Some(part)
            }
            NewAccess::Constant { ty, align } => {
                Some(Access::new(ty, align.into()).invariant(true))
            }
            _ => whole,
        })
    }
}

fn operand(
    kind: OperandKind,
    input: &Item<'_>,
    result: Option<Ty>,
) -> Result<Operand<ValueId>, EvalError> {
    let size = result.map_or(0, Ty::size);
    Ok(match (input, kind) {
        (&Datum::Register(register), _) => Operand::Register(register),
        (_, OperandKind::Typed(_)) => return Err(EvalError::Refused("an operand is not a value")),
        (Datum::NoRegister, _) => Operand::NoRegister,
        (&Datum::Predicate(predicate), _) => Operand::Predicate(predicate),
        (&Datum::Symbol(symbol), _) => Operand::Symbol(symbol),
        (&Datum::Intrinsic(opcode), _) => Operand::Intrinsic(opcode),
        (&Datum::Int(int), OperandKind::Constant) => Operand::Int(signed(int, size)),
        (Datum::Int(_), OperandKind::FloatConstant) if ![16, 32, 64].contains(&size) => {
            return Err(EvalError::Refused("a float has 16, 32 or 64 bits"));
        }
        (&Datum::Int(int), _) if (i64::MIN.into()..=u64::MAX.into()).contains(&int) => {
            Operand::Int(int)
        }
        (Datum::Int(_), _) => return Err(EvalError::Refused("an immediate does not fit 64 bits")),
        _ => return Err(EvalError::Malformed),
    })
}
