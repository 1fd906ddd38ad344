//! The backend beside llc. Both read the same file of generic MIR, and write selected MIR.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::kernels::{count_instructions, llc, replicate, translate, with_typed_live_ins};
use crate::measure::{Cost, alternate, process, process_and_log};
use crate::table::{self, compare};
use crate::workspace::Workspace;
use crate::{Result, Settings};

/// The kernels are copied until they have about this many generic instructions.
pub(crate) const INSTRUCTIONS: usize = 100_000;

/// The rows of llc's `-time-passes` that are no part of compiling.
const NOT_PASSES: [&str; 2] = ["MIR Printing Pass", "Free MachineFunction"];

pub(crate) fn run(workspace: &Workspace, settings: &Settings) -> Result<()> {
    for processor in &settings.mcpu {
        let scratch = workspace.scratch(&format!("backend-{processor}"))?;
        let mir = with_typed_live_ins(&translate(workspace, settings, processor, &scratch)?);
        let each = count_instructions(&mir);
        let copies = ((INSTRUCTIONS + each / 2) / each).max(1);
        let (once, input) = (scratch.join("once.mir"), scratch.join("in.mir"));
        fs::write(&once, &mir)?;
        fs::write(&input, replicate(&mir, copies - 1))?;

        let theirs = |input: &Path| {
            let mut llc = llc(processor);
            llc.args(["-start-after=irtranslator", "-stop-after=instruction-select"]);
            // Like ours, its output then leaves out what goes without saying.
            llc.arg(input).args(["-simplify-mir", "-o", "-"]);
            llc
        };
        let our_passes = |input: &Path| time_passes(workspace, processor, input, 1);
        let runs = settings.runs;

        let title = format!("{processor}: {} instructions, {copies} of each kernel", each * copies);
        table::start_comparison(&title, "llc", "amdgpu-backend");
        // The small file shows how much either side gains from having met the same instructions
        // before, and how much llc's printer loses in a large module.
        for (input, which) in [(&input, ""), (&once, ", each kernel once")] {
            let [peer, all, one] = alternate(
                runs,
                [
                    &mut || passes_of_llc(&mut theirs(input)),
                    &mut || passes(&mut our_passes(input)),
                    &mut || passes(on_one_thread(&mut our_passes(input))),
                ],
            )?;
            compare(&format!("passes{which}"), peer, all);
            compare(&format!("passes, one thread{which}"), peer, one);
            let mut ours = compile(workspace, processor, input);
            let [peer, all] =
                alternate(runs, [&mut || process(&mut theirs(input)), &mut || process(&mut ours)])?;
            compare(&format!("whole process{which}"), peer, all);
        }
    }
    Ok(())
}

pub(crate) fn compile(workspace: &Workspace, processor: &str, input: &Path) -> Command {
    let mut command = workspace.command("amdgpu-backend");
    command.args(["compile", "--mcpu", processor]).arg(input);
    command
}

/// The helper that times the passes, on tables that have each rule `rule_copies` times.
pub(crate) fn time_passes(
    workspace: &Workspace,
    processor: &str,
    input: &Path,
    rule_copies: usize,
) -> Command {
    let mut command = workspace.command("time-passes");
    command.arg(processor).arg(input).arg(rule_copies.to_string());
    command
}

pub(crate) fn on_one_thread(command: &mut Command) -> &mut Command {
    command.env("RAYON_NUM_THREADS", "1")
}

/// The times that [`time_passes`] reports, with the memory of its whole process.
pub(crate) fn passes(command: &mut Command) -> Result<Cost> {
    let (whole, log) = process_and_log(command)?;
    let (wall, cpu) = log.trim().split_once(' ').ok_or("time-passes gives no times")?;
    Ok(Cost { wall: wall.parse()?, cpu: cpu.parse()?, ..whole })
}

/// The sum over every pass and analysis that llc runs, with the memory of its whole process.
fn passes_of_llc(llc: &mut Command) -> Result<Cost> {
    let (whole, log) = process_and_log(llc.arg("-time-passes"))?;
    let (_, report) = log.split_once("Pass execution timing report").ok_or("llc gives no times")?;
    let mut sum = Cost { wall: 0.0, cpu: 0.0, ..whole };
    for line in report.lines() {
        // Each column is `SECONDS (PERCENT%)`. The last two are CPU time and wall time.
        let columns: Vec<_> = line.split("%)").map(str::trim).collect();
        let [.., cpu, wall, name] = columns[..] else { continue };
        if name == "Total" {
            return Ok(sum);
        }
        if !NOT_PASSES.contains(&name) {
            let time = |column: &str| column.split(' ').next().unwrap_or("").parse::<f64>();
            sum.cpu += time(cpu)?;
            sum.wall += time(wall)?;
        }
    }
    Err("llc's report of times has no total".into())
}
