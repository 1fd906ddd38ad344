//! The processor that a function is compiled for.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::{Opcode, POINTER_TYPES};
pub(crate) use amdgpu_tables::registers::REGISTERS;
use rustc_hash::FxHashMap;
use tblgen_runtime::rules::Setting;
use tblgen_runtime::{FeatureId, FeatureSet, InstrInfo, RegBankId, RegId, SubtargetError, Ty};

use crate::error::Error;
use crate::tables::Tables;
use crate::watch::Watcher;

/// The most names that are offered in place of an unknown one.
const MAX_LISTED: usize = FeatureSet::CAPACITY;

#[derive(Clone)]
pub(crate) struct Subtarget {
    pub(crate) processor: String,
    pub(crate) features: FeatureSet,
    /// What was asked for besides the processor's own features, such as `+a,-b`.
    changes: String,
    /// What is known about the function, sorted by name.
    pub(crate) settings: Vec<Setting>,
    pub(crate) tables: Tables,
    /// What notes the rules that are tried, for a trace or for coverage.
    pub(crate) watcher: Option<Arc<Watcher>>,
}

impl fmt::Debug for Subtarget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Subtarget").field(&self.processor).field(&self.changes).finish()
    }
}

impl Subtarget {
    pub(crate) fn new(processor: &str, changes: &str) -> Result<Self, Error> {
        let features = SUBTARGETS.select(processor, changes).map_err(|error| match error {
            SubtargetError::UnknownProcessor { name, known } => {
                unknown("processor", name, known.iter().map(|row| row.name).collect())
            }
            SubtargetError::UnknownFeature { name, known } => {
                unknown("feature", name, known.iter().map(|row| row.name).collect())
            }
            _ => Error::unlocated(&error.to_string(), &[]),
        })?;
        Ok(Self {
            processor: processor.to_owned(),
            features,
            changes: changes.to_owned(),
            settings: Vec::new(),
            tables: Tables::default(),
            watcher: None,
        })
    }

    /// The subtarget of a function whose `target-features` are `own`. As in llc, the command line
    /// has the last word. Compilers list many features that no rule tests; those are passed over.
    pub(crate) fn for_function(&self, own: &str) -> Result<Self, String> {
        let is_described = |change: &&str| {
            SUBTARGETS.feature_by_name(change.trim_start_matches(['+', '-'])).is_some()
        };
        let changes: Vec<_> = own.split(',').filter(is_described).chain([&*self.changes]).collect();
        let changes = changes.join(",");
        let features = SUBTARGETS.select(&self.processor, &changes).map_err(|e| e.to_string())?;
        Ok(Self { features, ..self.clone() })
    }

    /// Calls `tell` if the function is being watched.
    pub(crate) fn watched<T>(&self, tell: impl FnOnce(&Watcher) -> T) -> Option<T> {
        self.watcher.as_deref().map(tell)
    }

    /// The form of `opcode` that this processor has in its place, or else `opcode`.
    pub(crate) fn form_of(&self, opcode: Opcode) -> Opcode {
        form_of(opcode, &self.features)
    }

    /// Says what it lacks for the nearest of `ways`, each a list of features, and who has that.
    pub(crate) fn explain_lack(&self, ways: &[&[FeatureId]]) -> Option<String> {
        let lacking = |features: &FeatureSet, way: &[FeatureId]| -> Vec<_> {
            let lacking = way.iter().filter(|&&id| !features.contains(id));
            lacking.map(|&id| SUBTARGETS.feature(id)).collect()
        };
        let way = ways.iter().min_by_key(|way| lacking(&self.features, way).len())?;
        let missing = lacking(&self.features, way).first()?.name;
        let others = SUBTARGETS.processors().iter().filter_map(|row| {
            // A feature that excludes others is a mode, which the user may choose.
            match lacking(&row.feature_set(), way)[..] {
                [] => Some(row.name.to_owned()),
                [mode] if !mode.excludes.is_empty() => {
                    SUBTARGETS.select(row.name, mode.name).ok()?;
                    Some(format!("{} with +{}", row.name, mode.name))
                }
                _ => None,
            }
        });
        let others = others.collect::<Vec<_>>().join(", ");
        let others = if others.is_empty() { "no processor" } else { &others };
        Some(format!("needs the feature `{missing}`, and is there on {others}"))
    }

    /// A description's `reason` to refuse, and who has the feature that it ends with, if any.
    pub(crate) fn explain_refusal(&self, reason: &str) -> String {
        let explained = || {
            let (start, name) = reason.strip_suffix('`')?.rsplit_once("needs the feature `")?;
            Some(start.to_owned() + &self.explain_lack(&[&[SUBTARGETS.feature_by_name(name)?]])?)
        };
        explained().unwrap_or_else(|| reason.to_owned())
    }

    /// Checks that the processor has `opcode`, which llc's verifier does not.
    #[inline]
    pub(crate) fn check_has(&self, opcode: Opcode) -> Result<(), String> {
        if has(opcode, &self.features) { Ok(()) } else { Err(self.explain_absence(opcode)) }
    }

    #[cold]
    fn explain_absence(&self, opcode: Opcode) -> String {
        let InstrInfo { name, requires, unless, .. } = opcode.info();
        let feature = |id: &_| SUBTARGETS.feature(*id).name;
        let missing = requires.iter().find(|&&needed| !self.features.contains(needed)).map(feature);
        let excluding = unless.iter().find(|&&id| self.features.contains(id)).map(feature);
        let reason = match (missing, excluding) {
            (Some(feature), _) => format!("needs the feature `{feature}`"),
            (_, Some(feature)) => format!("is taken away by the feature `{feature}`"),
            _ => format!("gives way to `{}`", self.form_of(opcode).info().name),
        };
        let others = SUBTARGETS.processors().iter().filter(|row| has(opcode, &row.feature_set()));
        let others: Vec<_> = others.map(|row| row.name).collect();
        let others = if others.is_empty() { "no processor".to_owned() } else { others.join(", ") };
        format!("`{name}` {reason}, and is there by default on {others}")
    }
}

#[inline]
fn has(opcode: Opcode, features: &FeatureSet) -> bool {
    opcode.info().suits(features) && form_of(opcode, features) == opcode
}

#[inline]
fn form_of(opcode: Opcode, features: &FeatureSet) -> Opcode {
    let mut forms = opcode.info().replaced_by.iter().map(|&id| Opcode::from_id(id));
    forms.find(|form| form.info().suits(features)).unwrap_or(opcode)
}

/// The value of the setting called `name`.
pub(crate) fn setting(settings: &[Setting], name: &str) -> Option<i64> {
    let found = settings.binary_search_by(|setting| setting.0.as_str().cmp(name));
    found.ok().map(|at| settings[at].1)
}

pub(crate) fn unknown(what: &str, name: &str, known: Vec<&str>) -> Error {
    let lower = name.to_lowercase();
    let nearest = known
        .iter()
        .map(|known| (strsim::damerau_levenshtein(&lower, &known.to_lowercase()), known))
        .min();
    let nearest = nearest.filter(|&(distance, _)| distance <= name.len().div_ceil(3));
    let suggestion = nearest.map(|(_, known)| format!("did you mean `{known}`?"));
    let list = (known.len() <= MAX_LISTED).then(|| format!("the {what}s are {}", known.join(", ")));
    let help: Vec<_> = suggestion.into_iter().chain(list).collect();
    Error::unlocated(&format!("unknown {what} `{name}`"), &help)
}

/// The bank of a physical register. The tables search their classes for it, so it is remembered.
pub(crate) fn bank_of(reg: RegId) -> Option<RegBankId> {
    thread_local! {
        static BANKS: RefCell<FxHashMap<RegId, Option<RegBankId>>> = RefCell::default();
    }
    BANKS.with_borrow_mut(|banks| *banks.entry(reg).or_insert_with(|| REGISTERS.bank_of(reg)))
}

/// The type that MIR calls `pN`. As in a data layout, an address space that the target does not
/// list has pointers of the same size as address space 0.
pub(crate) fn pointer_type(space: u32) -> Ty {
    let listed = |space| POINTER_TYPES.iter().find(|ty| ty.address_space() == Some(space));
    Ty::pointer(space, listed(space).or(listed(0)).map_or(64, |ty| ty.size()))
}
