//! Building instructions in front of one that they will replace.

use amdgpu_tables::instructions::Opcode;
use num_bigint::BigInt;
use smallvec::SmallVec;
use tblgen_runtime::Ty;

use super::{Function, InstFlags, InstId, NewInst, Operand, Origin, Position, VReg};

pub(crate) struct Builder<'f> {
    pub(crate) f: &'f mut Function,
    position: Position,
    origin: Origin,
}

impl<'f> Builder<'f> {
    pub(crate) fn before(f: &'f mut Function, inst: InstId) -> Self {
        Self { origin: f.origin(inst), position: Position::Before(inst), f }
    }

    pub(crate) fn at(f: &'f mut Function, position: Position, origin: Origin) -> Self {
        Self { f, position, origin }
    }

    /// Inserts an instruction after the last that it built.
    pub(crate) fn inst(
        &mut self,
        opcode: Opcode,
        operands: &[Operand],
        flags: InstFlags,
    ) -> InstId {
        let new = NewInst { flags, ..NewInst::new(opcode, operands, self.origin) };
        let inst = self.f.insert(self.position, new);
        self.position = Position::After(inst);
        inst
    }

    /// `results = opcode inputs`.
    pub(crate) fn define(&mut self, opcode: Opcode, results: &[VReg], inputs: &[VReg]) -> InstId {
        let mut operands = SmallVec::<[_; 8]>::new();
        results.iter().for_each(|&result| operands.push(Operand::def(result)));
        inputs.iter().for_each(|&input| operands.push(Operand::using(input)));
        self.inst(opcode, &operands, InstFlags::empty())
    }

    /// A new register of type `ty` that holds `opcode inputs`.
    pub(crate) fn value(&mut self, opcode: Opcode, ty: Ty, inputs: &[VReg]) -> VReg {
        let result = self.f.new_vreg(ty);
        self.define(opcode, &[result], inputs);
        result
    }

    /// Defines `result` as the low bits of `value`.
    pub(crate) fn define_constant(&mut self, result: VReg, value: &BigInt) {
        let value = self.f.int_operand(self.f.value_ty(result).size(), value);
        self.inst(Opcode::G_CONSTANT, &[Operand::def(result), value], InstFlags::empty());
    }

    pub(crate) fn constant(&mut self, ty: Ty, value: impl Into<BigInt>) -> VReg {
        let result = self.f.new_vreg(ty);
        self.define_constant(result, &value.into());
        result
    }
}
