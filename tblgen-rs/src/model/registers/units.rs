//! Register units: two registers overlap exactly when they share one.
//!
//! A pair of aliases has a unit, and so has a register without parts. A register has the units of
//! all its sub-registers as well.

use super::Register;
use super::parts::parts_first;

/// The units of each register, in ascending order. They are numbered as `order` meets them.
pub(super) fn units(registers: &[Register<'_>], order: &[usize]) -> Vec<Vec<usize>> {
    let mut own = vec![Vec::new(); registers.len()];
    let mut fresh = 0..;
    let mut met = vec![false; registers.len()];
    // No register is a part of itself by now.
    for reg in parts_first(registers, order.iter().copied()).unwrap_or_default() {
        let (number, register) = (reg.index(), &registers[reg.index()]);
        met[number] = true;
        if register.subs.is_empty() {
            own[number].extend(fresh.next());
        }
        let mut later: Vec<_> = register.aliases.iter().filter(|it| !met[it.index()]).collect();
        later.sort_by_cached_key(|alias| registers[alias.index()].llvm_order());
        for (alias, unit) in later.into_iter().zip(&mut fresh) {
            own[number].push(unit);
            own[alias.index()].push(unit);
        }
    }
    let all = |(register, first): (&Register<'_>, &Vec<usize>)| {
        let inherited = register.subs.iter().flat_map(|(_, sub)| &own[sub.index()]);
        let mut units: Vec<_> = first.iter().chain(inherited).copied().collect();
        units.sort_unstable();
        units.dedup();
        units
    };
    registers.iter().zip(&own).map(all).collect()
}
