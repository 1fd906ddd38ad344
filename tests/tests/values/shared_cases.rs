//! Functions that are kept outside the repository: IR, OpenCL kernels and LLVM's own legalizer tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use amdgpu_sim::{Reason, Verdict};
use tblgen_tests::values::{Checker, Finding, Job, Stage, legalized_names, llvm, processors};

use crate::opencl::listed_targets;
use crate::{assert_none, files, in_parallel};

/// The files of one folder of `SHARED_CASES`.
pub(crate) fn shared(folder: &str, extension: &str) -> Vec<PathBuf> {
    let root = std::env::var_os("SHARED_CASES").expect("SHARED_CASES names a folder");
    files(&Path::new(&root).join(folder), extension)
}

/// Whether it is refused for one of the reasons that docs/simulator.md gives.
fn is_out_of_scope(finding: &Finding) -> bool {
    let Ok(Verdict::Refused(refusal)) = &finding.verdict else { return false };
    let subject = refusal.subject.to_lowercase();
    match refusal.reason {
        Reason::Image | Reason::Bvh | Reason::Call | Reason::InlineAssembly => true,
        Reason::IndirectBranch => true,
        Reason::NoMeaning => ["format", "tbuffer"].iter().any(|family| subject.contains(family)),
        _ => false,
    }
}

/// Prints how many findings are of each kind, and allows only those that agree or are out of scope.
fn judge(title: &str, findings: &[Finding], is_excused: impl Fn(&Finding) -> bool) {
    let mut counts = BTreeMap::new();
    findings.iter().for_each(|finding| *counts.entry(finding.kind()).or_insert(0) += 1);
    println!("{title}: {counts:#?}");
    assert_none(findings.iter().filter(|f| !f.agrees() && !is_out_of_scope(f) && !is_excused(f)));
    assert!(counts["agree"] > findings.len() * 3 / 4, "{counts:#?}");
}

fn check_sources(sources: Vec<PathBuf>, waves: u32) -> Vec<Finding> {
    in_parallel(sources, |path| {
        let mut checker = Checker::default().trials(waves, 0);
        let check = |target: &String| checker.check(&llvm::read(&path, target).unwrap()).unwrap();
        listed_targets(&path).iter().flat_map(check).collect()
    })
}

#[test]
#[ignore = "needs llc-22, and the shared cases in SHARED_CASES"]
fn functions_keep_their_values() {
    let mut sources = shared("functions", "ll");
    sources.retain(|path| !path.to_string_lossy().ends_with(".bad.ll"));
    // A prefetch has no effect that could be seen.
    judge("functions", &check_sources(sources, 4), |finding| {
        is_inconclusive(finding) && finding.function.contains("prefetch")
    });
}

#[test]
#[ignore = "needs clang-22, llc-22, and the shared cases in SHARED_CASES"]
fn kernels_keep_their_values() {
    judge("kernels", &check_sources(shared("kernels", "cl"), 3), |_| false);
}

/// `job` with a load from a pointer of its own in place of each `G_IMPLICIT_DEF`.
fn with_defined_inputs(job: &Job) -> Job {
    let line = |(number, line): (usize, &str)| {
        let definition =
            line.trim().split_once(" = ").filter(|(_, rest)| rest.ends_with("IMPLICIT_DEF"));
        let Some((result, ty)) =
            definition.and_then(|(result, _)| Some((result, result.split_once(":_")?.1)))
        else {
            return format!("{line}\n");
        };
        let address = format!("%address{number}:_(p1) = G_CONSTANT i64 {}", number << 16);
        let load = format!("G_LOAD %address{number} :: (load {ty}, align 4, addrspace 1)");
        format!("    {address}\n    {result} = {load}\n")
    };
    let mut defined = job.clone();
    defined.mir = job.mir.lines().enumerate().map(line).collect();
    defined
}

fn is_inconclusive(finding: &Finding) -> bool {
    matches!(finding.verdict, Ok(Verdict::Inconclusive(_)))
}

/// Many of these tests compute with `G_IMPLICIT_DEF`. Those get a second try, with real values.
#[test]
#[ignore = "needs llc-22, and the shared cases in SHARED_CASES"]
fn llvms_legalizer_tests_keep_their_values() {
    let findings = in_parallel(shared("legalizer", "mir"), |path| {
        let mut checker = Checker::default().only(Stage::Legalized);
        let check = |processor| {
            let job = llvm::read(&path, processor).unwrap();
            let mut findings = checker.check(&job).unwrap();
            if findings.iter().any(|finding| finding.verdict.is_err()) {
                // What llc cannot legalize either is left out.
                let theirs =
                    llvm::compile(&job, Stage::Legalized).map(|own| own.mir).unwrap_or_default();
                let llc_can = |name: &str| legalized_names(&theirs).any(|own| own == name);
                findings.retain(|finding| finding.verdict.is_ok() || llc_can(&finding.function));
            }
            if findings.iter().any(is_inconclusive) {
                let again = checker.check(&with_defined_inputs(&job)).unwrap();
                for finding in findings.iter_mut().filter(|finding| is_inconclusive(finding)) {
                    *finding =
                        again.iter().find(|f| f.function == finding.function).unwrap().clone();
                }
            }
            findings
        };
        processors().flat_map(check).collect()
    });
    judge("legalizer tests", &findings, is_inconclusive);
    let idle = findings.iter().filter(|finding| is_inconclusive(finding));
    let idle: BTreeSet<_> = idle.map(|finding| &finding.function).collect();
    // A few yield nothing, or only poison: an index out of range, a shift by its own result.
    assert!(idle.len() <= 15, "{idle:#?}");
}
