//! Evaluates expressions. What needs a program, such as known bits or a new instruction, is asked
//! of a [`Host`], so a backend and a tool that only inspects the tables run the same code.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::{fmt, mem};

use smallvec::SmallVec;

use super::{
    Build, Expr, Flag, FlagSet, Function, Host, NewAccess, NewInstruction, Operator, Predicate,
    Query, SymbolId, Test,
};
use crate::{OpcodeId, RegId, Ty};

/// The most expressions that one rule may evaluate, which is what bounds repetition.
const FUEL: u32 = 1 << 22;

/// The room for names that an evaluator starts with, which few rules outgrow.
const USUAL_NAMES: usize = 16;

/// What an expression yields. `V` is the host's handle for a value of the program.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
// After a tag of one byte, each move of a datum would be unaligned and stall the processor.
#[repr(C, u64)]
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
        if data.iter().any(|datum| matches!(datum, Self::List(_))) {
            data.iter().flat_map(Self::items).cloned().collect()
        } else {
            data.into()
        }
    }
}

/// The data that an operator, a function or an instruction is given.
pub(super) type Arguments<'a, V> = SmallVec<[Datum<'a, V>; 8]>;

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
    #[inline]
    pub fn bind(&mut self, name: &'a str, datum: Datum<'a, H::Value>) {
        if self.names.capacity() == 0 {
            self.names = Vec::with_capacity(USUAL_NAMES);
        }
        self.names.push((name, datum));
    }

    /// What `name` is bound to.
    #[inline]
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
    #[inline]
    pub fn unbind(&mut self, bound: usize) {
        if bound < self.names.len() {
            self.names.truncate(bound);
        }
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
        let ty = |this: &Self| this.type_of(subject).ok();
        Ok(match test {
            Test::Bank(bank) => {
                matches!(*subject, Datum::Value(value) if self.host.bank_of(value) == Some(bank))
            }
            Test::Type(wanted) => ty(self) == Some(wanted),
            Test::Set(set) => match ty(self) {
                Some(ty) => matches!(self.call(set, [Datum::Type(ty)])?, Datum::Bool(true)),
                None => false,
            },
        })
    }

    /// What `expr` yields.
    pub fn eval(&mut self, expr: &Expr<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        self.spend()?;
        Ok(match *expr {
            Expr::Int(int) => Datum::Int(int.into()),
            Expr::Text(text) => Datum::Text(text),
            Expr::Type(ty) => Datum::Type(ty),
            Expr::Register(register) => Datum::Register(register),
            Expr::Predicate(predicate) => Datum::Predicate(predicate),
            Expr::Flag(flag) => Datum::Flag(flag),
            Expr::Stem(stem) => Datum::Intrinsic(stem),
            Expr::Has(feature) => Datum::Bool(self.query.has_all(&[feature])),
            Expr::Var(name) => return self.variable(name),
            Expr::Op(Operator::And, args) => Datum::Bool(self.all(args)?),
            Expr::Op(Operator::Or, args) => Datum::Bool(self.any_is(true, args)?),
            Expr::Op(operator, args) => return self.operation(operator, args),
            Expr::Block(steps) => return self.block(steps),
            Expr::Call(function, args) => return self.call_on(function, args),
            Expr::Build(build) => return self.build(build),
            _ => return self.eval_other(expr),
        })
    }

    /// The rarer kinds, apart from [`eval`](Self::eval) so that its frame stays small.
    #[inline(never)]
    fn eval_other(&mut self, expr: &Expr<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        Ok(match *expr {
            Expr::Is(test, subject) => {
                let subject = self.argument(subject)?;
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
            Expr::Repeat(index, count, body) => self.repeat(index, count, body)?,
            Expr::Match(subject, arms) => {
                let subject = self.eval(subject)?;
                let lists =
                    |cases: &[_]| matches!(subject, Datum::Intrinsic(id) if cases.contains(&id));
                let arm = arms.iter().find(|(cases, _)| lists(cases));
                let (_, arm) = arm.ok_or(EvalError::Refused("no arm of a `match` applies"))?;
                self.block(core::slice::from_ref(arm))?
            }
            Expr::Hook(hook, args) => {
                let mut data = Arguments::new();
                self.each(args, &mut data)?;
                self.host.hook(hook, &data)?
            }
            Expr::Primitive(primitive, args) => {
                let mut data = Arguments::new();
                self.each(args, &mut data)?;
                self.host.primitive(primitive, &data)?.map_or_else(Datum::nothing, Datum::Value)
            }
            _ => unreachable!("`eval` takes the other kinds"),
        })
    }

    #[inline(never)]
    fn operation(
        &mut self,
        operator: Operator,
        args: &[Expr<'a>],
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        match (operator, args) {
            (Operator::Choose, [test, yes, no]) => {
                let arm = if self.is(true, test)? { yes } else { no };
                self.block(core::slice::from_ref(arm))
            }
            (Operator::Aside, [steps]) => self.aside(steps),
            (Operator::KeepFlags, [inner]) => {
                self.flagged(self.flags.with_float_flags(self.query.flags), inner)
            }
            (Operator::WithFlag, [Expr::Flag(flag), inner]) => {
                self.flagged(self.flags.with(*flag), inner)
            }
            (_, []) => self.apply(operator, &[]),
            // Results are read where they are returned: moving them costs more than most operators.
            (_, [a]) => match &self.argument(a) {
                Ok(a) => self.apply(operator, core::slice::from_ref(a)),
                &Err(error) => Err(error),
            },
            (_, [a, b]) => match self.argument(a) {
                Ok(Datum::Int(a)) => match self.argument(b) {
                    Ok(Datum::Int(b)) => self.apply(operator, &[Datum::Int(a), Datum::Int(b)]),
                    b => self.apply(operator, &[Datum::Int(a), b?]),
                },
                a => {
                    let args = [a?, self.argument(b)?];
                    self.apply(operator, &args)
                }
            },
            _ => {
                let mut data = Arguments::new();
                self.each(args, &mut data)?;
                self.apply(operator, &data)
            }
        }
    }

    /// Like [`eval`](Self::eval), without a call for a name or an integer, which most arguments are.
    #[inline(always)]
    fn argument(&mut self, expr: &Expr<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        match *expr {
            Expr::Int(int) => self.spend().map(|()| Datum::Int(int.into())),
            Expr::Var(name) => {
                self.spend()?;
                self.variable(name)
            }
            _ => self.eval(expr),
        }
    }

    #[inline(always)]
    fn variable(&self, name: &str) -> Result<Datum<'a, H::Value>, EvalError> {
        match self.get(name) {
            Some(&Datum::Int(int)) => Ok(Datum::Int(int)),
            Some(&Datum::Value(value)) => Ok(Datum::Value(value)),
            Some(other) => Ok(other.clone()),
            None => Err(EvalError::Malformed),
        }
    }

    /// Whether `condition` yields `wanted`.
    #[inline(always)]
    fn is(&mut self, wanted: bool, condition: &Expr<'a>) -> Result<bool, EvalError> {
        match self.eval(condition) {
            Ok(Datum::Bool(given)) => Ok(given == wanted),
            Ok(_) => Ok(false),
            Err(error) => Err(error),
        }
    }

    #[inline]
    fn spend(&mut self) -> Result<(), EvalError> {
        self.fuel = self.fuel.checked_sub(1).ok_or(EvalError::TooLong)?;
        Ok(())
    }

    #[inline]
    pub(super) fn type_of(&self, datum: &Datum<'a, H::Value>) -> Result<Ty, EvalError> {
        match *datum {
            Datum::Type(ty) => Ok(ty),
            Datum::Value(value) => {
                self.host.type_of(value).ok_or(EvalError::Refused("a register has no type"))
            }
            _ => Err(EvalError::NOT_A_VALUE),
        }
    }

    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        // Names are a few bytes long, and a call of `memcmp` would cost more than the comparison.
        let is_it = |bound: &str| {
            bound.len() == name.len() && bound.bytes().zip(name.bytes()).all(|(a, b)| a == b)
        };
        let found = self.names[self.frame..].iter().rposition(|(bound, _)| is_it(bound));
        found.map(|at| self.frame + at)
    }

    pub(super) fn each(
        &mut self,
        exprs: &[Expr<'a>],
        data: &mut Arguments<'a, H::Value>,
    ) -> Result<(), EvalError> {
        for expr in exprs {
            match self.argument(expr) {
                Ok(Datum::Int(int)) => data.push(Datum::Int(int)),
                Ok(Datum::Value(value)) => data.push(Datum::Value(value)),
                other => data.push(other?),
            }
        }
        Ok(())
    }

    fn int(&mut self, expr: &Expr<'a>) -> Result<i128, EvalError> {
        match self.argument(expr) {
            Ok(Datum::Int(int)) => Ok(int),
            other => other.and(Err(EvalError::Malformed)),
        }
    }

    fn any_is(&mut self, wanted: bool, conditions: &[Expr<'a>]) -> Result<bool, EvalError> {
        let bound = self.bound();
        for condition in conditions {
            let is_wanted = self.is(wanted, condition)?;
            self.unbind(bound);
            if is_wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn block(&mut self, steps: &[Expr<'a>]) -> Result<Datum<'a, H::Value>, EvalError> {
        let Some((last, earlier)) = steps.split_last() else { return Ok(Datum::nothing()) };
        let bound = self.bound();
        for step in earlier {
            self.eval(step)?;
        }
        let result = self.eval(last);
        self.unbind(bound);
        result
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
            function.params.iter().zip(args).for_each(|(name, arg)| this.bind(name, arg));
            this.eval(&function.body)
        })
    }

    #[inline(never)]
    fn call_on(
        &mut self,
        function: &Function<'a>,
        args: &[Expr<'a>],
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        match args {
            [] => self.call(function, []),
            [only] => {
                let only = self.argument(only)?;
                self.call(function, [only])
            }
            _ => {
                let mut data = Arguments::new();
                self.each(args, &mut data)?;
                self.call(function, data.iter().cloned())
            }
        }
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

    #[inline(never)]
    fn build(&mut self, build: &Build<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        let mut types = SmallVec::<[Ty; 2]>::new();
        for ty in build.types {
            types.push(self.eval(ty).and_then(|ty| self.type_of(&ty))?);
        }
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
        let mut inputs = Arguments::new();
        for input in given {
            match self.argument(input) {
                Ok(Datum::Value(value)) => inputs.push(Datum::Value(value)),
                Ok(Datum::List(items)) => inputs.extend(items.iter().cloned()),
                item => inputs.push(item?),
            }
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
