//! Runs the `tblgen-rs` command as its users do.

mod compiled;
mod flags;
mod generate;
mod llvm;
mod manifest;
mod outputs;
mod project;
mod registers;
mod rules;
mod sandbox;
