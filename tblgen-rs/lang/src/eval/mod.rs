//! Substitution and folding: values in, records out. Nothing here sees syntax.
//!
//! Anonymous records are numbered as they are made, so the order of passes is part of the
//! language. The speed comes from making each pass cost only what it changes.

mod binary;
mod dags;
mod expand;
mod finish;
mod inherit;
mod instance;
mod pass;
mod regex;
mod ternary;
mod unary;
mod visit;

pub(crate) use expand::{Entry, Loop, Multiclass};
pub(crate) use pass::{Binding, Subject};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::elaborate::{Context, Names};
use crate::limits::Limit;
use crate::store::{Epoch, SlotCache, Store, Type, Val};
use crate::symbol::Symbol;
use crate::{Diagnostic, Severity, Sources, Span};

/// Says that an error is unwinding. The error itself waits in the evaluator, to gather its chain.
pub(crate) struct Failed(());

pub(crate) type Outcome<T = Val> = Result<T, Failed>;

#[derive(Default)]
pub(crate) struct Evaluator {
    pub(crate) store: Store,
    pub(crate) sources: Sources,
    pub(crate) context: Context,
    pub(crate) names: Names,
    pub(crate) tables: crate::toml::Tables,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) warn_on_unused_arguments: bool,
    /// Counts failures, whether or not they were worth a message.
    pub(crate) failures: usize,
    /// Set once a limit is hit. Nothing is evaluated after that.
    pub(crate) halted: bool,
    unwinding: Option<Diagnostic>,
    reported: FxHashSet<(Option<Span>, String)>,
    /// The size of the warnings and notes so far, shown or not.
    remark_bytes: usize,
    records_made: usize,
    epoch: Epoch,
    /// Counts the lookups that met a cycle. A result that saw one is not memoised.
    cycles_met: u32,
    depth: usize,
    steps: usize,
    /// The steps of the statements before this one.
    earlier_steps: usize,
    /// The step at which the limits are next checked.
    next_audit: usize,
    // Stacks that nested passes share, to spare allocations.
    scratch: Vec<Val>,
    bindings: Vec<Binding>,
    field_states: Vec<pass::Progress>,
    /// A buffer for the list that an operator is making.
    new_items: Vec<Val>,
    pub(crate) slots: SlotCache,
    regexes: FxHashMap<Symbol, regex::Compiled>,
}

impl Evaluator {
    pub(crate) fn new(warn_on_unused_arguments: bool) -> Self {
        Self { warn_on_unused_arguments, ..Self::default() }
    }

    #[cold]
    pub(crate) fn fail(&mut self, error: Diagnostic) -> Failed {
        self.unwinding = Some(error);
        Failed(())
    }

    #[cold]
    pub(crate) fn refuse<T>(&mut self, message: impl Into<String>) -> Outcome<T> {
        Err(self.fail(Diagnostic::error(message)))
    }

    #[cold]
    pub(crate) fn refuse_at<T>(&mut self, span: Span, message: impl Into<String>) -> Outcome<T> {
        Err(self.fail(Diagnostic::error(message).at(span)))
    }

    /// Fails because of an error that is already reported.
    #[cold]
    pub(crate) fn fail_again(&mut self) -> Failed {
        self.unwinding = None;
        Failed(())
    }

    #[cold]
    pub(crate) fn exceed(&mut self, limit: Limit) -> Failed {
        if std::mem::replace(&mut self.halted, true) {
            return self.fail_again();
        }
        self.fail(limit.error())
    }

    /// Adds to the error that is unwinding.
    #[cold]
    pub(crate) fn amend(
        &mut self,
        failed: Failed,
        change: impl FnOnce(&Self, Diagnostic) -> Diagnostic,
    ) -> Failed {
        self.unwinding = self.unwinding.take().map(|error| change(self, error));
        failed
    }

    /// Gives the error that is unwinding a place, unless it has one.
    #[cold]
    pub(crate) fn place(&mut self, failed: Failed, span: Span) -> Failed {
        self.amend(failed, |_, error| error.or_at(span))
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.unwinding.as_ref().is_none_or(|error| error.span().is_some())
    }

    /// Whether the error that is unwinding blames one of `spans` as a whole.
    pub(crate) fn is_placed_on(&self, mut spans: impl Iterator<Item = Span>) -> bool {
        let place = self.unwinding.as_ref().and_then(Diagnostic::span);
        spans.any(|span| Some(span) == place)
    }

    /// Runs `work`, and reports its error so that evaluation can go on.
    pub(crate) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        if self.halted {
            self.failures += 1;
            return None;
        }
        let heights =
            (self.scratch.len(), self.bindings.len(), self.field_states.len(), self.depth);
        let result = work(self).ok();
        if result.is_none() {
            self.scratch.truncate(heights.0);
            self.bindings.truncate(heights.1);
            self.field_states.truncate(heights.2);
            self.depth = heights.3;
            self.failures += 1;
            if let Some(error) = self.unwinding.take() {
                self.report(error);
            }
        }
        result
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if diagnostic.severity() != Severity::Error {
            return self.remark(diagnostic);
        }
        self.failures += 1;
        // A wrong `let` around many defs is one mistake.
        if !self.reported.insert((diagnostic.span(), diagnostic.message().to_owned())) {
            return;
        }
        self.diagnostics.push(diagnostic);
        if self.reported.len() == Limit::Errors.max() && !self.halted {
            self.halted = true;
            self.diagnostics.push(Limit::Errors.error().help("the rest was not read"));
        }
    }

    pub(crate) fn was_reported(&self, span: Option<Span>, message: &str) -> bool {
        self.reported.contains(&(span, message.to_owned()))
    }

    /// Too many warnings and notes are no reason to refuse the input, only to stop showing them.
    fn remark(&mut self, diagnostic: Diagnostic) {
        const BYTES_PER_SNIPPET: usize = 256;
        let most = Limit::RemarkBytes.max();
        let had_room = self.remark_bytes <= most;
        self.remark_bytes += BYTES_PER_SNIPPET + diagnostic.message().len();
        if self.remark_bytes <= most {
            self.diagnostics.push(diagnostic);
        } else if had_room {
            let last = Diagnostic::warning(Limit::RemarkBytes.error().message());
            let last = last.help("this one and the rest are not shown");
            self.diagnostics.push(diagnostic.span().into_iter().fold(last, Diagnostic::at));
        }
    }

    /// Counts work against the limits.
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps += steps;
        if self.steps >= self.next_audit { self.audit() } else { Ok(()) }
    }

    #[cold]
    fn audit(&mut self) -> Outcome<()> {
        const STEPS_BETWEEN_AUDITS: usize = 2048;
        self.steps += 2 * std::mem::take(&mut self.store.conversions);
        self.next_audit = self.steps + STEPS_BETWEEN_AUDITS;
        self.within(Limit::Steps, self.steps)?;
        self.within(Limit::AllSteps, self.earlier_steps + self.steps)?;
        self.within(Limit::Memory, self.store.bytes())
    }

    /// Gives the next statement its own allowance of steps.
    pub(crate) fn renew_steps(&mut self) {
        self.earlier_steps += self.steps;
        self.next_audit = self.next_audit.saturating_sub(std::mem::take(&mut self.steps));
    }

    #[inline]
    pub(crate) fn within(&mut self, limit: Limit, amount: usize) -> Outcome<()> {
        if amount > limit.max() { Err(self.exceed(limit)) } else { Ok(()) }
    }

    /// Runs `work` one level of evaluation deeper.
    #[inline]
    pub(crate) fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.depth += 1;
        self.within(Limit::EvaluationDepth, self.depth)?;
        let result = work(self)?;
        self.depth -= 1;
        Ok(result)
    }

    /// A list, if it is within the limits.
    pub(crate) fn list(&mut self, ty: Type, items: &[Val]) -> Outcome {
        let list = self.store.list(ty, items);
        self.admit(list, items.len())
    }

    pub(crate) fn dag(&mut self, parts: &[Val]) -> Outcome {
        let dag = self.store.dag(parts);
        self.admit(dag, parts.len())
    }

    /// Checks a list or dag that was just made from `count` values.
    #[inline]
    fn admit(&mut self, value: Val, count: usize) -> Outcome {
        let extent = self.store.extent(value);
        self.within(Limit::Elements, extent.elements as usize)?;
        self.within(Limit::Nesting, extent.depth.into())?;
        self.spend(count / 4).map(|()| value)
    }

    pub(crate) fn text(&mut self, text: &[u8], code: bool) -> Outcome {
        self.admit_text(text.len())?;
        Ok(Val::text(self.store.symbols.intern(text), code))
    }

    /// Checks a string of `length` bytes before it is made.
    #[inline]
    fn admit_text(&mut self, length: usize) -> Outcome<()> {
        self.within(Limit::StringBytes, length)?;
        self.spend(length / 32)
    }

    /// A name for an anonymous `def` or `defm`.
    pub(crate) fn provisional_name(&mut self) -> Val {
        let name = self.store.symbols.next_anonymous();
        self.store.anonymous_name(name)
    }

    /// A value for a message, cut short if it is long.
    pub(crate) fn show(&self, value: Val) -> String {
        crate::output::brief_value(&self.store, value)
    }

    pub(crate) fn show_type(&self, ty: Type) -> String {
        crate::output::type_name(&self.store, ty)
    }
}
