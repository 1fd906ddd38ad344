//! Expands the patterns of a manifest's `sources`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use glob::{MatchOptions, Pattern, PatternError};
use tblgen_lang::{Diagnostic, closest};
use walkdir::WalkDir;

/// As in a shell, a wildcard skips hidden names, which is where editors keep their lock files.
const LIKE_A_SHELL: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

const WILDCARDS: [char; 3] = ['*', '?', '['];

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

    pub(super) fn add(&mut self, pattern: &str) -> Result<(), Diagnostic> {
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
        if matched { Ok(()) } else { Err(unmatched(self.folder, pattern)) }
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
) -> Result<Vec<PathBuf>, Diagnostic> {
    let pattern = pattern.trim_start_matches("./");
    let (fixed, varying) = pattern.split_at(existing_start(folder, pattern));
    if !varying.split('/').next().is_some_and(|name| name.contains(WILDCARDS)) {
        return Ok(Some(folder.join(pattern)).into_iter().filter(|file| file.is_file()).collect());
    }
    let bad = |error: PatternError| Diagnostic::error(format!("bad pattern: {}", error.msg));
    let glob = Pattern::new(varying).map_err(bad)?;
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

/// The length of the longest start of `pattern`, in whole names, that is there as it is written. So
/// `[old] rules/` is that folder, if there is one, and no wildcard.
fn existing_start(folder: &Path, pattern: &str) -> usize {
    let ends = pattern.match_indices('/').map(|(at, _)| at + 1).chain([pattern.len()]);
    ends.take_while(|&end| folder.join(&pattern[..end]).exists()).last().unwrap_or(0)
}

/// Suggests the pattern with another name in place of the first that is not there.
fn unmatched(folder: &Path, pattern: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("`{pattern}` matches no file"));
    if pattern.contains('\\') {
        return error.help("a path is written with `/`, on every system");
    }
    let (start, rest) = pattern.split_at(existing_start(folder, pattern));
    let (wrong, end) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let entries = fs::read_dir(Path::new(".").join(folder).join(start)).into_iter().flatten();
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    match closest(wrong, names) {
        Some(name) if !wrong.contains(WILDCARDS) => {
            error.help(format!("did you mean `{start}{name}{end}`?"))
        }
        _ => error,
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read `{}`: {cause}", path.display()))
}
