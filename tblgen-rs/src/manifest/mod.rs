//! `target.toml`, which says what a target is made of and where its tables go.

mod files;
mod locate;
mod sources;

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use tblgen_lang::{Diagnostic, Error, Loader, Sources, Span, closest, parse_toml};
use toml::Spanned;
use toml::de::{DeTable, ValueDeserializer};

pub(crate) use files::Request;
pub(crate) use locate::locate;

use crate::cannot;
use crate::prelude::{Prelude, with_definition_of_type};

/// The newest format that this release reads.
const FORMAT: i64 = 1;
/// Each key, with an example of its value.
const KEYS: [(&str, &str); 9] = [
    ("format", "1"),
    ("name", r#""MyTarget""#),
    ("sources", r#"["**/*.td"]"#),
    ("include", r#"["../common"]"#),
    ("defines", r#"["MACRO"]"#),
    ("output", r#""src""#),
    ("runtime", r#""runtime""#),
    ("tables", "false"),
    ("files", r#"{ "registers.rs" = { action = "gen-register-info" } }"#),
];

/// A checked manifest. Its paths start from the current folder, so that messages can show them.
pub(crate) struct Manifest {
    pub(crate) name: String,
    /// The folder that holds the manifest; empty for the current one.
    pub(crate) folder: PathBuf,
    pub(crate) output: PathBuf,
    /// The folder for a copy of tblgen-runtime.
    pub(crate) runtime: Option<PathBuf>,
    /// Whether the sources are a target written in the prelude, whose tables are wanted.
    pub(crate) tables: bool,
    pub(crate) files: Vec<Request>,
    /// The manifest itself, and the folders in which a new file could become a source.
    pub(crate) watched: Vec<PathBuf>,
    /// For errors that point into the manifest.
    pub(crate) text: Sources,
    sources: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
}

impl Manifest {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let text = fs::read(path).map_err(|cause| cannot("read", path, &cause))?;
        let mut shown = Sources::default();
        let file = shown.add(path, &*text);
        let table = parse_toml(&text, file).map_err(|error| shown.error(vec![error]))?;
        let mut reader = Reader { file, table, errors: Vec::new() };
        reader.manifest(path, &shown).ok_or_else(|| {
            reader.errors.sort_by_key(Diagnostic::span);
            shown.error(reader.errors)
        })
    }

    /// Explains why the sources failed to load, as far as the prelude has to do with it.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let diagnostics = error.diagnostics().iter().cloned();
        let mut diagnostics: Vec<_> = diagnostics.map(with_definition_of_type).collect();
        let is_about_prelude = |diagnostic: &&mut Diagnostic| {
            let mut places = diagnostic.labels().iter().map(|(at, _)| error.sources().locate(*at));
            places.any(|place| place.path.starts_with("prelude"))
        };
        if let Some(first) = diagnostics.iter_mut().find(is_about_prelude)
            && self.tables
            && !self.files.is_empty()
        {
            *first = first.clone().help("`tables = false` in the manifest leaves the prelude out");
        }
        error.sources().error(diagnostics)
    }

    /// A loader of the prelude and then the sources, which gives the same records from any folder.
    pub(crate) fn loader_with(&self, prelude: &Prelude) -> Loader {
        let loader = Loader::new().include_beside_includer();
        let loader = if self.tables { prelude.load_core(loader) } else { prelude.embed(loader) };
        let loader =
            self.include_dirs.iter().fold(loader.include_dir(&self.folder), Loader::include_dir);
        let loader = self.defines.iter().fold(loader, Loader::define);
        self.sources.iter().fold(loader, Loader::file)
    }
}

struct Reader<'t> {
    file: Span,
    table: DeTable<'t>,
    errors: Vec<Diagnostic>,
}

impl<'t> Reader<'t> {
    /// `None` if there are errors.
    fn manifest(&mut self, path: &Path, text: &Sources) -> Option<Manifest> {
        // The keys of a newer format are not ours to judge.
        self.check_format()?;
        self.check_keys();
        let folder: PathBuf =
            path.parent()?.components().filter(|c| *c != Component::CurDir).collect();
        let name = self.name();
        let sources = self.sources(&folder, path);
        let include_dirs = self.include_dirs(&folder);
        let defines = self.defines();
        let output = self.required("output").and_then(|written| self.path(&folder, &written));
        let runtime = self.optional("runtime").and_then(|written| self.path(&folder, &written));
        let tables = self.optional::<Spanned<bool>>("tables");
        let files = self.files(&folder);
        if let Some(tables) = tables.as_ref().filter(|tables| !tables.get_ref())
            && !self.table.contains_key("files")
        {
            let idle =
                self.error_at(tables, "without tables or `files`, there is nothing to write");
            self.errors.push(idle.help(example("files")));
        }
        let (sources, folders) = sources?;
        let manifest = Manifest {
            name: name?,
            output: tidy(&output?),
            runtime: runtime.as_deref().map(tidy),
            folder,
            tables: tables.is_none_or(Spanned::into_inner),
            files,
            watched: [path.to_owned()].into_iter().chain(folders).collect(),
            text: text.clone(),
            sources,
            include_dirs,
            defines,
        };
        self.errors.is_empty().then_some(manifest)
    }

    fn check_format(&mut self) -> Option<()> {
        let format: Option<Spanned<i64>> = self.required("format");
        let Some(format) = format else { return Some(()) };
        let problem = match *format.get_ref() {
            FORMAT => return Some(()),
            newer if newer > FORMAT => {
                self.error_at(&format, format!("format {newer} needs a newer tblgen-rs")).help(
                    format!("this is {}, which reads format {FORMAT}", env!("CARGO_PKG_VERSION")),
                )
            }
            other => self
                .error_at(&format, format!("there is no format {other}"))
                .help(format!("write `format = {FORMAT}`")),
        };
        self.errors.push(problem);
        None
    }

    fn check_keys(&mut self) {
        let known = KEYS.map(|(key, _)| key);
        for key in self.table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let unknown = self.error_at(key, format!("unknown key `{}`", key.get_ref()));
            let keys = format!("the keys are {}", known.join(", "));
            self.errors.push(unknown.suggest(key.get_ref(), known).help(keys));
        }
    }

    fn name(&mut self) -> Option<String> {
        let name: Spanned<String> = self.required("name")?;
        let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        if name.get_ref().is_empty() || !name.get_ref().chars().all(is_allowed) {
            let rule = "a target's name is one or more letters, digits, `_` and `-`";
            self.errors.push(self.error_at(&name, rule));
        }
        Some(name.into_inner())
    }

    fn sources(&mut self, folder: &Path, manifest: &Path) -> Option<(Vec<PathBuf>, Vec<PathBuf>)> {
        let patterns: Spanned<Vec<Spanned<String>>> = self.required("sources")?;
        if patterns.get_ref().is_empty() {
            self.errors.push(self.error_at(&patterns, "a target needs at least one source"));
        }
        let mut sources = sources::Collector::new(folder, manifest);
        for pattern in patterns.get_ref() {
            if let Err(problem) = sources.add(pattern.get_ref()) {
                self.errors.push(problem.at(self.file.slice(pattern.span())));
            }
        }
        Some(sources.finish())
    }

    fn include_dirs(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut dirs = Vec::new();
        for written in self.optional::<Vec<Spanned<String>>>("include").unwrap_or_default() {
            let Some(dir) = self.path(folder, &written) else { continue };
            if !dir.join(".").is_dir() {
                let problem = format!("there is no folder `{}`", dir.display());
                self.errors.push(self.error_at(&written, problem));
            }
            dirs.push(dir);
        }
        dirs
    }

    /// A `\` would part folders on Windows, and be a letter elsewhere.
    fn path(&mut self, folder: &Path, written: &Spanned<String>) -> Option<PathBuf> {
        if written.get_ref().contains('\\') {
            self.errors.push(self.error_at(written, "a path is written with `/`, on every system"));
            return None;
        }
        Some(folder.join(written.get_ref()))
    }

    fn defines(&mut self) -> Vec<String> {
        let names: Vec<Spanned<String>> = self.optional("defines").unwrap_or_default();
        for name in names.iter().filter(|name| !is_macro_name(name.get_ref())) {
            let problem = format!("`{}` is not a macro name", name.get_ref());
            self.errors.push(self.error_at(name, problem));
        }
        names.into_iter().map(Spanned::into_inner).collect()
    }

    fn required<T: Deserialize<'t>>(&mut self, key: &str) -> Option<T> {
        // One that is misspelt has its own error.
        let is_meant =
            |written: &str| closest(written, KEYS.map(|(key, _)| key)).as_deref() == Some(key);
        if !self.table.contains_key(key)
            && !self.table.keys().any(|written| is_meant(written.get_ref()))
        {
            let missing = Diagnostic::error(format!("the manifest has no `{key}`"));
            self.errors.push(missing.at(self.file.slice(0..0)).help(example(key)));
        }
        self.optional(key)
    }

    fn optional<T: Deserialize<'t>>(&mut self, key: &str) -> Option<T> {
        let value = ValueDeserializer::from(self.table.get(key)?.clone());
        let report = |error| self.errors.push(toml_error(self.file, &error).help(example(key)));
        T::deserialize(value).map_err(report).ok()
    }

    fn error_at<T>(&self, place: &Spanned<T>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.file.slice(place.span()))
    }
}

fn example(key: &str) -> String {
    let value = KEYS.iter().find(|(known, _)| *known == key).map_or("", |(_, value)| value);
    format!("write a line such as `{key} = {value}`")
}

fn toml_error(file: Span, error: &toml::de::Error) -> Diagnostic {
    Diagnostic::error(error.message()).at(file.slice(error.span().unwrap_or(0..0)))
}

fn is_macro_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The same place without detours: `td/x/../../out` is `out`, unless a link makes it otherwise.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !tidy.is_symlink() => {
                _ = tidy.pop()
            }
            _ => tidy.push(component),
        }
    }
    if tidy.as_os_str().is_empty() { ".".into() } else { tidy }
}
