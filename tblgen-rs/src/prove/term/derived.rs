//! Short ways to make terms, and the operations that are made of others.

use super::{Op, Term, Terms};

macro_rules! binary {
    ($($name:ident $op:ident),*) => {$(
        pub(in crate::prove) fn $name(&mut self, a: Term, b: Term) -> Term {
            self.make(Op::$op, self.width(a), &[a, b])
        }
    )*};
}

impl Terms {
    binary!(and And, or Or, xor Xor, add Add, sub Sub, mul Mul, div Div, rem Rem);
    binary!(shl Shl, lshr Lshr, ashr Ashr);

    pub(in crate::prove) fn not(&mut self, a: Term) -> Term {
        self.make(Op::Not, self.width(a), &[a])
    }

    pub(in crate::prove) fn and_not(&mut self, a: Term, b: Term) -> Term {
        let opposite = self.not(b);
        self.and(a, opposite)
    }

    pub(in crate::prove) fn implies(&mut self, a: Term, b: Term) -> Term {
        let opposite = self.not(a);
        self.or(opposite, b)
    }

    pub(in crate::prove) fn ite(&mut self, test: Term, yes: Term, no: Term) -> Term {
        self.make(Op::Ite, self.width(yes), &[test, yes, no])
    }

    pub(in crate::prove) fn equal(&mut self, a: Term, b: Term) -> Term {
        self.make(Op::Eq, 1, &[a, b])
    }

    pub(in crate::prove) fn equals(&mut self, a: Term, int: i128) -> Term {
        let other = self.int(self.width(a), int);
        self.equal(a, other)
    }

    /// Whether any bit is set.
    pub(in crate::prove) fn any(&mut self, a: Term) -> Term {
        let none = self.equals(a, 0);
        self.not(none)
    }

    pub(in crate::prove) fn below(&mut self, a: Term, b: Term) -> Term {
        self.make(Op::Below, 1, &[a, b])
    }

    /// The signed order.
    pub(in crate::prove) fn less(&mut self, a: Term, b: Term) -> Term {
        let [a, b] = [a, b].map(|term| self.sign_flipped(term));
        self.below(a, b)
    }

    pub(in crate::prove) fn sign_flipped(&mut self, a: Term) -> Term {
        let width = self.width(a);
        let sign = self.constant(width, super::UBig::ONE << (width as usize - 1));
        self.xor(a, sign)
    }

    pub(in crate::prove) fn negated(&mut self, a: Term) -> Term {
        let zero = self.int(self.width(a), 0);
        self.sub(zero, a)
    }

    pub(in crate::prove) fn extract(&mut self, a: Term, offset: u32, width: u32) -> Term {
        if width == self.width(a) { a } else { self.make(Op::Extract(offset), width, &[a]) }
    }

    /// The bits from `offset` on.
    pub(in crate::prove) fn above(&mut self, a: Term, offset: u32) -> Term {
        self.extract(a, offset, self.width(a) - offset)
    }

    pub(in crate::prove) fn sign(&mut self, a: Term) -> Term {
        self.above(a, self.width(a) - 1)
    }

    pub(in crate::prove) fn concat(&mut self, parts: &[Term]) -> Term {
        self.make(Op::Concat, parts.iter().map(|&part| self.width(part)).sum(), parts)
    }

    pub(in crate::prove) fn spread(&mut self, bit: Term, width: u32) -> Term {
        if width == 1 { bit } else { self.make(Op::Spread, width, &[bit]) }
    }

    /// Cut, or extended with copies of `bit`.
    fn filled(&mut self, a: Term, width: u32, bit: Term) -> Term {
        if width <= self.width(a) {
            return self.extract(a, 0, width);
        }
        let fill = self.spread(bit, width - self.width(a));
        self.concat(&[a, fill])
    }

    pub(in crate::prove) fn zext(&mut self, a: Term, width: u32) -> Term {
        let zero = self.truth(false);
        self.filled(a, width, zero)
    }

    pub(in crate::prove) fn sext(&mut self, a: Term, width: u32) -> Term {
        let sign = self.sign(a);
        self.filled(a, width, sign)
    }

    /// `a` with `new` in the place of the bits from `offset` on.
    pub(in crate::prove) fn insert(&mut self, a: Term, offset: u32, new: Term) -> Term {
        let end = offset + self.width(new);
        let low = (offset > 0).then(|| self.extract(a, 0, offset));
        let high = (end < self.width(a)).then(|| self.above(a, end));
        let parts: Vec<_> = low.into_iter().chain([new]).chain(high).collect();
        self.concat(&parts)
    }

    /// `a`, negated if `bit` is set.
    pub(in crate::prove) fn negated_if(&mut self, bit: Term, a: Term) -> Term {
        let all = self.spread(bit, self.width(a));
        let flipped = self.xor(a, all);
        self.sub(flipped, all)
    }

    /// The signed quotient or remainder, as `op` says, rounded towards zero.
    pub(in crate::prove) fn signed_division(&mut self, op: Op, a: Term, b: Term) -> Term {
        let [s, t] = [a, b].map(|term| self.sign(term));
        let magnitudes = [self.negated_if(s, a), self.negated_if(t, b)];
        let sign = if op == Op::Div { self.xor(s, t) } else { s };
        let magnitude = self.make(op, self.width(a), &magnitudes);
        self.negated_if(sign, magnitude)
    }

    /// How many zeros come before the first one, from the top or from the bottom.
    pub(in crate::prove) fn count_zeros(&mut self, a: Term, from_top: bool) -> Term {
        let width = self.width(a);
        let size = width.ilog2() + 1;
        let mut count = self.int(size, width.into());
        for passed in (0..width).rev() {
            let bit = self.extract(a, if from_top { width - 1 - passed } else { passed }, 1);
            let here = self.int(size, passed.into());
            count = self.ite(bit, here, count);
        }
        self.zext(count, width)
    }

    pub(in crate::prove) fn count_ones(&mut self, a: Term) -> Term {
        let width = self.width(a);
        if width == 1 {
            return a;
        }
        let halves = [self.extract(a, 0, width / 2), self.above(a, width / 2)];
        let [low, high] = halves.map(|half| {
            let count = self.count_ones(half);
            self.zext(count, width)
        });
        self.add(low, high)
    }
}
