//! What the lint says of an instruction, the backend must do.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use amdgpu_backend::Tables;
use pretty_assertions::assert_eq;
use tblgen_tests::agreement::{self, Case, InLlc, Sampling, Survey};
use tblgen_tests::descriptions::{Descriptions, workspace};
use tblgen_tests::values::processors;

use crate::{assert_none, in_parallel};

static TABLES: LazyLock<Tables> =
    LazyLock::new(|| Descriptions::load(workspace()).unwrap().for_backend());
static SURVEY: LazyLock<Survey> =
    LazyLock::new(|| agreement::survey(workspace(), Sampling { seed: 5, density: 1.0 }));

fn assert_all_compile(cases: &[Case]) {
    let machines: BTreeSet<_> = cases.iter().map(|case| case.machine.as_str()).collect();
    assert!(cases.len() > 3000, "{}", cases.len());
    assert!(processors().all(|processor| machines.contains(processor)));
    assert!(machines.contains("gfx1200:+wavefrontsize64"));
    let check = |case| Vec::from_iter(agreement::check_covered(case, *TABLES));
    assert_none(in_parallel(cases.iter().collect(), check));
}

#[test]
fn the_lint_finds_nothing_in_the_descriptions() {
    assert_none(SURVEY.findings.iter().map(|(code, message, _)| format!("{code}: {message}")));
}

#[test]
fn what_the_lint_calls_covered_compiles_and_verifies() {
    assert_all_compile(&SURVEY.covered);
}

#[test]
fn so_does_what_it_calls_covered_from_a_later_stage_on() {
    assert_all_compile(&SURVEY.covered_midway);
}

#[test]
fn the_programs_that_are_made_up_for_rules_compile_or_meet_a_hole() {
    assert!(SURVEY.examples.len() > 500);
    let check = |case| Vec::from_iter(agreement::check_example(case, &SURVEY, *TABLES));
    assert_none(in_parallel(SURVEY.examples.iter().collect(), check));
}

#[test]
fn the_witnesses_of_each_hole_are_refused_for_its_reason() {
    assert!(SURVEY.holes.len() > 20);
    assert_none(in_parallel(SURVEY.holes.iter().collect(), |(reason, hole)| {
        let is_refused = |case| agreement::is_refused(case, reason, *TABLES);
        assert!(!hole.witnesses.is_empty() || hole.programs.iter().any(is_refused), "{reason}");
        let check = |case| agreement::check_refused(case, reason, *TABLES);
        hole.witnesses.iter().filter_map(check).collect()
    }));
}

/// What we refuse and llc makes wrong code of. It drops a copy whose length is not constant, and
/// reads 16 bytes of address from a slot of 8.
const MISCOMPILED_BY_LLC: [&str; 2] = ["G_MEMCPY_INLINE ", "p8 = G_GLOBAL_VALUE "];

/// The hole for immediates that name no format, which llc encodes unchecked.
const UNCHECKED_BY_LLC: &str = "a format must be from 0 to 4";

#[test]
#[ignore = "needs llc-22"]
fn llc_compiles_nothing_that_a_hole_refuses() {
    // Its failures say nothing unless it can compile functions of this form.
    let controls: Vec<_> = SURVEY.covered.iter().step_by(SURVEY.covered.len() / 50).collect();
    let outcomes = in_parallel(controls, |case| vec![agreement::in_llc(case)]);
    let compiled = outcomes.iter().filter(|&outcome| *outcome == InLlc::Compiled).count();
    assert!(compiled * 2 > outcomes.len(), "{outcomes:#?}");

    let mut refused = agreement::refused_programs(&SURVEY, *TABLES, 2);
    let reasons: BTreeSet<_> = refused.iter().map(|each| each.1).collect();
    assert_none(SURVEY.holes.keys().filter(|reason| !reasons.contains(reason.as_str())));
    let (holes, tried) = (reasons.len(), refused.len());
    println!("{compiled} of {} controls; {tried} programs for {holes} reasons", outcomes.len());
    refused.retain(|each| !each.1.starts_with(UNCHECKED_BY_LLC));
    let check = |(case, reason)| Vec::from_iter(agreement::check_in_llc(case, reason));
    let (known, new): (Vec<_>, Vec<_>) =
        (in_parallel(refused, check).into_iter()).partition(|dispute| {
            MISCOMPILED_BY_LLC.iter().any(|start| dispute.case.subject.starts_with(start))
        });
    assert_none(new);
    assert!(!known.is_empty());
}

/// A file, what is taken out of it, and the code and the opcode of the gap that this leaves.
const PLANTED: [(&str, &str, &str, &str); 6] = [
    ("legality/control.toml", r#""s1", "#, "legality-gap", "G_BRCOND"),
    ("banks/control.toml", r#"{ defs = ["Vgpr"] },"#, "bank-gap", "G_PHI"),
    (
        "select/control.td",
        "def Rejoin : Selection<(int_amdgcn_end_cf $lanes), (SI_END_CF (OfThisWave $lanes))>;",
        "selection-gap",
        "llvm.amdgcn.end.cf",
    ),
    // Only an expansion builds this, and only a combine the next.
    (
        "legality/atomics.toml",
        r#", "G_AMDGPU_ATOMIC_CMPXCHG""#,
        "legality-gap",
        "G_AMDGPU_ATOMIC_CMPXCHG",
    ),
    (
        "legality/float.toml",
        r#""G_AMDGPU_CVT_F32_UBYTE1","#,
        "illegal-result",
        "G_AMDGPU_CVT_F32_UBYTE1",
    ),
    // The step stays, without the one expansion that takes any factors.
    ("legality/integer.toml", r#""WideMul","#, "legality-gap", "G_MUL"),
];

#[test]
fn the_witness_of_a_planted_gap_fails_with_the_gap_and_compiles_without_it() {
    let mut survey = Survey::default();
    let planted = Descriptions::changed(|root| {
        for (file, text, ..) in PLANTED {
            let path = root.join("td/amdgpu").join(file);
            let whole = fs::read_to_string(&path).unwrap();
            assert!(whole.contains(text), "{file} no longer holds {text}");
            fs::write(path, whole.replacen(text, "", 1)).unwrap();
        }
        survey = agreement::survey(root, Sampling::default());
    });
    let mut found = BTreeSet::new();
    for (code, message, witness) in &survey.findings {
        let is_it = |gap: &(_, _, &str, &str)| gap.2 == *code && message.contains(gap.3);
        found.insert(PLANTED.iter().position(is_it).unwrap_or_else(|| panic!("{code}: {message}")));
        let witness = witness.as_ref().unwrap();
        assert_eq!(agreement::compile(witness, *TABLES), Ok(()), "{}", witness.mir);
        assert_none(agreement::check_gap(code, witness, planted.for_backend()));
        assert!(agreement::check_gap(code, witness, *TABLES).is_some());
    }
    assert_eq!(found, (0..PLANTED.len()).collect());
}
