//! Infers classes until every constraint on a virtual register has a class as its exact answer:
//! "in both of these classes", "has a part at this index" and "has that part in this class".
//!
//! No such constraint can separate two registers that are in the same declared classes and whose
//! parts, index for index, cannot be separated either. So the work is done on these *kinds* of
//! register, of which there are hundreds where there are thousands of registers.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record};
use tblgen_runtime::{RegClassId, SubRegIndexId};

use super::modes::ByMode;
use super::{Class, Index, Names, Register, Width, table_order};

/// Intersections can number two to the power of the declared classes.
const MAX_CLASSES: usize = 4096;

/// Adds the inferred classes, puts all in the order of the tables, and finds their subclasses.
pub(super) fn close<'r>(
    classes: &mut Vec<Class<'r>>,
    registers: &[Register<'r>],
    indices: &[Index<'r>],
) -> Result<(), Diagnostic> {
    let kinds = Kinds::new(classes, registers, indices);
    let mut closure = Closure {
        names: Names::new(classes.iter().map(|class| class.name.clone())),
        holders: vec![Vec::new(); kinds.rows.len()],
        kinds,
        indices,
        rows: Vec::new(),
        known: FxHashMap::default(),
        matching: Vec::new(),
    };
    // The first class to need an inferred one names it, and the smallest gives the clearest name.
    classes.sort_by_key(|class| class.members.len());
    for class in classes.drain(..) {
        let mut kinds = closure.kinds.none();
        kinds.extend(class.members.iter().map(|reg| closure.kinds.of[reg.index()]));
        if let Some(origin) = class.record {
            closure.push(Row { class, kinds, origin })?;
        }
    }

    // Each round looks at the pairs that include a class from the round before.
    let mut settled = 0;
    while settled < closure.rows.len() {
        let count = closure.rows.len();
        for class in 0..count {
            if closure.is_artificial(class) {
                continue;
            }
            if class >= settled {
                closure.split_by_index(class)?;
                (0..class).try_for_each(|other| closure.intersect(other, class))?;
            }
            closure
                .split_by_part_class(class, if class >= settled { 0 } else { settled }..count)?;
        }
        settled = count;
    }
    *classes = link_subclasses(closure.rows);
    Ok(())
}

fn link_subclasses(mut rows: Vec<Row<'_>>) -> Vec<Class<'_>> {
    rows.sort_by(|a, b| table_order(&a.class.name, &b.class.name));
    let mut loosest_first: Vec<_> = (0..rows.len() as u16).map(RegClassId::new).collect();
    loosest_first.sort_by_key(|id| {
        let class = &rows[id.index()].class;
        (class.width.default_mode(), Reverse(class.members.len()), !class.allocatable)
    });
    for id in 0..rows.len() {
        let width = rows[id].class.width.default_mode();
        let is_subclass = |other: &RegClassId| {
            let row = &rows[other.index()];
            other.index() != id
                && row.class.width.default_mode().suffices_for(width)
                && row.kinds.is_subset(&rows[id].kinds)
        };
        rows[id].class.subclasses = loosest_first.iter().copied().filter(is_subclass).collect();
    }
    rows.into_iter().map(|row| row.class).collect()
}

struct Kind {
    artificial: bool,
    /// The kind of its part at each index, in order of index. Indices at which only artificial
    /// registers are ever found are left out.
    subs: Vec<(SubRegIndexId, usize)>,
}

struct Kinds {
    rows: Vec<Kind>,
    /// The kind of each register.
    of: Vec<usize>,
}

impl Kinds {
    fn new(classes: &[Class<'_>], registers: &[Register<'_>], indices: &[Index<'_>]) -> Self {
        let mut memberships = vec![Vec::new(); registers.len()];
        for (number, class) in classes.iter().enumerate() {
            class.members.iter().for_each(|reg| memberships[reg.index()].push(number));
        }
        let mut real = vec![false; indices.len()];
        for &(index, sub) in registers.iter().flat_map(|register| &register.subs) {
            real[index.index()] |= !registers[sub.index()].artificial;
        }
        let subs = |register: &Register<'_>, of: &[usize]| -> Vec<_> {
            let subs = register.subs.iter().filter(|(index, _)| real[index.index()]);
            subs.map(|&(index, sub)| (index, of[sub.index()])).collect()
        };

        let (mut of, mut firsts) = number(registers.iter().map(|r| r.artificial).zip(memberships));
        loop {
            let refined = number(registers.iter().zip(&of).map(|(r, &kind)| (kind, subs(r, &of))));
            if refined.1.len() == firsts.len() {
                break;
            }
            (of, firsts) = refined;
        }
        let kind = |first: usize| {
            let mut subs = subs(&registers[first], &of);
            subs.sort_unstable();
            Kind { artificial: registers[first].artificial, subs }
        };
        Self { rows: firsts.into_iter().map(kind).collect(), of }
    }

    fn none(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.rows.len())
    }

    fn part(&self, kind: usize, index: SubRegIndexId) -> Option<usize> {
        let subs = &self.rows[kind].subs;
        subs.binary_search_by_key(&index, |&(index, _)| index).ok().map(|at| subs[at].1)
    }
}

/// Numbers the distinct keys. Gives the number of each key, and where each number first occurs.
fn number<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> (Vec<usize>, Vec<usize>) {
    let (mut numbers, mut firsts) = (FxHashMap::default(), Vec::new());
    let number = |(position, key)| {
        *numbers.entry(key).or_insert_with(|| {
            firsts.push(position);
            firsts.len() - 1
        })
    };
    (keys.enumerate().map(number).collect(), firsts)
}

struct Row<'r> {
    class: Class<'r>,
    kinds: FixedBitSet,
    /// The declared class that it descends from.
    origin: Record<'r>,
}

struct Closure<'a, 'r> {
    kinds: Kinds,
    indices: &'a [Index<'r>],
    rows: Vec<Row<'r>>,
    /// The widths at which each set of kinds is a class.
    known: FxHashMap<FixedBitSet, Vec<ByMode<Width>>>,
    names: Names,
    /// For each kind, the classes that hold it, in ascending order, except for artificial ones.
    holders: Vec<Vec<usize>>,
    /// Room for `split_by_part_class` to work in: an empty set for each class.
    matching: Vec<FixedBitSet>,
}

impl<'r> Closure<'_, 'r> {
    fn is_artificial(&self, class: usize) -> bool {
        self.rows[class].kinds.ones().all(|kind| self.kinds.rows[kind].artificial)
    }

    fn intersect(&mut self, a: usize, b: usize) -> Result<(), Diagnostic> {
        let (first, second) = (&self.rows[a], &self.rows[b]);
        if first.kinds.is_disjoint(&second.kinds) {
            return Ok(());
        }
        let kinds = &first.kinds & &second.kinds;
        let width = first.class.width.zip(&second.class.width, Width::join);
        // Its registers may be allocated if either class allows that.
        let parent = if first.class.allocatable { a } else { b };
        self.infer(parent, &kinds, Some(&width), |this| {
            format!("{}_and_{}", this.name(a), this.name(b))
        })
    }

    fn split_by_index(&mut self, class: usize) -> Result<(), Diagnostic> {
        let mut having = BTreeMap::new();
        for kind in self.rows[class].kinds.ones().filter(|&kind| !self.kinds.rows[kind].artificial)
        {
            for &(index, _) in &self.kinds.rows[kind].subs {
                having.entry(index).or_insert_with(|| self.kinds.none()).insert(kind);
            }
        }
        for (index, kinds) in having {
            self.infer(class, &kinds, None, |this| {
                format!("{}_with_{}", this.name(class), this.indices[index.index()].name)
            })?;
        }
        Ok(())
    }

    /// Splits `class` by whether a part that all its members have is in one of `part_classes`.
    fn split_by_part_class(
        &mut self,
        class: usize,
        part_classes: std::ops::Range<usize>,
    ) -> Result<(), Diagnostic> {
        let members: Vec<_> = self.rows[class].kinds.ones().collect();
        let &[first, _, ..] = &members[..] else { return Ok(()) };
        let mut matching = std::mem::take(&mut self.matching);
        matching.resize_with(part_classes.end, || self.kinds.none());
        let mut touched = FixedBitSet::with_capacity(part_classes.end);
        for at in 0..self.kinds.rows[first].subs.len() {
            let (index, _) = self.kinds.rows[first].subs[at];
            let parts = members.iter().map(|&kind| self.kinds.part(kind, index));
            let Some(parts) = parts.collect::<Option<Vec<_>>>() else { continue };
            for (&kind, part) in members.iter().zip(parts) {
                for &holder in self.holders[part].iter().filter(|h| part_classes.contains(h)) {
                    matching[holder].insert(kind);
                    touched.insert(holder);
                }
            }
            for holder in touched.ones() {
                self.infer(class, &matching[holder], None, |this| {
                    let index = &this.indices[index.index()].name;
                    format!("{}_with_{index}_in_{}", this.name(class), this.name(holder))
                })?;
                matching[holder].clear();
            }
            touched.clear();
        }
        self.matching = matching;
        Ok(())
    }

    /// Adds the class of `parent`'s members that are of these `kinds`, unless there is one. It has
    /// its parent's width unless given another.
    fn infer(
        &mut self,
        parent: usize,
        kinds: &FixedBitSet,
        width: Option<&ByMode<Width>>,
        name: impl FnOnce(&Self) -> String,
    ) -> Result<(), Diagnostic> {
        let parent = &self.rows[parent];
        let width = width.unwrap_or(&parent.class.width);
        if self.known.get(kinds).is_some_and(|widths| widths.contains(width)) {
            return Ok(());
        }
        let name = name(self);
        let mut members = parent.class.members.clone();
        members.retain(|reg| kinds.contains(self.kinds.of[reg.index()]));
        let class = Class {
            record: None,
            name: self.names.fresh(name),
            members,
            width: width.clone(),
            allocatable: parent.class.allocatable,
            subclasses: Vec::new(),
            variants: Vec::new(),
            bank: None,
        };
        self.push(Row { class, kinds: kinds.clone(), origin: parent.origin })
    }

    fn push(&mut self, row: Row<'r>) -> Result<(), Diagnostic> {
        let id = self.rows.len();
        if id == MAX_CLASSES {
            let message =
                format!("a target has at most {MAX_CLASSES} classes, inferred ones included");
            let help = "classes that overlap only in part need a class for each intersection";
            return Err(row.origin.error(message).help(help));
        }
        self.known.entry(row.kinds.clone()).or_default().push(row.class.width.clone());
        self.rows.push(row);
        if !self.is_artificial(id) {
            self.rows[id].kinds.ones().for_each(|kind| self.holders[kind].push(id));
        }
        Ok(())
    }

    fn name(&self, class: usize) -> &str {
        &self.rows[class].class.name
    }
}
