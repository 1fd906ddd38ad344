//! A wrong constant in a copy of the descriptions must show in the values.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::values::{Checker, cases};

use crate::repository;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

/// What becomes of `case` by a copy of the descriptions: first as it is, then with `wrong` for `right`.
fn before_and_after_planting(case: &str, file: &str, right: &str, wrong: &str) -> [String; 2] {
    let root = tempfile::tempdir().unwrap();
    for folder in ["td", "tblgen-rs/prelude"] {
        copy(&repository().join(folder), &root.path().join(folder));
    }
    let job = &cases::jobs(&format!("let targets = gfx942\n{case}")).unwrap()[0];
    let check =
        || Checker::new(&Descriptions::load(root.path()).unwrap()).check(job).unwrap()[0].kind();
    let (untouched, path) = (check(), root.path().join(file));
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(right), "{file} no longer holds {right}");
    fs::write(path, text.replace(right, wrong)).unwrap();
    [untouched, check()]
}

#[test]
fn a_reciprocal_that_is_scaled_too_far_is_caught() {
    let (case, file) = ("s32 = G_UDIV s32, s32", "td/amdgpu/expand/division.td");
    let kinds = before_and_after_planting(case, file, "0x1.fffffp+31", "0x1.00001p+32");
    assert_eq!(kinds, ["agree", "wrong"]);
}

#[test]
fn a_constant_of_an_approximation_that_is_off_by_one_ulp_is_caught() {
    let (case, file) = ("s32 = G_FEXP s32", "td/amdgpu/expand/elementary.td");
    let kinds = before_and_after_planting(case, file, "0x1.715476p0", "0x1.715478p0");
    assert_eq!(kinds, ["agree", "wrong"]);
}
