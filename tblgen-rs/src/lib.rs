//! Compiles target descriptions into Rust tables.
//!
//! This crate is the `tblgen-rs` command, and the same [`Action`]s for a build script:
//!
//! ```no_run
//! use tblgen_rs::{Action, Build, Error, Loader};
//!
//! fn main() -> Result<(), Error> {
//!     let build = Build::load(Loader::new().include_dir("td").file("td/cpu.td"))?;
//!     build.emit(Action::GenRegisterInfo, "registers.rs")?;
//!     Ok(())
//! }
//! ```
//!
//! A program that only reads records needs only [`tblgen_lang`].

mod action;
mod build_script;
mod check;
#[doc(hidden)]
pub mod cli;
mod code;
mod diff;
mod emit;
#[doc(hidden)]
pub mod explain;
mod facts;
mod generate;
mod import;
mod lint;
mod load;
mod manifest;
mod model;
mod new_generation;
#[doc(hidden)]
pub mod output;
mod prelude;
#[doc(hidden)]
pub mod prove;
mod report;
mod starter;
#[doc(hidden)]
pub mod survey;
#[doc(hidden)]
pub mod tables;
mod template;

use std::io;
use std::path::Path;

use tblgen_lang::{Diagnostic, Sources};

pub use action::{Action, Job, Product};
pub use build_script::{Build, with_prelude};
pub use tblgen_lang::{self, Error, Loader, Records};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

/// An error that has no place in any source.
fn unlocated(diagnostic: Diagnostic) -> Error {
    Sources::default().error(vec![diagnostic])
}

/// The failure to `verb` a file.
fn cannot(verb: &str, path: &Path, cause: &io::Error) -> Error {
    unlocated(Diagnostic::error(format!("cannot {verb} `{}`: {cause}", path.display())))
}
