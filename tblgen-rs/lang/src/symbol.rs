//! Interned names and strings. TableGen strings are bytes, and need not be UTF-8.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};

use rustc_hash::FxBuildHasher;

use crate::id::{Interner, Table, id, make_room};

id!(Symbol);

impl Symbol {
    pub(crate) const EMPTY: Self = Self(0);
    /// The implicit template argument.
    pub(crate) const NAME: Self = Self(1);
}

pub(crate) struct Symbols {
    text: Vec<u8>,
    ranges: Table<Symbol, (u32, u32)>,
    interner: Interner<Symbol>,
}

impl Default for Symbols {
    fn default() -> Self {
        let mut symbols =
            Self { text: Vec::new(), ranges: Table::default(), interner: Interner::default() };
        assert_eq!(symbols.intern(b""), Symbol::EMPTY);
        assert_eq!(symbols.intern(b"NAME"), Symbol::NAME);
        symbols
    }
}

impl Symbols {
    #[inline]
    pub(crate) fn intern(&mut self, text: &[u8]) -> Symbol {
        let hash = hash(text);
        self.find_hashed(hash, text).unwrap_or_else(|| {
            let start = self.text.len();
            make_room(&mut self.text, text.len());
            self.text.extend_from_slice(text);
            self.add_tail(hash, start)
        })
    }

    /// Joins the texts at the end of the table, and drops the result there if it was known.
    pub(crate) fn concat(&mut self, left: Symbol, right: Symbol) -> Symbol {
        if left == Symbol::EMPTY || right == Symbol::EMPTY {
            return left.max(right);
        }
        let start = self.text.len();
        for (from, to) in [self.ranges[left], self.ranges[right]] {
            make_room(&mut self.text, (to - from) as usize);
            self.text.extend_from_within(from as usize..to as usize);
        }
        let hash = hash(&self.text[start..]);
        let known = self.find_hashed(hash, &self.text[start..]);
        known.inspect(|_| self.text.truncate(start)).unwrap_or_else(|| self.add_tail(hash, start))
    }

    fn add_tail(&mut self, hash: u64, start: usize) -> Symbol {
        let symbol = self.ranges.push((start as u32, self.text.len() as u32));
        self.interner.insert(hash, symbol);
        symbol
    }

    #[inline]
    fn find_hashed(&self, hash: u64, text: &[u8]) -> Option<Symbol> {
        self.interner.find(hash, |other| self.get(other) == text)
    }

    pub(crate) fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.find_hashed(hash(text), text)
    }

    #[inline]
    pub(crate) fn get(&self, symbol: Symbol) -> &[u8] {
        let (start, end) = self.ranges[symbol];
        &self.text[start as usize..end as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.ranges.len()
    }

    /// The text for a message.
    pub(crate) fn show(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.get(symbol))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + self.ranges.bytes() + self.interner.bytes()
    }
}

fn hash(text: &[u8]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write(text);
    hasher.finish()
}
