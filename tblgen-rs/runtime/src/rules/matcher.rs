//! Matches patterns. A commutable instruction is tried both ways round, each time with the rest of
//! the pattern and the conditions, so a condition can reject one way and accept the other.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::eval::Arguments;
use super::{Datum, EvalError, Evaluator, Expr, Host, OperandMatcher, Operator, Pattern, Rule};
use crate::{InstrInfo, OpcodeId, Trait};

/// How many casts and merges `each_element` looks through.
const MAX_PIECE_DEPTH: usize = 16;

/// The inputs of an instruction. One that rules cannot speak of is `None`.
pub type Inputs<'r, V> = SmallVec<[Option<Datum<'r, V>>; 4]>;

/// What is still to be matched. Its links are on the call stack, so trying another way copies nothing.
#[derive(Clone, Copy)]
enum Rest<'s, 'r, V> {
    Conditions(&'s [Expr<'r>]),
    Inputs(&'s [Pattern<'r>], &'s [Option<Datum<'r, V>>], &'s Self),
    Outputs(&'s [Pattern<'r>], &'s [Datum<'r, V>], &'s Self),
}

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
        let rest = Rest::Conditions(rule.when);
        match (&rule.pattern, self.host.root()) {
            (Pattern::Inst(_, inputs), (root, None)) => self.match_inputs(root, inputs, &rest),
            (pattern, (_, result)) => self.solve(pattern, result.map(Datum::Value).as_ref(), &rest),
        }
    }

    /// Whether `item` matches `pattern`, in a way that lets the `rest` match too.
    fn solve(
        &mut self,
        mut pattern: &Pattern<'r>,
        item: Option<&Datum<'r, G::Value>>,
        rest: &Rest<'_, 'r, G::Value>,
    ) -> Result<bool, EvalError> {
        let Some(item) = item else {
            return if matches!(pattern, Pattern::Any) { self.resume(rest) } else { Ok(false) };
        };
        loop {
            let is_met = match (pattern, item) {
                (Pattern::Any, _) => true,
                (&Pattern::Bind(name, inner), _) if self.unify(name, item) => {
                    pattern = inner;
                    continue;
                }
                (&Pattern::Is(test, inner), _) if self.passes(test, item)? => {
                    pattern = inner;
                    continue;
                }
                (&Pattern::Int(wanted), &Datum::Int(int)) => int == wanted.into(),
                (&Pattern::Int(wanted), &Datum::Value(value)) => {
                    self.host.constant(value) == Some(wanted.into())
                }
                (Pattern::Predicate(wanted), Datum::Predicate(given)) => given == wanted,
                (&Pattern::Inst(opcode, inputs), &Datum::Value(value)) => {
                    let Some(inst) = self.host.producer(value, opcode) else { return Ok(false) };
                    return self.match_inputs(inst, inputs, rest);
                }
                (Pattern::Operand(matcher, patterns), _) => {
                    return self.match_outputs(matcher, item, patterns, rest);
                }
                (Pattern::EachElement(piece), &Datum::Value(value)) => {
                    let names = self.each_element(piece, value)?;
                    names.is_some_and(|all| {
                        all.iter().rev().all(|(name, item)| self.unify(name, item))
                    })
                }
                _ => false,
            };
            return if is_met { self.resume(rest) } else { Ok(false) };
        }
    }

    fn resume(&mut self, mut rest: &Rest<'_, 'r, G::Value>) -> Result<bool, EvalError> {
        loop {
            return match *rest {
                Rest::Conditions(when) => self.all(when),
                Rest::Inputs([pattern, patterns @ ..], [item, items @ ..], then) => {
                    self.solve(pattern, item.as_ref(), &Rest::Inputs(patterns, items, then))
                }
                Rest::Outputs([pattern, patterns @ ..], [item, items @ ..], then) => {
                    self.solve(pattern, Some(item), &Rest::Outputs(patterns, items, then))
                }
                Rest::Inputs(.., then) | Rest::Outputs(.., then) => {
                    rest = then;
                    continue;
                }
            };
        }
    }

    /// Binds `name` to `item`, or tells whether it already stands for that.
    fn unify(&mut self, name: &'r str, item: &Datum<'r, G::Value>) -> bool {
        if let Some(bound) = self.get(name) {
            return bound == item;
        }
        self.bind(name, item.clone());
        true
    }

    /// Whether `item` matches `pattern`. Only if so are its names bound.
    pub(super) fn fits(&mut self, pattern: Pattern<'r>, item: Option<Datum<'r, G::Value>>) -> bool {
        let bound = self.bound();
        let fits = self.solve(&pattern, item.as_ref(), &Rest::Conditions(&[])) == Ok(true);
        if !fits {
            self.unbind(bound);
        }
        fits
    }

    /// The inputs of `inst` as `count` patterns see them. A variadic operand is one list, unless
    /// there are patterns enough for its items.
    #[inline]
    pub(super) fn items_for(&self, inst: G::Inst, count: usize) -> Inputs<'r, G::Value> {
        let (info, mut items) = (self.host.info(inst), self.host.inputs(inst));
        let variadic = info.uses.iter().position(|operand| operand.variadic);
        if let Some(first) = variadic.filter(|&at| count <= info.uses.len() && at <= items.len()) {
            let rest = items.drain(first..).collect::<Option<_>>();
            items.push(rest.map(Datum::List));
        }
        items
    }

    #[inline(never)]
    fn match_inputs(
        &mut self,
        inst: G::Inst,
        patterns: &[Pattern<'r>],
        rest: &Rest<'_, 'r, G::Value>,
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
            if self.resume(&Rest::Inputs(patterns, &items, rest))? {
                return Ok(true);
            }
            self.unbind(bound);
        }
        Ok(false)
    }

    /// Whether the outputs of the first case of `matcher` that accepts `item` match `patterns`.
    #[inline(never)]
    fn match_outputs(
        &mut self,
        matcher: &OperandMatcher<'r>,
        item: &Datum<'r, G::Value>,
        patterns: &[Pattern<'r>],
        rest: &Rest<'_, 'r, G::Value>,
    ) -> Result<bool, EvalError> {
        let mut data = Arguments::new();
        for case in matcher.cases {
            // Evaluated together, an output that is a list would lose its bounds.
            let Expr::Op(Operator::Values, outputs) = case.body else {
                return Err(EvalError::Malformed);
            };
            let accepts = self.apart(|this| {
                let accepts =
                    this.solve(&case.pattern, Some(item), &Rest::Conditions(case.when))?;
                if accepts { this.each(outputs, &mut data).map(|()| true) } else { Ok(false) }
            })?;
            if accepts {
                return self.resume(&Rest::Outputs(patterns, &data, rest));
            }
        }
        Ok(false)
    }

    /// What the names of `pattern` mean, if all the pieces of `whole` match it.
    #[inline(never)]
    fn each_element(
        &mut self,
        pattern: &Pattern<'r>,
        whole: G::Value,
    ) -> Result<Option<Names<'r, G::Value>>, EvalError> {
        let (mut pending, mut matches, mut has_gaps) = (vec![(whole, 0)], Vec::new(), false);
        while let Some((piece, depth)) = pending.pop() {
            let names = self.apart(|this| {
                let bound = this.bound();
                let matched =
                    this.solve(pattern, Some(&Datum::Value(piece)), &Rest::Conditions(&[]))?;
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
