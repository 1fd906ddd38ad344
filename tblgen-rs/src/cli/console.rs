//! Standard output and standard error.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use tblgen_lang::{Diagnostic, Error, Records};

use crate::output::OutputFile;
use crate::{cannot, unlocated};

pub(super) fn wants_colour() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

pub(super) fn stdout_wants_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Writes whole lines to standard error. If that fails, there is nowhere left to say so.
pub(super) fn say(text: &str) {
    let mut stderr = AutoStream::always(io::stderr().lock());
    _ = writeln!(stderr, "{}", text.trim_end_matches('\n'));
}

pub(super) fn report(error: &Error) {
    say(&error.render(wants_colour()));
}

/// Shows the warnings and notes of an evaluation that succeeded.
pub(super) fn report_warnings(records: &Records) {
    let colour = wants_colour();
    for diagnostic in records.diagnostics() {
        say(&records.sources().render(diagnostic, colour));
    }
}

pub(super) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// The outcome of writing to standard output. A reader that has had enough, like `head`, is no error.
pub(super) fn printed(result: io::Result<()>) -> Result<(), Error> {
    match result {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(unlocated(Diagnostic::error(format!("cannot write to standard output: {cause}"))))
        }
        _ => Ok(()),
    }
}

pub(super) fn print(bytes: &[u8]) -> Result<(), Error> {
    let mut stdout = stdout();
    printed(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Writes the whole of a file or nothing, or prints if there is no `file` or it is `-`.
pub(super) fn deliver(file: Option<&Path>, bytes: &[u8]) -> Result<(), Error> {
    let Some(file) = file.filter(|&file| file != Path::new("-")) else { return print(bytes) };
    let written = OutputFile::holding(file, bytes).and_then(OutputFile::commit);
    written.map_err(|cause| cannot("write", file, &cause))
}
