//! Runs both sides of a way on numbers, with the runtime's evaluator of meanings. Nothing is called
//! refuted unless it goes wrong here.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use tblgen_runtime::Ty;
use tblgen_runtime::meaning::{Bits, Fault, Machine, UBig};
use tblgen_runtime::rules::{Datum, Flag, Query};

use super::claims::Instance;
use super::graph::{Line, LineId, Step, ValueId, as_value};
use super::meaning::Call;
use super::path::{Flow, Held, Item, Stop};
use super::term::{Bindings, Term, Terms};
use super::wiring::{Domain, Effects, Fill, Input, Sides, Store, both_sides};
use crate::check::context::Context;
use crate::check::machines::Machines;
use crate::check::world::{Fact, World};

/// Inputs on which a rule goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The processor, and any of its modes and settings that matter.
    pub processor: String,
    /// Such as `%0:s32 = 0x00000007`.
    pub inputs: Vec<String>,
    /// The instructions that the rule matches, the root last.
    pub matched: Vec<String>,
    /// The instructions that it builds.
    pub built: Vec<String>,
    /// What differs.
    pub difference: String,
}

pub(super) enum Replayed {
    /// The inputs do not meet the rule's conditions, or the match is undefined on them.
    Skipped,
    Agrees,
    Differs(Box<Counterexample>),
}

struct Numbers<'n, 'r> {
    cx: &'n Context<'r>,
    instance: &'n Instance<'r>,
    terms: &'n mut Terms,
    model: &'n Bindings,
    /// Seeds 0 and 1 make every undefined bit that.
    seed: u64,
    random: Rng,
    effects: Effects<Bits>,
    is_replacement: bool,
    /// Why the replacement's behaviour is undefined.
    fault: Option<String>,
}

impl<'r> Numbers<'_, 'r> {
    fn number(&mut self, term: Term) -> Bits {
        let value = self.terms.with(term, self.model);
        Bits::new(self.terms.width(term), self.terms.value(value).cloned().unwrap_or_default())
    }

    fn named(&mut self, name: &str, width: u32) -> Bits {
        let mut known = self.instance.run.named.iter();
        let known = known.find(|each| each.0 == name && self.terms.width(each.1) == width);
        known.map_or(Bits::new(width, 0_u8), |each| self.number(each.1))
    }

    fn datum(&mut self, item: &Item<'r>) -> Datum<'r, Ty> {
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
        let results = sides.results.iter().enumerate().filter(|each| are_used[each.0]);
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
        Some(format!("{what} must be {old}, but is {}", new.frozen()))
    }

    fn counterexample(&mut self, difference: String) -> Counterexample {
        let (Instance { graph, run, facts, machines, .. }, mut names) = (self.instance, Vec::new());
        let mut inputs = Vec::new();
        for &(value, term) in &run.inputs {
            inputs.push(format!("{} = {}", self.declare(value, &mut names), self.number(term)));
        }
        let is_built = |line: &Line<'_>| {
            graph
                .built
                .iter()
                .any(|s| matches!(*s, Step::Line(id) if std::ptr::eq(&graph[id], line)))
        };
        let mut pending = vec![(&graph[LineId::ROOT], false)];
        let (mut matched, mut seen) = (Vec::new(), Vec::new());
        while let Some((line, is_ready)) = pending.pop() {
            if is_ready {
                matched.push(self.show(line, &mut names));
            } else if !is_built(line) && !seen.contains(&std::ptr::from_ref(line)) {
                seen.push(std::ptr::from_ref(line));
                pending.push((line, true));
                let made =
                    line.inputs.iter().rev().filter_map(|input| graph[as_value(input)?].line);
                pending.extend(made.map(|id| (&graph[id], false)));
            }
        }
        let mut built: Vec<_> = (graph.built.iter())
            .map(|&step| match step {
                Step::Line(line) => self.show(&graph[line], &mut names),
                Step::Write(register, value) => {
                    let register = self.spell(&Datum::Register(register), &mut names);
                    format!("{register} = COPY {}", self.name(value, &mut names))
                }
            })
            .collect();
        let yielded: Vec<_> = graph.yielded.iter().map(|&v| self.name(v, &mut names)).collect();
        built.extend((!yielded.is_empty()).then(|| format!("yields {}", yielded.join(", "))));
        let machine = machines.first().map(|id| self.cx.machines[id.index()].to_string());
        let settings = facts.iter().filter_map(|fact| match fact {
            (Fact::Setting(name), Some(value)) => Some(format!("{name} = {value}")),
            _ => None,
        });
        let processor = machine.into_iter().chain(settings).collect::<Vec<_>>().join(", ");
        Counterexample { processor, inputs, matched, built, difference }
    }

    fn name(&self, value: ValueId, names: &mut Vec<ValueId>) -> String {
        let value = self.instance.graph.resolve(value);
        names.extend((!names.contains(&value)).then_some(value));
        format!("%{}", names.iter().position(|&each| each == value).unwrap_or_default())
    }

    fn declare(&self, value: ValueId, names: &mut Vec<ValueId>) -> String {
        let (name, value) = (self.name(value, names), &self.instance.graph[value]);
        let bank = value.bank.map_or("_", |bank| &self.cx.banks.bank(bank).spelling);
        format!("{name}:{bank}({})", value.ty)
    }

    fn spell(&mut self, item: &Item<'r>, names: &mut Vec<ValueId>) -> String {
        match (item, self.datum(item)) {
            (&Datum::Value(Held::Value(value)), _) => self.name(value, names),
            (&Datum::Register(id), _) => {
                format!("${}", self.cx.banks.register(id).unzip().0.unwrap_or("?"))
            }
            (Datum::List(items), _) => {
                items.iter().map(|item| self.spell(item, names)).collect::<Vec<_>>().join(" ")
            }
            (_, Datum::Int(int)) => int.to_string(),
            (_, Datum::Predicate(predicate)) => predicate.name().to_owned(),
            (_, Datum::Intrinsic(opcode)) => self.cx.name(opcode).to_owned(),
            _ => "_".to_owned(),
        }
    }

    fn show(&mut self, line: &Line<'r>, names: &mut Vec<ValueId>) -> String {
        let inputs: Vec<_> = line.inputs.iter().map(|input| self.spell(input, names)).collect();
        let results: Vec<_> = line.results.iter().map(|&v| self.declare(v, names)).collect();
        let flags = Flag::ALL.iter().filter(|&&flag| line.flags.contains(flag));
        let flags: String = flags.map(|flag| format!("{} ", flag.name())).collect();
        let (equals, opcode) =
            (if results.is_empty() { "" } else { " = " }, self.cx.name(line.opcode));
        format!("{}{equals}{flags}{opcode} {}", results.join(", "), inputs.join(", "))
            .trim_end()
            .into()
    }
}

impl Machine for Numbers<'_, '_> {
    fn arbitrary(&mut self) -> u64 {
        if self.seed < 2 { self.seed.wrapping_neg() } else { self.random.u64(..) }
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
        self.is_replacement = true;
        Ok(())
    }

    fn run(&mut self, call: Call<'_>, inputs: &[Input<'r, Bits>]) -> Flow<Vec<Bits>> {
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
            Ok(results) => Ok(results.into_iter().flatten().collect()),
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
    let (random, effects) = (Rng::with_seed(seed), Effects::default());
    let (is_replacement, fault) = (false, None);
    let mut numbers =
        Numbers { cx, instance, terms, model, seed, random, effects, is_replacement, fault };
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
