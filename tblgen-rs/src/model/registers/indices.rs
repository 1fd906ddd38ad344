//! Sub-register indices: the declared ones, and those that parts turn out to need.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use tblgen_lang::{Diagnostic, RecordId, Records};
use tblgen_runtime::SubRegIndexId as Id;

use super::modes::{ByMode, Modes, Selection};
use super::{BitRange, Index, MAX_ROWS, Names, Register, check_count, lanes, table_order};
use crate::model::read_all;

#[derive(Deserialize)]
struct IndexFields {
    size: i64,
    offset: i64,
    sub_reg_ranges: Option<Selection<RangeFields>>,
    #[serde(default)]
    composed_of: Vec<RecordId>,
    #[serde(default)]
    covering_sub_reg_indices: Vec<RecordId>,
}

#[derive(Clone, Copy, Deserialize)]
struct RangeFields {
    size: i64,
    offset: i64,
}

#[derive(Default)]
pub(super) struct Indices<'r> {
    rows: Vec<Index<'r>>,
    by_record: FxHashMap<RecordId, Id>,
    names: Names,
    /// The index of the part at the second index of the part at the first.
    compositions: FxHashMap<(Id, Id), Id>,
    /// For each index, those that it is made of; empty for a leaf.
    pieces: Vec<Vec<Id>>,
    /// Indices by the leaves that they are made of, which is what makes two runs of parts the same.
    by_leaves: FxHashMap<Vec<Id>, Id>,
    /// The answers of [`Self::concatenation`].
    by_pieces: FxHashMap<Vec<Id>, Id>,
}

impl<'r> Indices<'r> {
    pub(super) fn read(
        records: &'r Records,
        modes: &Modes<'r>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut declared = read_all::<IndexFields>(records, "SubRegIndex", errors);
        check_count(&mut declared, "sub-register indices", errors);
        let mut indices = Self::default();
        for (record, fields) in &declared {
            let plain = RangeFields { size: fields.size, offset: fields.offset };
            let Some(range) = modes.select(fields.sub_reg_ranges.as_ref(), Some(plain)) else {
                continue;
            };
            let range = range.map(|RangeFields { size, offset }| BitRange {
                size: size.try_into().ok(),
                offset: offset.try_into().ok(),
            });
            if let Some(id) = indices.push(record.name().to_owned(), range) {
                indices.rows[id.index()].record = Some(*record);
                indices.by_record.insert(record.id(), id);
            }
        }
        for (record, fields) in &declared {
            let Some(id) = indices.id(record.id()) else { continue };
            let link = |list: &[RecordId]| -> Vec<Id> {
                list.iter().filter_map(|&record| indices.id(record)).collect()
            };
            let (composed, pieces) =
                (link(&fields.composed_of), link(&fields.covering_sub_reg_indices));
            match composed[..] {
                [] => {}
                [outer, inner] => {
                    if let Some(other) = indices.compositions.insert((outer, inner), id) {
                        let (a, b) = (record.name(), indices.name(other));
                        errors.push(
                            record.error(format!("`{a}` and `{b}` are the same composition")),
                        );
                    }
                }
                _ => {
                    errors.push(record.field_error("ComposedOf", "`ComposedOf` lists two indices"))
                }
            }
            if pieces.len() == 1 {
                let message = "`CoveringSubRegIndices` lists two indices or more";
                errors.push(record.field_error("CoveringSubRegIndices", message));
            }
            indices.pieces[id.index()] = pieces;
        }
        indices
    }

    pub(super) fn id(&self, record: RecordId) -> Option<Id> {
        self.by_record.get(&record).copied()
    }

    pub(super) fn ids(&self) -> FxHashMap<RecordId, Id> {
        self.by_record.clone()
    }

    pub(super) fn name(&self, id: Id) -> &str {
        &self.rows[id.index()].name
    }

    pub(super) fn known_composition(&self, outer: Id, inner: Id) -> Option<Id> {
        self.compositions.get(&(outer, inner)).copied()
    }

    /// The index of the part at `inner` of the part at `outer`; `None` if there is no id left.
    pub(super) fn composition(&mut self, outer: Id, inner: Id) -> Option<Id> {
        if let Some(known) = self.known_composition(outer, inner) {
            return Some(known);
        }
        let (a, b) = (&self.rows[outer.index()], &self.rows[inner.index()]);
        let range = a
            .range
            .zip(&b.range, |a, b| BitRange { size: b.size, offset: sum(a.offset, b.offset) });
        let id = self.push(format!("{}_then_{}", a.name, b.name), range)?;
        self.compositions.insert((outer, inner), id);
        Some(id)
    }

    /// Notes that the part at `id` is made of those at `pieces`, unless that is known already.
    pub(super) fn learn_pieces(&mut self, id: Id, pieces: impl Iterator<Item = Id>) {
        if self.pieces[id.index()].is_empty() {
            self.pieces[id.index()].extend(pieces);
        }
    }

    /// Call between the last [`Self::learn_pieces`] and the first [`Self::concatenation`].
    pub(super) fn index_by_leaves(&mut self) {
        for id in (0..self.rows.len() as u16).map(Id::new) {
            if !self.pieces[id.index()].is_empty() {
                self.by_leaves.entry(self.leaves(&[id])).or_insert(id);
            }
        }
    }

    /// The index of the register made of the parts at `pieces`; `None` if there is no id left.
    pub(super) fn concatenation(&mut self, pieces: &[Id]) -> Option<Id> {
        if let Some(&known) = self.by_pieces.get(pieces) {
            return Some(known);
        }
        let leaves = self.leaves(pieces);
        let id = match self.by_leaves.get(&leaves) {
            Some(&known) => known,
            None => {
                let rows = pieces.iter().map(|piece| &self.rows[piece.index()]);
                let name = rows.clone().map(|row| row.name.as_str()).collect::<Vec<_>>().join("_");
                let range = rows.map(|row| row.range.clone()).reduce(|a, b| a.zip(&b, join))?;
                let id = self.push(name, range)?;
                self.pieces[id.index()] = pieces.to_vec();
                self.by_leaves.insert(leaves, id);
                id
            }
        };
        self.by_pieces.insert(pieces.to_vec(), id);
        Some(id)
    }

    /// Gives each index its lanes, those of declared indices first and in the order of their names.
    pub(super) fn assign_lanes(&mut self, registers: &[Register<'r>]) {
        let composed = self.compositions.iter().map(|(&(outer, _), &within)| (outer, within));
        let masks = lanes::of_indices(self.rows.len(), registers, composed);
        self.rows.iter_mut().zip(masks).for_each(|(row, mask)| row.lanes = mask);
    }

    /// Puts the indices in the order of the tables, and renumbers them in `registers` to match.
    pub(super) fn into_sorted(self, registers: &mut [Register<'r>]) -> Vec<Index<'r>> {
        let mut rows: Vec<_> = self.rows.into_iter().enumerate().collect();
        rows.sort_by(|(_, a), (_, b)| table_order(&a.name, &b.name));
        let mut renumbered = vec![Id::new(0); rows.len()];
        for (&(old, _), new) in rows.iter().zip(0..) {
            renumbered[old] = Id::new(new);
        }
        for register in registers {
            register.subs.iter_mut().for_each(|(id, _)| *id = renumbered[id.index()]);
            register.subs[register.parts..].sort_unstable();
        }
        rows.into_iter().map(|(_, row)| row).collect()
    }

    fn leaves(&self, ids: &[Id]) -> Vec<Id> {
        let (mut leaves, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<_> = ids.iter().rev().copied().collect();
        while let Some(id) = pending.pop() {
            match &self.pieces[id.index()][..] {
                // An index that is among its own pieces counts as a leaf there.
                pieces if !pieces.is_empty() && seen.insert(id) => {
                    pending.extend(pieces.iter().rev())
                }
                _ => leaves.push(id),
            }
        }
        leaves
    }

    fn push(&mut self, name: String, range: ByMode<BitRange>) -> Option<Id> {
        let id = (self.rows.len() < MAX_ROWS).then(|| Id::new(self.rows.len() as u16))?;
        self.rows.push(Index { record: None, name: self.names.fresh(name), range, lanes: 0 });
        self.pieces.push(Vec::new());
        Some(id)
    }
}

fn sum(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    a?.checked_add(b?)
}

/// `a` followed by `b`, which has an offset only if they are adjacent.
fn join(a: BitRange, b: BitRange) -> BitRange {
    let adjacent = b.offset.is_some() && sum(a.offset, a.size) == b.offset;
    BitRange { size: sum(a.size, b.size), offset: a.offset.filter(|_| adjacent) }
}
