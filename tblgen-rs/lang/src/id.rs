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
        self.0.push(item);
        I::new(self.0.len() - 1)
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

/// A set of ids whose keys live in another table. It keeps each hash, so that growing it never
/// reads the keys again.
pub(crate) struct Interner<I>(hashbrown::HashTable<(u32, I)>);

impl<I> Default for Interner<I> {
    fn default() -> Self {
        Self(hashbrown::HashTable::new())
    }
}

impl<I: Copy> Interner<I> {
    #[inline]
    pub(crate) fn find(&self, hash: u64, is_key: impl Fn(I) -> bool) -> Option<I> {
        let short = hash as u32;
        self.0.find(stretch(short), |&(other, id)| other == short && is_key(id)).map(|&(_, id)| id)
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, id: I) {
        let short = hash as u32;
        self.0.insert_unique(stretch(short), (short, id), |&(short, _)| stretch(short));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.allocation_size()
    }
}

/// The table takes its bucket from the low bits and its tag from the high ones.
#[inline]
fn stretch(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
