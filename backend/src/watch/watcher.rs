//! What the passes tell as they go.

use std::fmt::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::explain::{Entry, Line, Narrator, Stage, Tree, Verdicts};
use tblgen_runtime::rules::{BankRules, Graph, Query, Rule, Step};

use super::{Detail, Log, Watch};
use crate::engine::with_query;
use crate::mir::{Function, InstId};
use crate::pass::PassError;
use crate::target::Subtarget;

/// Watches one function.
pub(crate) struct Watcher {
    narrator: Option<Arc<Narrator>>,
    detail: Detail,
    /// A lock, since the `Options` that hold a subtarget may be shared between threads.
    seen: Mutex<Seen>,
}

#[derive(Clone, Default)]
pub(crate) struct Seen {
    log: Log,
    /// Each instruction in turn, with what was said about it before another was taken up.
    told: Vec<(InstId, Tree)>,
    /// The steps whose preferred rules are being tried. One fires only if a rule of its does.
    preferring: Vec<(Entry<'static>, &'static [&'static Rule<'static>])>,
}

impl Watcher {
    pub(crate) fn new(watch: &Watch, function: &str) -> Self {
        let is_traced = watch.functions.is_empty() || watch.functions.iter().any(|f| f == function);
        let log = Log { function: function.to_owned(), ..Log::default() };
        Self {
            narrator: watch.narrator.clone().filter(|_| is_traced),
            detail: watch.detail,
            seen: Seen { log, ..Seen::default() }.into(),
        }
    }

    pub(crate) fn start(&self, subtarget: &Subtarget) {
        self.seen().log.features = Some(subtarget.features);
    }

    pub(crate) fn finish(&self) -> Log {
        let Seen { mut log, told, .. } = std::mem::take(&mut *self.seen());
        log.trace = self.narrator.is_some().then(|| {
            told.iter().fold(String::new(), |mut text, (_, tree)| {
                _ = write!(text, "{tree}");
                text
            })
        });
        log
    }

    /// For a pass that may start again.
    pub(crate) fn save(&self) -> Seen {
        self.seen().clone()
    }

    /// Forgets the work that was thrown away, though not that tables had a say in it.
    pub(crate) fn restore(&self, mut saved: Seen) {
        let mut seen = self.seen();
        saved.log.looked_up.append(&mut seen.log.looked_up);
        *seen = saved;
    }

    pub(crate) fn looks_up(&self, stage: Stage, opcode: Opcode) {
        self.seen().log.looked_up.insert((stage, opcode.id()));
    }

    /// Tells what a pass does without a rule.
    pub(crate) fn note(&self, f: &Function, stage: Stage, inst: InstId, deed: &str) {
        self.tell(f, inst, |narrator| {
            Vec::from_iter(narrator.focus.is_none().then(|| Line::new(stage, deed)))
        });
    }

    /// The legalizer is about to try the rules that steps prefer.
    pub(crate) fn prefers(&self, f: &Function, subtarget: &Subtarget, inst: InstId) {
        let legality = subtarget.tables.legality;
        with_query(f, subtarget, inst, |query| {
            let rows = legality.rows(query.opcode);
            let preferring = rows.filter_map(|(table, position, row)| match row.action {
                Step::Prefer(rules) if row.applies(query) == Ok(true) => {
                    Some((Entry::Step(table, position), rules))
                }
                _ => None,
            });
            self.seen().preferring = preferring.collect();
            self.tell(f, inst, |narrator| std::mem::take(&mut narrator.steps(legality, query)[0]));
        });
    }

    /// None of those has matched.
    pub(crate) fn takes_step(&self, f: &Function, subtarget: &Subtarget, inst: InstId) {
        let legality = subtarget.tables.legality;
        self.seen().preferring.clear();
        with_query(f, subtarget, inst, |query| {
            if let Ok(Some(decision)) = legality.decide(query) {
                self.count(Entry::Step(decision.table, decision.step));
            }
            self.tell(f, inst, |narrator| std::mem::take(&mut narrator.steps(legality, query)[1]));
        });
    }

    pub(crate) fn takes_bank_rule(
        &self,
        f: &Function,
        rules: &BankRules<'static>,
        inst: InstId,
        query: &Query<'_>,
    ) {
        self.looks_up(Stage::Banks, Opcode::from_id(query.opcode));
        if let Ok(Some(decision)) = rules.decide(query) {
            self.count(Entry::BankRule(decision.table, decision.step));
        }
        self.tell(f, inst, |narrator| narrator.bank_rules(rules, query));
    }

    /// `inst` is about to be offered to the rules of `stage`.
    pub(crate) fn attempt(&self, f: &Function, stage: Stage, inst: InstId) -> Attempt<'_> {
        f.operation(inst).into_iter().for_each(|opcode| self.looks_up(stage, opcode));
        let title = self.narrator.as_ref().map(|_| title(f, inst)).unwrap_or_default();
        let (verdicts, mark) = (Verdicts::default(), f.mark());
        Attempt { watcher: self, stage, inst, title, mark, verdicts, last: None }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn count(&self, entry: Entry<'static>) {
        *self.seen().log.fired.entry(entry).or_default() += 1;
    }

    fn tell(&self, f: &Function, inst: InstId, lines: impl FnOnce(&Narrator) -> Vec<Line>) {
        if let Some(narrator) = &self.narrator {
            self.append(inst, title(f, inst), lines(narrator));
        }
    }

    fn append(&self, inst: InstId, title: String, mut lines: Vec<Line>) {
        lines.retain(|line| line.applies || self.detail != Detail::Brief);
        let told = &mut self.seen().told;
        match told.last_mut() {
            Some((last, tree)) if *last == inst && tree.title == title => tree.lines.extend(lines),
            _ if lines.is_empty() => {}
            _ => told.push((inst, Tree { lines, ..Tree::new(title) })),
        }
    }
}

/// An instruction, after the line of the input that it stems from.
fn title(f: &Function, inst: InstId) -> String {
    format!("line {}: {}", f.origin(inst).line, f.show_typed(inst))
}

/// The trying of some rules on one instruction.
pub(crate) struct Attempt<'w> {
    watcher: &'w Watcher,
    stage: Stage,
    inst: InstId,
    title: String,
    mark: usize,
    verdicts: Verdicts<'static>,
    last: Option<&'static str>,
}

impl Attempt<'_> {
    pub(crate) fn tries(
        &mut self,
        rule: &Rule<'static>,
        query: &Query<'_>,
        graph: &mut impl Graph,
    ) {
        self.last = Some(rule.name);
        if let Some(narrator) = &self.watcher.narrator {
            narrator.judge(&mut self.verdicts, rule, query, graph);
        }
    }

    pub(crate) fn end(self, f: &Function, outcome: &Result<bool, PassError>) {
        let Self { watcher, stage, inst, title, mark, verdicts, last } = self;
        let winner = last.filter(|_| *outcome != Ok(false));
        if let Some(name) = winner {
            watcher.count(Entry::Rule(name));
            let preferring = std::mem::take(&mut watcher.seen().preferring);
            let step = preferring.iter().find(|step| step.1.iter().any(|rule| rule.name == name));
            step.into_iter().for_each(|step| watcher.count(step.0));
        }
        let is_telling = winner.is_some() || !stage.is_combiner() || watcher.detail == Detail::Full;
        let Some(narrator) = watcher.narrator.as_ref().filter(|_| is_telling) else { return };
        let deed = winner.map(|_| match outcome {
            Ok(_) => {
                let built = f.insts_since(mark).filter(|&built| !f.is_erased(built));
                narrator.builds(built.map(|built| f.operation_name(built)))
            }
            Err(error) => format!("stops: {}", error.reason),
        });
        watcher.append(inst, title, narrator.rules(stage, verdicts, deed.as_deref()));
    }
}
