//! Features, sets of them, and the processors that have them.

use core::fmt;

/// A row of [`SubtargetInfo`]'s features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(u16);

impl FeatureId {
    /// The feature in row `index`.
    pub const fn new(index: u16) -> Self {
        Self(index)
    }

    /// The feature's row.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The features that are on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet([u64; FeatureSet::CAPACITY / 64]);

impl FeatureSet {
    /// The most features that a target may have.
    pub const CAPACITY: usize = 512;

    /// Whether `feature` is on.
    #[inline]
    pub fn contains(&self, feature: impl Into<FeatureId>) -> bool {
        let index = feature.into().index();
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    /// Whether every one of `features` is on.
    #[inline]
    pub fn contains_all(&self, features: &[FeatureId]) -> bool {
        features.iter().all(|&feature| self.contains(feature))
    }

    /// Whether at least one of `features` is on.
    #[inline]
    pub fn contains_any(&self, features: &[FeatureId]) -> bool {
        features.iter().any(|&feature| self.contains(feature))
    }

    /// Turns on `feature` alone; [`SubtargetInfo::enable`] also follows implications.
    ///
    /// # Panics
    /// If its index is not below [`CAPACITY`](Self::CAPACITY).
    pub fn insert(&mut self, feature: FeatureId) {
        self.0[feature.index() / 64] |= 1 << (feature.index() % 64);
    }

    /// Turns off `feature` alone; [`SubtargetInfo::disable`] also follows implications.
    pub fn remove(&mut self, feature: FeatureId) {
        if let Some(word) = self.0.get_mut(feature.index() / 64) {
            *word &= !(1 << (feature.index() % 64));
        }
    }

    /// The features that are on, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = FeatureId> + use<> {
        let set = *self;
        (0..Self::CAPACITY as u16).map(FeatureId).filter(move |&feature| set.contains(feature))
    }
}

impl FromIterator<FeatureId> for FeatureSet {
    fn from_iter<I: IntoIterator<Item = FeatureId>>(features: I) -> Self {
        let mut set = Self::default();
        features.into_iter().for_each(|feature| set.insert(feature));
        set
    }
}

impl fmt::Debug for FeatureSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(FeatureId::index)).finish()
    }
}

/// Something that a processor may have or lack.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FeatureInfo<'a> {
    /// Its name in a feature string, or empty if none can name it.
    pub name: &'a str,
    /// What turning it on also turns on.
    pub implies: &'a [FeatureId],
    /// What a processor must have for it to be on.
    pub requires: &'a [FeatureId],
    /// Its alternatives: of it and them, one is on at a time.
    pub excludes: &'a [FeatureId],
}

impl<'a> FeatureInfo<'a> {
    /// A feature that is independent of all others.
    pub const fn new(name: &'a str) -> Self {
        Self { name, implies: &[], requires: &[], excludes: &[] }
    }

    /// Sets [`implies`](#structfield.implies).
    pub const fn implies(self, implies: &'a [FeatureId]) -> Self {
        Self { implies, ..self }
    }

    /// Sets [`requires`](#structfield.requires).
    pub const fn requires(self, requires: &'a [FeatureId]) -> Self {
        Self { requires, ..self }
    }

    /// Sets [`excludes`](#structfield.excludes).
    pub const fn excludes(self, excludes: &'a [FeatureId]) -> Self {
        Self { excludes, ..self }
    }
}

/// A chip that code can be compiled for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProcessorInfo<'a> {
    /// Its name on a command line.
    pub name: &'a str,
    /// Every feature that is on by default, the implied ones included.
    pub features: &'a [FeatureId],
    /// The features that only make code faster on it, the implied ones included.
    pub tune_features: &'a [FeatureId],
    /// Its other names.
    pub aliases: &'a [&'a str],
}

impl<'a> ProcessorInfo<'a> {
    /// A processor with these features.
    pub const fn new(name: &'a str, features: &'a [FeatureId]) -> Self {
        Self { name, features, tune_features: &[], aliases: &[] }
    }

    setters! {
        tune_features: &'a [FeatureId],
        aliases: &'a [&'a str],
    }

    /// Its default features as a set, without those for tuning.
    pub fn feature_set(&self) -> FeatureSet {
        self.features.iter().copied().collect()
    }
}

/// A target's features and processors.
#[derive(Clone, Copy, Debug)]
pub struct SubtargetInfo<'a> {
    features: &'a [FeatureInfo<'a>],
    processors: &'a [ProcessorInfo<'a>],
}

impl<'a> SubtargetInfo<'a> {
    /// The tables; a [`FeatureId`] is a position in `features`.
    pub const fn new(features: &'a [FeatureInfo<'a>], processors: &'a [ProcessorInfo<'a>]) -> Self {
        Self { features, processors }
    }

    /// Every feature.
    pub fn features(&self) -> impl Iterator<Item = FeatureId> + use<> {
        (0..self.features.len() as u16).map(FeatureId)
    }

    /// The row of `feature`.
    pub fn feature(&self, feature: impl Into<FeatureId>) -> &'a FeatureInfo<'a> {
        &self.features[feature.into().index()]
    }

    /// The feature that a feature string calls `name`, in any letter case. Of names that differ
    /// only in case, the exact one wins.
    pub fn feature_by_name(&self, name: &str) -> Option<FeatureId> {
        let alike = self.features().filter(|&id| self.feature(id).name.eq_ignore_ascii_case(name));
        alike.min_by_key(|&id| self.feature(id).name != name).filter(|_| !name.is_empty())
    }

    /// Every processor.
    pub fn processors(&self) -> &'a [ProcessorInfo<'a>] {
        self.processors
    }

    /// The processor called `name`.
    pub fn processor_by_name(&self, name: &str) -> Option<&'a ProcessorInfo<'a>> {
        self.processors.iter().find(|it| it.name == name || it.aliases.contains(&name))
    }

    /// Turns on `feature` and what it implies, and turns off their alternatives.
    pub fn enable(&self, set: &mut FeatureSet, feature: FeatureId) {
        let info = self.feature(feature);
        info.excludes.iter().for_each(|&other| self.disable(set, other));
        set.insert(feature);
        for &implied in info.implies {
            if !set.contains(implied) {
                self.enable(set, implied);
            }
        }
    }

    /// Turns off `feature` and whatever implies it.
    pub fn disable(&self, set: &mut FeatureSet, feature: FeatureId) {
        set.remove(feature);
        for other in self.features() {
            if set.contains(other) && self.feature(other).implies.contains(&feature) {
                self.disable(set, other);
            }
        }
    }

    /// The features of `processor` after `changes`, such as `"+a,-b"`, applied left to right.
    ///
    /// A name without a sign is turned on. Turning one of several alternatives off, and no other
    /// on, leaves the processor's default.
    pub fn select<'s>(
        &self,
        processor: &'s str,
        changes: &'s str,
    ) -> Result<FeatureSet, SubtargetError<'s>>
    where
        'a: 's,
    {
        self.select_tuned(processor, processor, changes)
    }

    /// Like [`select`](Self::select), with the tune features of the processor `tune` in place of
    /// those of `processor`.
    pub fn select_tuned<'s>(
        &self,
        processor: &'s str,
        tune: &'s str,
        changes: &'s str,
    ) -> Result<FeatureSet, SubtargetError<'s>>
    where
        'a: 's,
    {
        let find = |name| {
            self.processor_by_name(name)
                .ok_or(SubtargetError::UnknownProcessor { name, known: self.processors })
        };
        let defaults = find(processor)?;
        let mut set = defaults.feature_set();
        find(tune)?.tune_features.iter().for_each(|&feature| set.insert(feature));
        for change in changes.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let name = change.strip_prefix(['+', '-']).unwrap_or(change);
            let feature = self
                .feature_by_name(name)
                .ok_or(SubtargetError::UnknownFeature { name, known: self.features })?;
            if change.starts_with('-') {
                self.disable(&mut set, feature);
            } else {
                self.enable(&mut set, feature);
            }
        }
        for &feature in defaults.features {
            let others = self.feature(feature).excludes;
            if !others.is_empty() && !set.contains_any(others) {
                self.enable(&mut set, feature);
            }
        }
        match self.unmet_requirement(&set) {
            None => Ok(set),
            Some((feature, missing)) => Err(SubtargetError::Unsupported {
                processor,
                feature: self.feature(feature).name,
                missing: self.feature(missing).name,
            }),
        }
    }

    /// A feature of `set`, and one that it requires and `set` lacks.
    pub fn unmet_requirement(&self, set: &FeatureSet) -> Option<(FeatureId, FeatureId)> {
        set.iter().find_map(|feature| {
            let missing = self.feature(feature).requires.iter().find(|&&id| !set.contains(id));
            missing.map(|&missing| (feature, missing))
        })
    }
}

/// Why [`SubtargetInfo::select`] refused.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SubtargetError<'a> {
    /// No processor has this name.
    UnknownProcessor {
        /// The name given.
        name: &'a str,
        /// The processors there are.
        known: &'a [ProcessorInfo<'a>],
    },
    /// No feature has this name.
    UnknownFeature {
        /// The name given, without its sign.
        name: &'a str,
        /// The features there are.
        known: &'a [FeatureInfo<'a>],
    },
    /// A feature is on without one that it requires.
    Unsupported {
        /// The processor's name.
        processor: &'a str,
        /// The feature that is on.
        feature: &'a str,
        /// The feature that it requires.
        missing: &'a str,
    },
}

impl fmt::Display for SubtargetError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownProcessor { name, known } => {
                write!(f, "unknown processor `{name}`; the processors are:")?;
                known.iter().try_for_each(|processor| write!(f, " {}", processor.name))
            }
            Self::UnknownFeature { name, known } => {
                write!(f, "unknown feature `{name}`; the features are:")?;
                known.iter().try_for_each(|feature| write!(f, " {}", feature.name))
            }
            Self::Unsupported { processor, feature, missing } => {
                write!(f, "feature `{feature}` requires `{missing}`, which is off on {processor}")
            }
        }
    }
}

impl core::error::Error for SubtargetError<'_> {}
