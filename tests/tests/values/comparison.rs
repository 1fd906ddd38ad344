//! What a comparison accepts and what it catches, on pairs of functions written by hand.

use amdgpu_sim::{Reason, Trials, Verdict, compare};
use pretty_assertions::assert_eq;
use tblgen_tests::values::{Job, cases};

use crate::routines;

fn verdict(before: &str, after: &str) -> Verdict {
    let routine =
        |case| routines(&Job::new(&cases::function("f", case, true), "gfx900")).remove(0).1;
    match (routine(before), routine(after)) {
        (Ok(before), Ok(after)) => compare(&before, &after, Trials::new(4, 1)),
        (Err(refusal), _) | (_, Err(refusal)) => Verdict::Refused(refusal),
    }
}

#[track_caller]
fn assert_agree(before: &str, after: &str) {
    let verdict = verdict(before, after);
    assert!(matches!(verdict, Verdict::Agree(1..)), "{verdict}");
}

#[track_caller]
fn assert_caught(before: &str, after: &str, complaint: &str) {
    let verdict = verdict(before, after);
    assert!(matches!(verdict, Verdict::Differ(_)), "{verdict}");
    assert!(verdict.to_string().contains(complaint), "{verdict}");
}

#[test]
fn a_report_gives_the_lane_its_inputs_and_both_values() {
    let Verdict::Differ(found) = verdict("s32 = G_ADD s32, s32 1", "s32 = G_ADD s32, s32 2") else {
        panic!("they differ");
    };
    let number = |text: &str| u32::from_str_radix(text.rsplit("0x").next().unwrap(), 16).unwrap();
    assert_eq!((found.place.as_str(), found.lane), ("$vgpr0", Some(0)));
    assert_eq!(number(&found.expected), number(&found.inputs[0]).wrapping_add(1));
    assert_eq!(number(&found.actual), number(&found.inputs[0]).wrapping_add(2));
}

#[test]
fn undefined_bits_may_become_defined_but_not_the_reverse() {
    assert_agree("s32 = G_ANYEXT s8", "s32 = G_SEXT s8");
    assert_caught("s32 = G_ZEXT s8", "s32 = G_ANYEXT s8", "$vgpr0");
}

#[test]
fn a_function_with_no_defined_result_does_not_pass() {
    for case in ["s32 = G_IMPLICIT_DEF", "%unused:s32 = G_ADD s32, s32", "s32 = G_UDIV s32, s32 0"]
    {
        assert!(matches!(verdict(case, case), Verdict::Inconclusive(_)), "{case}");
    }
}

#[test]
fn an_endless_loop_passes_neither_as_the_original_nor_as_its_replacement() {
    let endless = "bb.1:; s32 = G_CONSTANT i32 1; G_BR %bb.1";
    assert!(matches!(verdict(endless, endless), Verdict::Inconclusive(_)));
    assert_caught("s32 = G_CONSTANT i32 1", endless, "limit on steps");
}

#[test]
fn the_edges_of_each_kind_of_input_are_drawn() {
    // Each pair differs only for a few inputs: the least integer, ties, a negative zero, a denormal.
    assert_caught("s64 = G_SSUBSAT s64 0, s64", "s64 = G_SUB s64 0, s64", "");
    assert_caught("s64 = G_INTRINSIC_ROUND s64", "s64 = G_INTRINSIC_ROUNDEVEN s64", "");
    assert_caught("s32 = G_FADD s32, float -0.0", "s32 = G_FADD s32, float 0.0", "");
    assert_caught("s1 = G_IS_FPCLASS s64, 144", "%x:s64 = COPY s64; s1 = G_CONSTANT i1 0", "");
}

#[test]
fn a_number_whose_halves_arrive_in_two_registers_is_drawn_as_one() {
    let infinite = "%x:s64 = G_MERGE_VALUES s32, s32; s1 = G_IS_FPCLASS %x, 516";
    assert_caught(infinite, "s1 = G_CONSTANT i1 0", "");
}

/// `G_FEXP2` of a number near 1, with `ulps` added to its bits and then passed on by `sink`.
fn exponential(ulps: u32, sink: &str) -> String {
    format!(
        "%m:s32 = G_AND s32, s32 8388607; %x:s32 = G_OR %m, s32 1065353216; %e:s32 = G_FEXP2 %x; {}; {sink}",
        if ulps == 0 {
            "%y:s32 = COPY %e".to_owned()
        } else {
            format!("%y:s32 = G_ADD %e, s32 {ulps}")
        }
    )
}

#[test]
fn an_approximation_is_held_to_its_bound_wherever_it_goes() {
    for sink in [
        "s32 = COPY %y",
        "%v:v2s32 = G_BUILD_VECTOR s32 0, %y; s64 = G_BITCAST %v",
        "s32 = G_SELECT s1, %y, s32 0",
        "G_STORE %y, p1 :: (store (s32), addrspace 1)",
    ] {
        assert_agree(&exponential(0, sink), &exponential(2, sink));
        assert_caught(&exponential(0, sink), &exponential(3, sink), "3 ulp away");
    }
}

#[test]
fn a_division_must_be_correctly_rounded_unless_a_flag_says_otherwise() {
    let by_reciprocal = "%a:s32 = COPY s32; %r:s32 = G_FDIV float 1.0, s32; s32 = G_FMUL %a, %r";
    assert_caught("s32 = G_FDIV s32, s32", by_reciprocal, "$vgpr0");
    assert_agree("s32 = afn G_FDIV s32, s32", by_reciprocal);
}

#[test]
fn an_access_may_not_claim_more_alignment_than_it_has() {
    let load = |align| format!("s64 = G_LOAD p1 :: (load (s64), align {align}, addrspace 1)");
    assert_agree(&load(4), &load(2));
    assert_caught(&load(4), &load(8), "aligned to 8 bytes");
}

#[test]
fn a_load_may_be_widened_only_as_far_as_its_alignment() {
    let narrow = |align| format!("s96 = G_LOAD p1 :: (load (s96), align {align}, addrspace 1)");
    let wide = |align| {
        format!(
            "%w:s128 = G_LOAD p1 :: (load (s128), align {align}, addrspace 1); s96 = G_TRUNC %w"
        )
    };
    assert_agree(&narrow(16), &wide(16));
    assert_caught(&narrow(4), &wide(4), "beyond the original's accesses");
}

#[test]
fn a_store_may_neither_grow_nor_shrink() {
    let store = |ty| format!("G_STORE s32, p3 :: (store ({ty}), align 4, addrspace 3)");
    assert_caught(&store("s16"), &store("s32"), "no store");
    assert_caught(&store("s32"), &store("s16"), "LDS at");
}

#[test]
fn a_trap_must_stay_and_a_mode_must_be_restored() {
    assert_agree("G_TRAP", "S_TRAP 2");
    assert_caught("G_TRAP", "S_ENDPGM 0", "how it ends");
    assert_caught("s32 = COPY s32", "s32 = COPY s32; S_DENORM_MODE 0", "MODE");
}

#[test]
fn a_branch_on_a_mask_must_take_the_same_lanes_as_the_intrinsic() {
    let join = "bb.1:; %one:s32 = G_CONSTANT i32 1; bb.2:; s32 = G_PHI %zero, %bb.0, %one, %bb.1";
    let start = "%c:s1 = COPY s1; %zero:s32 = G_CONSTANT i32 0";
    let before = format!(
        "{start}; %t:s1, %m:s64 = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %c; \
         G_BRCOND %t, %bb.1; G_BR %bb.2; {join}"
    );
    assert_agree(&before, &format!("{start}; %m:s64 = SI_IF %c, %bb.2; G_BR %bb.1; {join}"));
    assert_caught(
        &before,
        &format!("{start}; %m:s64 = SI_IF %c, %bb.1; G_BR %bb.2; {join}"),
        "$vgpr0",
    );
}

#[test]
fn what_is_not_modelled_is_refused() {
    let intrinsic = |name| format!("s32 = G_INTRINSIC intrinsic(@llvm.amdgcn.{name}), s32");
    for (case, reason) in [
        (intrinsic("image.sample.1d"), Reason::Image),
        (intrinsic("image.bvh.intersect.ray"), Reason::Bvh),
        (intrinsic("sad.u8.of.no.processor"), Reason::NoMeaning),
        ("$sgpr30_sgpr31 = G_SI_CALL p0, 0".to_owned(), Reason::Call),
        ("INLINEASM &\"\", 0".to_owned(), Reason::InlineAssembly),
        ("G_BRINDIRECT p0".to_owned(), Reason::IndirectBranch),
        ("s32 = COPY $xnack_mask_lo".to_owned(), Reason::Unmodelled),
        ("G_SET_FPMODE s32 1; s32 = G_FADD s32, s32".to_owned(), Reason::Unmodelled),
    ] {
        let found = match verdict(&case, &case) {
            Verdict::Refused(refusal) => Some(refusal.reason),
            _ => None,
        };
        assert_eq!(found, Some(reason), "{case}");
    }
}

#[test]
fn a_product_may_be_fused_with_its_sum_only_where_both_allow_it() {
    let inputs = "%a:s32 = COPY s32; %b:s32 = COPY s32; %c:s32 = COPY s32";
    let apart = |product, sum| {
        format!("{inputs}; %p:s32 = {product} G_FMUL %a, %b; s32 = {sum} G_FSUB %c, %p")
    };
    let fused = format!("{inputs}; %n:s32 = G_FNEG %a; s32 = G_FMA %n, %b, %c");
    assert_agree(&apart("contract", "contract"), &fused);
    assert_agree(&apart("contract", "contract"), &apart("", ""));
    assert_caught(&apart("contract", ""), &fused, "$vgpr0");
    assert_caught(&apart("", "contract"), &fused, "$vgpr0");
    assert_caught(
        &apart("contract", "contract"),
        &format!("{inputs}; s32 = G_FMA %a, %b, %c"),
        "$vgpr0",
    );
}

#[test]
fn what_is_computed_from_a_fused_sum_is_still_checked() {
    let before = "%p:s32 = contract G_FMUL s32, s32; %s:s32 = contract G_FADD %p, s32; s32 = G_FMUL %s, float 3.0";
    let after = |factor| format!("%s:s32 = G_FMA s32, s32, s32; s32 = G_FMUL %s, float {factor}");
    assert_agree(before, &after("3.0"));
    assert_caught(before, &after("5.0"), "$vgpr0");
}
