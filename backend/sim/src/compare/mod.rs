//! Judges a rewritten function by running it and the original from the same state.
//!
//! The original runs first. It draws each input as it first reads it, in a way that suits how the
//! input is used, and it tracks which bits are undefined and which floats are approximate. The
//! rewritten function then replays that state, with arbitrary values for the bits that it leaves
//! undefined. So the first run may call too much undefined, but a difference is always a real one.

mod accuracy;
mod draw;
mod estimate;
mod fused;
mod judge;
mod roles;

use std::fmt;

use fastrand::Rng;
use tblgen_runtime::meaning::Bits;

use self::draw::{Drawer, Style};
pub(crate) use self::estimate::Estimate;
use self::fused::Fused;
use self::roles::Roles;
use crate::machine::{Launch, World};
use crate::refusal::Refusal;
use crate::routine::{Action, Routine, Slot, Step};
use crate::value::{LaneMask, Value};
use crate::wave::{self, Computed, Outcome, Source, Stop, Study};

/// The most blocks that the original may enter, and how many times as many the rewritten function may.
const BLOCK_LIMIT: u64 = 512;
const REPLAY_FACTOR: u64 = 128;

/// How many times as many waves run if their lanes all get the same inputs.
const UNIFORM_FACTOR: u32 = 8;

/// How much to try.
#[derive(Clone, Copy, Debug)]
pub struct Trials {
    waves: u32,
    seed: u64,
}

impl Trials {
    /// Runs of this many waves, with inputs that follow from `seed`.
    pub fn new(waves: u32, seed: u64) -> Self {
        Self { waves, seed }
    }
}

/// What a comparison found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every result agreed, and this many had defined bits to compare.
    Agree(u64),
    /// A result was wrong.
    Differ(Box<Mismatch>),
    /// The original gave nothing defined to compare, for this reason.
    Inconclusive(String),
    /// A run met something that is not modelled.
    Refused(Refusal),
}

/// A result of the rewritten function that the original does not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The register or the memory that is wrong.
    pub place: String,
    /// The lane in which it is, unless it concerns the whole wave.
    pub lane: Option<u32>,
    /// What the original gives.
    pub expected: String,
    /// What the rewritten function gives.
    pub actual: String,
    /// What that lane read, each as `place = value`.
    pub inputs: Vec<String>,
    /// Whether approximate instructions were made to err as far as their meanings allow.
    pub with_errors: bool,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agree(count) => write!(out, "{count} results agree"),
            Self::Differ(mismatch) => mismatch.fmt(out),
            Self::Inconclusive(reason) => write!(out, "nothing was compared: {reason}"),
            Self::Refused(refusal) => write!(out, "refused: {refusal}"),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "wrong: {}", self.place)?;
        if let Some(lane) = self.lane {
            write!(out, ", in lane {lane}")?;
        }
        if self.with_errors {
            out.write_str(", with approximations that err")?;
        }
        write!(out, "\n  expected {}\n  actual   {}", self.expected, self.actual)?;
        self.inputs.iter().try_for_each(|input| write!(out, "\n  from     {input}"))
    }
}

/// Whether `after` does only what `before` allows, on the inputs of `trials`.
pub fn compare(before: &Routine, after: &Routine, trials: Trials) -> Verdict {
    compare_each(before, &[after], trials).remove(0)
}

/// The same for several rewritten functions, which share the runs of the original.
pub fn compare_each(before: &Routine, rewritten: &[&Routine], trials: Trials) -> Vec<Verdict> {
    if before.symbols.placed.len() > 1 {
        let refusal = Refusal::unmodelled("LDS variables whose order a pass chooses");
        return vec![Verdict::Refused(refusal); rewritten.len()];
    }
    let roles = Roles::new(before);
    let is_per_lane = |slot: &Slot| matches!(slot, Slot::Physical(reg) if reg.is_per_lane());
    let is_divergent = before.steps().any(|step| step.inputs.iter().any(is_per_lane));
    let waves = trials.waves.saturating_mul(if is_divergent { 1 } else { UNIFORM_FACTOR });
    // The machine's own approximations in the original would have to err in just the same way.
    let mut with_fusions =
        before.steps().flat_map(|step| step.fusions.iter().flatten().chain([step]));
    let may_err = !with_fusions.any(|step| is_approximate(step) && !accuracy::covers(step));
    let mut rng = Rng::with_seed(trials.seed);
    let mut candidates: Vec<_> = rewritten.iter().map(|after| Candidate::new(after)).collect();
    let (mut finished, mut needs_taming) = (0, false);
    let mut reason = "no result is defined".to_owned();
    for trial in 0..waves.saturating_mul(2) {
        if finished == waves || !candidates.iter().any(Candidate::agrees) {
            break;
        }
        let style = match trial % 8 {
            _ if needs_taming => Style::Tame,
            1 | 4 => Style::Extreme,
            2 => Style::Tame,
            _ => Style::Mixed,
        };
        let is_tame = style == Style::Tame;
        let active = if trial % 4 == 3 { rng.u64(..) | 1 } else { LaneMask::MAX };
        let mut world = World::new(before, launch(before, &mut rng, is_tame), active, rng.u64(..));
        let drawer = Drawer::new(&roles, rng.fork(), style);
        let mut first = First { routine: before, drawer, fused: Fused::default() };
        let expected = match wave::run(before, &mut world, &mut first) {
            Ok(outcome) => outcome,
            Err(Stop::Refused(refusal)) => return vec![Verdict::Refused(refusal); rewritten.len()],
            Err(stop) => {
                needs_taming |= matches!(stop, Stop::Endless) || finished == 0 && trial >= 2;
                reason = stop.to_string();
                continue;
            }
        };
        for candidate in candidates.iter_mut().filter(|candidate| candidate.agrees()) {
            let errs = may_err && trial % 3 == 0 && candidate.routine.steps().any(is_approximate);
            candidate.replay(&mut first, &mut world, &expected, errs.then(|| rng.fork()));
        }
        finished += 1;
    }
    let verdict = |candidate: Candidate<'_>| match candidate.verdict {
        Verdict::Agree(0) => Verdict::Inconclusive(reason.clone()),
        verdict => verdict,
    };
    candidates.into_iter().map(verdict).collect()
}

/// A rewritten function, and what is known of it so far.
struct Candidate<'r> {
    routine: &'r Routine,
    verdict: Verdict,
    /// The fusions in the original that have explained its results.
    fused: Fused,
}

impl<'r> Candidate<'r> {
    fn new(routine: &'r Routine) -> Self {
        Self { routine, verdict: Verdict::Agree(0), fused: Fused::default() }
    }

    fn agrees(&self) -> bool {
        matches!(self.verdict, Verdict::Agree(_))
    }

    /// Runs it in `world`, and judges it by `expected`, or else by the original with fusions.
    fn replay(
        &mut self,
        first: &mut First<'_>,
        world: &mut World,
        expected: &Outcome,
        errors: Option<Rng>,
    ) {
        let (before, with_errors) = (first.routine, errors.is_some());
        let actual = match wave::run(self.routine, world, &mut Replay { errors: errors.clone() }) {
            Err(Stop::Refused(refusal)) => return self.verdict = Verdict::Refused(refusal),
            actual => actual,
        };
        let judge = |world: &World, expected: &Outcome, actual: &Result<Outcome, Stop>| match actual
        {
            Ok(actual) => judge::judge(before, world, expected, actual),
            Err(stop) => Err(judge::mismatch("the run", None, "that it ends well", stop)),
        };
        let judged = judge(world, expected, &actual).or_else(|mismatch| {
            for fused in self.fused.alternatives(before) {
                first.fused = fused;
                let mapped = world.mapped.len();
                let Ok(expected) = wave::run(before, world, first) else { continue };
                // With other roundings the original may reach further into memory.
                let again = (world.mapped.len() > mapped).then(|| {
                    wave::run(self.routine, world, &mut Replay { errors: errors.clone() })
                });
                if let Ok(count) = judge(world, &expected, again.as_ref().unwrap_or(&actual)) {
                    self.fused = first.fused.clone();
                    return Ok(count);
                }
            }
            Err(mismatch)
        });
        match (judged, &mut self.verdict) {
            (Ok(count), Verdict::Agree(compared)) => *compared += count,
            (Ok(_), _) => {}
            (Err(mut mismatch), verdict) => {
                mismatch.inputs = first.drawer.inputs_of(mismatch.lane.unwrap_or(0));
                mismatch.with_errors = with_errors;
                *verdict = Verdict::Differ(mismatch);
            }
        }
    }
}

fn is_approximate(step: &Step) -> bool {
    matches!(&step.action, Action::Compute(program) if program.is_approximate())
}

/// Some wave of some dispatch that `routine` allows.
fn launch(routine: &Routine, rng: &mut Rng, is_tame: bool) -> Launch {
    let (facts, lane_count) = (&routine.facts, routine.lane_count());
    let (least, most) = facts.flat_group_sizes();
    let shapes = [[most, 1, 1], [1, most, 1], [1, 1, most], [4, 8, 8], [5, 7, 29], [16, 4, 1]];
    let fits = |shape: &[u32; 3]| (least..=most).contains(&shape.iter().product());
    let shapes: Vec<_> = shapes.into_iter().filter(fits).collect();
    let shape = if is_tame { shapes[0] } else { shapes[rng.usize(..shapes.len())] };
    let is_sane = |size: &[u32; 3]| size.iter().all(|side| (1..=1024).contains(side));
    let group_size = facts.group_size.filter(is_sane).unwrap_or(shape);
    let waves = group_size.iter().product::<u32>().div_ceil(lane_count);
    if is_tame {
        return Launch::last_group(lane_count, group_size, [0; 3], 0);
    }
    // A kernel that does not ask for the third id may take the second to fill its register.
    let has_z = facts.get::<String>("amdgpu-no-workgroup-id-z").is_none();
    let group_id = [rng.u32(..1 << 20), rng.u16(..).into(), u32::from(has_z) * rng.u32(..1 << 16)];
    Launch::last_group(lane_count, group_size, group_id, rng.u32(..waves))
}

/// The run of the original.
struct First<'r> {
    routine: &'r Routine,
    drawer: Drawer<'r>,
    fused: Fused,
}

impl Study for First<'_> {
    fn block_limit(&self) -> u64 {
        BLOCK_LIMIT + self.routine.blocks.len() as u64
    }

    fn input(&mut self, step: &Step, source: Source<'_>, width: u32) -> Option<Bits> {
        Some(self.drawer.input(step, source, width))
    }

    fn fusion(&self, step: &Step) -> Option<usize> {
        self.fused.way(step)
    }

    fn computed(&mut self, computed: Computed<'_>, results: &mut [Value]) {
        estimate::carry(computed, results);
        estimate::make(self.routine, computed, results);
    }
}

/// The run of the rewritten function.
struct Replay {
    errors: Option<Rng>,
}

impl Study for Replay {
    fn is_replay(&self) -> bool {
        true
    }

    fn block_limit(&self) -> u64 {
        BLOCK_LIMIT * REPLAY_FACTOR
    }

    fn error(&mut self, bound: u32) -> i64 {
        self.errors.as_mut().map_or(0, |rng| rng.i64(-i64::from(bound)..=bound.into()))
    }
}
