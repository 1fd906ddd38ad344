//! Asks LLVM's tools for MIR.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use super::{Compiled, Job, Stage};

const TRIPLE: &str = "amdgcn-amd-amdhsa";

/// What `program` prints, given `arguments` and a file that holds `input`.
///
/// # Errors
/// If it cannot be started, or fails.
pub fn run(program: &str, arguments: &[&str], input: &str) -> Result<String, String> {
    let output = tempfile::NamedTempFile::new().and_then(|mut file| {
        file.write_all(input.as_bytes())?;
        Command::new(program).args(arguments).arg(file.path()).output()
    });
    let output = output.map_err(|error| format!("{program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program}: {}", String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn llc(job: &Job, arguments: &[&str], input: &str) -> Result<String, String> {
    let target = [("triple", TRIPLE), ("cpu", &job.processor), ("attr", &job.features)];
    let target = target.map(|(option, value)| format!("-m{option}={value}"));
    let common = ["-global-isel", "-o", "-", &target[0], &target[1], &target[2]];
    run("llc-22", &[&common, arguments].concat(), input)
}

/// The generic MIR of `ir`.
///
/// # Errors
/// As [`run`].
pub fn translate(ir: &str, target: &str) -> Result<Job, String> {
    let job = Job::new("", target);
    Ok(Job { mir: llc(&job, &["-stop-after=irtranslator"], ir)?, ir: Some(ir.into()), ..job })
}

/// The same, without the passes that first rewrite the IR for the target.
///
/// # Errors
/// As [`run`].
pub fn translate_literally(ir: &str, target: &str) -> Result<Job, String> {
    let (job, passes) =
        (Job::new("", target), ["-start-before=irtranslator", "-stop-after=irtranslator"]);
    Ok(Job { mir: llc(&job, &passes, ir)?, ..job })
}

/// The generic MIR of a `.cl`, `.ll` or `.mir` file.
///
/// # Errors
/// As [`run`], or if the file cannot be read.
pub fn read(path: &Path, target: &str) -> Result<Job, String> {
    let text = std::fs::read_to_string(path).map_err(|e| format!("{}: {e}", path.display()))?;
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("ll") => translate(&text, target),
        Some("cl") => {
            let processor = format!("-mcpu={}", Job::new("", target).processor);
            let options = ["-target", TRIPLE, &processor, "-nogpulib", "-O2", "-S", "-emit-llvm"];
            let more = ["-mllvm", "-amdgpu-internalize-symbols", "-o", "-", "-x", "cl"];
            translate(&run("clang-22", &[&options[..], &more].concat(), &text)?, target)
        }
        _ => Ok(Job::new(&text, target)),
    }
}

/// What llc's own passes make of `job`.
///
/// # Errors
/// As [`run`].
pub fn compile(job: &Job, stage: Stage) -> Result<Compiled, String> {
    let selection = "-stop-after=instruction-select";
    let (passes, input): (&[&str], _) = match (stage, &job.ir) {
        (Stage::Legalized, _) => (&["-x=mir", "-run-pass=legalizer"], &job.mir),
        (Stage::Selected, Some(ir)) => (&[selection], ir),
        (Stage::Selected, None) => (&["-x=mir", "-start-after=irtranslator", selection], &job.mir),
    };
    let mir = llc(job, &[&["-global-isel-abort=2"], passes].concat(), input)?;
    Ok(Compiled::new(stage, mir))
}

/// The assembly that llc makes of the selected MIR of `job`, once llvm-mc has accepted it.
///
/// # Errors
/// As [`run`].
pub fn finish(job: &Job) -> Result<String, String> {
    let passes = ["-x", "mir", "-start-after=instruction-select", "-verify-machineinstrs"];
    let assembly = llc(job, &passes, &job.mir)?;
    assemble(job, &assembly).map(|()| assembly)
}

/// Has llvm-mc check `assembly` for the processor of `job`.
///
/// # Errors
/// As [`run`].
pub fn assemble(job: &Job, assembly: &str) -> Result<(), String> {
    let target = [("triple", TRIPLE), ("mcpu", &job.processor), ("mattr", &job.features)];
    let [triple, processor, features] = target.map(|(option, value)| format!("-{option}={value}"));
    run("llvm-mc-22", &[&triple, &processor, &features, "-filetype=null"], assembly).map(drop)
}
