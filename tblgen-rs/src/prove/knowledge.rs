//! What a rule asks about a value, beyond the instruction that makes it.

use tblgen_runtime::rules::{Datum, Operator};

use super::graph::{Graph, LineId, ValueId, as_item};
use super::path::{Flow, Held, Item, Mode, Path, Stop};
use super::term::Term;

impl<'r> Path<'_, 'r> {
    pub(super) fn answered(
        &self,
        value: ValueId,
        operator: Operator,
        arg: Option<&Item<'r>>,
    ) -> Option<Item<'r>> {
        let mut answers = self.graph[value].answers.iter();
        answers.find(|each| each.0 == operator && each.1.as_ref() == arg).map(|each| each.2.clone())
    }

    /// What `operator` says of `value`, if it is one that asks what is known about the program.
    pub(super) fn ask_about(
        &mut self,
        value: ValueId,
        operator: Operator,
        args: &[Item<'r>],
    ) -> Flow<Option<Item<'r>>> {
        use Operator as Op;
        if self.mode == Mode::Meaning {
            return Ok(None);
        } else if let Some(answer) = self.answered(value, operator, args.first()) {
            return Ok(Some(answer));
        }
        let source = self.original(value);
        let is_open = self.graph[source].line.is_none() && !self.graph[source].ty.is_vector();
        let answer = match (operator, args) {
            (Op::IsConstant, [])
                if is_open && self.may_grow().and_then(|()| self.choose(2))? == 0 =>
            {
                self.graph.value_mut(source).answers.push((operator, None, Datum::Bool(false)));
                Datum::Bool(false)
            }
            (Op::IsConstant, []) => Datum::Bool(self.constant(value)?.is_some()),
            (Op::ConstantOf, []) => self.constant(value)?.ok_or(Stop::Refuses)?,
            (Op::WholeOf | Op::PieceIndex, []) => {
                let (whole, index) = self.piece_of(value)?;
                let both = [(Op::WholeOf, None, whole), (Op::PieceIndex, None, Datum::Int(index))];
                self.graph.value_mut(value).answers.extend(both);
                return Ok(self.answered(value, operator, None));
            }
            (Op::MadeWith, &[Datum::Flag(flag)])
                if self.graph[value].line == Some(LineId::ROOT) =>
            {
                Datum::Bool(self.has_flag(flag)?)
            }
            (Op::MadeWith, &[Datum::Flag(flag)]) => {
                self.may_grow()?;
                let has_it = self.choose(2)? == 1;
                if has_it {
                    self.graph.set_flag(value, flag);
                }
                Datum::Bool(has_it)
            }
            (Op::UseCount | Op::ReadAsSigned | Op::ReadAsUnsigned, [])
            | (Op::KnownZeros | Op::KnownOnes, [])
            | (Op::LeadingZeros | Op::SignBits | Op::TrailingZeros, [_]) => {
                self.may_grow()?;
                self.analysis(value, operator, args.first())?
            }
            _ => return Ok(None),
        };
        self.graph.value_mut(value).answers.push((operator, args.first().cloned(), answer.clone()));
        Ok(Some(answer))
    }

    fn piece_of(&mut self, value: ValueId) -> Flow<(Item<'r>, i128)> {
        let unmerge = self.cx.generic("G_UNMERGE_VALUES");
        if self.graph[value].line.is_none() && self.may_grow().and_then(|()| self.choose(2))? == 1 {
            self.produce(value, unmerge, true)?.ok_or(Stop::Impossible)?;
        }
        let line = self.graph[value].line.map(|line| &self.graph[line]);
        let whole = line.filter(|line| line.opcode == unmerge).and_then(|line| line.inputs.first());
        let piece = whole.cloned().zip(self.graph.position(value).map(|index| index as i128));
        Ok(piece.unwrap_or((as_item(value), 0)))
    }

    /// The condition that something reads this result of the root.
    pub(super) fn is_used(&mut self, graph: &Graph<'r>, value: ValueId) -> Term {
        let count = graph[value].answers.iter().find(|each| each.0 == Operator::UseCount);
        match count {
            Some(&(_, _, Datum::Value(Held::Int(count)))) => self.terms.any(count),
            _ => self.terms.truth(true),
        }
    }

    /// What an analysis may say: anything that is true of the value. It need not say all of that.
    fn analysis(
        &mut self,
        value: ValueId,
        operator: Operator,
        arg: Option<&Item<'r>>,
    ) -> Flow<Item<'r>> {
        use Operator as Op;
        let ty = self.graph[value].ty;
        let (size, guard) = (ty.element().size(), self.guard);
        let width = match operator {
            Op::KnownZeros | Op::KnownOnes => size.min(i128::BITS - 1),
            Op::UseCount => u32::BITS,
            _ => 1,
        };
        let said = self.variable(width);
        match operator {
            Op::UseCount => return self.unsigned_integer(said),
            Op::ReadAsSigned | Op::ReadAsUnsigned => return Ok(self.condition(said)),
            _ => self.guard = self.terms.truth(true),
        }
        let known = self.graph.stand_ins.iter().find(|each| each.0 == value).map(|each| each.1);
        let whole = known.unwrap_or_else(|| self.variable(ty.size()));
        self.graph.stand_ins.extend(known.is_none().then_some((value, whole)));
        let spare =
            arg.map(|count| self.apply(Op::Sub, vec![Datum::Int(size.into()), count.clone()]));
        let spare = spare.transpose()?.map(|spare| self.integer_term(&spare)).transpose()?;
        for index in 0..u32::from(ty.element_count()) {
            let terms = &mut *self.terms;
            let element = terms.extract(whole, index * size, size);
            let holds = if let Some(spare) = spare {
                let (sign, zero) = (terms.sign(element), terms.int(size, 0));
                let (moved, wanted) = match operator {
                    Op::LeadingZeros => (terms.lshr(element, spare), zero),
                    Op::SignBits => (terms.ashr(element, spare), terms.spread(sign, size)),
                    _ => (terms.shl(element, spare), zero),
                };
                let (is_so, is_too_many) = (terms.equal(moved, wanted), terms.sign(spare));
                let is_true = terms.and_not(is_so, is_too_many);
                terms.implies(said, is_true)
            } else {
                let low = terms.extract(element, 0, width);
                let others = if operator == Op::KnownZeros { low } else { terms.not(low) };
                let wrong = terms.and(said, others);
                terms.equals(wrong, 0)
            };
            self.assume(holds)?;
        }
        // What knows of more bits knows of fewer.
        for (asked, earlier, answer) in self.graph[value].answers.clone() {
            if let (true, Some(Datum::Int(m)), Some(Datum::Int(n))) =
                (asked == operator, earlier, arg)
            {
                let other = self.condition_term(&answer);
                let (more, fewer) = if m < *n { (said, other) } else { (other, said) };
                let follows = self.terms.implies(more, fewer);
                self.assume(follows)?;
            }
        }
        self.guard = guard;
        if arg.is_some() { Ok(self.condition(said)) } else { self.unsigned_integer(said) }
    }
}
