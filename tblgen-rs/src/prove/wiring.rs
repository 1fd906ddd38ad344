//! Runs both sides of a rule, on terms or on numbers, and brings each operand to its meaning.
//!
//! After selection a value is in a register. The bits above a narrow one are undefined, except that
//! an `s1` in a uniform bank is 0 or 1. An `s1` in a bank of lane masks is one bit of its register.

use std::{iter, mem};

use rustc_hash::FxHashMap;
use tblgen_runtime::rules::Datum;
use tblgen_runtime::{OperandInfo, OperandKind, RegId, Ty};

use super::graph::{Graph, Line, LineId, Step, ValueId, as_value};
use super::meaning::Call;
use super::path::{Flow, Held, Item, Stop};
use crate::check::banks::Class;
use crate::check::context::Context;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    Zeros,
    Undefined,
    /// Between a lane mask and the bit of the lane at hand.
    Lane,
}

impl Fill {
    /// The name of the variable that says which lane that is.
    pub(super) const LANE: &str = "the lane";
}

pub(super) enum Input<'r, B> {
    Bits(Ty, B),
    Other(Item<'r>),
}

#[derive(Clone)]
pub(super) struct Store<B> {
    pub(super) test: B,
    pub(super) address: B,
    pub(super) byte: B,
}

/// What one side has written, in order.
pub(super) struct Effects<B> {
    pub(super) states: Vec<(String, B)>,
    pub(super) stores: Vec<Store<B>>,
}

impl<B> Default for Effects<B> {
    fn default() -> Self {
        Self { states: Vec::new(), stores: Vec::new() }
    }
}

/// What values are made of.
pub(super) trait Domain<'r> {
    type Bits: Clone;

    fn width(&self, bits: &Self::Bits) -> u32;
    /// A value that no line makes.
    fn input(&mut self, value: ValueId, ty: Ty) -> Flow<Self::Bits>;
    fn integer(&mut self, item: &Item<'r>, width: u32) -> Flow<Self::Bits>;
    fn undefined(&mut self, width: u32) -> Self::Bits;
    fn resized(&mut self, bits: &Self::Bits, width: u32, fill: Fill) -> Self::Bits;
    fn initial_state(&mut self, name: &str, width: u32) -> Self::Bits;
    fn effects(&mut self) -> &mut Effects<Self::Bits>;
    /// What was matched has run, and what replaces it is next.
    fn begin_replacement(&mut self) -> Flow<()>;
    fn run(&mut self, call: Call<'_>, inputs: &[Input<'r, Self::Bits>]) -> Flow<Vec<Self::Bits>>;

    fn state(&mut self, name: &str, width: u32) -> Self::Bits {
        match self.effects().states.iter().rfind(|each| each.0 == name).cloned() {
            Some((_, written)) => self.resized(&written, width, Fill::Zeros),
            None => self.initial_state(name, width),
        }
    }
}

/// What is to be compared. Each pair has the match's first, and the replacement's second.
pub(super) struct Sides<B> {
    pub(super) results: Vec<[B; 2]>,
    pub(super) states: Vec<(String, [B; 2])>,
    pub(super) stores: [Vec<Store<B>>; 2],
    /// The values for which premises have stand-ins, in their order.
    pub(super) asked_about: Vec<B>,
    /// Whether an operand is a physical register that holds something unknown.
    pub(super) reads_registers: bool,
}

struct Wiring<'w, 'r, D: Domain<'r>> {
    cx: &'w Context<'r>,
    graph: &'w Graph<'r>,
    domain: &'w mut D,
    selects: bool,
    values: FxHashMap<ValueId, D::Bits>,
    /// A register's undefined bits are the same for all that read it.
    widened: FxHashMap<(ValueId, u32), D::Bits>,
    /// The states that are registers, which a replacement may use as it likes.
    scratch: Vec<&'w str>,
    reads_registers: bool,
}

pub(super) fn both_sides<'r, D: Domain<'r>>(
    cx: &Context<'r>,
    graph: &Graph<'r>,
    selects: bool,
    domain: &mut D,
) -> Flow<Sides<D::Bits>> {
    let (values, widened, scratch, reads_registers) = Default::default();
    Wiring { cx, graph, domain, selects, values, widened, scratch, reads_registers }.run()
}

impl<'w, 'r, D: Domain<'r>> Wiring<'w, 'r, D> {
    fn run(mut self) -> Flow<Sides<D::Bits>> {
        let graph = self.graph;
        self.line(&graph[LineId::ROOT])?;
        let before = mem::take(self.domain.effects());
        self.domain.begin_replacement()?;
        for &step in &graph.built {
            match step {
                Step::Line(line) => self.line(&graph[line])?,
                Step::Write(register, value) => {
                    let (name, bits) = (self.register(register)?, self.value(value)?);
                    self.domain.effects().states.push((name.to_owned(), bits));
                }
            }
        }
        let mut results = Vec::new();
        for (&old, &new) in graph[LineId::ROOT].results.iter().zip(&graph.yielded) {
            let (bank, size) =
                (graph[old].bank.map(|id| self.cx.banks.bank(id)), graph[old].ty.size());
            let yielded = self.value(new)?;
            let is_word = self.selects && size == 1 && bank.is_some_and(|bank| bank.is_uniform);
            let width = if is_word { self.domain.width(&yielded) } else { size };
            let is_mask = bank.is_some_and(|bank| bank.is_mask);
            results.push([self.fitted(old, width, false)?, self.fitted(new, width, is_mask)?]);
        }
        let mut states: Vec<(String, [D::Bits; 2])> = Vec::new();
        let after = self.domain.effects().states.clone();
        let changed = after.iter().filter(|each| !self.scratch.contains(&&*each.0));
        for (position, (name, written)) in before.states.iter().rev().chain(changed).enumerate() {
            if states.iter().all(|each| each.0 != *name) {
                let width = self.domain.width(written);
                let old = match position < before.states.len() {
                    true => written.clone(),
                    false => self.domain.initial_state(name, width),
                };
                states.push((name.clone(), [old, self.domain.state(name, width)]));
            }
        }
        let asked_about = graph
            .stand_ins
            .iter()
            .map(|&(value, _)| self.fitted(value, graph[value].ty.size(), false));
        let asked_about = asked_about.collect::<Flow<_>>()?;
        let stores = [before.stores, mem::take(&mut self.domain.effects().stores)];
        Ok(Sides { results, states, stores, asked_about, reads_registers: self.reads_registers })
    }

    fn register(&mut self, register: RegId) -> Flow<&'w str> {
        let unknown = || Stop::Unknown("it names a tuple of registers".to_owned());
        let name = self.cx.banks.register(register).ok_or_else(unknown)?.0;
        self.scratch.push(name);
        Ok(name)
    }

    fn value(&mut self, value: ValueId) -> Flow<D::Bits> {
        let (graph, value) = (self.graph, self.graph.resolve(value));
        if let (false, Some(line)) = (self.values.contains_key(&value), graph[value].line) {
            self.line(&graph[line])?;
        }
        if !self.values.contains_key(&value) {
            let bits = self.domain.input(value, graph[value].ty)?;
            self.values.insert(value, bits);
        }
        Ok(self.values[&value].clone())
    }

    /// `value` as an operand of `width` bits sees it.
    fn fitted(&mut self, value: ValueId, width: u32, wants_mask: bool) -> Flow<D::Bits> {
        let (bits, key) = (self.value(value)?, (self.graph.resolve(value), width));
        let bank = self.graph[value].bank.map(|bank| self.cx.banks.bank(bank));
        let (own, is_mask) = (self.domain.width(&bits), bank.is_some_and(|bank| bank.is_mask));
        let fill = match (own, width) {
            _ if own == width => return Ok(bits),
            (_, 1) if is_mask || wants_mask => Fill::Lane,
            (1, _) if is_mask => Fill::Lane,
            (1, _) if bank.is_some_and(|bank| bank.is_uniform) => Fill::Zeros,
            _ => Fill::Undefined,
        };
        let resize = || self.domain.resized(&bits, width, fill);
        Ok(self.widened.entry(key).or_insert_with(resize).clone())
    }

    /// The class at whose size a meaning sees an operand: that of its `partner` in the form that has
    /// the meaning. But forms may spread a tuple over different numbers of registers.
    fn seen_class(
        &self,
        own: Option<&OperandInfo<'_>>,
        partner: Option<&OperandInfo<'_>>,
    ) -> Option<&'w Class> {
        let [own, partner] = [own, partner].map(|operand| match operand?.kind {
            OperandKind::Register(class) => Some(self.cx.banks.class(class)),
            _ => None,
        });
        let has_tuple = own.into_iter().chain(partner).any(|class| self.is_tuple(class));
        if has_tuple { own.or(partner) } else { partner.or(own) }
    }

    /// A constant in the place of a tuple fills each element, whose size only the meaning knows.
    fn is_tuple(&self, class: &Class) -> bool {
        let bank = class.bank.map(|bank| self.cx.banks.bank(bank));
        class.size > u64::BITS
            || class.size == u64::BITS && bank.is_some_and(|bank| !bank.is_uniform && !bank.is_mask)
    }

    fn operand(
        &mut self,
        item: &Item<'r>,
        class: Option<&Class>,
        like: Option<Ty>,
    ) -> Flow<Input<'r, D::Bits>> {
        let seen = class.map(|class| Ty::scalar(class.size));
        let is_mask = seen == Some(Ty::scalar(1));
        Ok(match (item, seen) {
            (&Datum::Value(Held::Value(value)), _) => {
                let ty = seen.unwrap_or(self.graph[value].ty);
                Input::Bits(ty, self.fitted(value, ty.size(), is_mask)?)
            }
            (Datum::Int(_) | Datum::Value(Held::Int(_)), Some(ty)) if is_mask => {
                let mask = self.domain.integer(item, u64::BITS)?;
                Input::Bits(ty, self.domain.resized(&mask, 1, Fill::Lane))
            }
            (Datum::Int(_) | Datum::Value(Held::Int(_)), Some(ty))
                if class.is_some_and(|class| !self.is_tuple(class)) =>
            {
                Input::Bits(ty, self.domain.integer(item, ty.size())?)
            }
            (&Datum::Register(register), _) => {
                let name = self.register(register)?;
                let is_set = self.domain.effects().states.iter().any(|each| each.0 == name);
                self.reads_registers |= !is_set;
                let ty = seen.or(like).unwrap_or(Ty::scalar(u64::BITS));
                Input::Bits(ty, self.domain.state(name, ty.size()))
            }
            (Datum::Symbol(_), Some(_)) => {
                return Err(Stop::Unknown("it takes the address of a symbol".to_owned()));
            }
            _ => Input::Other(item.clone()),
        })
    }

    fn line(&mut self, line: &Line<'r>) -> Flow<()> {
        let (cx, graph, own) = (self.cx, self.graph, self.cx.info(line.opcode));
        let mut forms = iter::successors(Some(line.opcode), |&form| cx.info(form).replaces);
        let meant = forms.find(|&form| cx.meanings.has(form)).map_or(own, |form| cx.info(form));
        let like = line.results.first().map(|&result| graph[result].ty);
        let mut inputs = Vec::new();
        for (position, item) in line.inputs.iter().enumerate() {
            let declared = own.use_at(position);
            let partner =
                meant.uses.iter().find(|each| declared.is_some_and(|d| d.name == each.name));
            inputs.push(self.operand(item, self.seen_class(declared, partner), like)?);
        }
        let seen = |(position, &result): (usize, &ValueId)| {
            let class = self.seen_class(own.def_at(position), meant.def_at(position));
            class.map_or(graph[result].ty, |class| Ty::scalar(class.size))
        };
        let results: Vec<_> = line.results.iter().enumerate().map(seen).collect();
        let written = self.domain.effects().states.len();
        let values = match &inputs[..] {
            [Input::Bits(_, source)] if own.name == "COPY" => {
                let is_reading = line.inputs.iter().any(|input| as_value(input).is_none());
                let size = like.filter(|_| !is_reading).map_or(self.domain.width(source), Ty::size);
                vec![self.domain.resized(source, size, Fill::Undefined)]
            }
            _ => {
                let Line { opcode, access, flags, .. } = *line;
                self.domain.run(Call { opcode, access, flags, results: &results }, &inputs)?
            }
        };
        for &register in own.implicit_defs {
            let name = self.register(register)?;
            if self.domain.effects().states[written..].iter().all(|each| each.0 != name) {
                let lost = self.domain.undefined(u64::BITS);
                self.domain.effects().states.push((name.to_owned(), lost));
            }
        }
        for (&result, bits) in line.results.iter().zip(values) {
            self.values.entry(graph.resolve(result)).or_insert(bits);
        }
        Ok(())
    }
}
