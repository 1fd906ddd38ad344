//! How much the integer expansions cost. Their values are checked in the simulator.

use pretty_assertions::assert_eq;

use crate::{PROCESSORS, function, instructions, legalize};

/// How often each of `opcodes` is left of `body`, which computes `%2` from two values of type `ty`.
fn counts<const N: usize>(target: &str, ty: &str, body: &str, opcodes: [&str; N]) -> [usize; N] {
    let inputs = format!("%0:_({ty}) = IMPLICIT_DEF\n%1:_({ty}) = IMPLICIT_DEF");
    let mir = legalize(&function(&format!("{inputs}\n{body}\nS_ENDPGM 0, implicit %2")), target);
    let has = |line: &str, opcode| line.split(' ').any(|word| word == opcode);
    opcodes.map(|opcode| instructions(&mir).iter().filter(|line| has(line, opcode)).count())
}

#[test]
fn a_64_bit_sum_stays_whole_only_where_the_scalar_unit_has_one() {
    for processor in PROCESSORS {
        let opcodes = ["G_ADD", "G_UADDO", "G_UADDE"];
        let wanted = if processor == "gfx1200" { [1, 0, 0] } else { [0, 1, 1] };
        assert_eq!(counts(processor, "s64", "%2:_(s64) = G_ADD %0, %1", opcodes), wanted);
    }
}

#[test]
fn a_64_bit_high_product_takes_four_multiply_adds() {
    for opcode in ["G_UMULH", "G_SMULH"] {
        let body = format!("%2:_(s64) = {opcode} %0, %1");
        assert_eq!(counts("gfx900", "s64", &body, ["G_AMDGPU_MAD_U64_U32", "G_MUL"]), [4, 0]);
    }
}

#[test]
fn a_constant_divisor_needs_no_reciprocal() {
    for (opcode, divisor, products) in [("G_UDIV", 7, 1), ("G_SDIV", -7, 1), ("G_SREM", 8, 0)] {
        let body = format!("%3:_(s32) = G_CONSTANT i32 {divisor}\n%2:_(s32) = {opcode} %0, %3");
        let [reciprocals, unsigned, signed] =
            counts("gfx900", "s32", &body, ["G_AMDGPU_RCP_IFLAG", "G_UMULH", "G_SMULH"]);
        assert_eq!((reciprocals, unsigned + signed), (0, products), "{opcode} by {divisor}");
    }
}

#[test]
fn halves_are_worked_on_two_at_a_time() {
    for opcode in ["G_ADD", "G_MUL", "G_SMIN", "G_UADDSAT", "G_SHL"] {
        let body = format!("%2:_(<8 x s16>) = {opcode} %0, %1");
        assert_eq!(counts("gfx900", "<8 x s16>", &body, [opcode]), [4], "{opcode}");
    }
}

#[test]
fn a_64_bit_rotation_by_a_constant_is_a_funnel_shift_for_each_limb() {
    let body = "%3:_(s64) = G_CONSTANT i64 13\n%2:_(s64) = G_ROTL %0, %3";
    assert_eq!(counts("gfx900", "s64", body, ["G_FSHR", "G_SHL", "G_LSHR"]), [2, 0, 0]);
}

#[test]
fn with_true_16_a_lone_bit_is_tested_by_order() {
    for (ty, test, other) in [("s32", "ne", 0), ("s16", "eq", 1), ("s64", "ne", 0)] {
        let size = &ty[1..];
        let mir = function(&format!(
            "%0:_({ty}) = IMPLICIT_DEF
             %1:_({ty}) = G_CONSTANT i{size} 1
             %2:_({ty}) = G_CONSTANT i{size} {other}
             %3:_({ty}) = G_AND %0, %1
             %4:_(s1) = G_ICMP intpred({test}), %3, %2
             S_ENDPGM 0, implicit %4"
        ));
        assert!(legalize(&mir, "gfx1100").contains("intpred(ugt)"), "{ty}");
        assert!(legalize(&mir, "gfx900").contains(&format!("intpred({test})")), "{ty}");
    }
}

#[test]
fn the_overflow_of_33_bits_needs_no_logic_on_conditions() {
    let body =
        "%3:_(s33) = G_TRUNC %0\n%4:_(s33) = G_TRUNC %1\n%5:_(s33), %2:_(s1) = G_SSUBO %3, %4";
    assert_eq!(counts("gfx1100", "s64", body, ["G_TRUNC", "G_XOR"]), [0, 2]);
}
