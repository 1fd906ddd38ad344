//! Runs the `tblgen-rs` command as its users do.

mod combiner;
mod compiled;
mod explain;
mod files;
mod flags;
mod generate;
mod library;
mod lint;
mod llvm;
mod manifest;
mod outputs;
mod project;
mod prove;
mod registers;
mod rules;
mod sandbox;
mod templates;
mod wren;
