//! Seeded chains of casts, merges and unmerges, whose pieces seldom line up with each other's.

use fastrand::Rng;
use tblgen_tests::values::{Checker, Job, cases};

use crate::assert_none;

const CHAINS: u64 = 150;
const ELEMENT_SIZES: [u32; 12] = [1, 4, 8, 8, 12, 16, 16, 24, 32, 33, 48, 64];
const MOST_BITS: u32 = 1100;

#[derive(Clone, Copy, PartialEq)]
struct Type {
    count: u32,
    size: u32,
}

impl Type {
    fn scalar(size: u32) -> Self {
        Self { count: 1, size }
    }

    fn bits(self) -> u32 {
        self.count * self.size
    }
}

/// A value: its number, and its type.
type Value = (usize, Type);

/// A line of a `.cases` file, as it grows.
struct Chain {
    rng: Rng,
    lines: Vec<String>,
    values: Vec<Value>,
}

impl Chain {
    fn add(&mut self, results: u32, ty: Type, opcode: &str, inputs: &[Value]) -> Value {
        let first = self.values.len();
        self.values.extend((first..).take(results as usize).map(|number| (number, ty)));
        let count = if ty.count == 1 { String::new() } else { format!("v{}", ty.count) };
        let results = (first..self.values.len()).map(|n| format!("%n{n}:{count}s{}", ty.size));
        let inputs = inputs.iter().map(|input| format!("%n{}", input.0));
        let (results, inputs) = (results.collect::<Vec<_>>(), inputs.collect::<Vec<_>>());
        self.lines.push(format!("{} = {opcode} {}", results.join(", "), inputs.join(", ")));
        self.values[first]
    }

    fn cast(&mut self, value: Value, ty: Type) -> Value {
        if value.1 == ty { value } else { self.add(1, ty, "G_BITCAST", &[value]) }
    }

    fn step(&mut self) {
        let recent = self.values[self.values.len().saturating_sub(5)..].to_vec();
        let value @ (_, ty) = self.rng.choice(recent.clone()).unwrap();
        let (size, pieces) = (self.rng.choice(ELEMENT_SIZES).unwrap(), self.rng.u32(2..6));
        let mut alike: Vec<_> = recent.into_iter().filter(|other| other.1 == ty).collect();
        match self.rng.u32(..5) {
            0 if size < ty.size => _ = self.add(1, Type { size, ..ty }, "G_TRUNC", &[value]),
            0 if size > ty.size && size * ty.count <= MOST_BITS => {
                let opcode = self.rng.choice(["G_ZEXT", "G_SEXT"]).unwrap();
                self.add(1, Type { size, ..ty }, opcode, &[value]);
            }
            1 | 2 if ty.bits() % size == 0 => {
                self.cast(value, Type { count: ty.bits() / size, size });
            }
            2 | 3 if ty.bits() % pieces == 0 => {
                let piece = match ty.count % pieces {
                    0 => Type { count: ty.count / pieces, ..ty },
                    _ => Type::scalar(ty.bits() / pieces),
                };
                self.add(pieces, piece, "G_UNMERGE_VALUES", &[value]);
            }
            4 if ty.bits() * pieces <= MOST_BITS => {
                alike.resize(pieces as usize, value);
                let (opcode, whole) = match (ty.count, self.rng.bool()) {
                    (1, true) => ("G_MERGE_VALUES", Type::scalar(ty.size * pieces)),
                    (1, false) => ("G_BUILD_VECTOR", Type { count: pieces, ..ty }),
                    _ => ("G_CONCAT_VECTORS", Type { count: ty.count * pieces, ..ty }),
                };
                self.add(1, whole, opcode, &alike);
            }
            _ => {}
        }
    }
}

fn chain(seed: u64) -> String {
    let mut chain = Chain { rng: Rng::with_seed(seed), lines: Vec::new(), values: Vec::new() };
    let ty =
        chain.rng.choice([(1, 96), (6, 16), (3, 64)]).map(|(count, size)| Type { count, size });
    let ty = ty.unwrap();
    chain.add(1, ty, &format!("COPY v{}s{}", ty.count, ty.size).replace("v1s", "s"), &[]);
    (0..24).for_each(|_| chain.step());
    for position in chain.values.len().saturating_sub(2)..chain.values.len() {
        let value = chain.values[position];
        let (number, ty) = chain.cast(value, Type::scalar(value.1.bits()));
        chain.lines.push(format!("s{} = COPY %n{number}", ty.size));
    }
    chain.lines.join("; ")
}

#[test]
fn any_chain_of_artifacts_becomes_legal_and_keeps_its_bits() {
    let mut checker = Checker::default().trials(1, 0);
    // Merges of halves are legal on the second.
    let targets = ["gfx900", "gfx1100"].into_iter().cycle();
    assert_none((0..CHAINS).zip(targets).filter_map(|(seed, target)| {
        let case = chain(seed);
        let mir = cases::function(&format!("seed{seed}"), &case, true);
        let finding = checker.check(&Job::new(&mir, target)).unwrap().remove(0);
        (!finding.agrees()).then(|| format!("{finding}\n  in {case}"))
    }));
}
