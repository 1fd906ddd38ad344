//! Runs one wave.
//!
//! Each lane follows its own path through the blocks. The wave always runs the earliest block, in
//! reverse post-order, at which some lanes wait, with all that wait there. In structured control flow
//! that brings lanes together just where the hardware does.

mod host;

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use tblgen_runtime::meaning::Bits;

pub(crate) use self::host::{flushes_inputs, flushes_outputs};
use crate::machine::{Memory, Place, Registers, World};
use crate::refusal::Refusal;
use crate::routine::{Action, Region, Routine, Slot, Step};
use crate::value::{Ballot, LaneMask, Value, all_lanes, has_lane};

/// What kind of run it is. The defaults keep track of undefined bits, on a machine without error.
pub(crate) trait Study {
    /// Whether undefined bits get arbitrary values, and accesses must stay within what a first run
    /// of the same world has shown to be there.
    fn is_replay(&self) -> bool {
        false
    }

    /// The most blocks that the wave may enter.
    fn block_limit(&self) -> u64 {
        1 << 16
    }

    /// What a register or memory that `step` is the first to read starts with.
    fn input(&mut self, _step: &Step, _source: Source<'_>, _width: u32) -> Option<Bits> {
        None
    }

    /// By how many ulps an approximate instruction errs.
    fn error(&mut self, _bound: u32) -> i64 {
        0
    }

    /// Sees the results of a meaning before they are kept.
    fn computed(&mut self, _computed: Computed<'_>, _results: &mut [Value]) {}
}

/// Where an input comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'s> {
    /// In one lane, or in all.
    Register { name: &'s str, lane: Option<u32> },
    /// Read by an instruction with these inputs.
    Memory { place: Place, lane: u32, inputs: &'s [Rc<Value>] },
}

#[derive(Clone, Copy)]
pub(crate) struct Computed<'s> {
    pub(crate) step: &'s Step,
    pub(crate) inputs: &'s [Rc<Value>],
    pub(crate) active: LaneMask,
    pub(crate) mode: u32,
}

pub(crate) struct Plain;

impl Study for Plain {}

/// Why a run has no outcome.
pub(crate) enum Stop {
    /// It did this, which makes its behaviour undefined.
    Undefined(String),
    Endless,
    Refused(Refusal),
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined(what) => out.write_str(what),
            Self::Endless => out.write_str("it passes the limit on steps"),
            Self::Refused(refusal) => refusal.fmt(out),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    #[default]
    Returned,
    EndedProgram,
    Trapped,
}

/// A value that left the function: through a physical register, or as an implicit input.
pub(crate) struct Shown {
    pub(crate) name: String,
    pub(crate) lanes: LaneMask,
    pub(crate) value: Rc<Value>,
}

/// All that a run has done.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    pub(crate) shown: Vec<Shown>,
    pub(crate) memory: Memory,
    /// What it wrote to MODE and its like.
    pub(crate) state: BTreeMap<String, Bits>,
}

impl Outcome {
    pub(crate) fn shown_in(&self, lane: u32) -> impl Iterator<Item = &Shown> {
        self.shown.iter().filter(move |shown| has_lane(shown.lanes, lane))
    }
}

struct Wave<'w> {
    routine: &'w Routine,
    world: &'w mut World,
    study: &'w mut dyn Study,
    outcome: Outcome,
    vregs: Vec<Option<Rc<Value>>>,
    registers: Registers,
    /// The lanes that run the current block, and those that wait at each.
    active: LaneMask,
    waiting: Vec<LaneMask>,
    /// How many steps it has taken.
    time: u64,
    garbage: fastrand::Rng,
}

pub(crate) fn run(
    routine: &Routine,
    world: &mut World,
    study: &mut dyn Study,
) -> Result<Outcome, Stop> {
    for &(entry, address) in &routine.offset_table {
        world.set_global(entry, &address.to_le_bytes());
    }
    let mut waiting = vec![0; routine.blocks.len()];
    if let Some(entry) = waiting.first_mut() {
        *entry = world.active;
    }
    let mut wave = Wave {
        routine,
        garbage: fastrand::Rng::with_seed(world.noise(study.is_replay())),
        world,
        study,
        outcome: Outcome::default(),
        vregs: vec![None; routine.types.len()],
        registers: Registers::default(),
        active: 0,
        waiting,
        time: 0,
    };
    for _ in 0..wave.study.block_limit() {
        match routine.order.iter().find(|&&block| wave.waiting[block] != 0) {
            Some(&block) => wave.run_block(block)?,
            None => return Ok(wave.outcome),
        }
    }
    Err(Stop::Endless)
}

impl Wave<'_> {
    fn run_block(&mut self, block: usize) -> Result<(), Stop> {
        self.active = std::mem::take(&mut self.waiting[block]);
        for step in &self.routine.blocks[block] {
            self.time += 1;
            self.step(step, block).map_err(|stop| match stop {
                Stop::Undefined(what) => {
                    Stop::Undefined(format!("{what}, at `{}`", step.inst.text))
                }
                other => other,
            })?;
            if self.active == 0 {
                return Ok(());
            }
        }
        match self.routine.fall_through[block] {
            Some(next) => self.go(self.active, block, next),
            None => Ok(()),
        }
    }

    fn step(&mut self, step: &Step, block: usize) -> Result<(), Stop> {
        if matches!(step.action, Action::Phi(_)) {
            return Ok(());
        }
        let inputs: Vec<_> = step.inputs.iter().map(|slot| self.read(step, slot)).collect();
        let (active, count) = (self.active, self.routine.lane_count());
        let flag = |value: &Value| value.ballot(active, |_| 0);
        let own_bit = |mask: &Value| mask.clone().resized(count).ballot(active, |lane| lane);
        let results = match &step.action {
            Action::Compute(program) => self.compute(step, program, &inputs)?,
            Action::Copy => vec![Value::clone(&inputs[0])],
            Action::Preloaded(name) => {
                let value = self.world.launch.preloaded(self.routine, name);
                vec![value.unwrap_or(Value::uniform(Bits::undefined(1)))]
            }
            Action::WaveAddress => {
                let shift = count.ilog2();
                let scale = |bits: &Bits| bits.zext(32 + shift).extract(shift, 32);
                vec![Value::new(inputs[0].bits.iter().map(scale).collect())]
            }
            &Action::Jump(target) => return self.go(active, block, target),
            &Action::Abandon(target) => {
                self.waiting.fill(0);
                return self.go(active, block, target);
            }
            &Action::JumpIf(target) => return self.branch(flag(&inputs[0]), block, target),
            &Action::Region(region, target) => {
                let stay =
                    if region == Region::If { flag(&inputs[0]) } else { own_bit(&inputs[0]) };
                let mask = (region != Region::Loop).then(|| stay.others(active).to_mask());
                if let Some(target) = target {
                    mask.into_iter().for_each(|mask| self.write(&step.results[0], mask, active));
                    return self.branch(stay.others(active), block, target);
                }
                std::iter::once(stay.to_flags(count)).chain(mask).collect()
            }
            Action::Break => vec![flag(&inputs[0]).or(own_bit(&inputs[1])).to_mask()],
            _ => {
                self.signal(step, inputs);
                return Ok(());
            }
        };
        for (slot, value) in step.results.iter().zip(results) {
            self.write(slot, value, active);
        }
        Ok(())
    }

    /// The steps that yield nothing, but are seen from outside.
    fn signal(&mut self, step: &Step, inputs: Vec<Rc<Value>>) {
        for (position, value) in inputs.into_iter().enumerate() {
            let name = format!("input {position} of {}", step.inst.name);
            self.outcome.shown.push(Shown { name, lanes: self.active, value });
        }
        match step.action {
            Action::DebugTrap if self.routine.has_trap_handler() => {
                let value = Rc::new(Value::uniform(Bits::new(1, true)));
                let name = "a debug trap".to_owned();
                self.outcome.shown.push(Shown { name, lanes: self.active, value });
            }
            Action::Return => self.active = 0,
            Action::EndProgram => {
                self.outcome.ending = Ending::EndedProgram;
                self.active = 0;
            }
            Action::Trap => {
                self.outcome.ending = Ending::Trapped;
                self.active = 0;
                self.waiting.fill(0);
            }
            _ => {}
        }
    }

    fn branch(&mut self, taken: Ballot, from: usize, to: usize) -> Result<(), Stop> {
        if taken.undefined != 0 {
            return Err(Stop::Undefined("a branch depends on undefined bits".to_owned()));
        }
        self.go(taken.set, from, to)
    }

    /// Sends `lanes` along an edge, through the phis at its end.
    fn go(&mut self, lanes: LaneMask, from: usize, to: usize) -> Result<(), Stop> {
        if lanes == 0 {
            return Ok(());
        }
        let mut moves = Vec::new();
        for step in &self.routine.blocks[to] {
            let Action::Phi(blocks) = &step.action else { break };
            let position = blocks.iter().position(|&block| block == from).ok_or_else(|| {
                Stop::Undefined(format!("`{}` has no input for an edge", step.inst.text))
            })?;
            moves.push((&step.results[0], self.read(step, &step.inputs[position])));
        }
        for (slot, value) in moves {
            self.write(slot, Rc::unwrap_or_clone(value), lanes);
        }
        self.active &= !lanes;
        self.waiting[to] |= lanes;
        Ok(())
    }

    fn read(&mut self, step: &Step, slot: &Slot) -> Rc<Value> {
        match slot {
            &Slot::Virtual(vreg, width) => self.vregs[vreg]
                .clone()
                .unwrap_or_else(|| Rc::new(self.settled(Value::uniform(Bits::undefined(width))))),
            Slot::Constant(bits) => Rc::new(Value::uniform(bits.clone())),
            Slot::Physical(register) => {
                if register.is_blank(self.world, &self.registers) {
                    let (name, per_lane) = (&*register.name, register.is_per_lane());
                    let source = |lane| Source::Register { name, lane: per_lane.then_some(lane) };
                    let drawn: Option<Vec<_>> =
                        (0..if per_lane { self.routine.lane_count() } else { 1 })
                            .map(|lane| self.study.input(step, source(lane), register.width()))
                            .collect();
                    drawn.inspect(|lanes| register.initialize(self.world, lanes));
                }
                Rc::new(self.registers.read(self.world, register, self.active))
            }
        }
    }

    fn write(&mut self, slot: &Slot, value: Value, lanes: LaneMask) {
        let count = self.routine.lane_count();
        match slot {
            &Slot::Virtual(vreg, width) => {
                let value = self.settled(value.resized(width));
                let merged = match self.vregs[vreg].take() {
                    _ if lanes == all_lanes(count) => value,
                    Some(old) => value.over(&old, lanes, count),
                    None if value.bits.len() == 1 => value,
                    None => {
                        let unset = self.settled(Value::uniform(Bits::undefined(width)));
                        value.over(&unset, lanes, count)
                    }
                };
                self.vregs[vreg] = Some(Rc::new(merged));
            }
            Slot::Physical(register) => {
                self.registers.write(self.world, register, &value, lanes);
                let (name, value) = (register.name.clone(), Rc::new(value));
                self.outcome.shown.push(Shown { name, lanes, value });
            }
            Slot::Constant(_) => unreachable!("a result is a register"),
        }
    }

    /// In a replay, `value` with arbitrary bits for its undefined ones.
    fn settled(&mut self, mut value: Value) -> Value {
        if self.study.is_replay() {
            for bits in value.bits.iter_mut().filter(|bits| !bits.is_defined()) {
                let mut garbage = vec![0; bits.width().div_ceil(8) as usize];
                self.garbage.fill(&mut garbage);
                let noise = Bits::from_le_bytes(&garbage).value() & bits.undefined_bits();
                *bits = Bits::new(bits.width(), bits.value() ^ noise);
            }
        }
        value
    }
}
