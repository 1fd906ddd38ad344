//! A MIR function that shows a finding.
//!
//! It is marked as having passed the stages before the one at fault, so that nothing else has a
//! chance to rewrite what it shows.

mod body;
mod surroundings;

use std::fmt::Write;

use tblgen_runtime::{OpcodeId, Trait};

use self::body::Body;
use super::context::Context;
use super::examples::Example;
use super::machines::{MachineId, Machines};
use super::search::{Node, Search, Visit};
use super::shape::{Operand, Shape};
use super::sketch::{LineId, Sketch};
use super::steps::Stage;
use super::world::{Assumptions, Fact};

#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub(crate) machine: MachineId,
    pub(crate) mir: String,
}

impl Witness {
    /// For the branch at `position` that `visit` takes.
    pub(crate) fn of_visit(
        cx: &Context<'_>,
        search: &Search<'_>,
        visit: Visit,
        position: usize,
    ) -> Option<Self> {
        let (node, premise) = (&search[visit.node], search.premise(visit.premise));
        let assumed = [&node.branches[position].assumed[..], &premise.assumed].concat();
        Self::of_node(cx, node, visit.machines & node.branches[position].machines, assumed)
    }

    pub(crate) fn of_node(
        cx: &Context<'_>,
        node: &Node<'_>,
        machines: Machines,
        assumed: Assumptions,
    ) -> Option<Self> {
        if let Some(example) = &node.example {
            return Self::of_example(cx, example);
        }
        let ends = Ends::usual(cx, node.stage, node.shape.opcode);
        let (sketch, root) = Sketch::of(cx, &node.shape);
        let mir = function(cx, node.stage, &sketch, root, &assumed, ends);
        Some(Self { machine: machines.first()?, mir })
    }

    pub(crate) fn of_example(cx: &Context<'_>, example: &Example) -> Option<Self> {
        let Example { site, sketch, root, machines, assumed } = example;
        let ends = Ends::usual(cx, site.stage(), sketch[*root].inst.opcode);
        let mir = function(cx, site.stage(), sketch, *root, assumed, ends);
        Some(Self { machine: machines.first()?, mir })
    }
}

/// A function for the whole pipeline, which loads the inputs of `shape` and stores its results.
/// The inputs whose bits are set in `divergent` differ between lanes.
pub(crate) fn whole_function(
    cx: &Context<'_>,
    shape: &Shape,
    assumed: &Assumptions,
    divergent: u32,
) -> String {
    let (sketch, root) = Sketch::of(cx, shape);
    function(cx, Stage::Legalize, &sketch, root, assumed, Ends::Memory { divergent })
}

/// Where a function's inputs come from, and its results go.
#[derive(Clone, Copy)]
enum Ends {
    Registers,
    /// Unlike a register, memory holds any type.
    Memory {
        divergent: u32,
    },
}

impl Ends {
    fn usual(cx: &Context<'_>, stage: Stage, root: OpcodeId) -> Self {
        // An artifact would cancel against those of the loads around it.
        let is_early = stage == Stage::Legalize && !cx.info(root).has(Trait::Artifact);
        if is_early { Self::Memory { divergent: !0 } } else { Self::Registers }
    }
}

fn function(
    cx: &Context<'_>,
    stage: Stage,
    sketch: &Sketch,
    root: LineId,
    assumed: &Assumptions,
    ends: Ends,
) -> String {
    let mut body = Body::new(cx, sketch, assumed, ends);
    let lines = sketch.needed([root]);
    let mut inputs: Vec<_> = lines.iter().flat_map(|&line| sketch[line].inst.used()).collect();
    inputs.retain(|&input| sketch[input].line.is_none());
    inputs.sort();
    inputs.dedup();
    inputs.into_iter().enumerate().for_each(|(position, input)| body.input(position, input));
    let info = cx.info(sketch[root].inst.opcode);
    for &line in &lines {
        if line == root && info.name == "G_PHI" {
            body.text += "  bb.1:\n";
        }
        body.line(line, line == root);
    }
    let mut results = sketch[root].inst.results.iter().enumerate();
    if body.holds(&Fact::DecidesBranch)
        && let Some((_, test)) = results.next()
    {
        _ = write!(body.text, "    G_BRCOND %{}, %bb.1\n    G_BR %bb.2\n", test.index());
        body.text += "  bb.1:\n  bb.2:\n";
    } else if info.has(Trait::Terminator) {
        body.text += "  bb.1:\n";
    }
    let read: Vec<_> = results.filter(|&(n, _)| !body.holds(&Fact::Unused(n))).collect();
    read.into_iter().for_each(|(_, &result)| body.keep(result));

    let mut text = surroundings::of(cx, assumed, &mut body.text);
    for (reached, key) in [(Stage::Recheck, "legalized"), (Stage::Select, "regBankSelected")] {
        if stage >= reached {
            _ = writeln!(text, "{key}: true");
        }
    }
    text += "tracksRegLiveness: true\nbody: |\n  bb.0:\n";
    if !body.live_ins.is_empty() {
        _ = writeln!(text, "    liveins: {}", body.live_ins.join(", "));
    }
    text + &body.text + "...\n"
}

/// An operand that is no value, as MIR writes it.
pub(super) fn spell<V>(cx: &Context<'_>, operand: &Operand<V>) -> String {
    match *operand {
        Operand::Int(int) => int.to_string(),
        Operand::Predicate(predicate) if predicate.is_int() => {
            format!("intpred({})", predicate.name())
        }
        Operand::Predicate(predicate) => format!("floatpred({})", predicate.name()),
        Operand::Register(register) => {
            format!("${}", cx.banks.register(register).map_or("noreg", |row| row.0))
        }
        Operand::Symbol(id) => {
            cx.symbols.get(id.number() as usize).map_or("%bb.0", |text| text).to_owned()
        }
        Operand::Intrinsic(opcode) => format!("intrinsic(@{})", cx.name(opcode)),
        Operand::Mask(ref mask) => {
            let entry =
                |&entry: &i128| if entry < 0 { "undef".to_owned() } else { entry.to_string() };
            format!("shufflemask({})", mask.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => "$noreg".to_owned(),
    }
}
