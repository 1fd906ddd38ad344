//! Runs both sides of a way on numbers, with the runtime's evaluator of meanings. Nothing is called
//! refuted unless it goes wrong here.

use fastrand::Rng;
use tblgen_runtime::Ty;
use tblgen_runtime::meaning::{Bits, Fault, Machine, UBig};
use tblgen_runtime::rules::{Datum, Query};

use super::claims::Instance;
use super::counterexample::Counterexample;
use super::floats::flushing;
use super::graph::{LineId, ValueId};
use super::meaning::Call;
use super::path::{Flow, Held, Item, Stop};
use super::rough;
use super::term::{Bindings, Term, Terms};
use super::wiring::{Domain, Effects, Fill, Input, Sides, Store, both_sides};
use crate::check::context::Context;
use crate::check::machines::Machines;
use crate::check::world::{Fact, World};

/// The prover does not know how wide a wave is, so what crosses lanes must go wrong in each of these.
const WAVE_SIZES: [u32; 2] = [32, 64];

pub(super) enum Replayed {
    /// The inputs do not meet the rule's conditions, or the match is undefined on them.
    Skipped,
    Agrees,
    Differs(Box<Counterexample>),
}

pub(super) struct Numbers<'n, 'r> {
    pub(super) cx: &'n Context<'r>,
    pub(super) instance: &'n Instance<'r>,
    terms: &'n mut Terms,
    model: &'n Bindings,
    /// Seeds 0 and 1 make every undefined bit that.
    seed: u64,
    random: Rng,
    effects: Effects<Bits>,
    /// The names of the modes that flush denormals.
    flushing: Vec<&'n str>,
    is_replacement: bool,
    /// All have the same inputs, and one of them is watched.
    lanes: u32,
    /// Whether they differ in a result of this side, so that the watched one no longer speaks for all.
    have_parted: bool,
    is_rough: bool,
    /// Why the replacement's behaviour is undefined.
    fault: Option<String>,
}

impl<'n, 'r> Numbers<'n, 'r> {
    /// It keeps denormals.
    fn new(
        cx: &'n Context<'r>,
        instance: &'n Instance<'r>,
        terms: &'n mut Terms,
        model: &'n Bindings,
        seed: u64,
    ) -> Self {
        let (random, (effects, flushing, is_replacement, fault)) =
            (Rng::with_seed(seed), Default::default());
        let (lanes, have_parted, is_rough) = (1, false, false);
        Self {
            cx,
            instance,
            terms,
            model,
            seed,
            random,
            effects,
            flushing,
            is_replacement,
            lanes,
            have_parted,
            is_rough,
            fault,
        }
    }

    /// Lane 0 half of the time, as it is the one that an edge value names.
    fn watched(&self) -> usize {
        (self.seed % 2 * self.seed % u64::from(WAVE_SIZES[0].min(self.lanes))) as usize
    }

    pub(super) fn number(&mut self, term: Term) -> Bits {
        let value = self.terms.with(term, self.model);
        Bits::new(self.terms.width(term), self.terms.value(value).cloned().unwrap_or_default())
    }

    fn named(&mut self, name: &str, width: u32) -> Bits {
        let mut known = self.instance.run.named.iter();
        let known = known.find(|each| each.0 == name && self.terms.width(each.1) == width);
        known.map_or(Bits::new(width, 0_u8), |each| self.number(each.1))
    }

    pub(super) fn datum(&mut self, item: &Item<'r>) -> Datum<'r, Ty> {
        match *item {
            Datum::Int(int) => Datum::Int(int),
            Datum::Value(Held::Int(term)) => {
                Datum::Int(self.number(term).signed_value().try_into().unwrap_or_default())
            }
            Datum::List(ref items) => Datum::List(items.iter().map(|i| self.datum(i)).collect()),
            Datum::Predicate(predicate) => Datum::Predicate(predicate),
            Datum::Intrinsic(opcode) => Datum::Intrinsic(opcode),
            Datum::NoRegister => Datum::NoRegister,
            _ => Datum::nothing(),
        }
    }

    fn byte_at(&self, stores: &[Store<Bits>], address: u128) -> Bits {
        let stored = stores.iter().rfind(|store| store.address.low() == address);
        let initial = || Bits::new(8, Rng::with_seed(self.seed ^ address as u64).u8(..));
        stored.map_or_else(initial, |store| store.byte.clone())
    }

    fn difference(&self, sides: &Sides<Bits>, are_used: &[bool]) -> Option<String> {
        let graph = &self.instance.graph;
        let counts = |&(n, [old, new]): &(usize, &[Bits; 2])| {
            let ty = graph[graph[LineId::ROOT].results[n]].ty;
            are_used[n] && (!self.is_rough || rough::is_far(ty, old, &new.clone().frozen()))
        };
        let results = sides.results.iter().enumerate().filter(counts);
        let results = results.map(|(n, pair)| match sides.results.len() {
            1 => ("the result".to_owned(), pair.clone()),
            _ => (format!("result {}", n + 1), pair.clone()),
        });
        let states = sides.states.iter().map(|(name, pair)| (format!("`{name}`"), pair.clone()));
        let bytes = sides.stores.iter().flatten().map(|store| {
            let address = store.address.low();
            let pair = [0, 1].map(|side| self.byte_at(&sides.stores[side], address));
            (format!("the byte at {address:#x}"), pair)
        });
        let mut all = results.chain(states).chain(bytes);
        let (what, [old, new]) = all.find(|(_, [old, new])| !new.refines(old))?;
        let lane = format!(", in lane {} of a wave that has these inputs in all", self.watched());
        let lane = if self.lanes > 1 { &*lane } else { "" };
        Some(format!("{what} must be {old}, but is {}{lane}", new.frozen()))
    }
}

impl Machine for Numbers<'_, '_> {
    fn lane_count(&self) -> u32 {
        self.lanes
    }

    fn active_lanes(&self) -> u64 {
        u64::MAX >> (u64::BITS - self.lanes)
    }

    fn arbitrary(&mut self) -> u64 {
        if self.seed < 2 { self.seed.wrapping_neg() } else { self.random.u64(..) }
    }

    fn flushes_inputs(&self, size: u32) -> bool {
        self.flushing.contains(&&*flushing(false, size))
    }

    fn flushes_outputs(&self, size: u32) -> bool {
        self.flushing.contains(&&*flushing(true, size))
    }

    fn load(&mut self, _: u32, _: u32, address: u128, bytes: u32) -> Result<Bits, Fault<'static>> {
        let byte = |n: u32| self.byte_at(&self.effects.stores, self.instance.wrap(address, n));
        Ok(Bits::concat(&(0..bytes).map(byte).collect::<Vec<_>>()))
    }

    fn store(&mut self, _: u32, _: u32, address: u128, value: &Bits) -> Result<(), Fault<'static>> {
        self.effects.stores.extend((0..value.width() / 8).map(|n| Store {
            test: Bits::new(1, true),
            address: Bits::new(u128::BITS, self.instance.wrap(address, n)),
            byte: value.extract(n * 8, 8),
        }));
        Ok(())
    }

    fn read_state(&mut self, _: u32, name: &str, width: u32) -> Result<Bits, Fault<'static>> {
        Ok(self.state(name, width))
    }

    fn write_state(&mut self, _: u32, name: &str, value: &Bits) -> Result<(), Fault<'static>> {
        self.effects.states.push((name.to_owned(), value.clone()));
        Ok(())
    }
}

impl<'r> Domain<'r> for Numbers<'_, 'r> {
    type Bits = Bits;

    fn width(&self, bits: &Bits) -> u32 {
        bits.width()
    }

    fn input(&mut self, value: ValueId, _: Ty) -> Flow<Bits> {
        let known = self.instance.run.inputs.iter().find(|each| each.0 == value);
        Ok(self.number(known.ok_or(Stop::Undetermined)?.1))
    }

    fn integer(&mut self, item: &Item<'r>, width: u32) -> Flow<Bits> {
        let Datum::Int(int) = self.datum(item) else { return Err(Stop::Undetermined) };
        Ok(Bits::signed(width, int))
    }

    fn undefined(&mut self, width: u32) -> Bits {
        let words = (0..width.div_ceil(u64::BITS)).map(|_| self.arbitrary());
        let bits = words.fold(UBig::ZERO, |all, word| all << 64 | word);
        Bits::new(width, bits).with_undefined(super::term::ones(width))
    }

    fn resized(&mut self, bits: &Bits, width: u32, fill: Fill) -> Bits {
        let own = bits.width();
        match fill {
            Fill::Lane => {
                let lane = self.named(Fill::LANE, u64::BITS.ilog2()).low() as u32;
                let lane = lane % (1 << own.max(width).ilog2());
                if width == 1 {
                    return bits.extract(lane, 1);
                }
                Bits::concat([&self.undefined(lane), bits, &self.undefined(width - 1 - lane)])
            }
            Fill::Undefined if width > own => Bits::concat([bits, &self.undefined(width - own)]),
            _ => bits.zext(width),
        }
    }

    fn initial_state(&mut self, name: &str, width: u32) -> Bits {
        self.named(name, width)
    }

    fn effects(&mut self) -> &mut Effects<Bits> {
        &mut self.effects
    }

    fn begin_replacement(&mut self) -> Flow<()> {
        (self.is_replacement, self.have_parted) = (true, false);
        Ok(())
    }

    fn run(&mut self, call: Call<'_>, inputs: &[Input<'r, Bits>]) -> Flow<Vec<Bits>> {
        if self.have_parted {
            return Err(Stop::Undetermined);
        }
        let (cx, mut values, mut data) = (self.cx, Vec::new(), Vec::new());
        for input in inputs {
            data.push(match input {
                Input::Bits(ty, bits) => {
                    values.push([if self.is_replacement {
                        bits.clone().frozen()
                    } else {
                        bits.clone()
                    }]);
                    Datum::Value(*ty)
                }
                Input::Other(item) => self.datum(item),
            });
        }
        let facts = self.instance.facts.iter().filter(|fact| !matches!(fact.0, Fact::Flag(_)));
        let machine = self.instance.machines.first().map_or(Machines::NONE, Machines::from);
        let world = World::settled(&cx.having, machine, facts.cloned().collect());
        let mut query =
            Query::new(call.opcode, &[], &cx.no_features).memory(call.access).flags(call.flags);
        query.circumstances = Some(&world);
        let program = cx.meanings.program(|id| cx.info(id), &query, call.results, &data);
        let program = program.map_err(|error| Stop::Unknown(error.to_string()))?;
        match program.run(self, &values.iter().map(|lanes| &lanes[..]).collect::<Vec<_>>()) {
            Ok(results) => {
                let is_broken = call.promises()
                    && !self.is_replacement
                    && values.iter().flatten().all(Bits::is_defined)
                    && !results.iter().flatten().all(Bits::is_defined);
                if is_broken {
                    Err(Stop::Impossible)
                } else {
                    self.have_parted =
                        results.iter().any(|lanes| lanes.iter().any(|l| *l != lanes[0]));
                    let watched =
                        |mut lanes: Vec<_>| lanes.swap_remove(self.watched() % lanes.len());
                    Ok(results.into_iter().map(watched).collect())
                }
            }
            Err(fault @ Fault::Undefined(_)) if self.is_replacement => {
                self.fault = Some(format!("the replacement has {fault}"));
                Ok(call.results.iter().map(|ty| Bits::undefined(ty.size())).collect())
            }
            Err(fault) => Err(Stop::Unknown(fault.to_string())),
        }
    }
}

/// Runs `instance` where its variables are as `model` says. `seed` settles what that leaves open.
pub(super) fn replay<'r>(
    cx: &Context<'r>,
    instance: &Instance<'r>,
    terms: &mut Terms,
    model: &Bindings,
    seed: u64,
) -> Replayed {
    let mut outcome = Replayed::Skipped;
    for &lanes in if instance.crosses_lanes() { &WAVE_SIZES[..] } else { &[1] } {
        outcome = compare(Numbers { lanes, ..Numbers::new(cx, instance, terms, model, seed) });
        if !matches!(outcome, Replayed::Differs(_)) {
            break;
        }
    }
    outcome
}

/// Like [`replay`], but only a gross error in a float is a difference.
pub(super) fn replay_roughly<'r>(
    cx: &Context<'r>,
    instance: &Instance<'r>,
    terms: &mut Terms,
    model: &Bindings,
) -> Replayed {
    compare(Numbers { is_rough: true, ..Numbers::new(cx, instance, terms, model, 0) })
}

fn compare(mut numbers: Numbers<'_, '_>) -> Replayed {
    let Numbers { cx, instance, model, .. } = numbers;
    let Ok(sides) = both_sides(cx, &instance.graph, instance.selects, &mut numbers) else {
        return Replayed::Skipped;
    };
    let mut actual = model.clone();
    for (&(_, stand_in), bits) in instance.graph.stand_ins.iter().zip(&sides.asked_about) {
        actual.insert(stand_in, numbers.terms.constant(bits.width(), bits.value().clone()));
    }
    let mut conditions = [&instance.conditions[..], &instance.are_used].concat();
    numbers.terms.substitute(&mut conditions, &actual);
    let are_used = conditions.split_off(instance.conditions.len());
    if !conditions.iter().all(|&condition| numbers.terms.is_ones(condition)) {
        return Replayed::Skipped;
    }
    let are_used: Vec<_> = are_used.iter().map(|&each| numbers.terms.is_ones(each)).collect();
    match numbers.fault.take().or_else(|| numbers.difference(&sides, &are_used)) {
        Some(difference) => Replayed::Differs(numbers.counterexample(difference).into()),
        None => Replayed::Agrees,
    }
}

/// The conditions that the terms of the match have the bits and marks that the runtime's evaluator
/// gives it, where garbage is zeros. There are none if the match is undefined there.
pub(super) fn agreement<'r>(
    cx: &Context<'r>,
    instance: &Instance<'r>,
    terms: &mut Terms,
    model: &Bindings,
) -> Option<Vec<Term>> {
    let is_on = |each: &&(String, Term)| model.get(&each.1).is_some_and(|&bit| terms.is_ones(bit));
    let flushing = instance.run.named.iter().filter(is_on).map(|each| &*each.0).collect();
    let mut numbers = Numbers { flushing, ..Numbers::new(cx, instance, terms, model, 0) };
    let sides = both_sides(cx, &instance.graph, instance.selects, &mut numbers).ok()?;
    let pairs = instance.results.iter().zip(&sides.results).flat_map(|(term, [number, _])| {
        [(term.bits, number.value()), (term.marks, number.undefined_bits())]
    });
    let agrees = |(term, number): (Term, &UBig)| {
        let number = terms.constant(terms.width(term), number.clone());
        terms.equal(term, number)
    };
    Some(pairs.map(agrees).collect())
}
