//! What each rule is proved on: the instructions that the lint's search offers it, and those that can
//! make their inputs.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_runtime::rules::{Expr, Operator, Pattern, Rule, Test};
use tblgen_runtime::{OpcodeId, RegBankId, Ty};

use super::content::{Contents, Digest};
use crate::check::context::Context;
use crate::check::examples::{Offer, Site, legal_cases, offers};
use crate::check::machines::Machines;
use crate::check::search::Search;
use crate::check::shape::{Operand, Shape};
use crate::check::steps::Stage;
use crate::check::walk::{Mention, Walk};
use crate::check::world::{Assumptions, Fact};

/// The instructions that may stand above a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Pool {
    Any,
    Legal,
    WithBanks,
}

/// An instruction that a rule is tried on.
#[derive(Clone)]
pub(super) struct Root<'r> {
    pub(super) shape: Shape,
    pub(super) machines: Machines,
    /// Those of them on which it is met only under settings that are off their defaults.
    pub(super) gated: Machines,
    pub(super) assumed: Assumptions,
    pub(super) pool: Pool,
    /// Whether its banks are known. They are dropped for a rule that does not ask.
    pub(super) has_banks: bool,
    pub(super) selects: bool,
    /// The rules that are tried first.
    pub(super) earlier: Arc<[&'r Rule<'r>]>,
    /// The size of the widest scalar or element that is tried.
    pub(super) limit: u32,
}

type Producers = FxHashMap<(Pool, OpcodeId, Ty, Option<RegBankId>), Vec<(Shape, Machines)>>;

pub(super) struct Plan<'a, 'r> {
    pub(super) cx: &'a Context<'r>,
    pub(super) contents: &'a Contents<'r>,
    offers: FxHashMap<OpcodeId, Vec<(Site, Vec<Offer<'a, 'r>>)>>,
    producers: Producers,
    /// By opcode and types, the machines on which only settings off their defaults make it legal.
    gated: FxHashMap<(OpcodeId, Vec<Ty>), Machines>,
    keys: FxHashMap<OpcodeId, u128>,
}

/// The size of its widest scalar or element.
pub(super) fn width(shape: &Shape) -> u32 {
    shape.values().map(|value| value.ty.element().size()).max().unwrap_or(0)
}

fn bulk(shape: &Shape) -> (u32, u64) {
    (width(shape), shape.values().map(|value| u64::from(value.ty.size())).sum())
}

fn without_banks(cx: &Context<'_>, shape: &Shape) -> Shape {
    let mut shape = shape.clone();
    shape.indexed(cx).for_each(|(_, value)| (value.bank, value.divergent) = (None, false));
    shape
}

fn without_constants(shape: &Shape) -> Shape {
    let inputs = shape.inputs.iter().map(|input| input.map(|value, _| Operand::Value(value)));
    Shape { inputs: inputs.collect(), ..shape.clone() }
}

/// `shape`, with one value for the immediates that a proof tries each value of.
fn canonical(cx: &Context<'_>, mut shape: Shape) -> Shape {
    if super::graph::is_enumerated(cx, &shape) {
        shape.inputs[1] = Operand::Int(1);
    }
    // The selector asks for the bits of a constant vector as those of one integer.
    if let ("G_CONSTANT", [result]) = (cx.name(shape.opcode), &mut shape.results[..])
        && result.ty.is_vector()
    {
        result.ty = Ty::scalar(result.ty.size());
    }
    shape
}

/// The opcodes that `rule` may find above its root.
pub(super) fn inner_opcodes(cx: &Context<'_>, rule: &Rule<'_>) -> Vec<OpcodeId> {
    let mut opcodes = Vec::new();
    Walk::new(|mention| match mention {
        Mention::Pattern(Pattern::Inst(opcode, _)) => opcodes.push(opcode),
        Mention::Expr(Expr::Op(Operator::WholeOf | Operator::PieceIndex, _)) => {
            opcodes.push(cx.generic("G_UNMERGE_VALUES"));
        }
        _ => {}
    })
    .rule(rule);
    opcodes.split_off(opcodes.len().min(1))
}

fn asks_about_banks(rule: &Rule<'_>) -> bool {
    let mut asks = false;
    Walk::new(|mention| {
        asks |= matches!(
            mention,
            Mention::Pattern(Pattern::Is(Test::Bank(_), _))
                | Mention::Expr(Expr::Is(Test::Bank(_), _) | Expr::InputsIn(_) | Expr::InputIn(..))
                | Mention::Expr(Expr::Op(Operator::IsUniform, _))
        );
    })
    .rule(rule);
    asks
}

fn gated(cx: &Context<'_>, search: &Search<'_>) -> FxHashMap<(OpcodeId, Vec<Ty>), Machines> {
    let mut legal: FxHashMap<_, [Machines; 2]> = FxHashMap::default();
    for node in &search.nodes {
        for (machines, assumed) in legal_cases(search, node) {
            let is_off = assumed.iter().any(|fact| matches!(fact, (Fact::Setting(_), Some(_))));
            let key = (node.shape.opcode, node.shape.types(cx).to_vec());
            legal.entry(key).or_default()[usize::from(is_off)] |= machines;
        }
    }
    legal.into_iter().map(|(key, [by_default, otherwise])| (key, otherwise - by_default)).collect()
}

impl<'a, 'r> Plan<'a, 'r> {
    pub(super) fn new(
        cx: &'a Context<'r>,
        contents: &'a Contents<'r>,
        search: &'a Search<'r>,
        rules: &[&Rule<'_>],
    ) -> Self {
        let mut by_opcode: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for ((site, opcode), offers) in offers(cx, search) {
            by_opcode.entry(opcode).or_default().push((site, offers));
        }
        by_opcode.values_mut().for_each(|sites| sites.sort_by_key(|each| each.0));
        let wanted: FxHashSet<_> = rules.iter().flat_map(|rule| inner_opcodes(cx, rule)).collect();
        let (mut producers, mut positions) = (Producers::default(), FxHashMap::default());
        for node in search.nodes.iter().filter(|node| wanted.contains(&node.shape.opcode)) {
            let legal = legal_cases(search, node).fold(Machines::NONE, |all, case| all | case.0);
            let own = match node.stage {
                Stage::Legalize => Some((Pool::Any, node.reached)),
                Stage::Select => Some((Pool::WithBanks, node.reached)),
                _ => None,
            };
            for (pool, machines) in own.into_iter().chain([(Pool::Legal, legal)]) {
                let shape = canonical(cx, without_constants(&node.shape));
                let Some(first) = shape.results.first().filter(|_| !machines.is_empty()) else {
                    continue;
                };
                let all = producers.entry((pool, shape.opcode, first.ty, first.bank)).or_default();
                let position = *positions.entry((pool, shape)).or_insert_with_key(|(_, shape)| {
                    all.push((shape.clone(), machines));
                    all.len() - 1
                });
                all[position].1 |= machines;
            }
        }
        producers.values_mut().for_each(|all| all.sort_by_key(|each| bulk(&each.0)));
        let mut keys: FxHashMap<_, u128> = FxHashMap::default();
        for entry in &producers {
            *keys.entry(entry.0.1).or_default() ^= Digest::default().add(entry).key().0;
        }
        Self { cx, contents, offers: by_opcode, producers, gated: gated(cx, search), keys }
    }

    /// The hash of all the instructions of `opcode` that can make a value.
    pub(super) fn key_of(&self, opcode: OpcodeId) -> u128 {
        self.keys.get(&opcode).copied().unwrap_or_default()
    }

    pub(super) fn uses_floats(&self, opcode: OpcodeId) -> bool {
        self.contents.uses_floats(opcode)
    }

    /// The instructions of `opcode` that can make a value above `root`, and on which machines.
    pub(super) fn producers(
        &self,
        root: &Root<'_>,
        opcode: OpcodeId,
        ty: Ty,
        bank: Option<RegBankId>,
    ) -> impl Iterator<Item = &(Shape, Machines)> {
        let (pool, limit) = (if bank.is_some() { Pool::WithBanks } else { root.pool }, root.limit);
        let all = self.producers.get(&(pool, opcode, ty, bank)).into_iter().flatten();
        all.filter(move |each| width(&each.0) <= limit)
    }

    /// The narrowest first. A combine must be right whatever comes before it.
    pub(super) fn roots(&self, rule: &'r Rule<'r>, limit: u32) -> Vec<Root<'r>> {
        let (cx, enabled, asks) = (self.cx, self.cx.with(rule.requires), asks_about_banks(rule));
        let (mut roots, mut positions) = (Vec::<Root<'r>>::new(), FxHashMap::default());
        let mut lists: Vec<Arc<[&'r Rule<'r>]>> = Vec::new();
        let sites = rule.pattern.opcode().and_then(|opcode| self.offers.get(&opcode));
        for (site, offer) in sites.into_iter().flatten().flat_map(|s| s.1.iter().map(|o| (s.0, o)))
        {
            let (machines, tried) = (offer.machines & enabled, offer.rules.into_iter().flatten());
            let place = tried.clone().position(|each| each.name == rule.name);
            let Some(place) = place.filter(|_| !machines.is_empty()) else { continue };
            let earlier = tried.take(if site.combiner().is_some() { 0 } else { place }).copied();
            let is_same = |list: &Arc<[&Rule<'_>]>| {
                list.iter().map(|each| each.name).eq(earlier.clone().map(|each| each.name))
            };
            let list = lists.iter().position(is_same).unwrap_or_else(|| {
                lists.push(earlier.collect());
                lists.len() - 1
            });
            let selects = site == Site::Selection;
            let has_banks = selects || asks;
            let shape =
                if has_banks { offer.shape.clone() } else { without_banks(cx, offer.shape) };
            let pool = if site <= Site::Legalizer { Pool::Any } else { Pool::Legal };
            // Fewer assumptions cover more, and a combine is offered the same under many.
            let assumed =
                if site.combiner().is_some() { Vec::new() } else { offer.assumed.to_vec() };
            let key = (canonical(cx, shape), assumed, pool, selects, list);
            let position = *positions.entry(key).or_insert_with_key(|(shape, assumed, ..)| {
                let (shape, assumed, earlier) =
                    (shape.clone(), assumed.clone(), lists[list].clone());
                roots.push(Root {
                    shape,
                    machines,
                    gated: Machines::NONE,
                    assumed,
                    pool,
                    has_banks,
                    selects,
                    earlier,
                    limit,
                });
                roots.len() - 1
            });
            roots[position].machines |= machines;
            if selects {
                let key = (offer.shape.opcode, offer.shape.types(cx).to_vec());
                roots[position].gated |= self.gated.get(&key).copied().unwrap_or_default();
            }
        }
        // A root is covered by the same without constants, and by the same among more producers.
        let mut is_covered = vec![false; roots.len()];
        for ((shape, assumed, pool, selects, list), &position) in &positions {
            let wider = [(without_constants(shape), *pool), (shape.clone(), Pool::Any)];
            is_covered[position] = wider.into_iter().any(|(shape, pool)| {
                let other = positions.get(&(shape, assumed.clone(), pool, *selects, *list));
                other.is_some_and(|&other| {
                    other != position
                        && (roots[position].machines - roots[other].machines).is_empty()
                })
            });
        }
        let mut is_covered = is_covered.into_iter();
        roots.retain(|_| is_covered.next() == Some(false));
        roots.sort_by_key(|root| bulk(&root.shape));
        roots
    }
}
