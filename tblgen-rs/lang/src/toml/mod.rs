//! TOML as a second spelling of records: the table `[Class.Name]` is `def Name : Class`.
//!
//! Tables have no order. Each waits until something names it, or until its files are done.

mod document;
mod lower;
mod parse;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use document::{NodeKind, RecordTable};
pub use parse::parse_toml;
use rustc_hash::FxHashMap;

use crate::elaborate::Context;
use crate::eval::{Evaluator, Outcome};
use crate::inputs::tidy;
use crate::store::{ClassId, DefId, Type};
use crate::symbol::Symbol;
use crate::{Diagnostic, Span};

#[derive(Default)]
pub(crate) struct Tables {
    waiting: BTreeMap<Symbol, Waiting>,
    /// The tables being evaluated, outermost first.
    open: Vec<Arc<RecordTable>>,
    /// Whether a file did not parse. It may define anything, so only other TOML is still read.
    pub(crate) unreadable: bool,
    /// The key of each field and argument met so far.
    keys: FxHashMap<Symbol, Symbol>,
    /// The names in each file that was read, until an `include` has evaluated them.
    files: FxHashMap<PathBuf, Vec<Symbol>>,
}

struct Waiting {
    table: Arc<RecordTable>,
    /// The `let`s and `defset`s around its `include`.
    context: Context,
}

impl Tables {
    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        !self.waiting.is_empty() || !self.open.is_empty()
    }

    #[inline]
    pub(crate) fn waiting_place(&self, name: Symbol) -> Option<Span> {
        self.waiting.get(&name).map(|waiting| waiting.table.name.span)
    }

    /// Whether a key of the waiting table `name` is the string `wanted`.
    pub(crate) fn holds(&self, name: Symbol, wanted: Symbol) -> bool {
        let mut entries = self.waiting.get(&name).into_iter().flat_map(|each| &each.table.entries);
        entries.any(|(_, node)| matches!(node.kind, NodeKind::Text { text, .. } if text == wanted))
    }
}

impl Evaluator {
    /// Makes the tables of a file wait, unless it was read before, and returns their names.
    pub(crate) fn read_toml(&mut self, file: Span) -> &mut Vec<Symbol> {
        let path = tidy(self.sources.locate(file).path);
        let names =
            if self.tables.files.contains_key(&path) { vec![] } else { self.add_tables(file) };
        self.tables.files.entry(path).or_insert(names)
    }

    fn add_tables(&mut self, file: Span) -> Vec<Symbol> {
        let (tables, errors) = document::parse(file, &self.sources, &mut self.store.symbols);
        self.tables.unreadable |= tables.is_empty() && !errors.is_empty();
        errors.into_iter().for_each(|error| self.report(error));
        let mut names = Vec::new();
        for table in tables {
            let name = table.name;
            let def = self.store.def_named(name.symbol).map(|def| self.store.defs[def].body.span);
            if let Some(other) = self.tables.waiting_place(name.symbol).or(def) {
                self.attempt(|this| Err::<(), _>(this.defined_twice(name, Some(other))));
                continue;
            }
            let waiting = Waiting { table: Arc::new(table), context: Context::default() };
            self.tables.waiting.insert(name.symbol, waiting);
            names.push(name.symbol);
        }
        names
    }

    pub(crate) fn include_toml(&mut self, files: &[Span]) -> Outcome<()> {
        let names: Vec<Symbol> =
            files.iter().flat_map(|&file| std::mem::take(self.read_toml(file))).collect();
        for name in &names {
            if let Some(waiting) = self.tables.waiting.get_mut(name) {
                waiting.context = Context::under(self.context.lets, self.context.defsets.clone());
            }
        }
        self.evaluate_tables(names);
        Ok(())
    }

    /// Goes by name, so that anonymous records do not depend on how the tables are arranged.
    pub(crate) fn evaluate_tables(&mut self, mut names: Vec<Symbol>) {
        self.halted |= self.tables.unreadable;
        names.sort_by_key(|&name| self.store.symbols.get(name));
        for name in names {
            if self.tables.open.is_empty() {
                self.renew_steps();
            }
            self.attempt(|this| this.evaluate_table(name));
        }
    }

    pub(crate) fn evaluate_tables_of(&mut self, class: ClassId) -> Outcome<()> {
        self.spend(16 * self.tables.waiting.len())?;
        let failures = self.failures;
        self.evaluate_tables(self.waiting_tables(self.store.classes[class].ty).collect());
        if self.failures == failures { Ok(()) } else { Err(self.fail_again()) }
    }

    /// The waiting tables that will be records of type `ty`.
    pub(crate) fn waiting_tables(&self, ty: Type) -> impl Iterator<Item = Symbol> {
        let wanted = self.store.types.classes(ty).unwrap_or_default();
        let fits = move |table: &RecordTable| {
            let known = table
                .classes
                .iter()
                .filter_map(|class| self.store.class_by_name.get(&class.symbol));
            let classes: Vec<ClassId> = known.copied().collect();
            wanted.iter().all(|&class| self.store.any_is_a(&classes, class))
        };
        self.tables
            .waiting
            .iter()
            .filter(move |(_, waiting)| fits(&waiting.table))
            .map(|(&name, _)| name)
    }

    /// Evaluates the table of this name, if one waits.
    pub(crate) fn evaluate_table(&mut self, name: Symbol) -> Outcome<Option<DefId>> {
        let Some(Waiting { table, context }) = self.tables.waiting.remove(&name) else {
            return self.check_cycle(name).map(|()| None);
        };
        self.tables.open.push(table.clone());
        let outer = std::mem::replace(&mut self.context, context);
        // Its errors are its own: whoever named it only learns that it failed.
        let made = self.attempt(|this| {
            let made = this.deeper(|this| this.table_record(&table));
            made.map_err(|failed| this.place(failed, table.name.span))
        });
        self.context = outer;
        self.tables.open.pop();
        if made.is_none() {
            self.names.lose(name, false);
            return Err(self.fail_again());
        }
        Ok(self.store.def_named(name))
    }

    fn check_cycle(&mut self, name: Symbol) -> Outcome<()> {
        let open = &self.tables.open;
        let Some(first) = open.iter().position(|table| table.name.symbol == name) else {
            return Ok(());
        };
        let names = open[first..]
            .iter()
            .chain([&open[first]])
            .map(|table| self.store.symbols.show(table.name.symbol));
        let error = Diagnostic::error(format!(
            "these records form a cycle: {:.400}",
            names.collect::<Vec<_>>().join(" -> ")
        ));
        Err(self.fail(
            open[first..]
                .iter()
                .fold(error, |error, table| error.label(table.name.span, "in the cycle")),
        ))
    }
}
