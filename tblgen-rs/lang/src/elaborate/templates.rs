//! `class`, `multiclass` and `defm`.

use std::sync::Arc;

use super::arguments::Template;
use super::scope::{OpenMulticlass, Owner, ScopeKind};
use crate::Diagnostic;
use crate::eval::{Entry, Evaluator, Multiclass, Outcome};
use crate::store::{Class, ClassId, Parameter, RecordBody, Type, Val, VariableKind};
use crate::symbol::Symbol;
use crate::syntax::ast::{Body, ClassRef, Declaration, Expr, Name, Statement, StatementKind};

impl Evaluator {
    pub(super) fn class(
        &mut self,
        name: Name,
        parameters: &[Declaration],
        body: &Body,
    ) -> Outcome<()> {
        let class = self.open_class(name)?;
        self.context.owner = Owner::Class(class);
        let written = self.in_scope(ScopeKind::Record, |this| {
            this.declare_parameters(parameters, name.symbol, true)?;
            this.body(body)
        });
        self.context.owner = Owner::Nothing;
        self.store.classes[class].broken = written.is_err();
        written?;
        self.warn_of_unused(&self.store.classes[class].parameters.clone());
        self.store.record_bytes += self.store.classes[class].body.bytes();
        Ok(())
    }

    /// A class that is still empty was only declared, and may be defined again.
    fn open_class(&mut self, name: Name) -> Outcome<ClassId> {
        if self.names.aliases.contains_key(&name.symbol) {
            return Err(self.defined_twice(name, None));
        }
        if let Some(&id) = self.store.class_by_name.get(&name.symbol) {
            let class = &self.store.classes[id];
            if !(class.body.row.is_empty()
                && class.ancestors.is_empty()
                && class.parameters.is_empty())
            {
                return Err(self.defined_twice(name, Some(class.body.span)));
            }
            self.store.classes[id].body.span = name.span;
            // Its defs may be about to gain superclasses.
            self.names.members.clear();
            return Ok(id);
        }
        let name_variable = self.qualify(name.symbol, Symbol::NAME, true);
        self.store.declare_variable(name_variable, VariableKind::Owner);
        let class = self.store.classes.push(Class {
            name: name.symbol,
            ty: Type::ANY_RECORD,
            name_variable,
            parameters: Vec::new(),
            body: RecordBody {
                name: Val::string(name.symbol),
                span: name.span,
                ..RecordBody::default()
            },
            ancestors: Vec::new(),
            superclass_count: 0,
            is_parent: false,
            broken: false,
        });
        self.store.classes[class].ty = self.store.record_type(vec![class]);
        self.store.class_by_name.insert(name.symbol, class);
        Ok(class)
    }

    fn qualify(&mut self, owner: Symbol, name: Symbol, of_class: bool) -> Symbol {
        let symbols = &mut self.store.symbols;
        symbols.intern(
            &[symbols.get(owner), if of_class { b":" } else { b"::" }, symbols.get(name)].concat(),
        )
    }

    fn declare_parameters(
        &mut self,
        declarations: &[Declaration],
        owner: Symbol,
        of_class: bool,
    ) -> Outcome<()> {
        for declaration @ &Declaration { name, .. } in declarations {
            let ty = self.declared_type(declaration)?;
            let qualified = self.qualify(owner, name.symbol, of_class);
            let (default, span) = match &declaration.value {
                Some(default) => (self.value(default, Some(ty))?, default.span),
                None => (Val::UNSET, name.span),
            };
            let default = self.store.fit(default, ty).ok_or_else(|| {
                let failed = self.mismatch(
                    &format!("the argument `{}`", self.store.symbols.show(name.symbol)),
                    ty,
                    default,
                );
                self.place(failed, span)
            })?;
            let Some((parameters, name_variable)) = self.open_parameters(of_class) else {
                continue;
            };
            let slot = parameters.len() as u32;
            parameters.push(Parameter {
                name: name.symbol,
                qualified,
                ty,
                default,
                span: name.span,
                variable: None,
            });
            if let Some(other) =
                self.names.parameter_slots.insert((name_variable, name.symbol), slot)
            {
                return Err(self.defined_twice(name, Some(declarations[other as usize].name.span)));
            }
            self.store.declare_variable(qualified, VariableKind::ArgumentOf(name_variable));
        }
        Ok(())
    }

    /// A parent's pass goes over the class's own defaults too, and folds what any pass folds.
    pub(super) fn settle_defaults(&mut self, class: ClassId) -> Outcome<()> {
        for slot in 0..self.store.classes[class].parameters.len() {
            let Parameter { default, ty, .. } = self.store.classes[class].parameters[slot];
            let settled = self.substitute(default, &[], self.context.subject())?;
            if settled != default {
                self.store.classes[class].parameters[slot].default =
                    self.store.fit(settled, ty).unwrap_or(default);
            }
        }
        Ok(())
    }

    fn warn_of_unused(&mut self, parameters: &[Parameter]) {
        let warns = self.warn_on_unused_arguments;
        for parameter in parameters.iter().filter(|parameter| warns && parameter.variable.is_none())
        {
            let message = format!(
                "unused template argument `{}`",
                self.store.symbols.show(parameter.qualified)
            );
            self.report(Diagnostic::warning(message).at(parameter.span));
        }
    }

    pub(super) fn multiclass(
        &mut self,
        name: Name,
        parameters: &[Declaration],
        parents: &[ClassRef],
        body: &[Statement],
    ) -> Outcome<()> {
        if let Some(other) = self.names.multiclasses.get(&name.symbol) {
            return Err(self.defined_twice(name, Some(other.span)));
        }
        let name_variable = self.qualify(name.symbol, Symbol::NAME, false);
        self.store.declare_variable(name_variable, VariableKind::Owner);
        self.context.multiclass =
            Some(OpenMulticlass { name, name_variable, parameters: vec![], entries: vec![] });
        let failures = self.failures;
        self.in_scope(ScopeKind::Multiclass, |this| {
            this.attempt(|this| {
                this.declare_parameters(parameters, name.symbol, false)?;
                parents
                    .iter()
                    .try_for_each(|parent| this.parent_multiclass(parent, name_variable))?;
                body.iter().for_each(|statement| this.multiclass_statement(statement));
                Ok(())
            })
        });
        let broken = self.failures != failures;
        if let Some(OpenMulticlass { parameters, entries, .. }) = self.context.multiclass.take() {
            if !broken {
                self.warn_of_unused(&parameters);
            }
            let multiclass = Multiclass {
                span: name.span,
                name_variable,
                parameters,
                entries: Arc::new(entries),
                broken,
            };
            self.names.multiclasses.insert(name.symbol, multiclass);
        }
        Ok(())
    }

    fn multiclass_statement(&mut self, statement: &Statement) {
        if matches!(statement.kind, StatementKind::Deftype(..)) {
            self.attempt(|this| {
                this.refuse_at::<()>(statement.span, "`deftype` cannot stand in a multiclass")
            });
            return;
        }
        self.statement(statement);
    }

    /// A multiclass that names itself gets the entries that it has so far.
    fn offer_open_multiclass(&mut self, name: Name) {
        let open = self.context.multiclass.as_ref();
        let Some(open) = open.filter(|open| open.name.symbol == name.symbol) else { return };
        let so_far = Multiclass {
            span: open.name.span,
            name_variable: open.name_variable,
            parameters: open.parameters.clone(),
            entries: Arc::new(open.entries.clone()),
            broken: false,
        };
        self.names.multiclasses.insert(name.symbol, so_far);
    }

    fn parent_multiclass(&mut self, parent: &ClassRef, name_variable: Symbol) -> Outcome<()> {
        self.offer_open_multiclass(parent.name);
        self.check_multiclass(parent.name)?;
        let arguments = self.arguments(Template::ParentMulticlass(parent.name.symbol), parent)?;
        let (name, mut entries) = (self.name_variable(name_variable), Vec::new());
        self.expand_multiclass(parent.name.symbol, (&arguments, name), false, None, &mut entries)
            .map_err(|failed| {
            self.amend(failed, |_, error| error.label(parent.name.span, "inherited here"))
        })?;
        self.context.multiclass.iter_mut().for_each(|open| open.entries.append(&mut entries));
        Ok(())
    }

    pub(super) fn defm(&mut self, name: Option<&Expr>, parents: &[ClassRef]) -> Outcome<()> {
        let name = match (
            self.record_name(name)?,
            self.context.multiclass.as_ref().map(|open| open.name_variable),
        ) {
            (Val::UNSET, None) => self.provisional_name(),
            (Val::UNSET, Some(variable)) => {
                let name = self.provisional_name();
                self.after_name_variable(variable, name)?
            }
            (name, _) => name,
        };
        // Multiclasses come first. The rest are classes, which every new record inherits.
        let is_class =
            |parent: &ClassRef| self.store.class_by_name.contains_key(&parent.name.symbol);
        let (multiclasses, classes) = parents
            .split_at(1 + parents[1..].iter().take_while(|parent| !is_class(parent)).count());
        let mut entries: Vec<Entry> = Vec::new();
        for parent @ ClassRef { name: written, .. } in multiclasses {
            self.offer_open_multiclass(*written);
            self.check_multiclass(*written)?;
            let arguments = self.arguments(Template::Multiclass(written.symbol), parent)?;
            let is_last = self.context.is_outermost();
            self.expand_multiclass(
                written.symbol,
                (&arguments, name),
                is_last,
                Some(written.span),
                &mut entries,
            )?;
        }
        for written in classes {
            let parent = self.application(written)?;
            self.each_record(&mut entries, &mut |this, record| {
                this.inherit(record, &parent, record.name, written.name.span)
            })?;
        }
        for mut entry in entries {
            self.each_record(std::slice::from_mut(&mut entry), &mut |this, record| {
                this.apply_lets(record, this.context.lets)
            })?;
            self.add_entry(entry)?;
        }
        Ok(())
    }
}
