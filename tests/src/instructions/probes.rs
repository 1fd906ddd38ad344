//! Small pieces of MIR that hold one instruction each, written from its description.

use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::registers::{REGISTERS, Reg, RegBank};
use tblgen_runtime::{FeatureSet, InstrInfo, OperandInfo, OperandKind, RegClassId, RegId, Trait};

/// The immediates that may not be 0: an image's channels, and llc's number for the index `sub0`.
const IMMEDIATES: [(&str, i64); 2] = [("dmask", 1), ("first", 3)];

/// What stands in an operand.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Register(RegClassId),
    Integer(i64),
}

/// One instruction, with what defines its inputs and keeps its results. Its registers' names start
/// with `%p`, its number and `_`.
pub(super) struct Probe {
    pub(super) opcode: Opcode,
    pub(super) number: usize,
    /// Whether each operand holds its first choice.
    pub(super) is_plain: bool,
    pub(super) instruction: String,
    before: Vec<String>,
    after: Vec<String>,
}

/// Whether the description alone says how to write `opcode` in the middle of a block.
pub(super) fn can_be_probed(opcode: Opcode) -> bool {
    let info = opcode.info();
    let is_plain = |operand: &OperandInfo<'_>| {
        !operand.variadic
            && matches!(operand.kind, OperandKind::Register(_) | OperandKind::Immediate)
    };
    // The two ends of a call must come in pairs.
    !(info.has(Trait::Generic)
        || info.has(Trait::Terminator)
        || info.name.starts_with("ADJCALLSTACK"))
        && info.stem_of.is_empty()
        && info.defs.iter().chain(without_stem(opcode)).all(is_plain)
}

/// Whether `opcode` is only a shape of operands, which a stem completes.
pub(super) fn is_shape(opcode: Opcode) -> bool {
    opcode.info().uses.last().is_some_and(|last| last.name == "stem")
}

fn without_stem(opcode: Opcode) -> &'static [OperandInfo<'static>] {
    let inputs = opcode.info().uses;
    &inputs[..inputs.len() - usize::from(is_shape(opcode))]
}

/// What MIR calls `opcode`. A shape gets the stems with the shortest and the longest name, which
/// have the shortest and the longest addresses.
fn names(opcode: Opcode, features: &FeatureSet) -> Vec<String> {
    let own = opcode.info().name;
    if !is_shape(opcode) {
        return vec![own.to_owned()];
    }
    let stems = Opcode::all().map(Opcode::info).filter(|stem| stem.suits(features));
    let rest =
        |stem: &InstrInfo<'_>| own.strip_prefix(stem.stem_of).filter(|rest| rest.starts_with('_'));
    let mut names: Vec<_> =
        stems.filter_map(|stem| Some(format!("{}{}", stem.name, rest(stem)?))).collect();
    names.sort_by_key(String::len);
    if names.len() > 2 {
        names.drain(1..names.len() - 1);
    }
    names
}

/// The widest class of each bank that `class` allows, then a constant of each kind.
fn choices(operand: &OperandInfo<'_>, features: &FeatureSet) -> Vec<Choice> {
    let OperandKind::Register(class) = operand.kind else {
        let needed = IMMEDIATES.iter().find(|row| row.0 == operand.name).map(|row| row.1);
        return vec![Choice::Integer(operand.default.or(needed).unwrap_or(0))];
    };
    let class = REGISTERS.variant(class, features);
    let in_bank = |bank: RegBank| {
        REGISTERS.subclasses(class).find(|&sub| {
            let sub = REGISTERS.class(sub);
            sub.allocatable && !sub.inferred && sub.bank == Some(bank.id())
        })
    };
    let registers = [RegBank::Vgpr, RegBank::Sgpr, RegBank::Agpr].into_iter().filter_map(in_bank);
    let constants = operand.constants.iter().flat_map(|set| {
        let literal = (0x1234 << set.literal_bits.trailing_zeros().min(32)) & set.literal_bits;
        [
            set.integers.0,
            set.patterns.first().map_or(1, |&bits| set.read(bits.cast_signed())),
            literal.cast_signed(),
        ]
    });
    registers.map(Choice::Register).chain(constants.map(Choice::Integer)).collect()
}

/// Adds the plain probe of `opcode`, and one for each other choice of a single input.
pub(super) fn add_probes(opcode: Opcode, features: &FeatureSet, probes: &mut Vec<Probe>) {
    let info = opcode.info();
    let all: Vec<_> =
        info.defs.iter().chain(without_stem(opcode)).map(|each| choices(each, features)).collect();
    let plain: Vec<_> = all.iter().map(|choices| choices[0]).collect();
    for name in names(opcode, features) {
        probes.push(Probe::new(opcode, &name, probes.len(), &plain, true));
    }
    for (position, choices) in all.iter().enumerate().skip(info.defs.len()) {
        for &choice in &choices[1..] {
            let mut operands = plain.clone();
            operands[position] = choice;
            probes.push(Probe::new(opcode, info.name, probes.len(), &operands, false));
        }
    }
}

fn spelt(reg: RegId) -> String {
    format!("${}", REGISTERS.name(reg)).to_lowercase()
}

impl Probe {
    fn new(
        opcode: Opcode,
        spelling: &str,
        number: usize,
        operands: &[Choice],
        is_plain: bool,
    ) -> Self {
        let info = opcode.info();
        let (mut before, mut after, mut results, mut inputs) = (vec![], vec![], vec![], vec![]);
        for (position, &operand) in operands.iter().enumerate() {
            let name = format!("%p{number}_{position}");
            let class = match operand {
                Choice::Register(class) => REGISTERS.class(class).name.to_lowercase(),
                Choice::Integer(value) => {
                    inputs.push(value.to_string());
                    continue;
                }
            };
            if let Some(result) = info.defs.get(position) {
                let early = if result.early_clobber { "early-clobber " } else { "" };
                results.push(format!("{early}{name}:{class}"));
                after.push(format!("S_NOP 0, implicit {name}"));
            } else if let Some(same) =
                (info.defs.len()..position).find(|&at| operands[at] == operand)
            {
                // Some instructions want one register twice, and none minds it.
                inputs.push(format!("%p{number}_{same}"));
            } else {
                before.push(format!("{name}:{class} = IMPLICIT_DEF"));
                inputs.push(name);
            }
        }
        inputs.extend(info.implicit_defs.iter().map(|&reg| format!("implicit-def {}", spelt(reg))));
        for &reg in info.implicit_uses {
            inputs.push(format!("implicit {}", spelt(reg)));
            if ![Reg::EXEC, Reg::EXEC_LO, Reg::MODE].map(Reg::id).contains(&reg) {
                before.push(format!("{} = IMPLICIT_DEF", spelt(reg)));
            }
        }
        let results = if results.is_empty() { String::new() } else { results.join(", ") + " = " };
        let access = match (info.has(Trait::MayLoad), info.has(Trait::MayStore)) {
            (true, true) => " :: (load store (s32))",
            (true, false) => " :: (load (s32))",
            (false, true) => " :: (store (s32))",
            (false, false) => "",
        };
        let instruction = format!("{results}{spelling} {}{access}", inputs.join(", "));
        Self { opcode, number, is_plain, instruction, before, after }
    }
}

/// A function of `probes`. In its assembly, the comment `; probe N` comes before each.
pub(super) fn function(name: &str, probes: &[&Probe]) -> String {
    let mut text = format!(
        "---\nname: {name}\ntracksRegLiveness: true\nmachineFunctionInfo:\n  isEntryFunction: true\n\
         body: |\n  bb.0:\n"
    );
    for probe in probes {
        let marker = format!("INLINEASM &\"; probe {}\", 1", probe.number);
        let lines = probe.before.iter().chain([&probe.instruction]).chain(&probe.after);
        lines.fold(&mut text, |text, line| {
            if line == &probe.instruction {
                text.extend(["    ", &marker, "\n"]);
            }
            text.extend(["    ", line, "\n"]);
            text
        });
    }
    text + "    S_ENDPGM 0\n...\n"
}
