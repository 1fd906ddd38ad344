//! The registers that a callee saves, and those that a call therefore preserves.

use fixedbitset::FixedBitSet;
use tblgen_lang::{Diagnostic, Record, Records};

use super::read::RegisterSets;
use super::{Reg, Register, check_count};
use crate::model::ids::given;

pub(crate) struct CalleeSaved<'r> {
    pub(crate) record: Record<'r>,
    /// In the order of their stack slots.
    pub(crate) saved: Vec<Reg>,
    /// At first its `OtherPreserved`. Once complete, all of them, in ascending order.
    pub(crate) preserved: Vec<Reg>,
}

pub(super) fn read<'r>(
    records: &'r Records,
    sets: &mut RegisterSets<'r>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<CalleeSaved<'r>> {
    let read = |record: Record<'r>| {
        let others = given(record, "OtherPreserved").and_then(|set| sets.evaluate(set, record));
        Some((record, (sets.expand(record)?, others.unwrap_or_default())))
    };
    let mut rows = records.instances_of("CalleeSavedRegs").into_iter().filter_map(read).collect();
    check_count(&mut rows, "sets of callee-saved registers", errors);
    let rows = rows.into_iter().map(|(record, (saved, others))| CalleeSaved {
        record,
        saved: saved.to_vec(),
        preserved: others.to_vec(),
    });
    rows.collect()
}

/// A call preserves what is saved, what is otherwise preserved, and what is constant. As in
/// llvm-tblgen, each of the three is closed by itself.
pub(super) fn complete(sets: &mut [CalleeSaved<'_>], registers: &[Register<'_>]) {
    if sets.is_empty() {
        return;
    }
    let mut parts_first: Vec<_> = (0..registers.len() as u16).map(Reg).collect();
    parts_first.sort_by_key(|reg| registers[reg.index()].subs.len());
    let close = |regs: &[Reg]| closure(regs, &parts_first, registers);
    let constant = parts_first.iter().filter(|reg| registers[reg.index()].traits.constant);
    let constant = close(&constant.copied().collect::<Vec<_>>());
    for set in sets {
        let mut preserved = &close(&set.saved) | &close(&set.preserved);
        preserved |= &constant;
        set.preserved = preserved.ones().map(|reg| Reg(reg as u16)).collect();
    }
}

/// `regs`, their sub-registers, and the registers that are nothing but those.
fn closure(regs: &[Reg], parts_first: &[Reg], registers: &[Register<'_>]) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(registers.len());
    for reg in regs {
        set.insert(reg.index());
        set.extend(registers[reg.index()].subs.iter().map(|(_, sub)| sub.index()));
    }
    for reg in parts_first.iter().filter(|reg| registers[reg.index()].covered_by_parts) {
        let parts = registers[reg.index()].immediate_parts();
        if !parts.is_empty() && parts.iter().all(|(_, part)| set[part.index()]) {
            set.insert(reg.index());
        }
    }
    set
}
