//! What the simulator adds to the meanings, against results worked out here.

use pretty_assertions::assert_eq;
use tblgen_tests::values::{Job, cases};

use crate::routines;

/// Checks that `case`, given its lane's number as its argument, returns `expected` of that number.
#[track_caller]
fn assert_lanes(case: &str, expected: impl Fn(u32, u32) -> u32) {
    for (processor, count) in [("gfx900", 64), ("gfx1200", 32)] {
        let mir = cases::function("f", &case.replace("MASK", &format!("s{count}")), true);
        let routine = routines(&Job::new(&mir, processor)).remove(0).1.unwrap();
        let results = routine.call(&(0..count).map(|lane| vec![lane]).collect::<Vec<_>>()).unwrap();
        assert!(results.iter().all(|lane| lane[0].is_defined()), "{results:?}");
        let results: Vec<_> = results.iter().map(|lane| lane[0].low() as u32).collect();
        assert_eq!(results, (0..count).map(|lane| expected(lane, count)).collect::<Vec<_>>());
    }
}

#[test]
fn each_lane_leaves_a_loop_with_the_values_of_its_own_last_round() {
    let start = "%n:s32 = COPY s32; %zero:s32 = G_CONSTANT i32 0; %none:MASK = G_ZEXT s1 0; bb.1:; \
        %i:s32 = G_PHI %zero, %bb.0, %j, %bb.1; %sum:s32 = G_PHI %zero, %bb.0, %more, %bb.1; \
        %left:MASK = G_PHI %none, %bb.0, %m, %bb.1; \
        %more:s32 = G_ADD %sum, %i; %j:s32 = G_ADD %i, s32 1; %c:s1 = G_ICMP intpred(eq), %i, %n; \
        %m:MASK = G_INTRINSIC intrinsic(@llvm.amdgcn.if.break), %c, %left";
    for latch in [
        "%end:s1 = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.loop), %m; G_BRCOND %end, %bb.2; G_BR %bb.1",
        "SI_LOOP %m, %bb.1; G_BR %bb.2",
    ] {
        assert_lanes(&format!("{start}; {latch}; bb.2:; s32 = COPY %more"), |n, _| n * (n + 1) / 2);
    }
}

#[test]
fn the_phis_of_a_block_read_before_any_writes() {
    let swap = "%n:s32 = COPY s32; %one:s32 = G_CONSTANT i32 1; %two:s32 = G_CONSTANT i32 2; bb.1:; \
        %a:s32 = G_PHI %one, %bb.0, %b, %bb.1; %b:s32 = G_PHI %two, %bb.0, %a, %bb.1; \
        %i:s32 = G_PHI %n, %bb.0, %j, %bb.1; %j:s32 = G_SUB %i, %one; \
        %c:s1 = G_ICMP intpred(ne), %i, s32 0; G_BRCOND %c, %bb.1; bb.2:; s32 = COPY %a";
    assert_lanes(swap, |n, _| 1 + n % 2);
}

#[test]
fn lanes_part_at_a_branch_and_meet_again_after_it() {
    let first = "G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %n";
    let case = format!(
        "%n:s32 = COPY s32; %c:s1 = G_ICMP intpred(uge), %n, s32 5; %m:MASK = SI_IF %c, %bb.2; \
         bb.1:; %high:s32 = {first}; \
         bb.2:; %so_far:s32 = G_PHI %n, %bb.0, %high, %bb.1; %k:MASK = SI_ELSE %m, %bb.4; \
         bb.3:; %low:s32 = G_ADD %n, s32 100; \
         bb.4:; %own:s32 = G_PHI %so_far, %bb.2, %low, %bb.3; %all:s32 = {first}; s32 = G_ADD %own, %all"
    );
    assert_lanes(&case, |n, _| if n >= 5 { 5 } else { n + 100 });
}

#[test]
fn lanes_share_lds_but_not_scratch_memory_and_flat_pointers_reach_both() {
    let case = |space| {
        format!(
            "%p:p{space} = G_INTTOPTR s32 64; G_STORE s32, %p :: (store (s32), addrspace {space}); \
             %flat:p0 = G_ADDRSPACE_CAST %p; s32 = G_LOAD %flat :: (load (s32))"
        )
    };
    assert_lanes(&case(3), |_, count| count - 1);
    assert_lanes(&case(5), |lane, _| lane);
}

#[test]
fn lanes_take_turns_at_an_atomic() {
    let case = "%n:s32 = COPY s32; %p:p1 = G_INTTOPTR s64 4096; G_STORE s32 7, %p :: (store (s32), addrspace 1); \
        s32 = G_ATOMICRMW_ADD %p, %n :: (load store seq_cst (s32), addrspace 1)";
    assert_lanes(case, |n, _| 7 + (0..n).sum::<u32>());
}

#[test]
fn a_work_item_is_known_by_its_lane() {
    assert_lanes("s32 = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)", |lane, _| lane);
}

#[test]
fn denormals_follow_the_mode_as_it_changes() {
    assert_lanes("s32 = G_FMUL s32, float 2.0", |lane, _| 2 * lane);
    assert_lanes("S_DENORM_MODE 12; s32 = G_FMUL s32, float 2.0", |_, _| 0);
}
