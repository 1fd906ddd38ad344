//! Names and text that the tables do not describe.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Symbol;

/// A row of the tables, or the name of something that they lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named<T> {
    Known(T),
    Unknown(Symbol),
}

impl<T> Named<T> {
    pub(crate) fn known(self) -> Option<T> {
        match self {
            Self::Known(id) => Some(id),
            Self::Unknown(_) => None,
        }
    }
}

impl<T> From<T> for Named<T> {
    fn from(id: T) -> Self {
        Self::Known(id)
    }
}

/// Interned text: equal symbols of one function have equal text, and the reverse.
#[derive(Clone, Default)]
pub(crate) struct Symbols(IndexSet<Box<str>, FxBuildHasher>);

impl Symbols {
    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        let found = self.0.get_index_of(text);
        Symbol::new(found.unwrap_or_else(|| self.0.insert_full(text.into()).0))
    }

    /// `id`, if the look-up of `name` gave one.
    pub(crate) fn named<T>(&mut self, id: Option<T>, name: &str) -> Named<T> {
        id.map_or_else(|| Named::Unknown(self.intern(name)), Named::Known)
    }
}

impl std::ops::Index<Symbol> for Symbols {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self.0[symbol.index()]
    }
}
