//! What each instruction does: the machine's own part, or else its opcode's meaning.

use amdgpu_backend::view::{Inst, Operand};
use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::meaning::{Bits, Meanings};
use tblgen_runtime::rules::{Access, Datum, Query, Setting};
use tblgen_runtime::{FeatureSet, Ty};

use super::{Action, Facts, Region, Slot, Step};
use crate::machine::{Register, layout, preloaded_by};
use crate::refusal::{Reason, Refusal};

pub(super) struct Decoder<'d> {
    pub(super) meanings: &'d Meanings<'d>,
    pub(super) features: &'d FeatureSet,
    pub(super) settings: &'d [Setting],
    pub(super) types: &'d [Option<Ty>],
    pub(super) facts: &'d Facts,
    pub(super) ir: &'d str,
    pub(super) offset_table: Vec<(u64, u64)>,
}

/// Refuses what the simulator leaves out by design.
pub(super) fn check_in_scope(inst: &Inst) -> Result<(), Refusal> {
    let name = inst.name.to_lowercase();
    let reason = match name.as_str() {
        _ if name.contains("bvh") => Reason::Bvh,
        _ if name.contains("image") => Reason::Image,
        _ if name.starts_with("inlineasm") => Reason::InlineAssembly,
        _ if name.starts_with("si_tcreturn") || name.starts_with("si_cs_chain") => Reason::Call,
        "g_si_call" | "si_call" | "adjcallstackup" => Reason::Call,
        "g_brjt" | "g_brindirect" | "g_jump_table" | "g_block_addr" => Reason::IndirectBranch,
        _ => return Ok(()),
    };
    Err(Refusal::new(reason, &inst.name))
}

impl Decoder<'_> {
    pub(super) fn step(&mut self, inst: Inst) -> Result<Step, Refusal> {
        let results = self.slots(&inst.results)?;
        if results.iter().any(|slot| matches!(slot, Slot::Physical(reg) if !reg.is_writable())) {
            return Err(Refusal::unmodelled(&inst.text));
        }
        let (action, inputs) = match self.own(&inst, &results)? {
            Some(own) => own,
            None => self.declared(&inst)?,
        };
        let (result_count, input_count) = match &action {
            Action::Copy | Action::WaveAddress => (1, 1),
            Action::Phi(blocks) => (1, blocks.len()),
            Action::Preloaded(_) => (1, 0),
            Action::JumpIf(_) => (0, 1),
            Action::Region(region, target) => {
                (usize::from(*region != Region::Loop) + usize::from(target.is_none()), 1)
            }
            Action::Break => (1, 2),
            Action::Compute(_) => (results.len(), inputs.len()),
            _ => (0, inputs.len()),
        };
        if (results.len(), inputs.len()) != (result_count, input_count) {
            return Err(Refusal::unmodelled(format_args!("the operands of `{}`", inst.text)));
        }
        Ok(Step { action, results, inputs, inst })
    }

    /// The instructions that are about the machine rather than about values.
    fn own(
        &mut self,
        inst: &Inst,
        results: &[Slot],
    ) -> Result<Option<(Action, Vec<Slot>)>, Refusal> {
        let malformed = || Refusal::unmodelled(format_args!("the operands of `{}`", inst.text));
        let blocks = inst.inputs.iter().filter_map(|operand| match operand {
            Operand::Block(block) => Some(*block),
            _ => None,
        });
        let target = || blocks.clone().next().ok_or_else(malformed);
        let width = results.first().map_or(1, Slot::width);
        let constant = |bits: Bits| Ok(Some((Action::Copy, vec![Slot::Constant(bits)])));
        let action = match (inst.name.as_str(), &inst.inputs[..]) {
            ("COPY", _) => Action::Copy,
            ("G_PHI" | "PHI", _) => Action::Phi(blocks.collect()),
            ("IMPLICIT_DEF", _) => return constant(Bits::undefined(width)),
            ("G_CONSTANT", [Operand::Integer(value)]) => {
                return constant(Bits::from_le_bytes(&value.to_signed_bytes_le()).sext(width));
            }
            ("G_FRAME_INDEX" | "G_GLOBAL_VALUE", [Operand::Text(text)]) => {
                return constant(Bits::new(width, self.symbol(text)?));
            }
            ("SI_PC_ADD_REL_OFFSET", [Operand::Text(low), Operand::Text(high)]) => {
                let halves = [Bits::new(32, self.symbol(low)?), Bits::new(32, self.symbol(high)?)];
                return constant(Bits::new(64, Bits::concat(&halves).low() + layout::CODE as u128));
            }
            ("llvm.amdgcn.groupstaticsize", _) => {
                return constant(Bits::new(width, self.static_lds_size()));
            }
            ("G_STACKSAVE", _) => {
                let name = self.facts.info("stackPtrOffsetReg").unwrap_or("$sp_reg".to_owned());
                let pointer = Slot::Physical(Register::new(name.trim_start_matches('$'))?);
                return Ok(Some((Action::WaveAddress, vec![pointer])));
            }
            ("G_AMDGPU_WAVE_ADDRESS", _) => Action::WaveAddress,
            ("G_BR" | "S_BRANCH", _) => Action::Jump(target()?),
            ("S_CBRANCH_EXECNZ", _) => Action::Abandon(target()?),
            ("G_BRCOND", _) => Action::JumpIf(target()?),
            ("llvm.amdgcn.if", _) => Action::Region(Region::If, None),
            ("llvm.amdgcn.else", _) => Action::Region(Region::Else, None),
            ("llvm.amdgcn.loop", _) => Action::Region(Region::Loop, None),
            ("SI_IF", _) => Action::Region(Region::If, Some(target()?)),
            ("SI_ELSE", _) => Action::Region(Region::Else, Some(target()?)),
            ("SI_LOOP", _) => Action::Region(Region::Loop, Some(target()?)),
            ("llvm.amdgcn.if.break", _) => Action::Break,
            ("G_TRAP" | "G_UBSANTRAP" | "SIMULATED_TRAP", _) => Action::Trap,
            ("G_DEBUGTRAP", _) => Action::DebugTrap,
            // The HSA ABI's numbers for the two traps.
            ("S_TRAP", [Operand::Integer(id)]) if *id == 2.into() => Action::Trap,
            ("S_TRAP", [Operand::Integer(id)]) if *id == 3.into() => Action::DebugTrap,
            ("S_NOP", _) => return self.showing(Action::Show, inst),
            ("S_ENDPGM" | "ENDPGM_TRAP", _) => return self.showing(Action::EndProgram, inst),
            ("SI_RETURN" | "SI_RETURN_TO_EPILOG" | "S_SETPC_B64" | "S_SETPC_B64_return", _) => {
                return self.showing(Action::Return, inst);
            }
            // Lanes meet again by the order of the blocks, and one wave waits for no other.
            (
                "llvm.amdgcn.end.cf"
                | "llvm.amdgcn.unreachable"
                | "llvm.amdgcn.wave.barrier"
                | "llvm.amdgcn.s.barrier"
                | "llvm.amdgcn.s.barrier.signal"
                | "llvm.amdgcn.s.barrier.wait"
                | "LIFETIME_START"
                | "LIFETIME_END",
                _,
            ) => return Ok(Some((Action::Show, Vec::new()))),
            (name, _) => match preloaded_by(name) {
                Some(argument) => Action::Preloaded(argument),
                None => return Ok(None),
            },
        };
        let is_register = |op: &&Operand| matches!(op, Operand::Virtual(_) | Operand::Physical(_));
        Ok(Some((action, self.slots(inst.inputs.iter().filter(is_register))?)))
    }

    /// Tests keep a value alive by naming it as an implicit input.
    fn showing(&self, action: Action, inst: &Inst) -> Result<Option<(Action, Vec<Slot>)>, Refusal> {
        let shown = inst.implicit_inputs.iter().filter(|op| matches!(op, Operand::Virtual(_)));
        Ok(Some((action, self.slots(shown)?)))
    }

    fn declared(&mut self, inst: &Inst) -> Result<(Action, Vec<Slot>), Refusal> {
        let opcode = inst.opcode.map(|opcode| opcode.id()).filter(|&id| self.meanings.has(id));
        let opcode = opcode.ok_or_else(|| Refusal::new(Reason::NoMeaning, &inst.name))?;
        let (mut data, mut inputs) = (Vec::new(), Vec::new());
        for operand in &inst.inputs {
            let slot = match operand {
                Operand::Virtual(_) | Operand::Physical(_) => self.slot(operand)?,
                Operand::Text(text) if text.contains('@') => {
                    Slot::Constant(Bits::new(32, self.symbol(text)?))
                }
                _ => {
                    data.push(immediate(operand)?);
                    continue;
                }
            };
            data.push(Datum::Value(self.type_of(&slot)));
            inputs.push(slot);
        }
        let results: Vec<_> = self.slots(&inst.results)?.iter().map(|s| self.type_of(s)).collect();
        let access = inst.accesses.first().and_then(|a| Some(Access::new(a.ty?, 8 * a.align)));
        let query = Query::new(opcode, &[], self.features)
            .memory(access)
            .flags(inst.flags)
            .settings(self.settings);
        let info = |id| Opcode::from_id(id).info();
        let program = (self.meanings.program(info, &query, &results, &data))
            .map_err(|error| Refusal::unmodelled(format_args!("`{}`: {error}", inst.text)))?;
        Ok((Action::Compute(program), inputs))
    }

    fn type_of(&self, slot: &Slot) -> Ty {
        slot.vreg().and_then(|vreg| self.types[vreg]).unwrap_or(Ty::scalar(slot.width()))
    }

    fn slots<'o>(
        &self,
        operands: impl IntoIterator<Item = &'o Operand>,
    ) -> Result<Vec<Slot>, Refusal> {
        operands.into_iter().map(|operand| self.slot(operand)).collect()
    }

    fn slot(&self, operand: &Operand) -> Result<Slot, Refusal> {
        match operand {
            &Operand::Virtual(vreg) => (self.types[vreg].map(|ty| Slot::Virtual(vreg, ty.size())))
                .ok_or_else(|| Refusal::unmodelled("a register with neither type nor class")),
            Operand::Physical(name) => Register::new(name).map(Slot::Physical),
            _ => Err(Refusal::unmodelled(format_args!("the operand {operand:?}"))),
        }
    }
}

fn immediate<'a>(operand: &Operand) -> Result<Datum<'a, Ty>, Refusal> {
    Ok(match operand {
        Operand::Integer(value) => Datum::Int(
            value.try_into().map_err(|_| Refusal::unmodelled("an immediate of over 128 bits"))?,
        ),
        Operand::Predicate(predicate) => Datum::Predicate(*predicate),
        Operand::Mask(mask) => Datum::List(mask.iter().copied().map(Datum::Int).collect()),
        Operand::NoRegister => Datum::NoRegister,
        _ => Datum::nothing(),
    })
}
