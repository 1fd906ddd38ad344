//! Values as 32-bit ids, and what they stand for.

use std::hash::Hasher;

use super::{ClassId, DefId, Type};
use crate::id::{Id, id};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;

/// A hash-consed value: two are equal exactly when their ids are.
///
/// The top three bits say what the other 29 hold:
///
/// | tag | payload |
/// |---|---|
/// | 0 | `?`, the bit 0, the bit 1 or a blank |
/// | 1 | a signed integer |
/// | 2 | a symbol, above one bit that marks code |
/// | 3 | a def |
/// | 4 | a width of five bits, above up to 24 known bits |
/// | 5 | a concrete node |
/// | 7 | an open node: one that is, or holds, something unresolved |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Val(u32);

id!(NodeId);
id!(InstanceId);
id!(StretchId);

const TAG_SHIFT: u32 = 29;
const PAYLOAD: u32 = (1 << TAG_SHIFT) - 1;
const SPECIAL: u32 = 0;
const INT: u32 = 1;
const STRING: u32 = 2;
const DEF: u32 = 3;
const WORD: u32 = 4;
const CONCRETE: u32 = 5;
const OPEN: u32 = 7;
const INLINE_WIDTH: u32 = 24;

/// A run of values in the node pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seq {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Seq {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len as usize
    }
}

/// How far a list or dag reaches when walked as a tree, shared parts counted each time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub(crate) elements: u32,
    pub(crate) depth: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Unset,
    Bit(bool),
    Int(i64),
    Str {
        text: Symbol,
        code: bool,
    },
    Def(DefId),
    /// Up to 64 bits, all known.
    Word {
        width: u8,
        value: u64,
    },
    /// Any other bits, lowest first, and the first of their stretches.
    Bits(Seq, StretchId),
    /// The last two are its [`Extent`], spelt out so that a term fits in 16 bytes.
    List(Seq, u32, u16),
    /// Pairs of a value and its name or `?`, the operator first.
    Dag(Seq, u32, u16),
    /// A field, an iterator or a template argument, which has its position as a hint.
    Var {
        name: Symbol,
        slot: u32,
    },
    /// The name of an anonymous record, which may still change until the record is finished.
    AnonymousName(Symbol),
    BitOf {
        of: Val,
        index: u32,
    },
    FieldOf {
        of: Val,
        name: Symbol,
    },
    Unary(Operator, Val),
    Binary(Operator, Val, Val),
    /// In `!foreach` and `!filter` the first is the variable's name, as a string.
    Ternary(Operator, Val, Val, Val),
    /// `!isa`, `!exists` or `!instances`.
    Query(Operator, Type, Val),
    /// Pairs of a condition and a value.
    Cond(Seq),
    /// The start, the list, the two variables' names as strings, and the body.
    Foldl(Seq),
    /// `Class<arguments>`: pairs of a key (see `ArgumentKey`) and a value.
    Instance(InstanceId, Seq),
}

impl Val {
    pub(crate) const UNSET: Self = Self(0);
    /// A `?` that llvm-tblgen prints as a field with no value at all: what `!getdagopname` leaves
    /// when a pass gives it a dag without a name. It stands only in a row, and reads as `?`.
    pub(crate) const BLANK: Self = Self(3);

    #[inline]
    pub(crate) fn read(self) -> Self {
        if self == Self::BLANK { Self::UNSET } else { self }
    }

    #[inline]
    const fn tagged(tag: u32, payload: u32) -> Self {
        Self(tag << TAG_SHIFT | payload)
    }

    #[inline]
    pub(crate) const fn bit(value: bool) -> Self {
        Self(1 + value as u32)
    }

    #[inline]
    pub(crate) fn string(text: Symbol) -> Self {
        Self::text(text, false)
    }

    #[inline]
    pub(crate) fn text(text: Symbol, code: bool) -> Self {
        Self::tagged(STRING, (text.index() as u32) << 1 | u32::from(code))
    }

    #[inline]
    pub(crate) fn def(def: DefId) -> Self {
        Self::tagged(DEF, def.index() as u32)
    }

    /// The integer 0 or 1.
    #[inline]
    pub(crate) const fn flag(value: bool) -> Self {
        Self::tagged(INT, value as u32)
    }

    #[inline]
    pub(super) fn inline_int(value: i64) -> Option<Self> {
        (-(1 << 28)..1 << 28).contains(&value).then_some(Self::tagged(INT, value as u32 & PAYLOAD))
    }

    #[inline]
    pub(super) fn inline_word(width: u32, value: u64) -> Option<Self> {
        (width <= INLINE_WIDTH).then(|| Self::tagged(WORD, width << INLINE_WIDTH | value as u32))
    }

    #[inline]
    pub(super) fn of_node(node: NodeId, open: bool) -> Self {
        Self::tagged(if open { OPEN } else { CONCRETE }, node.index() as u32)
    }

    #[inline]
    pub(crate) fn is_open(self) -> bool {
        self.0 >= OPEN << TAG_SHIFT
    }

    /// The node, if this is known to have one.
    #[inline]
    pub(super) fn node(self) -> NodeId {
        NodeId(self.0 & PAYLOAD)
    }

    #[inline]
    pub(crate) fn as_def(self) -> Option<DefId> {
        (self.0 >> TAG_SHIFT == DEF).then(|| DefId::new((self.0 & PAYLOAD) as usize))
    }

    /// The number that a bit, an integer or known bits stand for, if the id itself holds it.
    #[inline(always)]
    pub(super) fn inline_number(self) -> Option<i64> {
        match self.0 >> TAG_SHIFT {
            INT => Some(i64::from((self.0 << 3) as i32 >> 3)),
            WORD => Some(i64::from(self.0 & ((1 << INLINE_WIDTH) - 1))),
            _ => self.as_bit().map(i64::from),
        }
    }

    #[inline(always)]
    pub(super) fn as_bit(self) -> Option<bool> {
        (self.0.wrapping_sub(1) < 2).then_some(self.0 == 2)
    }

    #[inline(always)]
    pub(super) fn is_concrete_node(self) -> bool {
        self.0 >> TAG_SHIFT == CONCRETE
    }

    #[inline(always)]
    pub(super) fn has_node(self) -> bool {
        self.0 >= CONCRETE << TAG_SHIFT
    }

    /// The text of a string or of code.
    #[inline]
    pub(crate) fn as_text(self) -> Option<Symbol> {
        (self.0 >> TAG_SHIFT == STRING).then(|| Symbol::new((self.0 & PAYLOAD) as usize >> 1))
    }

    #[inline]
    pub(crate) fn is_code(self) -> bool {
        self.0 >> TAG_SHIFT == STRING && self.0 & 1 == 1
    }

    /// The term that the id itself holds, or else its node.
    #[inline]
    pub(super) fn decode(self) -> Result<Term, NodeId> {
        let payload = self.0 & PAYLOAD;
        Ok(match self.0 >> TAG_SHIFT {
            SPECIAL if payload == 1 || payload == 2 => Term::Bit(payload == 2),
            SPECIAL => Term::Unset,
            INT => Term::Int(i64::from((payload << 3) as i32 >> 3)),
            STRING => {
                Term::Str { text: Symbol::new(payload as usize >> 1), code: payload & 1 == 1 }
            }
            DEF => Term::Def(DefId::new(payload as usize)),
            WORD => Term::Word {
                width: (payload >> INLINE_WIDTH) as u8,
                value: u64::from(payload & ((1 << INLINE_WIDTH) - 1)),
            },
            _ => return Err(self.node()),
        })
    }
}

/// A walk over the open slots of a row, which may change the slots that it has passed. Rows are long
/// and mostly concrete, so they are tested a vector at a time.
#[derive(Default)]
pub(crate) struct OpenSlots {
    /// The slots before this one have been tested.
    end: usize,
    /// Of the last 64 of them, those that are open and yet to come.
    open: u64,
}

impl OpenSlots {
    #[inline(always)]
    pub(crate) fn next(&mut self, row: &[Val]) -> Option<usize> {
        while self.open == 0 {
            self.open = open_among_first(row.get(self.end..).filter(|rest| !rest.is_empty())?);
            self.end += 64;
        }
        let slot = self.end - 64 + self.open.trailing_zeros() as usize;
        self.open &= self.open - 1;
        Some(slot)
    }
}

/// A bit for each of up to 64 values.
#[inline(never)]
fn open_among_first(values: &[Val]) -> u64 {
    const LANES: usize = 16;
    let of_lanes = |lanes: &[Val; LANES]| {
        let flags = lanes.map(|value| u8::from(value.is_open()));
        // The product's top byte gathers the lowest bit of each byte.
        let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags.as_chunks().0.iter().rfold(0, |bits, &eight| bits << 8 | gather(eight))
    };
    let values = &values[..values.len().min(64)];
    match values.last_chunk() {
        // The last lanes may overlap those before them.
        Some(last) => (0..)
            .step_by(LANES)
            .zip(values.as_chunks().0)
            .fold(of_lanes(last) << (values.len() - LANES), |bits, (at, lanes)| {
                bits | of_lanes(lanes) << at
            }),
        None => values.iter().rfold(0, |bits, value| bits << 1 | u64::from(value.is_open())),
    }
}

/// The number that up to 64 bits make, if all are known.
#[inline]
pub(super) fn known_word(bits: &[Val]) -> Option<u64> {
    let known = bits.iter().fold(0, |any, bit| any | bit.0.wrapping_sub(1)) < 2;
    (known && bits.len() <= 64)
        .then(|| bits.iter().rfold(0, |word, bit| word << 1 | u64::from(bit.0 - 1)))
}

pub(super) const SHARDS: usize = 1 << u8::BITS;

/// The same for all runs whose newest values were made at about the same time.
#[inline]
pub(super) fn shard_of(items: &[Val]) -> u8 {
    const NEIGHBOUR_BITS: u32 = 11;
    let newest = items.iter().map(|item| item.0).max().unwrap_or(0);
    ((newest >> NEIGHBOUR_BITS) + (newest >> TAG_SHIFT) * 37) as u8
}

/// Feeds two values at a time, which halves the chain of multiplications.
#[inline]
pub(super) fn hash_run(items: &[Val], hasher: &mut impl Hasher) {
    let pairs = items.chunks_exact(2);
    hasher.write_u64(
        (items.len() as u64) << 32 | pairs.remainder().first().map_or(0, |last| last.0.into()),
    );
    pairs.for_each(|pair| hasher.write_u64(u64::from(pair[0].0) << 32 | u64::from(pair[1].0)));
}

/// Which template argument a value is for. `C<1>` and `C<a=1>` are different records.
#[derive(Clone, Copy)]
pub(crate) struct ArgumentKey {
    pub(crate) slot: usize,
    pub(crate) by_name: bool,
}

impl ArgumentKey {
    pub(crate) fn encode(self) -> Val {
        Val::tagged(INT, (self.slot as u32) << 1 | u32::from(self.by_name))
    }

    pub(crate) fn decode(key: Val) -> Self {
        Self { slot: (key.0 & PAYLOAD) as usize >> 1, by_name: key.0 & 1 == 1 }
    }
}

/// A class and its arguments as written: pairs of an [`ArgumentKey`] and a value.
pub(crate) struct Application {
    pub(crate) class: ClassId,
    pub(crate) arguments: Arguments,
}

pub(crate) type Arguments = smallvec::SmallVec<[Val; 16]>;
