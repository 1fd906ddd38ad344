//! Matches patterns. A commutable instruction is tried both ways round, each time with the rest of
//! the pattern and the conditions, so a condition can reject one way and accept the other.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::{Datum, EvalError, Evaluator, Expr, Host, OperandMatcher, Operator, Pattern, Rule};
use crate::{InstrInfo, OpcodeId, Trait};

/// How many casts and merges `each_element` looks through.
const MAX_PIECE_DEPTH: usize = 16;

/// The inputs of an instruction. One that rules cannot speak of is `None`.
pub type Inputs<'r, V> = SmallVec<[Option<Datum<'r, V>>; 4]>;

/// What is still to be matched, the next last.
type Goals<'r, V> = SmallVec<[(Pattern<'r>, Option<Datum<'r, V>>); 4]>;

type Names<'r, V> = Vec<(&'r str, Datum<'r, V>)>;

/// A program in which patterns can be looked for.
pub trait Graph: Host {
    /// An instruction of the program.
    type Inst: Copy;

    /// The instruction that a rule would replace, and its first result.
    fn root(&self) -> (Self::Inst, Option<Self::Value>);
    /// The instruction of `opcode` whose first result is `value`, if a rule may take it in.
    fn producer(&self, value: Self::Value, opcode: OpcodeId) -> Option<Self::Inst>;
    /// The description of the root, or of a producer.
    fn info(&self, inst: Self::Inst) -> &InstrInfo<'_>;
    /// Its inputs, with those of a variadic operand each on its own.
    fn inputs<'r>(&self, inst: Self::Inst) -> Inputs<'r, Self::Value>;
    /// Whether a `G_IMPLICIT_DEF` makes the value.
    fn is_undefined(&self, value: Self::Value) -> bool;
    /// The values whose bits, the lowest first, are those of `value`.
    fn parts(&self, value: Self::Value) -> Option<SmallVec<[Self::Value; 8]>>;
}

impl<'r, G: Graph> Evaluator<'r, '_, G> {
    /// Whether `rule` matches the root and its conditions hold. If so, its names are bound.
    #[doc(hidden)]
    pub fn matches(&mut self, rule: &Rule<'r>) -> Result<bool, EvalError> {
        match (rule.pattern, self.host.root()) {
            (Pattern::Inst(_, inputs), (root, None)) => {
                self.match_inputs(root, inputs, Goals::new(), rule.when)
            }
            (pattern, (_, result)) => {
                self.solve(smallvec![(pattern, result.map(Datum::Value))], rule.when)
            }
        }
    }

    fn solve(
        &mut self,
        mut goals: Goals<'r, G::Value>,
        when: &[Expr<'r>],
    ) -> Result<bool, EvalError> {
        while let Some((pattern, item)) = goals.pop() {
            let item = match (pattern, item) {
                (Pattern::Any, _) => continue,
                (_, None) => return Ok(false),
                (_, Some(item)) => item,
            };
            match (pattern, &item) {
                (Pattern::Bind(name, &inner), _) => {
                    match self.get(name) {
                        Some(bound) if *bound != item => return Ok(false),
                        Some(_) => {}
                        None => self.bind(name, item.clone()),
                    }
                    goals.push((inner, Some(item)));
                }
                (Pattern::Is(test, &inner), _) if self.passes(test, &item)? => {
                    goals.push((inner, Some(item)));
                }
                (Pattern::Int(wanted), &Datum::Int(int)) if int == wanted.into() => {}
                (Pattern::Int(wanted), &Datum::Value(value))
                    if self.host.constant(value) == Some(wanted.into()) => {}
                (Pattern::Predicate(wanted), &Datum::Predicate(given)) if given == wanted => {}
                (Pattern::Inst(opcode, inputs), &Datum::Value(value)) => {
                    return match self.host.producer(value, opcode) {
                        Some(inst) => self.match_inputs(inst, inputs, goals, when),
                        None => Ok(false),
                    };
                }
                (Pattern::Operand(matcher, patterns), _) => {
                    let Some(outputs) = self.take_apart(matcher, &item)? else { return Ok(false) };
                    goals.extend(patterns.iter().copied().zip(outputs.into_iter().map(Some)).rev());
                }
                (Pattern::EachElement(&piece), &Datum::Value(value)) => {
                    let Some(names) = self.each_element(piece, value)? else { return Ok(false) };
                    let bind = |(name, item)| (Pattern::Bind(name, &Pattern::Any), Some(item));
                    goals.extend(names.into_iter().map(bind));
                }
                _ => return Ok(false),
            }
        }
        self.all(when)
    }

    /// Whether `item` matches `pattern`. Only if so are its names bound.
    pub(super) fn fits(&mut self, pattern: Pattern<'r>, item: Option<Datum<'r, G::Value>>) -> bool {
        let bound = self.bound();
        let fits = self.solve(smallvec![(pattern, item)], &[]) == Ok(true);
        if !fits {
            self.unbind(bound);
        }
        fits
    }

    /// The inputs of `inst` as `count` patterns see them. A variadic operand is one list, unless
    /// there are patterns enough for its items.
    pub(super) fn items_for(&self, inst: G::Inst, count: usize) -> Inputs<'r, G::Value> {
        let (info, mut items) = (self.host.info(inst), self.host.inputs(inst));
        let variadic = info.uses.iter().position(|operand| operand.variadic);
        if let Some(first) = variadic.filter(|&at| count <= info.uses.len() && at <= items.len()) {
            let rest = items.drain(first..).collect::<Option<_>>();
            items.push(rest.map(Datum::List));
        }
        items
    }

    fn match_inputs(
        &mut self,
        inst: G::Inst,
        patterns: &[Pattern<'r>],
        goals: Goals<'r, G::Value>,
        when: &[Expr<'r>],
    ) -> Result<bool, EvalError> {
        let is_commutable = self.host.info(inst).has(Trait::Commutative);
        let mut items = self.items_for(inst, patterns.len());
        if items.len() != patterns.len() {
            return Ok(false);
        }
        let bound = self.bound();
        for swapped in [false, true] {
            if swapped && !is_commutable {
                break;
            } else if swapped {
                items.swap(0, 1);
            }
            let mut goals = goals.clone();
            goals.extend(patterns.iter().copied().zip(items.iter().cloned()).rev());
            if self.solve(goals, when)? {
                return Ok(true);
            }
            self.unbind(bound);
        }
        Ok(false)
    }

    /// The outputs of the first case of `matcher` that accepts `item`.
    fn take_apart(
        &mut self,
        matcher: &OperandMatcher<'r>,
        item: &Datum<'r, G::Value>,
    ) -> Result<Option<Vec<Datum<'r, G::Value>>>, EvalError> {
        for case in matcher.cases {
            // Evaluated together, an output that is a list would lose its bounds.
            let Expr::Op(Operator::Values, outputs) = case.body else {
                return Err(EvalError::Malformed);
            };
            let outputs = self.apart(|this| {
                let matched =
                    this.solve(smallvec![(case.pattern, Some(item.clone()))], case.when)?;
                matched
                    .then(|| outputs.iter().map(|output| this.eval(output)).collect())
                    .transpose()
            })?;
            if outputs.is_some() {
                return Ok(outputs);
            }
        }
        Ok(None)
    }

    /// What the names of `pattern` mean, if all the pieces of `whole` match it.
    fn each_element(
        &mut self,
        pattern: Pattern<'r>,
        whole: G::Value,
    ) -> Result<Option<Names<'r, G::Value>>, EvalError> {
        let (mut pending, mut matches, mut has_gaps) = (vec![(whole, 0)], Vec::new(), false);
        while let Some((piece, depth)) = pending.pop() {
            let names = self.apart(|this| {
                let bound = this.bound();
                let matched = this.solve(smallvec![(pattern, Some(Datum::Value(piece)))], &[])?;
                Ok(matched.then(|| this.bound_since(bound).to_vec()))
            })?;
            if let Some(names) = names {
                matches.push(names);
            } else if self.host.is_undefined(piece) {
                has_gaps = true;
            } else if let Some(parts) = self.host.parts(piece).filter(|_| depth < MAX_PIECE_DEPTH) {
                pending.extend(parts.into_iter().rev().map(|part| (part, depth + 1)));
            } else {
                return Ok(None);
            }
        }
        let Some(first) = matches.first() else { return Ok(None) };
        let joined = first.iter().map(|(name, item)| {
            let of_pieces = matches.iter().flatten().filter(|each| each.0 == *name);
            let mut items = of_pieces.map(|each| &each.1);
            let item = if matches!(item.items(), [Datum::Value(_), ..]) {
                (!has_gaps).then(|| Datum::List(items.flat_map(Datum::items).cloned().collect()))
            } else {
                items.all(|other| other == item).then(|| item.clone())
            };
            Some((*name, item?))
        });
        Ok(joined.collect())
    }
}
