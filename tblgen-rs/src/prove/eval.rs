//! Evaluates the expressions of rules and of meanings, where integers and conditions may be terms.
//! An operator on what is known is left to the runtime.

use std::mem;

use tblgen_runtime::rules::{
    Datum, EvalError, Evaluator, Expr, FlagSet, Function, HookId, Host, NewInstruction, Operator,
    Query, Test,
};
use tblgen_runtime::{RegBankId, RegId, Ty};

use super::graph::{Graph, Step};
use super::path::{Flow, Held, Item, Mode, Path, Stop};
use super::term::Term;
use crate::check::world::Fact;

/// Tells the runtime's operators the types of values, and nothing else.
struct Types<'g, 'r>(&'g Graph<'r>);

impl Host for Types<'_, '_> {
    type Value = Held;

    fn type_of(&self, held: Held) -> Option<Ty> {
        match held {
            Held::Value(value) => Some(self.0[value].ty),
            Held::Bits(bits) => Some(bits.ty),
            _ => None,
        }
    }

    fn bank_of(&self, _: Held) -> Option<RegBankId> {
        None
    }

    fn leading_zeros(&self, _: Held) -> u32 {
        0
    }

    fn sign_bits(&self, _: Held) -> u32 {
        1
    }

    fn build(&mut self, _: NewInstruction<'_, Held>) -> Result<Vec<Held>, EvalError> {
        Err(EvalError::Malformed)
    }

    fn write(&mut self, _: RegId, _: Held) {}

    fn hook<'a>(&mut self, _: HookId, _: &[Item<'a>]) -> Result<Item<'a>, EvalError> {
        Err(EvalError::Malformed)
    }
}

fn beyond<T>(reason: &str) -> Flow<T> {
    Err(Stop::Unknown(reason.to_owned()))
}

impl<'r> Path<'_, 'r> {
    pub(super) fn type_of(&self, item: &Item<'_>) -> Flow<Ty> {
        let ty = match *item {
            Datum::Type(ty) => Some(ty),
            Datum::Value(held) => Types(&self.graph).type_of(held),
            _ => None,
        };
        Ok(ty.ok_or(EvalError::Refused("an operand is not a value"))?)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names[self.scope..].iter().rposition(|each| each.0 == name).map(|at| self.scope + at)
    }

    pub(super) fn get(&self, name: &str) -> Option<Item<'r>> {
        self.position(name).map(|at| self.names[at].1.clone())
    }

    /// Runs `inner` in a scope of its own, which sees none of the names bound so far.
    pub(super) fn apart<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.scope, self.names.len());
        let result = inner(self);
        self.names.truncate(self.scope);
        self.scope = outer;
        result
    }

    pub(super) fn passes(&mut self, test: Test<'r>, item: &Item<'r>) -> Flow<bool> {
        match (test, item, self.type_of(item)) {
            (Test::Bank(bank), &Datum::Value(Held::Value(value)), _) => {
                self.needs_banks()?;
                Ok(self.graph[value].bank == Some(bank))
            }
            (Test::Type(wanted), _, Ok(ty)) => Ok(ty == wanted),
            (Test::Set(set), _, Ok(ty)) => {
                let holds = self.call(set, vec![Datum::Type(ty)])?;
                self.holds(&holds)
            }
            _ => Ok(false),
        }
    }

    fn needs_banks(&self) -> Flow<()> {
        if self.root.has_banks { Ok(()) } else { Err(Stop::Undetermined) }
    }

    fn holds(&mut self, item: &Item<'r>) -> Flow<bool> {
        match *item {
            Datum::Value(Held::Test(term)) => self.decide(term),
            _ => Ok(*item == Datum::Bool(true)),
        }
    }

    /// The same, but an integer or a condition is settled.
    pub(super) fn known(&mut self, item: Item<'r>) -> Flow<Item<'r>> {
        Ok(match item {
            Datum::Value(Held::Int(term)) => Datum::Int(self.settle(term)?),
            Datum::Value(Held::Test(term)) => Datum::Bool(self.decide(term)?),
            _ => item,
        })
    }

    pub(super) fn known_int(&mut self, expr: &Expr<'r>) -> Flow<i128> {
        match self.eval(expr).and_then(|item| self.known(item))? {
            Datum::Int(int) => Ok(int),
            _ => Err(EvalError::Malformed.into()),
        }
    }

    pub(super) fn each(&mut self, exprs: &[Expr<'r>]) -> Flow<Vec<Item<'r>>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    pub(super) fn block(&mut self, steps: &[Expr<'r>]) -> Flow<Item<'r>> {
        let (bound, mut last) = (self.names.len(), None);
        for step in steps {
            last = Some(self.eval(step)?);
        }
        self.names.truncate(bound);
        Ok(last.unwrap_or_else(Datum::nothing))
    }

    fn call(&mut self, function: &Function<'r>, args: Vec<Item<'r>>) -> Flow<Item<'r>> {
        self.apart(|this| {
            this.names.extend(function.params.iter().copied().zip(args));
            this.eval(&function.body)
        })
    }

    pub(super) fn eval(&mut self, expr: &Expr<'r>) -> Flow<Item<'r>> {
        let fuel = self.fuel.checked_sub(1).filter(|_| self.terms.len() <= self.most_terms);
        let Some(fuel) = fuel else { return beyond("it is too long") };
        self.fuel = fuel;
        Ok(match *expr {
            Expr::Int(int) => Datum::Int(int.into()),
            Expr::Text(text) => Datum::Text(text),
            Expr::Type(ty) => Datum::Type(ty),
            Expr::Register(register) => Datum::Register(register),
            Expr::Predicate(predicate) => Datum::Predicate(predicate),
            Expr::Flag(flag) => Datum::Flag(flag),
            Expr::Stem(stem) => Datum::Intrinsic(stem),
            Expr::Has(feature) => Datum::Bool(self.is_among(self.cx.having[feature.index()])?),
            Expr::Var(name) => self.get(name).ok_or(EvalError::Malformed)?,
            Expr::Is(test, subject) => {
                let subject = self.eval(subject)?;
                Datum::Bool(self.passes(test, &subject)?)
            }
            Expr::InputsIn(bank) => {
                self.needs_banks()?;
                Datum::Bool(self.root.shape.used().all(|input| input.bank == Some(bank)))
            }
            Expr::InputIn(position, bank) => {
                self.needs_banks()?;
                let input = self.root.shape.used().nth(position.into());
                Datum::Bool(input.is_some_and(|input| input.bank == Some(bank)))
            }
            Expr::Op(Operator::And, args) => self.any_is(false, args)?,
            Expr::Op(Operator::Or, args) => self.any_is(true, args)?,
            Expr::Op(Operator::Choose, [test, yes, no]) => {
                let test = self.eval(test)?;
                let arm = if self.holds(&test)? { yes } else { no };
                self.block(std::slice::from_ref(arm))?
            }
            Expr::Op(Operator::Aside, _) => return beyond("it changes the control flow"),
            Expr::Op(Operator::KeepFlags, [inner]) => {
                self.flagged((self.building.0, true), inner)?
            }
            Expr::Op(Operator::WithFlag, [Expr::Flag(flag), inner]) => {
                self.flagged((self.building.0.with(*flag), self.building.1), inner)?
            }
            Expr::Op(operator, args) => {
                let args = self.each(args)?;
                self.apply(operator, args)?
            }
            Expr::Let(name, value) => {
                let item = self.eval(value)?;
                self.names.push((name, item.clone()));
                item
            }
            Expr::Unpack(names, list) => {
                let list = self.eval(list)?;
                if list.items().len() != names.len() {
                    return Err(EvalError::Refused("`unpack` needs as many names as values").into());
                }
                self.names.extend(names.iter().copied().zip(list.items().iter().cloned()));
                Datum::nothing()
            }
            Expr::Assign(name, value) => {
                // Under a guard, the assignment might not happen.
                if !self.terms.is_ones(self.guard) {
                    return beyond("a condition assigns to a name");
                }
                let at = self.position(name).ok_or(EvalError::Malformed)?;
                self.names[at].1 = self.eval(value)?;
                Datum::nothing()
            }
            Expr::Block(steps) => self.block(steps)?,
            Expr::Repeat(index, count, body) => {
                let (count, bound) = (self.known_int(count)?, self.names.len());
                let mut all = Vec::new();
                for i in 0..count {
                    self.names.push((index, Datum::Int(i)));
                    all.extend_from_slice(self.eval(body)?.items());
                    self.names.truncate(bound);
                }
                Datum::List(all.into())
            }
            Expr::Match(subject, arms) => {
                let subject = self.eval(subject)?;
                let lists = |cases: &[_]| cases.iter().any(|&id| subject == Datum::Intrinsic(id));
                let arm = arms.iter().find(|(cases, _)| lists(cases));
                let (_, arm) = arm.ok_or(EvalError::Refused("no arm of a `match` applies"))?;
                self.block(std::slice::from_ref(arm))?
            }
            Expr::Call(function, args) => {
                let args = self.each(args)?;
                self.call(function, args)?
            }
            Expr::Build(build) => self.build(build)?,
            Expr::Primitive(primitive, args) => {
                let args = self.each(args)?;
                self.primitive(primitive, args)?
            }
            _ => return beyond("it calls a hook"),
        })
    }

    fn flagged(&mut self, building: (FlagSet, bool), inner: &Expr<'r>) -> Flow<Item<'r>> {
        let outer = mem::replace(&mut self.building, building);
        let result = self.eval(inner);
        self.building = outer;
        result
    }

    /// `or` if `decisive`, else `and`. Each is evaluated under the guard that none before has decided.
    fn any_is(&mut self, decisive: bool, conditions: &[Expr<'r>]) -> Flow<Item<'r>> {
        let (outer, mut open) = (self.guard, self.terms.truth(true));
        for condition in conditions {
            self.guard = self.terms.and(outer, open);
            let holds = self.block(std::slice::from_ref(condition));
            self.guard = outer;
            let holds = self.condition_term(&holds?);
            open = if decisive {
                self.terms.and_not(open, holds)
            } else {
                self.terms.and(open, holds)
            };
            if self.terms.is_zero(open) {
                break;
            }
        }
        let result = if decisive { self.terms.not(open) } else { open };
        Ok(self.condition(result))
    }

    /// Whether two items are the same. Two values may be made so.
    pub(super) fn same(&mut self, a: &Item<'r>, b: &Item<'r>, must: bool) -> Flow<Term> {
        use Datum::{Int, List, Value};
        Ok(match (a, b) {
            (&Value(Held::Value(a)), &Value(Held::Value(b))) => return self.unify(a, b, must),
            (Value(Held::Int(_)), Int(_) | Value(Held::Int(_))) | (Int(_), Value(Held::Int(_))) => {
                let both = [self.integer_term(a)?, self.integer_term(b)?];
                let holds = self.on_integers(Operator::Eq, both)?;
                self.condition_term(&holds)
            }
            (Value(Held::Test(_)), _) | (_, Value(Held::Test(_))) => {
                let [a, b] = [a, b].map(|item| self.condition_term(item));
                self.terms.equal(a, b)
            }
            (List(a), List(b)) if a.len() == b.len() => {
                let mut all = self.terms.truth(true);
                for (a, b) in a.iter().zip(b.iter()) {
                    let one = self.same(a, b, must)?;
                    all = self.terms.and(all, one);
                }
                all
            }
            _ => self.terms.truth(a == b),
        })
    }

    pub(super) fn apply(&mut self, operator: Operator, args: Vec<Item<'r>>) -> Flow<Item<'r>> {
        use Datum::{Bool, Int, Text, Value};
        use Operator as Op;

        if let [Value(Held::Value(value)), rest @ ..] = &args[..]
            && let Some(answer) = self.ask_about(*value, operator, rest)?
        {
            return Ok(answer);
        }
        let is_open = |item: &Item<'_>| matches!(item, Value(Held::Int(_)));
        let access = self.subject.access.ok_or(EvalError::NoMemoryAccess);
        let mut holds =
            |fact, is_known: bool| -> Flow<_> { Ok(Bool(is_known || self.fact(fact, 0)? != 0)) };
        Ok(match (operator, &args[..]) {
            (Op::MemIsVolatile, []) => holds(Fact::Volatile, access?.volatile)?,
            (Op::MemIsInvariant, []) => holds(Fact::Invariant, access?.invariant)?,
            (Op::MemHasFlag, &[Text(name)]) => holds(Fact::AccessFlag(name.into()), false)?,
            (Op::HasFlag, &[Datum::Flag(flag)]) => Bool(self.has_flag(flag)?),
            (Op::Setting, &[Text(name), Int(default)]) => {
                Int(self.fact(Fact::Setting(name.into()), default)?)
            }
            (Op::IsUniform, []) => {
                self.needs_banks()?;
                Bool(!self.root.shape.is_divergent(self.cx))
            }
            (Op::Results, []) => Datum::List(self.subject.results[..].into()),
            (Op::Eq | Op::Ne, [a, b]) => {
                let same = self.same(a, b, false)?;
                let holds = if operator == Op::Eq { same } else { self.terms.not(same) };
                self.condition(holds)
            }
            (Op::Not, &[Value(Held::Test(term))]) => Value(Held::Test(self.terms.not(term))),
            (Op::Log2 | Op::LowestBit, &[Value(Held::Int(a))]) => {
                self.on_one_integer(operator, a)?
            }
            (Op::Values, _) => Datum::List(args.iter().flat_map(Datum::items).cloned().collect()),
            (Op::IsImmediate, [item]) if is_open(item) => Bool(true),
            (Op::ImmAt, [list, index]) if list.items().iter().any(is_open) => {
                self.apply(Op::At, vec![list.clone(), index.clone()])?
            }
            (Op::Require, [test, Text(reason)]) if self.mode == Mode::Meaning => {
                return if self.holds(test)? { Ok(Datum::nothing()) } else { beyond(reason) };
            }
            (Op::Write, &[Datum::Register(register), Value(Held::Value(value))]) => {
                self.graph.built.push(Step::Write(register, value));
                Datum::nothing()
            }
            (Op::IsDeadEnd | Op::DecidesBranch | Op::TrueTarget | Op::FalseTarget, _)
            | (Op::DropBranch | Op::CutBlock | Op::PastRoot, _) => {
                return beyond("it changes the control flow");
            }
            (Op::LiveIn, _) => return beyond("it reads what the function is given"),
            (Op::Vector | Op::At | Op::ImmAt | Op::Slice | Op::Length, _) => {
                self.by_runtime(operator, args)?
            }
            (_, [a, b]) if is_open(a) || is_open(b) => {
                let both = [self.integer_term(a)?, self.integer_term(b)?];
                self.on_integers(operator, both)?
            }
            _ => self.by_runtime(operator, args)?,
        })
    }

    fn by_runtime(&mut self, operator: Operator, mut args: Vec<Item<'r>>) -> Flow<Item<'r>> {
        for arg in &mut args {
            if matches!(arg, Datum::Value(Held::Int(_) | Held::Test(_))) {
                *arg = self.known(arg.clone())?;
            }
        }
        let query = Query::new(self.subject.opcode, &self.subject.types, &self.cx.no_features)
            .memory(self.subject.access)
            .immediates(&self.subject.immediates);
        Ok(Evaluator::new(&query, &mut Types(&self.graph)).apply(operator, &args)?)
    }
}
