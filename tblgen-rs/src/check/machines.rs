//! Each processor in each of its modes, such as each size of wave.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use tblgen_lang::Diagnostic;
use tblgen_runtime::{FeatureId, FeatureSet, SubtargetInfo};

use crate::model::subtarget::Subtargets;

/// A processor, with one alternative of each `FeatureChoice`, or with one mode changed.
pub(crate) struct Machine<'r> {
    pub(crate) processor: &'r str,
    /// How it differs from the processor's default, as `--mattr` would say; empty if it does not.
    pub(crate) changes: String,
    pub(crate) features: FeatureSet,
}

impl std::fmt::Display for Machine<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let colon = if self.changes.is_empty() { "" } else { ":" };
        write!(out, "{}{colon}{}", self.processor, self.changes)
    }
}

/// A position in the list of machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MachineId(u8);

impl MachineId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of machines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Machines(u128);

impl Machines {
    pub(crate) const NONE: Self = Self(0);
    const CAPACITY: usize = u128::BITS as usize;

    /// Those of `machines` that pass `test`.
    pub(crate) fn of(machines: &[Machine<'_>], test: impl Fn(&Machine<'_>) -> bool) -> Self {
        Self(machines.iter().enumerate().map(|(n, machine)| u128::from(test(machine)) << n).sum())
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn first(self) -> Option<MachineId> {
        (!self.is_empty()).then(|| MachineId(self.0.trailing_zeros() as u8))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = MachineId> {
        let rest = |set: &Self| Some(Self(set.0 & set.0.checked_sub(1)?));
        std::iter::successors(Some(self), rest).filter_map(Self::first)
    }
}

impl From<MachineId> for Machines {
    fn from(machine: MachineId) -> Self {
        Self(1 << machine.0)
    }
}

impl BitAnd for Machines {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Machines {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Machines {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for Machines {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The processors in the order of their names' numbers, each in its default mode first.
pub(crate) fn list<'r>(subtargets: &Subtargets<'r>) -> Result<Vec<Machine<'r>>, Diagnostic> {
    let rows: Vec<_> = subtargets.features.iter().map(|feature| feature.row()).collect();
    let info = SubtargetInfo::new(&rows, &[]);
    let mut processors: Vec<_> = subtargets.processors.iter().collect();
    processors.sort_by_key(|processor| (processor.name.len(), processor.name));
    let mut machines = Vec::new();
    for processor in processors {
        let (start, features) = (machines.len(), processor.features);
        machines.push(Machine { processor: processor.name, changes: String::new(), features });
        for default in features.iter() {
            let choices = (start..machines.len())
                .flat_map(|base| info.feature(default).excludes.iter().map(move |&f| (base, f)));
            let others = choices.filter_map(|(base, other)| toggled(info, &machines[base], other));
            machines.extend(others.collect::<Vec<_>>());
            if machines.len() > Machines::CAPACITY {
                break;
            }
        }
        let modes = info.features().filter(|id| subtargets.features[id.index()].is_mode);
        let others: Vec<_> =
            modes.filter_map(|mode| toggled(info, &machines[start], mode)).collect();
        machines.extend(others);
        if machines.len() > Machines::CAPACITY {
            let message = format!("at most {} processors can be checked", Machines::CAPACITY);
            let (name, modes) = (processor.name, machines.len() - start);
            let help = format!("each mode counts as one: {name} has {modes}, after {start} others");
            return Err(Diagnostic::error(message).help(help));
        }
    }
    Ok(machines)
}

/// `base` with `feature` the other way, unless its processor cannot have that.
fn toggled<'r>(
    info: SubtargetInfo<'_>,
    base: &Machine<'r>,
    feature: FeatureId,
) -> Option<Machine<'r>> {
    let mut features = base.features;
    let sign = if features.contains(feature) { '-' } else { '+' };
    match sign {
        '+' => info.enable(&mut features, feature),
        _ => info.disable(&mut features, feature),
    }
    let comma = if base.changes.is_empty() { "" } else { "," };
    let changes = format!("{}{comma}{sign}{}", base.changes, info.feature(feature).name);
    let machine = Machine { processor: base.processor, changes, features };
    info.unmet_requirement(&features).is_none().then_some(machine)
}
