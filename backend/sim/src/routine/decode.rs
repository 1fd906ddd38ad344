//! What each instruction does: the machine's own part, or else its opcode's meaning.

use amdgpu_backend::view::{Inst, Operand, Span};
use tblgen_runtime::meaning::{Bits, Meanings};
use tblgen_runtime::rules::Setting;
use tblgen_runtime::{FeatureSet, Ty};

use super::{Action, Facts, Region, Slot, Steering, Step, Symbols};
use crate::machine::{Register, layout, preloaded_by};
use crate::refusal::{Reason, Refusal};

pub(super) struct Decoder<'d> {
    pub(super) meanings: &'d Meanings<'d>,
    pub(super) features: &'d FeatureSet,
    pub(super) settings: &'d [Setting],
    pub(super) is_selected: bool,
    pub(super) types: Vec<Option<Ty>>,
    pub(super) is_per_lane: Vec<bool>,
    pub(super) facts: &'d Facts,
    pub(super) ir: &'d str,
    pub(super) symbols: Symbols,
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
        let is_writable = |reg: &Register| reg.is_writable() || self.is_selected && reg.is_exec();
        if results.iter().any(|slot| matches!(slot, Slot::Physical(reg) if !is_writable(reg))) {
            return Err(Refusal::unmodelled(&inst.text));
        }
        let own = match self.steering(&inst)? {
            None => self.own(&inst, &results)?,
            steering => steering,
        };
        let Some((action, inputs)) = own else { return self.declared(inst, results) };
        let (result_count, input_count) = match &action {
            Action::Copy | Action::WaveAddress => (1, 1),
            Action::Phi(blocks) => (1, blocks.len()),
            Action::Preloaded(_) => (1, 0),
            Action::JumpIf(_) => (0, 1),
            Action::Region(region, target) => {
                (usize::from(*region != Region::Loop) + usize::from(target.is_none()), 1)
            }
            Action::Break => (1, 2),
            Action::Assemble(spans) => (1, spans.len()),
            Action::Steer(Steering::Break, _) => (1, 2),
            Action::Steer(Steering::If | Steering::Else | Steering::Narrow, _) => (1, 1),
            Action::Steer(..) => (0, 1),
            _ => (0, inputs.len()),
        };
        if (results.len(), inputs.len()) != (result_count, input_count) {
            return Err(Refusal::unmodelled(format_args!("the operands of `{}`", inst.text)));
        }
        let is_vector = |slot| self.is_vector(slot);
        if self.is_selected && inputs.iter().any(is_vector) && !results.iter().all(is_vector) {
            let subject = format_args!("`{}` moves a vector register to a scalar one", inst.text);
            return Err(Refusal::new(Reason::Invalid, subject));
        }
        Ok(Step::new(action, results, inputs, inst))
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
        let spans = inst.inputs.iter().filter_map(|operand| match operand {
            Operand::Index(span) => Some(*span),
            _ => None,
        });
        let target = || blocks.clone().next().ok_or_else(malformed);
        let width = results.first().map_or(1, Slot::width);
        let constant = |bits: Bits| Ok(Some((Action::Copy, vec![Slot::Constant(bits)])));
        let action = match (inst.name.as_str(), &inst.inputs[..]) {
            ("COPY", _) => Action::Copy,
            ("G_PHI" | "PHI", _) => Action::Phi(blocks.collect()),
            ("REG_SEQUENCE", _) => Action::Assemble(spans.collect()),
            ("INSERT_SUBREG", _) => {
                Action::Assemble(std::iter::once(Span { offset: 0, width }).chain(spans).collect())
            }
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
            ("llvm.amdgcn.groupstaticsize" | "GET_GROUPSTATICSIZE", _) => {
                return constant(Bits::new(width, self.symbols.lds_size));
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
            // Lanes meet again by the order of the blocks.
            (
                "llvm.amdgcn.end.cf"
                | "llvm.amdgcn.unreachable"
                | "SI_MASKED_UNREACHABLE"
                | "LIFETIME_START"
                | "LIFETIME_END",
                _,
            ) => return Ok(Some((Action::Show, Vec::new()))),
            (name, _) => match preloaded_by(name) {
                Some(argument) => Action::Preloaded(argument),
                None => return Ok(None),
            },
        };
        Ok(Some((action, self.slots(inst.inputs.iter().filter(|op| is_register(op)))?)))
    }

    /// Tests keep a value alive by naming it as an implicit input.
    fn showing(&self, action: Action, inst: &Inst) -> Result<Option<(Action, Vec<Slot>)>, Refusal> {
        let shown = inst.implicit_inputs.iter().filter(|op| matches!(op, Operand::Virtual(_)));
        Ok(Some((action, self.slots(shown)?)))
    }

    /// Whether each lane has its own of a register.
    pub(super) fn is_vector(&self, slot: &Slot) -> bool {
        slot.is_among(&self.is_per_lane)
    }

    /// A register that the function does not name.
    pub(super) fn fresh(&mut self, ty: Ty, is_per_lane: bool) -> usize {
        self.types.push(Some(ty));
        self.is_per_lane.push(is_per_lane);
        self.types.len() - 1
    }

    pub(super) fn slots<'o>(
        &self,
        operands: impl IntoIterator<Item = &'o Operand>,
    ) -> Result<Vec<Slot>, Refusal> {
        operands.into_iter().map(|operand| self.slot(operand)).collect()
    }

    pub(super) fn slot(&self, operand: &Operand) -> Result<Slot, Refusal> {
        match operand {
            &Operand::Virtual(vreg) => (self.types[vreg].map(|ty| Slot::Virtual(vreg, ty.size())))
                .ok_or_else(|| Refusal::unmodelled("a register with neither type nor class")),
            &Operand::Part(vreg, span)
                if self.types[vreg].is_some_and(|ty| span.offset + span.width <= ty.size()) =>
            {
                Ok(Slot::Part(vreg, span))
            }
            Operand::Physical(name) => Register::new(name).map(Slot::Physical),
            _ => Err(Refusal::unmodelled(format_args!("the operand {operand:?}"))),
        }
    }
}

pub(super) fn is_register(operand: &Operand) -> bool {
    matches!(operand, Operand::Virtual(_) | Operand::Part(..) | Operand::Physical(_))
}
