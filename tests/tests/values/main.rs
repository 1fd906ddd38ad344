//! Values before and after compiling, in the simulator, and the simulator against the host.

mod agreement;
mod anchor;
mod comparison;
mod fixtures;
mod kernels;
mod machine;
mod mutants;
mod opencl;
mod opencl_kernels;
mod planted;
mod quads;
mod random_artifacts;
mod random_programs;
mod selected;
mod shared_cases;
mod shared_cases_kernels;

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use amdgpu_backend::{Module, Options};
use amdgpu_sim::{Refusal, Routine};
use amdgpu_tables::meanings::MEANINGS;
use tblgen_tests::values::{Finding, Job, cases};

/// The files in `folder` that have `extension`, in order. There must be some.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    files.sort();
    assert!(!files.is_empty(), "no .{extension} file is in {}", folder.display());
    files
}

/// What `work` gives for all of `items`, which the machine's cores share.
fn in_parallel<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> Vec<T> + Sync) -> Vec<T> {
    let (items, all) = (Mutex::new(items.into_iter()), Mutex::new(Vec::new()));
    let next = || items.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                for more in std::iter::from_fn(next).map(&work) {
                    all.lock().unwrap().extend(more);
                }
            });
        }
    });
    all.into_inner().unwrap()
}

fn routines(job: &Job) -> Vec<(String, Result<Routine, Refusal>)> {
    let module = Module::parse("in.mir", &job.mir).unwrap_or_else(|error| panic!("{error}"));
    Routine::all(&module, &Options::new(&job.processor, &job.features).unwrap(), &MEANINGS)
}

fn lane_count(target: &str) -> u32 {
    routines(&Job::new(&cases::function("f", "S_NOP 0", true), target))
        .remove(0)
        .1
        .unwrap()
        .lane_count()
}

/// `mir` for `target`, with the size of its waves in place of `LANES`.
fn sized_job(mir: &str, target: &str) -> Job {
    Job::new(&mir.replace("LANES", &lane_count(target).to_string()), target)
}

/// Fails with the first of `problems`, if there are any.
#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = impl ToString>) {
    let problems: Vec<_> = problems.into_iter().map(|problem| problem.to_string()).collect();
    let first = &problems[..problems.len().min(40)];
    assert!(problems.is_empty(), "{} problems:\n{}", problems.len(), first.join("\n"));
}

#[track_caller]
fn assert_all_agree(findings: &[Finding]) {
    assert!(!findings.is_empty());
    assert_none(findings.iter().filter(|finding| !finding.agrees()));
}
