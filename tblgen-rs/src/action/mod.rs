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
            Err(Failure::Input(diagnostics)) => Err(records.sources().error(diagnostics)),
        }
    }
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
