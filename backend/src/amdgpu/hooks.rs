//! The hooks that td/amdgpu declares.

use amdgpu_tables::hooks::Hooks;
use tblgen_runtime::RegId;
use tblgen_runtime::rules::{EvalError, SymbolId};

use crate::mir::{Function, InstId, Operand, Preloaded, VReg};
use crate::target::REGISTERS;
use crate::text::{Document, IrAttributes, Node};

/// `ArgumentRegister` knows the resource of private memory under this name.
const SCRATCH_RESOURCE: &str = "scratchRSrcReg";

/// Takes in what the hooks need from around the function's body.
pub(crate) fn read_surroundings(document: &mut Document, ir: &IrAttributes<'_>) {
    let info = document.envelope.get("machineFunctionInfo");
    let entries = info.and_then(|info| info.get("argumentInfo")).map_or(&[][..], Node::entries);
    let named = entries.iter().map(|(name, entry)| (name.as_str(), entry.get_str("reg")));
    // llc leaves out what it would take by default.
    let resource = info.and_then(|info| info.get_str(SCRATCH_RESOURCE));
    let named = named.chain([(SCRATCH_RESOURCE, resource.or(Some("$private_rsrc_reg")))]);
    let read = |(name, reg): (&str, Option<&str>)| {
        let reg = REGISTERS.register_by_name(reg?.strip_prefix('$')?)?;
        Some(Preloaded { name: name.to_owned(), reg })
    };
    let f = &mut document.function;
    f.preloaded = named.filter_map(read).collect();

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
