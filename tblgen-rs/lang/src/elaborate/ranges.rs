//! Ranges of bits, slices of lists, and what `foreach` runs over.

use std::ops::RangeInclusive;

use crate::Span;
use crate::eval::{Evaluator, Outcome};
use crate::limits::Limit;
use crate::store::{Type, Val};
use crate::syntax::ast::{Domain, Expr, RangePiece};
use crate::syntax::operator::Operator;

impl Evaluator {
    /// The numbers in `pieces`, as written. `first` is the first one's start, if it is evaluated.
    fn numbers(
        &mut self,
        pieces: &[RangePiece],
        mut first: Option<Val>,
        limit: Limit,
    ) -> Outcome<Vec<i64>> {
        let mut numbers = Vec::new();
        for piece in pieces {
            let start = first.take().map_or_else(|| self.value(&piece.first, None), Ok)?;
            let start = self.bound(start, piece.first.span)?;
            let end = match &piece.last {
                Some(last) => self.value(last, None).and_then(|end| self.bound(end, last.span))?,
                None => start,
            };
            let count = numbers.len().saturating_add(start.abs_diff(end) as usize) + 1;
            self.within(limit, count).map_err(|failed| self.place(failed, piece_span(piece)))?;
            match start <= end {
                true => numbers.extend(start..=end),
                false => numbers.extend(RangeInclusive::new(end, start).rev()),
            }
        }
        self.spend(numbers.len() / 4).map(|()| numbers)
    }

    fn bound(&mut self, value: Val, span: Span) -> Outcome<i64> {
        match self.store.as_exact_int(value) {
            Some(..0) => self.refuse_at(span, "a range cannot hold a negative number"),
            Some(bound) => Ok(bound),
            None => self.refuse_at(
                span,
                format!("expected an integer that is known here, found `{}`", self.show(value)),
            ),
        }
    }

    /// The bits that `pieces` name, from the last written to the first.
    pub(super) fn bit_indices(&mut self, pieces: &[RangePiece]) -> Outcome<Vec<u32>> {
        let numbers = self.numbers(pieces, None, Limit::BitsWidth)?;
        match numbers.iter().find(|&&bit| bit >= Limit::BitsWidth.max() as i64) {
            Some(bit) => {
                self.refuse_at(piece_span(&pieces[0]), format!("no value has a bit {bit}"))
            }
            None => Ok(numbers.iter().rev().map(|&bit| bit as u32).collect()),
        }
    }

    pub(super) fn bit_range(&mut self, base: Val, pieces: &[RangePiece]) -> Outcome {
        let indices = self.bit_indices(pieces)?;
        let ty = self.store.type_of(base);
        let Some(width) =
            self.store.types.width(ty).or(self.store.as_exact_int(base).map(|_| i64::BITS))
        else {
            return self.expected(piece_span(&pieces[0]), "bits or a known integer before `{`", ty);
        };
        if let Some(index) = indices.iter().find(|&&index| index >= width) {
            return self.refuse_at(
                piece_span(&pieces[0]),
                format!("`{}` has {width} bits, so no bit {index}", self.show(base)),
            );
        }
        let bits =
            indices.iter().map(|&index| self.bit_of(base, index)).collect::<Outcome<Vec<_>>>()?;
        Ok(self.store.bits(&bits))
    }

    pub(super) fn slice(&mut self, list: Val, pieces: &[RangePiece], has_comma: bool) -> Outcome {
        let ty = self.store.type_of(list);
        let Some(element) = self.store.types.element(ty) else {
            return self.expected(piece_span(&pieces[0]), "a list before `[`", ty);
        };
        // Runs of single indices become one list each, between the pieces that are lists.
        let (mut singles, mut lists) = (Vec::new(), Vec::new());
        for piece in pieces {
            let index = self.slice_piece(piece)?;
            match self.store.type_of(index) {
                Type::INT if !has_comma => {
                    return self.binary(Operator::Element, list, index, element);
                }
                Type::INT => singles.push(index),
                Type::INT_LIST => {
                    self.flush_indices(&mut singles, &mut lists)?;
                    lists.push(index);
                }
                other => return self.expected(piece.first.span, "`int` or `list<int>`", other),
            }
        }
        self.flush_indices(&mut singles, &mut lists)?;
        let join = |all, &more| self.binary(Operator::ListConcat, all, more, Type::INT_LIST);
        let indices = lists[1..].iter().try_fold(lists[0], join)?;
        self.binary(Operator::Slice, list, indices, ty)
    }

    fn flush_indices(&mut self, singles: &mut Vec<Val>, lists: &mut Vec<Val>) -> Outcome<()> {
        if !singles.is_empty() {
            lists.push(self.list(Type::INT_LIST, &std::mem::take(singles))?);
        }
        Ok(())
    }

    fn slice_piece(&mut self, piece: &RangePiece) -> Outcome {
        let Some(last) = &piece.last else { return self.value(&piece.first, None) };
        let (first, end) = (self.index(&piece.first)?, self.index(last)?);
        self.binary(Operator::Interval, first, end, Type::INT_LIST)
    }

    fn index(&mut self, expr: &Expr) -> Outcome {
        match self.typed_value(expr, None)? {
            (index, Type::INT) => Ok(index),
            (_, other) => self.expected_type(expr.span, Type::INT, other),
        }
    }

    /// The list that a `foreach` runs over.
    pub(super) fn domain(&mut self, domain: &Domain) -> Outcome {
        let numbers = match domain {
            Domain::Ranges(pieces) => self.numbers(pieces, None, Limit::Elements)?,
            Domain::Piece(piece) => {
                let (first, ty) = self.typed_value(&piece.first, None)?;
                if piece.last.is_none() && self.store.types.element(ty).is_some() {
                    return Ok(first);
                }
                self.numbers(std::slice::from_ref(piece), Some(first), Limit::Elements)?
            }
        };
        let items: Vec<Val> = numbers.into_iter().map(|number| self.store.int(number)).collect();
        self.list(Type::INT_LIST, &items)
    }
}

fn piece_span(piece: &RangePiece) -> Span {
    piece.last.as_ref().map_or(piece.first.span, |last| piece.first.span.to(last.span))
}
