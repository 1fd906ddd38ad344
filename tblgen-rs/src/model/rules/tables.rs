//! Legality steps, bank rules and cross-bank copies.

use heck::ToSnakeCase;
use tblgen_lang::{Record, Value};
use tblgen_runtime::rules::{
    BankAction, CrossCopy, PartCopy, Row, Rule, Step, Table, Test, TypeAction,
};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandInfo, OperandKind, Trait};

use super::expression::Scope;
use super::order::{Precedence, Priorities, members};
use super::places::place;
use super::reader::{Checked, Reader, Reported};
use super::{ByOpcode, Defined};
use crate::code::Code;
use crate::model::ids::{self, given, is_set, items, listed, missing, number, reference};

/// The fields of a `Step` of which exactly one is set.
const ACTIONS: [&str; 16] = [
    "Legal",
    "LegalFor",
    "Expand",
    "Prefer",
    "Lower",
    "Unsupported",
    "Scalarize",
    "MinScalar",
    "RoundUpTo",
    "MaxScalar",
    "MaxElements",
    "Widen",
    "Narrow",
    "MoreElements",
    "FewerElements",
    "Bitcast",
];

pub(super) fn legality<'r>(
    reader: &mut Reader<'r, '_>,
    priorities: &Priorities<'r>,
) -> ByOpcode<'r, Table<'r, Step<'r>>> {
    read(reader, priorities, "Legality", "Steps", |rows, record| rows.step(record))
}

pub(super) fn bank_rules<'r>(
    reader: &mut Reader<'r, '_>,
    priorities: &Priorities<'r>,
) -> ByOpcode<'r, Table<'r, BankAction<'r>>> {
    read(reader, priorities, "BankRules", "Rules", |rows, record| rows.bank_rule(record))
}

pub(super) fn cross_copies<'r>(
    reader: &mut Reader<'r, '_>,
    priorities: &Priorities<'r>,
) -> Vec<Defined<'r, CrossCopy<'r>>> {
    let opcodes = reader.records.def("COPY").and_then(|copy| reader.instructions.id(copy));
    let copies = reader.each("CrossCopy", |reader, record| {
        let [from, to] = ["From", "To"].map(|field| {
            reader.check(reference(record, field)).ok().and_then(|bank| reader.ids.bank(bank))
        });
        let mut rows = Rows { reader, priorities, opcodes: opcodes.as_slice() };
        let rules = rows.expansions(record, "Lower").ok()?;
        Some(&*reader.arena.alloc(CrossCopy::new(from?, to?, rules)))
    });
    for (position, &(record, copy)) in copies.iter().enumerate() {
        let is_same =
            |other: &&Defined<CrossCopy>| (other.1.from, other.1.to) == (copy.from, copy.to);
        if let Some((other, _)) = copies[..position].iter().find(is_same) {
            let message = format!("`{}` repeats the copy of `{}`", record.name(), other.name());
            reader.report(record.error(message).label(other.span(), "the other"));
        }
    }
    copies
}

pub(super) fn part_copies<'r>(reader: &mut Reader<'r, '_>) -> Vec<Defined<'r, PartCopy>> {
    reader.each("PartCopy", |reader, record| {
        let [part, whole] = ["Part", "Whole"].map(|field| {
            reader.check(reference(record, field)).ok().and_then(|class| reader.ids.class(class))
        });
        Some(&*reader.arena.alloc(PartCopy::new(part?, whole?)))
    })
}

fn read<'r, A: Copy>(
    reader: &mut Reader<'r, '_>,
    priorities: &Priorities<'r>,
    class: &str,
    field: &str,
    action: impl Fn(&mut Rows<'_, 'r, '_>, Record<'r>) -> Checked<A>,
) -> ByOpcode<'r, Table<'r, A>> {
    let mut index = ByOpcode::new();
    for record in reader.records.instances_of(class) {
        let opcodes = listed(record, "Opcodes").chain(listed(record, "Intrinsics"));
        let mut opcodes: Vec<_> = opcodes.filter_map(|op| reader.instructions.id(op)).collect();
        opcodes.sort();
        opcodes.dedup();
        if opcodes.is_empty() {
            reader.report(record.error(format!("`{}` is for no opcode", record.name())));
        }
        let mut rows = Rows { reader, priorities, opcodes: &opcodes };
        let rows: Vec<_> = (listed(record, field))
            .filter_map(|row| {
                let action = action(&mut rows, row).ok()?;
                rows.row(record, row, action).ok()
            })
            .collect();
        let table = &*reader.arena.alloc(Table::new(record.name(), reader.slice(&rows)));
        opcodes.iter().for_each(|&opcode| index.entry(opcode).or_default().push((record, table)));
    }
    for (&opcode, tables) in &mut index {
        let order = Precedence::new(tables.iter().map(|table| table.0).collect(), reader);
        let sorted = order.sorted();
        if let Some(pair) = sorted.windows(2).find(|pair| !order.precedes(pair[0], pair[1])) {
            let (first, second) = (tables[pair[0]].0, tables[pair[1]].0);
            let (a, b, opcode) =
                (first.name(), second.name(), reader.instructions.info(opcode).name);
            let error =
                second.error(format!("nothing orders `{a}` and `{b}`, which share `{opcode}`"));
            let error = error.label(first.span(), format!("`{a}` is defined here"));
            reader.report(error.help("name one in the other's `before`"));
        }
        *tables = sorted.into_iter().map(|position| tables[position]).collect();
    }
    index
}

fn type_count(info: &InstrInfo<'_>) -> usize {
    let indices = info.defs.iter().chain(info.uses).filter_map(OperandInfo::type_index);
    indices.max().map_or(0, |last| usize::from(last) + 1)
}

/// Why the description of an opcode does not allow `how` at the type `index`, if it does not.
fn obstacle(info: &InstrInfo<'_>, how: TypeAction, index: u8) -> Option<String> {
    let mut inputs = info.uses.iter().filter(|input| input.type_index().is_some());
    let lacks = |wanted| !info.has(wanted) && inputs.clone().next().is_some();
    match how {
        TypeAction::FewerElements => lacks(Trait::Elementwise)
            .then(|| "is not elementwise, so its vectors cannot be split".to_owned()),
        TypeAction::MoreElements => lacks(Trait::Elementwise)
            .then(|| "is not elementwise, so its vectors cannot be padded".to_owned()),
        TypeAction::Narrow => lacks(Trait::Bitwise)
            .then(|| "is not bitwise, so its scalars cannot be split".to_owned()),
        TypeAction::Bitcast => {
            let only_moves = index == 0 && matches!(info.name, "G_LOAD" | "G_STORE");
            (lacks(Trait::Bitwise) && !only_moves)
                .then(|| "is not bitwise, so its values cannot be cast".to_owned())
        }
        _ => inputs
            .find(|input| input.type_index() == Some(index) && input.extension.is_none())
            .map(|input| format!("does not say how to widen `${}`", input.name)),
    }
}

/// Reads the rows of a table for `opcodes`.
struct Rows<'a, 'r, 'm> {
    reader: &'a mut Reader<'r, 'm>,
    priorities: &'a Priorities<'r>,
    opcodes: &'a [OpcodeId],
}

impl<'r> Rows<'_, 'r, '_> {
    fn fail(&mut self, row: Record<'r>, field: &str, message: String) -> Reported {
        self.reader.report(row.field_error(field, message))
    }

    /// Checks that no opcode of the table has a `fault`, which completes a sentence about it.
    fn forbid(
        &mut self,
        row: Record<'r>,
        field: &str,
        code: Code,
        fault: impl Fn(&InstrInfo<'r>) -> Option<String>,
    ) -> Checked<()> {
        let mut infos = self.opcodes.iter().map(|&opcode| self.reader.instructions.info(opcode));
        let message = infos.find_map(|info| Some(format!("`{}` {}", info.name, fault(&info)?)));
        let Some(message) = message else { return Ok(()) };
        Err(self.reader.report(row.field_error(field, message).coded(code.name())))
    }

    fn expect_index(&mut self, row: Record<'r>, field: &str, index: usize) -> Checked<()> {
        self.forbid(row, field, Code::OperandCount, |info| {
            (index >= type_count(info)).then(|| format!("has no type index {index}"))
        })
    }

    fn row<A: Copy>(
        &mut self,
        table: Record<'r>,
        row: Record<'r>,
        action: A,
    ) -> Checked<Row<'r, A>> {
        let mut lists: Vec<_> = items(row, "Types").collect();
        if let Some(first) = given(row, "LegalFor") {
            if !lists.is_empty() || items(row, "LegalFor").next().is_none() {
                let message = "`legal_for` needs a type, and does not go with `types`";
                return Err(self.fail(row, "LegalFor", message.into()));
            }
            lists.push(first);
        }
        if let Some(last) = lists.len().checked_sub(1) {
            self.expect_index(row, "Types", last)?;
        }
        let types = lists.into_iter().map(|list| self.tests(list)).collect::<Checked<Vec<_>>>()?;
        let when = Scope::new(self.reader, row, "When").conditions()?;
        let requires = [table, row].map(|record| self.reader.ids.features(record, "Requires"));
        let row = Row::new(action).requires(self.reader.slice(&requires.concat()));
        Ok(row.types(self.reader.slice(&types)).when(when))
    }

    fn tests(&mut self, list: Value<'r>) -> Checked<&'r [Test<'r>]> {
        let mut tests = Vec::new();
        for record in list.as_list().into_iter().flatten().filter_map(Value::as_record) {
            let test = self.reader.test(record)?.ok_or_else(|| {
                let message = format!("`{}` is not a type or a set of types", record.name());
                self.reader.report(record.error(message).coded(Code::WrongClass.name()))
            });
            tests.push(test?);
        }
        Ok(self.reader.slice(&tests))
    }

    fn expansions(&mut self, row: Record<'r>, field: &str) -> Checked<&'r [&'r Rule<'r>]> {
        let mut written = Vec::new();
        for entry in listed(row, field) {
            let members = members(entry, self.reader)?;
            let mut is_relevant = false;
            for &member in &members {
                if !member.is_a("Expansion") {
                    let message = format!("`{}` is not an `Expansion`", member.name());
                    let error = row.field_error(field, message).coded(Code::WrongClass.name());
                    return Err(self.reader.report(error));
                }
                let opcode = self.priorities.rule(member).ok_or(Reported)?.pattern.opcode();
                if opcode.is_some_and(|opcode| self.opcodes.contains(&opcode)) {
                    is_relevant = true;
                    written.push(member);
                }
            }
            if !is_relevant {
                let message = format!("`{}` matches none of the opcodes here", entry.name());
                return Err(self.fail(row, field, message));
            }
        }
        Ok(self.priorities.list(&written, self.reader))
    }

    fn step(&mut self, row: Record<'r>) -> Checked<Step<'r>> {
        let is_given = |field: &&str| match *field {
            "Legal" | "Lower" => is_set(row, field),
            _ => given(row, field).is_some(),
        };
        let actions: Vec<_> = ACTIONS.into_iter().filter(is_given).collect();
        let &[action] = actions.as_slice() else {
            let error = row.error(format!("a step has one action, not {}", actions.len()));
            let keys = ACTIONS.map(|field| format!("`{}`", field.to_snake_case())).join(", ");
            return Err(self.reader.report(error.help(format!("the actions are {keys}"))));
        };
        match action {
            "Legal" | "LegalFor" => Ok(Step::Legal),
            "Expand" | "Prefer" => match self.expansions(row, action)? {
                [] => Err(self.reader.report(missing(row, action))),
                rules if action == "Prefer" => Ok(Step::Prefer(rules)),
                rules => Ok(Step::Expand(rules)),
            },
            "Lower" => self.lowerings(row).map(Step::Expand),
            "Unsupported" => {
                Ok(Step::Unsupported(row.get(action).and_then(Value::as_str).unwrap_or("")))
            }
            _ => self.type_action(row, action),
        }
    }

    fn lowerings(&mut self, row: Record<'r>) -> Checked<&'r [&'r Rule<'r>]> {
        let mut written = Vec::new();
        for opcode in self.opcodes {
            let Some(rules) = self.priorities.lowerings.get(opcode) else {
                let name = self.reader.instructions.info(*opcode).name;
                let error = row.field_error("Lower", format!("`{name}` has no `Lowering`"));
                let help = "define one, or include \"prelude/lowerings.td\"";
                return Err(self.reader.report(error.help(help)));
            };
            written.extend(rules.iter().map(|rule| rule.0));
        }
        Ok(self.priorities.list(&written, self.reader))
    }

    /// A step that changes a type, which the opcodes' traits must allow.
    fn type_action(&mut self, row: Record<'r>, action: &str) -> Checked<Step<'r>> {
        let index_field = if action == "Scalarize" { action } else { "Index" };
        let index = self.reader.check(number(row, index_field, 0, u8::MAX))?;
        self.expect_index(row, index_field, index.into())?;
        let how = match action {
            "MinScalar" | "RoundUpTo" | "Widen" => TypeAction::Widen,
            "MaxScalar" | "Narrow" => TypeAction::Narrow,
            "MoreElements" => TypeAction::MoreElements,
            "Bitcast" => TypeAction::Bitcast,
            _ => TypeAction::FewerElements,
        };
        let size = || reference(row, action).and_then(ids::ty).map(|ty| ty.size());
        let step = match action {
            "Scalarize" => Ok(Step::MaxElements(index, 1)),
            "MaxElements" => number(row, action, 1, u16::MAX).map(|n| Step::MaxElements(index, n)),
            "RoundUpTo" => number(row, action, 1, u32::MAX).map(|n| Step::RoundUp(index, n)),
            "MinScalar" => size().map(|size| Step::MinScalar(index, size)),
            "MaxScalar" => size().map(|size| Step::MaxScalar(index, size)),
            _ => {
                let change = self.reader.check(reference(row, action))?;
                Ok(Step::Change(how, index, self.reader.function(change).ok_or(Reported)?.function))
            }
        };
        let step = self.reader.check(step)?;
        self.forbid(row, action, Code::TypeError, |info| obstacle(info, how, index))?;
        Ok(step)
    }

    fn bank_rule(&mut self, row: Record<'r>) -> Checked<BankAction<'r>> {
        let defs = self.reader.ids.banks(row, "Defs");
        let uses = listed(row, "Uses").map(|record| place(self.reader, record));
        let uses = uses.collect::<Checked<Vec<_>>>()?;
        let rules = self.expansions(row, "Lower")?;
        if let Some(reason) = given(row, "Unsupported").and_then(Value::as_str) {
            return match defs.is_empty() && uses.is_empty() && rules.is_empty() {
                true => Ok(BankAction::Unsupported(reason)),
                false => Err(self.fail(
                    row,
                    "Unsupported",
                    "a rule that refuses does nothing else".into(),
                )),
            };
        }
        if !rules.is_empty() {
            return match defs.is_empty() && uses.is_empty() {
                true => Ok(BankAction::Lower(rules)),
                false => Err(self.fail(row, "Lower", "a rule that lowers gives no banks".into())),
            };
        }
        let misfit = |operands: &[OperandInfo<'_>], banks: usize, what: &str| {
            let is_value = |operand: &&OperandInfo| matches!(operand.kind, OperandKind::Typed(_));
            let values = operands.iter().filter(is_value).count();
            let plural = if values == 1 { "" } else { "s" };
            let is_open = operands.iter().any(|operand| operand.variadic);
            let fits = (banks > 0 || values == 0) && (banks <= values || is_open);
            (!fits).then(|| {
                format!("has {values} {what}{plural}, but the rule gives banks for {banks}")
            })
        };
        self.forbid(row, "Defs", Code::OperandCount, |info| {
            misfit(info.defs, defs.len(), "result")
        })?;
        self.forbid(row, "Uses", Code::OperandCount, |info| {
            misfit(info.uses, uses.len(), "input value")
        })?;
        let (defs, banks) = (self.reader.slice(&defs), self.reader.ids.banks(row, "Uses"));
        Ok(match banks.len() == uses.len() {
            true => BankAction::Map(defs, self.reader.slice(&banks)),
            false => BankAction::Place(defs, self.reader.slice(&uses)),
        })
    }
}
