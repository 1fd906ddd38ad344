//! The file of each stage: its index by opcode, and what the index refers to.

use tblgen_runtime::rules::{BankAction, Place, Row, Rule, Step, Table};

use super::File;
use super::spelling::{Speller, static_name};
use crate::emit::{Expr, text};
use crate::model::Target;
use crate::model::rules::ByOpcode;

/// The file in which no opcode can get a second entry, so that its index needs no room for one.
const MEANINGS: &str = "meanings";

pub(super) fn legality<'a, 'r>(target: &'a Target<'r>) -> File<'a, 'r> {
    let mut file = File::new(target, "legality", "What is legal, and what to do about the rest.");
    let index = index(&mut file, &target.rules.legality, "Table<Step>", |s, t| table(s, t, step));
    let doc = "The legality steps of every opcode.".to_owned();
    file.export("Legality", doc, "Legality", Expr::call("Legality::new", [index]));
    file
}

pub(super) fn banks<'a, 'r>(target: &'a Target<'r>) -> File<'a, 'r> {
    let mut file = File::new(target, "banks", "Which bank each operand goes in.");
    let index =
        index(&mut file, &target.rules.banks, "Table<BankAction>", |s, t| table(s, t, bank_action));
    let doc = "The bank rules of every opcode.".to_owned();
    let rules = Expr::call("BankRules::new", [index]);
    let rules = file.speller.set(rules, "merges", &target.rules.merges, |speller, (_, merge)| {
        let args = [speller.bank(merge.bank), speller.shared(merge.merge.name)];
        Expr::call(speller.rules("LaneMerge::new"), args)
    });
    file.export("BankRules", doc, "BankRules", rules);
    file
}

pub(super) fn combines<'a, 'r>(target: &'a Target<'r>) -> File<'a, 'r> {
    let mut file = File::new(target, "combines", "Optimisations of generic instructions.");
    for (stage, rules) in &target.rules.combiners {
        let doc = format!("The combines of the stage {}.", text::code(stage.name()));
        let rules = rule_set(&mut file, rules);
        file.export(stage.name(), doc, "RuleSet", rules);
    }
    file
}

pub(super) fn selection<'a, 'r>(target: &'a Target<'r>) -> File<'a, 'r> {
    let mut file = File::new(target, "selection", "The target's instructions for generic ones.");
    let rules = rule_set(&mut file, &target.rules.selection);
    let speller = &mut file.speller;
    let copies = Expr::rows(target.rules.copies.iter().map(|&(record, copy)| {
        let args =
            [speller.bank(copy.from), speller.bank(copy.to), expansions(speller, copy.rules)];
        Expr::call(speller.rules("CrossCopy::new"), args).comment(&speller.origin(record))
    }));
    let parts = Expr::rows(target.rules.part_copies.iter().map(|&(record, copy)| {
        let args = [copy.part, copy.whole].map(|class| speller.class(class));
        Expr::call(speller.rules("PartCopy::new"), args).comment(&speller.origin(record))
    }));
    let has_parts = !target.rules.part_copies.is_empty();
    let selection = Expr::call("Selection::new", [rules, copies]);
    let selection = selection.method_if(has_parts, "with_part_copies", [parts]);
    let doc = "The selection rules of every opcode, and the copies between banks.".to_owned();
    file.export("Selection", doc, "Selection", selection);
    file
}

pub(super) fn meanings<'a, 'r>(target: &'a Target<'r>) -> File<'a, 'r> {
    let mut file = File::new(target, MEANINGS, "What opcodes compute.");
    let rules = rule_set(&mut file, &target.rules.meanings);
    let doc = "The meaning of every opcode that has one.".to_owned();
    file.export("Meanings", doc, "Meanings", Expr::call("Meanings::new", [rules]));
    file
}

fn rule_set<'r>(file: &mut File<'_, 'r>, rules: &ByOpcode<'r, Rule<'r>>) -> Expr {
    let index = index(file, rules, "Rule", |speller, rule| speller.rule(*rule));
    Expr::call(file.speller.rules("RuleSet::new"), [index])
}

/// Defines each entry as an item of the type `ty`, and gives the index that refers to them.
fn index<'a, 'r, T>(
    file: &mut File<'a, 'r>,
    entries: &ByOpcode<'r, T>,
    ty: &'static str,
    spell: impl Fn(&mut Speller<'a, 'r>, &'r T) -> Expr,
) -> Expr {
    Expr::rows(entries.iter().map(|(&opcode, entries)| {
        let is_alone = file.name == MEANINGS;
        let references = entries.iter().map(|&(record, entry)| {
            file.define(record, "", ty, |speller| spell(speller, entry));
            Expr::atom(format_args!("&{}", static_name(record.name())))
        });
        let references = if is_alone { Expr::slice(references) } else { Expr::rows(references) };
        Expr::tuple([file.speller.opcode(opcode), references])
    }))
}

fn table<'a, 'r, A: Copy>(
    speller: &mut Speller<'a, 'r>,
    table: &Table<'r, A>,
    action: fn(&mut Speller<'a, 'r>, A) -> Expr,
) -> Expr {
    let rows = table.rows.iter().map(|&Row { action: what, requires, types, when, .. }| {
        let row = Expr::call(speller.rules("Row::new"), [action(speller, what)]);
        let row = speller.set(row, "requires", requires, Speller::feature);
        let row = speller.set(row, "types", types, |s, tests| s.slice(tests, Speller::test));
        speller.set(row, "when", when, Speller::expr)
    });
    Expr::call("Table::new", [Expr::string(table.name), Expr::rows(rows)])
}

fn expansions<'r>(speller: &mut Speller<'_, 'r>, rules: &[&'r Rule<'r>]) -> Expr {
    speller.slice(rules, |s, rule| Expr::atom(format_args!("&{}", s.item("expansions", rule.name))))
}

fn step<'r>(speller: &mut Speller<'_, 'r>, step: Step<'r>) -> Expr {
    match step {
        Step::Expand(rules) => Expr::call("Step::Expand", [expansions(speller, rules)]),
        Step::Prefer(rules) => Expr::call("Step::Prefer", [expansions(speller, rules)]),
        Step::Unsupported(reason) => Expr::call("Step::Unsupported", [Expr::string(reason)]),
        Step::Change(how, index, change) => {
            let args = [
                speller.variant("TypeAction", how),
                Expr::atom(index),
                speller.shared(change.name),
            ];
            Expr::call("Step::Change", args)
        }
        // The others hold only numbers.
        _ => Expr::atom(format_args!("Step::{step:?}")),
    }
}

fn bank_action<'r>(speller: &mut Speller<'_, 'r>, action: BankAction<'r>) -> Expr {
    match action {
        BankAction::Map(defs, uses) => {
            Expr::call("BankAction::Map", [defs, uses].map(|b| speller.slice(b, Speller::bank)))
        }
        BankAction::Lower(rules) => Expr::call("BankAction::Lower", [expansions(speller, rules)]),
        BankAction::Unsupported(reason) => {
            Expr::call("BankAction::Unsupported", [Expr::string(reason)])
        }
        BankAction::Place(defs, uses) => {
            let args = [speller.slice(defs, Speller::bank), speller.slice(uses, place)];
            Expr::call("BankAction::Place", args)
        }
        _ => unreachable!("the model makes no other bank action"),
    }
}

fn place<'r>(speller: &mut Speller<'_, 'r>, place: Place<'r>) -> Expr {
    let bank = speller.bank(place.bank());
    let (variant, args) = match place {
        Place::Bank(_) => ("Place::Bank", vec![bank]),
        Place::Promised(_) => ("Place::Promised", vec![bank]),
        Place::Looped(_, build) => ("Place::Looped", vec![bank, speller.shared(build.name)]),
        _ => unreachable!("the model makes no other place"),
    };
    Expr::call(speller.rules(variant), args)
}
