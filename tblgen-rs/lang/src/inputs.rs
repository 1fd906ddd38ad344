//! Finding and reading files.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::Limit;
use crate::source::File;
use crate::{Diagnostic, Sources, Span};

/// Where a [`Loader`](crate::Loader) gets the text of files.
pub trait Files: Send {
    /// The bytes of the file at `path`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = std::fs::File::open(path)?;
        // One byte past the limit is enough to refuse a file, even an endless one.
        let most = Limit::SourceBytes.max() as u64 + 1;
        let mut text = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut text)?;
        Ok(text)
    }
}

pub(crate) struct Inputs {
    pub(crate) files: Box<dyn Files>,
    pub(crate) include_dirs: Vec<PathBuf>,
    /// Whether an include is first looked for beside its includer, not in the working directory.
    pub(crate) beside_includer: bool,
    pub(crate) embedded: FxHashMap<PathBuf, &'static str>,
    pub(crate) sources: Sources,
    /// The files that `include` read from `files`.
    pub(crate) included: BTreeSet<PathBuf>,
    /// All that was read from `files`.
    pub(crate) texts: FxHashMap<PathBuf, Arc<Vec<u8>>>,
    /// Every file that was opened, by its tidied path.
    opened: FxHashSet<PathBuf>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            files: Box::new(Disk),
            include_dirs: Vec::new(),
            beside_includer: false,
            embedded: FxHashMap::default(),
            sources: Sources::default(),
            included: BTreeSet::new(),
            texts: FxHashMap::default(),
            opened: FxHashSet::default(),
        }
    }
}

impl Inputs {
    pub(crate) fn was_opened(&self, path: &Path) -> bool {
        self.opened.contains(&tidy(path))
    }

    pub(crate) fn open_root(&mut self, path: &Path) -> Result<Arc<File>, Diagnostic> {
        let text = self.read(path).or_else(|error| self.embedded_text(path).ok_or(error));
        self.add(path.to_owned(), text.map_err(|error| unreadable(path, &error))?, None)
    }

    pub(crate) fn open_include(
        &mut self,
        name: &Path,
        includer: &File,
        at: Span,
    ) -> Result<Arc<File>, Diagnostic> {
        let near = includer.path.parent().filter(|_| self.beside_includer).unwrap_or(Path::new(""));
        let dirs: Vec<PathBuf> =
            [near.into()].into_iter().chain(self.include_dirs.clone()).collect();
        let mut obstacle = None;
        for path in dirs.iter().map(|dir| dir.join(name)) {
            match self.read(&path) {
                Ok(text) => {
                    self.included.insert(path.clone());
                    return self.add(path, text, Some(at));
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => obstacle = obstacle.or(Some(unreadable(&path, &error))),
            }
        }
        if let Some(text) = self.embedded_text(name) {
            return self.add(name.to_owned(), text, Some(at));
        }
        Err(obstacle.unwrap_or_else(|| self.not_found(name, &dirs)).at(at))
    }

    fn not_found(&self, name: &Path, dirs: &[PathBuf]) -> Diagnostic {
        let show = |dir: &PathBuf| match dir.as_os_str().is_empty() {
            true => "the working directory".to_owned(),
            false => format!("`{}`", dir.display()),
        };
        Diagnostic::error(format!("cannot find the included file `{}`", name.display()))
            .help(format!("looked in {}", dirs.iter().map(show).collect::<Vec<_>>().join(", ")))
            .suggest(
                &name.to_string_lossy(),
                self.embedded.keys().map(|path| path.to_string_lossy()),
            )
    }

    pub(crate) fn add(
        &mut self,
        path: PathBuf,
        text: Arc<Vec<u8>>,
        included_at: Option<Span>,
    ) -> Result<Arc<File>, Diagnostic> {
        let sizes = [
            (Limit::SourceBytes, self.sources.size() + text.len()),
            (Limit::Includes, self.sources.files().len()),
        ];
        if let Some((limit, _)) = sizes.into_iter().find(|&(limit, size)| size > limit.max()) {
            let error = limit.error().help(format!("while reading `{}`", path.display()));
            return Err(included_at.into_iter().fold(error, Diagnostic::at));
        }
        self.opened.insert(tidy(&path));
        Ok(self.sources.add_file(path, text, included_at))
    }

    fn read(&mut self, path: &Path) -> io::Result<Arc<Vec<u8>>> {
        if !self.texts.contains_key(path) {
            self.texts.insert(path.to_owned(), Arc::new(self.files.read(path)?));
        }
        Ok(self.texts[path].clone())
    }

    fn embedded_text(&self, path: &Path) -> Option<Arc<Vec<u8>>> {
        self.embedded.get(path).map(|text| Arc::new(text.as_bytes().to_vec()))
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read `{}`: {error}", path.display()))
}

/// `path` without `.` and `dir/..`, so that two routes to one file compare equal.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            other => tidy.push(other),
        }
    }
    tidy
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
