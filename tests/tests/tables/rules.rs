//! Legality and bank questions, answered by the tables alone.

use amdgpu_tables::banks::BANK_RULES;
use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::legality::LEGALITY;
use amdgpu_tables::registers::RegBank::{self, Sgpr, Vcc, Vgpr};
use amdgpu_tables::selection::SELECTION;
use pretty_assertions::assert_eq;
use tblgen_runtime::rules::{Access, Action, BankAction, EvalError, Query, Rule};
use tblgen_runtime::{FeatureSet, Trait, Ty};

const S16: Ty = Ty::scalar(16);
const S32: Ty = Ty::scalar(32);
const S64: Ty = Ty::scalar(64);
const GLOBAL: Ty = Ty::pointer(1, 64);
const CONSTANT: Ty = Ty::pointer(4, 64);

fn features(processor: &str, changes: &str) -> FeatureSet {
    SUBTARGETS.select(processor, changes).unwrap()
}

fn names<'a>(rules: &[&Rule<'a>]) -> Vec<&'a str> {
    rules.iter().map(|rule| rule.name).collect()
}

fn action(query: &Query<'_>) -> Action<'static> {
    LEGALITY.decide(query).unwrap().unwrap().action
}

fn multiply(processor: &str, ty: Ty) -> Action<'static> {
    action(&Query::new(Opcode::G_MUL.id(), &[ty], &features(processor, "")))
}

fn banks(query: Query<'_>, uniform: bool, inputs: &[RegBank]) -> BankAction<'static> {
    let inputs: Vec<_> = inputs.iter().map(|bank| bank.id()).collect();
    BANK_RULES.decide(&query.uniform(uniform).input_banks(Some(&inputs))).unwrap().unwrap().action
}

#[test]
fn a_64_bit_multiply_is_legal_on_gfx12_alone() {
    for processor in SUBTARGETS.processors() {
        let is_gfx12 = processor.name.starts_with("gfx12");
        match multiply(processor.name, S64) {
            Action::Legal => assert!(is_gfx12, "{}", processor.name),
            Action::Expand(rules) if !is_gfx12 => {
                assert_eq!(
                    names(rules),
                    [
                        "WideMulByPowerOfTwo",
                        "WideMulByMinusOne",
                        "MadOfZeroExtended",
                        "MadOfSignExtended",
                        "WideMul"
                    ]
                );
            }
            other => panic!("{}: {other:?}", processor.name),
        }
    }
}

#[test]
fn a_step_that_changes_a_type_says_to_what() {
    let expected = [
        (Ty::scalar(7), Action::Widen { index: 0, to: S16 }),
        (Ty::scalar(17), Action::Widen { index: 0, to: S32 }),
        (Ty::scalar(65), Action::Widen { index: 0, to: Ty::scalar(96) }),
        (Ty::vector(5, S16), Action::FewerElements { index: 0, to: Ty::vector(2, S16) }),
        (Ty::vector(2, S64), Action::FewerElements { index: 0, to: S64 }),
    ];
    assert_eq!(expected.map(|(ty, _)| (ty, multiply("gfx900", ty))), expected);
}

#[test]
fn a_load_s_legality_depends_on_its_alignment_and_the_access_mode() {
    let is_legal = |changes, align| {
        let features = features("gfx90a", changes);
        let load = Query::new(Opcode::G_LOAD.id(), &[S64, GLOBAL], &features);
        action(&load.memory(Some(Access::new(Ty::scalar(64), align)))) == Action::Legal
    };
    let strict = "-unaligned-access-mode";
    assert_eq!([is_legal("", 8), is_legal(strict, 16), is_legal(strict, 32)], [true, false, true]);
}

#[test]
fn what_no_step_covers_has_no_answer_and_a_load_needs_its_access() {
    let features = features("gfx900", "");
    assert_eq!(
        LEGALITY.decide(&Query::new(Opcode::G_CONSTANT_POOL.id(), &[S32], &features)),
        Ok(None)
    );
    let load = Query::new(Opcode::G_LOAD.id(), &[S32, GLOBAL], &features);
    assert_eq!(LEGALITY.decide(&load), Err(EvalError::NoMemoryAccess));
}

#[test]
fn a_64_bit_multiply_stays_whole_only_if_it_is_uniform_and_its_inputs_are_scalar() {
    let features = features("gfx1200", "");
    let query = Query::new(Opcode::G_MUL.id(), &[S64], &features);
    assert_eq!(banks(query, true, &[Sgpr, Sgpr]), BankAction::Map(&[Sgpr.id()], &[Sgpr.id()]));
    for (uniform, inputs) in [(false, [Sgpr, Sgpr]), (true, [Sgpr, Vgpr])] {
        let BankAction::Lower(rules) = banks(query, uniform, &inputs) else {
            panic!("it is mapped")
        };
        assert!(names(rules).contains(&"WideMul"), "{:?}", names(rules));
    }
}

#[test]
fn a_divergent_carry_is_a_lane_mask() {
    let (features, types) = (features("gfx900", ""), [S32, Ty::scalar(1)]);
    let add = banks(Query::new(Opcode::G_UADDE.id(), &types, &features), false, &[]);
    let [vgpr, vcc] = [Vgpr.id(), Vcc.id()];
    assert_eq!(add, BankAction::Map(&[vgpr, vcc], &[vgpr, vgpr, vcc]));
}

#[test]
fn a_scalar_load_reads_only_aligned_memory_that_nothing_writes() {
    let features = features("gfx1030", "");
    let is_scalar = |pointer, access| {
        let types = [S32, pointer];
        let load = Query::new(Opcode::G_LOAD.id(), &types, &features).memory(Some(access));
        banks(load, true, &[Sgpr]) == BankAction::Map(&[Sgpr.id()], &[Sgpr.id()])
    };
    let dword = Access::new(Ty::scalar(32), 32);
    assert!(is_scalar(CONSTANT, dword) && is_scalar(GLOBAL, dword.invariant(true)));
    assert!(!is_scalar(GLOBAL, dword) && !is_scalar(CONSTANT, Access::new(Ty::scalar(32), 16)));
}

#[test]
fn a_copy_between_banks_is_plain_or_lowered_or_missing() {
    let rules =
        |from: RegBank, to: RegBank| SELECTION.copy(from.id(), to.id()).map(|c| names(c.rules));
    assert_eq!(rules(Sgpr, Vgpr), Some(vec![]));
    assert_eq!(rules(Sgpr, Vcc), Some(vec!["LaneMaskOfComparison", "LaneMaskOfUniform"]));
    assert_eq!(rules(Vgpr, Sgpr), Some(vec!["FirstLaneOfCopy"]));
    assert_eq!(rules(Vgpr, Vcc), None);
}

#[test]
fn opcodes_and_intrinsics_are_found_by_their_names_in_mir() {
    assert_eq!(Opcode::from_name("G_MUL"), Some(Opcode::G_MUL));
    let id = Opcode::from_name("llvm.amdgcn.workitem.id.x").unwrap();
    assert_eq!(Opcode::from_id(id.id()), Opcode::int_amdgcn_workitem_id_x);
    assert!(id.info().has(Trait::NeverUniform) && !id.info().has(Trait::MayLoad));
    assert_eq!(Opcode::from_name("int_amdgcn_workitem_id_x"), None);
}
