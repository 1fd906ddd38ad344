//! A replay that has gone wrong, in words that look like MIR.

use serde::{Deserialize, Serialize};
use tblgen_runtime::rules::{Datum, Flag};

use super::claims::Instance;
use super::graph::{Line, LineId, Step, ValueId, as_value};
use super::path::{Held, Item};
use super::replay::Numbers;
use crate::check::world::Fact;

/// Inputs on which a rule goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The processor, and any of its modes and settings that matter.
    pub processor: String,
    /// Such as `%0:s32 = 0x00000007`.
    pub inputs: Vec<String>,
    /// The instructions that the rule matches, the root last.
    pub matched: Vec<String>,
    /// The instructions that it builds.
    pub built: Vec<String>,
    /// What differs.
    pub difference: String,
}

impl<'r> Numbers<'_, 'r> {
    pub(super) fn counterexample(&mut self, difference: String) -> Counterexample {
        let (Instance { graph, run, facts, machines, .. }, mut names) = (self.instance, Vec::new());
        let mut inputs = Vec::new();
        for &(value, term) in &run.inputs {
            inputs.push(format!("{} = {}", self.declare(value, &mut names), self.number(term)));
        }
        let is_built = |line: &Line<'_>| {
            graph
                .built
                .iter()
                .any(|s| matches!(*s, Step::Line(id) if std::ptr::eq(&graph[id], line)))
        };
        let mut pending = vec![(&graph[LineId::ROOT], false)];
        let (mut matched, mut seen) = (Vec::new(), Vec::new());
        while let Some((line, is_ready)) = pending.pop() {
            if is_ready {
                matched.push(self.show(line, &mut names));
            } else if !is_built(line) && !seen.contains(&std::ptr::from_ref(line)) {
                seen.push(std::ptr::from_ref(line));
                pending.push((line, true));
                let made =
                    line.inputs.iter().rev().filter_map(|input| graph[as_value(input)?].line);
                pending.extend(made.map(|id| (&graph[id], false)));
            }
        }
        let mut built: Vec<_> = (graph.built.iter())
            .map(|&step| match step {
                Step::Line(line) => self.show(&graph[line], &mut names),
                Step::Write(register, value) => {
                    let register = self.spell(&Datum::Register(register), &mut names);
                    format!("{register} = COPY {}", self.name(value, &mut names))
                }
            })
            .collect();
        let yielded: Vec<_> = graph.yielded.iter().map(|&v| self.name(v, &mut names)).collect();
        built.extend((!yielded.is_empty()).then(|| format!("yields {}", yielded.join(", "))));
        let machine = machines.first().map(|id| self.cx.machines[id.index()].to_string());
        let settings = facts.iter().filter_map(|fact| match fact {
            (Fact::Setting(name), Some(value)) => Some(format!("{name} = {value}")),
            _ => None,
        });
        let processor = machine.into_iter().chain(settings).collect::<Vec<_>>().join(", ");
        Counterexample { processor, inputs, matched, built, difference }
    }

    fn name(&self, value: ValueId, names: &mut Vec<ValueId>) -> String {
        let value = self.instance.graph.resolve(value);
        names.extend((!names.contains(&value)).then_some(value));
        format!("%{}", names.iter().position(|&each| each == value).unwrap_or_default())
    }

    fn declare(&self, value: ValueId, names: &mut Vec<ValueId>) -> String {
        let (name, value) = (self.name(value, names), &self.instance.graph[value]);
        let bank = value.bank.map_or("_", |bank| &self.cx.banks.bank(bank).spelling);
        format!("{name}:{bank}({})", value.ty)
    }

    fn spell(&mut self, item: &Item<'r>, names: &mut Vec<ValueId>) -> String {
        match (item, self.datum(item)) {
            (&Datum::Value(Held::Value(value)), _) => self.name(value, names),
            (&Datum::Register(id), _) => {
                format!("${}", self.cx.banks.register(id).unzip().0.unwrap_or("?"))
            }
            (Datum::List(items), _) => {
                items.iter().map(|item| self.spell(item, names)).collect::<Vec<_>>().join(" ")
            }
            (_, Datum::Int(int)) => int.to_string(),
            (_, Datum::Predicate(predicate)) => predicate.name().to_owned(),
            (_, Datum::Intrinsic(opcode)) => self.cx.name(opcode).to_owned(),
            _ => "_".to_owned(),
        }
    }

    fn show(&mut self, line: &Line<'r>, names: &mut Vec<ValueId>) -> String {
        let inputs: Vec<_> = line.inputs.iter().map(|input| self.spell(input, names)).collect();
        let results: Vec<_> = line.results.iter().map(|&v| self.declare(v, names)).collect();
        let flags = Flag::ALL.iter().filter(|&&flag| line.flags.contains(flag));
        let flags: String = flags.map(|flag| format!("{} ", flag.name())).collect();
        let (equals, opcode) =
            (if results.is_empty() { "" } else { " = " }, self.cx.name(line.opcode));
        format!("{}{equals}{flags}{opcode} {}", results.join(", "), inputs.join(", "))
            .trim_end()
            .into()
    }
}
