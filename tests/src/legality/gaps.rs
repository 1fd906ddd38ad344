//! Whether all that is legal gets banks and is selected, uniform and divergent.

use amdgpu_backend::{Module, Options, Tables};
use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::Action;

use super::probes;
use crate::values::{Job, llvm};

/// Which inputs differ between lanes, as a bit for each.
const MIXES: [(&str, u32); 4] =
    [("uniform", 0), ("divergent", !0), ("first divergent", 1), ("first uniform", !1)];

/// A job for each legal probe of `opcode` on `target`, and each mix of uniform and divergent inputs.
///
/// # Panics
/// If `target` is no processor.
pub fn jobs(opcode: Opcode, target: &str, tables: Tables) -> Vec<Job> {
    let job = Job::new("", target);
    let features = SUBTARGETS.select(&job.processor, &job.features).expect("a known processor");
    let mut jobs = Vec::new();
    for probe in probes(opcode).into_iter().filter(|_| opcode.info().suits(&features)) {
        let decision = probe.with_query(&features, |query| tables.legality.decide(query));
        if decision.is_ok_and(|decision| decision.is_some_and(|d| d.action == Action::Legal)) {
            let inputs = probe.input_count();
            for (mix, divergent) in &MIXES[..[1, 2, 4][inputs.min(2)]] {
                let mir = probe.whole_function(&format!("{probe}, {mix}"), *divergent);
                jobs.push(Job { mir, ..job.clone() });
            }
        }
    }
    jobs
}

/// The selected MIR of `job`.
///
/// # Errors
/// The first line of what the backend says, if it refuses.
pub fn select(job: &Job, tables: Tables) -> Result<String, String> {
    let compiled = Options::new(&job.processor, &job.features).and_then(|options| {
        let mut module = Module::parse("probe", &job.mir)?;
        module.compile(&options.tables(tables)).map(|()| module.to_string())
    });
    compiled.map_err(|error| error.to_string().lines().next().unwrap_or("").to_owned())
}

/// Why llc cannot finish some of `selected`, at most `most` of them.
pub fn unfinished(selected: &[String], target: &str, most: usize) -> Vec<String> {
    let job = Job::new(&selected.concat(), target);
    match (llvm::finish(&job), selected) {
        (Ok(_), _) => Vec::new(),
        (Err(error), [only]) => {
            let name = only.lines().find_map(|line| line.strip_prefix("name:")).unwrap_or("");
            let telling =
                |line: &&str| ["rror", "ERROR", "Bad machine"].iter().any(|w| line.contains(w));
            vec![format!(
                "{} on {target}: {}",
                name.trim(),
                error.lines().find(telling).unwrap_or(&error)
            )]
        }
        (Err(_), _) => {
            let (first, second) = selected.split_at(selected.len() / 2);
            let found = unfinished(first, target, most);
            let rest = if found.len() < most {
                unfinished(second, target, most - found.len())
            } else {
                Vec::new()
            };
            [found, rest].concat()
        }
    }
}
