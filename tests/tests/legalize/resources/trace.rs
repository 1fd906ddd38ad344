//! Follows bits through the instructions that only regroup them, so that a test need not know which
//! of those the legalizer chose.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Bit {
    Undefined,
    Known(bool),
    /// This bit of the dword with this name.
    Of(Rc<str>, usize),
}

#[derive(Debug)]
pub(super) enum Operand {
    Text(String),
    Bits(Vec<Bit>),
}

/// A target's instruction, or `yields` and the implicit inputs of the last instruction.
#[derive(Debug)]
pub(super) struct Access {
    opcode: String,
    operands: Vec<Operand>,
}

pub(super) fn vector(ty: &str) -> Option<(usize, &str)> {
    let (count, element) = ty.strip_prefix('<')?.strip_suffix('>')?.split_once(" x ")?;
    Some((count.parse().ok()?, element))
}

pub(super) fn size(ty: &str) -> usize {
    match (vector(ty), ty) {
        (Some((count, element)), _) => count * size(element),
        (None, "p3") => 32,
        (None, "p0" | "p1") => 64,
        (None, "p8") => 128,
        (None, _) => ty[1..].parse().unwrap(),
    }
}

fn number(bits: &[Bit]) -> Option<usize> {
    bits.iter().rev().try_fold(0, |number, bit| match bit {
        Bit::Known(bit) => Some(number << 1 | usize::from(*bit)),
        _ => None,
    })
}

fn dwords(names: impl IntoIterator<Item = String>) -> Vec<Bit> {
    let bits = |name: Rc<str>| (0..32).map(move |position| Bit::Of(name.clone(), position));
    names.into_iter().map(Rc::from).flat_map(bits).collect()
}

/// The bits of the results, if the opcode only moves bits.
fn regroup(opcode: &str, inputs: &[Vec<Bit>], size: usize) -> Option<Vec<Bit>> {
    let (zero, one) = (Bit::Known(false), Bit::Known(true));
    let pairs = || inputs[0].iter().zip(&inputs[1]);
    let mut bits = match opcode {
        "COPY" | "G_BITCAST" | "G_BUILD_VECTOR" | "G_MERGE_VALUES" | "G_CONCAT_VECTORS"
        | "G_UNMERGE_VALUES" | "G_PTRTOINT" | "G_INTTOPTR" | "G_TRUNC" | "G_ANYEXT"
        | "G_IMPLICIT_DEF" => inputs.concat(),
        "G_ZEXT" => [inputs[0].clone(), vec![zero; size]].concat(),
        "G_SHL" => [vec![zero; number(&inputs[1])?], inputs[0].clone()].concat(),
        "G_LSHR" => [&inputs[0][number(&inputs[1])?..], &vec![zero; size]].concat(),
        "G_AND" => pairs()
            .map(|(a, b)| if *b == one { Some(a.clone()) } else { (*b == zero).then(|| b.clone()) })
            .collect::<Option<_>>()?,
        "G_OR" => pairs()
            .map(
                |(a, b)| if *b == zero { Some(a.clone()) } else { (*a == zero).then(|| b.clone()) },
            )
            .collect::<Option<_>>()?,
        _ => return None,
    };
    bits.resize(size, Bit::Undefined);
    Some(bits)
}

/// The accesses of one block. Dword `i` of the results of the first is `a{i}`, and so on.
pub(super) fn trace(lines: &[&str]) -> Vec<Access> {
    let mut values: HashMap<&str, Vec<Bit>> = HashMap::new();
    let mut accesses = Vec::new();
    for line in lines {
        let line = line.split(" :: ").next().unwrap();
        let (defs, rest) = line.split_once(" = ").unwrap_or(("", line));
        let rest = rest.trim_start_matches(|c: char| !c.is_ascii_uppercase());
        let (opcode, arguments) = rest.split_once(' ').unwrap_or((rest, ""));
        let defs = defs.split(", ").filter_map(|def| def.strip_suffix(')')?.split_once(":_("));
        let defs: Vec<_> = defs.map(|(value, ty)| (value, size(ty))).collect();
        let size: usize = defs.iter().map(|def| def.1).sum();
        let arguments = arguments.split(", ").map(|text| text.trim_start_matches("implicit "));
        let read = |text: &str| values.get(text.split('(').next().unwrap()).cloned();
        let inputs: Vec<_> = arguments.clone().filter_map(read).collect();
        let operand = |text: &str| read(text).map_or(Operand::Text(text.to_owned()), Operand::Bits);
        let mut operands: Vec<_> = arguments.map(operand).collect();

        let mut bits = if let Some(register) = rest.strip_prefix("COPY $") {
            dwords(register.split('_').map(|name| name.replace("gpr", "")))
        } else if opcode == "G_CONSTANT" {
            let value: i128 = rest.rsplit(' ').next().unwrap().parse().unwrap();
            (0..size).map(|position| Bit::Known(value >> position & 1 == 1)).collect()
        } else if let Some(bits) = regroup(opcode, &inputs, size) {
            bits
        } else if opcode.starts_with("G_AMDGPU_") || opcode.starts_with("G_INTRINSIC") {
            let letter = ('a'..).nth(accesses.len()).unwrap();
            let opcode = opcode.trim_start_matches("G_AMDGPU_").to_owned();
            accesses.push(Access { opcode, operands });
            dwords((0..size.div_ceil(32)).map(|dword| format!("{letter}{dword}")))
        } else if opcode == "S_ENDPGM" && !inputs.is_empty() {
            accesses.push(Access { opcode: "yields".to_owned(), operands: operands.split_off(1) });
            Vec::new()
        } else {
            let operands: Vec<_> = operands.iter().map(Operand::to_string).collect();
            let name = format!("{opcode}({})", operands.join(", "));
            dwords(vec![name; size.div_ceil(32)])
        };
        for (value, size) in defs {
            values.insert(value, bits.drain(..size).collect());
        }
    }
    accesses
}

impl Access {
    /// Whether it has the operands of `other`, wherever those are defined.
    pub(super) fn refines(&self, other: &Self) -> bool {
        let refines = |pair: (&Operand, &Operand)| match pair {
            (Operand::Text(ours), Operand::Text(theirs)) => ours == theirs,
            (Operand::Bits(ours), Operand::Bits(theirs)) => {
                let mut bits = ours.iter().zip(theirs);
                ours.len() == theirs.len() && bits.all(|(a, b)| a == b || *b == Bit::Undefined)
            }
            _ => false,
        };
        (&self.opcode, self.operands.len()) == (&other.opcode, other.operands.len())
            && self.operands.iter().zip(&other.operands).all(refines)
    }
}

/// A dword by its name or its number, or else its halves, the low one first: `v0.h:_`.
fn show(bits: &[Bit]) -> String {
    let run = |name: &Rc<str>, start| {
        bits.iter().zip(start..).all(|(bit, position)| *bit == Bit::Of(name.clone(), position))
    };
    match (&bits[0], bits.len()) {
        _ if bits.iter().all(|bit| *bit == Bit::Undefined) => "_".to_owned(),
        _ if number(bits).is_some() => format!("={}", number(bits).unwrap() as i32),
        (Bit::Of(name, 0), 32) if run(name, 0) => name.to_string(),
        (Bit::Of(name, 0), 16) if run(name, 0) => format!("{name}.l"),
        (Bit::Of(name, 16), 16) if run(name, 16) => format!("{name}.h"),
        (Bit::Of(name, start), 8) if run(name, *start) => format!("{name}.b{}", start / 8),
        (_, size @ (16 | 32)) => format!("{}:{}", show(&bits[..size / 2]), show(&bits[size / 2..])),
        _ => format!("{bits:?}"),
    }
}

impl Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => {
                let name = text.strip_prefix("intrinsic(@llvm.amdgcn.");
                out.write_str(name.map_or(text, |name| name.trim_end_matches(')')))
            }
            Self::Bits(bits) if bits.len() <= 32 => out.write_str(&show(bits)),
            Self::Bits(bits) => {
                write!(out, "[{}]", bits.chunks(32).map(show).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl Display for Access {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let operands: Vec<_> = self.operands.iter().map(Operand::to_string).collect();
        write!(out, "{} {}", self.opcode, operands.join(", "))
    }
}
