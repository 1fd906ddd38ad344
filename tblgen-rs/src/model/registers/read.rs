//! The declared registers, and the tuples made of them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use tblgen_lang::{Diagnostic, Record, RecordId, Records, Value};
use tblgen_runtime::SubRegIndexId;

use super::indices::Indices;
use super::{MAX_ROWS, Reg, Register, RegisterTraits, check_count, table_order, too_many};
use crate::model::ids::given;
use crate::model::read_all;
use crate::model::sets::{Domain, Set, Sets, definition};

/// Tuples of tuples double the length of a name at each level.
const MAX_NAME_LENGTH: usize = 4096;

// A field that is spelled as in TableGen is quicker to find, and there are thousands of registers.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct RegisterFields {
    #[serde(default)]
    sub_regs: Vec<RecordId>,
    #[serde(default)]
    sub_reg_indices: Vec<RecordId>,
    #[serde(default)]
    covered_by_sub_regs: bool,
    #[serde(default)]
    aliases: Vec<RecordId>,
    #[serde(default, rename = "isArtificial")]
    is_artificial: bool,
    #[serde(default, rename = "isConstant")]
    is_constant: bool,
    cost_per_use: Option<Vec<u8>>,
    #[serde(default)]
    position_order: i64,
}

#[derive(Deserialize)]
struct TuplesFields {
    sub_reg_indices: Vec<RecordId>,
}

/// The registers so far. Tuples join as the sets that make them are evaluated.
pub(super) struct RegisterFile<'r> {
    registers: Vec<Register<'r>>,
    declared: usize,
    by_record: FxHashMap<RecordId, Reg>,
    by_name: FxHashMap<String, Reg>,
    indices: FxHashMap<RecordId, SubRegIndexId>,
}

pub(super) type RegisterSets<'r> = Sets<'r, RegisterFile<'r>>;

pub(super) fn registers<'r>(
    records: &'r Records,
    indices: &Indices<'r>,
    errors: &mut Vec<Diagnostic>,
) -> RegisterSets<'r> {
    let mut declared = read_all::<RegisterFields>(records, "Register", errors);
    check_count(&mut declared, "registers", errors);
    declared.sort_by(|(a, _), (b, _)| table_order(a.name(), b.name()));
    let numbered = || declared.iter().zip(0..).map(|((record, _), number)| (record, Reg(number)));
    let mut file = RegisterFile {
        registers: Vec::new(),
        declared: declared.len(),
        by_record: numbered().map(|(record, reg)| (record.id(), reg)).collect(),
        by_name: numbered().map(|(record, reg)| (record.name().to_owned(), reg)).collect(),
        indices: indices.ids(),
    };
    for (record, fields) in &declared {
        let parts = file.link(&fields.sub_regs);
        let indices = file.part_indices(*record, &fields.sub_reg_indices, fields.sub_regs.len());
        let indices = indices.map_err(|error| errors.push(error)).unwrap_or_default();
        let subs: Vec<_> = indices.into_iter().zip(parts).collect();
        file.registers.push(Register {
            record: *record,
            name: record.name().to_owned(),
            parts: subs.len(),
            subs,
            aliases: Vec::new(),
            covered_by_parts: fields.covered_by_sub_regs,
            traits: RegisterTraits {
                encoding: encoding(*record).map_err(|error| errors.push(error)).unwrap_or(0),
                costs: fields.cost_per_use.as_deref().unwrap_or(&[0]).into(),
                constant: fields.is_constant,
                artificial: fields.is_artificial,
                position: fields.position_order,
            },
        });
    }
    for ((_, fields), reg) in declared.iter().zip((0..).map(Reg)) {
        for alias in file.link(&fields.aliases) {
            if alias != reg && !file.registers[reg.index()].aliases.contains(&alias) {
                file.registers[reg.index()].aliases.push(alias);
                file.registers[alias.index()].aliases.push(reg);
            }
        }
    }
    let mut sets = Sets::new(file);
    for tuples in records.instances_of("RegisterTuples") {
        sets.expand(tuples);
    }
    sets
}

/// The `HWEncoding` of `register`, in which an unset bit is zero.
fn encoding(register: Record<'_>) -> Result<u16, Diagnostic> {
    let Some(value) = given(register, "HWEncoding") else { return Ok(0) };
    let number = match value.as_bits() {
        Some(bits) => (bits.zip(0..).filter(|(bit, _)| bit.as_bool() == Some(true)))
            .try_fold(0, |number, (_, place)| Some(number | 1_u16.checked_shl(place)?)),
        None => value.as_int().and_then(|number| number.try_into().ok()),
    };
    number.ok_or_else(|| register.field_error("HWEncoding", "`HWEncoding` is a number of 16 bits"))
}

/// Every register, and how many of them are declared ones.
pub(super) fn finish<'r>(
    mut sets: RegisterSets<'r>,
    errors: &mut Vec<Diagnostic>,
) -> (Vec<Register<'r>>, usize) {
    errors.append(&mut sets.errors);
    (sets.domain.registers, sets.domain.declared)
}

impl<'r> RegisterFile<'r> {
    pub(super) fn name(&self, reg: Reg) -> &str {
        &self.registers[reg.index()].name
    }

    fn link(&self, records: &[RecordId]) -> Vec<Reg> {
        records.iter().filter_map(|record| self.by_record.get(record).copied()).collect()
    }

    fn part_indices(
        &self,
        record: Record<'r>,
        indices: &[RecordId],
        parts: usize,
    ) -> Result<Vec<SubRegIndexId>, Diagnostic> {
        if indices.len() != parts {
            let (name, indices) = (record.name(), indices.len());
            let message = format!("`{name}` has {parts} `SubRegs` but {indices} `SubRegIndices`");
            return Err(record.error(message).help("each part needs one index"));
        }
        Ok(indices.iter().filter_map(|index| self.indices.get(index).copied()).collect())
    }

    fn make_tuples(
        &mut self,
        record: Record<'r>,
        sets: &[Set<Reg>],
    ) -> Result<Set<Reg>, Diagnostic> {
        let fields: TuplesFields = record.deserialize()?;
        let indices = self.part_indices(record, &fields.sub_reg_indices, sets.len())?;
        if sets.len() < 2 {
            return Err(record.error("a tuple has two parts or more"));
        }
        let count = sets.iter().map(|set| set.len()).min().unwrap_or(0);
        if self.registers.len() + count > MAX_ROWS {
            return Err(too_many(record, "registers, tuples included"));
        }
        let parts = |n| sets.iter().map(|set: &Set<Reg>| set[n]).collect::<Vec<_>>();
        (0..count).map(|n| self.make_tuple(record, &indices, &parts(n))).collect()
    }

    fn make_tuple(
        &mut self,
        record: Record<'r>,
        indices: &[SubRegIndexId],
        parts: &[Reg],
    ) -> Result<Reg, Diagnostic> {
        let names = parts.iter().map(|&part| self.name(part));
        let name = names.collect::<Vec<_>>().join("_");
        if name.len() > MAX_NAME_LENGTH {
            return Err(record.error(format!("a tuple's name has at most {MAX_NAME_LENGTH} bytes")));
        }
        if let Some(first) = self.by_name.get(&name) {
            let error = record.error(format!("the tuple `{name}` is a register already"));
            return Err(error.label(self.registers[first.index()].record.span(), "first made here"));
        }
        let reg = Reg(self.registers.len() as u16);
        self.by_name.insert(name.clone(), reg);
        let subs: Vec<_> = indices.iter().copied().zip(parts.iter().copied()).collect();
        let traits = self.registers[parts[0].index()].traits.clone();
        self.registers.push(Register {
            record,
            name,
            parts: subs.len(),
            subs,
            aliases: Vec::new(),
            covered_by_parts: true,
            traits,
        });
        Ok(reg)
    }
}

impl<'r> Domain<'r> for RegisterFile<'r> {
    type Member = Reg;

    fn operands(&self, record: Record<'r>) -> Result<Vec<Value<'r>>, Diagnostic> {
        if self.by_record.contains_key(&record.id()) {
            Ok(Vec::new())
        } else if record.is_a("RegisterClass") {
            Ok(vec![definition(record, "MemberList")?])
        } else if record.is_a("CalleeSavedRegs") {
            Ok(vec![definition(record, "SaveList")?])
        } else if record.is_a("RegisterTuples") {
            let sets = definition(record, "SubRegs")?.as_list().map(Iterator::collect);
            sets.ok_or_else(|| record.field_error("SubRegs", "`SubRegs` is a list of sets"))
        } else {
            Ok(Vec::new())
        }
    }

    fn members(
        &mut self,
        record: Record<'r>,
        operands: &[Set<Reg>],
        user: Record<'r>,
    ) -> Result<Set<Reg>, Diagnostic> {
        if let Some(&reg) = self.by_record.get(&record.id()) {
            Ok(Rc::new([reg]))
        } else if record.is_a("RegisterClass") || record.is_a("CalleeSavedRegs") {
            Ok(Rc::clone(&operands[0]))
        } else if record.is_a("RegisterTuples") {
            self.make_tuples(record, operands)
        } else if record.is_a("Register") {
            // It could not be read, and that has been reported.
            Ok(Rc::new([]))
        } else {
            let message =
                format!("`{}` is not a register, a class or a set of tuples", record.name());
            let registers = self.registers[..self.declared].iter().map(|register| &register.name);
            Err(user.error(message).suggest(record.name(), registers))
        }
    }
}
