//! One way through a rule: a shape of program that it matches, and an answer to each question that
//! it asks. The rule is run again for each way, with a trail of the choices to make.

use fastrand::Rng;
use tblgen_runtime::rules::{Access, Datum, EvalError, Flag, FlagSet};
use tblgen_runtime::{OpcodeId, Ty};

use super::claim::{Claim, weakened};
use super::graph::{Graph, ValueId};
use super::meaning::{Run, Symbolic};
use super::plan::{Plan, Root};
use super::solver::{Answer, Solver};
use super::term::{Term, Terms};
use crate::check::context::Context;
use crate::check::machines::Machines;
use crate::check::sketch::signed;
use crate::check::world::{Assumptions, Fact};

/// The effort that goes into telling whether a choice is possible. In doubt it is.
const CHOICE_EFFORT: u32 = 500_000;

/// The most values that are tried for an integer which must be known.
const MAX_VALUES: usize = 2200;

/// The most expressions that one way evaluates, with those of meanings.
const FUEL: u32 = 1 << 22;

/// The most terms that it makes.
const NEW_TERMS: usize = 1 << 17;

/// What the runtime's data cannot hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Held {
    Value(ValueId),
    /// A value in a meaning.
    Bits(Symbolic),
    /// A condition or a signed integer that is not known.
    Test(Term),
    Int(Term),
}

pub(super) type Item<'r> = Datum<'r, Held>;

/// Why a way ends early.
#[derive(Clone, Debug)]
pub(super) enum Stop {
    /// Its choices contradict each other.
    Impossible,
    /// The rule refuses the function, and so builds nothing.
    Refuses,
    /// Whether another rule matches depends on what this one leaves open.
    Undetermined,
    Fails(String),
    /// It is beyond the prover.
    Unknown(String),
    /// The solver has failed, as it may not next time.
    Interrupted(String),
}

impl From<EvalError> for Stop {
    fn from(error: EvalError) -> Self {
        match error {
            EvalError::Unmet => Self::Refuses,
            _ => Self::Fails(error.to_string()),
        }
    }
}

pub(super) type Flow<T> = Result<T, Stop>;

#[derive(Default)]
pub(super) struct Trail {
    /// The options of each choice, and the position of the one that is taken.
    choices: Vec<(Vec<i128>, usize)>,
    passed: usize,
    /// Makes the choices, unless the ways are taken in turn.
    random: Option<Rng>,
}

impl Trail {
    pub(super) fn at_random(seed: u64) -> Self {
        Self { random: Some(Rng::with_seed(seed)), ..Self::default() }
    }

    /// Moves on to the next way, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.passed = 0;
        while let Some((options, taken)) = self.choices.last_mut() {
            *taken += 1;
            if *taken < options.len() {
                return true;
            }
            self.choices.pop();
        }
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The program grows to fit the rule.
    Growing,
    /// The program is as it is, and an earlier rule is tried on it.
    Excluding,
    Meaning,
}

/// The instruction that expressions are about.
#[derive(Clone)]
pub(super) struct Subject<'r> {
    pub(super) opcode: OpcodeId,
    pub(super) types: Vec<Ty>,
    pub(super) results: Vec<Item<'r>>,
    pub(super) immediates: Vec<Option<i64>>,
    pub(super) access: Option<Access<'static>>,
    /// In a meaning. Those of a rule's root are settled as it asks.
    pub(super) flags: FlagSet,
}

pub(super) struct Path<'a, 'r> {
    pub(super) cx: &'a Context<'r>,
    pub(super) plan: &'a Plan<'a, 'r>,
    pub(super) root: &'a Root<'r>,
    pub(super) terms: &'a mut Terms,
    pub(super) solver: &'a mut Solver,
    trail: &'a mut Trail,
    pub(super) machines: Machines,
    pub(super) facts: Assumptions,
    pub(super) premises: Vec<Term>,
    /// How many of them come before those that rule out earlier rules.
    pub(super) own_premises: usize,
    /// What holds wherever the expression at hand is evaluated.
    pub(super) guard: Term,
    variables: u32,
    pub(super) graph: Graph<'r>,
    pub(super) mode: Mode,
    pub(super) subject: Subject<'r>,
    pub(super) names: Vec<(&'r str, Item<'r>)>,
    /// Where the names of the current function start.
    pub(super) scope: usize,
    pub(super) fuel: u32,
    pub(super) most_terms: usize,
    /// The flags of what is being built, and whether it also keeps the subject's.
    pub(super) building: (FlagSet, bool),
    pub(super) run: Run,
}

impl<'a, 'r> Path<'a, 'r> {
    pub(super) fn new(
        plan: &'a Plan<'a, 'r>,
        root: &'a Root<'r>,
        terms: &'a mut Terms,
        solver: &'a mut Solver,
        trail: &'a mut Trail,
    ) -> Self {
        let subject = Subject {
            opcode: root.shape.opcode,
            types: root.shape.types(plan.cx).to_vec(),
            results: Vec::new(),
            immediates: Vec::new(),
            access: root.shape.access,
            flags: FlagSet::EMPTY,
        };
        Self {
            cx: plan.cx,
            plan,
            root,
            guard: terms.truth(true),
            most_terms: terms.len() + NEW_TERMS,
            terms,
            solver,
            trail,
            machines: root.machines,
            facts: root.assumed.clone(),
            premises: Vec::new(),
            own_premises: 0,
            variables: 0,
            graph: Graph::default(),
            mode: Mode::Growing,
            subject,
            names: Vec::new(),
            scope: 0,
            fuel: FUEL,
            building: (FlagSet::EMPTY, false),
            run: Run::default(),
        }
    }

    pub(super) fn variable(&mut self, width: u32) -> Term {
        self.variables += 1;
        self.terms.variable(self.variables, width, false)
    }

    pub(super) fn garbage(&mut self, width: u32) -> Term {
        self.variables += 1;
        self.terms.variable(self.variables, width, true)
    }

    /// One of the options, which are worked out only the first time.
    fn pick(&mut self, options: impl FnOnce(&mut Self) -> Flow<Vec<i128>>) -> Flow<i128> {
        if self.trail.passed == self.trail.choices.len() {
            let options = options(self)?;
            let random = self.trail.random.as_mut().filter(|_| !options.is_empty());
            let taken = random.map_or(0, |random| random.usize(..options.len()));
            self.trail.choices.push((options, taken));
        }
        let (options, taken) = &self.trail.choices[self.trail.passed];
        self.trail.passed += 1;
        options.get(*taken).copied().ok_or(Stop::Impossible)
    }

    /// A number below `count`.
    pub(super) fn choose(&mut self, count: usize) -> Flow<usize> {
        Ok(self.pick(|_| Ok((0..count as i128).collect()))? as usize)
    }

    pub(super) fn assume(&mut self, condition: Term) -> Flow<()> {
        let premise = self.terms.implies(self.guard, condition);
        if self.terms.is_zero(premise) {
            return Err(Stop::Impossible);
        } else if !self.terms.is_ones(premise) && !self.premises.contains(&premise) {
            self.premises.push(premise);
        }
        Ok(())
    }

    /// Whether the premises can hold together with `more`.
    pub(super) fn consult(&mut self, more: &[Term]) -> Flow<Answer> {
        match self.solver.check(self.terms, &[&self.premises, more].concat(), CHOICE_EFFORT) {
            Answer::Failed(why) => Err(Stop::Interrupted(why)),
            answer => Ok(answer),
        }
    }

    /// What substitution leaves of the premises that bear on `more`, unless it shows that they fail.
    fn residue(&mut self, more: Term) -> Option<Vec<Term>> {
        let claim = Claim { premises: [&self.premises[..], &[more]].concat(), sides: [more; 2] };
        Some(claim.sliced(self.terms).simplified(self.terms)?.premises)
    }

    /// Whether `more` may hold beside the premises. In doubt it may.
    fn allows(&mut self, more: Term) -> Flow<bool> {
        let Some(rest) = self.residue(more) else { return Ok(false) };
        let rest = weakened(self.terms, &rest).unwrap_or(rest);
        match self.solver.check(self.terms, &rest, CHOICE_EFFORT) {
            Answer::Failed(why) => Err(Stop::Interrupted(why)),
            answer => Ok(!matches!(answer, Answer::Impossible)),
        }
    }

    /// Settles `condition`, each way that it can be.
    pub(super) fn decide(&mut self, condition: Term) -> Flow<bool> {
        let sides = [self.terms.not(condition), condition];
        let is_known = |side: &Term| self.terms.is_ones(*side) || self.premises.contains(side);
        if let Some(known) = sides.iter().position(is_known) {
            return Ok(known == 1);
        }
        let side = self.pick(|this| {
            let mut possible = Vec::new();
            for (number, side) in (0..).zip(sides) {
                if this.allows(side)? {
                    possible.push(number);
                }
            }
            Ok(possible)
        })?;
        self.premises.push(sides[side as usize]);
        Ok(side == 1)
    }

    /// The values that `term` may have, if its bounds are close.
    fn within_range(&mut self, term: Term) -> Flow<Option<Vec<i128>>> {
        let (least, most) = self.terms.range(term);
        let is_close = &most - &least < MAX_VALUES.into();
        let (true, Ok(least), Ok(most)) = (is_close, least.try_into(), most.try_into()) else {
            return Ok(None);
        };
        let mut values = Vec::new();
        for value in least..=most {
            let is_it = self.terms.equals(term, value);
            values.extend(self.allows(is_it)?.then_some(value));
        }
        Ok(Some(values))
    }

    /// Settles the signed integer `term`, each way that it can be.
    pub(super) fn settle(&mut self, term: Term) -> Flow<i128> {
        let value = self.pick(|this| {
            let many = || Stop::Unknown("a size or an index can have too many values".to_owned());
            let (mut values, mut others) = (Vec::new(), Vec::new());
            if !this.terms.nonlinear(&[term]).is_empty() {
                return this.within_range(term)?.ok_or_else(many);
            }
            while values.len() <= MAX_VALUES {
                let mut model = match this.consult(&others)? {
                    Answer::Possible(model) => model,
                    Answer::Impossible => {
                        values.sort_unstable();
                        values.dedup();
                        return Ok(values);
                    }
                    _ => break,
                };
                for variable in this.terms.variables(&[term]) {
                    let zero = this.terms.int(this.terms.width(variable), 0);
                    model.entry(variable).or_insert(zero);
                }
                let value = this.terms.with(term, &model);
                let int = this.terms.signed_value(value).and_then(|int| int.try_into().ok());
                let found: i128 = int.ok_or_else(many)?;
                // Its neighbours can often be told without the solver.
                let [least, most] = [-1, 1].map(|step| {
                    let run = (1..=MAX_VALUES as i128).map_while(|n| {
                        let next = found.checked_add(n * step)?;
                        let is_next = this.terms.equals(term, next);
                        let fits = signed(next, this.terms.width(term)) == next;
                        (fits && this.residue(is_next)?.is_empty()).then_some(next)
                    });
                    run.last().unwrap_or(found)
                });
                values.extend(least..=most);
                let [least, most] =
                    [least, most].map(|end| this.terms.int(this.terms.width(term), end));
                let (lower, higher) = (this.terms.less(term, least), this.terms.less(most, term));
                others.push(this.terms.or(lower, higher));
            }
            Err(many())
        })?;
        let premise = self.terms.equals(term, value);
        self.premises.push(premise);
        Ok(value)
    }

    /// Whether the machine is one of `some`.
    pub(super) fn is_among(&mut self, some: Machines) -> Flow<bool> {
        let (inside, outside) = (self.machines & some, self.machines - some);
        let is_inside = outside.is_empty() || (!inside.is_empty() && self.choose(2)? == 0);
        self.machines = if is_inside { inside } else { outside };
        Ok(is_inside)
    }

    /// The value of `fact`: its default, or else 1 for a default of 0, and 0 for any other.
    pub(super) fn fact(&mut self, fact: Fact, default: i128) -> Flow<i128> {
        if let Some((_, value)) = self.facts.iter().find(|known| known.0 == fact) {
            return Ok(value.unwrap_or(default));
        }
        let value = (self.choose(2)? == 1).then_some((default == 0).into());
        self.facts.push((fact, value));
        Ok(value.unwrap_or(default))
    }

    pub(super) fn has_flag(&mut self, flag: Flag) -> Flow<bool> {
        match self.mode {
            Mode::Meaning => Ok(self.subject.flags.contains(flag)),
            _ => Ok(self.fact(Fact::Flag(flag), 0)? != 0),
        }
    }

    /// Only the rule at hand may ask for more of the program than is there.
    pub(super) fn may_grow(&self) -> Flow<()> {
        if self.mode == Mode::Growing { Ok(()) } else { Err(Stop::Undetermined) }
    }
}
