//! One file that is not as it should be.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::TextDiff;
use tblgen_lang::Error;

use crate::cannot;
use crate::output::{OutputFile, sweep};

/// After this, a diff stays correct but stops looking for the shortest form.
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Change {
    pub(crate) path: PathBuf,
    /// `None` if the file is missing.
    pub(crate) old: Option<Vec<u8>>,
    /// `None` if the file is left over.
    pub(crate) new: Option<Vec<u8>>,
}

impl Change {
    /// The change as a unified diff.
    pub(crate) fn diff(&self) -> String {
        let path = self.path.to_string_lossy();
        let [(old_name, old), (new_name, new)] = [&self.old, &self.new].map(|text| match text {
            Some(text) => (&*path, String::from_utf8_lossy(text)),
            None => ("/dev/null", "".into()),
        });
        let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(&*old, &*new);
        diff.unified_diff().header(old_name, new_name).to_string()
    }
}

/// Writes every new file in full before it replaces any, so a full disk changes nothing. Even
/// with no changes, it clears up after an interrupted run.
pub(crate) fn apply(folder: &Path, changes: &[Change]) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| cannot("create", folder, &cause))?;
    sweep(folder);
    let mut staged = Vec::new();
    for Change { path, new, .. } in changes {
        if let Some(text) = new {
            let file = (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| OutputFile::holding(path, text))
                .and_then(|file| file.sync().map(|()| file));
            staged.push((path, file.map_err(|cause| cannot("write", path, &cause))?));
        }
    }
    for (path, file) in staged {
        file.commit().map_err(|cause| cannot("write", path, &cause))?;
    }
    for Change { path, .. } in changes.iter().filter(|change| change.new.is_none()) {
        fs::remove_file(path).map_err(|cause| cannot("remove", path, &cause))?;
    }
    Ok(())
}
