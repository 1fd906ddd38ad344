//! Runs the waves of one work-group.

use std::cell::RefCell;

use crate::machine::{Device, Launch, World, layout};
use crate::routine::Routine;
use crate::value::LaneMask;
use crate::wave::{Pause, Study, Wave};

/// How many instructions a wave runs before the next, which it may be waiting for, has a turn.
const TURN: u64 = 4096;

/// A wave of a dispatch.
struct Member<'d>(&'d RefCell<Device>);

impl Study for Member<'_> {
    fn is_replay(&self) -> bool {
        true
    }

    fn device(&self) -> Option<&RefCell<Device>> {
        Some(self.0)
    }
}

/// `launch` is that of the first wave.
pub(super) fn run(
    routine: &Routine,
    launch: Launch,
    arguments: &[u8],
    device: &RefCell<Device>,
    max_steps: u64,
) -> Result<(), String> {
    // LDS holds whatever an earlier work-group left.
    fastrand::Rng::with_seed(0).fill(&mut device.borrow_mut().lds);
    let count = launch.own_size().iter().product::<u32>().div_ceil(launch.lane_count);
    let member = |wave| {
        let mut world = World::new(routine, Launch { wave, ..launch }, LaneMask::MAX, 0);
        world.set_global(layout::KERNEL_ARGUMENTS, arguments);
        (world, Member(device))
    };
    let mut members: Vec<_> = (0..count).map(member).collect();
    let mut waves: Vec<_> =
        members.iter_mut().map(|(world, study)| Wave::new(routine, world, study)).collect();
    let (mut has_ended, mut steps) = (vec![false; waves.len()], 0);
    while has_ended.contains(&false) {
        // A wave goes past its nth barrier once all have signalled n.
        let open = waves.iter().map(|wave| wave.barriers.signals).min().unwrap_or(0);
        let mut has_moved = false;
        for (number, (wave, has_ended)) in waves.iter_mut().zip(&mut has_ended).enumerate() {
            let end = steps + TURN;
            while !*has_ended && wave.barriers.waits <= open && steps < end {
                let before = wave.time;
                *has_ended =
                    wave.resume().map_err(|stop| format!("wave {number}: {stop}"))? == Pause::Ended;
                (steps, has_moved) = (steps + (wave.time - before).max(1), true);
                if wave.has_trapped() {
                    return Err(format!("wave {number} traps"));
                }
                if steps > max_steps {
                    return Err(format!(
                        "wave {number} has not ended within the limit of {max_steps} steps: a loop may be endless"
                    ));
                }
            }
        }
        if !has_moved {
            let waiting = has_ended.iter().position(|ended| !ended).unwrap_or(0);
            let absent = waves.iter().position(|wave| wave.barriers.signals == open).unwrap_or(0);
            return Err(format!(
                "wave {waiting} waits at a barrier that wave {absent} never reaches"
            ));
        }
    }
    Ok(())
}
