//! The model as text, laid out as `llvm-tblgen --register-info-debug` lays it out.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::modes::ByMode;
use super::units::units;
use super::{Class, Registers};

impl Registers<'_> {
    pub(crate) fn dump(&self, out: &mut dyn Write) -> io::Result<()> {
        let out = &mut io::BufWriter::with_capacity(1 << 16, out);
        self.dump_classes(out)?;
        for index in &self.indices {
            let known = |bits: Option<u32>| bits.map_or(-1, i64::from);
            writeln!(out, "SubRegIndex {}:", index.name)?;
            self.dump_by_mode(out, "Offset", &index.range.map(|range| known(range.offset)))?;
            self.dump_by_mode(out, "Size", &index.range.map(|range| known(range.size)))?;
        }
        for (register, units) in self.registers.iter().zip(units(&self.registers)) {
            writeln!(out, "Register {}:", register.name)?;
            writeln!(out, "\tCoveredBySubregs: {}", u8::from(register.covered_by_parts))?;
            for (index, sub) in &register.subs {
                let (index, sub) = (&self.indices[index.index()], &self.registers[sub.index()]);
                writeln!(out, "\tSubReg {} = {}", index.name, sub.name)?;
            }
            units.iter().try_for_each(|unit| writeln!(out, "\tRegUnit {unit}"))?;
        }
        out.flush()
    }

    fn dump_classes(&self, out: &mut impl Write) -> io::Result<()> {
        let mut classes: Vec<_> = self.classes.iter().collect();
        classes.sort_by_key(|class| {
            (class.width.default_mode(), Reverse(class.members.len()), &class.name)
        });
        let subclasses = self.listed_subclasses(&classes);
        let mut superclasses = vec![Vec::new(); classes.len()];
        for (place, subclasses) in subclasses.iter().enumerate() {
            subclasses
                .iter()
                .filter(|&&sub| sub != place)
                .for_each(|&sub| superclasses[sub].push(place));
        }
        for ((class, subclasses), superclasses) in classes.iter().zip(subclasses).zip(superclasses)
        {
            writeln!(out, "RegisterClass {}:", class.name)?;
            self.dump_by_mode(out, "SpillSize", &class.width.map(|width| width.spill_size))?;
            let alignment = class.width.map(|width| width.spill_alignment);
            self.dump_by_mode(out, "SpillAlignment", &alignment)?;
            writeln!(out, "\tNumRegs: {}", class.members.len())?;
            writeln!(out, "\tAllocatable: {}", u8::from(class.allocatable))?;
            let members = class.members.iter().map(|reg| &self.registers[reg.index()].name);
            dump_names(out, "Regs", members)?;
            for (label, places) in [("SubClasses", subclasses), ("SuperClasses", superclasses)] {
                dump_names(out, label, places.iter().map(|&place| &classes[place].name))?;
            }
        }
        Ok(())
    }

    /// The places in `classes` of each one's subclasses, itself included.
    ///
    /// Classes with the same members and width are subclasses of each other. `llvm-tblgen` lists
    /// the earlier under the later only if no unrelated class sorts between them, and so does this.
    fn listed_subclasses(&self, classes: &[&Class<'_>]) -> Vec<Vec<usize>> {
        let places: FxHashMap<_, _> = classes.iter().map(|class| &class.name).zip(0..).collect();
        let listed = |(place, class): (usize, &&Class<'_>)| {
            let all = class.subclasses.iter().map(|id| places[&self.classes[id.index()].name]);
            let all: BTreeSet<_> = all.chain([place]).collect();
            let first = (0..=place).rev().take_while(|earlier| all.contains(earlier)).last();
            all.range(first.unwrap_or(place)..).copied().collect()
        };
        classes.iter().enumerate().map(listed).collect()
    }

    fn dump_by_mode<T: Copy + Display>(
        &self,
        out: &mut impl Write,
        label: &str,
        values: &ByMode<T>,
    ) -> io::Result<()> {
        write!(out, "\t{label}: {{")?;
        for (mode, value) in self.modes.names().zip(values.iter()) {
            write!(out, " {mode}:{value}")?;
        }
        writeln!(out, " }}")
    }
}

fn dump_names<'a>(
    out: &mut impl Write,
    label: &str,
    mut names: impl Iterator<Item = &'a String>,
) -> io::Result<()> {
    write!(out, "\t{label}:")?;
    names.try_for_each(|name| write!(out, " {name}"))?;
    writeln!(out)
}
