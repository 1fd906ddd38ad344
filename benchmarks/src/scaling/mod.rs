//! What ten times the instructions, blocks or rules cost.

mod functions;
mod target;

use std::fs;
use std::process::Command;

use crate::backend::{INSTRUCTIONS, compile, on_one_thread, passes, time_passes};
use crate::kernels::{count_instructions, replicate, translate};
use crate::measure::{Cost, alternate, process};
use crate::table::{self, megabytes, ratio, seconds};
use crate::workspace::Workspace;
use crate::{Result, Settings};

const FACTOR: usize = 10;

/// The smaller inputs are large enough that starting a process counts for little.
const SMALL: usize = INSTRUCTIONS / 4;
const FEW_RULES: usize = 200;

pub(crate) fn run(workspace: &Workspace, settings: &Settings) -> Result<()> {
    let (scratch, processor) = (workspace.scratch("scaling")?, &settings.mcpu[0]);
    let kernels = translate(workspace, settings, processor, &scratch)?;
    let write = |name: &str, size: usize, text: String| -> Result<_> {
        let path = scratch.join(format!("{name}-{size}.mir"));
        fs::write(&path, text)?;
        Ok(path)
    };
    let grow = |name, measure, command: &dyn Fn(usize) -> Result<Command>| {
        compare(name, settings.runs, measure, [command(1)?, command(FACTOR)?])
    };
    let columns = ["", "Time", "Memory", "Time, ten times", "Memory", "Time", "CPU", "Memory"];
    table::start("Ten times the input", &columns);

    let copies = SMALL.div_ceil(count_instructions(&kernels));
    grow("instructions, in more kernels", process, &|size| {
        let input = write("kernels", size, replicate(&kernels, copies * size - 1))?;
        Ok(compile(workspace, processor, &input))
    })?;
    for shape in functions::SHAPES {
        grow(shape.title, process, &|size| {
            let input = write(shape.name, size, shape.function(SMALL, size))?;
            Ok(compile(workspace, functions::PROCESSOR, &input))
        })?;
    }
    grow("rules that the passes try", |command| passes(on_one_thread(command)), &|size| {
        // On further copies the backend would remember what matched.
        let input = write("once", 1, kernels.clone())?;
        Ok(time_passes(workspace, processor, &input, size))
    })?;
    target::GROWTHS.iter().try_for_each(|growth| {
        let generate = |size| -> Result<_> {
            let folder = workspace.scratch(&format!("scaling-target-{size}"))?;
            growth.write(workspace, &folder, FEW_RULES * size)?;
            let mut command = workspace.command("tblgen-rs");
            command.current_dir(folder).args(["generate", "target.toml"]);
            Ok(command)
        };
        compare(growth.title, settings.runs, process, [generate(1)?, generate(FACTOR)?])
    })
}

fn compare(
    name: &str,
    runs: u16,
    measure: fn(&mut Command) -> Result<Cost>,
    [mut small, mut large]: [Command; 2],
) -> Result<()> {
    let [small, large] =
        alternate(runs, [&mut || measure(&mut small), &mut || measure(&mut large)])?;
    let cells = |cost: Cost| [seconds(cost.wall), megabytes(cost.memory)];
    let ratios = [(large.wall, small.wall), (large.cpu, small.cpu), (large.memory, small.memory)];
    let ratios = ratios.map(|(large, small)| ratio(large, small));
    table::row(name, &[&cells(small)[..], &cells(large), &ratios].concat());
    Ok(())
}
