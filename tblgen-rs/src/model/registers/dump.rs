//! The model as text, laid out as `llvm-tblgen --register-info-debug` lays it out.

use std::fmt::Display;
use std::io::{self, Write};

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
        let mut superclasses: Vec<Vec<&Class<'_>>> = vec![Vec::new(); self.classes.len()];
        for class in &self.classes {
            class.subclasses.iter().for_each(|id| superclasses[id.index()].push(class));
        }
        for (class, superclasses) in self.classes.iter().zip(superclasses) {
            writeln!(out, "RegisterClass {}:", class.name)?;
            self.dump_by_mode(out, "SpillSize", &class.width.map(|width| width.spill_size))?;
            let alignment = class.width.map(|width| width.spill_alignment);
            self.dump_by_mode(out, "SpillAlignment", &alignment)?;
            writeln!(out, "\tNumRegs: {}", class.members.len())?;
            writeln!(out, "\tAllocatable: {}", u8::from(class.allocatable))?;
            let members = class.members.iter().map(|reg| &self.registers[reg.index()].name);
            dump_names(out, "Regs", members)?;
            let subclasses = class.subclasses.iter().map(|id| &self.classes[id.index()].name);
            dump_names(out, "SubClasses", std::iter::once(&class.name).chain(subclasses))?;
            dump_names(out, "SuperClasses", superclasses.iter().map(|class| &class.name))?;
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
