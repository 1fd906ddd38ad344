//! Loops and multiclasses: lists of unfinished records, copied once for each use.

use super::inherit::push_arguments;
use super::{Binding, Evaluator, Outcome, Subject};
use crate::store::{Check, Epoch, Parameter, RecordBody, Step, Term, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;
use crate::{Diagnostic, Span};

#[derive(Clone)]
pub(crate) enum Entry {
    Record(RecordBody),
    Loop(Loop),
    Check(Check),
}

/// What an entry costs, with the slack of the growing lists that it passes through.
const ENTRY_BYTES: usize = 4 * size_of::<Entry>();

/// A `foreach`, or a branch of an `if`, which runs once or not at all and has no variable.
#[derive(Clone)]
pub(crate) struct Loop {
    pub(crate) span: Span,
    pub(crate) variable: Option<Symbol>,
    pub(crate) list: Val,
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Multiclass {
    pub(crate) span: Span,
    /// The variable `Multiclass::NAME`.
    pub(crate) name_variable: Symbol,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) entries: std::sync::Arc<Vec<Entry>>,
    pub(crate) broken: bool,
}

struct Expansion<'e> {
    bindings: Vec<Binding>,
    /// Whether every loop must be decided now.
    is_last: bool,
    /// Where the copies go. Without one, each is finished as it is made.
    output: Option<&'e mut Vec<Entry>>,
}

impl Evaluator {
    /// Copies the entries of a multiclass into `output`. `defm` is the place to note in each.
    pub(crate) fn expand_multiclass(
        &mut self,
        multiclass: Symbol,
        (arguments, name): (&[Val], Val),
        is_last: bool,
        defm: Option<Span>,
        output: &mut Vec<Entry>,
    ) -> Outcome<()> {
        let multiclass = &self.names.multiclasses[&multiclass];
        if multiclass.broken {
            return Err(self.fail_again());
        }
        let mut bindings = Vec::with_capacity(multiclass.parameters.len() + 4);
        push_arguments(&mut bindings, &multiclass.parameters, arguments);
        bindings.push(Binding::new(multiclass.name_variable, name));
        let entries = multiclass.entries.clone();
        self.expand_entries(
            &entries,
            &mut Expansion { bindings, is_last, output: Some(output) },
            defm,
        )
    }

    /// Unrolls an outermost loop, into a multiclass's `output` or else into finished records.
    pub(crate) fn unroll(&mut self, body: &Loop, output: Option<&mut Vec<Entry>>) -> Outcome<()> {
        self.expand_loop(
            body,
            &mut Expansion { bindings: vec![], is_last: output.is_none(), output },
        )
    }

    pub(crate) fn finish_entry(&mut self, entry: Entry) -> Outcome<()> {
        match entry {
            Entry::Record(record) => self.finish(record).and_then(|def| self.add_to_defsets(def)),
            Entry::Check(check) => self.run_check(check),
            Entry::Loop(body) => self.unroll(&body, None),
        }
    }

    fn expand_entries(
        &mut self,
        entries: &[Entry],
        expansion: &mut Expansion<'_>,
        defm: Option<Span>,
    ) -> Outcome<()> {
        let mut epoch = self.epoch.advance();
        for entry in entries {
            self.spend(4 + expansion.bindings.len())?;
            let copy = match entry {
                Entry::Record(record) => {
                    Entry::Record(self.copy_record(record, &expansion.bindings, epoch, defm)?)
                }
                Entry::Check(check) => {
                    let resolved =
                        self.with_bindings(&expansion.bindings, Subject::Nothing, |this, pass| {
                            this.resolve_check(*check, &pass)
                        });
                    self.store.record_bytes += ENTRY_BYTES;
                    Entry::Check(resolved.map_err(|failed| self.place(failed, check.span))?)
                }
                Entry::Loop(body) => {
                    self.deeper(|this| this.expand_loop(body, expansion)).map_err(|failed| {
                        let note = |error: Diagnostic, span| error.label(span, "instantiated here");
                        self.amend(failed, |_, error| defm.into_iter().fold(error, note))
                    })?;
                    epoch = self.epoch.advance();
                    continue;
                }
            };
            // Records share one pass, and so its memos, for as long as no def is added.
            match &mut expansion.output {
                Some(output) => output.push(copy),
                None => {
                    self.finish_entry(copy)?;
                    epoch = self.epoch.advance();
                }
            }
        }
        Ok(())
    }

    fn copy_record(
        &mut self,
        record: &RecordBody,
        bindings: &[Binding],
        epoch: Epoch,
        defm: Option<Span>,
    ) -> Outcome<RecordBody> {
        self.charge(record).map_err(|failed| self.place(failed, record.span))?;
        let mut copy = record.clone();
        if let Some(span) = defm {
            self.store.trails.push(&mut copy.trail, Step::Defm(span));
        }
        let start = self.bindings.len();
        self.bindings.extend_from_slice(bindings);
        self.with_pushed(start, Subject::Unfinished, epoch, |this, pass| {
            this.resolve_record(&mut copy, &pass)
        })?;
        Ok(copy)
    }

    fn expand_loop(&mut self, body: &Loop, expansion: &mut Expansion<'_>) -> Outcome<()> {
        let list =
            self.loop_list(body, expansion).map_err(|failed| self.place(failed, body.span))?;
        let Some(items) = self.store.as_list(list) else {
            return self.postpone_loop(body, list, expansion);
        };
        self.spend(4 * items.len()).map_err(|failed| self.place(failed, body.span))?;

        // An inner loop's variable replaces an outer one of the same name.
        let outer = expansion.bindings.clone();
        let slot = body.variable.map(|variable| {
            outer.iter().position(|binding| binding.name == variable).unwrap_or_else(|| {
                expansion.bindings.push(Binding::new(variable, Val::UNSET));
                outer.len()
            })
        });
        for index in 0..items.len() {
            let item = self.store.item(items, index);
            if let Some(slot) = slot {
                expansion.bindings[slot].value = item;
            }
            self.expand_entries(&body.entries, expansion, None).map_err(|failed| {
                self.amend(failed, |this, error| match body.variable {
                    Some(variable) => {
                        let variable = this.store.symbols.show(variable);
                        error.label(
                            body.span,
                            format!("where `{variable}` is `{}`", this.show(item)),
                        )
                    }
                    None => error,
                })
            })?;
        }
        expansion.bindings = outer;
        Ok(())
    }

    fn loop_list(&mut self, body: &Loop, expansion: &Expansion<'_>) -> Outcome {
        let final_epoch = self.epoch.advance();
        self.with_bindings(&expansion.bindings, Subject::Nothing, |this, pass| {
            let list = this.resolve(body.list, &pass)?;
            match this.store.term(list) {
                // This is the last chance for a condition such as `!exists`. The arms still wait.
                Term::Ternary(Operator::If, condition, then, otherwise) if expansion.is_last => {
                    let condition = this.resolve(condition, &pass.into_final(final_epoch))?;
                    match this.store.as_int(condition) {
                        Some(condition) => Ok(if condition != 0 { then } else { otherwise }),
                        None => this.refuse(format!(
                            "the condition `{}` cannot be decided",
                            this.show(condition)
                        )),
                    }
                }
                _ => Ok(list),
            }
        })
    }

    fn postpone_loop(
        &mut self,
        body: &Loop,
        list: Val,
        expansion: &mut Expansion<'_>,
    ) -> Outcome<()> {
        let Some(output) = expansion.output.as_mut().filter(|_| !expansion.is_last) else {
            return self.refuse_at(body.span, format!("cannot loop over `{}`", self.show(list)));
        };
        self.store.record_bytes += ENTRY_BYTES;
        let mut entries = Vec::new();
        let mut inner = Expansion {
            bindings: expansion.bindings.clone(),
            is_last: false,
            output: Some(&mut entries),
        };
        self.expand_entries(&body.entries, &mut inner, None)?;
        output.push(Entry::Loop(Loop { span: body.span, variable: body.variable, list, entries }));
        Ok(())
    }

    /// Runs `change` on every record in `entries`, those in loops included.
    pub(crate) fn each_record(
        &mut self,
        entries: &mut [Entry],
        change: &mut impl FnMut(&mut Self, &mut RecordBody) -> Outcome<()>,
    ) -> Outcome<()> {
        entries.iter_mut().try_for_each(|entry| match entry {
            Entry::Record(record) => change(self, record),
            Entry::Loop(body) => self.deeper(|this| this.each_record(&mut body.entries, change)),
            Entry::Check(_) => Ok(()),
        })
    }
}
