//! The program of one way: what the rule has matched, which grows as it looks, and what it builds.

use tblgen_runtime::rules::{Access, Datum, EvalError, Flag, FlagSet, Operator};
use tblgen_runtime::{OpcodeId, OperandKind, RegBankId, RegId, Trait, Ty};

use super::path::{Flow, Held, Item, Path};
use super::term::Term;
use crate::check::context::Context;
use crate::check::draft::datum;
use crate::check::shape::{Operand, Shape};

/// Up to this size, a `G_SEXT_INREG` is tried with every size of its own.
const MAX_ENUMERATED: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ValueId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineId(usize);

impl LineId {
    pub(super) const ROOT: Self = Self(0);
}

pub(super) struct Value<'r> {
    pub(super) ty: Ty,
    pub(super) bank: Option<RegBankId>,
    pub(super) line: Option<LineId>,
    /// The value that it has turned out to be.
    same_as: Option<ValueId>,
    /// The questions about it that have been answered: operator, argument and answer.
    pub(super) answers: Vec<(Operator, Option<Item<'r>>, Item<'r>)>,
}

#[derive(Clone)]
pub(super) struct Line<'r> {
    pub(super) opcode: OpcodeId,
    pub(super) results: Vec<ValueId>,
    pub(super) inputs: Vec<Item<'r>>,
    pub(super) access: Option<Access<'static>>,
    pub(super) flags: FlagSet,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Line(LineId),
    Write(RegId, ValueId),
}

#[derive(Default)]
pub(super) struct Graph<'r> {
    values: Vec<Value<'r>>,
    pub(super) lines: Vec<Line<'r>>,
    /// The variables that stand for values in premises, until their meanings are known.
    pub(super) stand_ins: Vec<(ValueId, Term)>,
    pub(super) built: Vec<Step>,
    /// What replaces the root's results.
    pub(super) yielded: Vec<ValueId>,
}

impl<'r> std::ops::Index<ValueId> for Graph<'r> {
    type Output = Value<'r>;
    fn index(&self, value: ValueId) -> &Value<'r> {
        &self.values[self.resolve(value).0]
    }
}

impl<'r> std::ops::Index<LineId> for Graph<'r> {
    type Output = Line<'r>;
    fn index(&self, line: LineId) -> &Line<'r> {
        &self.lines[line.0]
    }
}

/// Whether `shape` stands for each value of its immediate.
pub(super) fn is_enumerated(cx: &Context<'_>, shape: &Shape) -> bool {
    cx.name(shape.opcode) == "G_SEXT_INREG"
        && shape.inputs.len() == 2
        && super::plan::width(shape) <= MAX_ENUMERATED
}

pub(super) fn as_value(item: &Item<'_>) -> Option<ValueId> {
    if let Datum::Value(Held::Value(value)) = *item { Some(value) } else { None }
}

pub(super) fn as_item<'r>(value: ValueId) -> Item<'r> {
    Datum::Value(Held::Value(value))
}

impl<'r> Graph<'r> {
    pub(super) fn resolve(&self, value: ValueId) -> ValueId {
        std::iter::successors(Some(value), |each| self.values[each.0].same_as)
            .last()
            .unwrap_or(value)
    }

    pub(super) fn value_mut(&mut self, value: ValueId) -> &mut Value<'r> {
        let value = self.resolve(value);
        &mut self.values[value.0]
    }

    pub(super) fn add_value(&mut self, ty: Ty, bank: Option<RegBankId>) -> ValueId {
        self.values.push(Value { ty, bank, line: None, same_as: None, answers: Vec::new() });
        ValueId(self.values.len() - 1)
    }

    pub(super) fn add(&mut self, line: Line<'r>) -> LineId {
        let id = LineId(self.lines.len());
        line.results.iter().for_each(|&result| self.value_mut(result).line = Some(id));
        self.lines.push(line);
        id
    }

    /// Which of its line's results `value` is.
    pub(super) fn position(&self, value: ValueId) -> Option<usize> {
        let results = &self[self[value].line?].results;
        results.iter().position(|&each| self.resolve(each) == self.resolve(value))
    }

    fn depends_on(&self, value: ValueId, other: ValueId) -> bool {
        let inputs = self[value].line.iter().flat_map(|&line| &self[line].inputs);
        self.resolve(value) == other
            || inputs.filter_map(as_value).any(|input| self.depends_on(input, other))
    }

    /// Gives `flag` to the instruction that makes `value`.
    pub(super) fn set_flag(&mut self, value: ValueId, flag: Flag) {
        if let Some(line) = self[value].line {
            self.lines[line.0].flags = self[line].flags.with(flag);
        }
    }
}

impl<'r> Path<'_, 'r> {
    /// Adds `shape` on new values, apart from a result that is `given` with its position.
    pub(super) fn add_shape(
        &mut self,
        shape: &Shape,
        given: Option<(usize, ValueId)>,
    ) -> Flow<LineId> {
        let (info, graph) = (self.cx.info(shape.opcode), &mut self.graph);
        let results = shape.results.iter().enumerate().map(|(position, result)| match given {
            Some((at, value)) if at == position => value,
            _ => graph.add_value(result.ty, result.bank),
        });
        let (opcode, results, access) = (shape.opcode, results.collect(), shape.access);
        let id = graph.add(Line { opcode, results, inputs: vec![], access, flags: FlagSet::EMPTY });
        let size = shape.results.first().map_or(0, |result| result.ty.element().size());
        for (position, operand) in shape.inputs.iter().enumerate() {
            let kind = info.use_at(position).map(|described| described.kind);
            let input = match (operand, kind) {
                (_, Some(kind @ (OperandKind::Constant | OperandKind::FloatConstant))) => {
                    self.any_constant(kind, size)?
                }
                (Operand::Int(_), _) if is_enumerated(self.cx, shape) => {
                    Datum::Int(1 + self.choose(size as usize - 1)? as i128)
                }
                (&Operand::Register(register), _) => Datum::Register(register),
                _ => {
                    let operand = operand.map(|value, constant| {
                        let value = self.graph.add_value(value.ty, value.bank);
                        constant.inspect(|&int| self.make_constant(value, Datum::Int(int.into())));
                        Operand::Value(Held::Value(value))
                    });
                    datum(&operand).ok_or(EvalError::Malformed)?
                }
            };
            self.graph.lines[id.0].inputs.push(input);
        }
        Ok(id)
    }

    /// A wider constant than expressions can hold matches no pattern that looks at it.
    fn any_constant(&mut self, kind: OperandKind, size: u32) -> Flow<Item<'r>> {
        let bits = self.variable(size.clamp(1, i128::BITS));
        if kind == OperandKind::Constant { self.integer(bits) } else { self.unsigned_integer(bits) }
    }

    pub(super) fn make_constant(&mut self, value: ValueId, int: Item<'r>) {
        self.define(value, self.cx.generic("G_CONSTANT"), int);
    }

    fn define(&mut self, value: ValueId, opcode: OpcodeId, input: Item<'r>) -> LineId {
        let (results, inputs) = (vec![value], vec![input]);
        self.graph.add(Line { opcode, results, inputs, access: None, flags: FlagSet::EMPTY })
    }

    /// What `value` is a copy of, or else itself.
    pub(super) fn original(&self, value: ValueId) -> ValueId {
        let line = self.graph[value].line.map(|line| &self.graph[line]);
        let copy = line.filter(|line| self.cx.name(line.opcode) == "COPY");
        copy.and_then(|copy| as_value(copy.inputs.first()?)).map_or(value, |v| self.original(v))
    }

    /// The instruction of `opcode` that makes `value` as its first result, if there can be one.
    pub(super) fn producer(&mut self, value: ValueId, opcode: OpcodeId) -> Flow<Option<LineId>> {
        let info = self.cx.info(opcode);
        let constant = info.uses.first().map(|first| first.kind);
        let constant = constant
            .filter(|kind| matches!(kind, OperandKind::Constant | OperandKind::FloatConstant));
        let value = if constant.is_some() { self.original(value) } else { value };
        let (ty, line) = (self.graph[value].ty, self.graph[value].line);
        let pins = [Trait::MayLoad, Trait::MayStore, Trait::SideEffects, Trait::Convergent];
        if line != Some(LineId::ROOT) && pins.into_iter().any(|pin| info.has(pin)) {
            return Ok(None);
        } else if let Some(line) = line {
            let is_it = self.graph[line].opcode == opcode && self.graph.position(value) == Some(0);
            return Ok(is_it.then_some(line));
        }
        let Some(kind) = constant else { return self.produce(value, opcode, false) };
        let is_ruled_out = match kind {
            OperandKind::Constant => self.answered(value, Operator::IsConstant, None).is_some(),
            _ => ![16, 32, 64].contains(&ty.size()) || ty.is_pointer(),
        };
        if is_ruled_out || ty.is_vector() {
            return Ok(None);
        }
        self.may_grow()?;
        let int = self.any_constant(kind, ty.size())?;
        Ok(Some(self.define(value, opcode, int)))
    }

    /// Gives `value` each instruction of `opcode` that can make it, at its first result or at `any`.
    pub(super) fn produce(
        &mut self,
        value: ValueId,
        opcode: OpcodeId,
        any: bool,
    ) -> Flow<Option<LineId>> {
        self.may_grow()?;
        let Value { ty, bank, .. } = self.graph[value];
        let shapes = self.plan.producers(self.root, opcode, ty, bank);
        let shapes: Vec<_> = shapes.filter(|each| !(each.1 & self.machines).is_empty()).collect();
        if shapes.is_empty() {
            return Ok(None);
        }
        let (shape, machines) = shapes[self.choose(shapes.len())?];
        self.machines = self.machines & *machines;
        let position = if any { self.choose(shape.results.len())? } else { 0 };
        self.add_shape(shape, Some((position, value))).map(Some)
    }

    /// The integer that `value` is. If nothing makes it yet, it becomes any constant.
    pub(super) fn constant(&mut self, value: ValueId) -> Flow<Option<Item<'r>>> {
        let line = self.producer(value, self.cx.generic("G_CONSTANT"))?;
        Ok(line.and_then(|line| self.graph[line].inputs.first().cloned()))
    }

    /// The condition that two values are one. They are made so if they `must`, and else both ways.
    pub(super) fn unify(&mut self, a: ValueId, b: ValueId, must: bool) -> Flow<Term> {
        let graph = &self.graph;
        let (a, b) = (graph.resolve(a), graph.resolve(b));
        let (a, b) = if graph[a].line.is_none() { (a, b) } else { (b, a) };
        let lines = graph[a].line.zip(graph[b].line).map(|(x, y)| (&graph[x], &graph[y]));
        let differ = (graph[a].ty, graph[a].bank) != (graph[b].ty, graph[b].bank)
            || graph.depends_on(a, b)
            || graph.depends_on(b, a)
            || lines.is_some_and(|(x, y)| {
                x.opcode != y.opcode || graph.position(a) != graph.position(b)
            });
        if a == b || differ {
            return Ok(self.terms.truth(a == b));
        }
        let inputs = lines.map(|(x, y)| [x, y].map(|line| Datum::List(line.inputs[..].into())));
        self.may_grow()?;
        if !must && self.choose(2)? == 1 {
            return Ok(self.terms.truth(false));
        }
        if let Some([x, y]) = inputs {
            let same = self.same(&x, &y, true)?;
            let guard = std::mem::replace(&mut self.guard, self.terms.truth(true));
            let assumed = self.assume(same);
            self.guard = guard;
            assumed?;
        }
        let (a, b) = (self.graph.resolve(a), self.graph.resolve(b));
        if a != b {
            self.graph.values[a.0].same_as = Some(b);
        }
        Ok(self.terms.truth(true))
    }
}
