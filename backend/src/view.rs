//! A copy of a module's MIR as plain data, for the simulator. It is not part of the stable API.

use std::collections::BTreeMap;

use amdgpu_tables::instructions::Opcode;
use num_bigint::BigInt;
use tblgen_runtime::rules::{FlagSet, Predicate, Setting};
use tblgen_runtime::{FeatureSet, SubRegIndexId, Ty};

use crate::mir::{self, Constraint, InstId, Named, Reg, RegOperand, Stages};
use crate::target::REGISTERS;
use crate::text::{Document, IrAttributes, Node, Types, Value};
use crate::{Module, Options, amdgpu, pipeline};

/// One function. Blocks and virtual registers are known by their positions here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    pub name: String,
    /// Or why it has none: it is marked as failed, or is not for this processor.
    pub features: Result<FeatureSet, String>,
    /// Its IR attributes, and the YAML around its body by path, such as `stack.0.size`.
    pub envelope: BTreeMap<String, String>,
    /// What rules and meanings know about it.
    pub settings: Vec<Setting>,
    pub is_legalized: bool,
    pub is_selected: bool,
    /// The type of each virtual register, and the name of its class.
    pub types: Vec<Option<Ty>>,
    pub classes: Vec<Option<String>>,
    pub blocks: Vec<Vec<Inst>>,
    /// Every block, each before its successors except along back edges.
    pub order: Vec<usize>,
    /// The block after each, if it is one of that block's successors.
    pub fall_through: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inst {
    /// The intrinsic that it calls, or else its opcode.
    pub name: String,
    /// The same, if the tables describe it.
    pub opcode: Option<Opcode>,
    pub results: Vec<Operand>,
    pub inputs: Vec<Operand>,
    pub implicit_inputs: Vec<Operand>,
    pub flags: FlagSet,
    pub accesses: Vec<Access>,
    /// As MIR spells it.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operand {
    Virtual(usize),
    /// Some bits of a virtual register.
    Part(usize, Span),
    /// A sub-register index.
    Index(Span),
    /// A register by its name, without the `$`.
    Physical(String),
    NoRegister,
    /// An immediate, a constant, or the bits of a float.
    Integer(BigInt),
    Predicate(Predicate),
    /// A shuffle mask, with -1 for `undef`.
    Mask(Vec<i128>),
    Block(usize),
    /// Anything else, as MIR spells it.
    Text(String),
}

/// Where a sub-register is, in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "the simulator makes spans of its own")]
pub struct Span {
    pub offset: u32,
    pub width: u32,
}

/// A memory operand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Access {
    pub ty: Option<Ty>,
    /// In bytes.
    pub align: u64,
    pub loads: bool,
    pub stores: bool,
}

impl Module {
    /// The embedded LLVM IR.
    #[doc(hidden)]
    pub fn ir(&self) -> &str {
        self.file.ir.as_deref().unwrap_or("")
    }

    /// Its functions as they are now, on the processor of `options`.
    #[doc(hidden)]
    pub fn view(&self, options: &Options) -> Vec<Function> {
        let ir = IrAttributes::new(self.ir());
        self.file.documents.iter().map(|document| function(document, &ir, options)).collect()
    }
}

/// What tells the size and the alignment, in bytes, of the type with which a piece of `ir` starts.
pub fn layouts<'a>(ir: &'a str) -> impl FnMut(&'a str) -> Option<(u64, u64)> {
    let mut types = Types::of(ir);
    move |text| types.layout_at(text).map(|layout| (layout.size, layout.align))
}

fn function(document: &Document, ir: &IrAttributes<'_>, options: &Options) -> Function {
    let f = &document.function;
    let owned = |&(key, value): &(&str, &str)| (key.to_owned(), value.to_owned());
    let mut envelope: BTreeMap<_, _> = ir.of(&f.name).pairs().iter().map(owned).collect();
    for (key, node) in document.envelope.entries() {
        flatten(key.clone(), node, &mut envelope);
    }
    let class = |vreg| match f.constraint(vreg) {
        Constraint::Class(class) => Some(REGISTERS.class(class).name.to_lowercase()),
        Constraint::Unknown(name) => Some(f.symbols[name].to_lowercase()),
        Constraint::None | Constraint::Bank(_) => None,
    };
    let next = |block| f.next_block(block).filter(|&next| f.successors(block).any(|to| to == next));
    let mut blocks: Vec<_> = f.blocks().collect();
    blocks.sort();
    let subtarget = pipeline::subtarget_of(f, ir, &options.subtarget);
    let instructions =
        |block| f.insts(block).filter(|&id| !f.is_debug(id)).map(|id| inst(f, id)).collect();
    Function {
        name: f.name.clone(),
        features: subtarget.map(|own| own.features),
        envelope,
        settings: amdgpu::read_settings(document, ir),
        is_legalized: f.stages.contains(Stages::LEGALIZED),
        is_selected: f.stages.contains(Stages::SELECTED),
        types: f.vregs().map(|vreg| f.ty(vreg)).collect(),
        classes: f.vregs().map(class).collect(),
        fall_through: blocks.iter().map(|&block| Some(next(block)?.index())).collect(),
        blocks: blocks.into_iter().map(instructions).collect(),
        order: f.reverse_post_order().into_iter().map(|block| block.index()).collect(),
    }
}

fn flatten(path: String, node: &Node, envelope: &mut BTreeMap<String, String>) {
    match &node.value {
        Value::Scalar(text, _) => drop(envelope.insert(path, text.clone())),
        Value::List(items) => (items.iter().enumerate())
            .for_each(|(n, item)| flatten(format!("{path}.{n}"), item, envelope)),
        Value::Map(entries) => {
            entries.iter().for_each(|(key, node)| flatten(format!("{path}.{key}"), node, envelope));
        }
    }
}

fn inst(f: &mir::Function, id: InstId) -> Inst {
    let all = |operands: &[mir::Operand]| operands.iter().map(|&op| operand(f, op)).collect();
    let implicit =
        f.inputs(id).iter().filter(|op| op.is_implicit() && !op.is_def() && !op.is_undef());
    let access = |memory: &mir::MemOperand| Access {
        ty: memory.ty,
        align: memory.align(),
        loads: memory.flags.contains(mir::MemFlags::LOAD),
        stores: memory.flags.contains(mir::MemFlags::STORE),
    };
    Inst {
        name: f.operation_name(id).to_owned(),
        opcode: f.operation(id),
        results: all(f.defs(id)),
        inputs: all(f.arguments(id)),
        implicit_inputs: implicit.map(|&op| operand(f, op)).collect(),
        flags: f.flags(id).into(),
        accesses: f.memory(id).iter().map(access).collect(),
        text: f.show_typed(id),
    }
}

fn operand(f: &mir::Function, operand: mir::Operand) -> Operand {
    let text = || Operand::Text(f.show(operand).to_string());
    match operand {
        mir::Operand::Reg(RegOperand { reg: Reg::Virtual(vreg), sub_reg: Some(index), .. }) => {
            span(index).map_or_else(text, |span| Operand::Part(vreg.index(), span))
        }
        mir::Operand::SubRegIndex(index) => span(index).map_or_else(text, Operand::Index),
        mir::Operand::Reg(RegOperand { reg, sub_reg: None, .. }) => match reg {
            Reg::Virtual(vreg) => Operand::Virtual(vreg.index()),
            Reg::Physical(reg) => {
                Operand::Physical(f.show(reg).to_string().trim_start_matches('$').to_owned())
            }
            Reg::None => Operand::NoRegister,
        },
        mir::Operand::Float { bits, .. } => Operand::Integer(bits.into()),
        mir::Operand::Predicate(predicate) => Operand::Predicate(predicate),
        mir::Operand::Block(block) => Operand::Block(block.index()),
        _ => (f.int_value(operand).map(Operand::Integer))
            .or_else(|| f.shuffle_mask(operand).map(Operand::Mask))
            .unwrap_or_else(text),
    }
}

fn span(index: Named<SubRegIndexId>) -> Option<Span> {
    let index = REGISTERS.sub_reg_index(index.known()?);
    Some(Span { offset: index.offset?, width: index.size? })
}
