//! The built-in operators. The prelude's `expressions.td` documents each under its own name.

use super::{Datum, EvalError, Evaluator, Host};
use crate::Ty;

/// A built-in operator of the rule language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Min,
    Log2,
    LowestBit,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
    Not,
    Choose,
    TypeAt,
    TypeOf,
    SizeOf,
    Scalar,
    Vector,
    ElementOf,
    CountOf,
    IsPointer,
    MemSize,
    MemAlign,
    MemIsAtomic,
    MemIsVolatile,
    MemIsInvariant,
    MemHasFlag,
    IsUniform,
    LeadingZeros,
    SignBits,
    Values,
    Length,
    At,
    Write,
}

impl<'a, H: Host> Evaluator<'a, '_, H> {
    /// Applies an operator that needs all of its arguments.
    pub(super) fn apply(
        &mut self,
        operator: Operator,
        args: &[Datum<'a, H::Value>],
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        use Datum::{Bool, Int, List, Register, Text, Type, Value};
        use Operator as Op;

        let query = self.query;
        let memory = || query.memory.ok_or(EvalError::NoMemoryAccess);
        let result = match (operator, args) {
            (Op::Eq, [a, b]) => Some(Bool(a == b)),
            (Op::Ne, [a, b]) => Some(Bool(a != b)),
            (Op::Not, [Bool(a)]) => Some(Bool(!a)),
            (Op::Log2, [Int(a)]) => a.checked_ilog2().map(|log| Int(log.into())),
            (Op::LowestBit, [Int(a)]) => a.checked_neg().map(|negated| Int(a & negated)),
            (Op::TypeAt, [Int(index)]) => item(query.types, *index).map(|&ty| Type(ty)),
            (Op::Scalar, [Int(size)]) => {
                u32::try_from(*size).ok().filter(|&size| size > 0).map(Ty::scalar).map(Type)
            }
            (Op::Vector, [Int(count), Type(element)]) => {
                let count = u16::try_from(*count).ok().filter(|&count| count > 0);
                count.map(|count| Type(Ty::vector(count, *element)))
            }
            (Op::TypeOf, [a]) => Some(Type(self.type_of(a)?)),
            (Op::SizeOf, [a]) => Some(Int(self.type_of(a)?.size().into())),
            (Op::ElementOf, [a]) => Some(Type(self.type_of(a)?.element())),
            (Op::CountOf, [a]) => Some(Int(self.type_of(a)?.element_count().into())),
            (Op::IsPointer, [a]) => Some(Bool(self.type_of(a)?.is_pointer())),
            (Op::MemSize, []) => Some(Int(memory()?.size.into())),
            (Op::MemAlign, []) => Some(Int(memory()?.align.into())),
            (Op::MemIsAtomic, []) => Some(Bool(memory()?.atomic)),
            (Op::MemIsVolatile, []) => Some(Bool(memory()?.volatile)),
            (Op::MemIsInvariant, []) => Some(Bool(memory()?.invariant)),
            (Op::MemHasFlag, [Text(name)]) => {
                Some(Bool(memory()?.flags.split_whitespace().any(|flag| flag == *name)))
            }
            (Op::IsUniform, []) => Some(Bool(query.uniform)),
            (Op::LeadingZeros, [Value(value), Int(count)]) => {
                Some(Bool(i128::from(self.host.leading_zeros(*value)) >= *count))
            }
            (Op::SignBits, [Value(value), Int(count)]) => {
                Some(Bool(i128::from(self.host.sign_bits(*value)) >= *count))
            }
            (Op::Values, _) => return Ok(List(Datum::flatten(args))),
            (Op::Length, [list]) => Some(Int(list.items().len() as i128)),
            (Op::At, [list, Int(index)]) => item(list.items(), *index).cloned(),
            (Op::Write, [Register(register), Value(value)]) => {
                self.host.write(*register, *value);
                Some(Datum::nothing())
            }
            (_, [Int(a), Int(b)]) => on_integers(operator, *a, *b),
            _ => return Err(EvalError::Malformed),
        };
        result.ok_or(EvalError::OutOfRange(operator))
    }
}

fn item<T>(items: &[T], index: i128) -> Option<&T> {
    items.get(usize::try_from(index).ok()?)
}

fn on_integers<'a, V>(operator: Operator, a: i128, b: i128) -> Option<Datum<'a, V>> {
    let int = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Sub => a.checked_sub(b),
        Operator::Mul => a.checked_mul(b),
        Operator::Div => a.checked_div_euclid(b),
        Operator::Rem => a.checked_rem_euclid(b),
        Operator::Shl => a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?),
        Operator::Min => Some(a.min(b)),
        Operator::Lt => return Some(Datum::Bool(a < b)),
        Operator::Le => return Some(Datum::Bool(a <= b)),
        Operator::Gt => return Some(Datum::Bool(a > b)),
        Operator::Ge => return Some(Datum::Bool(a >= b)),
        _ => None,
    };
    int.map(Datum::Int)
}
