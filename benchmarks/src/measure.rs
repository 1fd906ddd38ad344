//! Running processes, and what they cost.

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{array, fs, io};

use wait4::Wait4;

use crate::Result;

/// What one run cost.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// In seconds.
    pub(crate) wall: f64,
    /// User and system time on all cores, in seconds.
    pub(crate) cpu: f64,
    /// The peak of resident memory, in bytes.
    pub(crate) memory: f64,
}

/// Runs `command` to its end, and throws its output away.
pub(crate) fn process(command: &mut Command) -> Result<Cost> {
    Ok(process_and_log(command)?.0)
}

/// Like [`process`], and also gives what it wrote to standard error.
pub(crate) fn process_and_log(command: &mut Command) -> Result<(Cost, String)> {
    // On Linux a child's peak starts at its parent's, which this lowers to the present size.
    _ = fs::write("/proc/self/clear_refs", "5");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    let start = Instant::now();
    let mut child = command.spawn().map_err(|error| cannot_start(command, &error))?;
    let log = io::read_to_string(child.stderr.take().expect("it is piped"))?;
    let ended = child.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    if !ended.status.success() {
        return Err(format!("{command:?} failed:\n{log}").into());
    }
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok((Cost { wall, cpu, memory: ended.rusage.maxrss as f64 }, log))
}

/// What `command` prints, for preparing an input.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| cannot_start(command, &error))?;
    if !output.status.success() {
        let log = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed:\n{log}").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn cannot_start(command: &Command, error: &io::Error) -> String {
    format!("cannot start {}: {error}", command.get_program().display())
}

/// The median cost of each contender. They take turns, so that a change in the machine's load
/// meets them all, and a first round that fills the file cache is not counted.
pub(crate) fn alternate<const N: usize>(
    runs: u16,
    mut contenders: [&mut dyn FnMut() -> Result<Cost>; N],
) -> Result<[Cost; N]> {
    let mut costs: [Vec<Cost>; N] = array::from_fn(|_| Vec::new());
    for _ in 0..=runs {
        for (contender, costs) in contenders.iter_mut().zip(&mut costs) {
            costs.push(contender()?);
        }
    }
    Ok(costs.map(|costs| {
        let of = |part: fn(&Cost) -> f64| median(costs[1..].iter().map(part).collect());
        Cost {
            wall: of(|cost| cost.wall),
            cpu: of(|cost| cost.cpu),
            memory: of(|cost| cost.memory),
        }
    }))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
