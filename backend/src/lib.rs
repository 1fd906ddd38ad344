//! A thin AMDGPU backend that runs on generated tables.
//!
//! It takes the generic MIR that LLVM 22's `llc -global-isel -stop-after=irtranslator` prints, and
//! gives MIR that llc can resume from.

mod amdgpu;
mod analysis;
mod banks;
mod combine;
mod engine;
mod error;
mod legalize;
mod mir;
mod pass;
mod pipeline;
mod select;
mod tables;
mod target;
mod text;
mod verify;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod watch;

use std::fmt;
use std::sync::Arc;

pub use error::Error;
use error::{Problem, Source};
pub use pass::Pass;
use rayon::prelude::*;
#[doc(hidden)]
pub use tables::Tables;
use target::Subtarget;
use text::{File, IrAttributes};
pub use verify::Report;
use watch::{Log, Watch, Watcher};

/// What to compile for, and how far.
#[derive(Clone, Debug)]
pub struct Options {
    subtarget: Subtarget,
    last: Pass,
}

impl Options {
    /// All passes, for `processor` with its features changed by `features`, such as `"+a,-b"`.
    ///
    /// # Errors
    /// If the processor or a feature is unknown, or the processor cannot have a feature.
    pub fn new(processor: &str, features: &str) -> Result<Self, Error> {
        Ok(Self { subtarget: Subtarget::new(processor, features)?, last: Pass::InstructionSelect })
    }

    /// Runs no pass after `last`.
    #[must_use]
    pub fn stop_after(self, last: Pass) -> Self {
        Self { last, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn tables(mut self, tables: Tables) -> Self {
        self.subtarget.tables = tables;
        self
    }
}

/// The contents of a MIR file. It displays as one.
pub struct Module {
    source: Source,
    file: File,
}

impl Module {
    /// Reads the MIR in `text`. Errors call the file `name`.
    ///
    /// # Errors
    /// If `text` is not well formed.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let source = Source::new(name, text);
        let file = File::read(&source.text).map_err(|problems| source.error(&problems))?;
        Ok(Self { source, file })
    }

    /// Compiles every function, skipping the passes that it is marked as having been through.
    /// Functions are shared out among rayon's threads, which changes neither results nor errors.
    ///
    /// # Errors
    /// If some functions cannot be compiled. Those keep their instructions and are marked
    /// `failedISel: true`; all others are compiled.
    pub fn compile(&mut self, options: &Options) -> Result<(), Error> {
        let attributes = IrAttributes::new(self.file.ir.as_deref().unwrap_or(""));
        let problems = self.file.documents.par_iter_mut().with_max_len(1).filter_map(|document| {
            pipeline::compile(document, &attributes, &options.subtarget, options.last).err()
        });
        let problems: Vec<_> = problems.collect();
        self.outcome(&problems)
    }

    /// Like [`compile`](Self::compile), and tells `report` what the rules did to each function.
    #[doc(hidden)]
    pub fn compile_watched(
        &mut self,
        options: &Options,
        watch: &Watch,
        report: &mut dyn FnMut(Log),
    ) -> Result<(), Error> {
        let attributes = IrAttributes::new(self.file.ir.as_deref().unwrap_or(""));
        let problems = self.file.documents.iter_mut().filter_map(|document| {
            let watcher = Arc::new(Watcher::new(watch, &document.function.name));
            let mut subtarget = options.subtarget.clone();
            subtarget.watcher = Some(watcher.clone());
            let outcome = pipeline::compile(document, &attributes, &subtarget, options.last);
            report(watcher.finish());
            outcome.err()
        });
        let problems: Vec<_> = problems.collect();
        self.outcome(&problems)
    }

    fn outcome(&self, problems: &[Problem]) -> Result<(), Error> {
        if problems.is_empty() { Ok(()) } else { Err(self.source.error(problems)) }
    }

    /// Checks selected functions against the descriptions: operands, classes, ties, the constant
    /// bus, and whether the processor has each instruction. After [`compile`](Self::compile), a
    /// problem is shown at the line that its instruction came from.
    pub fn verify(&self, options: &Options) -> Report {
        let attributes = IrAttributes::new(self.file.ir.as_deref().unwrap_or(""));
        verify::verify(&self.source, &self.file.documents, &attributes, &options.subtarget)
    }
}

impl fmt::Display for Module {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.file, out)
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.file, out)
    }
}
