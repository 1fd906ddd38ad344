//! Register units: two registers overlap exactly when they share one.
//!
//! A pair of aliases has a unit, and so has a register without parts. A register has the units of
//! all its sub-registers as well.

use super::Register;

/// The units of each register, in ascending order.
pub(super) fn units(registers: &[Register<'_>]) -> Vec<Vec<usize>> {
    let mut own = vec![Vec::new(); registers.len()];
    let mut fresh = 0..;
    for (number, register) in registers.iter().enumerate() {
        if register.subs.is_empty() {
            own[number].extend(fresh.next());
        }
        let later = register.aliases.iter().filter(|alias| alias.index() > number);
        for (alias, unit) in later.zip(&mut fresh) {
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
