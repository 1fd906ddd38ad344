//! From the runtime's rules to trees of names. `diff`, `report`, the prover's cache and the mutation
//! test all tell by these what a rule says.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use tblgen_runtime::rules::explain::{Atlas, Narrator};
use tblgen_runtime::rules::{
    BankAction, Build, Expr, Function, OperandMatcher, Operator, Pattern, Place, Row, Rule, Step,
    Test, TypeAction,
};
use tblgen_runtime::{FeatureId, OpcodeId, RegBankId};

use super::tree::{Clause, Node, Space, Spelled};
use crate::check::lists::Action;
use crate::model::Target;

/// It holds no records, so threads can share it.
pub(crate) struct Speller<'r> {
    opcodes: Vec<&'r str>,
    features: Vec<&'r str>,
    banks: Vec<&'r str>,
    registers: Vec<&'r str>,
    hooks: Vec<&'r str>,
    /// Each rule, function and matcher: whether it is anonymous, and its tree once that is wanted.
    known: FxHashMap<&'r str, (bool, OnceLock<Arc<Spelled<'r>>>)>,
}

impl<'r> Speller<'r> {
    pub(crate) fn new(target: &Target<'r>) -> Self {
        let Target { records, subtargets, registers, instructions, rules, .. } = target;
        let declared = &registers.registers[..registers.declared];
        let named = ["Rule", "Function", "OperandMatcher"].map(|class| records.instances_of(class));
        Self {
            opcodes: instructions.rows.iter().map(|row| row.1.name).collect(),
            features: subtargets.features.iter().map(|each| each.record.name()).collect(),
            banks: registers.banks.iter().map(|each| each.record.name()).collect(),
            registers: declared.iter().map(|each| each.record.name()).collect(),
            hooks: rules.hooks.iter().map(|each| each.record.name()).collect(),
            known: (named.iter().flatten())
                .map(|record| (record.name(), (record.is_anonymous(), OnceLock::new())))
                .collect(),
        }
    }

    pub(crate) fn rule(&self, rule: &Rule<'r>) -> Arc<Spelled<'r>> {
        self.once(rule.name, || self.clauses(rule))
    }

    pub(crate) fn function(&self, function: &Function<'r>) -> Arc<Spelled<'r>> {
        self.once(function.name, || {
            let mut scope = Scope::new(self);
            let params = function.params.iter().map(|name| scope.bind(name)).collect();
            vec![("takes", Node::List(params)), ("yields", scope.expr(function.body))]
        })
    }

    pub(crate) fn matcher(&self, matcher: &OperandMatcher<'r>) -> Arc<Spelled<'r>> {
        self.once(matcher.name, || matcher.cases.iter().flat_map(|c| self.clauses(c)).collect())
    }

    /// A row of the table `name`, with only those of its rules that are for `opcode`.
    pub(super) fn row(
        &self,
        name: &'r str,
        row: &Row<'r, Action<'r>>,
        opcode: OpcodeId,
    ) -> Spelled<'r> {
        let mut clauses = self.action(row.action, opcode);
        let tests = |tests: &&[Test<'r>]| Node::Set(tests.iter().map(|&t| self.test(t)).collect());
        match row.types {
            [] => {}
            [only] => clauses.push(("for", tests(only))),
            lists => clauses.push(("for", Node::List(lists.iter().map(tests).collect()))),
        }
        clauses.extend(self.requires(row.requires));
        clauses.extend(Scope::new(self).conditions(row.when));
        Spelled::new(name, false, clauses)
    }

    /// The rules of a copy between banks.
    pub(super) fn copy(&self, name: &'r str, rules: &[&Rule<'r>]) -> Spelled<'r> {
        Spelled::new(name, false, vec![("lower =", self.rules(rules, None))])
    }

    /// The function that merges lane masks.
    pub(super) fn merge(&self, function: &Function<'r>) -> Spelled<'r> {
        Spelled::new(function.name, false, vec![("merge =", self.call(function))])
    }

    fn once(&self, name: &'r str, spell: impl FnOnce() -> Vec<Clause<'r>>) -> Arc<Spelled<'r>> {
        let (is_anonymous, cell) = &self.known[name];
        cell.get_or_init(|| Arc::new(Spelled::new(name, *is_anonymous, spell()))).clone()
    }

    fn clauses(&self, rule: &Rule<'r>) -> Vec<Clause<'r>> {
        let mut scope = Scope::new(self);
        let mut clauses = vec![("match", scope.pattern(rule.pattern))];
        clauses.extend(self.requires(rule.requires));
        clauses.extend(scope.conditions(rule.when));
        clauses.push(("yield", scope.expr(rule.body)));
        clauses
    }

    fn requires(&self, features: &[FeatureId]) -> Option<Clause<'r>> {
        let names = features.iter().map(|&feature| self.feature(feature));
        (!features.is_empty()).then(|| ("requires", Node::Set(names.collect())))
    }

    fn action(&self, action: Action<'r>, opcode: OpcodeId) -> Vec<Clause<'r>> {
        let rules = |rules| self.rules(rules, Some(opcode));
        let banks = |all: &[RegBankId]| Node::List(all.iter().map(|&id| self.bank(id)).collect());
        match action {
            Action::Step(Step::Expand(list)) => vec![("expand =", rules(list))],
            Action::Step(Step::Prefer(list)) => vec![("prefer =", rules(list))],
            Action::Bank(BankAction::Lower(list)) => vec![("lower =", rules(list))],
            Action::Step(Step::Unsupported(why)) | Action::Bank(BankAction::Unsupported(why)) => {
                vec![("unsupported =", Node::Text(why))]
            }
            Action::Step(Step::Change(how, index, change)) => {
                let word = match how {
                    TypeAction::Widen => "widen =",
                    TypeAction::Narrow => "narrow =",
                    TypeAction::MoreElements => "more_elements =",
                    TypeAction::FewerElements => "fewer_elements =",
                    TypeAction::Bitcast => "bitcast =",
                    _ => unreachable!("the model makes no other change of type"),
                };
                let index = (index > 0).then(|| ("index =", Node::Int(index.into())));
                [(word, self.call(change))].into_iter().chain(index).collect()
            }
            // The others hold only numbers, for which a narrator needs no names.
            Action::Step(step) => {
                let none = || std::iter::empty();
                let narrator = Narrator::new(Atlas::default(), none(), none(), none());
                vec![("", Node::Atom(narrator.step(step)))]
            }
            Action::Bank(BankAction::Map(defs, uses)) => {
                vec![("defs =", banks(defs)), ("uses =", banks(uses))]
            }
            Action::Bank(BankAction::Place(defs, uses)) => {
                let uses = uses.iter().map(|&place| self.place(place)).collect();
                vec![("defs =", banks(defs)), ("uses =", Node::List(uses))]
            }
            Action::Bank(_) => unreachable!("the model makes no other bank action"),
        }
    }

    fn place(&self, place: Place<'r>) -> Node<'r> {
        match place {
            Place::Bank(bank) => self.bank(bank),
            Place::Promised(bank) => dag("promised", [self.bank(bank)]),
            Place::Looped(bank, by) => dag("looped", [self.bank(bank), self.call(by)]),
            _ => unreachable!("the model makes no other place"),
        }
    }

    fn rules(&self, rules: &[&Rule<'r>], root: Option<OpcodeId>) -> Node<'r> {
        let own = rules.iter().filter(|rule| root.is_none() || rule.pattern.opcode() == root);
        Node::List(own.map(|rule| Node::Reference(self.rule(rule))).collect())
    }

    fn test(&self, test: Test<'r>) -> Node<'r> {
        match test {
            Test::Type(ty) => Node::Type(ty),
            Test::Set(set) => self.call(set),
            Test::Bank(bank) => self.bank(bank),
            _ => unreachable!("the model makes no other test"),
        }
    }

    fn call(&self, function: &Function<'r>) -> Node<'r> {
        Node::Reference(self.function(function))
    }

    fn opcode(&self, opcode: OpcodeId) -> Node<'r> {
        Node::Name(Space::Opcode, self.opcodes[opcode.index()])
    }

    fn feature(&self, feature: FeatureId) -> Node<'r> {
        Node::Name(Space::Feature, self.features[feature.index()])
    }

    fn bank(&self, bank: RegBankId) -> Node<'r> {
        Node::Name(Space::Bank, self.banks[bank.index()])
    }
}

fn dag<'r>(keyword: &'static str, args: impl IntoIterator<Item = Node<'r>>) -> Node<'r> {
    applied(Node::Name(Space::Keyword, keyword), args)
}

fn applied<'r>(operator: Node<'r>, args: impl IntoIterator<Item = Node<'r>>) -> Node<'r> {
    Node::Dag([operator].into_iter().chain(args).collect())
}

/// Numbers the variables of one rule or function. It binds and forgets them in just the order in
/// which the runtime's evaluator does.
struct Scope<'a, 'r> {
    speller: &'a Speller<'r>,
    bound: Vec<(&'r str, usize)>,
    count: usize,
}

impl<'a, 'r> Scope<'a, 'r> {
    fn new(speller: &'a Speller<'r>) -> Self {
        Self { speller, bound: Vec::new(), count: 0 }
    }

    fn bind(&mut self, name: &'r str) -> Node<'r> {
        self.bound.push((name, self.count));
        self.count += 1;
        Node::Variable(name, self.count - 1)
    }

    fn find(&self, name: &'r str) -> Option<Node<'r>> {
        self.bound.iter().rfind(|each| each.0 == name).map(|each| Node::Variable(name, each.1))
    }

    fn variable(&self, name: &'r str) -> Node<'r> {
        self.find(name).unwrap_or_else(|| Node::Atom(format!("${name}")))
    }

    /// Forgets afterwards what `spell` has bound.
    fn apart<T>(&mut self, spell: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bound.len();
        let spelled = spell(self);
        self.bound.truncate(outer);
        spelled
    }

    fn pattern(&mut self, pattern: Pattern<'r>) -> Node<'r> {
        let speller = self.speller;
        match pattern {
            Pattern::Any => Node::Name(Space::Keyword, "?"),
            Pattern::Bind(name, &inner) => {
                let variable = self.find(name).unwrap_or_else(|| self.bind(name));
                match inner {
                    Pattern::Any => variable,
                    _ => Node::Named([self.pattern(inner), variable].into()),
                }
            }
            Pattern::Is(test, Pattern::Any) => speller.test(test),
            Pattern::Is(test, &inner) => applied(speller.test(test), [self.pattern(inner)]),
            Pattern::Int(int) => Node::Int(int),
            Pattern::Predicate(predicate) => self.expr(Expr::Predicate(predicate)),
            Pattern::Inst(opcode, inputs) => {
                applied(speller.opcode(opcode), inputs.iter().map(|&input| self.pattern(input)))
            }
            Pattern::Operand(matcher, outputs) => {
                let outputs = outputs.iter().map(|&output| self.pattern(output));
                applied(Node::Reference(speller.matcher(matcher)), outputs)
            }
            Pattern::EachElement(&piece) => dag("each_element", [self.pattern(piece)]),
            _ => unreachable!("the model makes no other pattern"),
        }
    }

    fn conditions(&mut self, when: &[Expr<'r>]) -> Vec<Clause<'r>> {
        self.each_apart(when).into_iter().map(|condition| ("when", condition)).collect()
    }

    fn each(&mut self, exprs: &[Expr<'r>]) -> Vec<Node<'r>> {
        exprs.iter().map(|&expr| self.expr(expr)).collect()
    }

    fn each_apart(&mut self, exprs: &[Expr<'r>]) -> Vec<Node<'r>> {
        exprs.iter().map(|&expr| self.apart(|scope| scope.expr(expr))).collect()
    }

    fn expr(&mut self, expr: Expr<'r>) -> Node<'r> {
        let speller = self.speller;
        match expr {
            Expr::Int(int) => Node::Int(int),
            Expr::Text(text) => Node::Text(text),
            Expr::Type(ty) => Node::Type(ty),
            Expr::Register(register) => {
                Node::Name(Space::Register, speller.registers[usize::from(register.position())])
            }
            Expr::Predicate(predicate) => {
                let kind = if predicate.is_int() { "ICMP" } else { "FCMP" };
                Node::Atom(format!("{kind}_{}", predicate.name().to_ascii_uppercase()))
            }
            Expr::Flag(flag) => Node::Atom(format!("{flag:?}")),
            Expr::Stem(stem) => speller.opcode(stem),
            Expr::Has(feature) => speller.feature(feature),
            Expr::Var(name) => self.variable(name),
            Expr::Is(test, &subject) => dag("is", [self.expr(subject), speller.test(test)]),
            Expr::InputsIn(bank) => dag("inputs_in", [speller.bank(bank)]),
            Expr::InputIn(at, bank) => dag("input_in", [Node::Int(at.into()), speller.bank(bank)]),
            Expr::Op(operator @ (Operator::And | Operator::Or), args) => {
                applied(Node::Operator(operator), self.each_apart(args))
            }
            Expr::Op(operator @ Operator::Choose, &[test, yes, no]) => {
                let args = [self.expr(test)].into_iter().chain(self.each_apart(&[yes, no]));
                applied(Node::Operator(operator), args)
            }
            Expr::Op(operator, args) => applied(Node::Operator(operator), self.each(args)),
            Expr::Let(name, &value) => Node::Named([self.expr(value), self.bind(name)].into()),
            Expr::Unpack(names, &list) => {
                let list = self.expr(list);
                dag("unpack", names.iter().map(|name| self.bind(name)).chain([list]))
            }
            Expr::Assign(name, &value) => dag("assign", [self.variable(name), self.expr(value)]),
            Expr::Block(steps) => dag("do", self.apart(|scope| scope.each(steps))),
            Expr::Repeat(index, &count, &body) => {
                let count = self.expr(count);
                self.apart(|scope| {
                    dag(
                        "repeat",
                        [Node::Named([count, scope.bind(index)].into()), scope.expr(body)],
                    )
                })
            }
            Expr::Match(&subject, arms) => {
                let mut args = vec![self.expr(subject)];
                for &(cases, arm) in arms {
                    args.push(Node::Set(cases.iter().map(|&case| speller.opcode(case)).collect()));
                    args.extend(self.each_apart(&[arm]));
                }
                dag("match", args)
            }
            Expr::Call(function, args) => applied(speller.call(function), self.each(args)),
            Expr::Hook(hook, args) => {
                applied(Node::Name(Space::Hook, speller.hooks[hook.index()]), self.each(args))
            }
            Expr::Build(build) => self.build(build),
            Expr::Primitive(primitive, args) => {
                applied(Node::Name(Space::Primitive, primitive.name()), self.each(args))
            }
            _ => unreachable!("the model makes no other expression"),
        }
    }

    fn build(&mut self, build: &Build<'r>) -> Node<'r> {
        let speller = self.speller;
        let wrappers = [
            ("as", build.types),
            ("part", build.part.map_or(&[][..], |pair| pair)),
            ("constant_access", build.constant_access.map_or(&[][..], |pair| pair)),
        ];
        let wrappers = wrappers.map(|(keyword, args)| (keyword, self.each(args)));
        let mut node = match build.choices {
            [] => applied(speller.opcode(build.opcode), self.each(build.inputs)),
            choices => {
                let choices = Node::List(choices.iter().map(|&id| speller.opcode(id)).collect());
                dag("one_of", [choices].into_iter().chain(self.each(build.inputs)))
            }
        };
        for (keyword, args) in wrappers.into_iter().rev().filter(|each| !each.1.is_empty()) {
            node = dag(keyword, args.into_iter().chain([node]));
        }
        node
    }
}
