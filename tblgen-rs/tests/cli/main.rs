//! Runs the `tblgen-rs` command as its users do.

mod explain;
mod flags;
mod generate;
mod lint;
mod manifest;
mod outputs;
mod project;
mod prove;
mod registers;
mod rules;
mod sandbox;
