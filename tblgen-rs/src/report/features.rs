//! The features of each generation and processor.

use serde_json::{Value, json};
use tblgen_lang::Record;
use tblgen_runtime::{FeatureId, FeatureSet};

use super::Reporter;

/// A generation or a processor.
struct Column<'r> {
    name: &'r str,
    is_processor: bool,
    /// The generation that it starts from.
    parent: Option<&'r str>,
    features: FeatureSet,
}

fn named<'r>(record: Record<'r>, field: &str) -> Option<&'r str> {
    Some(record.get(field)?.as_record()?.name())
}

impl<'r> Reporter<'_, 'r> {
    pub(super) fn features(&mut self) -> Value {
        let (columns, mut rows) = (self.columns(), Vec::new());
        for (feature, id) in self.target.subtargets.features.iter().zip((0..).map(FeatureId::new)) {
            rows.push(json!({
                "name": feature.record.name(),
                "flag": feature.name,
                "description": feature.description,
                "on": self.sets.add(self.cx.having[id.index()]),
            }));
        }
        let column = |column: &Column<'_>| {
            json!({
                "name": column.name,
                "isProcessor": column.is_processor,
                "parent": column.parent,
                "features": column.features.iter().map(FeatureId::index).collect::<Vec<_>>(),
            })
        };
        json!({ "columns": columns.iter().map(column).collect::<Vec<_>>(), "rows": rows })
    }

    /// Each generation, then its processors, and then the generations that extend it.
    fn columns(&self) -> Vec<Column<'r>> {
        let records = self.target.records.instances_of("Processor");
        let generation_of = |name| {
            let is_own =
                |record: &&Record<'r>| record.get("Name").and_then(|n| n.as_str()) == Some(name);
            named(*records.iter().find(is_own)?, "Generation")
        };
        let defaults = self.cx.machines.iter().filter(|machine| machine.changes.is_empty());
        let processors = defaults.map(|machine| Column {
            name: machine.processor,
            is_processor: true,
            parent: generation_of(machine.processor),
            features: machine.features,
        });
        let generations =
            self.target.subtargets.generations.iter().map(|&(record, features)| Column {
                name: record.name(),
                is_processor: false,
                parent: named(record, "Extends"),
                features,
            });
        let mut left: Vec<_> = processors.chain(generations).collect();
        let mut children = |parent| {
            let mut own: Vec<_> = left.extract_if(.., |each| each.parent == parent).collect();
            own.reverse();
            own
        };
        let (mut pending, mut columns) = (children(None), Vec::new());
        while let Some(column) = pending.pop() {
            if !column.is_processor {
                pending.extend(children(Some(column.name)));
            }
            columns.push(column);
        }
        columns
    }
}
