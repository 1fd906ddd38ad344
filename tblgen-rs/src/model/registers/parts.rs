//! Finds every sub-register of every register, and the index that it has there.
//!
//! A register is declared with its immediate parts only. The parts of those are its sub-registers
//! too. Among registers that are nothing but their parts, so is any that is made of its
//! sub-registers.

use tblgen_lang::Diagnostic;
use tblgen_runtime::SubRegIndexId;

use super::indices::Indices;
use super::{MAX_ROWS, Reg, Register, too_many};

/// Bounds the cost of deep nesting, which is cubic. AMDGPU's widest tuple has about 400.
const MAX_SUBS: usize = 1024;

pub(super) fn complete<'r>(
    registers: &mut [Register<'r>],
    indices: &mut Indices<'r>,
) -> Result<(), Diagnostic> {
    let mut subs = Subs::new(registers.len());
    for reg in parts_first(registers, 0..registers.len())? {
        subs.load(registers, reg, indices)?;
        add_parts_of_parts(&mut subs, registers, reg, indices)?;
        for &(index, part) in registers[reg.index()].immediate_parts() {
            if let Some(pieces) = pieces(&registers[part.index()]) {
                indices.learn_pieces(index, pieces.iter().filter_map(|&(_, p)| subs.index_of(p)));
            }
        }
        subs.store(&mut registers[reg.index()])?;
    }

    indices.index_by_leaves();
    let mut starting_with = vec![Vec::new(); registers.len()];
    for (register, reg) in registers.iter().zip((0..).map(Reg)) {
        if let Some([(_, first), ..]) = pieces(register) {
            starting_with[first.index()].push(reg);
        }
    }
    for reg in (0..registers.len() as u16).map(Reg) {
        subs.load(registers, reg, indices)?;
        if registers[reg.index()].covered_by_parts {
            add_runs_of_parts(&mut subs, registers, reg, &starting_with, indices)?;
        }
        subs.store(&mut registers[reg.index()])?;
    }
    Ok(())
}

/// The parts of a register that is several parts and nothing more.
fn pieces<'a>(register: &'a Register<'_>) -> Option<&'a [(SubRegIndexId, Reg)]> {
    (register.covered_by_parts && register.parts > 1).then(|| register.immediate_parts())
}

/// The registers at `positions`, each moved after its parts.
pub(super) fn parts_first(
    registers: &[Register<'_>],
    positions: impl DoubleEndedIterator<Item = usize>,
) -> Result<Vec<Reg>, Diagnostic> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        Open,
        Placed,
    }
    let mut marks = vec![Mark::New; registers.len()];
    let mut order = Vec::with_capacity(registers.len());
    let mut pending: Vec<_> = positions.rev().map(|n| (Reg(n as u16), false)).collect();
    while let Some((reg, parts_placed)) = pending.pop() {
        let register = &registers[reg.index()];
        match marks[reg.index()] {
            Mark::Placed => {}
            Mark::New => {
                marks[reg.index()] = Mark::Open;
                pending.push((reg, true));
                let parts = register.immediate_parts().iter().rev();
                pending.extend(parts.map(|&(_, part)| (part, false)));
            }
            Mark::Open if parts_placed => {
                marks[reg.index()] = Mark::Placed;
                order.push(reg);
            }
            Mark::Open => {
                return Err(register
                    .record
                    .error(format!("`{}` is a part of itself", register.name)));
            }
        }
    }
    Ok(order)
}

/// A part's part keeps its index if that is free, as `lo16` is in a tuple's first register. If not
/// it gets a composition: a known one by preference, else a new one from its innermost holder.
fn add_parts_of_parts(
    subs: &mut Subs,
    registers: &[Register<'_>],
    reg: Reg,
    indices: &mut Indices<'_>,
) -> Result<(), Diagnostic> {
    let register = &registers[reg.index()];
    let within = |part: Reg| registers[part.index()].subs.iter().copied();
    let mut holders = register.immediate_parts().to_vec();
    for (index, sub) in holders.iter().flat_map(|&(_, part)| within(part)) {
        subs.add(index, sub);
    }
    let mut next = 0;
    while let Some(&(outer, holder)) = holders.get(next) {
        next += 1;
        for (inner, sub) in within(holder) {
            if subs.index_of(sub).is_none()
                && let Some(index) = indices.known_composition(outer, inner)
                && subs.add(index, sub)
            {
                holders.push((index, sub));
            }
        }
    }
    for &(outer, holder) in holders.iter().rev() {
        let mut missing: Vec<_> =
            within(holder).filter(|it| subs.index_of(it.1).is_none()).collect();
        // The order of new indices is that of their lanes, and this one gives llvm-tblgen's.
        missing.sort_unstable();
        for (inner, sub) in missing {
            let index = indices.composition(outer, inner).ok_or_else(|| no_index(register))?;
            if !subs.add(index, sub) {
                return Err(index_taken(register, indices.name(index)));
            }
        }
    }
    Ok(())
}

fn add_runs_of_parts(
    subs: &mut Subs,
    registers: &[Register<'_>],
    reg: Reg,
    starting_with: &[Vec<Reg>],
    indices: &mut Indices<'_>,
) -> Result<(), Diagnostic> {
    let mut places = Vec::new();
    let mut next = 0;
    while let Some(&(_, first)) = subs.list.get(next) {
        next += 1;
        for &candidate in &starting_with[first.index()] {
            if candidate == reg || subs.index_of(candidate).is_some() {
                continue;
            }
            let pieces = registers[candidate.index()].immediate_parts();
            places.clear();
            places.extend(pieces.iter().map_while(|&(_, piece)| subs.index_of(piece)));
            if places.len() == pieces.len() {
                let index = indices.concatenation(&places);
                subs.add(index.ok_or_else(|| no_index(&registers[reg.index()]))?, candidate);
            }
        }
    }
    Ok(())
}

fn no_index(register: &Register<'_>) -> Diagnostic {
    too_many(register.record, "sub-register indices, inferred ones included")
}

fn index_taken(register: &Register<'_>, index: &str) -> Diagnostic {
    register.record.error(format!("`{}` has two parts at `{index}`", register.name))
}

/// The sub-registers of the register in hand, one to an index.
struct Subs {
    list: Vec<(SubRegIndexId, Reg)>,
    index_by_reg: Vec<Option<SubRegIndexId>>,
    index_is_taken: Vec<bool>,
}

impl Subs {
    fn new(registers: usize) -> Self {
        let (index_by_reg, index_is_taken) = (vec![None; registers], vec![false; MAX_ROWS]);
        Self { list: Vec::new(), index_by_reg, index_is_taken }
    }

    fn load(
        &mut self,
        registers: &[Register<'_>],
        reg: Reg,
        indices: &Indices<'_>,
    ) -> Result<(), Diagnostic> {
        let register = &registers[reg.index()];
        for &(index, sub) in &register.subs {
            if self.index_of(sub).is_some() {
                let (name, sub) = (&register.name, &registers[sub.index()].name);
                return Err(register.record.error(format!("`{name}` has the part `{sub}` twice")));
            } else if !self.add(index, sub) {
                return Err(index_taken(register, indices.name(index)));
            }
        }
        Ok(())
    }

    fn store(&mut self, register: &mut Register<'_>) -> Result<(), Diagnostic> {
        register.subs.clone_from(&self.list);
        for (index, sub) in self.list.drain(..) {
            self.index_by_reg[sub.index()] = None;
            self.index_is_taken[index.index()] = false;
        }
        if register.subs.len() > MAX_SUBS {
            let message = format!("a register has at most {MAX_SUBS} sub-registers");
            return Err(register.record.error(message));
        }
        Ok(())
    }

    fn index_of(&self, sub: Reg) -> Option<SubRegIndexId> {
        self.index_by_reg[sub.index()]
    }

    /// Adds `sub` at `index` unless either is there already.
    fn add(&mut self, index: SubRegIndexId, sub: Reg) -> bool {
        let free = self.index_of(sub).is_none() && !self.index_is_taken[index.index()];
        if free {
            self.index_by_reg[sub.index()] = Some(index);
            self.index_is_taken[index.index()] = true;
            self.list.push((index, sub));
        }
        free
    }
}
