//! A table's keys and values, read by the types of its classes.

use heck::ToSnakeCase;

use super::document::{Node, NodeKind, RecordTable};
use crate::eval::{Entry, Evaluator, Outcome};
use crate::store::{
    Application, ArgumentKey, Arguments, ClassId, RecordBody, Step, Term, Type, TypeKind, Val,
};
use crate::symbol::Symbol;
use crate::syntax::ast::Name;
use crate::syntax::parse_value;
use crate::{Diagnostic, Span};

/// What a key sets. The order is that of evaluation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Argument { parent: usize, slot: usize },
    Field { parent: usize, slot: usize },
}

struct Setting<'t> {
    target: Target,
    key: Name,
    node: &'t Node,
}

type Parent = (ClassId, Name);

impl Evaluator {
    pub(super) fn table_record(&mut self, table: &RecordTable) -> Outcome<()> {
        let parents = table.classes.iter().map(|&name| Ok((self.class_named(name)?, name)));
        let parents = parents.collect::<Outcome<Vec<Parent>>>()?;
        let settings = self.settings(&parents, &table.entries)?;
        let record = RecordBody {
            name: Val::string(table.name.symbol),
            span: table.name.span,
            ..RecordBody::default()
        };
        let record = self.fill(record, &parents, &settings, true)?;
        self.add_entry(Entry::Record(record))
    }

    /// With arguments alone this is `Class<key=value>`. With fields it is `def : Class`.
    fn inline_record(
        &mut self,
        classes: &[ClassId],
        entries: &[(Name, Node)],
        span: Span,
    ) -> Outcome {
        let named =
            |&class: &ClassId| (class, Name { symbol: self.store.classes[class].name, span });
        let parents: Vec<Parent> = classes.iter().map(named).collect();
        let settings = self.settings(&parents, entries)?;
        if let ([parent], None | Some(Target::Argument { .. })) =
            (&parents[..], settings.last().map(|last| last.target))
        {
            let application = self.table_arguments(0, *parent, &settings)?;
            let instance = self.apply(&application, span)?;
            if let Some(def) =
                instance.as_def().filter(|&def| self.store.defs[def].body.span == span)
            {
                let mut trail = self.store.defs[def].body.trail;
                self.note_arguments(
                    &mut trail,
                    &application,
                    settings.iter().map(|setting| setting.node.span),
                );
                self.store.defs[def].body.trail = trail;
            }
            return Ok(instance);
        }
        let record = RecordBody {
            name: self.provisional_name(),
            anonymous: true,
            span,
            ..RecordBody::default()
        };
        let record = self.fill(record, &parents, &settings, false)?;
        self.finish(record).map(Val::def)
    }

    fn fill(
        &mut self,
        mut record: RecordBody,
        parents: &[Parent],
        settings: &[Setting<'_>],
        under_lets: bool,
    ) -> Outcome<RecordBody> {
        for (index, &parent) in parents.iter().enumerate() {
            let application = self.table_arguments(index, parent, settings)?;
            let own = settings.iter().filter(|setting| matches!(setting.target, Target::Argument { parent, .. } if parent == index));
            self.note_arguments(
                &mut record.trail,
                &application,
                own.map(|setting| setting.node.span),
            );
            let name = record.name;
            self.inherit(&mut record, &application, name, parent.1.span)?;
        }
        self.apply_lets(&mut record, self.context.lets.filter(|_| under_lets))?;
        self.each_reporting(settings, |this, setting| {
            let Target::Field { parent, slot } = setting.target else { return Ok(()) };
            let name = this.store.layouts.fields(this.store.classes[parents[parent].0].body.layout)
                [slot]
                .name;
            let slot = this.slot_of(&record, name, setting.key.span)?;
            let value =
                this.lower(setting.node, this.store.layouts.fields(record.layout)[slot].ty)?;
            this.store.trails.push(&mut record.trail, Step::Let(name, setting.node.span));
            this.assign(&mut record, slot, &[], value)
                .map_err(|failed| this.place(failed, setting.node.span))
        })?;
        self.charge(&record).map(|()| record)
    }

    fn table_arguments(
        &mut self,
        index: usize,
        (class, name): Parent,
        settings: &[Setting<'_>],
    ) -> Outcome<Application> {
        let mut arguments = Arguments::new();
        self.each_reporting(settings, |this, setting| match setting.target {
            Target::Argument { parent, slot } if parent == index => {
                let parameter = this.store.classes[class].parameters[slot];
                let value = this.lower(setting.node, parameter.ty)?;
                let value = this.cast_argument(value, parameter, setting.node.span)?;
                arguments.extend([ArgumentKey { slot, by_name: true }.encode(), value]);
                Ok(())
            }
            _ => Ok(()),
        })?;
        let application = Application { class, arguments };
        self.check_class_arguments(&application, name).map(|()| application)
    }

    /// Runs `work` on every item, reporting each error, and fails if there was one.
    fn each_reporting<'i, T>(
        &mut self,
        items: &'i [T],
        mut work: impl FnMut(&mut Self, &'i T) -> Outcome<()>,
    ) -> Outcome<()> {
        let failed =
            items.iter().filter(|item| self.attempt(|this| work(this, item)).is_none()).count();
        if failed == 0 { Ok(()) } else { Err(self.fail_again()) }
    }

    fn settings<'t>(
        &mut self,
        parents: &[Parent],
        entries: &'t [(Name, Node)],
    ) -> Outcome<Vec<Setting<'t>>> {
        let mut targets: Vec<(Target, Symbol)> = Vec::new();
        for (parent, &(class, _)) in parents.iter().enumerate() {
            let class = &self.store.classes[class];
            if class.broken {
                return Err(self.fail_again());
            }
            let arguments = class.parameters.iter().enumerate();
            targets.extend(
                arguments.map(|(slot, each)| (Target::Argument { parent, slot }, each.name)),
            );
            let fields = self.store.fields(&class.body).enumerate();
            targets.extend(
                fields.map(|(slot, (field, _))| (Target::Field { parent, slot }, field.name)),
            );
        }
        targets.sort();
        self.spend(8 * targets.len() + targets.len() * entries.len() / 16)?;
        let keys: Vec<Symbol> = targets.iter().map(|&(_, name)| self.key_of(name)).collect();

        let mut settings: Vec<Setting<'t>> = Vec::new();
        self.each_reporting(entries, |this, &(key, ref node)| {
            // Names that differ only in case share a key. The later ones go by their own spelling.
            let by_key = keys.iter().position(|&other| other == key.symbol);
            let by_spelling = |index: &usize| {
                let (target, name) = targets[*index];
                let shadows = |earlier: usize| {
                    keys[earlier] == keys[*index] && same_kind(targets[earlier].0, target)
                };
                name == key.symbol && (0..*index).any(shadows)
            };
            let Some(index) = (0..targets.len()).find(by_spelling).or(by_key) else {
                return Err(this.unknown_key(key, parents, &keys));
            };
            settings.push(Setting { target: targets[index].0, key, node });
            Ok(())
        })?;
        settings.sort_by_key(|setting| setting.target);
        Ok(settings)
    }

    fn key_of(&mut self, name: Symbol) -> Symbol {
        let symbols = &mut self.store.symbols;
        *self
            .tables
            .keys
            .entry(name)
            .or_insert_with(|| symbols.intern(symbols.show(name).to_snake_case().as_bytes()))
    }

    #[cold]
    fn unknown_key(
        &mut self,
        key: Name,
        parents: &[Parent],
        keys: &[Symbol],
    ) -> crate::eval::Failed {
        const MOST_LISTED: usize = 24;
        let symbols = &self.store.symbols;
        let mut known: Vec<_> = keys.iter().map(|&key| symbols.show(key)).collect();
        known.sort();
        known.dedup();
        let classes: Vec<_> = parents.iter().map(|(_, name)| symbols.show(name.symbol)).collect();
        let wrong = symbols.show(key.symbol);
        let error = Diagnostic::error(format!("`{}` has no key `{wrong}`", classes.join(", ")))
            .at(key.span)
            .suggest(&wrong, &known);
        let lists = error.0.help.is_empty() && (1..=MOST_LISTED).contains(&known.len());
        self.fail(if lists {
            error.help(format!("its keys are {}", known.join(", ")))
        } else {
            error
        })
    }

    fn lower(&mut self, node: &Node, ty: Type) -> Outcome {
        let value = self
            .deeper(|this| this.lower_kind(node, ty))
            .map_err(|failed| self.place(failed, node.span))?;
        if value.is_open() {
            return Ok(value);
        }
        self.store.convert(value, ty).ok_or_else(|| {
            let error = Diagnostic::error(self.misfit(value, ty)).at(node.span);
            let help = self.missing_brackets(value, ty, node.span).or_else(|| match node.kind {
                NodeKind::Text { text, .. } => self.bearer_of(text, ty),
                _ => None,
            });
            self.fail(help.into_iter().fold(error, Diagnostic::help))
        })
    }

    /// How to write a `value` that would fit `ty` if it were in a list or a dag.
    fn missing_brackets(&mut self, value: Val, ty: Type, span: Span) -> Option<String> {
        match self.store.types.kind(ty).clone() {
            TypeKind::List(element) if self.store.convert(value, element).is_some() => {
                let written = String::from_utf8_lossy(self.sources.text(span));
                Some(format!("a list of one is written `[{written:.200}]`"))
            }
            TypeKind::Dag if value.as_def().is_some() => {
                Some(format!("a dag with no arguments is written `\"({})\"`", self.show(value)))
            }
            _ => None,
        }
    }

    fn misfit(&self, value: Val, ty: Type) -> String {
        let (shown, wanted) = (self.show(value), self.show_type(ty));
        match self.store.term(value) {
            Term::Int(_) if self.store.converts(Type::INT, ty) => {
                format!("`{shown}` does not fit in `{wanted}`")
            }
            _ => format!(
                "expected `{wanted}`, found `{shown}` of type `{}`",
                self.show_type(self.store.type_of(value))
            ),
        }
    }

    fn lower_kind(&mut self, node: &Node, ty: Type) -> Outcome {
        let found = match (&node.kind, self.store.types.kind(ty).clone()) {
            (&NodeKind::Text { text, multi_line, .. }, TypeKind::String) => {
                return Ok(Val::text(text, multi_line));
            }
            (&NodeKind::Text { text, inside, .. }, kind) => {
                return self.lower_text(text, inside, ty, matches!(kind, TypeKind::Record(_)));
            }
            (&NodeKind::Int(number), _) => return Ok(self.store.int(number)),
            (&NodeKind::Bool(value), TypeKind::Bit | TypeKind::Bits(1) | TypeKind::Int) => {
                return Ok(Val::flag(value));
            }
            (NodeKind::Array(items), TypeKind::List(element)) => {
                let mut values = Vec::with_capacity(items.len());
                self.each_reporting(items, |this, item| {
                    this.lower(item, element).map(|value| values.push(value))
                })?;
                return self.list(ty, &values);
            }
            (NodeKind::Table(entries), TypeKind::Record(classes)) => {
                return self.inline_record(&classes, entries, node.span);
            }
            (NodeKind::Bool(_), _) => "a boolean",
            (NodeKind::Array(_), _) => "an array",
            (NodeKind::Table(_), _) => "a table",
            (NodeKind::Foreign(what), _) => what,
        };
        self.refuse(format!("expected `{}`, found {found}", self.show_type(ty)))
    }

    /// A string where no string is wanted: a record's name, whatever its characters, or a value.
    fn lower_text(&mut self, text: Symbol, span: Span, ty: Type, is_record: bool) -> Outcome {
        if is_record && let Some(named) = self.global(text)? {
            return Ok(named);
        }
        let source = self.store.symbols.get(text).to_vec();
        let stem = source
            .split(|&byte| byte == b'.')
            .next()
            .and_then(|stem| self.store.symbols.find(stem));
        let is_access = stem.map_or(Ok(None), |stem| self.global(stem))?.is_some();
        // No value starts with `<`, but MIR's `<2 x s16>` does.
        let is_value =
            source.iter().any(|byte| b"<([?".contains(byte)) && !source.starts_with(b"<");
        if is_record && !is_access && !is_value {
            return Err(self.unknown_def(text, ty, None));
        }
        let arena = bumpalo::Bump::new();
        let expr = parse_value(&source, span, &self.sources, &mut self.store.symbols, &arena)
            .map_err(|error| self.fail(error));
        expr.and_then(|expr| self.value(&expr, Some(ty))).map_err(|failed| {
            // Escapes shift the places within a string, so then all of it is marked.
            self.amend(failed, |this, error| match error.span() {
                Some(place) if span.contains(place) && this.sources.text(span).contains(&b'\\') => {
                    error.at(span)
                }
                _ => error,
            })
        })
    }
}

fn same_kind(a: Target, b: Target) -> bool {
    std::mem::discriminant(&a) == std::mem::discriminant(&b)
}
