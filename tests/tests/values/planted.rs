//! A fault in a copy of the descriptions must show in the values.

use std::fs;

use pretty_assertions::assert_eq;
use tblgen_tests::descriptions::Descriptions;
use tblgen_tests::values::{Checker, cases};

/// What becomes of `case` by the descriptions as they are, and then with `wrong` for `right`.
fn before_and_after_planting(case: &str, file: &str, right: &str, wrong: &str) -> [String; 2] {
    let job = &cases::jobs(&format!("let targets = gfx942\n{case}")).unwrap()[0];
    let planted = Descriptions::changed(|root| {
        let text = fs::read_to_string(root.join(file)).unwrap();
        assert!(text.contains(right), "{file} no longer holds {right}");
        fs::write(root.join(file), text.replace(right, wrong)).unwrap();
    });
    [Checker::default(), Checker::new(&planted)].map(|mut checker| {
        let finding = checker.check(job).unwrap().remove(0);
        format!("{} when {}", finding.kind(), finding.stage)
    })
}

#[test]
fn a_reciprocal_that_is_scaled_too_far_is_caught() {
    let (case, file) = ("s32 = G_UDIV s32, s32", "td/amdgpu/expand/division.td");
    let kinds = before_and_after_planting(case, file, "0x1.fffffp+31", "0x1.00001p+32");
    assert_eq!(kinds, ["agree when selected", "wrong when legalized"]);
}

#[test]
fn a_constant_of_an_approximation_that_is_off_by_one_ulp_is_caught() {
    let (case, file) = ("s32 = G_FEXP s32", "td/amdgpu/expand/elementary.td");
    let kinds = before_and_after_planting(case, file, "0x1.715476p0", "0x1.715478p0");
    assert_eq!(kinds, ["agree when selected", "wrong when legalized"]);
}

#[test]
fn a_selection_rule_that_subtracts_a_carry_is_caught() {
    let case = "%c:s1 = G_ICMP intpred(ult), s32, s32; %x:s32 = G_ZEXT %c; s32 = G_ADD s32, %x";
    let (right, wrong) = ("(G_ADD G_ZEXT, V_ADDC_U32_e64)", "(G_ADD G_ZEXT, V_SUBB_U32_e64)");
    let kinds = before_and_after_planting(case, "td/amdgpu/select/fused.td", right, wrong);
    assert_eq!(kinds, ["agree when selected", "wrong when selected"]);
}

#[test]
fn a_lane_mask_that_is_not_merged_with_that_of_the_waiting_lanes_is_caught() {
    let case = "%a:s32 = COPY s32; %b:s32 = COPY s32; %early:s1 = G_TRUNC %a; \
        %c:s1 = G_ICMP intpred(ult), %a, %b; \
        %enters:s1, %m:s64 = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %c; \
        G_BRCOND %enters, %bb.1; G_BR %bb.2; \
        bb.1:; %late:s1 = G_TRUNC %b; G_BR %bb.2; \
        bb.2:; %p:s1 = G_PHI %early, %bb.0, %late, %bb.1; \
        G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %m; s32 = G_ZEXT %p";
    let right = "def VccMerge : LaneMerge<Vcc, MergeMasks>";
    let wrong = "def Overwrite : Function<(ins value:$old, value:$new), (do $new)>; \
        def VccMerge : LaneMerge<Vcc, Overwrite>";
    let kinds = before_and_after_planting(case, "td/amdgpu/expand/placements.td", right, wrong);
    assert_eq!(kinds, ["agree when selected", "wrong when selected"]);
}
