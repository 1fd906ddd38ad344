//! Look-ups by name. The tables search for a name, and a file uses a few of them again and again.

use std::cell::RefCell;
use std::thread::LocalKey;

use amdgpu_tables::instructions::Opcode;
use rustc_hash::FxHashMap;
use tblgen_runtime::{RegClassId, RegId};

use crate::target::REGISTERS;

type Found<T> = RefCell<FxHashMap<Box<str>, T>>;

thread_local! {
    static OPCODES: Found<Opcode> = RefCell::default();
    static CLASSES: Found<RegClassId> = RefCell::default();
    static PHYSICAL: Found<RegId> = RefCell::default();
}

pub(super) fn opcode(name: &str) -> Option<Opcode> {
    remembered(&OPCODES, name, Opcode::from_name)
}

pub(super) fn class(name: &str) -> Option<RegClassId> {
    remembered(&CLASSES, name, |name| REGISTERS.class_by_name(name))
}

pub(super) fn register(name: &str) -> Option<RegId> {
    remembered(&PHYSICAL, name, |name| REGISTERS.register_by_name(name))
}

fn remembered<T: Copy>(
    found: &'static LocalKey<Found<T>>,
    name: &str,
    search: fn(&str) -> Option<T>,
) -> Option<T> {
    found.with_borrow_mut(|found| {
        let known = found.get(name).copied();
        known.or_else(|| search(name).inspect(|&id| _ = found.insert(name.into(), id)))
    })
}
