//! What a build script does: load, emit into `OUT_DIR`, and tell Cargo what to watch.

use std::path::{Path, PathBuf};
use std::{env, fs};

use bumpalo::Bump;
use tblgen_lang::{Diagnostic, Error, Loader, Records, cargo_warning, rerun_if_changed};

use crate::lint::{Gaps, Report};
use crate::load::Loaded;
use crate::output::OutputFile;
use crate::prelude::Prelude;
use crate::{Job, cannot, emit, unlocated};

/// One evaluation in a build script, for any number of outputs.
///
/// It prints Cargo's directives on standard output: the files to watch, and any warnings.
#[derive(Debug)]
pub struct Build {
    records: Records,
}

impl Build {
    /// Evaluates the loader's files, which may include those of the prelude.
    ///
    /// # Errors
    ///
    /// If the files have any.
    pub fn load(loader: Loader) -> Result<Self, Error> {
        Ok(Self::new(with_prelude(loader).load()?))
    }

    /// Evaluates and lints the target of a manifest, and writes all its tables to the file `name` in
    /// `OUT_DIR`, each as a module. The manifest's `output` and `files` are not written.
    ///
    /// # Errors
    ///
    /// Wherever `tblgen-rs generate` would fail.
    pub fn target(manifest: impl AsRef<Path>, name: impl AsRef<Path>) -> Result<Self, Error> {
        let (loaded, arena) = (Loaded::read(Some(manifest.as_ref()), None)?, Bump::new());
        let text = {
            let target = loaded.target(&arena)?;
            let modules = emit::tables(&target).map_err(|errors| loaded.invalid(errors))?;
            if !target.rules.is_empty() {
                let report = Report::new(&target, &loaded.context(&target, &arena)?, Gaps::Refused);
                print!("{}", cargo_warning(&report.into_warnings()?));
            }
            emit::inline(&modules)
        };
        loaded.manifest.watched.iter().for_each(|path| print!("{}", rerun_if_changed(path)));
        let build = Self::new(loaded.records);
        build.write(name, text)?;
        Ok(build)
    }

    fn new(records: Records) -> Self {
        print!("{}", records.cargo_directives());
        Self { records }
    }

    /// The records, to query or deserialize.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Runs an [`Action`](crate::Action) or a [`Job`], and [writes](Self::write) what it makes. Its
    /// remarks go to standard error, which `cargo build -vv` shows.
    ///
    /// # Errors
    ///
    /// If the records are not what the action needs, or the file cannot be written.
    pub fn emit(&self, job: impl Into<Job>, name: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let job = job.into();
        job.options.files().for_each(|path| print!("{}", rerun_if_changed(path)));
        let product = job.run(&self.records)?;
        eprint!("{}", product.remarks);
        self.write(name, product.bytes)
    }

    /// Writes the file `name` in `OUT_DIR` whole or not at all, and only if it would change. Returns
    /// its path. An absolute `name` is taken as it is.
    ///
    /// # Errors
    ///
    /// If `OUT_DIR` is needed and not set, or the file cannot be written.
    pub fn write(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf, Error> {
        let path = match (name.as_ref(), env::var_os("OUT_DIR")) {
            (path, _) if path.is_absolute() => path.to_owned(),
            (name, Some(folder)) => Path::new(&folder).join(name),
            (_, None) => {
                let unset = Diagnostic::error("OUT_DIR is not set");
                return Err(unlocated(unset.help("outside a build script, give an absolute path")));
            }
        };
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| OutputFile::holding(&path, contents.as_ref()))
            .and_then(OutputFile::commit_if_changed)
            .map_err(|cause| cannot("write", &path, &cause))?;
        Ok(path)
    }
}

/// Lets the loader's files say `include "prelude/NAME.td"`, as they can under the command.
pub fn with_prelude(loader: Loader) -> Loader {
    Prelude::embedded().embed(loader)
}
