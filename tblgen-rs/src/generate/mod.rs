//! From a manifest to the changes that bring its output folder up to date.
//!
//! `generate` applies those changes and `generate --check` prints them, so the two cannot disagree.

mod change;
mod folder;

use bumpalo::Bump;
use tblgen_lang::{Error, Records};

pub(crate) use change::{Change, apply};
use folder::Folder;

use crate::emit;
use crate::manifest::Manifest;
use crate::model::Target;

/// Writes nothing. `loaded` sees the records first, so that their warnings precede any error.
pub(crate) fn plan(manifest: &Manifest, loaded: impl Fn(&Records)) -> Result<Vec<Change>, Error> {
    let records = manifest.loader().load()?;
    loaded(&records);
    let located = |diagnostics| records.sources().error(diagnostics);
    let arena = Bump::new();
    let target =
        Target::read(&manifest.name, &manifest.folder, &records, &arena).map_err(located)?;
    let modules = emit::modules(&target).map_err(located)?;
    Folder::read(&manifest.output, &manifest.name)?.changes(modules)
}
