//! LLVM 22's TableGen language and its TOML spelling, evaluated to records.
//!
//! ```
//! let text = "class Reg<int n> { int Number = n; } foreach i = 0...3 in def R#i : Reg<i>;";
//! let records = tblgen_lang::Loader::new().text("regs.td", text).load()?;
//! let number = records.def("R2").and_then(|r2| r2.get("Number")?.as_int());
//! assert_eq!(number, Some(2));
//! # Ok::<(), tblgen_lang::Error>(())
//! ```
//!
//! Text flows through `syntax` (tokens, then trees), `elaborate` (names and types, statement by
//! statement) and `eval` (substitution and folding) into the `store`, which `output` prints and
//! [`Records`] exposes. This crate knows no targets, and never prints or exits.

mod cargo;
mod de;
mod diagnostic;
mod elaborate;
mod eval;
mod id;
mod inputs;
mod limits;
mod loader;
mod order;
mod output;
mod records;
mod render;
mod source;
mod store;
mod suggest;
mod symbol;
mod syntax;
mod toml;
mod value;

#[doc(hidden)]
pub use cargo::{cargo_warning, rerun_if_changed};
pub use diagnostic::{Diagnostic, Error, Severity};
pub use inputs::Files;
pub use loader::Loader;
pub use order::natural_order;
pub use records::{Record, RecordId, Records};
pub use source::{Location, Sources, Span};
#[doc(hidden)]
pub use suggest::closest;
#[doc(hidden)]
pub use toml::parse_toml;
pub use value::{Dag, Value, ValueKind, Values};
