//! Expressions as terms, and what they build on the way.

use tblgen_runtime::rules::{Expr, Function, HookId, Operator as Op, Test};
use tblgen_runtime::{OpcodeId, OperandKind, RegBankId};

use super::terms::{Args, Constant, Fact, Head};
use super::{Logic, Names, Term};
use crate::check::machines::Machines;
use crate::check::walk::{Mention, Walk};

/// A place in a body that may add instructions to the program.
#[derive(Clone, Copy)]
pub(crate) struct Built<'r> {
    pub(crate) product: Product<'r>,
    /// That the rule matches in one way, and that its body then gets there.
    pub(crate) matches: Term,
    pub(crate) path: Term,
    /// The function that it stands in.
    pub(crate) function: Option<&'r str>,
}

#[derive(Clone, Copy)]
pub(crate) enum Product<'r> {
    /// An instruction, or its stem.
    Opcode(OpcodeId),
    OneOf(&'r [OpcodeId]),
    Hook(HookId),
}

impl<'r> Product<'r> {
    pub(crate) fn of(expr: Expr<'r>) -> Option<Self> {
        match expr {
            Expr::Build(build) if build.choices.is_empty() => Some(Self::Opcode(build.opcode)),
            Expr::Build(build) => Some(Self::OneOf(build.choices)),
            Expr::Stem(stem) => Some(Self::Opcode(stem)),
            Expr::Hook(hook, _) => Some(Self::Hook(hook)),
            _ => None,
        }
    }
}

impl<'r> Logic<'_, 'r> {
    pub(super) fn expr(&mut self, expr: Expr<'r>, names: &mut Names<'r>) -> Term {
        let Some(fuel) = self.fuel.checked_sub(1) else { return self.terms.unknown() };
        self.fuel = fuel;
        let term = self.known(expr, names);
        if let Some(product) = Product::of(expr).filter(|_| self.built.is_some()) {
            let (path, function) = (self.terms.op(Op::And, &self.path), self.function);
            let built = Built { product, matches: Term::TRUE, path, function };
            self.built.get_or_insert_default().push(built);
        }
        term.unwrap_or_else(|| self.terms.unknown())
    }

    /// What `expr` yields, if anything is known of that.
    fn known(&mut self, expr: Expr<'r>, names: &mut Names<'r>) -> Option<Term> {
        let position = |names: &Names<'_>, name| names.iter().rposition(|bound| bound.0 == name);
        Some(match expr {
            Expr::Int(int) => self.terms.int(int),
            Expr::Text(text) => self.terms.constant(Constant::Text(text)),
            Expr::Type(ty) => self.terms.constant(Constant::Type(ty)),
            Expr::Register(register) => self.terms.constant(Constant::Register(register)),
            Expr::Predicate(predicate) => self.terms.constant(Constant::Predicate(predicate)),
            Expr::Flag(flag) => self.terms.constant(Constant::Flag(flag)),
            Expr::Stem(stem) => self.terms.constant(Constant::Opcode(stem)),
            Expr::Has(feature) => self.features(&[feature]),
            Expr::Var(name) => names[position(names, name)?].1,
            Expr::Is(test, &subject) => {
                let subject = self.expr(subject, names);
                self.passes(test, subject)
            }
            Expr::InputsIn(bank) => self.inputs_in(bank),
            Expr::InputIn(position, bank) => {
                let input = *self.root_values()?.get(usize::from(position))?;
                self.passes(Test::Bank(bank), input)
            }
            Expr::Op(operator, args) => return self.operation(operator, args, names),
            Expr::Let(name, &value) => {
                let value = self.expr(value, names);
                names.push((name, value));
                value
            }
            Expr::Unpack(items, &list) => {
                self.expr(list, names);
                names.extend(items.iter().map(|&name| (name, self.terms.unknown())));
                return None;
            }
            Expr::Assign(name, &value) => {
                self.expr(value, names);
                let at = position(names, name)?;
                names[at].1 = self.terms.unknown();
                return None;
            }
            Expr::Block(steps) => self.block(steps, names),
            Expr::Repeat(index, &count, &body) => {
                self.repeat(index, count, body, names);
                return None;
            }
            Expr::Match(&subject, arms) => {
                let subject = self.expr(subject, names);
                self.arms(subject, arms, names)?
            }
            Expr::Call(function, args) => {
                let args = self.each(args, names);
                self.call(function, &args)
            }
            Expr::Hook(_, args) | Expr::Primitive(_, args) => {
                self.each(args, names);
                return None;
            }
            Expr::Build(build) => {
                let access = build.part.or(build.constant_access).map_or(&[][..], |pair| pair);
                for exprs in [build.types, access, build.inputs] {
                    self.each(exprs, names);
                }
                return None;
            }
            _ => return None,
        })
    }

    fn operation(
        &mut self,
        operator: Op,
        args: &[Expr<'r>],
        names: &mut Names<'r>,
    ) -> Option<Term> {
        if let (Op::Choose, &[test, yes, no]) = (operator, args) {
            let test = self.expr(test, names);
            let otherwise = self.terms.not(test);
            let args = [test, self.guarded(test, yes, names), self.guarded(otherwise, no, names)];
            return Some(self.terms.op(operator, &args));
        }
        let terms: Args = match operator {
            Op::And | Op::Or => args.iter().map(|&arg| self.block(&[arg], names)).collect(),
            _ => self.each(args, names),
        };
        Some(match (operator, args, &terms[..]) {
            (Op::Require, _, &[condition, _]) => {
                self.path.push(condition);
                return None;
            }
            (Op::RootIntrinsic, ..) => self.terms.constant(Constant::Opcode(self.opcode)),
            (Op::RootImm, &[Expr::Int(position)], _) => {
                let root = self.root();
                self.terms.fact(Fact::Input(position.try_into().ok()?), root)
            }
            (Op::IsConstant, _, &[value]) => self.is_constant(value),
            (Op::ConstantOf, _, &[value]) => self.terms.fact(Fact::Input(0), value),
            _ => self.terms.op(operator, &terms),
        })
    }

    fn each(&mut self, exprs: &[Expr<'r>], names: &mut Names<'r>) -> Args {
        exprs.iter().map(|&expr| self.expr(expr, names)).collect()
    }

    pub(super) fn block(&mut self, steps: &[Expr<'r>], names: &mut Names<'r>) -> Term {
        let bound = names.len();
        let last = self.each(steps, names).pop();
        names.truncate(bound);
        last.unwrap_or_else(|| self.terms.unknown())
    }

    /// `expr`, which is evaluated only if `condition` holds.
    fn guarded(&mut self, condition: Term, expr: Expr<'r>, names: &mut Names<'r>) -> Term {
        if condition == Term::FALSE {
            return Term::FALSE;
        }
        let outer = self.path.len();
        self.path.push(condition);
        let term = self.block(&[expr], names);
        self.path.truncate(outer);
        term
    }

    fn repeat(&mut self, index: &'r str, count: Expr<'r>, body: Expr<'r>, names: &mut Names<'r>) {
        let count = self.expr(count, names);
        Walk::shallow(|mention| {
            if let Mention::Expr(Expr::Assign(name, _)) = mention {
                let changed = names.iter_mut().filter(|bound| bound.0 == name);
                changed.for_each(|bound| bound.1 = self.terms.unknown());
            }
        })
        .expr(body);
        names.push((index, self.terms.unknown()));
        let runs = self.compared(Op::Gt, count, 0);
        self.guarded(runs, body, names);
        names.pop();
    }

    /// What the arm yields that `subject` picks, if that is known. An operand names an intrinsic only
    /// on the machines that have it.
    fn arms(
        &mut self,
        subject: Term,
        arms: &[(&'r [OpcodeId], Expr<'r>)],
        names: &mut Names<'r>,
    ) -> Option<Term> {
        if let Some(Constant::Opcode(opcode)) = self.terms.as_constant(subject) {
            let (_, arm) = arms.iter().find(|arm| arm.0.contains(&opcode))?;
            return Some(self.block(&[*arm], names));
        }
        for &(cases, arm) in arms {
            let having = cases.iter().map(|case| self.cx.suiting[case.index()]);
            let parts = [self.on(having.fold(Machines::NONE, |a, b| a | b)), self.terms.unknown()];
            let applies = self.all(&parts);
            self.guarded(applies, arm, names);
        }
        None
    }

    pub(super) fn call(&mut self, function: &Function<'r>, args: &[Term]) -> Term {
        let key = (self.opcode, function.name, Args::from_slice(args));
        if let Some(&known) = self.calls.get(&key).filter(|_| self.built.is_none()) {
            return known;
        }
        let mut names = function.params.iter().copied().zip(args.iter().copied()).collect();
        let outer = self.function.replace(function.name);
        let term = self.expr(function.body, &mut names);
        self.function = outer;
        *self.calls.entry(key).or_insert(term)
    }

    /// The values that the root reads, unless only a program can tell which they are.
    fn root_values(&mut self) -> Option<Args> {
        let (opcode, root, mut values) = (self.opcode, self.root(), Args::new());
        for (position, operand) in self.cx.info(opcode).uses.iter().enumerate() {
            match operand.kind {
                _ if operand.variadic => return None,
                OperandKind::Unknown | OperandKind::Register(_) => return None,
                OperandKind::Typed(_) => values.push(self.input(opcode, root, position)),
                _ => {}
            }
        }
        Some(values)
    }

    fn inputs_in(&mut self, bank: RegBankId) -> Term {
        let Some(values) = self.root_values() else {
            return self.terms.make(Head::Fact(Fact::InputsIn(bank)), &[]);
        };
        let each: Args = values.iter().map(|&value| self.passes(Test::Bank(bank), value)).collect();
        self.all(&each)
    }
}
