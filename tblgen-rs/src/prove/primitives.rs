//! The primitives on bits, as terms. Bits and marks are those of the runtime's
//! evaluator, with a new variable wherever that asks the machine for arbitrary bits.

use tblgen_runtime::Ty;
use tblgen_runtime::meaning::{Param, Primitive as P};
use tblgen_runtime::rules::{Datum, float_bits};

use super::meaning::Symbolic;
use super::path::{Flow, Held, Item, Path, Stop};
use super::term::{Op, Term};
use super::wiring::Domain;

/// The most bits of one value.
const MAX_WIDTH: u32 = 1 << 16;

/// The arguments of a primitive.
#[derive(Default)]
pub(super) struct Arguments<'r> {
    pub(super) ty: Option<Ty>,
    pub(super) values: Vec<Symbolic>,
    pub(super) int: i128,
    pub(super) text: &'r str,
}

impl<'r> Path<'_, 'r> {
    pub(super) fn primitive(&mut self, primitive: P, args: Vec<Item<'r>>) -> Flow<Item<'r>> {
        let wrong = || Stop::Fails(format!("the arguments of `{}` do not fit", primitive.name()));
        let bits = |item: &Item<'_>| match *item {
            Datum::Value(Held::Bits(value)) => Some(value),
            _ => None,
        };
        let given = || primitive.params().iter().copied().zip(&args);
        let shares = |param: Param| matches!(param, Param::Operand | Param::Float);
        let shared = given().filter(|each| shares(each.0)).find_map(|each| Some(bits(each.1)?.ty));
        let mut all = Arguments { ty: shared, ..Arguments::default() };
        for (param, arg) in given() {
            match (param, arg, all.ty) {
                (Param::Type, ..) => all.ty = Some(self.type_of(arg)?),
                (Param::Integer, _, Some(ty)) if primitive == P::Constant => {
                    all.values.push(self.integer_bits(arg, ty)?);
                }
                (Param::Integer, ..) => {
                    let Datum::Int(int) = self.known(arg.clone())? else { return Err(wrong()) };
                    all.int = int;
                }
                (Param::Text | Param::Mode, &Datum::Text(text), _) => all.text = text,
                (Param::Pieces, ..) => {
                    let pieces = args.iter().flat_map(Datum::items).map(bits);
                    all.values = pieces.collect::<Option<_>>().ok_or_else(wrong)?;
                    let sizes = all.values.iter().map(|piece| piece.ty.size());
                    all.ty = Some(Ty::scalar(sizes.fold(0, u32::saturating_add)));
                }
                (_, &Datum::Value(Held::Bits(value)), _) => {
                    let size = value.ty.size();
                    let fits = match param {
                        Param::Float if ![16, 32, 64].contains(&size) => false,
                        Param::Operand | Param::Float => shared.map(Ty::size) == Some(size),
                        Param::Bit => size == 1,
                        _ => true,
                    };
                    all.values.push(fits.then_some(value).ok_or_else(wrong)?);
                }
                (Param::Amount, ..) => all.values.push(self.integer_bits(arg, Ty::scalar(128))?),
                (Param::Operand | Param::Float, ..) => {
                    let ty = shared.ok_or_else(wrong)?;
                    let int = match *arg {
                        Datum::Text(text) => {
                            Datum::Int(float_bits(ty.size(), text).ok_or_else(wrong)?.into())
                        }
                        _ => arg.clone(),
                    };
                    all.values.push(self.integer_bits(&int, ty)?);
                }
                _ => return Err(wrong()),
            }
        }
        if all.ty.is_some_and(|ty| !(1..=MAX_WIDTH).contains(&ty.size())) {
            return Err(wrong());
        }
        let result = match self.on_bits(primitive, &all).or_else(|| self.on_floats(primitive, &all))
        {
            Some(result) => result,
            None if primitive.has_result() => self.asking(primitive, &all).ok_or_else(wrong)?,
            None => return self.acting(primitive, &all).map(|()| Datum::nothing()),
        };
        let result =
            if self.run.is_replacement { self.defined(result.ty, result.bits) } else { result };
        Ok(Datum::Value(Held::Bits(result)))
    }

    fn integer_bits(&mut self, item: &Item<'r>, ty: Ty) -> Flow<Symbolic> {
        Ok(Symbolic { ty, ..Domain::integer(self, item, ty.size().min(MAX_WIDTH))? })
    }

    /// `value`, but wholly undefined where `is_open`.
    pub(super) fn undefined_if(&mut self, value: Symbolic, is_open: Term) -> Symbolic {
        let all = self.terms.spread(is_open, value.ty.size());
        Symbolic { marks: self.terms.or(value.marks, all), ..value }
    }

    /// A result of which every bit may depend on each of `inputs`.
    pub(super) fn mixing(&mut self, ty: Ty, bits: Term, inputs: &[Symbolic]) -> Symbolic {
        let plain = self.defined(ty, bits);
        inputs.iter().fold(plain, |result, input| {
            let is_open = self.terms.any(input.marks);
            self.undefined_if(result, is_open)
        })
    }

    /// The least and the most that it could be.
    pub(super) fn extremes(&mut self, value: Symbolic) -> [Term; 2] {
        [self.terms.and_not(value.bits, value.marks), self.terms.or(value.bits, value.marks)]
    }

    fn on_bits(&mut self, primitive: P, args: &Arguments<'_>) -> Option<Symbolic> {
        let ty = args.ty?;
        let (width, values) = (ty.size(), &args.values[..]);
        let is_defined = values.iter().all(|value| self.terms.is_zero(value.marks));
        Some(match (primitive, values) {
            (P::Constant | P::Cast, &[a]) if a.ty.size() == width => Symbolic { ty, ..a },
            (P::Undefined, []) => Symbolic { ty, ..self.undefined(width) },
            (P::ZeroExtend, [_]) => self.moved(ty, values, |terms, x| terms.zext(x[0], width)),
            (P::SignExtend, [_]) => self.moved(ty, values, |terms, x| terms.sext(x[0], width)),
            (P::Extract, &[a]) => {
                let spare = a.ty.size().checked_sub(width)?;
                self.slice(ty, a, u32::try_from(args.int).ok().filter(|&at| at <= spare)?)
            }
            (P::Concat, _) => self.moved(ty, values, |terms, parts| terms.concat(parts)),
            (P::Ite, &[test, yes, no]) => {
                let chosen =
                    self.moved(ty, &[yes, no], |terms, x| terms.ite(test.bits, x[0], x[1]));
                if self.terms.is_zero(test.marks) {
                    return Some(chosen);
                }
                let difference = self.difference(yes, no);
                let open = self.extremes(difference)[1];
                Symbolic { marks: self.terms.ite(test.marks, open, chosen.marks), ..chosen }
            }
            (P::Add | P::Sub | P::Mul, &[a, b]) => {
                let op = [(P::Add, Op::Add), (P::Sub, Op::Sub), (P::Mul, Op::Mul)];
                let op = op.into_iter().find(|each| each.0 == primitive)?.1;
                let either = self.terms.or(a.marks, b.marks);
                // x | -x has every bit set from the lowest of x on.
                let marks = if self.terms.spread_bit(either).is_some() {
                    either
                } else {
                    let negated = self.terms.negated(either);
                    self.terms.or(either, negated)
                };
                Symbolic { ty, bits: self.terms.make(op, width, &[a.bits, b.bits]), marks }
            }
            (P::UDiv | P::URem | P::SDiv | P::SRem, &[a, b]) => {
                let op = if matches!(primitive, P::UDiv | P::SDiv) { Op::Div } else { Op::Rem };
                let exact = match primitive {
                    P::UDiv | P::URem => self.terms.make(op, width, &[a.bits, b.bits]),
                    _ => self.terms.signed_division(op, a.bits, b.bits),
                };
                let (by_zero, garbage) = (self.terms.equals(b.bits, 0), self.garbage(width));
                let bits = self.terms.ite(by_zero, garbage, exact);
                let result = self.mixing(ty, bits, values);
                self.undefined_if(result, by_zero)
            }
            (P::And | P::Or, &[a, b]) => {
                let op = if primitive == P::And { Op::And } else { Op::Or };
                let bits = self.terms.make(op.clone(), width, &[a.bits, b.bits]);
                if is_defined {
                    return Some(self.defined(ty, bits));
                }
                // A bit is open if one input's is, and the other's does not settle it.
                let [x, y] = [a, b].map(|value| {
                    let passes =
                        if op == Op::And { value.bits } else { self.terms.not(value.bits) };
                    self.terms.or(passes, value.marks)
                });
                let (first, second) = (self.terms.and(a.marks, y), self.terms.and(b.marks, x));
                Symbolic { ty, bits, marks: self.terms.or(first, second) }
            }
            (P::Xor, &[a, b]) => Symbolic { ty, ..self.difference(a, b) },
            (P::Not, &[a]) => Symbolic { bits: self.terms.not(a.bits), ..a },
            (P::LeadingZeros | P::TrailingZeros | P::CountOnes, &[a]) => {
                let count = match primitive {
                    P::CountOnes => self.terms.count_ones(a.bits),
                    _ => self.terms.count_zeros(a.bits, primitive == P::LeadingZeros),
                };
                self.mixing(ty, count, values)
            }
            (P::Shl | P::LShr | P::AShr, &[a, by]) => {
                let op = [(P::Shl, Op::Shl), (P::LShr, Op::Lshr), (P::AShr, Op::Ashr)];
                let op = op.into_iter().find(|each| each.0 == primitive)?.1;
                let moved = self
                    .moved(ty, &[a], |terms, x| terms.make(op.clone(), width, &[x[0], by.bits]));
                let is_open = self.terms.any(by.marks);
                self.undefined_if(moved, is_open)
            }
            (P::Eq | P::Ne | P::Ult | P::Ule | P::Slt | P::Sle, &[a, b]) => {
                self.comparison(primitive, a, b, is_defined)
            }
            _ => return None,
        })
    }

    fn difference(&mut self, a: Symbolic, b: Symbolic) -> Symbolic {
        Symbolic {
            bits: self.terms.xor(a.bits, b.bits),
            marks: self.terms.or(a.marks, b.marks),
            ..a
        }
    }

    fn comparison(&mut self, primitive: P, a: Symbolic, b: Symbolic, is_defined: bool) -> Symbolic {
        let is_opposite = matches!(primitive, P::Ne | P::Ule | P::Sle);
        let [a, b] = (if is_opposite { [b, a] } else { [a, b] }).map(|value| match primitive {
            P::Slt | P::Sle => Symbolic { bits: self.terms.sign_flipped(value.bits), ..value },
            _ => value,
        });
        let is_equality = matches!(primitive, P::Eq | P::Ne);
        let holds =
            self.terms.make(if is_equality { Op::Eq } else { Op::Below }, 1, &[a.bits, b.bits]);
        let marks = if is_defined {
            self.terms.truth(false)
        } else if is_equality {
            let difference = self.difference(a, b);
            let certain = self.extremes(difference)[0];
            let (is_open, differs) = (self.terms.any(difference.marks), self.terms.any(certain));
            self.terms.and_not(is_open, differs)
        } else {
            let ([a_least, a_most], [b_least, b_most]) = (self.extremes(a), self.extremes(b));
            let (may, must) =
                (self.terms.below(a_least, b_most), self.terms.below(a_most, b_least));
            self.terms.and_not(may, must)
        };
        let bits = if is_opposite { self.terms.not(holds) } else { holds };
        Symbolic { ty: Ty::scalar(1), bits, marks }
    }
}
