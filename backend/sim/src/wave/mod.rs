//! Runs one wave.
//!
//! In generic code each lane follows its own path through the blocks. The wave always runs the
//! earliest block, in reverse post-order, at which some lanes wait, with all that wait there. In
//! structured control flow that brings lanes together just where the hardware does.
//!
//! In selected code the wave takes one path, and EXEC says which lanes the vector unit writes.

mod host;
mod paths;
mod slots;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use tblgen_runtime::meaning::Bits;

pub(crate) use self::host::{flushes_inputs, flushes_outputs};
use crate::machine::{Device, Memory, Place, Registers, World};
use crate::refusal::Refusal;
use crate::routine::{Action, Region, Routine, Step};
use crate::value::{LaneMask, Value, has_lane};

/// What kind of run it is. The defaults keep track of undefined bits, on a machine without error.
pub(crate) trait Study {
    /// Whether undefined bits get arbitrary values, and accesses must stay within what a first run
    /// of the same world has shown to be there.
    fn is_replay(&self) -> bool {
        false
    }

    /// The memory that it shares with the other waves of a dispatch.
    fn device(&self) -> Option<&RefCell<Device>> {
        None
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

    /// Which of its fusions takes the place of `step`.
    fn fusion(&self, _step: &Step) -> Option<usize> {
        None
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

/// A run with arbitrary values for undefined bits.
pub(crate) struct Arbitrary;

impl Study for Arbitrary {
    fn is_replay(&self) -> bool {
        true
    }
}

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

/// Why a wave has given up its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    Ended,
    /// It has come to the end of a block, or waits at a barrier.
    Midway,
}

/// How often a wave has come to a barrier, and how often it has asked to go past one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Barriers {
    pub(crate) signals: u64,
    pub(crate) waits: u64,
}

pub(crate) struct Wave<'w> {
    routine: &'w Routine,
    world: &'w mut World,
    study: &'w mut dyn Study,
    outcome: Outcome,
    vregs: Vec<Option<Rc<Value>>>,
    registers: Registers,
    /// The block and the position in it of the next step, unless a block is still to be chosen.
    next: Option<(usize, usize)>,
    /// The lanes that run, and in generic code those that wait at each block.
    active: LaneMask,
    waiting: Vec<LaneMask>,
    scc: bool,
    pub(crate) barriers: Barriers,
    /// How many steps it has taken.
    pub(crate) time: u64,
    garbage: fastrand::Rng,
}

/// Runs a wave by itself, so that it waits at no barrier.
pub(crate) fn run(
    routine: &Routine,
    world: &mut World,
    study: &mut dyn Study,
) -> Result<Outcome, Stop> {
    let limit = study.block_limit();
    let mut wave = Wave::new(routine, world, study);
    for _ in 0..limit {
        if wave.resume()? == Pause::Ended {
            return Ok(wave.outcome);
        }
    }
    Err(Stop::Endless)
}

impl<'w> Wave<'w> {
    pub(crate) fn new(
        routine: &'w Routine,
        world: &'w mut World,
        study: &'w mut dyn Study,
    ) -> Self {
        for &(entry, address) in &routine.symbols.offset_table {
            world.set_global(entry, &address.to_le_bytes());
        }
        Self {
            routine,
            garbage: fastrand::Rng::with_seed(world.noise(study.is_replay())),
            active: world.active,
            world,
            study,
            outcome: Outcome::default(),
            vregs: vec![None; routine.types.len()],
            registers: Registers::default(),
            next: (!routine.blocks.is_empty()).then_some((0, 0)),
            waiting: vec![0; routine.blocks.len()],
            scc: false,
            barriers: Barriers::default(),
            time: 0,
        }
    }

    pub(crate) fn has_trapped(&self) -> bool {
        self.outcome.ending == Ending::Trapped
    }

    /// Runs to the end of a block, or until it waits at a barrier.
    pub(crate) fn resume(&mut self) -> Result<Pause, Stop> {
        let Some((block, first)) = self.next.or_else(|| self.earliest()) else {
            return Ok(Pause::Ended);
        };
        let waits = self.barriers.waits;
        for (position, step) in self.routine.blocks[block].iter().enumerate().skip(first) {
            self.time += 1;
            self.next = Some((block, position + 1));
            self.step(step, block).map_err(|stop| match stop {
                Stop::Undefined(what) => {
                    Stop::Undefined(format!("{what}, at `{}`", step.inst.text))
                }
                other => other,
            })?;
            if self.next != Some((block, position + 1)) || self.barriers.waits != waits {
                return Ok(Pause::Midway);
            }
        }
        match self.routine.fall_through[block] {
            Some(next) => self.go(self.active, block, next)?,
            None => self.next = None,
        }
        Ok(Pause::Midway)
    }

    fn step(&mut self, step: &Step, block: usize) -> Result<(), Stop> {
        if matches!(step.action, Action::Phi(_)) {
            return Ok(());
        }
        if !step.fusions.is_empty()
            && let Some(way) = self.study.fusion(step)
        {
            return step.fusions[way].iter().try_for_each(|step| self.step(step, block));
        }
        let mut inputs: Vec<_> = step.inputs.iter().map(|slot| self.read(step, slot)).collect();
        let (active, count) = (self.active, self.routine.lane_count());
        let flag = |value: &Value| value.ballot(active, |_| 0);
        let own_bit = |mask: &Value| mask.clone().resized(count).ballot(active, |lane| lane);
        let results = match &step.action {
            Action::Compute(program) => return self.compute(step, program, inputs),
            Action::Copy => {
                self.write(&step.results[0], inputs.swap_remove(0), active);
                return Ok(());
            }
            Action::Assemble(spans) => {
                let blank = Value::uniform(Bits::undefined(step.results[0].width()));
                let pieces = spans.iter().zip(&inputs);
                vec![pieces.fold(blank, |whole, (&span, piece)| whole.with_part(span, piece))]
            }
            Action::Preloaded(name) => {
                let value = self.world.launch.preloaded(self.routine, name);
                vec![value.unwrap_or(Value::uniform(Bits::undefined(1)))]
            }
            Action::WaveAddress => {
                let shift = self.routine.stack_unit().ilog2();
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
            &Action::Steer(steering, target) => {
                let is_taken = self.steer(steering, step, &inputs);
                return target.filter(|_| is_taken).map_or(Ok(()), |to| self.go(active, block, to));
            }
            _ => return self.signal(step, inputs),
        };
        for (slot, value) in step.results.iter().zip(results) {
            self.write(slot, value, active);
        }
        Ok(())
    }

    /// The steps that yield nothing, but are seen from outside.
    fn signal(&mut self, step: &Step, inputs: Vec<Rc<Value>>) -> Result<(), Stop> {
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
            Action::Return if self.routine.is_selected && self.active != self.world.active => {
                return Err(Stop::Undefined("it returns with another EXEC than it got".to_owned()));
            }
            Action::Return => self.next = None,
            Action::EndProgram => (self.outcome.ending, self.next) = (Ending::EndedProgram, None),
            Action::Trap => {
                (self.outcome.ending, self.next) = (Ending::Trapped, None);
                self.waiting.fill(0);
            }
            _ => {}
        }
        Ok(())
    }
}
