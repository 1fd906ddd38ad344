//! What the lint says about a target, as MIR functions on which a test can hold a backend to it. Not
//! a stable interface.

use std::collections::BTreeMap;
use std::path::Path;

use bumpalo::Bump;
use fastrand::Rng;
use tblgen_lang::Error;

use crate::check::context::Context;
use crate::check::examples::{Example, Tried};
use crate::check::finding::Hole;
use crate::check::machines::Machines;
use crate::check::prospects::Prospects;
use crate::check::search::{Node, Search, Visit};
use crate::check::steps::Stage;
use crate::check::witness::{self, Witness};
use crate::check::world::{Assumptions, Fact};
use crate::load::Loaded;

/// Which of a function's inputs differ between lanes, as a bit for each.
const MIXES: [u32; 4] = [0, !0, 1, !1];

/// The fewest that are drawn of what meets one hole, if so many do.
const MIN_REFUSALS: usize = 6;

/// Which instructions to make functions of.
#[derive(Clone, Copy, Debug, Default)]
#[allow(clippy::exhaustive_structs)]
pub struct Sampling {
    /// Of the random choices.
    pub seed: u64,
    /// Of `n` instructions that share an opcode and a fate, this many times the root of `n` are drawn.
    pub density: f64,
}

/// A function called `witness`, which ends without a return.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// A processor, with any changes to its features after a colon.
    pub machine: String,
    /// The instruction, the rule or the finding that it is about.
    pub subject: String,
    /// Its text.
    pub mir: String,
}

/// Functions that one reason stops.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Refusals {
    /// They start at the stage that refuses them. There are none if that is up to a hook.
    pub witnesses: Vec<Case>,
    /// Declared instructions between loads and stores, for each of which some mix of uniform and
    /// divergent inputs may get there.
    pub programs: Vec<Case>,
}

/// The lint's findings, and a sample of its other verdicts.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// The code, the message and the witness of each finding.
    pub findings: Vec<(&'static str, String, Option<Case>)>,
    /// Declared instructions that nothing stops, between loads and stores.
    pub covered: Vec<Case>,
    /// Those that nothing stops from a later stage on, as a finding there would show them.
    pub covered_midway: Vec<Case>,
    /// A program for each rule that needs more than one instruction to match. It may meet a hole.
    pub examples: Vec<Case>,
    /// By the reason that the descriptions give.
    pub holes: BTreeMap<String, Refusals>,
}

impl Survey {
    /// Lints a target, with the prelude in the folder `prelude`.
    ///
    /// # Errors
    /// If the descriptions cannot be read.
    pub fn take(manifest: &Path, prelude: &Path, sampling: Sampling) -> Result<Self, Error> {
        let (loaded, arena) = (Loaded::read(Some(manifest), Some(prelude))?, Bump::new());
        let target = loaded.target(&arena)?;
        let cx = loaded.context(&target, &arena)?;
        let report = crate::check::lint(&target, &cx);
        let (survey, random) = (Self::default(), Rng::with_seed(sampling.seed));
        let mut taker = Taker { cx: &cx, survey, random, density: sampling.density };
        for finding in report.findings {
            let shown = finding.witness.map(|witness| case(&cx, finding.message.clone(), witness));
            taker.survey.findings.push((finding.code.name(), finding.message, shown));
        }
        if sampling.density > 0.0 {
            report.holes.iter().for_each(|hole| taker.add_hole(&report.search, hole));
            report.tried.iter().for_each(|tried| taker.add_examples(tried));
            for ((fate, ..), alike) in candidates(&cx, &report.search) {
                let least = if matches!(fate, Fate::Refused(_)) { MIN_REFUSALS } else { 1 };
                taker.draw(&alike, least).into_iter().for_each(|each| taker.add(fate, each));
            }
        }
        Ok(taker.survey)
    }
}

struct Taker<'a, 'r> {
    cx: &'a Context<'r>,
    survey: Survey,
    random: Rng,
    density: f64,
}

impl Taker<'_, '_> {
    /// An item may come twice, which gives it another machine.
    fn draw<'i, T>(&mut self, items: &'i [T], least: usize) -> Vec<&'i T> {
        let count = (self.density * (items.len() as f64).sqrt()).ceil() as usize;
        let mut order: Vec<_> = items.iter().collect();
        self.random.shuffle(&mut order);
        order.into_iter().cycle().take(count.max(least.min(items.len()))).collect()
    }

    fn one_of(&mut self, machines: Machines) -> Machines {
        let all: Vec<_> = machines.iter().collect();
        self.random.choice(all).map_or(Machines::NONE, Machines::from)
    }

    fn add_examples(&mut self, tried: &Tried<'_>) {
        for example in self.draw(&tried.fired, 1) {
            let example = Example { machines: self.one_of(example.machines), ..example.clone() };
            let witness = Witness::of_example(self.cx, &example);
            self.survey.examples.extend(witness.map(|w| case(self.cx, tried.rule.name.into(), w)));
        }
    }

    fn add_hole(&mut self, search: &Search<'_>, hole: &Hole) {
        let mut meetings = hole.meetings.clone();
        meetings.retain(|&(visit, position, _)| {
            !search[search.visits[visit.index()].node].branches[position].is_guessed()
        });
        for &(visit, position, machines) in self.draw(&meetings, MIN_REFUSALS) {
            let visit = Visit { machines: self.one_of(machines), ..search.visits[visit.index()] };
            let witness = Witness::of_visit(self.cx, search, visit, position);
            let shown = witness.map(|w| case(self.cx, search[visit.node].shape.show(self.cx), w));
            let refusals = self.survey.holes.entry(hole.reason.clone()).or_default();
            refusals.witnesses.extend(shown);
            // Only this has the settings that a later step asks about.
            let seed = &search[search.way_to(visit).first().map_or(visit.node, |step| step.0)];
            let own = &search[visit.node].branches[position].assumed[..];
            let assumed = [own, &search.premise(visit.premise).assumed].concat();
            if seed.example.is_none() {
                let programs = programs(self.cx, seed, &assumed, visit.machines, &MIXES[..2]);
                refusals.programs.extend(programs);
            }
        }
    }

    fn add(&mut self, fate: Fate<'_>, Candidate { node, assumed, machines }: &Candidate<'_, '_>) {
        let (cx, on) = (self.cx, self.one_of(*machines));
        let mixes = [MIXES[0], MIXES[1], MIXES[self.random.usize(2..4)]];
        let programs = programs(cx, node, assumed, on, &mixes);
        match fate {
            Fate::Covered => self.survey.covered.extend(programs),
            Fate::CoveredMidway => {
                let witness = Witness::of_node(cx, node, on, assumed.clone());
                self.survey
                    .covered_midway
                    .extend(witness.map(|w| case(cx, node.shape.show(cx), w)));
            }
            Fate::Refused(reason) => {
                self.survey.holes.entry(reason.to_owned()).or_default().programs.extend(programs);
            }
        }
    }
}

/// The instruction of `node` between loads and stores, in as many of `mixes` as can differ.
fn programs(
    cx: &Context<'_>,
    node: &Node<'_>,
    assumed: &Assumptions,
    on: Machines,
    mixes: &[u32],
) -> Vec<Case> {
    let whole = |&mix| {
        let mir = witness::whole_function(cx, &node.shape, assumed, mix);
        Some(case(cx, node.shape.show(cx), Witness { machine: on.first()?, mir }))
    };
    mixes.iter().take(node.shape.used().count() + 1).filter_map(whole).collect()
}

fn case(cx: &Context<'_>, subject: String, Witness { machine, mir }: Witness) -> Case {
    Case { machine: cx.machines[machine.index()].to_string(), subject, mir }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate<'s> {
    Covered,
    CoveredMidway,
    Refused(&'s str),
}

struct Candidate<'s, 'r> {
    node: &'s Node<'r>,
    assumed: Assumptions,
    machines: Machines,
}

/// Each instruction, in each of the circumstances that its first step tells apart. They are grouped
/// by their fate, stage and opcode.
fn candidates<'s, 'r>(
    cx: &'s Context<'r>,
    search: &'s Search<'r>,
) -> BTreeMap<(Fate<'s>, Stage, &'r str), Vec<Candidate<'s, 'r>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut judges = BTreeMap::new();
    for id in search.ids().filter(|&id| search[id].example.is_none()) {
        let node = &search[id];
        let is_midway = matches!(node.stage, Stage::Banks | Stage::Select);
        let met = if is_midway { node.reached } else { node.seeded };
        let mut circumstances: BTreeMap<Assumptions, Machines> = BTreeMap::new();
        for branch in node.branches.iter().filter(|branch| !(branch.machines & met).is_empty()) {
            let unusual = branch.assumed.iter().filter(|each| each.1.is_some());
            *circumstances.entry(unusual.cloned().collect()).or_default() |= branch.machines & met;
        }
        for (assumed, machines) in circumstances {
            let settings = assumed.iter().filter(|each| matches!(each.0, Fact::Setting(_)));
            let judge = (judges.entry(settings.cloned().collect()))
                .or_insert_with_key(|own: &Assumptions| Prospects::new(cx, search, own.clone()));
            let stops = judge.stops(id);
            let clear = stops.iter().fold(machines, |clear, stop| clear - stop.1);
            let covered = (if is_midway { Fate::CoveredMidway } else { Fate::Covered }, clear);
            let refused = (stops.iter().filter(|_| !is_midway))
                .filter_map(|&(reason, on)| Some((Fate::Refused(reason?), on & machines)));
            for (fate, machines) in refused.chain([covered]).filter(|each| !each.1.is_empty()) {
                let key = (fate, node.stage, cx.name(node.shape.opcode));
                let candidate = Candidate { node, assumed: assumed.clone(), machines };
                groups.entry(key).or_default().push(candidate);
            }
        }
    }
    groups
}
