//! Runs OpenCL kernels over whole grids, as generic MIR and once selected.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use tblgen_tests::values::launch::{Launch, packed};
use tblgen_tests::values::{Checker, Compiled, Job, Stage, llvm};

use crate::{assert_none, in_parallel};

/// A launch, and what its first buffer must come to hold, where that is worked out in the test.
pub(crate) type Trial = (Launch, Option<Vec<u8>>);

/// Whose passes, and a way to run them.
pub(crate) type Selector = (&'static str, fn(&Job) -> Result<Compiled, String>);

pub(crate) const OURS: Selector = ("ours", |job| Checker::default().compile(job, Stage::Selected));
/// These check our meanings against LLVM's use of the instructions.
pub(crate) const LLCS: Selector = ("llc's", |job| llvm::compile(job, Stage::Selected));

pub(crate) fn floats(rng: &mut Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| rng.f32() * 8.0 - 4.0).collect()
}

/// Multiples of 1/8, whose products and sums are exact, whether they are fused or not.
pub(crate) fn eighths(rng: &mut Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| rng.i16(-200..200) as f32 / 8.0).collect()
}

pub(crate) fn singles(values: &[f32]) -> Vec<u8> {
    packed(values, f32::to_le_bytes)
}

/// The processors that the first line of a source lists.
pub(crate) fn listed_targets(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let (_, targets) = text.lines().next().unwrap().split_once("TARGETS:").unwrap();
    targets.split_whitespace().map(str::to_owned).collect()
}

/// The part of `mir` that says what its kernel does.
fn body(mir: &str) -> String {
    mir.split_once("\nmachineFunctionInfo:").unwrap().1.to_owned()
}

/// Runs the `trial` of each of `sources`, whose kernel has its file's name. Buffers that differ must be
/// `close` for that kernel.
#[track_caller]
pub(crate) fn check(
    sources: Vec<PathBuf>,
    selectors: &[Selector],
    trial: fn(&str) -> Trial,
    close: fn(&str, &[u8], &[u8]) -> bool,
) {
    let matches = |kernel: &str, a: &[u8], b: &[u8]| a == b || close(kernel, a, b);
    assert_none(in_parallel(sources, |path| {
        let kernel = path.file_stem().unwrap().to_str().unwrap();
        let ((launch, direct), mut problems) = (trial(kernel), Vec::new());
        // Processors often get the same generic code.
        let mut generic_runs = HashMap::new();
        for target in listed_targets(&path) {
            let job = llvm::read(&path, &target).unwrap();
            let generic =
                generic_runs.entry(body(&job.mir)).or_insert_with(|| launch.run(&job, &job.mir));
            let Ok(generic) = generic else {
                problems.push(format!("`{kernel}` on {target}, generic: {generic:?}"));
                continue;
            };
            let is_right = match &direct {
                Some(direct) => matches(kernel, direct, &generic[0]),
                None => generic[0].iter().filter(|&&byte| byte != 0).count() > generic[0].len() / 4,
            };
            problems.extend((!is_right).then(|| format!("`{kernel}` on {target}, generic: wrong")));
            for (maker, select) in selectors {
                let compiled = select(&job).unwrap();
                let problem = match launch.run(&job, &compiled.mir) {
                    Ok(own) if generic.iter().zip(&own).all(|(a, b)| matches(kernel, a, b)) => {
                        continue;
                    }
                    Ok(_) => "the buffers differ".to_owned(),
                    Err(error) => error + &compiled.errors,
                };
                problems.push(format!("`{kernel}` on {target}, {maker}: {problem}"));
            }
        }
        problems
    }));
}
