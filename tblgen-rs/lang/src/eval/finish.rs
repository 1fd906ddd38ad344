//! The last steps of a def: the final pass, the check that nothing is left open, and assertions.

use super::pass::Pass;
use super::{Evaluator, Failed, Outcome, Subject};
use crate::limits::Limit;
use crate::store::{Check, Def, DefId, OpenSlots, RecordBody, Term, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;
use crate::{Diagnostic, Severity};

impl Evaluator {
    /// Counts a new record against the limits.
    pub(crate) fn charge(&mut self, record: &RecordBody) -> Outcome<()> {
        const STEPS_PER_RECORD: usize = 16;
        self.store.record_bytes += record.bytes();
        self.records_made += 1;
        self.within(Limit::Records, self.records_made)?;
        self.spend(STEPS_PER_RECORD + record.row.len() / 4 + record.checks.len())
    }

    pub(crate) fn finish(&mut self, record: RecordBody) -> Outcome<DefId> {
        let (name, old_name) = match self.store.term(record.name) {
            // An anonymous def in a loop or a multiclass needs a number each time it is reached.
            Term::AnonymousName(name)
                if record.anonymous && self.store.def_named(name).is_some() =>
            {
                (self.store.symbols.next_anonymous(), record.name)
            }
            Term::AnonymousName(name) | Term::Str { text: name, .. } => (name, Val::UNSET),
            _ => (Symbol::EMPTY, Val::UNSET),
        };
        let def = self.final_pass(record, name, old_name)?;
        // A conversion that runs out of memory leaves its value open.
        self.check_resolved(def).map_err(|failed| self.audit().err().unwrap_or(failed))?;
        self.publish(def)?;
        self.run_record_checks(def)?;
        Ok(def)
    }

    /// Resolves references among the fields, and those to other records that had to wait.
    pub(super) fn final_pass(
        &mut self,
        body: RecordBody,
        name: Symbol,
        old_name: Val,
    ) -> Outcome<DefId> {
        let ty = self.store.type_with_parents(body.parents);
        let settled = !body.name.is_open()
            && body.checks.is_empty()
            && OpenSlots::default().next(&body.row).is_none();
        let def = self.store.defs.push(Def { name, ty, body });
        if !settled {
            self.with_fields(def, old_name, |this, pass| this.resolve_def(def, pass))?;
        }
        Ok(def)
    }

    /// Works in place, because fields see each other's new values.
    fn resolve_def(&mut self, def: DefId, pass: &Pass<'_>) -> Outcome<()> {
        let name = self.resolve(self.store.defs[def].body.name, pass).and_then(|name| {
            let unresolved = || format!("the name `{}` is not fully resolved", self.show(name));
            name.as_text().ok_or_else(unresolved).or_else(|message| self.refuse(message))
        });
        self.store.defs[def].name = name.map_err(|failed| self.blame_def(failed, def, None))?;

        let layout = self.store.defs[def].body.layout;
        let mut open = OpenSlots::default();
        while let Some(slot) = open.next(&self.store.defs[def].body.row) {
            let resolved =
                self.resolve_field(self.store.defs[def].body.row[slot], layout, slot, pass);
            self.store.defs[def].body.row[slot] =
                resolved.map_err(|failed| self.blame_def(failed, def, Some(slot)))?;
        }
        for index in 0..self.store.defs[def].body.checks.len() {
            let resolved = self.resolve_check(self.store.defs[def].body.checks[index], pass);
            self.store.defs[def].body.checks[index] =
                resolved.map_err(|failed| self.blame_def(failed, def, None))?;
        }
        Ok(())
    }

    #[cold]
    fn blame_def(&mut self, failed: Failed, def: DefId, slot: Option<usize>) -> Failed {
        self.blame(failed, &self.store.defs[def].body.clone(), slot)
    }

    /// Enters the def in the table of names.
    pub(super) fn publish(&mut self, def: DefId) -> Outcome<()> {
        let Def { name, ref body, .. } = self.store.defs[def];
        let earlier = self.store.def_named(name).map(|earlier| &self.store.defs[earlier].body);
        let Some(other) = earlier.map(|earlier| earlier.span).or(self.tables.waiting_place(name))
        else {
            self.store.def_by_name.set(name, Some(def));
            self.store.published.push(def);
            return Ok(());
        };
        let message = format!("`{}` is defined twice", self.store.symbols.show(name));
        let error = self.store.with_defms(Diagnostic::error(message).at(body.span), body);
        let error = error.label(other, "the other definition");
        let error =
            earlier.into_iter().fold(error, |error, earlier| self.store.with_defms(error, earlier));
        Err(self.fail(error))
    }

    fn check_resolved(&mut self, def: DefId) -> Outcome<()> {
        let store = &self.store;
        let Def { name, body, .. } = &store.defs[def];
        // A bit may go on referring to a field: that is how an encoding names its operands.
        let is_operand = |bit: Val| match store.term(bit) {
            Term::BitOf { of, .. } => {
                matches!(store.term(of), Term::Var { name, .. } if store.layouts.slot(body.layout, name).is_some())
            }
            term => !bit.is_open() || matches!(term, Term::Var { .. }),
        };
        let is_encoding = |value| match store.term(value) {
            Term::Bits(bits, _) => store.items(bits).iter().copied().all(is_operand),
            _ => false,
        };
        let mut slots = OpenSlots::default();
        let open = std::iter::from_fn(|| slots.next(&body.row));
        let mut open = open.map(|slot| (store.layouts.fields(body.layout)[slot], body.row[slot]));
        let Some((field, value)) =
            open.find(|&(field, value)| !field.lenient && !is_encoding(value))
        else {
            return Ok(());
        };
        let (record, field_name) = (store.symbols.show(*name), store.symbols.show(field.name));
        let error =
            Diagnostic::error(format!("the field `{field_name}` of `{record}` cannot be resolved"))
                .at(body.span)
                .label(
                    store.field_expression(body, field.name),
                    format!("this leaves `{}`", self.show(value)),
                );
        let error = self.why_stuck(value, body).into_iter().fold(error, Diagnostic::help);
        Err(self.fail(store.with_defms(error, body)))
    }

    /// Follows open operands down to the first one that is stuck by itself.
    fn why_stuck(&self, mut value: Val, record: &RecordBody) -> Option<String> {
        let store = &self.store;
        loop {
            let term = store.term(value);
            let operands = match term {
                Term::Bits(run, _)
                | Term::List(run, ..)
                | Term::Dag(run, ..)
                | Term::Cond(run)
                | Term::Instance(_, run) => store.items(run).to_vec(),
                // The bodies of these have variables of their own.
                Term::Foldl(parts) => vec![store.item(parts, 1)],
                Term::Ternary(Operator::Foreach | Operator::Filter, _, list, _) => vec![list],
                Term::Ternary(Operator::If, condition, ..) => vec![condition],
                Term::BitOf { of: a, .. }
                | Term::FieldOf { of: a, .. }
                | Term::Unary(_, a)
                | Term::Query(.., a) => vec![a],
                Term::Binary(_, a, b) => vec![a, b],
                Term::Ternary(_, a, b, c) => vec![a, b, c],
                _ => vec![],
            };
            if let Some(&open) = operands.iter().find(|operand| operand.is_open()) {
                value = open;
                continue;
            }
            let shown = self.show(value);
            return Some(match term {
                Term::Var { name, .. } if store.field_value(record, name)? == Val::UNSET => {
                    format!("`{shown}` is not set")
                }
                Term::Var { .. } => format!("`{shown}` depends on itself"),
                _ if operands.contains(&Val::UNSET) => format!("`?` has no value in `{shown}`"),
                Term::Unary(Operator::Cast, a) => {
                    format!(
                        "`{}` does not fit in `{}`",
                        self.show(a),
                        self.show_type(store.type_of(value))
                    )
                }
                Term::Binary(Operator::Element | Operator::Slice, list, _) => {
                    format!(
                        "an index is outside the list, whose length is {}",
                        store.as_list(list)?.len()
                    )
                }
                _ => format!("`{shown}` has no value"),
            });
        }
    }

    pub(super) fn resolve_check(&mut self, check: Check, pass: &Pass<'_>) -> Outcome<Check> {
        let condition =
            check.condition.map(|condition| self.resolve(condition, pass)).transpose()?;
        Ok(Check { condition, message: self.resolve(check.message, pass)?, ..check })
    }

    /// Reports every assertion that fails. Only the last unwinds, to gather the chain around it.
    pub(super) fn run_record_checks(&mut self, def: DefId) -> Outcome<()> {
        let checks = std::mem::take(&mut self.store.defs[def].body.checks);
        let mut last_error = None;
        for check in checks {
            let Some(said) = self.verdict(check) else { continue };
            self.spend_on(check)?;
            if said.severity() != Severity::Error {
                self.report(said);
                continue;
            }
            let Def { name, body, .. } = &self.store.defs[def];
            let error = said.label(body.span, format!("in `{}`", self.store.symbols.show(*name)));
            if let Some(earlier) = last_error.replace(self.store.with_defms(error, body)) {
                self.report(earlier);
            }
        }
        last_error.map_or(Ok(()), |error| Err(self.fail(error)))
    }

    /// Runs a check that is in no record, so that this is its final pass.
    pub(super) fn run_check(&mut self, check: Check) -> Outcome<()> {
        let epoch = self.epoch.advance();
        let check = self
            .with_bindings(&[], Subject::Nothing, |this, pass| {
                this.resolve_check(check, &pass.into_final(epoch))
            })
            .map_err(|failed| self.place(failed, check.span))?;
        match self.verdict(check) {
            Some(error) if error.severity() == Severity::Error => return Err(self.fail(error)),
            Some(note) => self.report(note),
            None => return Ok(()),
        }
        self.spend_on(check)
    }

    /// Counts the work of wording what a check said.
    fn spend_on(&mut self, check: Check) -> Outcome<()> {
        let length = check.message.as_text().map_or(0, |text| self.store.symbols.get(text).len());
        self.spend(16 + length / 8).map_err(|failed| self.place(failed, check.span))
    }

    fn verdict(&self, check: Check) -> Option<Diagnostic> {
        let text = check.message.as_text().map(|text| self.store.symbols.show(text));
        let diagnostic =
            match check.condition.map(|condition| (condition, self.store.as_int(condition))) {
                Some((_, Some(0))) => {
                    let text = text.unwrap_or_else(|| self.show(check.message).into());
                    Diagnostic::error(format!("assertion failed: {text:.10000}"))
                }
                Some((_, Some(_))) => return None,
                Some((condition, None)) => Diagnostic::error(format!(
                    "the condition `{}` is not a bit, bits or int",
                    self.show(condition)
                )),
                None => match text {
                    Some(text) => Diagnostic::new(Severity::Note, text),
                    None => Diagnostic::error(format!(
                        "`dump` needs a string, not `{}`",
                        self.show(check.message)
                    ))
                    .help("`!repr` makes a string of any value"),
                },
            };
        Some(diagnostic.at(check.span))
    }
}
