//! Asks llc 22 what its legalizer does to probes.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::Command;

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::Trait;

use super::{Comparison, Probe};

/// How many functions one run of llc gets. A crash costs a second run of them.
const BATCH: usize = 400;

/// With the artifacts of some types, llc never ends. These instructions make it give up once it has
/// dealt with the probe. It takes up other opcodes from a function's end to its start, and then
/// artifacts from the start to the end.
const BRAKE_BEFORE: &str = "%999:_(s67) = IMPLICIT_DEF\n    G_VASTART %999";
const BRAKE_AFTER: &str = "%997:_(s67) = IMPLICIT_DEF
    %998:_(s66) = G_TRUNC %997
    %999:_(s67) = G_SEXT %998
    S_NOP 0, implicit %999";
/// What the brakes' instructions mention, and no other.
const BRAKE_TYPES: [&str; 2] = ["(s66)", "(s67)"];

/// What llc's legalizer does to an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing.
    Legal,
    /// It replaces it.
    Changed,
    /// It gives up.
    Unsupported,
    /// It crashes, or does not end.
    Crashed,
}

const VERDICTS: [Verdict; 4] =
    [Verdict::Legal, Verdict::Changed, Verdict::Unsupported, Verdict::Crashed];

pub(super) fn ask(how: &Comparison<'_>, probes: &[Probe]) -> Vec<Verdict> {
    let braked: Vec<_> = probes.iter().map(with_brake).collect();
    let mut verdicts = remembered(how, &braked);
    // llc puts off giving up on an artifact, so the brake hides that.
    let unsure =
        (0..probes.len()).filter(|&n| verdicts[n] == Verdict::Legal && is_artifact(&probes[n]));
    let unsure: Vec<_> = unsure.collect();
    let plain: Vec<_> = unsure.iter().map(|&n| probes[n].function()).collect();
    unsure.into_iter().zip(remembered(how, &plain)).for_each(|(n, verdict)| verdicts[n] = verdict);
    verdicts
}

pub(super) fn gets_through(how: &Comparison<'_>, function: String) -> bool {
    matches!(remembered(how, &[function])[..], [Verdict::Legal | Verdict::Changed])
}

fn is_artifact(probe: &Probe) -> bool {
    probe.opcode.info().has(Trait::Artifact) && probe.opcode != Opcode::G_BITCAST
        || matches!(probe.opcode, Opcode::G_EXTRACT | Opcode::G_INSERT)
}

fn with_brake(probe: &Probe) -> String {
    match is_artifact(probe) {
        true => probe.function().replace("S_ENDPGM", &format!("{BRAKE_AFTER}\n    S_ENDPGM")),
        false => probe.function().replace("bb.0:\n", &format!("bb.0:\n    {BRAKE_BEFORE}\n")),
    }
}

fn remembered(how: &Comparison<'_>, probes: &[String]) -> Vec<Verdict> {
    let Some(folder) = how.cache.filter(|_| !probes.is_empty()) else {
        return run_all(how, probes);
    };
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let path = folder.join(format!("{:x}", hasher.hash_one((how.processor, how.features, probes))));
    if let Some(known) = fs::read(&path).ok().filter(|known| known.len() == probes.len()) {
        return known.into_iter().map(|byte| VERDICTS[usize::from(byte)]).collect();
    }
    let verdicts = run_all(how, probes);
    let bytes: Vec<_> = verdicts.iter().map(|&verdict| verdict as u8).collect();
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(path, bytes))
        .expect("the cache is writable");
    verdicts
}

fn run_all(how: &Comparison<'_>, probes: &[String]) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    let mut crashes = vec![false; probes.len()];
    // Crashes come in runs, so after one the batches start small again.
    let mut size = BATCH;
    while verdicts.len() < probes.len() {
        let batch = verdicts.len()..probes.len().min(verdicts.len() + size);
        let live: Vec<_> = batch.clone().filter(|&n| !crashes[n]).collect();
        match run(how, &live.iter().map(|&n| &probes[n]).collect::<Vec<_>>()) {
            Ok(answers) => {
                let mut answers = answers.into_iter();
                let answer =
                    |n: usize| if crashes[n] { Some(Verdict::Crashed) } else { answers.next() };
                verdicts.extend(batch.map(answer).map(|v| v.expect("llc prints every function")));
                size = BATCH.min(size * 2 + 20);
            }
            Err(position) => {
                crashes[live[position]] = true;
                size = live[position] + 1 - batch.start;
            }
        }
    }
    verdicts
}

/// The verdicts, or the position of the probe that stopped llc.
fn run(how: &Comparison<'_>, probes: &[&String]) -> Result<Vec<Verdict>, usize> {
    if probes.is_empty() {
        return Ok(Vec::new());
    }
    let file = tempfile::Builder::new().suffix(".mir").tempfile().expect("a temporary file");
    let named = |(n, probe): (usize, &&String)| probe.replace("name: f", &format!("name: f{n}"));
    let text: String = probes.iter().enumerate().map(named).collect();
    fs::write(&file, text).expect("the temporary file is writable");
    let seconds = 1 + probes.len() / 100;
    // Both limits end in a signal, on which llc names the function. An endless loop usually
    // allocates, and so meets the first of them soon.
    let output = Command::new("prlimit")
        .args([
            "--data=400000000",
            &format!("--cpu={seconds}:{}", seconds + 5),
            "--core=0",
            "llc-22",
            "-o",
            "-",
        ])
        .args(["-mtriple=amdgcn-amd-amdhsa", "-run-pass=legalizer", "-global-isel-abort=0"])
        .args([
            "-simplify-mir",
            "-pass-remarks-missed=gisel-legalize",
            &format!("-mcpu={}", how.processor),
        ])
        .arg(format!("-mattr={}", how.features))
        .arg(file.path())
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .output()
        .expect("prlimit is installed");
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let number = said.split_once("pass 'Legalizer' on function '@f");
        let number = number.and_then(|(_, rest)| rest.split_once('\'')?.0.parse().ok());
        return Err(number.unwrap_or_else(|| panic!("llc refuses the probes: {said:.2000}")));
    }
    let (said, printed) =
        (String::from_utf8_lossy(&output.stderr), String::from_utf8_lossy(&output.stdout));
    let given_up: HashSet<usize> = (said.lines())
        .filter(|line| !is_brake(line))
        .filter_map(|line| line.rsplit_once("(in function: f")?.1.strip_suffix(')')?.parse().ok())
        .collect();
    let verdict = |(n, (printed, probe)): (usize, (&str, &&String))| match given_up.contains(&n) {
        true => Verdict::Unsupported,
        false if skeleton(printed) == skeleton(probe) => Verdict::Legal,
        false => Verdict::Changed,
    };
    Ok(printed.split("\nname: ").skip(1).zip(probes).enumerate().map(verdict).collect())
}

fn is_brake(line: &str) -> bool {
    line.contains("G_VASTART") || BRAKE_TYPES.iter().any(|ty| line.contains(ty))
}

/// The types that an instruction defines, its opcode, how many values it reads, and the type of its
/// access.
type Outline<'a> = (Vec<&'a str>, Option<&'a str>, usize, Option<&'a str>);

fn skeleton(function: &str) -> Vec<Outline<'_>> {
    fn in_parentheses(text: &str) -> impl Iterator<Item = &str> {
        text.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
    }
    let body = function.split_once("\nbody:").map_or("", |parts| parts.1);
    let lines = body.lines().filter(|line| line.contains(" = ") || line.contains(" G_"));
    (lines.filter(|line| !is_brake(line)))
        .map(|line| {
            let (results, rest) = line.split_once(" = ").unwrap_or(("", line));
            let (rest, access) = rest.split_once(" :: (").unwrap_or((rest, ""));
            let opcode = rest.split_whitespace().find(|word| word.starts_with(char::is_uppercase));
            let results = in_parentheses(results).collect();
            (results, opcode, rest.matches('%').count(), in_parentheses(access).next())
        })
        .collect()
}
