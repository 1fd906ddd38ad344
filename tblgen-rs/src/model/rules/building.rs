//! Checks the expressions that build instructions.

use tblgen_runtime::rules::{Build, Expr, Operator, float_bits};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandInfo, OperandKind, Trait};

use super::Kind;
use super::expression::{Arg, Hint, Scope, Typed};
use super::reader::Checked;
use crate::code::Code;

/// The least and the most operands that fit `operands`.
fn count_range(operands: &[OperandInfo<'_>]) -> (usize, usize) {
    let is_variadic = operands.last().is_some_and(|last| last.variadic);
    let is_optional = is_variadic && operands[operands.len() - 1].kind == OperandKind::Unknown;
    (
        operands.len() - usize::from(is_optional),
        if is_variadic { usize::MAX } else { operands.len() },
    )
}

/// The operators that end with an instruction, and yield what it does.
const WRAPPERS: [&str; 4] = ["part", "constant_access", "keep_flags", "with_flag"];

fn is_instruction((value, _): Arg<'_>) -> bool {
    let Some(dag) = value.as_dag() else { return false };
    dag.operator().as_record().is_some_and(|op| {
        op.is_a("Opcode")
            || op.name() == "one_of"
            || (WRAPPERS.contains(&op.name()) && dag.args().last().is_some_and(is_instruction))
    })
}

impl<'r> Scope<'_, 'r, '_> {
    /// The types of the root's results, if they can be told.
    pub(super) fn result_types(&self, root: InstrInfo<'r>) -> &'r [Expr<'r>] {
        let type_at = |def: &OperandInfo<'_>| {
            let index = Expr::Int(def.type_index().filter(|_| !def.variadic)?.into());
            Some(Expr::Op(Operator::TypeAt, self.reader.slice(&[index])))
        };
        let types: Option<Vec<_>> = root.defs.iter().map(type_at).collect();
        self.reader.slice(&types.unwrap_or_default())
    }

    /// `what`, an instruction or a number, with results of these types.
    pub(super) fn typed(&mut self, types: &[Expr<'r>], what: Arg<'r>) -> Checked<Typed<'r>> {
        let types = self.reader.slice(types);
        if is_instruction(what) {
            return self.arg(what, Hint::Given(types));
        }
        let &[ty] = types else {
            return Err(self.fail_as(Code::OperandCount, "a constant has one type"));
        };
        let (opcode, value) = match self.arg(what, Hint::None)? {
            (text, Kind::Text) => ("G_FCONSTANT", self.float_bits(ty, text)?),
            (int, kind) => ("G_CONSTANT", self.expect(Kind::Integer, kind, what).map(|()| int)?),
        };
        let record = self.reader.records.def(opcode);
        let Some(opcode) = record.and_then(|record| self.reader.instructions.id(record)) else {
            return Err(self.fail(format!("a constant needs the opcode `{opcode}`")));
        };
        self.builds = true;
        let build = Build::new(opcode, self.reader.slice(&[value])).types(types);
        Ok((Expr::Build(self.boxed(build)), Kind::Value))
    }

    pub(super) fn float_bits(&mut self, ty: Expr<'r>, text: Expr<'r>) -> Checked<Expr<'r>> {
        if let Expr::Text(text) = text
            && float_bits(64, text).is_none()
        {
            return Err(
                self.fail_as(Code::TypeError, format!("`{text}` is not a floating-point number"))
            );
        }
        if let Expr::Type(ty) = ty
            && float_bits(ty.element().size(), "0").is_none()
        {
            return Err(self.fail_as(
                Code::TypeError,
                format!("a float has 16, 32 or 64 bits, so it is no {ty}"),
            ));
        }
        Ok(Expr::Op(Operator::FloatBits, self.reader.slice(&[ty, text])))
    }

    /// `inner` under `keep_flags`, or under `with_flag` and its `flag`.
    pub(super) fn flagged(
        &mut self,
        operator: Operator,
        flag: &[Arg<'r>],
        inner: Arg<'r>,
        hint: Hint<'r>,
    ) -> Checked<Typed<'r>> {
        let flag = flag.first().map(|&flag| self.arg_of(Kind::Flag, flag)).transpose()?;
        if flag.is_some_and(|flag| !matches!(flag, Expr::Flag(_))) {
            return Err(self.fail("`with_flag` needs the name of a `Flag`"));
        }
        let (inner, kind) = self.arg(inner, hint)?;
        let args: Vec<_> = flag.into_iter().chain([inner]).collect();
        Ok((Expr::Op(operator, self.reader.slice(&args)), kind))
    }

    pub(super) fn part(
        &mut self,
        range: &[Arg<'r>],
        access: Arg<'r>,
        hint: Hint<'r>,
    ) -> Checked<Typed<'r>> {
        let offset = self.arg_of(Kind::Integer, range[0])?;
        let (size, kind) = self.arg(range[1], Hint::None)?;
        if !Kind::Type.accepts(kind) {
            self.expect(Kind::Integer, kind, range[1])?;
        }
        let (build, kind) = self.access("part", access, hint)?;
        Ok((Expr::Build(self.boxed(build.part(Some(self.boxed([offset, size]))))), kind))
    }

    pub(super) fn constant_access(
        &mut self,
        what: &[Arg<'r>],
        access: Arg<'r>,
        hint: Hint<'r>,
    ) -> Checked<Typed<'r>> {
        let what = [self.arg_of(Kind::Type, what[0])?, self.arg_of(Kind::Integer, what[1])?];
        let (build, kind) = self.access("constant_access", access, hint)?;
        Ok((Expr::Build(self.boxed(build.constant_access(Some(self.boxed(what))))), kind))
    }

    /// The instruction that `operator` ends with.
    fn access(
        &mut self,
        operator: &str,
        access: Arg<'r>,
        hint: Hint<'r>,
    ) -> Checked<(Build<'r>, Kind)> {
        let touches_memory =
            |info: InstrInfo| info.has(Trait::MayLoad) || info.has(Trait::MayStore);
        match self.arg(access, hint)? {
            (Expr::Build(&build), kind)
                if touches_memory(self.reader.instructions.info(build.opcode)) =>
            {
                Ok((build, kind))
            }
            _ => Err(self
                .fail(format!("`{operator}` must end with an instruction that loads or stores"))),
        }
    }

    pub(super) fn instruction(
        &mut self,
        opcode: OpcodeId,
        args: &[Arg<'r>],
        hint: Hint<'r>,
    ) -> Checked<(Build<'r>, Kind)> {
        let info = self.reader.instructions.info(opcode);
        self.builds = true;
        let (all, most) = count_range(info.uses);
        let optional = info.uses.iter().filter(|operand| operand.default.is_some()).count();
        self.expect_count(info.name, "input", args.len(), (all - optional, most))?;
        let mut optional_given = args.len() + optional - all;
        let mut args = args.iter();
        let mut inputs = Vec::new();
        let mut settled = Vec::new();
        while let Some(operand) = info.use_at(inputs.len()) {
            match operand.default {
                Some(default) if optional_given == 0 => {
                    inputs.push(Expr::Int(default));
                    continue;
                }
                Some(_) => optional_given -= 1,
                None => {}
            }
            let Some(&arg) = args.next() else { break };
            let (input, kind) = self.arg(arg, Hint::None)?;
            let wanted = match (operand.kind, kind) {
                (OperandKind::Typed(_), _) if operand.variadic => Kind::LIST,
                // Only a pseudo-instruction or a selected one can name a physical register.
                (OperandKind::Typed(_), Kind::Register) if !info.has(Trait::Generic) => kind,
                (OperandKind::Register(_), Kind::Integer | Kind::Register | Kind::Symbol) => kind,
                (OperandKind::Typed(_) | OperandKind::Register(_), _) => Kind::Value,
                (
                    OperandKind::Immediate | OperandKind::Constant | OperandKind::FloatConstant,
                    _,
                ) => Kind::Integer,
                (OperandKind::Predicate, _) => Kind::Predicate,
                (
                    OperandKind::Unknown,
                    Kind::Integer | Kind::Register | Kind::Symbol | Kind::Value,
                ) => kind,
                (OperandKind::Unknown, _) if operand.variadic => Kind::LIST,
                (OperandKind::Unknown, _) => Kind::Symbol,
                _ => return Err(self.fail(format!("rules cannot build `{}`", info.name))),
            };
            self.expect(wanted, kind, arg)?;
            settled.extend(operand.type_index().filter(|_| kind != Kind::Register));
            inputs.push(input);
        }

        let is_open = |def: &&OperandInfo| def.type_index().is_some_and(|i| !settled.contains(&i));
        let types = match (hint, info.defs.iter().find(is_open)) {
            (Hint::Given(types), _) => {
                let exactly = (info.defs.len(), info.defs.len());
                let count =
                    if info.has(Trait::Artifact) { exactly } else { count_range(info.defs) };
                self.expect_count(info.name, "result type", types.len(), count)?;
                types
            }
            (_, None) => &[],
            (Hint::Root(types), _) if types.len() == info.defs.len() => types,
            (_, Some(open)) => {
                let (opcode, result) = (info.name, open.name);
                let error =
                    self.error(format!("nothing tells the type of `{opcode}`'s `${result}`"));
                let help =
                    format!("write `(s32 ({opcode} ...))` or `(as TYPE, ..., ({opcode} ...))`");
                return Err(self.reader.report(error.coded(Code::TypeError.name()).help(help)));
            }
        };
        let (least, most) = count_range(info.defs);
        let build = Build::new(opcode, self.reader.slice(&inputs)).types(types);
        let count = match least == most {
            true => Some(least),
            false => (!info.has(Trait::Artifact)).then_some(types.len().max(least)),
        };
        Ok((build, Kind::values(count)))
    }
}
