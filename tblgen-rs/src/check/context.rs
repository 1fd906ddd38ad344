//! A target's tables, in the form that the runtime looks things up in. It holds no records, so
//! threads can share it.

use bumpalo::Bump;
use tblgen_lang::Diagnostic;
use tblgen_runtime::rules::{BankRules, Legality, Meanings, RuleSet, Selection};
use tblgen_runtime::{FeatureId, FeatureSet, InstrInfo, OpcodeId, Trait, Ty};

use super::banks::Banks;
use super::loops::Loops;
use super::machines::{self, Machine, Machines};
use crate::model::Target;
use crate::model::rules::signatures::{Sample, SettingSample, Signature, promises};
use crate::model::rules::{ByOpcode, Kind};

pub(crate) struct Context<'r> {
    pub(crate) machines: Vec<Machine<'r>>,
    pub(crate) all: Machines,
    /// For each feature, the machines that have it.
    pub(crate) having: Vec<Machines>,
    /// Stands in queries, whose features a `World` answers for.
    pub(crate) no_features: FeatureSet,
    /// Sorted by name.
    pub(crate) opcodes: Vec<InstrInfo<'r>>,
    /// For each opcode, the machines that have its features.
    pub(crate) suiting: Vec<Machines>,
    pub(crate) universe: Vec<Ty>,
    pub(crate) pointers: Vec<Ty>,
    pub(crate) per_lane_pointers: Vec<Ty>,
    pub(crate) signatures: Vec<&'r Signature<'r>>,
    pub(crate) setting_samples: Vec<SettingSample<'r>>,
    /// The opcodes that need no selection rule.
    pub(crate) selected_by_backend: Vec<OpcodeId>,
    /// For each opcode, whether a program may hold it with inputs that nothing is known about.
    pub(crate) takes_any_input: Vec<bool>,
    /// For each opcode, whether its signatures ask only for uniform inputs.
    pub(crate) stays_uniform: Vec<bool>,
    /// The inputs, by opcode and position, on which a program makes all lanes agree.
    pub(crate) promises: Vec<(OpcodeId, usize)>,
    /// The symbols that signatures spell, sorted. A `SymbolId` is a position here.
    pub(crate) symbols: Vec<&'r str>,
    /// What each hook yields.
    pub(crate) hooks: Vec<Kind>,
    pub(crate) banks: Banks,
    pub(crate) legality: Legality<'r>,
    pub(crate) bank_rules: BankRules<'r>,
    pub(crate) selection: Selection<'r>,
    pub(crate) meanings: Meanings<'r>,
    /// By the name of their stage.
    pub(crate) combines: Vec<(&'r str, RuleSet<'r>)>,
    pub(super) loops: Loops,
}

impl<'r> Context<'r> {
    pub(crate) fn new(target: &Target<'r>, arena: &'r Bump) -> Result<Self, Diagnostic> {
        Ok(Self::on(target, machines::list(&target.subtargets)?, arena))
    }

    /// One that knows only these `machines`.
    pub(crate) fn on(target: &Target<'r>, machines: Vec<Machine<'r>>, arena: &'r Bump) -> Self {
        let Target { subtargets, instructions, rules, .. } = target;
        let having = (0..subtargets.features.len() as u16)
            .map(|n| Machines::of(&machines, |each| each.features.contains(FeatureId::new(n))));
        let opcodes: Vec<_> = instructions.rows.iter().map(|row| row.1).collect();
        let suiting =
            opcodes.iter().map(|info| Machines::of(&machines, |each| info.suits(&each.features)));
        let signatures: Vec<_> = rules
            .signatures
            .iter()
            .map(|each| each.1)
            .chain(target.default_signatures.clone())
            .collect();
        let (mut takes_any_input, mut symbols) = (vec![false; opcodes.len()], Vec::new());
        for signature in &signatures {
            let inputs = signature.inputs.unwrap_or_default();
            if !inputs.iter().any(|input| matches!(input, Sample::Constant(..))) {
                signature.opcodes.iter().for_each(|opcode| takes_any_input[opcode.index()] = true);
            }
            symbols.extend(inputs.iter().filter_map(|input| match *input {
                Sample::Symbol(text) => Some(text),
                _ => None,
            }));
        }
        let mut stays_uniform = vec![false; opcodes.len()];
        for mixes in [false, true] {
            let alike = signatures.iter().filter(|signature| signature.mixes_banks == mixes);
            alike.flat_map(|each| each.opcodes).for_each(|op| stays_uniform[op.index()] = !mixes);
        }
        let by_backend = signatures.iter().filter(|signature| signature.selected_by_backend);
        let selected_by_backend = by_backend.flat_map(|each| each.opcodes).copied().collect();
        let setting_samples = target.records.instances_of("SettingSample").into_iter();
        symbols.sort_unstable();
        symbols.dedup();
        let copies = arena.alloc_slice_fill_iter(rules.copies.iter().map(|copy| *copy.1));
        let merges = arena.alloc_slice_fill_iter(rules.merges.iter().map(|merge| *merge.1));
        let parts = arena.alloc_slice_fill_iter(rules.part_copies.iter().map(|copy| *copy.1));
        let selection = Selection::new(RuleSet::new(index(arena, &rules.selection)), copies);
        let combines = (rules.combiners.iter())
            .map(|(stage, rules)| (stage.name(), RuleSet::new(index(arena, rules))));
        Self {
            all: Machines::of(&machines, |_| true),
            having: having.collect(),
            no_features: FeatureSet::default(),
            loops: Loops::default(),
            suiting: suiting.collect(),
            banks: Banks::new(target, &machines),
            machines,
            opcodes,
            universe: instructions.universe.clone(),
            pointers: instructions.pointers.clone(),
            per_lane_pointers: instructions.per_lane_pointers.clone(),
            signatures,
            setting_samples: setting_samples.filter_map(SettingSample::read).collect(),
            selected_by_backend,
            takes_any_input,
            stays_uniform,
            promises: promises(target),
            symbols,
            hooks: rules.hooks.iter().map(|hook| hook.result).collect(),
            legality: Legality::new(index(arena, &rules.legality)),
            bank_rules: BankRules::new(index(arena, &rules.banks)).merges(merges),
            selection: selection.with_part_copies(parts),
            meanings: Meanings::new(RuleSet::new(index(arena, &rules.meanings))),
            combines: combines.collect(),
        }
    }

    pub(crate) fn info(&self, opcode: OpcodeId) -> &InstrInfo<'r> {
        &self.opcodes[opcode.index()]
    }

    /// How MIR spells `opcode`.
    pub(crate) fn name(&self, opcode: OpcodeId) -> &'r str {
        self.info(opcode).name
    }

    pub(crate) fn opcode(&self, name: &str) -> Option<OpcodeId> {
        let row = self.opcodes.binary_search_by_key(&name, |info| info.name).ok()?;
        Some(OpcodeId::new(row as u32))
    }

    /// One of the opcodes that the prelude always defines.
    pub(crate) fn generic(&self, name: &str) -> OpcodeId {
        self.opcode(name).expect("the prelude defines it")
    }

    /// Whether the legalizer leaves `opcode` as it is without asking the tables.
    pub(crate) fn needs_no_step(&self, opcode: OpcodeId) -> bool {
        let info = self.info(opcode);
        info.name.starts_with("G_ASSERT_")
            || (info.has(Trait::Intrinsic) && !self.legality.has_steps(opcode))
    }

    /// The combines of the stage called `name`.
    pub(crate) fn combiner(&self, name: &str) -> RuleSet<'r> {
        self.combines.iter().find(|stage| stage.0 == name).map_or(RuleSet::new(&[]), |s| s.1)
    }

    /// The machines that have all of `features`.
    pub(crate) fn with(&self, features: &[FeatureId]) -> Machines {
        features.iter().fold(self.all, |machines, id| machines & self.having[id.index()])
    }
}

fn index<'r, T>(arena: &'r Bump, entries: &ByOpcode<'r, T>) -> &'r [(OpcodeId, &'r [&'r T])] {
    arena.alloc_slice_fill_iter(entries.iter().map(|(&opcode, entries)| {
        (opcode, &*arena.alloc_slice_fill_iter(entries.iter().map(|entry| entry.1)))
    }))
}
