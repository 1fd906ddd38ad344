//! Rules that may match one instruction, and that nothing puts in order.

use std::collections::BTreeMap;

use fastrand::Rng;
use tblgen_runtime::rules::Rule;

use super::context::Context;
use super::examples::{self, Example, Offer, Site};
use super::finding::{Code, Finding, Reporter};
use super::grow::{self, Grower, Numbers, Producers};
use super::logic::{Logic, Outline};
use super::machines::Machines;
use super::sketch::Sketch;
use super::witness::Witness;
use super::world::World;

/// How many programs are made up in the hope of one that shows an overlap.
const MAX_ATTEMPTS: usize = 200;

/// The most overlaps that are reported, as a thousand rules may have half a million.
const MAX_PAIRS: usize = 256;

pub(super) fn report<'r>(reporter: &Reporter<'_, 'r>, logic: &mut Logic<'_, 'r>) -> Vec<Finding> {
    let mut pairs: BTreeMap<_, ([&Rule<'r>; 2], Machines)> = BTreeMap::new();
    for ranking in &reporter.target.rules.rankings {
        let mut outlines: Vec<_> = ranking.rules.iter().map(|_| None).collect();
        for (a, b) in ranking.unordered() {
            if pairs.len() == MAX_PAIRS {
                break;
            }
            if let (Some(a), Some(b)) = (&outlines[a], &outlines[b])
                && Outline::excludes(a, b)
            {
                continue;
            }
            let rules = [a, b].map(|position| ranking.rules[position]);
            let Some(opcode) = rules[0].pattern.opcode() else { continue };
            let exists = reporter.cx.suiting[opcode.index()];
            let on =
                exists & reporter.cx.with(rules[0].requires) & reporter.cx.with(rules[1].requires);
            if on.is_empty() {
                continue;
            }
            let [first, second] = rules.map(|rule| logic.rule(rule));
            for (position, formula) in [(a, first), (b, second)] {
                outlines[position].get_or_insert_with(|| logic.outline(formula));
            }
            let both = logic.all(&[first, second]);
            if !logic.is_possible(both, on) {
                continue;
            }
            // A rule that goes before both settles what it matches.
            let ahead: Vec<_> = ranking.ahead_of_both(a, b).map(|rule| logic.rule(rule)).collect();
            let open = logic.without(both, &ahead);
            let machines = logic.machines(open, on);
            if !machines.is_empty() {
                let names = rules.map(|rule| rule.name);
                pairs.entry(names).or_insert((rules, Machines::NONE)).1 |= machines;
            }
        }
    }
    if pairs.is_empty() {
        return Vec::new();
    }
    let (cx, search) = (reporter.cx, reporter.search);
    let (offers, producers) = (examples::offers(cx, search), examples::producers(search));
    let mut sites: Vec<_> = offers.iter().collect();
    sites.sort_by_key(|each| each.0);
    let shown = |(rules, machines): ([&'r Rule<'r>; 2], _)| {
        let mut own = sites.iter().filter(|each| Some(each.0.1) == rules[0].pattern.opcode());
        let example = own.find_map(|&(&(site, _), offers)| {
            common_example(cx, site, site.among(&producers), offers, rules, machines)
        });
        let witness = example.and_then(|example| Witness::of_example(cx, &example));
        Finding { witness, ..describe(reporter, rules, machines) }
    };
    pairs.into_values().map(shown).collect()
}

/// A program that both `rules` match `on` some machine.
fn common_example<'r>(
    cx: &Context<'r>,
    site: Site,
    producers: &Producers<'_>,
    offers: &[Offer<'_, 'r>],
    rules: [&'r Rule<'r>; 2],
    on: Machines,
) -> Option<Example> {
    let suits = |offer: &&Offer<'_, 'r>| {
        let is_offered = |name| offer.rules.into_iter().flatten().any(|each| each.name == name);
        !(offer.machines & on).is_empty()
            && rules.iter().all(|r| is_offered(r.name) && grow::suits(cx, offer.shape, r.pattern))
    };
    let roots: Vec<_> = offers.iter().filter(suits).take(MAX_ATTEMPTS).collect();
    let (random, numbers) = (&mut Rng::with_seed(0), rules.map(Numbers::of));
    roots.iter().cycle().take(MAX_ATTEMPTS).find_map(|offer| {
        let (sketch, root) = Sketch::of(cx, offer.shape);
        let (machines, assumed) = (offer.machines & on, offer.assumed.to_vec());
        let (numbers, seed) = (&numbers[random.usize(..2)], random.u64(..));
        let mut grower = Grower { cx, producers, numbers, random, sketch, machines, assumed };
        rules.iter().try_for_each(|rule| grower.grow_root(root, rule.pattern))?;
        let world = World::random(&cx.having, grower.machines, grower.assumed, seed);
        let mut sketch = grower.sketch;
        examples::on_root(cx, &world, site, &mut sketch, root, |draft, query| {
            rules.iter().all(|rule| draft.matches(query, rule)).then_some(())
        })?;
        Some(Example {
            site,
            sketch,
            root,
            machines: world.machines(),
            assumed: world.assumptions(),
        })
    })
}

fn describe<'r>(reporter: &Reporter<'_, 'r>, rules: [&'r Rule<'r>; 2], on: Machines) -> Finding {
    let [a, b] = rules.map(|rule| rule.name);
    // The prelude is not the user's to change.
    let [own, other] = if reporter.is_library(a) { [b, a] } else { [a, b] };
    let opcode = rules[0].pattern.opcode().map_or("", |opcode| reporter.cx.name(opcode));
    let message =
        format!("`{own}` and `{other}` may match the same `{opcode}`, and nothing orders them");
    let mut finding = Finding::new(Code::Overlap, message, reporter.place_of(own));
    let label = format!("`{other}` is neither more nor less specific");
    finding.labels.extend(reporter.place_of(other).map(|place| (place, label)));
    finding.help = Some("name one in the other's `Before`, or list both in a `RuleGroup`".into());
    finding.machines = on;
    finding
}
