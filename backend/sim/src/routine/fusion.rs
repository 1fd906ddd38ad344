//! Where `contract` lets a sum take a product that was not rounded, or a quotient a root.

use amdgpu_backend::view::{Inst, Operand};
use amdgpu_tables::instructions::Opcode;
use rustc_hash::FxHashMap;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::Flag;

use super::decode::Decoder;
use super::{Slot, Step};

/// A virtual register, and whether it is to be negated.
type Signed = (usize, bool);

/// What a value is, apart from any extension.
#[derive(Clone, Copy)]
enum Origin {
    Product(Signed, usize),
    /// The square root of a register, and whether that root is negated.
    Root(usize, bool),
}

impl Origin {
    fn negated_if(self, flips: bool) -> Self {
        match self {
            Self::Product((a, is_negated), b) => Self::Product((a, is_negated != flips), b),
            Self::Root(a, is_negated) => Self::Root(a, is_negated != flips),
        }
    }
}

/// The instructions that take the place of `root`, whose type they all have.
struct Recipe<'r, 'd> {
    decoder: &'r mut Decoder<'d>,
    root: &'r Inst,
    ty: Ty,
    insts: Vec<Inst>,
}

impl Decoder<'_> {
    /// Gives each such instruction the steps that fuse it, for each input with which it may be fused.
    pub(super) fn find_fusions(&mut self, blocks: &mut [Vec<Step>], order: &[usize]) {
        let mut origins: FxHashMap<usize, Origin> = FxHashMap::default();
        for &block in order {
            for step in &mut blocks[block] {
                let inputs: Option<Vec<_>> = step.inputs.iter().map(Slot::vreg).collect();
                let result = step.results.first().and_then(Slot::vreg);
                let (Some(inputs), Some(result)) = (inputs, result) else { continue };
                let own = match (step.inst.name.as_str(), &inputs[..]) {
                    ("G_FNEG", [a]) => origins.get(a).map(|origin| origin.negated_if(true)),
                    ("COPY" | "G_FPEXT", [a]) => origins.get(a).copied(),
                    _ if !step.inst.flags.contains(Flag::Contract) => None,
                    ("G_FMUL", &[a, b]) => Some(Origin::Product((a, false), b)),
                    ("G_FSQRT" | "llvm.amdgcn.sqrt", &[a]) => Some(Origin::Root(a, false)),
                    _ => {
                        let fused = |(position, input)| {
                            self.fused(&step.inst, result, &inputs, position, *origins.get(input)?)
                        };
                        step.fusions = inputs.iter().enumerate().filter_map(fused).collect();
                        None
                    }
                };
                origins.extend(own.map(|origin| (result, origin)));
            }
        }
    }

    /// `origin` is that of the input at `position`.
    fn fused(
        &mut self,
        root: &Inst,
        result: usize,
        inputs: &[usize],
        position: usize,
        origin: Origin,
    ) -> Option<Vec<Step>> {
        let mut recipe = Recipe { ty: self.types[result]?, decoder: self, root, insts: Vec::new() };
        let subtracts = root.name == "G_FSUB";
        let value = match (root.name.as_str(), origin.negated_if(subtracts && position == 1)) {
            ("G_FADD" | "G_FSUB", Origin::Product(a, b)) => {
                let addend = (inputs[1 - position], subtracts && position == 0);
                let terms = [a, (b, false), addend].map(|term| recipe.term(term));
                recipe.add(Opcode::G_FMA, &terms)
            }
            ("llvm.amdgcn.rcp" | "G_FDIV", Origin::Root(a, is_negated))
                if position + 1 == inputs.len() =>
            {
                let square = recipe.term((a, false));
                let estimate = recipe.add(Opcode::from_name("llvm.amdgcn.rsq")?, &[square]);
                let factor = recipe.term((estimate, is_negated));
                if position == 0 {
                    factor
                } else {
                    recipe.add(Opcode::G_FMUL, &[inputs[0], factor])
                }
            }
            _ => return None,
        };
        let mut insts = recipe.insts;
        let last = insts.iter_mut().find(|inst| inst.results == [Operand::Virtual(value)])?;
        last.results = vec![Operand::Virtual(result)];
        insts.into_iter().map(|inst| self.step(inst).ok()).collect()
    }
}

impl Recipe<'_, '_> {
    fn add(&mut self, opcode: Opcode, inputs: &[usize]) -> usize {
        let (mut inst, result) = (self.root.clone(), self.decoder.fresh(self.ty, true));
        (inst.name, inst.opcode) = (opcode.info().name.to_owned(), Some(opcode));
        inst.inputs = inputs.iter().copied().map(Operand::Virtual).collect();
        inst.results = vec![Operand::Virtual(result)];
        self.insts.push(inst);
        result
    }

    fn term(&mut self, (mut vreg, is_negated): Signed) -> usize {
        if self.decoder.types[vreg].map(Ty::size) != Some(self.ty.size()) {
            vreg = self.add(Opcode::G_FPEXT, &[vreg]);
        }
        if is_negated { self.add(Opcode::G_FNEG, &[vreg]) } else { vreg }
    }
}
