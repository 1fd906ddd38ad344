//! Where `contract` lets a sum take a product that was not rounded.

use amdgpu_backend::view::{Inst, Operand};
use amdgpu_tables::instructions::Opcode;
use rustc_hash::FxHashMap;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::Flag;

use super::decode::Decoder;
use super::{Slot, Step};

/// A value that is the product of two registers, perhaps negated or extended since.
#[derive(Clone, Copy)]
struct Product {
    factors: [usize; 2],
    is_negated: bool,
}

impl Decoder<'_> {
    /// Gives each such sum the steps that fuse it, for either of its inputs that is a product.
    pub(super) fn find_fusions(&mut self, blocks: &mut [Vec<Step>], order: &[usize]) {
        let mut products = FxHashMap::default();
        for &block in order {
            for step in &mut blocks[block] {
                let inputs: Option<Vec<_>> = step.inputs.iter().map(Slot::vreg).collect();
                let result = step.results.first().and_then(Slot::vreg);
                let (Some(inputs), Some(result)) = (inputs, result) else { continue };
                let contracts = step.inst.flags.contains(Flag::Contract);
                let first: Option<Product> = inputs.first().and_then(|v| products.get(v).copied());
                let product = match (step.inst.name.as_str(), &inputs[..]) {
                    ("G_FMUL", &[a, b]) if contracts => {
                        Some(Product { factors: [a, b], is_negated: false })
                    }
                    ("G_FNEG", _) => first.map(|p| Product { is_negated: !p.is_negated, ..p }),
                    ("COPY" | "G_FPEXT", _) => first,
                    (name @ ("G_FADD" | "G_FSUB"), &[a, b]) if contracts => {
                        let subtracts = name == "G_FSUB";
                        let terms = [(a, false), (b, subtracts)];
                        for [(term, is_negated), addend] in [terms, [terms[1], terms[0]]] {
                            let Some(&own) = products.get(&term) else { continue };
                            let own = Product { is_negated: own.is_negated != is_negated, ..own };
                            step.fusions.extend(self.fused(&step.inst, result, own, addend));
                        }
                        None
                    }
                    _ => None,
                };
                products.extend(product.map(|product| (result, product)));
            }
        }
    }

    /// `addend` comes with whether it is subtracted.
    fn fused(
        &mut self,
        sum: &Inst,
        result: usize,
        product: Product,
        addend: (usize, bool),
    ) -> Option<Vec<Step>> {
        let (ty, mut insts) = (self.types[result]?, Vec::new());
        let mut add = |opcode: Opcode, inputs: &[usize], result| {
            let mut inst = sum.clone();
            (inst.name, inst.opcode) = (opcode.info().name.to_owned(), Some(opcode));
            inst.inputs = inputs.iter().copied().map(Operand::Virtual).collect();
            inst.results = vec![Operand::Virtual(result)];
            insts.push(inst);
            result
        };
        let [a, b] = product.factors;
        let inputs = [(a, product.is_negated), (b, false), addend].map(|(mut vreg, is_negated)| {
            if self.types[vreg].map(Ty::size) != Some(ty.size()) {
                vreg = add(Opcode::G_FPEXT, &[vreg], self.fresh(ty, true));
            }
            if is_negated { add(Opcode::G_FNEG, &[vreg], self.fresh(ty, true)) } else { vreg }
        });
        add(Opcode::G_FMA, &inputs, result);
        insts.into_iter().map(|inst| self.step(inst).ok()).collect()
    }
}
