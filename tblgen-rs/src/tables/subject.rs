//! A target that is read once, and then run, linted and proved.

use std::path::Path;

use bumpalo::Bump;
use tblgen_lang::Error;

use super::{Changes, Tables, leak};
use crate::check::{self, context::Context};
use crate::load::Loaded;
use crate::model::Target;
use crate::prove::{Baseline, Prover};

/// Descriptions under test.
pub struct Subject {
    target: Target<'static>,
    cx: Context<'static>,
}

/// The first thing that is found wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums)]
pub enum Alarm {
    /// The code and the message of a finding.
    Lint(&'static str, String),
    /// A rule that is refuted or vacuous.
    Prove(String),
}

impl Subject {
    /// Reads a target, with the prelude in the folder `prelude` or else the embedded one. Its memory
    /// is never freed.
    ///
    /// # Errors
    /// If the descriptions have any.
    pub fn load(manifest: &Path, prelude: Option<&Path>) -> Result<Self, Error> {
        let (loaded, arena) = (leak(Loaded::read(Some(manifest), prelude)?), leak(Bump::new()));
        let target = loaded.target(arena)?;
        Ok(Self { cx: loaded.context(&target, arena)?, target })
    }

    /// What a backend can run on.
    pub fn tables(&self) -> Tables {
        Tables::new(&self.target, &self.cx)
    }

    /// What `lint` finds, or else what `prove` finds among the rules that are not in `baseline`.
    /// `changes` only says where to look first.
    pub fn alarm(&self, changes: &Changes, prover: &Prover, baseline: &Baseline) -> Option<Alarm> {
        let Self { target, cx } = self;
        let first = |findings: &[check::finding::Finding]| {
            findings.first().map(|each| Alarm::Lint(each.code.name(), each.message.clone()))
        };
        first(&check::faults_from(target, cx, &changes.opcodes)).or_else(|| {
            let linted = check::lint(target, cx);
            first(&linted.findings).or_else(|| {
                let proved =
                    prover.prove_changes(target, cx, &linted.search, baseline, &changes.opcodes);
                proved.failures().next().map(|failure| Alarm::Prove(failure.rule.clone()))
            })
        })
    }
}
