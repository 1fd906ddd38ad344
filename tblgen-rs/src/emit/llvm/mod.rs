//! The tables of a description in LLVM's vocabulary, each as a file that needs only the runtime.
//!
//! rustc's time grows faster than the number of calls in a static, and than the number of mentions
//! of a large enum's variants. So the long tables hold only literals, and calls are left to the
//! short tables of what their rows share.

pub(crate) mod instructions;
pub(crate) mod intrinsics;
pub(crate) mod searchable;

use std::hash::Hash;

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record};

use super::{Case, Expr, Scope};
use crate::model::llvm::gather;

/// Distinct values, numbered as they are first seen.
struct Pool<'a, T> {
    values: Vec<&'a T>,
    positions: FxHashMap<&'a T, usize>,
}

impl<'a, T: Eq + Hash> Pool<'a, T> {
    fn new() -> Self {
        Self { values: Vec::new(), positions: FxHashMap::default() }
    }

    fn position(&mut self, value: &'a T) -> usize {
        *self.positions.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    /// The table of the values, each under its position and what `row` has to say of it.
    fn rows(&self, mut row: impl FnMut(&'a T) -> (Expr, String)) -> Expr {
        Expr::rows(self.values.iter().enumerate().map(|(at, value)| {
            let (row, remark) = row(value);
            row.comment(&format!("{at} {remark}"))
        }))
    }
}

/// An identifier for each name, all in one namespace.
fn idents<'a>(
    case: Case,
    names: impl IntoIterator<Item = (&'a str, Record<'a>)>,
) -> Result<Vec<String>, Vec<Diagnostic>> {
    let mut scope = Scope::new(case);
    gather(names.into_iter().map(|(name, record)| Ok(scope.declare(name, record.span())?)))
}

/// The variants of an enum, between its braces.
fn variants(idents: &[String]) -> String {
    let lines: String = idents.iter().flat_map(|ident| ["\n    ", ident, ","]).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}

fn numbers(numbers: impl IntoIterator<Item = usize>) -> Expr {
    Expr::packed_slice(numbers.into_iter().map(Expr::atom))
}
