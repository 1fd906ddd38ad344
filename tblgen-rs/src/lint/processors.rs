//! Names for the machines that a finding affects.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::check::context::Context;
use crate::check::machines::{MachineId, Machines};
use crate::model::Target;
use crate::model::subtarget::Feature;

/// A processor in one of its modes.
#[derive(Debug, Serialize)]
pub(crate) struct Processor {
    /// The value for `--mcpu`.
    pub cpu: String,
    /// The value for `--mattr`; empty in the default mode.
    pub mattr: String,
}

impl Processor {
    pub(super) fn new(cx: &Context<'_>, machine: MachineId) -> Self {
        let machine = &cx.machines[machine.index()];
        Self { cpu: machine.processor.to_owned(), mattr: machine.changes.clone() }
    }

    pub(crate) fn each(cx: &Context<'_>, machines: Machines) -> Vec<Self> {
        machines.iter().map(|machine| Self::new(cx, machine)).collect()
    }

    /// The options that choose it, quoted for a shell.
    pub(crate) fn options(&self) -> String {
        let given = [("--mcpu", &self.cpu), ("--mattr", &self.mattr)].into_iter();
        let option = |(name, value): (&str, &String)| {
            let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.,".contains(c));
            let quoted = shlex::try_quote(value).ok().filter(|_| !is_plain);
            format!("{name} {}", quoted.as_deref().unwrap_or(value))
        };
        given.filter(|each| !each.1.is_empty()).map(option).collect::<Vec<_>>().join(" ")
    }
}

/// Such as `all`, or `a, b; c, d with wide`. Modes are named only where others are not affected.
pub(crate) fn in_few_words(target: &Target<'_>, cx: &Context<'_>, machines: Machines) -> String {
    in_few_words_by(target, cx, machines, &|_| true)
}

/// The same, with only the features that are `telling` to name modes by.
pub(crate) fn in_few_words_by(
    target: &Target<'_>,
    cx: &Context<'_>,
    machines: Machines,
    telling: &dyn Fn(&Feature<'_>) -> bool,
) -> String {
    if machines == cx.all && !machines.is_empty() {
        return "all".to_owned();
    }
    let mut processors: Vec<_> =
        machines.iter().map(|id| cx.machines[id.index()].processor).collect();
    processors.dedup();
    let mut by_modes: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for processor in processors {
        let all = Machines::of(&cx.machines, |machine| machine.processor == processor);
        by_modes
            .entry(modes(target, cx, [machines & all, all], telling))
            .or_default()
            .push(processor);
    }
    let group = |(modes, names): (String, Vec<_>)| names.join(", ") + &modes;
    by_modes.into_iter().map(group).collect::<Vec<_>>().join("; ")
}

/// What tells `some` of a processor's modes from the rest of `all`: one feature, if any does.
fn modes(
    target: &Target<'_>,
    cx: &Context<'_>,
    [some, all]: [Machines; 2],
    telling: &dyn Fn(&Feature<'_>) -> bool,
) -> String {
    if some == all {
        return String::new();
    }
    for (word, wanted) in [("with", some), ("without", all - some)] {
        let mut features = target.subtargets.features.iter().zip(&cx.having);
        if let Some(found) = features.find(|&(it, &having)| having & all == wanted && telling(it)) {
            return format!(" {word} {}", found.0.name);
        }
    }
    let name = |id: MachineId| match cx.machines[id.index()].changes.as_str() {
        "" => "default",
        changes => changes,
    };
    format!(" ({})", some.iter().map(name).collect::<Vec<_>>().join(" or "))
}
