//! Opcodes that the search says nothing about, because no signature declares them.

use rustc_hash::FxHashSet;
use tblgen_runtime::{OpcodeId, Trait};

use super::finding::{Code, Finding, Reporter};
use super::unused;

/// A target that declares no instruction at all is not searched, as its summary says. Unless
/// the search `is_whole`, a generic opcode that it has not met may only lie behind a fault.
pub(super) fn report(reporter: &Reporter<'_, '_>, is_whole: bool) -> Vec<Finding> {
    let Reporter { target, cx, search } = reporter;
    if cx.signatures.is_empty() {
        return Vec::new();
    }
    let seeds = search.nodes.iter().filter(|node| !node.seeded.is_empty());
    let declared: FxHashSet<_> = seeds.map(|node| node.shape.opcode).collect();
    let unmet = unused::unsearched(target, search);
    // Any program may call an intrinsic, in other ways than the rules that build it do.
    let is_unsigned = |opcode: &OpcodeId| match cx.info(*opcode).has(Trait::Intrinsic) {
        true => !declared.contains(opcode),
        false => is_whole && cx.info(*opcode).has(Trait::Generic) && unmet.contains(opcode),
    };
    let finding = |opcode: OpcodeId| {
        let message =
            format!("no signature declares `{}`, so its gaps are not found", cx.name(opcode));
        let place = target.instructions.rows[opcode.index()].0.span();
        let mut finding = Finding::new(Code::NoSignature, message, Some(place));
        finding.machines = cx.suiting[opcode.index()];
        finding.help = Some("list the types that it takes in a `Signature`".to_owned());
        finding
    };
    let all = (0..cx.opcodes.len() as u32).map(OpcodeId::new);
    all.filter(|opcode| !cx.suiting[opcode.index()].is_empty())
        .filter(is_unsigned)
        .map(finding)
        .collect()
}
