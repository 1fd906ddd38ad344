//! Seeded random programs that keep changing types, so that artifacts meet in every combination.

use amdgpu_backend::Pass;
use fastrand::Rng;
use pretty_assertions::assert_eq;

use crate::program::{File, Program, Shape, ones, scalar, tricky, vector};
use crate::{PROCESSORS, compile, routine};

const WIDTHS: [u32; 10] = [1, 8, 16, 24, 32, 32, 48, 64, 64, 128];
const ARGUMENTS: usize = 3;

struct Generator {
    program: Program,
    values: Vec<(String, Shape)>,
    rng: Rng,
}

/// Every bit of its results is defined.
pub(crate) fn random_program(seed: u64) -> Program {
    let mut g =
        Generator { program: Program::default(), values: Vec::new(), rng: Rng::with_seed(seed) };
    for _ in 0..ARGUMENTS {
        let file = if g.rng.bool() { File::Sgpr } else { File::Vgpr };
        let shape = scalar(g.width());
        g.values.push((g.program.argument(file, shape), shape));
    }
    for _ in 0..12 {
        let value = g.step();
        g.values.push(value);
    }
    for (value, shape) in g.values.iter().rev().take(3) {
        g.program.result(*shape, value);
    }
    g.program
}

impl Generator {
    fn width(&mut self) -> u32 {
        self.rng.choice(WIDTHS).unwrap()
    }

    fn recent(&mut self) -> (String, Shape) {
        self.values[self.rng.usize(self.values.len() - ARGUMENTS..self.values.len())].clone()
    }

    fn cast(&mut self, value: String, from: Shape, to: Shape) -> String {
        if from == to { value } else { self.program.value(to, format!("G_BITCAST {value}")) }
    }

    fn resize(&mut self, value: String, from: Shape, to: Shape) -> String {
        let opcode = match to.bits.cmp(&from.bits) {
            std::cmp::Ordering::Less => "G_TRUNC",
            std::cmp::Ordering::Equal => return value,
            std::cmp::Ordering::Greater => self.rng.choice(["G_ZEXT", "G_SEXT"]).unwrap(),
        };
        self.program.value(to, format!("{opcode} {value}"))
    }

    /// Some value, or a constant, made to have `shape`.
    fn any(&mut self, shape: Shape) -> String {
        let bits = scalar(shape.size());
        let value = if self.rng.u8(..5) == 0 {
            let value = tricky(&mut self.rng, bits.bits) & ones(bits.bits);
            self.program.constant(bits.bits, value)
        } else {
            let (value, from) = self.values[self.rng.usize(..self.values.len())].clone();
            let value = self.cast(value, from, scalar(from.size()));
            self.resize(value, scalar(from.size()), bits)
        };
        self.cast(value, bits, shape)
    }

    fn step(&mut self) -> (String, Shape) {
        let (value, shape) = self.recent();
        let Shape { count, bits } = shape;
        let pieces = self.rng.u32(2..=4);
        let (instruction, shape) = match self.rng.u8(..10) {
            0 | 1 if count * 128 <= 512 => {
                let to = vector(count, self.width());
                return (self.resize(value, shape, to), to);
            }
            2 if shape.size().is_multiple_of(8 * pieces) => {
                let to = vector(pieces, shape.size() / pieces);
                return (self.cast(value, shape, to), to);
            }
            3 if count > 1 || bits.is_multiple_of(8 * pieces) => {
                let pieces = if count > 1 { count } else { pieces };
                let piece = scalar(shape.size() / pieces);
                let all = self.program.unmerge(piece, pieces, &value);
                return (self.rng.choice(all).unwrap(), piece);
            }
            4 if shape.size() * pieces <= 256 && bits >= 8 => {
                let others: Vec<_> = (1..pieces).map(|_| self.any(shape)).collect();
                let (opcode, to) = match count {
                    1 if self.rng.bool() => ("G_MERGE_VALUES", scalar(bits * pieces)),
                    1 => ("G_BUILD_VECTOR", vector(pieces, bits)),
                    _ => ("G_CONCAT_VECTORS", vector(count * pieces, bits)),
                };
                (format!("{opcode} {value}, {}", others.join(", ")), to)
            }
            5 if count == 1 => {
                let amount = self.program.constant(bits, self.rng.u32(..bits));
                let opcode = self.rng.choice(["G_SHL", "G_LSHR", "G_ASHR"]).unwrap();
                (format!("{opcode} {value}, {amount}"), shape)
            }
            6 if count == 1 => {
                let relations =
                    ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
                let relation = self.rng.choice(relations).unwrap();
                let a = self.any(scalar(32));
                let b = if self.rng.u8(..3) == 0 { a.clone() } else { self.any(scalar(32)) };
                let test =
                    self.program.value("s1", format!("G_ICMP intpred({relation}), {a}, {b}"));
                (format!("G_SELECT {test}, {value}, {}", self.any(shape)), shape)
            }
            _ => {
                let opcode =
                    self.rng.choice(["MUL", "MUL", "ADD", "SUB", "AND", "OR", "XOR"]).unwrap();
                (format!("G_{opcode} {value}, {}", self.any(shape)), shape)
            }
        };
        (self.program.value(shape, instruction), shape)
    }
}

#[test]
fn every_stage_keeps_the_values_of_random_programs() {
    for (seed, processor) in (0..300).zip(PROCESSORS.into_iter().cycle()) {
        let program = random_program(seed);
        let mir = program.mir();
        let mut rng = Rng::with_seed(seed);
        let inputs: Vec<[_; ARGUMENTS]> =
            (0..4).map(|_| std::array::from_fn(|_| tricky(&mut rng, 128))).collect();
        let results = |mir: &str| {
            let routine = routine(mir, processor, "");
            inputs.iter().map(|arguments| program.run(&routine, arguments)).collect::<Vec<_>>()
        };
        let expected = results(&mir);
        for last in [Pass::Legalizer, Pass::RegBankSelect, Pass::InstructionSelect] {
            let output = compile(&mir, processor, "", last);
            assert_eq!(results(&output), expected, "seed {seed} on {processor}\n{mir}\n{output}");
        }
    }
}
