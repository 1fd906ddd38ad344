//! What the legality steps answer for each instruction that a program may hold.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tblgen_runtime::rules::explain::{commas, type_name};
use tblgen_runtime::rules::{Action, Query, Rule, Step};
use tblgen_runtime::{OpcodeId, Ty};

use crate::check::context::Context;
use crate::check::draft::Draft;
use crate::check::machines::Machines;
use crate::check::seeds;
use crate::check::shape::{Operand, Shape};
use crate::check::sketch::Sketch;
use crate::check::steps::RowId;
use crate::check::world::{Assumptions, Fact, World};

/// What is done to an instruction first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Answer<'r> {
    Legal,
    /// The type at this index becomes another, in the way that the verb says.
    Retype(&'static str, u8, Ty),
    /// By the rule of this name, if nothing is known about the operands.
    Expand(&'r str),
    Unsupported(&'r str),
    /// The descriptions give no answer, for this reason.
    Gap(&'static str),
}

impl Answer<'_> {
    /// The first word of its text.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::Retype(verb, ..) => verb,
            Self::Expand(_) => "expand",
            Self::Unsupported(_) => "unsupported",
            Self::Gap(_) => "uncovered",
        }
    }
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.verb())?;
        match *self {
            Self::Legal => Ok(()),
            Self::Retype(_, 0, to) => write!(out, " to {}", type_name(to)),
            Self::Retype(_, index, to) => write!(out, " type {index} to {}", type_name(to)),
            Self::Expand(rule) => write!(out, " {rule}"),
            Self::Unsupported(reason) | Self::Gap(reason) => write!(out, " ({reason})"),
        }
    }
}

/// An answer, and where it is given.
pub(crate) struct Outcome<'r> {
    pub(crate) machines: Machines,
    pub(crate) assumed: Assumptions,
    pub(crate) answer: Answer<'r>,
    pub(crate) row: Option<RowId<'r>>,
}

/// The declared instructions of each `wanted` opcode, with the machines on which they are declared.
pub(crate) fn questions(
    cx: &Context<'_>,
    wanted: impl Fn(OpcodeId) -> bool + Sync,
) -> BTreeMap<OpcodeId, Vec<(Shape, Machines)>> {
    let signatures = cx.signatures.par_iter().filter(|s| s.opcodes.iter().any(|&id| wanted(id)));
    let seeds: Vec<_> = signatures.flat_map_iter(|signature| seeds::of(cx, signature)).collect();
    let mut by_opcode = BTreeMap::<_, Vec<_>>::new();
    for seed in merged(seeds.into_iter().filter(|seed| wanted(seed.0.opcode))) {
        by_opcode.entry(seed.0.opcode).or_default().push(seed);
    }
    by_opcode
}

/// Each item once, in the order in which they first come, with the machines of all its copies.
pub(crate) fn merged<T: Clone + Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = (T, Machines)>,
) -> Vec<(T, Machines)> {
    let (mut merged, mut positions) = (Vec::new(), FxHashMap::default());
    for (item, machines) in items {
        let position = *positions.entry(item).or_insert_with_key(|item: &T| {
            merged.push((item.clone(), Machines::NONE));
            merged.len() - 1
        });
        merged[position].1 |= machines;
    }
    merged
}

/// The answers for `shape` `on` some machines, in all circumstances that the steps ask about.
pub(crate) fn outcomes<'r>(cx: &Context<'r>, shape: &Shape, on: Machines) -> Vec<Outcome<'r>> {
    let mut outcomes = Vec::new();
    if on.is_empty() {
        return outcomes;
    }
    World::explore(&cx.having, on, |world| {
        let decide = |query: &Query<'_>| (cx.legality.preferred(query), cx.legality.decide(query));
        let (preferred, decision) = shape.with_query(cx, world, decide);
        let (mut left, assumed) = (world.machines(), world.assumptions());
        let (preferred, decision) = match (preferred, decision) {
            (Ok(preferred), Ok(decision)) => (preferred, decision),
            _ => {
                let answer = Answer::Gap("a condition cannot be decided");
                return outcomes.push(Outcome { machines: left, assumed, answer, row: None });
            }
        };
        // What only the rules ask about takes its default, but they may tell machines apart.
        while !left.is_empty() {
            let world = World::settled(&cx.having, left, assumed.clone());
            let matching = |rules: &[&'r Rule<'r>]| first_match(cx, &world, shape, rules);
            let (answer, row) = match (matching(&preferred), &decision) {
                (Some(rule), _) => (Answer::Expand(rule), preferring(cx, shape.opcode, rule)),
                (None, Some(decision)) => {
                    (answer(decision.action, matching), Some(decision.into()))
                }
                (None, None) if cx.needs_no_step(shape.opcode) => (Answer::Legal, None),
                (None, None) => (Answer::Gap("no step applies"), None),
            };
            let machines = world.machines();
            outcomes.push(Outcome { machines, assumed: assumed.clone(), answer, row });
            left = left - machines;
        }
    });
    outcomes
}

fn answer<'r>(
    action: Action<'r>,
    matching: impl FnOnce(&[&'r Rule<'r>]) -> Option<&'r str>,
) -> Answer<'r> {
    match action {
        Action::Legal => Answer::Legal,
        Action::Widen { index, to } => Answer::Retype("widen", index, to),
        Action::Narrow { index, to } => Answer::Retype("narrow", index, to),
        Action::MoreElements { index, to } => Answer::Retype("pad", index, to),
        Action::FewerElements { index, to } => Answer::Retype("split", index, to),
        Action::Bitcast { index, to } => Answer::Retype("cast", index, to),
        Action::Expand(rules) => {
            matching(rules).map_or(Answer::Gap("none of the step's rules matches"), Answer::Expand)
        }
        Action::Unsupported(reason) => Answer::Unsupported(reason),
        _ => Answer::Gap("the step's action is not known"),
    }
}

fn first_match<'r>(
    cx: &Context<'r>,
    world: &World<'_>,
    shape: &Shape,
    rules: &[&'r Rule<'r>],
) -> Option<&'r str> {
    if rules.is_empty() {
        return None;
    }
    let (mut sketch, root) = Sketch::of(cx, shape);
    let mut draft = Draft::new(cx, world, &mut sketch, root);
    let find = |query: &Query<'_>| rules.iter().find(|rule| draft.matches(query, rule));
    shape.with_query(cx, world, find).map(|rule| rule.name)
}

/// The first step that prefers `rule`.
fn preferring<'r>(cx: &Context<'r>, opcode: OpcodeId, rule: &str) -> Option<RowId<'r>> {
    cx.legality.rows(opcode).find_map(|(table, position, row)| {
        let Step::Prefer(rules) = row.action else { return None };
        rules.iter().any(|each| each.name == rule).then_some(RowId { table, position })
    })
}

/// Words for the circumstances of each of `cases`, which are empty for the default ones. A case is
/// left out where it is no different from those that assume less.
pub(crate) fn telling<T: Clone + Eq + std::hash::Hash>(
    cases: impl IntoIterator<Item = (Assumptions, T, Machines)>,
) -> Vec<(String, T, Machines)> {
    let cases = merged(cases.into_iter().map(|(mut assumed, what, machines)| {
        assumed.retain(|each| each.1.is_some());
        assumed.sort();
        assumed.dedup();
        ((assumed, what), machines)
    }));
    let tell = |((assumed, what), machines): &((Assumptions, T), Machines)| {
        let (mut alike, mut unlike) = (Machines::NONE, Machines::NONE);
        for ((fewer, other), on) in &cases {
            if fewer.len() < assumed.len() && fewer.iter().all(|each| assumed.contains(each)) {
                *(if other == what { &mut alike } else { &mut unlike }) |= *on;
            }
        }
        let machines = *machines - (alike - unlike);
        (!machines.is_empty()).then(|| (circumstances(assumed), what.clone(), machines))
    };
    cases.iter().filter_map(tell).collect()
}

fn circumstances(assumed: &Assumptions) -> String {
    commas(assumed.iter().map(|(fact, value)| match fact {
        Fact::Setting(name) => format!("{name} = {}", value.unwrap_or_default()),
        Fact::Flag(flag) => flag.name().to_owned(),
        Fact::AccessFlag(name) => name.to_string(),
        other => format!("{other:?}").to_lowercase(),
    }))
}

/// What `shape` has besides its types, such as `access s8, align 1`.
pub(crate) fn particulars(shape: &Shape) -> String {
    let inputs = shape.inputs.iter().filter_map(|input| match *input {
        Operand::Int(int) => Some(int.to_string()),
        Operand::Constant(_, int) => Some(format!("constant {int}")),
        Operand::Predicate(predicate) => Some(predicate.name().to_owned()),
        _ => None,
    });
    let access = shape.access.map(|access| {
        let kind = if access.atomic { "atomic" } else { "access" };
        format!("{kind} {}, align {}", type_name(access.ty), access.align / 8)
    });
    commas(inputs.chain(access))
}
