//! The [laws](crate::laws) on random MIR, drawn from a fixed seed.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::laws;

const CASES: u32 = 2000;
const PRINTED: &str = include_str!("../../fixtures/backend/printed.mir");

/// Checks the laws on every text, and that the way in which it is saved changes nothing.
#[track_caller]
fn check(texts: impl Strategy<Value = String>) {
    let config = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let accepted = Cell::new(0);
    let outcome = TestRunner::new(config).run(&texts, |text| {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\n');
        let printed = laws::mir(&format!("{text}\n"));
        prop_assert_eq!(&printed, &laws::mir(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
        accepted.set(accepted.get() + u32::from(printed.is_some()));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let accepted = accepted.get();
    assert!((CASES / 20..CASES - CASES / 20).contains(&accepted), "{accepted} were accepted");
}

/// One of the `choices`, which `|` separates.
fn one_of(choices: &'static str) -> impl Strategy<Value = &'static str> {
    select(Vec::from_iter(choices.split('|')))
}

fn register() -> impl Strategy<Value = String> {
    let flag = one_of("||||||def |implicit |implicit-def |dead |undef ");
    let name = one_of("%0|%1|%2|%a|$vgpr0|$novel|$noreg|_");
    let more = one_of("||||||||.sub0|:vgpr|:_(s32)|(<2 x p1>)|(tied-def 0)");
    (flag, name, more).prop_map(|parts| <[_; 3]>::from(parts).concat())
}

fn operand() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => register(),
        1 => any::<i64>().prop_map(|value| value.to_string()),
        1 => (1..130, any::<i128>()).prop_map(|(width, value)| format!("i{width} {value}")),
        1 => any::<u64>().prop_map(|bits| format!("double 0x{bits:016X}")),
        1 => any::<f32>().prop_map(|value| format!("float 0x{:016X}", f64::from(value).to_bits())),
        3 => one_of(
            "%bb.0|%subreg.sub0|intpred(eq)|intrinsic(@llvm.amdgcn.sbfe)|intrinsic(@novel)|\
             @\"a, b\" + 4|!1|debug-location !2|pcsections !3"
        )
        .prop_map(String::from),
    ]
}

fn access() -> impl Strategy<Value = String> {
    (
        one_of("load|store|volatile load|load store acq_rel|\"a\" load syncscope(\"b\") acquire"),
        one_of("(s32)|(s1)|(s0)|(p1)|(<3 x s16>)|0|12|8191|unknown-size"),
        one_of(
            "| from %ir.p| into %stack.0 - 8| on unknown-address + 2| on @g + -9223372036854775808",
        ),
        one_of("|, align 1|, align 16, basealign 64|, !range !1, !tbaa !2|, addrspace 3"),
    )
        .prop_map(|(kind, ty, base, more)| format!("({kind} {ty}{base}{more})"))
}

fn instruction() -> impl Strategy<Value = String> {
    let opcode = one_of("COPY|nuw G_ADD|G_LOAD|G_STORE|DBG_VALUE|NOVEL|IMAGE_SAMPLE_V1_V1_gfx12");
    (vec(register(), 0..2), opcode, vec(operand(), 0..3), vec(access(), 0..2)).prop_map(
        |(results, opcode, operands, accesses)| {
            let equals = if results.is_empty() { "" } else { " = " };
            let colons = if accesses.is_empty() { "" } else { " :: " };
            let [results, operands, accesses] = [results, operands, accesses].map(|l| l.join(", "));
            format!("{results}{equals}{opcode} {operands}{colons}{accesses}")
        },
    )
}

#[test]
fn any_instructions_are_refused_at_a_place_or_printed_so_that_they_read_back() {
    check(vec(instruction(), 1..4).prop_map(|lines| laws::function(&lines.join("\n"))));
}

#[test]
fn a_damaged_file_is_refused_at_a_place_or_printed_so_that_it_reads_back() {
    let edit = (any::<Index>(), any::<Index>(), prop::option::of("[ -~\n\té\u{a0}]{0,2}|[^\r]"));
    check(vec(edit, 1..3).prop_map(|edits| {
        let sample = PRINTED.replace("\r\n", "\n");
        let mut words: Vec<_> = sample.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        for (at, other, noise) in &edits {
            let at = at.index(words.len());
            words[at] = noise.as_deref().unwrap_or(words[other.index(words.len())]);
        }
        words.concat()
    }));
}
