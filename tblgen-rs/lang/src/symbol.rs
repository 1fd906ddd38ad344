//! Interned names and strings. TableGen strings are bytes, and need not be UTF-8.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};

use rustc_hash::FxBuildHasher;

use crate::id::{Id, Interner, Table, id, make_room};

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
    /// Recent pairs, and what [`Self::concat`] made of them.
    joins: Vec<[Symbol; 3]>,
}

const JOINS: usize = 1 << 12;

/// Texts on their way from one table to another.
pub(crate) struct Words {
    /// End to end.
    text: Vec<u8>,
    lengths_and_hashes: Vec<(usize, u64)>,
}

impl Default for Symbols {
    fn default() -> Self {
        let (text, ranges, interner) = Default::default();
        let mut symbols = Self { text, ranges, interner, joins: vec![Default::default(); JOINS] };
        assert_eq!(symbols.intern(b""), Symbol::EMPTY);
        assert_eq!(symbols.intern(b"NAME"), Symbol::NAME);
        symbols
    }
}

impl Symbols {
    #[inline]
    pub(crate) fn intern(&mut self, text: &[u8]) -> Symbol {
        self.intern_hashed(hash(text), text)
    }

    /// The texts of all symbols but the first `skipped`.
    pub(crate) fn words_from(&self, skipped: usize) -> Words {
        let mut words = Words { text: Vec::new(), lengths_and_hashes: Vec::new() };
        for word in (skipped..self.len()).map(|index| self.get(Symbol::new(index))) {
            words.text.extend_from_slice(word);
            words.lengths_and_hashes.push((word.len(), hash(word)));
        }
        words
    }

    pub(crate) fn adopt(&mut self, words: &Words) -> Vec<Symbol> {
        self.interner.warm(words.lengths_and_hashes.iter().map(|&(_, hash)| hash));
        let mut end = 0;
        let intern = |&(length, hash)| {
            end += length;
            self.intern_hashed(hash, &words.text[end - length..end])
        };
        words.lengths_and_hashes.iter().map(intern).collect()
    }

    #[inline]
    fn intern_hashed(&mut self, hash: u64, text: &[u8]) -> Symbol {
        self.find_hashed(hash, text).unwrap_or_else(|| {
            let start = self.text.len();
            make_room(&mut self.text, text.len());
            self.text.extend_from_slice(text);
            self.add_tail(hash, start)
        })
    }

    pub(crate) fn concat(&mut self, left: Symbol, right: Symbol) -> Symbol {
        if left == Symbol::EMPTY || right == Symbol::EMPTY {
            return left.max(right);
        }
        let at = (left.index() * 1237 + right.index()) % JOINS;
        if self.joins[at][..2] != [left, right] {
            self.joins[at] = [left, right, self.join(left, right)];
        }
        self.joins[at][2]
    }

    /// Joins the texts at the end of the table, and drops the result there if it was known.
    fn join(&mut self, left: Symbol, right: Symbol) -> Symbol {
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
