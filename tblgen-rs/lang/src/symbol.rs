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
    /// The names of anonymous records, by number. They are many, and known to be new, so they stay
    /// out of `interner`.
    numbered: Vec<Symbol>,
    /// Whether such a name was spelled before its turn.
    has_early_number: bool,
}

const ANONYMOUS: &[u8] = b"anonymous_";

const JOINS: usize = 1 << 12;

/// Texts on their way from one table to another.
pub(crate) struct Words {
    /// End to end.
    text: Vec<u8>,
    lengths_and_hashes: Vec<(usize, u64)>,
}

impl Default for Symbols {
    fn default() -> Self {
        let (text, ranges, interner, numbered, has_early_number) = Default::default();
        let joins = vec![Default::default(); JOINS];
        let mut symbols = Self { text, ranges, interner, joins, numbered, has_early_number };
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

    /// `anonymous_0`, then `anonymous_1`, and so on.
    pub(crate) fn next_anonymous(&mut self) -> Symbol {
        let (start, mut digits) = (self.text.len(), itoa::Buffer::new());
        for part in [ANONYMOUS, digits.format(self.numbered.len()).as_bytes()] {
            make_room(&mut self.text, part.len());
            self.text.extend_from_slice(part);
        }
        let early = self.has_early_number.then(|| self.find(&self.text[start..])).flatten();
        let early = early.inspect(|_| self.text.truncate(start));
        let symbol =
            early.unwrap_or_else(|| self.ranges.push((start as u32, self.text.len() as u32)));
        self.numbered.push(symbol);
        symbol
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
        self.has_early_number |= anonymous_number(&self.text[start..]).is_some();
        symbol
    }

    #[inline]
    fn find_hashed(&self, hash: u64, text: &[u8]) -> Option<Symbol> {
        let numbered = || self.numbered.get(anonymous_number(text)?).copied();
        self.interner.find(hash, |other| self.get(other) == text).or_else(numbered)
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
        self.text.len()
            + self.ranges.bytes()
            + self.interner.bytes()
            + size_of_val(&self.numbered[..])
    }
}

#[inline]
fn anonymous_number(text: &[u8]) -> Option<usize> {
    match text.strip_prefix(ANONYMOUS)? {
        digits @ ([b'0'] | [b'1'..=b'9', ..]) => str::from_utf8(digits).ok()?.parse().ok(),
        _ => None,
    }
}

fn hash(text: &[u8]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write(text);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::Symbols;

    #[test]
    fn an_anonymous_name_is_one_symbol_whether_it_is_spelled_before_or_after_it_is_made() {
        let mut symbols = Symbols::default();
        let zero = symbols.next_anonymous();
        assert_eq!(symbols.intern(b"anonymous_0"), zero);
        let [stem, one, two] =
            [&b"anonymous_"[..], b"1", b"anonymous_2"].map(|t| symbols.intern(t));
        let made = [(); 2].map(|()| symbols.next_anonymous());
        assert_eq!(made, [symbols.concat(stem, one), two]);
        assert_eq!(symbols.get(made[0]), b"anonymous_1");
        for other in [&b"anonymous_01"[..], b"anonymous_+1", b"anonymous_1x", b"anonymous_3"] {
            assert_eq!(symbols.find(other), None);
        }
    }
}
