//! Our legality beside llc's, over the target's universe of types.

use std::sync::Mutex;
use std::{env, thread};

use amdgpu_backend::Tables;
use amdgpu_tables::instructions::Opcode;
use tblgen_tests::legality::{Comparison, Probe, Verdict};

use crate::PROCESSORS;

/// Fails with what `check` says about any probe on any of `processors`.
fn compare(processors: &[&str], check: fn(&Comparison, &Probe, Verdict) -> Option<String>) {
    let cache = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("llc-verdicts");
    let jobs = processors.iter().flat_map(|&cpu| Opcode::all().map(move |opcode| (cpu, opcode)));
    let jobs = Mutex::new(jobs.collect::<Vec<_>>());
    let next = || jobs.lock().unwrap().pop();
    let (findings, verdicts) = (Mutex::new(Vec::new()), Mutex::new([0; 4]));
    let work = || {
        while let Some((processor, opcode)) = next() {
            let tables = Tables::default();
            let comparison = Comparison { tables, processor, features: "", cache: Some(&cache) };
            for (probe, verdict) in comparison.verdicts(opcode) {
                verdicts.lock().unwrap()[verdict as usize] += 1;
                if let Some(finding) = check(&comparison, &probe, verdict) {
                    findings.lock().unwrap().push(format!("{processor}: {probe}: {finding}"));
                }
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
    let [legal, changed, unsupported, crashed] = verdicts.into_inner().unwrap();
    println!("llc: {legal} legal, {changed} changed, {unsupported} unsupported, {crashed} crashed");
    assert!(legal > 1000 && changed > 1000 && crashed * 20 < legal + changed + unsupported);
    let findings = findings.into_inner().unwrap();
    let first = findings[..findings.len().min(50)].join("\n");
    assert!(findings.is_empty(), "{} differences, among them:\n{first}", findings.len());
}

#[test]
#[ignore = "needs llc-22"]
fn legal_means_the_same_as_in_llc_on_every_processor() {
    compare(&PROCESSORS, |comparison, probe, verdict| comparison.disagreement(probe, verdict));
}

#[test]
#[ignore = "needs llc-22"]
fn whatever_llc_legalizes_is_legalized() {
    compare(&["gfx900", "gfx1200"], |comparison, probe, verdict| {
        (verdict == Verdict::Changed).then(|| comparison.failure(probe))?
    });
}
