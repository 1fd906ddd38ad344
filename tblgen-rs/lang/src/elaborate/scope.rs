//! Where elaboration stands: what is being defined, and which local names are visible.

use rustc_hash::FxHashMap;

use super::names::DefsetId;
use crate::eval::{Entry, Evaluator, Loop, Outcome, Subject};
use crate::store::{ClassId, Lets, Parameter, RecordBody, Term, Type, Val, VariableKind};
use crate::symbol::Symbol;
use crate::syntax::ast::Name;

#[derive(Default)]
pub(crate) struct Context {
    pub(super) scopes: Vec<Scope>,
    /// The variables of the `!foreach`, `!filter` and `!foldl` around a value.
    pub(super) binders: Vec<(Symbol, Val)>,
    pub(super) owner: Owner,
    /// The def being written. A class is written in the store, where its own body can see it.
    pub(super) def: RecordBody,
    pub(super) multiclass: Option<OpenMulticlass>,
    pub(super) loops: Vec<Loop>,
    pub(crate) lets: Lets,
    pub(crate) defsets: Vec<DefsetId>,
}

/// What the value being elaborated belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Owner {
    #[default]
    Nothing,
    Def,
    Class(ClassId),
}

pub(super) struct OpenMulticlass {
    pub(super) name: Name,
    pub(super) name_variable: Symbol,
    pub(super) parameters: Vec<Parameter>,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Scope {
    pub(super) locals: FxHashMap<Symbol, Val>,
    pub(super) kind: ScopeKind,
}

/// What a scope holds besides its `defvar`s.
#[derive(Clone, Copy)]
pub(super) enum ScopeKind {
    Block,
    Record,
    Multiclass,
    Iterator(Symbol, Val),
}

impl Context {
    /// A context at the top level, under these `let`s and `defset`s.
    pub(crate) fn under(lets: Lets, defsets: Vec<DefsetId>) -> Self {
        Self { lets, defsets, ..Self::default() }
    }

    /// Whether a record is finished as soon as it is written.
    pub(super) fn is_outermost(&self) -> bool {
        self.multiclass.is_none() && self.loops.is_empty()
    }

    pub(super) fn subject(&self) -> Subject {
        match self.owner == Owner::Nothing && self.binders.is_empty() {
            true => Subject::Nothing,
            false => Subject::Unfinished,
        }
    }
}

impl Evaluator {
    pub(super) fn in_scope<T>(&mut self, kind: ScopeKind, work: impl FnOnce(&mut Self) -> T) -> T {
        self.context.scopes.push(Scope { locals: FxHashMap::default(), kind });
        let result = work(self);
        self.context.scopes.pop();
        result
    }

    /// The record being written, if any.
    pub(super) fn record(&self) -> Option<&RecordBody> {
        match self.context.owner {
            Owner::Nothing => None,
            Owner::Def => Some(&self.context.def),
            Owner::Class(class) => Some(&self.store.classes[class].body),
        }
    }

    /// Lends the record being written to `work`.
    pub(super) fn with_record<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut RecordBody) -> Outcome<T>,
    ) -> Outcome<T> {
        fn home(this: &mut Evaluator) -> &mut RecordBody {
            match this.context.owner {
                Owner::Class(class) => &mut this.store.classes[class].body,
                _ => &mut this.context.def,
            }
        }
        let mut record = std::mem::take(home(self));
        let result = work(self, &mut record);
        *home(self) = record;
        result
    }

    pub(super) fn has_field(&self, name: Symbol) -> bool {
        self.record().is_some_and(|record| self.store.layouts.slot(record.layout, name).is_some())
    }

    /// The template arguments of the class being written, or else of the multiclass.
    pub(super) fn open_parameters(
        &mut self,
        of_class: bool,
    ) -> Option<(&mut Vec<Parameter>, Symbol)> {
        match (of_class, self.context.owner) {
            (true, Owner::Class(class)) => {
                let class = &mut self.store.classes[class];
                Some((&mut class.parameters, class.name_variable))
            }
            (true, _) => None,
            (false, _) => self
                .context
                .multiclass
                .as_mut()
                .map(|open| (&mut open.parameters, open.name_variable)),
        }
    }

    pub(super) fn name_variable(&mut self, variable: Symbol) -> Val {
        self.store.variable(variable, Type::STRING, VariableKind::Owner)
    }

    pub(super) fn local(&mut self, name: Symbol) -> Option<Val> {
        if !self.context.binders.is_empty() {
            // As in llvm-tblgen, under a binder the record's own names come before its `defvar`s.
            let bound = self.context.binders.iter().find(|(bound, _)| *bound == name);
            if let Some(found) = bound.map(|&(_, value)| value).or_else(|| self.of_record(name)) {
                return Some(found);
            }
        }
        (0..self.context.scopes.len()).rev().find_map(|depth| {
            let Scope { locals, kind } = &self.context.scopes[depth];
            match (locals.get(&name), *kind) {
                (Some(&value), _) => Some(value),
                (_, ScopeKind::Block) => None,
                (_, ScopeKind::Record) => self.of_record(name),
                (_, ScopeKind::Multiclass) => self.parameter(name, false),
                (_, ScopeKind::Iterator(iterator, value)) => (iterator == name).then_some(value),
            }
        })
    }

    fn of_record(&mut self, name: Symbol) -> Option<Val> {
        let layout = self.record()?.layout;
        match self.slots.get(&self.store.layouts, layout, name) {
            Some(slot) => {
                let ty = self.store.layouts.fields(layout)[slot].ty;
                Some(self.store.variable(name, ty, VariableKind::Field))
            }
            None => self.parameter(name, true),
        }
    }

    fn parameter(&mut self, name: Symbol, of_class: bool) -> Option<Val> {
        let (_, name_variable) = self.open_parameters(of_class)?;
        if name == Symbol::NAME {
            return Some(self.name_variable(name_variable));
        }
        let slot = *self.names.parameter_slots.get(&(name_variable, name))?;
        let Parameter { qualified, ty, variable, .. } =
            self.open_parameters(of_class)?.0[slot as usize];
        variable.or_else(|| {
            let variable = self.store.node(Term::Var { name: qualified, slot }, ty);
            Some(*self.open_parameters(of_class)?.0[slot as usize].variable.insert(variable))
        })
    }

    /// Every local name, for suggestions.
    pub(super) fn local_names(&self) -> Vec<Symbol> {
        let mut names: Vec<Symbol> = self.context.binders.iter().map(|&(name, _)| name).collect();
        for scope in &self.context.scopes {
            names.extend(scope.locals.keys());
            if let ScopeKind::Iterator(name, _) = scope.kind {
                names.push(name);
            }
        }
        names.extend(
            self.record()
                .into_iter()
                .flat_map(|record| self.store.fields(record))
                .map(|(field, _)| field.name),
        );
        let parameters = match (self.context.owner, &self.context.multiclass) {
            (Owner::Class(class), _) => &self.store.classes[class].parameters[..],
            (_, open) => open.as_ref().map_or(&[][..], |open| &open.parameters),
        };
        names.extend(parameters.iter().map(|parameter| parameter.name));
        names
    }
}
