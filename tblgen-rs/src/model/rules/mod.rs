//! Rules and their tables, checked and turned into the very types that the runtime reads.

mod building;
mod builtins;
mod choices;
mod expression;
mod kind;
mod meanings;
mod order;
mod pattern;
mod places;
mod reader;
pub(crate) mod signatures;
pub(crate) mod specificity;
mod tables;

use std::collections::BTreeMap;

use bumpalo::Bump;
use tblgen_lang::{Diagnostic, Record, Records};
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::{
    BankAction, CrossCopy, Function, LaneMerge, OperandMatcher, PartCopy, Rule, Step, Table,
};

pub(crate) use kind::Kind;

use super::ids::{Ids, listed};
use super::instructions::Instructions;
use order::{Priorities, Ranking};
use reader::Reader;

/// What a record became.
pub(crate) type Defined<'r, T> = (Record<'r>, &'r T);

/// For each opcode, what to try, in order.
pub(crate) type ByOpcode<'r, T> = BTreeMap<OpcodeId, Vec<Defined<'r, T>>>;

pub(crate) struct Hook<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) doc: &'r str,
    pub(crate) params: Vec<(&'r str, Kind)>,
    pub(crate) result: Kind,
    pub(crate) builds: Vec<Record<'r>>,
}

/// Every list is sorted by name.
pub(crate) struct Rules<'r> {
    /// A `HookId` is a position here.
    pub(crate) hooks: Vec<Hook<'r>>,
    pub(crate) functions: Vec<Defined<'r, Function<'r>>>,
    pub(crate) matchers: Vec<Defined<'r, OperandMatcher<'r>>>,
    pub(crate) expansions: Vec<Defined<'r, Rule<'r>>>,
    pub(crate) combiners: Vec<(Record<'r>, ByOpcode<'r, Rule<'r>>)>,
    pub(crate) legality: ByOpcode<'r, Table<'r, Step<'r>>>,
    pub(crate) banks: ByOpcode<'r, Table<'r, BankAction<'r>>>,
    pub(crate) merges: Vec<Defined<'r, LaneMerge<'r>>>,
    pub(crate) selection: ByOpcode<'r, Rule<'r>>,
    pub(crate) meanings: ByOpcode<'r, Rule<'r>>,
    pub(crate) copies: Vec<Defined<'r, CrossCopy<'r>>>,
    pub(crate) part_copies: Vec<Defined<'r, PartCopy>>,
    pub(crate) signatures: Vec<Defined<'r, signatures::Signature<'r>>>,
    /// The lists whose order is partly only that of the names.
    pub(crate) rankings: Vec<Ranking<'r>>,
}

impl<'r> Rules<'r> {
    /// Whether no stage has anything to go by, as in a target that describes only its registers.
    pub(crate) fn is_empty(&self) -> bool {
        self.combiners.iter().all(|stage| stage.1.is_empty())
            && self.legality.is_empty()
            && self.banks.is_empty()
            && self.selection.is_empty()
            && self.signatures.is_empty()
    }

    pub(super) fn new(
        records: &'r Records,
        ids: &Ids,
        instructions: &Instructions<'r>,
        arena: &'r Bump,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut reader = Reader::new(records, ids, instructions, arena);
        let functions = reader.each("Function", |r, record| Some(r.function(record)?.function));
        let matchers = reader.each("OperandMatcher", |r, record| Some(r.matcher(record)?.matcher));
        let rules = reader.each("Rule", Reader::rule);
        let priorities = Priorities::new(&rules, &mut reader);
        let of = |class| rules.iter().copied().filter(move |(record, _)| record.is_a(class));

        let mut combiners = Vec::new();
        for stage in records.instances_of("Combiner") {
            let rules = of("Combine").filter(|rule| listed(rule.0, "Stages").any(|s| s == stage));
            combiners.push((stage, priorities.by_opcode(rules, &mut reader)));
        }
        let selection = priorities.by_opcode(of("Selection"), &mut reader);
        let legality = tables::legality(&mut reader, &priorities);
        let banks = tables::bank_rules(&mut reader, &priorities);
        let merges = places::lane_merges(&mut reader);
        let copies = tables::cross_copies(&mut reader, &priorities);
        let part_copies = tables::part_copies(&mut reader);
        let meanings = meanings::by_opcode(&rules, &mut reader);
        let expansions = of("Expansion").collect();
        let signatures = reader.each("Signature", |r, record| signatures::read(r, record).ok());
        let rankings = std::mem::take(&mut reader.rankings);
        let hooks = reader.finish()?;
        Ok(Self {
            hooks,
            functions,
            matchers,
            expansions,
            combiners,
            legality,
            banks,
            merges,
            selection,
            meanings,
            copies,
            part_copies,
            signatures,
            rankings,
        })
    }
}
