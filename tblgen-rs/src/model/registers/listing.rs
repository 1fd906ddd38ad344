//! Classes and their subclasses as llvm-tblgen lists them.
//!
//! Classes with the same members and width are subclasses of each other. llvm-tblgen lists the
//! earlier under the later only if no unrelated class sorts between them, and so does this.

use std::collections::BTreeSet;

use super::Class;

pub(super) struct Listing {
    /// The class at each place.
    pub(super) order: Vec<usize>,
    /// The place of each class.
    places: Vec<usize>,
    /// For each place, those of its class's subclasses, itself included.
    pub(super) subclasses: Vec<Vec<usize>>,
}

impl Listing {
    pub(super) fn new(classes: &[Class<'_>]) -> Self {
        let mut order: Vec<_> = (0..classes.len()).collect();
        order.sort_by_key(|&class| (classes[class].tightness(), &classes[class].name));
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &class)| places[class] = place);
        let listed = |(place, &class): (usize, &usize)| {
            let all = classes[class].subclasses.iter().map(|id| places[id.index()]);
            let all: BTreeSet<_> = all.chain([place]).collect();
            let first = (0..=place).rev().take_while(|earlier| all.contains(earlier)).last();
            all.range(first.unwrap_or(place)..).copied().collect()
        };
        let subclasses = order.iter().enumerate().map(listed).collect();
        Self { order, places, subclasses }
    }

    /// `class` and the subclasses that are listed under it.
    pub(super) fn under(&self, class: usize) -> impl Iterator<Item = usize> {
        self.subclasses[self.places[class]].iter().map(|&place| self.order[place])
    }
}
