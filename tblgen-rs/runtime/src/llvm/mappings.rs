//! Relations between instructions, such as from a short encoding to the long one.

use crate::OpcodeId;

/// The values of the `ColFields` in a column, and its pairs of opcodes in order of the first.
type Column<'a> = (&'a [&'a str], &'a [(u32, u32)]);

/// The table of an `InstrMapping` record. It has a column for each of its `ValueCols`.
#[derive(Clone, Copy, Debug)]
pub struct InstrMapping<'a>(&'a [Column<'a>]);

impl<'a> InstrMapping<'a> {
    #[doc(hidden)]
    pub const fn new(columns: &'a [Column<'a>]) -> Self {
        Self(columns)
    }

    /// The values that the `ColFields` have in each column.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &'a [&'a str]> + use<'a> {
        self.0.iter().map(|column| column.0)
    }

    /// The position of the column with these values.
    pub fn column(&self, values: &[&str]) -> Option<usize> {
        self.columns().position(|column| column == values)
    }

    /// What `opcode` maps to in the first column, which is often the only one.
    pub fn get(&self, opcode: impl Into<OpcodeId>) -> Option<OpcodeId> {
        self.get_in(opcode, 0)
    }

    /// What `opcode` maps to in the column at this position.
    pub fn get_in(&self, opcode: impl Into<OpcodeId>, column: usize) -> Option<OpcodeId> {
        let pairs = self.0.get(column)?.1;
        let at = pairs.binary_search_by_key(&opcode.into().0, |pair| pair.0).ok()?;
        Some(OpcodeId::new(pairs[at].1))
    }
}
