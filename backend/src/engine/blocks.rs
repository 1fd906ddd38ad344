//! What a rule may do to the control flow around its root.

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::{Blocks, EvalError, SymbolId};
use tblgen_runtime::{RegId, Ty};

use super::program::Program;
use crate::analysis::is_dead;
use crate::mir::{
    BlockId, Builder, Constraint, Function, InstFlags, InstId, LiveIn, Named, Operand, Position,
    VReg,
};
use crate::target::REGISTERS;

/// A `G_BRCOND` at the end of a block.
struct Branch {
    conditional: InstId,
    /// The `G_BR` after it, unless it falls through.
    unconditional: Option<InstId>,
    /// Where it goes if its condition is 0, and if that is 1.
    targets: [BlockId; 2],
}

impl Branch {
    fn ending(f: &Function, block: BlockId) -> Option<Self> {
        let mut insts = f.insts_backwards(block).filter(|&inst| !f.is_debug(inst)).peekable();
        let unconditional = insts.next_if(|&inst| f.opcode(inst) == Some(Opcode::G_BR));
        let conditional = insts.next_if(|&inst| f.opcode(inst) == Some(Opcode::G_BRCOND))?;
        let target = |branch| f.arguments(branch).last()?.block();
        let otherwise = unconditional.map_or(f.next_block(block), target)?;
        Some(Self { conditional, unconditional, targets: [otherwise, target(conditional)?] })
    }
}

/// The value that `condition` is the negation of.
fn negated(f: &Function, condition: VReg) -> Option<VReg> {
    let xor = f.def(condition).filter(|&inst| f.opcode(inst) == Some(Opcode::G_XOR))?;
    let (a, b) = (f.input(xor, 0), f.input(xor, 1));
    let is_true = |value| f.constant(value) == Some(-1);
    [(a, b), (b, a)].into_iter().find(|pair| is_true(pair.1)).map(|pair| pair.0)
}

/// The value that one of the copies with which the function starts takes from `register`.
fn copy_at_entry(f: &Function, register: RegId) -> Option<VReg> {
    let copy = |inst| match (f.opcode(inst), f.operands(inst)) {
        (Some(Opcode::COPY), &[to, from]) if from.vreg().is_none() => {
            Some((to.whole_vreg()?, from))
        }
        _ => None,
    };
    let mut copies = f.insts(f.entry()).filter(|&inst| !f.is_debug(inst)).map_while(copy);
    copies.find(|&(_, from)| from == Operand::using(register)).map(|(to, _)| to)
}

fn symbol(block: BlockId) -> SymbolId {
    Operand::Block(block).symbol().expect("a block is a symbol")
}

impl Blocks<VReg> for Program<'_> {
    fn targets(&self, condition: VReg) -> Option<[SymbolId; 2]> {
        let (f, block) = (&*self.f, self.f.block_of(self.root));
        let Branch { conditional, mut targets, .. } = Branch::ending(f, block)?;
        let tested = f.input(conditional, 0);
        if tested != condition {
            negated(f, tested).filter(|&source| source == condition)?;
            targets.reverse();
        }
        // What takes the branch's place defines the root's other results, too late for this block.
        let mut readers =
            f.defined(self.root).filter(|&result| result != condition).flat_map(|v| f.users(v));
        let is_early = |reader| f.block_of(reader) == block && !f.is_phi(reader);
        (f.use_count(condition) == 1 && f.use_count(tested) == 1 && !readers.any(is_early))
            .then(|| targets.map(symbol))
    }

    fn is_dead_end(&self) -> bool {
        let (f, block) = (&*self.f, self.f.block_of(self.root));
        let last = f.insts_backwards(block).find(|&inst| !f.is_debug(inst));
        last == Some(self.root) && f.successors(block).next().is_none()
    }

    fn drop_branch(&mut self) -> Result<(), EvalError> {
        let block = self.f.block_at(self.position);
        let f = &mut *self.f;
        let Branch { conditional, unconditional, .. } = Branch::ending(f, block)
            .ok_or(EvalError::Refused("its block does not end with a conditional branch"))?;
        let test = f.def(f.input(conditional, 0));
        unconditional.into_iter().chain([conditional]).for_each(|branch| f.erase(branch));
        // A negation that stayed would read the root's result.
        if let Some(test) = test.filter(|&test| test != self.root && is_dead(f, test)) {
            f.erase(test);
        }
        self.position = Position::End(block);
        Ok(())
    }

    fn cut(&mut self) -> SymbolId {
        let first = if let Position::Before(inst) = self.position { Some(inst) } else { None };
        let rest = self.f.cut_block(self.f.block_at(self.position), first);
        self.position = first.map_or(Position::End(rest), Position::Before);
        self.has_cut = true;
        symbol(rest)
    }

    fn pass_root(&mut self) {
        let end = Position::End(self.f.block_of(self.last));
        self.position = self.f.next(self.last).map_or(end, Position::Before);
    }

    fn begin_aside(&mut self) -> SymbolId {
        let block = self.f.add_block_aside();
        self.set_aside.push(std::mem::replace(&mut self.position, Position::End(block)));
        symbol(block)
    }

    fn end_aside(&mut self) {
        self.f.link_branches(self.f.block_at(self.position), None);
        self.position = self.set_aside.pop().expect("an aside ends after it begins");
    }

    fn live_in(&mut self, register: RegId, ty: Ty) -> Result<VReg, EvalError> {
        if REGISTERS.size_of(register) != Some(ty.size()) {
            return Err(EvalError::Refused("a live-in's register has another size than its type"));
        }
        // A second copy would keep the register alive beside the first.
        if let Some(copy) = copy_at_entry(self.f, register) {
            let is_plain =
                self.f.ty(copy) == Some(ty) && self.f.constraint(copy) == Constraint::None;
            return Ok(if is_plain {
                copy
            } else {
                self.builder().value(Opcode::COPY, ty, &[copy])
            });
        }
        let (f, reg) = (&mut *self.f, Named::Known(register));
        if !f.live_ins.iter().any(|live_in| live_in.reg == reg) {
            f.live_ins.push(LiveIn { reg, vreg: None });
        }
        let (entry, origin) = (f.entry(), f.origin(self.root));
        if !f.block(entry).live_ins.iter().any(|live_in| live_in.0 == reg) {
            f.block_mut(entry).live_ins.push((reg, None));
        }
        let value = f.new_vreg(ty);
        let operands = [Operand::def(value), Operand::using(register)];
        let mut builder = Builder::at(f, Position::Start(entry), origin);
        builder.inst(Opcode::COPY, &operands, InstFlags::empty());
        Ok(value)
    }
}
