//! Buffer resources and accesses. Opcodes take the resource, the index, the offset register, the
//! scalar offset, the immediate offset, the cache policy and whether the index counts.

use pretty_assertions::assert_eq;

use super::{assert_refused, lowered};

#[test]
fn a_resource_has_the_stride_above_a_48_bit_base() {
    assert_eq!(
        lowered("p8 = make.buffer.rsrc p1, s16, s64, s32", "gfx900"),
        ["yields [v0 v1.l:v2.l v3 v5]"]
    );
}

#[test]
fn a_constant_offset_is_split_at_the_size_of_the_immediate() {
    for (target, offset, register, immediate) in [
        ("gfx900", "=40", "=0", 40),
        ("gfx900", "=8200", "=8192", 8),
        ("gfx900", "+4095", "v4", 4095),
        ("gfx1100", "+8200", "G_ADD(v4, =8192)", 8),
        ("gfx1200", "+8200", "v4", 8200),
        ("gfx1200", "+8388612", "G_ADD(v4, =8388608)", 4),
        ("gfx900", "+-4", "G_ADD(v4, =-4)", 0),
        ("gfx1200", "=-4", "=-4", 0),
    ] {
        assert_eq!(
            lowered(&format!("s32 = raw.ptr.buffer.load p8, {offset}, =12, 1"), target)[0],
            format!("BUFFER_LOAD [v0 v1 v2 v3], =0, {register}, =12, {immediate}, 1, 0"),
        );
    }
}

#[test]
fn what_no_one_instruction_moves_is_split_and_ends_with_its_last_byte() {
    assert_eq!(
        lowered("struct.buffer.store <5 x s32>, <4 x s32>, s32, =4088, =0, 0", "gfx900"),
        [
            "BUFFER_STORE [v0 v1 v2 v3], [v5 v6 v7 v8], v9, =0, =0, 4088, 0, -1",
            "BUFFER_STORE v4, [v5 v6 v7 v8], v9, =4096, =0, 8, 0, -1",
        ]
    );
    assert_eq!(
        lowered("<6 x s16> = raw.buffer.load <4 x s32>, s32, =0, 0", "gfx900"),
        ["BUFFER_LOAD [v0 v1 v2 v3], =0, v4, =0, 0, 0, 0", "yields [a0 a1 a2]"]
    );
    assert_refused(
        "<5 x s32> = raw.atomic.buffer.load <4 x s32>, s32, =0, 0",
        "gfx900",
        "no one instruction loads this type",
    );
}

#[test]
fn the_status_follows_the_data() {
    assert_eq!(
        lowered("<3 x s32>, s32 = struct.ptr.buffer.load.format p8, s32, s32, =0, 0", "gfx1030"),
        ["BUFFER_LOAD_FORMAT_TFE [v0 v1 v2 v3], v4, v5, =0, 0, 0, -1", "yields [a0 a1 a2], a3"]
    );
    assert_eq!(
        lowered("s16, s32 = struct.ptr.buffer.load p8, s32, s32, =0, 0", "gfx1030"),
        ["BUFFER_LOAD_USHORT_TFE [v0 v1 v2 v3], v4, v5, =0, 0, 0, -1", "yields a0.l, a1"]
    );
}

#[test]
fn formatted_halves_are_packed() {
    assert_eq!(
        lowered("raw.ptr.tbuffer.store <4 x s16>, p8, s32, =0, 22, 1", "gfx1200"),
        ["TBUFFER_STORE_FORMAT_D16 [v0.l:v1.l v2.l:v3.l], [v4 v5 v6 v7], =0, v8, =0, 0, 22, 1, 0"]
    );
    assert_eq!(
        lowered("s16 = raw.ptr.buffer.load.format p8, s32, =0, 0", "gfx900"),
        ["BUFFER_LOAD_FORMAT_D16 [v0 v1 v2 v3], =0, v4, =0, 0, 0, 0", "yields a0.l"]
    );
}

#[test]
fn a_scalar_load_reads_a_size_that_the_processor_has() {
    let load = |ty, target| lowered(&format!("{ty} = s.buffer.load <4 x s32>, s32, 0"), target);
    assert_eq!(
        load("<3 x s32>", "gfx900"),
        ["S_BUFFER_LOAD [v0 v1 v2 v3], v4, 0", "yields [a0 a1 a2]"]
    );
    assert_eq!(load("<32 x s32>", "gfx900")[1], "S_BUFFER_LOAD [v0 v1 v2 v3], G_ADD(v4, =64), 0");
    assert_eq!(load("s16", "gfx1200")[0], "S_BUFFER_LOAD_USHORT [v0 v1 v2 v3], v4, 0");
    assert_eq!(load("s16", "gfx1100")[0], "BUFFER_LOAD_USHORT [v0 v1 v2 v3], =0, v4, =0, 0, 0, 0");
}

#[test]
fn what_a_processor_lacks_is_refused() {
    let atomic = |name, ty| format!("{ty} = raw.ptr.buffer.atomic.{name} {ty}, p8, s32, =0, 0");
    let to_lds = |size| format!("raw.ptr.buffer.load.lds p8, p3, {size}, s32, =0, 0, 0");
    for (call, target, reason) in [
        (atomic("fadd", "s32"), "gfx1030", "no buffer atomic does this on its type"),
        (atomic("fadd", "s32"), "gfx908", "do not return the old value"),
        (atomic("fmin", "s64"), "gfx1100", "no buffer atomic does this on its type"),
        (atomic("add", "s16"), "gfx1200", "no buffer atomic does this on its type"),
        (atomic("cond.sub.u32", "s32"), "gfx1100", "gfx12-insts"),
        (to_lds(4), "gfx1100", "vmem-to-lds-load-insts"),
        (to_lds(16), "gfx942", "1, 2 or 4 bytes"),
        ("s.buffer.prefetch.data p8, 128, s32".to_owned(), "gfx1100", "gfx12-insts"),
    ] {
        assert_refused(&call, target, reason);
    }
}

#[test]
fn a_resource_or_an_offset_of_another_type_is_refused() {
    assert_refused("s32 = raw.ptr.buffer.load p1, s32, s32, 0", "gfx900", "a p8 or four dwords");
    assert_refused("s32 = s.buffer.load s64, s32, 0", "gfx900", "none of its rules matches");
    assert_refused("s32 = s.buffer.load <4 x s32>, s64, 0", "gfx900", "none of its rules matches");
}
