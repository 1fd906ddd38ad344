//! What a `Build` does: in a rule it adds a line to the program, and in a meaning it computes.

use tblgen_runtime::rules::{Access, Build, Datum, EvalError, Flag, FlagSet};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandKind, RegBankId, Trait, Ty};

use super::graph::{Line, Step, ValueId, as_item, as_value};
use super::meaning::Call;
use super::path::{Flow, Held, Item, Mode, Path, Stop};

/// The flags that `keep_flags` passes on and that make more of a result undefined.
const PROMISES: [Flag; 3] = [Flag::Nnan, Flag::Ninf, Flag::Nsz];

impl<'r> Path<'_, 'r> {
    pub(super) fn build(&mut self, build: &Build<'r>) -> Flow<Item<'r>> {
        let types = self.each(build.types)?;
        let types = types.iter().map(|ty| self.type_of(ty)).collect::<Flow<Vec<_>>>()?;
        let access = match (build.part, build.constant_access) {
            (Some([_, size]), _) | (_, Some([size, _])) => {
                let ty = match self.eval(size).and_then(|size| self.known(size))? {
                    Datum::Int(size) => u32::try_from(size).ok().filter(|&n| n > 0).map(Ty::scalar),
                    other => Some(self.type_of(&other)?),
                };
                Some(Access::new(ty.ok_or(EvalError::Refused("an access has no bits"))?, 8))
            }
            _ => self.subject.access,
        };
        let (opcode, given) = match (build.choices, build.inputs) {
            (choices @ [_, ..], [position, rest @ ..]) => {
                let position = usize::try_from(self.known_int(position)?).ok();
                let chosen = position.and_then(|position| choices.get(position));
                (*chosen.ok_or(EvalError::Refused("`one_of` has no such instruction"))?, rest)
            }
            _ => (build.opcode, build.inputs),
        };
        let inputs: Vec<_> = self.each(given)?.iter().flat_map(Datum::items).cloned().collect();
        let (mut flags, keeps) = self.building;
        let can_tell = self.mode == Mode::Meaning || self.plan.uses_floats(opcode);
        for flag in PROMISES.into_iter().filter(|_| keeps && can_tell) {
            if self.has_flag(flag)? {
                flags = flags.with(flag);
            }
        }
        let mut results: Vec<_> = if self.mode == Mode::Meaning {
            let results = self.result_types(self.cx.info(opcode), &types, &inputs)?;
            let results: Vec<_> = results.into_iter().map(|result| result.0).collect();
            let computed =
                self.compute(Call { opcode, access, flags, results: &results }, &inputs)?;
            computed.into_iter().map(|bits| Datum::Value(Held::Bits(bits))).collect()
        } else {
            let results = self.add_line(opcode, &types, inputs, access, flags)?;
            results.into_iter().map(as_item).collect()
        };
        Ok(if results.len() == 1 { results.remove(0) } else { Datum::List(results.into()) })
    }

    fn add_line(
        &mut self,
        opcode: OpcodeId,
        types: &[Ty],
        inputs: Vec<Item<'r>>,
        access: Option<Access<'static>>,
        flags: FlagSet,
    ) -> Flow<Vec<ValueId>> {
        let (cx, info) = (self.cx, self.cx.info(opcode));
        for &form in info.replaced_by {
            if self.is_among(cx.suiting[form.index()])? {
                let lost = "this processor's form of an instruction lacks an operand";
                let inputs =
                    info.inputs_for(cx.info(form), &inputs).ok_or(EvalError::Refused(lost));
                return self.add_line(form, types, inputs?, access, flags);
            }
        }
        // The backend refuses what the processor lacks.
        self.machines = self.machines & cx.suiting[opcode.index()];
        if self.machines.is_empty() {
            return Err(Stop::Refuses);
        }
        let results = self.result_types(info, types, &inputs)?;
        if let ([(ty, _)], [only]) = (&results[..], &inputs[..])
            && let Some(only) = as_value(only)
            && info.has(Trait::Artifact)
            && self.graph[only].ty == *ty
        {
            return Ok(vec![only]);
        }
        let results: Vec<_> =
            results.into_iter().map(|(ty, bank)| self.graph.add_value(ty, bank)).collect();
        let line = self.graph.add(Line { opcode, results: results.clone(), inputs, access, flags });
        self.graph.built.push(Step::Line(line));
        Ok(results)
    }

    /// The type and the bank of each result.
    fn result_types(
        &self,
        info: &InstrInfo<'_>,
        given: &[Ty],
        inputs: &[Item<'r>],
    ) -> Flow<Vec<(Ty, Option<RegBankId>)>> {
        let types = self.types_by_index(info, given, inputs);
        let first = inputs.iter().find(|input| self.type_of(input).is_ok());
        let inherited = match inputs {
            _ if !self.root.selects => None,
            [Datum::Register(register)] => self.cx.banks.register(*register).and_then(|row| row.1),
            [] => self.root.shape.results.first().and_then(|result| result.bank),
            _ => first.and_then(as_value).and_then(|first| self.graph[first].bank),
        };
        let mut results = Vec::new();
        for (position, def) in info.defs.iter().enumerate() {
            let (ty, bank) = match def.kind {
                OperandKind::Register(class) => {
                    let class = self.cx.banks.class(class);
                    (given.get(position).copied().unwrap_or(Ty::scalar(class.size)), class.bank)
                }
                OperandKind::Typed(index) => {
                    let ty = types.get(usize::from(index)).copied().flatten();
                    (ty.ok_or(EvalError::Refused("a result has no type"))?, inherited)
                }
                _ => {
                    results.extend(given.iter().skip(position).map(|&ty| (ty, None)));
                    break;
                }
            };
            let whole =
                first.filter(|_| def.variadic).map(|first| self.type_of(first)).transpose()?;
            let count = whole.map_or(1, |whole| whole.size() / ty.size());
            results.extend(std::iter::repeat_n((ty, bank), count as usize));
        }
        Ok(results)
    }

    pub(super) fn types_by_index(
        &self,
        info: &InstrInfo<'_>,
        results: &[Ty],
        inputs: &[Item<'r>],
    ) -> [Option<Ty>; 8] {
        let results = results.iter().enumerate().map(|(at, &ty)| (info.def_at(at), Some(ty)));
        let values = inputs.iter().enumerate().filter(|each| matches!(each.1, Datum::Value(_)));
        let values = values.map(|(at, input)| (info.use_at(at), self.type_of(input).ok()));
        let mut types = [None; 8];
        for (operand, ty) in results.chain(values) {
            let index = operand.and_then(|operand| operand.type_index());
            if let Some(slot) = index.and_then(|index| types.get_mut(usize::from(index))) {
                *slot = slot.or(ty);
            }
        }
        types
    }
}
