//! Makes up the instructions that a pattern asks for above a root, at random. What comes of it is
//! only likely to match: the matcher has the last word.

use fastrand::Rng;
use rustc_hash::FxHashMap;
use tblgen_runtime::rules::{
    Datum, Evaluator, Expr, Flag, FlagSet, NoProgram, OperandMatcher, Operator, Pattern, Query,
    Rule, Test, float_bits,
};
use tblgen_runtime::{OpcodeId, OperandKind, RegBankId, Trait, Ty};

use super::banks::WORD;
use super::context::Context;
use super::examples::Case;
use super::machines::Machines;
use super::shape::{Inst, Operand, Shape, Value};
use super::sketch::{Known, LineId, Sketch, ValueId, signed};
use super::walk::{Mention, Walk};
use super::world::{Assumptions, Fact};

/// The instructions that may make a value, by opcode and by the value's type and bank.
pub(super) type Producers<'s> =
    FxHashMap<(OpcodeId, Ty, Option<RegBankId>), Vec<(&'s Shape, Case<'s>)>>;

/// Where an operand is: a line, and a position among its inputs.
type Place = (LineId, usize);

/// The operand that each name stands for.
type Names<'r> = Vec<(&'r str, Place)>;

/// The numbers that a rule's text mentions, near which its conditions change their minds.
#[derive(Default)]
pub(super) struct Numbers<'r> {
    integers: Vec<i128>,
    floats: Vec<&'r str>,
}

impl<'r> Numbers<'r> {
    pub(super) fn of(rule: &Rule<'r>) -> Self {
        let mut numbers = Self { integers: vec![0, 1, 2], floats: vec!["0.0", "1.0", "2.0"] };
        Walk::new(|mention| match mention {
            Mention::Expr(Expr::Int(int)) => numbers.integers.push(int.into()),
            Mention::Expr(Expr::Text(text)) => {
                numbers.floats.extend(float_bits(64, text).and(Some(text)))
            }
            _ => {}
        })
        .head(rule);
        numbers.integers.sort_unstable();
        numbers.integers.dedup();
        numbers
    }
}

pub(super) struct Grower<'a, 'r> {
    pub(super) cx: &'a Context<'r>,
    pub(super) producers: &'a Producers<'a>,
    pub(super) numbers: &'a Numbers<'r>,
    pub(super) random: &'a mut Rng,
    pub(super) sketch: Sketch,
    /// Those that have all the instructions so far.
    pub(super) machines: Machines,
    pub(super) assumed: Assumptions,
}

impl<'r> Grower<'_, 'r> {
    /// Grows the inputs of `root`, and gives those that stay open something to be known by.
    pub(super) fn grow_root(&mut self, root: LineId, pattern: Pattern<'r>) -> Option<()> {
        self.inputs(root, innermost_inputs(pattern), &mut Names::new())?;
        self.sketch[root].inst.results.clone().iter().for_each(|&v| self.sketch[v].escapes = true);
        // Half the examples stay plain, which makes for plain witnesses.
        if self.random.bool() {
            self.sketch[root]
                .inst
                .used()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|v| self.furnish(v));
        }
        Some(())
    }

    fn furnish(&mut self, value: ValueId) {
        let (ty, line) = (self.sketch[value].value.ty, self.sketch[value].line);
        if let Some(line) = line {
            let info = self.cx.info(self.sketch[line].inst.opcode);
            if info.has(Trait::Elementwise) && !info.has(Trait::Artifact) && self.random.bool() {
                self.sketch[line].flags =
                    Flag::ALL.iter().fold(FlagSet::EMPTY, |all, &f| all.with(f));
            }
            let inputs: Vec<_> = self.sketch[line].inst.used().collect();
            return inputs.into_iter().for_each(|input| self.furnish(input));
        }
        let size = ty.size();
        let count = [size - 1, size / 2 + 1, size / 4 + 1, size - size / 4][self.random.usize(..4)];
        match self.random.u8(..10) {
            _ if ty.is_vector() || !(1..size).contains(&count) => {}
            0..3 => self.sketch[value].known = Known::LeadingZeros(count),
            3..5 => self.sketch[value].known = Known::SignBits(count),
            5 => self.sketch[value].known = Known::TrailingZeros(count),
            // A witness sets them with a `G_OR`, which every stage can take on a word.
            6 if ty == Ty::scalar(WORD) => self.sketch[value].known = Known::TrailingOnes(count),
            7 | 8 => {
                let int = self.integer(size);
                self.sketch.make_constant(self.cx, value, int);
            }
            _ => {}
        }
    }

    fn integer(&mut self, size: u32) -> i128 {
        let mentioned = self.numbers.integers[self.random.usize(..self.numbers.integers.len())];
        let bit = |random: &mut Rng| 1_i128 << random.u32(..size.min(64));
        let int = match self.random.u8(..10) {
            0..3 => mentioned,
            3 => mentioned + self.random.i128(-1..=1),
            4 => self.random.i128(..=i128::from(size)).rem_euclid(size.into()),
            5 => bit(self.random),
            6 => bit(self.random) - 1,
            7 => -bit(self.random),
            8 => i128::from(size) - 1,
            _ => self.random.i128(1..5) * 8,
        };
        signed(int, size)
    }

    fn inputs(
        &mut self,
        line: LineId,
        patterns: &[Pattern<'r>],
        names: &mut Names<'r>,
    ) -> Option<()> {
        let inst = &self.sketch[line].inst;
        let described = self.cx.info(inst.opcode).uses;
        let is_list =
            patterns.len() <= described.len() && described.last().is_some_and(|d| d.variadic);
        (is_list || patterns.len() == inst.inputs.len()).then_some(())?;
        let single = &patterns[..patterns.len() - usize::from(is_list)];
        single.iter().enumerate().try_for_each(|(n, &each)| self.operand((line, n), each, names))
    }

    fn operand(&mut self, place: Place, pattern: Pattern<'r>, names: &mut Names<'r>) -> Option<()> {
        let operand = self.sketch[place.0].inst.inputs.get(place.1)?.clone();
        let open = operand.value().filter(|&value| self.sketch[value].line.is_none());
        match (pattern, operand.value()) {
            (Pattern::Bind(name, &inner), _) => {
                match names.iter().find(|each| each.0 == name) {
                    Some(&(_, earlier)) => self.repeat(earlier, place)?,
                    None => names.push((name, place)),
                }
                return self.operand(place, inner, names);
            }
            (Pattern::Is(test, &inner), Some(value)) => {
                passes(self.cx, test, self.sketch[value].value).then_some(())?;
                return self.operand(place, inner, names);
            }
            (Pattern::Int(int), Some(_)) => self.sketch.make_constant(self.cx, open?, int.into()),
            (Pattern::Int(int), None) => self.set(place, Operand::Int(int.into())),
            (Pattern::Predicate(predicate), _) => self.set(place, Operand::Predicate(predicate)),
            (Pattern::Inst(opcode, inputs), Some(value)) => {
                let line = match open {
                    Some(open) => self.produce(open, opcode, inputs)?,
                    None => {
                        self.sketch[value].line.filter(|&l| self.sketch[l].inst.opcode == opcode)?
                    }
                };
                return self.inputs(line, inputs, names);
            }
            (Pattern::Operand(matcher, outputs), _) => {
                return self.case(place, matcher, outputs, names);
            }
            (Pattern::EachElement(&piece), Some(value)) => {
                if !self.sketch[value].value.ty.is_vector() || self.random.u8(..4) == 0 {
                    return self.operand(place, piece, names);
                }
                let line = self.produce(open?, self.cx.generic("G_BUILD_VECTOR"), &[])?;
                self.operand((line, 0), piece, names)?;
                let inputs = &mut self.sketch[line].inst.inputs;
                let first = inputs[0].clone();
                inputs.fill(first);
            }
            _ => {}
        }
        Some(())
    }

    fn set(&mut self, (line, position): Place, operand: Operand<ValueId>) {
        self.sketch[line].inst.inputs[position] = operand;
    }

    /// Makes the operand at `place` the one at `earlier`.
    fn repeat(&mut self, earlier: Place, place: Place) -> Option<()> {
        let [first, second] =
            [earlier, place].map(|at| self.sketch[at.0].inst.inputs[at.1].clone());
        let value = |operand: &Operand<ValueId>| operand.value().map(|id| self.sketch[id].value);
        let feeds_back = |id: ValueId| self.sketch.needed(self.sketch[id].line).contains(&place.0);
        (value(&first) == value(&second) && !first.value().is_some_and(feeds_back)).then_some(())?;
        self.set(place, first);
        Some(())
    }

    fn case(
        &mut self,
        place: Place,
        matcher: &OperandMatcher<'r>,
        patterns: &[Pattern<'r>],
        names: &mut Names<'r>,
    ) -> Option<()> {
        let start = self.random.usize(..matcher.cases.len());
        let before = (self.sketch.clone(), self.machines, names.len());
        matcher.cases.iter().cycle().skip(start).take(matcher.cases.len()).find_map(|case| {
            let mut own = Names::new();
            let outputs =
                if let Expr::Op(Operator::Values, outputs) = case.body { outputs } else { &[] };
            let grown = self.operand(place, case.pattern, &mut own).and_then(|()| {
                outputs.iter().zip(patterns).try_for_each(|(&output, &pattern)| {
                    match (output, pattern) {
                        (Expr::Int(given), Pattern::Int(wanted)) => (given == wanted).then_some(()),
                        (Expr::Var(name), _) => match own.iter().find(|each| each.0 == name) {
                            Some(&(_, place)) => self.operand(place, pattern, names),
                            None => Some(()),
                        },
                        _ => Some(()),
                    }
                })
            });
            if grown.is_none() {
                (self.sketch, self.machines) = (before.0.clone(), before.1);
                names.truncate(before.2);
            }
            grown
        })
    }

    /// Adds an instruction of `opcode` that makes `value`, with inputs of types that suit `patterns`.
    fn produce(
        &mut self,
        value: ValueId,
        opcode: OpcodeId,
        patterns: &[Pattern<'r>],
    ) -> Option<LineId> {
        let Value { ty, bank, .. } = self.sketch[value].value;
        let constant = match self.cx.info(opcode).uses.first().map(|first| first.kind) {
            Some(OperandKind::Constant) => Some(self.integer(ty.size())),
            Some(OperandKind::FloatConstant) => {
                let text = self.numbers.floats[self.random.usize(..self.numbers.floats.len())];
                Some(float_bits(ty.size(), text)?.into())
            }
            _ => None,
        };
        if let Some(int) = constant {
            let inst = Inst::new(opcode, value, &[Operand::Int(int)]);
            return (!ty.is_vector()).then(|| self.sketch.add(inst, FlagSet::EMPTY));
        }
        let all = self.producers.get(&(opcode, ty, bank))?;
        let from_anywhere = all.iter().cycle().skip(self.random.usize(..all.len())).take(all.len());
        let is_possible = |(machines, assumed): Case<'_>| {
            let agrees =
                |new: &(Fact, _)| self.assumed.iter().all(|old| old.0 != new.0 || old == new);
            !(machines & self.machines).is_empty() && assumed.iter().all(agrees)
        };
        let mut present = from_anywhere.filter(|each| is_possible(each.1));
        let &(shape, (machines, assumed)) =
            present.find(|each| suits_inputs(self.cx, each.0, patterns))?;
        self.machines = self.machines & machines;
        self.assumed
            .extend(assumed.iter().filter(|each| matches!(each.0, Fact::Setting(_))).cloned());
        Some(self.sketch.add_shape(self.cx, shape, Some(value)))
    }
}

fn innermost_inputs<'r>(pattern: Pattern<'r>) -> &'r [Pattern<'r>] {
    match pattern {
        Pattern::Bind(_, &inner) | Pattern::Is(_, &inner) => innermost_inputs(inner),
        Pattern::Inst(_, inputs) => inputs,
        _ => &[],
    }
}

/// Whether `shape` has the types and banks that the top of `pattern` tests.
pub(super) fn suits(cx: &Context<'_>, shape: &Shape, pattern: Pattern<'_>) -> bool {
    shape.results.first().is_none_or(|&result| passes_outer_tests(cx, pattern, result))
        && suits_inputs(cx, shape, innermost_inputs(pattern))
}

fn suits_inputs(cx: &Context<'_>, shape: &Shape, patterns: &[Pattern<'_>]) -> bool {
    let is_counted = patterns.len() > cx.info(shape.opcode).uses.len();
    (!is_counted || patterns.len() == shape.inputs.len())
        && shape.inputs.iter().zip(patterns).all(|(input, &pattern)| {
            input.value().is_none_or(|value| passes_outer_tests(cx, pattern, value))
        })
}

fn passes_outer_tests(cx: &Context<'_>, pattern: Pattern<'_>, value: Value) -> bool {
    match pattern {
        Pattern::Bind(_, &inner) => passes_outer_tests(cx, inner, value),
        Pattern::Is(test, &inner) => {
            passes(cx, test, value) && passes_outer_tests(cx, inner, value)
        }
        Pattern::Operand(matcher, _) => {
            matcher.cases.iter().any(|case| passes_outer_tests(cx, case.pattern, value))
        }
        _ => true,
    }
}

/// Whether `value` passes `test` on the first machine or on the last, between which most differ.
fn passes(cx: &Context<'_>, test: Test<'_>, value: Value) -> bool {
    match test {
        Test::Type(ty) => ty == value.ty,
        Test::Bank(bank) => value.bank == Some(bank),
        _ => cx.machines.first().into_iter().chain(cx.machines.last()).any(|machine| {
            let query = Query::new(OpcodeId::new(0), &[], &machine.features);
            Evaluator::new(&query, &mut NoProgram).passes(test, &Datum::Type(value.ty)) != Ok(false)
        }),
    }
}
