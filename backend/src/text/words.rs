//! How MIR spells flags, in the order that it writes them.

use crate::mir::{FloatFormat, InstFlags, MemFlags, RegFlags, Stages};

pub(super) const INST_FLAGS: [(&str, InstFlags); 21] = [
    ("frame-setup", InstFlags::FRAME_SETUP),
    ("frame-destroy", InstFlags::FRAME_DESTROY),
    ("nnan", InstFlags::NNAN),
    ("ninf", InstFlags::NINF),
    ("nsz", InstFlags::NSZ),
    ("arcp", InstFlags::ARCP),
    ("contract", InstFlags::CONTRACT),
    ("afn", InstFlags::AFN),
    ("reassoc", InstFlags::REASSOC),
    ("nuw", InstFlags::NUW),
    ("nsw", InstFlags::NSW),
    ("exact", InstFlags::EXACT),
    ("nofpexcept", InstFlags::NOFPEXCEPT),
    ("nomerge", InstFlags::NOMERGE),
    ("unpredictable", InstFlags::UNPREDICTABLE),
    ("noconvergent", InstFlags::NOCONVERGENT),
    ("nneg", InstFlags::NNEG),
    ("disjoint", InstFlags::DISJOINT),
    ("nusw", InstFlags::NUSW),
    ("samesign", InstFlags::SAMESIGN),
    ("inbounds", InstFlags::INBOUNDS),
];

pub(super) const REG_FLAGS: [(&str, RegFlags); 10] = [
    ("implicit-def", RegFlags::IMPLICIT.union(RegFlags::DEF)),
    ("implicit", RegFlags::IMPLICIT),
    ("def", RegFlags::DEF),
    ("internal", RegFlags::INTERNAL),
    ("dead", RegFlags::DEAD),
    ("killed", RegFlags::KILLED),
    ("undef", RegFlags::UNDEF),
    ("early-clobber", RegFlags::EARLY_CLOBBER),
    ("renamable", RegFlags::RENAMABLE),
    ("debug-use", RegFlags::DEBUG_USE),
];

/// The target's own flags come between these and [`MEM_DIRECTIONS`].
pub(super) const MEM_FLAGS: [(&str, MemFlags); 4] = [
    ("volatile", MemFlags::VOLATILE),
    ("non-temporal", MemFlags::NON_TEMPORAL),
    ("dereferenceable", MemFlags::DEREFERENCEABLE),
    ("invariant", MemFlags::INVARIANT),
];

pub(super) const MEM_DIRECTIONS: [(&str, MemFlags); 2] =
    [("load", MemFlags::LOAD), ("store", MemFlags::STORE)];

pub(super) const FLOAT_FORMATS: [(&str, FloatFormat); 4] = [
    ("half", FloatFormat::Half),
    ("bfloat", FloatFormat::BFloat),
    ("float", FloatFormat::Single),
    ("double", FloatFormat::Double),
];

/// Keys of a function's YAML document.
pub(super) const STAGES: [(&str, Stages); 4] = [
    ("legalized", Stages::LEGALIZED),
    ("regBankSelected", Stages::BANKS_SELECTED),
    ("selected", Stages::SELECTED),
    ("failedISel", Stages::FAILED),
];

pub(super) fn meaning<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|row| row.0 == word).map(|row| row.1)
}

/// The words for `flags`. A word that stands for several flags must come before theirs.
pub(super) fn spelling<T: bitflags::Flags + Copy>(
    table: &'static [(&'static str, T)],
    mut flags: T,
) -> impl Iterator<Item = &'static str> {
    let table = if flags.is_empty() { &[] } else { table };
    table.iter().filter_map(move |&(word, flag)| {
        flags.contains(flag).then(|| flags.remove(flag)).map(|()| word)
    })
}
