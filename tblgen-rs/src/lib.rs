//! Compiles target descriptions into Rust tables.
//!
//! This crate is the `tblgen-rs` command. To read records from Rust, use [`tblgen_lang`].

mod action;
mod check;
#[doc(hidden)]
pub mod cli;
mod code;
mod emit;
mod generate;
#[doc(hidden)]
pub mod lint;
mod load;
mod manifest;
mod model;
mod output;
mod prelude;
#[doc(hidden)]
pub mod tables;

use std::io;
use std::path::Path;

use tblgen_lang::{Diagnostic, Error, Sources};

pub use action::{Action, Job};

/// An error that has no place in any source.
fn unlocated(diagnostic: Diagnostic) -> Error {
    Sources::default().error(vec![diagnostic])
}

/// The failure to `verb` a file.
fn cannot(verb: &str, path: &Path, cause: &io::Error) -> Error {
    unlocated(Diagnostic::error(format!("cannot {verb} `{}`: {cause}", path.display())))
}
