//! The [laws](crate::laws) on random text, drawn from a fixed seed.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::laws;

const CASES: u32 = 1000;

const PROGRAMS: [&str; 6] = [
    include_str!("../fixtures/pass/anonymous.td"),
    include_str!("../fixtures/pass/dags.td"),
    include_str!("../fixtures/pass/lists.td"),
    include_str!("../fixtures/pass/numbers.td"),
    include_str!("../fixtures/pass/statements.td"),
    include_str!("../fixtures/pass/text.td"),
];
const TABLES: [&str; 1] = [include_str!("../fixtures/tables/tables.toml")];

/// The operators that take so many operands, from one, and no more syntax than that.
const OPERATORS: [&str; 3] = [
    "empty head tail size not logtwo repr toupper initialized listflatten getdagop range \
     cast<int> cast<string> cast<bits<4>> cast<Flag> isa<Flag> exists<Flag> instances<Flag>",
    "add sub mul div and xor shl sra srl eq lt con strconcat listconcat listremove interleave \
     match find substr getdagname getdagarg<int> setdagop",
    "if subst substr find dag setdagarg setdagname",
];
const ATOMS: &str = r#"0 1 -1 64 0b10 {1,?} ? true "" "a" "(é|" [{b}] [] [1,2] ["a"] op (op) (op:$a?)
    Flag<> Step<8> NAME n n{0} text items items[0]"#;

/// Runs `accepts` on every text, and returns how many it accepted.
fn accepted(texts: impl Strategy<Value = String>, accepts: impl Fn(&str) -> bool) -> u32 {
    let config = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let count = Cell::new(0);
    let outcome = TestRunner::new(config).run(&texts, |text| {
        count.set(count.get() + u32::from(accepts(&text)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    count.get()
}

#[track_caller]
fn assert_some_of_each(accepted: u32) {
    assert!((CASES / 20..CASES - CASES / 20).contains(&accepted), "{accepted} were accepted");
}

/// One of the `samples`, with a few words replaced by others of its own or by any characters.
fn damaged(samples: &'static [&'static str]) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), any::<Index>(), prop::option::weighted(0.3, "[^\r]{0,2}"));
    (select(samples), prop::collection::vec(edit, 1..3)).prop_map(|(sample, edits)| {
        let sample = sample.replace("\r\n", "\n");
        let mut words: Vec<_> = sample.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        for (at, other, noise) in &edits {
            let at = at.index(words.len());
            // One that ends alike gets past the parser more often.
            let end = words[at].chars().last();
            let alike: Vec<_> = words.iter().filter(|word| word.chars().last() == end).collect();
            words[at] = noise.as_deref().unwrap_or(alike[other.index(alike.len())]);
        }
        words.concat()
    })
}

/// A value that parses, whatever the types of its parts.
fn value() -> impl Strategy<Value = String> {
    let word = |words: &'static str| select(Vec::from_iter(words.split_whitespace()));
    word(ATOMS).prop_map(String::from).prop_recursive(2, 6, 2, move |inner| {
        let operands = inner.clone();
        let operation = (1..=OPERATORS.len()).prop_flat_map(move |count| {
            (word(OPERATORS[count - 1]), prop::collection::vec(operands.clone(), count))
        });
        let forms =
            ["[@, %]", "{@, %}", "@ # %", "(op @, %)", "!cond(@: %, true: @)", "!foreach(i, @, %)"];
        prop_oneof![
            operation.prop_map(|(name, operands)| format!("!{name}({})", operands.join(", "))),
            (select(forms.to_vec()), inner.clone(), inner)
                .prop_map(|(form, a, b)| form.replace('@', &a).replace('%', &b)),
        ]
    })
}

/// Checks the laws, and that the way in which the text is saved changes nothing.
fn in_any_form(load: fn(&[u8]) -> Option<Vec<u8>>, text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\n');
    let clean = load(format!("{text}\n").as_bytes());
    assert!(clean == load(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()));
    clean.is_some()
}

#[test]
fn damaged_tablegen_is_refused_at_a_place_or_read_alike_however_it_is_saved() {
    assert_some_of_each(accepted(damaged(&PROGRAMS), |text| in_any_form(laws::tablegen, text)));
}

#[test]
fn damaged_toml_is_refused_at_a_place_or_read_alike_however_it_is_saved() {
    assert_some_of_each(accepted(damaged(&TABLES), |text| in_any_form(laws::toml, text)));
}

#[test]
fn any_value_in_a_class_is_evaluated_or_refused_at_a_place() {
    let programs = value().prop_map(|value| {
        format!(
            r#"include "schema.td"
            class C<int n, string text, list<int> items> {{ string Shown = !repr({value}); }}
            def D : C<-3, "a", [5]>;"#
        )
    });
    assert_some_of_each(accepted(programs, |text| laws::tablegen(text.as_bytes()).is_some()));
}

#[test]
fn any_value_under_any_key_is_evaluated_or_refused_at_a_place() {
    let keys = select(vec!["mask", "is_gpu", "body", "extends", "steps", "match", "grid"]);
    let forms = select(vec!["'@'", "['@']", "'''\n@'''", "[{ size = '@' }]", "@"]);
    let tables = (keys, forms, value()).prop_map(|(key, form, value)| {
        format!("[Cpu.a]\nlevel = 1\n{key} = {}", form.replace('@', &value))
    });
    assert_some_of_each(accepted(tables, |text| laws::toml(text.as_bytes()).is_some()));
}
