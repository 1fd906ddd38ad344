//! A MIR function that shows a finding.
//!
//! It is marked as having passed the stages before the one at fault, so that nothing else has a
//! chance to rewrite what it shows.

use std::collections::BTreeMap;
use std::fmt::Write;

use tblgen_runtime::rules::{Access, Flag};
use tblgen_runtime::{InstrInfo, OperandKind, RegBankId, Trait, Ty};

use super::context::Context;
use super::examples::Example;
use super::machines::{MachineId, Machines};
use super::search::{Node, Search, Visit};
use super::shape::{Inst, KEPT, Operand, Shape, Value};
use super::sketch::{Known, LineId, Sketch, ValueId};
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
        // An artifact would cancel against those of the loads around it.
        let is_early =
            node.stage == Stage::Legalize && !cx.info(node.shape.opcode).has(Trait::Artifact);
        let ends = if is_early { Ends::Memory { divergent: true } } else { Ends::Registers };
        let (sketch, root) = Sketch::of(cx, &node.shape);
        let mir = function(cx, node.stage, &sketch, root, &assumed, ends);
        Some(Self { machine: machines.first()?, mir })
    }

    pub(crate) fn of_example(cx: &Context<'_>, example: &Example) -> Option<Self> {
        let Example { site, sketch, root, machines, assumed } = example;
        let mir = function(cx, site.stage(), sketch, *root, assumed, Ends::Registers);
        Some(Self { machine: machines.first()?, mir })
    }
}

/// A function for the whole pipeline, which loads the inputs of `shape` and stores its results.
pub(crate) fn whole_function(
    cx: &Context<'_>,
    shape: &Shape,
    assumed: &Assumptions,
    divergent: bool,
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
        divergent: bool,
    },
}

fn function(
    cx: &Context<'_>,
    stage: Stage,
    sketch: &Sketch,
    root: LineId,
    assumed: &Assumptions,
    ends: Ends,
) -> String {
    let mut body =
        Body { cx, sketch, assumed, pointer: None, live_ins: Vec::new(), text: String::new() };
    if let Ends::Memory { divergent } = ends {
        body.add_pointer(divergent);
    }
    let lines = sketch.needed([root]);
    let mut inputs: Vec<_> = lines.iter().flat_map(|&line| sketch[line].inst.used()).collect();
    inputs.retain(|&input| sketch[input].line.is_none());
    inputs.sort();
    inputs.dedup();
    inputs.into_iter().for_each(|input| body.input(input));
    let info = cx.info(sketch[root].inst.opcode);
    for &line in &lines {
        if line == root && info.name == "G_PHI" {
            body.text += "  bb.1:\n";
        }
        body.line(line, line == root);
    }
    if info.has(Trait::Terminator) {
        body.text += "  bb.1:\n";
    }
    let results = sketch[root].inst.results.iter().enumerate();
    let read: Vec<_> = results.filter(|&(n, _)| !body.holds(&Fact::Unused(n))).collect();
    read.into_iter().for_each(|(_, &result)| body.keep(result));

    let mut text = surroundings(assumed, &body.text);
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

/// The start of a function that has the `assumed` settings, and the symbols that `body` names.
fn surroundings(assumed: &Assumptions, body: &str) -> String {
    let (mut keywords, mut attributes, mut triple) = (String::new(), String::new(), Vec::new());
    let mut info: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (fact, value) in assumed {
        let (Fact::Setting(name), Some(value)) = (fact, value) else { continue };
        match name.split_once('.').unwrap_or(("", name)) {
            ("keyword", word) => _ = write!(keywords, "{word} "),
            ("attribute", name) => {
                let name = name.trim_end_matches(char::is_numeric).trim_end_matches('.');
                _ = write!(attributes, " {name:?}=\"{value}\"");
            }
            ("triple", part) => triple.push(part),
            ("metadata", _) => {}
            (map, key) => info.entry(map).or_default().push(format!("{key}: {}", *value != 0)),
        }
    }
    let mut ir = String::new();
    if !triple.is_empty() {
        _ = writeln!(ir, "  target triple = {:?}", triple.join("-"));
    }
    let mut words = body.split([' ', ',', '\n']);
    if let Some(global) = words.find(|word| word.starts_with('@')) {
        let space = body
            .split_once(&format!(") = G_GLOBAL_VALUE {global}"))
            .and_then(|(before, _)| before.rsplit_once("(p"));
        _ = writeln!(
            ir,
            "  {global} = addrspace({}) global i32 poison",
            space.map_or("0", |s| s.1)
        );
    }
    let mut text = String::new();
    if !(ir.is_empty() && keywords.is_empty() && attributes.is_empty()) {
        text = format!(
            "--- |\n{ir}  define {keywords}void @witness(){attributes} {{ ret void }}\n...\n"
        );
    }
    text += "---\nname: witness\n";
    if body.contains("%stack.0") {
        text += "stack:\n  - { id: 0, size: 4, alignment: 4 }\n";
    }
    text += if info.is_empty() { "" } else { "machineFunctionInfo:\n" };
    for (map, mut entries) in info {
        entries.sort();
        entries.dedup();
        _ = match map {
            "" => writeln!(text, "  {}", entries.join("\n  ")),
            _ => writeln!(text, "  {map}: {{ {} }}", entries.join(", ")),
        };
    }
    text
}

struct Body<'a, 'r> {
    cx: &'a Context<'r>,
    sketch: &'a Sketch,
    assumed: &'a Assumptions,
    /// The address space of `%memory`, if there is such a pointer.
    pointer: Option<u32>,
    live_ins: Vec<String>,
    text: String,
}

impl Body<'_, '_> {
    fn holds(&self, fact: &Fact) -> bool {
        self.assumed.iter().any(|each| each.0 == *fact && each.1.is_some())
    }

    /// What makes a value that nothing is known about, in `bank` if it is to differ between lanes.
    fn source(&mut self, ty: Ty, bank: Option<RegBankId>) -> String {
        let class = bank.and_then(|bank| self.cx.banks.class_for(bank, ty.size()));
        let Some(register) = class.and_then(|class| class.sample.as_ref()) else {
            return "IMPLICIT_DEF".to_owned();
        };
        let register = format!("${register}");
        if !self.live_ins.contains(&register) {
            self.live_ins.push(register.clone());
        }
        format!("COPY {register}")
    }

    fn add_pointer(&mut self, divergent: bool) {
        let cx = self.cx;
        let Some(&ty) = cx.pointers.iter().find(|ty| !cx.per_lane_pointers.contains(ty)) else {
            return;
        };
        let source = self.source(ty, cx.banks.usual(ty, divergent));
        _ = writeln!(self.text, "    %memory:_({ty}) = {source}");
        self.pointer = ty.address_space();
    }

    fn declared(&self, id: ValueId) -> String {
        let Value { ty, bank, .. } = self.sketch[id].value;
        let bank = bank.map_or("_", |bank| &self.cx.banks.bank(bank).spelling);
        format!("{}:{bank}({ty})", id.index())
    }

    fn input(&mut self, id: ValueId) {
        let (Value { ty, bank, divergent }, declared) = (self.sketch[id].value, self.declared(id));
        let source = match self.pointer {
            Some(space) => {
                format!("G_LOAD %memory :: (invariant load ({ty}), align 128, addrspace {space})")
            }
            None => self.source(ty, bank.filter(|_| divergent)),
        };
        let (hint, amount) = match self.sketch[id].known {
            Known::Nothing => return self.text += &format!("    %{declared} = {source}\n"),
            Known::TrailingOnes(count) => {
                let (n, size, ones) = (id.index(), ty.size(), (1_u64 << count) - 1);
                _ = writeln!(self.text, "    %any{declared} = {source}");
                _ = writeln!(self.text, "    %ones{declared} = G_CONSTANT i{size} {ones}");
                return self.text += &format!("    %{declared} = G_OR %any{n}, %ones{n}\n");
            }
            Known::LeadingZeros(count) => ("ZEXT", u64::from(ty.size() - count)),
            Known::SignBits(count) => ("SEXT", u64::from(ty.size() - count + 1)),
            Known::TrailingZeros(count) => ("ALIGN", 1 << count.min(32)),
        };
        _ = writeln!(self.text, "    %any{declared} = {source}");
        _ = writeln!(self.text, "    %{declared} = G_ASSERT_{hint} %any{}, {amount}", id.index());
    }

    fn keep(&mut self, id: ValueId) {
        let (ty, number) = (self.sketch[id].value.ty, id.index());
        _ = match self.pointer {
            None => writeln!(self.text, "    FAKE_USE %{number}"),
            Some(space) => writeln!(
                self.text,
                "    G_STORE %{number}, %memory :: (volatile store ({ty}), align 128, addrspace {space})"
            ),
        };
    }

    fn line(&mut self, line: LineId, is_root: bool) {
        let (inst, given) = (&self.sketch[line].inst, self.sketch[line].flags);
        let info = self.cx.info(inst.opcode);
        let results: Vec<_> =
            inst.results.iter().map(|&id| format!("%{}", self.declared(id))).collect();
        let mut words = vec![results.join(", ") + if results.is_empty() { "" } else { " =" }];
        let has = |flag: Flag| given.contains(flag) || (is_root && self.holds(&Fact::Flag(flag)));
        let flags = Flag::ALL.iter().filter(|&&flag| flag != KEPT && has(flag));
        words.extend(flags.map(|flag| flag.name().to_owned()));
        let mut operands: Vec<_> = info
            .has(Trait::Intrinsic)
            .then(|| format!("intrinsic(@{})", info.name))
            .into_iter()
            .collect();
        let size = inst.results.first().map_or(0, |&id| self.sketch[id].value.ty.size());
        for (position, input) in inst.inputs.iter().enumerate() {
            operands.push(match (input, info.use_at(position).map(|each| each.kind)) {
                (Operand::Value(id), _) => format!("%{}", id.index()),
                (Operand::Int(int), Some(OperandKind::Constant)) => format!("i{size} {int}"),
                (&Operand::Int(bits), Some(OperandKind::FloatConstant)) => float(size, bits as u64),
                _ => spell(self.cx, input),
            });
        }
        words.extend([carrier(info), operands.join(", ")]);
        words.extend(inst.access.map(|access| self.accesses(inst, access, is_root)));
        _ = writeln!(self.text, "    {}", words.join(" ").trim());
    }

    fn accesses(&self, inst: &Inst<ValueId>, access: Access<'_>, is_root: bool) -> String {
        let info = self.cx.info(inst.opcode);
        let mut flags = String::new();
        for (fact, _) in self.assumed.iter().filter(|each| is_root && each.1.is_some()) {
            let word = match fact {
                Fact::Volatile => "volatile ".to_owned(),
                Fact::Invariant => "invariant ".to_owned(),
                Fact::AccessFlag(name) => format!("{name:?} "),
                _ => continue,
            };
            flags += if flags.contains(&word) { "" } else { &word };
        }
        flags += if access.invariant { "invariant " } else { "" };
        let order = if access.atomic { " monotonic" } else { "" };
        let one = |direction: &str, space: u32| {
            format!(
                "({flags}{direction}{order} ({}), align {}, addrspace {space})",
                access.ty,
                access.align / 8
            )
        };
        let pointers = inst.used().map(|id| self.sketch[id].value.ty).filter(|ty| ty.is_pointer());
        let spaces: Vec<_> = pointers.filter_map(Ty::address_space).collect();
        let all = match (info.has(Trait::MayLoad), info.has(Trait::MayStore), &spaces[..]) {
            (true, true, &[to, from]) if info.defs.is_empty() => {
                one("store", to) + ", " + &one("load", from)
            }
            (true, true, _) => one("load store", spaces.first().copied().unwrap_or(0)),
            (loads, ..) => {
                one(if loads { "load" } else { "store" }, spaces.last().copied().unwrap_or(0))
            }
        };
        format!(":: {all}")
    }
}

/// The opcode that MIR writes for `info`.
fn carrier(info: &InstrInfo<'_>) -> String {
    if !info.has(Trait::Intrinsic) {
        return info.name.to_owned();
    }
    let effects =
        [Trait::SideEffects, Trait::MayLoad, Trait::MayStore].into_iter().any(|t| info.has(t));
    let convergent = if info.has(Trait::Convergent) { "_CONVERGENT" } else { "" };
    format!("G_INTRINSIC{convergent}{}", if effects { "_W_SIDE_EFFECTS" } else { "" })
}

fn float(size: u32, bits: u64) -> String {
    match size {
        16 => format!("half 0xH{:04X}", bits as u16),
        32 => format!("float 0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
        _ => format!("double 0x{bits:016X}"),
    }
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
