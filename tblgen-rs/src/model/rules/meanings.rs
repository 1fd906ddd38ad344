//! Checks meanings, and the primitives that only they may use.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tblgen_lang::Record;
use tblgen_runtime::OpcodeId;
use tblgen_runtime::meaning::{Param, Primitive, Rounding};
use tblgen_runtime::rules::{Expr, Operator, Pattern, Rule, Test, float_bits};

use super::expression::{Arg, Hint, Scope, Typed};
use super::reader::{Checked, Reader};
use super::{ByOpcode, Defined, Kind};
use crate::model::ids::items;

impl<'r> Scope<'_, 'r, '_> {
    pub(super) fn primitive(&mut self, name: &str, args: &[Arg<'r>]) -> Checked<Typed<'r>> {
        let Some(&primitive) = Primitive::ALL.iter().find(|each| each.name() == name) else {
            return Err(self.fail(format!("`{name}` is not one of the prelude's primitives")));
        };
        let params = primitive.params();
        let most = if params == [Param::Pieces] { usize::MAX } else { params.len() };
        self.expect_count(name, "argument", args.len(), (params.len(), most))?;
        let (mut exprs, mut operands) = (Vec::new(), Vec::new());
        for (&param, &arg) in params.iter().cycle().zip(args) {
            let (expr, kind) = self.primitive_arg(param, arg)?;
            exprs.push(expr);
            operands.extend(matches!(param, Param::Operand | Param::Float).then_some(kind));
        }
        if !operands.is_empty() && !operands.contains(&Kind::Value) {
            let error = self.error(format!("nothing tells the size of `{name}`'s operands"));
            return Err(self.reader.report(error.help("write one as a value: `(bv s32, 1)`")));
        }
        self.builds = true;
        let kind = if primitive.has_result() { Kind::Value } else { Kind::NOTHING };
        Ok((Expr::Primitive(primitive, self.reader.slice(&exprs)), kind))
    }

    fn primitive_arg(&mut self, param: Param, arg: Arg<'r>) -> Checked<Typed<'r>> {
        if param == Param::Type {
            return Ok((self.arg_of(Kind::Type, arg)?, Kind::Type));
        }
        let (expr, kind) = self.arg(arg, Hint::None)?;
        let wanted = match (param, kind) {
            (Param::Operand | Param::Amount, Kind::Integer) | (Param::Integer, _) => Kind::Integer,
            (Param::Operand | Param::Float, Kind::Text) | (Param::Mode | Param::Text, _) => {
                Kind::Text
            }
            (Param::Pieces, _) => Kind::LIST,
            _ => Kind::Value,
        };
        self.expect(wanted, kind, arg)?;
        match (param, expr) {
            (Param::Mode, Expr::Text(name)) if Rounding::named(name).is_none() => {
                let error = self.error(format!("\"{name}\" is not a rounding mode"));
                let help = r#"write "even", "away", "zero", "up" or "down""#;
                Err(self.reader.report(error.help(help)))
            }
            (Param::Operand | Param::Float, Expr::Text(text)) if float_bits(64, text).is_none() => {
                Err(self.fail(format!("\"{text}\" is not a number")))
            }
            _ => Ok((expr, kind)),
        }
    }
}

/// What an expression uses, with the functions that it calls.
#[derive(Clone, Default)]
struct Uses {
    primitive: Option<Primitive>,
    opcodes: BTreeSet<OpcodeId>,
    /// Whether it looks at, or acts on, the program around an instruction.
    surroundings: bool,
}

#[derive(Default)]
struct Walker<'r> {
    functions: FxHashMap<&'r str, Uses>,
}

impl<'r> Walker<'r> {
    fn uses(&mut self, expr: &Expr<'r>) -> Uses {
        let mut uses = Uses::default();
        self.walk(expr, &mut uses);
        uses
    }

    fn walk(&mut self, expr: &Expr<'r>, uses: &mut Uses) {
        use Operator as Op;

        let inner = match *expr {
            Expr::Primitive(primitive, args) => {
                uses.primitive.get_or_insert(primitive);
                args
            }
            Expr::Build(build) => {
                uses.opcodes.insert(build.opcode);
                uses.opcodes.extend(build.choices);
                let access = build.part.into_iter().chain(build.constant_access).flatten();
                build.types.iter().chain(access).for_each(|each| self.walk(each, uses));
                build.inputs
            }
            Expr::Call(function, args) => {
                if !self.functions.contains_key(function.name) {
                    let found = self.uses(&function.body);
                    self.functions.insert(function.name, found);
                }
                let called = &self.functions[function.name];
                uses.primitive = uses.primitive.or(called.primitive);
                uses.opcodes.extend(&called.opcodes);
                uses.surroundings |= called.surroundings;
                args
            }
            Expr::Hook(..)
            | Expr::InputsIn(_)
            | Expr::InputIn(..)
            | Expr::Is(Test::Bank(_), _)
            | Expr::Op(Op::ReadAsSigned | Op::ReadAsUnsigned, _)
            | Expr::Op(Op::Write | Op::IsUniform | Op::UseCount, _)
            | Expr::Op(Op::IsConstant | Op::ConstantOf | Op::LiveIn, _)
            | Expr::Op(Op::MadeWith | Op::WholeOf | Op::PieceIndex, _)
            | Expr::Op(Op::DecidesBranch | Op::TrueTarget | Op::FalseTarget | Op::IsDeadEnd, _)
            | Expr::Op(Op::DropBranch | Op::CutBlock | Op::PastRoot | Op::Aside, _)
            | Expr::Op(Op::KnownZeros | Op::KnownOnes, _)
            | Expr::Op(Op::LeadingZeros | Op::TrailingZeros | Op::SignBits, _) => {
                uses.surroundings = true;
                &[]
            }
            Expr::Match(subject, arms) => {
                arms.iter().for_each(|(_, arm)| self.walk(arm, uses));
                std::slice::from_ref(subject)
            }
            Expr::Repeat(_, count, body) => &[*count, *body],
            Expr::Op(_, args) | Expr::Block(args) => args,
            Expr::Is(_, one) | Expr::Let(_, one) | Expr::Unpack(_, one) | Expr::Assign(_, one) => {
                std::slice::from_ref(one)
            }
            _ => &[],
        };
        inner.iter().for_each(|each| self.walk(each, uses));
    }
}

/// The meanings among `rules`.
pub(super) fn by_opcode<'r>(
    rules: &[Defined<'r, Rule<'r>>],
    reader: &mut Reader<'r, '_>,
) -> ByOpcode<'r, Rule<'r>> {
    let mut walker = Walker::default();
    let mut index = ByOpcode::new();
    let mut needs = FxHashMap::default();
    for &(record, rule) in rules {
        let uses = walker.uses(&rule.body);
        if !record.is_a("Meaning") {
            if let Some(primitive) = uses.primitive {
                let message = format!("only a meaning may use `{}`", primitive.name());
                reader.report(record.field_error("Body", message));
            }
            continue;
        }
        check_form(record, rule, &uses, reader);
        let opcode = rule.pattern.opcode().expect("a rule's root is an opcode");
        if let Some(others) = index.insert(opcode, vec![(record, rule)]) {
            let name = reader.instructions.info(opcode).name;
            let error = record.error(format!("`{name}` has two meanings"));
            reader.report(error.label(others[0].0.span(), "the other is here"));
        }
        needs.insert(opcode, uses.opcodes);
    }

    // A meaning with an error of its own is not among `rules`, and would seem to be missing.
    let read = rules.iter().filter(|(record, _)| record.is_a("Meaning")).count();
    let all_read = reader.records.instances_of("Meaning").len() == read;
    for (&opcode, meanings) in &index {
        let record = meanings[0].0;
        for &missing in needs[&opcode].iter().filter(|used| all_read && !index.contains_key(used)) {
            let name = reader.instructions.info(missing).name;
            reader.report(record.field_error("Body", format!("`{name}` has no meaning")));
        }
        if reaches_itself(opcode, &needs) {
            let name = reader.instructions.info(opcode).name;
            reader.report(record.field_error("Body", format!("`{name}` is defined by itself")));
        }
    }
    index
}

fn check_form<'r>(record: Record<'r>, rule: &Rule<'r>, uses: &Uses, reader: &mut Reader<'r, '_>) {
    let mut names = BTreeSet::new();
    let only_names = |input: &Pattern<'r>| match *input {
        Pattern::Bind(name, Pattern::Any) => names.insert(name),
        other => other == Pattern::Any,
    };
    if !matches!(rule.pattern, Pattern::Inst(_, inputs) if inputs.iter().all(only_names)) {
        let message = "a meaning's pattern may only give each input a name of its own";
        reader.report(record.field_error("Pattern", message));
    }
    for field in ["When", "Requires", "Before"] {
        if items(record, field).next().is_some() {
            let error = record.field_error(field, format!("a meaning has no `{field}`"));
            reader.report(error.help("use `choose` or `require` in its body"));
        }
    }
    if uses.surroundings {
        let message = "a meaning may not use hooks, or look at or change the program around it";
        reader.report(record.field_error("Body", message));
    }
}

fn reaches_itself(start: OpcodeId, needs: &FxHashMap<OpcodeId, BTreeSet<OpcodeId>>) -> bool {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(next) = pending.pop() {
        pending.extend(needs.get(&next).into_iter().flatten().filter(|&&used| seen.insert(used)));
    }
    seen.contains(&start)
}
