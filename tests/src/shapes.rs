//! Checks which instructions are selected for small functions. docs/backend.md describes the form.

use amdgpu_backend::{Module, Options, Tables};
use regex_lite::Regex;

use crate::values::{Job, cases, verify};

/// How many functions of a file were checked, and what is wrong with them.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Each function counts once for each processor.
    pub checked: usize,
    /// Each with the function's selected body.
    pub problems: Vec<String>,
}

/// Checks each line `CASE => EXPECTATION; ...` of `text`.
///
/// # Errors
/// If `text` is malformed.
pub fn check(text: &str, tables: Tables) -> Result<Report, String> {
    let mut report = Report::default();
    cases::for_each(text, |line, variables| {
        let Some((case, expectations)) = line.split_once("=>") else {
            return report.problems.push(format!("`{line}` has no `=>`"));
        };
        for (name, function) in cases::functions(case, variables) {
            for target in &variables["targets"] {
                report.checked += 1;
                if let Err(why) = check_one(&Job::new(&function, target), expectations, tables) {
                    report.problems.push(format!("`{name}` on {target}: {why}"));
                }
            }
        }
    })?;
    Ok(report)
}

fn check_one(job: &Job, expectations: &str, tables: Tables) -> Result<(), String> {
    let options = Options::new(&job.processor, &job.features).map_err(|e| e.to_string())?;
    let mut module = Module::parse("case.mir", &job.mir).map_err(|e| e.to_string())?;
    let options = options.tables(tables);
    let compiled = module.compile(&options).map_err(|error| error.to_string());
    if compiled.is_ok() {
        verify(&module, &options)?;
    }
    let (text, expectations) = match (compiled, expectations.trim().strip_prefix("refused:")) {
        (Ok(()), None) => (module.to_string(), expectations),
        (Err(error), Some(expectations)) => (error, expectations),
        (Ok(()), Some(_)) => return Err("it is not refused".into()),
        (Err(error), None) => return Err(error),
    };
    let text = text.split_once("\nbody:").map_or(&*text, |(_, body)| body);
    for expectation in expectations.split(';').map(str::trim) {
        if !holds(expectation, text)? {
            return Err(format!("`{expectation}` does not hold in{text}"));
        }
    }
    Ok(())
}

/// `PATTERN` must match a line, `!PATTERN` none, and `2 x PATTERN` exactly two.
fn holds(expectation: &str, text: &str) -> Result<bool, String> {
    let counted = expectation.split_once(" x ").and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
    let (wanted, pattern) = match counted.or(expectation.strip_prefix('!').map(|rest| (0, rest))) {
        Some((count, pattern)) => (count..=count, pattern),
        None => (1..=usize::MAX, expectation),
    };
    if pattern.is_empty() {
        return Err("an expectation is empty".into());
    }
    let pattern = Regex::new(pattern).map_err(|error| format!("`{pattern}`: {error}"))?;
    Ok(wanted.contains(&text.lines().filter(|line| pattern.is_match(line)).count()))
}
