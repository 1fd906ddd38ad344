//! Features, and the generations and processors that have them.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use tblgen_lang::{Diagnostic, Record, RecordId, Records};
use tblgen_runtime::{FeatureId, FeatureInfo, FeatureSet, SubtargetInfo};

use super::read_all;

pub(crate) struct Feature<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) name: &'r str,
    pub(crate) description: &'r str,
    pub(crate) implies: Vec<FeatureId>,
    pub(crate) requires: Vec<FeatureId>,
    pub(crate) excludes: Vec<FeatureId>,
    pub(crate) is_mode: bool,
    pub(crate) is_external: bool,
}

pub(crate) struct Processor<'r> {
    pub(crate) name: &'r str,
    pub(crate) features: FeatureSet,
    pub(crate) tune_features: FeatureSet,
    pub(crate) aliases: Vec<&'r str>,
}

/// A target's features, in the order of their ids, and its processors.
pub(crate) struct Subtargets<'r> {
    pub(crate) features: Vec<Feature<'r>>,
    pub(crate) processors: Vec<Processor<'r>>,
    pub(crate) generations: Vec<(Record<'r>, FeatureSet)>,
}

#[derive(Deserialize)]
struct FeatureFields<'r> {
    name: &'r str,
    desc: &'r str,
    implies: Vec<RecordId>,
    #[serde(default)]
    requires: Vec<RecordId>,
    #[serde(default)]
    is_mode: bool,
    #[serde(default)]
    is_external: bool,
}

#[derive(Deserialize)]
struct ChoiceFields {
    features: Vec<RecordId>,
}

#[derive(Deserialize)]
struct GenerationFields {
    extends: Option<RecordId>,
    removes: Vec<RecordId>,
    adds: Vec<RecordId>,
}

#[derive(Deserialize)]
struct ProcessorFields<'r> {
    name: &'r str,
    generation: Option<RecordId>,
    #[serde(default)]
    removes: Vec<RecordId>,
    features: Vec<RecordId>,
    #[serde(default)]
    tune_features: Vec<RecordId>,
}

#[derive(Deserialize)]
struct AliasFields<'r> {
    name: &'r str,
    /// The name of the processor.
    alias: &'r str,
}

impl<'r> Subtargets<'r> {
    pub(crate) fn new(records: &'r Records) -> Result<Self, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let features = read_all::<FeatureFields>(records, "SubtargetFeature", &mut errors);
        let choices = read_all::<ChoiceFields>(records, "FeatureChoice", &mut errors);
        let generations = read_all::<GenerationFields>(records, "Generation", &mut errors);
        let processors = read_all::<ProcessorFields>(records, "Processor", &mut errors);
        let aliases = read_all::<AliasFields>(records, "ProcessorAlias", &mut errors);
        if let Some((record, _)) = features.get(FeatureSet::CAPACITY) {
            let message = format!("a target has at most {} features", FeatureSet::CAPACITY);
            errors.push(record.error(message));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        // A feature without a name is one that only processors and other features turn on.
        let named = features.iter().map(|(r, f)| (*r, f.name)).filter(|(_, name)| !name.is_empty());
        check_names("feature", named, &mut errors);
        let named = processors.iter().map(|(r, p)| (*r, p.name));
        check_names(
            "processor",
            named.chain(aliases.iter().map(|(r, a)| (*r, a.name))),
            &mut errors,
        );

        let ids = (features.iter().zip(0..))
            .map(|((record, _), index)| (record.id(), FeatureId::new(index)))
            .collect();
        let features = link_features(features, &choices, &ids);
        let rows: Vec<_> = features.iter().map(Feature::row).collect();
        let info = SubtargetInfo::new(&rows, &[]);
        let mut resolver = Resolver { info, features: &features, ids: &ids, errors };
        let sets = resolver.generations(&generations);
        let mut processors: Vec<_> = (processors.iter())
            .map(|(record, fields)| resolver.processor(*record, fields, &sets, &choices))
            .collect();
        let mut errors = resolver.errors;
        for (record, AliasFields { name, alias }) in aliases {
            match processors.iter_mut().find(|processor| processor.name == alias) {
                Some(processor) => processor.aliases.push(name),
                None => errors.push(record.error(format!("there is no processor `{alias}`"))),
            }
        }
        let generations = generations.iter().map(|each| (each.0, sets[&each.0.id()])).collect();
        if errors.is_empty() { Ok(Self { features, processors, generations }) } else { Err(errors) }
    }
}

impl Feature<'_> {
    pub(crate) fn row(&self) -> FeatureInfo<'_> {
        let row = FeatureInfo::new(self.name).implies(&self.implies);
        row.requires(&self.requires).excludes(&self.excludes)
    }
}

type FeatureIds = FxHashMap<RecordId, FeatureId>;

/// Reports the names that a command line could not spell, or could not tell apart.
fn check_names<'r>(
    what: &str,
    named: impl Iterator<Item = (Record<'r>, &'r str)>,
    errors: &mut Vec<Diagnostic>,
) {
    let mut taken = FxHashMap::default();
    for (record, name) in named {
        let separates = |c: char| c == ',' || c.is_whitespace();
        if name.is_empty() || name.starts_with(['+', '-']) || name.contains(separates) {
            let error = record.error(format!("{name:?} cannot be the name of a {what}"));
            errors.push(error.help("a name has no commas or spaces, and no sign in front"));
        } else if let Some(first) = taken.insert(name, record) {
            let error = record.error(format!("two {what}s are called `{name}`"));
            errors.push(error.label(first.span(), "the other one"));
        }
    }
}

fn link_features<'r>(
    features: Vec<(Record<'r>, FeatureFields<'r>)>,
    choices: &[(Record<'r>, ChoiceFields)],
    ids: &FeatureIds,
) -> Vec<Feature<'r>> {
    let link = |list: &[RecordId]| list.iter().filter_map(|id| ids.get(id).copied()).collect();
    let feature = |(record, fields): (Record<'r>, FeatureFields<'r>)| {
        let choices = choices.iter().map(|(_, choice)| &choice.features);
        let others = choices.filter(|choice| choice.contains(&record.id())).flatten();
        let others: Vec<_> = others.copied().filter(|&other| other != record.id()).collect();
        Feature {
            record,
            name: fields.name,
            description: fields.desc,
            implies: link(&fields.implies),
            requires: link(&fields.requires),
            excludes: link(&others),
            is_mode: fields.is_mode,
            is_external: fields.is_external,
        }
    };
    features.into_iter().map(feature).collect()
}

/// Works out feature sets with the same lookups that apply a user's feature string.
struct Resolver<'a, 'r> {
    info: SubtargetInfo<'a>,
    features: &'a [Feature<'r>],
    ids: &'a FeatureIds,
    errors: Vec<Diagnostic>,
}

impl<'r> Resolver<'_, 'r> {
    fn generations(
        &mut self,
        generations: &[(Record<'r>, GenerationFields)],
    ) -> FxHashMap<RecordId, FeatureSet> {
        let by_id: FxHashMap<_, _> =
            generations.iter().map(|entry| (entry.0.id(), entry)).collect();
        let mut sets = FxHashMap::default();
        let mut visited = FxHashSet::default();
        for generation in generations {
            let mut lineage = Vec::new();
            let mut next = Some(generation);
            while let Some(entry) = next.filter(|(record, _)| visited.insert(record.id())) {
                lineage.push(entry);
                next = entry.1.extends.and_then(|id| by_id.get(&id).copied());
            }
            let mut set = FeatureSet::default();
            if let Some((ancestor, _)) = next {
                match sets.get(&ancestor.id()) {
                    Some(&inherited) => set = inherited,
                    None => {
                        let message = format!("`{}` extends itself", ancestor.name());
                        self.errors.push(ancestor.field_error("Extends", message));
                    }
                }
            }
            for (record, fields) in lineage.into_iter().rev() {
                self.change(&mut set, *record, &fields.removes, ("Adds", &fields.adds));
                sets.insert(record.id(), set);
            }
        }
        sets
    }

    fn processor(
        &mut self,
        record: Record<'r>,
        fields: &ProcessorFields<'r>,
        generations: &FxHashMap<RecordId, FeatureSet>,
        choices: &[(Record<'r>, ChoiceFields)],
    ) -> Processor<'r> {
        let name = fields.name;
        let inherited = fields.generation.and_then(|id| generations.get(&id));
        let mut features = inherited.copied().unwrap_or_default();
        self.change(&mut features, record, &fields.removes, ("Features", &fields.features));
        if let Some((feature, missing)) = self.info.unmet_requirement(&features) {
            let (feature, missing) = (self.record(feature), self.record(missing).name());
            let error =
                record.error(format!("`{name}` has `{}` but not `{missing}`", feature.name()));
            self.errors.push(error.label(feature.field_span("Requires"), "required here"));
        }
        for (choice, fields) in choices {
            if !self.linked(&fields.features).any(|feature| features.contains(feature)) {
                let message = format!("`{name}` has none of the features of `{}`", choice.name());
                self.errors.push(record.error(message).label(choice.span(), "one must be on"));
            }
        }
        let mut tune_features = FeatureSet::default();
        self.change(&mut tune_features, record, &[], ("TuneFeatures", &fields.tune_features));
        Processor { name, features, tune_features, aliases: Vec::new() }
    }

    fn change(
        &mut self,
        set: &mut FeatureSet,
        record: Record<'r>,
        removes: &[RecordId],
        (adds_field, adds): (&str, &[RecordId]),
    ) {
        let inherited = *set;
        for feature in self.linked(removes) {
            if !inherited.contains(feature) {
                let name = self.record(feature).name();
                let message =
                    format!("`{}` removes `{name}`, which it does not inherit", record.name());
                let had = inherited.iter().map(|feature| self.record(feature).name());
                self.errors.push(record.field_error("Removes", message).suggest(name, had));
            }
            self.info.disable(set, feature);
        }
        self.linked(adds).for_each(|feature| self.info.enable(set, feature));
        for lost in self.linked(adds).filter(|&feature| !set.contains(feature)) {
            let name = self.record(lost).name();
            let message =
                format!("`{}` adds both `{name}` and a feature that excludes it", record.name());
            self.errors.push(record.field_error(adds_field, message));
        }
    }

    fn record(&self, feature: FeatureId) -> Record<'r> {
        self.features[feature.index()].record
    }

    fn linked(&self, list: &[RecordId]) -> std::vec::IntoIter<FeatureId> {
        list.iter().filter_map(|id| self.ids.get(id).copied()).collect::<Vec<_>>().into_iter()
    }
}

#[cfg(test)]
mod tests;
