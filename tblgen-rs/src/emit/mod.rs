//! Turns the model into Rust source.
//!
//! An emitter fills a [`Template`] and returns a [`Module`]. Text from a description reaches the
//! output only through [`Case`] and [`Scope`], [`Expr`], or the functions of [`text`], so it is
//! always inert.

mod ident;
mod layout;
mod template;
pub(crate) mod text;

pub(crate) use ident::{Case, Collision, Scope};
pub(crate) use layout::Expr;
pub(crate) use template::{Template, template};

/// One file of the generated crate. The crate's root declares it as a public module.
#[derive(Debug)]
pub(crate) struct Module {
    /// The module's name, which is also the stem of its file.
    pub(crate) name: &'static str,
    /// Formatted Rust that opens with the module's `//!` documentation.
    pub(crate) text: String,
}
