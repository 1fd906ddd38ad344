//! The functions in fixtures/select.

use std::fs;

use amdgpu_backend::Tables;
use pretty_assertions::assert_eq;
use tblgen_tests::descriptions::workspace;
use tblgen_tests::shapes::check;

#[test]
fn every_case_is_selected_as_it_expects() {
    let mut problems = Vec::new();
    for entry in fs::read_dir(workspace().join("tests/fixtures/select")).unwrap() {
        let path = entry.unwrap().path();
        let report = check(&fs::read_to_string(&path).unwrap(), Tables::default()).unwrap();
        assert!(report.checked > 0, "{} has no cases", path.display());
        problems.extend(report.problems);
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn an_expectation_that_does_not_hold_is_reported() {
    let wrong = |expectation| {
        let text = format!("let targets = gfx900\ns32 = G_SUB s32, s32 => {expectation}");
        check(&text, Tables::default()).unwrap().problems.len()
    };
    assert_eq!(["V_SUB_U32", "!S_SUB", "1 x V_SUB"].map(wrong), [0; 3]);
    assert_eq!(["S_SUB", "!V_SUB", "2 x V_SUB", "refused: G_SUB", ""].map(wrong), [1; 5]);
}
