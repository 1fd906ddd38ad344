//! Syntax to values and records: names are looked up and types checked, statement by statement.

mod arguments;
mod bodies;
mod names;
mod operations;
mod ranges;
mod scope;
mod statements;
mod templates;
mod values;

pub(crate) use names::Names;
pub(crate) use scope::Context;
