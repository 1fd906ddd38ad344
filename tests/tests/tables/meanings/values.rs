use pretty_assertions::assert_eq;
use tblgen_runtime::rules::Datum;

use super::{Bits, inst, s, v};

#[test]
fn extensions_and_constants_fill_each_element() {
    let extend = |name| inst(name, &[v(2, 12)], &[v(2, 8)]).on(&[0x8012]);
    let results = ["G_ANYEXT", "G_ZEXT", "G_SEXT"].map(extend);
    assert_eq!(results, ["0x?80?12", "0x080012", "0xf80012"]);
    assert_eq!(inst("G_TRUNC", &[v(2, 4)], &[v(2, 8)]).on(&[0x1234]), "0x24");
    assert_eq!(inst("G_SEXT_INREG", &[v(2, 8)], &[v(2, 8)]).imm(4).on(&[0x1897]), "0xf807");
    assert_eq!(inst("G_CONSTANT", &[v(2, 8)], &[]).imm(-2).on(&[]), "0xfefe");
    assert_eq!(inst("G_IMPLICIT_DEF", &[v(2, 4)], &[]).on(&[]), "0x??");
    assert_eq!(inst("G_ASSERT_ZEXT", &[v(2, 8)], &[v(2, 8)]).imm(4).on(&[0x100f]), "0x??0f");
    assert_eq!(inst("G_ASSERT_SEXT", &[v(2, 8)], &[v(2, 8)]).imm(4).on(&[0xf80f]), "0xf8??");
}

#[test]
fn the_first_piece_is_lowest() {
    assert_eq!(inst("G_MERGE_VALUES", &[s(12)], &[s(4); 3]).on(&[1, 2, 3]), "0x321");
    assert_eq!(inst("G_UNMERGE_VALUES", &[v(2, 4); 2], &[v(4, 4)]).on(&[0x4321]), "0x21 0x43");
    assert_eq!(inst("G_BUILD_VECTOR_TRUNC", &[v(2, 4)], &[s(8); 2]).on(&[0x12, 0x34]), "0x42");
    assert_eq!(inst("G_EXTRACT", &[s(8)], &[s(16)]).imm(4).on(&[0x4321]), "0x32");
    let insert = |offset| inst("G_INSERT", &[s(12)], &[s(12), s(4)]).imm(offset).on(&[0x321, 15]);
    assert_eq!([0, 4, 8].map(insert), ["0x32f", "0x3f1", "0xf21"]);
    assert_eq!(inst("G_EXTRACT_SUBVECTOR", &[v(2, 4)], &[v(4, 4)]).imm(2).on(&[0x4321]), "0x43");
    let insert = inst("G_INSERT_SUBVECTOR", &[v(4, 4)], &[v(4, 4), v(2, 4)]).imm(2);
    assert_eq!(insert.on(&[0x4321, 0xab]), "0xab21");
}

#[test]
fn an_index_out_of_range_gives_an_undefined_result() {
    let extract = inst("G_EXTRACT_VECTOR_ELT", &[s(4)], &[v(3, 4), s(64)]);
    let insert = inst("G_INSERT_VECTOR_ELT", &[v(3, 4)], &[v(3, 4), s(4), s(64)]);
    let indices = [0, 2, 3, 1 << 62];
    assert_eq!(indices.map(|i| extract.on(&[0x321, i])), ["0x1", "0x3", "0x?", "0x?"]);
    assert_eq!(indices.map(|i| insert.on(&[0x321, 15, i])), ["0x32f", "0xf21", "0x???", "0x???"]);
}

#[test]
fn elements_are_picked_by_masks() {
    let mask = Datum::List([3, -1, 0].map(Datum::Int).into());
    let shuffle = inst("G_SHUFFLE_VECTOR", &[v(3, 4)], &[v(2, 4); 2]).last(mask);
    assert_eq!(shuffle.on(&[0x21, 0x43]), "0x1?4");
    let compress = inst("G_VECTOR_COMPRESS", &[v(4, 4)], &[v(4, 4), v(4, 1), v(4, 4)]);
    assert_eq!(compress.on(&[0x4321, 0b1010, 0xdcba]), "0xdc42");
    let select =
        |test| inst("G_SELECT", &[v(2, 4)], &[test, v(2, 4), v(2, 4)]).on(&[1, 0x21, 0xba]);
    assert_eq!([select(s(1)), select(v(2, 1))], ["0x21", "0xb1"]);
}

#[test]
fn a_reduction_combines_every_element() {
    let reduce = |name| inst(&format!("G_VECREDUCE_{name}"), &[s(8)], &[v(3, 4)]).program();
    let results = ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX"]
        .map(|name| reduce(name).evaluate(&[Bits::new(12, 0x397_u32)]).unwrap())
        .map(|results| results[0].to_string());
    assert_eq!(results, ["0x?3", "0x?d", "0x?1", "0x?f", "0x?d", "0x?9", "0x?7", "0x?3", "0x?9"]);

    // 2048 + 1 + 1 stays 2048 only if it is added in order.
    let ordered = inst("G_VECREDUCE_SEQ_FADD", &[s(16)], &[s(16), v(2, 16)]);
    assert_eq!(ordered.on(&[0x6800, 0x3c00_3c00]), "0x6800");
    assert_eq!(inst("G_VECREDUCE_FMAX", &[s(16)], &[v(2, 16)]).on(&[0x3c00_7e00]), "0x3c00");
    assert!(inst("G_VECREDUCE_FMUL", &[s(16)], &[v(2, 16)]).program().is_approximate());
}
