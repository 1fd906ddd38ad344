//! Numbers registers as the runtime does. Tuples whose sub-registers advance in step form a family,
//! which needs one row however many tuples it has.

use std::ops::Range;

use tblgen_runtime::RegId;

use crate::model::registers::{Reg, Register, Registers};

pub(super) struct Numbering {
    /// The positions in the model of each family's tuples.
    pub(super) families: Vec<Range<usize>>,
    ids: Vec<RegId>,
}

/// `count` registers from `first` on, `step` rows apart.
pub(super) struct Run {
    pub(super) first: RegId,
    pub(super) count: usize,
    pub(super) step: i32,
}

impl Numbering {
    pub(super) fn new(model: &Registers<'_>) -> Self {
        let mut numbering = Self { families: Vec::new(), ids: Vec::new() };
        let mut families = Vec::new();
        for tuples in model.registers[model.declared..].chunk_by(|a, b| a.record == b.record) {
            let start = families.last().map_or(model.declared, |last: &Range<usize>| last.end);
            families.push(start..start + tuples.len());
        }
        // Splitting a family renumbers its tuples, which can split the families that contain them.
        loop {
            numbering.ids = (0..model.declared as u16).map(RegId::new).collect();
            for (family, row) in families.iter().zip(0..) {
                numbering.ids.extend((0..family.len() as u16).map(|n| RegId::tuple(row, n)));
            }
            numbering.families = families;
            families = Vec::new();
            for Range { mut start, end } in numbering.families.iter().cloned() {
                while start < end {
                    let count = numbering.in_step(&model.registers[start..end]);
                    families.push(start..start + count);
                    start += count;
                }
            }
            if families.len() == numbering.families.len() {
                return numbering;
            }
        }
    }

    pub(super) fn id(&self, reg: Reg) -> RegId {
        self.ids[reg.index()]
    }

    /// How many rows `to` is after `from`, if they are different rows of one table.
    pub(super) fn step(&self, from: Reg, to: Reg) -> Option<i32> {
        let (from, to) = (self.id(from), self.id(to));
        let step = i32::from(to.position()) - i32::from(from.position());
        (from.family() == to.family() && step != 0).then_some(step)
    }

    pub(super) fn runs(&self, mut regs: &[Reg]) -> Vec<Run> {
        let mut runs = Vec::new();
        while let [first, rest @ ..] = regs {
            let step = rest.first().and_then(|&second| self.step(*first, second));
            let in_step = |pair: &&[Reg]| step.is_some() && self.step(pair[0], pair[1]) == step;
            let count = 1 + regs.windows(2).take_while(in_step).count();
            runs.push(Run { first: self.id(*first), count, step: step.unwrap_or(1) });
            regs = &regs[count..];
        }
        runs
    }

    /// How many of `tuples`, from the first on, can share a row.
    fn in_step(&self, tuples: &[Register<'_>]) -> usize {
        let steps = |pair: &[Register<'_>]| -> Option<Vec<i32>> {
            let (from, to) = (&pair[0].subs, &pair[1].subs);
            let subs = (from.len() == to.len()).then(|| from.iter().zip(to))?;
            subs.map(|(from, to)| self.step(from.1, to.1).filter(|_| from.0 == to.0)).collect()
        };
        let mut steps = tuples.windows(2).map(steps);
        match steps.next().flatten() {
            Some(first) => 2 + steps.take_while(|next| next.as_ref() == Some(&first)).count(),
            None => 1,
        }
    }
}
