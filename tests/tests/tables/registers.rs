use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::registers::{REGISTERS as INFO, Reg, RegBank, RegClass, SubRegIndex};
use pretty_assertions::assert_eq;
use tblgen_runtime::{RegClassId, RegId};

use crate::laws;

fn reg(name: &str) -> RegId {
    INFO.register_by_name(name).unwrap_or_else(|| panic!("no register {name}"))
}

fn name(class: Option<RegClassId>) -> &'static str {
    class.map_or("none", |class| INFO.class(class).name)
}

#[test]
fn tuples_start_where_their_alignment_allows() {
    let starts = |class: RegClass| {
        let firsts = INFO.members(class).map(|tuple| INFO.sub_register(tuple, SubRegIndex::sub0));
        let firsts: Vec<_> = firsts.map(|first| INFO.name(first.unwrap()).to_string()).collect();
        format!("{}, {} .. {}", firsts[0], firsts[1], firsts[firsts.len() - 1])
    };
    assert_eq!(starts(RegClass::SGPR_64), "SGPR0, SGPR2 .. SGPR104");
    assert_eq!(starts(RegClass::SGPR_96), "SGPR0, SGPR4 .. SGPR100");
    assert_eq!(starts(RegClass::SGPR_1024), "SGPR0, SGPR4 .. SGPR72");
    assert_eq!(starts(RegClass::VReg_1024), "VGPR0, VGPR1 .. VGPR224");
    assert_eq!(starts(RegClass::AReg_96_Align2), "AGPR0, AGPR2 .. AGPR252");
}

#[test]
fn registers_are_found_as_mir_spells_them() {
    assert_eq!(reg("exec_lo"), Reg::EXEC_LO.id());
    assert_eq!(reg("vgpr7_hi16"), Reg::VGPR7_HI16.id());
    assert_eq!(INFO.name(reg("SGPR4_SGPR5")).lowercase().to_string(), "sgpr4_sgpr5");
    for absent in
        ["", "vgpr256", "vgpr01", "sgpr1_sgpr2", "vgpr0_vgpr2", "vgpr0_vgpr1_", "vgpr0_vgpré"]
    {
        assert_eq!(INFO.register_by_name(absent), None, "{absent}");
    }
    assert_eq!(INFO.class_by_name("sreg_32_xm0"), Some(RegClass::SReg_32_XM0.id()));
    assert_eq!(INFO.bank_by_name("vcc"), Some(RegBank::Vcc.id()));
}

#[test]
fn a_register_has_a_size_and_a_bank() {
    for (register, size, bank) in [
        ("vgpr3_lo16", 16, RegBank::Vgpr),
        ("agpr1_agpr2_agpr3", 96, RegBank::Agpr),
        ("vcc_lo", 32, RegBank::Sgpr),
        ("exec", 64, RegBank::Sgpr),
        ("src_shared_base", 64, RegBank::Sgpr),
        ("ttmp4_ttmp5_ttmp6_ttmp7", 128, RegBank::Sgpr),
    ] {
        let found = (INFO.size_of(reg(register)), INFO.bank_of(reg(register)));
        assert_eq!(found, (Some(size), Some(bank.id())), "{register}");
    }
}

#[test]
fn a_class_that_spans_register_files_has_no_bank() {
    let classes = [RegClass::AV_64, RegClass::VS_32, RegClass::SReg_64_XEXEC, RegClass::SReg_1];
    let banks = [None, None, Some(RegBank::Sgpr.id()), Some(RegBank::Vcc.id())];
    assert_eq!(classes.map(|class| INFO.class(class).bank), banks);
}

#[test]
fn parts_are_reached_by_index_in_both_directions() {
    let quad = reg("vgpr5_vgpr6_vgpr7_vgpr8");
    assert_eq!(INFO.sub_register(quad, SubRegIndex::sub1_sub2), Some(reg("vgpr6_vgpr7")));
    assert_eq!(INFO.sub_register(quad, SubRegIndex::sub3_hi16), Some(Reg::VGPR8_HI16.id()));
    assert_eq!(INFO.sub_register(quad, SubRegIndex::sub4), None);
    assert_eq!(INFO.sub_register(reg("sgpr4_sgpr5_sgpr6_sgpr7"), SubRegIndex::sub1_sub2), None);
    assert_eq!(INFO.super_register(Reg::VGPR7, SubRegIndex::sub2, RegClass::VReg_128), Some(quad));
    assert_eq!(INFO.super_register(Reg::VGPR7, SubRegIndex::sub2, RegClass::VReg_128_Align2), None);
    assert_eq!(INFO.index_for(64, 96), Some(SubRegIndex::sub2_sub3_sub4.id()));
    assert_eq!(INFO.index_for(0, 224), None, "llc has no such index");
}

#[test]
fn indices_compose_by_adding_offsets() {
    use SubRegIndex::*;
    assert_eq!(INFO.compose(sub4_sub5_sub6_sub7, sub1_sub2), Some(sub5_sub6.id()));
    assert_eq!(INFO.compose(sub30_sub31, sub1_hi16), Some(sub31_hi16.id()));
    assert_eq!(INFO.compose(sub0, hi16), Some(hi16.id()));
    assert_eq!(INFO.compose(sub2_sub3, sub2), None);
}

#[test]
fn registers_overlap_when_they_share_bits() {
    let overlap = |a, b| INFO.overlap(reg(a), reg(b));
    assert!(overlap("vgpr0_vgpr1", "vgpr1_vgpr2") && overlap("exec", "exec_hi_lo16"));
    assert!(!overlap("vgpr0_lo16", "vgpr0_hi16") && !overlap("vgpr0_vgpr1", "agpr0_agpr1"));
}

#[test]
fn constraints_narrow_a_class() {
    use RegClass::*;
    let common = |a, b| name(INFO.common_subclass(a, b));
    assert_eq!(common(AV_128_Align2, VReg_128), "VReg_128_Align2");
    assert_eq!(common(SReg_32_XM0, SReg_32_XEXEC), "SReg_32_XM0_XEXEC");
    assert_eq!(common(SReg_1024, SGPR_1024), "SGPR_1024");
    assert_eq!(common(VGPR_32, SReg_32), "none");
    assert_eq!(name(INFO.subclass_with_index(SReg_128, SubRegIndex::sub0)), "SReg_128_XNULL");
    assert_eq!(name(INFO.part_class(AReg_128_Align2, SubRegIndex::sub2_sub3)), "AReg_64_Align2");
    assert_eq!(name(INFO.part_class(AReg_128_Align2, SubRegIndex::sub1_sub2)), "AReg_64");
    assert_eq!(name(INFO.part_class(SReg_64, SubRegIndex::sub1)), "SReg_32_XM0");
}

/// An inferred class has a name of our own, which llc might not read.
#[test]
fn meeting_an_operand_class_never_gives_a_virtual_register_an_inferred_one() {
    let declared = || INFO.classes().filter(|&class| !INFO.class(class).inferred);
    for (current, wanted) in declared().flat_map(|a| declared().map(move |b| (a, b))) {
        let common =
            INFO.common_subclass(current, wanted).filter(|_| INFO.class(current).allocatable);
        let inferred = common.is_some_and(|common| INFO.class(common).inferred);
        assert!(!inferred, "{} and {}", name(Some(current)), name(Some(wanted)));
    }
}

#[test]
fn the_class_for_a_bank_and_size_follows_the_features() {
    for (processor, changes, bank, size, class) in [
        ("gfx900", "", RegBank::Sgpr, 1, "SReg_32"),
        ("gfx900", "", RegBank::Sgpr, 128, "SGPR_128"),
        ("gfx900", "", RegBank::Vgpr, 48, "VReg_64"),
        ("gfx900", "", RegBank::Vgpr, 1025, "none"),
        ("gfx908", "", RegBank::Agpr, 512, "AReg_512"),
        ("gfx90a", "", RegBank::Agpr, 512, "AReg_512_Align2"),
        ("gfx1100", "", RegBank::Vgpr, 16, "VGPR_16"),
        ("gfx1100", "-real-true16", RegBank::Vgpr, 16, "VGPR_32"),
        ("gfx1200", "", RegBank::Vcc, 1, "SReg_32_XM0_XEXEC"),
        ("gfx1200", "+wavefrontsize64", RegBank::Vcc, 1, "SReg_64_XEXEC"),
    ] {
        let features = SUBTARGETS.select(processor, changes).unwrap();
        assert_eq!(name(INFO.class_for(bank, size, &features)), class, "{processor} {changes}");
    }
}

#[test]
fn derived_answers_agree_with_brute_force() {
    laws::names_lead_back_to_their_rows(&INFO);
    laws::a_common_subclass_is_the_exact_intersection(&INFO);
    laws::super_registers_mirror_sub_registers(&INFO);
    laws::a_composed_index_reaches_the_part_of_the_part(&INFO);
    laws::a_part_class_holds_every_part(&INFO);
    laws::registers_overlap_when_they_share_a_unit(&INFO);
    laws::a_part_has_the_lanes_of_its_own_parts(&INFO);
}
