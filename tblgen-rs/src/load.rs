//! From a manifest's path to its target, which is where every command about a target starts.

use std::path::Path;

use bumpalo::Bump;
use tblgen_lang::{Diagnostic, Error, Loader, Records};

use crate::check::context::Context;
use crate::code::Code;
use crate::manifest::{self, Manifest};
use crate::model::Target;
use crate::model::rules::signatures;
use crate::prelude::Prelude;

const GENERIC_SIGNATURES: &str = "prelude/signatures/generic.td";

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
    /// The prelude's generic signatures, if the target has types to try them on and does not include
    /// them. They are evaluated apart, so that their names cannot clash with the target's.
    defaults: Option<Records>,
}

impl Loaded {
    /// Reads the given manifest or the nearest, with the prelude in a folder or the embedded one.
    pub(crate) fn read(manifest: Option<&Path>, prelude: Option<&Path>) -> Result<Self, Refusal> {
        let refusal = |code| move |error| Refusal { code, error };
        let manifest = manifest::locate(manifest).and_then(|path| Manifest::read(&path));
        let manifest = manifest.map_err(refusal(Code::Manifest))?;
        let prelude = prelude.map_or_else(|| Ok(Prelude::embedded()), Prelude::read);
        let prelude = prelude.map_err(refusal(Code::Language))?;
        let records = manifest.loader_with(&prelude).load();
        let records =
            records.map_err(|error| manifest.explain(error)).map_err(refusal(Code::Language))?;
        let needs_defaults = !records.instances_of("TypeUniverse").is_empty()
            && !records.included_files().any(|path| path == Path::new(GENERIC_SIGNATURES));
        let defaults = needs_defaults.then(|| {
            let text = format!("include {GENERIC_SIGNATURES:?}");
            prelude.load_core(Loader::new()).text("defaults.td", text).load()
        });
        Ok(Self {
            manifest,
            records,
            defaults: defaults.transpose().map_err(refusal(Code::Language))?,
        })
    }

    pub(crate) fn target<'r>(&'r self, arena: &'r Bump) -> Result<Target<'r>, Refusal> {
        if !self.manifest.tables {
            let none = Diagnostic::error("the manifest says `tables = false`, so it has no rules");
            return Err(Refusal { code: Code::Manifest, error: self.records.error(none) });
        }
        let read = |records: &'r Records| {
            let target = Target::read(&self.manifest.name, &self.manifest.folder, records, arena);
            target.map_err(|errors| Refusal {
                code: Code::Invalid,
                error: records.sources().error(errors),
            })
        };
        let mut target = read(&self.records)?;
        if let Some(defaults) = &self.defaults {
            target.default_signatures = signatures::defaults(&target, &read(defaults)?, arena);
        }
        Ok(target)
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
