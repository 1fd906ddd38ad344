//! A function made ready to run: each instruction is decoded once, or refused.

mod decode;
mod facts;
mod fusion;
mod operands;
mod selected;
mod symbols;

use std::collections::BTreeMap;

use amdgpu_backend::view::{Function, Inst, Span};
use amdgpu_backend::{Module, Options};
use amdgpu_tables::features::Feature;
use tblgen_runtime::meaning::{Bits, Meanings, Program};
use tblgen_runtime::{FeatureSet, Trait, Ty};

use self::decode::Decoder;
pub(crate) use self::facts::Facts;
pub(crate) use self::operands::{Fit, Reach, Shape};
pub(crate) use self::symbols::Symbols;
use crate::machine::{Launch, Register, World};
use crate::refusal::{Reason, Refusal};
use crate::value::all_lanes;
use crate::wave::{self, Arbitrary, Plain};

/// One function, for one processor.
pub struct Routine {
    pub(crate) facts: Facts,
    pub(crate) features: FeatureSet,
    pub(crate) is_legalized: bool,
    /// Whether the wave takes one path under EXEC, rather than each lane its own.
    pub(crate) is_selected: bool,
    /// The type of each virtual register, and whether each lane has its own.
    pub(crate) types: Vec<Option<Ty>>,
    pub(crate) is_per_lane: Vec<bool>,
    pub(crate) blocks: Vec<Vec<Step>>,
    /// Every block, each before its successors except along back edges.
    pub(crate) order: Vec<usize>,
    /// Where the lanes go that reach the end of each block.
    pub(crate) fall_through: Vec<Option<usize>>,
    pub(crate) symbols: Symbols,
}

pub(crate) struct Step {
    pub(crate) action: Action,
    pub(crate) results: Vec<Slot>,
    /// The inputs that are values.
    pub(crate) inputs: Vec<Slot>,
    /// How a processor's instruction is brought to its meaning.
    pub(crate) fit: Option<Fit>,
    /// The ways to compute it together with one of its inputs, where `contract` allows.
    pub(crate) fusions: Vec<Vec<Step>>,
    pub(crate) inst: Inst,
}

/// Where a value is, and its size in bits.
#[derive(Clone, Debug)]
pub(crate) enum Slot {
    Virtual(usize, u32),
    Part(usize, Span),
    Physical(Register),
    Constant(Bits),
}

pub(crate) enum Action {
    /// What the opcode's meaning says.
    Compute(Program),
    Copy,
    /// Puts each input at its place in the result, the later over the earlier.
    Assemble(Vec<Span>),
    /// Takes the input that goes with the block from which a lane comes.
    Phi(Vec<usize>),
    /// Yields what the calling convention passes under this name.
    Preloaded(&'static str),
    /// Turns a stack offset that counts the bytes of all lanes into that of one lane.
    WaveAddress,
    Jump(usize),
    JumpIf(usize),
    /// Takes the whole wave to a block that ends it, so the lanes that wait elsewhere never go on.
    Abandon(usize),
    /// Structured control flow. With a block, the lanes that skip a region or repeat a loop go there;
    /// without, the first result says which lanes do not.
    Region(Region, Option<usize>),
    /// Adds the lanes that leave a loop to its mask.
    Break,
    /// Selected control flow, which may go to a block.
    Steer(Steering, Option<usize>),
    /// Does nothing, but shows its inputs to whoever watches.
    Show,
    DebugTrap,
    /// Ends the lanes that reach it, showing its inputs.
    Return,
    /// Ends the wave, showing its inputs.
    EndProgram,
    Trap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Region {
    If,
    Else,
    Loop,
}

/// What selected code does with EXEC and with the path of the whole wave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Steering {
    /// Keeps the lanes of a mask, yields the others, and branches if none is left.
    If,
    /// Yields EXEC, and adds the lanes of a mask.
    Join,
    /// Drops and yields the lanes of a mask, and branches if none is left.
    Else,
    /// Adds the active lanes of one mask to another.
    Break,
    /// Drops the lanes of a mask, and branches if any is left.
    Loop,
    /// Yields EXEC, and keeps the lanes of a mask.
    Narrow,
    /// Branches if its input is zero, or unless it is.
    Branch { if_zero: bool },
}

impl Step {
    fn new(action: Action, results: Vec<Slot>, inputs: Vec<Slot>, inst: Inst) -> Self {
        Self { action, results, inputs, fit: None, fusions: Vec::new(), inst }
    }

    /// The block to which it may send lanes.
    fn target(&self) -> Option<usize> {
        match self.action {
            Action::Jump(target) | Action::JumpIf(target) | Action::Abandon(target) => Some(target),
            Action::Region(_, target) | Action::Steer(_, target) => target,
            _ => None,
        }
    }

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.inst.opcode.is_some_and(|opcode| opcode.info().has(wanted))
    }

    /// Whether its results depend only on the inputs in their own lane, and it does nothing else.
    pub(crate) fn is_pure(&self) -> bool {
        matches!(&self.action, Action::Compute(program) if program.is_pure())
    }

    /// Whether it reaches memory through pointers, rather than through a buffer that checks bounds.
    pub(crate) fn has_plain_access(&self) -> bool {
        (self.has(Trait::MayLoad) || self.has(Trait::MayStore)) && !self.is_buffer_access()
    }

    pub(crate) fn is_buffer_access(&self) -> bool {
        self.inst.name.contains("buffer.") || self.inst.name.contains("BUFFER")
    }
}

impl Slot {
    pub(crate) fn width(&self) -> u32 {
        match self {
            Self::Virtual(_, width) => *width,
            Self::Part(_, span) => span.width,
            Self::Physical(register) => register.width(),
            Self::Constant(bits) => bits.width(),
        }
    }

    /// Whether it is a vector register, given which of the virtual ones are.
    fn is_among(&self, vectors: &[bool]) -> bool {
        match self {
            &Self::Virtual(vreg, _) | &Self::Part(vreg, _) => vectors[vreg],
            Self::Physical(register) => register.is_per_lane(),
            Self::Constant(_) => false,
        }
    }

    pub(crate) fn vreg(&self) -> Option<usize> {
        match self {
            Self::Virtual(vreg, _) => Some(*vreg),
            Self::Part(..) | Self::Physical(_) | Self::Constant(_) => None,
        }
    }
}

impl Routine {
    /// Every function of `module` as it is now, by name, or why it cannot be run.
    pub fn all(
        module: &Module,
        options: &Options,
        meanings: &Meanings<'_>,
    ) -> Vec<(String, Result<Self, Refusal>)> {
        let prepare = |f: Function| (f.name.clone(), Self::new(f, module.ir(), meanings));
        module.view(options).into_iter().map(prepare).collect()
    }

    pub(crate) fn new(f: Function, ir: &str, meanings: &Meanings<'_>) -> Result<Self, Refusal> {
        let features = f.features.map_err(|reason| Refusal::new(Reason::NotCompiled, reason))?;
        f.blocks.iter().flatten().try_for_each(decode::check_in_scope)?;
        let facts = Facts::new(&f.name, f.envelope, ir);
        let registers = f.types.iter().zip(&f.classes);
        let (types, is_per_lane) = registers
            .map(|(&ty, class)| operands::register(ty, class.as_deref(), f.is_selected))
            .unzip();
        let mut decoder = Decoder {
            meanings,
            features: &features,
            settings: &f.settings,
            is_selected: f.is_selected,
            types,
            is_per_lane,
            facts: &facts,
            ir,
            symbols: Symbols::new(&f.blocks, &facts, ir),
        };
        let mut blocks: Vec<Vec<Step>> = f.blocks.iter().map(|_| Vec::new()).collect();
        let mut is_reached: Vec<_> = (0..blocks.len()).map(|block| block == 0).collect();
        'blocks: for &block in &f.order {
            if !is_reached[block] {
                continue;
            }
            for inst in &f.blocks[block] {
                let step = decoder.step(inst.clone())?;
                step.target().into_iter().for_each(|target| is_reached[target] = true);
                let traps = matches!(step.action, Action::Trap);
                blocks[block].push(step);
                // What follows a trap is for hardware on which it may do nothing.
                if traps {
                    continue 'blocks;
                }
            }
            f.fall_through[block].into_iter().for_each(|next| is_reached[next] = true);
        }
        let ends_wave = |step: &Step| matches!(step.action, Action::Trap | Action::EndProgram);
        for step in blocks.iter().flatten() {
            if matches!(step.action, Action::Abandon(to) if !blocks[to].iter().any(ends_wave)) {
                return Err(Refusal::unmodelled(&step.inst.text));
            }
        }
        if f.is_selected {
            decoder.schedule(&mut blocks);
        } else {
            decoder.find_fusions(&mut blocks, &f.order);
        }
        let Decoder { is_selected, types, is_per_lane, symbols, .. } = decoder;
        let (order, fall_through) = (f.order, f.fall_through);
        Ok(Self {
            facts,
            features,
            is_legalized: f.is_legalized,
            is_selected,
            types,
            is_per_lane,
            blocks,
            order,
            fall_through,
            symbols,
        })
    }

    /// How many lanes its wave has.
    pub fn lane_count(&self) -> u32 {
        if self.features.contains(Feature::Wave32) { 32 } else { 64 }
    }

    /// Whether each lane has its own value in `slot`. In generic code, every register is so.
    pub(crate) fn is_vector(&self, slot: &Slot) -> bool {
        !self.is_selected || slot.is_among(&self.is_per_lane)
    }

    /// How many lanes' bytes a stack pointer counts: one with scratch instructions, and else all.
    pub(crate) fn stack_unit(&self) -> u32 {
        let features = [Feature::EnableFlatScratch, Feature::ArchitectedFlatScratch];
        if features.iter().any(|&f| self.features.contains(f)) { 1 } else { self.lane_count() }
    }

    pub(crate) fn has_trap_handler(&self) -> bool {
        self.facts.is_hsa && self.features.contains(Feature::TrapHandler)
    }

    /// The opcode or intrinsic of each instruction.
    pub fn opcodes(&self) -> impl Iterator<Item = &str> {
        self.steps().map(|step| step.inst.name.as_str())
    }

    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.order.iter().flat_map(|&block| &self.blocks[block])
    }

    /// Runs it in a full wave whose lanes all find `words` in the registers of these names, with
    /// arbitrary values for undefined bits. Gives what the first lane wrote to each physical register.
    ///
    /// # Errors
    /// If it does something undefined or not modelled, or reaches memory.
    pub fn call_alike(&self, words: &[(String, u32)]) -> Result<BTreeMap<String, Bits>, String> {
        let count = self.lane_count();
        let mut world = World::new(self, Launch::single_wave(count), all_lanes(count), 0);
        let row =
            |(name, word): &(String, u32)| (name.trim_start_matches('$').to_owned(), vec![*word]);
        world.registers.extend(words.iter().map(row));
        let outcome =
            wave::run(self, &mut world, &mut Arbitrary).map_err(|stop| stop.to_string())?;
        Ok(outcome
            .shown_in(0)
            .map(|shown| (shown.name.clone(), shown.value.lane(0).clone()))
            .collect())
    }

    /// Runs it in a full wave, with a row of `arguments` for each lane in `$vgpr0` and up. For each
    /// lane, gives what it wrote to physical registers, in order.
    ///
    /// # Errors
    /// If it does not return, or does something undefined or not modelled.
    pub fn call(&self, arguments: &[Vec<u32>]) -> Result<Vec<Vec<Bits>>, String> {
        let count = self.lane_count();
        let mut world = World::new(self, Launch::single_wave(count), all_lanes(count), 0);
        for position in 0..arguments.iter().map(Vec::len).max().unwrap_or(0) {
            let word = |lane: u32| Some(*arguments.get(lane as usize)?.get(position)?);
            let words = (0..count).map(|lane| word(lane).unwrap_or(0)).collect();
            world.registers.insert(format!("vgpr{position}"), words);
        }
        let outcome = wave::run(self, &mut world, &mut Plain).map_err(|stop| stop.to_string())?;
        if outcome.ending == wave::Ending::Trapped {
            return Err("it traps".to_owned());
        }
        let shown =
            |lane| outcome.shown_in(lane).map(|shown| shown.value.lane(lane).clone()).collect();
        Ok((0..count).map(shown).collect())
    }
}
