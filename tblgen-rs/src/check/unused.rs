//! What the descriptions define and nothing needs.

use rustc_hash::FxHashSet;
use tblgen_runtime::OpcodeId;

use super::search::Search;
use crate::model::Target;

/// The opcodes that have tables or selection rules, and that the search has not met. Sorted.
pub(crate) fn unsearched(target: &Target<'_>, search: &Search<'_>) -> Vec<OpcodeId> {
    let met = search.nodes.iter().filter(|node| !node.reached.is_empty());
    let met: FxHashSet<_> = met.map(|node| node.shape.opcode).collect();
    let rules = &target.rules;
    let described = rules.legality.keys().chain(rules.banks.keys()).chain(rules.selection.keys());
    let mut opcodes: Vec<_> = described.copied().filter(|opcode| !met.contains(opcode)).collect();
    opcodes.sort();
    opcodes.dedup();
    opcodes
}
