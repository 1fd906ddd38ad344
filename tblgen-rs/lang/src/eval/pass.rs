//! A pass: one substitution over values, and where it finds its variables.

use std::cell::Cell;

use super::{Evaluator, Outcome};
use crate::store::{DefId, Epoch, Mask, Type, Val, VariableKind};
use crate::symbol::Symbol;

/// The record that a value is being evaluated for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Nothing,
    /// One that nothing can refer to yet.
    Unfinished,
    /// One in its final pass, which may name itself.
    Def(DefId),
}

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(super) name: Symbol,
    pub(super) value: Val,
    progress: Progress,
}

impl Binding {
    pub(crate) fn new(name: Symbol, value: Val) -> Self {
        Self { name, value, progress: Progress::Fresh }
    }
}

/// A variable's value may mention other variables of its pass. It is resolved on first use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Fresh,
    Busy,
    Done(Val),
}

pub(super) struct Pass<'p> {
    source: Source<'p>,
    /// What this pass can change.
    pub(super) reach: Mask,
    pub(super) epoch: Epoch,
    pub(super) subject: Subject,
    pub(super) is_final: bool,
    /// Whether this, or a pass that it wraps, is a watch.
    pub(super) watched: bool,
}

enum Source<'p> {
    /// A run of the evaluator's stack of bindings, and how many of them are busy.
    Bindings { start: usize, len: usize, busy: Cell<usize> },
    /// The fields of a def, whose progress is on the evaluator's stack from `states` on.
    Fields { def: DefId, states: usize, anonymous_name: Val },
    /// Another pass, but for the variables of an operator.
    Shadow { outer: &'p Pass<'p>, names: [Symbol; 2] },
    /// Another pass, noting whether any variable stays unresolved.
    Watch { outer: Option<&'p Pass<'p>>, found: Cell<bool> },
}

impl<'p> Pass<'p> {
    /// In the final pass a bit that refers to an unset one keeps the reference: encodings are
    /// described that way.
    pub(super) fn keeps_unset_bits(&self) -> bool {
        matches!(self.source, Source::Fields { .. })
    }

    fn outer(&self) -> Option<&'p Pass<'p>> {
        match self.source {
            Source::Shadow { outer, .. } => Some(outer),
            Source::Watch { outer, .. } => outer,
            _ => None,
        }
    }

    /// Whether a watch has yet to find an unresolved variable, so that none may be skipped.
    pub(super) fn is_looking(&self) -> bool {
        std::iter::successors(Some(self), |pass| pass.outer())
            .any(|pass| matches!(&pass.source, Source::Watch { found, .. } if !found.get()))
    }

    pub(super) fn found_unresolved(&self) -> bool {
        matches!(&self.source, Source::Watch { found, .. } if found.get())
    }

    pub(super) fn into_final(self, epoch: Epoch) -> Self {
        Self { is_final: true, reach: self.reach | Mask::FINAL, epoch, ..self }
    }
}

/// What a pass is asked for.
#[derive(Clone, Copy)]
pub(super) enum Variable {
    Named { name: Symbol, slot: u32 },
    AnonymousName(Val),
}

impl Evaluator {
    /// Runs `work` with a pass that substitutes the bindings pushed since the stack was `start` high,
    /// then pops them.
    #[inline]
    pub(super) fn with_pushed<T>(
        &mut self,
        start: usize,
        subject: Subject,
        epoch: Epoch,
        work: impl FnOnce(&mut Self, Pass<'static>) -> Outcome<T>,
    ) -> Outcome<T> {
        let bindings = &self.bindings[start..];
        let reach = bindings
            .iter()
            .fold(Mask::ALWAYS, |all, each| all | self.store.mask_of_variable(each.name));
        let source = Source::Bindings { start, len: bindings.len(), busy: Cell::new(0) };
        let result =
            work(self, Pass { source, reach, epoch, subject, is_final: false, watched: false });
        self.bindings.truncate(start);
        result
    }

    #[inline]
    pub(super) fn with_bindings<T>(
        &mut self,
        bindings: &[Binding],
        subject: Subject,
        work: impl FnOnce(&mut Self, Pass<'static>) -> Outcome<T>,
    ) -> Outcome<T> {
        let (start, epoch) = (self.bindings.len(), self.epoch.advance());
        self.bindings.extend_from_slice(bindings);
        self.with_pushed(start, subject, epoch, work)
    }

    pub(crate) fn substitute(
        &mut self,
        value: Val,
        bindings: &[Binding],
        subject: Subject,
    ) -> Outcome {
        self.with_bindings(bindings, subject, |this, pass| this.resolve(value, &pass))
    }

    /// Runs `work` with the final pass of `def`. If `def` had to take a new number,
    /// `anonymous_name` is its old name.
    pub(super) fn with_fields(
        &mut self,
        def: DefId,
        anonymous_name: Val,
        work: impl FnOnce(&mut Self, &Pass<'_>) -> Outcome<()>,
    ) -> Outcome<()> {
        let states = self.field_states.len();
        self.field_states.resize(states + self.store.defs[def].body.row.len(), Progress::Fresh);
        let pass = Pass {
            source: Source::Fields { def, states, anonymous_name },
            reach: Mask::VARIABLES | Mask::ALWAYS | Mask::FINAL,
            epoch: self.epoch.advance(),
            subject: Subject::Def(def),
            is_final: true,
            watched: false,
        };
        work(self, &pass)?;
        self.field_states.truncate(states);
        Ok(())
    }

    pub(super) fn shadow<'p>(&mut self, outer: &'p Pass<'p>, names: [Val; 2]) -> Pass<'p> {
        let names = names.map(|name| name.as_text().unwrap_or_default());
        Pass { source: Source::Shadow { outer, names }, epoch: self.epoch.advance(), ..*outer }
    }

    pub(super) fn watch<'p>(&mut self, outer: Option<&'p Pass<'p>>) -> Pass<'p> {
        Pass {
            source: Source::Watch { outer, found: Cell::new(false) },
            reach: outer.map_or(Mask::ALWAYS, |outer| outer.reach.without(Mask::FINAL)),
            epoch: self.epoch.advance(),
            subject: outer.map_or(Subject::Nothing, |outer| outer.subject),
            is_final: false,
            watched: true,
        }
    }

    /// Whether a free variable stands in `value`.
    pub(super) fn has_variables(&mut self, value: Val) -> Outcome<bool> {
        if !self.store.mask_of(value).meets(Mask::VARIABLES) {
            return Ok(false);
        }
        let watch = self.watch(None);
        self.resolve(value, &watch)?;
        Ok(watch.found_unresolved())
    }

    /// Whether the variable `name` is free in `value`.
    pub(crate) fn mentions(&mut self, value: Val, name: Symbol) -> Outcome<bool> {
        let stand_in = self.store.variable(Symbol::EMPTY, Type::STRING, VariableKind::Field);
        Ok(self.substitute(value, &[Binding::new(name, stand_in)], Subject::Nothing)?
            != self.substitute(value, &[], Subject::Nothing)?)
    }

    /// The commonest lookups by far: an argument or a field whose value is concrete. No watch needs
    /// to hear of those.
    #[inline(always)]
    pub(super) fn concrete_value(
        &mut self,
        name: Symbol,
        slot: u32,
        mut pass: &Pass<'_>,
    ) -> Option<Val> {
        loop {
            let value = match pass.source {
                Source::Bindings { start, len, .. } if (slot as usize) < len => {
                    self.bindings.get(start + slot as usize).filter(|each| each.name == name)?.value
                }
                Source::Fields { def, states, .. } => {
                    let body = &self.store.defs[def].body;
                    let slot = self.slots.get(&self.store.layouts, body.layout, name)?;
                    match *self.field_states.get(states + slot)? {
                        Progress::Done(value) => value,
                        Progress::Fresh => {
                            Some(body.row.get(slot)?.read()).filter(|&set| set != Val::UNSET)?
                        }
                        Progress::Busy => return None,
                    }
                }
                Source::Watch { outer: Some(outer), .. } => {
                    pass = outer;
                    continue;
                }
                _ => return None,
            };
            return (!value.is_open()).then_some(value);
        }
    }

    pub(super) fn look_up(&mut self, variable: Variable, pass: &Pass<'_>) -> Outcome<Option<Val>> {
        match (&pass.source, variable) {
            (Source::Bindings { start, len, busy }, Variable::Named { name, slot }) => {
                let bindings = &self.bindings[*start..start + len];
                let hinted =
                    bindings.get(slot as usize).is_some_and(|binding| binding.name == name);
                let index = match hinted {
                    true => Some(slot as usize),
                    false => bindings.iter().position(|binding| binding.name == name),
                };
                index.map_or(Ok(None), |index| self.bound_value(start + index, *len, busy, pass))
            }
            (Source::Bindings { .. }, Variable::AnonymousName(_)) => Ok(None),
            (&Source::Fields { def, states, .. }, Variable::Named { name, .. }) => {
                let slot =
                    self.slots.get(&self.store.layouts, self.store.defs[def].body.layout, name);
                slot.map_or(Ok(None), |slot| self.field_value(def, slot, states + slot, pass))
            }
            (&Source::Fields { def, anonymous_name, .. }, Variable::AnonymousName(name)) => {
                Ok((name == anonymous_name).then(|| Val::string(self.store.defs[def].name)))
            }
            (Source::Shadow { names, .. }, Variable::Named { name, .. })
                if names.contains(&name) =>
            {
                Ok(None)
            }
            (Source::Shadow { outer, .. }, _) => self.look_up(variable, outer),
            (Source::Watch { outer, found }, _) => {
                let value = outer.map_or(Ok(None), |outer| self.look_up(variable, outer))?;
                if !found.get() {
                    found.set(value.map_or(Ok(true), |value| self.has_variables(value))?);
                }
                Ok(value)
            }
        }
    }

    #[inline]
    fn bound_value(
        &mut self,
        index: usize,
        len: usize,
        busy: &Cell<usize>,
        pass: &Pass<'_>,
    ) -> Outcome<Option<Val>> {
        let Binding { value, progress, .. } = self.bindings[index];
        match progress {
            Progress::Done(value) => return Ok(Some(value)),
            Progress::Busy => return Ok(self.meet_cycle(None)),
            // A binding sees the others, so one that is alone is left as it is.
            Progress::Fresh if !value.is_open() || len == 1 => return Ok(Some(value)),
            Progress::Fresh if len - busy.get() == 1 => return Ok(self.meet_cycle(Some(value))),
            Progress::Fresh => {}
        }
        self.bindings[index].progress = Progress::Busy;
        busy.set(busy.get() + 1);
        let value = self.resolve(value, pass)?;
        busy.set(busy.get() - 1);
        self.bindings[index].progress = Progress::Done(value);
        Ok(Some(value))
    }

    #[inline]
    fn field_value(
        &mut self,
        def: DefId,
        slot: usize,
        state: usize,
        pass: &Pass<'_>,
    ) -> Outcome<Option<Val>> {
        let value = self.store.defs[def].body.row[slot].read();
        match self.field_states[state] {
            Progress::Done(value) => return Ok(Some(value)),
            Progress::Busy => return Ok(self.meet_cycle(None)),
            Progress::Fresh if !value.is_open() => {
                return Ok((value != Val::UNSET).then_some(value));
            }
            Progress::Fresh => {}
        }
        self.field_states[state] = Progress::Busy;
        let value = self.resolve(value, pass)?;
        self.field_states[state] = Progress::Done(value);
        Ok(Some(value))
    }

    fn meet_cycle(&mut self, answer: Option<Val>) -> Option<Val> {
        self.cycles_met = self.cycles_met.wrapping_add(1);
        answer
    }
}
