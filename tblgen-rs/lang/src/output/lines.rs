//! Renders each distinct field and value once. A large target repeats each about sixty times.

use rustc_hash::FxHashMap;

use super::syntax::Printed;
use crate::limits::Limit;
use crate::store::{Field, Layout, RecordBody, Store, Val};

/// Where a line is in the cache's text.
type Extent = (usize, usize);
type Line = (Val, Extent);

/// Past this much text the cache starts afresh. To render a line again costs less than fresh pages.
const MOST_BYTES: usize = 8 << 20;

pub(super) struct Lines<'s> {
    store: &'s Store,
    /// The slots of a layout in the order that they print.
    order: fn(&Store, &[Field]) -> Vec<usize>,
    render: fn(&Store, Field, Val, &mut Vec<u8>) -> Printed,
    /// For each slot, the line that it printed last: neighbours in name order mostly agree.
    plans: FxHashMap<Layout, Vec<(usize, Option<Line>)>>,
    known: FxHashMap<(Field, Val), Extent>,
    text: Vec<u8>,
}

impl<'s> Lines<'s> {
    pub(super) fn new(
        store: &'s Store,
        order: fn(&Store, &[Field]) -> Vec<usize>,
        render: fn(&Store, Field, Val, &mut Vec<u8>) -> Printed,
    ) -> Self {
        Self {
            store,
            order,
            render,
            plans: FxHashMap::default(),
            known: FxHashMap::default(),
            text: Vec::new(),
        }
    }

    pub(super) fn write(&mut self, record: &RecordBody, out: &mut Vec<u8>) -> Printed {
        if self.text.len() > MOST_BYTES {
            self.text.clear();
            self.known.clear();
            self.plans.clear();
        }
        let most = out.len() + Limit::PrintedBytes.max();
        let fields = self.store.layouts.fields(record.layout);
        let plan =
            || (self.order)(self.store, fields).into_iter().map(|slot| (slot, None)).collect();
        for (slot, last) in self.plans.entry(record.layout).or_insert_with(plan) {
            let (field, value) = (fields[*slot], record.row[*slot]);
            let known = last.filter(|line| line.0 == value).map(|line| line.1);
            if let Some((start, end)) = known.or_else(|| self.known.get(&(field, value)).copied()) {
                *last = Some((value, (start, end)));
                out.extend_from_slice(&self.text[start..end]);
            } else {
                let (from, start) = (out.len(), self.text.len());
                (self.render)(self.store, field, value, out)?;
                if out.len() - from <= MOST_BYTES {
                    self.text.extend_from_slice(&out[from..]);
                    self.known.insert((field, value), (start, self.text.len()));
                }
            }
            if out.len() > most {
                return Err(Limit::PrintedBytes);
            }
        }
        Ok(())
    }
}
