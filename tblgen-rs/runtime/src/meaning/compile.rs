//! Evaluates a meaning for one instruction. The rule evaluator does that, with a host whose values
//! are the steps of a program.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::{fmt, iter};

use super::program::{Step, Value};
use super::steps::Steps;
use super::{Primitive, Program};
use crate::rules::{
    Access, Datum, EvalError, Evaluator, HookId, Host, NewAccess, NewInstruction, Pattern, Query,
    Rule, RuleSet,
};
use crate::{InstrInfo, OpcodeId, OperandInfo, RegBankId, RegId, Trait, Ty};

/// How deep meanings may use each other.
const MAX_DEPTH: u32 = 16;

/// Why an instruction has no [`Program`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeaningError {
    /// The opcode of this name has no meaning.
    Missing(String),
    /// A meaning does not fit the instruction.
    #[non_exhaustive]
    Failed {
        /// The meaning's name.
        meaning: String,
        /// What is wrong.
        reason: String,
    },
}

impl fmt::Display for MeaningError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(opcode) => write!(f, "`{opcode}` has no meaning"),
            Self::Failed { meaning, reason } => write!(f, "`{meaning}` fails: {reason}"),
        }
    }
}

impl core::error::Error for MeaningError {}

/// The meanings of a target's opcodes.
#[derive(Clone, Copy, Debug)]
pub struct Meanings<'a>(RuleSet<'a>);

impl<'a> Meanings<'a> {
    /// These, of which an opcode has at most one.
    pub const fn new(rules: RuleSet<'a>) -> Self {
        Self(rules)
    }

    /// Whether the opcode has a meaning of its own.
    pub fn has(&self, opcode: impl Into<OpcodeId>) -> bool {
        !self.0.rules(opcode).is_empty()
    }

    /// The opcode's own meaning.
    #[doc(hidden)]
    pub fn of(&self, opcode: OpcodeId) -> Option<&'a Rule<'a>> {
        self.0.rules(opcode).first().copied()
    }

    /// What an instruction computes. `info` looks up any of the target's opcodes, and the types
    /// in `query` are ignored. Among the explicit `inputs`, a register is a [`Datum::Value`] of its
    /// type, and a shuffle mask is a list of integers.
    pub fn program<'i>(
        &self,
        info: impl Fn(OpcodeId) -> &'i InstrInfo<'i>,
        query: &Query<'_>,
        results: &[Ty],
        inputs: &[Datum<'_, Ty>],
    ) -> Result<Program, MeaningError> {
        let mut steps = Steps::default();
        let inputs: Vec<_> = inputs.iter().map(|input| operand(input, &mut steps)).collect();
        let mut compiler = Compiler {
            meanings: self.0,
            info: &|opcode| *info(opcode),
            steps: &mut steps,
            query: *query,
            results,
            depth: 0,
            name: "",
            error: None,
        };
        let results = compiler.instruction(&inputs)?;
        Ok(Program { steps: steps.0, results })
    }
}

fn operand<'a>(input: &Datum<'a, Ty>, steps: &mut Steps) -> Datum<'a, Value> {
    match *input {
        Datum::Value(ty) => Datum::Value(steps.push(Step::Input(ty.size()), ty)),
        Datum::List(ref items) => Datum::List(items.iter().map(|i| operand(i, steps)).collect()),
        Datum::Bool(bool) => Datum::Bool(bool),
        Datum::Int(int) => Datum::Int(int),
        Datum::Text(text) => Datum::Text(text),
        Datum::Type(ty) => Datum::Type(ty),
        Datum::Register(register) => Datum::Register(register),
        Datum::Predicate(predicate) => Datum::Predicate(predicate),
        Datum::Flag(flag) => Datum::Flag(flag),
        Datum::Symbol(symbol) => Datum::Symbol(symbol),
        Datum::Intrinsic(opcode) => Datum::Intrinsic(opcode),
        Datum::NoRegister => Datum::NoRegister,
    }
}

/// Adds the steps of one instruction.
struct Compiler<'c, 'i> {
    meanings: RuleSet<'c>,
    info: &'c dyn Fn(OpcodeId) -> InstrInfo<'i>,
    steps: &'c mut Steps,
    query: Query<'c>,
    results: &'c [Ty],
    depth: u32,
    /// That of its meaning.
    name: &'c str,
    /// What the evaluator's error stands for, if this host raised it.
    error: Option<MeaningError>,
}

impl Compiler<'_, '_> {
    fn failed(&self, reason: impl ToString) -> MeaningError {
        MeaningError::Failed { meaning: self.name.into(), reason: reason.to_string() }
    }

    fn raise(&mut self, error: MeaningError) -> EvalError {
        self.error = Some(error);
        EvalError::Unmet
    }

    fn instruction(&mut self, inputs: &[Datum<'_, Value>]) -> Result<Vec<Value>, MeaningError> {
        let info = (self.info)(self.query.opcode);
        let &[rule, ..] = self.meanings.rules(self.query.opcode) else {
            let missing = || MeaningError::Missing(info.name.into());
            self.query.opcode = info.replaces.ok_or_else(missing)?;
            let inputs = info.inputs_for(&(self.info)(self.query.opcode), inputs);
            return self.instruction(&inputs.ok_or_else(missing)?);
        };
        self.name = rule.name;
        if self.depth > MAX_DEPTH {
            return Err(self.failed(format!("meanings nest more than {MAX_DEPTH} deep")));
        }
        if !fits(info.uses, inputs.len()) || !fits(info.defs, self.results.len()) {
            return Err(self.failed("the instruction has the wrong number of operands"));
        }
        let results = self.results;
        let count = results.first().map_or(1, |ty| ty.element_count());
        if count == 1 || !info.has(Trait::Elementwise) {
            return self.body(rule, &info, results, inputs);
        }
        let is_uneven = |input: &Datum<'_, Value>| matches!(input, Datum::Value(value) if ![1, count].contains(&value.ty.element_count()));
        if inputs.iter().any(is_uneven) || results.iter().any(|ty| ty.element_count() != count) {
            return Err(self.failed("the instruction's vectors differ in length"));
        }
        let elements: Vec<_> = results.iter().map(|ty| ty.element()).collect();
        let mut pieces = vec![Vec::new(); results.len()];
        for index in 0..count {
            let inputs = inputs.iter().map(|input| match *input {
                Datum::Value(vector) if vector.ty.is_vector() => {
                    Datum::Value(self.steps.element(vector, index))
                }
                _ => input.clone(),
            });
            let inputs: Vec<_> = inputs.collect();
            let values = self.body(rule, &info, &elements, &inputs)?;
            pieces.iter_mut().zip(values).for_each(|(pieces, value)| pieces.push(value));
        }
        Ok(pieces.into_iter().zip(results).map(|(row, &ty)| self.steps.vector(row, ty)).collect())
    }

    fn body(
        &mut self,
        rule: &Rule<'_>,
        info: &InstrInfo<'_>,
        results: &[Ty],
        inputs: &[Datum<'_, Value>],
    ) -> Result<Vec<Value>, MeaningError> {
        let types = types_by_index(info, results, inputs);
        let types: Vec<_> = types.into_iter().map_while(|ty| ty).collect();
        let query = Query { types: &types, ..self.query };
        let Pattern::Inst(_, patterns) = rule.pattern else {
            return Err(self.failed(EvalError::Malformed));
        };
        let mut evaluator = Evaluator::new(&query, self);
        for ((at, pattern), operand) in patterns.iter().enumerate().zip(info.uses) {
            match *pattern {
                Pattern::Bind(name, _) if operand.variadic => {
                    evaluator.bind(name, Datum::List(inputs[at..].into()));
                }
                Pattern::Bind(name, _) => evaluator.bind(name, inputs[at].clone()),
                _ => {}
            }
        }
        let yielded = evaluator.eval(&rule.body);
        let yielded =
            yielded.map_err(|why| self.error.take().unwrap_or_else(|| self.failed(why)))?;
        if yielded.items().len() != results.len() {
            return Err(self.failed("it yields the wrong number of values"));
        }
        let typed = |(datum, &ty): (&Datum<'_, Value>, &Ty)| match *datum {
            Datum::Value(value) if value.ty.size() != ty.size() => {
                Err(self.failed(format!("it yields {} for {ty}", value.ty)))
            }
            Datum::Value(value) if self.steps.holds(value) => Ok(Value { ty, ..value }),
            _ => Err(self.failed("it yields what is not an input or computed from them")),
        };
        yielded.items().iter().zip(results).map(typed).collect()
    }

    /// The types of the results of an instruction that a meaning builds.
    fn result_types(&self, new: &NewInstruction<'_, Value>) -> Option<Vec<Ty>> {
        let info = &(self.info)(new.opcode);
        match (info.defs, new.types, new.inputs) {
            ([each], &[piece], [Datum::Value(whole)]) if each.variadic => {
                Some(vec![piece; whole.ty.size().checked_div(piece.size())? as usize])
            }
            (_, [], _) => {
                let types = types_by_index(info, &[], new.inputs);
                info.defs.iter().map(|def| *types.get(usize::from(def.type_index()?))?).collect()
            }
            _ => Some(new.types.to_vec()),
        }
    }
}

/// Whether `count` operands are as many as `declared` asks for.
fn fits(declared: &[OperandInfo<'_>], count: usize) -> bool {
    match declared.last() {
        Some(last) if last.variadic => count + 1 >= declared.len(),
        _ => count == declared.len(),
    }
}

fn types_by_index(
    info: &InstrInfo<'_>,
    results: &[Ty],
    inputs: &[Datum<'_, Value>],
) -> Vec<Option<Ty>> {
    let results = results.iter().enumerate().map(|(at, &ty)| (info.def_at(at), ty));
    let inputs = inputs.iter().enumerate().filter_map(|(at, input)| match input {
        Datum::Value(value) => Some((info.use_at(at), value.ty)),
        _ => None,
    });
    let mut types = Vec::new();
    for (operand, ty) in results.chain(inputs) {
        if let Some(index) = operand.and_then(OperandInfo::type_index).map(usize::from) {
            types.extend(iter::repeat_n(None, (index + 1).saturating_sub(types.len())));
            types[index].get_or_insert(ty);
        }
    }
    types
}

impl Host for Compiler<'_, '_> {
    type Value = Value;

    fn type_of(&self, value: Value) -> Option<Ty> {
        Some(value.ty)
    }

    fn bank_of(&self, _: Value) -> Option<RegBankId> {
        None
    }

    fn leading_zeros(&self, _: Value) -> u32 {
        0
    }

    fn sign_bits(&self, _: Value) -> u32 {
        1
    }

    /// These serve only for their types: [`Steps`] refuses to read them.
    fn root_results(&self) -> Result<Vec<Value>, EvalError> {
        Ok(self.results.iter().map(|&ty| Value { step: usize::MAX, ty }).collect())
    }

    fn build(&mut self, new: NewInstruction<'_, Value>) -> Result<Vec<Value>, EvalError> {
        if new.inputs.iter().any(|input| matches!(*input, Datum::Value(v) if !self.steps.holds(v)))
        {
            return Err(EvalError::Refused("it reads a result of its own"));
        }
        let results = self.result_types(&new).ok_or(EvalError::Refused("a result has no type"))?;
        let memory = match new.access {
            NewAccess::Whole => self.query.memory,
            NewAccess::Part { ty, .. } | NewAccess::Constant { ty, .. } => Some(Access::new(ty, 8)),
        };
        let mut inner = Compiler {
            steps: self.steps,
            query: Query { opcode: new.opcode, flags: new.flags, memory, ..self.query },
            results: &results,
            depth: self.depth + 1,
            error: None,
            ..*self
        };
        inner.instruction(new.inputs).map_err(|error| self.raise(error))
    }

    fn primitive(
        &mut self,
        primitive: Primitive,
        args: &[Datum<'_, Value>],
    ) -> Result<Option<Value>, EvalError> {
        let result = self.steps.apply(primitive, args);
        result.map_err(|why| self.raise(self.failed(format!("`{}` {why}", primitive.name()))))
    }

    fn refuse(&mut self, reason: &str) {
        self.error = Some(self.failed(reason));
    }

    fn write(&mut self, _: RegId, _: Value) {}

    fn hook<'a>(
        &mut self,
        _: HookId,
        _: &[Datum<'a, Value>],
    ) -> Result<Datum<'a, Value>, EvalError> {
        Err(EvalError::Malformed)
    }
}
