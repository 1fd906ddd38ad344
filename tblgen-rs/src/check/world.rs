//! The circumstances of one run of the tables, which are settled only as rules ask about them.
//!
//! A run starts with a set of machines and no assumptions. Each question that is still open has two
//! answers, and `explore` repeats the run until it has had every combination. So what no rule asks
//! about costs nothing, and processors that differ only in that share a run.

use std::cell::{Cell, RefCell};

use tblgen_runtime::FeatureId;
use tblgen_runtime::rules::{Circumstances, Flag, Question};

use super::machines::Machines;

/// The most runs of one exploration.
pub(crate) const MAX_RUNS: usize = 1024;

/// What may be otherwise than by default.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fact {
    Setting(Box<str>),
    Flag(Flag),
    Volatile,
    Invariant,
    AccessFlag(Box<str>),
    /// Nothing reads this result of the root.
    Unused(usize),
    /// The root's first result decides the branch that ends its block.
    DecidesBranch,
    /// A hook or an analysis has given an answer that a witness cannot make it give.
    Guessed,
}

/// A fact that was asked about, with its value unless that is the default.
pub(crate) type Assumption = (Fact, Option<i128>);
pub(crate) type Assumptions = Vec<Assumption>;

#[derive(Debug)]
enum Answers {
    /// Those given so far, and how many of them this run has had.
    InTurn(Vec<bool>, usize),
    AtRandom(fastrand::Rng),
}

#[derive(Debug)]
pub(crate) struct World<'c> {
    /// For each feature, the machines that have it.
    having: &'c [Machines],
    machines: Cell<Machines>,
    assumed: RefCell<Assumptions>,
    answers: RefCell<Answers>,
}

impl<'c> World<'c> {
    fn new(having: &'c [Machines], machines: Machines, answers: Answers) -> Self {
        let (machines, answers) = (machines.into(), answers.into());
        Self { having, machines, assumed: RefCell::default(), answers }
    }

    /// One in which all that is not `assumed` takes its first answer, which is the default.
    pub(crate) fn settled(having: &'c [Machines], on: Machines, assumed: Assumptions) -> Self {
        Self { assumed: assumed.into(), ..Self::new(having, on, Answers::InTurn(Vec::new(), 0)) }
    }

    /// One in which all that is not `assumed` is answered at random.
    pub(crate) fn random(
        having: &'c [Machines],
        on: Machines,
        assumed: Assumptions,
        seed: u64,
    ) -> Self {
        let answers = Answers::AtRandom(fastrand::Rng::with_seed(seed));
        Self { assumed: assumed.into(), ..Self::new(having, on, answers) }
    }

    /// Calls `run` for each combination of answers, and tells whether `MAX_RUNS` were enough.
    pub(crate) fn explore(
        having: &'c [Machines],
        on: Machines,
        mut run: impl FnMut(&Self),
    ) -> bool {
        let mut given = Vec::new();
        for _ in 0..MAX_RUNS {
            let world = Self::new(having, on, Answers::InTurn(given, 0));
            run(&world);
            let Answers::InTurn(answers, _) = world.answers.into_inner() else { break };
            let Some(last) = answers.iter().rposition(|&answer| !answer) else { return true };
            given = answers;
            given.truncate(last);
            given.push(true);
        }
        false
    }

    /// The machines that fit the answers so far.
    pub(crate) fn machines(&self) -> Machines {
        self.machines.get()
    }

    pub(crate) fn assumptions(&self) -> Assumptions {
        self.assumed.borrow().clone()
    }

    /// Whether some machine has all of `features`. This settles nothing.
    pub(crate) fn may_have(&self, features: &[FeatureId]) -> bool {
        let narrow = |machines, feature: &FeatureId| machines & self.having[feature.index()];
        !features.iter().fold(self.machines(), narrow).is_empty()
    }

    /// Whether the machine is one of `some`.
    pub(crate) fn is_among(&self, some: Machines) -> bool {
        let (inside, outside) = (self.machines() & some, self.machines() - some);
        let is_inside = outside.is_empty() || (!inside.is_empty() && self.choose());
        self.machines.set(if is_inside { inside } else { outside });
        is_inside
    }

    /// Answers a question that only the backend could, and that is not remembered.
    pub(crate) fn guess(&self) -> bool {
        self.take_for_granted(Fact::Guessed);
        self.choose()
    }

    fn choose(&self) -> bool {
        match &mut *self.answers.borrow_mut() {
            Answers::AtRandom(random) => random.bool(),
            Answers::InTurn(given, next) => {
                if *next == given.len() {
                    given.push(false);
                }
                *next += 1;
                given[*next - 1]
            }
        }
    }

    /// Notes that `fact` holds, without trying the opposite.
    pub(crate) fn take_for_granted(&self, fact: Fact) {
        let mut assumed = self.assumed.borrow_mut();
        if assumed.iter().all(|each| each.0 != fact) {
            assumed.push((fact, Some(1)));
        }
    }

    /// The value of `fact`: its default, or else 1 for a default of 0, and 0 for any other.
    pub(crate) fn value_of(&self, fact: Fact, default: i128) -> i128 {
        let known = self.assumed.borrow().iter().find(|each| each.0 == fact).map(|each| each.1);
        let value = known.unwrap_or_else(|| {
            let value = self.choose().then_some((default == 0).into());
            self.assumed.borrow_mut().push((fact, value));
            value
        });
        value.unwrap_or(default)
    }
}

impl Circumstances for World<'_> {
    fn has(&self, feature: FeatureId) -> bool {
        self.is_among(self.having[feature.index()])
    }

    fn answer(&self, question: Question<'_>, default: i128) -> i128 {
        let fact = match question {
            Question::Setting(name) => Fact::Setting(name.into()),
            Question::Flag(flag) => Fact::Flag(flag),
            Question::Volatile => Fact::Volatile,
            Question::Invariant => Fact::Invariant,
            Question::AccessFlag(name) => Fact::AccessFlag(name.into()),
            _ => return default,
        };
        self.value_of(fact, default)
    }
}
