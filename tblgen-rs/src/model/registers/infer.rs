//! Infers classes until every constraint on a virtual register has a class as its exact answer:
//! "in both of these classes", "has a part at this index" and "has that part in this class".

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Diagnostic, Record};
use tblgen_runtime::RegClassId;

use super::kinds::Kinds;
use super::modes::ByMode;
use super::{Class, ClassTraits, Index, Names, Reg, Width, table_order};

/// Intersections can number two to the power of the declared classes.
const MAX_CLASSES: usize = 4096;

/// Adds the inferred classes, puts all in the order of the tables, and finds their subclasses.
pub(super) fn close<'r>(
    classes: &mut Vec<Class<'r>>,
    kinds: &Kinds,
    indices: &[Index<'r>],
) -> Result<(), Diagnostic> {
    let mut closure = Closure {
        names: Names::new(classes.iter().map(|class| class.name.clone())),
        holders: vec![Vec::new(); kinds.rows.len()],
        kinds,
        indices,
        rows: Vec::new(),
        known: FxHashMap::default(),
    };
    // The first class to need an inferred one names it, and the smallest gives the clearest name.
    classes.sort_by_key(|class| class.members.len());
    for class in classes.drain(..) {
        let kinds = kinds.among(&class.members);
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
    inherit(&mut closure.rows, kinds);
    *classes = link_subclasses(closure.rows);
    Ok(())
}

/// An inferred class is allocatable if a superclass is. Its orders and the rest are those of the
/// closest declared superclass, an allocatable one by preference.
fn inherit(rows: &mut [Row<'_>], kinds: &Kinds) {
    let (declared, inferred) =
        rows.split_at_mut(rows.partition_point(|row| row.class.record.is_some()));
    for row in inferred {
        let superclasses = declared.iter().filter(|other| other.holds(row)).map(|row| &row.class);
        let closest = superclasses.max_by_key(|it| (it.allocatable, it.tightness(), &it.name));
        let Some(closest) = closest else { continue };
        let narrow = |order: &Vec<Reg>| -> Vec<Reg> {
            order.iter().copied().filter(|reg| row.kinds[kinds.of[reg.index()]]).collect()
        };
        row.class.orders = closest.orders.iter().map(narrow).collect();
        row.class.members = narrow(&closest.members);
        row.class.allocatable = closest.allocatable;
        row.class.traits = closest.traits.clone();
    }
}

fn link_subclasses(mut rows: Vec<Row<'_>>) -> Vec<Class<'_>> {
    rows.sort_by(|a, b| table_order(&a.class.name, &b.class.name));
    let mut loosest_first: Vec<_> = (0..rows.len() as u16).map(RegClassId::new).collect();
    loosest_first.sort_by_key(|id| {
        let class = &rows[id.index()].class;
        (class.tightness(), !class.allocatable)
    });
    for id in 0..rows.len() {
        let is_subclass =
            |other: &RegClassId| other.index() != id && rows[id].holds(&rows[other.index()]);
        rows[id].class.subclasses = loosest_first.iter().copied().filter(is_subclass).collect();
    }
    rows.into_iter().map(|row| row.class).collect()
}

struct Row<'r> {
    class: Class<'r>,
    kinds: FixedBitSet,
    /// The declared class that it descends from.
    origin: Record<'r>,
}

impl Row<'_> {
    /// Whether `other` is a subclass.
    fn holds(&self, other: &Self) -> bool {
        other.class.width.default_mode().suffices_for(self.class.width.default_mode())
            && other.kinds.is_subset(&self.kinds)
    }
}

struct Closure<'a, 'r> {
    kinds: &'a Kinds,
    indices: &'a [Index<'r>],
    rows: Vec<Row<'r>>,
    /// The widths at which each set of kinds is a class.
    known: FxHashMap<FixedBitSet, Vec<ByMode<Width>>>,
    names: Names,
    /// For each kind, the classes that hold it, in ascending order, except for artificial ones.
    holders: Vec<Vec<usize>>,
}

impl<'r> Closure<'_, 'r> {
    fn is_artificial(&self, class: usize) -> bool {
        self.kinds.are_artificial(&self.rows[class].kinds)
    }

    fn intersect(&mut self, a: usize, b: usize) -> Result<(), Diagnostic> {
        let (first, second) = (&self.rows[a], &self.rows[b]);
        if first.kinds.is_disjoint(&second.kinds) {
            return Ok(());
        }
        let kinds = &first.kinds & &second.kinds;
        let width = first.class.width.zip(&second.class.width, Width::join);
        self.infer(a, &kinds, Some(&width), |this| format!("{}_and_{}", this.name(a), this.name(b)))
    }

    fn split_by_index(&mut self, class: usize) -> Result<(), Diagnostic> {
        let all = self.kinds;
        let members = self.rows[class].kinds.ones().filter(|&kind| !all.rows[kind].artificial);
        let mut having = vec![Vec::new(); self.indices.len()];
        for kind in members {
            all.rows[kind].subs.iter().for_each(|(index, _)| having[index.index()].push(kind));
        }
        let mut seen = FxHashSet::default();
        for (index, members) in having.iter().enumerate() {
            if members.is_empty() || !seen.insert(members) {
                continue;
            }
            let mut kinds = all.none();
            kinds.extend(members.iter().copied());
            self.infer(class, &kinds, None, |this| {
                format!("{}_with_{}", this.name(class), this.indices[index].name)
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
        // A row for each part class, with a bit for each of `members` whose part it holds. The same
        // few rows recur at every index, and are far shorter to hash than sets of kinds.
        let words = members.len().div_ceil(64);
        let mut matching = vec![0_u64; part_classes.len() * words];
        let mut seen = FxHashSet::from_iter([vec![0; words]]);
        let (kinds, mut parts) = (self.kinds, Vec::new());
        for &(index, _) in &kinds.rows[first].subs {
            parts.clear();
            parts.extend(members.iter().map_while(|&kind| kinds.part(kind, index)));
            if parts.len() < members.len() {
                continue;
            }
            let mut touched = Vec::new();
            for (member, &part) in parts.iter().enumerate() {
                let holders = &self.holders[part];
                let place = |class| holders.partition_point(|&holder| holder < class);
                for &holder in &holders[place(part_classes.start)..place(part_classes.end)] {
                    let word = &mut matching[(holder - part_classes.start) * words + member / 64];
                    if *word == 0 {
                        touched.push(holder);
                    }
                    *word |= 1 << (member % 64);
                }
            }
            touched.sort_unstable();
            for holder in touched {
                let row = &mut matching[(holder - part_classes.start) * words..][..words];
                if !seen.contains(&*row) {
                    seen.insert(row.to_vec());
                    let held = (0..members.len()).filter(|at| row[at / 64] >> (at % 64) & 1 == 1);
                    let mut subset = kinds.none();
                    subset.extend(held.map(|at| members[at]));
                    self.infer(class, &subset, None, |this| {
                        let index = &this.indices[index.index()].name;
                        format!("{}_with_{index}_in_{}", this.name(class), this.name(holder))
                    })?;
                }
                row.fill(0);
            }
        }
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
            lanes: 0,
            orders: Vec::new(),
            traits: ClassTraits::default(),
            base_order: None,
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
