//! Runs the `tblgen-rs` command as its users do.

mod flags;
mod generate;
mod manifest;
mod outputs;
mod project;
mod rules;
mod sandbox;
