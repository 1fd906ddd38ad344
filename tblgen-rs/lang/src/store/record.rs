//! Classes and defs, and the inheritance among them.

use rustc_hash::FxHashMap;

use super::{Field, Layout, Store, Trail, Type, Val};
use crate::Span;
use crate::id::{Table, id};
use crate::order::natural_byte_order;
use crate::symbol::Symbol;

id!(ClassId);
id!(DefId);
id!(
    /// The direct superclasses of a record, in order. The default is none.
    Parents
);

/// What a class, a def and an unfinished record in a multiclass or a loop all have.
#[derive(Clone, Default)]
pub(crate) struct RecordBody {
    pub(crate) name: Val,
    pub(crate) anonymous: bool,
    pub(crate) span: Span,
    pub(crate) trail: Trail,
    pub(crate) parents: Parents,
    pub(crate) layout: Layout,
    /// One value for each field of `layout`.
    pub(crate) row: Vec<Val>,
    pub(crate) checks: Vec<Check>,
}

impl RecordBody {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Def>() + size_of_val(&self.row[..]) + size_of_val(&self.checks[..])
    }
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub(crate) span: Span,
    pub(crate) condition: Option<Val>,
    pub(crate) message: Val,
}

pub(crate) struct Def {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    pub(crate) body: RecordBody,
}

pub(crate) struct Class {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    /// The variable `Class:NAME`.
    pub(crate) name_variable: Symbol,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) body: RecordBody,
    /// Every superclass once, sorted by id.
    pub(crate) ancestors: Vec<ClassId>,
    /// Every superclass, as often as it is inherited.
    pub(crate) superclass_count: usize,
    /// Whether it has a subclass, whose ancestors then depend on its own.
    pub(crate) is_parent: bool,
    /// Whether its definition had errors, so that errors in its users would be noise.
    pub(crate) broken: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    /// As written.
    pub(crate) name: Symbol,
    /// With its owner's name in front.
    pub(crate) qualified: Symbol,
    pub(crate) ty: Type,
    pub(crate) default: Val,
    pub(crate) span: Span,
    /// What stands for it in values, once it is used.
    pub(crate) variable: Option<Val>,
}

pub(super) struct ParentLists {
    lists: Table<Parents, (Box<[ClassId]>, Type)>,
    extensions: FxHashMap<(Parents, ClassId), Parents>,
}

impl Default for ParentLists {
    fn default() -> Self {
        let mut lists = Table::default();
        lists.push((Box::default(), Type::ANY_RECORD));
        Self { lists, extensions: FxHashMap::default() }
    }
}

impl Store {
    #[inline]
    pub(crate) fn parents(&self, parents: Parents) -> &[ClassId] {
        &self.parent_lists.lists[parents].0
    }

    #[inline]
    pub(crate) fn type_with_parents(&self, parents: Parents) -> Type {
        self.parent_lists.lists[parents].1
    }

    pub(crate) fn add_parent(&mut self, parents: Parents, class: ClassId) -> Parents {
        if let Some(&known) = self.parent_lists.extensions.get(&(parents, class)) {
            return known;
        }
        let list = [self.parents(parents), &[class]].concat();
        self.record_bytes += 3 * size_of_val(&list[..]);
        let ty = self.record_type(list.clone());
        let extended = self.parent_lists.lists.push((list.into(), ty));
        self.parent_lists.extensions.insert((parents, class), extended);
        extended
    }

    pub(crate) fn superclass_count(&self, parents: Parents) -> usize {
        self.parents(parents).iter().map(|&class| self.classes[class].superclass_count + 1).sum()
    }

    /// Brings what is derived from the parents of `class` up to date, after it gained `parent`.
    pub(crate) fn note_new_parent(&mut self, class: ClassId, parent: ClassId) {
        let gained = [&self.classes[parent].ancestors[..], &[parent]].concat();
        self.classes[parent].is_parent = true;
        // Only a class that was declared ahead can have subclasses by now.
        let candidates =
            self.classes.ids().take(if self.classes[class].is_parent { usize::MAX } else { 0 });
        let mut heirs: Vec<_> =
            candidates.filter(|&other| other != class && self.any_is_a(&[other], class)).collect();
        // A class has more ancestors than any of its own, so this puts parents first.
        heirs.sort_by_key(|&heir| self.classes[heir].ancestors.len());
        for heir in [class].into_iter().chain(heirs) {
            let count = self.superclass_count(self.classes[heir].body.parents);
            let heir = &mut self.classes[heir];
            heir.superclass_count = count.min(u32::MAX as usize);
            heir.ancestors.extend(&gained);
            heir.ancestors.sort();
            heir.ancestors.dedup();
            self.record_bytes += size_of_val(&gained[..]);
        }
    }

    /// Every superclass, bases first, as often as it is inherited.
    pub(crate) fn superclasses(&self, parents: Parents) -> Vec<ClassId> {
        let (mut found, mut waiting) = (Vec::new(), self.parents(parents).to_vec());
        while let Some(class) = waiting.pop() {
            found.push(class);
            waiting.extend(self.parents(self.classes[class].body.parents));
        }
        found.reverse();
        found
    }

    /// Puts defs in the order in which TableGen lists the instances of a class.
    pub(crate) fn sort_naturally(&self, defs: &mut [DefId]) {
        let name = |def: DefId| self.symbols.get(self.defs[def].name);
        defs.sort_by(|&a, &b| natural_byte_order(name(a), name(b)));
    }

    #[inline]
    pub(crate) fn field_value(&self, record: &RecordBody, name: Symbol) -> Option<Val> {
        self.layouts.slot(record.layout, name).map(|slot| record.row[slot].read())
    }

    pub(crate) fn fields<'s>(
        &'s self,
        record: &'s RecordBody,
    ) -> impl Iterator<Item = (Field, Val)> {
        self.layouts.fields(record.layout).iter().copied().zip(record.row.iter().copied())
    }
}
