//! Links the forms of one operation: the instructions that replace each other.

use std::cmp::Reverse;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Value};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandKind};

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
        if chain.iter().any(|id| id.index() == own) {
            let message = format!("`{}` replaces itself, directly or through others", info.name);
            errors.push(record.field_error("Replaces", message));
            continue;
        }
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
    unpaired(new, old).or_else(|| unpaired(old, new))
}

/// Why some input of `one` has neither a default nor a like partner in `other`.
fn unpaired(one: &InstrInfo<'_>, other: &InstrInfo<'_>) -> Option<String> {
    one.uses.iter().enumerate().find_map(|(position, input)| {
        let (name, own, theirs) = (input.name, one.name, other.name);
        if name.is_empty() || one.uses[..position].iter().any(|earlier| earlier.name == name) {
            return Some(format!("input {} of `{own}` needs a name of its own", position + 1));
        }
        let partner = other.uses.iter().find(|each| each.name == name);
        match (input.kind, partner.map(|partner| partner.kind)) {
            (_, None) if input.default.is_none() => {
                Some(format!("`{own}` needs `${name}`, which `{theirs}` lacks"))
            }
            (OperandKind::Register(_), Some(OperandKind::Immediate)) => {
                Some(format!("`${name}` is a register in `{own}`, but an immediate in `{theirs}`"))
            }
            _ => None,
        }
    })
}
