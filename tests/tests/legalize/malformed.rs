//! Instructions that have no meaning, or no end, get an error at their own line.

use crate::{function, try_legalize};

/// The error for `instruction`, which may read `%s32`, `%s64`, `%p1` and `%v2s32`, and defines `%r`
/// if anything.
fn error(instruction: &str) -> String {
    let uses = if instruction.starts_with("%r") { ", implicit %r" } else { "" };
    let mir = function(&format!(
        "%s32:_(s32) = COPY $vgpr0
         %s64:_(s64) = COPY $vgpr0_vgpr1
         %p1:_(p1) = COPY $vgpr0_vgpr1
         %v2s32:_(<2 x s32>) = COPY $vgpr0_vgpr1
         {instruction}
         S_ENDPGM 0{uses}"
    ));
    let error = try_legalize(&mir, "gfx900").expect_err(instruction);
    assert!(error.contains("in.mir:9"), "{error}");
    error
}

#[track_caller]
fn assert_invalid(reason: &str, instructions: &[&str]) {
    for error in instructions.iter().map(|instruction| error(instruction)) {
        assert!(error.contains("invalid MIR") && error.contains(reason), "{error}");
    }
}

#[test]
fn pointers_and_integers_do_not_stand_for_each_other() {
    let casts = [
        "%r:_(p0) = G_ADDRSPACE_CAST %s32",
        "%r:_(s64) = G_ADDRSPACE_CAST %p1",
        "%r:_(s64) = G_INTTOPTR %s64",
        "%r:_(s64) = G_PTRTOINT %s64",
        "%r:_(s64) = G_PTR_ADD %s64, %s64",
        "%r:_(p1) = G_PTRMASK %p1, %p1",
    ];
    assert_invalid("from these inputs", &casts);
    let accesses = [
        "G_MEMCPY %p1, %s64, %s32, 0 :: (store (s8), addrspace 1), (load (s8), addrspace 1)",
        "G_BZERO %s32, %s32, 0 :: (store (s8), addrspace 3)",
        "%r:_(s32) = G_ATOMICRMW_ADD %s32, %s32 :: (load store monotonic (s32), addrspace 3)",
    ];
    assert_invalid("the address must be a pointer", &accesses);
}

#[test]
fn an_elementwise_opcode_keeps_the_number_of_elements() {
    let instructions = [
        "%r:_(<2 x s32>) = G_CTLZ %s64",
        "%r:_(s32) = G_CTPOP %v2s32",
        "%r:_(s64) = G_SHL %s64, %v2s32",
        "%r:_(<2 x s1>) = G_ICMP intpred(eq), %s64, %s64",
    ];
    assert_invalid("the same number of elements", &instructions);
}

#[test]
fn a_result_must_have_a_size_that_its_opcode_can_make() {
    let instructions = [
        "%r:_(s32) = G_FPEXT %s64",
        "%r:_(s32) = G_INTRINSIC_FPTRUNC_ROUND %s32, 0",
        "%r:_(s64) = G_TRUNC_SSAT_S %s32",
        "%r:_(s1) = G_SCMP %s32, %s32",
        "%r:_(<2 x s32>) = G_VECREDUCE_ADD %v2s32",
    ];
    assert_invalid("from these inputs", &instructions);
}

#[test]
fn operands_other_than_values_must_suit_their_opcode() {
    assert_invalid("the scale", &["%r:_(s32) = G_UDIVFIX %s32, %s32, 65536"]);
    assert_invalid("the scale", &["%r:_(s32) = G_SMULFIX %s32, %s32, -1"]);
    assert_invalid("intpred", &["%r:_(s1) = G_FCMP intpred(ult), %s32, %s32"]);
    assert_invalid("the result's size", &["%r:_(s32) = G_FCONSTANT double 1.0"]);
    assert_invalid("go to a block", &["G_BR 0"]);
    for mask in ["0, 4", "0, 1, 2"] {
        let shuffle = "%r:_(<2 x s32>) = G_SHUFFLE_VECTOR %v2s32, %v2s32, shufflemask";
        assert_invalid("the mask", &[&format!("{shuffle}({mask})")]);
    }
}

#[test]
fn one_instruction_may_become_only_so_many() {
    let mir = function(
        "%p:_(p1) = COPY $vgpr0_vgpr1
         %a:_(<63 x s1024>) = G_LOAD %p :: (volatile load (<63 x s1024>), addrspace 1)
         %b:_(<63 x s1024>) = G_LOAD %p :: (volatile load (<63 x s1024>), addrspace 1)
         %q:_(<63 x s1024>) = G_UDIV %a, %b
         G_STORE %q, %p :: (store (<63 x s1024>), addrspace 1)",
    );
    let error = try_legalize(&mir, "gfx900").unwrap_err();
    assert!(
        error.contains("more than 1048576 instructions") && error.contains("in.mir:8"),
        "{error}"
    );
}

#[test]
fn what_no_step_covers_is_told_with_the_last_step_tried() {
    let error = error("%r:_(s16) = G_READCYCLECOUNTER");
    assert!(error.contains("up to step 1 of CounterLegality"), "{error}");
}
