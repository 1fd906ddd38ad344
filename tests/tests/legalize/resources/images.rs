//! Images and rays. Short resources keep the expected lines short.

use pretty_assertions::assert_eq;

use super::{assert_refused, lowered};

/// The address operands that take the place of a sample's `address`, and the flags.
fn sample_address(name: &str, address: &str, target: &str) -> String {
    let call = format!("s32 = image.sample.{name} 1, {address}, =100, =101, 0, 0, 0");
    let line = lowered(&call, target).remove(0);
    let address = line.strip_prefix(&format!("INTRIN_IMAGE_LOAD image.sample.{name}, 1, "));
    address.unwrap().replace("=100, =101, 0, 0, 0, ", "flags ").replace("$noreg", "-")
}

#[test]
fn an_address_is_scattered_over_as_many_registers_as_the_encoding_has() {
    for (target, expected) in [
        ("gfx900", "[v0 v1 v2 v3 v4 v5], -, -, -, -, -, flags 0"),
        ("gfx1030", "v0, v1, v2, v3, v4, v5, flags 0"),
        ("gfx1030:-nsa-encoding", "[v0 v1 v2 v3 v4 v5], -, -, -, -, -, flags 0"),
        ("gfx1100", "v0, v1, v2, v3, [v4 v5], -, flags 0"),
        ("gfx1200", "v0, v1, v2, [v3 v4 v5], -, -, flags 0"),
    ] {
        assert_eq!(sample_address("d.2d", &["s32"; 6].join(", "), target), expected, "{target}");
    }
}

#[test]
fn halves_are_paired_within_the_gradients_of_a_direction_and_within_the_coordinates() {
    let halves = |count| vec!["s16"; count].join(", ");
    let defined = |address: String| {
        // The high half of a dword with one half is of no account.
        ["v2", "v5", "v8"].iter().fold(address, |text, v| text.replace(&format!("{v}.l:_"), v))
    };
    assert_eq!(
        defined(sample_address("d.3d", &halves(9), "gfx1030")),
        "v0.l:v1.l, v2, v3.l:v4.l, v5, v6.l:v7.l, v8, -, -, -, flags 3"
    );
    assert_eq!(
        sample_address("d.2d", &format!("{}, s32, s32", halves(4)), "gfx1030"),
        "v0.l:v1.l, v2.l:v3.l, v4, v5, -, -, flags 2"
    );
    assert_eq!(
        sample_address("c.o.2d", "s32, s32, s16, s16", "gfx1030"),
        "v0, v1, v2.l:v3.l, -, flags 1"
    );
}

#[test]
fn halves_that_the_instruction_cannot_take_are_extended() {
    assert_eq!(
        sample_address("d.1d", "s16, s16, s32", "gfx900"),
        "[G_FPEXT(v0.l) G_FPEXT(v1.l) v2], -, -, flags 0"
    );
    assert_eq!(sample_address("b.1d", "s32, s16", "gfx1100"), "v0, G_FPEXT(v1.l), flags 0");
}

#[test]
fn results_take_the_channels_of_the_mask_and_then_the_status() {
    let load = |results, mask, tfe| {
        lowered(&format!("{results} = image.load.1d {mask}, s32, =100, {tfe}, 0"), "gfx1200")
    };
    assert_eq!(load("<4 x s32>", 0b1010, 0)[1], "yields [a0 a1 _ _]");
    assert_eq!(load("<4 x s32>, s32", 0b1001, 1)[1], "yields [a0 a1 _ _], a2");
    assert_eq!(
        load("<4 x s16>, s32", 0b1111, 1),
        ["INTRIN_IMAGE_LOAD_D16 image.load.1d, 15, v0, =100, 1, 0, 0", "yields [a0 a1], a2"]
    );
    assert_eq!(load("s32", 0, 0), ["yields _"]);
    assert_eq!(
        load("s32, s32", 0, 1),
        ["INTRIN_IMAGE_LOAD image.load.1d, 1, v0, =100, 1, 0, 0", "yields a0, a1"]
    );
}

#[test]
fn a_gather_yields_four_texels_for_one_channel() {
    let call = "<4 x s32> = image.gather4.lz.2d 2, s32, s32, =100, =101, 0, 0, 0";
    assert_eq!(lowered(call, "gfx900")[1], "yields [a0 a1 a2 a3]");
}

#[test]
fn a_single_half_is_stored_from_a_whole_register() {
    assert_eq!(
        lowered("image.store.1d s16, 1, s32, =100, 0, 0", "gfx1100")[0].replace("v0.l:_", "v0"),
        "INTRIN_IMAGE_STORE_D16 image.store.1d, v0, 1, v1, =100, 0, 0, 0"
    );
}

#[test]
fn a_compare_and_swap_has_both_values_in_one_tuple() {
    assert_eq!(
        lowered("s64 = image.atomic.cmpswap.2d s64, s64, s16, s16, =100, 0, 0", "gfx900")[0],
        "INTRIN_IMAGE_LOAD image.atomic.cmpswap.2d, [v0 v1 v2 v3], $noreg, v4.l:v5.l, $noreg, \
         =100, 0, 0, 3"
    );
}

#[test]
fn a_ray_is_flat_before_rdna_3_and_grouped_from_then_on() {
    let call = "<4 x s32> = image.bvh.intersect.ray s64, s32, <3 x s32>, <3 x s16>, <3 x s16>, \
                <4 x s32>";
    assert_eq!(
        lowered(call, "gfx1030")[0],
        "BVH_INTERSECT_RAY 20322, v0, v1, v2, v3, v4, v5, v6.l:v7.l, v8.l:v9.l, v10.l:v11.l, \
         [v12 v13 v14 v15], 1"
    );
    assert_eq!(
        lowered(call, "gfx1100")[0],
        "BVH_INTERSECT_RAY 20323, [v0 v1], v2, [v3 v4 v5], [v6.l:v9.l v7.l:v10.l v8.l:v11.l], \
         [v12 v13 v14 v15], 1"
    );
}

#[test]
fn what_a_processor_lacks_is_refused() {
    let sample = |name| format!("s32 = image.{name} 1, s32, s32, s32, =100, =101, 0, 0, 0");
    let ray = "<4 x s32> = image.bvh.intersect.ray s32, s32, <3 x s32>, <3 x s32>, <3 x s32>, \
               <4 x s32>";
    for (call, target, reason) in [
        (sample("sample.3d").as_str(), "gfx942", "image-insts"),
        (&sample("sample.l.2d"), "gfx90a", "extended-image-insts"),
        (&sample("sample.cd.1d"), "gfx1100", "legacy-sample-insts"),
        ("s32 = image.atomic.fmin.1d s32, s32, =100, 0, 0", "gfx1200", "gfx10-image-insts"),
        ("s32, s32 = image.load.1d 1, s32, =100, 1, 0", "gfx90a", "cannot report a failed fetch"),
        ("s16 = image.getresinfo.1d 1, s32, =100, 0, 0", "gfx900", "no 16-bit results"),
        (ray, "gfx900", "gfx10_a-encoding"),
    ] {
        assert_refused(call, target, reason);
    }
}

#[test]
fn operands_that_do_not_fit_the_name_are_refused() {
    for (call, reason) in [
        ("s32 = image.load.3d 1, s32, s32, =100, 0, 0", "another number of operands"),
        ("s32 = image.sample.1d 1, s32, s32, =100, =101, 0, 0, 0", "another number of operands"),
        ("s32 = image.load.2d 1, s32, s16, =100, 0, 0", "coordinates must have one size"),
        ("s32 = image.load.1d 1, s64, =100, 0, 0", "scalars of 16 or 32 bits"),
        ("s32 = image.load.1d 17, s32, =100, 0, 0", "four channels"),
        ("image.store.1d s32, 16, s32, =100, 0, 0", "four channels"),
        ("s16 = image.atomic.add.1d s16, s32, =100, 0, 0", "updates 32 or 64 bits"),
    ] {
        assert_refused(call, "gfx1100", reason);
    }
}
