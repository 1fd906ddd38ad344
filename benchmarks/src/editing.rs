//! The wait after a change to one rule, in a copy of the workspace.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{alternate, output, process};
use crate::table::{self, megabytes, seconds};
use crate::workspace::Workspace;
use crate::{Result, Settings};

const EDITED: &str = "td/amdgpu/combine/multiply.td";
const CONDITION: &str = "(leading_zeros $a, 32)";

/// The first round also builds everything else, and is not counted.
pub(crate) fn run(workspace: &Workspace, settings: &Settings) -> Result<()> {
    let copy = workspace.scratch("editing")?;
    copy_tracked_files(workspace.root, &copy)?;
    let (original, mut round) = (fs::read_to_string(copy.join(EDITED))?, 0);
    let (before, after) = original.split_once(CONDITION).ok_or("the rule to edit is gone")?;
    let mut generate = || {
        round += 1;
        let stricter = CONDITION.replace("32", &(33 + round % 16).to_string());
        fs::write(copy.join(EDITED), [before, &stricter, after].concat())?;
        process(workspace.command("tblgen-rs").current_dir(&copy).arg("generate"))
    };
    let mut rebuild = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&copy).env("CARGO_TARGET_DIR", copy.with_file_name("editing-target"));
        process(cargo.args(["build", "-p", "amdgpu-backend-cli"]))
    };
    let costs = alternate(settings.runs, [&mut generate, &mut rebuild])?;
    table::start("After a change to one rule", &["", "Time", "CPU", "Memory"]);
    let names = ["`generate`, with its lint", "`cargo build` of the tables and the backend"];
    for (name, cost) in names.into_iter().zip(costs) {
        table::row(name, &[seconds(cost.wall), seconds(cost.cpu), megabytes(cost.memory)]);
    }
    Ok(())
}

fn copy_tracked_files(from: &Path, to: &Path) -> Result<()> {
    let files = output(Command::new("git").current_dir(from).args(["ls-files", "-z"]))?;
    // A link to a folder serves only the tests.
    for file in files.split_terminator('\0').filter(|file| from.join(file).is_file()) {
        fs::create_dir_all(to.join(file).with_file_name(""))?;
        fs::copy(from.join(file), to.join(file))?;
    }
    Ok(())
}
