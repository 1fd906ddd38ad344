//! Notes what the rules do to a function, for a trace or for coverage. Not a stable interface.

#![allow(missing_docs)]

mod coverage;
mod watcher;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
pub use coverage::Coverage;
use tblgen_runtime::rules::explain::{Atlas, Entry, Narrator, Stage};
use tblgen_runtime::{FeatureSet, OpcodeId};
pub(crate) use watcher::Watcher;

use crate::error::Error;
use crate::tables::Tables;
use crate::target::{REGISTERS, unknown};

/// How much a trace says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// What fires.
    Brief,
    /// Also why what comes before it does not, with like reasons folded.
    #[default]
    Reasons,
    /// Every reason, and the combines that are tried in vain.
    Full,
}

/// What to note. The default only counts.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    narrator: Option<Arc<Narrator>>,
    detail: Detail,
    /// The functions that are traced; all if there are none.
    functions: Vec<String>,
}

impl Watch {
    /// Also traces `functions`. With a `focus`, that tells only of the rule or table of this name.
    ///
    /// # Errors
    /// If there is no such rule or table.
    pub fn tracing(
        tables: &Tables,
        atlas: Atlas,
        detail: Detail,
        functions: &[String],
        focus: Option<&str>,
    ) -> Result<Self, Error> {
        let mut narrator = narrator(tables, atlas);
        if let Some(focus) = focus {
            let entries = coverage::entries(tables, &[]);
            let names: BTreeSet<_> = entries.keys().map(|key| key.1.name()).collect();
            if !names.contains(focus) {
                return Err(unknown("rule", focus, names.into_iter().collect()));
            }
        }
        let detail = if focus.is_some() && detail != Detail::Brief { Detail::Full } else { detail };
        (narrator.in_full, narrator.focus) = (detail == Detail::Full, focus.map(str::to_owned));
        Ok(Self { narrator: Some(narrator.into()), detail, functions: functions.to_vec() })
    }
}

/// What the rules did to one function.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Log {
    pub function: String,
    /// Its features, unless it was refused before any pass.
    pub features: Option<FeatureSet>,
    /// How often each rule and row applied.
    pub fired: BTreeMap<Entry<'static>, u64>,
    /// The opcodes that each stage's tables were asked about.
    pub looked_up: BTreeSet<(Stage, OpcodeId)>,
    /// Whole lines, if it was traced.
    pub trace: Option<String>,
}

/// Descriptions may have changed since the tables were made. The places of a table that has gained
/// or lost rows would be those of other rows, so they are dropped.
fn narrator(tables: &Tables, mut atlas: Atlas) -> Narrator {
    let mut lengths = BTreeMap::new();
    for (_, entry) in coverage::entries(tables, &[]).into_keys() {
        if let Entry::Step(table, position) | Entry::BankRule(table, position) = entry {
            lengths.insert(table, position + 1);
        }
    }
    atlas.rows.retain(|table, rows| lengths.get(table.as_str()) == Some(&rows.len()));
    Narrator::new(
        atlas,
        SUBTARGETS.features().map(|feature| SUBTARGETS.feature(feature).name),
        REGISTERS.banks().map(|bank| REGISTERS.bank(bank).name),
        Opcode::all().map(|opcode| opcode.info().name),
    )
}
