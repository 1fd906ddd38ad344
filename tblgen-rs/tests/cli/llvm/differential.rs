//! What the compiled tables answer, beside what llvm-tblgen writes for the same description.
//!
//! `LLVM_TBLGEN` names the llvm-tblgen of the same release as the sources in `LLVM_SOURCE`.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::fmt::Write;
use std::process::Command;

use super::cpp::{self, between};
use super::{MODULES, program};
use crate::compiled::Compiled;
use crate::sandbox::{Run, llvm_arguments, llvm_source, llvm_targets};

const LARGE: [&str; 4] = ["AArch64", "AMDGPU", "RISCV", "X86"];

/// The arguments that evaluate one of LLVM's files.
struct Description(Vec<String>);

impl Description {
    fn of_intrinsics() -> Self {
        let include = llvm_source().join("include").display().to_string();
        Self(vec![format!("{include}/llvm/IR/Intrinsics.td"), "-I".to_owned(), include])
    }

    fn ours(&self, modules: &[(&str, &[&str])]) -> Compiled {
        Compiled::new(modules, &self.0.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn run_theirs(&self, action: &[&str]) -> Run {
        let tblgen = env::var_os("LLVM_TBLGEN").expect("LLVM_TBLGEN names llvm-tblgen");
        Run::of(Command::new(tblgen).args(action).args(&self.0))
    }

    fn theirs(&self, action: &[&str]) -> String {
        self.run_theirs(action).succeeds().to_owned()
    }
}

/// How the two sets of facts differ, if they do.
fn difference(ours: impl IntoIterator<Item = String>, theirs: Vec<String>) -> String {
    let (ours, theirs) = (BTreeSet::from_iter(ours), BTreeSet::from_iter(theirs));
    assert!(!theirs.is_empty());
    let differing: Vec<_> = ours.symmetric_difference(&theirs).collect();
    println!("{} facts, {} differences", theirs.len(), differing.len());
    let line = |fact: &&String| {
        format!("{}{fact}\n", if ours.contains(*fact) { "ours:   " } else { "theirs: " })
    };
    let shown: String = differing.iter().take(40).map(line).collect();
    if shown.is_empty() { shown } else { format!("{} facts differ:\n{shown}", differing.len()) }
}

/// A row of C++ or of Rust, in words that are the same in both.
fn plain_row(row: &str) -> String {
    let words =
        row.split(|c: char| c.is_whitespace() || matches!(c, '"' | ',')).filter(|w| !w.is_empty());
    let decimal = |word: &str| {
        let number = word.strip_prefix("0x").and_then(|hex| u128::from_str_radix(hex, 16).ok());
        number.map_or_else(|| word.to_owned(), |number| number.to_string())
    };
    words.map(decimal).collect::<Vec<_>>().join(" ")
}

/// Statements that print every entry and row of `rust`, and check that each look-up finds the
/// first row with each key.
fn searchable_statements(rust: &str) -> String {
    let mut code = String::new();
    for item in rust.split("/// The entries of `").skip(1) {
        let (name, ty) = (item.split_once('`').unwrap().0, between(item, "pub enum ", " "));
        _ = writeln!(
            code,
            "for e in s::{ty}::all() {{ println!(\"entry {name} {{}}: {{}}\", e.name(), e.value()); }}"
        );
    }
    for item in rust.split("/// A row of [`").skip(1) {
        let (rows, name) = (item.split_once('`').unwrap().0, between(item, "/// The table `", "`"));
        _ = writeln!(
            code,
            "for (n, r) in s::{rows}.iter().enumerate() {{ print!(\"row {name} {{n}}:\");"
        );
        for field in between(item, "{", "}").split("pub ").skip(1) {
            let (field, ty) = (field.split_once(':').unwrap().0, between(field, ": ", ","));
            let shown = match ty {
                "OpcodeId" => format!("INSTRUCTIONS.get(r.{field}).name()"),
                "IntrinsicId" => format!("format!(\"@{{}}\", r.{field}.number())"),
                "&'static str" => format!("r.{field}.replace('\\n', \" \")"),
                "bool" | "u8" | "u16" | "u32" | "u64" => format!("r.{field}"),
                _ => format!("r.{field}.name()"),
            };
            _ = writeln!(code, "print!(\" {{}}\", {shown});");
        }
        code += "println!(); }\n";
        for function in item.split("\npub fn ").skip(1) {
            let params =
                between(function, "(", ")").split(", ").map(|it| it.split_once(':').unwrap().0);
            let key: String = params.map(|param| format!("r.{param}, ")).collect();
            let first = if between(function, "->", "{").contains('[') { ".first()" } else { "" };
            _ = writeln!(
                code,
                "let mut seen = std::collections::HashMap::new(); for r in s::{rows} {{
                    let first = *seen.entry(format!(\"{{:?}}\", ({key})).to_uppercase()).or_insert(r);
                    assert!(std::ptr::eq(s::{function}({key}){first}.unwrap(), first), \"{{r:?}}\");
                }}",
                function = function.split_once('(').unwrap().0,
            );
        }
    }
    code
}

fn searchable_facts(cpp: &str) -> Vec<String> {
    let mut facts = Vec::new();
    for item in cpp.split("\nenum ").skip(1) {
        let name = item.split_once(' ').unwrap().0;
        let entries = cpp::entries(item, "{").into_iter();
        facts.extend(entries.map(|(entry, value)| format!("entry {name} {entry}: {value}")));
    }
    for (name, rows) in cpp::searchable_rows(cpp) {
        facts.extend(
            rows.iter().enumerate().map(|(n, row)| plain_row(&format!("row {name} {n}: {row}"))),
        );
    }
    facts
}

/// By the name of each intrinsic in llvm-tblgen's enums, `@` and its number.
fn intrinsic_numbers(searchable: &str) -> HashMap<String, String> {
    let mut prefixes = BTreeSet::new();
    let mentions = searchable.split("Intrinsic::").skip(1);
    prefixes.extend(mentions.map(|rest| rest.split_once('_').unwrap().0));
    let mut numbers = HashMap::new();
    for prefix in prefixes {
        let option = format!("--intrinsic-prefix={prefix}");
        let cpp = Description::of_intrinsics().theirs(&["--gen-intrinsic-enums", &option]);
        let entries = cpp::intrinsic_entries(&cpp);
        numbers.extend(entries.map(|(name, n)| (format!("Intrinsic::{name}"), format!("@{n}"))));
    }
    numbers
}

fn compare_target(target: &str) -> String {
    println!("{target}");
    let description = Description(llvm_arguments(target));
    let tables = description.ours(&MODULES[..4]);
    let instructions = description.theirs(&["--gen-instr-info"]);
    let run = description.run_theirs(&["--gen-searchable-tables"]);
    let has_none = run.stderr.contains("The class 'GenericEnum' is not defined");
    let searchable = if has_none { "" } else { run.succeeds() };

    let named = cpp::named_operands(&instructions);
    let names: BTreeSet<_> = named.iter().map(|entry| entry.0).collect();
    let mut mappings = String::new();
    let rust = tables.text("instructions");
    for item in rust.split("\n    /// `").skip(1) {
        let (name, ident) = (item.split_once('`').unwrap().0, between(item, "pub static ", ":"));
        _ = write!(mappings, "({name:?}, &tables::instructions::mappings::{ident}), ");
    }
    let ours = tables.run(&format!(
        "{}fn main() {{ #[allow(unused_imports)] use tables::searchable as s;
            print(&[{mappings}], &{:?}.split(' ').collect::<Vec<_>>()); {} }}",
        program("facts"),
        Vec::from_iter(names).join(" "),
        searchable_statements(&tables.text("searchable")),
    ));
    let ours =
        ours.lines().map(|it| if it.starts_with("row ") { plain_row(it) } else { it.to_owned() });

    let mut theirs = cpp::subtarget(&description.theirs(&["--gen-subtarget"]));
    theirs.extend(cpp::instructions(&instructions));
    theirs.extend(named.iter().map(|(name, places)| format!("named {name}: {places}")));
    theirs.extend(cpp::mappings(&instructions));
    let numbers = intrinsic_numbers(searchable);
    theirs.extend(searchable_facts(searchable).iter().map(|fact| {
        let words = fact.split(' ').map(|word| numbers.get(word).map_or(word, String::as_str));
        words.collect::<Vec<_>>().join(" ")
    }));
    let difference = difference(ours, theirs);
    if difference.is_empty() { difference } else { format!("{target}: {difference}") }
}

#[track_caller]
fn assert_alike(difference: &str) {
    assert!(difference.is_empty(), "{difference}");
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE and their llvm-tblgen in LLVM_TBLGEN"]
fn llvm_source_of_aarch64_gives_what_llvm_tblgen_does() {
    assert_alike(&compare_target("AArch64"));
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE and their llvm-tblgen in LLVM_TBLGEN"]
fn llvm_source_of_amdgpu_gives_what_llvm_tblgen_does() {
    assert_alike(&compare_target("AMDGPU"));
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE and their llvm-tblgen in LLVM_TBLGEN"]
fn llvm_source_of_riscv_gives_what_llvm_tblgen_does() {
    assert_alike(&compare_target("RISCV"));
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE and their llvm-tblgen in LLVM_TBLGEN"]
fn llvm_source_of_x86_gives_what_llvm_tblgen_does() {
    assert_alike(&compare_target("X86"));
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE and their llvm-tblgen in LLVM_TBLGEN"]
fn llvm_source_of_the_other_targets_gives_what_llvm_tblgen_does() {
    let others = llvm_targets().into_iter().filter(|target| !LARGE.contains(&target.as_str()));
    assert_alike(&others.map(|target| compare_target(&target)).collect::<String>());
}

#[test]
#[ignore = "needs LLVM's sources in LLVM_SOURCE and their llvm-tblgen in LLVM_TBLGEN"]
fn llvm_source_of_the_intrinsics_gives_what_llvm_tblgen_does() {
    let description = Description::of_intrinsics();
    let cpp = description.theirs(&["--gen-intrinsic-impl"]);
    let codes: HashMap<_, _> =
        cpp::entries(between(&cpp, "#ifdef GET_INTRINSIC_IITINFO", "#endif"), "")
            .into_iter()
            .collect();
    let numeric = |fact: &str| match fact.split_once(": ").filter(|_| fact.starts_with("types ")) {
        Some((head, words)) => {
            let numbers = words
                .split_whitespace()
                .map(|word| codes.get(word).unwrap_or(&word).parse().unwrap());
            format!("{head}: {}", cpp::type_codes(numbers))
        }
        None => fact.to_owned(),
    };
    let ours = description.ours(&MODULES[4..5]).run(&program("intrinsics"));
    assert_alike(&difference(ours.lines().map(numeric), cpp::intrinsics(&cpp)));

    for prefix in ["", "aarch64", "amdgcn", "riscv", "x86"] {
        let action = ["--gen-intrinsic-enums", &format!("--intrinsic-prefix={prefix}")];
        let cpp = description.theirs(&action);
        let tables = description.ours(&[("ids", &action)]);
        let text = tables.text("ids");
        let variants = between(&text, "pub enum Intrinsic {", "}").lines();
        let variants = variants.filter_map(|line| line.trim().strip_suffix(','));
        let all: String = variants.map(|variant| format!("I::{variant}, ")).collect();
        let ours = tables.run(&format!(
            "use tables::ids::Intrinsic as I;
            fn main() {{ for i in [{all}] {{ println!(\"{{i:?}} {{}}\", i.id().number()); }} }}"
        ));
        let theirs = cpp::intrinsic_entries(&cpp).map(|(name, number)| format!("{name} {number}"));
        assert_alike(&difference(ours.lines().map(str::to_owned), theirs.collect()));
    }
}
