//! Everything that evaluation makes: values, types, layouts and records, all interned by id.

mod convert;
mod layout;
mod mask;
mod nodes;
mod record;
mod trail;
mod types;
mod val;

pub(crate) use layout::{Field, Layout, Layouts, SlotCache};
pub(crate) use mask::{Mask, VariableKind};
pub(crate) use nodes::{Epoch, Nodes, Stretch};
pub(crate) use record::{Check, Class, ClassId, Def, DefId, Parameter, Parents, RecordBody};
pub(crate) use trail::{FieldPlaces, Lets, OuterLet, Step, Trail, Trails};
pub(crate) use types::{Type, TypeKind, Types};
pub(crate) use val::{
    Application, ArgumentKey, Arguments, InstanceId, OpenSlots, Seq, StretchId, Term, Val,
};

use rustc_hash::FxHashMap;

use crate::Span;
use crate::id::Table;
use crate::symbol::{Symbol, Symbols};

#[derive(Default)]
pub(crate) struct Store {
    pub(crate) symbols: Symbols,
    pub(crate) types: Types,
    pub(crate) nodes: Nodes,
    pub(crate) layouts: Layouts,
    pub(crate) trails: Trails,
    pub(crate) classes: Table<ClassId, Class>,
    pub(crate) defs: Table<DefId, Def>,
    pub(crate) instances: Table<InstanceId, Instance>,
    pub(crate) class_by_name: FxHashMap<Symbol, ClassId>,
    /// The defs in the order that they were finished.
    pub(crate) published: Vec<DefId>,
    /// Finished defs only.
    pub(crate) def_by_name: Table<Symbol, Option<DefId>>,
    /// Top-level `defvar`s and `defset`s.
    pub(crate) globals: FxHashMap<Symbol, Val>,
    /// The memory that records take, finished or not.
    pub(crate) record_bytes: usize,
    /// The list elements converted since the limits were last checked.
    pub(crate) conversions: usize,
    /// Open values of bits, each as the list of its bits.
    spreads: FxHashMap<Val, Val>,
    parent_lists: record::ParentLists,
    masks: mask::Masks,
}

/// What became of one distinct `Class<arguments>`.
pub(crate) struct Instance {
    pub(crate) class: ClassId,
    /// Where it was first written.
    pub(crate) span: Span,
    pub(crate) state: InstanceState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InstanceState {
    Waiting,
    Building,
    Built(DefId),
    Failed,
}

impl Store {
    pub(crate) fn bytes(&self) -> usize {
        self.symbols.bytes()
            + self.nodes.bytes()
            + self.layouts.bytes()
            + self.trails.bytes()
            + self.instances.bytes()
            + self.record_bytes
    }

    #[inline]
    pub(crate) fn def_named(&self, name: Symbol) -> Option<DefId> {
        self.def_by_name.get_or_default(name)
    }

    pub(crate) fn class_named(&self, name: &str) -> Option<ClassId> {
        self.class_by_name.get(&self.symbols.find(name.as_bytes())?).copied()
    }

    pub(crate) fn string(&mut self, text: &[u8]) -> Val {
        Val::string(self.symbols.intern(text))
    }
}
