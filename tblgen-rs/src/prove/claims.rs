//! What must be shown of one way through a rule.

use std::mem;

use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Flag, FlagSet};

use super::claim::{Claim, untangled};
use super::graph::{Graph, LineId, Step, as_value};
use super::meaning::{Run, Symbolic};
use super::path::{Flow, Path};
use super::term::{Bindings, Term, Terms};
use super::wiring::{Store, both_sides};
use crate::check::machines::Machines;
use crate::check::world::{Assumptions, Fact};

/// The flags that allow another result than the exact one.
const LICENCES: [Flag; 4] = [Flag::Afn, Flag::Arcp, Flag::Contract, Flag::Reassoc];

/// A program that a rule matches, and what it builds there, for all values of the variables.
pub(super) struct Instance<'r> {
    pub(super) graph: Graph<'r>,
    pub(super) selects: bool,
    pub(super) machines: Machines,
    /// Whether it is met only under settings that are off their defaults.
    is_gated: bool,
    pub(super) facts: Assumptions,
    pub(super) run: Run,
    /// What the rule asks for, with stand-ins for values.
    pub(super) conditions: Vec<Term>,
    /// Likewise in terms of the inputs, and that the match's behaviour is defined.
    pub(super) premises: Vec<Term>,
    /// For each result, the condition that something reads it.
    pub(super) are_used: Vec<Term>,
    /// What the match yields.
    pub(super) results: Vec<Symbolic>,
    reads_registers: bool,
    pub(super) claims: Vec<Claim>,
    /// Why the claims are not all that a proof needs.
    pub(super) gap: Option<&'static str>,
}

impl<'r> Instance<'r> {
    /// Evaluates the meanings on a way whose rule has fired.
    pub(super) fn new(mut path: Path<'_, 'r>) -> Flow<Self> {
        let (graph, selects) = (mem::take(&mut path.graph), path.root.selects);
        let sides = both_sides(path.cx, &graph, selects, &mut path)?;
        let results = &graph[LineId::ROOT].results;
        let are_used: Vec<_> = results.iter().map(|&result| path.is_used(&graph, result)).collect();
        let Path { terms, mut premises, machines, facts, run, root, .. } = path;
        let is_gated = (machines - root.gated).is_empty();
        let machines = if is_gated { machines } else { machines - root.gated };
        let conditions =
            premises.iter().copied().filter(|&each| terms.calls(&[each]).is_empty()).collect();
        let stand_ins = graph.stand_ins.iter().zip(&sides.asked_about);
        let stand_ins: Bindings = stand_ins.map(|(each, value)| (each.1, value.bits)).collect();
        terms.substitute(&mut premises, &stand_ins);

        let premises = untangled(terms, &premises);
        let mut claims = Claims { terms, premises: premises.clone(), all: Vec::new() };
        let always = claims.terms.truth(true);
        // That the replacement's behaviour is defined is shown first, and then helps with the rest.
        run.needs.iter().for_each(|&need| claims.equal(&[], need, always));
        claims.premises.extend(run.needs.iter().filter(|&&need| need != always));
        for ((&[old, new], &is_used), &result) in sides.results.iter().zip(&are_used).zip(results) {
            let ty = Some(graph[result].ty).filter(|ty| ty.size() == old.ty.size());
            claims.refines(is_used, Symbolic { ty: ty.unwrap_or(old.ty), ..old }, new.bits);
        }
        sides.states.iter().for_each(|&(_, [old, new])| claims.refines(always, old, new.bits));
        let gap = claims.stores(sides.stores);
        let claims = claims.all;
        Ok(Self {
            graph,
            selects,
            machines,
            is_gated,
            facts,
            run,
            conditions,
            premises,
            are_used,
            results: sides.results.iter().map(|pair| pair[0]).collect(),
            reads_registers: sides.reads_registers,
            claims,
            gap,
        })
    }

    /// The address `offset` bytes after `address`.
    pub(super) fn wrap(&self, address: u128, offset: u32) -> u128 {
        let size = self.run.addresses.first().map_or(u128::BITS, |first| first.ty.size());
        address.wrapping_add(offset.into()) & (u128::MAX >> u128::BITS.saturating_sub(size))
    }

    pub(super) fn crosses_lanes(&self) -> bool {
        !self.run.across_lanes.is_empty()
    }

    /// Why running it on numbers would show nothing.
    pub(super) fn untestable(&self) -> Option<&'static str> {
        let mut sizes = self.run.addresses.iter().map(|address| address.ty.size());
        let (first, is_write) = (sizes.next(), |step: &Step| matches!(step, Step::Write(..)));
        let values = self.graph.lines.iter().flat_map(|line| {
            line.inputs.iter().filter_map(as_value).chain(line.results.iter().copied())
        });
        let has_masks = values.map(|value| self.graph[value].ty).any(|ty| ty.element().size() == 1);
        match () {
            // A replay gives all lanes the same inputs, and one bit of a mask.
            () if self.crosses_lanes() && (first.is_some() || has_masks) => {
                Some("it works across lanes")
            }
            () if self.reads_registers => Some("it reads a register that it has not set"),
            // A meaning may know a register by another name than the rule does.
            () if self.run.reads_state && self.graph.built.iter().any(is_write) => {
                Some("it writes a register and reads some other state")
            }
            () if sizes.any(|size| Some(size) != first) => {
                Some("it reaches memory through pointers of different sizes")
            }
            () => None,
        }
    }

    /// Why a result of floats may differ although the rule is right.
    pub(super) fn latitude(&self) -> Option<&'static str> {
        self.run.is_approximate.then_some("it is approximate").or(self.other_latitude())
    }

    /// Whether it is one instruction, and an approximation is its only latitude.
    pub(super) fn is_plain_approximation(&self) -> bool {
        let mut inputs = self.graph[LineId::ROOT].inputs.iter().filter_map(as_value);
        self.run.is_approximate
            && self.other_latitude().is_none()
            && inputs.all(|input| self.graph[input].line.is_none())
    }

    fn other_latitude(&self) -> Option<&'static str> {
        // Nothing tells the prover which part of the machine's state a setting describes.
        let matters = |(fact, value): &(Fact, Option<i128>)| {
            matches!(fact, Fact::Setting(_)) && (value.is_some() || self.run.reads_state)
        };
        let has_licence = |flags: FlagSet| LICENCES.iter().any(|&f| flags.contains(f));
        match () {
            () if self.graph.lines.iter().any(|line| has_licence(line.flags)) => {
                Some("its flags allow another result")
            }
            () if self.is_gated || self.facts.iter().any(matters) => {
                Some("it depends on the function's settings")
            }
            () => None,
        }
    }
}

struct Claims<'c> {
    terms: &'c mut Terms,
    premises: Vec<Term>,
    all: Vec<Claim>,
}

impl Claims<'_> {
    fn equal(&mut self, more: &[Term], old: Term, new: Term) {
        if old != new && !more.iter().any(|&premise| self.terms.is_zero(premise)) {
            let more = more.iter().filter(|&&premise| !self.terms.is_ones(premise));
            let premises = self.premises.iter().chain(more).copied().collect();
            self.all.push(Claim { premises, sides: [old, new] });
        }
    }

    /// That where `test` holds, `new` has the defined bits of each element of `old`.
    fn refines(&mut self, test: Term, old: Symbolic, new: Term) {
        let (size, mut offset) = (old.ty.element().size(), 0);
        for index in 0..u32::from(old.ty.element_count()) {
            let marks = self.terms.extract(old.marks, index * size, size);
            for marks in self.terms.parts(marks) {
                let width = self.terms.width(marks);
                let [old, new] =
                    [old.bits, new].map(|term| self.terms.extract(term, offset, width));
                offset += width;
                // Most often a value is undefined as a whole, or not at all.
                if let Some(is_undefined) = self.terms.spread_bit(marks) {
                    let is_defined = self.terms.not(is_undefined);
                    self.equal(&[test, is_defined], old, new);
                } else if old != new {
                    let [old, new] = [old, new].map(|term| self.terms.and_not(term, marks));
                    self.equal(&[test], old, new);
                }
            }
        }
    }

    /// That both sides store the same bytes. Those at one base may come in any order.
    fn stores(&mut self, mut sides: [Vec<Store<Symbolic>>; 2]) -> Option<&'static str> {
        for stores in &mut sides {
            let place = |store: &Store<Symbolic>| self.terms.base_and_offset(store.address.bits);
            let base = stores.first().map(|first| place(first).0);
            if stores.iter().all(|store| Some(place(store).0) == base) {
                stores.sort_by_key(|store| place(store).1);
            }
        }
        let [old, new] = &sides;
        let size = |store: &Store<Symbolic>| store.address.ty.size();
        if !old.iter().map(size).eq(new.iter().map(size)) {
            return Some("it stores another number of bytes");
        }
        for (old, new) in old.iter().zip(new) {
            self.equal(&[], old.test.bits, new.test.bits);
            // Less the byte's own offset, the claims about all the bytes of an access are one.
            let offset = self.terms.base_and_offset(old.address.bits).1;
            let offset = self.terms.constant(old.address.ty.size(), offset);
            let [a, b] = [old, new].map(|store| self.terms.sub(store.address.bits, offset));
            self.equal(&[old.test.bits], a, b);
            self.refines(old.test.bits, Symbolic { ty: Ty::scalar(8), ..old.byte }, new.byte.bits);
        }
        None
    }
}
