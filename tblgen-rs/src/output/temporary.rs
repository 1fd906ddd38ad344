//! The files that output is written to before it takes its place.
//!
//! A run that is killed cannot remove its own, so a later run does. Each is locked while its writer
//! lives, which tells the abandoned ones from those of a run in parallel. Where files cannot be
//! locked, none is removed.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use fs4::FileExt;
use tempfile::TempPath;

const PREFIX: &str = ".tblgen-rs-";
const SUFFIX: &str = ".tmp";

/// A new file in `folder`, which is safe from [`sweep`] until it is closed.
pub(super) fn create(folder: &Path) -> io::Result<(File, TempPath)> {
    let create_locked = |path: &Path| {
        let file = File::create_new(path)?;
        _ = FileExt::lock(&file);
        // If a sweep came before the lock, this error makes the builder try another name.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    };
    let file =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create_locked);
    Ok(file?.into_parts())
}

/// Removes what killed runs have left in `folder`. What cannot be removed does no harm.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let is_ours = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        if entry.file_name().to_str().is_some_and(is_ours)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && FileExt::try_lock_shared(&file).is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
