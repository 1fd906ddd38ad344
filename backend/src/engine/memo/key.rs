//! Instructions and answers as words. Equal words mean that no rule can tell two cases apart.
//!
//! A value is known by the order in which it was met, so the words also show which values are equal.

use std::rc::Rc;

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::{Graph, Host};

use crate::analysis::{KnownBits, known_bits};
use crate::engine::matcher::is_constant;
use crate::engine::program::Program;
use crate::mir::{Function, InstId, MemFlags, Named, Operand, Reg, RegFlags, VReg};
use crate::target::{Subtarget, setting};

/// A case with more values or operands than this is too rare to be worth remembering.
const MAX_VALUES: usize = 64;

/// Something that the evaluator asks, beyond the root's own operands. `V` stands for a value.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Question<V> {
    About(V, Aspect),
    Setting(Rc<str>),
}

/// What can be asked about a value: see [`Host`] and [`Graph`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    /// The opcodes for which it has a producer.
    Producer,
    /// The inputs of that, which for a constant may lie behind copies.
    Inputs {
        of_constant: bool,
    },
    Constant,
    LeadingZeros,
    SignBits,
    TrailingZeros,
    KnownBits,
    Extended {
        with_sign: bool,
    },
    Flags,
    Piece,
    UseCount,
    Undefined,
    Parts,
}

/// How much of the root's operands goes into a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// What a `Query` holds.
    Shape,
    /// Also constants and predicates, and which values are the same.
    Operands,
}

/// The lowest bits of an operand's first word.
#[derive(Clone, Copy)]
enum Kind {
    Value,
    Immediate,
    Constant,
    Float,
    Predicate,
    Intrinsic,
    NoRegister,
    Other,
}

/// The key of a state, and what the path to it has met.
#[derive(Default)]
pub(super) struct Key {
    /// The key of the path's first state, and then that of the present one if it is another.
    words: Vec<u64>,
    values: Vec<VReg>,
    /// How many words and values belong to the first state.
    first: (usize, usize),
    /// Where the present state's words start.
    present: usize,
    /// Of the last value that was asked about, since several aspects follow from them.
    known: Option<(VReg, KnownBits)>,
}

impl Key {
    pub(super) fn words(&self) -> &[u64] {
        &self.words[self.present..]
    }

    pub(super) fn values(&self) -> &[VReg] {
        &self.values
    }

    /// Starts the key of a first state, with words that tell which table is asked.
    #[inline]
    pub(super) fn start(&mut self, table: impl IntoIterator<Item = usize>) {
        self.values.clear();
        self.words.clear();
        (self.present, self.known) = (0, None);
        // No state that asks has the number 0.
        self.words.push(0);
        self.words.extend(table.into_iter().map(|word| word as u64));
    }

    /// Ends the key of a first state with `inst`.
    #[inline(always)]
    pub(super) fn root(&mut self, f: &Function, inst: InstId, detail: Detail) -> Option<()> {
        let (operands, memory) = (f.operands(inst), f.memory(inst));
        (operands.len() <= MAX_VALUES && memory.len() <= 2).then_some(())?;
        let counts = operands.len() << 2 | memory.len();
        let operation = f.operation(inst)?.id().index();
        let flags = u64::from(f.flags(inst).bits());
        self.words.push((operation as u64) << 42 | (counts as u64) << 32 | flags);
        for &operand in operands {
            self.operand(f, operand, detail)?;
        }
        for access in memory {
            let flags = access.flags & (MemFlags::VOLATILE | MemFlags::INVARIANT);
            let names = access.target_flags.map_or("", |names| &f.symbols[names]);
            self.words.extend([
                type_bits(access.ty)?
                    | u64::from(flags.bits())
                    | u64::from(access.atomic.is_some()),
                (names.len() as u64) << 8 | u64::from(access.align().ilog2()),
            ]);
            let word =
                |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.words.extend(names.as_bytes().chunks(8).map(word));
        }
        self.first = (self.words.len(), self.values.len());
        Some(())
    }

    /// Starts the key of a state that follows the one with this `number`.
    pub(super) fn go_on_from(&mut self, number: u32) {
        self.present = self.first.0;
        self.words.truncate(self.present);
        self.words.push(number.into());
    }

    /// Goes back to the first state.
    pub(super) fn rewind(&mut self) {
        self.words.truncate(self.first.0);
        self.values.truncate(self.first.1);
        self.present = 0;
    }

    pub(super) fn numbered(&self, question: Question<VReg>) -> Question<usize> {
        match question {
            Question::About(value, aspect) => {
                let position = self.values.iter().position(|&met| met == value);
                Question::About(position.expect("a rule learns of values only by asking"), aspect)
            }
            Question::Setting(name) => Question::Setting(name),
        }
    }

    pub(super) fn answer_about_function(
        &mut self,
        subtarget: &Subtarget,
        question: &Question<usize>,
    ) -> Option<()> {
        let Question::Setting(name) = question else { return None };
        self.words.extend(setting(&subtarget.settings, name).map(i64::cast_unsigned));
        Some(())
    }

    #[inline]
    pub(super) fn answer(
        &mut self,
        program: &Program<'_>,
        question: &Question<usize>,
    ) -> Option<()> {
        let &Question::About(position, aspect) = question else {
            return self.answer_about_function(program.subtarget, question);
        };
        let (f, value) = (&*program.f, self.values[position]);
        let word = match aspect {
            Aspect::Producer => {
                let operation = |value| Some(f.operation(program.maker(value)?)?.id());
                let direct = operation(value);
                let may_be_copy = direct.is_none_or(|opcode| opcode == Opcode::COPY.id());
                let copied = may_be_copy.then(|| operation(f.original(value))).flatten();
                let [direct, copied] = [direct, copied.filter(|&opcode| is_constant(opcode))]
                    .map(|opcode| opcode.map_or(0, |opcode| opcode.index() as u64 + 1));
                direct << 32 | copied
            }
            Aspect::Inputs { of_constant } => {
                let inputs =
                    f.arguments(f.def(if of_constant { f.original(value) } else { value })?);
                (inputs.len() <= MAX_VALUES).then_some(())?;
                return inputs
                    .iter()
                    .try_for_each(|&input| self.operand(f, input, Detail::Operands));
            }
            Aspect::Constant => {
                program.constant(value).into_iter().for_each(|int| self.wide(int.cast_unsigned()));
                return Some(());
            }
            Aspect::LeadingZeros => self.known_bits(f, value).leading_zeros().into(),
            Aspect::SignBits => self.known_bits(f, value).sign_bits().into(),
            Aspect::TrailingZeros => self.known_bits(f, value).trailing_zeros().into(),
            Aspect::KnownBits => {
                let known = self.known_bits(f, value);
                self.wide(known.zeros);
                self.wide(known.ones);
                return Some(());
            }
            Aspect::Extended { with_sign } => program.is_extended(value, with_sign).into(),
            Aspect::Flags => f.def(value).map_or(0, |def| f.flags(def).bits().into()),
            Aspect::Piece => {
                let Some((whole, index)) = program.piece_of(value) else { return Some(()) };
                self.operand(f, Operand::using(whole), Detail::Operands)?;
                index as u64
            }
            Aspect::UseCount => program.use_count(value).into(),
            Aspect::Undefined => program.is_undefined(value).into(),
            Aspect::Parts => {
                let Some(parts) = program.parts(value) else { return Some(()) };
                (parts.iter()).try_for_each(|&part| {
                    self.operand(f, Operand::using(part), Detail::Operands)
                })?;
                parts.len() as u64
            }
        };
        self.words.push(word);
        Some(())
    }

    fn known_bits(&mut self, f: &Function, value: VReg) -> KnownBits {
        match self.known {
            Some((last, known)) if last == value => known,
            _ => self.known.insert((value, known_bits(f, value))).1,
        }
    }

    fn wide(&mut self, bits: u128) {
        self.words.extend([bits as u64, (bits >> 64) as u64]);
    }

    /// A register's word has its kind in bits 0 to 2, its role in 3 to 5, its position in 6 to 11
    /// and its bank in 12 to 19.
    #[inline(always)]
    fn operand(&mut self, f: &Function, operand: Operand, detail: Detail) -> Option<()> {
        let Operand::Reg(operand) = operand else { return self.attribute(operand, detail) };
        let role = operand.flags & (RegFlags::DEF | RegFlags::IMPLICIT);
        let role = u64::from(role.bits()) << 3 | u64::from(operand.sub_reg.is_some()) << 5;
        let rest = match operand.reg {
            Reg::Virtual(vreg) => {
                let bank = u8::try_from(f.bank(vreg).map_or(0, |bank| bank.index() + 1)).ok()?;
                let position = if detail == Detail::Shape { 0 } else { self.position(vreg)? };
                Kind::Value as u64 | position << 6 | u64::from(bank) << 12 | type_bits(f.ty(vreg))?
            }
            Reg::Physical(_) => Kind::Other as u64,
            Reg::None => Kind::NoRegister as u64,
        };
        self.words.push(role | rest);
        Some(())
    }

    /// An operand that is no register.
    fn attribute(&mut self, operand: Operand, detail: Detail) -> Option<()> {
        let (kind, content) = match (operand, detail) {
            (Operand::Imm(value), _) => (Kind::Immediate, value.cast_unsigned()),
            (Operand::Intrinsic(Named::Known(name)), _) => {
                (Kind::Intrinsic, name.id().index() as u64)
            }
            (_, Detail::Shape) | (Operand::Intrinsic(_) | Operand::SubRegIndex(_), _) => {
                self.words.push(Kind::Other as u64);
                return Some(());
            }
            (Operand::Int { value, .. }, _) => (Kind::Constant, value.cast_unsigned()),
            (Operand::Float { bits, .. }, _) => (Kind::Float, bits),
            (Operand::Predicate(predicate), _) => (Kind::Predicate, predicate as u64),
            // Blocks, texts and wide integers have numbers that hold only within a function.
            _ => return None,
        };
        self.words.extend([kind as u64, content]);
        Some(())
    }

    #[inline]
    fn position(&mut self, value: VReg) -> Option<u64> {
        let position = self.values.iter().position(|&met| met == value).unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        });
        (position < MAX_VALUES).then_some(position as u64)
    }
}

/// A type in bits 20 to 63 of a word, if it fits.
#[inline]
fn type_bits(ty: Option<Ty>) -> Option<u64> {
    let Some(ty) = ty else { return Some(0) };
    let (size, space) =
        (ty.element().size(), ty.address_space().map_or(1, |space| u64::from(space) + 2));
    (size < 1 << 16 && space < 1 << 12)
        .then(|| space << 20 | u64::from(ty.element_count()) << 32 | u64::from(size) << 48)
}
