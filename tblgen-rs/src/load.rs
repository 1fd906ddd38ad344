//! From a manifest's path to its target, which is where every command about a target starts.

use std::path::Path;

use bumpalo::Bump;
use tblgen_lang::{Diagnostic, Error, Records};

use crate::check::context::Context;
use crate::code::Code;
use crate::manifest::{self, Manifest};
use crate::model::Target;
use crate::prelude::Prelude;

/// Why a target cannot be read.
pub(crate) struct Refusal {
    /// For those of the diagnostics that have no code of their own.
    pub(crate) code: Code,
    pub(crate) error: Error,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.error
    }
}

/// A manifest, and the records of its sources.
pub(crate) struct Loaded {
    pub(crate) manifest: Manifest,
    pub(crate) records: Records,
}

impl Loaded {
    /// Reads the given manifest or the nearest, with the prelude in a folder or the embedded one.
    pub(crate) fn read(manifest: Option<&Path>, prelude: Option<&Path>) -> Result<Self, Refusal> {
        let refusal = |code| move |error| Refusal { code, error };
        let manifest = manifest::locate(manifest).and_then(|path| Manifest::read(&path));
        let manifest = manifest.map_err(refusal(Code::Manifest))?;
        let prelude = prelude.map_or_else(|| Ok(Prelude::embedded()), Prelude::read);
        let records = prelude.and_then(|prelude| manifest.loader_with(&prelude).load());
        let records = records.map_err(|error| manifest.explain(error));
        Ok(Self { records: records.map_err(refusal(Code::Language))?, manifest })
    }

    pub(crate) fn target<'r>(&'r self, arena: &'r Bump) -> Result<Target<'r>, Refusal> {
        let Self { manifest, records } = self;
        if !manifest.tables {
            let none = Diagnostic::error("the manifest says `tables = false`, so it has no rules");
            return Err(Refusal { code: Code::Manifest, error: records.error(none) });
        }
        Target::read(&manifest.name, &manifest.folder, records, arena)
            .map_err(|errors| self.invalid(errors))
    }

    pub(crate) fn context<'r>(
        &self,
        target: &Target<'r>,
        arena: &'r Bump,
    ) -> Result<Context<'r>, Refusal> {
        Context::new(target, arena).map_err(|error| self.invalid(vec![error]))
    }

    pub(crate) fn invalid(&self, errors: Vec<Diagnostic>) -> Refusal {
        Refusal { code: Code::Invalid, error: self.records.sources().error(errors) }
    }
}
