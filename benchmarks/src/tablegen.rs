//! tblgen-rs beside llvm-tblgen, on LLVM's own targets.

use std::process::Command;

use crate::measure::{alternate, process};
use crate::table;
use crate::workspace::Workspace;
use crate::{Result, Settings};

const PEER: &str = "llvm-tblgen-22";

/// A target, and an action.
const WORKLOADS: [(&str, &str); 7] = [
    ("AMDGPU", "--null-backend"),
    ("RISCV", "--null-backend"),
    ("X86", "--null-backend"),
    ("AArch64", "--null-backend"),
    ("AMDGPU", "--print-records"),
    ("AArch64", "--dump-json"),
    ("AMDGPU", "--gen-register-info"),
];

pub(crate) fn run(workspace: &Workspace, settings: &Settings) -> Result<()> {
    let source = settings.llvm_source.as_ref().ok_or("`tablegen` needs --llvm-source")?;
    table::start_comparison("LLVM's targets", "llvm-tblgen", "tblgen-rs");
    for (target, action) in WORKLOADS {
        let folder = format!("lib/Target/{target}");
        let [mut theirs, mut ours] = [Command::new(PEER), workspace.command("tblgen-rs")];
        for command in [&mut theirs, &mut ours] {
            command.current_dir(source.join("llvm")).args([action, "-I", "include", "-I", &folder]);
            command.arg(format!("{folder}/{target}.td"));
        }
        let [theirs, ours] =
            alternate(settings.runs, [&mut || process(&mut theirs), &mut || process(&mut ours)])?;
        table::compare(&format!("{target} `{action}`"), theirs, ours);
    }
    Ok(())
}
