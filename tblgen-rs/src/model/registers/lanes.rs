//! Lane masks: if two parts of a register overlap, then their indices share a lane.
//!
//! An index at which no register has a part with parts of its own is a lane. Any other index has
//! the lanes of the indices that are found within it, in whatever register.

use rustc_hash::FxHashSet;
use tblgen_runtime::SubRegIndexId as Id;

use super::kinds::Kinds;
use super::{Class, Index, Register};

/// The mask of each of `count` indices. `declared` pairs an index with one that is within it.
pub(super) fn of_indices(
    count: usize,
    registers: &[Register<'_>],
    declared: impl Iterator<Item = (Id, Id)>,
) -> Vec<u64> {
    let mut holders = vec![Vec::new(); count];
    let mut is_lane = vec![true; count];
    for (outer, within) in nesting(count, registers, declared.collect()) {
        holders[within.index()].push(outer.index());
        is_lane[outer.index()] = false;
    }
    let mut masks = vec![0; count];
    for (lane, number) in (0..count).filter(|&index| is_lane[index]).zip(0..) {
        // Lanes past the last bit share it, so they seem to overlap, which is the safe mistake.
        let bit = 1 << number.min(u64::BITS - 1);
        let mut pending = vec![lane];
        while let Some(index) = pending.pop() {
            if masks[index] & bit == 0 {
                masks[index] |= bit;
                pending.extend(&holders[index]);
            }
        }
    }
    // Indices that are only within each other could be anywhere.
    masks.into_iter().map(|mask| if mask == 0 { u64::MAX } else { mask }).collect()
}

/// Adds to `pairs` the index of each sub-register, with those of its immediate parts.
fn nesting(
    count: usize,
    registers: &[Register<'_>],
    mut pairs: FxHashSet<(Id, Id)>,
) -> FxHashSet<(Id, Id)> {
    let mut index_of = vec![Id::new(0); registers.len()];
    // Nearly every register repeats what the last one with the index showed.
    let mut last = vec![Vec::new(); count];
    for register in registers {
        register.subs.iter().for_each(|&(index, sub)| index_of[sub.index()] = index);
        for &(outer, sub) in &register.subs {
            let parts = registers[sub.index()].immediate_parts().iter();
            let within = parts.map(|(_, part)| index_of[part.index()]);
            if !within.clone().eq(last[outer.index()].iter().copied()) {
                pairs.extend(within.clone().map(|within| (outer, within)));
                last[outer.index()] = within.collect();
            }
        }
    }
    pairs
}

/// A class has the lanes of its members' parts, or one lane if they have no parts. An index of
/// artificial parts counts only if every member has it.
pub(super) fn assign_to_classes(
    classes: &mut [Class<'_>],
    registers: &[Register<'_>],
    indices: &[Index<'_>],
    kinds: &Kinds,
) {
    let lanes = |mask, index: Id| mask | indices[index.index()].lanes;
    let real: Vec<u64> = (kinds.rows.iter())
        .map(|kind| kind.subs.iter().map(|&(index, _)| index).fold(0, lanes))
        .collect();
    for class in classes {
        let members = class.members.iter().map(|reg| &registers[reg.index()]);
        let of_kinds = kinds.among(&class.members);
        let of_kinds = of_kinds.ones().filter(|&kind| !kinds.rows[kind].artificial);
        let mask = of_kinds.fold(0, |mask, kind| mask | real[kind]);
        let all_have = |index: &Id| {
            members.clone().all(|member| member.subs.iter().any(|(other, _)| other == index))
        };
        let first = members.clone().take(1).flat_map(|first| &first.subs).map(|&(index, _)| index);
        let artificial = first.filter(|&index| !kinds.is_real(index)).filter(all_have);
        class.lanes = artificial.fold(mask, lanes).max(1);
    }
}
