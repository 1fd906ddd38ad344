//! The exact integers of expressions, where they are not known. Each is a signed term that is as wide
//! as it needs to be. Where the runtime would stop the rule, as on an overflow, nothing is built, so
//! the proof goes on with the other values.

use tblgen_runtime::meaning::IBig;
use tblgen_runtime::rules::{Datum, EvalError, Operator};

use super::path::{Flow, Held, Item, Path, Stop};
use super::term::Term;

/// The greatest amount that `shl` takes.
const MAX_SHIFT: i128 = i128::BITS as i128 - 2;

impl<'r> Path<'_, 'r> {
    /// The signed term that an integer is.
    pub(super) fn integer_term(&mut self, item: &Item<'_>) -> Flow<Term> {
        match *item {
            Datum::Int(int) => {
                let width = i128::BITS + 1 - int.max(!int).leading_zeros();
                Ok(self.terms.int(width, int))
            }
            Datum::Value(Held::Int(term)) => Ok(term),
            _ => Err(EvalError::Refused("an operand is not an integer").into()),
        }
    }

    /// The integer that a signed term is.
    pub(super) fn integer(&mut self, term: Term) -> Flow<Item<'r>> {
        let mut term = self.terms.trimmed(term);
        if self.terms.width(term) > i128::BITS {
            let low = self.terms.extract(term, 0, i128::BITS);
            let back = self.terms.sext(low, self.terms.width(term));
            let fits = self.terms.equal(term, back);
            self.assume(fits)?;
            term = low;
        }
        let known = self.terms.signed_value(term).and_then(|int| int.try_into().ok());
        Ok(known.map_or(Datum::Value(Held::Int(term)), Datum::Int))
    }

    pub(super) fn unsigned_integer(&mut self, term: Term) -> Flow<Item<'r>> {
        let signed = self.terms.zext(term, self.terms.width(term) + 1);
        self.integer(signed)
    }

    pub(super) fn condition(&self, term: Term) -> Item<'r> {
        let known = self.terms.value(term).map(|value| Datum::Bool(!value.is_zero()));
        known.unwrap_or(Datum::Value(Held::Test(term)))
    }

    pub(super) fn condition_term(&mut self, item: &Item<'_>) -> Term {
        match *item {
            Datum::Value(Held::Test(term)) => term,
            _ => self.terms.truth(*item == Datum::Bool(true)),
        }
    }

    /// Both in one width, which has `extra` bits more than either needs.
    fn aligned(&mut self, [a, b]: [Term; 2], extra: u32) -> [Term; 2] {
        let width = self.terms.width(a).max(self.terms.width(b)) + extra;
        [a, b].map(|term| self.terms.sext(term, width))
    }

    fn at_most(&mut self, a: Term, b: Term) -> Term {
        let [a, b] = self.aligned([a, b], 0);
        let greater = self.terms.less(b, a);
        self.terms.not(greater)
    }

    fn is_at_least(&mut self, term: Term, least: i128) -> Flow<Term> {
        let least = self.integer_term(&Datum::Int(least))?;
        Ok(self.at_most(least, term))
    }

    pub(super) fn on_one_integer(&mut self, operator: Operator, a: Term) -> Flow<Item<'r>> {
        if operator == Operator::LowestBit {
            let [a, _] = self.aligned([a, a], 1);
            let negated = self.terms.negated(a);
            let lowest = self.terms.and(a, negated);
            return self.unsigned_integer(lowest);
        }
        let is_positive = self.is_at_least(a, 1)?;
        self.assume(is_positive)?;
        let mut log = self.terms.int(u8::BITS, 0);
        for position in 1..self.terms.width(a) - 1 {
            let (bit, here) =
                (self.terms.extract(a, position, 1), self.terms.int(u8::BITS, position.into()));
            log = self.terms.ite(bit, here, log);
        }
        self.integer(log)
    }

    pub(super) fn on_integers(&mut self, operator: Operator, both: [Term; 2]) -> Flow<Item<'r>> {
        use Operator as Op;
        let extra = match operator {
            Op::Add | Op::Sub => 1,
            Op::Mul => self.terms.width(both[0]).min(self.terms.width(both[1])),
            Op::Shl => self
                .terms
                .range(both[1])
                .1
                .clamp(IBig::ZERO, MAX_SHIFT.into())
                .try_into()
                .unwrap_or_default(),
            _ => 0,
        };
        let [a, b] = self.aligned(both, extra);
        let terms = &mut *self.terms;
        let result = match operator {
            Op::Eq | Op::Lt | Op::Gt | Op::Le | Op::Ge => {
                let holds = match operator {
                    Op::Eq => terms.equal(a, b),
                    Op::Lt => terms.less(a, b),
                    Op::Gt => terms.less(b, a),
                    Op::Le => self.at_most(a, b),
                    _ => self.at_most(b, a),
                };
                return Ok(self.condition(holds));
            }
            Op::Add => terms.add(a, b),
            Op::Sub => terms.sub(a, b),
            Op::Mul => terms.mul(a, b),
            Op::BitAnd => terms.and(a, b),
            Op::BitOr => terms.or(a, b),
            Op::BitXor => terms.xor(a, b),
            Op::Min | Op::Max => {
                let less = terms.less(a, b);
                if operator == Op::Min { terms.ite(less, a, b) } else { terms.ite(less, b, a) }
            }
            Op::Shl | Op::Shr => return self.shifted(operator, a, both[1]),
            Op::Div | Op::Rem => return self.divided(operator, a, b),
            _ => return Err(EvalError::Refused("an operand is not a value").into()),
        };
        self.integer(result)
    }

    fn shifted(&mut self, operator: Operator, a: Term, by: Term) -> Flow<Item<'r>> {
        let limit = if operator == Operator::Shl { MAX_SHIFT } else { u32::MAX.into() };
        let (is_natural, is_too_far) = (self.is_at_least(by, 0)?, self.is_at_least(by, limit + 1)?);
        let is_proper = self.terms.and_not(is_natural, is_too_far);
        self.assume(is_proper)?;
        let by = self.terms.extract(by, 0, self.terms.width(by).min(limit.ilog2() + 1));
        let result = match operator {
            Operator::Shl => self.terms.shl(a, by),
            _ => self.terms.ashr(a, by),
        };
        self.integer(result)
    }

    /// For a negative a, the quotient is ~(~a / b), and the remainder b - 1 - ~a % b.
    fn divided(&mut self, operator: Operator, a: Term, b: Term) -> Flow<Item<'r>> {
        let is_positive = self.is_at_least(b, 1)?;
        if !self.decide(is_positive)? {
            return Err(Stop::Unknown("it may divide an integer by less than 1".to_owned()));
        }
        let terms = &mut *self.terms;
        let (width, is_negative) = (terms.width(a), terms.sign(a));
        let log = terms.value(b).and_then(|by| by.trailing_zeros().filter(|&n| (by >> n).is_one()));
        let result = if let Some(log) = log {
            let log = terms.int(u32::BITS, log as i128);
            if operator == Operator::Div { terms.ashr(a, log) } else { terms.rem(a, b) }
        } else {
            let flip = terms.spread(is_negative, width);
            let natural = terms.xor(a, flip);
            let (part, offset) = match operator {
                Operator::Div => (terms.div(natural, b), terms.int(width, 0)),
                _ => (terms.rem(natural, b), terms.and(flip, b)),
            };
            let flipped = terms.xor(part, flip);
            terms.add(flipped, offset)
        };
        self.integer(result)
    }
}
