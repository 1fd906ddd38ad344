//! The machine as a meaning sees it.

use std::cell::Cell;
use std::rc::Rc;

use tblgen_runtime::meaning::{Bits, Fault, Machine, Program};

use super::{Computed, Source, Stop, Wave};
use crate::machine::{Place, Register, layout};
use crate::refusal::Refusal;
use crate::routine::{Reach, Shape, Step};
use crate::value::{LaneMask, Value, all_lanes, has_lane, lanes};

/// The most that an access's alignment shows to exist beyond it, in bytes.
const MAX_GRANULE: u64 = 128;

/// A wave during one instruction.
struct Host<'h, 'w> {
    wave: &'h mut Wave<'w>,
    step: &'h Step,
    inputs: &'h [Rc<Value>],
    active: LaneMask,
    mode: u32,
    /// Whether the meaning has asked about floats.
    uses_floats: Cell<bool>,
    /// The lanes that have loaded, and those that have stored.
    accessed: [LaneMask; 2],
    /// More about a fault than it can carry.
    complaint: Option<String>,
    writes: Writes,
}

/// Whether MODE has denormal results of this size flushed. The bit below says so of inputs.
pub(crate) fn flushes_outputs(mode: u32, float_width: u32) -> bool {
    mode >> if float_width == 32 { 5 } else { 7 } & 1 == 0
}

pub(crate) fn flushes_inputs(mode: u32, float_width: u32) -> bool {
    flushes_outputs(mode << 1, float_width)
}

impl Wave<'_> {
    /// Runs the meaning of `step`, and writes its results.
    pub(super) fn compute(
        &mut self,
        step: &Step,
        program: &Program,
        mut inputs: Vec<Rc<Value>>,
    ) -> Result<(), Stop> {
        let count = self.routine.lane_count();
        let reach = step.fit.as_ref().map_or(Reach::Active, |fit| fit.reach);
        let active = match reach {
            Reach::Active => self.active,
            Reach::All => all_lanes(count),
            Reach::Once => 1,
        };
        for (input, &shape) in inputs.iter_mut().zip(step.fit.iter().flat_map(|fit| &fit.inputs)) {
            *input = match shape {
                Shape::Bits(width) => self.fitted(Rc::clone(input), width),
                Shape::LaneBit => Rc::new(input.lane_bits(count)),
            };
        }
        let results = self.run_meaning(step, program, &inputs, active)?;
        for (position, (slot, mut value)) in step.results.iter().zip(results).enumerate() {
            if step.fit.as_ref().is_some_and(|fit| fit.results[position] == Shape::LaneBit) {
                value = value.ballot(active, |_| 0).to_mask();
            } else if value.bits.len() > 1 && !self.routine.is_vector(slot) {
                value = Value::uniform(value.lane(active.trailing_zeros()).clone());
            }
            self.write(slot, value, if reach == Reach::Once { self.active } else { active });
        }
        Ok(())
    }

    fn run_meaning(
        &mut self,
        step: &Step,
        program: &Program,
        inputs: &[Rc<Value>],
        active: LaneMask,
    ) -> Result<Vec<Value>, Stop> {
        let mode = self.outcome.state.get("MODE").map_or(self.world.mode, |mode| mode.low() as u32);
        let slices: Vec<_> = inputs.iter().map(|value| &value.bits[..]).collect();
        let (uses_floats, accessed, complaint, writes) = Default::default();
        let mut host = Host {
            wave: self,
            step,
            inputs,
            active,
            mode,
            uses_floats,
            accessed,
            complaint,
            writes,
        };
        let results = match program.run(&mut host, &slices) {
            // These are arbitrary already, and possible: redrawn, a NaN could become an infinity.
            Ok(results) if host.wave.study.is_replay() => {
                let freeze = |lanes: Vec<Bits>| lanes.into_iter().map(Bits::frozen).collect();
                results.into_iter().map(freeze).collect()
            }
            Ok(results) => results,
            Err(Fault::Undefined(_)) if step.is_pure() => host.lane_by_lane(program, &slices),
            Err(Fault::Undefined(what)) => {
                return Err(Stop::Undefined(host.complaint.unwrap_or_else(|| what.to_owned())));
            }
            Err(fault) => {
                let subject = format_args!("`{}`: {fault}", step.inst.text);
                return Err(Stop::Refused(Refusal::unmodelled(subject)));
            }
        };
        if host.uses_floats.get() && mode & 0xf != 0 {
            return Err(Stop::Refused(Refusal::unmodelled("rounding other than to nearest even")));
        }
        let writes = host.writes;
        self.commit(step, writes);
        let mut results: Vec<_> = results.into_iter().map(Value::new).collect();
        self.study.computed(Computed { step, inputs, active, mode }, &mut results);
        Ok(results)
    }

    fn commit(&mut self, step: &Step, writes: Writes) {
        match writes.scc {
            Some(scc) => self.scc = scc,
            None if step.fit.as_ref().is_some_and(|fit| fit.writes_scc) => {
                self.scc = self.garbage.bool()
            }
            None => {}
        }
        for (register, bits) in writes.registers {
            self.write_physical(&register, Rc::new(Value::uniform(bits)), self.active);
        }
        self.barriers.signals += u64::from(writes.signals);
        self.barriers.waits += u64::from(writes.waits);
    }
}

/// What a meaning has written to the state that a wave has once. Each of its lanes sees the old.
#[derive(Default)]
struct Writes {
    scc: Option<bool>,
    registers: Vec<(Register, Bits)>,
    signals: bool,
    waits: bool,
}

/// The register that holds `width` bits of the state `name`, if one does.
fn register_of(name: &str, width: u32) -> Option<Register> {
    match name {
        "vcc" | "exec" if width == 32 => Register::new(&format!("{name}_lo")).ok(),
        "vcc" | "exec" | "m0" => Register::new(name).ok(),
        _ => None,
    }
}

impl Host<'_, '_> {
    /// No arithmetic traps on a GPU, so a lane that divides by zero only gets an undefined result.
    fn lane_by_lane(&mut self, program: &Program, inputs: &[&[Bits]]) -> Vec<Vec<Bits>> {
        let count = self.lane_count() as usize;
        let mut results: Vec<_> = self
            .step
            .results
            .iter()
            .map(|slot| vec![Bits::undefined(slot.width()); count])
            .collect();
        for lane in lanes(self.active) {
            self.active = 1 << lane;
            for (all, own) in results.iter_mut().zip(program.run(self, inputs).unwrap_or_default())
            {
                all[lane as usize] = Value::new(own).lane(lane).clone();
            }
        }
        results
    }

    /// How many of the bytes of a load must exist. The passes widen an aligned one to the next power of
    /// two, and a scalar one to a dword.
    fn needed(&self, place: Place, bytes: u32) -> u32 {
        let is_scalar = self.step.fit.as_ref().is_some_and(|fit| fit.reach == Reach::Once);
        match self.wave.routine.is_legalized
            && bytes.is_power_of_two()
            && place.address.is_multiple_of(bytes.into())
        {
            true if is_scalar && bytes == 4 => 1,
            true => bytes / 2 + 1,
            false => bytes,
        }
    }

    fn stray(&mut self, lane: u32, verb: &str, bytes: u32, place: &str) -> Fault<'static> {
        let unit = if bytes == 1 { "byte" } else { "bytes" };
        self.complaint = Some(format!("lane {lane} {verb} {bytes} {unit} {place}"));
        Fault::Undefined("a bad access")
    }

    /// Where an access goes. A first run learns from it what memory exists; a replay must keep to
    /// that, and be as aligned as it claims.
    fn access(
        &mut self,
        (lane, space, address): (u32, u32, u128),
        bytes: u32,
        stores: bool,
    ) -> Result<Place, Fault<'static>> {
        let high_bits = if space == 6 { self.wave.routine.facts.high_bits() } else { 0 };
        let place = Place::new(space, address as u64, lane, high_bits)
            .ok_or(Fault::Unsupported("an access through a buffer pointer"))?;
        let is_first = !has_lane(self.accessed[usize::from(stores)], lane);
        self.accessed[usize::from(stores)] |= 1 << lane;
        if self.wave.study.device().is_some() || !self.step.has_plain_access() {
            return Ok(place);
        }
        let accesses = self.step.inst.accesses.iter();
        let claim = accesses.filter(|access| if stores { access.stores } else { access.loads });
        let align = claim.map(|access| access.align).next().filter(|_| is_first).unwrap_or(1);
        let (world, is_aligned) = (&mut *self.wave.world, place.address.is_multiple_of(align));
        if !self.wave.study.is_replay() {
            world.is_aligned &= is_aligned;
            let extent = bytes.next_multiple_of(align.min(MAX_GRANULE) as u32);
            world.mapped.extend(place.dwords(extent));
            return Ok(place);
        }
        let is_mapped =
            place.is_always_mapped() || place.dwords(bytes).all(|at| world.mapped.contains(&at));
        self.complaint = Some(match (is_aligned || !world.is_aligned, is_mapped) {
            (true, true) => return Ok(place),
            (false, _) => format!("lane {lane} claims that {place} is aligned to {align} bytes"),
            (_, false) => {
                format!(
                    "lane {lane} touches {bytes} bytes of {place}, beyond the original's accesses"
                )
            }
        });
        Err(Fault::Undefined("a bad access"))
    }
}

impl Machine for Host<'_, '_> {
    fn lane_count(&self) -> u32 {
        self.wave.world.launch.lane_count
    }

    fn active_lanes(&self) -> u64 {
        self.active
    }

    fn arbitrary(&mut self) -> u64 {
        self.wave.garbage.u64(..)
    }

    fn error(&mut self, bound: u32) -> i64 {
        self.wave.study.error(bound)
    }

    fn flushes_inputs(&self, float_width: u32) -> bool {
        self.uses_floats.set(true);
        flushes_inputs(self.mode, float_width)
    }

    fn flushes_outputs(&self, float_width: u32) -> bool {
        self.uses_floats.set(true);
        flushes_outputs(self.mode, float_width)
    }

    fn load(
        &mut self,
        lane: u32,
        space: u32,
        address: u128,
        bytes: u32,
    ) -> Result<Bits, Fault<'static>> {
        let place = self.access((lane, space, address), bytes, false)?;
        if let Some(device) = self.wave.study.device() {
            let loaded = device.borrow_mut().load(place, bytes, self.needed(place, bytes));
            if let Some(bits) = loaded.map_err(|at| self.stray(lane, "reads", bytes, &at))? {
                return Ok(bits);
            }
        }
        let Wave { world, study, outcome, .. } = &mut *self.wave;
        let is_set = |at| world.memory.contains_key(&at) || outcome.memory.is_written(at);
        let source = Source::Memory { place, lane, inputs: self.inputs };
        if !place.bytes(bytes).all(is_set)
            && let Some(drawn) = study.input(self.step, source, 8 * bytes)
        {
            for (offset, at) in (0..).step_by(8).zip(place.bytes(bytes)) {
                world.memory.entry(at).or_insert(drawn.extract(offset, 8).low() as u8);
            }
        }
        Ok(outcome.memory.load(world, place, bytes))
    }

    fn store(
        &mut self,
        lane: u32,
        space: u32,
        address: u128,
        value: &Bits,
    ) -> Result<(), Fault<'static>> {
        let place = self.access((lane, space, address), value.width() / 8, true)?;
        if let Some(device) = self.wave.study.device() {
            let stored = device.borrow_mut().store(place, value);
            if stored.map_err(|at| self.stray(lane, "writes", value.width() / 8, &at))? {
                return Ok(());
            }
        }
        let Wave { study, outcome, time, .. } = &mut *self.wave;
        if study.is_replay() {
            outcome.memory.store(place, &value.clone().frozen(), lane, *time, false);
            return Ok(());
        }
        outcome.memory.store(place, value, lane, *time, true);
        if self.step.inst.name == "G_STORE" {
            let stored = self.inputs[0].estimates.iter();
            for estimate in stored.filter(|each| each.lane == lane && each.end() <= value.width()) {
                outcome.memory.store_estimate(place, estimate, *time);
            }
        }
        Ok(())
    }

    fn read_state(&mut self, lane: u32, name: &str, width: u32) -> Result<Bits, Fault<'static>> {
        if let Some(register) = register_of(name, width) {
            let value = self.wave.read_physical(self.step, &register);
            return Ok(value.lane(lane).extract(if width == 1 { lane } else { 0 }, width));
        }
        Ok(match (self.wave.outcome.state.get(name), name) {
            (_, "scc") => Bits::new(width, self.wave.scc),
            (Some(written), _) => written.zext(width),
            (None, "src_shared_base") => Bits::new(width, layout::SHARED_APERTURE),
            (None, "src_private_base") => Bits::new(width, layout::PRIVATE_APERTURE),
            (None, "highBitsOf32BitAddress") => {
                Bits::new(width, self.wave.routine.facts.high_bits())
            }
            (None, _) => self.wave.world.state(name, width),
        })
    }

    fn write_state(&mut self, lane: u32, name: &str, value: &Bits) -> Result<(), Fault<'static>> {
        match (name, register_of(name, value.width())) {
            ("scc", _) => self.writes.scc = Some(value.low() != 0),
            ("barrier.signal", _) => self.writes.signals = true,
            ("barrier.wait", _) => self.writes.waits = true,
            (_, Some(register)) => {
                let written = &mut self.writes.registers;
                let earlier = written.iter().position(|each| each.0.name == register.name);
                let earlier = earlier.map_or(0, |position| written.remove(position).1.low());
                let bits = match value.width() {
                    1 => Bits::new(LaneMask::BITS, earlier | value.low() << lane),
                    _ => value.clone(),
                };
                written.push((register, bits));
            }
            (_, None) => drop(self.wave.outcome.state.insert(name.to_owned(), value.clone())),
        }
        Ok(())
    }
}
