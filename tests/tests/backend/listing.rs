//! The instructions of a MIR file's first function.

use amdgpu_backend::view::Inst;
use amdgpu_backend::{Module, Options};

pub(crate) fn instructions(mir: &str) -> Vec<Inst> {
    let module = Module::parse("in.mir", mir).unwrap();
    module.view(&Options::new("gfx900", "").unwrap()).remove(0).blocks.concat()
}

pub(crate) fn opcodes(mir: &str) -> Vec<String> {
    instructions(mir).into_iter().map(|inst| inst.name).collect()
}

/// How many have `part` in their opcode.
pub(crate) fn count(mir: &str, part: &str) -> usize {
    opcodes(mir).iter().filter(|opcode| opcode.contains(part)).count()
}
