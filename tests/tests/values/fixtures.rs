//! The functions in fixtures/values.

use std::fs;

use tblgen_tests::descriptions::workspace;
use tblgen_tests::values::{Checker, Job, cases, processors};

use crate::{assert_all_agree, files, in_parallel, sized_job};

fn check(extension: &str, jobs: impl Fn(&str) -> Vec<Job> + Sync) {
    let files = files(&workspace().join("tests/fixtures/values"), extension);
    assert_all_agree(&in_parallel(files, |path| {
        let (jobs, mut checker) = (jobs(&fs::read_to_string(path).unwrap()), Checker::default());
        jobs.iter().flat_map(|job| checker.check(job).unwrap()).collect()
    }));
}

#[test]
fn every_case_keeps_its_values() {
    check("cases", |text| cases::jobs(text).unwrap());
}

#[test]
fn every_mir_function_keeps_its_values() {
    check("mir", |text| processors().map(|processor| sized_job(text, processor)).collect());
}
