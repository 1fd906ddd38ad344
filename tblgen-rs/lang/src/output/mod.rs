//! Records as text and as JSON, byte for byte as llvm-tblgen prints them.

pub(crate) mod detailed;
pub(crate) mod json;
mod lines;
pub(crate) mod listing;
mod stream;
mod syntax;

pub(crate) use listing::repr;
pub(crate) use stream::stream;
pub(crate) use syntax::{brief_value, type_name, whole_value};
