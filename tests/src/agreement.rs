//! Holds the backend, and llc, to what the lint says.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use amdgpu_backend::{Module, Options, Pass, Tables};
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
    let (module, options) = compile_up_to(Pass::InstructionSelect, case, tables)?;
    values::verify(&module, &options)
}

fn compile_up_to(last: Pass, case: &Case, tables: Tables) -> Result<(Module, Options), String> {
    let job = Job::new(&case.mir, &case.machine);
    let compiled = Options::new(&job.processor, &job.features).and_then(|options| {
        let options = options.tables(tables).stop_after(last);
        let mut module = Module::parse("witness.mir", &job.mir)?;
        module.compile(&options).map(|()| (module, options))
    });
    compiled.map_err(|error| error.to_string())
}

/// Whether the combines after the legalizer leave something in `case` that is not legal.
fn ends_illegal(case: &Case, tables: Tables) -> Result<bool, String> {
    let legalized = |mir: String| {
        let mut case = case.clone();
        case.mir =
            mir.lines().filter(|line| !line.starts_with("legalized:")).collect::<Vec<_>>().join(
                "
",
            );
        compile_up_to(Pass::Legalizer, &case, tables).map(|done| done.0.to_string())
    };
    let combined = compile_up_to(Pass::PostLegalizerCombiner, case, tables)?.0.to_string();
    let opcodes = |mir: &str| -> Vec<String> {
        mir.split_whitespace().filter(|word| word.starts_with("G_")).map(str::to_owned).collect()
    };
    Ok(legalized(combined.clone()).map_or(true, |again| opcodes(&again) != opcodes(&combined)))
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

/// The backend must compile `case`, or refuse it for one of the reasons in `survey`.
pub fn check_example(case: &Case, survey: &Survey, tables: Tables) -> Option<Dispute> {
    let is_declared = |said: &str| survey.holes.keys().any(|reason| said.contains(reason));
    check_covered(case, tables).filter(|dispute| !is_declared(&dispute.instead))
}

/// If `code` is that of a gap, its `witness` must fail in the pass that has the gap.
pub fn check_gap(code: &str, witness: &Case, tables: Tables) -> Option<Dispute> {
    let pass = match code {
        "legality-gap" => Pass::Legalizer,
        "bank-gap" => Pass::RegBankSelect,
        "selection-gap" => Pass::InstructionSelect,
        "illegal-result" => {
            let instead = match ends_illegal(witness, tables) {
                Ok(true) => return None,
                Ok(false) => "all that it becomes is legal".to_owned(),
                Err(error) => error,
            };
            return Some(Dispute::new(witness, instead));
        }
        _ => return None,
    };
    match compile(witness, tables) {
        Ok(()) => Some(Dispute::new(witness, "it compiles")),
        Err(error) if error.contains(&format!("{} stopped at", pass.name())) => None,
        Err(error) => Some(Dispute::new(witness, error)),
    }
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

/// Functions that the backend refuses, each with the reason. There are at most `most` for one
/// reason and opcode, about different instructions.
pub fn refused_programs(survey: &Survey, tables: Tables, most: usize) -> Vec<(&Case, &str)> {
    let mut groups: BTreeMap<_, Vec<&Case>> = BTreeMap::new();
    for (reason, hole) in &survey.holes {
        // Some casts cancel against any load or store.
        for case in hole.programs.iter().chain(&hole.witnesses) {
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
    /// An object file, and assembly that llvm-mc accepts.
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
    let emit = |kind: &str| {
        let output = Command::new("prlimit")
            .args(["--data=400000000", "--cpu=2:7", "--core=0", "llc-22", "-global-isel"])
            .args(["-start-after=irtranslator", "-verify-machineinstrs", "-filetype", kind])
            .args((!job.mir.contains("target triple")).then_some("-mtriple=amdgcn-amd-amdhsa"))
            .args([format!("-mcpu={}", job.processor), format!("-mattr={}", job.features)])
            .args(["-o".as_ref(), "-".as_ref(), file.path()])
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .output()
            .expect("prlimit is installed");
        let [printed, said] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!said.starts_with("prlimit:"), "{said}");
        if output.status.success() { Ok(printed) } else { Err(said) }
    };
    // Each form of output lets through some instructions that the processor lacks.
    let compiled = emit("obj").and_then(|_| llvm::assemble(&job, &emit("asm")?));
    // A value that is too large for its bank is well written, and what the function is there to show.
    let is_unread = |said: &str| {
        let is_malformed = said.contains("Bad machine code") && !said.contains("bank is too small");
        said.contains(&format!("{}:", file.path().display()))
            || (is_malformed && !said.contains("# After "))
    };
    match compiled {
        Ok(()) => InLlc::Compiled,
        Err(said) if is_unread(&said) => InLlc::Unread(said),
        Err(said) => InLlc::Failed(said),
    }
}

/// `mir` with the registers that llc's translator gives a function for its stack, and without
/// `FAKE_USE`, to which llc can give no bank.
fn as_callable(mir: &str) -> String {
    let mir = mir.replace("FAKE_USE ", "S_NOP 0, implicit ");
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
