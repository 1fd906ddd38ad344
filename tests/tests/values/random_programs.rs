//! Seeded programs that mix integers, floats, vectors and memory, with divergent control flow.

use std::ops::Range;

use fastrand::Rng;
use tblgen_tests::values::{Checker, Job, cases, processors};

use crate::{assert_none, in_parallel};

pub(crate) const SEEDS: Range<u64> = 0..40;

/// An integer or a float, or a vector of either.
#[derive(Clone, Copy, PartialEq)]
struct Type {
    is_float: bool,
    count: u32,
    size: u32,
}

const FLAG: Type = Type { is_float: false, count: 1, size: 1 };
const WORD: Type = Type { size: 32, ..FLAG };

impl std::fmt::Display for Type {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.count {
            1 => write!(out, "s{}", self.size),
            count => write!(out, "v{count}s{}", self.size),
        }
    }
}

/// A program in the form of a line of a `.cases` file. It keeps shifts, divisors and indices in
/// range, and never looks at the bits of a float, so that what it computes is defined.
struct Writer {
    rng: Rng,
    mask: &'static str,
    /// What the entry block starts with, and what follows that.
    arguments: Vec<String>,
    lines: Vec<String>,
    /// The values that the next instruction may use.
    visible: Vec<(String, Type)>,
    names: u32,
    block: u32,
    blocks: u32,
    registers_left: u32,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split_whitespace().collect::<Vec<_>>())
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define(&mut self, ty: impl std::fmt::Display, definition: &str) -> String {
        let name = self.name();
        self.lines.push(format!("{name}:{ty} = {definition}"));
        name
    }

    fn compute(&mut self, ty: Type, definition: &str) {
        let name = self.define(ty, definition);
        self.visible.push((name, ty));
    }

    fn any_type(&mut self, is_float: bool) -> Type {
        let known: Vec<_> = self
            .visible
            .iter()
            .map(|value| value.1)
            .filter(|ty| ty.is_float == is_float && ty.size > 1)
            .collect();
        if !known.is_empty() && self.rng.u8(..3) > 0 {
            return self.pick(&known[known.len().saturating_sub(4)..]);
        }
        let count = self.pick(&[1, 1, 1, 2, 3, 4]);
        let sizes: &[u32] = match (is_float, count) {
            (true, _) => &[16, 32, 64],
            (false, 1) => &[8, 16, 24, 32, 48, 64, 96, 128],
            (false, _) => &[8, 16, 32, 64],
        };
        Type { is_float, count, size: self.pick(sizes) }
    }

    /// One of the latest values of `ty`, or a new argument.
    fn value(&mut self, ty: Type) -> String {
        let latest: Vec<_> =
            self.visible.iter().rev().filter(|value| value.1 == ty).take(3).collect();
        if !latest.is_empty() && self.rng.u8(..4) > 0 {
            return latest[self.rng.usize(..latest.len())].0.clone();
        }
        let Some(left) = self.registers_left.checked_sub(ty.count * ty.size.div_ceil(32) + 1)
        else {
            let bits = self.rng.u8(..);
            return self.define(ty, &format!("COPY {ty} {bits}"));
        };
        self.registers_left = left;
        let name = self.name();
        self.arguments.push(format!("{name}:{ty} = COPY {ty}"));
        name
    }

    fn condition(&mut self) -> String {
        let is_float = self.rng.bool();
        let ty = Type { count: 1, ..self.any_type(is_float) };
        let test = match is_float {
            true => format!("G_FCMP floatpred({})", self.word("olt oge une ule uno")),
            false => format!("G_ICMP intpred({})", self.word("ne ult uge slt sgt")),
        };
        let (a, b) = (self.value(ty), self.value(ty));
        self.define(FLAG, &format!("{test}, {a}, {b}"))
    }

    fn integer(&mut self) {
        let ty = self.any_type(false);
        let (a, b) = (self.value(ty), self.value(ty));
        let (ty, definition) = match self.rng.u8(..8) {
            0 => {
                let amount =
                    self.define(ty, &format!("G_AND {b}, {ty} {}", (1 << ty.size.ilog2()) - 1));
                (ty, format!("{} {a}, {amount}", self.word("G_SHL G_LSHR G_ASHR G_ROTL G_ROTR")))
            }
            1 => {
                let half = self.define(ty, &format!("G_LSHR {b}, {ty} 1"));
                let divisor = self.define(ty, &format!("G_OR {half}, {ty} 1"));
                (ty, format!("{} {a}, {divisor}", self.word("G_UDIV G_SDIV G_UREM G_SREM")))
            }
            2 => (ty, format!("{} {a}", self.word("G_ABS G_CTPOP G_CTLZ G_CTTZ G_BITREVERSE"))),
            3 => match (Type { size: self.pick(&[8, 16, 32, 64]), ..ty }) {
                to if to.size < ty.size => (to, format!("G_TRUNC {a}")),
                to if to.size > ty.size => (to, format!("{} {a}", self.word("G_ZEXT G_SEXT"))),
                _ => (ty, format!("G_FSHL {a}, {b}, {}", self.value(ty))),
            },
            4 => {
                let opcode = self.word("G_UADDSAT G_SADDSAT G_USUBSAT G_SSUBSAT G_UMULH G_SMULH");
                (ty, format!("{opcode} {a}, {b}"))
            }
            _ => {
                let opcode =
                    self.word("G_ADD G_SUB G_MUL G_AND G_OR G_XOR G_SMIN G_SMAX G_UMIN G_UMAX");
                (ty, format!("{opcode} {a}, {b}"))
            }
        };
        self.compute(ty, &definition);
    }

    fn float(&mut self) {
        let ty = self.any_type(true);
        let (a, size) = (self.value(ty), self.pick(&[16, 32, 64]));
        let (ty, definition) = match self.rng.u8(..8) {
            0 => (ty, format!("G_FMA {a}, {}, {}", self.value(ty), self.value(ty))),
            1 => {
                let integer = self.value(Type { is_float: false, size, ..ty });
                (ty, format!("{} {integer}", self.word("G_SITOFP G_UITOFP")))
            }
            2 if size < ty.size => (Type { size, ..ty }, format!("G_FPTRUNC {a}")),
            2 if size > ty.size => (Type { size, ..ty }, format!("G_FPEXT {a}")),
            2..=4 => {
                let opcode = self.word(
                    "G_FNEG G_FABS G_FSQRT G_FFLOOR G_FCEIL G_INTRINSIC_TRUNC G_INTRINSIC_ROUND \
                     G_INTRINSIC_ROUNDEVEN",
                );
                (ty, format!("{opcode} {a}"))
            }
            _ => (
                ty,
                format!("{} {a}, {}", self.word("G_FADD G_FSUB G_FMUL G_FDIV"), self.value(ty)),
            ),
        };
        self.compute(ty, &definition);
    }

    fn vector(&mut self) {
        let is_float = self.rng.bool();
        let ty = self.any_type(is_float);
        let (element, a, b) = (Type { count: 1, ..ty }, self.value(ty), self.value(ty));
        if ty.count == 1 {
            let (test, pair) = (self.condition(), Type { count: 2, ..ty });
            return match ty.size.is_power_of_two() && ty.size <= 64 && self.rng.bool() {
                true => self.compute(pair, &format!("G_BUILD_VECTOR {a}, {b}")),
                false => self.compute(ty, &format!("G_SELECT {test}, {a}, {b}")),
            };
        }
        let index = match self.rng.bool() {
            true => format!("s32 {}", self.rng.u32(..ty.count)),
            false => {
                let any = self.value(WORD);
                self.define(WORD, &format!("G_UREM {any}, s32 {}", ty.count))
            }
        };
        match self.rng.u8(..3) {
            0 => self.compute(element, &format!("G_EXTRACT_VECTOR_ELT {a}, {index}")),
            1 => {
                let new = self.value(element);
                self.compute(ty, &format!("G_INSERT_VECTOR_ELT {a}, {new}, {index}"));
            }
            _ => {
                let to = Type { count: self.rng.u32(2..=4), ..ty };
                let mask: Vec<_> =
                    (0..to.count).map(|_| self.rng.u32(..2 * ty.count).to_string()).collect();
                self.compute(
                    to,
                    &format!("G_SHUFFLE_VECTOR {a}, {b}, shufflemask({})", mask.join(", ")),
                );
            }
        }
    }

    /// Integers go to the first bytes of each buffer, where they overlap, and floats after those.
    fn memory(&mut self) {
        let (space, is_float) = (self.pick(&[0, 1, 3, 5]), self.rng.u8(..4) == 0);
        let ty = self.any_type(is_float);
        let offset = self.rng.u32(..8) * self.pick(&[1, 4, 4]) + 64 * u32::from(is_float);
        let align = 1 << (offset | 16).trailing_zeros();
        let index = if space < 2 { "s64" } else { "s32" };
        let at =
            self.define(format!("p{space}"), &format!("G_PTR_ADD %p{space}, {index} {offset}"));
        let access = format!("({ty}), align {align}, addrspace {space})");
        if is_float || self.rng.bool() {
            let value = self.value(ty);
            self.lines.push(format!("G_STORE {value}, {at} :: (store {access}"));
        } else {
            self.compute(ty, &format!("G_LOAD {at} :: (load {access}"));
        }
    }

    fn new_block(&mut self) -> u32 {
        self.blocks += 1;
        self.blocks
    }

    fn enter(&mut self, block: u32) {
        self.lines.push(format!("bb.{block}:"));
        self.block = block;
    }

    fn control(&mut self, results: &str, name: &str, inputs: &str) {
        let opcode = if name == "if.break" { "G_INTRINSIC" } else { "G_INTRINSIC_W_SIDE_EFFECTS" };
        self.lines.push(format!("{results} {opcode} intrinsic(@llvm.amdgcn.{name}), {inputs}"));
    }

    /// A region that only some lanes run, and a phi of what it computes last.
    fn branch(&mut self, depth: u32) {
        let (test, taken, mask) = (self.condition(), self.name(), self.name());
        let (start, inside, join, visible) =
            (self.block, self.new_block(), self.new_block(), self.visible.len());
        let is_float = self.rng.bool();
        let ty = self.any_type(is_float);
        let skipped = self.value(ty);
        self.control(&format!("{taken}:s1, {mask}:{} =", self.mask), "if", &test);
        self.lines.push(format!("G_BRCOND {taken}, %bb.{inside}; G_BR %bb.{join}"));
        self.enter(inside);
        self.steps(3, depth);
        let (changed, end) = (self.value(ty), self.block);
        self.lines.push(format!("G_BR %bb.{join}"));
        self.enter(join);
        self.visible.truncate(visible);
        self.compute(ty, &format!("G_PHI {skipped}, %bb.{start}, {changed}, %bb.{end}"));
        self.control("", "end.cf", &mask);
    }

    /// A loop that each lane runs one to four times, with a value that it carries round.
    fn repeat(&mut self, depth: u32) {
        let (is_float, any, mask) = (self.rng.bool(), self.value(WORD), self.mask);
        let ty = self.any_type(is_float);
        let (first, rounds) = (self.value(ty), self.define(WORD, &format!("G_AND {any}, s32 3")));
        let none = self.define(mask, &format!("COPY {mask} 0"));
        let (start, head, latch, exit) =
            (self.block, self.new_block(), self.new_block(), self.new_block());
        let [next, fewer, left, leaves] = [(); 4].map(|()| self.name());
        self.enter(head);
        let phi =
            |first: &str, later: &str| format!("G_PHI {first}, %bb.{start}, {later}, %bb.{latch}");
        let (count, gone) =
            (self.define(WORD, &phi(&rounds, &fewer)), self.define(mask, &phi(&none, &left)));
        self.compute(ty, &phi(&first, &next));
        self.steps(3, depth);
        let (a, b) = (self.value(ty), self.value(ty));
        self.enter(latch);
        let opcode = if is_float { "G_FADD" } else { "G_ADD" };
        self.lines
            .push(format!("{next}:{ty} = {opcode} {a}, {b}; {fewer}:s32 = G_SUB {count}, s32 1"));
        let is_done = self.define(FLAG, &format!("G_ICMP intpred(eq), {count}, s32 0"));
        self.control(&format!("{left}:{mask} ="), "if.break", &format!("{is_done}, {gone}"));
        self.control(&format!("{leaves}:s1 ="), "loop", &left);
        self.lines.push(format!("G_BRCOND {leaves}, %bb.{exit}; G_BR %bb.{head}"));
        self.enter(exit);
        self.control("", "end.cf", &left);
        self.visible.push((next, ty));
    }

    fn steps(&mut self, count: u32, depth: u32) {
        for _ in 0..count {
            match self.rng.u8(..if depth == 0 { 12 } else { 14 }) {
                0..4 => self.integer(),
                4..7 => self.float(),
                7..9 => self.vector(),
                9..12 => self.memory(),
                12 => self.branch(depth - 1),
                _ => self.repeat(depth - 1),
            }
        }
    }
}

fn program(seed: u64, mask: &'static str) -> String {
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
        mask,
        arguments: [0, 1, 3, 5].map(|space| format!("%p{space}:p{space} = COPY p{space}")).into(),
        lines: Vec::new(),
        visible: Vec::new(),
        names: 0,
        block: 0,
        blocks: 0,
        registers_left: 200,
    };
    writer.steps(14, 2);
    let results = writer.visible.iter().map(|(name, ty)| format!("{ty} = COPY {name}"));
    writer.arguments.into_iter().chain(writer.lines).chain(results).collect::<Vec<_>>().join("; ")
}

/// The program of each of `seeds` for each processor, and its text as a case.
pub(crate) fn jobs(seeds: std::ops::Range<u64>) -> Vec<(Job, String)> {
    let mut jobs = Vec::new();
    for (target, position) in processors().chain(["gfx1100:+wavefrontsize64"]).zip(0..) {
        let mask = if crate::lane_count(target) == 32 { "s32" } else { "s64" };
        for seed in seeds.clone() {
            let case = program(seed << 8 | position, mask);
            let mir = cases::function(&format!("seed{seed}"), &case, !seed.is_multiple_of(4));
            jobs.push((Job::new(&mir, target), case));
        }
    }
    jobs
}

#[test]
fn random_programs_keep_their_values_on_every_processor() {
    let seeds = std::env::var("RANDOM_PROGRAMS").map_or(SEEDS, |count| 0..count.parse().unwrap());
    assert_none(in_parallel(jobs(seeds), |(job, case)| {
        let findings = Checker::default().check(&job).unwrap().into_iter();
        findings.filter(|each| !each.agrees()).map(|each| format!("{each}\n  in {case}")).collect()
    }));
}
