//! The entry point: files in, records out.

use std::path::PathBuf;
use std::time::Instant;

use crate::eval::Evaluator;
use crate::inputs::{Inputs, is_toml};
use crate::limits::beside_parser;
use crate::syntax::{Root, feed, is_macro_name};
use crate::{Diagnostic, Error, Files, Records, Sources};

/// Evaluates .td and TOML files into one set of [`Records`].
///
/// The .td files are read in the order they were added. TOML files have no order: a table is
/// evaluated when something first names it, or else at the end.
#[must_use]
pub struct Loader {
    inputs: Inputs,
    defines: Vec<String>,
    warn_on_unused_template_args: bool,
    roots: Vec<Root>,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// A loader with no files, that reads from the disk.
    pub fn new() -> Self {
        Self {
            inputs: Inputs::default(),
            defines: vec![],
            warn_on_unused_template_args: true,
            roots: vec![],
        }
    }

    /// Adds a file to load. It is TOML if its name ends in `.toml`. One that an earlier file has
    /// included is not loaded again.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.roots.push((path.into(), None));
        self
    }

    /// Adds text to load, under a name for diagnostics.
    pub fn text(mut self, name: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Self {
        self.roots.push((name.into(), Some(text.into())));
        self
    }

    /// Adds a folder in which `include` looks, after the working directory and earlier folders.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.inputs.include_dirs.push(dir.into());
        self
    }

    /// Makes `include` look first beside the including file, instead of in the working directory
    /// as llvm-tblgen does. The result then does not depend on where the program runs.
    pub fn include_beside_includer(mut self) -> Self {
        self.inputs.beside_includer = true;
        self
    }

    /// Defines a macro for `#ifdef`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Whether a template argument that is never used draws a warning. By default it does.
    pub fn warn_on_unused_template_args(mut self, warn: bool) -> Self {
        self.warn_on_unused_template_args = warn;
        self
    }

    /// Offers `text` as the file `path`, for when no such file is found.
    pub fn embed(mut self, path: impl Into<PathBuf>, text: &'static str) -> Self {
        self.inputs.embedded.insert(path.into(), text);
        self
    }

    /// Reads files through `files` instead of from the disk.
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.inputs.files = Box::new(files);
        self
    }

    /// Evaluates everything. Files are parsed on one new thread and evaluated on another, whose
    /// stacks hold the deepest recursion that the limits allow.
    pub fn load(self) -> Result<Records, Error> {
        let Self { mut inputs, defines, warn_on_unused_template_args, mut roots } = self;
        let refuse = |error| Sources::default().error(vec![error]);
        let started = Instant::now();
        if let Some(name) = defines.iter().find(|name| !is_macro_name(name)) {
            let error = Diagnostic::error(format!("`{name}` is not a macro name"));
            return Err(refuse(error.help("a macro has a name and no value")));
        }
        let macros = defines.into_iter().map(String::into_bytes).collect();
        let first = roots.first().map(|(path, _)| match path.file_name() {
            Some(name) if inputs.beside_includer => name.into(),
            _ => path.clone(),
        });
        let first = first.unwrap_or_default();
        // TOML goes first, to wait for whoever names it.
        roots.sort_by_key(|(path, _)| !is_toml(path));

        let (feeder, feed) = feed();
        let evaluate = || {
            let mut evaluator = Evaluator::new(warn_on_unused_template_args);
            evaluator.run(feed);
            (evaluator.store, evaluator.diagnostics, evaluator.failures)
        };
        let (store, diagnostics, failures) =
            beside_parser(evaluate, || feeder.read(roots, &mut inputs, macros)).map_err(
                |error| refuse(Diagnostic::error(format!("cannot start a thread: {error}"))),
            )?;
        if failures > 0 {
            return Err(inputs.sources.error(diagnostics));
        }
        let phases = vec![("Parse, build records", started.elapsed())];
        Ok(Records::new(store, inputs, diagnostics, first, phases))
    }
}
