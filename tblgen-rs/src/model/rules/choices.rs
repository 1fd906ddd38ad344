//! Checks the operators that work on lists of opcodes: `match` and `one_of`.

use rustc_hash::FxHashSet;
use tblgen_runtime::rules::{Build, Expr, Operator};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandInfo, OperandKind, Trait};

use super::Kind;
use super::expression::{Arg, Hint, Scope, Typed};
use super::reader::Checked;
use crate::code::Code;

/// Whether a target instruction's `operand` takes something of this kind.
fn takes(operand: &OperandInfo<'_>, kind: Kind) -> bool {
    match operand.kind {
        OperandKind::Register(_) | OperandKind::Unknown => is_operand(kind),
        _ => kind == Kind::Integer,
    }
}

fn is_operand(kind: Kind) -> bool {
    matches!(kind, Kind::Value | Kind::Integer | Kind::Register | Kind::Symbol)
}

/// Whether inputs of these kinds can be those of `info`. Only those before the first list and after
/// the last have known places.
fn fits(info: &InstrInfo<'_>, kinds: &[Kind]) -> bool {
    let is_single = |pair: &(&OperandInfo<'_>, &Kind)| is_operand(*pair.1);
    let leading = info.uses.iter().zip(kinds).take_while(is_single);
    let trailing = info.uses.iter().rev().zip(kinds.iter().rev()).take_while(is_single);
    let singles = kinds.iter().filter(|&&kind| is_operand(kind)).count();
    let has_list = singles < kinds.len();
    (singles == info.uses.len() || (has_list && singles < info.uses.len()))
        && leading.chain(trailing).all(|(operand, &kind)| takes(operand, kind))
}

impl<'r> Scope<'_, 'r, '_> {
    fn opcodes(&mut self, operator: &str, (list, _): Arg<'r>) -> Checked<&'r [OpcodeId]> {
        let id = |item: tblgen_lang::Value<'r>| self.reader.instructions.id(item.as_record()?);
        match list.as_list().and_then(|items| items.map(id).collect::<Option<Vec<_>>>()) {
            Some(opcodes) if !opcodes.is_empty() => Ok(self.reader.slice(&opcodes)),
            _ => Err(self.fail(format!("`{operator}` needs a list of opcodes, such as `[A, B]`"))),
        }
    }

    /// Operands of an instruction, and lists of them.
    fn operand_args(&mut self, args: &[Arg<'r>]) -> Checked<(Vec<Expr<'r>>, Vec<Kind>)> {
        let read = |&arg| {
            let (expr, kind) = self.arg(arg, Hint::None)?;
            if !is_operand(kind) {
                self.expect(Kind::LIST, kind, arg)?;
            }
            Ok((expr, kind))
        };
        args.iter().map(read).collect()
    }

    pub(super) fn operands(&mut self, args: &[Arg<'r>]) -> Checked<Typed<'r>> {
        let (exprs, _) = self.operand_args(args)?;
        Ok((Expr::Op(Operator::Values, self.reader.slice(&exprs)), Kind::LIST))
    }

    pub(super) fn one_of(&mut self, args: &[Arg<'r>], hint: Hint<'r>) -> Checked<Typed<'r>> {
        self.expect_count("one_of", "argument", args.len(), (2, usize::MAX))?;
        self.builds = true;
        let position = self.arg_of(Kind::Integer, args[0])?;
        let choices = self.opcodes("one_of", args[1])?;
        let (mut inputs, kinds) = self.operand_args(&args[2..])?;
        inputs.insert(0, position);
        let first = self.reader.instructions.info(choices[0]);
        for &choice in choices {
            let info = self.reader.instructions.info(choice);
            let is_open =
                |operand: &OperandInfo| operand.variadic || operand.type_index().is_some();
            let problem =
                if info.has(Trait::Generic) || info.defs.iter().chain(info.uses).any(is_open) {
                    "is not an instruction of the target with fixed operands".to_owned()
                } else if info.defs.len() != first.defs.len() {
                    format!("and `{}` differ in their results", first.name)
                } else if !fits(&info, &kinds) {
                    "takes other inputs than `one_of` gives it".to_owned()
                } else {
                    continue;
                };
            return Err(self.fail(format!("`{}` {problem}", info.name)));
        }
        let types = if let Hint::Given(types) = hint { types } else { &[] };
        let results = first.defs.len();
        if !types.is_empty() {
            self.expect_count("one_of", "result type", types.len(), (results, results))?;
        }
        let build = Build::one_of(choices, self.reader.slice(&inputs)).types(types);
        Ok((Expr::Build(self.boxed(build)), Kind::values(Some(results))))
    }

    pub(super) fn arms(&mut self, args: &[Arg<'r>], hint: Hint<'r>) -> Checked<Typed<'r>> {
        let split = args.split_first().map(|(&subject, rest)| (subject, rest.as_chunks()));
        let Some((subject, (pairs @ [_, ..], []))) = split else {
            return Err(self.fail("`match` takes a symbol, and pairs of a list and an arm"));
        };
        let subject = self.arg_of(Kind::Symbol, subject)?;
        let (mut arms, mut kind, mut seen) = (Vec::new(), None, FxHashSet::default());
        for &[cases, arm] in pairs {
            let cases = self.opcodes("match", cases)?;
            if let Some(&again) = cases.iter().find(|&&case| !seen.insert(case)) {
                let name = self.reader.instructions.info(again).name;
                return Err(self.fail(format!("`match` lists `{name}` twice")));
            }
            let (arm, own) = self.apart(|this| this.arg(arm, hint))?;
            let before = kind.unwrap_or(own);
            let mixed = || format!("one arm yields {before}, and another {own}");
            kind = Some(before.or(own).ok_or_else(|| self.fail_as(Code::TypeError, mixed()))?);
            arms.push((cases, arm));
        }
        let expr = Expr::Match(self.boxed(subject), self.reader.slice(&arms));
        Ok((expr, kind.unwrap_or(Kind::NOTHING)))
    }
}
