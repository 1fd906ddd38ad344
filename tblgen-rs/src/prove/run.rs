//! From a manifest to verdicts, with a solver for each core.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{io, thread};

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Diagnostic, Error};
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::Rule;

use super::cache::Cache;
use super::content::{Contents, Digest, Key};
use super::plan::{Plan, Root, inner_opcodes};
use super::report::{Outcome, Report};
use super::rule::{self, Verdict};
use super::solver::{self, Answers, Solver};
use super::{Options, Status};
use crate::check::context::Context;
use crate::check::search::Search;
use crate::load::Loaded;
use crate::model::Target;
use crate::model::rules::Defined;
use crate::{check, unlocated};

/// Rules nest deep, and so do the terms that are made of them.
const STACK: usize = 256 << 20;

/// Changes whenever the same rule may get another verdict than before.
const REVISION: u32 = 1;

/// Is told how many rules are done, how many there are, and the name of the one just begun.
pub type Progress<'p> = &'p (dyn Fn(usize, usize, &str) + Sync);

/// The content of a target's rules, to tell later which have changed.
pub struct Baseline(FxHashSet<Key>);

/// Proves the rules of targets. It remembers z3's answers from one to the next.
pub struct Prover {
    options: Options,
    version: String,
    answers: Arc<Answers>,
}

/// Each combine, expansion and selection rule.
fn all_rules<'r>(target: &Target<'r>) -> Vec<Defined<'r, Rule<'r>>> {
    let rules = &target.rules;
    let indexed = rules.combiners.iter().map(|stage| &stage.1).chain([&rules.selection]);
    let indexed = indexed.flat_map(|index| index.values().flatten());
    let mut all: Vec<_> = indexed.chain(&rules.expansions).copied().collect();
    all.sort_by_key(|each| each.1.name);
    all.dedup_by_key(|each| each.1.name);
    all
}

fn with_target<T>(
    manifest: Option<&Path>,
    prelude: Option<&Path>,
    run: impl for<'r> FnOnce(&Target<'r>, &Context<'r>) -> T,
) -> Result<T, Error> {
    let (loaded, arena) = (Loaded::read(manifest, prelude)?, Bump::new());
    let target = loaded.target(&arena)?;
    Ok(run(&target, &loaded.context(&target, &arena)?))
}

impl Baseline {
    /// Reads a target, with the prelude in a folder or the embedded one. This proves nothing.
    pub fn of(manifest: &Path, prelude: Option<&Path>) -> Result<Self, Error> {
        with_target(Some(manifest), prelude, |target, cx| {
            let contents = Contents::new(target, cx);
            Self(all_rules(target).iter().map(|each| contents.key(cx, each.1)).collect())
        })
    }
}

impl Prover {
    /// Finds the solver.
    pub fn new(options: Options) -> Result<Self, Error> {
        let version = solver::version(&options.z3).map_err(|cause| {
            let program = options.z3.display();
            let message = match cause.kind() {
                io::ErrorKind::NotFound => {
                    format!("proofs need the solver z3, and `{program}` is not found")
                }
                _ => format!("cannot use `{program}` as the solver z3: {cause}"),
            };
            let help = "install it, as with `apt install z3`, or give its path with `--z3`";
            unlocated(Diagnostic::error(message).help(help))
        })?;
        Ok(Self { options, version, answers: Arc::default() })
    }

    /// Proves the rules of the given manifest or the nearest.
    pub fn prove(
        &self,
        manifest: Option<&Path>,
        prelude: Option<&Path>,
        progress: Progress<'_>,
    ) -> Result<Report, Error> {
        with_target(manifest, prelude, |target, cx| {
            let (contents, mut rules) = (Contents::new(target, cx), all_rules(target));
            rules.retain(|&rule| self.wants(&contents, rule));
            if let Some(error) = self.no_match().filter(|_| rules.is_empty()) {
                return Err(unlocated(error));
            }
            let search = check::lint(target, cx).search;
            Ok(self.run(target, (cx, &contents, &search), &rules, false, progress))
        })?
    }

    /// Proves the rules that differ from `baseline`, up to the first that is refuted or vacuous. If
    /// none does, it takes the expansions of `opcodes`, which a changed table may offer something new.
    pub(crate) fn prove_changes<'r>(
        &self,
        target: &Target<'r>,
        cx: &Context<'r>,
        search: &Search<'r>,
        baseline: &Baseline,
        opcodes: &BTreeSet<OpcodeId>,
    ) -> Report {
        let (contents, mut rules) = (Contents::new(target, cx), all_rules(target));
        rules.retain(|&rule| {
            self.wants(&contents, rule) && !baseline.0.contains(&contents.key(cx, rule.1))
        });
        if rules.is_empty() {
            let is_offered =
                |rule: &Rule<'_>| rule.pattern.opcode().is_some_and(|o| opcodes.contains(&o));
            rules.extend(target.rules.expansions.iter().filter(|each| is_offered(each.1)));
        }
        self.run(target, (cx, &contents, search), &rules, true, &|_, _, _| {})
    }

    /// What to say if no rule is wanted, unless all were.
    fn no_match(&self) -> Option<Diagnostic> {
        let Options { filters, classes, .. } = &self.options;
        let classes: Vec<_> = classes.iter().map(|it| format!("`{it:?}`").to_lowercase()).collect();
        let help = "a filter is a part of a rule's name or of its file's, and may hold `*`";
        Some(match (filters.is_empty(), &*classes.join(" or ")) {
            (true, "") => return None,
            (true, class) => Diagnostic::error(format!("no rule is of the class {class}")),
            (false, "") => Diagnostic::error("no rule matches the filters").help(help),
            (false, class) => {
                Diagnostic::error(format!("no rule of the class {class} matches the filters"))
                    .help(help)
            }
        })
    }

    fn wants(&self, contents: &Contents<'_>, (record, rule): Defined<'_, Rule<'_>>) -> bool {
        let Options { filters, classes, .. } = &self.options;
        let file = || record.records().sources().locate(record.span()).path;
        let passes =
            |filter: &glob::Pattern| filter.matches(rule.name) || filter.matches_path(file());
        (classes.is_empty() || classes.contains(&contents.class(rule.pattern)))
            && (filters.is_empty() || filters.iter().any(passes))
    }

    fn run<'r>(
        &self,
        target: &Target<'r>,
        (cx, contents, search): (&Context<'r>, &Contents<'r>, &Search<'r>),
        defined: &[Defined<'r, Rule<'r>>],
        stops_at_failure: bool,
        progress: Progress<'_>,
    ) -> Report {
        let (limits, sources) = (&self.options.limits, target.records.sources());
        if defined.is_empty() {
            return Report::new(Vec::new(), limits.width, sources);
        }
        let rules: Vec<_> = defined.iter().map(|each| each.1).collect();
        let plan = Plan::new(cx, contents, search, &rules);
        let cache = Cache::read(self.options.cache.as_deref());
        let (next, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            let Options { z3, timeout, .. } = &self.options;
            let mut solver = Solver::new(z3.clone(), *timeout, Arc::clone(&self.answers));
            let (mut done, mut keys) = (Vec::new(), FxHashMap::default());
            loop {
                let position = next.fetch_add(1, Ordering::Relaxed);
                let Some(&rule) = rules.get(position).filter(|_| !is_over.load(Ordering::Relaxed))
                else {
                    return done;
                };
                progress(position, rules.len(), rule.name);
                let roots = plan.roots(rule, limits.width);
                let key = self.key(&plan, rule, &roots, &mut keys);
                let cached = cache.get(key);
                let is_cached = cached.is_some();
                let verdict =
                    cached.unwrap_or_else(|| rule::prove(&plan, rule, &roots, limits, &mut solver));
                let has_failed = verdict.status >= Status::Vacuous;
                is_over.fetch_or(stops_at_failure && has_failed, Ordering::Relaxed);
                done.push((position, key, verdict, is_cached));
            }
        };
        let done: Vec<(usize, Key, Verdict, bool)> = thread::scope(|scope| {
            let count = rayon::current_num_threads().min(rules.len());
            let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok();
            let workers: Vec<_> = (0..count).filter_map(start).collect();
            let finish = |worker: thread::ScopedJoinHandle<'_, _>| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            if workers.is_empty() { work() } else { workers.into_iter().flat_map(finish).collect() }
        });
        let written = cache.write(done.iter().map(|each| (each.1, &each.2)));
        let outcome = |(position, _, verdict, is_cached): (usize, _, _, _)| {
            let (record, rule) = defined[position];
            Outcome::new(record, contents.class(rule.pattern), verdict, is_cached)
        };
        let mut report =
            Report::new(done.into_iter().map(outcome).collect(), limits.width, sources);
        report
            .warnings
            .extend(written.err().map(|cause| format!("cannot write the cache: {cause}")));
        report
    }

    /// The hash of all that the verdict on `rule` depends on. `known` has those of rules' own content.
    fn key<'r>(
        &self,
        plan: &Plan<'_, 'r>,
        rule: &'r Rule<'r>,
        roots: &[Root<'r>],
        known: &mut FxHashMap<&'r str, Key>,
    ) -> Key {
        if self.options.cache.is_none() {
            return Key::default();
        }
        let (cx, mut digest) = (plan.cx, Digest::default());
        let mut own = |rule: &Rule<'r>| {
            *known.entry(rule.name).or_insert_with(|| plan.contents.key(cx, rule))
        };
        digest.add((env!("CARGO_PKG_VERSION"), REVISION, &self.version, &self.options.limits));
        digest.add((own(rule), &cx.having));
        cx.machines
            .iter()
            .for_each(|machine| _ = digest.add((machine.processor, &machine.changes)));
        cx.banks
            .all
            .iter()
            .for_each(|bank| _ = digest.add((&bank.name, bank.is_uniform, bank.is_mask)));
        let mut lists = Vec::new();
        for root in roots {
            let list = lists.iter().position(|each| Arc::ptr_eq(each, &root.earlier));
            digest.add((
                &root.shape,
                root.machines,
                root.gated,
                &root.assumed,
                root.pool,
                root.selects,
                list,
            ));
            if list.is_none() {
                root.earlier.iter().for_each(|other| _ = digest.add(own(other)));
                lists.push(Arc::clone(&root.earlier));
            }
        }
        inner_opcodes(cx, rule).into_iter().for_each(|opcode| _ = digest.add(plan.key_of(opcode)));
        digest.key()
    }
}
