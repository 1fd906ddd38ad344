//! A change, and the grouping of equal ones.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag};
use tblgen_runtime::{InstrInfo, Trait};

use super::subtargets::switched_features;
use super::{Choice, Comparison, Side};
use crate::check::machines::Machines;
use crate::lint::{Processor, in_few_words_by};
use crate::model::subtarget::Feature;

/// What a change is about. They are shown in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Topic {
    Processor,
    Feature,
    Legality,
    Intrinsic,
    Instruction,
    Class,
    ClassVariant,
    Register,
    SubRegisterIndex,
    Bank,
    CalleeSaved,
    LegalitySteps,
    BankRules,
    Copy,
    LaneMerge,
    Combine,
    Expansion,
    Selection,
    Meaning,
    Function,
    Hook,
    ConstantSet,
    Target,
    File,
}

impl Topic {
    pub(super) fn of_opcode(info: &InstrInfo<'_>) -> Self {
        if info.has(Trait::Intrinsic) { Self::Intrinsic } else { Self::Instruction }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Edit {
    Added,
    /// A new processor, and its features against those of the nearest that is not new.
    AddedLike {
        like: String,
        gained: Vec<String>,
        lost: Vec<String>,
    },
    Removed,
    /// It is as it was, but the processors now have it.
    Enabled,
    Disabled,
    /// It is as it was, but a feature that it asks about has come or gone.
    Steered,
    /// What the legality steps say about an opcode with each of these operands.
    Answer {
        operands: Vec<String>,
        was: String,
        is: String,
    },
    Value {
        property: &'static str,
        was: String,
        is: String,
    },
    Members {
        property: &'static str,
        gained: Vec<String>,
        lost: Vec<String>,
    },
    /// The same members in another order.
    Order {
        property: &'static str,
    },
    /// A property that is too large to show.
    Other {
        property: &'static str,
    },
    /// Each line starts with `-`, `+` or a space, as in a patch.
    Rewritten {
        lines: Vec<String>,
        used_by: Vec<String>,
    },
    /// The rules that it is now tried before, and those that it is now tried after.
    Moved {
        before: Vec<String>,
        after: Vec<String>,
    },
}

impl Edit {
    /// `ops` lead from the `old` lines to the `new`.
    pub(super) fn patch(ops: &[DiffOp], [old, new]: [&[String]; 2], context: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for op in similar::group_diff_ops(ops.to_vec(), context).iter().flatten() {
            let (tag, old_range, new_range) = op.as_tag_tuple();
            let sign = if tag == DiffTag::Equal { ' ' } else { '+' };
            let gone = old[old_range].iter().filter(|_| tag != DiffTag::Equal);
            lines.extend(gone.map(|line| format!("- {line}")));
            lines.extend(new[new_range].iter().map(|line| format!("{sign} {line}")));
        }
        lines
    }
}

/// What leads from the `old` items to the `new`.
pub(super) fn ops<T: Eq + Ord + std::hash::Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Myers, old, new)
}

#[derive(Serialize)]
pub(super) struct Change {
    pub(super) topic: Topic,
    pub(super) names: Vec<String>,
    #[serde(flatten)]
    pub(super) edit: Edit,
    /// `None` if it does not depend on the processor.
    processors: Option<Vec<Processor>>,
    /// Where the one thing that it is about is written.
    pub(super) location: Option<String>,
    /// The processors in few words.
    #[serde(skip)]
    pub(super) affected: Option<String>,
}

/// What changes must share to be one.
type Likeness = (Topic, Edit, Option<Machines>);

#[derive(Default)]
pub(super) struct Found {
    /// With the names, and the record that defines the first in the new descriptions.
    groups: Vec<(Likeness, Vec<String>, Option<String>)>,
    positions: FxHashMap<Likeness, usize>,
}

impl Found {
    pub(super) fn add(&mut self, topic: Topic, name: &str, edit: Edit, on: Option<Machines>) {
        self.add_defined(topic, (name, None), edit, on);
    }

    /// For something that the new descriptions may have a `record` of.
    pub(super) fn add_defined(
        &mut self,
        topic: Topic,
        (name, record): (&str, Option<&str>),
        edit: Edit,
        on: Option<Machines>,
    ) {
        let position = *self.positions.entry((topic, edit, on)).or_insert_with_key(|likeness| {
            self.groups.push((likeness.clone(), Vec::new(), record.map(str::to_owned)));
            self.groups.len() - 1
        });
        self.groups[position].1.push(name.to_owned());
    }

    /// Notes on which machines something has come, and on which it has gone.
    pub(super) fn add_switch(&mut self, topic: Topic, name: &str, [gained, lost]: [Machines; 2]) {
        for (edit, machines) in [(Edit::Enabled, gained), (Edit::Disabled, lost)] {
            if !machines.is_empty() {
                self.add(topic, name, edit, Some(machines));
            }
        }
    }

    /// By topic. If a processor was asked for, what it does not see is left out.
    pub(super) fn grouped(mut self, comparison: &Comparison<'_, '_>) -> Vec<Change> {
        let new @ Side { target, cx, choice, .. } = comparison.new;
        let is_chosen = !matches!(choice, Choice::All);
        self.groups.retain(|((.., on), ..)| !(is_chosen && on.is_some_and(Machines::is_empty)));
        self.groups.sort_by_key(|((topic, ..), ..)| *topic);
        // A feature that has come or gone does not tell the same modes apart on both sides.
        let switched: FxHashSet<_> = switched_features(comparison).map(|each| each.0).collect();
        let is_steady = |feature: &Feature<'_>| !switched.contains(feature.record.name());
        let words = |machines: Machines| match machines {
            _ if new.is_one_machine() => cx.machines[0].to_string(),
            Machines::NONE => "affects no processor".to_owned(),
            _ if machines == cx.all && is_chosen => cx.machines[0].processor.to_owned(),
            _ if machines == cx.all => "all processors".to_owned(),
            _ => in_few_words_by(target, cx, machines, &is_steady),
        };
        let change =
            |((topic, edit, on), mut names, record): (Likeness, Vec<String>, Option<String>)| {
                let mut seen = FxHashSet::default();
                names.retain(|name| seen.insert(name.clone()));
                Change {
                    topic,
                    edit,
                    processors: on.map(|machines| Processor::each(cx, machines)),
                    location: record.filter(|_| names.len() == 1).and_then(|name| new.place(&name)),
                    affected: on.map(words),
                    names,
                }
            };
        self.groups.into_iter().map(change).collect()
    }
}
