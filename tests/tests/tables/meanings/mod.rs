//! The meanings of opcodes, held against Rust's own arithmetic and against worked examples.

mod float;
mod integer;
mod lanes;
mod matrix;
mod memory;
mod values;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::meanings::MEANINGS;
use pretty_assertions::assert_eq;
use tblgen_runtime::meaning::{Bits, MeaningError, Program};
use tblgen_runtime::rules::{Access, Datum, Flag, FlagSet, Query};
use tblgen_runtime::{Trait, Ty};

const fn s(size: u32) -> Ty {
    Ty::scalar(size)
}

const fn v(count: u16, size: u32) -> Ty {
    Ty::vector(count, s(size))
}

fn opcode(name: &str) -> Opcode {
    Opcode::from_name(name).unwrap_or_else(|| panic!("there is no {name}"))
}

/// An instruction, written operand by operand.
#[derive(Clone)]
struct Inst {
    opcode: Opcode,
    results: Vec<Ty>,
    inputs: Vec<Datum<'static, Ty>>,
    flags: FlagSet,
    memory: Option<Access<'static>>,
}

fn inst(name: &str, results: &[Ty], inputs: &[Ty]) -> Inst {
    let (results, inputs) = (results.to_vec(), inputs.iter().copied().map(Datum::Value).collect());
    Inst { opcode: opcode(name), results, inputs, flags: FlagSet::EMPTY, memory: None }
}

impl Inst {
    fn first(mut self, input: Datum<'static, Ty>) -> Self {
        self.inputs.insert(0, input);
        self
    }

    fn last(mut self, input: Datum<'static, Ty>) -> Self {
        self.inputs.push(input);
        self
    }

    fn imm(self, int: i128) -> Self {
        self.last(Datum::Int(int))
    }

    fn flag(self, flag: Flag) -> Self {
        Self { flags: self.flags.with(flag), ..self }
    }

    fn access(self, ty: Ty) -> Self {
        Self { memory: Some(Access::new(ty, 8)), ..self }
    }

    fn compile(&self) -> Result<Program, MeaningError> {
        let features = SUBTARGETS.select("gfx900", "").unwrap();
        let query = Query::new(self.opcode.id(), &[], &features);
        let query = query.flags(self.flags).memory(self.memory);
        MEANINGS.program(|id| Opcode::from_id(id).info(), &query, &self.results, &self.inputs)
    }

    fn program(&self) -> Program {
        self.compile().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The numbers, cut to the sizes of its inputs.
    fn bits(&self, numbers: &[i128]) -> Vec<Bits> {
        let sizes = self.inputs.iter().filter_map(|input| match input {
            Datum::Value(ty) => Some(ty.size()),
            _ => None,
        });
        sizes.zip(numbers).map(|(size, &number)| Bits::signed(size, number)).collect()
    }

    /// Its results in hexadecimal, or its fault.
    fn on(&self, numbers: &[i128]) -> String {
        match self.program().evaluate(&self.bits(numbers)) {
            Ok(results) => results.iter().map(Bits::to_string).collect::<Vec<_>>().join(" "),
            Err(fault) => fault.to_string(),
        }
    }
}

#[test]
fn every_elementwise_or_artifact_opcode_has_a_meaning() {
    let computes =
        |op: &Opcode| op.info().has(Trait::Elementwise) || op.info().has(Trait::Artifact);
    let missing: Vec<_> = Opcode::all().filter(|op| computes(op) && !MEANINGS.has(*op)).collect();
    assert_eq!(missing, []);
}

#[test]
fn an_instruction_that_its_meaning_does_not_fit_is_refused() {
    let error = |inst: Inst| inst.compile().unwrap_err().to_string();
    assert_eq!(error(inst("G_BRINDIRECT", &[], &[s(64)])), "`G_BRINDIRECT` has no meaning");
    for (inst, reason) in [
        (inst("G_ADD", &[s(8)], &[s(8)]), "the instruction has the wrong number of operands"),
        (inst("G_ADD", &[s(8)], &[s(8), s(9)]), "`bvadd` is given both s8 and s9"),
        (inst("G_ADD", &[s(9)], &[s(8), s(8)]), "it yields s8 for s9"),
        (inst("G_ABS", &[v(3, 8)], &[v(2, 8)]), "the instruction's vectors differ in length"),
        (inst("G_ABS", &[v(2, 8)], &[v(3, 8)]), "the instruction's vectors differ in length"),
        (inst("G_UNMERGE_VALUES", &[s(8); 2], &[s(17)]), "the pieces do not add up"),
        (inst("G_UNMERGE_VALUES", &[s(8); 2], &[s(24)]), "it yields the wrong number of values"),
    ] {
        let name = inst.opcode.info().name;
        assert_eq!(error(inst), format!("`{name}_Meaning` fails: {reason}"));
    }
}

#[test]
fn a_program_tells_what_kind_it_is() {
    let sine = inst("G_FSIN", &[v(2, 16)], &[v(2, 16)]).program();
    assert!(sine.is_approximate() && sine.is_pure());
    assert_eq!(sine.float_width(0), Some(16));
    let scale = inst("G_FLDEXP", &[s(64)], &[s(64), s(32)]).program();
    assert!(!scale.is_approximate());
    assert_eq!([scale.float_width(0), scale.float_width(1)], [Some(64), None]);
    assert!(!inst("llvm.amdgcn.readfirstlane", &[s(32)], &[s(32)]).program().is_pure());
}
