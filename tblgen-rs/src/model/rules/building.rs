//! Checks the expressions that build instructions.

use tblgen_runtime::rules::{Build, Expr, Operator};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandInfo, OperandKind, Trait};

use super::Kind;
use super::expression::{Arg, Hint, Scope, Typed};
use super::reader::Checked;

/// The least and the most operands that fit `operands`.
fn count_range(operands: &[OperandInfo<'_>]) -> (usize, usize) {
    let is_variadic = operands.last().is_some_and(|last| last.variadic);
    (operands.len(), if is_variadic { usize::MAX } else { operands.len() })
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

    /// `what`, an instruction or an integer, with results of these types.
    pub(super) fn typed(&mut self, types: &[Expr<'r>], what: Arg<'r>) -> Checked<Typed<'r>> {
        let types = self.reader.slice(types);
        let operator = what.0.as_dag().and_then(|dag| dag.operator().as_record());
        if operator.is_some_and(|op| op.is_a("Opcode") || op.name() == "part") {
            return self.arg(what, Hint::Given(types));
        }
        let int = self.arg_of(Kind::Integer, what)?;
        let constant = self.reader.records.def("G_CONSTANT");
        match (constant.and_then(|record| self.reader.instructions.id(record)), types) {
            (Some(constant), [_]) => {
                self.builds = true;
                let build = Build::new(constant, self.reader.slice(&[int])).types(types);
                Ok((Expr::Build(self.boxed(build)), Kind::Value))
            }
            _ => Err(self.fail("a constant has one type")),
        }
    }

    pub(super) fn part(
        &mut self,
        range: &[Arg<'r>],
        access: Arg<'r>,
        hint: Hint<'r>,
    ) -> Checked<Typed<'r>> {
        let range = [self.arg_of(Kind::Integer, range[0])?, self.arg_of(Kind::Integer, range[1])?];
        let touches_memory =
            |info: InstrInfo| info.has(Trait::MayLoad) || info.has(Trait::MayStore);
        match self.arg(access, hint)? {
            (Expr::Build(build), kind)
                if touches_memory(self.reader.instructions.info(build.opcode)) =>
            {
                Ok((Expr::Build(self.boxed(build.part(Some(self.boxed(range))))), kind))
            }
            _ => Err(self.fail("`part` must end with an instruction that loads or stores")),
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
        self.expect_count(info.name, "input", args.len(), count_range(info.uses))?;
        let mut inputs = Vec::new();
        let mut settled = Vec::new();
        for (position, &arg) in args.iter().enumerate() {
            let operand = info.use_at(position).expect("the count has been checked");
            let (input, kind) = self.arg(arg, Hint::None)?;
            let wanted = match (operand.kind, kind) {
                (OperandKind::Typed(_), _) if operand.variadic => Kind::LIST,
                // Only a pseudo-instruction or a selected one can name a physical register.
                (OperandKind::Typed(_), Kind::Register) if !info.has(Trait::Generic) => kind,
                (OperandKind::Register(_), Kind::Integer | Kind::Register) => kind,
                (OperandKind::Typed(_) | OperandKind::Register(_), _) => Kind::Value,
                (OperandKind::Immediate | OperandKind::Constant, _) => Kind::Integer,
                _ => return Err(self.fail(format!("rules cannot build `{}`", info.name))),
            };
            self.expect(wanted, kind, arg)?;
            settled.extend(operand.type_index().filter(|_| kind != Kind::Register));
            inputs.push(input);
        }

        let is_open = |def: &&OperandInfo| def.type_index().is_some_and(|i| !settled.contains(&i));
        let types = match (hint, info.defs.iter().find(is_open)) {
            (Hint::Given(types), _) => {
                let results = info.defs.len();
                self.expect_count(info.name, "result type", types.len(), (results, results))?;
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
                return Err(self.reader.report(error.help(help)));
            }
        };
        let (least, most) = count_range(info.defs);
        let build = Build::new(opcode, self.reader.slice(&inputs)).types(types);
        Ok((build, Kind::values((least == most).then_some(least))))
    }
}
