//! The primitives on floats. Comparisons, classes and flushing are exact. Arithmetic is a function
//! that both sides share, of which it is known only that a NaN goes through it, that sums and
//! products commute, and that a difference is a sum.

use tblgen_runtime::Ty;
use tblgen_runtime::meaning::Primitive as P;

use super::meaning::Symbolic;
use super::path::Path;
use super::primitives::Arguments;
use super::term::{Op, Term};

/// How many bits a float of this size has below its exponent.
fn precision(size: u32) -> Option<u32> {
    [(16, 10), (32, 23), (64, 52)].into_iter().find(|each| each.0 == size).map(|each| each.1)
}

/// The name of the variable that says whether denormals are flushed.
pub(super) fn flushing(outputs: bool, size: u32) -> String {
    format!("flushes {size}-bit {}", if outputs { "results" } else { "inputs" })
}

impl Path<'_, '_> {
    /// The fraction and the exponent.
    fn fields(&mut self, float: Term) -> [Term; 2] {
        let size = self.terms.width(float);
        let low = precision(size).expect("the arguments have been checked");
        [self.terms.extract(float, 0, low), self.terms.extract(float, low, size - 1 - low)]
    }

    fn is_nan(&mut self, float: Term) -> Term {
        let [fraction, exponent] = self.fields(float);
        let (is_special, has_payload) = (self.terms.equals(exponent, -1), self.terms.any(fraction));
        self.terms.and(is_special, has_payload)
    }

    /// Whether `test` holds of any of `floats`.
    fn any_float(&mut self, floats: &[Symbolic], test: fn(&mut Self, Symbolic) -> Term) -> Term {
        floats.iter().fold(self.terms.truth(false), |any, &float| {
            let holds = test(self, float);
            self.terms.or(any, holds)
        })
    }

    /// Whether it could be another number. All NaNs count as one.
    fn is_open(&mut self, float: Symbolic) -> Term {
        let certain = self.extremes(float)[0];
        let (has_marks, is_nan) = (self.terms.any(float.marks), self.is_nan(certain));
        self.terms.and_not(has_marks, is_nan)
    }

    fn may_signal(&mut self, float: Symbolic) -> Term {
        let certain = self.extremes(float)[0];
        let fraction = self.fields(certain)[0];
        let (is_nan, is_quiet) = (self.is_nan(float.bits), self.terms.sign(fraction));
        self.terms.and_not(is_nan, is_quiet)
    }

    pub(super) fn on_floats(&mut self, primitive: P, args: &Arguments<'_>) -> Option<Symbolic> {
        let (name, ty) = (primitive.name(), args.ty?);
        let (floats, others) = args.values.split_at(match primitive {
            P::FlushInput | P::FlushOutput => return Some(self.flushed(primitive, args.values[0])),
            P::FromInt => 0,
            P::Scale | P::ScaledFma => args.values.len() - 1,
            _ if name.starts_with("fp_") || primitive == P::Approximate => args.values.len(),
            _ => return None,
        });
        self.run.is_approximate |= primitive.is_approximate();
        let mut inputs: Vec<_> = floats.iter().map(|float| float.bits).collect();
        inputs.extend(others.iter().map(|int| self.terms.trimmed(int.bits)));
        let has_nan = self.any_float(floats, |this, float| this.is_nan(float.bits));
        let name = match primitive {
            P::FSub => {
                inputs[1] = self.terms.sign_flipped(inputs[1]);
                P::FAdd.name()
            }
            _ => name,
        };
        if matches!(primitive, P::FAdd | P::FSub | P::FMul | P::Fma | P::ScaledFma) {
            inputs[..2].sort_unstable();
        }
        let function = Op::Call(format!("{name} {} {}", args.text, args.int).into());
        let result = match primitive {
            P::IsNan => self.defined(Ty::scalar(1), has_nan),
            P::FEq | P::FLt => {
                let holds = self.ordered(primitive, inputs[0], inputs[1]);
                let bits = self.terms.and_not(holds, has_nan);
                self.defined(Ty::scalar(1), bits)
            }
            P::Approximate => {
                let moved = self.terms.make(function, ty.size(), &inputs);
                let bits = self.terms.ite(has_nan, inputs[0], moved);
                return Some(Symbolic { bits, ..floats[0] });
            }
            P::Exponent | P::ToInt => {
                let ty = if primitive == P::Exponent { Ty::scalar(32) } else { ty };
                let (int, zero) =
                    (self.terms.make(function, ty.size(), &inputs), self.terms.int(ty.size(), 0));
                let bits = self.terms.ite(has_nan, zero, int);
                self.defined(ty, bits)
            }
            _ => {
                precision(ty.size())?;
                let number = self.terms.make(function, ty.size(), &inputs);
                let is_nan = match primitive {
                    P::FromInt => self.terms.truth(false),
                    P::FDiv if inputs.iter().all(|&x| self.terms.is_zero(x)) => {
                        self.terms.truth(true)
                    }
                    P::Pow => self.is_nan(number),
                    _ => {
                        let is_invalid = self.is_nan(number);
                        self.terms.or(has_nan, is_invalid)
                    }
                };
                let nan = self.nan(ty, floats)?;
                let number = self.defined(ty, number);
                self.moved(ty, &[nan, number], |terms, x| terms.ite(is_nan, x[0], x[1]))
            }
        };
        let is_open = self.any_float(floats, Self::is_open);
        let amounts = self.mixing(result.ty, result.bits, others);
        let marks = self.terms.or(result.marks, amounts.marks);
        Some(self.undefined_if(Symbolic { marks, ..result }, is_open))
    }

    /// Any quiet NaN. Of one that comes from a signalling NaN, the quiet bit is undefined too.
    fn nan(&mut self, ty: Ty, inputs: &[Symbolic]) -> Option<Symbolic> {
        let (size, quiet) = (ty.size(), precision(ty.size())? - 1);
        let (any, set) = (self.garbage(size), self.terms.int(size - 1 - quiet, -1));
        let may_signal = self.any_float(inputs, Self::may_signal);
        let (all, open) = (self.terms.int(size, -1), self.terms.zext(may_signal, size - 1 - quiet));
        let [bits, marks] =
            [(any, set), (all, open)].map(|(x, new)| self.terms.insert(x, quiet, new));
        Some(Symbolic { ty, bits, marks })
    }

    /// Equality or order, of two numbers that are no NaNs.
    fn ordered(&mut self, primitive: P, a: Term, b: Term) -> Term {
        let terms = &mut *self.terms;
        let size = terms.width(a);
        let [(s, x), (t, y)] = [a, b].map(|x| (terms.sign(x), terms.extract(x, 0, size - 1)));
        let either = terms.or(x, y);
        let are_zeros = terms.equals(either, 0);
        if primitive == P::FEq {
            let same = terms.equal(a, b);
            return terms.or(same, are_zeros);
        }
        let (smaller, larger) = (terms.below(x, y), terms.below(y, x));
        let (if_negative, if_positive) = (terms.implies(t, larger), terms.and_not(smaller, t));
        let is_less = terms.ite(s, if_negative, if_positive);
        terms.and_not(is_less, are_zeros)
    }

    fn flushed(&mut self, primitive: P, float: Symbolic) -> Symbolic {
        let size = float.ty.size();
        let is_on = self.named(&flushing(primitive == P::FlushOutput, size), 1);
        let certain = self.extremes(float)[0];
        let [exponent, certain, open] =
            [float.bits, certain, float.marks].map(|x| self.fields(x)[1]);
        let terms = &mut *self.terms;
        let [is_tiny, may_be_tiny] = [exponent, certain].map(|x| terms.equals(x, 0));
        let (zeros, is_open) = (terms.int(size - 1, 0), terms.any(open));
        let open = terms.spread(is_open, size - 1);
        let [bits, marks] = [(is_tiny, float.bits, zeros), (may_be_tiny, float.marks, open)].map(
            |(test, old, low)| {
                let (applies, own) = (terms.and(is_on, test), terms.extract(old, 0, size - 1));
                let magnitude = terms.ite(applies, low, own);
                terms.insert(old, 0, magnitude)
            },
        );
        Symbolic { bits, marks, ..float }
    }
}
