//! Rules that only their names put in order.

use std::collections::BTreeSet;

use super::context::Context;
use super::logic::Logic;
use crate::model::Target;

/// Those of `pairs` that the descriptions leave unordered, and that never match one instruction.
/// A pair is the names of two rules, the lesser first.
pub(crate) fn harmless<'r>(
    target: &Target<'r>,
    cx: &Context<'r>,
    pairs: &BTreeSet<[&'r str; 2]>,
) -> BTreeSet<[&'r str; 2]> {
    let (mut logic, mut harmless) = (Logic::new(cx), BTreeSet::new());
    for ranking in &target.rules.rankings {
        for (a, b) in ranking.unordered() {
            let [a, b] = [a, b].map(|position| ranking.rules[position]);
            let names = [a.name.min(b.name), a.name.max(b.name)];
            if pairs.contains(&names) {
                let each = [logic.rule(a), logic.rule(b)];
                let (both, on) = (logic.all(&each), cx.with(a.requires) & cx.with(b.requires));
                if !on.is_empty() && logic.is_possible(both, on) {
                    continue;
                }
                harmless.insert(names);
            }
        }
    }
    harmless
}
