//! The lists in which the first row or rule that applies wins.

use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::{BankAction, Function, Place, Row, Rule, Step, Table};

use super::logic::{Logic, Term};
use super::steps::RowId;
use crate::model::Target;
use crate::model::rules::ByOpcode;

#[derive(Clone, Copy)]
pub(crate) enum Action<'r> {
    Step(Step<'r>),
    Bank(BankAction<'r>),
}

impl<'r> Action<'r> {
    /// Those that it calls itself: to change a type, or to build a loop.
    pub(crate) fn functions(self) -> Vec<&'r Function<'r>> {
        let looping = |place: &Place<'r>| match *place {
            Place::Looped(_, function) => Some(function),
            _ => None,
        };
        match self {
            Self::Step(Step::Change(_, _, change)) => vec![change],
            Self::Bank(BankAction::Place(_, places)) => places.iter().filter_map(looping).collect(),
            _ => Vec::new(),
        }
    }
}

/// A row, for one opcode of its table.
#[derive(Clone, Copy)]
pub(crate) struct Rung<'r> {
    pub(crate) opcode: OpcodeId,
    pub(crate) id: RowId<'r>,
    pub(crate) row: Row<'r, Action<'r>>,
}

impl<'r> Rung<'r> {
    /// That it decides, unless an earlier row has.
    pub(super) fn formula(&self, logic: &mut Logic<'_, 'r>) -> Term {
        let applies = logic.row(self.opcode, &self.row);
        let Action::Step(step) = self.row.action else { return applies };
        let parts = [applies, logic.has_effect(step)];
        logic.all(&parts)
    }

    /// Whether what it applies to may go on to the next row.
    pub(super) fn passes_on(&self) -> bool {
        matches!(self.row.action, Action::Step(Step::Prefer(_)))
    }

    pub(super) fn refuses(&self) -> bool {
        use Action::{Bank, Step as Legality};
        matches!(self.row.action, Legality(Step::Unsupported(_)) | Bank(BankAction::Unsupported(_)))
    }

    pub(crate) fn rules(&self) -> &'r [&'r Rule<'r>] {
        match self.row.action {
            Action::Step(Step::Expand(rules) | Step::Prefer(rules))
            | Action::Bank(BankAction::Lower(rules)) => rules,
            _ => &[],
        }
    }
}

/// A row after those that are tried before it.
#[derive(Clone, Copy)]
pub(crate) struct Ladder<'a, 'r> {
    pub(super) earlier: &'a [Rung<'r>],
    pub(crate) last: &'a Rung<'r>,
}

impl<'r> Ladder<'_, 'r> {
    /// The earlier rows that keep what they apply to, each with its formula.
    pub(super) fn rivals(self, logic: &mut Logic<'_, 'r>) -> Vec<(RowId<'r>, Term)> {
        let rivals = self.earlier.iter().filter(|rung| !rung.passes_on());
        rivals.map(|rung| (rung.id, rung.formula(logic))).collect()
    }

    /// That the last row decides.
    pub(super) fn formula(self, logic: &mut Logic<'_, 'r>) -> Term {
        let rivals: Vec<_> = self.rivals(logic).into_iter().map(|rival| rival.1).collect();
        let own = self.last.formula(logic);
        logic.without(own, &rivals)
    }
}

/// Rules for one opcode, in the order in which they are tried.
pub(super) struct List<'a, 'r> {
    pub(super) opcode: OpcodeId,
    pub(super) rules: Vec<&'r Rule<'r>>,
    /// The row that names them, if one does.
    pub(super) row: Option<Ladder<'a, 'r>>,
}

impl<'r> List<'_, 'r> {
    /// The rules before `position` that replace whatever they match, each with its formula.
    pub(super) fn rivals(
        &self,
        position: usize,
        logic: &mut Logic<'_, 'r>,
    ) -> Vec<(&'r str, Term)> {
        // A copy stays if what a rule yields for it would still have to be copied.
        let earlier =
            if logic.cx.name(self.opcode) == "COPY" { &[] } else { &self.rules[..position] };
        earlier.iter().map(|rule| (rule.name, logic.rule(rule))).collect()
    }

    /// That the rule at `position` matches, and is offered the root.
    pub(super) fn offered(&self, position: usize, logic: &mut Logic<'_, 'r>) -> Term {
        let row = self.row.map_or(Term::TRUE, |row| row.formula(logic));
        let parts = [logic.rule(self.rules[position]), row];
        logic.all(&parts)
    }
}

/// For each opcode, its legality steps, and its bank rules.
pub(crate) struct Tables<'r>(Vec<Vec<Rung<'r>>>);

impl<'r> Tables<'r> {
    pub(crate) fn new(target: &Target<'r>) -> Self {
        let mut all = rungs(&target.rules.legality, Action::Step);
        all.extend(rungs(&target.rules.banks, Action::Bank));
        Self(all)
    }

    /// Each row, once for each opcode of its table.
    pub(crate) fn ladders(&self) -> impl Iterator<Item = Ladder<'_, 'r>> {
        self.0.iter().flat_map(|rungs| {
            rungs.iter().enumerate().map(|(n, last)| Ladder { earlier: &rungs[..n], last })
        })
    }

    /// Every list of rules that some stage tries.
    pub(super) fn lists(&self, target: &Target<'r>, copy: OpcodeId) -> Vec<List<'_, 'r>> {
        let rules = &target.rules;
        let stages = rules.combiners.iter().map(|stage| &stage.1).chain([&rules.selection]);
        let of_stages = stages.flatten().map(|(&opcode, rules)| List {
            opcode,
            rules: rules.iter().map(|rule| rule.1).collect(),
            row: None,
        });
        let of_copies = (rules.copies.iter()).map(|(_, way)| List {
            opcode: copy,
            rules: way.rules.to_vec(),
            row: None,
        });
        let of_rows = self.ladders().map(|ladder| {
            let opcode = ladder.last.opcode;
            let own = ladder.last.rules().iter().filter(|r| r.pattern.opcode() == Some(opcode));
            List { opcode, rules: own.copied().collect(), row: Some(ladder) }
        });
        of_stages.chain(of_copies).chain(of_rows).filter(|list| !list.rules.is_empty()).collect()
    }
}

fn rungs<'r, A: Copy>(
    index: &ByOpcode<'r, Table<'r, A>>,
    action: fn(A) -> Action<'r>,
) -> Vec<Vec<Rung<'r>>> {
    let of_table = |opcode, table: &'r Table<'r, A>| {
        table.rows.iter().enumerate().map(move |(position, row)| Rung {
            opcode,
            id: RowId { table: table.name, position },
            row: Row::new(action(row.action))
                .requires(row.requires)
                .types(row.types)
                .when(row.when),
        })
    };
    let each = index.iter();
    each.map(|(&opcode, all)| all.iter().flat_map(|t| of_table(opcode, t.1)).collect()).collect()
}
