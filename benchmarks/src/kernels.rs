//! OpenCL kernels as one file of generic MIR, and copies of them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::output;
use crate::workspace::Workspace;
use crate::{Result, Settings};

const TRIPLE: &str = "amdgcn-amd-amdhsa";

pub(crate) fn llc(processor: &str) -> Command {
    let mut llc = Command::new("llc-22");
    llc.args(["-global-isel", "-mtriple", TRIPLE, "-mcpu", processor]);
    llc
}

/// What llc's IR translator makes of the kernels. One that starts with a `TARGETS:` line is left
/// out unless that lists `processor`.
pub(crate) fn translate(
    workspace: &Workspace,
    settings: &Settings,
    processor: &str,
    scratch: &Path,
) -> Result<String> {
    let default = workspace.root.join("tests/fixtures/kernels");
    let folder = settings.kernels.as_ref().unwrap_or(&default);
    let entries = fs::read_dir(folder)
        .map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let mut modules = Vec::new();
    for entry in entries {
        let source = entry?.path();
        if source.extension().is_some_and(|end| end == "cl") && suits(&source, processor)? {
            let module = scratch.join(source.with_extension("ll").file_name().unwrap_or_default());
            let mut clang = Command::new("clang-22");
            clang.args(["-target", TRIPLE, &format!("-mcpu={processor}"), "-nogpulib", "-O2"]);
            clang.args(["-S", "-emit-llvm", "-mllvm", "-amdgpu-internalize-symbols"]);
            output(clang.arg(source).arg("-o").arg(&module))?;
            modules.push(module);
        }
    }
    if modules.is_empty() {
        return Err(format!("{} has no kernel for {processor}", folder.display()).into());
    }
    modules.sort();
    let linked = scratch.join("linked.bc");
    output(Command::new("llvm-link-22").args(modules).arg("-o").arg(&linked))?;
    output(llc(processor).arg("-stop-after=irtranslator").arg(linked).args(["-o", "-"]))
}

fn suits(source: &Path, processor: &str) -> Result<bool> {
    let text = fs::read_to_string(source)?;
    let targets = text.lines().next().and_then(|line| line.split_once("TARGETS:"));
    Ok(targets.is_none_or(|(_, list)| list.split_whitespace().any(|each| each == processor)))
}

pub(crate) fn count_instructions(mir: &str) -> usize {
    let bodies = mir.split("\nbody:").skip(1);
    let lines = bodies.flat_map(|body| body.lines().take_while(|&line| line != "..."));
    let is_header = |line: &str| line.starts_with("successors:") || line.starts_with("liveins:");
    lines.filter_map(|line| line.strip_prefix("    ")).filter(|line| !is_header(line)).count()
}

/// `mir` with `count` more copies of each function, in the IR and as a document.
pub(crate) fn replicate(mir: &str, count: usize) -> String {
    let (ir, documents) = mir.split_at(mir.find("\n---\n").unwrap_or(mir.len()));
    let mut parts = ir.split("\n  define ");
    let mut text = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let (function, rest) = part.split_once("\n  }").unwrap_or((part, ""));
        let (head, tail) = function.split_at(name_end(function));
        text += &format!("\n  define {function}\n  }}");
        text.extend((0..count).map(|n| format!("\n  define {head}.{n}{tail}\n  }}")));
        text += rest;
    }
    text += documents;
    for n in 0..count {
        for line in documents.trim_start().lines() {
            let suffix = if line.starts_with("name:") { format!(".{n}") } else { String::new() };
            text.extend([line, &suffix, "\n"]);
        }
    }
    text
}

fn name_end(definition: &str) -> usize {
    let start = definition.find('@').unwrap_or(0);
    start + definition[start..].find('(').unwrap_or(0)
}

/// `mir` with a dead copy from each live-in vector register that its function does not read. MIR
/// loses the type of those, and llc crashes without it.
pub(crate) fn with_typed_live_ins(mir: &str) -> String {
    let repair = |document: &str| {
        let copy = |line: &str| {
            let (reg, rest) = line.strip_prefix("  - { reg: '$vgpr")?.split_once('\'')?;
            let vreg = rest.split('\'').nth(1)?;
            (!document.contains(&format!(" {vreg}:")))
                .then(|| format!("    {vreg}:vgpr_32(s32) = COPY undef $vgpr{reg}\n"))
        };
        let copies: String = document.lines().filter_map(copy).collect();
        let body = document.find("\nbody:").unwrap_or(document.len());
        let first = document[body..].find("\n    %").map_or(document.len(), |at| body + at + 1);
        [&document[..first], &copies, &document[first..]].concat()
    };
    mir.split_inclusive("\n---\n").map(repair).collect()
}
