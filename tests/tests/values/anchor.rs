//! The meanings against something that is not ours: the same IR, run on the host by lli-22.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use amdgpu_sim::Routine;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::meanings::MEANINGS;
use fastrand::Rng;
use pretty_assertions::assert_eq;
use tblgen_runtime::meaning::{Bits, UBig};
use tblgen_tests::descriptions::workspace;
use tblgen_tests::values::{Job, cases, llvm};

use crate::shared_cases::shared;
use crate::{assert_none, in_parallel, routines};

const PROCESSOR: &str = "gfx900";
const LANES: usize = 64;
const WAVES: usize = 3;

/// The host's library may round these otherwise, by this many ulps.
const INEXACT: [&str; 9] = [
    "@llvm.exp",
    "@llvm.log",
    "@llvm.pow",
    "@llvm.sin",
    "@llvm.cos",
    "@llvm.tan",
    "@llvm.asin",
    "@llvm.acos",
    "@llvm.atan",
];
const LIBRARY_ULPS: u128 = 2;

/// An integer, a float, or a vector of either.
#[derive(Clone)]
struct Type {
    text: String,
    count: u32,
    element: u32,
    is_float: bool,
}

impl Type {
    fn new(text: &str) -> Option<Self> {
        let vector =
            text.strip_prefix('<').and_then(|text| text.strip_suffix('>')?.split_once(" x "));
        let (count, name) = vector.unwrap_or(("1", text));
        let float =
            [("half", 16), ("float", 32), ("double", 64)].into_iter().find(|row| row.0 == name);
        let element = float.map(|row| row.1).or_else(|| name.strip_prefix('i')?.parse().ok())?;
        Some(Self {
            text: text.to_owned(),
            count: count.parse().ok()?,
            element,
            is_float: float.is_some(),
        })
    }

    fn size(&self) -> u32 {
        self.count * self.element
    }

    fn words(&self) -> u32 {
        self.size().div_ceil(32)
    }

    fn draw(&self, rng: &mut Rng) -> Bits {
        let size = self.element;
        let mut element = || {
            let random = Bits::new(size, rng.u128(..));
            let near = |bits: u128, rng: &mut Rng| {
                Bits::new(size, bits.wrapping_add_signed(rng.i128(-1..=1)))
            };
            if !self.is_float {
                return match rng.u8(..6) {
                    0 | 1 => Bits::new(size, rng.u32(..size.min(1 << rng.clone().u32(1..8)))),
                    2 => {
                        near(1 << rng.choice([0, size.min(128) - 1, size / 2 % 128]).unwrap(), rng)
                    }
                    3 => random.zext(rng.u32(1..=size)).sext(size),
                    _ => random,
                };
            }
            let digits = [10, 23, 52][size.ilog2() as usize - 4];
            let bias = (1 << (size - digits - 2)) - 1;
            let exponent = [
                0,
                2 * bias + 1,
                rng.u128(..2 * bias),
                bias + rng.u128(..34.min(bias)),
                bias + rng.u128(..8) - 3,
            ];
            let zeros = rng.choice([0, 0, digits, digits - 3, rng.clone().u32(..digits)]).unwrap();
            let fraction = random.zext(digits).low() >> zeros << zeros;
            let exponent = exponent[rng.usize(..8).min(4)];
            Bits::new(
                size,
                u128::from(rng.u8(..3) == 0) << (size - 1) | exponent << digits | fraction,
            )
        };
        Bits::concat(&(0..self.count).map(|_| element()).collect::<Vec<_>>())
            .zext(32 * self.words())
    }
}

/// A pure function of IR.
struct Subject {
    name: String,
    definition: String,
    returns: String,
    results: Vec<Type>,
    parameters: Vec<Type>,
    /// What must give the same results, in place of what llc translates it to.
    case: Option<String>,
}

impl Subject {
    fn new(definition: &str, case: Option<&str>) -> Option<Self> {
        let (returns, rest) = definition.strip_prefix("define ")?.split_once(" @")?;
        let (name, rest) = rest.split_once('(')?;
        let parameters = rest.split_once(") {\n")?.0.split(", ").filter(|each| !each.is_empty());
        let parameters = parameters.map(|each| Type::new(each.rsplit_once(" %")?.0));
        let results =
            returns.trim_matches(['{', '}']).split(',').map(|each| Type::new(each.trim()));
        let subject = Self {
            name: name.to_owned(),
            definition: definition.replacen("define", "define internal", 1),
            returns: returns.to_owned(),
            results: results.collect::<Option<_>>()?,
            parameters: parameters.collect::<Option<_>>()?,
            case: case.map(str::to_owned),
        };
        // That many fit in registers.
        (words(&subject.parameters) <= 30 && words(&subject.results) <= 30).then_some(subject)
    }

    fn title(&self) -> String {
        let body = self.definition.split_whitespace().collect::<Vec<_>>().join(" ");
        self.case.clone().unwrap_or(body)
    }

    /// It, and `@NAME.words`, which calls it with each argument and result in whole words.
    fn wrapped(&self) -> String {
        let (taken, given) = (words(&self.parameters).max(1), words(&self.results));
        let Self { name, definition, returns, .. } = self;
        let mut ir =
            format!("{definition}\ndefine <{given} x i32> @{name}.words(<{taken} x i32> %in) {{\n");
        let (mut at, mut arguments) = (0, Vec::new());
        for (n, ty) in self.parameters.iter().enumerate() {
            let (count, size, text) = (ty.words(), ty.size(), &ty.text);
            let mask: Vec<_> = (at..at + count).map(|word| format!("i32 {word}")).collect();
            let (mask, cut) =
                (mask.join(", "), if size == 32 * count { "bitcast" } else { "trunc" });
            _ = writeln!(
                ir,
                "%w{n} = shufflevector <{taken} x i32> %in, <{taken} x i32> poison, <{count} x i32> <{mask}>"
            );
            _ = writeln!(ir, "%i{n} = bitcast <{count} x i32> %w{n} to i{}", 32 * count);
            _ = writeln!(
                ir,
                "%t{n} = {cut} i{} %i{n} to i{size}\n%a{n} = bitcast i{size} %t{n} to {text}",
                32 * count
            );
            arguments.push(format!("{text} %a{n}"));
            at += count;
        }
        _ = writeln!(ir, "%r = call {returns} @{name}({}) alwaysinline", arguments.join(", "));
        let (whole, mut at, mut all) = (format!("i{}", 32 * given), 0, "0".to_owned());
        for (n, Type { text, .. }) in self.results.iter().enumerate() {
            let size = self.results[n].size();
            let grow = if size == 32 * given { "bitcast" } else { "zext" };
            _ = match returns.starts_with('{') {
                true => writeln!(ir, "%r{n} = extractvalue {returns} %r, {n}"),
                false => writeln!(ir, "%r{n} = bitcast {text} %r to {text}"),
            };
            _ = writeln!(
                ir,
                "%b{n} = bitcast {text} %r{n} to i{size}\n%z{n} = {grow} i{size} %b{n} to {whole}"
            );
            _ = writeln!(ir, "%s{n} = shl {whole} %z{n}, {at}\n%o{n} = or {whole} %s{n}, {all}");
            (at, all) = (at + 32 * self.results[n].words(), format!("%o{n}"));
        }
        ir + &format!(
            "%out = bitcast {whole} {all} to <{given} x i32>\nret <{given} x i32> %out\n}}\n"
        )
    }

    /// The registers in which the simulator gets `arguments`. A case starts a tuple at an even one.
    fn registers(&self, arguments: &[Bits]) -> Vec<u32> {
        let mut registers = Vec::new();
        for argument in arguments {
            if self.case.is_some() && argument.width() > 32 {
                registers.resize(registers.len().next_multiple_of(2), 0);
            }
            registers.extend(words_of(argument));
        }
        registers
    }

    /// Each element of its results: its type, and its bits among `all`.
    fn elements<'s>(&'s self, all: &'s Bits) -> impl Iterator<Item = (&'s Type, Bits)> {
        self.results.iter().enumerate().flat_map(move |(n, ty)| {
            let start = 32 * words(&self.results[..n]);
            (0..ty.count).map(move |at| (ty, all.extract(start + at * ty.element, ty.element)))
        })
    }

    /// The rows of arguments for which the simulator defines something, with what it gives. The
    /// others may crash the host.
    fn simulate(&self, routine: &Routine, rng: &mut Rng) -> Vec<(Bits, Bits)> {
        let mut rows = Vec::new();
        for _ in 0..WAVES {
            let mut row = |_| self.parameters.iter().map(|ty| ty.draw(rng)).collect::<Vec<_>>();
            let arguments: Vec<_> = (0..LANES).map(&mut row).collect();
            let registers: Vec<_> = arguments.iter().map(|row| self.registers(row)).collect();
            let results =
                routine.call(&registers).unwrap_or_else(|e| panic!("{}: {e}", self.title()));
            let pairs = arguments.iter().zip(&results);
            rows.extend(pairs.map(|(row, results)| (Bits::concat(row), Bits::concat(results))));
        }
        let is_open =
            |bits: Bits| bits.undefined_bits() == Bits::undefined(bits.width()).undefined_bits();
        rows.retain(|(_, results)| !self.elements(results).all(|element| is_open(element.1)));
        rows
    }

    fn allows(&self, ours: &Bits, hosts: &Bits) -> bool {
        let is_inexact = INEXACT.iter().any(|name| self.definition.contains(name));
        self.elements(ours).zip(self.elements(hosts)).all(|((ty, ours), (_, hosts))| {
            let is_near = *ours.undefined_bits() == UBig::ZERO
                && ours.low().abs_diff(hosts.low()) <= LIBRARY_ULPS;
            hosts.refines(&ours) || is_inexact && ty.is_float && is_near
        })
    }
}

fn words(types: &[Type]) -> u32 {
    types.iter().map(Type::words).sum()
}

fn words_of(bits: &Bits) -> impl Iterator<Item = u32> {
    (0..bits.width()).step_by(32).map(|at| bits.extract(at, 32).low() as u32)
}

/// What lli prints for each row of each subject.
fn run_on_host(work: &[(&Subject, Vec<(Bits, Bits)>)]) -> Vec<Bits> {
    let mut ir = fs::read_to_string(workspace().join("tests/fixtures/anchor/driver.ll")).unwrap();
    let mut main = "define i32 @main() {\n".to_owned();
    for (subject, rows) in work.iter().filter(|(_, rows)| !rows.is_empty()) {
        let (name, given) = (&subject.name, words(&subject.results));
        let taken = words(&subject.parameters).max(1);
        let row = |row: &(Bits, _)| words_of(&row.0.zext(32 * taken)).collect::<Vec<_>>();
        let table: Vec<_> = rows.iter().flat_map(row).map(|word| format!("i32 {word}")).collect();
        ir += &subject
            .wrapped()
            .replace(", addrspace(5)", "")
            .replace(" addrspace(5)", "")
            .replace(" alwaysinline", "");
        _ = writeln!(ir, "@{name}.rows = constant [{} x i32] [{}]", table.len(), table.join(", "));
        _ = writeln!(
            ir,
            "define void @{name}.row(ptr %in, ptr %out) {{\n%a = load <{taken} x i32>, ptr %in, align 4\n\
             %r = call <{given} x i32> @{name}.words(<{taken} x i32> %a)\n\
             store <{given} x i32> %r, ptr %out, align 4\nret void\n}}"
        );
        let count = rows.len();
        _ = writeln!(
            main,
            "call void @run(ptr @{name}.row, ptr @{name}.rows, i32 {count}, i32 {taken}, i32 {given})"
        );
    }
    let printed = llvm::run("lli-22", &["-O1"], &(ir + &main + "ret i32 0\n}\n")).unwrap();
    let word = |word| Bits::new(32, u32::from_str_radix(word, 16).unwrap());
    printed
        .lines()
        .map(|row| Bits::concat(&row.split_whitespace().map(word).collect::<Vec<_>>()))
        .collect()
}

/// Runs `subjects` both ways. Gives the opcodes that were run, and the differences.
fn run_both_ways(subjects: &[Subject]) -> (Vec<String>, Vec<String>) {
    let (paired, translated): (Vec<_>, Vec<_>) = subjects.iter().partition(|s| s.case.is_some());
    let ir: String = translated.iter().map(|subject| subject.wrapped()).collect();
    let inlined = llvm::run(
        "opt-22",
        &["-mtriple=amdgcn-amd-amdhsa", "-passes=always-inline,globaldce", "-S"],
        &ir,
    );
    let mut all = routines(&llvm::translate_literally(&inlined.unwrap(), PROCESSOR).unwrap());
    let function = |s: &&Subject| Some(cases::function(&s.name, s.case.as_ref()?, true));
    all.extend(routines(&Job::new(
        &paired.iter().filter_map(function).collect::<String>(),
        PROCESSOR,
    )));

    let (mut opcodes, mut problems, mut work) = (Vec::new(), Vec::new(), Vec::new());
    assert_eq!(all.len(), subjects.len());
    for (subject, (name, routine)) in translated.into_iter().chain(paired).zip(all) {
        assert_eq!(name.trim_end_matches(".words"), subject.name);
        let routine = routine.unwrap_or_else(|refusal| panic!("{}: {refusal}", subject.title()));
        let rows = subject.simulate(&routine, &mut Rng::with_seed(1));
        if rows.len() < WAVES * LANES / 16 {
            problems.push(format!("{}: only {} results are defined", subject.title(), rows.len()));
        }
        opcodes.extend(routine.opcodes().map(str::to_owned));
        work.push((subject, rows));
    }
    let mut printed = run_on_host(&work).into_iter();
    for (subject, rows) in work {
        let pairs: Vec<_> = rows.iter().map(|row| (row, printed.next().unwrap())).collect();
        let wrong = pairs.iter().find(|((_, ours), hosts)| !subject.allows(ours, hosts));
        problems.extend(wrong.map(|((arguments, ours), hosts)| {
            format!("{}\n  of {arguments}: ours {ours}, the host's {hosts}", subject.title())
        }));
    }
    (opcodes, problems)
}

/// Checks `subjects`, and gives the opcodes that they hold.
fn check(subjects: &[Subject]) -> BTreeSet<String> {
    let batches = in_parallel(subjects.chunks(100).collect(), |batch| vec![run_both_ways(batch)]);
    let (opcodes, problems): (Vec<_>, Vec<_>) = batches.into_iter().unzip();
    assert_none(problems.concat());
    let opcodes: BTreeSet<_> = opcodes.into_iter().flatten().collect();
    println!("{} functions with {} opcodes agree with the host", subjects.len(), opcodes.len());
    opcodes
}

/// The subject that a line of operations.cases stands for.
fn operation(number: usize, line: &str) -> Subject {
    let line = line.replace("[[", "{").replace("]]", "}");
    let (ir, case) =
        line.split_once("=>").map_or((&*line, None), |(ir, case)| (ir, Some(case.trim())));
    let (returns, rest) = ir.split_once(" (").unwrap();
    let (parameters, body) = rest.split_once("):").unwrap();
    let types = parameters.split(", ").filter(|ty| !ty.is_empty());
    let parameters: Vec<_> = types.zip('a'..).map(|(ty, name)| format!("{ty} %{name}")).collect();
    let (first, last) = body.rsplit_once(';').unwrap_or(("", body));
    let (parameters, first) = (parameters.join(", "), first.replace(';', "\n"));
    let definition = format!(
        "define {returns} @f{number}({parameters}) {{\n{first}\n%result = {last}\nret {returns} %result\n}}\n"
    );
    Subject::new(&definition, case).unwrap_or_else(|| panic!("cannot read `{line}`"))
}

#[test]
#[ignore = "needs llc-22, lli-22 and opt-22"]
fn each_generic_opcode_computes_what_the_host_does() {
    let text =
        fs::read_to_string(workspace().join("tests/fixtures/anchor/operations.cases")).unwrap();
    let mut subjects = Vec::new();
    cases::for_each(&text, |line, _| subjects.push(operation(subjects.len(), line))).unwrap();
    let anchored = check(&subjects);

    let has_meaning =
        Opcode::all().filter(|&opcode| MEANINGS.has(opcode)).map(|opcode| opcode.info().name);
    let is_generic = |name: &&str| name.starts_with("G_") && !name.starts_with("G_AMDGPU_");
    let others: Vec<_> =
        has_meaning.filter(is_generic).filter(|name| !anchored.contains(*name)).collect();
    // These are about the GPU's address spaces and state, or have no effect on a value.
    let expected = "G_ADDRSPACE_CAST G_GET_FPENV G_GET_FPMODE G_GET_ROUNDING G_PREFETCH G_SET_FPENV \
                    G_SET_FPMODE G_SET_ROUNDING";
    assert_eq!(others, expected.split_whitespace().collect::<Vec<_>>());
}

#[test]
#[ignore = "needs llc-22, lli-22, opt-22, and the shared cases in SHARED_CASES"]
fn the_pure_functions_of_the_shared_cases_compute_what_the_host_does() {
    let mut subjects = Vec::new();
    for (number, path) in shared("functions", "ll").into_iter().enumerate() {
        let text = fs::read_to_string(path).unwrap();
        for (start, _) in text.match_indices("\ndefine ") {
            let definition = text[start + 1..].split_inclusive("\n}").next().unwrap();
            let lines = definition.lines().map(|line| line.split(", !").next().unwrap());
            let definition =
                lines.collect::<Vec<_>>().join("\n").replacen(" @", &format!(" @file{number}."), 1);
            let is_portable = definition.matches('@').count()
                == 1 + definition.matches("@llvm.").count()
                && !["amdgcn", "ptr", "asm", "trap", "fpenv", "bfloat"]
                    .iter()
                    .any(|word| definition.contains(word));
            subjects.extend(Subject::new(&definition, None).filter(|_| is_portable));
        }
    }
    assert!(subjects.len() > 200, "only {} functions are pure", subjects.len());
    check(&subjects);
}
