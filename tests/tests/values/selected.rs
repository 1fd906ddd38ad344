//! What the simulator adds to the meanings in selected code, against results worked out here.

use amdgpu_sim::{Reason, Refusal, Routine};
use pretty_assertions::assert_eq;
use tblgen_tests::values::Job;

use crate::routines;

/// `code` has semicolons between its lines. It gets `%n` from `$vgpr0`, and returns `%r` in it. BITS
/// stands for the size of the wave, MASK for the class of a lane mask, and EXEC for that register.
fn routine(code: &str, processor: &str, count: u32) -> Result<Routine, Refusal> {
    let code = format!("%n:vgpr_32 = COPY $vgpr0; {code}; $vgpr0 = COPY %r; SI_RETURN")
        .replace(":MASK", ":sreg_BITS")
        .replace("BITS", &count.to_string())
        .replace("$EXEC", if count == 32 { "$exec_lo" } else { "$exec" })
        .replace("; ", "\n    ");
    let mir = format!("---\nname: f\nselected: true\nbody: |\n  bb.0:\n    {code}\n...\n");
    routines(&Job::new(&mir, processor)).remove(0).1
}

/// Checks that `code`, given its lane's number, returns `expected` of that number.
#[track_caller]
fn assert_lanes(code: &str, expected: impl Fn(u32) -> Option<u32>) {
    for (processor, count) in [("gfx900", 64), ("gfx1200", 32)] {
        let arguments: Vec<_> = (0..count).map(|lane| vec![lane]).collect();
        let lanes = routine(code, processor, count).unwrap().call(&arguments).unwrap();
        let last = lanes.iter().map(|written| written.last().unwrap());
        let results: Vec<_> = last.map(|r| r.is_defined().then(|| r.low() as u32)).collect();
        assert_eq!(results, (0..count).map(&expected).collect::<Vec<_>>(), "on {processor}");
    }
}

/// `then` runs in the lanes below 5, and `after` in all.
fn in_five_lanes(then: &str, after: &str) -> String {
    format!(
        "%c:MASK = V_CMP_LT_U32_e64 %n, 5; %others:MASK = SI_IF %c, %bb.2; bb.1:; {then}; \
         bb.2:; {after}"
    )
}

#[test]
fn a_vector_register_is_written_only_in_the_active_lanes() {
    for then in ["%v:vgpr_32 = V_MOV_B32_e32 7", "%s:sreg_32 = S_MOV_B32 7; %v:vgpr_32 = COPY %s"] {
        let code = in_five_lanes(then, "SI_END_CF %others; %r:vgpr_32 = COPY %v");
        assert_lanes(&code, |n| (n < 5).then_some(7));
    }
}

#[test]
fn a_vector_phi_is_a_copy_in_each_predecessor_and_a_scalar_one_follows_the_wave() {
    let then = "%b:sreg_32 = S_MOV_B32 200";
    let code = |class| {
        let after = format!(
            "%p:{class} = PHI %a, %bb.0, %b, %bb.1; SI_END_CF %others; %r:vgpr_32 = COPY %p"
        );
        format!("%a:sreg_32 = S_MOV_B32 100; {}", in_five_lanes(then, &after))
    };
    assert_lanes(&code("vgpr_32"), |n| Some(if n < 5 { 200 } else { 100 }));
    assert_lanes(&code("sreg_32"), |_| Some(200));
}

#[test]
fn a_comparison_clears_the_bits_of_inactive_lanes() {
    let after = "SI_END_CF %others; %r:vgpr_32 = V_CNDMASK_B32_e64 0, 8, 0, 9, %m";
    let code = in_five_lanes("%m:MASK = V_CMP_NE_U32_e64 %n, 2", after);
    assert_lanes(&code, |n| Some(if n < 5 && n != 2 { 9 } else { 8 }));
}

#[test]
fn a_scalar_instruction_runs_while_no_lane_is_active() {
    let code = "%all:MASK = COPY $EXEC; $EXEC = S_MOV_BBITS 0; %s:sreg_32 = S_ADD_U32 -1, 4; \
        %t:sreg_32 = S_ADDC_U32 %s, 0; $EXEC = S_MOV_BBITS_term %all; %r:vgpr_32 = COPY %t";
    assert_lanes(code, |_| Some(4));
}

#[test]
fn after_a_loop_a_scalar_register_has_the_last_round_and_a_vector_one_the_lane_s_own() {
    let code = |kept| {
        format!(
            "%zero:sreg_32 = S_MOV_B32 0; %none:MASK = S_MOV_BBITS 0; %stop:vgpr_32 = V_AND_B32_e64 %n, 3; \
             bb.1:; %i:sreg_32 = PHI %zero, %bb.0, %j, %bb.1; %gone:MASK = PHI %none, %bb.0, %m, %bb.1; \
             %own:vgpr_32 = COPY %i; %j:sreg_32 = S_ADD_I32 %i, 1; %c:MASK = V_CMP_EQ_U32_e64 %i, %stop; \
             %m:MASK = SI_IF_BREAK %c, %gone; SI_LOOP %m, %bb.1; \
             bb.2:; SI_END_CF %m; %r:vgpr_32 = COPY {kept}"
        )
    };
    assert_lanes(&code("%i"), |_| Some(3));
    assert_lanes(&code("%own"), |n| Some(n % 4));
}

#[test]
fn the_second_arm_of_a_branch_gets_the_lanes_that_skipped_the_first() {
    let after = "%so_far:vgpr_32 = PHI %n, %bb.0, %a, %bb.1; %done:MASK = SI_ELSE %others, %bb.4; \
        bb.3:; %b:vgpr_32 = V_ADD_U32_e64 %n, 200, 0; \
        bb.4:; %r:vgpr_32 = PHI %so_far, %bb.2, %b, %bb.3; SI_END_CF %done";
    let code = in_five_lanes("%a:vgpr_32 = V_ADD_U32_e64 %n, 100, 0", after);
    assert_lanes(&code, |n| Some(n + if n < 5 { 100 } else { 200 }));
}

#[test]
fn a_waterfall_loop_gives_each_lane_the_round_of_its_own_value() {
    let code = "%key:vgpr_32 = V_AND_B32_e64 %n, 3; %all:MASK = S_MOV_BBITS $EXEC; \
        bb.1:; %s:sreg_32 = V_READFIRSTLANE_B32 %key; %same:MASK = V_CMP_EQ_U32_e64 %s, %key; \
        %left:MASK = S_AND_SAVEEXEC_BBITS %same; %t:sreg_32 = S_MUL_I32 %s, 10; %r:vgpr_32 = COPY %t; \
        $EXEC = S_XOR_BBITS_term $EXEC, %left; SI_WATERFALL_LOOP %bb.1; \
        bb.2:; $EXEC = S_MOV_BBITS_term %all";
    assert_lanes(code, |n| Some(n % 4 * 10));
}

#[test]
fn a_copy_to_scc_tests_the_whole_register() {
    let code = "%s:sreg_32 = S_MOV_B32 2; $scc = COPY %s; %t:sreg_32 = S_CSELECT_B32 8, 9; %r:vgpr_32 = COPY %t";
    assert_lanes(code, |_| Some(8));
}

#[test]
fn parts_of_registers_are_put_together_and_taken_apart() {
    let pair =
        "%s:sreg_32 = S_MOV_B32 7; %p:vreg_64 = REG_SEQUENCE %s, %subreg.sub0, %n, %subreg.sub1";
    assert_lanes(&format!("{pair}; %r:vgpr_32 = COPY %p.sub1"), Some);
    let halves = "%h:vgpr_16 = COPY %n.lo16; %q:vgpr_32 = INSERT_SUBREG %p.sub0, %h, %subreg.hi16; \
        %a:agpr_32 = COPY %q; %r:vgpr_32 = COPY %a";
    assert_lanes(&format!("{pair}; {halves}"), |n| Some(n << 16 | 7));
    assert_lanes("%r:vgpr_32 = REG_SEQUENCE %n.lo16, %subreg.lo16", |_| None);
}

#[test]
fn a_vector_register_in_place_of_a_scalar_one_is_invalid() {
    for code in ["%s:sreg_32 = COPY %n", "%s:sreg_32 = S_ADD_I32 %n, 1"] {
        let refusal = routine(&format!("{code}; %r:vgpr_32 = COPY %s"), "gfx900", 64).err();
        assert_eq!(refusal.map(|refusal| refusal.reason), Some(Reason::Invalid), "{code}");
    }
}

#[test]
fn a_function_must_return_with_the_lanes_that_it_was_called_with() {
    let code = in_five_lanes("%r:vgpr_32 = COPY %n", "S_NOP 0");
    let arguments: Vec<_> = (0..64).map(|lane| vec![lane]).collect();
    let error = routine(&code, "gfx900", 64).unwrap().call(&arguments).unwrap_err();
    assert!(error.contains("another EXEC"), "{error}");
}
