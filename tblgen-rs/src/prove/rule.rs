//! Proves one rule: each way through it, on each of its roots.

use fastrand::Rng;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tblgen_runtime::rules::Rule;

use super::claim::Claim;
use super::claims::Instance;
use super::content::Class;
use super::counterexample::Counterexample;
use super::decide::Judge;
use super::matcher::Progress;
use super::path::{Flow, Path, Stop, Trail};
use super::plan::{Plan, Root, width};
use super::replay::{Replayed, agreement, replay, replay_roughly};
use super::rough::ordinary;
use super::sample::Sampler;
use super::solver::{Answer, Solver};
use super::term::{Bindings, Terms};
use super::{Limits, Status};

/// Terms are forgotten between two ways once there are so many.
const MAX_TERMS: usize = 1 << 19;

/// For each instance that is allowed, so many ways may end before the rule fires.
const MISSES: usize = 16;

/// Integer rules are the ones that z3 decides best, and may ask it this many times as much.
const INTEGER_PATIENCE: usize = 30;

/// A rule that is not proved is run on so many instances, with so many values each.
const SAMPLED_INSTANCES: usize = 12;
const SAMPLED_VALUES: usize = 24;

/// How many settings of undefined bits and of memory a counterexample is replayed with.
const REPLAYS: u64 = 8;

/// What has been found out about one rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How it stands.
    pub status: Status,
    /// Why it is neither proved nor refuted.
    pub reason: Option<String>,
    /// How many instances are proved.
    pub instances: usize,
    /// The size of the widest scalar or element among their roots.
    pub widest: u32,
    /// Whether it is also offered instructions that are wider than the limit.
    pub has_wider: bool,
    /// On how many inputs it was run and found right.
    pub tests: usize,
    /// Where it goes wrong.
    pub counterexample: Option<Counterexample>,
    /// Whether the clock or a failure of the solver had a part in this.
    #[serde(skip)]
    pub(super) is_provisional: bool,
}

struct Attempt<'a, 'r> {
    plan: &'a Plan<'a, 'r>,
    rule: &'r Rule<'r>,
    class: Class,
    limits: &'a Limits,
    solver: &'a mut Solver,
    terms: Terms,
    proved: FxHashSet<Claim>,
    random: Rng,
    progress: Progress,
    /// Whether the premises of some instance can hold.
    is_possible: bool,
    verdict: Verdict,
}

pub(super) fn prove<'r>(
    plan: &Plan<'_, 'r>,
    rule: &'r Rule<'r>,
    roots: &[Root<'r>],
    limits: &Limits,
    solver: &mut Solver,
) -> Verdict {
    let (terms, proved, progress, is_possible, verdict) = Default::default();
    let (class, random) = (plan.contents.class(rule.pattern), Rng::with_seed(0));
    Attempt {
        plan,
        rule,
        class,
        limits,
        solver,
        terms,
        proved,
        random,
        progress,
        is_possible,
        verdict,
    }
    .run(roots)
}

impl<'r> Attempt<'_, 'r> {
    fn run(mut self, roots: &[Root<'r>]) -> Verdict {
        let (narrow, wide) = roots.split_at(roots.partition_point(|r| width(&r.shape) <= r.limit));
        let (mut tried, mut outcome) = (narrow.to_vec(), self.prove_all(narrow));
        self.verdict.has_wider = !wide.is_empty();
        // A rule that fires only beyond the limit is proved at the first width where it does.
        for wider in wide.chunk_by(|a, b| width(&a.shape) == width(&b.shape)) {
            if self.is_possible || outcome.is_err() {
                break;
            }
            let limit = width(&wider[0].shape);
            tried = wider.iter().map(|root| Root { limit, ..root.clone() }).collect();
            outcome = self.prove_all(&tried);
            self.verdict.has_wider = roots.last().is_some_and(|last| width(&last.shape) > limit);
        }
        let (status, reason) = match (outcome, self.progress) {
            (Err(stop), _) => {
                self.verdict.is_provisional = matches!(stop, Stop::Interrupted(_));
                self.test_some(&tried);
                (Status::Unknown, Some(reason(stop)))
            }
            _ if self.limits.audits > 0 => (Status::Unknown, Some("it was only audited".into())),
            _ if self.is_possible => (Status::Proved, None),
            (_, Progress::Offered) => {
                (Status::Unused, Some("nothing that it matches reaches it".into()))
            }
            (_, Progress::FitsPattern) => {
                (Status::Vacuous, Some("its conditions cannot hold".into()))
            }
            (_, Progress::MeetsConditions) => {
                (Status::Unused, Some("earlier rules take all that it matches".into()))
            }
            (_, Progress::ComesFirst) => (Status::Unused, Some("it only refuses".into())),
        };
        (self.verdict.status, self.verdict.reason) = match self.verdict.counterexample {
            Some(_) => (Status::Refuted, None),
            None => (status, reason),
        };
        self.verdict
    }

    fn prove_all(&mut self, roots: &[Root<'r>]) -> Flow<()> {
        let (mut ways, most) = (0_usize, self.limits.instances);
        let patience = if self.class == Class::Integer { INTEGER_PATIENCE } else { 1 };
        self.solver.allowance = self.limits.questions.saturating_mul(patience);
        for root in roots {
            let mut trail = Trail::default();
            loop {
                ways += 1;
                if self.solver.allowance == 0 && self.limits.audits == 0 {
                    return Err(Stop::Unknown("it takes too many questions".to_owned()));
                }
                if let Some(instance) = self.instance(root, &mut trail)? {
                    match self.limits.audits {
                        0 => self.prove_one(&instance)?,
                        _ => self.audit(&instance)?,
                    }
                    self.verdict.instances += 1;
                    self.verdict.widest = self.verdict.widest.max(width(&root.shape));
                }
                if self.verdict.instances > most || ways > most.saturating_mul(MISSES) {
                    return Err(Stop::Unknown("it matches in too many ways".to_owned()));
                } else if !trail.advance() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The instance that `trail` leads to, if the rule fires there.
    fn instance(&mut self, root: &Root<'r>, trail: &mut Trail) -> Flow<Option<Instance<'r>>> {
        if self.terms.len() > MAX_TERMS {
            (self.terms, self.proved) = Default::default();
        }
        let mut path = Path::new(self.plan, root, &mut self.terms, self.solver, trail);
        let mut progress = Progress::default();
        let fired = path.fire(self.rule, &mut progress);
        let is_news = !self.is_possible && progress > self.progress;
        let is_stuck = matches!(fired, Err(Stop::Fails(_) | Stop::Unknown(_) | Stop::Undetermined));
        if (is_news || is_stuck || !self.is_possible && fired.is_ok())
            && matches!(path.consult(&[])?, Answer::Impossible)
        {
            let own = &path.premises[..path.own_premises.min(path.premises.len())];
            let are_met = progress >= Progress::MeetsConditions
                && !matches!(
                    path.solver.check(path.terms, own, self.limits.effort),
                    Answer::Impossible
                );
            let reached = if are_met { Progress::MeetsConditions } else { Progress::FitsPattern };
            self.progress = self.progress.max(progress.min(reached));
            return Ok(None);
        }
        self.progress = self.progress.max(progress);
        self.is_possible |= fired.is_ok();
        match fired.and_then(|()| Instance::new(path)) {
            Err(Stop::Impossible | Stop::Refuses) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Checks the terms of the match against the runtime's evaluator, as the simplifier reads them
    /// and as the solver does.
    fn audit(&mut self, instance: &Instance<'r>) -> Flow<()> {
        if instance.untestable().is_some() || instance.crosses_lanes() {
            return Ok(());
        }
        let mut sampler = Sampler::new(instance, &mut self.terms, Bindings::default());
        for _ in 0..self.limits.audits {
            let terms = &mut self.terms;
            sampler.step(terms, &mut self.random);
            let Some(mut agrees) = agreement(self.plan.cx, instance, terms, &sampler.values) else {
                continue;
            };
            let (mut values, mut question) = (Bindings::default(), agrees.clone());
            for variable in terms.variables(&agrees) {
                let zero = terms.int(terms.width(variable), 0);
                let given = sampler.values.get(&variable).filter(|_| !terms.is_garbage(variable));
                values.insert(variable, given.copied().unwrap_or(zero));
                question.push(terms.equal(variable, values[&variable]));
            }
            terms.substitute(&mut agrees, &values);
            let answer = self.solver.check(terms, &question, self.limits.effort);
            if agrees.iter().any(|&each| terms.is_zero(each))
                || !matches!(answer, Answer::Possible(_))
            {
                let inputs = instance.run.inputs.iter().map(|input| {
                    let value = terms.with(input.1, &sampler.values);
                    format!(" {:#x}", terms.most(value))
                });
                let inputs: String = inputs.collect();
                return Err(Stop::Unknown(format!(
                    "its terms differ from the evaluator on{inputs}"
                )));
            }
            self.verdict.tests += 1;
        }
        Ok(())
    }

    fn prove_one(&mut self, instance: &Instance<'r>) -> Flow<()> {
        let unknown = |reason: &str| Err(Stop::Unknown(reason.to_owned()));
        for claim in instance.claims.iter() {
            if self.proved.contains(claim) {
                continue;
            }
            let (terms, solver, effort) = (&mut self.terms, &mut *self.solver, self.limits.effort);
            let excuse = instance
                .untestable()
                .or(instance.latitude().filter(|_| self.class != Class::Integer));
            let reason = match (Judge { terms, solver, effort }).deny(claim, excuse.is_some()) {
                Answer::Impossible => {
                    self.proved.insert(claim.clone());
                    continue;
                }
                Answer::Failed(why) => return Err(Stop::Interrupted(why)),
                Answer::TooHard => "the solver reached its limit of effort",
                Answer::Possible(model) => {
                    let model = Sampler::new(instance, &mut self.terms, model).values;
                    (0..REPLAYS).for_each(|seed| self.run_on(instance, &model, seed));
                    match instance.run.addresses.is_empty() {
                        true if instance.crosses_lanes() => "it works across lanes",
                        true => "it depends on more of float arithmetic than the prover knows",
                        false => "it accesses memory in another way",
                    }
                }
            };
            self.test(instance);
            return unknown(excuse.unwrap_or(reason));
        }
        instance.gap.map_or(Ok(()), |gap| {
            self.test(instance);
            unknown(instance.untestable().unwrap_or(gap))
        })
    }

    /// Runs instances that are picked at random.
    fn test_some(&mut self, roots: &[Root<'r>]) {
        let mut left = SAMPLED_INSTANCES;
        for _ in 0..SAMPLED_INSTANCES * MISSES {
            if left == 0 || self.verdict.counterexample.is_some() {
                break;
            }
            let root = &roots[self.random.usize(..roots.len())];
            let mut trail = Trail::at_random(self.random.u64(..));
            match self.instance(root, &mut trail) {
                Ok(None) => continue,
                Ok(Some(instance)) => self.test(&instance),
                Err(Stop::Interrupted(_)) => {
                    self.verdict.is_provisional = true;
                    break;
                }
                Err(_) => {}
            }
            left -= 1;
        }
    }

    fn test(&mut self, instance: &Instance<'r>) {
        if instance.untestable().is_some() || self.verdict.counterexample.is_some() {
            return;
        }
        let start =
            match self.solver.check(&mut self.terms, &instance.conditions, self.limits.effort) {
                Answer::Possible(model) => model,
                Answer::Impossible => return,
                _ => Bindings::default(),
            };
        let mut sampler = Sampler::new(instance, &mut self.terms, start);
        for seed in 0..SAMPLED_VALUES {
            if self.class != Class::Integer && instance.is_plain_approximation() {
                self.run_roughly(instance, sampler.values.clone());
            } else {
                sampler.step(&mut self.terms, &mut self.random);
                self.run_on(instance, &sampler.values, seed as u64);
            }
        }
    }

    fn run_roughly(&mut self, instance: &Instance<'r>, mut values: Bindings) {
        for &(value, term) in &instance.run.inputs {
            let Some(floats) = ordinary(instance.graph[value].ty, &mut self.random) else { return };
            values.insert(term, self.terms.constant(self.terms.width(term), floats));
        }
        let replayed = replay_roughly(self.plan.cx, instance, &mut self.terms, &values);
        self.record(replayed);
    }

    fn run_on(&mut self, instance: &Instance<'r>, values: &Bindings, seed: u64) {
        let has_latitude = self.class != Class::Integer && instance.latitude().is_some();
        if instance.untestable().is_some() || has_latitude || self.verdict.counterexample.is_some()
        {
            return;
        }
        let replayed = replay(self.plan.cx, instance, &mut self.terms, values, seed);
        self.record(replayed);
    }

    fn record(&mut self, replayed: Replayed) {
        match replayed {
            Replayed::Skipped => {}
            Replayed::Agrees => self.verdict.tests += 1,
            Replayed::Differs(counterexample) => {
                self.verdict.counterexample = Some(*counterexample)
            }
        }
    }
}

fn reason(stop: Stop) -> String {
    match stop {
        Stop::Unknown(reason) | Stop::Interrupted(reason) => reason,
        Stop::Fails(why) => format!("it may fail: {why}"),
        _ => "it asks about banks before there are any".to_owned(),
    }
}
