//! Holds the backend, and llc, to what the lint says.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use amdgpu_backend::{Module, Options, Tables};
pub use tblgen_rs::survey::{Case, Sampling, Survey};

use crate::descriptions;
use crate::values::{self, Job, llvm};

/// Lints the descriptions under `root`.
///
/// # Panics
/// If they cannot be read.
pub fn survey(root: &Path, sampling: Sampling) -> Survey {
    let (manifest, prelude) = descriptions::manifest_and_prelude(root);
    Survey::take(&manifest, &prelude, sampling).unwrap_or_else(|error| panic!("{error}"))
}

/// Compiles `case`, and verifies the result.
///
/// # Errors
/// With what the backend says.
pub fn compile(case: &Case, tables: Tables) -> Result<(), String> {
    let job = Job::new(&case.mir, &case.machine);
    let options = Options::new(&job.processor, &job.features).map_err(|e| e.to_string())?;
    let options = options.tables(tables);
    let mut module = Module::parse("witness.mir", &job.mir).map_err(|e| e.to_string())?;
    module.compile(&options).map_err(|error| error.to_string())?;
    values::verify(&module, &options)
}

/// A disagreement with the lint.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dispute {
    /// What it is about.
    pub case: Case,
    /// What happened instead.
    pub instead: String,
}

impl Dispute {
    fn new(case: &Case, instead: impl Into<String>) -> Self {
        Self { case: case.clone(), instead: instead.into() }
    }
}

impl std::fmt::Display for Dispute {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { case, instead } = self;
        write!(
            out,
            "`{}` on {}: {}",
            case.subject,
            case.machine,
            instead.lines().next().unwrap_or("")
        )?;
        if out.alternate() { write!(out, "\n{instead}\n{}", case.mir) } else { Ok(()) }
    }
}

/// The backend must compile `case`.
pub fn check_covered(case: &Case, tables: Tables) -> Option<Dispute> {
    compile(case, tables).err().map(|error| Dispute::new(case, error))
}

/// Whether the backend refuses `case` for `reason`.
pub fn is_refused(case: &Case, reason: &str, tables: Tables) -> bool {
    check_refused(case, reason, tables).is_none()
}

/// The backend must refuse `case`, in words that hold `reason`.
pub fn check_refused(case: &Case, reason: &str, tables: Tables) -> Option<Dispute> {
    match compile(case, tables) {
        Ok(()) => Some(Dispute::new(case, format!("it compiles, although {reason}"))),
        Err(error) if error.lines().next().is_some_and(|line| line.contains(reason)) => None,
        Err(error) => Some(Dispute::new(case, format!("in place of \"{reason}\", {error}"))),
    }
}

/// The opcode of the instruction that `case` is about.
pub fn opcode_of(case: &Case) -> &str {
    case.subject.rsplit(" = ").flat_map(str::split_whitespace).next().unwrap_or("")
}

/// Whole programs that the backend refuses, each with the reason. There are at most `most` for one
/// reason and opcode, about different instructions.
pub fn refused_programs(survey: &Survey, tables: Tables, most: usize) -> Vec<(&Case, &str)> {
    let mut groups: BTreeMap<_, Vec<&Case>> = BTreeMap::new();
    for (reason, hole) in &survey.holes {
        for case in &hole.programs {
            let alike = groups.entry((reason.as_str(), opcode_of(case))).or_default();
            let is_new = alike.iter().all(|other| other.subject != case.subject);
            if alike.len() < most && is_new && is_refused(case, reason, tables) {
                alike.push(case);
            }
        }
    }
    let each = groups.into_iter();
    each.flat_map(|((reason, _), all)| all.into_iter().map(move |case| (case, reason))).collect()
}

/// What llc makes of a function of generic MIR.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InLlc {
    /// Assembly that llvm-mc accepts.
    Compiled,
    /// An error, a crash or an endless loop in some pass, or an instruction that does not exist.
    Failed(String),
    /// It cannot read the text, which says nothing about the instruction.
    Unread(String),
}

/// Runs llc's GlobalISel on `case`, and all the passes after that.
///
/// # Panics
/// If llc-22 or prlimit cannot be started.
pub fn in_llc(case: &Case) -> InLlc {
    let job = Job::new(&as_callable(&case.mir), &case.machine);
    let file = tempfile::Builder::new().suffix(".mir").tempfile().expect("a temporary file");
    std::fs::write(&file, &job.mir).expect("the temporary file is writable");
    let output = Command::new("prlimit")
        .args(["--data=400000000", "--cpu=2:7", "--core=0", "llc-22", "-global-isel"])
        .args(["-start-after=irtranslator", "-verify-machineinstrs", "-o", "-"])
        .args((!job.mir.contains("target triple")).then_some("-mtriple=amdgcn-amd-amdhsa"))
        .args([format!("-mcpu={}", job.processor), format!("-mattr={}", job.features)])
        .arg(file.path())
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .output()
        .expect("prlimit is installed");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(!said.starts_with("prlimit:"), "{said}");
    let is_unread = said.contains(&format!("{}:", file.path().display()))
        || (said.contains("Bad machine code") && !said.contains("# After "));
    match output.status.success() {
        true => llvm::assemble(&job, &String::from_utf8_lossy(&output.stdout))
            .map_or_else(InLlc::Failed, |()| InLlc::Compiled),
        false if is_unread => InLlc::Unread(said),
        false => InLlc::Failed(said),
    }
}

/// `mir` with the registers that llc's translator gives a function for its stack.
fn as_callable(mir: &str) -> String {
    let stack = "scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3', stackPtrOffsetReg: '$sgpr32', \
                 frameOffsetReg: '$sgpr33'";
    match mir.split_once("machineFunctionInfo: { ") {
        Some((before, after)) => format!("{before}machineFunctionInfo: {{ {stack}, {after}"),
        None => mir.replace("\nbody:", &format!("\nmachineFunctionInfo: {{ {stack} }}\nbody:")),
    }
}

/// llc must read `case`, which we refuse for `reason`, and fail on it.
pub fn check_in_llc(case: &Case, reason: &str) -> Option<Dispute> {
    match in_llc(case) {
        InLlc::Failed(_) => None,
        InLlc::Compiled => Some(Dispute::new(case, format!("llc compiles it, although {reason}"))),
        InLlc::Unread(said) => {
            let telling = said.find("*** Bad").unwrap_or(0);
            Some(Dispute::new(case, format!("llc cannot read it: {}", &said[telling..])))
        }
    }
}
