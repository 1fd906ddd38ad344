//! What is left of casts, merges and constants. Their values are checked in the simulator.

use pretty_assertions::assert_eq;

use crate::{function, instructions, legalize, try_legalize};

/// The opcodes of `body` once it is legal, without `G_`, and without copies and markers.
fn opcodes_on(target: &str, body: &str) -> String {
    let mir = legalize(&function(body), target);
    let words = instructions(&mir).into_iter().flat_map(|line| line.split(' '));
    words.filter_map(|word| word.strip_prefix("G_")).collect::<Vec<_>>().join(" ")
}

fn opcodes(body: &str) -> String {
    opcodes_on("gfx900", body)
}

#[test]
fn bits_that_return_to_their_places_cost_nothing() {
    for ty in ["<12 x s8>", "<96 x s1>", "<4 x s24>", "<2 x s48>", "<6 x s16>"] {
        let body = format!(
            "%0:_(s96) = COPY $vgpr0_vgpr1_vgpr2
            %1:_({ty}) = G_BITCAST %0
            %2:_(<8 x s12>) = G_BITCAST %1
            %3:_(s96) = G_BITCAST %2
            $vgpr0_vgpr1_vgpr2 = COPY %3"
        );
        assert_eq!(opcodes(&body), "", "{ty}");
    }
}

#[test]
fn a_shuffle_of_whole_registers_shifts_nothing() {
    for (ty, mask) in [("<4 x s16>", "2, undef, 0, 1"), ("<8 x s8>", "4, 5, 6, 7, 0, 1, 2, 3")] {
        let body = format!(
            "%0:_(s64) = COPY $vgpr0_vgpr1
            %1:_({ty}) = G_BITCAST %0
            %2:_({ty}) = G_SHUFFLE_VECTOR %1, %1, shufflemask({mask})
            %3:_(s64) = G_BITCAST %2
            $vgpr0_vgpr1 = COPY %3"
        );
        for target in ["gfx900", "gfx1100"] {
            let left = opcodes_on(target, &body);
            let is_free = |opcode| {
                ["BITCAST", "UNMERGE_VALUES", "MERGE_VALUES", "CONCAT_VECTORS"].contains(&opcode)
            };
            assert!(left.split(' ').all(is_free), "{ty} on {target}: {left}");
        }
    }
}

#[test]
fn undefined_and_constant_bytes_are_not_shifted_into_place() {
    let merge = |pieces: &str| {
        opcodes(&format!(
            "%0:_(s32) = COPY $vgpr0
            %x:_(s8) = G_TRUNC %0
            %u:_(s8) = G_IMPLICIT_DEF
            %c:_(s8) = G_CONSTANT i8 7
            %1:_(s32) = G_MERGE_VALUES {pieces}
            $vgpr0 = COPY %1"
        ))
    };
    assert_eq!(merge("%x, %u, %u, %u"), "");
    assert_eq!(merge("%c, %u, %c, %c"), "CONSTANT");
}

#[test]
fn a_hint_about_the_high_bits_saves_the_extension() {
    let extend = |hint: &str, extension: &str| {
        opcodes(&format!(
            "%0:_(s32) = COPY $vgpr0
            %1:_(s32) = {hint} %0, 8
            %2:_(s8) = G_TRUNC %1
            %3:_(s32) = {extension} %2
            $vgpr0 = COPY %3"
        ))
    };
    assert_eq!(extend("G_ASSERT_ZEXT", "G_ZEXT"), "ASSERT_ZEXT");
    assert_eq!(extend("G_ASSERT_SEXT", "G_SEXT"), "ASSERT_SEXT");
    assert_eq!(extend("G_ASSERT_SEXT", "G_ZEXT"), "ASSERT_SEXT CONSTANT AND");
}

#[test]
fn artifacts_cancel_through_hints_and_any_number_of_copies() {
    let copies: String = (2..100).map(|n| format!("%{}:_(s7) = COPY %{n}\n", n + 1)).collect();
    let body = format!(
        "%0:_(s32) = COPY $vgpr0
        %1:_(s7) = G_TRUNC %0
        %2:_(s7) = G_ASSERT_ZEXT %1, 3
        {copies}
        %x:_(s32) = G_ANYEXT %100
        $vgpr0 = COPY %x"
    );
    assert_eq!(opcodes(&body), "");
}

#[test]
fn a_register_with_a_class_keeps_it() {
    let body = "%0:_(s32) = COPY $vgpr0
        %1:_(s16) = G_TRUNC %0
        %2:sreg_32(s32) = G_ANYEXT %1
        S_NOP 0, implicit %2";
    let mir = legalize(&function(body), "gfx900");
    assert_eq!(instructions(&mir)[1..], ["%2:sreg_32(s32) = COPY %0", "S_NOP 0, implicit %2"]);
}

#[test]
fn a_block_builds_each_constant_and_each_unmerge_once() {
    let body = "%0:_(<2 x s32>) = COPY $vgpr0_vgpr1
        %1:_(<2 x s8>) = G_TRUNC %0
        %2:_(<2 x s32>) = G_ZEXT %1
        %3:_(<2 x s32>) = G_ADD %2, %0
        $vgpr0_vgpr1 = COPY %3";
    assert_eq!(opcodes(body), "UNMERGE_VALUES CONSTANT AND AND ADD ADD BUILD_VECTOR");
}

#[test]
fn halves_with_registers_of_their_own_are_merged_as_a_vector() {
    let body = "%0:_(s16) = IMPLICIT_DEF
        %1:_(s32) = G_MERGE_VALUES %0, %0
        $vgpr0 = COPY %1";
    assert_eq!(opcodes_on("gfx1100", body), "BUILD_VECTOR BITCAST");
}

#[test]
fn an_index_that_varies_stays_only_for_whole_registers() {
    let extract = |vector: &str, element: &str, index: &str| {
        opcodes(&format!(
            "%0:_({vector}) = COPY $vgpr0_vgpr1
            %1:_(s32) = {index}
            %2:_({element}) = G_EXTRACT_VECTOR_ELT %0, %1
            S_NOP 0, implicit %2"
        ))
    };
    assert_eq!(extract("<2 x s32>", "s32", "COPY $vgpr2"), "EXTRACT_VECTOR_ELT");
    assert_eq!(extract("<2 x s32>", "s32", "G_CONSTANT i32 1"), "UNMERGE_VALUES");
    assert_eq!(extract("<2 x s32>", "s32", "G_CONSTANT i32 2"), "IMPLICIT_DEF");
    assert_eq!(extract("<4 x s16>", "s16", "COPY $vgpr2"), "BITCAST CONSTANT SHL LSHR TRUNC");
}

#[test]
fn a_physical_register_can_be_read_as_bytes() {
    let body = "%0:_(<4 x s8>) = COPY $vgpr0
        %1:_(s8), %2:_(s8), %3:_(s8), %4:_(s8) = G_UNMERGE_VALUES %0
        %5:_(s32) = G_ANYEXT %4
        $vgpr0 = COPY %5";
    assert_eq!(opcodes(body), "CONSTANT LSHR");
}

#[test]
fn a_value_that_is_read_before_its_block_defines_it_is_undefined_there() {
    let body = "%0:_(s32) = COPY $vgpr0\n%1:_(s32) = G_ADD %0, %1\n$vgpr0 = COPY %1";
    assert_eq!(opcodes(body), "IMPLICIT_DEF ADD");
}

#[test]
fn a_dead_cycle_of_phis_goes_with_the_illegal_values_that_feed_it() {
    let body = "%0:_(s7) = IMPLICIT_DEF
        %1:_(s32) = COPY $vgpr0
        %2:_(s7) = G_TRUNC %1
        %3:_(<2 x s7>) = G_BUILD_VECTOR %0, %2
        bb.1:
        %4:_(<2 x s7>) = G_PHI %3, %bb.0, %4, %bb.1
        %5:_(s7), %6:_(s7) = G_UNMERGE_VALUES %4
        S_NOP 0, implicit %6
        G_BR %bb.1";
    assert_eq!(opcodes(body), "TRUNC PHI TRUNC BR");
}

#[test]
fn a_failure_names_the_function_the_instruction_the_processor_and_the_step() {
    let body = "%0:_(s7) = IMPLICIT_DEF\n%1:_(s32) = G_ZEXT %0\n$vgpr0 = COPY %1";
    let error = try_legalize(&function(body), "gfx942").unwrap_err();
    for part in [
        "cannot compile `f` for gfx942",
        "`G_ZEXT` stops at step 3 of ExtensionLegality: no register holds its input",
        "`%1:_(s32) = G_ZEXT %0:_(s7)`",
    ] {
        assert!(error.contains(part), "{part} is not in {error}");
    }
}

#[test]
fn a_piece_that_lies_outside_its_whole_is_refused() {
    for instruction in [
        "%2:_(s32) = G_EXTRACT %0, 33",
        "%2:_(<2 x s32>) = G_INSERT %0, %1, -1",
        "%2:_(s16) = G_EXTRACT_VECTOR_ELT %0, %1",
        "%2:_(<2 x s32>) = G_EXTRACT_SUBVECTOR %0, 1",
        "%2:_(<2 x s16>) = G_BUILD_VECTOR_TRUNC %1, %1, %1",
    ] {
        let inputs = "%0:_(<2 x s32>) = COPY $vgpr0_vgpr1\n%1:_(s32) = COPY $vgpr2";
        let error = try_legalize(&function(&format!("{inputs}\n{instruction}")), "gfx900");
        assert!(error.unwrap_err().contains("from these inputs"), "{instruction}");
    }
}
