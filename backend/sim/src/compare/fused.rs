//! The choices of which products to fuse with their sums.

use std::iter;

use crate::routine::{Routine, Slot, Step};

/// The most choices that are tried beyond the likely ones: all there are, for up to five sums.
const MAX_CHOICES: usize = 256;

/// The result of each sum that is fused, and which of its fusions takes its place.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Fused(Vec<(Option<usize>, usize)>);

fn result_of(sum: &Step) -> Option<usize> {
    sum.results.first().and_then(Slot::vreg)
}

impl Fused {
    pub(super) fn way(&self, sum: &Step) -> Option<usize> {
        self.0.iter().find(|each| each.0 == result_of(sum)).map(|each| each.1)
    }

    /// The choices that fuse something in `routine`: this one, then those that fuse the most.
    pub(super) fn alternatives(&self, routine: &Routine) -> Vec<Self> {
        let sums: Vec<_> = routine.steps().filter(|step| !step.fusions.is_empty()).collect();
        let last = Self(sums.iter().map(|sum| (result_of(sum), sum.fusions.len() - 1)).collect());
        // A digit for each sum, whose highest value leaves it as it is.
        let numbered = |mut number: usize| {
            let mut fused = Self::default();
            for sum in &sums {
                let (way, count) = (number % (sum.fusions.len() + 1), sum.fusions.len());
                fused.0.extend((way < count).then(|| (result_of(sum), way)));
                number /= count + 1;
            }
            (number == 0).then_some(fused)
        };
        let all =
            iter::once(self.clone()).chain([last]).chain((0..MAX_CHOICES).map_while(numbered));
        all.filter(|fused| !fused.0.is_empty()).collect()
    }
}
