//! Finds the manifest that a command is about.

use std::path::{Path, PathBuf};
use std::{env, fs};

use tblgen_lang::{Diagnostic, Error};

use crate::{cannot, unlocated};

const FILE_NAME: &str = "target.toml";
/// The folder in which a project keeps a folder for each target.
const TARGETS: &str = "td";

/// The manifest `given` by its path, its folder or its project, or else the nearest to the current folder.
pub(crate) fn locate(given: Option<&Path>) -> Result<PathBuf, Error> {
    match given {
        Some(folder) if folder.is_dir() => {
            only_manifest_of(folder)?.ok_or_else(|| missing(&format!("in `{}`", folder.display())))
        }
        Some(file) => Ok(file.to_owned()),
        None => search_upward(),
    }
}

fn search_upward() -> Result<PathBuf, Error> {
    let current = env::current_dir().map_err(|cause| cannot("read", Path::new("."), &cause))?;
    let mut folder = PathBuf::new();
    for _ in current.ancestors() {
        match only_manifest_of(&folder)? {
            Some(manifest) => return Ok(manifest),
            None => folder.push(".."),
        }
    }
    Err(missing("in this folder or above"))
}

fn missing(place: &str) -> Error {
    let message = format!("found no {FILE_NAME} or {TARGETS}/*/{FILE_NAME} {place}");
    unlocated(Diagnostic::error(message).help("give the manifest's path as an argument"))
}

fn only_manifest_of(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let mut manifests = manifests_of(folder);
    if manifests.len() < 2 {
        return Ok(manifests.pop());
    }
    let paths: Vec<_> = manifests.iter().map(|path| path.to_string_lossy()).collect();
    let ambiguous = Diagnostic::error("there is more than one target here");
    Err(unlocated(ambiguous.help(format!("name one of {}", paths.join(", ")))))
}

fn manifests_of(folder: &Path) -> Vec<PathBuf> {
    let own = folder.join(FILE_NAME);
    if own.is_file() {
        return vec![own];
    }
    let targets = fs::read_dir(folder.join(TARGETS)).into_iter().flatten().flatten();
    let mut manifests: Vec<_> =
        targets.map(|target| target.path().join(FILE_NAME)).filter(|path| path.is_file()).collect();
    manifests.sort();
    manifests
}
