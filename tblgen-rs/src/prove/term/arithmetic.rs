//! Simplifies arithmetic. Each operation is done in the fewest bits that hold its result, so two
//! sides that compute the same number in different widths meet.

use super::rewrite::exact_log;
use super::{IBig, Op, Term, Terms, UBig, bit_length, wrapped};

/// The least and the greatest that a term can be, read as signed.
type Range = (IBig, IBig);

pub(super) fn signed_width((least, most): &Range) -> u32 {
    let digits = |int: &IBig| bit_length(&int.clone().max(!int).into_parts().1);
    digits(least).max(digits(most)) + 1
}

impl Terms {
    pub(in crate::prove) fn range(&mut self, term: Term) -> Range {
        if let Some(value) = self.signed_value(term) {
            return (value.clone(), value);
        } else if let Some(range) = self.ranges.get(&term) {
            return range.clone();
        }
        let super::Node { op, width, args } = self[term].clone();
        let range = match op {
            _ if bit_length(self.most(term)) < width => {
                Some((IBig::ZERO, self.most(term).clone().into()))
            }
            Op::Spread => Some((IBig::NEG_ONE, IBig::ZERO)),
            Op::Add | Op::Sub | Op::Mul => Some(self.exact_range(&op, args[0], args[1])),
            Op::Concat => self.spread_bit(args[args.len() - 1]).and_then(|fill| {
                let low = self.concat(&args[..args.len() - 1]);
                let spare = self.width(args[args.len() - 1]) - u32::from(self.sign(low) != fill);
                let short = (spare > 0).then(|| self.extract(term, 0, width - spare))?;
                Some(self.range(short))
            }),
            Op::Ite => {
                let (yes, no) = (self.range(args[1]), self.range(args[2]));
                Some((yes.0.min(no.0), yes.1.max(no.1)))
            }
            _ => None,
        };
        let range = range.filter(|range| signed_width(range) <= width).unwrap_or_else(|| {
            let half = IBig::ONE << (width as usize - 1);
            (-&half, half - 1)
        });
        self.ranges.insert(term, range.clone());
        range
    }

    /// That of a sum, a difference or a product that does not wrap.
    pub(super) fn exact_range(&mut self, op: &Op, a: Term, b: Term) -> Range {
        let ((a, b), (c, d)) = (self.range(a), self.range(b));
        match op {
            Op::Add => (a + c, b + d),
            Op::Sub => (a - d, b - c),
            _ => {
                let mut corners = [&a * &c, &a * &d, &b * &c, &b * &d];
                corners.sort();
                let [least, _, _, most] = corners;
                (least, most)
            }
        }
    }

    /// The same signed number in as few bits as are known to hold it.
    pub(in crate::prove) fn trimmed(&mut self, term: Term) -> Term {
        let width = signed_width(&self.range(term));
        self.extract(term, 0, width)
    }

    /// `term` as the sum of a constant and of what is none.
    pub(in crate::prove) fn base_and_offset(&self, term: Term) -> (Option<Term>, UBig) {
        match (&self[term].op, &self[term].args[..]) {
            (Op::Const(value), _) => (None, value.clone()),
            (Op::Add, &[base, offset]) if self.value(offset).is_some() => {
                (Some(base), self.most(offset).clone())
            }
            _ => (Some(term), UBig::ZERO),
        }
    }

    pub(super) fn ring(&mut self, op: &Op, a: Term, b: Term) -> Option<Term> {
        let width = self.width(a);
        match op {
            Op::Mul if self.is_zero(b) => return Some(b),
            _ if self.is_zero(b) => return Some(a),
            Op::Sub if a == b => return Some(self.int(width, 0)),
            _ if width == 1 => {
                return Some(if *op == Op::Mul { self.and(a, b) } else { self.xor(a, b) });
            }
            Op::Sub if self.value(b).is_some() => {
                let negated = self.negated(b);
                return Some(self.add(a, negated));
            }
            Op::Mul if self.is_ones(b) => return Some(self.negated(a)),
            Op::Mul if self.value(b).and_then(exact_log).is_some() => {
                let log = self.int(32, exact_log(self.most(b))?.into());
                return Some(self.shl(a, log));
            }
            _ => {}
        }
        // A constant that is added only to constant bits folds into them.
        let spared =
            self.value(b).and_then(UBig::trailing_zeros).filter(|&n| *op == Op::Add && n > 0);
        if let Some(spared) = spared.filter(|_| self[a].op == Op::Concat) {
            let [x, y] = [a, b].map(|term| self.above(term, spared as u32));
            if self.value(x).is_some() {
                let high = self.add(x, y);
                return Some(self.insert(a, spared as u32, high));
            }
        }
        let range = self.exact_range(op, a, b);
        let is_signed = range.0 < IBig::ZERO;
        let needed = (signed_width(&range) - u32::from(!is_signed)).max(1);
        if needed < width {
            let args = [a, b].map(|term| self.extract(term, 0, needed));
            let short = self.make(op.clone(), needed, &args);
            return Some(if is_signed { self.sext(short, width) } else { self.zext(short, width) });
        }
        // The constant terms of a sum come last, and meet there.
        let ((x, m), (y, n)) = (self.base_and_offset(a), self.base_and_offset(b));
        let x = x.filter(|&x| *op == Op::Add && (x != a || y.is_some_and(|y| y != b)))?;
        let rest = y.map_or(x, |y| self.add(x, y));
        let offset = self.constant(width, wrapped((m + n).into(), width));
        Some(self.add(rest, offset))
    }

    pub(super) fn division(&mut self, op: &Op, a: Term, b: Term) -> Option<Term> {
        let (width, is_quotient) = (self.width(a), *op == Op::Div);
        let used = bit_length(self.most(a).max(self.most(b)));
        if self.value(b).is_some_and(|by| by.is_zero() || by > self.most(a)) {
            return Some(if is_quotient { self.int(width, 0) } else { a });
        } else if let Some(log) = self.value(b).and_then(exact_log) {
            let (log, one) = (self.int(32, log.into()), self.int(width, 1));
            let mask = self.sub(b, one);
            return Some(if is_quotient { self.lshr(a, log) } else { self.and(a, mask) });
        } else if used < width {
            let args = [a, b].map(|term| self.extract(term, 0, used));
            let short = self.make(op.clone(), used, &args);
            return Some(self.zext(short, width));
        }
        // A divisor whose top bit is set goes once or not at all.
        let top = self.sign(b);
        let is_short = self.is_ones(top).then(|| self.below(a, b))?;
        let (goes, less) = (self.not(is_short), self.sub(a, b));
        Some(if is_quotient { self.zext(goes, width) } else { self.ite(is_short, a, less) })
    }

    pub(super) fn shift(&mut self, op: &Op, a: Term, by: Term) -> Option<Term> {
        let (width, sign) = (self.width(a), self.sign(a));
        let Some(by) = self.value(by) else {
            let (used, digits) = (bit_length(self.most(a)), bit_length(self.most(by)));
            return match op {
                _ if used == 0 => Some(a),
                _ if digits < self.width(by) => {
                    let by = self.extract(by, 0, digits);
                    Some(self.make(op.clone(), width, &[a, by]))
                }
                _ if self[a].op == *op => {
                    let (inner, first) = (self[a].args[0], self[a].args[1]);
                    let size = self.width(first).max(self.width(by)) + 1;
                    let [first, second] = [first, by].map(|amount| self.zext(amount, size));
                    let both = self.add(first, second);
                    Some(self.make(op.clone(), width, &[inner, both]))
                }
                Op::Lshr | Op::Ashr if used < width => {
                    let short = self.extract(a, 0, used);
                    let shifted = self.lshr(short, by);
                    Some(self.zext(shifted, width))
                }
                _ => None,
            };
        };
        let by = u32::try_from(by).unwrap_or(width).min(width);
        if by == 0 {
            return Some(a);
        }
        let fill = if *op == Op::Ashr { self.spread(sign, by) } else { self.int(by, 0) };
        if by == width {
            return Some(fill);
        }
        let parts = match op {
            Op::Shl => [fill, self.extract(a, 0, width - by)],
            _ => [self.above(a, by), fill],
        };
        Some(self.concat(&parts))
    }
}
