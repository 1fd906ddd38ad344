//! What can be made of records, whether a flag, a manifest or a build script asks for it.

mod table;

use std::io::{self, Write};

use tblgen_lang::{Diagnostic, Error, Records};

pub use table::Action;
pub(crate) use table::{Options, ROWS};

/// All that is known of an [`Action`].
pub(crate) struct Row {
    pub(crate) action: Action,
    pub(crate) flag: &'static str,
    pub(crate) about: &'static str,
    /// The fields of [`Options`] that it reads.
    pub(crate) options: &'static [&'static str],
    /// Finds its errors before it writes, since standard output cannot be taken back.
    run: fn(&Records, &Options, &mut Output<'_>) -> Result<(), Failure>,
}

impl Row {
    /// Whether it is named after one of its options, and so is chosen by giving that.
    pub(crate) fn is_an_option(&self) -> bool {
        self.options.contains(&self.flag)
    }
}

/// An [`Action`] with its options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    pub(crate) action: Action,
    pub(crate) options: Options,
}

impl Job {
    /// The action with no option set.
    pub fn new(action: Action) -> Self {
        Self { action, options: Options::default() }
    }

    /// Runs it. To write the result into `OUT_DIR`, use [`Build::emit`](crate::Build::emit).
    ///
    /// # Errors
    ///
    /// If the records are not what the action needs.
    pub fn run(&self, records: &Records) -> Result<Product, Error> {
        let (mut bytes, mut remarks) = (Vec::new(), Vec::new());
        self.stream(records, &mut bytes, &mut remarks)?
            .map_err(|cause| records.error(Diagnostic::error(cause.to_string())))?;
        Ok(Product { bytes, remarks: String::from_utf8_lossy(&remarks).into_owned() })
    }

    /// The outer error is the description's fault; the inner is that of `text`.
    pub(crate) fn stream(
        &self,
        records: &Records,
        text: &mut dyn Write,
        remarks: &mut dyn Write,
    ) -> Result<io::Result<()>, Error> {
        let mut output = Output { text, remarks };
        match (ROWS[self.action as usize].run)(records, &self.options, &mut output) {
            Ok(()) => Ok(output.flush()),
            Err(Failure::Output(cause)) => Ok(Err(cause)),
            Err(Failure::Elsewhere(error)) => Err(error),
            Err(Failure::Input(diagnostics)) => Err(records.sources().error(diagnostics)),
        }
    }
}

/// What a [`Job`] has made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Product {
    /// What the command would write to its output.
    pub bytes: Vec<u8>,
    /// What the command would show on standard error.
    pub remarks: String,
}

impl From<Action> for Job {
    fn from(action: Action) -> Self {
        Self::new(action)
    }
}

/// Where an action writes. It never prints by itself.
struct Output<'a> {
    text: &'a mut dyn Write,
    /// Lines for people, which the command shows on standard error.
    remarks: &'a mut dyn Write,
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.text.flush()
    }
}

/// Why an action stopped.
enum Failure {
    Input(Vec<Diagnostic>),
    /// The fault is in another file than those of the records.
    Elsewhere(Error),
    Output(io::Error),
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Input(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(vec![diagnostic])
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Output(cause)
    }
}
