//! Which accesses a load, a store or an atomic update becomes.

use pretty_assertions::assert_eq;

use crate::{function, instructions, legalize, try_legalize};

/// A load of a `ty` from address space `space`. `access` is what its memory operand starts with.
fn load(ty: &str, space: u32, access: &str, align: u32) -> String {
    function(&format!(
        "%0:_(p{space}) = IMPLICIT_DEF
         %1:_({ty}) = G_LOAD %0 :: ({access} ({ty}), align {align}, addrspace {space})
         G_STORE %1, %0 :: (store ({ty}), align {align}, addrspace {space})"
    ))
}

/// The type in memory of each `opcode` in `mir`.
fn accesses<'m>(mir: &'m str, opcode: &str) -> Vec<&'m str> {
    let lines = instructions(mir).into_iter().filter(|line| line.contains(opcode));
    let ty = |line: &'m str| Some(line.split_once(":: (")?.1.split_once('(')?.1.split_once(')')?.0);
    lines.filter_map(ty).collect()
}

#[test]
fn the_widest_access_depends_on_the_address_space_and_the_features() {
    for (target, space, loads, stores) in [
        ("gfx900", 0, 4, 4),
        ("gfx900", 1, 1, 4),
        ("gfx900", 3, 4, 4),
        ("gfx900:-enable-ds128", 3, 8, 8),
        ("gfx900", 5, 16, 16),
        ("gfx900:+enable-flat-scratch", 5, 4, 4),
        ("gfx942", 5, 4, 4),
        ("gfx900", 999, 4, 4),
    ] {
        let mir = legalize(&load("<16 x s32>", space, "load", 64), target);
        let counts = (accesses(&mir, "G_LOAD").len(), accesses(&mir, "G_STORE").len());
        assert_eq!(counts, (loads, stores), "p{space} on {target}");
    }
}

#[test]
fn without_the_unaligned_mode_an_access_is_cut_to_its_alignment() {
    for (space, align, piece, count) in [
        (1, 1, "s8", 16),
        (1, 2, "s16", 8),
        (1, 4, "<4 x s32>", 1),
        (3, 4, "<2 x s32>", 2),
        (3, 8, "<4 x s32>", 1),
    ] {
        let mir = legalize(&load("s128", space, "load", align), "gfx900:-unaligned-access-mode");
        assert_eq!(accesses(&mir, "LOAD"), vec![piece; count], "p{space}, align {align}");
        assert_eq!(accesses(&mir, "G_STORE"), vec![piece; count], "p{space}, align {align}");
    }
}

#[test]
fn only_hsa_has_the_unaligned_mode_by_default() {
    for (os, loads) in [("amdhsa", 1), ("amdpal", 4)] {
        let module = format!("--- |\n  target triple = \"amdgcn-amd-{os}\"\n...\n");
        let mir = legalize(&(module + &load("s32", 1, "load", 1)), "gfx1030");
        assert_eq!(accesses(&mir, "LOAD").len(), loads, "{os}");
    }
}

#[test]
fn a_load_is_widened_up_to_its_alignment_but_a_store_or_a_volatile_load_is_not() {
    let exact = ["<4 x s32>", "s32"];
    for (access, align, loads) in
        [("load", 32, &["<8 x s32>"][..]), ("load", 16, &exact), ("volatile load", 32, &exact)]
    {
        let mir = legalize(&load("<5 x s32>", 1, access, align), "gfx900");
        assert_eq!(accesses(&mir, "G_LOAD"), loads, "{access}, align {align}");
        assert_eq!(accesses(&mir, "G_STORE"), exact);
    }
}

#[test]
fn an_atomic_load_is_refused_rather_than_torn() {
    let mir = load("s64", 3, "load monotonic", 2);
    assert_eq!(accesses(&legalize(&mir, "gfx900"), "G_LOAD"), ["s64"]);
    let error = try_legalize(&mir, "gfx900:-unaligned-access-mode").unwrap_err();
    assert!(error.contains("no one instruction can make this atomic load"), "{error}");
}

#[test]
fn a_float_update_needs_the_processors_instruction() {
    let mir = function(
        "%0:_(p0) = IMPLICIT_DEF
         %1:_(s32) = IMPLICIT_DEF
         %2:_(s32) = G_ATOMICRMW_FADD %0, %1 :: (load store seq_cst (s32))",
    );
    assert_eq!(accesses(&legalize(&mir, "gfx942"), "G_ATOMICRMW_FADD"), ["s32"]);
    let error = try_legalize(&mir, "gfx90a").unwrap_err();
    assert!(error.contains("no instruction makes this update"), "{error}");
}

fn copy(length: &str) -> String {
    function(&format!(
        "%0:_(p1) = IMPLICIT_DEF
         %1:_(p4) = IMPLICIT_DEF
         %2:_(s64) = {length}
         G_MEMCPY %0, %1, %2, 0 :: (store (s8), addrspace 1), (load (s8), addrspace 4)"
    ))
}

#[test]
fn a_copy_of_a_constant_length_uses_the_widest_accesses() {
    let mir = legalize(&copy("G_CONSTANT i64 31"), "gfx900");
    assert_eq!(accesses(&mir, "G_STORE"), ["<4 x s32>", "<3 x s32>", "s16", "s8"]);
    assert!(accesses(&legalize(&copy("G_CONSTANT i64 0"), "gfx900"), "G_").is_empty());
}

#[test]
fn a_copy_of_an_unknown_or_huge_length_is_refused() {
    for (length, reason) in [("IMPLICIT_DEF", "constant length"), ("G_CONSTANT i64 -1", "at most")]
    {
        let error = try_legalize(&copy(length), "gfx900").unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn the_address_of_a_stack_object_is_not_compared_with_null() {
    let cast = |source: &str| {
        let body = format!(
            "%0:_(p5) = {source}
             %1:_(p0) = G_ADDRSPACE_CAST %0
             $vgpr0_vgpr1 = COPY %1"
        );
        let mir = function(&body).replace("body:", "stack: [{ id: 0, size: 4 }]\nbody:");
        legalize(&mir, "gfx900").contains("G_SELECT")
    };
    assert_eq!((cast("G_FRAME_INDEX %stack.0"), cast("COPY $vgpr0")), (false, true));
}

#[test]
fn a_32_bit_constant_address_gets_the_functions_high_half() {
    let plain = load("s32", 6, "load", 4);
    let stated = "machineFunctionInfo: { highBitsOf32BitAddress: 0x1234 }\nbody:";
    let attribute = r#""amdgpu-32bit-address-high-bits"="0x1234""#;
    let module = format!("--- |\n  define void @f() {attribute} {{ ret void }}\n...\n{plain}");
    for mir in [plain.replace("body:", stated), module] {
        let mir = legalize(&mir, "gfx900");
        assert!(mir.contains("G_CONSTANT i32 4660"), "{mir}");
    }
}

#[test]
fn half_of_a_pointer_on_the_stack_is_accessed_as_a_dword() {
    let mir = function(
        "%0:_(p5) = COPY $vgpr0
         %1:_(s32) = G_LOAD %0 :: (invariant load (p1), align 4, addrspace 5)
         G_STORE %1, %0 :: (store (p1), align 4, addrspace 5)",
    );
    let output = legalize(&mir, "gfx1100");
    assert_eq!(accesses(&output, "G_LOAD"), ["s32"]);
    assert_eq!(accesses(&output, "G_STORE"), ["s32"]);
}
