//! The hooks that td/amdgpu declares.

use amdgpu_tables::hooks::Hooks;
use tblgen_runtime::RegId;
use tblgen_runtime::rules::{EvalError, SymbolId};

use crate::mir::{Function, InstId, Operand, Preloaded, VReg};
use crate::target::REGISTERS;
use crate::text::{Document, IrAttributes, Node};

/// Takes in what the hooks need from around the function's body.
pub(crate) fn read_surroundings(document: &mut Document, ir: &IrAttributes<'_>) {
    let info = document.envelope.get("machineFunctionInfo");
    let entries = info.and_then(|info| info.get("argumentInfo")).map_or(&[][..], Node::entries);
    let read = |(name, entry): &(String, Node)| {
        let reg = REGISTERS.register_by_name(entry.get_str("reg")?.strip_prefix('$')?)?;
        Some(Preloaded { name: name.clone(), reg })
    };
    let f = &mut document.function;
    f.preloaded = entries.iter().filter_map(read).collect();

    let text_of = |operand: &Operand| {
        let &Operand::Text(node) = operand else { return None };
        Some((node, ir.metadata_text(&f.symbols[node])?.to_owned()))
    };
    let texts = f.all_insts().flat_map(|inst| f.inputs(inst)).filter_map(text_of).collect();
    f.metadata_texts = texts;
}

pub(crate) struct TargetHooks<'f> {
    pub(crate) f: &'f mut Function,
    /// The instruction that the rule replaces.
    pub(crate) root: InstId,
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
        let argument = self.f.preloaded.iter().find(|argument| argument.name == name);
        let absent = EvalError::Refused("the function's `argumentInfo` has no register for it");
        argument.map(|argument| argument.reg).ok_or(absent)
    }

    fn metadata_is(&mut self, node: SymbolId, wanted: &str) -> Result<bool, EvalError> {
        let Operand::Text(node) = Operand::from_symbol(node) else { return Ok(false) };
        Ok(self.f.metadata_texts.get(&node).is_some_and(|text| text == wanted))
    }
}
