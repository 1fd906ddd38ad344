//! Expressions: the conditions of rules and table rows, and the bodies that build instructions.

use super::{Flag, Operator, Predicate};
use crate::meaning::Primitive;
use crate::{FeatureId, OpcodeId, RegBankId, RegId, Ty};

/// Something to compute. The compiler has checked names, operand counts and kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Expr<'a> {
    /// This integer.
    Int(i64),
    /// This text.
    Text(&'a str),
    /// This type.
    Type(Ty),
    /// This physical register.
    Register(RegId),
    /// This predicate.
    Predicate(Predicate),
    /// This flag.
    Flag(Flag),
    /// This stem, which an instruction takes as an operand.
    Stem(OpcodeId),
    /// Whether this feature is on.
    Has(FeatureId),
    /// What this name is bound to.
    Var(&'a str),
    /// Whether a value or a type passes the test.
    Is(Test<'a>, &'a Expr<'a>),
    /// Whether every value that the root reads is in this bank.
    InputsIn(RegBankId),
    /// Whether the value at this position among those that the root reads is in this bank.
    InputIn(u8, RegBankId),
    /// A built-in operator on these arguments.
    Op(Operator, &'a [Expr<'a>]),
    /// Yields the expression, and names it until the enclosing block ends.
    Let(&'a str, &'a Expr<'a>),
    /// Names each item of a list, likewise.
    Unpack(&'a [&'a str], &'a Expr<'a>),
    /// Gives a bound name a new meaning.
    Assign(&'a str, &'a Expr<'a>),
    /// Evaluates each in turn and yields the last.
    Block(&'a [Expr<'a>]),
    /// `(index, count, body)`: the values that the body yields for each index below the count.
    Repeat(&'a str, &'a Expr<'a>, &'a Expr<'a>),
    /// The arm that lists the intrinsic that the first yields.
    Match(&'a Expr<'a>, &'a [(&'a [OpcodeId], Expr<'a>)]),
    /// A function on these arguments.
    Call(&'a Function<'a>, &'a [Expr<'a>]),
    /// A method of the backend's on these arguments.
    Hook(HookId, &'a [Expr<'a>]),
    /// Builds an instruction and yields its results.
    Build(&'a Build<'a>),
    /// In a meaning, a primitive on these arguments.
    Primitive(Primitive, &'a [Expr<'a>]),
}

/// A test of a value's type or bank.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Test<'a> {
    /// It has this type.
    Type(Ty),
    /// This function of a type holds for its type.
    Set(&'a Function<'a>),
    /// It is in this bank.
    Bank(RegBankId),
}

/// An instruction to build.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Build<'a> {
    /// Its opcode.
    pub opcode: OpcodeId,
    /// The opcodes of which the first of `inputs` picks one instead, by its position.
    pub choices: &'a [OpcodeId],
    /// Its inputs. A list stands for its items.
    pub inputs: &'a [Expr<'a>],
    /// The types of its results; empty if the opcode and the inputs settle them.
    pub types: &'a [Expr<'a>],
    /// The offset in bits, and the size or type, of the part of the root's access that it makes.
    pub part: Option<&'a [Expr<'a>; 2]>,
    /// The type, and the alignment in bits, of the constant that it loads instead.
    pub constant_access: Option<&'a [Expr<'a>; 2]>,
}

impl<'a> Build<'a> {
    /// An instruction on these inputs.
    pub const fn new(opcode: OpcodeId, inputs: &'a [Expr<'a>]) -> Self {
        Self { opcode, choices: &[], inputs, types: &[], part: None, constant_access: None }
    }

    /// The instruction among `choices` whose position is the first of `inputs`, on the rest.
    ///
    /// # Panics
    /// If there are no choices.
    pub const fn one_of(choices: &'a [OpcodeId], inputs: &'a [Expr<'a>]) -> Self {
        Self { choices, ..Self::new(choices[0], inputs) }
    }

    setters! {
        types: &'a [Expr<'a>],
        part: Option<&'a [Expr<'a>; 2]>,
        constant_access: Option<&'a [Expr<'a>; 2]>,
    }
}

/// A named expression with parameters: a condition, a set of types, or a sub-rule.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Function<'a> {
    /// Its name in the description.
    pub name: &'a str,
    /// The names that its arguments get.
    pub params: &'a [&'a str],
    /// What it yields.
    pub body: Expr<'a>,
}

impl<'a> Function<'a> {
    /// A function of `params`.
    pub const fn new(name: &'a str, params: &'a [&'a str], body: Expr<'a>) -> Self {
        Self { name, params, body }
    }
}

/// Within one target, a name means one function.
impl PartialEq for Function<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// One of a target's hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HookId(u32);

impl HookId {
    /// The hook numbered `index`.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The hook's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
