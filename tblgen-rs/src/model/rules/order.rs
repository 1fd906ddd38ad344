//! The order in which rules and tables are tried: explicit lists and `Before`, then specificity.
//! What neither settles goes by name, so that the order of files never matters, and the lint makes
//! sure that it makes no difference.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Record, RecordId};
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::Rule;

use super::reader::{Checked, MAX_DEPTH, Reader};
use super::specificity::{Demands, covers};
use super::{ByOpcode, Defined};
use crate::model::ids::listed;

/// Which of some records must be tried before which.
pub(super) struct Precedence<'r> {
    records: Vec<Record<'r>>,
    /// For each record, the positions of those directly ahead of it.
    ahead: Vec<Vec<usize>>,
}

impl<'r> Precedence<'r> {
    /// What the records' `Before` fields say about each other.
    pub(super) fn new(records: Vec<Record<'r>>, reader: &mut Reader<'r, '_>) -> Self {
        let mut this = Self { ahead: vec![Vec::new(); records.len()], records };
        for first in 0..this.records.len() {
            for later in listed(this.records[first], "Before") {
                if let Some(later) = this.records.iter().position(|&record| record == later) {
                    this.require(first, later, reader);
                }
            }
        }
        this
    }

    /// Whether `first` must be tried before `later`, or is the same.
    pub(super) fn precedes(&self, first: usize, later: usize) -> bool {
        let mut seen = vec![false; self.records.len()];
        let mut pending = vec![later];
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut seen[next], true) {
                pending.extend(&self.ahead[next]);
            }
        }
        seen[first]
    }

    fn require(&mut self, first: usize, later: usize, reader: &mut Reader<'r, '_>) {
        if !self.precedes(later, first) {
            return self.ahead[later].push(first);
        }
        let (first, later) = (self.records[first], self.records[later]);
        let (a, b) = (first.name(), later.name());
        let error = first.error(format!("`{a}` is put both before and after `{b}`"));
        reader.report(error.label(later.span(), format!("`{b}` is defined here")));
    }

    /// Every position in turn, but each after those that are ahead of it.
    pub(super) fn sorted(&self) -> Vec<usize> {
        let mut placed = vec![false; self.records.len()];
        let mut sorted = Vec::new();
        let mut pending: Vec<_> = (0..self.records.len()).rev().collect();
        while let Some(&next) = pending.last() {
            match self.ahead[next].iter().filter(|&&ahead| !placed[ahead]).min() {
                Some(&ahead) => pending.push(ahead),
                None if std::mem::replace(&mut placed[next], true) => _ = pending.pop(),
                None => sorted.push(next),
            }
        }
        sorted
    }
}

/// Rules that compete, of which some two are in no order.
pub(crate) struct Ranking<'r> {
    pub(crate) rules: Vec<&'r Rule<'r>>,
    /// For each, the positions of all that must be tried before it.
    ahead: Vec<FixedBitSet>,
}

impl<'r> Ranking<'r> {
    fn new(rules: &[Defined<'r, Rule<'r>>], order: &Precedence<'r>, sorted: &[usize]) -> Self {
        let mut ahead = vec![FixedBitSet::new(); rules.len()];
        for &position in sorted {
            let mut all = FixedBitSet::with_capacity(rules.len());
            for &earlier in &order.ahead[position] {
                all.insert(earlier);
                all.union_with(&ahead[earlier]);
            }
            ahead[position] = all;
        }
        Self { rules: rules.iter().map(|rule| rule.1).collect(), ahead }
    }

    /// The positions of each two rules for one opcode of which neither must be tried first.
    pub(crate) fn unordered(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..self.rules.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.filter(|&(a, b)| {
            !self.ahead[a].contains(b)
                && !self.ahead[b].contains(a)
                && self.rules[a].pattern.opcode() == self.rules[b].pattern.opcode()
        })
    }

    pub(crate) fn ahead_of_both(&self, a: usize, b: usize) -> impl Iterator<Item = &'r Rule<'r>> {
        self.ahead[a].intersection(&self.ahead[b]).map(|position| self.rules[position])
    }
}

/// Every rule, and the groups that order some of them.
pub(super) struct Priorities<'r> {
    rules: FxHashMap<RecordId, &'r Rule<'r>>,
    /// For each opcode, its rules in each group, with inner groups replaced by theirs.
    groups: FxHashMap<OpcodeId, Vec<Vec<Record<'r>>>>,
    /// For each rule, the expansions that name it in `Before`.
    joiners: FxHashMap<RecordId, Vec<Record<'r>>>,
    /// What the step `lower` tries.
    pub(super) lowerings: ByOpcode<'r, Rule<'r>>,
}

impl<'r> Priorities<'r> {
    pub(super) fn new(rules: &[Defined<'r, Rule<'r>>], reader: &mut Reader<'r, '_>) -> Self {
        let by_record: FxHashMap<_, _> = rules.iter().map(|rule| (rule.0.id(), rule.1)).collect();
        let mut joiners: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for &(record, rule) in rules {
            for later in listed(record, "Before") {
                let Some(other) = by_record.get(&later.id()) else { continue };
                let is_kin = |class: &&str| record.is_a(class) && later.is_a(class);
                if other.pattern.opcode() != rule.pattern.opcode()
                    || !["Combine", "Expansion", "Selection"].iter().any(is_kin)
                {
                    let message = format!("`{}` never competes with `{}`", rule.name, other.name);
                    let help = "`Before` orders rules of one class with one opcode at their roots";
                    reader.report(record.field_error("Before", message).help(help));
                } else if record.is_a("Expansion") {
                    joiners.entry(later.id()).or_default().push(record);
                }
            }
        }
        let mut groups: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for group in reader.records.instances_of("RuleGroup") {
            let mut lists: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for member in members(group, reader).unwrap_or_default() {
                if let Some(opcode) = by_record.get(&member.id()).and_then(|r| r.pattern.opcode()) {
                    lists.entry(opcode).or_default().push(member);
                }
            }
            lists
                .into_iter()
                .for_each(|(opcode, list)| groups.entry(opcode).or_default().push(list));
        }
        let this = Self { rules: by_record, groups, joiners, lowerings: ByOpcode::new() };
        let lowerings = rules.iter().copied().filter(|rule| rule.0.is_a("Lowering"));
        Self { lowerings: this.by_opcode(lowerings, reader), ..this }
    }

    /// The rule that `record` became, unless it has errors.
    pub(super) fn rule(&self, record: Record<'r>) -> Option<&'r Rule<'r>> {
        self.rules.get(&record.id()).copied()
    }

    /// The rules of one stage, in the order to try them.
    pub(super) fn by_opcode(
        &self,
        rules: impl Iterator<Item = Defined<'r, Rule<'r>>>,
        reader: &mut Reader<'r, '_>,
    ) -> ByOpcode<'r, Rule<'r>> {
        let mut index = ByOpcode::new();
        for rule in rules {
            let opcode = rule.1.pattern.opcode().expect("a rule's root is an opcode");
            index.entry(opcode).or_default().push(rule);
        }
        for (opcode, rules) in &mut index {
            let groups = self.groups.get(opcode).into_iter().flatten();
            *rules = self.sort(rules, groups.map(Vec::as_slice), reader);
        }
        index
    }

    /// An explicit list of expansions, with those that join it through `Before`.
    pub(super) fn list(
        &self,
        written: &[Record<'r>],
        reader: &mut Reader<'r, '_>,
    ) -> &'r [&'r Rule<'r>] {
        let mut seen = FxHashSet::default();
        let mut records: Vec<_> = written.iter().copied().filter(|r| seen.insert(r.id())).collect();
        let written = records.clone();
        let mut next = 0;
        while let Some(record) = records.get(next) {
            let joiners = self.joiners.get(&record.id()).into_iter().flatten();
            records.extend(joiners.filter(|joiner| seen.insert(joiner.id())));
            next += 1;
        }
        let rules: Vec<_> = records.iter().filter_map(|&r| Some((r, self.rule(r)?))).collect();
        let sorted = self.sort(&rules, [written.as_slice()].into_iter(), reader);
        reader.arena.alloc_slice_fill_iter(sorted.into_iter().map(|(_, rule)| rule))
    }

    fn sort<'a>(
        &self,
        rules: &[Defined<'r, Rule<'r>>],
        lists: impl Iterator<Item = &'a [Record<'r>]>,
        reader: &mut Reader<'r, '_>,
    ) -> Vec<Defined<'r, Rule<'r>>>
    where
        'r: 'a,
    {
        let positions: FxHashMap<_, _> = rules.iter().map(|rule| rule.0.id()).zip(0..).collect();
        let mut order = Precedence::new(rules.iter().map(|rule| rule.0).collect(), reader);
        for list in lists {
            let here: Vec<usize> =
                list.iter().filter_map(|record| positions.get(&record.id()).copied()).collect();
            here.windows(2).for_each(|pair| order.require(pair[0], pair[1], reader));
        }
        let covers = |general, specific| covers(general, specific, reader.instructions);
        let demands: Vec<_> =
            rules.iter().map(|it| Demands::of(it.1, reader.instructions)).collect();
        for (first, &(_, specific)) in rules.iter().enumerate() {
            for (later, &(_, general)) in rules.iter().enumerate() {
                let is_stricter = demands[later].may_cover(demands[first])
                    && first != later
                    && covers(general, specific)
                    && !covers(specific, general);
                if is_stricter && !order.precedes(later, first) {
                    order.ahead[later].push(first);
                }
            }
        }
        let sorted = order.sorted();
        let ranking = Ranking::new(rules, &order, &sorted);
        if ranking.unordered().next().is_some() {
            reader.rankings.push(ranking);
        }
        sorted.into_iter().map(|position| rules[position]).collect()
    }
}

/// The rules that `entry`, a rule or a group, stands for, each once.
pub(super) fn members<'r>(
    entry: Record<'r>,
    reader: &mut Reader<'r, '_>,
) -> Checked<Vec<Record<'r>>> {
    let (mut rules, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![(entry, 0)];
    while let Some((next, depth)) = pending.pop() {
        if (depth > 0 && next == entry) || depth > MAX_DEPTH {
            let message = format!("`{}` holds itself, or groups nest too deep", entry.name());
            return Err(reader.report(entry.error(message)));
        } else if !seen.insert(next.id()) {
            continue;
        } else if next.is_a("RuleGroup") {
            let start = pending.len();
            pending.extend(listed(next, "Members").map(|member| (member, depth + 1)));
            pending[start..].reverse();
        } else {
            rules.push(next);
        }
    }
    Ok(rules)
}
