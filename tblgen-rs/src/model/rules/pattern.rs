//! Checks patterns, and binds their names.

use std::mem;

use tblgen_lang::{Record, ValueKind};
use tblgen_runtime::rules::{Pattern, Test};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandInfo, OperandKind};

use super::Kind;
use super::expression::{Arg, Scope};
use super::reader::{Checked, Reported};
use crate::code::Code;

/// What stands in the place of `operand`.
fn kind_of(operand: &OperandInfo<'_>) -> Kind {
    match operand.kind {
        _ if operand.variadic => Kind::LIST,
        OperandKind::Typed(_) | OperandKind::Register(_) => Kind::Value,
        OperandKind::Immediate | OperandKind::Constant | OperandKind::FloatConstant => {
            Kind::Integer
        }
        OperandKind::Predicate => Kind::Predicate,
        OperandKind::Mask => Kind::Mask,
        _ => Kind::Symbol,
    }
}

impl<'r> Scope<'_, 'r, '_> {
    /// The pattern of a rule, and the opcode at its root.
    pub(super) fn root(&mut self) -> Checked<(Pattern<'r>, InstrInfo<'r>)> {
        let value = self.open("Pattern")?;
        let pattern = self.pattern((value, None), Kind::Value, true)?;
        let Some(opcode) = pattern.opcode() else {
            return Err(self.fail("a rule's pattern must have an opcode at its root"));
        };
        let root = self.reader.instructions.info(opcode);
        if root.defs.is_empty() && !matches!(pattern, Pattern::Inst(..)) {
            return Err(self.fail_as(
                Code::TypeError,
                format!("`{}` has no result to name or test", root.name),
            ));
        }
        Ok((pattern, root))
    }

    /// The pattern of a case of an operand matcher.
    pub(super) fn operand_pattern(&mut self) -> Checked<Pattern<'r>> {
        let value = self.open("Pattern")?;
        self.pattern((value, None), Kind::Value, false)
    }

    /// The test that `record` stands for, if it is a type, a set of them or a bank.
    pub(super) fn test(&mut self, record: Record<'r>) -> Checked<Option<Test<'r>>> {
        if record.is_a("TypeSet") {
            let set = self.reader.function(record).ok_or(Reported)?;
            self.descend(set.depth)?;
        }
        self.reader.test(record)
    }

    fn pattern(
        &mut self,
        (value, name): Arg<'r>,
        kind: Kind,
        is_root: bool,
    ) -> Checked<Pattern<'r>> {
        let pattern = match (value.kind(), kind) {
            (ValueKind::Unset, _) => Pattern::Any,
            (ValueKind::Int(int), Kind::Value | Kind::Integer) => Pattern::Int(int),
            (ValueKind::Record(record), Kind::Predicate) if record.is_a("Predicate") => {
                Pattern::Predicate(self.predicate(record)?)
            }
            (ValueKind::Record(record), Kind::Value) => match self.test(record)? {
                Some(test) => Pattern::Is(test, &Pattern::Any),
                None => {
                    let message = format!("`{value}` is not a type, a set of types or a bank");
                    return Err(self.fail_as(Code::WrongClass, message));
                }
            },
            (ValueKind::Dag(dag), Kind::Value) => {
                let tree = self.inside(dag, |this, op, args| this.tree(op, args, is_root))?;
                self.bind(dag.name(), kind, tree)?
            }
            _ => {
                return Err(self.fail_as(Code::TypeError, format!("`{value}` cannot match {kind}")));
            }
        };
        self.bind(name, kind, pattern)
    }

    fn bind(
        &mut self,
        name: Option<&'r str>,
        kind: Kind,
        pattern: Pattern<'r>,
    ) -> Checked<Pattern<'r>> {
        let Some(name) = name else { return Ok(pattern) };
        match self.names.iter().find(|(bound, _)| *bound == name) {
            Some(&(_, other)) if other != kind => {
                return Err(
                    self.fail_as(Code::TypeError, format!("`${name}` is both {other} and {kind}"))
                );
            }
            Some(_) => {}
            None => self.names.push((name, kind)),
        }
        Ok(Pattern::Bind(name, self.boxed(pattern)))
    }

    fn tree(&mut self, op: Record<'r>, args: &[Arg<'r>], is_root: bool) -> Checked<Pattern<'r>> {
        if let Some(opcode) = self.reader.instructions.id(op) {
            self.instruction_pattern(opcode, args, is_root)
        } else if let Some(test) = self.test(op)? {
            self.expect_count(op.name(), "pattern", args.len(), (1, 1))?;
            let inner = self.pattern(args[0], Kind::Value, is_root)?;
            Ok(Pattern::Is(test, self.boxed(inner)))
        } else if op.is_a("OperandMatcher") {
            let matcher = self.reader.matcher(op).ok_or(Reported)?;
            self.descend(matcher.depth)?;
            Ok(Pattern::Operand(
                matcher.matcher,
                self.patterns(op.name(), "output", matcher.outputs, args)?,
            ))
        } else if op.name() == "each_element" {
            self.expect_count(op.name(), "pattern", args.len(), (1, 1))?;
            self.each_element(args[0])
        } else {
            let name = op.name();
            Err(self.fail_as(
                Code::WrongClass,
                format!("`{name}` is not an opcode, a test or an operand matcher"),
            ))
        }
    }

    /// A piece is matched on its own. Outside, the name of a value in it is that of a list.
    fn each_element(&mut self, piece: Arg<'r>) -> Checked<Pattern<'r>> {
        let outer = mem::take(&mut self.names);
        let piece = self.pattern(piece, Kind::Value, false);
        for (name, kind) in mem::replace(&mut self.names, outer) {
            let kind = if kind == Kind::Value { Kind::LIST } else { kind };
            self.bind(Some(name), kind, Pattern::Any)?;
        }
        Ok(Pattern::EachElement(self.boxed(piece?)))
    }

    fn instruction_pattern(
        &mut self,
        opcode: OpcodeId,
        args: &[Arg<'r>],
        is_root: bool,
    ) -> Checked<Pattern<'r>> {
        let info = self.reader.instructions.info(opcode);
        if !is_root && info.defs.is_empty() {
            return Err(self.fail_as(
                Code::TypeError,
                format!("`{}` has no result, so it can only be a root", info.name),
            ));
        }
        let mut kinds: Vec<_> = info.uses.iter().map(kind_of).collect();
        let is_list =
            info.uses.last().is_some_and(|last| last.variadic && last.type_index().is_some());
        if is_list && args.len() > kinds.len() {
            kinds.pop();
            kinds.resize(args.len(), Kind::Value);
        }
        Ok(Pattern::Inst(opcode, self.patterns(info.name, "input", &kinds, args)?))
    }

    fn patterns(
        &mut self,
        operator: &str,
        what: &str,
        kinds: &[Kind],
        args: &[Arg<'r>],
    ) -> Checked<&'r [Pattern<'r>]> {
        self.expect_count(operator, what, args.len(), (kinds.len(), kinds.len()))?;
        let patterns = args.iter().zip(kinds).map(|(&arg, &kind)| self.pattern(arg, kind, false));
        let patterns = patterns.collect::<Checked<Vec<_>>>()?;
        Ok(self.reader.slice(&patterns))
    }
}
