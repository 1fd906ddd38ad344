//! The simulator has no 128-bit floats, so their classes are worked out here.

use amdgpu_backend::{Module, Options};
use pretty_assertions::assert_eq;
use tblgen_tests::descriptions::{Descriptions, workspace};
use tblgen_tests::values::{Job, cases};

use crate::routines;

/// The position of the class of `quad` in a mask of classes.
fn class_of(quad: u128) -> u32 {
    let (exponent, fraction) = (quad >> 112 & 0x7fff, quad & ((1 << 112) - 1));
    let from_zero = match (exponent, fraction) {
        (0, 0) => 0,
        (0, _) => 1,
        (0x7fff, 0) => 3,
        (0x7fff, _) => return (fraction >> 111) as u32,
        _ => 2,
    };
    if quad >> 127 == 1 { 5 - from_zero } else { 6 + from_zero }
}

#[test]
fn a_quad_is_in_its_own_class_and_no_other() {
    let tops = [0, 1, 0x7ffe, 0x7fff, 0x8000, 0x8080, 0xc000, 0xffff];
    let fractions = [0, 1, 1 << 40, 1 << 95, 1 << 96, 1 << 110, 1 << 111, (1 << 112) - 1];
    let quads =
        tops.map(|top: u128| fractions.map(|fraction: u128| top << 112 | fraction)).concat();
    let limbs = |quad: &u128| (0..4).map(|limb| (quad >> (32 * limb)) as u32).collect();
    let lanes: Vec<Vec<_>> = quads.iter().map(limbs).collect();
    let tables = Descriptions::load(workspace()).unwrap().for_backend();
    for class in 0..10 {
        let case = format!(
            "%q:s128 = G_MERGE_VALUES s32, s32, s32, s32; s32 = G_IS_FPCLASS %q, {}",
            1 << class
        );
        let mut module = Module::parse("in.mir", &cases::function("f", &case, false)).unwrap();
        module.compile(&Options::new("gfx900", "").unwrap().tables(tables)).unwrap();
        let routine = routines(&Job::new(&module.to_string(), "gfx900")).remove(0).1.unwrap();
        let results = routine.call(&lanes).unwrap();
        let found: Vec<_> = results.iter().map(|lane| lane[0].low() == 1).collect();
        assert_eq!(found, quads.iter().map(|&quad| class_of(quad) == class).collect::<Vec<_>>());
    }
}
