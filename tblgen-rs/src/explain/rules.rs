//! Rules, tables and other records, and who mentions what.

use std::collections::{BTreeMap, BTreeSet};

use tblgen_lang::Record;
use tblgen_runtime::rules::explain::{Entry, commas};
use tblgen_runtime::rules::{BankAction, Expr, Function, Pattern, Place, Row, Rule, Step, Table};
use tblgen_runtime::{FeatureId, OpcodeId};

use super::Explainer;
use super::sheet::Sheet;
use crate::check::machines::Machine;
use crate::check::walk::{Mention, Walk};
use crate::model::ids::listed;
use crate::model::rules::ByOpcode;

/// How many rules or rows are cited in a list, unless all are wanted.
const MAX_CITED: usize = 12;

/// What a row of either kind holds.
pub(super) struct AnyRow<'r> {
    pub(super) entry: Entry<'r>,
    /// Its action and its guard.
    pub(super) text: String,
    pub(super) guard: Row<'r, ()>,
    rules: &'r [&'r Rule<'r>],
    functions: Vec<&'r Function<'r>>,
}

/// Each entry once, by name.
fn distinct<'r, T>(index: &ByOpcode<'r, T>) -> impl Iterator<Item = &'r T> + use<'r, T> {
    let all = index.values().flatten().map(|(record, entry)| (record.name(), *entry));
    all.collect::<BTreeMap<_, _>>().into_values()
}

fn guard_of<'r, A>(row: &Row<'r, A>) -> Row<'r, ()> {
    Row::new(()).requires(row.requires).types(row.types).when(row.when)
}

impl<'r> Explainer<'_, 'r> {
    pub(super) fn steps(&self, table: &Table<'r, Step<'r>>) -> Vec<AnyRow<'r>> {
        let row = |(position, row): (usize, &Row<'r, Step<'r>>)| {
            let (rules, functions) = match row.action {
                Step::Expand(rules) | Step::Prefer(rules) => (rules, Vec::new()),
                Step::Change(_, _, function) => (&[][..], vec![function]),
                _ => Default::default(),
            };
            let text = self.narrator.step(row.action) + &self.narrator.guard(row);
            let entry = Entry::Step(table.name, position);
            AnyRow { entry, text, guard: guard_of(row), rules, functions }
        };
        table.rows.iter().enumerate().map(row).collect()
    }

    pub(super) fn bank_rows(&self, table: &Table<'r, BankAction<'r>>) -> Vec<AnyRow<'r>> {
        let looped =
            |place: &Place<'r>| if let Place::Looped(_, by) = *place { Some(by) } else { None };
        let row = |(position, row): (usize, &Row<'r, BankAction<'r>>)| {
            let (rules, functions) = match row.action {
                BankAction::Lower(rules) => (rules, Vec::new()),
                BankAction::Place(_, uses) => (&[][..], uses.iter().filter_map(looped).collect()),
                _ => Default::default(),
            };
            let text = self.narrator.bank_action(row.action) + &self.narrator.guard(row);
            let entry = Entry::BankRule(table.name, position);
            AnyRow { entry, text, guard: guard_of(row), rules, functions }
        };
        table.rows.iter().enumerate().map(row).collect()
    }

    pub(super) fn all_rows(&self) -> Vec<AnyRow<'r>> {
        let rules = &self.target.rules;
        let steps = distinct(&rules.legality).flat_map(|table| self.steps(table));
        steps.chain(distinct(&rules.banks).flat_map(|table| self.bank_rows(table))).collect()
    }

    /// Those of a combine of several stages come more than once.
    pub(super) fn all_rules(&self) -> impl Iterator<Item = &'r Rule<'r>> {
        let rules = &self.target.rules;
        let combines = rules.combiners.iter().flat_map(|stage| distinct(&stage.1));
        combines.chain(rules.expansions.iter().map(|each| each.1)).chain(distinct(&rules.selection))
    }

    /// Calls `visit` with all that each rule and row mentions, and with each feature that it
    /// requires as if it asked for that.
    pub(super) fn mentions(&self, mut visit: impl FnMut(Entry<'r>, Mention<'r>)) {
        let asks =
            |requires: &[FeatureId]| Vec::from_iter(requires.iter().map(|&id| Expr::Has(id)));
        for AnyRow { entry, guard, functions, .. } in self.all_rows() {
            let mut walk = Walk::new(|mention| visit(entry, mention));
            walk.exprs(&asks(guard.requires));
            guard.types.iter().copied().flatten().for_each(|&test| walk.test(test));
            walk.exprs(guard.when);
            functions.into_iter().for_each(|function| walk.function(function));
        }
        for rule in self.all_rules() {
            let mut walk = Walk::new(|mention| visit(Entry::Rule(rule.name), mention));
            walk.exprs(&asks(rule.requires));
            walk.rule(rule);
        }
    }

    /// The rules and rows that have a mention which passes `test`.
    pub(super) fn mentioning(&self, test: impl Fn(Mention<'r>) -> bool) -> BTreeSet<Entry<'r>> {
        let mut entries = BTreeSet::new();
        self.mentions(|entry, mention| entries.extend(test(mention).then_some(entry)));
        entries
    }

    /// A line for each of `entries`, or for the first few.
    pub(super) fn cited(&self, entries: impl IntoIterator<Item = Entry<'r>>) -> Vec<String> {
        let mut lines: Vec<_> = entries.into_iter().map(|e| self.narrator.cite(e)).collect();
        if lines.len() > MAX_CITED + 1 && !self.narrator.in_full {
            let more = lines.split_off(MAX_CITED).len();
            lines.push(format!("and {more} more, which --full lists"));
        }
        lines
    }

    pub(super) fn row_lines(&self, rows: impl IntoIterator<Item = AnyRow<'r>>) -> Vec<String> {
        let line = |row: AnyRow<'r>| format!("{}: {}", self.narrator.cite(row.entry), row.text);
        rows.into_iter().map(line).collect()
    }

    pub(super) fn record(&self, record: Record<'r>, on: Option<&Machine<'r>>) -> Sheet {
        let (name, narrator) = (record.name(), &self.narrator);
        let kinds = [
            ("Combine", "a combine"),
            ("Lowering", "a lowering"),
            ("Expansion", "an expansion"),
            ("Selection", "a selection rule"),
            ("Legality", "a legality table"),
            ("BankRules", "a table of bank rules"),
            ("TypeSet", "a set of types"),
            ("Function", "a function"),
            ("OperandMatcher", "an operand matcher"),
            ("Generation", "a generation"),
        ];
        let kind = kinds.iter().find(|kind| record.is_a(kind.0)).map(|kind| kind.1);
        let mut sheet = Sheet::new(name, kind.unwrap_or("a record"), Some(self.places.of(record)));
        let names = |field| commas(listed(record, field).map(Record::name));
        let rules = &self.target.rules;
        if let Some(rule) = self.all_rules().find(|rule| rule.name == name) {
            sheet.add("stages", names("Stages"));
            self.rule(&mut sheet, rule, on);
        } else if record.is_a("Table") {
            let is_own = |each: &(Record<'r>, _)| each.0 == record;
            let steps =
                rules.legality.iter().filter(|each| each.1.iter().any(is_own)).map(|each| each.0);
            let banks =
                rules.banks.iter().filter(|each| each.1.iter().any(|table| table.0 == record));
            let opcodes = steps.chain(banks.map(|each| each.0)).map(|&opcode| self.cx.name(opcode));
            sheet.add("opcodes", narrator.abridged(opcodes, 24));
            let rows = self.all_rows().into_iter().filter(|row| row.entry.name() == name);
            sheet.list("rows", self.row_lines(rows));
        } else if record.is_a("Function") || record.is_a("OperandMatcher") {
            sheet.add(
                "parameters",
                record.get("Params").map(|dag| dag.to_string()).unwrap_or_default(),
            );
            sheet.add("body", record.get("Body").map(|dag| dag.to_string()).unwrap_or_default());
            let matcher = rules.matchers.iter().filter(|each| each.0 == record);
            let cases = matcher.flat_map(|each| each.1.cases).map(|case| {
                narrator.pattern(case.pattern) + &narrator.guard(&Row::new(()).when(case.when))
            });
            sheet.list("cases", cases);
            let users = self.mentioning(|mention| match mention {
                Mention::Function(function) => function.name == name,
                Mention::Pattern(Pattern::Operand(matcher, _)) => matcher.name == name,
                _ => false,
            });
            sheet.list("used by", self.cited(users));
        } else {
            sheet.add("classes", commas(record.superclasses().map(Record::name)));
            for (field, value) in record.fields().filter(|field| !field.1.is_unset()) {
                sheet.add(field, value.to_string());
            }
        }
        sheet
    }

    fn rule(&self, sheet: &mut Sheet, rule: &'r Rule<'r>, on: Option<&Machine<'r>>) {
        let narrator = &self.narrator;
        sheet.add("matches", narrator.pattern(rule.pattern));
        sheet.add("requires", self.features(rule.requires));
        rule.when.iter().for_each(|&condition| sheet.add("when", narrator.expr(condition)));
        let mut built = BTreeSet::new();
        Walk::new(|mention| built.extend(builds(mention))).expr(rule.body);
        sheet.add("may build", narrator.abridged(built.iter().map(|&id| self.cx.name(id)), 24));
        let lists = |rules: &[&Rule<'_>]| rules.iter().any(|each| each.name == rule.name);
        let rows = self.all_rows().into_iter().filter(|row| lists(row.rules));
        sheet.list("tried by", self.cited(rows.map(|row| row.entry)));
        let copies = self.target.rules.copies.iter().filter(|copy| lists(copy.1.rules));
        sheet.list(
            "tried by",
            copies.map(|copy| format!("{} ({})", copy.0.name(), self.places.of(copy.0))),
        );
        let stages = self.cx.combines.iter().map(|stage| stage.1);
        let mut queues = rule.pattern.opcode().into_iter().flat_map(|opcode| {
            stages
                .clone()
                .map(move |stage| stage.rules(opcode))
                .chain([self.cx.selection.rules(opcode)])
        });
        let earlier =
            queues.find(|queue| lists(queue)).unwrap_or_default().iter().map(|each| each.name);
        sheet.add(
            "tried after",
            narrator.abridged(earlier.take_while(|&name| name != rule.name), 24),
        );
        self.availability(sheet, rule.requires, &[], on);
    }
}

/// The opcodes of which `mention` builds one.
pub(super) fn builds(mention: Mention<'_>) -> Vec<OpcodeId> {
    match mention {
        Mention::Expr(Expr::Build(build)) => [&[build.opcode], build.choices].concat(),
        Mention::Expr(Expr::Stem(stem)) => vec![stem],
        _ => Vec::new(),
    }
}
