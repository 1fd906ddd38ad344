//! Registers, sub-register indices, classes and banks, with everything that follows from them.
//!
//! The fields read are those that LLVM's targets and the prelude share, so one model serves both.

mod banks;
mod calls;
mod classes;
mod dump;
mod dwarf;
mod indices;
mod infer;
mod kinds;
mod lanes;
mod listing;
mod modes;
mod names;
mod parts;
mod read;
mod types;
mod units;

use std::cmp::Reverse;

use smallvec::SmallVec;
use tblgen_lang::{Diagnostic, Record, Records};
use tblgen_runtime::{RegBankId, RegClassId, SubRegIndexId};

pub(crate) use banks::Coverage;
pub(crate) use calls::CalleeSaved;
use dwarf::Dwarf;
use indices::Indices;
use kinds::Kinds;
use modes::Modes;
pub(crate) use modes::{ByMode, DEFAULT_MODE};
pub(crate) use names::Names;

/// The most registers, tuples included, or indices, classes or banks that a target may have.
const MAX_ROWS: usize = u16::MAX as usize;

/// A position in [`Registers::registers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Reg(u16);

impl Reg {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

pub(crate) struct Register<'r> {
    /// Its own record, or for a tuple the `RegisterTuples` that made it.
    pub(crate) record: Record<'r>,
    pub(crate) name: String,
    /// Its sub-registers at every depth: first the `parts` that it is declared with, in that
    /// order, then the others in order of index.
    pub(crate) subs: Vec<(SubRegIndexId, Reg)>,
    pub(crate) parts: usize,
    /// Both the aliases that it declares and the registers that declare it one.
    pub(crate) aliases: Vec<Reg>,
    covered_by_parts: bool,
    pub(crate) traits: RegisterTraits,
}

/// What a tuple takes from its first part.
#[derive(Clone)]
pub(crate) struct RegisterTraits {
    pub(crate) encoding: u16,
    /// The cost of a use, in each cost model.
    pub(crate) costs: SmallVec<[u8; 8]>,
    pub(crate) constant: bool,
    pub(crate) artificial: bool,
    /// Registers with a higher one come later in llvm-tblgen's numbering.
    position: i64,
}

pub(crate) struct Index<'r> {
    /// None if it is inferred.
    pub(crate) record: Option<Record<'r>>,
    pub(crate) name: String,
    pub(crate) range: ByMode<BitRange>,
    pub(crate) lanes: u64,
}

/// The bits of a register that an index covers, as far as they are known.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BitRange {
    pub(crate) size: Option<u32>,
    pub(crate) offset: Option<u32>,
}

pub(crate) struct Class<'r> {
    /// None if it is inferred.
    pub(crate) record: Option<Record<'r>>,
    pub(crate) name: String,
    /// In order of allocation.
    pub(crate) members: Vec<Reg>,
    pub(crate) width: ByMode<Width>,
    pub(crate) allocatable: bool,
    /// Without itself; each comes before its own subclasses.
    pub(crate) subclasses: Vec<RegClassId>,
    pub(crate) variants: Vec<Variant<'r>>,
    pub(crate) bank: Option<RegBankId>,
    pub(crate) lanes: u64,
    /// Its other orders of allocation.
    pub(crate) orders: Vec<Vec<Reg>>,
    pub(crate) traits: ClassTraits<'r>,
    base_order: Option<i64>,
}

/// What an inferred class takes from its closest declared superclass.
#[derive(Clone, Default)]
pub(crate) struct ClassTraits<'r> {
    /// The names of its value types.
    pub(crate) types: Vec<ByMode<Option<&'r str>>>,
    /// None if its registers cannot be copied.
    pub(crate) copy_cost: Option<u32>,
    pub(crate) priority: u8,
    pub(crate) flags: u8,
}

/// The size of a class's values, and of the stack slots that they spill to, in bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Width {
    pub(crate) size: u32,
    pub(crate) spill_size: u32,
    pub(crate) spill_alignment: u32,
}

/// A class that replaces another under some features.
pub(crate) struct Variant<'r> {
    pub(crate) replacement: Record<'r>,
    pub(crate) requires: Vec<Record<'r>>,
    pub(crate) unless: Vec<Record<'r>>,
}

pub(crate) struct Bank<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) name: &'r str,
    /// Narrowest first.
    pub(crate) classes: Vec<RegClassId>,
    pub(crate) is_uniform: bool,
    pub(crate) is_lane_mask: bool,
}

/// A target's registers. Indices, classes and banks are in the order of their ids in the tables.
pub(crate) struct Registers<'r> {
    /// The `declared` ones in the order of their ids, then the tuples.
    pub(crate) registers: Vec<Register<'r>>,
    pub(crate) declared: usize,
    pub(crate) indices: Vec<Index<'r>>,
    pub(crate) classes: Vec<Class<'r>>,
    pub(crate) banks: Vec<Bank<'r>>,
    pub(crate) modes: Modes<'r>,
    pub(crate) dwarf: Dwarf,
    pub(crate) callee_saved: Vec<CalleeSaved<'r>>,
    kinds: Kinds,
}

impl<'r> Registers<'r> {
    pub(crate) fn new(records: &'r Records) -> Result<Self, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let modes = Modes::new(records, &mut errors);
        let mut indices = Indices::read(records, &modes, &mut errors);
        let mut sets = read::registers(records, &indices, &mut errors);
        let mut classes = classes::read(records, &modes, &mut sets, &mut errors);
        let mut callee_saved = calls::read(records, &mut sets, &mut errors);
        let (mut registers, declared) = read::finish(sets, &mut errors);
        let dwarf = Dwarf::read(&registers[..declared], &mut errors);
        if !errors.is_empty() {
            return Err(errors);
        }

        parts::complete(&mut registers, &mut indices).map_err(|error| vec![error])?;
        indices.assign_lanes(&registers);
        let indices = indices.into_sorted(&mut registers);
        let kinds = Kinds::new(&classes, &registers, indices.len());
        infer::close(&mut classes, &kinds, &indices).map_err(|error| vec![error])?;
        lanes::assign_to_classes(&mut classes, &registers, &indices, &kinds);
        calls::complete(&mut callee_saved, &registers);
        let banks = banks::read(records, &mut classes, &registers)?;
        Ok(Self { registers, declared, indices, classes, banks, modes, dwarf, callee_saved, kinds })
    }
}

impl Register<'_> {
    /// The sub-registers that it is declared with.
    fn immediate_parts(&self) -> &[(SubRegIndexId, Reg)] {
        &self.subs[..self.parts]
    }

    /// Sorts registers as llvm-tblgen numbers them: `SP`, `R2`, `R10`, `R2_HI`.
    fn llvm_order(&self) -> impl Ord + '_ {
        let words = self.name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let (numbers, texts): (Vec<_>, Vec<_>) = words.partition(|word| word[0].is_ascii_digit());
        let numbers: Vec<_> = numbers.into_iter().map(|digits| (digits.len(), digits)).collect();
        (self.traits.position, texts.len() + numbers.len(), texts, numbers)
    }
}

impl Class<'_> {
    /// Sorts a class before its subclasses, unless they have the same members and width.
    fn tightness(&self) -> (Width, Reverse<usize>) {
        (self.width.default_mode(), Reverse(self.members.len()))
    }
}

/// The order of the tables' rows.
fn table_order(a: &str, b: &str) -> std::cmp::Ordering {
    tblgen_runtime::name_order(a, b).then_with(|| a.cmp(b))
}

/// Reports a target that has more `what` than ids can number.
fn check_count<T>(rows: &mut Vec<(Record<'_>, T)>, what: &str, errors: &mut Vec<Diagnostic>) {
    if let Some((record, _)) = rows.get(MAX_ROWS) {
        errors.push(too_many(*record, what));
        rows.truncate(MAX_ROWS);
    }
}

fn too_many(record: Record<'_>, what: &str) -> Diagnostic {
    record.error(format!("a target has at most {MAX_ROWS} {what}"))
}

#[cfg(test)]
mod tests;
