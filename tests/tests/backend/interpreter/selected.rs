//! The processor's instructions, as its instruction set defines them. The lane is lane 0.

use num_bigint::BigUint;

use super::{Instruction, Machine, holds, lanes, ones, signed, wrapped};

impl Machine {
    /// The results of `inst`, which may have stray bits above their sizes.
    pub(super) fn selected(&mut self, inst: &Instruction) -> Vec<BigUint> {
        let name = ["_e64", "_gfx11", "_pseudo"]
            .iter()
            .fold(&*inst.opcode, |name, end| name.trim_end_matches(end));
        match name {
            "SI_RETURN" => Vec::new(),
            "COPY" => vec![self.get(&inst.inputs[0])],
            "IMPLICIT_DEF" => vec![self.junk(self.size(&inst.results[0]))],
            "REG_SEQUENCE" => {
                let mut value = self.junk(self.size(&inst.results[0]));
                for pair in inst.inputs.chunks(2) {
                    let (offset, size) = lanes(&pair[1]["%subreg.".len()..]);
                    value ^= (&value ^ (self.get(&pair[0]) << offset)) & (ones(size) << offset);
                }
                vec![value]
            }
            _ if inst.access.is_some() => self.memory_access(inst, name),
            _ => {
                let inputs: Vec<u64> =
                    inst.inputs.iter().map(|op| self.get(op).try_into().unwrap()).collect();
                let values = match name.split_at(2) {
                    ("S_", name) if name.starts_with("CMP") => {
                        self.set("$scc", compare(name, inputs[0], inputs[1]).into());
                        Vec::new()
                    }
                    ("S_", name) => vec![self.scalar(name, &inputs)],
                    (_, name) => vector(name, &inputs),
                };
                values.into_iter().map(BigUint::from).collect()
            }
        }
    }

    fn scalar(&mut self, name: &str, inputs: &[u64]) -> u64 {
        let (a, b) = (inputs[0], inputs.get(1).copied().unwrap_or(0));
        let carry = || u64::try_from(self.get("$scc")).unwrap();
        let with_carry = |exact: u64| (exact, Some(exact >> 32 != 0));
        let size = if name.ends_with("64") { 64 } else { 32 };
        let with_test = |value: u64| (value, Some(value << (64 - size) != 0));
        let (value, scc) = match name {
            "MOV_B32" | "MOV_B64" | "MOV_B64_IMM_PSEUDO" => (a, None),
            "MUL_I32" | "MUL_U64" => (a.wrapping_mul(b), None),
            "MUL_HI_U32" => ((low(a) * low(b)) >> 32, None),
            "MUL_HI_I32" => (extended(a, 32).wrapping_mul(extended(b, 32)) >> 32, None),
            "CSELECT_B32" => (if carry() == 1 { a } else { b }, None),
            "ADD_I32" => (a.wrapping_add(b), Some((a as i32).overflowing_add(b as i32).1)),
            "SUB_I32" => (a.wrapping_sub(b), Some((a as i32).overflowing_sub(b as i32).1)),
            "ADD_U32" => with_carry(low(a) + low(b)),
            "ADDC_U32" => with_carry(low(a) + low(b) + carry()),
            "SUB_U32" => with_carry(low(a).wrapping_sub(low(b))),
            "SUBB_U32" => with_carry(low(a).wrapping_sub(low(b) + carry())),
            "BFE_U32" | "BFE_I32" => with_test(field(name, a, b % 32, (b >> 16) % 128)),
            _ => with_test(bitwise(name, a, b)),
        };
        if let Some(scc) = scc {
            self.set("$scc", u8::from(scc).into());
        }
        value
    }

    fn memory_access(&mut self, inst: &Instruction, name: &str) -> Vec<BigUint> {
        let [_, direction, width, ..] = name.split('_').collect::<Vec<_>>()[..] else {
            panic!("{name}")
        };
        let bytes = match width.split_once("DWORD") {
            Some((_, times)) => {
                4 * times.strip_prefix('X').map_or(1, |count| count.parse().unwrap())
            }
            None if width.ends_with("SHORT") => 2,
            None => 1,
        };
        let mut address = self.get(&inst.inputs[0]) + self.get(&inst.inputs[inst.inputs.len() - 2]);
        if name.starts_with("S_") {
            address = address >> 2 << 2;
        }
        if direction == "STORE" {
            self.store(inst, &address, bytes, &self.get(&inst.inputs[1]));
            return Vec::new();
        }
        let value = self.load(inst, &address, bytes);
        let is_signed = matches!(width, "SBYTE" | "SSHORT");
        vec![if is_signed { wrapped(signed(&value, 8 * bytes as u32), 32) } else { value }]
    }
}

fn vector(name: &str, inputs: &[u64]) -> Vec<u64> {
    let (a, b, c) = (inputs[0], inputs[1], inputs.get(2).copied().unwrap_or(0));
    let with_carry = |exact: u64| vec![exact, exact >> 32 & 1];
    let wide = |exact: i128| vec![exact as u64, (exact >> 64) as u64 & 1];
    vec![match name {
        "ADD_U32" => a.wrapping_add(b),
        "SUB_U32" => a.wrapping_sub(b),
        "MUL_LO_U32" => a.wrapping_mul(b),
        "MUL_U32_U24" => (a & 0xff_ffff) * (b & 0xff_ffff),
        "MUL_HI_U32" => (low(a) * low(b)) >> 32,
        "MUL_HI_I32" => extended(a, 32).wrapping_mul(extended(b, 32)) >> 32,
        "BFE_U32" | "BFE_I32" => field(name, a, b % 32, c % 32),
        _ if name.starts_with("CMP") => compare(name, a, b),
        "CNDMASK_B32" => inputs[if inputs[4] & 1 == 1 { 3 } else { 1 }],
        "ADD_CO_U32" => return with_carry(low(a) + low(b)),
        "ADDC_U32" => return with_carry(low(a) + low(b) + (c & 1)),
        "SUB_CO_U32" => return with_carry(low(a).wrapping_sub(low(b))),
        "SUBB_U32" => return with_carry(low(a).wrapping_sub(low(b) + (c & 1))),
        "MAD_U64_U32" => return wide(i128::from(low(a) * low(b)) + i128::from(c)),
        "MAD_I64_I32" => {
            return wide(i128::from(a as i32) * i128::from(b as i32) + i128::from(c as i64));
        }
        "PK_ADD_U16" => packed(inputs, u16::wrapping_add),
        "PK_SUB_I16" => packed(inputs, u16::wrapping_sub),
        "PK_MUL_LO_U16" => packed(inputs, u16::wrapping_mul),
        _ if name.contains("REV") => bitwise(&name.replace("REV", ""), b, a),
        _ => bitwise(name, a, b),
    }]
}

/// `name` is like `CMP_LT_I32`.
fn compare(name: &str, a: u64, b: u64) -> u64 {
    let order =
        if name.ends_with("I32") { (a as i32).cmp(&(b as i32)) } else { low(a).cmp(&low(b)) };
    holds(&name["CMP_".len()..][..2], order).into()
}

fn bitwise(name: &str, a: u64, b: u64) -> u64 {
    match name {
        "AND_B32" | "AND_B64" => a & b,
        "OR_B32" | "OR_B64" => a | b,
        "XOR_B32" | "XOR_B64" => a ^ b,
        "LSHL_B32" => a << (b % 32),
        "LSHR_B32" => low(a) >> (b % 32),
        "ASHR_I32" => extended(a, 32) >> (b % 32),
        "LSHL_B64" => a << (b % 64),
        "LSHR_B64" => a >> (b % 64),
        "ASHR_I64" => (a as i64 >> (b % 64)) as u64,
        _ => panic!("unknown instruction {name}"),
    }
}

/// Bit 2 of an input's modifiers picks the half that the low result reads, and bit 3 the high's.
fn packed(inputs: &[u64], op: fn(u16, u16) -> u16) -> u64 {
    let half = |n: usize, bit: u32| (inputs[n + 1] >> (16 * (inputs[n] >> bit & 1))) as u16;
    u64::from(op(half(0, 2), half(2, 2))) | u64::from(op(half(0, 3), half(2, 3))) << 16
}

fn field(name: &str, value: u64, offset: u64, width: u64) -> u64 {
    match name {
        _ if width == 0 => 0,
        "BFE_I32" => extended(extended(value, 32) >> offset, width.min(32)),
        _ => (low(value) >> offset) & ((1 << width.min(32)) - 1),
    }
}

fn low(value: u64) -> u64 {
    value & 0xffff_ffff
}

fn extended(value: u64, bits: u64) -> u64 {
    ((value << (64 - bits)) as i64 >> (64 - bits)) as u64
}
