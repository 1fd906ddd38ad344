//! Checks the descriptions of the target's instructions against llc and llvm-mc.
//!
//! On each processor, every instruction that we call available must pass llc's verifier with each
//! kind of operand that ours accepts, and must assemble. What one that we call unavailable became on
//! another processor must not assemble, unless an available one is spelt the same.

mod probes;

use std::collections::{BTreeMap, BTreeSet};

use amdgpu_backend::{Module, Options};
use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::registers::REGISTERS;
use tblgen_runtime::{FeatureSet, OperandInfo, OperandKind};

use self::probes::{Probe, add_probes, can_be_probed, function, is_shape};
use crate::values::llvm::run;
use crate::values::{Job, processors};

/// There are many shapes of image instructions, all much alike. One in this many is probed.
const IMAGE_SAMPLE: usize = 7;

/// How many probes go through llc together.
const BATCH: usize = 400;

/// Complaints about what descriptions do not say: which stem takes which shape, the immediates that
/// go with a shape, and which operands must be equal.
const EXCUSED: [&str; 8] = [
    "unknown machine instruction name 'IMAGE_",
    "bad vaddr size",
    "Image instruction returns too many registers",
    "image address size does not match",
    "image data size does not match",
    "invalid image_gather dmask",
    "invalid atomic image dmask",
    "require src0 = src1 or src2",
];

/// A small work-group leaves each wave enough registers for the largest operands.
const KERNEL: &str = r#"--- |
  define amdgpu_cs void @probes() "amdgpu-flat-work-group-size"="1,32" "amdgpu-agpr-alloc"="128" {
    ret void
  }
...
"#;

/// What a run found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many instructions passed llc's verifier, counting each kind of operand and each target.
    pub verified: usize,
    /// How many were assembled.
    pub assembled: usize,
    /// How many that we call unavailable were refused.
    pub refused: usize,
    /// For each opcode and complaint, the targets.
    pub problems: BTreeMap<(&'static str, String), BTreeSet<String>>,
}

/// The lines of assembly that each opcode became.
type Assembly = BTreeMap<Opcode, Vec<String>>;

struct Target<'a> {
    name: &'a str,
    job: Job,
    features: FeatureSet,
}

/// Each processor, and each with the other size of wave and the other place for halves, if it can.
pub fn targets() -> Vec<String> {
    let changes = ["", "+wavefrontsize64", "+real-true16", "-real-true16"];
    let mut targets = Vec::new();
    for processor in processors() {
        let mut seen = Vec::new();
        for change in changes {
            let features = SUBTARGETS.select(processor, change).ok();
            if features.is_some() && !seen.contains(&features) {
                seen.push(features);
                targets.push(format!("{processor}:{change}").trim_end_matches(':').to_owned());
            }
        }
    }
    targets
}

/// Checks the opcodes whose names hold `only`, on `targets`.
///
/// # Errors
/// If a target is unknown.
pub fn check(targets: &[String], only: &str) -> Result<Report, String> {
    let (images, others): (Vec<_>, Vec<_>) = Opcode::all()
        .filter(|&opcode| can_be_probed(opcode) && opcode.info().name.contains(only))
        .partition(|opcode| is_shape(*opcode));
    let opcodes: Vec<_> =
        others.into_iter().chain(images.into_iter().step_by(IMAGE_SAMPLE)).collect();
    let (mut report, mut assemblies) = (Report::default(), Vec::<(Target<'_>, _)>::new());
    for name in targets {
        let job = Job::new("", name);
        let features =
            SUBTARGETS.select(&job.processor, &job.features).map_err(|e| e.to_string())?;
        let target = Target { name, job, features };
        let plain = assemblies.iter().find(|(other, _)| other.name == target.job.processor);
        let is_new =
            |&opcode: &Opcode| plain.is_none_or(|(plain, _)| target.differs(plain, opcode));
        let opcodes: Vec<_> = opcodes.iter().copied().filter(is_new).collect();
        let assembly = target.check_available(&opcodes, &mut report)?;
        assemblies.push((target, assembly));
    }
    // Whether the halves of registers are used makes no difference to the assembler.
    for (target, own) in assemblies.iter().filter(|(target, _)| target.job.features.is_empty()) {
        let siblings =
            assemblies.iter().filter(|(other, _)| other.job.processor == target.job.processor);
        let has: BTreeSet<_> = siblings.flat_map(|(_, assembly)| assembly.keys()).collect();
        let others = assemblies.iter().flat_map(|(_, assembly)| assembly);
        let lacking = others.filter(|(opcode, _)| {
            !has.contains(opcode) && !is_shape(**opcode) && !target.has_any_form(**opcode)
        });
        target.check_unavailable(own, &lacking.collect(), &mut report);
    }
    Ok(report)
}

fn mnemonic(line: &str) -> &str {
    let word = line.split_whitespace().next().unwrap_or("");
    word.trim_end_matches("_e64").trim_end_matches("_e32").trim_end_matches("_sdwa")
}

impl Target<'_> {
    fn has(&self, opcode: Opcode) -> bool {
        let suits = |opcode: Opcode| opcode.info().suits(&self.features);
        suits(opcode) && !opcode.info().replaced_by.iter().any(|&id| suits(Opcode::from_id(id)))
    }

    /// Whether `other` lacks `opcode`, or has other classes for its operands.
    fn differs(&self, other: &Self, opcode: Opcode) -> bool {
        let varies = |operand: &OperandInfo<'_>| {
            matches!(operand.kind, OperandKind::Register(class)
                if REGISTERS.variant(class, &self.features) != REGISTERS.variant(class, &other.features))
        };
        !other.has(opcode) || opcode.info().defs.iter().chain(opcode.info().uses).any(varies)
    }

    fn has_any_form(&self, opcode: Opcode) -> bool {
        let first = opcode.info().replaces.map_or(opcode, Opcode::from_id);
        let later = first.info().replaced_by.iter().map(|&id| Opcode::from_id(id));
        later.chain([first]).any(|form| self.has(form))
    }

    fn complain(&self, report: &mut Report, opcode: Opcode, complaint: &str) {
        if !EXCUSED.iter().any(|excused| complaint.contains(excused)) {
            let key = (opcode.info().name, complaint.to_owned());
            report.problems.entry(key).or_default().insert(self.name.to_owned());
        }
    }

    fn tool(&self, program: &str, arguments: &[&str], input: &str) -> Result<String, String> {
        let (cpu, attr) =
            (format!("-mcpu={}", self.job.processor), format!("-mattr={}", self.job.features));
        run(program, &[&[&*cpu, &attr, "-o", "-"], arguments].concat(), input)
    }

    fn check_available(&self, opcodes: &[Opcode], report: &mut Report) -> Result<Assembly, String> {
        let mut probes = Vec::new();
        for &opcode in opcodes.iter().filter(|&&opcode| self.has(opcode)) {
            add_probes(opcode, &self.features, &mut probes);
        }
        let options =
            Options::new(&self.job.processor, &self.job.features).map_err(|e| e.to_string())?;
        let mut accepted = Vec::new();
        for probe in &probes {
            let module = Module::parse("probe.mir", &function("probe", &[probe]));
            let found = module.map_err(|error| error.to_string())?.verify(&options);
            if found.is_valid() {
                accepted.push(probe);
            } else if probe.is_plain {
                self.complain(report, probe.opcode, found.to_string().lines().next().unwrap_or(""));
            }
        }
        let mut verified = Vec::new();
        self.through_llc(&["-run-pass=none"], accepted, report, &mut |probes, _| {
            verified.extend(probes)
        });
        report.verified += verified.len();
        verified.retain(|probe| probe.is_plain);

        let mut assembly = Assembly::new();
        let finish = ["-O0", "-start-after=finalize-isel"];
        for batch in verified.chunks(BATCH) {
            self.through_llc(&finish, batch.to_vec(), report, &mut |_, text| {
                for piece in text.split("; probe ").skip(1) {
                    let mut lines = piece.lines().map(str::trim);
                    let number = lines.next().and_then(|number| number.parse::<usize>().ok());
                    let is_code = |line: &&str| line.starts_with(char::is_lowercase);
                    let lines = lines.take_while(|&line| line != "s_endpgm").filter(is_code);
                    let opcode = probes[number.expect("a marker has a number")].opcode;
                    assembly.insert(opcode, lines.map(str::to_owned).collect());
                }
            });
        }
        let refused = self.assemble(assembly.iter());
        report.assembled += assembly.len() - refused.len();
        for (opcode, complaint) in refused {
            self.complain(report, opcode, &complaint);
            assembly.remove(&opcode);
        }
        Ok(assembly)
    }

    /// Runs `passes` on `probes`, leaving out those that llc blames, until it succeeds.
    fn through_llc<'p>(
        &self,
        passes: &[&str],
        mut probes: Vec<&'p Probe>,
        report: &mut Report,
        accept: &mut dyn FnMut(Vec<&'p Probe>, &str),
    ) {
        let arguments =
            [&["-mtriple=amdgcn-amd-amdpal", "-x", "mir", "-disable-symbolication"], passes]
                .concat();
        while !probes.is_empty() {
            let mir = KERNEL.to_owned() + &function("probes", &probes);
            let errors = match self.tool("llc-22", &arguments, &mir) {
                Ok(output) => return accept(probes, &output),
                Err(errors) => errors,
            };
            let mut blamed = blamed(&errors);
            if let [only] = probes[..] {
                let first = errors.lines().find(|line| line.to_lowercase().contains("error"));
                blamed.entry(only.number).or_insert(first.unwrap_or("llc crashes"));
            }
            let count = probes.len();
            probes.retain(|probe| {
                let Some(complaint) = blamed.get(&probe.number) else { return true };
                let operands = if probe.is_plain { "" } else { &probe.instruction };
                let operands = operands.replace(&format!("p{}_", probe.number), "");
                self.complain(report, probe.opcode, format!("{complaint} {operands}").trim());
                false
            });
            if probes.len() == count {
                self.through_llc(passes, probes.split_off(count / 2), report, accept);
            }
        }
    }

    /// Why llvm-mc refuses some of `assembly`.
    fn assemble<'a>(
        &self,
        assembly: impl Iterator<Item = (&'a Opcode, &'a Vec<String>)>,
    ) -> BTreeMap<Opcode, String> {
        let lines: Vec<_> = assembly
            .flat_map(|(&opcode, lines)| lines.iter().map(move |line| (opcode, line)))
            .collect();
        let text: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        let errors = self.tool("llvm-mc-22", &["-triple=amdgcn"], &text).err().unwrap_or_default();
        let refusals = errors.lines().filter_map(|error| {
            let (place, complaint) = error.split_once(": error: ")?;
            let (opcode, line) = lines[place.rsplit(':').nth(1)?.parse::<usize>().ok()? - 1];
            Some((opcode, format!("{complaint}: {}", mnemonic(line))))
        });
        let refusals: BTreeMap<_, _> = refusals.collect();
        assert_eq!(errors.is_empty(), refusals.is_empty(), "{errors}");
        refusals
    }

    fn check_unavailable(
        &self,
        own: &Assembly,
        lacking: &BTreeMap<&Opcode, &Vec<String>>,
        report: &mut Report,
    ) {
        let known: BTreeSet<_> = own.values().flatten().map(|line| mnemonic(line)).collect();
        // Among the waits and spills, the instruction's own line starts most like its name.
        let novel = lacking.iter().filter_map(|(&&opcode, lines)| {
            let name = opcode.info().name.to_lowercase();
            let shared =
                |line: &str| line.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
            let line = lines.iter().max_by_key(|line| shared(line))?;
            (!known.contains(mnemonic(line))).then(|| (opcode, vec![line.clone()]))
        });
        let novel: Assembly = novel.collect();
        let refused = self.assemble(novel.iter());
        report.refused += refused.len();
        let accepted: Vec<_> =
            novel.iter().filter(|(opcode, _)| !refused.contains_key(opcode)).collect();
        // The assembler takes some old names for instructions that it prints under new ones.
        let text: String = accepted.iter().flat_map(|(_, lines)| [&lines[0], "\n"]).collect();
        let printed = self.tool("llvm-mc-22", &["-triple=amdgcn"], &text).unwrap_or_default();
        let printed = printed.lines().filter(|line| line.trim().starts_with(char::is_lowercase));
        for ((&opcode, _), line) in accepted.into_iter().zip(printed) {
            if !known.contains(mnemonic(line)) {
                self.complain(report, opcode, "is called unavailable, but assembles");
            }
        }
    }
}

/// The probes that llc's parser or verifier names in `errors`, with what it says about each.
fn blamed(errors: &str) -> BTreeMap<usize, &str> {
    let (mut blamed, mut complaint) = (BTreeMap::new(), None);
    for line in errors.lines() {
        if let Some(said) = line.strip_prefix("*** Bad machine code: ") {
            complaint = Some(said.trim_end_matches(" ***"));
        } else if let Some((_, said)) = line.split_once("error: ") {
            complaint = said.rsplit(": ").next();
        } else if let Some((_, rest)) = line.split_once("%p")
            && let Some(number) = rest.split('_').next().and_then(|number| number.parse().ok())
            && let Some(complaint) = complaint.take()
        {
            blamed.entry(number).or_insert(complaint);
        }
    }
    blamed
}
