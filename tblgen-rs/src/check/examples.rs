//! Programs that rules match. The search meets only the rules that need nothing known about their
//! inputs; these bring in what the others build.

use std::hash::{BuildHasher, BuildHasherDefault};

use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::{Query, Rule};

use super::combines;
use super::context::Context;
use super::draft::Draft;
use super::grow::{self, Grower, Numbers, Producers};
use super::machines::Machines;
use super::search::{Node, Search};
use super::shape::Shape;
use super::sketch::{LineId, Sketch};
use super::steps::{self, Branch, Cause, Next, Stage};
use super::world::{Assumption, Assumptions, World};

/// A rule gets so many programs made up for it, or fewer once it has fired on enough.
const MAX_ATTEMPTS: usize = 400;
const ENOUGH: usize = 6;

/// Where a rule is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Site {
    PreLegalizer,
    Legalizer,
    PostLegalizer,
    DuringBanks,
    Banks,
    Selection,
}

impl Site {
    /// The stage that its roots wait for.
    pub(crate) fn stage(self) -> Stage {
        match self {
            Self::PreLegalizer | Self::Legalizer => Stage::Legalize,
            Self::PostLegalizer => Stage::Recheck,
            Self::DuringBanks | Self::Banks => Stage::Banks,
            Self::Selection => Stage::Select,
        }
    }

    /// Its own of what [`producers`] gives.
    pub(super) fn among<T>(self, all: &[T; 3]) -> &T {
        match self {
            Self::PreLegalizer | Self::Legalizer => &all[0],
            Self::PostLegalizer => &all[1],
            _ => &all[2],
        }
    }

    /// The name of the `Combiner` that it is.
    pub(crate) fn combiner(self) -> Option<&'static str> {
        match self {
            Self::PreLegalizer => Some("PreLegalizer"),
            Self::PostLegalizer => Some("PostLegalizer"),
            Self::DuringBanks => Some("DuringBanks"),
            _ => None,
        }
    }
}

/// A program on which a rule matches.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) site: Site,
    pub(crate) sketch: Sketch,
    pub(crate) root: LineId,
    pub(crate) machines: Machines,
    pub(crate) assumed: Assumptions,
}

/// Calls `run` with what a rule sees of `root`.
pub(super) fn on_root<'r, T>(
    cx: &Context<'r>,
    world: &World<'_>,
    site: Site,
    sketch: &mut Sketch,
    root: LineId,
    run: impl FnOnce(&mut Draft<'_, 'r>, &Query<'_>) -> T,
) -> T {
    sketch.shape(cx, root, false).with_query(cx, world, |query| {
        let mut draft = Draft::new(cx, world, sketch, root);
        (draft.has_banks, draft.is_whole) = (site == Site::Selection, true);
        run(&mut draft, query)
    })
}

/// How a rule fared at one site.
pub(crate) struct Tried<'r> {
    pub(crate) site: Site,
    pub(crate) rule: &'r Rule<'r>,
    /// Whether it fired in the search, on inputs that nothing is known about.
    pub(crate) fired_plainly: bool,
    /// How many instructions were found that its root may match.
    pub(crate) roots: usize,
    /// Made-up programs on which it fires.
    pub(crate) fired: Vec<Example>,
    /// How many it matched that an earlier rule took, and the first of them with that rule.
    pub(crate) lost: usize,
    pub(crate) first_lost: Option<(Example, &'r Rule<'r>)>,
    /// A program on which the combines never end, and those that then take turns.
    pub(crate) endless: Option<(Example, Vec<&'r Rule<'r>>)>,
}

/// An instruction that is offered to a list of rules on some machines.
#[derive(Clone, Copy)]
pub(crate) struct Offer<'s, 'r> {
    pub(crate) shape: &'s Shape,
    pub(crate) machines: Machines,
    pub(crate) assumed: &'s [Assumption],
    /// The list is the first and then the second.
    pub(crate) rules: [&'s [&'r Rule<'r>]; 2],
}

/// The instructions that each site sees, by opcode.
pub(crate) fn offers<'s, 'r>(
    cx: &Context<'r>,
    search: &'s Search<'r>,
) -> FxHashMap<(Site, OpcodeId), Vec<Offer<'s, 'r>>> {
    let mut offers: FxHashMap<_, Vec<Offer>> = FxHashMap::default();
    let combiners = [Site::PreLegalizer, Site::PostLegalizer, Site::DuringBanks]
        .map(|site| (site, cx.combiner(site.combiner().unwrap_or_default())));
    for node in search.nodes.iter().filter(|node| node.example.is_none()) {
        let shape = &*node.shape;
        let mut add = |site, (machines, assumed): Case<'s>, rules: [&'s [&'r Rule<'r>]; 2]| {
            if !machines.is_empty() && rules.iter().any(|rules| !rules.is_empty()) {
                let offer = Offer { shape, machines, assumed, rules };
                offers.entry((site, shape.opcode)).or_default().push(offer);
            }
        };
        for (site, combines) in &combiners {
            let rules = [combines.rules(shape.opcode), &[]];
            match (site, node.stage) {
                (Site::PreLegalizer, _) => add(*site, (node.seeded, &[]), rules),
                (Site::DuringBanks, Stage::Banks) => add(*site, (node.reached, &[]), rules),
                (Site::DuringBanks, _) => {}
                _ => legal_cases(search, node).for_each(|case| add(*site, case, rules)),
            }
        }
        let site = match node.stage {
            Stage::Legalize | Stage::Recheck => Site::Legalizer,
            Stage::Banks => Site::Banks,
            Stage::Select | Stage::Remake => Site::Selection,
        };
        for Branch { machines, assumed, cause, .. } in &node.branches {
            // Selection offers the same rules whatever its earlier ones have asked.
            let assumed = if site == Site::Selection { &[] } else { &assumed[..] };
            add(site, (*machines & node.reached, assumed), [&cause.preferred, cause.offered]);
        }
    }
    offers
}

/// Some machines, and what is assumed on them.
pub(crate) type Case<'s> = (Machines, &'s [Assumption]);

/// Where `node` is met, and the legalizer leaves it as it is.
pub(crate) fn legal_cases<'s>(
    search: &'s Search<'_>,
    node: &'s Node<'_>,
) -> impl Iterator<Item = Case<'s>> {
    let legal = node.branches.iter().filter(|branch| {
        let first = branch.outcome.iter().flatten().next();
        node.stage <= Stage::Recheck && first.is_some_and(|e| search[e.to].stage == Stage::Banks)
    });
    legal.map(|branch| (branch.machines & node.reached, &branch.assumed[..]))
}

/// What may make the inputs of an instruction before legalization, after it, and once it has banks.
pub(super) fn producers<'s>(search: &'s Search<'_>) -> [Producers<'s>; 3] {
    let mut all: [Producers; 3] = Default::default();
    for node in &search.nodes {
        let Some(result) = node.shape.results.first() else { continue };
        let key = (node.shape.opcode, result.ty, result.bank);
        let mut add = |pool: usize, case: Case<'s>| {
            if !case.0.is_empty() {
                all[pool].entry(key).or_default().push((&node.shape, case));
            }
        };
        match node.stage {
            Stage::Legalize => add(0, (node.reached, &[])),
            Stage::Select => add(2, (node.reached, &[])),
            _ => {}
        }
        legal_cases(search, node).for_each(|case| add(1, case));
    }
    all
}

/// Tries each rule that the search has offered something, and follows what it builds.
pub(super) fn try_rules<'r>(cx: &Context<'r>, search: &mut Search<'r>) -> Vec<Tried<'r>> {
    let (offers, producers) = rayon::join(|| offers(cx, search), || producers(search));
    let branches = search.nodes.iter().flat_map(|node| {
        node.branches.iter().filter(|branch| !(branch.machines & node.reached).is_empty())
    });
    let fired: FxHashSet<_> = branches.filter_map(|branch| Some(branch.cause.rule?.name)).collect();
    let mut jobs = Vec::new();
    for (&(site, opcode), offers) in &offers {
        let mut lists: Vec<_> = offers.iter().flat_map(|offer| offer.rules).collect();
        lists.retain(|list| !list.is_empty());
        lists.sort_by_key(|list| list.as_ptr());
        lists.dedup_by_key(|list| list.as_ptr());
        let rules =
            lists.into_iter().flatten().filter(|rule| rule.pattern.opcode() == Some(opcode));
        jobs.extend(rules.map(|&rule| (site, rule, &offers[..])));
    }
    jobs.sort_by_key(|&(site, rule, _)| (site, rule.name));
    jobs.dedup_by_key(|&mut (site, rule, _)| (site, rule.name));
    let run = |&(site, rule, offers): &(Site, &'r Rule<'r>, &[Offer<'_, 'r>])| {
        let producers = site.among(&producers);
        let fired_plainly = site.combiner().is_none() && fired.contains(rule.name);
        let mut tried = Tried {
            site,
            rule,
            fired_plainly,
            roots: 0,
            fired: Vec::new(),
            lost: 0,
            first_lost: None,
            endless: None,
        };
        let branches =
            if fired_plainly { Vec::new() } else { tried.make_up(cx, producers, offers) };
        (tried, branches)
    };
    let outcomes: Vec<_> = jobs.par_iter().with_max_len(4).map(run).collect();
    let mut all = Vec::new();
    for (tried, branches) in outcomes {
        for (example, branch) in tried.fired.iter().zip(branches) {
            search.add_example(cx, example.clone(), branch);
        }
        all.push(tried);
    }
    search.run(cx);
    all
}

impl<'r> Tried<'r> {
    /// Looks for examples, and tells what the rule does to each that it fires on.
    fn make_up(
        &mut self,
        cx: &Context<'r>,
        producers: &Producers<'_>,
        offers: &[Offer<'_, 'r>],
    ) -> Vec<Branch<'r, Next>> {
        let (site, rule, enabled) = (self.site, self.rule, cx.with(self.rule.requires));
        let is_own = |each: &&Rule<'_>| std::ptr::eq(*each, rule);
        let mut random =
            Rng::with_seed(BuildHasherDefault::<FxHasher>::default().hash_one(rule.name));
        let mut order: Vec<_> = offers.iter().collect();
        random.shuffle(&mut order);
        let roots = order.into_iter().filter(|offer| {
            !(offer.machines & enabled).is_empty()
                && grow::suits(cx, offer.shape, rule.pattern)
                && offer.rules.into_iter().flatten().any(is_own)
        });
        let (numbers, mut branches) = (Numbers::of(rule), Vec::new());
        let folds = |sketch: &Sketch, line| {
            site.combiner().is_some() && combines::folded(cx, sketch, line).is_some()
        };
        // Each root is tested only when its turn comes, and the same ones serve again if they are few.
        let mut met: Vec<&Offer> = Vec::new();
        let mut roots = roots.fuse();
        for attempt in 0..MAX_ATTEMPTS {
            met.extend(roots.next());
            let Some(&offer) = met.get(attempt.checked_rem(met.len()).unwrap_or(0)) else { break };
            let (sketch, root) = Sketch::of(cx, offer.shape);
            let (machines, random) = (offer.machines & enabled, &mut random);
            let (numbers, assumed) = (&numbers, offer.assumed.to_vec());
            let mut grower = Grower { cx, producers, numbers, random, sketch, machines, assumed };
            if grower.grow_root(root, rule.pattern).is_none() {
                continue;
            }
            let Grower { mut sketch, machines, assumed, .. } = grower;
            if sketch.lines_since(0).any(|line| folds(&sketch, line)) {
                continue;
            }
            let world = World::random(&cx.having, machines, assumed, random.u64(..));
            let before = sketch.clone();
            let outcome = on_root(cx, &world, site, &mut sketch, root, |draft, query| {
                (draft.engages(query, rule) && query.has_all(rule.requires)).then_some(())?;
                let mut earlier =
                    offer.rules.into_iter().flatten().take_while(|each| !is_own(each));
                if let Some(&winner) = earlier.find(|each| draft.matches(query, each)) {
                    return Some(Err(winner));
                }
                let applied = draft.apply(query, rule).transpose()?;
                Some(Ok(applied.and_then(|mut applied| {
                    applied.built.retain(|&line| !folds(draft.sketch, line));
                    steps::follow(draft, site.stage(), &applied)
                })))
            });
            let (machines, assumed) = (world.machines(), world.assumptions());
            let example =
                Example { site, sketch: before, root, machines, assumed: assumed.clone() };
            match outcome {
                None => {}
                Some(Err(winner)) => {
                    self.lost += 1;
                    self.first_lost.get_or_insert((example, winner));
                }
                Some(Ok(outcome)) => {
                    if self.endless.is_none() {
                        self.endless =
                            combines::cycle(cx, &example).map(|rules| (example.clone(), rules));
                    }
                    let cause = Cause { rule: Some(rule), ..Cause::default() };
                    branches.push(Branch { machines, assumed, cause, outcome });
                    self.fired.push(example);
                    if self.fired.len() == ENOUGH {
                        break;
                    }
                }
            }
        }
        self.roots = met.len();
        branches
    }
}
