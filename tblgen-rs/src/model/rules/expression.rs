//! Checks the names and kinds of expressions.

use std::fmt::{self, Write};

use tblgen_lang::{Dag, Diagnostic, Record, Value, ValueKind};
use tblgen_runtime::rules::{Expr, Flag, Operator, Predicate};

use super::Kind;
use super::reader::{Checked, MAX_DEPTH, Reader, Reported};
use crate::code::Code;
use crate::model::ids::{self, given, items, missing};

/// The most dags in one record. Shared values can spell a huge tree in a few lines.
const MAX_DAGS: usize = 1 << 16;

/// The start of a text: as much as an error quotes.
struct Quote(String);

impl Write for Quote {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars() {
            if self.0.len() >= 80 {
                return Err(fmt::Error);
            }
            self.0.push(c);
        }
        Ok(())
    }
}

/// An argument of a dag, and the name after it.
pub(super) type Arg<'r> = (Value<'r>, Option<&'r str>);

pub(super) type Typed<'r> = (Expr<'r>, Kind);

/// The types for the results of the instruction that an expression ends with.
#[derive(Clone, Copy)]
pub(super) enum Hint<'r> {
    None,
    /// Those of the root, which serve if the inputs do not settle them.
    Root(&'r [Expr<'r>]),
    /// Written out.
    Given(&'r [Expr<'r>]),
}

/// The names that are bound at one point of one record.
pub(super) struct Scope<'a, 'r, 'm> {
    pub(super) reader: &'a mut Reader<'r, 'm>,
    pub(super) names: Vec<(&'r str, Kind)>,
    /// Whether anything read so far builds instructions or calls a hook.
    pub(super) builds: bool,
    record: Record<'r>,
    field: &'static str,
    /// The innermost dag being read, which errors quote.
    within: Option<Dag<'r>>,
    start: usize,
    deepest: usize,
    dags: usize,
}

impl<'a, 'r, 'm> Scope<'a, 'r, 'm> {
    pub(super) fn new(
        reader: &'a mut Reader<'r, 'm>,
        record: Record<'r>,
        field: &'static str,
    ) -> Self {
        let (start, names) = (reader.depth, Vec::new());
        Self {
            reader,
            names,
            builds: false,
            record,
            field,
            within: None,
            start,
            deepest: start,
            dags: 0,
        }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Diagnostic {
        let error = self.record.field_error(self.field, message);
        // The error's place shows the whole field already.
        let whole = self.record.get(self.field).and_then(Value::as_dag);
        let is_part = |dag: &Dag| whole.is_none_or(|whole| !whole.args().eq(dag.args()));
        let Some(dag) = self.within.filter(is_part) else { return error };
        let mut quote = Quote(String::new());
        let ellipsis = if write!(quote, "{dag}").is_ok() { "" } else { " ..." };
        error.help(format!("in `{}{ellipsis}`", quote.0.replace("?:$", "$")))
    }

    pub(super) fn fail(&mut self, message: impl Into<String>) -> Reported {
        self.reader.report(self.error(message))
    }

    /// Like [`fail`](Self::fail), for a kind of error that has a code of its own.
    pub(super) fn fail_as(&mut self, code: Code, message: impl Into<String>) -> Reported {
        self.reader.report(self.error(message).coded(code.name()))
    }

    /// How deep what has been read nests.
    pub(super) fn depth(&self) -> usize {
        self.deepest - self.start
    }

    /// Notes that something `further` levels deep stands at this point.
    pub(super) fn descend(&mut self, further: usize) -> Checked<()> {
        self.deepest = self.deepest.max(self.reader.depth + further);
        if self.deepest > MAX_DEPTH {
            return Err(self.fail(format!("this nests more than {MAX_DEPTH} levels deep")));
        }
        Ok(())
    }

    /// Reads the inside of `dag` with `read`, which gets its operator and arguments.
    pub(super) fn inside<T>(
        &mut self,
        dag: Dag<'r>,
        read: impl FnOnce(&mut Self, Record<'r>, &[Arg<'r>]) -> Checked<T>,
    ) -> Checked<T> {
        self.descend(1)?;
        self.dags += 1;
        if self.dags > MAX_DAGS {
            return Err(self.fail(format!("this has more than {MAX_DAGS} parts")));
        }
        let outer = self.within.replace(dag);
        self.reader.depth += 1;
        let result = match dag.operator().as_record() {
            Some(operator) => read(self, operator, &dag.args().collect::<Vec<_>>()),
            None => Err(self.fail("this has no operator")),
        };
        self.reader.depth -= 1;
        self.within = outer;
        result
    }

    /// Turns to another field of the record, and gives its value.
    pub(super) fn open(&mut self, field: &'static str) -> Checked<Value<'r>> {
        self.field = field;
        self.reader.check(given(self.record, field).ok_or_else(|| missing(self.record, field)))
    }

    /// The expression in `field`.
    pub(super) fn field(&mut self, field: &'static str, hint: Hint<'r>) -> Checked<Typed<'r>> {
        let value = self.open(field)?;
        self.expr(value, hint)
    }

    /// The conditions in `When`. Each reports its own error.
    pub(super) fn conditions(&mut self) -> Checked<&'r [Expr<'r>]> {
        self.field = "When";
        let conditions: Vec<_> = items(self.record, "When")
            .map(|condition| {
                self.builds = false;
                let (expr, kind) = self.apart(|this| this.expr(condition, Hint::None))?;
                self.within = condition.as_dag();
                let checked = self.expect_condition(kind);
                self.within = None;
                checked.map(|()| expr)
            })
            .collect();
        let conditions = conditions.into_iter().collect::<Checked<Vec<_>>>()?;
        Ok(self.reader.slice(&conditions))
    }

    pub(super) fn expect_condition(&mut self, kind: Kind) -> Checked<()> {
        match kind {
            Kind::Boolean if self.builds => {
                Err(self.fail("a condition may not build instructions or call hooks"))
            }
            Kind::Boolean => Ok(()),
            _ => Err(self.fail_as(Code::TypeError, format!("expected a condition, found {kind}"))),
        }
    }

    /// The outputs of a case of an operand matcher.
    pub(super) fn outputs(&mut self) -> Checked<(Vec<Expr<'r>>, Vec<Kind>)> {
        let args = self.open("Outputs")?.as_dag().into_iter().flat_map(Dag::args);
        let outputs = args.map(|arg| self.arg(arg, Hint::None)).collect::<Checked<Vec<_>>>()?;
        if self.builds || outputs.iter().any(|output| output.1 == Kind::Mask) {
            return Err(self.fail("an output may not be a mask, build instructions or call hooks"));
        }
        Ok(outputs.into_iter().unzip())
    }

    /// Reads something whose names are forgotten after it.
    pub(super) fn apart<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let bound = self.names.len();
        let result = read(self);
        self.names.truncate(bound);
        result
    }

    pub(super) fn kind_of(&mut self, name: &str) -> Checked<Kind> {
        if let Some(&(_, kind)) = self.names.iter().rfind(|(bound, _)| *bound == name) {
            return Ok(kind);
        }
        let error =
            self.error(format!("`${name}` is not bound here")).coded(Code::UnboundName.name());
        let bound = self.names.iter().map(|(bound, _)| format!("${bound}"));
        Err(self.reader.report(error.suggest(&format!("${name}"), bound)))
    }

    pub(super) fn arg(&mut self, (value, name): Arg<'r>, hint: Hint<'r>) -> Checked<Typed<'r>> {
        match name {
            Some(name) if value.is_unset() => Ok((Expr::Var(name), self.kind_of(name)?)),
            _ => self.expr(value, hint).map(|typed| self.named(typed, name)),
        }
    }

    /// An argument that must be of the kind `wanted`.
    pub(super) fn arg_of(&mut self, wanted: Kind, arg: Arg<'r>) -> Checked<Expr<'r>> {
        let (expr, kind) = self.arg(arg, Hint::None)?;
        self.expect(wanted, kind, arg)?;
        Ok(match (wanted, kind) {
            (Kind::Type, Kind::Value) => Expr::Op(Operator::TypeOf, self.reader.slice(&[expr])),
            _ => expr,
        })
    }

    pub(super) fn expect(&mut self, wanted: Kind, found: Kind, arg: Arg<'r>) -> Checked<()> {
        if wanted.accepts(found) {
            return Ok(());
        }
        let shown = match arg {
            (value, Some(name)) if value.is_unset() => format!("${name}"),
            (value, _) => match value.as_dag() {
                Some(dag) => format!("({} ...)", dag.operator()),
                None => value.to_string(),
            },
        };
        Err(self.fail_as(Code::TypeError, format!("expected {wanted}, but `{shown}` is {found}")))
    }

    /// Checks that `operator` is given from `least` to `most` of `what`.
    pub(super) fn expect_count(
        &mut self,
        operator: &str,
        what: &str,
        given: usize,
        (least, most): (usize, usize),
    ) -> Checked<()> {
        if (least..=most).contains(&given) {
            return Ok(());
        }
        let (side, bound) = if given < least { ("at least ", least) } else { ("at most ", most) };
        let side = if least == most { "" } else { side };
        let plural = if bound == 1 { "" } else { "s" };
        let message = format!("`{operator}` takes {side}{bound} {what}{plural}, not {given}");
        Err(self.fail_as(Code::OperandCount, message))
    }

    /// Arguments of exactly these kinds.
    pub(super) fn args_of(
        &mut self,
        operator: &str,
        kinds: &[Kind],
        args: &[Arg<'r>],
    ) -> Checked<&'r [Expr<'r>]> {
        self.expect_count(operator, "argument", args.len(), (kinds.len(), kinds.len()))?;
        let exprs = kinds.iter().zip(args).map(|(&kind, &arg)| self.arg_of(kind, arg));
        let exprs = exprs.collect::<Checked<Vec<_>>>()?;
        Ok(self.reader.slice(&exprs))
    }

    pub(super) fn boxed<T>(&self, item: T) -> &'r T {
        self.reader.arena.alloc(item)
    }

    fn named(&mut self, (expr, kind): Typed<'r>, name: Option<&'r str>) -> Typed<'r> {
        let Some(name) = name else { return (expr, kind) };
        // A list may be assigned one of another length.
        self.names.push((name, if matches!(kind, Kind::Values(_)) { Kind::LIST } else { kind }));
        (Expr::Let(name, self.boxed(expr)), kind)
    }

    pub(super) fn expr(&mut self, value: Value<'r>, hint: Hint<'r>) -> Checked<Typed<'r>> {
        if let Some(int) = value.as_int() {
            return Ok((Expr::Int(int), Kind::Integer));
        }
        match value.kind() {
            ValueKind::Str(text) => Ok((Expr::Text(text), Kind::Text)),
            ValueKind::Record(record) => self.atom(record),
            ValueKind::Dag(dag) => {
                let typed = self.inside(dag, |this, op, args| this.apply(op, args, hint))?;
                Ok(self.named(typed, dag.name()))
            }
            _ => Err(self.fail_as(Code::TypeError, format!("`{value}` is not an expression"))),
        }
    }

    fn atom(&mut self, record: Record<'r>) -> Checked<Typed<'r>> {
        let name = record.name();
        if record.is_a("Type") {
            Ok((Expr::Type(self.reader.check(ids::ty(record))?), Kind::Type))
        } else if let Some(feature) = self.reader.ids.feature(record) {
            Ok((Expr::Has(feature), Kind::Boolean))
        } else if let Some(register) = self.reader.ids.register(record) {
            Ok((Expr::Register(register), Kind::Register))
        } else if record.is_a("Predicate") {
            Ok((Expr::Predicate(self.predicate(record)?), Kind::Predicate))
        } else if record.is_a("Flag") {
            let flag = Flag::ALL.iter().find(|flag| flag.name().eq_ignore_ascii_case(name));
            let flag = flag.ok_or_else(|| self.fail(format!("MIR has no flag `{name}`")))?;
            Ok((Expr::Flag(*flag), Kind::Flag))
        } else if let Some(stem) = self.reader.instructions.id(record)
            && record.is_a("Stem")
        {
            Ok((Expr::Stem(stem), Kind::Symbol))
        } else if ["Function", "Hook", "Builtin", "Opcode"].iter().any(|class| record.is_a(class)) {
            Err(self
                .fail_as(Code::TypeError, format!("`{name}` needs parentheses: `({name} ...)`")))
        } else {
            Err(self.fail_as(
                Code::WrongClass,
                format!("`{name}` is not a type, a feature or a register"),
            ))
        }
    }

    pub(super) fn predicate(&mut self, record: Record<'r>) -> Checked<Predicate> {
        let name = record.name().to_lowercase();
        let predicate = match name.split_once('_') {
            Some(("icmp", name)) => Predicate::int(name),
            Some(("fcmp", name)) => Predicate::float(name),
            _ => None,
        };
        predicate.ok_or_else(|| self.fail(format!("MIR has no predicate `{}`", record.name())))
    }

    fn apply(&mut self, op: Record<'r>, args: &[Arg<'r>], hint: Hint<'r>) -> Checked<Typed<'r>> {
        if let Some(opcode) = self.reader.instructions.id(op) {
            let (build, kind) = self.instruction(opcode, args, hint)?;
            Ok((Expr::Build(self.boxed(build)), kind))
        } else if op.is_a("Type") {
            self.expect_count(op.name(), "argument", args.len(), (1, 1))?;
            let ty = self.atom(op)?.0;
            self.typed(&[ty], args[0])
        } else if op.is_a("Function") {
            let callee = self.reader.function(op).ok_or(Reported)?;
            self.descend(callee.depth)?;
            self.builds |= callee.builds;
            let args = self.args_of(op.name(), callee.params, args)?;
            Ok((Expr::Call(callee.function, args), callee.result))
        } else if op.is_a("Hook") {
            self.hook(op, args)
        } else if op.is_a("Primitive") {
            self.primitive(op.name(), args)
        } else {
            self.builtin(op.name(), args, hint)
        }
    }

    fn hook(&mut self, record: Record<'r>, args: &[Arg<'r>]) -> Checked<Typed<'r>> {
        let id = self.reader.hook(record)?;
        let hook = &self.reader.hooks[id.index()];
        let (kinds, result): (Vec<_>, _) = (hook.params.iter().map(|p| p.1).collect(), hook.result);
        self.builds = true;
        Ok((Expr::Hook(id, self.args_of(record.name(), &kinds, args)?), result))
    }
}
