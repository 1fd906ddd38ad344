//! What a rule says, as a hash that changes with anything that its proof reads, and as a class.

use std::hash::Hasher;

use rustc_hash::FxHashSet;
use serde::Serialize;
use tblgen_runtime::OpcodeId;
use tblgen_runtime::meaning::Primitive as P;
use tblgen_runtime::rules::{Expr, Pattern, Rule};
use xxhash_rust::xxh3::Xxh3Default;

use crate::check::context::Context;
use crate::check::walk::{Mention, Walk};
use crate::model::Target;
use crate::tables::Speller;

/// What a rule is about: the last of these that the meaning of any opcode in its own pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Class {
    /// Only the primitives on bits and integers.
    Integer,
    /// A primitive on floats.
    Float,
    /// A load or a store.
    Memory,
    /// Other lanes, or the machine's state.
    Wave,
    /// It has no meaning.
    Undescribed,
}

impl Class {
    pub(super) const ALL: [Self; 5] =
        [Self::Integer, Self::Float, Self::Memory, Self::Wave, Self::Undescribed];

    fn of(primitive: P) -> Self {
        match primitive {
            P::Load | P::LoadIf | P::Store | P::StoreIf | P::CopyMemory | P::FillMemory => {
                Self::Memory
            }
            P::LaneId | P::LaneCount | P::Ballot | P::ReadLane | P::ReadState | P::WriteState => {
                Self::Wave
            }
            P::FlushInput | P::FlushOutput | P::Approximate => Self::Float,
            _ if primitive.name().starts_with("fp_") => Self::Float,
            _ => Self::Integer,
        }
    }
}

/// A hash of content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(pub(super) u128);

#[derive(Default)]
pub(super) struct Digest(Xxh3Default);

impl Digest {
    pub(super) fn add(&mut self, what: impl std::hash::Hash) -> &mut Self {
        what.hash(self);
        self
    }

    pub(super) fn key(&self) -> Key {
        Key(self.0.digest128())
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.digest()
    }
}

/// What a rule or a meaning holds itself.
#[derive(Default)]
struct Own {
    digest: Digest,
    opcodes: Vec<OpcodeId>,
    class: Option<Class>,
    has_floats: bool,
}

impl Own {
    fn of<'r>(speller: &Speller<'r>, rule: &Rule<'r>) -> Self {
        let mut own = Self::default();
        own.digest.add((speller.rule(rule).whole, rule.requires));
        Walk::new(|mention| own.note(mention)).rule(rule);
        own
    }

    /// The speller's key leaves out the names that a verdict may quote, and the ids of features.
    fn note(&mut self, mention: Mention<'_>) {
        match mention {
            Mention::Function(function) => _ = self.digest.add(function.name),
            Mention::Pattern(Pattern::Bind(name, _)) => _ = self.digest.add(name),
            Mention::Pattern(Pattern::Operand(matcher, _)) => _ = self.digest.add(matcher.name),
            Mention::Expr(Expr::Has(feature)) => _ = self.digest.add(feature),
            Mention::Pattern(Pattern::Inst(opcode, _)) => self.opcodes.push(opcode),
            Mention::Expr(Expr::Build(build)) => {
                self.opcodes.extend([build.opcode].iter().chain(build.choices));
            }
            Mention::Expr(Expr::Primitive(primitive, _)) => {
                self.class = self.class.max(Some(Class::of(primitive)));
                self.has_floats |= Class::of(primitive) == Class::Float;
            }
            _ => {}
        }
    }
}

/// What an opcode is, with all that its meaning uses.
#[derive(Clone, Copy)]
struct Summary {
    key: Key,
    class: Class,
    has_floats: bool,
}

pub(super) struct Contents<'r> {
    speller: Speller<'r>,
    /// By opcode.
    summaries: Vec<Option<Summary>>,
}

impl<'r> Contents<'r> {
    pub(super) fn new(target: &Target<'r>, cx: &Context<'r>) -> Self {
        let mut contents =
            Self { speller: Speller::new(target), summaries: vec![None; cx.opcodes.len()] };
        (0..cx.opcodes.len()).for_each(|row| _ = contents.summarize(cx, OpcodeId::new(row as u32)));
        contents
    }

    /// No meaning leads back to itself, and no form replaces itself.
    fn summarize(&mut self, cx: &Context<'r>, opcode: OpcodeId) -> Summary {
        if let Some(known) = self.summaries[opcode.index()] {
            return known;
        }
        let (info, meaning) = (cx.info(opcode), cx.meanings.of(opcode));
        let Own { mut digest, mut opcodes, class, mut has_floats } =
            meaning.map(|rule| Own::of(&self.speller, rule)).unwrap_or_default();
        opcodes.retain(|&other| other != opcode);
        opcodes.extend(info.replaces.filter(|_| meaning.is_none()));
        let is_described = meaning.is_some() || info.replaces.is_some() || info.name == "COPY";
        let mut class =
            class.unwrap_or(if is_described { Class::Integer } else { Class::Undescribed });
        digest.add((info.name, info.traits, info.implicit_defs, info.replaced_by));
        digest.add(cx.suiting[opcode.index()]);
        for operand in info.defs.iter().chain(info.uses) {
            digest.add((operand.name, operand.variadic, operand.default, operand.type_index()));
            digest.add(std::mem::discriminant(&operand.kind));
            if let tblgen_runtime::OperandKind::Register(class) = operand.kind {
                digest.add((cx.banks.class(class).size, cx.banks.class(class).bank));
            }
        }
        for other in opcodes {
            let other = self.summarize(cx, other);
            digest.add(other.key);
            (class, has_floats) = (class.max(other.class), has_floats || other.has_floats);
        }
        *self.summaries[opcode.index()].insert(Summary { key: digest.key(), class, has_floats })
    }

    fn of(&self, opcode: OpcodeId) -> Summary {
        self.summaries[opcode.index()].expect("all are summarized")
    }

    pub(super) fn uses_floats(&self, opcode: OpcodeId) -> bool {
        self.of(opcode).has_floats
    }

    pub(super) fn key(&self, cx: &Context<'_>, rule: &Rule<'r>) -> Key {
        let (Own { mut digest, opcodes, .. }, mut seen) =
            (Own::of(&self.speller, rule), FxHashSet::default());
        for opcode in opcodes.into_iter().filter(|&opcode| seen.insert(opcode)) {
            let forms = [opcode].into_iter().chain(cx.info(opcode).replaced_by.iter().copied());
            forms.for_each(|form| _ = digest.add(self.of(form).key));
        }
        digest.key()
    }

    /// The opcodes within operand matchers do not count.
    pub(super) fn class(&self, pattern: Pattern<'_>) -> Class {
        let of_all = |all: &[Pattern<'_>]| all.iter().map(|&each| self.class(each)).max();
        match pattern {
            Pattern::Bind(_, &inner) | Pattern::Is(_, &inner) | Pattern::EachElement(&inner) => {
                Some(self.class(inner))
            }
            Pattern::Inst(opcode, inputs) => of_all(inputs).max(Some(self.of(opcode).class)),
            Pattern::Operand(_, outputs) => of_all(outputs),
            _ => None,
        }
        .unwrap_or(Class::Integer)
    }
}
