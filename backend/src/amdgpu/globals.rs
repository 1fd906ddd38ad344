//! Globals: what the hooks tell of them, and the places of variables in LDS and GDS.

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::rules::{EvalError, SymbolId};

use super::TargetHooks;
use crate::mir::{Global, Globals, Layout, Operand};
use crate::text::{Document, GlobalOperand, IrAttributes, Node};

/// The address space of GDS.
const REGION: u32 = 2;

/// The variables that functions share. Every kernel that reaches them puts them first.
const MODULE_LDS: &str = "llvm.amdgcn.module.lds";

/// Takes in the globals that the function names, and the room that is already spoken for.
pub(crate) fn read_globals(document: &mut Document, ir: &IrAttributes<'_>) {
    let f = &document.function;
    let declaration = |operand: &Operand| {
        let &Operand::Text(text) = operand else { return None };
        let name = GlobalOperand::read(&f.symbols[text])?.name;
        let global = ir.globals.get(&name)?;
        Some((name.into_owned(), global))
    };
    let takers = f.all_insts().filter(|&inst| f.opcode(inst) == Some(Opcode::G_GLOBAL_VALUE));
    let declared = takers.flat_map(|inst| f.inputs(inst)).filter_map(declaration).collect();

    let (info, attributes) = (document.envelope.get("machineFunctionInfo"), ir.of(&f.name));
    let taken = |key, attribute| {
        let sizes = [info.and_then(|info| info.get_str(key)), attributes.get(attribute)];
        // The attribute may go on with an upper bound.
        let least = |text: &str| text.split(',').next()?.parse::<u32>().ok();
        sizes.into_iter().flatten().filter_map(least).max().unwrap_or(0).into()
    };
    let mut globals = Globals {
        declared,
        lds_size: taken("ldsSize", "amdgpu-lds-size"),
        gds_size: taken("gdsSize", "amdgpu-gds-size"),
        ..Globals::default()
    };
    if let Some(shared) = globals.declared.get_mut(MODULE_LDS)
        && let (None, Some(layout)) = (shared.address, shared.layout)
    {
        shared.address = Some(0);
        globals.placed.insert(MODULE_LDS.to_owned(), 0);
        globals.lds_size = globals.lds_size.max(layout.size.min(u32::MAX.into()));
    }
    document.function.globals = globals;
}

/// Tells llc how much of LDS and GDS the function now needs, if it has placed anything there.
pub(crate) fn record_shares(document: &mut Document) -> Option<()> {
    let globals = &document.function.globals;
    if globals.placed.is_empty() && globals.dynamic_lds_align.is_none() {
        return None;
    }
    if document.envelope.get("machineFunctionInfo").is_none_or(|info| info.entries().is_empty()) {
        document.envelope.set("machineFunctionInfo", Node::map([]));
    }
    let info = document.envelope.get_mut("machineFunctionInfo")?;
    let earlier = info.get_str("dynLDSAlign").and_then(|align| align.parse::<u32>().ok());
    let align = globals.dynamic_lds_align.max(earlier.map(u64::from)).unwrap_or(1).max(1);
    info.set("ldsSize", Node::plain(globals.lds_size.next_multiple_of(align)));
    info.set("gdsSize", Node::plain(globals.gds_size));
    info.set("dynLDSAlign", Node::plain(align));
    Some(())
}

impl TargetHooks<'_> {
    pub(super) fn global_operand(&self, symbol: SymbolId) -> Result<GlobalOperand<'_>, EvalError> {
        let operand = match Operand::from_symbol(symbol) {
            Operand::Text(text) => GlobalOperand::read(&self.f.symbols[text]),
            _ => None,
        };
        operand.ok_or(EvalError::Refused("its operand is not a global"))
    }

    pub(super) fn global(&self, symbol: SymbolId) -> Result<Global, EvalError> {
        let global = self.f.globals.declared.get(&*self.global_operand(symbol)?.name);
        global.copied().ok_or(EvalError::Refused("the module does not declare the global"))
    }

    pub(super) fn layout(&self, symbol: SymbolId) -> Result<Layout, EvalError> {
        self.global(symbol)?.layout.ok_or(EvalError::Refused("the variable's type has no size"))
    }

    pub(super) fn place(&mut self, symbol: SymbolId) -> Result<u64, EvalError> {
        let name = self.global_operand(symbol)?.name.into_owned();
        // Each kernel's attributes already count the variables whose places are fixed.
        let fixed = self.global(symbol)?.address;
        if let Some(address) = fixed.or(self.f.globals.placed.get(&name).copied()) {
            return Ok(address);
        }
        let Layout { size, align } = self.layout(symbol)?;
        let space = self.f.value_ty(self.f.result(self.root, 0)).address_space();
        let globals = &mut self.f.globals;
        let end = if space == Some(REGION) { &mut globals.gds_size } else { &mut globals.lds_size };
        let address = end.next_multiple_of(align);
        *end = (address.checked_add(size).filter(|&end| end <= u32::MAX.into()))
            .ok_or(EvalError::Refused("the variables do not fit a 32-bit address space"))?;
        globals.placed.insert(name, address);
        Ok(address)
    }

    pub(super) fn align_dynamic(&mut self, symbol: SymbolId) -> Result<u64, EvalError> {
        let wanted = self.layout(symbol)?.align;
        let align = &mut self.f.globals.dynamic_lds_align;
        Ok(*align.insert(align.unwrap_or(1).max(wanted)))
    }

    pub(super) fn flagged(&mut self, symbol: SymbolId, flag: &str) -> Result<SymbolId, EvalError> {
        let text = format!("target-flags({flag}) {}", self.global_operand(symbol)?.spelling);
        Operand::Text(self.f.symbols.intern(&text)).symbol().ok_or(EvalError::Malformed)
    }
}
