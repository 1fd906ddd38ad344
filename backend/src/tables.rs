//! The rules that the passes run on.

use amdgpu_tables::banks::BANK_RULES;
use amdgpu_tables::combines::{DURING_BANKS, POST_LEGALIZER, PRE_LEGALIZER};
use amdgpu_tables::legality::LEGALITY;
use amdgpu_tables::selection::SELECTION;
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::rules::{BankRules, Legality, RuleSet, Selection};

/// The generated tables, or others that a test puts in their place. Not a stable interface.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Tables {
    pub before_legalizer: &'static RuleSet<'static>,
    pub legality: &'static Legality<'static>,
    pub after_legalizer: &'static RuleSet<'static>,
    pub during_banks: &'static RuleSet<'static>,
    pub banks: &'static BankRules<'static>,
    pub selection: &'static Selection<'static>,
}

impl Tables {
    /// The rules of a `stage` that combines.
    pub(crate) fn combines(&self, stage: Stage) -> &'static RuleSet<'static> {
        match stage {
            Stage::PreLegalizer => self.before_legalizer,
            Stage::PostLegalizer => self.after_legalizer,
            _ => self.during_banks,
        }
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            before_legalizer: &PRE_LEGALIZER,
            legality: &LEGALITY,
            after_legalizer: &POST_LEGALIZER,
            during_banks: &DURING_BANKS,
            banks: &BANK_RULES,
            selection: &SELECTION,
        }
    }
}
