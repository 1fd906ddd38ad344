//! Typed indices into append-only tables.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares an id. The memory limit keeps every table far below 2^32 entries.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(u32);

        impl $crate::id::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

pub(crate) struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Table<I, T> {
    #[inline]
    pub(crate) fn push(&mut self, item: T) -> I {
        make_room(&mut self.0, 1);
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    pub(crate) fn extend(&mut self, items: &[T])
    where
        T: Copy,
    {
        self.0.extend_from_slice(items);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.len()).map(I::new)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl<I: Id, T: Copy + Default> Table<I, T> {
    /// Reads a sparse table, in which a missing entry is the default.
    #[inline]
    pub(crate) fn get_or_default(&self, id: I) -> T {
        self.0.get(id.index()).copied().unwrap_or_default()
    }

    pub(crate) fn set(&mut self, id: I, item: T) {
        if self.0.len() <= id.index() {
            let more = id.index() + 1 - self.0.len();
            make_room(&mut self.0, more);
            self.0.resize(id.index() + 1, T::default());
        }
        self.0[id.index()] = item;
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A set of ids whose keys live in another table.
///
/// Most lookups miss the processor's caches, so each slot holds its hash beside its id: a probe
/// then reads one line where a general-purpose table reads two, and growing reads no keys.
pub(crate) struct Interner<I> {
    /// A power of two of them, probed linearly. A hash of zero marks a free one.
    slots: Vec<(u32, I)>,
    len: usize,
}

impl<I: Copy + Default> Default for Interner<I> {
    fn default() -> Self {
        Self { slots: vec![Default::default(); 64], len: 0 }
    }
}

impl<I: Copy + Default> Interner<I> {
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, is_key: impl Fn(I) -> bool) -> Option<I> {
        let hash = shorten(hash);
        let mut at = self.home(hash);
        loop {
            match self.slots[at] {
                (0, _) => return None,
                (other, id) if other == hash && is_key(id) => return Some(id),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Brings the slots of these hashes into the cache. Unlike those of lookups, the misses overlap.
    pub(crate) fn warm(&self, hashes: impl Iterator<Item = u64>) {
        let read = |all, hash| all ^ self.slots[self.home(shorten(hash))].0;
        std::hint::black_box(hashes.fold(0, read));
    }

    /// Adds an id whose key is not in the set.
    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, id: I) {
        self.len += 1;
        if self.len * 8 > self.slots.len() * 5 {
            self.grow();
        }
        self.place(shorten(hash), id);
    }

    /// The top bits choose the slot, so that growing walks both tables in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn place(&mut self, hash: u32, id: I) {
        let mut at = self.home(hash);
        while self.slots[at].0 != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = (hash, id);
    }

    #[cold]
    fn grow(&mut self) {
        let factor = if self.slots.len() < 1024 { 4 } else { 2 };
        let larger = vec![Default::default(); self.slots.len() * factor];
        let mut old = std::mem::replace(&mut self.slots, larger);
        // Packs the entries without a branch, which could not be predicted.
        let mut len = 0;
        for at in 0..old.len() {
            old[len] = old[at];
            len += usize::from(old[at].0 != 0);
        }
        old[..len].iter().for_each(|&(hash, id)| self.place(hash, id));
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}

/// Mixes once more, since linear probing needs well-spread bits and the hasher is a cheap one.
#[inline]
fn shorten(hash: u64) -> u32 {
    ((hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32 | 1
}

/// Makes room for `more` items.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        enlarge(items, more);
    }
}

#[cold]
fn enlarge<T>(items: &mut Vec<T>, more: usize) {
    const LARGE_BYTES: usize = 64 << 10;
    const AMPLE_BYTES: usize = 24 << 20;
    const HUGE_BYTES: usize = 128 << 20;
    match size_of_val(&items[..]) {
        // Pages cost nothing until they are touched, whereas each move touches them all anew.
        LARGE_BYTES..AMPLE_BYTES => items.reserve(more + AMPLE_BYTES / size_of::<T>()),
        // Doubling could take twice the memory limit.
        HUGE_BYTES.. => items.reserve_exact(more + items.len() / 8),
        _ => items.reserve(more),
    }
}
