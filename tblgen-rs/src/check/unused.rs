//! What the descriptions define and nothing needs.

use rustc_hash::FxHashSet;
use tblgen_lang::Record;
use tblgen_runtime::rules::{Expr, Pattern};
use tblgen_runtime::{FeatureId, OpcodeId};

use super::finding::{Code, Finding, Reporter, listing};
use super::lists::{List, Tables};
use super::search::Search;
use super::walk::{Mention, Walk};
use crate::model::Target;
use crate::model::rules::signatures::TypeSource;

/// The opcodes that have tables or selection rules, and that the search has not met. Sorted.
pub(crate) fn unsearched(target: &Target<'_>, search: &Search<'_>) -> Vec<OpcodeId> {
    let met = search.nodes.iter().filter(|node| !node.reached.is_empty());
    let met: FxHashSet<_> = met.map(|node| node.shape.opcode).collect();
    let rules = &target.rules;
    let described = rules.legality.keys().chain(rules.banks.keys()).chain(rules.selection.keys());
    let mut opcodes: Vec<_> = described.copied().filter(|opcode| !met.contains(opcode)).collect();
    opcodes.sort();
    opcodes.dedup();
    opcodes
}

/// What some definition mentions.
#[derive(Default)]
struct Mentioned<'r> {
    names: FxHashSet<&'r str>,
    features: FxHashSet<FeatureId>,
}

pub(super) fn report<'r>(
    reporter: &Reporter<'_, 'r>,
    tables: &Tables<'r>,
    lists: &[List<'_, 'r>],
) -> Vec<Finding> {
    let target = reporter.target;
    let mut mentioned = Mentioned::default();
    mentioned.in_rules(reporter, tables);
    mentioned.in_machine(target);
    mentioned.names.extend(lists.iter().flat_map(|list| &list.rules).map(|rule| rule.name));
    let rows = tables.ladders().filter_map(|ladder| reporter.row_record(ladder.last.id));
    mentioned.names.extend(rows.map(Record::name));

    let mut findings = Vec::new();
    for (class, code, fault) in [
        ("Expansion", Code::UnusedRule, "no step, bank rule or copy tries"),
        ("Combine", Code::UnusedRule, "no stage runs"),
        ("Row", Code::UnusedRule, "no table lists"),
        ("Function", Code::UnusedFunction, "nothing uses"),
        ("Hook", Code::UnusedFunction, "nothing calls"),
        ("OperandMatcher", Code::UnusedMatcher, "no pattern uses"),
    ] {
        let is_unused = |record: &Record<'_>| {
            !mentioned.names.contains(record.name())
                && !record.is_anonymous()
                && !reporter.is_library(record.name())
        };
        let unused: Vec<_> =
            target.records.instances_of(class).into_iter().filter(is_unused).collect();
        findings.extend(by_place(unused, code, fault));
    }
    let features = target.subtargets.features.iter().zip((0..).map(FeatureId::new));
    let unused = features.filter(|(feature, id)| {
        !mentioned.features.contains(id) && !feature.is_external && feature.implies.is_empty()
    });
    let help = "if only the backend or a feature string names it, set `IsExternal`";
    let unused = by_place(
        unused.map(|each| each.0.record).collect(),
        Code::UnusedFeature,
        "nothing depends on the feature",
    );
    findings.extend(
        unused.into_iter().map(|finding| Finding { help: Some(help.to_owned()), ..finding }),
    );
    findings
}

/// One finding for all the `records` that one `def` in a loop makes.
fn by_place(mut records: Vec<Record<'_>>, code: Code, fault: &str) -> Vec<Finding> {
    records.sort_by_key(|record| record.span());
    let describe = |same: &[Record<'_>]| {
        let names = listing(same.iter().map(|record| format!("`{}`", record.name())));
        Finding::new(code, format!("{fault} {names}"), Some(same[0].span()))
    };
    records.chunk_by(|a, b| a.span() == b.span()).map(describe).collect()
}

impl<'r> Mentioned<'r> {
    /// What is itself unused counts too, so that only the first cause is reported.
    fn in_rules(&mut self, reporter: &Reporter<'_, 'r>, tables: &Tables<'r>) {
        let (rules, mut required) = (&reporter.target.rules, Vec::<FeatureId>::new());
        let mut walk = Walk::new(|mention| match mention {
            Mention::Function(function) => _ = self.names.insert(function.name),
            Mention::Pattern(Pattern::Operand(matcher, _)) => _ = self.names.insert(matcher.name),
            Mention::Expr(Expr::Has(feature)) => _ = self.features.insert(feature),
            Mention::Expr(Expr::Hook(hook, _)) => {
                self.names.insert(rules.hooks[hook.index()].record.name());
            }
            _ => {}
        });
        let stages = rules.combiners.iter().map(|stage| &stage.1);
        let by_opcode =
            stages.chain([&rules.selection, &rules.meanings]).flat_map(|all| all.values());
        let cases = rules.matchers.iter().flat_map(|matcher| matcher.1.cases);
        for rule in by_opcode.flatten().chain(&rules.expansions).map(|rule| rule.1).chain(cases) {
            walk.rule(rule);
            required.extend(rule.requires);
        }
        rules.functions.iter().for_each(|function| walk.expr(function.1.body));
        rules.merges.iter().for_each(|merge| walk.function(merge.1.merge));
        for row in tables.ladders().map(|ladder| ladder.last.row) {
            required.extend(row.requires);
            row.types.iter().copied().flatten().for_each(|&test| walk.test(test));
            walk.exprs(row.when);
            row.action.functions().into_iter().for_each(|function| walk.function(function));
        }
        for (_, signature) in &rules.signatures {
            required.extend(signature.requires);
            walk.exprs(signature.when);
            for source in signature.types.iter().copied().flatten().chain(signature.accesses) {
                if let TypeSource::Set(function) | TypeSource::Change(function) = *source {
                    walk.function(function);
                }
            }
        }
        self.features.extend(required);
    }

    fn in_machine(&mut self, target: &Target<'r>) {
        for (_, info) in &target.instructions.rows {
            self.features.extend([info.requires, info.unless, info.literal_requires].concat());
        }
        let limits = target.instructions.read_limits.iter();
        self.features.extend(limits.flat_map(|limit| limit.1.raised_by));
        let variants = target.registers.classes.iter().flat_map(|class| &class.variants);
        let of_variants: Vec<_> =
            variants.flat_map(|v| v.requires.iter().chain(&v.unless)).collect();
        for (feature, id) in target.subtargets.features.iter().zip((0..).map(FeatureId::new)) {
            self.features.extend(feature.requires.iter().chain(&feature.excludes));
            self.features.extend(of_variants.contains(&&feature.record).then_some(id));
        }
    }
}
