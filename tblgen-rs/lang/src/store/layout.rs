//! The names and types of a record's fields, shared by all records that have the same ones.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Type;
use crate::id::{Id, Table, id};
use crate::symbol::Symbol;

id!(
    /// A list of fields. The default is the empty one.
    Layout
);
id!(ShelfId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    /// Declared with `field`, so it may stay unresolved.
    pub(crate) lenient: bool,
}

/// Fields in order. A layout is a prefix of a shelf, so that adding a field rarely copies any.
#[derive(Default)]
struct Shelf {
    fields: Vec<Field>,
    slots: FxHashMap<Symbol, u32>,
}

/// How a record takes on the fields of a parent.
pub(crate) struct Merge {
    pub(crate) layout: Layout,
    /// Where each of the parent's fields goes. New ones are in order, after the record's own.
    pub(crate) slots: Box<[u32]>,
    /// Whether each field that both have is of one type in both.
    pub(crate) types_agree: bool,
}

/// Recent answers of [`Layouts::slot`], which take one load rather than five.
pub(crate) struct SlotCache(Box<[(Layout, Symbol, u32); Self::ENTRIES]>);

impl Default for SlotCache {
    fn default() -> Self {
        Self(Box::new([(Layout::default(), Symbol::EMPTY, Self::ABSENT); Self::ENTRIES]))
    }
}

impl SlotCache {
    const ENTRIES: usize = 4096;
    const ABSENT: u32 = u32::MAX;

    #[inline(always)]
    pub(crate) fn get(&mut self, layouts: &Layouts, layout: Layout, name: Symbol) -> Option<usize> {
        // A class's fields have neighbouring symbols, and so share lines of the processor's cache.
        let entry = &mut self.0[(layout.index() * 1237 + name.index()) % Self::ENTRIES];
        if (entry.0, entry.1) != (layout, name) {
            *entry = (layout, name, Self::fetch(layouts, layout, name));
        }
        (entry.2 != Self::ABSENT).then_some(entry.2 as usize)
    }

    #[inline(never)]
    fn fetch(layouts: &Layouts, layout: Layout, name: Symbol) -> u32 {
        layouts.slot(layout, name).map_or(Self::ABSENT, |slot| slot as u32)
    }
}

pub(crate) struct Layouts {
    shelves: Table<ShelfId, Shelf>,
    layouts: Table<Layout, (ShelfId, usize)>,
    extensions: FxHashMap<(Layout, Field), Layout>,
    merges: FxHashMap<(Layout, Layout), Arc<Merge>>,
    entries: usize,
}

impl Default for Layouts {
    fn default() -> Self {
        let (mut shelves, mut layouts) = (Table::default(), Table::default());
        layouts.push((shelves.push(Shelf::default()), 0));
        let (extensions, merges) = Default::default();
        Self { shelves, layouts, extensions, merges, entries: 0 }
    }
}

impl Layouts {
    pub(super) fn bytes(&self) -> usize {
        const BYTES_PER_ENTRY: usize = 32;
        self.entries * BYTES_PER_ENTRY
    }

    #[inline]
    pub(crate) fn fields(&self, layout: Layout) -> &[Field] {
        let (shelf, len) = self.layouts[layout];
        &self.shelves[shelf].fields[..len]
    }

    #[inline]
    pub(crate) fn slot(&self, layout: Layout, name: Symbol) -> Option<usize> {
        let (shelf, len) = self.layouts[layout];
        self.shelves[shelf].slots.get(&name).map(|&slot| slot as usize).filter(|&slot| slot < len)
    }

    /// `layout` followed by `field`, whose name it must not have.
    pub(crate) fn extend(&mut self, layout: Layout, field: Field) -> Layout {
        if let Some(&known) = self.extensions.get(&(layout, field)) {
            return known;
        }
        let (mut shelf, len) = self.layouts[layout];
        if self.shelves[shelf].fields.len() > len {
            let fields = self.fields(layout).to_vec();
            let slots = fields.iter().map(|field| field.name).zip(0..).collect();
            shelf = self.shelves.push(Shelf { fields, slots });
            self.entries += len;
        }
        self.shelves[shelf].fields.push(field);
        self.shelves[shelf].slots.insert(field.name, len as u32);
        self.entries += 2;
        let extended = self.layouts.push((shelf, len + 1));
        self.extensions.insert((layout, field), extended);
        extended
    }

    pub(crate) fn merge(&mut self, own: Layout, parent: Layout) -> Arc<Merge> {
        if let Some(known) = self.merges.get(&(own, parent)) {
            return known.clone();
        }
        let mut layout = own;
        let slots = (0..self.fields(parent).len()).map(|index| {
            let field = self.fields(parent)[index];
            self.slot(layout, field.name).unwrap_or_else(|| {
                layout = self.extend(layout, field);
                self.fields(layout).len() - 1
            }) as u32
        });
        let slots: Box<[u32]> = slots.collect();
        self.entries += slots.len() / 8;
        let mut placed = self.fields(parent).iter().zip(&slots);
        let types_agree =
            placed.all(|(field, &at)| self.fields(layout)[at as usize].ty == field.ty);
        let merge = Arc::new(Merge { layout, slots, types_agree });
        self.merges.entry((own, parent)).or_insert(merge).clone()
    }
}
