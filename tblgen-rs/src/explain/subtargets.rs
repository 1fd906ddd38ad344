//! Features and processors: who has what, and why.

use std::collections::BTreeSet;

use tblgen_lang::{Diagnostic, Record, Value};
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::explain::{Entry, commas};
use tblgen_runtime::{FeatureId, InstrInfo, ProcessorInfo, SubtargetInfo, Trait};

use super::operation::one_of;
use super::sheet::Sheet;
use super::{Explainer, Question};
use crate::check::machines::{Machine, Machines};
use crate::check::walk::Mention;
use crate::model::ids::listed;
use crate::model::subtarget::{Feature, Subtargets};

/// Such as "small with +wide".
pub(super) fn title(machine: &Machine<'_>) -> String {
    let with = if machine.changes.is_empty() { "" } else { " with " };
    format!("{}{with}{}", machine.processor, machine.changes)
}

/// The processor called `name`, with `changes` to its features.
pub(crate) fn select<'r>(
    subtargets: &Subtargets<'r>,
    name: &str,
    changes: &[String],
) -> Result<Machine<'r>, Diagnostic> {
    let processors = subtargets.processors.iter().map(|each| (each.name, each));
    let processor = one_of("processor", name, processors)?;
    let changes = changes.iter().flat_map(|list| list.split(',')).map(str::trim);
    let changes = changes.filter(|change| !change.is_empty()).map(|change| {
        let (sign, name) = match change.strip_prefix('-') {
            Some(name) => ('-', name),
            None => ('+', change.strip_prefix('+').unwrap_or(change)),
        };
        let by_record = subtargets.features.iter().filter(|each| each.record.name() == name);
        let known = subtargets.features.iter().map(|each| (each.name, each.name));
        let known = by_record.map(|each| (name, each.name)).chain(known);
        Ok(format!("{sign}{}", one_of("feature", name, known)?))
    });
    let changes = changes.collect::<Result<Vec<_>, Diagnostic>>()?.join(",");
    let rows: Vec<_> = subtargets.features.iter().map(Feature::row).collect();
    let defaults: Vec<_> = processor.features.iter().collect();
    let processors = [ProcessorInfo::new(processor.name, &defaults)];
    let features = SubtargetInfo::new(&rows, &processors).select(processor.name, &changes);
    let features = features.map_err(|error| Diagnostic::error(error.to_string()))?;
    Ok(Machine { processor: processor.name, changes, features })
}

impl<'r> Explainer<'_, 'r> {
    /// The processor that is asked about. A target's only one need not be named.
    pub(super) fn machine(&self, question: &Question) -> Result<Option<Machine<'r>>, Diagnostic> {
        let processors = &self.target.subtargets.processors;
        let is_processor =
            |name: &&str| processors.iter().any(|each| each.name.eq_ignore_ascii_case(name));
        let only = Some(processors).filter(|all| all.len() == 1 && question.has_operands());
        let own = Some(&*question.name).filter(is_processor);
        match question.cpu.as_deref().or(own).or(only.map(|all| all[0].name)) {
            Some(name) => select(&self.target.subtargets, name, &question.mattr).map(Some),
            None if question.mattr.is_empty() => Ok(None),
            None => {
                Err(Diagnostic::error("--mattr changes a processor's features, so it needs --cpu"))
            }
        }
    }

    pub(super) fn features(&self, features: &[FeatureId]) -> String {
        commas(features.iter().map(|&feature| self.narrator.feature(feature)))
    }

    /// Each processor that is among `machines`, with the mode that it needs for that, if any.
    pub(super) fn who_has(&self, machines: Machines) -> String {
        let mut own: Vec<_> = machines.iter().map(|id| &self.cx.machines[id.index()]).collect();
        own.dedup_by_key(|machine| machine.processor);
        if own.is_empty() { "no processor".to_owned() } else { commas(own.into_iter().map(title)) }
    }

    /// Says who has what needs all of `requires` and none of `unless`, and why `on` does not.
    pub(super) fn availability(
        &self,
        sheet: &mut Sheet,
        requires: &[FeatureId],
        unless: &[FeatureId],
        on: Option<&Machine<'r>>,
    ) {
        let needs = InstrInfo::new("").requires(requires).unless(unless);
        let having = Machines::of(&self.cx.machines, |each| needs.suits(&each.features));
        let who = if having == self.cx.all { "all".to_owned() } else { self.who_has(having) };
        sheet.add("processors", who);
        let Some(on) = on.filter(|on| !needs.suits(&on.features)) else { return };
        let off = requires.iter().filter(|&&id| !on.features.contains(id)).map(|id| (id, "off"));
        let odd =
            off.chain(unless.iter().filter(|&&id| on.features.contains(id)).map(|id| (id, "on")));
        let odd =
            odd.map(|(&id, state)| format!("the feature {} is {state}", self.narrator.feature(id)));
        sheet.add("not on", format!("{}: {}", title(on), commas(odd)));
    }

    /// A processor's record, and then those of its generations, the latest first.
    fn lineage(&self, processor: &str) -> Vec<Record<'r>> {
        let is_own =
            |record: &Record<'r>| record.get("Name").and_then(Value::as_str) == Some(processor);
        let own = self.target.records.instances_of("Processor").into_iter().find(is_own);
        let earlier =
            |record: &Record<'r>| record.get("Generation").or(record.get("Extends"))?.as_record();
        std::iter::successors(own, earlier).collect()
    }

    fn row(&self, feature: FeatureId) -> &Feature<'r> {
        &self.target.subtargets.features[feature.index()]
    }

    fn ids(&self) -> impl Iterator<Item = FeatureId> + Clone + use<> {
        (0..self.target.subtargets.features.len() as u16).map(FeatureId::new)
    }

    /// Whether turning on `feature` turns on `implied`.
    fn leads_to(&self, feature: FeatureId, implied: FeatureId) -> bool {
        let rows: Vec<_> = self.target.subtargets.features.iter().map(Feature::row).collect();
        let mut set = Default::default();
        SubtargetInfo::new(&rows, &[]).enable(&mut set, feature);
        set.contains(implied)
    }

    /// The latest list in `lineage` that turns `feature` on or off, as `is_on` says.
    fn origin(
        &self,
        lineage: &[Record<'r>],
        feature: FeatureId,
        is_on: bool,
    ) -> Option<Origin<'r>> {
        lineage.iter().find_map(|&record| {
            let adds = if record.is_a("Generation") { "Adds" } else { "Features" };
            let find = |field, fits: &dyn Fn(FeatureId) -> bool| {
                let is_listed = |id| listed(record, field).any(|each| each == self.row(id).record);
                let by = [feature]
                    .into_iter()
                    .chain(self.ids())
                    .find(|&id| is_listed(id) && fits(id))?;
                Some(Origin { record, field, by })
            };
            if is_on {
                return find(adds, &|id| self.leads_to(id, feature));
            }
            find("Removes", &|id| self.leads_to(feature, id))
                .or_else(|| find(adds, &|id| self.row(feature).excludes.contains(&id)))
        })
    }

    fn show_origin(&self, origin: &Origin<'r>) -> String {
        let verb = if origin.field == "Removes" { "removed" } else { "added" };
        let place = self.places.at(origin.record.field_span(origin.field));
        format!("{verb} by {} ({place})", origin.record.name())
    }

    pub(super) fn feature(&self, id: FeatureId, on: Option<&Machine<'r>>) -> Sheet {
        let (cx, feature) = (self.cx, self.row(id));
        let kind = format!("the feature `{}`", feature.name);
        let mut sheet =
            Sheet::new(feature.record.name(), &kind, Some(self.places.of(feature.record)));
        sheet.add("means", feature.description);
        let others = |list: for<'f> fn(&'f Feature<'r>) -> &'f [FeatureId]| {
            self.features(&Vec::from_iter(
                self.ids().filter(|&other| list(self.row(other)).contains(&id)),
            ))
        };
        sheet.add("implies", self.features(&feature.implies));
        sheet.add("implied by", others(|other| &other.implies));
        sheet.add("requires", self.features(&feature.requires));
        sheet.add("required by", others(|other| &other.requires));
        sheet.add("excludes", self.features(&feature.excludes));

        // The processors, grouped by whether they have it and why.
        let mut groups: Vec<((bool, String), Vec<&str>)> = Vec::new();
        for machine in cx.machines.iter().filter(|machine| machine.changes.is_empty()) {
            let is_on = machine.features.contains(id);
            let why = self.origin(&self.lineage(machine.processor), id, is_on).map(|origin| {
                let (by, shown) = (self.narrator.feature(origin.by), self.show_origin(&origin));
                match origin.field {
                    _ if origin.by == id => format!(": {shown}"),
                    _ if is_on => format!(": implied by {by}, which is {shown}"),
                    "Removes" => format!(": it implies {by}, which is {shown}"),
                    _ => format!(": excluded by {by}, which is {shown}"),
                }
            });
            let key = (!is_on, why.unwrap_or_default());
            match groups.iter_mut().find(|group| group.0 == key) {
                Some(group) => group.1.push(machine.processor),
                None => groups.push((key, vec![machine.processor])),
            }
        }
        groups.sort_by_key(|group| group.0.0);
        for ((is_off, why), processors) in groups {
            sheet.list(if is_off { "off for" } else { "on for" }, [commas(processors) + &why]);
        }
        if let Some(on) = on {
            sheet.add(
                "here",
                format!(
                    "{} for {}",
                    if on.features.contains(id) { "on" } else { "off" },
                    title(on)
                ),
            );
        }

        let opcodes = |test: &dyn Fn(&InstrInfo<'_>) -> bool| {
            self.narrator
                .abridged(cx.opcodes.iter().filter(|info| test(info)).map(|info| info.name), 16)
        };
        let needs = |info: &InstrInfo<'_>| info.requires.contains(&id);
        sheet.add("intrinsics", opcodes(&|info| needs(info) && info.has(Trait::Intrinsic)));
        sheet.add("instructions", opcodes(&|info| needs(info) && !info.has(Trait::Intrinsic)));
        sheet.add("takes away", opcodes(&|info| info.unless.contains(&id)));
        sheet.add("literals in", opcodes(&|info| info.literal_requires.contains(&id)));
        let limits = self.target.instructions.read_limits.iter();
        sheet.add(
            "raises",
            commas(limits.filter(|each| each.1.raised_by.contains(&id)).map(|each| each.0.name())),
        );
        let varied = self.target.registers.classes.iter().filter(|class| {
            class
                .variants
                .iter()
                .any(|v| v.requires.iter().chain(&v.unless).any(|&r| r == feature.record))
        });
        sheet.add("changes classes", self.narrator.abridged(varied.map(|class| &class.name), 16));
        let rows = self.all_rows().into_iter().filter(|row| row.guard.requires.contains(&id));
        let rules = self.all_rules().filter(|rule| rule.requires.contains(&id));
        let mut gated: Vec<_> = rows.map(|row| row.entry).collect();
        gated.extend(BTreeSet::from_iter(rules.map(|rule| Entry::Rule(rule.name))));
        let mut testing =
            self.mentioning(|each| matches!(each, Mention::Expr(Expr::Has(own)) if own == id));
        testing.retain(|entry| !gated.contains(entry));
        sheet.list("turns on", self.cited(gated));
        sheet.list("tested by", self.cited(testing));
        sheet
    }

    pub(super) fn processor(
        &self,
        position: usize,
        changes: &[String],
    ) -> Result<Sheet, Diagnostic> {
        let processor = &self.target.subtargets.processors[position];
        let (machine, lineage) = (
            select(&self.target.subtargets, processor.name, changes)?,
            self.lineage(processor.name),
        );
        let (features, place) = (machine.features, lineage.first().map(|&own| self.places.of(own)));
        let mut sheet = Sheet::new(&title(&machine), "a processor", place);
        let generations: Vec<_> = lineage.iter().skip(1).map(|each| each.name()).collect();
        sheet.add("generation", generations.join(", after "));
        let origins: Vec<_> = (self.ids())
            .filter(|&id| features.contains(id) == processor.features.contains(id))
            .filter_map(|id| Some((id, self.origin(&lineage, id, features.contains(id))?)))
            .collect();
        let fields = [("has", "Features"), ("has", "Adds"), ("has lost", "Removes")];
        for (label, field) in fields {
            for &record in &lineage {
                let own = origins.iter().filter(|(id, origin)| {
                    (origin.record, origin.field) == (record, field)
                        && features.contains(*id) == (field != "Removes")
                });
                let Some((_, origin)) = own.clone().next() else { continue };
                let ids: Vec<_> = own.map(|each| each.0).collect();
                sheet.add(label, format!("{}: {}", self.show_origin(origin), self.features(&ids)));
            }
        }
        let those = |test: &dyn Fn(FeatureId) -> bool| {
            self.features(&Vec::from_iter(self.ids().filter(|&id| test(id))))
        };
        sheet.add(
            "turned on",
            those(&|id| features.contains(id) && !processor.features.contains(id)),
        );
        sheet.add(
            "turned off",
            those(&|id| !features.contains(id) && processor.features.contains(id)),
        );
        sheet.add("lacks", those(&|id| !features.contains(id)));
        let modes = self.cx.machines.iter().filter(|each| each.processor == processor.name);
        let modes = modes.map(|each| &*each.changes).filter(|changes| !changes.is_empty());
        sheet.add("modes", modes.collect::<Vec<_>>().join("; "));
        let rows = self.target.instructions.rows.iter();
        let own = rows.filter(|row| !self.places.of(row.0).file.starts_with("prelude/"));
        let own: Vec<_> = own.map(|row| &row.1).collect();
        let count = |test: &dyn Fn(&InstrInfo<'_>) -> bool| {
            let all = own.iter().copied().filter(|info| test(info));
            let has = |info: &&InstrInfo<'_>| {
                info.suits(&features)
                    && !info.replaced_by.iter().any(|&form| self.cx.info(form).suits(&features))
            };
            format!("{} of {}", all.clone().filter(has).count(), all.count())
        };
        sheet.add("instructions", count(&|info| !info.has(Trait::Generic)));
        sheet.add("intrinsics", count(&|info| info.has(Trait::Intrinsic)));
        Ok(sheet)
    }
}

/// A list that decides about a feature, and the item of it that does.
struct Origin<'r> {
    record: Record<'r>,
    field: &'static str,
    by: FeatureId,
}
