//! What the driver does with each kind of step.

use pretty_assertions::assert_eq;

use crate::{function, instructions, legalize};

#[test]
fn an_intrinsic_that_nothing_describes_passes_through() {
    let mir = function(
        "%0:_(s32) = COPY $vgpr0
         %1:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.cubeid), %0, %0, %0
         $vgpr0 = COPY %1",
    );
    assert_eq!(instructions(&legalize(&mir, "gfx900")), instructions(&mir));
}
