//! How a record came to be, kept so that places can be found later without storing one per field.
//!
//! Copies of a record share the start of its trail.

use heck::ToSnakeCase;

use super::{ClassId, RecordBody, Store, Val};
use crate::id::{Table, id};
use crate::symbol::Symbol;
use crate::{Diagnostic, Span};

id!(StepId);
id!(LetId);

/// The latest step.
pub(crate) type Trail = Option<StepId>;
/// The innermost of the `let`s around a statement.
pub(crate) type Lets = Option<LetId>;

pub(crate) type FieldPlaces = rustc_hash::FxHashMap<ClassId, Vec<Span>>;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Parent(ClassId),
    /// A template argument of the parent that follows.
    Argument {
        name: Symbol,
        value: Val,
        span: Span,
    },
    Declare(Symbol, Span),
    Let(Symbol, Span),
    OuterLets(LetId),
    Defm(Span),
}

pub(crate) struct OuterLet {
    pub(crate) outer: Lets,
    pub(crate) name: Symbol,
    pub(crate) span: Span,
    pub(crate) bits: Vec<u32>,
    pub(crate) value: Val,
}

#[derive(Default)]
pub(crate) struct Trails {
    steps: Table<StepId, (Trail, Step)>,
    pub(crate) lets: Table<LetId, OuterLet>,
}

impl Trails {
    pub(super) fn bytes(&self) -> usize {
        self.steps.bytes()
    }

    #[inline]
    pub(crate) fn push(&mut self, trail: &mut Trail, step: Step) {
        *trail = Some(self.steps.push((*trail, step)));
    }

    /// Latest first.
    fn walk(&self, trail: Trail) -> impl Iterator<Item = Step> {
        std::iter::successors(trail, |&step| self.steps[step].0).map(|step| self.steps[step].1)
    }

    /// Innermost first.
    pub(crate) fn outer_lets(&self, lets: Lets) -> impl Iterator<Item = LetId> {
        std::iter::successors(lets, |&each| self.lets[each].outer)
    }

    fn let_in_step(&self, step: Step, field: Symbol) -> Option<Span> {
        match step {
            Step::Let(name, span) if name == field => Some(span),
            Step::OuterLets(innermost) => {
                let mut lets = self.outer_lets(Some(innermost)).map(|each| &self.lets[each]);
                lets.find(|each| each.name == field).map(|each| each.span)
            }
            _ => None,
        }
    }
}

/// What a step does to a field other than `let` it.
enum Source<'s> {
    Declared(Span),
    Inherited(&'s RecordBody),
}

impl Store {
    /// The `defm`s that made the record, outermost first.
    pub(crate) fn defms(&self, record: &RecordBody) -> impl Iterator<Item = Span> {
        let steps = self.trails.walk(record.trail);
        steps.filter_map(|step| if let Step::Defm(span) = step { Some(span) } else { None })
    }

    pub(crate) fn with_defms(&self, diagnostic: Diagnostic, record: &RecordBody) -> Diagnostic {
        let defms: Vec<Span> = self.defms(record).collect();
        defms
            .iter()
            .rfold(diagnostic, |diagnostic, &span| diagnostic.label(span, "instantiated here"))
    }

    fn source_in_step(&self, step: Step, field: Symbol) -> Option<Source<'_>> {
        match step {
            Step::Declare(name, span) if name == field => Some(Source::Declared(span)),
            Step::Parent(class) => {
                let parent = &self.classes[class].body;
                self.layouts.slot(parent.layout, field).map(|_| Source::Inherited(parent))
            }
            _ => None,
        }
    }

    /// The place that llvm-tblgen gives each field: its last `let`, or else its first declaration.
    /// `of_classes` keeps the answers for superclasses.
    pub(crate) fn field_places(
        &self,
        record: &RecordBody,
        of_classes: &mut FieldPlaces,
    ) -> Vec<Span> {
        let (mut set, mut declared) =
            (vec![None; record.row.len()], vec![record.span; record.row.len()]);
        let slot = |name| self.layouts.slot(record.layout, name).into_iter();
        let mut note_let =
            |name, span| slot(name).for_each(|slot| _ = set[slot].get_or_insert(span));
        let mut declare = |name, span| slot(name).for_each(|slot| declared[slot] = span);
        for step in self.trails.walk(record.trail) {
            match step {
                Step::Let(name, span) => note_let(name, span),
                Step::OuterLets(innermost) => {
                    let lets =
                        self.trails.outer_lets(Some(innermost)).map(|each| &self.trails.lets[each]);
                    lets.for_each(|each| note_let(each.name, each.span));
                }
                Step::Declare(name, span) => declare(name, span),
                Step::Parent(class) => {
                    let parent = &self.classes[class].body;
                    if !of_classes.contains_key(&class) {
                        let places = self.field_places(parent, of_classes);
                        of_classes.insert(class, places);
                    }
                    let fields = self.layouts.fields(parent.layout).iter();
                    fields
                        .zip(&of_classes[&class])
                        .for_each(|(field, &span)| declare(field.name, span));
                }
                Step::Argument { .. } | Step::Defm(_) => {}
            }
        }
        set.into_iter().zip(declared).map(|(set, declared)| set.unwrap_or(declared)).collect()
    }

    /// Where the expression that a field holds was written, in the record or in a superclass.
    pub(crate) fn field_expression<'s>(
        &'s self,
        mut record: &'s RecordBody,
        field: Symbol,
    ) -> Span {
        loop {
            match self.last_source(record, field) {
                Some(Source::Inherited(parent)) => record = parent,
                Some(Source::Declared(span)) => return span,
                None => return record.span,
            }
        }
    }

    fn last_source(&self, record: &RecordBody, field: Symbol) -> Option<Source<'_>> {
        self.trails.walk(record.trail).find_map(|step| {
            let set = self.trails.let_in_step(step, field).map(Source::Declared);
            set.or_else(|| self.source_in_step(step, field))
        })
    }

    /// The place in the record's own text that a field's value most likely came from.
    pub(crate) fn field_cause(&self, record: &RecordBody, field: Symbol) -> Span {
        if let Some(Source::Declared(span)) = self.last_source(record, field) {
            return span;
        }
        let arguments = || {
            self.trails.walk(record.trail).filter_map(|step| match step {
                Step::Argument { name, value, span } => Some((name, value, span)),
                _ => None,
            })
        };
        let key = |name| self.symbols.show(name).to_snake_case();
        let (wanted, held) = (key(field), self.field_value(record, field));
        let by_name = arguments().find(|&(name, ..)| key(name) == wanted);
        let by_value = || arguments().find(|&(_, value, _)| Some(value) == held);
        by_name.or_else(by_value).map_or(record.span, |(.., span)| span)
    }
}
