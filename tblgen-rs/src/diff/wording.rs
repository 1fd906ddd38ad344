//! A change as a sentence, in which the descriptions' text is kept apart from ours.

use super::change::{Change, Edit, Topic};
use crate::lint::count;

/// How much is shown.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    /// Of one topic.
    pub(super) changes: usize,
    /// The characters of one list, past which no name is begun.
    pub(super) list: usize,
    /// Of one patch.
    pub(super) lines: usize,
    /// The characters of one name or line.
    pub(super) width: usize,
}

impl Detail {
    pub(crate) const CAPPED: Self = Self { changes: 20, list: 70, lines: 12, width: 240 };
    pub(crate) const ALL: Self =
        Self { changes: usize::MAX, list: usize::MAX, lines: usize::MAX, width: usize::MAX };

    /// `text` on one line, with nothing that a terminal or an editor would act on.
    pub(super) fn printable(self, text: &str) -> String {
        let mut shown = String::new();
        for (position, c) in text.chars().enumerate() {
            match c {
                _ if position == self.width => return shown + "...",
                ' '..='~' => shown.push(c),
                _ => shown.extend(c.escape_debug()),
            }
        }
        shown
    }
}

impl Topic {
    /// Its heading, and what is said before one name and before several.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Processor => ["Processors", "processor", "processors"],
            Self::Feature => ["Features", "feature", "features"],
            Self::Legality => ["Legality", "", ""],
            Self::Intrinsic => ["Intrinsics", "intrinsic", "intrinsics"],
            Self::Instruction => ["Instructions", "instruction", "instructions"],
            Self::Class => ["Register classes", "class", "classes"],
            Self::ClassVariant => ["Class variants", "variant", "variants"],
            Self::Register => ["Registers", "register", "registers"],
            Self::SubRegisterIndex => ["Sub-register indices", "index", "indices"],
            Self::Bank => ["Banks", "bank", "banks"],
            Self::CalleeSaved => ["Callee-saved registers", "set", "sets"],
            Self::LegalitySteps => ["Legality steps", "steps of", "steps of"],
            Self::BankRules => ["Bank rules", "bank rules of", "bank rules of"],
            Self::Copy => ["Copies between banks", "copy from", "copies from"],
            Self::LaneMerge => ["Lane merges", "merge of", "merges of"],
            Self::Combine => ["Combines", "combine", "combines"],
            Self::Expansion => ["Expansions", "expansion", "expansions"],
            Self::Selection => ["Selection", "rule", "rules"],
            Self::Meaning => ["Meanings", "meaning of", "meanings of"],
            Self::Function => ["Functions and matchers", "", ""],
            Self::Hook => ["Hooks", "hook", "hooks"],
            Self::ConstantSet => ["Constant sets", "set", "sets"],
            Self::Target => ["The target", "the target", "the target"],
            Self::File => ["Other generated files", "file", "files"],
        }
    }

    pub(super) fn heading(self) -> &'static str {
        self.words()[0]
    }
}

/// Puts changes into words. `quote` makes the descriptions' text inert in some format.
pub(super) struct Wording {
    pub(super) detail: Detail,
    pub(super) quote: fn(&str) -> String,
}

impl Wording {
    pub(super) fn name(&self, text: &str) -> String {
        (self.quote)(&self.detail.printable(text))
    }

    fn names(&self, names: &[String]) -> String {
        let mut length = 0;
        let fitting = names.iter().take_while(|name| {
            length += name.len() + 2;
            length - name.len() <= self.detail.list
        });
        let fitting = fitting.count();
        // "and 1 more" would take as much room as the name.
        let (shown, rest) =
            names.split_at(if names.len() - fitting > 1 { fitting } else { names.len() });
        let shown = shown.iter().filter(|name| !name.is_empty()).map(|name| self.name(name));
        let shown = shown.collect::<Vec<_>>().join(", ");
        if rest.is_empty() { shown } else { format!("{shown} and {} more", rest.len()) }
    }

    /// Each of `lists` that is not empty, after its words.
    fn lists(&self, lists: [(&str, &Vec<String>); 2]) -> String {
        let given = lists.into_iter().filter(|list| !list.1.is_empty());
        let parts = given.map(|(words, names)| format!("{words} {}", self.names(names)));
        parts.collect::<Vec<_>>().join(", and ")
    }

    /// Without the processors and the place.
    pub(super) fn sentence(&self, change: &Change) -> String {
        let Change { topic, names, edit, .. } = change;
        let is_one = names.len() == 1;
        let [_, one, several] = topic.words();
        let subject = format!("{} {}", if is_one { one } else { several }, self.names(names));
        let subject = subject.trim();
        let [is, has, asks] = if is_one { ["is", "has", "asks"] } else { ["are", "have", "ask"] };
        let is_opcode = matches!(topic, Topic::Intrinsic | Topic::Instruction);
        match edit {
            Edit::Added => format!("{subject} {is} new"),
            Edit::AddedLike { like, gained, lost } => {
                let (like, other) =
                    (self.name(like), self.lists([("with", gained), ("without", lost)]));
                match other.is_empty() {
                    true => format!("{subject} {is} new, with the features of {like}"),
                    false => format!("{subject} {is} new: like {like} {other}"),
                }
            }
            Edit::Removed => format!("{subject} {is} removed"),
            Edit::Enabled if is_opcode => format!("{subject} {is} now available"),
            Edit::Disabled if is_opcode => format!("{subject} {is} no longer available"),
            Edit::Enabled if *topic == Topic::BankRules => format!("some {subject} are now on"),
            Edit::Disabled if *topic == Topic::BankRules => format!("some {subject} are now off"),
            Edit::Steered if *topic == Topic::BankRules => {
                format!("some {subject} ask about a feature that has changed")
            }
            Edit::Enabled => format!("{subject} {is} now on"),
            Edit::Disabled => format!("{subject} {is} now off"),
            Edit::Steered => format!("{subject} {asks} about a feature that has changed"),
            Edit::Answer { operands, was, is } => {
                let link = if is_one || operands.is_empty() { "" } else { " on" };
                let subject = format!("{subject}{link} {}", self.names(operands));
                format!("{} was {}, is {}", subject.trim_end(), self.name(was), self.name(is))
            }
            Edit::Value { property, was, is } => {
                format!("{subject}: {property} was {}, is {}", self.name(was), self.name(is))
            }
            Edit::Members { property, gained, lost } => {
                let [gains, loses] = ["gained", "lost"].map(|verb| format!("{verb} {property}"));
                format!("{subject} {}", self.lists([(&gains, gained), (&loses, lost)]))
            }
            Edit::Order { property } => format!("{subject} {has} the {property} in another order"),
            Edit::Other { property } => format!("{subject} {has} other {property}"),
            Edit::Rewritten { used_by, .. } if used_by.is_empty() => format!("{subject} changed"),
            Edit::Rewritten { used_by, .. } => {
                format!("{subject}, used by {}, changed", self.names(used_by))
            }
            Edit::Moved { before, after } => {
                format!(
                    "{subject} {is} now tried {}",
                    self.lists([("before", before), ("after", after)])
                )
            }
        }
    }

    /// The lines of its patch, if it has one. They are printable, but not quoted.
    pub(super) fn patch(&self, change: &Change) -> Vec<String> {
        let Edit::Rewritten { lines, .. } = &change.edit else { return Vec::new() };
        let (shown, rest) = lines.split_at(lines.len().min(self.detail.lines));
        let rest = (!rest.is_empty()).then(|| format!("  and {}", count(rest.len(), "more line")));
        shown.iter().map(|line| self.detail.printable(line)).chain(rest).collect()
    }

    /// Those of a section's changes that are shown, and what is said about the others.
    pub(super) fn shown<'c>(&self, section: &'c [Change]) -> (&'c [Change], Option<String>) {
        let (shown, rest) = section.split_at(section.len().min(self.detail.changes));
        let rest = (!rest.is_empty()).then(|| count(rest.len(), "more change"));
        (shown, rest.map(|rest| format!("{rest}, which {} shows", (self.quote)("--all"))))
    }
}
