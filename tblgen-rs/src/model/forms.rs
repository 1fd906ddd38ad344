//! Links the forms of one operation: the instructions that replace each other.

use std::cmp::Reverse;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Value};
use tblgen_runtime::{InstrInfo, OpcodeId};

/// The most instructions in a chain of which each replaces the one before.
const MAX_CHAIN: usize = 16;

/// Sets `replaces` and `replaced_by` in `rows`.
pub(super) fn link<'r>(
    rows: &mut [(Record<'r>, InstrInfo<'r>)],
    by_record: &FxHashMap<RecordId, OpcodeId>,
    arena: &'r Bump,
) -> Vec<Diagnostic> {
    let replaced = |record: Record<'r>| {
        by_record.get(&record.get("Replaces").and_then(Value::as_record)?.id()).copied()
    };
    let mut errors = Vec::new();
    let mut later = vec![Vec::new(); rows.len()];
    for own in 0..rows.len() {
        let (record, info) = rows[own];
        let chain = std::iter::successors(replaced(record), |id| replaced(rows[id.index()].0));
        let chain: Vec<_> = chain.take(MAX_CHAIN).collect();
        if chain.len() == MAX_CHAIN {
            let message = format!("more than {MAX_CHAIN} instructions replace each other in a row");
            errors.push(record.field_error("Replaces", message));
            continue;
        }
        if let Some(reason) = chain.iter().find_map(|id| mismatch(&info, &rows[id.index()].1)) {
            errors.push(record.field_error("Replaces", reason));
        }
        rows[own].1.replaces = chain.last().copied();
        for earlier in &chain {
            later[earlier.index()].push((Reverse(chain.len()), OpcodeId::new(own as u32)));
        }
    }
    for (row, mut later) in rows.iter_mut().zip(later) {
        later.sort();
        row.1.replaced_by = arena.alloc_slice_fill_iter(later.into_iter().map(|(_, id)| id));
    }
    errors
}

/// Why one of two instructions cannot stand for the other.
fn mismatch(new: &InstrInfo<'_>, old: &InstrInfo<'_>) -> Option<String> {
    if new.defs.len() != old.defs.len() {
        return Some(format!("`{}` and `{}` differ in their results", new.name, old.name));
    }
    [(new, old), (old, new)].into_iter().find_map(|(one, other)| {
        let mut needed = one.uses.iter().filter(|input| input.default.is_none());
        let alone = needed.find(|input| other.uses.iter().all(|each| each.name != input.name))?;
        Some(format!("`{}` needs `${}`, which `{}` lacks", one.name, alone.name, other.name))
    })
}
