//! Runs the `tblgen-rs` command as its users do.

mod combiner;
mod compiled;
mod diff;
mod explain;
mod files;
mod flags;
mod generate;
mod init;
#[cfg(unix)]
mod interrupted;
mod library;
mod lint;
mod llvm;
mod manifest;
mod new_generation;
mod outputs;
mod project;
mod prove;
mod registers;
mod report;
mod rules;
mod sandbox;
mod saved;
mod templates;
mod terminal;
mod wren;
