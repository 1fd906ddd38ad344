//! Where things are written.

use std::path::Path;

use tblgen_lang::{Record, Span};
use tblgen_runtime::rules::explain::{Atlas, Location};

use crate::model::Target;
use crate::model::ids::listed;

/// Spells places the same from whatever folder a command is run in: from the project's root if the
/// target is one of its `td/*`, and else from the manifest's folder.
pub(crate) struct Places<'a, 'r> {
    target: &'a Target<'r>,
    prefix: String,
}

impl<'a, 'r> Places<'a, 'r> {
    pub(crate) fn new(target: &'a Target<'r>) -> Self {
        let folder = Path::new(".").join(target.folder).canonicalize().unwrap_or_default();
        let name =
            folder.file_name().filter(|_| folder.parent().is_some_and(|p| p.ends_with("td")));
        Self {
            target,
            prefix: name.map(|name| format!("td/{}/", name.display())).unwrap_or_default(),
        }
    }

    pub(crate) fn of(&self, record: Record<'_>) -> Location {
        self.at(record.span())
    }

    pub(crate) fn at(&self, span: Span) -> Location {
        let place = self.target.records.sources().locate(span);
        // The prelude is embedded, so it is no file.
        let own = place.path.strip_prefix(self.target.folder).ok().filter(|_| place.path.is_file());
        let file = match own {
            Some(own) => {
                format!("{}{}", self.prefix, own.strip_prefix(".").unwrap_or(own).display())
            }
            None => place.path.display().to_string(),
        };
        Location { file: file.replace(std::path::MAIN_SEPARATOR, "/"), line: place.line }
    }

    pub(crate) fn atlas(&self) -> Atlas {
        let Target { records, subtargets, registers, instructions, .. } = self.target;
        let rule = |record: Record<'_>| (record.name().to_owned(), self.of(record));
        let table = |record: Record<'_>| {
            let rows = listed(record, "Steps").chain(listed(record, "Rules"));
            (record.name().to_owned(), rows.map(|row| self.of(row)).collect())
        };
        let named = |name: &str, record: Record<'_>| (name.to_owned(), record.name().to_owned());
        Atlas {
            rules: records.instances_of("Rule").into_iter().map(rule).collect(),
            rows: records.instances_of("Table").into_iter().map(table).collect(),
            features: subtargets
                .features
                .iter()
                .map(|each| named(each.name, each.record))
                .collect(),
            banks: registers.banks.iter().map(|each| named(each.name, each.record)).collect(),
            opcodes: instructions.rows.iter().map(|each| named(each.1.name, each.0)).collect(),
        }
    }
}
