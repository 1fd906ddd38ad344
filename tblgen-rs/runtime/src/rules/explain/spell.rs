//! Conditions, patterns and actions, as the descriptions spell them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Narrator;
use crate::rules::{
    Action, BankAction, Expr, Operator, Pattern, Place, Predicate, Row, Rule, Step, Test,
};
use crate::{FeatureId, OpcodeId, RegBankId, Ty};

/// The most characters of a quotation, unless it is wanted in full.
const MAX_QUOTE: usize = 120;

/// Such as `v2s16`.
pub fn type_name(ty: Ty) -> String {
    match ty.element_count() {
        1 => ty.to_string(),
        count => format!("v{count}{}", ty.element()),
    }
}

fn operator_name(operator: Operator) -> String {
    if operator == Operator::Values { "join".into() } else { snake_case(operator) }
}

fn snake_case(variant: impl core::fmt::Debug) -> String {
    let mut name = String::new();
    for c in format!("{variant:?}").chars() {
        if c.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(c.to_ascii_lowercase());
    }
    name
}

pub(super) fn predicate_name(predicate: Predicate) -> String {
    let kind = if predicate.is_int() { "ICMP" } else { "FCMP" };
    format!("{kind}_{}", predicate.name().to_ascii_uppercase())
}

pub fn commas<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    items.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")
}

fn dag(operator: &str, args: impl IntoIterator<Item = String>) -> String {
    let args = commas(args);
    format!("({operator}{}{args})", if args.is_empty() { "" } else { " " })
}

impl Narrator {
    pub fn feature(&self, feature: FeatureId) -> &str {
        &self.features[feature.index()]
    }

    pub fn bank(&self, bank: RegBankId) -> &str {
        &self.banks[bank.index()]
    }

    pub fn opcode(&self, opcode: OpcodeId) -> &str {
        &self.opcodes[opcode.index()]
    }

    /// `text` in backticks.
    pub(super) fn quote(&self, text: &str) -> String {
        match text.char_indices().nth(MAX_QUOTE).filter(|_| !self.in_full) {
            Some((end, _)) => format!("`{} ...`", text[..end].trim_end()),
            None => format!("`{text}`"),
        }
    }

    pub(super) fn test(&self, test: Test<'_>) -> String {
        match test {
            Test::Type(ty) => type_name(ty),
            Test::Set(set) => set.name.into(),
            Test::Bank(bank) => self.bank(bank).into(),
        }
    }

    /// Such as `[s32, Pointer]`.
    pub(super) fn tests(&self, tests: &[Test<'_>]) -> String {
        format!("[{}]", commas(tests.iter().map(|&test| self.test(test))))
    }

    /// A condition, or a part of one.
    pub fn expr(&self, expr: Expr<'_>) -> String {
        let each = |args: &[Expr<'_>]| args.iter().map(|&arg| self.expr(arg)).collect::<Vec<_>>();
        // A value stands for its type wherever a type is wanted.
        let typed = |arg: &Expr<'_>| match *arg {
            Expr::Op(Operator::TypeOf, &[value]) => self.expr(value),
            other => self.expr(other),
        };
        match expr {
            Expr::Int(int) => int.to_string(),
            Expr::Text(text) => format!("{text:?}"),
            Expr::Type(ty) => type_name(ty),
            Expr::Predicate(predicate) => predicate_name(predicate),
            Expr::Flag(flag) => format!("{flag:?}"),
            Expr::Stem(opcode) => self.opcode(opcode).into(),
            Expr::Has(feature) => self.feature(feature).into(),
            Expr::Var(name) => format!("${name}"),
            Expr::Is(test, subject) => dag("is", [typed(subject), self.test(test)]),
            Expr::InputsIn(bank) => dag("inputs_in", [self.bank(bank).into()]),
            Expr::InputIn(n, bank) => dag("input_in", [n.to_string(), self.bank(bank).into()]),
            Expr::Op(operator @ (Operator::Eq | Operator::Ne | Operator::Choose), args) => {
                dag(&operator_name(operator), each(args))
            }
            Expr::Op(operator, args) => dag(&operator_name(operator), args.iter().map(typed)),
            Expr::Call(function, args) => dag(function.name, args.iter().map(typed)),
            Expr::Let(name, &value) => format!("{}:${name}", self.expr(value)),
            Expr::Unpack(names, &list) => {
                dag("unpack", names.iter().map(|name| format!("${name}")).chain([self.expr(list)]))
            }
            Expr::Assign(name, &value) => dag("assign", [format!("${name}"), self.expr(value)]),
            Expr::Block(steps) => dag("do", each(steps)),
            Expr::Repeat(index, &count, &body) => {
                let steps = if let Expr::Block(steps) = body { each(steps) } else { each(&[body]) };
                dag("repeat", [format!("{}:${index}", self.expr(count))].into_iter().chain(steps))
            }
            Expr::Match(&subject, arms) => {
                let arms = arms.iter().map(|&(cases, arm)| {
                    let cases = commas(cases.iter().map(|&case| self.opcode(case)));
                    format!("[{cases}], {}", self.expr(arm))
                });
                dag("match", [self.expr(subject)].into_iter().chain(arms))
            }
            // These serve to build, which no condition does.
            Expr::Register(_) | Expr::Hook(..) | Expr::Build(_) | Expr::Primitive(..) => "?".into(),
        }
    }

    pub fn pattern(&self, pattern: Pattern<'_>) -> String {
        let tree = |operator: &str, inner: &[Pattern<'_>]| {
            dag(operator, inner.iter().map(|&inner| self.pattern(inner)))
        };
        match pattern {
            Pattern::Any => "?".into(),
            Pattern::Bind(name, Pattern::Any) => format!("${name}"),
            Pattern::Bind(name, &inner) => format!("{}:${name}", self.pattern(inner)),
            Pattern::Is(test, Pattern::Any) => self.test(test),
            Pattern::Is(test, &inner) => tree(&self.test(test), &[inner]),
            Pattern::Int(int) => int.to_string(),
            Pattern::Predicate(predicate) => predicate_name(predicate),
            Pattern::Inst(opcode, inputs) => tree(self.opcode(opcode), inputs),
            Pattern::Operand(matcher, outputs) => tree(matcher.name, outputs),
            Pattern::EachElement(&piece) => tree("each_element", &[piece]),
        }
    }

    /// When a row applies, with a comma before each part.
    pub fn guard<A>(&self, row: &Row<'_, A>) -> String {
        let parts = [
            ("for", commas(row.types.iter().map(|tests| self.tests(tests)))),
            ("requires", commas(row.requires.iter().map(|&feature| self.feature(feature)))),
            ("when", commas(row.when.iter().map(|&condition| self.expr(condition)))),
        ];
        let given = parts.iter().filter(|part| !part.1.is_empty());
        given.map(|(word, text)| format!(", {word} {text}")).collect()
    }

    /// What a legality step says, whatever the types.
    pub fn step(&self, step: Step<'_>) -> String {
        let at = |index: u8, text: String| match index {
            0 => text,
            _ => format!("{text}, index = {index}"),
        };
        match step {
            Step::Legal => "legal".into(),
            Step::MinScalar(index, size) => at(index, format!("min_scalar = s{size}")),
            Step::MaxScalar(index, size) => at(index, format!("max_scalar = s{size}")),
            Step::RoundUp(index, unit) => at(index, format!("round_up_to = {unit}")),
            Step::MaxElements(index, 1) => format!("scalarize = {index}"),
            Step::MaxElements(index, count) => at(index, format!("max_elements = {count}")),
            Step::Change(how, index, to) => at(index, format!("{} = {}", snake_case(how), to.name)),
            Step::Expand(rules) => format!("expand = {}", self.names(rules)),
            Step::Prefer(rules) => format!("prefer = {}", self.names(rules)),
            Step::Unsupported(reason) => format!("unsupported: {reason}"),
        }
    }

    /// What a legality step does to these types.
    pub(super) fn action(&self, action: Action<'_>, types: &[Ty]) -> String {
        let (verb, index, to) = match action {
            Action::Legal => return "legal".into(),
            Action::Expand(_) => return "expand".into(),
            Action::Unsupported(reason) => return self.step(Step::Unsupported(reason)),
            Action::Widen { index, to } => ("widen", index, to),
            Action::Narrow { index, to } => ("narrow", index, to),
            Action::MoreElements { index, to } => ("pad", index, to),
            Action::Bitcast { index, to } => ("cast", index, to),
            Action::FewerElements { index, to } => ("split", index, to),
        };
        format!("{verb} type {index} from {} to {to}", types[usize::from(index)])
    }

    pub fn bank_action(&self, action: BankAction<'_>) -> String {
        let banks = |banks: &[RegBankId]| commas(banks.iter().map(|&bank| self.bank(bank)));
        let place = |place: &Place<'_>| match *place {
            Place::Bank(bank) => self.bank(bank).into(),
            Place::Promised(bank) => format!("{} as promised", self.bank(bank)),
            Place::Looped(bank, by) => format!("{} by {}", self.bank(bank), by.name),
        };
        let (defs, uses) = match action {
            BankAction::Map(defs, uses) => (defs, banks(uses)),
            BankAction::Place(defs, uses) => (defs, commas(uses.iter().map(place))),
            BankAction::Lower(rules) => return format!("lower = {}", self.names(rules)),
            BankAction::Unsupported(reason) => return self.step(Step::Unsupported(reason)),
        };
        format!("defs = [{}], uses = [{uses}]", banks(defs))
    }

    fn names(&self, rules: &[&Rule<'_>]) -> String {
        format!("[{}]", self.abridged(rules.iter().map(|rule| rule.name), 3))
    }
}
