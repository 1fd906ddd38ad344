//! The numbers of opcodes.

use rustc_hash::FxHashMap;
use tblgen_lang::{Record, RecordId, Records};
use tblgen_runtime::OpcodeId;

use super::text;
use crate::model::ids::is_set;

/// The opcodes that all targets share, in the order that LLVM 21 and 22 number them. That order is
/// fixed in LLVM's headers, and no description tells it.
const STANDARD: &str = include_str!("standard_opcodes.txt");

/// The standard opcodes, then the other pseudo-instructions by name, then the rest by name.
pub(super) struct Opcodes<'r> {
    pub(super) records: Vec<Record<'r>>,
    ids: FxHashMap<RecordId, OpcodeId>,
}

impl<'r> Opcodes<'r> {
    pub(super) fn new(records: &'r Records) -> Self {
        let standard: FxHashMap<_, _> = STANDARD.split_whitespace().zip(0..).collect();
        let mut records = records.instances_of("Instruction");
        records.sort_by_cached_key(|&record| {
            let rank = match text(record, "Namespace") {
                Some("TargetOpcode") => *standard.get(record.name()).unwrap_or(&standard.len()),
                _ => usize::MAX,
            };
            (rank, !is_set(record, "isPseudo"), record.name())
        });
        let ids = records.iter().zip(0..).map(|(record, n)| (record.id(), OpcodeId::new(n)));
        Self { ids: ids.collect(), records }
    }

    pub(super) fn id(&self, record: Record<'_>) -> Option<OpcodeId> {
        self.ids.get(&record.id()).copied()
    }
}
