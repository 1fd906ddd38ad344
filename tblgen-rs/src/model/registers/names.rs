//! Names for what the compiler makes up.

use rustc_hash::FxHashMap;

/// The names that are taken, each with the last number that was added to tell it from another.
#[derive(Default)]
pub(crate) struct Names(FxHashMap<String, usize>);

impl Names {
    pub(crate) fn new(taken: impl IntoIterator<Item = String>) -> Self {
        Self(taken.into_iter().map(|name| (name, 1)).collect())
    }

    /// Takes `wanted`, or failing that `wanted_2`, `wanted_3` and so on.
    pub(crate) fn fresh(&mut self, wanted: String) -> String {
        let mut number = self.0.get(&wanted).copied().unwrap_or(1);
        let mut name = wanted.clone();
        while self.0.contains_key(&name) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        self.0.insert(name.clone(), 1);
        self.0.insert(wanted, number);
        name
    }
}
