//! Writes functions of generic MIR whose arguments and results are 32-bit registers.

use std::fmt;

use amdgpu_sim::Routine;
use num_bigint::{BigInt, BigUint};

pub(crate) fn ones(bits: u32) -> BigUint {
    (BigUint::from(1u8) << bits) - 1u8
}

/// The low `bits` of `value`, read as a signed number.
pub(crate) fn signed(value: &BigUint, bits: u32) -> BigInt {
    let low = BigInt::from(value & ones(bits));
    if low.bit((bits - 1).into()) { low - (BigInt::from(1) << bits) } else { low }
}

/// The low `bits` of `value` in two's complement.
pub(crate) fn wrapped(value: BigInt, bits: u32) -> BigUint {
    (value & BigInt::from(ones(bits))).into_parts().1
}

/// `count` elements of `bits` each; a scalar if `count` is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) count: u32,
    pub(crate) bits: u32,
}

pub(crate) const fn scalar(bits: u32) -> Shape {
    Shape { count: 1, bits }
}

pub(crate) const fn vector(count: u32, bits: u32) -> Shape {
    Shape { count, bits }
}

impl Shape {
    pub(crate) fn size(self) -> u32 {
        self.count * self.bits
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 1, bits } => write!(f, "s{bits}"),
            Self { count, bits } => write!(f, "<{count} x s{bits}>"),
        }
    }
}

/// Where an argument arrives, which decides whether it is uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum File {
    Sgpr,
    Vgpr,
}

#[derive(Default)]
pub(crate) struct Program {
    lines: Vec<String>,
    values: usize,
    /// The registers of each argument and each result, the lowest bits first.
    arguments: Vec<Vec<String>>,
    results: Vec<Vec<String>>,
}

impl Program {
    fn fresh(&mut self) -> String {
        self.values += 1;
        format!("%{}", self.values - 1)
    }

    /// Adds `%N:_(ty) = instruction`, and returns `%N`.
    pub(crate) fn value(
        &mut self,
        ty: impl fmt::Display,
        instruction: impl fmt::Display,
    ) -> String {
        let name = self.fresh();
        self.lines.push(format!("{name}:_({ty}) = {instruction}"));
        name
    }

    pub(crate) fn effect(&mut self, instruction: String) {
        self.lines.push(instruction);
    }

    pub(crate) fn constant(&mut self, bits: u32, value: impl fmt::Display) -> String {
        self.value(scalar(bits), format!("G_CONSTANT i{bits} {value}"))
    }

    pub(crate) fn unmerge(&mut self, piece: Shape, count: u32, whole: &str) -> Vec<String> {
        let pieces: Vec<_> = (0..count).map(|_| self.fresh()).collect();
        let defs: Vec<_> = pieces.iter().map(|name| format!("{name}:_({piece})")).collect();
        self.lines.push(format!("{} = G_UNMERGE_VALUES {whole}", defs.join(", ")));
        pieces
    }

    pub(crate) fn argument(&mut self, file: File, shape: Shape) -> String {
        let prefix = format!("${file:?}").to_lowercase();
        let taken =
            self.arguments.iter().flatten().filter(|name| name.starts_with(&prefix)).count();
        let count = shape.size().div_ceil(32);
        let registers: Vec<_> =
            (taken..).take(count as usize).map(|n| format!("{prefix}{n}")).collect();
        let words: Vec<_> =
            registers.iter().map(|name| self.value("s32", format!("COPY {name}"))).collect();
        self.arguments.push(registers);
        let mut value = words.join(", ");
        if count > 1 {
            value = self.value(scalar(count * 32), format!("G_MERGE_VALUES {value}"));
        }
        if shape.size() < count * 32 {
            value = self.value(scalar(shape.size()), format!("G_TRUNC {value}"));
        }
        if shape.count > 1 { self.value(shape, format!("G_BITCAST {value}")) } else { value }
    }

    pub(crate) fn result(&mut self, shape: Shape, value: &str) {
        let (mut value, count) = (value.to_owned(), shape.size().div_ceil(32));
        if shape.count > 1 {
            value = self.value(scalar(shape.size()), format!("G_BITCAST {value}"));
        }
        if shape.size() < count * 32 {
            value = self.value(scalar(count * 32), format!("G_ZEXT {value}"));
        }
        let words = if count > 1 { self.unmerge(scalar(32), count, &value) } else { vec![value] };
        let first = self.results.iter().flatten().count();
        let registers: Vec<_> = (first..).take(words.len()).map(|n| format!("$vgpr{n}")).collect();
        self.lines.extend(
            registers.iter().zip(words).map(|(name, word)| format!("{name} = COPY {word}")),
        );
        self.results.push(registers);
    }

    /// A whole MIR document, for a function called `name`.
    pub(crate) fn named(&self, name: &str) -> String {
        let live_ins = self.arguments.concat().join(", ");
        let returned: Vec<_> =
            self.results.iter().flatten().map(|name| format!("implicit {name}")).collect();
        format!(
            "---\nname: {name}\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    liveins: {live_ins}\n    {}\n    SI_RETURN {}\n...\n",
            self.lines.join("\n    "),
            returned.join(", ")
        )
    }

    pub(crate) fn mir(&self) -> String {
        self.named("f")
    }

    /// Runs `routine`, which is this program at some stage, and returns its results.
    pub(crate) fn run(&self, routine: &Routine, arguments: &[BigUint]) -> Vec<BigUint> {
        let words = self.arguments.iter().zip(arguments).flat_map(|(registers, value)| {
            registers.iter().cloned().zip(value.iter_u32_digits().chain(std::iter::repeat(0)))
        });
        let written = routine.call_alike(&words.collect::<Vec<_>>()).unwrap();
        let join = |registers: &Vec<String>| {
            BigUint::new(registers.iter().map(|name| written[name].low() as u32).collect())
        };
        self.results.iter().map(join).collect()
    }
}

/// A value of whole words, each of which is likely to be one that makes or stops a carry.
pub(crate) fn tricky(rng: &mut fastrand::Rng, bits: u32) -> BigUint {
    const EDGES: [u32; 8] =
        [0, 1, 0xffff, 0x8000, 0x7fff_ffff, 0x8000_0000, u32::MAX - 1, u32::MAX];
    let only_edges = rng.bool();
    let mut word =
        || if only_edges || rng.u8(..4) == 0 { EDGES[rng.usize(..8)] } else { rng.u32(..) };
    BigUint::new((0..bits.div_ceil(32)).map(|_| word()).collect())
}

/// Pairs of arguments: every pair of extremes, then seeded random ones.
pub(crate) fn argument_pairs(bits: u32) -> Vec<[BigUint; 2]> {
    let extremes = [BigUint::ZERO, ones(1), ones(bits - 1), ones(bits - 1) + 1u8, ones(bits)];
    let pairs = extremes.iter().flat_map(|a| extremes.iter().map(|b| [a.clone(), b.clone()]));
    let mut rng = fastrand::Rng::with_seed(bits.into());
    pairs.chain((0..25).map(|_| [tricky(&mut rng, bits), tricky(&mut rng, bits)])).collect()
}
