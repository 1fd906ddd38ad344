//! A wrong constant in a copy of the descriptions must show in the values.

use std::fs;

use pretty_assertions::assert_eq;
use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::values::{Checker, cases};

/// What becomes of `case` by a copy of the descriptions: first as it is, then with `wrong` for `right`.
fn before_and_after_planting(case: &str, file: &str, right: &str, wrong: &str) -> [String; 2] {
    let job = &cases::jobs(&format!("let targets = gfx942\n{case}")).unwrap()[0];
    let untouched = Descriptions::changed(|_| {});
    let planted = Descriptions::changed(|root| {
        let text = fs::read_to_string(root.join(file)).unwrap();
        assert!(text.contains(right), "{file} no longer holds {right}");
        fs::write(root.join(file), text.replace(right, wrong)).unwrap();
    });
    [untouched, planted].map(|copy| Checker::new(&copy).check(job).unwrap()[0].kind())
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
