//! Features, stems and copies of parts that are declared in ways that mean nothing.

use std::collections::BTreeSet;

use tblgen_lang::Record;
use tblgen_runtime::rules::{Expr, PartCopy};
use tblgen_runtime::{FeatureId, FeatureSet, InstrInfo, OperandKind, Trait};

use super::finding::{Code, Finding, Reporter};
use super::lists::List;
use super::walk::{Mention, Walk};
use crate::model::Target;
use crate::model::registers::Reg;
use crate::model::rules::Defined;

pub(super) fn report<'r>(reporter: &Reporter<'_, 'r>, lists: &[List<'_, 'r>]) -> Vec<Finding> {
    let mut findings = requirements(reporter.target);
    findings.extend(stems(reporter.target));
    findings.extend(stems_in_rules(reporter, lists));
    findings.extend(part_copies(reporter.target));
    findings
}

fn at_field(code: Code, record: Record<'_>, field: &str, message: String) -> Finding {
    Finding::new(code, message, Some(record.field_span(field)))
}

/// Opcodes that no processor could have, whatever features it is given.
fn requirements(target: &Target<'_>) -> Vec<Finding> {
    let features = &target.subtargets.features;
    let name = |id: FeatureId| features[id.index()].record.name();
    let check = |&(record, info): &(Record<'_>, InstrInfo<'_>)| {
        let (mut needed, mut pending) = (FeatureSet::default(), info.requires.to_vec());
        while let Some(next) = pending.pop() {
            if !needed.contains(next) {
                needed.insert(next);
                let feature = &features[next.index()];
                pending.extend(feature.implies.iter().chain(&feature.requires));
            }
        }
        let clash = |id: FeatureId| {
            let rival = features[id.index()].excludes.iter().find(|&&f| needed.contains(f));
            let both = |&rival| {
                format!("both `{}` and `{}`, which are alternatives", name(id), name(rival))
            };
            let is_barred = info.unless.contains(&id);
            is_barred
                .then(|| format!("`{}`, which also takes it away", name(id)))
                .or(rival.map(both))
        };
        let message = format!("`{}` needs {}", info.name, needed.iter().find_map(clash)?);
        Some(at_field(Code::BadRequires, record, "Requires", message))
    };
    target
        .instructions
        .rows
        .iter()
        .filter(|row| !row.1.requires.is_empty())
        .filter_map(check)
        .collect()
}

/// Whether `shape` is an instruction that may be given `stem`.
fn takes(shape: &InstrInfo<'_>, stem: &InstrInfo<'_>) -> bool {
    shape.name.starts_with(stem.stem_of)
        && shape.uses.last().is_some_and(|last| last.kind == OperandKind::Unknown)
}

fn stems(target: &Target<'_>) -> Vec<Finding> {
    let rows = &target.instructions.rows;
    let check = |record: Record<'_>| {
        let stem = &rows[target.instructions.id(record)?.index()].1;
        let first = rows.partition_point(|row| row.1.name < stem.stem_of);
        let mut named = rows[first..].iter().take_while(|row| row.1.name.starts_with(stem.stem_of));
        if !stem.stem_of.is_empty() && named.any(|row| takes(&row.1, stem)) {
            return None;
        }
        let message = format!("`{}` is the stem of no instruction", stem.name);
        let help =
            "`StemOf` is how the names of some instructions start, whose last input is `unknown`";
        Some(Finding {
            help: Some(help.to_owned()),
            ..at_field(Code::BadStem, record, "StemOf", message)
        })
    };
    target.records.instances_of("Stem").into_iter().filter_map(check).collect()
}

/// A stem that is built, or is given to an instruction of another start.
fn stems_in_rules<'r>(reporter: &Reporter<'_, 'r>, lists: &[List<'_, 'r>]) -> Vec<Finding> {
    let cx = reporter.cx;
    let fault = |expr: Expr<'r>| {
        let Expr::Build(build) = expr else { return None };
        let mut built = build.choices.iter().chain([&build.opcode]).map(|&opcode| cx.info(opcode));
        built.find_map(|info| match build.inputs.last() {
            _ if !info.stem_of.is_empty() => {
                Some(format!("builds `{}`, which is only a stem", info.name))
            }
            // A generic instruction only passes it on.
            Some(&Expr::Stem(stem)) if !info.has(Trait::Generic) && !takes(info, cx.info(stem)) => {
                let (name, start) = (cx.name(stem), cx.info(stem).stem_of);
                Some(format!("gives `{}` the stem `{name}`, which is for `{start}...`", info.name))
            }
            _ => None,
        })
    };
    let rules = lists.iter().flat_map(|list| &list.rules).map(|rule| (rule.name, rule.body));
    let functions = reporter.target.rules.functions.iter().map(|each| (each.1.name, each.1.body));
    let mut faults = BTreeSet::new();
    for (name, body) in rules.chain(functions) {
        Walk::shallow(|mention| {
            if let Mention::Expr(expr) = mention {
                faults.extend(fault(expr).map(|fault| (name, fault)));
            }
        })
        .expr(body);
    }
    let describe = |(name, fault)| {
        Finding::new(Code::BadStem, format!("`{name}` {fault}"), reporter.place_of(name))
    };
    faults.into_iter().map(describe).collect()
}

fn part_copies(target: &Target<'_>) -> Vec<Finding> {
    let (model, copies) = (&target.registers, &target.rules.part_copies);
    let check = |(position, &(record, copy)): (usize, &Defined<'_, PartCopy>)| {
        let [part, whole] = [copy.part, copy.whole].map(|class| &model.classes[class.index()]);
        let has_part = |register: &Reg| {
            let subs = &model.registers[register.index()].subs;
            subs.iter().any(|(_, sub)| part.members.contains(sub))
        };
        let (inner, outer) = (&part.name, &whole.name);
        let earlier = copies[..position].iter().find(|other| other.1.part == copy.part);
        let fault = if let Some((other, _)) = earlier {
            format!("`{}` already says which wholes `{inner}` is part of", other.name())
        } else if part.width.default_mode().size >= whole.width.default_mode().size {
            format!("`{inner}` is no narrower than `{outer}`, so it is no part of that")
        } else if part.bank.zip(whole.bank).is_some_and(|(a, b)| a != b) {
            format!("`{inner}` and `{outer}` are in different banks")
        } else if !whole.members.iter().any(has_part) {
            format!("no register of `{outer}` has a part in `{inner}`")
        } else {
            return None;
        };
        Some(Finding::new(Code::BadPartCopy, fault, Some(record.span())))
    };
    copies.iter().enumerate().filter_map(check).collect()
}
