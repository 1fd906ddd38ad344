//! Why a row or a rule does not apply.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Narrator;
use super::spell::{commas, predicate_name};
use crate::rules::{
    Datum, Evaluator, Expr, Graph, Host, NoProgram, Operator, Pattern, Query, Row, Rule, Step, Test,
};
use crate::{FeatureId, OpcodeId, Trait};

/// What makes reasons alike. Those that tell least come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An input is not the instruction or the constant that a pattern asks for.
    Input,
    Type,
    Feature,
    Condition,
    /// It fits, but would change nothing.
    Idle,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Why {
    pub(super) kind: Kind,
    pub(super) text: String,
}

impl Why {
    pub(super) fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }
}

const RESULT: &str = "the result";

impl Narrator {
    pub(super) fn why_not_row<A: Copy>(&self, row: &Row<'_, A>, query: &Query<'_>) -> Option<Why> {
        let misfit = || {
            let fails = |&index: &usize| {
                Row::new(()).types(&row.types[..=index]).applies(query) != Ok(true)
            };
            let index = (0..row.types.len()).find(fails)?;
            let tests = self.tests(row.types[index]);
            Some(match query.types.get(index) {
                Some(ty) => Why::new(Kind::Type, format!("type {index} is {ty}, not in {tests}")),
                None => Why::new(Kind::Type, format!("there is no type {index}")),
            })
        };
        (row.applies(query) != Ok(true)).then_some(())?;
        (self.lacking(query, row.requires).or_else(misfit))
            .or_else(|| self.false_condition(&mut Evaluator::new(query, &mut NoProgram), row.when))
    }

    /// For a step whose row applies, and which makes no action of that.
    pub(super) fn idle(&self, step: Step<'_>, query: &Query<'_>) -> Why {
        let index = match step {
            Step::MinScalar(index, _)
            | Step::MaxScalar(index, _)
            | Step::RoundUp(index, _)
            | Step::MaxElements(index, _)
            | Step::Change(_, index, _) => index,
            _ => 0,
        };
        let ty = query.types.get(usize::from(index)).map_or("it".into(), ToString::to_string);
        Why::new(Kind::Idle, format!("`{}` leaves {ty} as it is", self.step(step)))
    }

    pub(super) fn why_not_rule<G: Graph>(
        &self,
        rule: &Rule<'_>,
        query: &Query<'_>,
        graph: &mut G,
    ) -> Option<Why> {
        if let Some(lacking) = self.lacking(query, rule.requires) {
            return Some(lacking);
        }
        (Evaluator::new(query, graph).matches(rule) != Ok(true)).then_some(())?;
        let mut evaluator = Evaluator::new(query, graph);
        if evaluator.matches(&rule.when(&[])) == Ok(true) {
            return self.false_condition(&mut evaluator, rule.when);
        }
        evaluator.unbind(0);
        Some(match (rule.pattern, evaluator.host().root()) {
            (Pattern::Inst(_, inputs), (root, None)) => {
                self.odd_input(&mut evaluator, root, None, inputs)
            }
            (pattern, (_, result)) => {
                self.mismatch(&mut evaluator, pattern, result.map(Datum::Value), RESULT)
            }
        })
    }

    fn lacking(&self, query: &Query<'_>, requires: &[FeatureId]) -> Option<Why> {
        let off = requires.iter().filter(|&&feature| !query.has_all(&[feature]));
        let text = match off.map(|&feature| self.feature(feature)).collect::<Vec<_>>()[..] {
            [] => return None,
            [only] => format!("the feature {only} is off"),
            ref several => format!("the features {} are off", commas(several)),
        };
        Some(Why::new(Kind::Feature, text))
    }

    fn false_condition<'r, H: Host>(
        &self,
        evaluator: &mut Evaluator<'r, '_, H>,
        when: &[Expr<'r>],
    ) -> Option<Why> {
        let verdicts = when.iter().map(|&condition| (condition, evaluator.all(&[condition])));
        let (condition, verdict) = { verdicts }.find(|(_, verdict)| *verdict != Ok(true))?;
        let quote = self.quote(&self.expr(condition));
        if let Err(error) = verdict {
            return Some(Why::new(Kind::Condition, format!("{quote} cannot be decided: {error}")));
        }
        let (part, facts) = self.blame(evaluator, condition);
        let mut text = format!("{quote} is false");
        let is_plain = matches!(part, Expr::Has(_) | Expr::Op(Operator::Not, [Expr::Has(_)]))
            || matches!(part, Expr::Op(_, []));
        if part != condition && !is_plain {
            text += &format!(", at {}", self.quote(&self.expr(part)));
        }
        if !facts.is_empty() {
            text += &format!(": {}", commas(facts));
        }
        Some(Why::new(Kind::Condition, text))
    }

    /// The innermost part that makes `condition` false, and what that looked at.
    fn blame<'r, H: Host>(
        &self,
        evaluator: &mut Evaluator<'r, '_, H>,
        condition: Expr<'r>,
    ) -> (Expr<'r>, Vec<String>) {
        use Operator::{And, Choose, Eq, Ge, Gt, Le, Lt, Ne, Not};
        let state = |id, state| [format!("the feature {} is {state}", self.feature(id))].into();
        let inner = match condition {
            Expr::Has(feature) => return (condition, state(feature, "off")),
            Expr::Op(Not, &[Expr::Has(feature)]) => return (condition, state(feature, "on")),
            Expr::Is(Test::Type(_) | Test::Set(_), subject) => {
                return (condition, self.fact(evaluator, subject).into_iter().collect());
            }
            Expr::Op(Eq | Ne | Lt | Le | Gt | Ge, sides) => {
                let facts = sides.iter().filter_map(|side| self.fact(evaluator, side));
                return (condition, facts.collect());
            }
            Expr::Op(And, parts) => {
                let part = parts.iter().find(|&&part| evaluator.all(&[part]) == Ok(false));
                part.map(|&part| self.blame(evaluator, part))
            }
            Expr::Op(Choose, &[test, yes, no]) => {
                let arm = if evaluator.all(&[test]) == Ok(true) { yes } else { no };
                Some(self.blame(evaluator, arm))
            }
            Expr::Block([steps @ .., last]) => {
                let is_ready = steps.iter().all(|step| evaluator.eval(step).is_ok());
                is_ready.then(|| self.blame(evaluator, *last))
            }
            Expr::Call(function, args) => {
                let args: Option<Vec<_>> = args.iter().map(|a| evaluator.eval(a).ok()).collect();
                args.map(|args| {
                    evaluator.apart(|inside| {
                        function.params.iter().zip(args).for_each(|(n, arg)| inside.bind(n, arg));
                        self.blame(inside, function.body)
                    })
                })
            }
            _ => None,
        };
        inner.unwrap_or((condition, Vec::new()))
    }

    /// What `expr` yields, unless that is plain to see.
    fn fact<'r, H: Host>(
        &self,
        evaluator: &mut Evaluator<'r, '_, H>,
        expr: &Expr<'r>,
    ) -> Option<String> {
        let value = match evaluator.eval(expr).ok()? {
            _ if matches!(expr, Expr::Int(_) | Expr::Type(_) | Expr::Predicate(_)) => return None,
            // What a host answers for the count of uses that it does not know.
            Datum::Int(int) if int == u32::MAX.into() && is_use_count(expr) => "not known".into(),
            Datum::Int(int) => int.to_string(),
            Datum::Type(ty) => ty.to_string(),
            Datum::Predicate(predicate) => predicate_name(predicate),
            _ => return None,
        };
        Some(format!("{} is {value}", self.quote(&self.expr(*expr))))
    }

    /// The part of `pattern` that `item` does not match. `subject` is what to call the item.
    fn mismatch<'r, G: Graph>(
        &self,
        evaluator: &mut Evaluator<'r, '_, G>,
        pattern: Pattern<'r>,
        item: Option<Datum<'r, G::Value>>,
        subject: &str,
    ) -> Why {
        let (kind, predicate) = match (pattern, item) {
            (Pattern::Bind(name, &inner), Some(item)) => {
                if evaluator.get(name).is_some_and(|bound| *bound != item) {
                    return Why::new(Kind::Input, format!("{subject} is not the same as ${name}"));
                }
                evaluator.bind(name, item.clone());
                let name = format!("${name}");
                let subject = if subject == RESULT { subject } else { &name };
                return self.mismatch(evaluator, inner, Some(item), subject);
            }
            (Pattern::Is(test, &inner), Some(item))
                if evaluator.passes(test, &item) == Ok(true) =>
            {
                return self.mismatch(evaluator, inner, Some(item), subject);
            }
            (Pattern::Is(test, _), Some(Datum::Value(value))) => {
                let (host, wanted) = (evaluator.host(), self.test(test));
                let ty = host.type_of(value).map_or("of no type".into(), |ty| ty.to_string());
                let bank = host.bank_of(value).map_or("no bank", |bank| self.bank(bank));
                let predicate = match test {
                    Test::Type(wanted) => format!("is {ty}, not {wanted}"),
                    Test::Set(_) => format!("is {ty}, not in {wanted}"),
                    Test::Bank(_) => format!("is in {bank}, not {wanted}"),
                };
                (Kind::Type, predicate)
            }
            (Pattern::Inst(opcode, inputs), Some(Datum::Value(value))) => {
                if let Some(inst) = evaluator.host().producer(value, opcode) {
                    let within = (subject != RESULT).then_some(opcode);
                    return self.odd_input(evaluator, inst, within, inputs);
                }
                (Kind::Input, format!("does not match {}", self.quote(&self.pattern(pattern))))
            }
            (Pattern::Int(wanted), Some(Datum::Int(int))) => {
                (Kind::Input, format!("is {int}, not {wanted}"))
            }
            (Pattern::Int(wanted), _) => (Kind::Input, format!("is not the constant {wanted}")),
            (Pattern::Predicate(wanted), Some(Datum::Predicate(given))) => {
                let [given, wanted] = [given, wanted].map(predicate_name);
                (Kind::Input, format!("is {given}, not {wanted}"))
            }
            (_, None) => (Kind::Input, "is an operand that rules cannot see".into()),
            _ => (Kind::Input, format!("does not match {}", self.quote(&self.pattern(pattern)))),
        };
        Why::new(kind, format!("{subject} {predicate}"))
    }

    /// The first input of `inst` that does not match, the way round that gets furthest. `within`
    /// is its opcode, unless it is the root.
    fn odd_input<'r, G: Graph>(
        &self,
        evaluator: &mut Evaluator<'r, '_, G>,
        inst: G::Inst,
        within: Option<OpcodeId>,
        patterns: &[Pattern<'r>],
    ) -> Why {
        let of =
            within.map(|opcode| format!(" of the {}", self.opcode(opcode))).unwrap_or_default();
        let items = evaluator.items_for(inst, patterns.len());
        if items.len() != patterns.len() {
            let (given, wanted) = (items.len(), patterns.len());
            return Why::new(Kind::Input, format!("there are {given} inputs{of}, not {wanted}"));
        }
        let commutes = evaluator.host().info(inst).has(Trait::Commutative) && items.len() >= 2;
        let source = |n: usize, swapped: bool| if swapped && n < 2 { 1 - n } else { n };
        let bound = evaluator.bound();
        let mut reach = |swapped: bool| {
            evaluator.unbind(bound);
            let fits = |&n: &usize| evaluator.fits(patterns[n], items[source(n, swapped)].clone());
            (0..patterns.len()).take_while(fits).count()
        };
        let swapped = commutes && reach(true) > reach(false);
        let odd = reach(swapped);
        let Some(&pattern) = patterns.get(odd) else {
            return Why::new(Kind::Input, format!("the inputs{of} do not match together"));
        };
        let position = source(odd, swapped);
        let subject = format!("input {}{of}", position + 1);
        self.mismatch(evaluator, pattern, items[position].clone(), &subject)
    }
}

fn is_use_count(expr: &Expr<'_>) -> bool {
    matches!(expr, Expr::Op(Operator::UseCount, _))
}
