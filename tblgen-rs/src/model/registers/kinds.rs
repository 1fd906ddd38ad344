//! Kinds of register.
//!
//! No constraint on a virtual register can separate two registers that are in the same declared
//! classes and whose parts, index for index, cannot be separated either. So work on classes is done
//! on these *kinds*, of which there are hundreds where there are thousands of registers.

use std::hash::Hash;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tblgen_runtime::SubRegIndexId;

use super::{Class, Reg, Register};

pub(super) struct Kind {
    pub(super) artificial: bool,
    /// The kind of its part at each index, in order of index. Indices at which only artificial
    /// registers are ever found are left out.
    pub(super) subs: Vec<(SubRegIndexId, usize)>,
}

pub(super) struct Kinds {
    pub(super) rows: Vec<Kind>,
    /// The kind of each register.
    pub(super) of: Vec<usize>,
    /// For each index, whether some register has a part there that is not artificial.
    real: Vec<bool>,
}

impl Kinds {
    pub(super) fn new(classes: &[Class<'_>], registers: &[Register<'_>], indices: usize) -> Self {
        let mut memberships = vec![Vec::new(); registers.len()];
        for (number, class) in classes.iter().enumerate() {
            class.members.iter().for_each(|reg| memberships[reg.index()].push(number));
        }
        let mut real = vec![false; indices];
        for &(index, sub) in registers.iter().flat_map(|register| &register.subs) {
            real[index.index()] |= !registers[sub.index()].traits.artificial;
        }
        let subs = |register: &Register<'_>, of: &[usize]| -> Vec<_> {
            let subs = register.subs.iter().filter(|(index, _)| real[index.index()]);
            subs.map(|&(index, sub)| (index, of[sub.index()])).collect()
        };

        let (mut of, mut firsts) =
            number(registers.iter().map(|r| r.traits.artificial).zip(memberships));
        loop {
            let refined = number(registers.iter().zip(&of).map(|(r, &kind)| (kind, subs(r, &of))));
            if refined.1.len() == firsts.len() {
                break;
            }
            (of, firsts) = refined;
        }
        let kind = |first: usize| {
            let mut subs = subs(&registers[first], &of);
            subs.sort_unstable();
            Kind { artificial: registers[first].traits.artificial, subs }
        };
        Self { rows: firsts.into_iter().map(kind).collect(), of, real }
    }

    pub(super) fn none(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.rows.len())
    }

    /// The kinds of `registers`.
    pub(super) fn among(&self, registers: &[Reg]) -> FixedBitSet {
        let mut kinds = self.none();
        kinds.extend(registers.iter().map(|reg| self.of[reg.index()]));
        kinds
    }

    pub(super) fn are_artificial(&self, kinds: &FixedBitSet) -> bool {
        kinds.ones().all(|kind| self.rows[kind].artificial)
    }

    pub(super) fn is_real(&self, index: SubRegIndexId) -> bool {
        self.real[index.index()]
    }

    pub(super) fn part(&self, kind: usize, index: SubRegIndexId) -> Option<usize> {
        let subs = &self.rows[kind].subs;
        subs.binary_search_by_key(&index, |&(index, _)| index).ok().map(|at| subs[at].1)
    }
}

/// Numbers the distinct keys. Gives the number of each key, and where each number first occurs.
fn number<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> (Vec<usize>, Vec<usize>) {
    let (mut numbers, mut firsts) = (FxHashMap::default(), Vec::new());
    let number = |(position, key)| {
        *numbers.entry(key).or_insert_with(|| {
            firsts.push(position);
            firsts.len() - 1
        })
    };
    (keys.enumerate().map(number).collect(), firsts)
}
