//! What one instruction reads, against its limits. Selection keeps within them, and `verify` checks.

use smallvec::SmallVec;
use tblgen_runtime::{FeatureSet, InstrInfo, ReadLimit, RegBankId, SubRegIndexId};

use crate::mir::{Function, Named, Operand, Reg};
use crate::target::bank_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Register(Reg, Option<Named<SubRegIndexId>>, RegBankId),
    /// An integer or a symbol, as an operand of this many bits.
    Literal(Operand, u32),
}

impl Source {
    /// The register that `operand` names, if it is in a bank.
    pub(crate) fn register(f: &Function, operand: Operand) -> Option<Self> {
        let Operand::Reg(operand) = operand else { return None };
        let bank = match operand.reg {
            Reg::Virtual(vreg) => f.bank(vreg),
            Reg::Physical(reg) => bank_of(reg.known()?),
            Reg::None => None,
        };
        Some(Self::Register(operand.reg, operand.sub_reg, bank?))
    }

    fn counts_against(self, limit: &ReadLimit<'_>) -> bool {
        match self {
            Self::Register(_, _, bank) => limit.banks.contains(&bank),
            Self::Literal(..) => true,
        }
    }
}

pub(crate) struct Reads<'a> {
    info: &'static InstrInfo<'static>,
    features: &'a FeatureSet,
    sources: SmallVec<[Source; 6]>,
}

impl<'a> Reads<'a> {
    /// What an instruction reads before any of its explicit operands.
    pub(crate) fn new(info: &'static InstrInfo<'static>, features: &'a FeatureSet) -> Self {
        let mut sources = SmallVec::new();
        for reg in info.implicit_uses {
            if info.read_limits.iter().any(|limit| limit.implicit.contains(reg)) {
                sources
                    .extend(bank_of(*reg).map(|bank| Source::Register((*reg).into(), None, bank)));
            }
        }
        Self { info, features, sources }
    }

    pub(crate) fn add(&mut self, source: Source) {
        if !self.sources.contains(&source) {
            self.sources.push(source);
        }
    }

    /// The limit that reading `source` as well would exceed.
    pub(crate) fn exceeded_by(&self, source: Source) -> Option<&'static ReadLimit<'static>> {
        let mut limits = self.info.read_limits.iter().filter(|_| !self.sources.contains(&source));
        let exceeded = limits.find(|limit| {
            let counted = self.sources.iter().filter(|other| other.counts_against(limit));
            source.counts_against(limit) && counted.count() >= limit.count(self.features)
        });
        exceeded.copied()
    }

    /// Whether the instruction's word for a literal holds another than `literal`.
    pub(crate) fn has_other_literal(&self, literal: Source) -> bool {
        self.sources.iter().any(|&other| matches!(other, Source::Literal(..)) && other != literal)
    }

    /// Adds `literal` if there is room for it, and tells whether there was.
    pub(crate) fn claim(&mut self, literal: Source) -> bool {
        let has_room = self.features.contains_all(self.info.literal_requires)
            && !self.has_other_literal(literal)
            && self.exceeded_by(literal).is_none();
        if has_room {
            self.add(literal);
        }
        has_room
    }
}
