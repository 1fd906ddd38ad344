//! Combines that undo each other.

use tblgen_runtime::meaning::Bits;
use tblgen_runtime::rules::{BankAction, Flag, Query, Rule};

use super::context::Context;
use super::draft::{Applied, Draft, datum};
use super::examples::{Example, Site, Tried, on_root};
use super::finding::{Code, Finding, Reporter};
use super::machines::Machines;
use super::shape::{Inst, KEPT, Operand};
use super::sketch::{LineId, Sketch, ValueId, has_effects};
use super::steps::{self, Stage};
use super::witness::Witness;
use super::world::{Fact, World};

/// Rules that rewrite what they have built so many times in a row are taken to go on for ever.
const MAX_GENERATION: usize = 48;

/// The most rewrites of one example.
const MAX_REWRITES: usize = 2000;

/// The constants that the combiner replaces `line` by, before it tries any rule.
pub(super) fn folded(cx: &Context<'_>, sketch: &Sketch, line: LineId) -> Option<Vec<i128>> {
    let inst = &sketch[line].inst;
    let ty = |value: ValueId| sketch[value].value.ty;
    let bits = |value| match sketch.def(sketch.original(cx, value))? {
        Inst { opcode, inputs, .. } if cx.name(*opcode).ends_with("CONSTANT") => match inputs[..] {
            [Operand::Int(int)] => Some(Bits::signed(ty(value).size(), int)),
            _ => None,
        },
        _ => None,
    };
    let known: Vec<_> = inst.used().map(bits).collect::<Option<_>>()?;
    let results: Vec<_> = inst.results.iter().map(|&result| ty(result)).collect();
    (!known.is_empty() && results.iter().all(|ty| ty.is_scalar())).then_some(())?;
    let input = |operand: &Operand<ValueId>| datum(&operand.map(|v, _| Operand::Value(ty(v))));
    let inputs: Vec<_> = inst.inputs.iter().map(input).collect::<Option<_>>()?;
    let query = Query::new(inst.opcode, &[], &cx.machines.first()?.features);
    let program = cx.meanings.program(|id| cx.info(id), &query, &results, &inputs).ok()?;
    let values = program.is_pure().then(|| program.evaluate(&known).ok())??;
    values.iter().map(|bits| bits.is_defined().then(|| bits.low().cast_signed())).collect()
}

/// Runs a combiner on `example`, and gives the rules that take turns if it never ends.
pub(super) fn cycle<'r>(cx: &Context<'r>, example: &Example) -> Option<Vec<&'r Rule<'r>>> {
    let combiner = cx.combiner(example.site.combiner()?);
    let machine = Machines::from(example.machines.first()?);
    let mut sketch = example.sketch.clone();
    let mut pending = vec![(example.root, example.assumed.clone(), Vec::new())];
    for _ in 0..MAX_REWRITES {
        let (line, assumed, mut chain) = pending.pop()?;
        if chain.len() >= MAX_GENERATION {
            let mut turns: Vec<&Rule<'_>> = chain.split_off(MAX_GENERATION / 2);
            let again = turns.iter().skip(1).position(|rule| rule.name == turns[0].name);
            turns.truncate(again.map_or(turns.len(), |position| position + 1));
            return Some(turns);
        }
        if sketch[line].is_erased {
            continue;
        }
        if let Some(values) = folded(cx, &sketch, line) {
            sketch[line].is_erased = true;
            let results = sketch[line].inst.results.clone().into_iter();
            results.zip(values).for_each(|(result, int)| sketch.make_constant(cx, result, int));
            continue;
        }
        let world = World::settled(&cx.having, machine, assumed.clone());
        let rewritten = on_root(cx, &world, example.site, &mut sketch, line, |draft, query| {
            rewrite(draft, query, example.site, combiner.rules(query.opcode))
        });
        let Some((rule, applied)) = rewritten else { continue };
        chain.push(rule);
        for (old, &new) in sketch[line].inst.results.clone().into_iter().zip(&applied.results) {
            sketch.replace_uses(old, new);
        }
        let is_root = |&other: &LineId| {
            let inst = &sketch[other].inst;
            let stays =
                has_effects(cx, inst.opcode) || inst.results.iter().any(|&v| sketch[v].escapes);
            stays && other != line && !sketch[other].is_erased
        };
        let live = sketch.needed(sketch.lines_since(0).filter(is_root).collect::<Vec<_>>());
        sketch.lines_since(0).for_each(|each| sketch[each].is_erased = !live.contains(&each));
        for &built in applied.built.iter().rev() {
            let flags = sketch[built].flags;
            let lasts = |fact: &Fact| match fact {
                Fact::Flag(_) => flags.contains(KEPT),
                other => matches!(other, Fact::Setting(_)),
            };
            let given = Flag::ALL.iter().filter(|&&flag| flags.contains(flag));
            let given = given.map(|&flag| (Fact::Flag(flag), Some(1)));
            let assumed = given.chain(assumed.iter().filter(|each| lasts(&each.0)).cloned());
            pending.push((built, assumed.collect(), chain.clone()));
        }
    }
    None
}

/// Applies the first of `combines` that matches. While banks are assigned, lowerings come next.
fn rewrite<'r>(
    draft: &mut Draft<'_, 'r>,
    query: &Query<'_>,
    site: Site,
    combines: &[&'r Rule<'r>],
) -> Option<(&'r Rule<'r>, Applied)> {
    let has_banks = site == Site::DuringBanks;
    let decision = has_banks.then(|| draft.cx.bank_rules.decide(query).ok()?).flatten();
    let lowerings = match decision.map(|decision| decision.action) {
        Some(BankAction::Lower(rules)) => rules,
        _ => &[],
    };
    let mut rules = combines.iter().chain(lowerings);
    let (rule, applied) = rules.find_map(|&rule| Some((rule, draft.apply(query, rule).ok()??)))?;
    if has_banks {
        // This gives banks to what has been built.
        steps::follow(draft, Stage::Banks, &applied).ok()?;
    }
    Some((rule, applied))
}

pub(super) fn report(reporter: &Reporter<'_, '_>, tried: &[Tried<'_>]) -> Vec<Finding> {
    let mut findings: Vec<(Vec<&str>, Finding)> = Vec::new();
    // An example of a rule that is part of the cycle shows it best.
    let mut endless: Vec<_> =
        tried.iter().filter_map(|t| Some((t.rule, t.endless.as_ref()?))).collect();
    endless.sort_by_key(|(rule, (_, turns))| !turns.iter().any(|each| each.name == rule.name));
    for (_, (example, turns)) in endless {
        let mut names: Vec<_> = turns.iter().map(|rule| rule.name).collect();
        names.sort_unstable();
        names.dedup();
        if let Some((_, same)) = findings.iter_mut().find(|each| each.0 == names) {
            same.machines |= example.machines;
            continue;
        }
        let message = match names[..] {
            [only] => format!("`{only}` matches what it builds, for ever"),
            _ => format!("the combines `{}` undo each other", names.join("`, `")),
        };
        let mut finding = Finding::new(Code::CombineCycle, message, reporter.place_of(names[0]));
        let others = names[1..].iter().filter_map(|name| reporter.place_of(name));
        finding.labels.extend(others.map(|place| (place, "this one takes part".to_owned())));
        let order: Vec<_> = turns.iter().chain(&turns[..1]).map(|rule| rule.name).collect();
        finding.notes.push(format!("the cycle is {}", order.join(" -> ")));
        finding.machines = example.machines;
        finding.witness = Witness::of_example(reporter.cx, example);
        findings.push((names, finding));
    }
    findings.into_iter().map(|each| each.1).collect()
}
