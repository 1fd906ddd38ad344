//! The built-in operators. The prelude's `expressions.td` documents each under its own name.

use super::{Datum, EvalError, Evaluator, Host, Question, float_bits};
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
    Shr,
    Min,
    Max,
    BitAnd,
    BitOr,
    BitXor,
    Log2,
    LowestBit,
    FloatBits,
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
    MemType,
    MemAlign,
    MemIsAtomic,
    MemIsVolatile,
    MemIsInvariant,
    MemHasFlag,
    HasFlag,
    Results,
    RootImm,
    RootIntrinsic,
    Setting,
    IsUniform,
    LeadingZeros,
    SignBits,
    TrailingZeros,
    KnownZeros,
    KnownOnes,
    MadeWith,
    WholeOf,
    PieceIndex,
    IsConstant,
    ConstantOf,
    UseCount,
    ReadAsSigned,
    ReadAsUnsigned,
    Values,
    Length,
    At,
    ImmAt,
    IsImmediate,
    Slice,
    NoRegister,
    Require,
    KeepFlags,
    WithFlag,
    Write,
    DecidesBranch,
    TrueTarget,
    FalseTarget,
    IsDeadEnd,
    DropBranch,
    CutBlock,
    PastRoot,
    Aside,
    LiveIn,
}

impl<'a, H: Host> Evaluator<'a, '_, H> {
    /// Applies an operator that needs all of its arguments.
    #[doc(hidden)]
    #[inline(never)]
    pub fn apply(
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
            (Op::FloatBits, [Type(ty), Text(text)]) => {
                float_bits(ty.element().size(), text).map(|bits| Int(bits.into()))
            }
            (Op::MemSize, []) => Some(Int(memory()?.ty.size().into())),
            (Op::MemType, []) => Some(Type(memory()?.ty)),
            (Op::MemAlign, []) => Some(Int(memory()?.align.into())),
            (Op::MemIsAtomic, []) => Some(Bool(memory()?.atomic)),
            (Op::MemIsVolatile, []) => {
                Some(Bool(query.holds(Question::Volatile, memory()?.volatile)))
            }
            (Op::MemIsInvariant, []) => {
                Some(Bool(query.holds(Question::Invariant, memory()?.invariant)))
            }
            (Op::MemHasFlag, [Text(name)]) => {
                let is_known = memory()?.flags.split_whitespace().any(|flag| flag == *name);
                Some(Bool(query.holds(Question::AccessFlag(name), is_known)))
            }
            (Op::HasFlag, &[Datum::Flag(flag)]) => {
                Some(Bool(query.holds(Question::Flag(flag), query.flags.contains(flag))))
            }
            (Op::Results, []) => {
                Some(List(self.host.root_results()?.into_iter().map(Value).collect()))
            }
            (Op::RootImm, [Int(index)]) => {
                item(query.immediates, *index).and_then(|imm| imm.map(|imm| Int(imm.into())))
            }
            (Op::RootIntrinsic, []) => Some(Datum::Intrinsic(query.opcode)),
            (Op::Setting, &[Text(name), Int(default)]) => Some(Int(match query.circumstances {
                None => query.setting(name).map_or(default, i128::from),
                Some(open) => open.answer(Question::Setting(name), default),
            })),
            (Op::IsUniform, []) => Some(Bool(query.uniform)),
            (Op::LeadingZeros, [Value(value), Int(count)]) => {
                Some(Bool(i128::from(self.host.leading_zeros(*value)) >= *count))
            }
            (Op::SignBits, [Value(value), Int(count)]) => {
                Some(Bool(i128::from(self.host.sign_bits(*value)) >= *count))
            }
            (Op::TrailingZeros, [Value(value), Int(count)]) => {
                Some(Bool(i128::from(self.host.trailing_zeros(*value)) >= *count))
            }
            (Op::ReadAsSigned, [Value(value)]) => Some(Bool(self.host.is_extended(*value, true))),
            (Op::ReadAsUnsigned, [Value(value)]) => {
                Some(Bool(self.host.is_extended(*value, false)))
            }
            (Op::KnownZeros | Op::KnownOnes, [Value(value)]) => {
                let (zeros, ones) = self.host.known_bits(*value);
                let bits = if operator == Op::KnownZeros { zeros } else { ones };
                Some(Int(bits as i128 & i128::MAX))
            }
            (Op::MadeWith, [Value(value), Datum::Flag(flag)]) => {
                Some(Bool(self.host.flags_of(*value).contains(*flag)))
            }
            (Op::WholeOf, [Value(value)]) => {
                Some(Value(self.host.piece_of(*value).map_or(*value, |(whole, _)| whole)))
            }
            (Op::PieceIndex, [Value(value)]) => {
                Some(Int(self.host.piece_of(*value).map_or(0, |(_, index)| index as i128)))
            }
            (Op::IsConstant, [a]) => {
                Some(Bool(matches!(*a, Value(value) if self.host.constant(value).is_some())))
            }
            (Op::ConstantOf, [Value(value)]) => self.host.constant(*value).map(Int),
            (Op::UseCount, [Value(value)]) => Some(Int(self.host.use_count(*value).into())),
            (Op::Values, _) => return Ok(List(Datum::flatten(args))),
            (Op::Length, [list]) => Some(Int(list.items().len() as i128)),
            (Op::At, [list, Int(index)]) => item(list.items(), *index).cloned(),
            (Op::IsImmediate, [operand]) => Some(Bool(matches!(operand, Int(_)))),
            (Op::ImmAt, [list, Int(index)]) => {
                item(list.items(), *index).filter(|item| matches!(item, Int(_))).cloned()
            }
            (Op::Slice, [list, Int(start), Int(count)]) => {
                slice(list.items(), *start, *count).map(|items| List(items.into()))
            }
            (Op::NoRegister, []) => Some(Datum::NoRegister),
            (Op::Require, [Bool(true), _]) => Some(Datum::nothing()),
            (Op::Require, [_, Text(reason)]) => {
                self.host.refuse(reason);
                return Err(EvalError::Unmet);
            }
            (Op::Write, [Register(register), Value(value)]) => {
                self.host.write(*register, *value);
                Some(Datum::nothing())
            }
            (Op::IsDeadEnd | Op::DecidesBranch | Op::TrueTarget | Op::FalseTarget, _)
            | (Op::DropBranch | Op::CutBlock | Op::PastRoot | Op::LiveIn, _) => {
                return self.on_blocks(operator, args);
            }
            (_, [Int(a), Int(b)]) => on_integers(operator, *a, *b),
            // Only `variable_ops` can hold something other than the compiler took it for.
            _ => return Err(EvalError::NOT_A_VALUE),
        };
        result.ok_or(EvalError::OutOfRange(operator))
    }
}

fn item<T>(items: &[T], index: i128) -> Option<&T> {
    items.get(usize::try_from(index).ok()?)
}

fn slice<T>(items: &[T], start: i128, count: i128) -> Option<&[T]> {
    items.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(count).ok()?)
}

#[inline]
fn on_integers<'a, V>(operator: Operator, a: i128, b: i128) -> Option<Datum<'a, V>> {
    let int = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Sub => a.checked_sub(b),
        Operator::Mul => a.checked_mul(b),
        Operator::Div => a.checked_div_euclid(b),
        Operator::Rem => a.checked_rem_euclid(b),
        Operator::Shl => a.checked_mul(1 << u32::try_from(b).ok().filter(|&b| b < 127)?),
        Operator::Shr => Some(a >> u32::try_from(b).ok()?.min(127)),
        Operator::Min => Some(a.min(b)),
        Operator::Max => Some(a.max(b)),
        Operator::BitAnd => Some(a & b),
        Operator::BitOr => Some(a | b),
        Operator::BitXor => Some(a ^ b),
        Operator::Lt => return Some(Datum::Bool(a < b)),
        Operator::Le => return Some(Datum::Bool(a <= b)),
        Operator::Gt => return Some(Datum::Bool(a > b)),
        Operator::Ge => return Some(Datum::Bool(a >= b)),
        _ => None,
    };
    int.map(Datum::Int)
}
