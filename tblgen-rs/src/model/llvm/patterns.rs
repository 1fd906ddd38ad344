//! The flags that an instruction leaves to its selection patterns.
//!
//! An instruction takes `mayLoad`, `mayStore` and `hasSideEffects` from the first pattern that
//! selects it and nothing else: its own, or else a `Pattern` in order of name. No types are
//! inferred, and a fragment stands for the first of its alternatives that can match.

use std::ops::BitOr;

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Records, Value};
use tblgen_runtime::llvm::{Access, Flag, Flags, Memory};

use super::attributes::declared_memory;
use super::opcodes::Opcodes;
use super::text;
use crate::model::ids::{items, listed};

/// How deep a pattern may nest, with its fragments written out.
const MAX_DEPTH: usize = 256;

/// What the nodes of a tree add up to.
#[derive(Clone, Copy, Default)]
struct Summary<'r> {
    loads: bool,
    stores: bool,
    has_side_effects: bool,
    /// It holds `null_frag`, or a fragment without alternatives.
    never_matches: bool,
    instructions: Instructions<'r>,
}

#[derive(Clone, Copy, Default)]
enum Instructions<'r> {
    #[default]
    None,
    One(Record<'r>),
    Several,
}

impl BitOr for Summary<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            loads: self.loads | other.loads,
            stores: self.stores | other.stores,
            has_side_effects: self.has_side_effects | other.has_side_effects,
            never_matches: self.never_matches | other.never_matches,
            instructions: match (self.instructions, other.instructions) {
                (Instructions::None, only) | (only, Instructions::None) => only,
                _ => Instructions::Several,
            },
        }
    }
}

/// What a pattern says of the instruction that it selects.
#[derive(Clone, Copy)]
pub(super) struct Inferred<'r> {
    summary: Summary<'r>,
    is_bitcast: bool,
}

impl Inferred<'_> {
    pub(super) fn add_to(self, flags: Flags) -> Flags {
        let implied = [
            (self.summary.loads, Flag::MayLoad),
            (self.summary.stores, Flag::MayStore),
            (self.summary.has_side_effects, Flag::UnmodeledSideEffects),
            (self.is_bitcast, Flag::Bitcast),
        ];
        implied.iter().filter(|row| row.0).fold(flags, |flags, row| flags.with(row.1, true))
    }
}

/// What is inferred for each instruction that has a pattern.
pub(super) fn infer<'r>(
    records: &'r Records,
    opcodes: &Opcodes<'r>,
) -> Result<FxHashMap<RecordId, Inferred<'r>>, Diagnostic> {
    let mut walker = Walker::default();
    let mut inferred = FxHashMap::default();
    for &record in &opcodes.records {
        let Some(first) = items(record, "Pattern").next() else { continue };
        let trees = items(record, "Pattern").map(|tree| walker.top(tree, record));
        if trees.collect::<Result<Vec<_>, _>>()?.iter().any(|tree| tree.never_matches) {
            continue;
        }
        let assigned = first.as_dag().filter(|dag| is_called(dag.operator(), "set"));
        let source = assigned.and_then(|set| set.args().next_back()).map_or(first, |last| last.0);
        let summary = walker.top(source, record)?;
        inferred.insert(record.id(), Inferred { summary, is_bitcast: is_bitcast(source) });
    }
    for record in records.instances_of("Pattern") {
        let (Some(source), Some(result)) =
            (record.get("PatternToMatch"), items(record, "ResultInstrs").next())
        else {
            continue;
        };
        let summary = walker.top(source, record)?;
        if let Instructions::One(selected) = walker.top(result, record)?.instructions
            && !summary.never_matches
        {
            inferred.entry(selected.id()).or_insert(Inferred { summary, is_bitcast: false });
        }
    }
    Ok(inferred)
}

fn is_called(value: Value<'_>, name: &str) -> bool {
    value.as_record().is_some_and(|record| record.name() == name)
}

/// `tree` without the types around it, as in `(i32 tree)`.
fn untyped(mut tree: Value<'_>) -> Value<'_> {
    while let Some(dag) = tree.as_dag()
        && dag.operator().as_record().is_none_or(|operator| operator.is_a("ValueType"))
        && let Some((inner, _)) = dag.args().next()
    {
        tree = inner;
    }
    tree
}

/// Whether `tree` is a bitcast of a plain operand.
fn is_bitcast(tree: Value<'_>) -> bool {
    let Some(dag) = untyped(tree).as_dag() else { return false };
    let opcode = dag.operator().as_record().and_then(|operator| text(operator, "Opcode"));
    let is_leaf = |value: Value<'_>| match value.as_record() {
        Some(record) => !["SDNode", "PatFrags", "ComplexPattern"].iter().any(|it| record.is_a(it)),
        None => value.as_dag().is_none(),
    };
    opcode == Some("ISD::BITCAST") && dag.args().all(|(value, _)| is_leaf(untyped(value)))
}

/// Sums up trees, each distinct one once.
#[derive(Default)]
struct Walker<'r> {
    trees: FxHashMap<Value<'r>, Summary<'r>>,
    operators: FxHashMap<Record<'r>, Summary<'r>>,
}

impl<'r> Walker<'r> {
    fn top(&mut self, tree: Value<'r>, owner: Record<'r>) -> Result<Summary<'r>, Diagnostic> {
        self.tree(tree, 0).ok_or_else(|| {
            let message = format!("a pattern of `{}` nests over {MAX_DEPTH} deep", owner.name());
            owner.error(message).note("a fragment that holds itself never ends")
        })
    }

    /// `None` if the tree is too deep.
    fn tree(&mut self, tree: Value<'r>, depth: usize) -> Option<Summary<'r>> {
        if depth > MAX_DEPTH {
            return None;
        }
        if let Some(&known) = self.trees.get(&tree) {
            return Some(known);
        }
        let summary = match (tree.as_record(), tree.as_dag()) {
            (Some(leaf), _) if leaf.is_a("ComplexPattern") => properties(leaf),
            (Some(leaf), _) if leaf.is_a("SDPatternOperator") => self.operator(leaf, depth)?,
            (_, Some(dag)) => {
                let operator = dag.operator().as_record();
                let own = operator.map_or(Some(Summary::default()), |it| self.operator(it, depth));
                dag.args().try_fold(own?, |sum, (arg, _)| Some(sum | self.tree(arg, depth + 1)?))?
            }
            _ => Summary::default(),
        };
        self.trees.insert(tree, summary);
        Some(summary)
    }

    fn operator(&mut self, operator: Record<'r>, depth: usize) -> Option<Summary<'r>> {
        if let Some(&known) = self.operators.get(&operator) {
            return Some(known);
        }
        let never = Summary { never_matches: true, ..Summary::default() };
        let summary = if operator.name() == "null_frag" {
            never
        } else if operator.is_a("Instruction") {
            Summary { instructions: Instructions::One(operator), ..Summary::default() }
        } else if operator.is_a("PatFrags") {
            let trees = items(operator, "Fragments").map(|tree| self.tree(tree, depth + 1));
            let alternatives: Vec<_> = trees.collect::<Option<_>>()?;
            alternatives.into_iter().find(|tree| !tree.never_matches).unwrap_or(never)
        } else if operator.is_a("Intrinsic") {
            properties(operator) | intrinsic(operator)
        } else if operator.is_a("SDPatternOperator") {
            properties(operator)
        } else {
            Summary::default()
        };
        self.operators.insert(operator, summary);
        Some(summary)
    }
}

fn properties(node: Record<'_>) -> Summary<'_> {
    let has = |name| listed(node, "Properties").any(|property| property.name() == name);
    Summary {
        loads: has("SDNPMayLoad"),
        stores: has("SDNPMayStore"),
        has_side_effects: has("SDNPSideEffect"),
        ..Summary::default()
    }
}

fn intrinsic(record: Record<'_>) -> Summary<'_> {
    let Memory { arguments, inaccessible, other, .. } = declared_memory(record);
    let all = [arguments, inaccessible, other];
    let may = |access| all.contains(&access) || all.contains(&Access::ReadWrite);
    let says_so = listed(record, "IntrProperties").any(|each| each.name() == "IntrHasSideEffects");
    Summary {
        loads: may(Access::Read),
        stores: may(Access::Write),
        has_side_effects: says_so || all == [Access::ReadWrite; 3],
        ..Summary::default()
    }
}
