//! The kinds of finding. docs/lint.md has a row for each.

use tblgen_lang::Severity;

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)* })*) => {
        /// A kind of finding, the worst first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Code {
            $($($variant,)*)*
        }

        impl Code {
            /// What users and their tools know it by. It never changes.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            pub(crate) fn severity(self) -> Severity {
                match self {
                    $($(Self::$variant)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        // These stop the descriptions from being read.
        Manifest = "manifest",
        Language = "language",
        Invalid = "invalid",
        TypeError = "type-error",
        WrongClass = "wrong-class",
        OperandCount = "operand-count",
        UnboundName = "unbound-name",

        EndlessRules = "endless-rules",
        CombineCycle = "combine-cycle",
        LostLanes = "lost-lanes",
        ClassMismatch = "class-mismatch",
        Unavailable = "unavailable",
        UnavailableMatch = "unavailable-match",
        RuleFails = "rule-fails",
        IllegalResult = "illegal-result",
        LegalityGap = "legality-gap",
        BankGap = "bank-gap",
        SelectionGap = "selection-gap",
        Overlap = "overlap",
        Shadowed = "shadowed",
        Contradiction = "contradiction",
        BadRequires = "bad-requires",
        BadStem = "bad-stem",
        BadPartCopy = "bad-part-copy",
    }
    Warning {
        NoSignature = "no-signature",
        NeverWins = "never-wins",
        NeverApplies = "never-applies",
        UnusedRule = "unused-rule",
        UnusedFunction = "unused-function",
        UnusedMatcher = "unused-matcher",
        UnusedFeature = "unused-feature",
    }
}

impl Code {
    /// Whether more rules would mend it, so that `generate --allow-gaps` lets it through.
    pub(crate) fn is_gap(self) -> bool {
        matches!(self, Self::IllegalResult | Self::LegalityGap | Self::BankGap | Self::SelectionGap)
    }
}
