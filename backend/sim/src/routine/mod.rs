//! A function made ready to run: each instruction is decoded once, or refused.

mod decode;
mod facts;
mod symbols;

use amdgpu_backend::view::{Function, Inst};
use amdgpu_backend::{Module, Options};
use amdgpu_tables::features::Feature;
use tblgen_runtime::meaning::{Bits, Meanings, Program};
use tblgen_runtime::{FeatureSet, Trait, Ty};

use self::decode::Decoder;
pub(crate) use self::facts::Facts;
use crate::machine::{Launch, Register, World};
use crate::refusal::{Reason, Refusal};
use crate::value::all_lanes;
use crate::wave::{self, Plain};

/// One function, for one processor.
pub struct Routine {
    pub(crate) facts: Facts,
    pub(crate) features: FeatureSet,
    /// The type of each virtual register.
    pub(crate) types: Vec<Option<Ty>>,
    pub(crate) blocks: Vec<Vec<Step>>,
    /// Every block, each before its successors except along back edges.
    pub(crate) order: Vec<usize>,
    /// Where the lanes go that reach the end of each block.
    pub(crate) fall_through: Vec<Option<usize>>,
    /// The entries of the global offset table that it reads: where each is, and what it holds.
    pub(crate) offset_table: Vec<(u64, u64)>,
}

pub(crate) struct Step {
    pub(crate) action: Action,
    pub(crate) results: Vec<Slot>,
    /// The inputs that are values.
    pub(crate) inputs: Vec<Slot>,
    pub(crate) inst: Inst,
}

/// Where a value is, and its size in bits.
#[derive(Clone, Debug)]
pub(crate) enum Slot {
    Virtual(usize, u32),
    Physical(Register),
    Constant(Bits),
}

pub(crate) enum Action {
    /// What the opcode's meaning says.
    Compute(Program),
    Copy,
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

impl Step {
    /// The block to which it may send lanes.
    fn target(&self) -> Option<usize> {
        match self.action {
            Action::Jump(target) | Action::JumpIf(target) | Action::Abandon(target) => Some(target),
            Action::Region(_, target) => target,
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
            Self::Physical(register) => register.width(),
            Self::Constant(bits) => bits.width(),
        }
    }

    pub(crate) fn vreg(&self) -> Option<usize> {
        match self {
            Self::Virtual(vreg, _) => Some(*vreg),
            Self::Physical(_) | Self::Constant(_) => None,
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

    fn new(f: Function, ir: &str, meanings: &Meanings<'_>) -> Result<Self, Refusal> {
        let features = f.features.ok_or_else(|| Refusal::new(Reason::NotCompiled, &f.name))?;
        f.blocks.iter().flatten().try_for_each(decode::check_in_scope)?;
        let facts = Facts::new(&f.name, f.envelope, ir);
        let mut decoder = Decoder {
            meanings,
            features: &features,
            settings: &f.settings,
            types: &f.types,
            facts: &facts,
            ir,
            offset_table: Vec::new(),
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
        let offset_table = decoder.offset_table;
        let (types, order, fall_through) = (f.types, f.order, f.fall_through);
        Ok(Self { facts, features, types, blocks, order, fall_through, offset_table })
    }

    /// How many lanes its wave has.
    pub fn lane_count(&self) -> u32 {
        if self.features.contains(Feature::Wave32) { 32 } else { 64 }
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
