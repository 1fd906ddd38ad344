//! A manifest's `files`: actions that share its one evaluation.

use std::path::Path;

use serde::Deserialize;
use tblgen_lang::{Diagnostic, Span};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue, ValueDeserializer};

use super::{Reader, example, toml_error};
use crate::Job;
use crate::action::{Options, ROWS, Row};

const KEY: &str = "files";
const ACTION: &str = "action";

/// A file of the output folder, and what makes it.
pub(crate) struct Request {
    pub(crate) name: String,
    /// In [`Manifest::text`](super::Manifest::text).
    pub(crate) span: Span,
    pub(crate) job: Job,
}

impl<'t> Reader<'t> {
    pub(super) fn files(&mut self, folder: &Path) -> Vec<Request> {
        let Some(files) = self.table.get(KEY).cloned() else { return Vec::new() };
        let Some(table) = files.get_ref().as_table() else {
            self.errors.push(self.error_at(&files, "expected a table").help(example(KEY)));
            return Vec::new();
        };
        let mut requests = Vec::new();
        for (name, entry) in table {
            if !is_file_name(name.get_ref()) {
                let rule = "a file's name is letters, digits, `_`, `-` and `.`, with no `.` first";
                self.errors.push(self.error_at(name, rule).help("`output` names its folder"));
            }
            let span = self.file.slice(name.span());
            match self.job(entry, folder) {
                Ok(job) => requests.push(Request { name: name.get_ref().to_string(), span, job }),
                Err(error) => self.errors.push(error),
            }
        }
        requests
    }

    fn job(&self, entry: &Spanned<DeValue<'t>>, folder: &Path) -> Result<Job, Diagnostic> {
        let Some(table) = entry.get_ref().as_table() else {
            return Err(self.error_at(entry, "expected a table").help(example(KEY)));
        };
        let row = match table.get(ACTION) {
            Some(flag) => self.row(flag)?,
            None => (ROWS.iter().find(|row| row.is_an_option() && table.contains_key(row.flag)))
                .ok_or_else(|| self.no_action(entry, table))?,
        };
        let is_known = |key: &str| key == ACTION || row.options.contains(&key);
        if let Some(key) = table.keys().find(|key| !is_known(key.get_ref())) {
            let unknown = format!("`{}` has no option `{}`", row.flag, key.get_ref());
            let known = row.options.iter().chain([&ACTION]);
            return Err(self.error_at(key, unknown).suggest(key.get_ref(), known).help(match row
                .options
            {
                [] => "it has none".to_owned(),
                options => format!("it has {}", options.join(", ")),
            }));
        }
        let options = Options::deserialize(ValueDeserializer::from(entry.clone()));
        let options = options.map_err(|error| toml_error(self.file, &error))?;
        Ok(Job { action: row.action, options: options.within(folder) })
    }

    fn no_action(&self, entry: &Spanned<DeValue<'t>>, table: &DeTable<'t>) -> Diagnostic {
        let known = || ROWS.iter().filter(|row| row.is_an_option()).map(|row| row.flag);
        let error = self.error_at(entry, "this has no `action`");
        let suggest = |error: Diagnostic, key: &Spanned<DeString<'t>>| {
            error.suggest(key.get_ref(), known().chain([ACTION]))
        };
        table.keys().fold(error, suggest).help(example(KEY))
    }

    fn row(&self, flag: &Spanned<DeValue<'t>>) -> Result<&'static Row, Diagnostic> {
        let name =
            flag.get_ref().as_str().ok_or_else(|| self.error_at(flag, "expected a string"))?;
        ROWS.iter().find(|row| row.flag == name).ok_or_else(|| {
            let flags: Vec<_> = ROWS.iter().map(|row| row.flag).collect();
            let unknown = self.error_at(flag, format!("there is no action `{name}`"));
            unknown.suggest(name, &flags).help(format!("the actions are {}", flags.join(", ")))
        })
    }
}

/// Such a name stays in the output folder, and in the comment that opens its file.
fn is_file_name(name: &str) -> bool {
    name.starts_with(|c| c != '.')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'))
}
