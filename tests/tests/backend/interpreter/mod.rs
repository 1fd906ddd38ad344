//! Runs straight-line MIR, generic or selected, in one lane.
//!
//! It shares nothing with the backend, not even the parser or the tables. Undefined bits are
//! random, so a result that depends on them comes out wrong. It panics on what it does not know.

mod generic;
mod selected;

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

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

/// Whether two numbers in this `order` are in the `relation`, such as `LE`.
fn holds(relation: &str, order: Ordering) -> bool {
    match relation {
        "EQ" => order.is_eq(),
        "NE" | "LG" => order.is_ne(),
        "GT" => order.is_gt(),
        "GE" => order.is_ge(),
        "LT" => order.is_lt(),
        "LE" => order.is_le(),
        _ => panic!("unknown relation {relation}"),
    }
}

pub(crate) struct Instruction {
    pub(crate) opcode: String,
    results: Vec<String>,
    inputs: Vec<String>,
    /// The size and the alignment that its memory operand states, in bytes.
    pub(crate) access: Option<(u64, u64)>,
}

pub(crate) struct Machine {
    pub(crate) code: Rc<[Instruction]>,
    /// The element count and element size of each virtual register.
    shapes: HashMap<String, (u32, u32)>,
    registers: HashMap<String, BigUint>,
    /// Touching a byte that is not here is a fault.
    pub(crate) memory: BTreeMap<u64, u8>,
    rng: fastrand::Rng,
}

impl Machine {
    pub(crate) fn new(mir: &str) -> Self {
        let mut shapes = HashMap::new();
        let body =
            mir.split_once("\nbody:").unwrap().1.lines().skip(1).take_while(|&line| line != "...");
        let code = body
            .map(str::trim)
            .filter(|line| {
                !(line.is_empty() || line.starts_with("bb.") || line.starts_with("liveins:"))
            })
            .map(|line| instruction(line, &mut shapes))
            .collect();
        let (registers, memory) = Default::default();
        Self { code, shapes, registers, memory, rng: fastrand::Rng::with_seed(7) }
    }

    /// How many instructions have `part` in their opcode.
    pub(crate) fn count(&self, part: &str) -> usize {
        self.code.iter().filter(|inst| inst.opcode.contains(part)).count()
    }

    pub(crate) fn run(&mut self) {
        for inst in Rc::clone(&self.code).iter() {
            let values = if inst.opcode.starts_with("G_") {
                self.generic(inst)
            } else {
                self.selected(inst)
            };
            assert_eq!(values.len(), inst.results.len(), "the results of {}", inst.opcode);
            inst.results.iter().zip(values).for_each(|(name, value)| self.set(name, value));
        }
    }

    pub(crate) fn set(&mut self, register: &str, value: BigUint) {
        self.registers.insert(register.to_owned(), value & ones(self.size(register)));
    }

    /// The value of a register, a part of one, or an integer.
    pub(crate) fn get(&self, operand: &str) -> BigUint {
        if let Ok(integer) = operand.parse() {
            return wrapped(integer, 64);
        }
        let (name, part) = operand.split_once('.').unwrap_or((operand, ""));
        let value = self.registers.get(name).unwrap_or_else(|| panic!("{name} holds nothing"));
        if part.is_empty() { value.clone() } else { (value >> lanes(part).0) & ones(lanes(part).1) }
    }

    fn size(&self, register: &str) -> u32 {
        let physical = if register == "$scc" { 1 } else { 32 };
        self.shapes.get(register).map_or(physical, |(count, bits)| count * bits)
    }

    fn junk(&mut self, bits: u32) -> BigUint {
        BigUint::new((0..bits.div_ceil(32)).map(|_| self.rng.u32(..)).collect()) & ones(bits)
    }

    fn bytes(inst: &Instruction, address: &BigUint, count: u64) -> std::ops::Range<u64> {
        let address = u64::try_from(address & ones(64)).unwrap();
        assert_eq!(inst.access.map(|access| access.0), Some(count), "the size of {}", inst.opcode);
        assert_eq!(
            address % inst.access.unwrap().1,
            0,
            "{} is less aligned than it says",
            inst.opcode
        );
        address..address + count
    }

    fn load(&self, inst: &Instruction, address: &BigUint, count: u64) -> BigUint {
        let byte = |at| *self.memory.get(&at).expect("a load out of bounds");
        BigUint::from_bytes_le(&Self::bytes(inst, address, count).map(byte).collect::<Vec<_>>())
    }

    fn store(&mut self, inst: &Instruction, address: &BigUint, count: u64, value: &BigUint) {
        let bytes = value.to_bytes_le().into_iter().chain(std::iter::repeat(0));
        for (at, byte) in Self::bytes(inst, address, count).zip(bytes) {
            *self.memory.get_mut(&at).expect("a store out of bounds") = byte;
        }
    }
}

/// The offset and size of an index such as `sub2_sub3`.
fn lanes(index: &str) -> (u32, u32) {
    let words: Vec<u32> =
        index.split('_').map(|word| word["sub".len()..].parse().unwrap()).collect();
    (32 * words[0], 32 * words.len() as u32)
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

fn shape(ty: &str) -> (u32, u32) {
    match numbers(ty).collect::<Vec<_>>()[..] {
        [3 | 5] if ty.starts_with('p') => (1, 32),
        [_] if ty.starts_with('p') => (1, 64),
        [bits] => (1, bits),
        [count, bits] => (count, bits),
        _ => panic!("unknown type {ty}"),
    }
}

fn instruction(line: &str, shapes: &mut HashMap<String, (u32, u32)>) -> Instruction {
    let (line, access) =
        line.split_once(" :: (").map_or((line, None), |(line, access)| (line, Some(access)));
    let (results, rest) = line.split_once(" = ").unwrap_or(("", line));
    let rest = rest.trim_start_matches(|c: char| !c.is_ascii_uppercase());
    let (opcode, inputs) = rest.split_once(' ').unwrap_or((rest, ""));
    let results = results.split(", ").filter(|result| !result.is_empty()).map(|result| {
        let result = &result[result.find(['%', '$']).unwrap()..];
        let Some((name, class)) = result.split_once(':') else { return result.to_owned() };
        let of_class = || (1, numbers(class).next().unwrap());
        shapes.insert(
            name.to_owned(),
            class.split_once('(').map_or_else(of_class, |(_, ty)| shape(ty)),
        );
        name.to_owned()
    });
    let inputs =
        inputs.split(", ").filter(|input| !input.is_empty() && !input.starts_with("implicit"));
    let access = access.map(|access| {
        let (count, bits) = shape(access.split(['(', ')']).nth(1).unwrap());
        let bytes = (count * bits).div_ceil(8);
        let align = access.split_once(", align ").and_then(|(_, rest)| numbers(rest).next());
        (bytes.into(), align.unwrap_or(bytes.next_power_of_two()).into())
    });
    Instruction {
        opcode: opcode.to_owned(),
        results: results.collect(),
        inputs: inputs.map(|input| input.rsplit(' ').next().unwrap().to_owned()).collect(),
        access,
    }
}
