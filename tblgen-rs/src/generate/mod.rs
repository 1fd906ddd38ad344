//! From a manifest to the changes that bring its output folder up to date.
//!
//! `generate` applies those changes and `generate --check` prints them, so the two cannot disagree.

mod change;
mod folder;

use tblgen_lang::Error;

pub(crate) use change::{Change, apply};
use folder::Folder;

use crate::emit;
use crate::load::Loaded;
use crate::model::Target;

/// Writes nothing.
pub(crate) fn plan(loaded: &Loaded, target: &Target<'_>) -> Result<Vec<Change>, Error> {
    let modules = emit::modules(target).map_err(|errors| loaded.invalid(errors))?;
    Folder::read(&loaded.manifest.output, &loaded.manifest.name)?.changes(modules)
}
