//! What is known about each opcode. Generic opcodes, target instructions and intrinsics are all
//! opcodes, so every rule table has one index.

use alloc::vec::Vec;

use crate::rules::Datum;
use crate::{Constants, FeatureId, FeatureSet, RegBankId, RegClassId, RegId};

/// A row of a target's instruction table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Large tables write `OpcodeId(7)`, which rustc checks much faster than a call.
#[allow(clippy::exhaustive_structs)]
pub struct OpcodeId(#[doc(hidden)] pub u32);

impl OpcodeId {
    /// The opcode in row `index`.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The opcode's row.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something that holds for every instruction of an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trait {
    /// It exists only before selection, and its operands have types rather than classes.
    Generic,
    /// It stands in MIR as an operand of a `G_INTRINSIC` opcode.
    Intrinsic,
    /// Its first two inputs may be swapped.
    Commutative,
    /// It does something that its operands and the memory traits do not tell.
    SideEffects,
    /// It may read memory.
    MayLoad,
    /// It may write memory.
    MayStore,
    /// It stands at the end of a block.
    Terminator,
    /// It may not move to where other lanes are active.
    Convergent,
    /// Its results may differ between lanes whatever its inputs are.
    NeverUniform,
    /// Its results are the same in all lanes whatever its inputs are.
    AlwaysUniform,
    /// It only regroups or extends bits, and often cancels against another artifact.
    Artifact,
    /// Each element of a result depends only on that element of the inputs.
    Elementwise,
    /// Each bit of the result depends only on that bit of the inputs of its type.
    Bitwise,
}

/// What must fill the new high bits when an input is widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extension {
    /// Anything.
    Any,
    /// Zeros.
    Zero,
    /// Copies of the sign bit.
    Sign,
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandKind {
    /// A generic value. Operands with the same type index have the same type.
    Typed(u8),
    /// A register of this class.
    Register(RegClassId),
    /// A plain integer.
    Immediate,
    /// An integer of the result's type, such as `i64 7`.
    Constant,
    /// A float of the result's type.
    FloatConstant,
    /// What a comparison tests.
    Predicate,
    /// A shuffle mask.
    Mask,
    /// Anything else.
    Unknown,
}

/// One explicit operand of an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperandInfo<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// What it holds.
    pub kind: OperandKind,
    /// How it is widened; `None` if widening would change the result.
    pub extension: Option<Extension>,
    /// Whether it stands for any number of operands. Only the last result or input does.
    pub variadic: bool,
    /// Whether it is written before the inputs are read, and so shares no register with them.
    pub early_clobber: bool,
    /// The position of the result that overwrites this input.
    pub tied_to: Option<u8>,
    /// What this immediate is if a rule leaves it out.
    pub default: Option<i64>,
    /// What may stand in the place of this register.
    pub constants: Option<&'a Constants<'a>>,
}

impl<'a> OperandInfo<'a> {
    /// One operand that holds `kind`.
    pub const fn new(name: &'a str, kind: OperandKind) -> Self {
        Self {
            name,
            kind,
            extension: None,
            variadic: false,
            early_clobber: false,
            tied_to: None,
            default: None,
            constants: None,
        }
    }

    /// Sets [`extension`](#structfield.extension).
    pub const fn extension(self, extension: Extension) -> Self {
        Self { extension: Some(extension), ..self }
    }

    /// Sets [`variadic`](#structfield.variadic).
    pub const fn variadic(self) -> Self {
        Self { variadic: true, ..self }
    }

    /// Sets [`early_clobber`](#structfield.early_clobber).
    pub const fn early_clobber(self) -> Self {
        Self { early_clobber: true, ..self }
    }

    /// Sets [`tied_to`](#structfield.tied_to).
    pub const fn tied_to(self, result: u8) -> Self {
        Self { tied_to: Some(result), ..self }
    }

    /// Sets [`default`](#structfield.default).
    pub const fn optional(self, default: i64) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Sets [`constants`](#structfield.constants).
    pub const fn constants(self, constants: &'a Constants<'a>) -> Self {
        Self { constants: Some(constants), ..self }
    }

    /// Its type index, if it is a generic value.
    pub const fn type_index(&self) -> Option<u8> {
        match self.kind {
            OperandKind::Typed(index) => Some(index),
            _ => None,
        }
    }
}

/// A cap on how many different registers of some banks one instruction reads. A literal counts
/// as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadLimit<'a> {
    /// The banks whose registers count.
    pub banks: &'a [RegBankId],
    /// The bank that inputs past the cap are copied to.
    pub spill_to: RegBankId,
    /// The cap without any of `raised_by`.
    pub base: u8,
    /// The features of which each raises the cap by one.
    pub raised_by: &'a [FeatureId],
    /// The registers that count even where an instruction does not name them.
    pub implicit: &'a [RegId],
}

impl<'a> ReadLimit<'a> {
    /// A cap of `base`, and one more for each feature of `raised_by` that is on.
    pub const fn new(
        banks: &'a [RegBankId],
        spill_to: RegBankId,
        base: u8,
        raised_by: &'a [FeatureId],
    ) -> Self {
        Self { banks, spill_to, base, raised_by, implicit: &[] }
    }

    setters! {
        implicit: &'a [RegId],
    }

    /// The cap on a processor with these features.
    pub fn count(&self, features: &FeatureSet) -> usize {
        usize::from(self.base) + self.raised_by.iter().filter(|&&f| features.contains(f)).count()
    }
}

/// An opcode's operands and traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InstrInfo<'a> {
    /// Its name in MIR: `G_ADD`, or for an intrinsic `llvm.sqrt`.
    pub name: &'a str,
    /// Its results.
    pub defs: &'a [OperandInfo<'a>],
    /// Its inputs.
    pub uses: &'a [OperandInfo<'a>],
    /// The registers that it writes without naming them.
    pub implicit_defs: &'a [RegId],
    /// The registers that it reads without naming them.
    pub implicit_uses: &'a [RegId],
    /// What holds for it.
    pub traits: &'a [Trait],
    /// The features that a processor needs to have it.
    pub requires: &'a [FeatureId],
    /// The features of which any takes it away.
    pub unless: &'a [FeatureId],
    /// The first form of the same operation, whose meaning it has unless it has its own.
    pub replaces: Option<OpcodeId>,
    /// The other forms that take its place, of which the first that a processor has does.
    pub replaced_by: &'a [OpcodeId],
    /// If it is a stem, how the names of the instructions that take it start; otherwise empty. MIR
    /// writes the stem's name in place of that start.
    pub stem_of: &'a str,
    /// The caps on what it reads.
    pub read_limits: &'a [&'a ReadLimit<'a>],
    /// The features without which it has no room for a literal.
    pub literal_requires: &'a [FeatureId],
}

impl<'a> InstrInfo<'a> {
    /// An opcode with no operands and no traits, which every processor has.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            defs: &[],
            uses: &[],
            implicit_defs: &[],
            implicit_uses: &[],
            traits: &[],
            requires: &[],
            unless: &[],
            replaces: None,
            replaced_by: &[],
            stem_of: "",
            read_limits: &[],
            literal_requires: &[],
        }
    }

    setters! {
        defs: &'a [OperandInfo<'a>],
        uses: &'a [OperandInfo<'a>],
        implicit_defs: &'a [RegId],
        implicit_uses: &'a [RegId],
        traits: &'a [Trait],
        requires: &'a [FeatureId],
        unless: &'a [FeatureId],
        replaces: Option<OpcodeId>,
        replaced_by: &'a [OpcodeId],
        stem_of: &'a str,
        read_limits: &'a [&'a ReadLimit<'a>],
        literal_requires: &'a [FeatureId],
    }

    /// Whether these features meet [`requires`](#structfield.requires) and
    /// [`unless`](#structfield.unless). Another form may still take its place.
    #[inline]
    pub fn suits(&self, features: &FeatureSet) -> bool {
        features.contains_all(self.requires) && !self.unless.iter().any(|&f| features.contains(f))
    }

    /// The `inputs` of this form of an operation as those of `other`, or `None` if one that `other`
    /// lacks is not at its default.
    pub fn inputs_for<'d, V: Clone>(
        &self,
        other: &InstrInfo<'_>,
        inputs: &[Datum<'d, V>],
    ) -> Option<Vec<Datum<'d, V>>> {
        let given = || self.uses.iter().zip(inputs);
        let is_lost = |(own, input): (&OperandInfo<'_>, &Datum<'d, V>)| {
            !matches!(*input, Datum::Int(int) if own.default.map(i128::from) == Some(int))
                && !other.uses.iter().any(|theirs| theirs.name == own.name)
        };
        let input = |theirs: &OperandInfo<'_>| match given().find(|own| own.0.name == theirs.name) {
            Some((_, input)) => Some(input.clone()),
            None => theirs.default.map(|default| Datum::Int(default.into())),
        };
        let is_whole = inputs.len() == self.uses.len() && !given().any(is_lost);
        other.uses.iter().map(input).collect::<Option<_>>().filter(|_| is_whole)
    }

    /// Whether it has the trait.
    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// What describes result number `position`.
    #[inline]
    pub fn def_at(&self, position: usize) -> Option<&'a OperandInfo<'a>> {
        operand_at(self.defs, position)
    }

    /// What describes input number `position`.
    #[inline]
    pub fn use_at(&self, position: usize) -> Option<&'a OperandInfo<'a>> {
        operand_at(self.uses, position)
    }
}

#[inline]
fn operand_at<'a>(operands: &'a [OperandInfo<'a>], at: usize) -> Option<&'a OperandInfo<'a>> {
    operands.get(at).or_else(|| operands.last().filter(|last| last.variadic))
}
