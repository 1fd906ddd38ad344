//! Our legality beside llc's, over the target's universe of types.

use std::path::Path;
use std::sync::Mutex;
use std::{env, thread};

use amdgpu_backend::Tables;
use amdgpu_tables::instructions::Opcode;
use tblgen_tests::legality::{Comparison, Probe, Verdict, probes};
use tblgen_tests::values::processors;

/// The probes of `opcode` to ask about on each of `comparisons`. All get those that we call legal on
/// some but not all, and each of the others goes to one, drawn with a fixed seed. `EVERY_PROBE` gives
/// all to all.
fn shares(opcode: Opcode, comparisons: &[Comparison<'_>]) -> Vec<Vec<Probe>> {
    let wants_all = env::var_os("EVERY_PROBE").is_some();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut shares = vec![Vec::new(); comparisons.len()];
    for probe in probes(opcode) {
        let verdicts: Vec<_> = comparisons.iter().map(|each| each.is_legal(&probe)).collect();
        if wants_all || verdicts.iter().any(|each| each.is_err() || *each != verdicts[0]) {
            shares.iter_mut().for_each(|share| share.push(probe.clone()));
        } else {
            shares[rng.usize(..comparisons.len())].push(probe);
        }
    }
    shares
}

#[test]
#[ignore = "needs llc-22"]
fn legal_means_the_same_as_in_llc_and_whatever_llc_legalizes_is_legalized() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("llc-verdicts");
    let (tables, cache) = (Tables::default(), Some(folder.as_path()));
    let comparison = |processor| Comparison { tables, processor, features: "", cache };
    let comparisons: Vec<_> = processors().map(comparison).collect();
    let jobs = Opcode::all().flat_map(|op| comparisons.iter().zip(shares(op, &comparisons)));
    let jobs = Mutex::new(jobs.collect::<Vec<_>>());
    let next = || jobs.lock().unwrap().pop();
    let (findings, verdicts) = (Mutex::new(Vec::new()), Mutex::new([0; 4]));
    let work = || {
        while let Some((comparison, probes)) = next() {
            for (probe, verdict) in comparison.verdicts(probes) {
                verdicts.lock().unwrap()[verdict as usize] += 1;
                let failure =
                    || (verdict == Verdict::Changed).then(|| comparison.failure(&probe))?;
                if let Some(finding) = comparison.disagreement(&probe, verdict).or_else(failure) {
                    let processor = comparison.processor;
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
