//! Standard output and standard error.

use std::io::{self, ErrorKind, Write};

use clap::builder::styling::AnsiColor;

const LEVELS: [(&str, AnsiColor); 3] = [
    ("error", AnsiColor::BrightRed),
    ("warning", AnsiColor::Yellow),
    ("note", AnsiColor::BrightGreen),
];

/// Writes diagnostics to standard error, with their levels in colour where that is wanted. If that
/// fails, there is nowhere left to say so.
pub(crate) fn say(text: &str) {
    let paint = |line: &str| {
        let painted = LEVELS.iter().find_map(|(level, colour)| {
            let (style, rest) = (colour.on_default().bold(), line.strip_prefix(level)?);
            rest.starts_with(':').then(|| format!("{style}{level}{style:#}{rest}"))
        });
        painted.unwrap_or_else(|| line.to_owned())
    };
    let text: String = text.split_inclusive('\n').map(paint).collect();
    _ = writeln!(anstream::stderr(), "{text}");
}

/// A reader that has had enough, like `head`, is no error.
pub(crate) fn print(bytes: &[u8]) -> Result<(), String> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}
