//! A target's instructions, as LLVM's machine code layer sees them.

use std::collections::BTreeSet;

use tblgen_lang::{Diagnostic, Record, Records, Value};
use tblgen_runtime::RegId;
use tblgen_runtime::llvm::{Flag, Flags};

use super::mappings::{self, Mapping};
use super::opcodes::Opcodes;
pub(crate) use super::operands::Operands;
use super::patterns::{self, Inferred};
use super::{flags, gather, operands};
use crate::model::ids::{Ids, given, is_set, listed, number};
use crate::model::registers::Registers;

/// The flags that an instruction may leave as `?`.
const INFERABLE: [&str; 3] = ["mayLoad", "mayStore", "hasSideEffects"];

pub(crate) struct Instruction<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) operands: Operands<'r>,
    pub(crate) properties: Properties<'r>,
    pub(crate) ts_flags: u64,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Properties<'r> {
    pub(crate) size: u32,
    pub(crate) flags: Flags,
    pub(crate) implicit_defs: Vec<(RegId, &'r str)>,
    pub(crate) implicit_uses: Vec<(RegId, &'r str)>,
}

pub(crate) struct Instructions<'r> {
    /// In order of opcode.
    pub(crate) rows: Vec<Instruction<'r>>,
    pub(crate) mappings: Vec<Mapping<'r>>,
}

impl<'r> Instructions<'r> {
    pub(crate) fn new(records: &'r Records) -> Result<Self, Vec<Diagnostic>> {
        let opcodes = Opcodes::new(records);
        let inferred = patterns::infer(records, &opcodes).map_err(|error| vec![error])?;
        let target = records.instances_of("Target").first().copied();
        let set = target.and_then(|target| target.get("InstructionSet")?.as_record());
        let setting = |record: Option<Record<'_>>, field| {
            record.and_then(|record| record.get(field)?.as_int()) != Some(0)
        };
        let mut reader = Reader {
            operands: operands::Reader::new(Ids::of_registers(&Registers::new(records)?)),
            may_rename: setting(target, "AllowRegisterRenaming"),
            may_guess: setting(set, "guessInstructionProperties"),
        };
        let read = |&record: &Record<'r>| reader.read(record, inferred.get(&record.id()).copied());
        let rows = gather(opcodes.records.iter().map(read))?;
        let mappings = records.instances_of("InstrMapping").into_iter();
        let mappings = gather(mappings.map(|record| mappings::read(record, &opcodes)))?;
        Ok(Self { rows, mappings })
    }

    /// The operands' names in the instructions that ask for a table of them, each with one of those.
    pub(crate) fn operand_names(&self) -> Vec<(&'r str, Record<'r>)> {
        let mut seen = BTreeSet::new();
        let rows = self.rows.iter().filter(|row| is_set(row.record, "UseNamedOperandTable"));
        let names = rows.flat_map(|row| row.operands.list.iter().map(|it| (it.name, row.record)));
        let mut names: Vec<_> = names.filter(|&(name, _)| seen.insert(name)).collect();
        names.sort_by_key(|&(name, _)| name);
        names
    }
}

struct Reader<'r> {
    operands: operands::Reader<'r>,
    may_rename: bool,
    may_guess: bool,
}

impl<'r> Reader<'r> {
    fn read(
        &mut self,
        record: Record<'r>,
        inferred: Option<Inferred<'r>>,
    ) -> Result<Instruction<'r>, Diagnostic> {
        let operands = self.operands.read(record)?;
        let flags =
            self.complete(record, flags::declared(record, &operands, self.may_rename), inferred)?;
        let registers = |field| {
            let id = |reg: Record<'r>| Some((self.operands.ids().register(reg)?, reg.name()));
            listed(record, field).filter_map(id).collect()
        };
        let size = given(record, "Size").map(|_| number(record, "Size", 0, u32::MAX));
        let properties = Properties {
            size: size.transpose()?.unwrap_or(0),
            flags,
            implicit_defs: registers("Defs"),
            implicit_uses: registers("Uses"),
        };
        let ts_flags = record.get("TSFlags").map_or(Some(0), Value::as_int).ok_or_else(|| {
            let message =
                format!("some bits of the `TSFlags` of `{}` have no value", record.name());
            record.field_error("TSFlags", message)
        })?;
        Ok(Instruction { record, operands, properties, ts_flags: ts_flags.cast_unsigned() })
    }

    /// Settles the flags that `record` leaves open.
    fn complete(
        &self,
        record: Record<'r>,
        flags: Flags,
        inferred: Option<Inferred<'r>>,
    ) -> Result<Flags, Diagnostic> {
        let is_open = |field: &str| record.get(field).is_some_and(Value::is_unset);
        match (inferred, INFERABLE.into_iter().find(|field| is_open(field))) {
            (Some(inferred), _) => Ok(inferred.add_to(flags)),
            (None, Some(field)) if !self.may_guess => Err(record
                .error(format!("`{}` has no pattern to infer `{field}` from", record.name()))
                .help("set it, or turn on `guessInstructionProperties`")),
            _ if is_open("hasSideEffects") => Ok(flags.with(Flag::UnmodeledSideEffects, true)),
            _ => Ok(flags),
        }
    }
}
