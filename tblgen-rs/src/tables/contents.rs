//! What each opcode's rules and tables hold, to tell which of them differ between two descriptions.

use std::collections::{BTreeMap, BTreeSet};

use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::{BankAction, Expr, Function, Place, Row, Rule, Step, Table};

use crate::check::context::Context;
use crate::check::walk::{Mention, Walk};
use crate::model::Target;

/// Where two sets of tables differ.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The rules and tables that have been added, removed, changed or moved.
    pub names: BTreeSet<&'static str>,
    /// The opcodes that those are about.
    pub opcodes: BTreeSet<OpcodeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Rule(&'static Rule<'static>),
    Steps(&'static Table<'static, Step<'static>>),
    Banks(&'static Table<'static, BankAction<'static>>),
    Merge(&'static Function<'static>),
}

impl Item {
    fn name(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.name,
            Self::Steps(table) => table.name,
            Self::Banks(table) => table.name,
            Self::Merge(function) => function.name,
        }
    }

    fn expansions(self) -> Vec<&'static Rule<'static>> {
        let of_step = |row: &Row<'static, Step<'static>>| match row.action {
            Step::Expand(rules) | Step::Prefer(rules) => rules,
            _ => &[],
        };
        let of_banks = |row: &Row<'static, BankAction<'static>>| match row.action {
            BankAction::Lower(rules) => rules,
            _ => &[],
        };
        match self {
            Self::Steps(table) => table.rows.iter().flat_map(of_step).copied().collect(),
            Self::Banks(table) => table.rows.iter().flat_map(of_banks).copied().collect(),
            Self::Rule(_) | Self::Merge(_) => Vec::new(),
        }
    }

    fn walk(self, walk: &mut Walk<'static, impl FnMut(Mention<'static>)>) {
        let (mut conditions, mut functions) = (Vec::new(), Vec::new());
        match self {
            Self::Rule(rule) => walk.rule(rule),
            Self::Merge(function) => functions.push(function),
            Self::Steps(table) => {
                for row in table.rows {
                    conditions.push((row.types, row.when));
                    if let Step::Change(.., change) = row.action {
                        functions.push(change);
                    }
                }
            }
            Self::Banks(table) => {
                for row in table.rows {
                    conditions.push((row.types, row.when));
                    if let BankAction::Place(_, places) = row.action {
                        functions.extend(places.iter().filter_map(|place| match *place {
                            Place::Looped(_, function) => Some(function),
                            _ => None,
                        }));
                    }
                }
            }
        }
        for (types, when) in conditions {
            types.iter().copied().flatten().for_each(|&test| walk.test(test));
            walk.exprs(when);
        }
        functions.into_iter().for_each(|function| walk.function(function));
    }
}

/// The bodies of the functions that `items` call, by name.
fn functions<'i>(
    items: impl IntoIterator<Item = &'i Item>,
) -> BTreeMap<&'static str, Expr<'static>> {
    let mut bodies = BTreeMap::new();
    let mut walk = Walk::new(|mention| {
        if let Mention::Function(function) = mention {
            bodies.insert(function.name, function.body);
        }
    });
    items.into_iter().for_each(|item| item.walk(&mut walk));
    bodies
}

/// For each opcode, its rules and tables in the order in which they are met.
pub(super) struct Contents(BTreeMap<OpcodeId, Vec<Item>>);

impl Contents {
    pub(super) fn new(target: &Target<'static>, cx: &Context<'static>) -> Self {
        let mut contents = BTreeMap::<_, Vec<_>>::new();
        let mut add = |opcode, item: Item| {
            let items = contents.entry(opcode).or_default();
            items.push(item);
            items.extend(item.expansions().into_iter().map(Item::Rule));
        };
        let rules = &target.rules;
        for (&opcode, rules) in rules.combiners.iter().flat_map(|s| &s.1).chain(&rules.selection) {
            rules.iter().for_each(|rule| add(opcode, Item::Rule(rule.1)));
        }
        for (&opcode, tables) in &rules.legality {
            tables.iter().for_each(|table| add(opcode, Item::Steps(table.1)));
        }
        for (&opcode, tables) in &rules.banks {
            tables.iter().for_each(|table| add(opcode, Item::Banks(table.1)));
        }
        let copies = rules.copies.iter().flat_map(|copy| copy.1.rules);
        copies.for_each(|&rule| add(cx.generic("COPY"), Item::Rule(rule)));
        rules.merges.iter().for_each(|each| add(cx.generic("G_PHI"), Item::Merge(each.1.merge)));
        Self(contents)
    }

    fn by_name(&self) -> BTreeMap<&'static str, Item> {
        self.0.values().flatten().map(|&item| (item.name(), item)).collect()
    }

    pub(super) fn changes(&self, other: &Self) -> Changes {
        let (old, new) = (self.by_name(), other.by_name());
        // Functions are equal if their names are, so their bodies are compared apart.
        let (mut edited, bodies) = (functions(old.values()), functions(new.values()));
        edited.retain(|name, body| bodies.get(name) != Some(body));
        let calls_edited = |item| {
            !edited.is_empty() && functions([item]).keys().any(|name| edited.contains_key(name))
        };
        let differs = |&(name, item): &(_, _)| new.get(name) != Some(item) || calls_edited(item);
        let names = old.iter().filter(differs).map(|each| *each.0).collect();
        let mut changes = Changes { names, opcodes: BTreeSet::new() };
        let mut moved = BTreeSet::new();
        for &opcode in self.0.keys().chain(other.0.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [self, other].map(|side| side.neighbours(opcode));
            if old != new || old.iter().any(|pair| changes.names.contains(pair.1)) {
                changes.opcodes.insert(opcode);
            }
            moved.extend(old.symmetric_difference(&new).map(|pair| pair.1));
        }
        changes.names.extend(moved);
        changes
    }

    /// The name of each of an opcode's items, after that of the one before it.
    fn neighbours(&self, opcode: OpcodeId) -> BTreeSet<(&'static str, &'static str)> {
        let names = self.0.get(&opcode).into_iter().flatten().map(|item| item.name());
        [""].into_iter().chain(names.clone()).zip(names).collect()
    }
}
