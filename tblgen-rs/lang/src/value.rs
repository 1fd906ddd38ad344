//! The values of fields.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::store::{Seq, Term, Val};
use crate::{Record, Records, output};

/// A value. It displays as TableGen, and comparing or hashing it takes constant time.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    records: &'r Records,
    val: Val,
}

/// What a [`Value`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ValueKind<'r> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    Str(&'r str),
    /// A `string` or `code` that is not UTF-8.
    Bytes(&'r [u8]),
    /// `bits`, lowest first.
    Bits(Values<'r>),
    /// A `list`.
    List(Values<'r>),
    /// A `dag`.
    Dag(Dag<'r>),
    /// A def.
    Record(Record<'r>),
    /// An expression that has no value, such as a bit of an encoding that names an operand.
    Unresolved,
}

/// The elements of a list, or some bits.
#[derive(Clone)]
pub struct Values<'r> {
    of: Value<'r>,
    indices: Range<usize>,
}

/// An operator with arguments, each of which may have a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dag<'r> {
    whole: Value<'r>,
    parts: Seq,
}

impl<'r> Value<'r> {
    pub(crate) fn new(records: &'r Records, val: Val) -> Self {
        Self { records, val: val.read() }
    }

    /// What this is, to match on.
    pub fn kind(self) -> ValueKind<'r> {
        let store = &self.records.store;
        let values = |len| Values { of: self, indices: 0..len };
        match store.term(self.val) {
            Term::Unset => ValueKind::Unset,
            Term::Bit(bit) => ValueKind::Bit(bit),
            Term::Int(number) => ValueKind::Int(number),
            Term::Str { text, .. } => {
                let bytes = store.symbols.get(text);
                std::str::from_utf8(bytes).map_or(ValueKind::Bytes(bytes), ValueKind::Str)
            }
            Term::Def(def) => ValueKind::Record(self.records.of_def(def)),
            Term::Word { width, .. } => ValueKind::Bits(values(width.into())),
            Term::Bits(bits, _) => ValueKind::Bits(values(bits.len())),
            Term::List(items, ..) => ValueKind::List(values(items.len())),
            Term::Dag(parts, ..) => ValueKind::Dag(Dag { whole: self, parts }),
            _ => ValueKind::Unresolved,
        }
    }

    /// Whether this is `?`.
    pub fn is_unset(self) -> bool {
        self.val == Val::UNSET
    }

    /// The number that an `int`, a `bit` or fully set `bits` stand for.
    pub fn as_int(self) -> Option<i64> {
        self.records.store.as_int(self.val)
    }

    /// The truth of a number that is 0 or 1.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().filter(|number| matches!(number, 0 | 1)).map(|number| number == 1)
    }

    /// The text of a `string` or of `code`, if it is UTF-8.
    pub fn as_str(self) -> Option<&'r str> {
        if let ValueKind::Str(text) = self.kind() { Some(text) } else { None }
    }

    /// The def that this names.
    pub fn as_record(self) -> Option<Record<'r>> {
        self.val.as_def().map(|def| self.records.of_def(def))
    }

    /// The elements of a list.
    pub fn as_list(self) -> Option<Values<'r>> {
        if let ValueKind::List(items) = self.kind() { Some(items) } else { None }
    }

    /// The bits of `bits`, lowest first.
    pub fn as_bits(self) -> Option<Values<'r>> {
        if let ValueKind::Bits(bits) = self.kind() { Some(bits) } else { None }
    }

    /// The dag that this is.
    pub fn as_dag(self) -> Option<Dag<'r>> {
        if let ValueKind::Dag(dag) = self.kind() { Some(dag) } else { None }
    }

    /// Element `index` of a list, of bits or of a dag's parts.
    fn part(self, index: usize) -> Self {
        let store = &self.records.store;
        let val = match store.term(self.val) {
            Term::Word { value, .. } => Val::bit(value >> index & 1 == 1),
            Term::Bits(items, _) | Term::List(items, ..) | Term::Dag(items, ..) => {
                store.item(items, index)
            }
            _ => Val::UNSET,
        };
        Self { val, ..self }
    }
}

impl<'r> Dag<'r> {
    /// The operator, which is nearly always a def.
    pub fn operator(self) -> Value<'r> {
        self.whole.part(0)
    }

    /// The `name` in `(operator:$name ...)`.
    pub fn name(self) -> Option<&'r str> {
        self.whole.part(1).as_str()
    }

    /// The arguments with their names. A bare `$name` has the value `?`.
    pub fn args(
        self,
    ) -> impl ExactSizeIterator<Item = (Value<'r>, Option<&'r str>)> + DoubleEndedIterator + Clone
    {
        self.pairs().map(|[value, name]| (value, name.as_str()))
    }

    /// Each argument, and its name or `?`.
    pub(crate) fn pairs(
        self,
    ) -> impl ExactSizeIterator<Item = [Value<'r>; 2]> + DoubleEndedIterator + Clone {
        (1..self.parts.len() / 2).map(move |at| [2 * at, 2 * at + 1].map(|at| self.whole.part(at)))
    }
}

impl<'r> Iterator for Values<'r> {
    type Item = Value<'r>;

    fn next(&mut self) -> Option<Value<'r>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Value<'r>> {
        self.indices.nth(skipped).map(|index| self.of.part(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl DoubleEndedIterator for Values<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indices.next_back().map(|index| self.of.part(index))
    }
}

impl ExactSizeIterator for Values<'_> {}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.val == other.val && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.val.hash(state);
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&output::whole_value(&self.records.store, self.val))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.whole.fmt(f)
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Values<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
