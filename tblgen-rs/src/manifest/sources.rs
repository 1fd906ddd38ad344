//! Expands the patterns of a manifest's `sources`.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::WalkDir;

/// As in a shell, a wildcard skips hidden names, which is where editors keep their lock files.
const LIKE_A_SHELL: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// The files of each pattern in turn, sorted within a pattern, and each file once.
pub(super) struct Collector<'a> {
    folder: &'a Path,
    manifest: Option<PathBuf>,
    seen: HashSet<PathBuf>,
    files: Vec<PathBuf>,
    /// Those that wildcards have searched.
    folders: Vec<PathBuf>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(folder: &'a Path, manifest: &Path) -> Self {
        let manifest = manifest.canonicalize().ok();
        Self { folder, manifest, seen: HashSet::new(), files: Vec::new(), folders: Vec::new() }
    }

    pub(super) fn add(&mut self, pattern: &str) -> Result<(), String> {
        let mut matched = false;
        for file in expand(self.folder, pattern, &mut self.folders)? {
            let identity = file.canonicalize().map_err(|cause| unreadable(&file, &cause))?;
            if Some(&identity) != self.manifest.as_ref() {
                matched = true;
                if self.seen.insert(identity) {
                    self.files.push(file);
                }
            }
        }
        if matched { Ok(()) } else { Err(format!("`{pattern}` matches no file")) }
    }

    /// The files, and the folders that wildcards have searched.
    pub(super) fn finish(self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        (self.files, self.folders)
    }
}

fn expand(
    folder: &Path,
    pattern: &str,
    searched: &mut Vec<PathBuf>,
) -> Result<Vec<PathBuf>, String> {
    let pattern = pattern.trim_start_matches("./");
    let Some(wildcard) = pattern.find(['*', '?', '[']) else {
        return Ok(Some(folder.join(pattern)).into_iter().filter(|file| file.is_file()).collect());
    };
    let (fixed, varying) = pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |at| at + 1));
    let glob = Pattern::new(varying).map_err(|error| format!("bad pattern: {}", error.msg))?;
    let depth = if varying.contains("**") { usize::MAX } else { varying.split('/').count() };
    let base = folder.join(fixed);
    let root = Path::new(".").join(&base);
    if !root.is_dir() {
        return Ok(Vec::new());
    }

    searched.push(root.clone());
    let mut files = Vec::new();
    for entry in WalkDir::new(&root).follow_links(true).max_depth(depth).sort_by_file_name() {
        let path = match &entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.path(),
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) if path.is_dir() => return Err(unreadable(path, cause)),
                // A broken link matters only if the pattern asks for it.
                (Some(path), Some(_)) => path,
                // A link back to a folder above holds nothing new.
                _ => continue,
            },
        };
        let relative = path.strip_prefix(&root).unwrap_or(path);
        if glob.matches_with(&relative.to_string_lossy(), LIKE_A_SHELL) {
            files.push(base.join(relative));
        }
    }
    Ok(files)
}

fn unreadable(path: &Path, cause: &io::Error) -> String {
    format!("cannot read `{}`: {cause}", path.display())
}
