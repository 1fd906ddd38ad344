//! Values to run a rule on, where it is not proved: edges and seeded random ones that meet its
//! conditions. A walk starts at values that the solver finds, and keeps each change that they allow.

use fastrand::Rng;
use tblgen_runtime::meaning::{IBig, UBig};
use tblgen_runtime::rules::{Datum, float_bits};

use super::claims::Instance;
use super::path::Held;
use super::term::{Bindings, Term, Terms, ones};

/// How often a variable is drawn before it is left as it is.
const DRAWS: usize = 4;

const FLOATS: [&str; 10] =
    ["1", "-1", "0.5", "2", "-2.5", "inf", "-inf", "nan", "65504", "0x1p-14"];

pub(super) struct Sampler {
    variables: Vec<Term>,
    premises: Vec<Term>,
    pub(super) values: Bindings,
}

impl Sampler {
    /// Starts at `model`, with zeros for what that leaves out.
    pub(super) fn new(instance: &Instance<'_>, terms: &mut Terms, mut values: Bindings) -> Self {
        let mut roots = [&instance.premises[..], &instance.are_used].concat();
        roots.extend(instance.run.inputs.iter().map(|input| input.1));
        roots.extend(instance.run.named.iter().map(|named| named.1));
        for input in instance.graph.lines.iter().flat_map(|line| &line.inputs) {
            if let Datum::Value(Held::Int(term)) = *input {
                roots.push(term);
            }
        }
        let variables = terms.variables(&roots);
        for &variable in &variables {
            values.entry(variable).or_insert_with(|| terms.int(terms.width(variable), 0));
        }
        Self { variables, premises: instance.premises.clone(), values }
    }

    pub(super) fn step(&mut self, terms: &mut Terms, random: &mut Rng) {
        for &variable in &self.variables {
            let (old, width) = (self.values[&variable], terms.width(variable));
            for _ in 0..DRAWS {
                let other = self.values[&self.variables[random.usize(..self.variables.len())]];
                let drawn = draw(width, terms.most(old), terms.most(other), random);
                self.values.insert(variable, terms.constant(width, drawn));
                let mut premises = self.premises.clone();
                terms.substitute(&mut premises, &self.values);
                if !premises.iter().any(|&premise| terms.is_zero(premise)) {
                    break;
                }
                self.values.insert(variable, old);
            }
        }
    }
}

/// A number, which may be near the `old` one or some `other` variable's.
pub(super) fn draw(width: u32, old: &UBig, other: &UBig, random: &mut Rng) -> IBig {
    let bytes: Vec<_> = (0..width.div_ceil(8)).map(|_| random.u8(..)).collect();
    let (any, position) = (UBig::from_le_bytes(&bytes), random.u32(..width));
    let (bit, near) = (IBig::ONE << position as usize, random.i8(-1..=1));
    match random.u8(..12) {
        0 => near.into(),
        1 => (IBig::ONE << (width as usize - 1)) + near,
        2 => bit + near,
        3 => -bit + near,
        4 => random.u32(..=width.max(64)).into(),
        5 => IBig::from(old.clone()) ^ bit,
        6 => IBig::from(other.clone()) + near,
        7 => (any & ones(position + 1)).into(),
        8 => -IBig::from(any & ones(position + 1)),
        9 => float_bits(width, FLOATS[random.usize(..FLOATS.len())]).map_or(any, UBig::from).into(),
        _ => any.into(),
    }
}
