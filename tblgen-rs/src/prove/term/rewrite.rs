//! Simplifies what moves, combines and compares bits. Extracts go towards the leaves, and
//! concatenations towards the root.

use smallvec::{SmallVec, smallvec};

use super::{Node, Op, Term, Terms, UBig, bit_length};

/// A constant with more changes between zeros and ones than this does not cut its partner up.
const MAX_EDGES: usize = 8;

impl Terms {
    /// A simpler term that equals `node`, if one is known.
    pub(super) fn rewritten(&mut self, node: &Node) -> Option<Term> {
        let Node { ref op, width, ref args } = *node;
        match (op, &args[..]) {
            (Op::Concat, _) => self.joined(args),
            (&Op::Extract(offset), &[a]) => self.cut(a, offset, width),
            (Op::Not, &[a]) => self.opposite(a),
            (Op::And | Op::Or | Op::Xor | Op::Add | Op::Mul | Op::Eq, &[a, b])
                if (self.value(a).is_some(), a) > (self.value(b).is_some(), b) =>
            {
                Some(self.make(op.clone(), width, &[b, a]))
            }
            (Op::And | Op::Or | Op::Xor, &[a, b]) => self.bitwise(op, a, b),
            (Op::Add | Op::Sub | Op::Mul, &[a, b]) => self.ring(op, a, b),
            (Op::Div | Op::Rem, &[a, b]) => self.division(op, a, b),
            (Op::Shl | Op::Lshr | Op::Ashr, &[a, by]) => self.shift(op, a, by),
            (Op::Ite, &[test, yes, no]) => self.choice(test, yes, no),
            (Op::Eq, &[a, b]) => self.equality(a, b),
            (Op::Below, &[a, b]) => self.order(a, b),
            _ => None,
        }
    }

    pub(in crate::prove) fn parts(&self, term: Term) -> SmallVec<[Term; 3]> {
        if self[term].op == Op::Concat { self[term].args.clone() } else { smallvec![term] }
    }

    /// The bit of which `term` is one copy or more.
    pub(in crate::prove) fn spread_bit(&self, term: Term) -> Option<Term> {
        match self[term].op {
            Op::Spread => Some(self[term].args[0]),
            _ => (self.width(term) == 1).then_some(term),
        }
    }

    fn joined(&mut self, given: &[Term]) -> Option<Term> {
        let flat: Vec<_> = given.iter().flat_map(|&part| self.parts(part)).collect();
        let mut parts: Vec<Term> = Vec::new();
        for mut part in flat {
            while let Some(both) = parts.last().and_then(|&low| self.fused(low, part)) {
                parts.pop();
                part = both;
            }
            parts.push(part);
        }
        match parts[..] {
            [only] => Some(only),
            _ => (parts != given).then(|| self.concat(&parts)),
        }
    }

    /// The one term that is `low` and then `high`.
    fn fused(&mut self, low: Term, high: Term) -> Option<Term> {
        let (below, width) = (self.width(low), self.width(low) + self.width(high));
        if self.value(low).is_some() && self.value(high).is_some() {
            return Some(self.concat(&[low, high]));
        }
        if let Some(bit) = self.spread_bit(low).filter(|&bit| self.spread_bit(high) == Some(bit)) {
            return Some(self.spread(bit, width));
        }
        let Op::Extract(offset) = self[high].op else { return None };
        let (whole, start) = (self[high].args[0], offset.checked_sub(below)?);
        let is_next = self.extract(whole, start, below) == low;
        let both = is_next.then(|| self.extract(whole, start, width))?;
        (self[both].op != Op::Concat).then_some(both)
    }

    fn cut(&mut self, a: Term, offset: u32, width: u32) -> Option<Term> {
        let Node { op, args, .. } = self[a].clone();
        let mut each = |args: &[Term]| -> SmallVec<[_; 3]> {
            args.iter().map(|&arg| self.extract(arg, offset, width)).collect()
        };
        Some(match op {
            Op::Extract(start) => self.extract(args[0], start + offset, width),
            Op::Spread => self.spread(args[0], width),
            Op::Add | Op::Sub | Op::Mul if offset > 0 => return None,
            Op::Not | Op::And | Op::Or | Op::Xor | Op::Add | Op::Sub | Op::Mul => {
                let args = each(&args);
                self.make(op, width, &args)
            }
            Op::Ite => {
                let arms = each(&args[1..]);
                self.ite(args[0], arms[0], arms[1])
            }
            Op::Shl if offset == 0 => {
                let low = each(&args[..1]);
                self.shl(low[0], args[1])
            }
            Op::Concat => {
                let (mut start, mut parts) = (0, Vec::new());
                for part in args {
                    let end = start + self.width(part);
                    let (from, to) = (start.max(offset), end.min(offset + width));
                    if from < to {
                        parts.push(self.extract(part, from - start, to - from));
                    }
                    start = end;
                }
                self.concat(&parts)
            }
            _ => return None,
        })
    }

    fn opposite(&mut self, a: Term) -> Option<Term> {
        let Node { op, width, mut args } = self[a].clone();
        match op {
            Op::Not => Some(args[0]),
            Op::Concat | Op::Spread => {
                args.iter_mut().for_each(|arg| *arg = self.not(*arg));
                Some(self.make(op, width, &args))
            }
            _ => None,
        }
    }

    /// The positions at which a part of `term` starts, other than 0.
    fn seams(&self, term: Term) -> Vec<u32> {
        let mut end = 0;
        let parts = self.parts(term);
        let ends = parts[..parts.len() - 1].iter().map(|&part| {
            end += self.width(part);
            end
        });
        ends.collect()
    }

    /// The positions at which the constant `term` changes between zeros and ones, if they are few.
    fn edges(&self, term: Term) -> Vec<u32> {
        let Some(value) = self.value(term) else { return Vec::new() };
        let mut changes = (value ^ (value >> 1)) & super::ones(self.width(term) - 1);
        let mut edges = Vec::new();
        while let Some(lowest) = changes.trailing_zeros() {
            if edges.len() == MAX_EDGES {
                return Vec::new();
            }
            edges.push(lowest as u32 + 1);
            changes ^= UBig::ONE << lowest;
        }
        edges
    }

    /// What `each` makes of the pieces of `a` and `b` between `cuts` and their own seams.
    fn piecewise(
        &mut self,
        [a, b]: [Term; 2],
        mut cuts: Vec<u32>,
        each: impl Fn(&mut Self, Term, Term) -> Term,
    ) -> Option<Vec<Term>> {
        cuts.extend([self.seams(a), self.seams(b)].concat());
        (!cuts.is_empty()).then_some(())?;
        cuts.extend([0, self.width(a)]);
        cuts.sort_unstable();
        cuts.dedup();
        let piece = |ends: &[u32]| {
            let [a, b] = [a, b].map(|term| self.extract(term, ends[0], ends[1] - ends[0]));
            each(self, a, b)
        };
        Some(cuts.windows(2).map(piece).collect())
    }

    fn bitwise(&mut self, op: &Op, a: Term, b: Term) -> Option<Term> {
        let width = self.width(a);
        let is_not = |x: Term, y: Term| self[x].op == Op::Not && self[x].args[0] == y;
        let are_opposite = is_not(a, b) || is_not(b, a);
        match op {
            Op::And if self.is_zero(b) || are_opposite => return Some(self.int(width, 0)),
            Op::Or if self.is_ones(b) || are_opposite => return Some(self.int(width, -1)),
            Op::Xor if a == b => return Some(self.int(width, 0)),
            Op::Xor if self.is_ones(b) => return Some(self.not(a)),
            _ if a == b || self.is_zero(b) || self.is_ones(b) => return Some(a),
            _ => {}
        }
        let each = |terms: &mut Self, a, b| terms.make(op.clone(), terms.width(a), &[a, b]);
        if let Some(pieces) = self.piecewise([a, b], self.edges(b), each) {
            return Some(self.concat(&pieces));
        }
        for (x, y) in [(a, b), (b, a)] {
            let Node { op: inner, args, .. } = self[x].clone();
            match (op, inner) {
                (_, Op::Spread) if self[y].op == Op::Spread => {
                    let bit = each(self, args[0], self[y].args[0]);
                    return Some(self.spread(bit, width));
                }
                (Op::And, Op::Spread) => {
                    let zero = self.int(width, 0);
                    return Some(self.ite(args[0], y, zero));
                }
                (Op::Xor, Op::Not) => {
                    let plain = self.xor(args[0], y);
                    return Some(self.not(plain));
                }
                (Op::Xor, Op::Xor) if args.contains(&y) => {
                    return Some(args[usize::from(args[0] == y)]);
                }
                (Op::And, Op::And) | (Op::Or, Op::Or) if args.contains(&y) => return Some(x),
                _ => {}
            }
        }
        None
    }

    fn choice(&mut self, test: Term, yes: Term, no: Term) -> Option<Term> {
        let (width, asks_again) = (self.width(yes), |arm: Term| {
            (self[arm].op == Op::Ite && self[arm].args[0] == test).then(|| self[arm].args.clone())
        });
        Some(match (asks_again(yes), asks_again(no)) {
            _ if yes == no || self.is_ones(test) => yes,
            _ if self.is_zero(test) => no,
            (Some(inner), _) => self.ite(test, inner[1], no),
            (_, Some(inner)) => self.ite(test, yes, inner[2]),
            _ if self[test].op == Op::Not => self.ite(self[test].args[0], no, yes),
            _ => {
                let [y, n] = [yes, no].map(|arm| match self.spread_bit(arm) {
                    _ if self.is_zero(arm) || self.is_ones(arm) => Some(self.extract(arm, 0, 1)),
                    bit => bit,
                });
                let (y, n) = (y?, n?);
                let bit = match () {
                    () if self.is_ones(y) => self.or(test, n),
                    () if self.is_zero(y) => self.and_not(n, test),
                    () if self.is_ones(n) => self.implies(test, y),
                    () if self.is_zero(n) => self.and(test, y),
                    () if width > 1 => self.ite(test, y, n),
                    () => return None,
                };
                self.spread(bit, width)
            }
        })
    }

    fn equality(&mut self, a: Term, b: Term) -> Option<Term> {
        let ((x, m), (y, n)) = (self.base_and_offset(a), self.base_and_offset(b));
        if x == y {
            return Some(self.truth(m == n));
        } else if self.value(b).is_some_and(|value| value > self.most(a)) {
            return Some(self.truth(false));
        } else if self.width(a) == 1 {
            let differ = self.xor(a, b);
            return Some(self.not(differ));
        } else if let Some(pieces) = self.piecewise([a, b], Vec::new(), Self::equal) {
            return pieces.into_iter().reduce(|all, piece| self.and(all, piece));
        }
        let (Node { op, args, .. }, is_fixed) = (self[a].clone(), self.value(b).is_some());
        Some(match op {
            Op::Spread if self.is_zero(b) || self.is_ones(b) || self[b].op == Op::Spread => {
                let bit = self.sign(b);
                self.equal(args[0], bit)
            }
            Op::Spread if is_fixed => self.truth(false),
            Op::Xor if self.is_zero(b) => self.equal(args[0], args[1]),
            Op::Not if is_fixed => {
                let opposite = self.not(b);
                self.equal(args[0], opposite)
            }
            Op::Add if is_fixed && self.value(args[1]).is_some() => {
                let rest = self.sub(b, args[1]);
                self.equal(args[0], rest)
            }
            Op::Sub if is_fixed && self.value(args[0]).is_some() => {
                let rest = self.sub(args[0], b);
                self.equal(args[1], rest)
            }
            Op::Ite if is_fixed && args[1..].iter().all(|&arm| self.value(arm).is_some()) => {
                let [yes, no] = [args[1], args[2]].map(|arm| self.equal(arm, b));
                self.ite(args[0], yes, no)
            }
            _ => return None,
        })
    }

    fn order(&mut self, a: Term, b: Term) -> Option<Term> {
        let used = bit_length(self.most(a).max(self.most(b)));
        if a == b || self.value(a).is_some_and(|value| value >= self.most(b)) || self.is_zero(b) {
            return Some(self.truth(false));
        } else if self.value(b).is_some_and(|value| value > self.most(a)) {
            return Some(self.truth(true));
        } else if used < self.width(a) {
            let [a, b] = [a, b].map(|term| self.extract(term, 0, used));
            return Some(self.below(a, b));
        } else if let Some(log) = self.value(b).and_then(exact_log) {
            let high = self.above(a, log);
            return Some(self.equals(high, 0));
        }
        let log = exact_log(&(self.value(a)? + UBig::ONE))?;
        let high = self.above(b, log);
        Some(self.any(high))
    }
}

/// The exponent of a power of two.
pub(super) fn exact_log(number: &UBig) -> Option<u32> {
    number.trailing_zeros().map(|log| log as u32).filter(|log| log + 1 == bit_length(number))
}
