//! Matches a rule on a root. The program grows to fit the pattern, each way that it can. Then it is
//! assumed that no rule or case which is tried earlier is sure to match that program.

use std::mem;

use tblgen_runtime::Trait;
use tblgen_runtime::rules::{Datum, EvalError, Expr, OperandMatcher, Operator, Pattern, Rule};

use super::graph::{LineId, as_item, as_value};
use super::path::{Flow, Item, Mode, Path, Stop};
use super::term::Term;
use crate::check::shape::Operand;
use crate::check::sketch::signed;
use crate::check::world::Fact;

/// How far a way has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    #[default]
    Offered,
    FitsPattern,
    MeetsConditions,
    ComesFirst,
}

#[derive(Default)]
struct Matching<'r> {
    /// The cases that would have taken an operand first.
    earlier: Vec<(&'r [Rule<'r>], Item<'r>)>,
    /// Whether a failure may be owed to an order of operands or a case that was not tried.
    is_unsure: bool,
}

impl<'r> Path<'_, 'r> {
    /// Matches `rule` and builds its replacement. `progress` says how far that got.
    pub(super) fn fire(&mut self, rule: &Rule<'r>, progress: &mut Progress) -> Flow<()> {
        let (root, mut matching) = (self.root, Matching::default());
        self.add_shape(&root.shape, None)?;
        let line = &self.graph[LineId::ROOT];
        self.subject.results = line.results.iter().copied().map(as_item).collect();
        let immediate = |(input, given): (&Item<'_>, &Operand<_>)| match (input, given) {
            (&Datum::Int(int), Operand::Int(_)) => Some(int as i64),
            _ => None,
        };
        self.subject.immediates =
            line.inputs.iter().zip(&root.shape.inputs).map(immediate).collect();
        self.fits_root(rule, &mut matching)?.then_some(()).ok_or(Stop::Impossible)?;
        *progress = Progress::FitsPattern;
        self.meets(rule.when)?.then_some(()).ok_or(Stop::Impossible)?;
        for (cases, item) in &matching.earlier {
            for case in *cases {
                self.exclude(|this, matching| this.fits_case(case, item, matching))?;
            }
        }
        (*progress, self.own_premises) = (Progress::MeetsConditions, self.premises.len());
        for &other in root.earlier.iter() {
            let enabled = self.cx.with(other.requires);
            if !(enabled & self.machines).is_empty() {
                self.exclude(|this, matching| {
                    Ok(this.fits_root(other, matching)?
                        && this.meets(other.when)?
                        && this.is_among(enabled)?)
                })?;
            }
        }
        *progress = Progress::ComesFirst;
        let yielded = self.eval(&rule.body)?;
        let values = yielded.items().iter().map(as_value).collect::<Option<Vec<_>>>();
        let values = values.filter(|values| values.len() == root.shape.results.len());
        self.graph.yielded = values.ok_or(EvalError::Malformed)?;
        for (fact, value) in &self.facts {
            if let (&Fact::Flag(flag), Some(_)) = (fact, value) {
                self.graph.lines[0].flags = self.graph.lines[0].flags.with(flag);
            }
        }
        Ok(())
    }

    /// Assumes that `matches` does not hold. Where that cannot be told, nothing is assumed.
    fn exclude(
        &mut self,
        matches: impl FnOnce(&mut Self, &mut Matching<'r>) -> Flow<bool>,
    ) -> Flow<()> {
        self.mode = Mode::Excluding;
        let outcome = self.apart(|this| matches(this, &mut Matching::default()));
        self.mode = Mode::Growing;
        let condition = mem::replace(&mut self.guard, self.terms.truth(true));
        match outcome {
            Ok(true) => {
                let fails = self.terms.not(condition);
                self.assume(fails)
            }
            Err(stop @ Stop::Interrupted(_)) => Err(stop),
            _ => Ok(()),
        }
    }

    /// Makes the match depend on `condition`, and tells whether that may hold.
    fn depend_on(&mut self, condition: Term) -> Flow<bool> {
        match self.mode {
            _ if self.terms.is_zero(condition) => return Ok(false),
            Mode::Growing => self.assume(condition)?,
            _ => self.guard = self.terms.and(self.guard, condition),
        }
        Ok(true)
    }

    fn meets(&mut self, conditions: &[Expr<'r>]) -> Flow<bool> {
        for condition in conditions {
            let holds = self.block(std::slice::from_ref(condition))?;
            let holds = self.condition_term(&holds);
            if !self.depend_on(holds)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn fits_root(&mut self, rule: &Rule<'r>, matching: &mut Matching<'r>) -> Flow<bool> {
        match (rule.pattern, self.subject.results.first().cloned()) {
            (pattern, Some(result)) => self.fits(pattern, &result, matching),
            (Pattern::Inst(opcode, inputs), None) if opcode == self.subject.opcode => {
                self.fits_inputs(LineId::ROOT, inputs, matching)
            }
            _ => Ok(false),
        }
    }

    fn fits_case(
        &mut self,
        case: &Rule<'r>,
        item: &Item<'r>,
        matching: &mut Matching<'r>,
    ) -> Flow<bool> {
        Ok(self.fits(case.pattern, item, matching)? && self.meets(case.when)?)
    }

    fn fits_all<'i>(
        &mut self,
        pairs: impl Iterator<Item = (&'i Pattern<'r>, &'i Item<'r>)>,
        matching: &mut Matching<'r>,
    ) -> Flow<bool>
    where
        'r: 'i,
    {
        for (&pattern, item) in pairs {
            if !self.fits(pattern, item, matching)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn fits(
        &mut self,
        pattern: Pattern<'r>,
        item: &Item<'r>,
        matching: &mut Matching<'r>,
    ) -> Flow<bool> {
        Ok(match (pattern, as_value(item)) {
            (Pattern::Any, _) => true,
            (_, _) if matches!(item, Datum::Register(_)) => false,
            (Pattern::Bind(name, &inner), _) => {
                let Some(bound) = self.get(name) else {
                    self.names.push((name, item.clone()));
                    return self.fits(inner, item, matching);
                };
                let same = self.same(&bound, item, true)?;
                self.depend_on(same)? && self.fits(inner, item, matching)?
            }
            (Pattern::Is(test, &inner), _) => {
                self.passes(test, item)? && self.fits(inner, item, matching)?
            }
            (Pattern::Int(int), Some(value)) => {
                let (int, source) = (int.into(), self.original(value));
                let (ty, is_open) = (self.graph[source].ty, self.graph[source].line.is_none());
                if ty.is_vector() || signed(int, ty.size()) != int {
                    return Ok(false);
                } else if is_open && self.mode == Mode::Growing {
                    self.make_constant(source, Datum::Int(int));
                }
                let Some(constant) = self.constant(value)? else { return Ok(false) };
                self.fits(pattern, &constant, matching)?
            }
            (Pattern::Int(int), None) => {
                let same = self.same(item, &Datum::Int(int.into()), true)?;
                self.depend_on(same)?
            }
            (Pattern::Predicate(predicate), _) => *item == Datum::Predicate(predicate),
            (Pattern::Inst(opcode, inputs), Some(value)) => match self.producer(value, opcode)? {
                Some(line) => self.fits_inputs(line, inputs, matching)?,
                None => false,
            },
            (Pattern::Operand(matcher, patterns), _) => {
                let Some(outputs) = self.take_apart(matcher, item, matching)? else {
                    return Ok(false);
                };
                self.fits_all(patterns.iter().zip(&outputs), matching)?
            }
            (Pattern::EachElement(_), Some(_)) => {
                return Err(Stop::Unknown("`each_element` matches too many shapes".to_owned()));
            }
            _ => false,
        })
    }

    fn fits_inputs(
        &mut self,
        line: LineId,
        patterns: &[Pattern<'r>],
        matching: &mut Matching<'r>,
    ) -> Flow<bool> {
        let (info, mut items) =
            (self.cx.info(self.graph[line].opcode), self.graph[line].inputs.clone());
        let variadic = info.uses.iter().position(|operand| operand.variadic);
        if let Some(first) =
            variadic.filter(|&at| patterns.len() <= info.uses.len() && at <= items.len())
        {
            let rest = items.drain(first..).collect();
            items.push(Datum::List(rest));
        }
        if items.len() != patterns.len() {
            return Ok(false);
        } else if !info.has(Trait::Commutative) || items.len() < 2 {
            return self.fits_all(patterns.iter().zip(&items), matching);
        }
        if self.mode == Mode::Growing {
            // The other order is another program only if the two inputs differ already.
            let looks = |item| as_value(item).map(|v| (self.graph[v].bank, self.graph[v].line));
            if looks(&items[0]) != looks(&items[1]) && self.choose(2)? == 1 {
                items.swap(0, 1);
            }
            return self.fits_all(patterns.iter().zip(&items), matching);
        }
        matching.is_unsure = true;
        let (bound, guard) = (self.names.len(), self.guard);
        match self.fits_all(patterns.iter().zip(&items), matching) {
            Ok(false) | Err(Stop::Undetermined) => {}
            outcome => return outcome,
        }
        self.names.truncate(bound);
        self.guard = guard;
        items.swap(0, 1);
        self.fits_all(patterns.iter().zip(&items), matching)
    }

    /// The outputs of the case of `matcher` that takes `item`.
    fn take_apart(
        &mut self,
        matcher: &OperandMatcher<'r>,
        item: &Item<'r>,
        matching: &mut Matching<'r>,
    ) -> Flow<Option<Vec<Item<'r>>>> {
        let outputs = |this: &mut Self, case: &Rule<'r>, matching: &mut Matching<'r>| {
            let Expr::Op(Operator::Values, outputs) = case.body else {
                return Err(EvalError::Malformed.into());
            };
            this.apart(|this| {
                this.fits_case(case, item, matching)?.then(|| this.each(outputs)).transpose()
            })
        };
        if self.mode == Mode::Growing {
            let taken = self.choose(matcher.cases.len())?;
            matching.earlier.push((&matcher.cases[..taken], item.clone()));
            return outputs(self, &matcher.cases[taken], matching);
        }
        let (guard, was_unsure) = (self.guard, matching.is_unsure);
        for case in matcher.cases {
            matching.is_unsure = false;
            if let Some(outputs) = outputs(self, case, matching)? {
                matching.is_unsure |= was_unsure || self.guard != guard;
                return Ok(Some(outputs));
            } else if matching.is_unsure {
                return Err(Stop::Undetermined);
            }
            self.guard = guard;
        }
        matching.is_unsure = was_unsure;
        Ok(None)
    }
}
