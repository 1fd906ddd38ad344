//! Checks the built-in operators of `prelude/expressions.td`.

use tblgen_runtime::rules::{Expr, Operator, Test};

use super::Kind::{self, Boolean, Integer, Register, Type, Value};
use super::expression::{Arg, Hint, Scope, Typed};
use super::reader::Checked;
use crate::code::Code;

const ANY_NUMBER: usize = usize::MAX;
const TWO_INTEGERS: &[Kind] = &[Integer, Integer];

/// The operators that take fixed kinds and yield one.
const PLAIN: &[(&str, Operator, &[Kind], Kind)] = &[
    ("add", Operator::Add, TWO_INTEGERS, Integer),
    ("sub", Operator::Sub, TWO_INTEGERS, Integer),
    ("mul", Operator::Mul, TWO_INTEGERS, Integer),
    ("div", Operator::Div, TWO_INTEGERS, Integer),
    ("rem", Operator::Rem, TWO_INTEGERS, Integer),
    ("shl", Operator::Shl, TWO_INTEGERS, Integer),
    ("min", Operator::Min, TWO_INTEGERS, Integer),
    ("max", Operator::Max, TWO_INTEGERS, Integer),
    ("shr", Operator::Shr, TWO_INTEGERS, Integer),
    ("bit_and", Operator::BitAnd, TWO_INTEGERS, Integer),
    ("bit_or", Operator::BitOr, TWO_INTEGERS, Integer),
    ("bit_xor", Operator::BitXor, TWO_INTEGERS, Integer),
    ("log2", Operator::Log2, &[Integer], Integer),
    ("lowest_bit", Operator::LowestBit, &[Integer], Integer),
    ("not", Operator::Not, &[Boolean], Boolean),
    ("lt", Operator::Lt, TWO_INTEGERS, Boolean),
    ("le", Operator::Le, TWO_INTEGERS, Boolean),
    ("gt", Operator::Gt, TWO_INTEGERS, Boolean),
    ("ge", Operator::Ge, TWO_INTEGERS, Boolean),
    ("type_at", Operator::TypeAt, &[Integer], Type),
    ("type_of", Operator::TypeOf, &[Value], Type),
    ("scalar", Operator::Scalar, &[Integer], Type),
    ("vector", Operator::Vector, &[Integer, Type], Type),
    ("size_of", Operator::SizeOf, &[Type], Integer),
    ("element_of", Operator::ElementOf, &[Type], Type),
    ("count_of", Operator::CountOf, &[Type], Integer),
    ("is_pointer", Operator::IsPointer, &[Type], Boolean),
    ("mem_size", Operator::MemSize, &[], Integer),
    ("mem_type", Operator::MemType, &[], Type),
    ("mem_align", Operator::MemAlign, &[], Integer),
    ("mem_is_atomic", Operator::MemIsAtomic, &[], Boolean),
    ("mem_is_volatile", Operator::MemIsVolatile, &[], Boolean),
    ("mem_is_invariant", Operator::MemIsInvariant, &[], Boolean),
    ("mem_has_flag", Operator::MemHasFlag, &[Kind::Text], Boolean),
    ("has_flag", Operator::HasFlag, &[Kind::Flag], Boolean),
    ("results", Operator::Results, &[], Kind::LIST),
    ("root_imm", Operator::RootImm, &[Integer], Integer),
    ("root_intrinsic", Operator::RootIntrinsic, &[], Kind::Symbol),
    ("setting", Operator::Setting, &[Kind::Text, Integer], Integer),
    ("is_uniform", Operator::IsUniform, &[], Boolean),
    ("leading_zeros", Operator::LeadingZeros, &[Value, Integer], Boolean),
    ("sign_bits", Operator::SignBits, &[Value, Integer], Boolean),
    ("trailing_zeros", Operator::TrailingZeros, &[Value, Integer], Boolean),
    ("known_zeros", Operator::KnownZeros, &[Value], Integer),
    ("known_ones", Operator::KnownOnes, &[Value], Integer),
    ("made_with", Operator::MadeWith, &[Value, Kind::Flag], Boolean),
    ("whole_of", Operator::WholeOf, &[Value], Value),
    ("piece_index", Operator::PieceIndex, &[Value], Integer),
    ("is_constant", Operator::IsConstant, &[Value], Boolean),
    ("constant_of", Operator::ConstantOf, &[Value], Integer),
    ("use_count", Operator::UseCount, &[Value], Integer),
    ("read_as_signed", Operator::ReadAsSigned, &[Value], Boolean),
    ("read_as_unsigned", Operator::ReadAsUnsigned, &[Value], Boolean),
    ("length", Operator::Length, &[Kind::LIST], Integer),
    ("at", Operator::At, &[Kind::LIST, Integer], Value),
    ("mask_at", Operator::At, &[Kind::Mask, Integer], Integer),
    ("is_immediate", Operator::IsImmediate, &[Value], Boolean),
    ("imm_at", Operator::ImmAt, &[Kind::LIST, Integer], Integer),
    ("slice", Operator::Slice, &[Kind::LIST, Integer, Integer], Kind::LIST),
    ("no_register", Operator::NoRegister, &[], Value),
    ("require", Operator::Require, &[Boolean, Kind::Text], Kind::NOTHING),
    ("write", Operator::Write, &[Register, Value], Kind::NOTHING),
    ("decides_branch", Operator::DecidesBranch, &[Value], Boolean),
    ("true_target", Operator::TrueTarget, &[Value], Kind::Symbol),
    ("false_target", Operator::FalseTarget, &[Value], Kind::Symbol),
    ("is_dead_end", Operator::IsDeadEnd, &[], Boolean),
    ("drop_branch", Operator::DropBranch, &[], Kind::NOTHING),
    ("cut_block", Operator::CutBlock, &[], Kind::Symbol),
    ("past_root", Operator::PastRoot, &[], Kind::NOTHING),
    ("live_in", Operator::LiveIn, &[Register, Type], Value),
];

/// Those of them that no condition may use.
const WITH_EFFECTS: [Operator; 6] = [
    Operator::Write,
    Operator::Require,
    Operator::DropBranch,
    Operator::CutBlock,
    Operator::PastRoot,
    Operator::LiveIn,
];

impl<'r> Scope<'_, 'r, '_> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        args: &[Arg<'r>],
        hint: Hint<'r>,
    ) -> Checked<Typed<'r>> {
        if let Some(&(_, operator, kinds, result)) = PLAIN.iter().find(|row| row.0 == name) {
            self.builds |= WITH_EFFECTS.contains(&operator);
            return Ok((Expr::Op(operator, self.args_of(name, kinds, args)?), result));
        }
        let count = match name {
            "join" => return self.join(args),
            "operands" => return self.operands(args),
            "one_of" => return self.one_of(args, hint),
            "match" => return self.arms(args, hint),
            "inputs_in" | "keep_flags" => (1, 1),
            "eq" | "ne" | "is" | "assign" | "with_flag" | "float_bits" | "input_in" => (2, 2),
            "choose" | "part" | "constant_access" => (3, 3),
            "and" | "or" | "do" | "aside" => (1, ANY_NUMBER),
            "repeat" | "unpack" | "as" => (2, ANY_NUMBER),
            _ => return self.unknown_operator(name),
        };
        self.expect_count(name, "argument", args.len(), count)?;
        let (&last, leading) = args.split_last().expect("each of these takes an argument");
        match name {
            "inputs_in" => Ok((Expr::InputsIn(self.bank(last)?), Boolean)),
            "input_in" => match args[0].0.as_int().and_then(|int| int.try_into().ok()) {
                Some(position) => Ok((Expr::InputIn(position, self.bank(last)?), Boolean)),
                None => Err(self.fail(format!("`{}` is not the position of an input", args[0].0))),
            },
            "eq" => self.equality(Operator::Eq, args[0], last),
            "ne" => self.equality(Operator::Ne, args[0], last),
            "is" => self.is(args[0], last),
            "assign" => self.assign(args[0], last),
            "choose" => self.choose(args, hint),
            "part" => self.part(leading, last, hint),
            "and" => self.connective(Operator::And, args),
            "or" => self.connective(Operator::Or, args),
            "do" => self.block(args, hint),
            "aside" => {
                self.builds = true;
                let steps = self.block(args, Hint::None)?.0;
                Ok((Expr::Op(Operator::Aside, self.reader.slice(&[steps])), Kind::Symbol))
            }
            "constant_access" => self.constant_access(leading, last, hint),
            "keep_flags" => self.flagged(Operator::KeepFlags, leading, last, hint),
            "with_flag" => self.flagged(Operator::WithFlag, leading, last, hint),
            "float_bits" => {
                let (ty, text) = (self.arg_of(Type, args[0])?, self.arg_of(Kind::Text, last)?);
                Ok((self.float_bits(ty, text)?, Integer))
            }
            "repeat" => self.repeat(args[0], &args[1..]),
            "unpack" => self.unpack(leading, last),
            _ => {
                let types = self.args_of(name, &vec![Type; leading.len()], leading)?;
                self.typed(types, last)
            }
        }
    }

    fn unknown_operator(&mut self, name: &str) -> Checked<Typed<'r>> {
        let error = self.error(format!("`{name}` is not an opcode, a function or an operator"));
        let error = error.coded(Code::WrongClass.name());
        let records = self.reader.records;
        let known =
            ["Builtin", "Function", "Hook", "Primitive"].map(|class| records.instances_of(class));
        let known = known.iter().flatten().map(|record| record.name());
        Err(self.reader.report(error.suggest(name, known.filter(|&known| known != name))))
    }

    fn bank(&mut self, (bank, _): Arg<'r>) -> Checked<tblgen_runtime::RegBankId> {
        match bank.as_record().and_then(|bank| self.reader.ids.bank(bank)) {
            Some(bank) => Ok(bank),
            None => {
                Err(self.fail_as(Code::WrongClass, format!("`{bank}` is not a `RegisterBank`")))
            }
        }
    }

    fn equality(&mut self, operator: Operator, a: Arg<'r>, b: Arg<'r>) -> Checked<Typed<'r>> {
        let (a, b) = (self.arg(a, Hint::None)?, self.arg(b, Hint::None)?);
        if a.1 != b.1 {
            return Err(
                self.fail_as(Code::TypeError, format!("{} cannot be compared with {}", a.1, b.1))
            );
        }
        Ok((Expr::Op(operator, self.reader.slice(&[a.0, b.0])), Boolean))
    }

    fn is(&mut self, subject: Arg<'r>, (test, _): Arg<'r>) -> Checked<Typed<'r>> {
        let Some(test) = test.as_record().map(|test| self.test(test)).transpose()?.flatten() else {
            return Err(self.fail_as(
                Code::WrongClass,
                format!("`{test}` is not a type, a set of types or a bank"),
            ));
        };
        let is_bank = matches!(test, Test::Bank(_));
        let subject = self.arg_of(if is_bank { Value } else { Type }, subject)?;
        Ok((Expr::Is(test, self.boxed(subject)), Boolean))
    }

    /// Later arguments may be skipped, so what they name is not seen outside them.
    fn connective(&mut self, operator: Operator, args: &[Arg<'r>]) -> Checked<Typed<'r>> {
        let args = args.iter().map(|&arg| self.apart(|this| this.arg_of(Boolean, arg)));
        let args = args.collect::<Checked<Vec<_>>>()?;
        Ok((Expr::Op(operator, self.reader.slice(&args)), Boolean))
    }

    fn choose(&mut self, args: &[Arg<'r>], hint: Hint<'r>) -> Checked<Typed<'r>> {
        let test = self.arg_of(Boolean, args[0])?;
        let yes = self.apart(|this| this.arg(args[1], hint))?;
        let no = self.apart(|this| this.arg(args[2], hint))?;
        let Some(kind) = yes.1.or(no.1) else {
            return Err(self.fail_as(
                Code::TypeError,
                format!("one arm yields {}, and the other {}", yes.1, no.1),
            ));
        };
        Ok((Expr::Op(Operator::Choose, self.reader.slice(&[test, yes.0, no.0])), kind))
    }

    fn block(&mut self, steps: &[Arg<'r>], hint: Hint<'r>) -> Checked<Typed<'r>> {
        self.apart(|this| {
            let (mut exprs, mut kind) = (Vec::new(), Kind::NOTHING);
            for (position, &step) in steps.iter().enumerate() {
                let is_last = position + 1 == steps.len();
                let typed = this.arg(step, if is_last { hint } else { Hint::None })?;
                exprs.push(typed.0);
                kind = typed.1;
            }
            Ok(match exprs[..] {
                [only @ Expr::Var(_)] => (only, kind),
                _ => (Expr::Block(this.reader.slice(&exprs)), kind),
            })
        })
    }

    fn join(&mut self, args: &[Arg<'r>]) -> Checked<Typed<'r>> {
        let (mut exprs, mut count) = (Vec::new(), Some(0));
        for &arg in args {
            let (expr, kind) = self.arg(arg, Hint::None)?;
            self.expect(Kind::LIST, kind, arg)?;
            exprs.push(expr);
            count = count.zip(kind.count()).map(|(before, more)| before + more);
        }
        let expr = match exprs[..] {
            [only] => only,
            _ => Expr::Op(Operator::Values, self.reader.slice(&exprs)),
        };
        // One value among empty lists is still a list.
        let kind =
            if count == Some(1) && exprs.len() > 1 { Kind::LIST } else { Kind::values(count) };
        Ok((expr, kind))
    }

    fn repeat(&mut self, (count, index): Arg<'r>, steps: &[Arg<'r>]) -> Checked<Typed<'r>> {
        let Some(index) = index.filter(|_| !count.is_unset()) else {
            let error = self.error("`repeat` needs a count and a name for its index");
            let help = "write `(length $x):$i`, or `(do $n):$i` for a count that is a name";
            return Err(self.reader.report(error.help(help)));
        };
        let count = self.arg_of(Integer, (count, None))?;
        let (body, kind) = self.apart(|this| {
            this.names.push((index, Integer));
            this.block(steps, Hint::None)
        })?;
        self.expect(Kind::LIST, kind, steps[steps.len() - 1])?;
        let kind = if kind == Kind::NOTHING { kind } else { Kind::LIST };
        Ok((Expr::Repeat(index, self.boxed(count), self.boxed(body)), kind))
    }

    fn unpack(&mut self, names: &[Arg<'r>], list: Arg<'r>) -> Checked<Typed<'r>> {
        let names = names.iter().map(|&name| self.bare_name(name)).collect::<Checked<Vec<_>>>()?;
        let list = self.arg_of(Kind::values(Some(names.len())), list)?;
        self.names.extend(names.iter().map(|&name| (name, Value)));
        Ok((Expr::Unpack(self.reader.slice(&names), self.boxed(list)), Kind::NOTHING))
    }

    fn assign(&mut self, name: Arg<'r>, new: Arg<'r>) -> Checked<Typed<'r>> {
        let name = self.bare_name(name)?;
        let kind = self.kind_of(name)?;
        let new = self.arg_of(kind, new)?;
        Ok((Expr::Assign(name, self.boxed(new)), Kind::NOTHING))
    }

    fn bare_name(&mut self, (value, name): Arg<'r>) -> Checked<&'r str> {
        let name = name.filter(|_| value.is_unset());
        name.ok_or_else(|| self.fail(format!("expected a `$name`, found `{value}`")))
    }
}
