//! The tables of each stage, indexed by opcode, and the lookups that a backend makes in them.

use alloc::vec::Vec;

use super::host::NoProgram;
use super::{Datum, EvalError, Evaluator, Expr, Function, Query, Rule, Test};
use crate::{FeatureId, OpcodeId, RegBankId, RegClassId, Ty};

/// A list for each opcode that has one, sorted by opcode.
type Index<'a, T> = &'a [(OpcodeId, &'a [&'a T])];

#[inline]
fn look_up<'a, T>(index: Index<'a, T>, opcode: OpcodeId) -> &'a [&'a T] {
    index.binary_search_by_key(&opcode, |entry| entry.0).map_or(&[], |at| index[at].1)
}

/// A legality step or a bank rule: an action, and when it applies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<'a, A> {
    /// What to do.
    pub action: A,
    /// The features without which it is off.
    pub requires: &'a [FeatureId],
    /// For each type index, the tests of which that type must pass one, if there are any.
    pub types: &'a [&'a [Test<'a>]],
    /// What else must hold.
    pub when: &'a [Expr<'a>],
}

impl<'a, A: Copy> Row<'a, A> {
    /// A row that always applies.
    pub const fn new(action: A) -> Self {
        Self { action, requires: &[], types: &[], when: &[] }
    }

    setters! { requires: &'a [FeatureId], types: &'a [&'a [Test<'a>]], when: &'a [Expr<'a>] }

    /// Whether its features, types and conditions fit `query`.
    pub fn applies(&self, query: &Query<'_>) -> Result<bool, EvalError> {
        if !query.has_all(self.requires) {
            return Ok(false);
        }
        let mut host = NoProgram;
        let mut evaluator = Evaluator::new(query, &mut host);
        'types: for (index, tests) in self.types.iter().enumerate() {
            let Some(&ty) = query.types.get(index) else { return Ok(false) };
            for &test in *tests {
                if evaluator.passes(test, &Datum::Type(ty))? {
                    continue 'types;
                }
            }
            if !tests.is_empty() {
                return Ok(false);
            }
        }
        evaluator.all(self.when)
    }
}

/// Rows under one name. The first that applies wins.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table<'a, A> {
    /// Its name in the description.
    pub name: &'a str,
    /// Its rows.
    pub rows: &'a [Row<'a, A>],
}

impl<'a, A> Table<'a, A> {
    /// A table of these rows.
    pub const fn new(name: &'a str, rows: &'a [Row<'a, A>]) -> Self {
        Self { name, rows }
    }
}

/// A row, after the name of its table and its position there.
type Placed<'a, A> = (&'a str, usize, &'a Row<'a, A>);

/// The rows about `opcode`, in the order in which they are tried.
fn rows<'a, A>(
    index: Index<'a, Table<'a, A>>,
    opcode: OpcodeId,
) -> impl Iterator<Item = Placed<'a, A>> {
    let tables = look_up(index, opcode).iter();
    tables.flat_map(|table| table.rows.iter().enumerate().map(|(n, row)| (table.name, n, row)))
}

/// A table's answer, and the row that gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<'a, A> {
    /// The table's name.
    pub table: &'a str,
    /// The row's position in it, from 0.
    pub step: usize,
    /// What to do.
    pub action: A,
}

/// The first row that applies to `query` and of whose action `resolve` makes something. That is
/// asked second, as it may compute a type that only makes sense where the row applies.
fn decide<'a, A: Copy, B>(
    index: Index<'a, Table<'a, A>>,
    query: &Query<'_>,
    resolve: impl Fn(A) -> Result<Option<B>, EvalError>,
) -> Result<Option<Decision<'a, B>>, EvalError> {
    for table in look_up(index, query.opcode) {
        for (step, row) in table.rows.iter().enumerate() {
            if row.applies(query)?
                && let Some(action) = resolve(row.action)?
            {
                return Ok(Some(Decision { table: table.name, step, action }));
            }
        }
    }
    Ok(None)
}

/// What a legality step says. One that changes the type at an index applies only if that type is
/// not already as it asks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step<'a> {
    /// The instruction stays.
    Legal,
    /// A scalar has at least this many bits.
    MinScalar(u8, u32),
    /// A scalar has at most this many bits.
    MaxScalar(u8, u32),
    /// A scalar's size is a multiple of this.
    RoundUp(u8, u32),
    /// A vector has at most this many elements.
    MaxElements(u8, u16),
    /// The type is what this function makes of it.
    Change(TypeAction, u8, &'a Function<'a>),
    /// The first of these rules that matches replaces the instruction.
    Expand(&'a [&'a Rule<'a>]),
    /// Likewise, but if none matches, the steps after this one decide.
    Prefer(&'a [&'a Rule<'a>]),
    /// The instruction cannot be compiled, for this reason.
    Unsupported(&'a str),
}

/// How a step that computes a type gets there. See the [`Action`]s of these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum TypeAction {
    Widen,
    Narrow,
    MoreElements,
    FewerElements,
    Bitcast,
}

impl TypeAction {
    /// The action, if it leads from `from` to `to`.
    fn between(self, index: u8, from: Ty, to: Ty) -> Option<Action<'static>> {
        let (grows, shrinks) = (to.size() > from.size(), to.size() < from.size());
        let same_elements = from.element() == to.element();
        let resizes = from.element_count() == to.element_count()
            && from.address_space().or(to.address_space()).is_none();
        let (leads_there, action) = match self {
            Self::Widen => (resizes && grows, Action::Widen { index, to }),
            Self::Narrow => (resizes && shrinks && to.is_scalar(), Action::Narrow { index, to }),
            Self::MoreElements => {
                (same_elements && grows && from.is_vector(), Action::MoreElements { index, to })
            }
            Self::FewerElements => (same_elements && shrinks, Action::FewerElements { index, to }),
            Self::Bitcast => (to != from && !grows && !shrinks, Action::Bitcast { index, to }),
        };
        leads_there.then_some(action)
    }
}

/// What the legalizer must do to an instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Action<'a> {
    /// Nothing.
    Legal,
    /// Compute in `to`, whose elements are wider, wherever the type at `index` stands.
    Widen { index: u8, to: Ty },
    /// Compute in pieces of the narrower scalar `to`.
    Narrow { index: u8, to: Ty },
    /// Compute in the longer vector `to`.
    MoreElements { index: u8, to: Ty },
    /// Compute in `to`, which has the same size.
    Bitcast { index: u8, to: Ty },
    /// Compute in pieces of `to`, which is a shorter vector or the element.
    FewerElements { index: u8, to: Ty },
    /// Apply the first of these rules that matches.
    Expand(&'a [&'a Rule<'a>]),
    /// Give up, for this reason.
    Unsupported(&'a str),
}

impl<'a> Step<'a> {
    pub(super) fn action(self, query: &Query<'_>) -> Result<Option<Action<'a>>, EvalError> {
        let Self::Change(how, index, change) = self else { return Ok(self.fixed(query.types)) };
        let Some(&from) = query.types.get(usize::from(index)) else { return Ok(None) };
        match Evaluator::new(query, &mut NoProgram).call(change, [Datum::Type(from)])? {
            Datum::Type(to) => Ok(how.between(index, from, to)),
            _ => Err(EvalError::Malformed),
        }
    }

    /// The action of a step that computes nothing.
    fn fixed(self, types: &[Ty]) -> Option<Action<'a>> {
        let at = |index: u8| types.get(usize::from(index)).copied();
        let scalar_size = |index| at(index).filter(|ty| ty.is_scalar()).map(Ty::size);
        match self {
            Self::Legal => Some(Action::Legal),
            Self::MinScalar(index, size) => (scalar_size(index)? < size)
                .then_some(Action::Widen { index, to: Ty::scalar(size) }),
            Self::MaxScalar(index, size) => (scalar_size(index)? > size)
                .then_some(Action::Narrow { index, to: Ty::scalar(size) }),
            Self::RoundUp(index, unit) => {
                let size = scalar_size(index)?;
                let rounded = size.checked_next_multiple_of(unit)?;
                (rounded != size).then_some(Action::Widen { index, to: Ty::scalar(rounded) })
            }
            Self::MaxElements(index, count) => at(index)
                .filter(|ty| ty.element_count() > count)
                .map(|ty| Action::FewerElements { index, to: Ty::vector(count, ty) }),
            Self::Change(..) | Self::Prefer(_) => None,
            Self::Expand(rules) => Some(Action::Expand(rules)),
            Self::Unsupported(reason) => Some(Action::Unsupported(reason)),
        }
    }
}

/// A target's legality steps.
#[derive(Clone, Copy, Debug)]
pub struct Legality<'a>(Index<'a, Table<'a, Step<'a>>>);

impl<'a> Legality<'a> {
    /// The tables of each opcode, sorted by opcode.
    pub const fn new(index: Index<'a, Table<'a, Step<'a>>>) -> Self {
        Self(index)
    }

    #[doc(hidden)]
    pub fn rows(&self, opcode: OpcodeId) -> impl Iterator<Item = Placed<'a, Step<'a>>> + use<'a> {
        rows(self.0, opcode)
    }

    /// Whether any table is about `opcode`.
    pub fn has_steps(&self, opcode: OpcodeId) -> bool {
        !look_up(self.0, opcode).is_empty()
    }

    /// The name of the table that has the last step for `opcode`, and that step's position there.
    pub fn last_step(&self, opcode: OpcodeId) -> Option<(&'a str, usize)> {
        let mut tables = look_up(self.0, opcode).iter().rev();
        tables.find_map(|table| Some((table.name, table.rows.len().checked_sub(1)?)))
    }

    /// The rules to try before what [`decide`](Self::decide) says: those of the `Prefer` steps that
    /// apply and stand ahead of its step.
    pub fn preferred(&self, query: &Query<'_>) -> Result<Vec<&'a Rule<'a>>, EvalError> {
        let mut rows = look_up(self.0, query.opcode).iter().flat_map(|table| table.rows);
        let mut preferred = Vec::new();
        while rows.clone().any(|row| matches!(row.action, Step::Prefer(_)))
            && let Some(row) = rows.next()
        {
            match row.action {
                _ if !row.applies(query)? => {}
                Step::Prefer(rules) => preferred.extend(rules),
                step if step.action(query)?.is_some() => break,
                _ => {}
            }
        }
        Ok(preferred)
    }

    /// The features of each step that would call the instruction legal if they were on.
    pub fn legal_with(&self, query: &Query<'_>) -> Vec<&'a [FeatureId]> {
        let rows = look_up(self.0, query.opcode).iter().flat_map(|table| table.rows);
        let would_apply = |row: &&Row<'a, Step<'a>>| {
            matches!(row.action, Step::Legal) && row.requires(&[]).applies(query) == Ok(true)
        };
        rows.filter(would_apply).map(|row| row.requires).collect()
    }

    /// The first step that applies, if any does, apart from those that only prefer.
    pub fn decide(&self, query: &Query<'_>) -> Result<Option<Decision<'a, Action<'a>>>, EvalError> {
        decide(self.0, query, |step| step.action(query))
    }
}

/// What a bank rule says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BankAction<'a> {
    /// The banks of the results, and of the inputs that are values. The last bank of each list
    /// also serves any further operands.
    Map(&'a [RegBankId], &'a [RegBankId]),
    /// The first of these rules that matches replaces the instruction.
    Lower(&'a [&'a Rule<'a>]),
    /// Like `Map`, where some input has a placement.
    Place(&'a [RegBankId], &'a [Place<'a>]),
    /// The instruction cannot be compiled, for this reason.
    Unsupported(&'a str),
}

/// Where a bank rule wants an input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place<'a> {
    /// In this bank, which must be able to hold it.
    Bank(RegBankId),
    /// In this uniform bank. The program promises that all lanes agree.
    Promised(RegBankId),
    /// In this uniform bank. Where lanes disagree, the function builds a loop over their values.
    Looped(RegBankId, &'a Function<'a>),
}

impl Place<'_> {
    /// The bank that the input ends up in.
    pub fn bank(self) -> RegBankId {
        let (Self::Bank(bank) | Self::Promised(bank) | Self::Looped(bank, _)) = self;
        bank
    }
}

/// How the lane masks of a bank are put together.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LaneMerge<'a> {
    /// The bank.
    pub bank: RegBankId,
    /// Yields its second argument for the active lanes, and its first for the others.
    pub merge: &'a Function<'a>,
}

impl<'a> LaneMerge<'a> {
    /// The way to merge masks of `bank`.
    pub const fn new(bank: RegBankId, merge: &'a Function<'a>) -> Self {
        Self { bank, merge }
    }
}

/// A target's bank rules.
#[derive(Clone, Copy, Debug)]
pub struct BankRules<'a> {
    index: Index<'a, Table<'a, BankAction<'a>>>,
    merges: &'a [LaneMerge<'a>],
}

impl<'a> BankRules<'a> {
    /// The tables of each opcode, sorted by opcode.
    pub const fn new(index: Index<'a, Table<'a, BankAction<'a>>>) -> Self {
        Self { index, merges: &[] }
    }

    setters! { merges: &'a [LaneMerge<'a>] }

    #[doc(hidden)]
    pub fn rows(
        &self,
        opcode: OpcodeId,
    ) -> impl Iterator<Item = Placed<'a, BankAction<'a>>> + use<'a> {
        rows(self.index, opcode)
    }

    /// The function that merges two lane masks of `bank`, if there is one.
    pub fn merge(&self, bank: RegBankId) -> Option<&'a Function<'a>> {
        self.merges.iter().find(|merge| merge.bank == bank).map(|merge| merge.merge)
    }

    /// The first rule that applies, if any does.
    pub fn decide(
        &self,
        query: &Query<'_>,
    ) -> Result<Option<Decision<'a, BankAction<'a>>>, EvalError> {
        decide(self.index, query, |action| Ok(Some(action)))
    }
}

/// The rules of one stage, by the opcode at their root.
#[derive(Clone, Copy, Debug)]
pub struct RuleSet<'a>(Index<'a, Rule<'a>>);

impl<'a> RuleSet<'a> {
    /// The rules of each opcode, sorted by opcode.
    pub const fn new(index: Index<'a, Rule<'a>>) -> Self {
        Self(index)
    }

    /// The rules to try on an instruction, in order.
    pub fn rules(&self, opcode: impl Into<OpcodeId>) -> &'a [&'a Rule<'a>] {
        look_up(self.0, opcode.into())
    }
}

/// How a value gets from one bank to another.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CrossCopy<'a> {
    /// Where it is.
    pub from: RegBankId,
    /// Where it is wanted.
    pub to: RegBankId,
    /// The rules that select the `COPY`; none if it stays a `COPY`.
    pub rules: &'a [&'a Rule<'a>],
}

impl<'a> CrossCopy<'a> {
    /// A way from `from` to `to`.
    pub const fn new(from: RegBankId, to: RegBankId, rules: &'a [&'a Rule<'a>]) -> Self {
        Self { from, to, rules }
    }
}

/// How a value gets between a class of registers and that of their parts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PartCopy {
    /// The class of the parts.
    pub part: RegClassId,
    /// The class of the whole registers.
    pub whole: RegClassId,
}

impl PartCopy {
    /// A way between `part` and the lowest bits of `whole`.
    pub const fn new(part: RegClassId, whole: RegClassId) -> Self {
        Self { part, whole }
    }
}

/// A target's selection rules and cross-bank copies.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    rules: RuleSet<'a>,
    copies: &'a [CrossCopy<'a>],
    part_copies: &'a [PartCopy],
}

impl<'a> Selection<'a> {
    /// These rules and copies.
    pub const fn new(rules: RuleSet<'a>, copies: &'a [CrossCopy<'a>]) -> Self {
        Self { rules, copies, part_copies: &[] }
    }

    /// Sets the [`part_copies`](Self::part_copies).
    pub const fn with_part_copies(self, part_copies: &'a [PartCopy]) -> Self {
        Self { part_copies, ..self }
    }

    /// The copies between registers and their parts.
    pub fn part_copies(&self) -> &'a [PartCopy] {
        self.part_copies
    }

    /// The rules to try on an instruction, in order.
    pub fn rules(&self, opcode: impl Into<OpcodeId>) -> &'a [&'a Rule<'a>] {
        self.rules.rules(opcode)
    }

    /// The way from one bank to another, if there is one.
    pub fn copy(&self, from: RegBankId, to: RegBankId) -> Option<&'a CrossCopy<'a>> {
        self.copies.iter().find(|copy| copy.from == from && copy.to == to)
    }
}
