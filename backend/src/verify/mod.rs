//! Checks selected MIR against the descriptions, whoever selected it.

mod operands;
mod pseudos;

use std::fmt;

use amdgpu_tables::instructions::Opcode;
use rustc_hash::FxHashSet;

use crate::error::{Column, Location, Problem, Source};
use crate::mir::{
    Constraint, Function, InstId, Named, Operand, Reg, RegFlags, RegOperand, Stages, Symbol,
};
use crate::target::{REGISTERS, Subtarget};
use crate::text::{Document, IrAttributes};
use crate::{Module, Options, pipeline};

/// What [`Module::verify`](crate::Module::verify) found. It displays as compiler messages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Report {
    /// Whether nothing that could be checked is wrong.
    pub fn is_valid(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether everything could be checked.
    pub fn is_complete(&self) -> bool {
        self.warnings.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&[&self.warnings[..], &self.errors[..]].concat().join("\n\n"))
    }
}

impl Module {
    /// The first thing that is wrong with the function `name`, if it has been selected and its
    /// attributes suit `options`.
    #[doc(hidden)]
    pub fn first_problem(&self, name: &str, options: &Options) -> Option<String> {
        let document = self.file.documents.iter().find(|each| each.function.name == name)?;
        let (f, ir) = (&document.function, IrAttributes::new(self.ir()));
        if !f.stages.contains(Stages::SELECTED) {
            return None;
        }
        pipeline::subtarget_of(f, &ir, &options.subtarget).ok()?;
        let report = verify(&self.source, std::slice::from_ref(document), &ir, &options.subtarget);
        report.errors.into_iter().next()
    }
}

pub(crate) fn verify(
    source: &Source,
    documents: &[Document],
    ir: &IrAttributes<'_>,
    command_line: &Subtarget,
) -> Report {
    let mut report = Report { errors: Vec::new(), warnings: Vec::new() };
    let mut undescribed = FxHashSet::default();
    if documents.is_empty() {
        let start = Location { line: 1, column: Column::WholeLine };
        report.warnings.push(source.warning(&Problem::new(start, "there is no function to check")));
    }
    for document in documents {
        let f = &document.function;
        if f.blocks().next().is_none() {
            let message = format!("`{}` has no body to check", f.name);
            report.warnings.push(source.warning(&Problem::new(document.location(), message)));
        }
        let mut error = |location, reason: &str| {
            let (name, processor) = (&f.name, &command_line.processor);
            let message = format!("`{name}` is not valid for {processor}: {reason}");
            report.errors.push(source.error(&[Problem::new(location, message)]).to_string());
        };
        let subtarget = match subtarget_of(f, ir, command_line) {
            Ok(subtarget) => subtarget,
            Err(reason) => {
                error(document.location(), &reason);
                continue;
            }
        };
        for inst in f.all_insts().filter(|&inst| !f.is_debug(inst)) {
            let location =
                Location { line: f.origin(inst).line as usize, column: Column::WholeLine };
            let mut checker = Checker { f, subtarget: &subtarget, inst, problems: Vec::new() };
            checker.check();
            checker.problems.iter().for_each(|reason| error(location, reason));
            for name in undescribed_in(f, inst).filter(|&name| undescribed.insert(name)) {
                let message =
                    format!("`{name}` is not described, so it is unchecked wherever it is");
                report.warnings.push(source.warning(&Problem::new(location, message)));
            }
        }
    }
    report
}

/// Unlike compiling, this may ask whether what was selected for one processor suits another.
fn subtarget_of(
    f: &Function,
    ir: &IrAttributes<'_>,
    command_line: &Subtarget,
) -> Result<Subtarget, String> {
    let own = ir.of(&f.name).get("target-cpu");
    let is_for_another = own.is_some_and(|own| !own.is_empty() && own != command_line.processor);
    let subtarget = match is_for_another && !f.stages.contains(Stages::FAILED) {
        true => command_line.clone(),
        false => pipeline::subtarget_of(f, ir, command_line)?,
    };
    let is_generic = |inst| f.is_generic(inst);
    if !f.stages.contains(Stages::SELECTED) && f.all_insts().any(is_generic) {
        return Err("it has generic instructions, and is not marked `selected: true`".to_owned());
    }
    Ok(subtarget)
}

/// The opcode, registers, classes and indices of `inst` that the tables lack.
fn undescribed_in(f: &Function, inst: InstId) -> impl Iterator<Item = &str> {
    let names = f.operands(inst).iter().flat_map(|&operand| match operand {
        Operand::Reg(operand) => {
            let register = match operand.reg {
                Reg::Physical(Named::Unknown(name)) => Some(name),
                Reg::Virtual(vreg) => match f.constraint(vreg) {
                    Constraint::Unknown(name) => Some(name),
                    _ => None,
                },
                _ => None,
            };
            [register, operand.sub_reg.and_then(unknown)]
        }
        Operand::SubRegIndex(index) => [unknown(index), None],
        _ => [None, None],
    });
    let opcode = (f.opcode(inst).is_none() && !f.is_generic(inst)).then(|| f.opcode_name(inst));
    opcode.into_iter().chain(names.flatten().map(|name| &f.symbols[name]))
}

fn unknown<T>(named: Named<T>) -> Option<Symbol> {
    if let Named::Unknown(name) = named { Some(name) } else { None }
}

struct Checker<'a> {
    f: &'a Function,
    subtarget: &'a Subtarget,
    inst: InstId,
    problems: Vec<String>,
}

impl Checker<'_> {
    /// `operand` without its flags and class.
    fn named(&self, operand: Operand) -> String {
        let bare = match operand {
            Operand::Reg(reg) => {
                Operand::Reg(RegOperand { flags: RegFlags::empty(), tied_to: None, ..reg })
            }
            _ => operand,
        };
        self.f.show(bare).to_string()
    }

    fn check(&mut self) {
        let (f, inst) = (self.f, self.inst);
        if f.is_generic(inst) {
            return self.problems.push(format!("`{}` is generic", f.operation_name(inst)));
        }
        f.operands(inst).iter().for_each(|&operand| self.register(operand));
        match f.opcode(inst) {
            None => {}
            Some(Opcode::COPY) => self.copy(),
            Some(Opcode::PHI) => self.phi(),
            Some(Opcode::REG_SEQUENCE) => self.sequence(),
            Some(opcode) => match [opcode]
                .into_iter()
                .chain(f.stem(inst))
                .try_for_each(|part| self.subtarget.check_has(part))
            {
                Ok(()) => self.operands(opcode.info()),
                Err(reason) => self.problems.push(reason),
            },
        }
    }

    /// What holds of a virtual register whatever the instruction is.
    fn register(&mut self, operand: Operand) {
        let (Operand::Reg(reg), Some(vreg), f) = (operand, operand.vreg(), self.f) else { return };
        let name = f.show(vreg);
        if f.def(vreg).is_none() && !operand.is_undef() {
            self.problems.push(format!("`{name}` is never defined"));
        }
        let problem = match (f.constraint(vreg), reg.sub_reg.and_then(|index| index.known())) {
            (Constraint::None | Constraint::Bank(_), _) if operand.is_def() => {
                format!("`{name}` has no class")
            }
            (Constraint::Class(class), Some(index))
                if REGISTERS.subclass_with_index(class, index) != Some(class) =>
            {
                let (class, index) = (REGISTERS.class(class), REGISTERS.sub_reg_index(index));
                format!("`{name}` is in {}, which has no part `{}`", class.name, index.name)
            }
            _ => return,
        };
        self.problems.push(problem);
    }
}
