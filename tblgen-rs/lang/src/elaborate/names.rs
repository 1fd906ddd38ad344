//! Global names, and what to say about one that is missing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::{Evaluator, Failed, Multiclass, Outcome};
use crate::id::{Table, id};
use crate::store::{ClassId, Def, DefId, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::ast::{Block, Expr, ExprKind, Name, Statement, StatementKind};
use crate::{Diagnostic, Span};

id!(DefsetId);

#[derive(Default)]
pub(crate) struct Names {
    pub(crate) multiclasses: FxHashMap<Symbol, Multiclass>,
    pub(super) aliases: FxHashMap<Symbol, Type>,
    /// The place of each template argument, by its owner's `NAME` variable and its own name.
    pub(super) parameter_slots: FxHashMap<(Symbol, Symbol), u32>,
    pub(super) defsets: Table<DefsetId, Defset>,
    /// For `!instances`: the defs of a type, among the first so many that were published.
    pub(crate) members: FxHashMap<Type, (usize, Vec<DefId>)>,
    /// What failed statements would have defined. To miss one of these is no new error.
    lost: FxHashSet<Symbol>,
    /// The same, for names that were to be built around these.
    lost_stems: FxHashSet<Symbol>,
}

pub(super) struct Defset {
    pub(super) span: Span,
    pub(super) element: Type,
    pub(super) members: Vec<Val>,
}

impl Names {
    pub(crate) fn lose(&mut self, name: Symbol, is_stem: bool) {
        self.lost.insert(name);
        if is_stem && name != Symbol::EMPTY {
            self.lost_stems.insert(name);
        }
    }

    pub(super) fn lose_all(&mut self, statement: &Statement) {
        use StatementKind::*;
        match &statement.kind {
            Class(name, ..) | Multiclass(name, ..) | Deftype(name, _) | Defvar(name, _) => {
                self.lose(name.symbol, false)
            }
            Def(Some(name), _) => self.lose_written(name, false),
            Defm(Some(name), _) => self.lose_written(name, true),
            Defset(_, name, inner) => {
                self.lose(name.symbol, false);
                inner.iter().for_each(|statement| self.lose_all(statement));
            }
            Foreach(_, _, inner) | Let(_, Block { statements: inner, .. }) => {
                inner.iter().for_each(|statement| self.lose_all(statement));
            }
            If(_, then, otherwise) => {
                then.iter()
                    .chain(otherwise.unwrap_or_default())
                    .for_each(|statement| self.lose_all(statement));
            }
            Broken(broken) => {
                broken.names.iter().for_each(|&(name, is_stem)| self.lose(name, is_stem))
            }
            Def(None, _) | Defm(None, _) | Check(_) | Toml(_) => {}
        }
    }

    fn lose_written(&mut self, name: &Expr, is_stem: bool) {
        match &name.kind {
            ExprKind::Name(name) | ExprKind::Str(name) => self.lose(*name, is_stem),
            ExprKind::Paste(left, _) => self.lose_written(left, true),
            _ => {}
        }
    }
}

impl Evaluator {
    /// The def of this name. One that is still a TOML table is evaluated now.
    #[inline]
    pub(crate) fn find_def(&mut self, name: Symbol) -> Outcome<Option<DefId>> {
        match self.store.def_named(name) {
            None if self.tables.is_waiting() => self.evaluate_table(name),
            found => Ok(found),
        }
    }

    pub(crate) fn global(&mut self, name: Symbol) -> Outcome<Option<Val>> {
        Ok(self.find_def(name)?.map(Val::def).or_else(|| self.store.globals.get(&name).copied()))
    }

    pub(super) fn check_new_global(&mut self, name: Name) -> Outcome<()> {
        let def = self.store.def_named(name.symbol).map(|def| self.store.defs[def].body.span);
        let def = def.or(self.tables.waiting_place(name.symbol));
        if def.is_none() && !self.store.globals.contains_key(&name.symbol) {
            return Ok(());
        }
        Err(self.defined_twice(name, def))
    }

    #[cold]
    pub(crate) fn defined_twice(&mut self, name: Name, other: Option<Span>) -> Failed {
        let error = Diagnostic::error(format!(
            "`{}` is defined twice",
            self.store.symbols.show(name.symbol)
        ))
        .at(name.span);
        self.fail(
            other
                .into_iter()
                .fold(error, |error, other| error.label(other, "the other definition")),
        )
    }

    pub(crate) fn class_named(&mut self, name: Name) -> Outcome<ClassId> {
        if let Some(&class) = self.store.class_by_name.get(&name.symbol) {
            return Ok(class);
        }
        if self.names.multiclasses.contains_key(&name.symbol) {
            let message =
                format!("`{}` is a multiclass, not a class", self.store.symbols.show(name.symbol));
            return Err(self.fail(
                Diagnostic::error(message).at(name.span).help("`defm` instantiates a multiclass"),
            ));
        }
        Err(self.unknown("class", name.symbol, Some(name.span), |this| {
            this.store.class_by_name.keys().copied().collect()
        }))
    }

    /// An alias or a class, where a type is written.
    pub(super) fn type_named(&mut self, name: Name) -> Outcome<Type> {
        if let Some(&alias) = self.names.aliases.get(&name.symbol) {
            return Ok(alias);
        }
        if let Some(&class) = self.store.class_by_name.get(&name.symbol) {
            return Ok(self.store.classes[class].ty);
        }
        let built_in = ["bit", "bits", "code", "dag", "int", "list", "string"]
            .map(|word| self.store.symbols.intern(word.as_bytes()));
        Err(self.unknown("type", name.symbol, Some(name.span), |this| {
            let declared = this.store.class_by_name.keys().chain(this.names.aliases.keys());
            declared.copied().chain(built_in).collect()
        }))
    }

    pub(super) fn check_multiclass(&mut self, name: Name) -> Outcome<()> {
        if self.names.multiclasses.contains_key(&name.symbol) {
            return Ok(());
        }
        if self.store.class_by_name.contains_key(&name.symbol) {
            let message =
                format!("`{}` is a class, not a multiclass", self.store.symbols.show(name.symbol));
            return Err(self.fail(
                Diagnostic::error(message).at(name.span).help("`def` instantiates a class"),
            ));
        }
        let known = |this: &Self| this.names.multiclasses.keys().copied().collect();
        Err(self.unknown("multiclass", name.symbol, Some(name.span), known))
    }

    /// The names of the defs of type `ty`, those that wait in TOML included.
    pub(super) fn def_names(&self, ty: Type) -> Vec<Symbol> {
        let defs = self.store.published.iter().map(|&def| &self.store.defs[def]);
        let fitting = defs.filter(|def| !def.body.anonymous && self.store.is_a(def.ty, ty));
        fitting.map(|def| def.name).chain(self.waiting_tables(ty)).collect()
    }

    #[cold]
    pub(crate) fn unknown_def(&mut self, name: Symbol, ty: Type, span: Option<Span>) -> Failed {
        let what = if ty == Type::ANY_RECORD { "record".to_owned() } else { self.show_type(ty) };
        let mut bearer = None;
        let failed = self.unknown(&what, name, span, |this| {
            bearer = this.bearer_of(name, ty);
            if bearer.is_some() { Vec::new() } else { this.def_names(ty) }
        });
        self.amend(failed, |_, error| bearer.into_iter().fold(error, Diagnostic::help))
    }

    /// Advice that names the only record of type `ty` with the string `text` in a field. Features
    /// and the like are better known by such a string than by their records' names.
    #[cold]
    pub(crate) fn bearer_of(&self, text: Symbol, ty: Type) -> Option<String> {
        self.store.types.classes(ty).filter(|classes| !classes.is_empty())?;
        let defs = self.store.published.iter().map(|&def| &self.store.defs[def]);
        let bears = |def: &&Def| {
            !def.body.anonymous
                && self.store.is_a(def.ty, ty)
                && def.body.row.contains(&Val::string(text))
        };
        let tables = self.waiting_tables(ty).filter(|&table| self.tables.holds(table, text));
        let mut bearers = defs.filter(bears).map(|def| def.name).chain(tables);
        let only = bearers.next().filter(|_| bearers.next().is_none())?;
        Some(format!("did you mean `{}`?", self.store.symbols.show(only)))
    }

    /// `known` lists the names to suggest from. It runs only if the error is a new one.
    #[cold]
    pub(crate) fn unknown(
        &mut self,
        what: &str,
        name: Symbol,
        span: Option<Span>,
        known: impl FnOnce(&Self) -> Vec<Symbol>,
    ) -> Failed {
        const LONGEST_STEM: usize = 200;
        let (symbols, text) = (&self.store.symbols, self.store.symbols.get(name));
        let mut stems =
            (1..=text.len().min(LONGEST_STEM)).filter_map(|end| symbols.find(&text[..end]));
        if self.names.lost.contains(&name)
            || stems.any(|stem| self.names.lost_stems.contains(&stem))
        {
            return self.fail_again();
        }
        let name = symbols.show(name);
        let message = format!("unknown {what} `{name:.200}`");
        if self.was_reported(span, &message) {
            return self.fail_again();
        }
        let known = known(self).into_iter().map(|known| symbols.show(known));
        let error = Diagnostic::error(message).suggest(&name, known);
        self.fail(span.into_iter().fold(error, Diagnostic::at))
    }

    pub(crate) fn add_to_defsets(&mut self, def: DefId) -> Outcome<()> {
        self.store.record_bytes += self.context.defsets.len() * size_of::<Val>();
        self.spend(2 * self.context.defsets.len())?;
        for &defset in &self.context.defsets {
            let (defset, record) = (&mut self.names.defsets[defset], &self.store.defs[def]);
            if !self.store.is_a(record.ty, defset.element) {
                let (span, element) = (defset.span, defset.element);
                let message = format!(
                    "`{}` is not a `{}`",
                    self.show(Val::def(def)),
                    self.show_type(element)
                );
                let error = Diagnostic::error(message)
                    .at(record.body.span)
                    .label(span, "but this set collects it");
                return Err(self.fail(self.store.with_defms(error, &record.body)));
            }
            defset.members.push(Val::def(def));
        }
        Ok(())
    }

    /// Adds a place to the error that is unwinding, unless the error is on that line already.
    #[cold]
    pub(super) fn mention(&mut self, failed: Failed, span: Span, text: &str) -> Failed {
        self.amend(failed, |this, error| {
            let line = |span| this.sources.line(span).map(|line| line.text.as_ptr());
            if error.span().and_then(line) == line(span) { error } else { error.label(span, text) }
        })
    }
}
