//! The model as text, laid out as `llvm-tblgen --register-info-debug` lays it out.

use std::fmt::Display;
use std::io::{self, Write};

use tblgen_lang::{Value, natural_order};

use super::listing::Listing;
use super::modes::ByMode;
use super::units::units;
use super::{Register, Registers};

impl Registers<'_> {
    pub(crate) fn dump(&self, out: &mut dyn Write) -> io::Result<()> {
        let out = &mut io::BufWriter::with_capacity(1 << 16, out);
        let (order, disjunct) = (self.llvm_order(), self.have_disjunct_parts());
        self.dump_classes(out, &order, &disjunct)?;
        self.dump_indices(out)?;
        let units = units(&self.registers, &order);
        for reg in order {
            let register = &self.registers[reg];
            write!(out, "Register {}:\n\tCostPerUse: ", register.name)?;
            register.traits.costs.iter().try_for_each(|cost| write!(out, "{cost} "))?;
            writeln!(out, "\n\tCoveredBySubregs: {}", u8::from(register.covered_by_parts))?;
            writeln!(out, "\tHasDisjunctSubRegs: {}", u8::from(disjunct[reg]))?;
            let mut subs = register.subs.clone();
            subs.sort_by_key(|(index, _)| (self.indices[index.index()].record.is_none(), *index));
            for (index, sub) in subs {
                let (index, sub) = (&self.indices[index.index()], &self.registers[sub.index()]);
                // There can be a million of these lines, and `write!` is slower.
                for text in ["\tSubReg ", &index.name, " = ", &sub.name, "\n"] {
                    out.write_all(text.as_bytes())?;
                }
            }
            units[reg].iter().try_for_each(|unit| writeln!(out, "\tRegUnit {unit}"))?;
        }
        out.flush()
    }

    /// The registers' positions, in the order in which llvm-tblgen numbers them.
    fn llvm_order(&self) -> Vec<usize> {
        let mut groups: Vec<Vec<usize>> = vec![(0..self.declared).collect()];
        let mut tuples: Vec<_> = (self.declared..self.registers.len()).collect();
        let record = |reg: usize| self.registers[reg].record;
        tuples.sort_by(|&a, &b| natural_order(record(a).name(), record(b).name()));
        groups.extend(tuples.chunk_by(|&a, &b| record(a) == record(b)).map(<[_]>::to_vec));
        for group in &mut groups {
            group.sort_by_cached_key(|&reg| self.registers[reg].llvm_order());
        }
        let mut order = groups.concat();
        order.sort_by_cached_key(|&reg| {
            record(reg).get("PositionOrder").and_then(Value::as_int).unwrap_or(0)
        });
        order
    }

    /// For each register, whether it or one of its sub-registers has several parts.
    fn have_disjunct_parts(&self) -> Vec<bool> {
        let has = |register: &Register<'_>| {
            register.parts > 1
                || register.subs.iter().any(|(_, sub)| self.registers[sub.index()].parts > 1)
        };
        self.registers.iter().map(has).collect()
    }

    fn dump_indices(&self, out: &mut impl Write) -> io::Result<()> {
        let mut covered = vec![true; self.indices.len()];
        for register in self.registers.iter().filter(|register| !register.covered_by_parts) {
            register.subs.iter().for_each(|(index, _)| covered[index.index()] = false);
        }
        let mut indices: Vec<_> = self.indices.iter().zip(covered).collect();
        indices.sort_by_key(|(index, _)| index.record.is_none());
        for (index, covered) in indices {
            let known = |bits: Option<u32>| bits.unwrap_or(u16::MAX.into());
            writeln!(out, "SubRegIndex {}:", index.name)?;
            writeln!(out, "\tLaneMask: {:016X}", index.lanes)?;
            writeln!(out, "\tAllSuperRegsCovered: {}", u8::from(covered))?;
            self.dump_by_mode(out, "Offset", &index.range.map(|range| known(range.offset)))?;
            self.dump_by_mode(out, "Size", &index.range.map(|range| known(range.size)))?;
        }
        Ok(())
    }

    fn dump_classes(
        &self,
        out: &mut impl Write,
        order: &[usize],
        disjunct: &[bool],
    ) -> io::Result<()> {
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &reg)| ranks[reg] = rank);
        let Listing { order, subclasses, .. } = Listing::new(&self.classes);
        let classes: Vec<_> = order.iter().map(|&class| &self.classes[class]).collect();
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
            writeln!(out, "\tLaneMask: {:016X}", class.lanes)?;
            let mut members: Vec<_> = class.members.iter().map(|reg| reg.index()).collect();
            members.sort_unstable_by_key(|&reg| ranks[reg]);
            let covered = members.iter().all(|&reg| self.registers[reg].covered_by_parts);
            for (label, number) in [
                ("HasDisjunctSubRegs", members.iter().any(|&reg| disjunct[reg]).into()),
                ("CoveredBySubRegs", covered.into()),
                ("Allocatable", class.allocatable.into()),
                ("AllocationPriority", class.traits.priority),
            ] {
                writeln!(out, "\t{label}: {number}")?;
            }
            let base_order = class.base_order.map_or("None".to_owned(), |order| order.to_string());
            writeln!(out, "\tBaseClassOrder: {base_order}")?;
            dump_names(out, "Regs", members.iter().map(|&reg| &self.registers[reg].name))?;
            for (label, places) in [("SubClasses", subclasses), ("SuperClasses", superclasses)] {
                dump_names(out, label, places.iter().map(|&place| &classes[place].name))?;
            }
        }
        Ok(())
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
