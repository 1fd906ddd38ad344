//! Evaluates expressions. What needs a program, such as known bits or a new instruction, is asked
//! of a [`Host`], so a backend and a tool that only inspects the tables run the same code.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::{
    Build, Expr, Flag, FlagSet, Function, Host, NewAccess, NewInstruction, Operator, Predicate,
    Query, SymbolId, Test,
};
use crate::{OpcodeId, RegId, Ty};

/// The most expressions that one rule may evaluate, which is what bounds repetition.
const FUEL: u32 = 1 << 22;

/// What an expression yields. `V` is the host's handle for a value of the program.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Datum<'a, V> {
    Bool(bool),
    Int(i128),
    Text(&'a str),
    Type(Ty),
    Register(RegId),
    Predicate(Predicate),
    Flag(Flag),
    Symbol(SymbolId),
    /// The name of an intrinsic or of a stem, as an operand.
    Intrinsic(OpcodeId),
    /// An operand that holds no register.
    NoRegister,
    Value(V),
    List(Rc<[Datum<'a, V>]>),
}

impl<V: Clone> Datum<'_, V> {
    /// What yields nothing: the empty list.
    pub fn nothing() -> Self {
        Self::List(Rc::new([]))
    }

    /// A list's items; anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => core::slice::from_ref(self),
        }
    }

    pub(super) fn flatten(data: &[Self]) -> Rc<[Self]> {
        data.iter().flat_map(Self::items).cloned().collect()
    }
}

/// Why an expression has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EvalError {
    /// An index past a list's end, a division by zero, an overflow, a type of no bits.
    OutOfRange(Operator),
    /// The instruction has no memory operand to ask about or to take a part of.
    NoMemoryAccess,
    /// The rule repeats too often.
    TooLong,
    /// The host cannot do what was asked, for this reason.
    Refused(&'static str),
    /// A `require` does not hold. The host has been told the reason.
    Unmet,
    /// The tables hold what the compiler would have rejected.
    Malformed,
}

impl EvalError {
    pub(super) const NOT_A_VALUE: Self = Self::Refused("an operand is not a value");
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange(operator) => write!(f, "an argument of {operator:?} is out of range"),
            Self::NoMemoryAccess => f.write_str("the instruction needs one memory operand"),
            Self::TooLong => write!(f, "it takes more than {FUEL} steps"),
            Self::Refused(reason) => f.write_str(reason),
            Self::Unmet => f.write_str("what it requires does not hold"),
            Self::Malformed => f.write_str("the tables are malformed"),
        }
    }
}

impl core::error::Error for EvalError {}

/// Evaluates expressions about one instruction, the root.
pub struct Evaluator<'a, 'q, H: Host> {
    pub(super) query: &'q Query<'q>,
    pub(super) host: &'q mut H,
    names: Vec<(&'a str, Datum<'a, H::Value>)>,
    /// Where the names of the current function or operand matcher start.
    frame: usize,
    fuel: u32,
    /// Those of the instructions being built.
    flags: FlagSet,
}

impl<'a, 'q, H: Host> Evaluator<'a, 'q, H> {
    /// An evaluator with no names bound.
    pub fn new(query: &'q Query<'q>, host: &'q mut H) -> Self {
        Self { query, host, names: Vec::new(), frame: 0, fuel: FUEL, flags: FlagSet::EMPTY }
    }

    /// The host.
    pub fn host(&self) -> &H {
        self.host
    }

    /// Binds `name` until the enclosing scope ends.
    pub fn bind(&mut self, name: &'a str, datum: Datum<'a, H::Value>) {
        self.names.push((name, datum));
    }

    /// What `name` is bound to.
    pub fn get(&self, name: &str) -> Option<&Datum<'a, H::Value>> {
        self.position(name).map(|at| &self.names[at].1)
    }

    /// How many names are bound, for [`unbind`](Self::unbind).
    pub fn bound(&self) -> usize {
        self.names.len()
    }

    /// The names that were bound after the first `bound`, with what they are bound to.
    pub fn bound_since(&self, bound: usize) -> &[(&'a str, Datum<'a, H::Value>)] {
        &self.names[bound..]
    }

    /// Forgets all but the first `bound` names.
    pub fn unbind(&mut self, bound: usize) {
        self.names.truncate(bound);
    }

    /// Runs `inner` in a scope of its own, which sees none of the names bound so far.
    pub fn apart<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.frame, self.names.len());
        let result = inner(self);
        self.unbind(self.frame);
        self.frame = outer;
        result
    }

    /// Whether every one of `conditions` holds. None is evaluated after one that fails.
    pub fn all(&mut self, conditions: &[Expr<'a>]) -> Result<bool, EvalError> {
        self.any_is(false, conditions).map(|failed| !failed)
    }

    /// Whether a value or a type passes `test`.
    pub fn passes(
        &mut self,
        test: Test<'a>,
        subject: &Datum<'a, H::Value>,
    ) -> Result<bool, EvalError> {
        Ok(match (test, self.type_of(subject)) {
            (Test::Bank(bank), _) => {
                matches!(*subject, Datum::Value(value) if self.host.bank_of(value) == Some(bank))
            }
            (_, Err(_)) => false,
            (Test::Type(wanted), Ok(ty)) => ty == wanted,
            (Test::Set(set), Ok(ty)) => self.call(set, [Datum::Type(ty)])? == Datum::Bool(true),
        })
    }

    /// What `expr` yields.
    pub fn eval(&mut self, expr: &Expr<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        self.fuel = self.fuel.checked_sub(1).ok_or(EvalError::TooLong)?;
        Ok(match *expr {
            Expr::Int(int) => Datum::Int(int.into()),
            Expr::Text(text) => Datum::Text(text),
            Expr::Type(ty) => Datum::Type(ty),
            Expr::Register(register) => Datum::Register(register),
            Expr::Predicate(predicate) => Datum::Predicate(predicate),
            Expr::Flag(flag) => Datum::Flag(flag),
            Expr::Stem(stem) => Datum::Intrinsic(stem),
            Expr::Has(feature) => Datum::Bool(self.query.has_all(&[feature])),
            Expr::Var(name) => self.get(name).ok_or(EvalError::Malformed)?.clone(),
            Expr::Is(test, subject) => {
                let subject = self.eval(subject)?;
                Datum::Bool(self.passes(test, &subject)?)
            }
            Expr::InputsIn(bank) => Datum::Bool(
                self.query.input_banks.is_some_and(|all| all.iter().all(|&b| b == bank)),
            ),
            Expr::InputIn(position, bank) => Datum::Bool(
                self.query
                    .input_banks
                    .is_some_and(|all| all.get(usize::from(position)) == Some(&bank)),
            ),
            Expr::Op(Operator::And, args) => Datum::Bool(self.all(args)?),
            Expr::Op(Operator::Or, args) => Datum::Bool(self.any_is(true, args)?),
            Expr::Op(Operator::Choose, [test, yes, no]) => {
                let arm = if self.eval(test)? == Datum::Bool(true) { yes } else { no };
                self.block(core::slice::from_ref(arm))?
            }
            Expr::Op(Operator::Aside, [steps]) => self.aside(steps)?,
            Expr::Op(Operator::KeepFlags, [inner]) => {
                self.flagged(self.flags.with_float_flags(self.query.flags), inner)?
            }
            Expr::Op(Operator::WithFlag, [Expr::Flag(flag), inner]) => {
                self.flagged(self.flags.with(*flag), inner)?
            }
            // Most operators take one or two arguments, which need no allocation.
            Expr::Op(operator, [a]) => {
                let args = [self.eval(a)?];
                self.apply(operator, &args)?
            }
            Expr::Op(operator, [a, b]) => {
                let args = [self.eval(a)?, self.eval(b)?];
                self.apply(operator, &args)?
            }
            Expr::Op(operator, args) => {
                let args = self.each(args)?;
                self.apply(operator, &args)?
            }
            Expr::Let(name, value) => {
                let datum = self.eval(value)?;
                self.bind(name, datum.clone());
                datum
            }
            Expr::Unpack(names, list) => {
                let list = self.eval(list)?;
                if list.items().len() != names.len() {
                    return Err(EvalError::Refused("`unpack` needs as many names as values"));
                }
                self.names.extend(names.iter().copied().zip(list.items().iter().cloned()));
                Datum::nothing()
            }
            Expr::Assign(name, value) => {
                let at = self.position(name).ok_or(EvalError::Malformed)?;
                self.names[at].1 = self.eval(value)?;
                Datum::nothing()
            }
            Expr::Block(steps) => self.block(steps)?,
            Expr::Repeat(index, count, body) => self.repeat(index, count, body)?,
            Expr::Match(subject, arms) => {
                let subject = self.eval(subject)?;
                let lists = |cases: &[_]| cases.iter().any(|&id| subject == Datum::Intrinsic(id));
                let arm = arms.iter().find(|(cases, _)| lists(cases));
                let (_, arm) = arm.ok_or(EvalError::Refused("no arm of a `match` applies"))?;
                self.block(core::slice::from_ref(arm))?
            }
            Expr::Call(function, args) => {
                let args = self.each(args)?;
                self.call(function, args)?
            }
            Expr::Hook(hook, args) => {
                let args = self.each(args)?;
                self.host.hook(hook, &args)?
            }
            Expr::Build(build) => self.build(build)?,
            Expr::Primitive(primitive, args) => {
                let args = self.each(args)?;
                self.host.primitive(primitive, &args)?.map_or_else(Datum::nothing, Datum::Value)
            }
        })
    }

    pub(super) fn type_of(&self, datum: &Datum<'a, H::Value>) -> Result<Ty, EvalError> {
        match *datum {
            Datum::Type(ty) => Ok(ty),
            Datum::Value(value) => {
                self.host.type_of(value).ok_or(EvalError::Refused("a register has no type"))
            }
            _ => Err(EvalError::NOT_A_VALUE),
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        let found = self.names[self.frame..].iter().rposition(|(bound, _)| *bound == name);
        found.map(|at| self.frame + at)
    }

    fn each(&mut self, exprs: &[Expr<'a>]) -> Result<Vec<Datum<'a, H::Value>>, EvalError> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    fn int(&mut self, expr: &Expr<'a>) -> Result<i128, EvalError> {
        match self.eval(expr)? {
            Datum::Int(int) => Ok(int),
            _ => Err(EvalError::Malformed),
        }
    }

    fn any_is(&mut self, wanted: bool, conditions: &[Expr<'a>]) -> Result<bool, EvalError> {
        for condition in conditions {
            if self.block(core::slice::from_ref(condition))? == Datum::Bool(wanted) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn block(&mut self, steps: &[Expr<'a>]) -> Result<Datum<'a, H::Value>, EvalError> {
        let bound = self.bound();
        let mut last = None;
        for step in steps {
            last = Some(self.eval(step)?);
        }
        self.unbind(bound);
        Ok(last.unwrap_or_else(Datum::nothing))
    }

    fn repeat(
        &mut self,
        index: &'a str,
        count: &Expr<'a>,
        body: &Expr<'a>,
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        let count = self.int(count)?;
        let bound = self.bound();
        let mut results = Vec::new();
        for i in 0..count {
            self.bind(index, Datum::Int(i));
            results.push(self.eval(body)?);
            self.unbind(bound);
        }
        Ok(Datum::List(Datum::flatten(&results)))
    }

    /// What `function` yields for `args`.
    pub fn call(
        &mut self,
        function: &Function<'a>,
        args: impl IntoIterator<Item = Datum<'a, H::Value>>,
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        self.apart(|this| {
            this.names.extend(function.params.iter().copied().zip(args));
            this.eval(&function.body)
        })
    }

    fn flagged(
        &mut self,
        flags: FlagSet,
        inner: &Expr<'a>,
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        let outer = mem::replace(&mut self.flags, flags);
        let result = self.eval(inner);
        self.flags = outer;
        result
    }

    fn build(&mut self, build: &Build<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        let types = build.types.iter().map(|ty| self.eval(ty).and_then(|ty| self.type_of(&ty)));
        let types = types.collect::<Result<Vec<_>, _>>()?;
        let access = match (build.part, build.constant_access) {
            (Some([offset, size]), _) => self.part(offset, size)?,
            (_, Some([ty, align])) => self.constant_access(ty, align)?,
            _ => NewAccess::Whole,
        };
        let (opcode, given) = match (build.choices, build.inputs) {
            (choices @ [_, ..], [position, rest @ ..]) => {
                let chosen = usize::try_from(self.int(position)?).ok().and_then(|n| choices.get(n));
                (*chosen.ok_or(EvalError::Refused("`one_of` has no such instruction"))?, rest)
            }
            _ => (build.opcode, build.inputs),
        };
        let mut inputs = Vec::with_capacity(given.len());
        for input in given {
            inputs.extend_from_slice(self.eval(input)?.items());
        }
        let flags = self.flags;
        let new = NewInstruction { opcode, types: &types, inputs: &inputs, access, flags };
        let results = self.host.build(new)?;
        Ok(match results[..] {
            [only] => Datum::Value(only),
            _ => Datum::List(results.into_iter().map(Datum::Value).collect()),
        })
    }

    fn part(&mut self, offset: &Expr<'a>, size: &Expr<'a>) -> Result<NewAccess, EvalError> {
        let offset = u32::try_from(self.int(offset)?);
        let ty = match self.eval(size)? {
            Datum::Int(size) => u32::try_from(size).ok().filter(|&size| size > 0).map(Ty::scalar),
            other => Some(self.type_of(&other)?),
        };
        match (offset, ty) {
            (Ok(offset), Some(ty)) if offset % 8 == 0 => Ok(NewAccess::Part { offset, ty }),
            _ => Err(EvalError::Refused("a part of an access must start at a byte and have bits")),
        }
    }

    fn constant_access(&mut self, ty: &Expr<'a>, align: &Expr<'a>) -> Result<NewAccess, EvalError> {
        let ty = self.eval(ty).and_then(|ty| self.type_of(&ty))?;
        match u32::try_from(self.int(align)?) {
            Ok(align @ 8..) if align.is_power_of_two() => Ok(NewAccess::Constant { ty, align }),
            _ => Err(EvalError::Refused("an alignment must be a power of two, and 8 bits or more")),
        }
    }
}
