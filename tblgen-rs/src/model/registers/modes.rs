//! Hardware modes: one description that gives, say, 32- and 64-bit variants of a class.

use serde::Deserialize;
use tblgen_lang::{Diagnostic, Record, RecordId, Records};

/// The record of the mode that holds when no other does.
pub(crate) const DEFAULT_MODE: &str = "DefaultMode";

/// Every class and index has a value for each mode.
const MAX_MODES: usize = 256;

/// The modes other than the default one.
pub(crate) struct Modes<'r>(Vec<Record<'r>>);

/// A value for the default mode, then one for each of the others.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ByMode<T>(Vec<T>);

/// The fields of a record that picks among `objects` by mode.
#[derive(Deserialize)]
pub(super) struct Selection<T> {
    modes: Vec<RecordId>,
    objects: Vec<T>,
}

impl<'r> Modes<'r> {
    pub(super) fn new(records: &'r Records, errors: &mut Vec<Diagnostic>) -> Self {
        let mut modes = records.instances_of("HwMode");
        modes.retain(|mode| mode.name() != DEFAULT_MODE);
        if let Some(mode) = modes.get(MAX_MODES - 1) {
            errors.push(mode.error(format!("a target has at most {MAX_MODES} hardware modes")));
            modes.clear();
        }
        Self(modes)
    }

    pub(crate) fn others(&self) -> &[Record<'r>] {
        &self.0
    }

    pub(super) fn uniform<T: Copy>(&self, value: T) -> ByMode<T> {
        ByMode(vec![value; self.0.len() + 1])
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'r str> {
        std::iter::once("Default").chain(self.0.iter().map(|mode| mode.name()))
    }

    /// What `selection` picks in each mode. Where it is silent, the default mode's value holds,
    /// and failing that `fallback` or else the first of its objects.
    pub(super) fn select<T: Copy>(
        &self,
        selection: Option<&Selection<T>>,
        fallback: Option<T>,
    ) -> Option<ByMode<T>> {
        let picks = || selection.into_iter().flat_map(|s| s.modes.iter().zip(&s.objects));
        let pick = |wanted: &dyn Fn(RecordId) -> bool| {
            picks().find(|&(&mode, _)| wanted(mode)).map(|(_, &object)| object)
        };
        let default = pick(&|mode| self.0.iter().all(|other| other.id() != mode));
        let default = default.or(fallback).or_else(|| pick(&|_| true))?;
        let others = self.0.iter().map(|other| pick(&|mode| mode == other.id()).unwrap_or(default));
        Some(ByMode(std::iter::once(default).chain(others).collect()))
    }
}

impl<T: Copy> ByMode<T> {
    pub(crate) fn default_mode(&self) -> T {
        self.0[0]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = T> {
        self.0.iter().copied()
    }

    /// The value in the mode that is number `mode`, the default one being zero.
    pub(crate) fn get(&self, mode: usize) -> T {
        self.0[mode]
    }

    pub(super) fn map<U>(&self, convert: impl Fn(T) -> U) -> ByMode<U> {
        ByMode(self.iter().map(convert).collect())
    }

    pub(super) fn zip(&self, other: &Self, combine: impl Fn(T, T) -> T) -> Self {
        Self(self.iter().zip(other.iter()).map(|(a, b)| combine(a, b)).collect())
    }
}
