//! Patterns as formulas.

use tblgen_runtime::rules::{Operator as Op, Pattern, Rule, Test};
use tblgen_runtime::{OpcodeId, OperandInfo, OperandKind, Trait};

use super::terms::{Constant, Fact, Head};
use super::{Logic, Names, Term};
use crate::check::walk::{Mention, Walk};

/// Nothing is known of a pattern that can match in more ways than this.
const MAX_WAYS: usize = 256;

/// One choice of which commutable instructions are taken the other way round.
#[derive(Clone, Default)]
pub(super) struct Way<'r> {
    pub(super) holds: Vec<Term>,
    pub(super) names: Names<'r>,
}

impl<'r> Logic<'_, 'r> {
    /// The root, as its first result.
    pub(super) fn root(&mut self) -> Term {
        let index = self.cx.info(self.opcode).defs.first().and_then(OperandInfo::type_index);
        let args = [self.terms.make(Head::Fact(Fact::Root), &[]), self.type_at(index.unwrap_or(0))];
        self.terms.make(Head::Value, &args)
    }

    /// That the pattern and the conditions of `rule` hold of `subject`.
    pub(super) fn accepts(&mut self, rule: &Rule<'r>, subject: Term) -> Term {
        let ways = self.ways(rule, subject);
        let each: Vec<_> = ways.iter().map(|way| self.all(&way.holds)).collect();
        let (first, others) = (&ways[0].holds, &ways[1..]);
        // What all ways demand stands on its own too, where it is found without a search.
        let is_common = |part: &&Term| others.iter().all(|way| way.holds.contains(part));
        let mut parts: Vec<_> = first.iter().filter(is_common).copied().collect();
        parts.push(self.any(&each));
        self.all(&parts)
    }

    pub(super) fn ways(&mut self, rule: &Rule<'r>, subject: Term) -> Vec<Way<'r>> {
        let mut ways = vec![Way::default()];
        if self.pattern(rule.pattern, subject, &mut ways).is_none() {
            return vec![Way { holds: vec![self.terms.unknown()], names: Names::new() }];
        }
        for Way { holds, names } in &mut ways {
            holds.extend(rule.when.iter().map(|&condition| self.block(&[condition], names)));
        }
        ways
    }

    /// Adds what `pattern` demands of `subject` to each of `ways`, unless that is too much.
    fn pattern(
        &mut self,
        pattern: Pattern<'r>,
        subject: Term,
        ways: &mut Vec<Way<'r>>,
    ) -> Option<()> {
        self.fuel = self.fuel.checked_sub(1)?;
        let mut demand = |formula| ways.iter_mut().for_each(|way| way.holds.push(formula));
        match pattern {
            Pattern::Any => {}
            Pattern::Bind(name, &inner) => {
                for way in ways.iter_mut() {
                    match way.names.iter().find(|bound| bound.0 == name) {
                        Some(bound) => way.holds.push(self.terms.op(Op::Eq, &[bound.1, subject])),
                        None => way.names.push((name, subject)),
                    }
                }
                return self.pattern(inner, subject, ways);
            }
            Pattern::Is(test, &inner) => {
                demand(self.passes(test, subject));
                return self.pattern(inner, subject, ways);
            }
            Pattern::Int(int) if self.terms[subject].head == Head::Value => {
                demand(self.is_constant(subject));
                let value = self.terms.fact(Fact::Input(0), subject);
                demand(self.terms.equals(value, Constant::Int(int.into())));
            }
            Pattern::Int(int) => demand(self.terms.equals(subject, Constant::Int(int.into()))),
            Pattern::Predicate(wanted) => {
                demand(self.terms.equals(subject, Constant::Predicate(wanted)));
            }
            Pattern::Inst(opcode, inputs) => {
                return self.instruction(opcode, inputs, subject, ways);
            }
            Pattern::Operand(matcher, outputs) => {
                let key = (self.opcode, matcher.name, [subject].into_iter().collect());
                demand(self.calls.get(&key).copied().unwrap_or_else(|| {
                    let cases: Vec<_> =
                        matcher.cases.iter().map(|case| self.accepts(case, subject)).collect();
                    let accepts = self.any(&cases);
                    *self.calls.entry(key).or_insert(accepts)
                }));
                for (position, &output) in outputs.iter().enumerate() {
                    let term = self.terms.fact(Fact::Output(matcher.name, position), subject);
                    self.pattern(output, term, ways)?;
                }
            }
            Pattern::EachElement(&piece) => {
                let known = self.pieces.iter().position(|&each| each == piece);
                let number = known.unwrap_or(self.pieces.len());
                self.pieces.extend(known.is_none().then_some(piece));
                demand(self.terms.fact(Fact::Pieces(number, None), subject));
                for name in names_in(piece) {
                    let term = self.terms.fact(Fact::Pieces(number, Some(name)), subject);
                    self.pattern(Pattern::Bind(name, &Pattern::Any), term, ways)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn instruction(
        &mut self,
        opcode: OpcodeId,
        inputs: &[Pattern<'r>],
        result: Term,
        ways: &mut Vec<Way<'r>>,
    ) -> Option<()> {
        let (info, mut demands) = (self.cx.info(opcode), Vec::new());
        if result != self.root() {
            // Only constants are seen through copies.
            let (is_copy, maker) =
                (self.terms.fact(Fact::IsCopy, result), self.terms.fact(Fact::Maker, result));
            let is_made_so = self.terms.equals(maker, Constant::Opcode(opcode));
            demands = match info.name {
                "COPY" => vec![is_copy],
                "G_CONSTANT" | "G_FCONSTANT" => vec![is_made_so],
                _ => vec![is_made_so, self.terms.not(is_copy)],
            };
        }
        let mut operands: Vec<_> =
            (0..inputs.len()).map(|n| self.input(opcode, result, n)).collect();
        if let Some(first) = info.uses.iter().position(|operand| operand.variadic) {
            let rest = self.terms.fact(Fact::Rest, result);
            if inputs.len() > info.uses.len() {
                let length = self.terms.op(Op::Length, &[rest]);
                demands.push(self.compared(Op::Eq, length, (inputs.len() - first) as u32));
            } else {
                operands[first] = rest;
            }
        }
        ways.iter_mut().for_each(|way| way.holds.extend(&demands));
        let mut swapped = if info.has(Trait::Commutative) { ways.clone() } else { Vec::new() };
        inputs.iter().zip(&operands).try_for_each(|(&a, &b)| self.pattern(a, b, ways))?;
        if !swapped.is_empty() {
            operands.swap(0, 1);
            inputs
                .iter()
                .zip(&operands)
                .try_for_each(|(&a, &b)| self.pattern(a, b, &mut swapped))?;
            ways.extend(swapped);
        }
        (ways.len() <= MAX_WAYS).then_some(())
    }

    /// The input at `position` of the instruction of `opcode` that makes `result`.
    pub(super) fn input(&mut self, opcode: OpcodeId, result: Term, position: usize) -> Term {
        let info = self.cx.info(opcode);
        let fact = if info.name == "COPY" { Fact::Source } else { Fact::Input(position) };
        let place = self.terms.fact(fact, result);
        let ty = match info.use_at(position).map(|operand| operand.kind) {
            Some(OperandKind::Typed(index)) if result == self.root() => self.type_at(index),
            Some(kind @ OperandKind::Typed(index)) => match info.defs.first() {
                Some(def) if def.kind == kind => self.terms.op(Op::TypeOf, &[result]),
                _ => self.terms.fact(Fact::TypeAt(index), result),
            },
            Some(OperandKind::Register(_)) => self.terms.op(Op::TypeOf, &[place]),
            _ => return place,
        };
        self.terms.make(Head::Value, &[place, ty])
    }

    pub(super) fn is_constant(&mut self, value: Term) -> Term {
        let maker = self.terms.fact(Fact::Maker, value);
        self.terms.equals(maker, Constant::Opcode(self.cx.generic("G_CONSTANT")))
    }

    /// That a value or a type passes `test`.
    pub(super) fn passes(&mut self, test: Test<'r>, subject: Term) -> Term {
        let ty = self.terms.op(Op::TypeOf, &[subject]);
        match test {
            Test::Type(wanted) => self.terms.equals(ty, Constant::Type(wanted)),
            Test::Set(set) => self.call(set, &[ty]),
            Test::Bank(wanted) => {
                let bank = self.terms.fact(Fact::Bank, subject);
                self.terms.equals(bank, Constant::Bank(wanted))
            }
            _ => self.terms.unknown(),
        }
    }
}

fn names_in(pattern: Pattern<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    Walk::shallow(|mention| {
        if let Mention::Pattern(Pattern::Bind(name, _)) = mention {
            names.push(name);
        }
    })
    .pattern(pattern);
    names
}
