//! What the records of a description mean, checked and ready to emit.

mod constraints;
pub(crate) mod forms;
pub(crate) mod ids;
pub(crate) mod instructions;
pub(crate) mod llvm;
pub(crate) mod registers;
pub(crate) mod rules;
pub(crate) mod sets;
pub(crate) mod subtarget;
#[cfg(test)]
mod testing;

use std::path::Path;

use bumpalo::Bump;
use serde::Deserialize;
use tblgen_lang::{Diagnostic, Record, Records};

use ids::Ids;
pub(crate) use ids::is_set;
use instructions::Instructions;
use registers::Registers;
use rules::Rules;
use subtarget::Subtargets;

/// A whole target.
pub(crate) struct Target<'r> {
    pub(crate) name: &'r str,
    /// The folder of the manifest.
    pub(crate) folder: &'r Path,
    pub(crate) records: &'r Records,
    pub(crate) subtargets: Subtargets<'r>,
    pub(crate) registers: Registers<'r>,
    pub(crate) instructions: Instructions<'r>,
    pub(crate) rules: Rules<'r>,
    /// The prelude's, for the generic opcodes that have legality steps but no signature.
    pub(crate) default_signatures: Vec<&'r rules::signatures::Signature<'r>>,
}

impl<'r> Target<'r> {
    pub(crate) fn read(
        name: &'r str,
        folder: &'r Path,
        records: &'r Records,
        arena: &'r Bump,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (subtargets, registers) = both(Subtargets::new(records), Registers::new(records))?;
        let ids = Ids::new(&subtargets, &registers);
        let instructions = Instructions::new(records, &ids, arena)?;
        let rules = Rules::new(records, &ids, &instructions, arena)?;
        let default_signatures = Vec::new();
        Ok(Self {
            name,
            folder,
            records,
            subtargets,
            registers,
            instructions,
            rules,
            default_signatures,
        })
    }

    /// The file that defines `record`, spelled the same on every machine and from every folder.
    pub(crate) fn file_of(&self, record: Record<'_>) -> String {
        let path = self.records.sources().locate(record.span()).path;
        let relative = path.strip_prefix(self.folder).unwrap_or(path);
        if relative.is_absolute() {
            return relative.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        let parts = relative.iter().filter(|&part| part != ".").map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }
}

/// Two independent parts, or the errors of both.
fn both<A, B>(
    a: Result<A, Vec<Diagnostic>>,
    b: Result<B, Vec<Diagnostic>>,
) -> Result<(A, B), Vec<Diagnostic>> {
    match (a, b) {
        (Ok(a), Ok(b)) => Ok((a, b)),
        (a, b) => Err(a.err().into_iter().chain(b.err()).flatten().collect()),
    }
}

/// Each def of `class` with its fields. One that does not fit `T` is reported and left out.
fn read_all<'r, T: Deserialize<'r>>(
    records: &'r Records,
    class: &str,
    errors: &mut Vec<Diagnostic>,
) -> Vec<(Record<'r>, T)> {
    let read = |record: Record<'r>| {
        record.deserialize().map(|fields| (record, fields)).map_err(|error| errors.push(error)).ok()
    };
    records.instances_of(class).into_iter().filter_map(read).collect()
}
