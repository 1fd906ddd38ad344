//! The generic opcodes.

use num_bigint::{BigInt, BigUint};

use super::{Instruction, Machine, holds, ones, signed, wrapped};

impl Machine {
    /// The results of `inst`, which may have stray bits above their sizes.
    pub(super) fn generic(&mut self, inst: &Instruction) -> Vec<BigUint> {
        let size = inst.results.first().map_or(0, |result| self.size(result));
        let input = |n: usize| self.get(&inst.inputs[n]);
        let bytes = inst.access.map_or(0, |access| access.0);
        let bits = 8 * bytes as u32;
        vec![match &inst.opcode["G_".len()..] {
            "CONSTANT" => match &*inst.inputs[0] {
                "true" => ones(1),
                "false" => BigUint::ZERO,
                digits => wrapped(digits.parse().unwrap(), size),
            },
            "IMPLICIT_DEF" => self.junk(size),
            "BITCAST" | "FREEZE" | "INTTOPTR" | "PTRTOINT" => input(0),
            "MERGE_VALUES" | "BUILD_VECTOR" | "CONCAT_VECTORS" => {
                let piece = self.size(&inst.inputs[0]);
                assert_eq!(piece * inst.inputs.len() as u32, size);
                (0..inst.inputs.len()).map(|n| input(n) << (n as u32 * piece)).sum()
            }
            "UNMERGE_VALUES" => {
                assert_eq!(size * inst.results.len() as u32, self.size(&inst.inputs[0]));
                return (0..inst.results.len() as u32).map(|n| input(0) >> (n * size)).collect();
            }
            "ICMP" => {
                let name = inst.inputs[0].trim_start_matches("intpred(").trim_end_matches(')');
                let read = |n: usize| match name.starts_with('s') {
                    true => signed(&input(n), self.size(&inst.inputs[n])),
                    false => input(n).into(),
                };
                u8::from(holds(&name[name.len() - 2..].to_uppercase(), read(1).cmp(&read(2))))
                    .into()
            }
            "LOAD" => self.load(inst, &input(0), bytes) | self.junk(size) << bits,
            "ZEXTLOAD" => self.load(inst, &input(0), bytes),
            "SEXTLOAD" => wrapped(signed(&self.load(inst, &input(0), bytes), bits), size),
            "STORE" => {
                self.store(inst, &input(1), bytes, &input(0));
                return Vec::new();
            }
            _ => return self.elementwise(inst),
        }]
    }

    fn elementwise(&mut self, inst: &Instruction) -> Vec<BigUint> {
        let (count, bits) = self.shapes[&inst.results[0]];
        let mut results = vec![BigUint::ZERO; inst.results.len()];
        for n in 0..count {
            let element = |name: &String| match self.shapes.get(name) {
                Some(&(count, bits)) => ((self.get(name) >> (n % count * bits)) & ones(bits), bits),
                None => (self.get(name), 64),
            };
            let inputs: Vec<_> = inst.inputs.iter().map(element).collect();
            let values = element_of(&inst.opcode["G_".len()..], &inputs, bits, self.junk(bits));
            for ((result, name), value) in results.iter_mut().zip(&inst.results).zip(values) {
                let bits = self.shapes[name].1;
                *result |= wrapped(value, bits) << (n * bits);
            }
        }
        results
    }
}

/// One element of each result, from that element of each input and its size.
fn element_of(name: &str, inputs: &[(BigUint, u32)], bits: u32, junk: BigUint) -> Vec<BigInt> {
    let u = |n: usize| inputs.get(n).map_or(BigInt::ZERO, |input| input.0.clone().into());
    let s = |n: usize| signed(&inputs[n].0, inputs[n].1);
    let small = |n: usize| u32::try_from(u(n)).unwrap_or(u32::MAX);
    let with_carry = |exact: BigInt| vec![exact.clone(), exact >> bits];
    vec![match name {
        "SHL" | "LSHR" | "ASHR" if small(1) >= bits => junk.into(),
        "TRUNC" | "ZEXT" => u(0),
        "SEXT" => s(0),
        "ANYEXT" => u(0) | BigInt::from(junk << inputs[0].1),
        "SEXT_INREG" => signed(&inputs[0].0, small(1)),
        "ADD" | "PTR_ADD" => u(0) + u(1),
        "SUB" => u(0) - u(1),
        "MUL" => u(0) * u(1),
        "UMULH" => (u(0) * u(1)) >> bits,
        "SMULH" => (s(0) * s(1)) >> bits,
        "AND" => u(0) & u(1),
        "OR" => u(0) | u(1),
        "XOR" => u(0) ^ u(1),
        "SHL" => u(0) << small(1),
        "LSHR" => u(0) >> small(1),
        "ASHR" => s(0) >> small(1),
        "SELECT" => u(if u(0).bit(0) { 1 } else { 2 }),
        "UADDO" | "UADDE" => return with_carry(u(0) + u(1) + u(2)),
        "USUBO" | "USUBE" => return with_carry(u(0) - u(1) - u(2)),
        "AMDGPU_MAD_U64_U32" => return with_carry(u(0) * u(1) + u(2)),
        "AMDGPU_MAD_I64_I32" => return with_carry(s(0) * s(1) + s(2)),
        // These may read the low halves alone, so a wrong claim about the factors shows.
        "AMDGPU_S_MUL_U64_U32" => (u(0) & BigInt::from(u32::MAX)) * (u(1) & BigInt::from(u32::MAX)),
        "AMDGPU_S_MUL_I64_I32" => signed(&inputs[0].0, 32) * signed(&inputs[1].0, 32),
        _ => panic!("unknown opcode G_{name}"),
    }]
}
