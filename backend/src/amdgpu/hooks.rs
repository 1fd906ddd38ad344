//! The hooks that td/amdgpu declares.

use amdgpu_tables::hooks::Hooks;
use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::{EvalError, SymbolId};
use tblgen_runtime::{RegId, Ty};

use crate::mir::{
    Builder, Function, InstFlags, InstId, LiveIn, Named, Operand, Position, Preloaded, VReg,
};
use crate::target::REGISTERS;
use crate::text::{Document, Node};

/// Takes the arguments that are in registers from the function's `argumentInfo`.
pub(crate) fn read_preloaded(document: &mut Document) {
    let info = document.envelope.get("machineFunctionInfo");
    let entries = info.and_then(|info| info.get("argumentInfo")).map_or(&[][..], Node::entries);
    let read = |(name, entry): &(String, Node)| {
        let reg = REGISTERS.register_by_name(entry.get_str("reg")?.strip_prefix('$')?)?;
        let mask = entry.get_str("mask").map_or(Some(u32::MAX), |mask| mask.parse().ok())?;
        Some(Preloaded { name: name.clone(), reg, mask })
    };
    document.function.preloaded = entries.iter().filter_map(read).collect();
}

pub(crate) struct TargetHooks<'f> {
    pub(crate) f: &'f mut Function,
    /// The instruction that the rule replaces.
    pub(crate) root: InstId,
}

impl TargetHooks<'_> {
    fn argument(&self, name: &str) -> Result<&Preloaded, EvalError> {
        let argument = self.f.preloaded.iter().find(|argument| argument.name == name);
        argument.ok_or(EvalError::Refused("the function's `argumentInfo` has no register for it"))
    }
}

impl Hooks for TargetHooks<'_> {
    type Value = VReg;

    fn is_preemptible(&mut self, global: SymbolId) -> Result<bool, EvalError> {
        Ok(self.global(global)?.is_preemptible)
    }

    fn is_external(&mut self, global: SymbolId) -> Result<bool, EvalError> {
        Ok(self.global(global)?.is_external)
    }

    fn is_sized_at_launch(&mut self, global: SymbolId) -> Result<bool, EvalError> {
        Ok(self.global(global)?.is_external && self.layout(global)?.size == 0)
    }

    fn has_fixed_place(&mut self, global: SymbolId) -> Result<bool, EvalError> {
        Ok(self.global(global)?.address.is_some())
    }

    fn place_variable(&mut self, global: SymbolId) -> Result<i128, EvalError> {
        self.place(global).map(i128::from)
    }

    fn align_dynamic_lds(&mut self, global: SymbolId) -> Result<i128, EvalError> {
        self.align_dynamic(global).map(i128::from)
    }

    fn displacement(&mut self, global: SymbolId) -> Result<i128, EvalError> {
        Ok(self.global_operand(global)?.displacement.into())
    }

    fn relocation(&mut self, global: SymbolId, flag: &str) -> Result<SymbolId, EvalError> {
        self.flagged(global, flag)
    }

    fn argument_register(&mut self, name: &str) -> Result<RegId, EvalError> {
        Ok(self.argument(name)?.reg)
    }

    fn argument_mask(&mut self, name: &str) -> Result<i128, EvalError> {
        Ok(self.argument(name)?.mask.into())
    }

    fn live_in(&mut self, register: RegId, ty: Ty) -> Result<VReg, EvalError> {
        if REGISTERS.size_of(register) != Some(ty.size()) {
            return Err(EvalError::Refused(
                "the argument's register has another size than its type",
            ));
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
