//! Where the sums of an MFMA live.

use amdgpu_backend::Pass;
use pretty_assertions::assert_eq;

use crate::compile;

/// A function with these `attributes` that multiplies into 16 registers, again and again.
fn accumulating(attributes: &str, processor: &str) -> String {
    let mir = format!(
        "--- |
  define void @f() {attributes} {{ ret void }}
...
---
name: f
body: |
  bb.0:
    successors: %bb.1
    %x:_(s32) = COPY $vgpr0
    %flag:_(s32) = COPY $sgpr16
    %again:_(s1) = G_TRUNC %flag
    %first:_(<16 x s32>) = G_BUILD_VECTOR {}
  bb.1:
    successors: %bb.1, %bb.2
    %c:_(<16 x s32>) = G_PHI %first, %bb.0, %d, %bb.1
    %d:_(<16 x s32>) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.mfma.f32.32x32x2f32), %x, %x, %c, 0, 0, 0
    G_BRCOND %again, %bb.1
    G_BR %bb.2
  bb.2:
    S_ENDPGM 0, implicit %d
",
        ["%x"; 16].join(", ")
    );
    compile(&mir, processor, "", Pass::InstructionSelect)
}

#[test]
fn sums_take_agprs_if_they_must_or_if_the_budget_holds_them() {
    let takes_agprs = |budget: &str, processor| {
        let mir = accumulating(&format!("\"amdgpu-agpr-alloc\"=\"{budget}\""), processor);
        assert!(mir.contains("V_MFMA_F32_32X32X2F32_mac_"), "{mir}");
        !mir.contains("_vgprcd_")
    };
    let budgets = ["0", "15", "15,64", "16", "16,16"];
    assert_eq!(budgets.map(|budget| takes_agprs(budget, "gfx908")), [true; 5]);
    for processor in ["gfx90a", "gfx942"] {
        let taken = budgets.map(|budget| takes_agprs(budget, processor));
        assert_eq!(taken, [false, false, false, true, true]);
    }
}

#[test]
fn sums_stay_in_agprs_around_a_loop() {
    let mir = accumulating("", "gfx90a");
    let body = mir.split_once("  bb.1:").unwrap().1.split_once("  bb.2:").unwrap().0;
    assert!(body.contains(":areg_512_align2 = PHI") && !body.contains("vreg_512"), "{mir}");
}
