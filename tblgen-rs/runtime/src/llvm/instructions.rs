//! Opcodes with their operands and flags.

use core::fmt;

use super::{Flag, Flags};
use crate::{OpcodeId, RegClassId, RegId};

/// One operand of a machine instruction. An operand that is declared with sub-operands, such as an
/// address, is one of these for each [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Operand<'a> {
    /// Its name in the description, without the `$`.
    pub name: &'a str,
    /// The name of the record that it is declared with, such as `i32imm` or a class.
    pub ty: &'a str,
    /// That record's `OperandType`, such as `OPERAND_IMMEDIATE`.
    pub kind: &'a str,
    /// Which of the sub-operands it is.
    pub part: Option<Part<'a>>,
    /// The class of its register.
    pub class: Option<RegClassId>,
    /// Its `RegClassKind`, if it is a pointer whose class the target picks at run time.
    pub pointer_kind: Option<u16>,
    /// The position of the earlier operand that must have the same register.
    pub tied_to: Option<u16>,
    /// Whether it is written before the inputs are read.
    pub early_clobber: bool,
    /// Whether it is part of the condition under which the instruction runs.
    pub is_predicate: bool,
    /// Whether it is a register that is written, or none.
    pub is_optional_def: bool,
    /// Whether it is where a branch goes.
    pub is_branch_target: bool,
}

impl<'a> Operand<'a> {
    /// An operand with no class and no constraints.
    pub const fn new(name: &'a str, ty: &'a str, kind: &'a str) -> Self {
        Self {
            name,
            ty,
            kind,
            part: None,
            class: None,
            pointer_kind: None,
            tied_to: None,
            early_clobber: false,
            is_predicate: false,
            is_optional_def: false,
            is_branch_target: false,
        }
    }

    /// Sets the field `part`.
    pub const fn part(self, index: u16, name: &'a str, ty: &'a str) -> Self {
        Self { part: Some(Part { index, name, ty }), ..self }
    }

    /// Sets the field `class` to the class in this row.
    pub const fn class(self, row: u16) -> Self {
        Self { class: Some(RegClassId::new(row)), ..self }
    }

    setters! {
        pointer_kind: Option<u16>,
        tied_to: Option<u16>,
        early_clobber: bool,
        is_predicate: bool,
        is_optional_def: bool,
        is_branch_target: bool,
    }
}

/// A sub-operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part<'a> {
    /// Its position within the declared operand.
    pub index: u16,
    /// Its name, which may be empty.
    pub name: &'a str,
    /// The name of the record that it is declared with.
    pub ty: &'a str,
}

/// What many opcodes have in common beside their operands.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Properties<'a> {
    size: u32,
    flags: Flags,
    implicit_defs: &'a [RegId],
    implicit_uses: &'a [RegId],
}

impl<'a> Properties<'a> {
    pub const fn new(size: u32, flags: &[Flag]) -> Self {
        Self { size, flags: Flags::of(flags), implicit_defs: &[], implicit_uses: &[] }
    }

    setters! {
        implicit_defs: &'a [RegId],
        implicit_uses: &'a [RegId],
    }
}

/// A name, the positions of a list of operands and of properties, and `TSFlags`.
type Row<'a> = (&'a str, u32, u32, u64);

/// The number of results, and the position of each operand.
type List<'a> = (u16, &'a [u32]);

/// A target's instructions, in the order of LLVM's opcodes.
#[derive(Clone, Copy, Debug)]
pub struct InstrTable<'a> {
    rows: &'a [Row<'a>],
    by_name: &'a [u32],
    lists: &'a [List<'a>],
    operands: &'a [Operand<'a>],
    properties: &'a [Properties<'a>],
}

impl<'a> InstrTable<'a> {
    #[doc(hidden)]
    pub const fn new(
        rows: &'a [Row<'a>],
        by_name: &'a [u32],
        lists: &'a [List<'a>],
        operands: &'a [Operand<'a>],
        properties: &'a [Properties<'a>],
    ) -> Self {
        Self { rows, by_name, lists, operands, properties }
    }

    /// Every instruction.
    pub fn iter(&'a self) -> impl ExactSizeIterator<Item = Instr<'a>> {
        (0..self.rows.len() as u32).map(|row| self.get(OpcodeId::new(row)))
    }

    /// The instruction with this opcode.
    ///
    /// # Panics
    /// If the opcode is past the end of the table.
    pub fn get(&'a self, opcode: impl Into<OpcodeId>) -> Instr<'a> {
        let opcode = opcode.into();
        Instr { table: self, opcode, row: &self.rows[opcode.index()] }
    }

    /// The instruction whose record is called `name`.
    pub fn by_name(&'a self, name: &str) -> Option<Instr<'a>> {
        let at = self.by_name.binary_search_by_key(&name, |&row| self.rows[row as usize].0).ok()?;
        Some(self.get(OpcodeId::new(self.by_name[at])))
    }
}

/// What is known about one opcode. It shows as its name.
#[derive(Clone, Copy)]
pub struct Instr<'a> {
    table: &'a InstrTable<'a>,
    opcode: OpcodeId,
    row: &'a Row<'a>,
}

impl<'a> Instr<'a> {
    /// Its opcode, whose index is LLVM's number for it.
    pub fn opcode(self) -> OpcodeId {
        self.opcode
    }

    /// The name of its record.
    pub fn name(self) -> &'a str {
        self.row.0
    }

    /// Its explicit operands, results first.
    pub fn operands(self) -> impl ExactSizeIterator<Item = &'a Operand<'a>> + Clone {
        self.list().1.iter().map(|&at| &self.table.operands[at as usize])
    }

    /// The operand at `position`.
    pub fn operand(self, position: usize) -> Option<&'a Operand<'a>> {
        self.list().1.get(position).map(|&at| &self.table.operands[at as usize])
    }

    /// The position of the operand called `name`, or of its first part.
    pub fn operand_index(self, name: impl AsRef<str>) -> Option<usize> {
        self.operands().position(|operand| operand.name == name.as_ref())
    }

    /// How many of its operands are results.
    pub fn def_count(self) -> usize {
        self.list().0.into()
    }

    /// The registers that it writes without naming them.
    pub fn implicit_defs(self) -> &'a [RegId] {
        self.properties().implicit_defs
    }

    /// The registers that it reads without naming them.
    pub fn implicit_uses(self) -> &'a [RegId] {
        self.properties().implicit_uses
    }

    /// What holds for it.
    pub fn flags(self) -> Flags {
        self.properties().flags
    }

    /// Whether it has the flag.
    pub fn has(self, flag: Flag) -> bool {
        self.flags().contains(flag)
    }

    /// The bytes of its encoding, or 0 if the opcode does not tell.
    pub fn size(self) -> u32 {
        self.properties().size
    }

    /// The bits whose meaning is the target's own.
    pub fn ts_flags(self) -> u64 {
        self.row.3
    }

    fn list(self) -> List<'a> {
        self.table.lists[self.row.1 as usize]
    }

    fn properties(self) -> &'a Properties<'a> {
        &self.table.properties[self.row.2 as usize]
    }
}

impl fmt::Debug for Instr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
