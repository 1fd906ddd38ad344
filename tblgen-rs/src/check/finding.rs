//! What the lint reports.

use tblgen_lang::{Record, Span, Value};
use tblgen_runtime::OpcodeId;

use super::context::Context;
use super::machines::Machines;
use super::search::{Edge, NodeId, Search, VisitId};
use super::steps::{Branch, Cause, RowId, Stage};
use super::witness::Witness;
pub(crate) use crate::code::Code;
use crate::model::Target;
use crate::prelude;

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) place: Option<Span>,
    /// Further places, and what each has to do with it.
    pub(crate) labels: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) help: Option<String>,
    pub(crate) machines: Machines,
    pub(crate) witness: Option<Witness>,
}

impl Finding {
    pub(crate) fn new(code: Code, message: impl Into<String>, place: Option<Span>) -> Self {
        let (labels, notes, help, machines, witness) = Default::default();
        Self { code, message: message.into(), place, labels, notes, help, machines, witness }
    }
}

/// A row or a rule that refuses some instructions on purpose.
#[derive(Clone, Debug)]
pub(crate) struct Hole {
    pub(crate) reason: String,
    pub(crate) place: Option<Span>,
    /// Where the search met it: a visit, the position of its branch, and the machines that take that.
    pub(crate) meetings: Vec<(VisitId, usize, Machines)>,
}

/// Finds the places and the words for findings.
pub(crate) struct Reporter<'a, 'r> {
    pub(crate) target: &'a Target<'r>,
    pub(crate) cx: &'a Context<'r>,
    pub(crate) search: &'a Search<'r>,
}

impl<'r> Reporter<'_, 'r> {
    /// Where the rule, table or function called `name` is defined.
    pub(crate) fn place_of(&self, name: &str) -> Option<Span> {
        self.target.records.def(name).map(Record::span)
    }

    /// Whether the prelude defines it, rather than the target.
    pub(crate) fn is_library(&self, name: &str) -> bool {
        let sources = self.target.records.sources();
        self.place_of(name).is_some_and(|place| prelude::holds(sources.locate(place).path))
    }

    pub(crate) fn row_record(&self, row: RowId<'_>) -> Option<Record<'r>> {
        let table = self.target.records.def(row.table)?;
        let rows = table.get("Steps").or(table.get("Rules")).and_then(Value::as_list)?;
        rows.into_iter().nth(row.position)?.as_record()
    }

    /// Where a row is written. One that several tables share is placed at the list that names it.
    pub(crate) fn place_of_row(&self, row: RowId<'_>) -> Option<Span> {
        let (table, record) = (self.target.records.def(row.table)?, self.row_record(row)?);
        let list = if table.is_a("Legality") { "Steps" } else { "Rules" };
        Some(if record.is_anonymous() { record.span() } else { table.field_span(list) })
    }

    /// Such as "step 3 of MulLegality".
    pub(crate) fn name_of_row(&self, row: RowId<'_>) -> String {
        let is_step = self.row_record(row).is_some_and(|record| record.is_a("Step"));
        format!("{} {} of {}", if is_step { "step" } else { "rule" }, row.position + 1, row.table)
    }

    pub(crate) fn place_of_cause(&self, cause: &Cause<'_>) -> Option<Span> {
        let of_rule = cause.rule.and_then(|rule| self.place_of(rule.name));
        of_rule.or_else(|| self.place_of_row(cause.row?))
    }

    pub(crate) fn name_of_cause(&self, cause: &Cause<'_>) -> Option<String> {
        cause.rule.map(|rule| rule.name.to_owned()).or(cause.row.map(|row| self.name_of_row(row)))
    }

    /// Where to add what `stage` lacks for `opcode`: at its last table or rule, or else at the opcode.
    pub(crate) fn place_to_add(&self, stage: Stage, opcode: OpcodeId) -> Span {
        let rules = &self.target.rules;
        let last = match stage {
            Stage::Legalize | Stage::Recheck => {
                rules.legality.get(&opcode).and_then(|all| Some(all.last()?.0))
            }
            Stage::Banks => rules.banks.get(&opcode).and_then(|all| Some(all.last()?.0)),
            Stage::Select | Stage::Remake => {
                rules.selection.get(&opcode).and_then(|all| Some(all.last()?.0))
            }
        };
        last.unwrap_or(self.target.instructions.rows[opcode.index()].0).span()
    }

    /// A line for each of `steps`, which says what is met and what takes it on.
    pub(crate) fn show_way(&self, steps: &[(NodeId, &Branch<'r, Edge>)]) -> String {
        let line = |&(node, branch): &(NodeId, &Branch<'r, Edge>)| {
            let cause = self.name_of_cause(&branch.cause).unwrap_or_else(|| "legal".to_owned());
            format!("\n  {}    [{cause}]", self.search[node].shape.show(self.cx))
        };
        steps.iter().map(line).collect()
    }
}

/// Such as "a, b and c". Of a long list, the rest are counted.
pub(crate) fn listing(items: impl Iterator<Item = String>) -> String {
    const SHOWN: usize = 3;
    let mut items: Vec<_> = items.collect();
    if items.len() > SHOWN + 1 {
        let rest = items.drain(SHOWN..).count();
        items.push(format!("{rest} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
