//! Ordered sets, written as dags over the operators `add`, `sub`, `sequence` and their kin.
//!
//! Each dag and named set is evaluated once, without recursion, so neither sharing nor depth costs
//! more than its size.

mod operators;
mod sequence;

use std::hash::Hash;
use std::io;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, Records, Value, ValueKind};

use operators::{Operator, union};

/// What the records in a set stand for.
pub(crate) trait Domain<'r> {
    type Member: Copy + Eq + Hash;

    /// The sets that `record` is defined by; none if it is a plain member.
    fn operands(&self, record: Record<'r>) -> Result<Vec<Value<'r>>, Diagnostic>;

    /// The members that `record` stands for, given those of its operands. `user` mentions it.
    fn members(
        &mut self,
        record: Record<'r>,
        operands: &[Set<Self::Member>],
        user: Record<'r>,
    ) -> Result<Set<Self::Member>, Diagnostic>;
}

/// Distinct members, in order.
pub(crate) type Set<M> = Rc<[M]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node<'r> {
    Record(Record<'r>),
    /// A dag or a list, or else a mistake.
    Value(Value<'r>),
}

impl<'r> From<Value<'r>> for Node<'r> {
    fn from(value: Value<'r>) -> Self {
        value.as_record().map_or(Node::Value(value), Node::Record)
    }
}

enum State<M> {
    Evaluating,
    Done(Set<M>),
    /// The cause has been reported.
    Failed,
}

/// Work on a node that `owner`'s definition mentions.
enum Step<'r> {
    Enter { node: Node<'r>, owner: Record<'r> },
    Leave { node: Node<'r>, owner: Record<'r>, operator: Operator, operands: Vec<Node<'r>> },
}

/// Evaluates named sets, and remembers them.
pub(crate) struct Sets<'r, D: Domain<'r>> {
    pub(crate) domain: D,
    pub(crate) errors: Vec<Diagnostic>,
    states: FxHashMap<Node<'r>, State<D::Member>>,
}

impl<'r, D: Domain<'r>> Sets<'r, D> {
    pub(crate) fn new(domain: D) -> Self {
        Self { domain, errors: Vec::new(), states: FxHashMap::default() }
    }

    /// The members that `record` stands for, or `None` with the reason among [`Self::errors`].
    pub(crate) fn expand(&mut self, record: Record<'r>) -> Option<Set<D::Member>> {
        self.run(Node::Record(record), record)
    }

    /// Likewise for a set that is written out in a field of `owner`.
    pub(crate) fn evaluate(&mut self, set: Value<'r>, owner: Record<'r>) -> Option<Set<D::Member>> {
        self.run(set.into(), owner)
    }

    fn run(&mut self, root: Node<'r>, owner: Record<'r>) -> Option<Set<D::Member>> {
        let mut steps = vec![Step::Enter { node: root, owner }];
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter { node, owner } => self.enter(node, owner, &mut steps),
                Step::Leave { node, owner, operator, operands } => {
                    let set = self.leave(node, owner, operator, &operands);
                    self.states.insert(node, set.map_or(State::Failed, State::Done));
                }
            }
        }
        self.finished(root)
    }

    fn enter(&mut self, node: Node<'r>, owner: Record<'r>, steps: &mut Vec<Step<'r>>) {
        match self.states.get(&node) {
            None => {}
            Some(State::Done(_) | State::Failed) => return,
            Some(State::Evaluating) => {
                let message = format!("the set `{}` is defined in terms of itself", owner.name());
                return self.errors.push(owner.error(message));
            }
        }
        match self.parse(node, owner) {
            Ok((operator, operands)) => {
                self.states.insert(node, State::Evaluating);
                steps.push(Step::Leave { node, owner, operator, operands: operands.clone() });
                let owner = if let Node::Record(record) = node { record } else { owner };
                steps.extend(operands.into_iter().rev().map(|node| Step::Enter { node, owner }));
            }
            Err(error) => {
                self.states.insert(node, State::Failed);
                self.errors.push(error);
            }
        }
    }

    fn parse(
        &self,
        node: Node<'r>,
        owner: Record<'r>,
    ) -> Result<(Operator, Vec<Node<'r>>), Diagnostic> {
        match node {
            Node::Record(record) => {
                let operands = self.domain.operands(record)?;
                Ok((Operator::Add, operands.into_iter().map(Node::from).collect()))
            }
            Node::Value(value) => match value.kind() {
                ValueKind::List(items) => Ok((Operator::Add, items.map(Node::from).collect())),
                ValueKind::Dag(dag) => Operator::parse(dag, owner),
                _ => Err(owner.error(format!("`{value}` is neither a set nor a member of one"))),
            },
        }
    }

    fn leave(
        &mut self,
        node: Node<'r>,
        owner: Record<'r>,
        operator: Operator,
        operands: &[Node<'r>],
    ) -> Option<Set<D::Member>> {
        let sets: Vec<_> =
            operands.iter().map(|&node| self.finished(node)).collect::<Option<_>>()?;
        match node {
            Node::Value(_) => Some(operator.apply(&sets)),
            Node::Record(record) => {
                self.domain.members(record, &sets, owner).map_err(|e| self.errors.push(e)).ok()
            }
        }
    }

    fn finished(&self, node: Node<'r>) -> Option<Set<D::Member>> {
        match self.states.get(&node)? {
            State::Done(set) => Some(Rc::clone(set)),
            State::Evaluating | State::Failed => None,
        }
    }
}

/// The value of a field that defines a set.
pub(crate) fn definition<'r>(record: Record<'r>, field: &str) -> Result<Value<'r>, Diagnostic> {
    let missing = || record.error(format!("the set `{}` has no field `{field}`", record.name()));
    record.get(field).ok_or_else(missing)
}

/// Records of class `Set` stand for their `Elements`, and any other for itself.
struct AnyRecords;

impl<'r> Domain<'r> for AnyRecords {
    type Member = Record<'r>;

    fn operands(&self, record: Record<'r>) -> Result<Vec<Value<'r>>, Diagnostic> {
        Ok(if record.is_a("Set") { vec![definition(record, "Elements")?] } else { Vec::new() })
    }

    fn members(
        &mut self,
        record: Record<'r>,
        operands: &[Set<Record<'r>>],
        _: Record<'r>,
    ) -> Result<Set<Record<'r>>, Diagnostic> {
        Ok(if operands.is_empty() { Rc::new([record]) } else { union(operands) })
    }
}

/// Every record of class `Set`, with its members.
pub(crate) struct NamedSets<'r>(Vec<(Record<'r>, Set<Record<'r>>)>);

impl<'r> NamedSets<'r> {
    pub(crate) fn new(records: &'r Records) -> Result<Self, Vec<Diagnostic>> {
        if records.class("Set").is_none() {
            let error = Diagnostic::error("there is no class `Set`, so there are no sets to print");
            return Err(vec![error.help("declare `class Set<dag d> { dag Elements = d; }`")]);
        }
        let mut sets = Sets::new(AnyRecords);
        let named = records.instances_of("Set").into_iter();
        let named = named.filter_map(|record| Some((record, sets.expand(record)?))).collect();
        if sets.errors.is_empty() { Ok(Self(named)) } else { Err(sets.errors) }
    }

    /// Writes what `llvm-tblgen --print-sets` does.
    pub(crate) fn print(&self, out: &mut dyn io::Write) -> io::Result<()> {
        for (record, members) in &self.0 {
            write!(out, "{} = [", record.name())?;
            members.iter().try_for_each(|member| write!(out, " {}", member.name()))?;
            writeln!(out, " ]")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
