//! Writing a function body.

use std::fmt::{self, Display, Formatter, Write};

use tblgen_runtime::{RegId, SubRegIndexId};

use super::float;
use super::words::{INST_FLAGS, MEM_DIRECTIONS, MEM_FLAGS, REG_FLAGS, spelling};
use crate::mir::{
    BlockId, Constraint, Function, InstId, MemFlags, MemOperand, Named, Operand, Reg, RegFlags,
    RegOperand, VReg, VRegName,
};
use crate::target::REGISTERS;

/// A part of a function, which displays as MIR spells it.
pub(crate) struct Shown<'f, T>(&'f Function, T);

impl Function {
    pub(crate) fn show<T>(&self, part: T) -> Shown<'_, T> {
        Shown(self, part)
    }

    /// An instruction for a message: with the types of its inputs, and without its debug location.
    pub(crate) fn show_typed(&self, inst: InstId) -> String {
        let typed = |&op: &Operand| match op.vreg() {
            Some(vreg) => {
                let ty = self.ty(vreg).map(|ty| format!("({ty})")).unwrap_or_default();
                format!("{}:{}{ty}", self.show(vreg), self.show(self.constraint(vreg)))
            }
            None => self.show(op).to_string(),
        };
        let list = |ops: &[Operand]| ops.iter().map(typed).collect::<Vec<_>>().join(", ");
        let equals = if self.defs(inst).is_empty() { "" } else { " = " };
        let (defs, inputs) = (list(self.defs(inst)), list(self.inputs(inst)));
        let memory: String =
            self.memory(inst).iter().map(|m| format!(" :: {}", self.show(m))).collect();
        format!("{defs}{equals}{} {inputs}{memory}", self.opcode_name(inst)).trim_end().to_owned()
    }
}

/// Writes each of `items` after `first` or, for all but the first, after a comma.
fn write_list<T>(
    out: &mut Formatter<'_>,
    first: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(n, item)| {
        out.write_str(if n == 0 { first } else { ", " })?;
        write(out, item)
    })
}

fn write_words(
    out: &mut Formatter<'_>,
    mut words: impl Iterator<Item = &'static str>,
) -> fmt::Result {
    words.try_for_each(|word| out.write_str(word).and(out.write_char(' ')))
}

impl Display for Shown<'_, BlockId> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let &Self(f, id) = self;
        let block = f.block(id);
        let label = block.label.map_or("", |label| &f.symbols[label]);
        let space = if label.starts_with('(') { " " } else { "" };
        writeln!(out, "  bb.{}{space}{label}:", block.number)?;
        if !block.successors_inferred {
            out.write_str("    successors:")?;
            write_list(out, " ", &block.successors, |out, successor| {
                f.show(Operand::Block(successor.block)).fmt(out)?;
                successor.probability.map_or(Ok(()), |weight| write!(out, "({weight:#010x})"))
            })?;
            out.write_char('\n')?;
        }
        if !block.live_ins.is_empty() {
            write_list(out, "    liveins: ", &block.live_ins, |out, &(reg, mask)| {
                f.show(reg).fmt(out)?;
                mask.map_or(Ok(()), |mask| write!(out, ":{}", &f.symbols[mask]))
            })?;
            out.write_char('\n')?;
        }
        if !block.successors_inferred || !block.live_ins.is_empty() {
            out.write_char('\n')?;
        }
        f.insts(id).try_for_each(|inst| {
            out.write_str("    ")?;
            f.show(inst).fmt(out)?;
            out.write_char('\n')
        })
    }
}

impl Display for Shown<'_, InstId> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let &Self(f, inst) = self;
        write_list(out, "", f.defs(inst), |out, &def| match def {
            Operand::Reg(def) => write_register(out, f, def, def.flags - RegFlags::DEF),
            _ => Ok(()),
        })?;
        if !f.defs(inst).is_empty() {
            out.write_str(" = ")?;
        }
        write_words(out, spelling(&INST_FLAGS, f.flags(inst)))?;
        let (name, stem) = (f.opcode_name(inst), f.stem(inst).map(|stem| stem.info()));
        match stem {
            Some(stem) => write!(out, "{}{}", stem.name, &name[stem.stem_of.len()..])?,
            None => out.write_str(name)?,
        }
        let is_intrinsic = |input: &Operand| matches!(input, Operand::Intrinsic(_));
        let stem_at = stem.and_then(|_| f.inputs(inst).iter().rposition(is_intrinsic));
        let written = f.inputs(inst).iter().enumerate().filter(|&(at, _)| Some(at) != stem_at);
        write_list(out, " ", written.clone(), |out, (_, &input)| match input.vreg() {
            // The value was optimised away.
            Some(vreg) if f.def(vreg).is_none() && f.is_debug(inst) => out.write_str("$noreg"),
            _ => f.show(input).fmt(out),
        })?;
        let trailers =
            [("", f.annotations(inst)), ("debug-location ", f.origin(inst).debug_location)];
        let trailers = trailers.into_iter().filter_map(|(word, text)| Some((word, text?)));
        let first = if written.clone().next().is_some() { ", " } else { " " };
        write_list(out, first, trailers, |out, (word, text)| {
            write!(out, "{word}{}", &f.symbols[text])
        })?;
        write_list(out, " :: ", f.memory(inst), |out, access| f.show(access).fmt(out))
    }
}

impl Display for Shown<'_, Operand> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let &Self(f, operand) = self;
        match operand {
            Operand::Reg(reg) => write_register(out, f, reg, reg.flags),
            Operand::Imm(value) => value.fmt(out),
            Operand::Int { width: 1, value } => write!(out, "i1 {}", value != 0),
            Operand::Int { width, value } => write!(out, "i{width} {value}"),
            Operand::WideInt { width, .. } => {
                write!(out, "i{width} {}", f.int_value(operand).unwrap_or_default())
            }
            Operand::Float { format, bits } => float::write(out, format, bits),
            Operand::Block(block) => write!(out, "%bb.{}", f.block(block).number),
            Operand::Intrinsic(Named::Known(id)) => {
                write!(out, "intrinsic(@{})", id.info().name)
            }
            Operand::Intrinsic(Named::Unknown(name)) => {
                write!(out, "intrinsic(@{})", &f.symbols[name])
            }
            Operand::Predicate(predicate) => {
                let kind = if predicate.is_int() { "intpred" } else { "floatpred" };
                write!(out, "{kind}({})", predicate.name())
            }
            Operand::SubRegIndex(index) => write!(out, "%subreg.{}", f.show(index)),
            Operand::Text(text) => out.write_str(&f.symbols[text]),
        }
    }
}

/// Writes `operand` with the words for `flags`. A register's class and type go on its definition,
/// or on every use if it has none.
fn write_register(
    out: &mut Formatter<'_>,
    f: &Function,
    operand: RegOperand,
    flags: RegFlags,
) -> fmt::Result {
    write_words(out, spelling(&REG_FLAGS, flags))?;
    match operand.reg {
        Reg::Virtual(vreg) => f.show(vreg).fmt(out)?,
        Reg::Physical(reg) => f.show(reg).fmt(out)?,
        Reg::None => out.write_str("$noreg")?,
    }
    if let Some(index) = operand.sub_reg {
        write!(out, ".{}", f.show(index))?;
    }
    let mut ty = None;
    if let Reg::Virtual(vreg) = operand.reg
        && (operand.flags.contains(RegFlags::DEF) || f.def(vreg).is_none())
    {
        write!(out, ":{}", f.show(f.constraint(vreg)))?;
        ty = f.ty(vreg);
    }
    match operand.tied_to {
        Some(def) => write!(out, "(tied-def {def})"),
        None => ty.map_or(Ok(()), |ty| write!(out, "({ty})")),
    }
}

impl Display for Shown<'_, VReg> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.0.vreg_name(self.1) {
            VRegName::Number(number) => out.write_char('%').and(number.fmt(out)),
            VRegName::Word(name) => write!(out, "%{}", &self.0.symbols[name]),
        }
    }
}

impl Display for Shown<'_, Named<RegId>> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.1 {
            Named::Known(reg) => write!(out, "${}", REGISTERS.name(reg).lowercase()),
            Named::Unknown(name) => write!(out, "${}", &self.0.symbols[name]),
        }
    }
}

impl Display for Shown<'_, Named<SubRegIndexId>> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self.1 {
            Named::Known(index) => REGISTERS.sub_reg_index(index).name,
            Named::Unknown(name) => &self.0.symbols[name],
        })
    }
}

impl Display for Shown<'_, Constraint> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let name = match self.1 {
            Constraint::None => "_",
            Constraint::Bank(bank) => REGISTERS.bank(bank).name,
            Constraint::Class(class) => REGISTERS.class(class).name,
            Constraint::Unknown(name) => return out.write_str(&self.0.symbols[name]),
        };
        out.write_str(&name.to_ascii_lowercase())
    }
}

impl Display for Shown<'_, &MemOperand> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let &Self(f, access) = self;
        let text = |symbol: Option<_>| symbol.map(|symbol| &f.symbols[symbol]);
        let target_flags = text(access.target_flags);
        out.write_char('(')?;
        write_words(out, spelling(&MEM_FLAGS, access.flags))?;
        target_flags.map_or(Ok(()), |flags| write!(out, "{flags} "))?;
        write_words(out, spelling(&MEM_DIRECTIONS, access.flags))?;
        text(access.atomic).map_or(Ok(()), |orderings| write!(out, "{orderings} "))?;
        match access.ty {
            Some(ty) => write!(out, "({ty})")?,
            None => out.write_str("unknown-size")?,
        }
        if let Some(base) = text(access.base).or((access.offset != 0).then_some("unknown-address"))
        {
            let preposition = match access.flags & (MemFlags::LOAD | MemFlags::STORE) {
                MemFlags::LOAD => "from",
                MemFlags::STORE => "into",
                _ => "on",
            };
            write!(out, " {preposition} {base}")?;
        }
        if access.offset != 0 {
            let sign = if access.offset < 0 { '-' } else { '+' };
            write!(out, " {sign} {}", access.offset.unsigned_abs())?;
        }
        let (align, base_align) = (access.align(), 1u64 << access.base_align_log2);
        if access.ty.is_none_or(|ty| u64::from(ty.size().div_ceil(8)) != align) {
            write!(out, ", align {align}")?;
        }
        if base_align != align {
            write!(out, ", basealign {base_align}")?;
        }
        out.write_str(text(access.aliasing).unwrap_or(""))?;
        text(access.range).map_or(Ok(()), |range| write!(out, ", !range {range}"))?;
        if access.addr_space != 0 {
            write!(out, ", addrspace {}", access.addr_space)?;
        }
        out.write_char(')')
    }
}
