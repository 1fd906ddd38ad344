//! A function as patterns see it.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Datum, Graph, Inputs};
use tblgen_runtime::{InstrInfo, OpcodeId};

use super::program::{Item, Program};
use crate::mir::{Function, InstId, Named, Operand, Reg, Traits, VReg};

impl Program<'_> {
    /// The instruction whose first result is `value`, if a rule may take it in.
    pub(super) fn maker(&self, value: VReg) -> Option<InstId> {
        let (f, inst) = (&*self.f, self.f.def(value)?);
        // A rule does the work of all that it matches where the root stands.
        let is_pinned = f.traits(inst).intersects(Traits::PINNED) || f.is_tied_copy(inst);
        (f.defined(inst).next() == Some(value) && (inst == self.root || !is_pinned)).then_some(inst)
    }
}

/// Whether a pattern finds instructions of `opcode` through copies.
pub(super) fn is_constant(opcode: OpcodeId) -> bool {
    opcode == Opcode::G_CONSTANT.id() || opcode == Opcode::G_FCONSTANT.id()
}

impl Graph for Program<'_> {
    type Inst = InstId;

    fn root(&self) -> (InstId, Option<VReg>) {
        (self.root, self.f.defined(self.root).next())
    }

    fn producer(&self, value: VReg, opcode: OpcodeId) -> Option<InstId> {
        let value = if is_constant(opcode) { self.f.original(value) } else { value };
        self.maker(value).filter(|&inst| self.f.operation(inst).map(Opcode::id) == Some(opcode))
    }

    fn info(&self, inst: InstId) -> &InstrInfo<'_> {
        self.f.operation(inst).expect("only described instructions are matched").info()
    }

    fn inputs<'r>(&self, inst: InstId) -> Inputs<'r, VReg> {
        let mut items = Inputs::new();
        self.f.arguments(inst).iter().for_each(|&operand| items.push(item(self.f, operand)));
        items
    }

    fn is_undefined(&self, value: VReg) -> bool {
        self.f.def(value).and_then(|def| self.f.opcode(def)) == Some(Opcode::G_IMPLICIT_DEF)
    }

    fn parts(&self, value: VReg) -> Option<SmallVec<[VReg; 8]>> {
        use Opcode::{COPY, G_BITCAST, G_BUILD_VECTOR, G_CONCAT_VECTORS, G_MERGE_VALUES};
        let f = &*self.f;
        let def = f.def(value)?;
        let (COPY | G_BITCAST | G_BUILD_VECTOR | G_CONCAT_VECTORS | G_MERGE_VALUES) =
            f.opcode(def)?
        else {
            return None;
        };
        let parts: SmallVec<_> =
            f.inputs(def).iter().map(|op| op.whole_vreg()).collect::<Option<_>>()?;
        let size: u32 = parts.iter().map(|&part| Some(f.ty(part)?.size())).sum::<Option<_>>()?;
        (size == f.ty(value)?.size()).then_some(parts)
    }
}

fn item<'r>(f: &Function, operand: Operand) -> Option<Item<'r>> {
    match operand {
        Operand::Reg(reg) if reg.sub_reg.is_none() => match reg.reg {
            Reg::Virtual(vreg) => f.ty(vreg).map(|_| Datum::Value(vreg)),
            Reg::Physical(_) => None,
            Reg::None => Some(Datum::NoRegister),
        },
        Operand::Imm(value) | Operand::Int { value, .. } => Some(Datum::Int(value.into())),
        Operand::WideInt { .. } => f.int_value(operand)?.try_into().ok().map(Datum::Int),
        Operand::Float { bits, .. } => Some(Datum::Int(bits.into())),
        Operand::Predicate(predicate) => Some(Datum::Predicate(predicate)),
        Operand::Intrinsic(Named::Known(intrinsic)) => Some(Datum::Intrinsic(intrinsic.id())),
        _ => match f.shuffle_mask(operand) {
            Some(mask) => Some(Datum::List(mask.into_iter().map(Datum::Int).collect())),
            None => operand.symbol().map(Datum::Symbol),
        },
    }
}
