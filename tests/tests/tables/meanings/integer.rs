use pretty_assertions::assert_eq;
use tblgen_runtime::rules::{Datum, Flag, Predicate};

use super::{Bits, Inst, inst, s, v};

const EDGES: [u8; 14] = [0, 1, 2, 3, 7, 8, 9, 0x3c, 0x40, 0x7f, 0x80, 0x81, 0xfe, 0xff];

/// Checks an instruction on pairs of bytes. `None` stands for an undefined result.
fn agrees(inst: &Inst, rest: &[i128], expected: impl Fn(u8, u8) -> Vec<Option<u8>>) {
    let program = inst.program();
    for (a, b) in EDGES.into_iter().flat_map(|a| EDGES.map(|b| (a, b))) {
        let inputs = inst.bits(&[&[a.into(), b.into()], rest].concat());
        let results = program.evaluate(&inputs).unwrap();
        let byte = |bits: &Bits| bits.is_defined().then_some(bits.low() as u8);
        let results: Vec<_> = results.iter().map(byte).collect();
        assert_eq!(results, expected(a, b), "{:?} of {a:#x} and {b:#x}", inst.opcode);
    }
}

fn on_bytes(name: &str) -> Inst {
    inst(name, &[s(8)], &[s(8), s(8)])
}

fn signed(byte: u8) -> i32 {
    (byte as i8).into()
}

type Binary<T> = fn(u8, u8) -> T;

#[test]
fn arithmetic_agrees_with_rust() {
    let rows: &[(&str, Binary<i32>)] = &[
        ("G_ADD", |a, b| signed(a) + signed(b)),
        ("G_SUB", |a, b| signed(a) - signed(b)),
        ("G_MUL", |a, b| signed(a) * signed(b)),
        ("G_AND", |a, b| (a & b).into()),
        ("G_OR", |a, b| (a | b).into()),
        ("G_XOR", |a, b| (a ^ b).into()),
        ("G_UMULH", |a, b| (i32::from(a) * i32::from(b)) >> 8),
        ("G_SMULH", |a, b| (signed(a) * signed(b)) >> 8),
        ("G_UADDSAT", |a, b| a.saturating_add(b).into()),
        ("G_USUBSAT", |a, b| a.saturating_sub(b).into()),
        ("G_SADDSAT", |a, b| (signed(a) + signed(b)).clamp(-128, 127)),
        ("G_SSUBSAT", |a, b| (signed(a) - signed(b)).clamp(-128, 127)),
        ("G_UMIN", |a, b| a.min(b).into()),
        ("G_UMAX", |a, b| a.max(b).into()),
        ("G_SMIN", |a, b| signed(a).min(signed(b))),
        ("G_SMAX", |a, b| signed(a).max(signed(b))),
        ("G_ABDU", |a, b| a.abs_diff(b).into()),
        ("G_ABDS", |a, b| (signed(a) - signed(b)).abs()),
        ("G_UCMP", |a, b| a.cmp(&b) as i32),
        ("G_SCMP", |a, b| signed(a).cmp(&signed(b)) as i32),
        ("G_UAVGFLOOR", |a, b| a.midpoint(b).into()),
        ("G_UAVGCEIL", |a, b| (i32::from(a) + i32::from(b) + 1) >> 1),
        ("G_SAVGFLOOR", |a, b| (signed(a) + signed(b)) >> 1),
        ("G_SAVGCEIL", |a, b| (signed(a) + signed(b) + 1) >> 1),
        ("G_ROTL", |a, b| a.rotate_left(b.into()).into()),
        ("G_ROTR", |a, b| a.rotate_right(b.into()).into()),
    ];
    for &(name, expected) in rows {
        agrees(&on_bytes(name), &[], |a, b| vec![Some(expected(a, b) as u8)]);
    }
}

#[test]
fn a_shift_by_the_size_or_more_is_undefined() {
    let rows: &[(&str, Binary<i32>)] = &[
        ("G_SHL", |a, n| signed(a) << n),
        ("G_LSHR", |a, n| (a >> n).into()),
        ("G_ASHR", |a, n| signed(a) >> n),
        ("G_USHLSAT", |a, n| (i32::from(a) << n).min(255)),
        ("G_SSHLSAT", |a, n| (signed(a) << n).clamp(-128, 127)),
    ];
    for &(name, expected) in rows {
        agrees(&on_bytes(name), &[], |a, n| vec![(n < 8).then(|| expected(a, n) as u8)]);
    }
    assert_eq!(inst("G_SHL", &[s(32)], &[s(32), s(2)]).on(&[1, 3]), "0x00000008");
}

#[test]
fn overflow_is_told_by_a_flag_or_ruled_out_by_one() {
    type Exact = fn(i32, i32, i32) -> i32;
    let rows: [(&str, Exact); 3] =
        [("ADD", |a, b, c| a + b + c), ("SUB", |a, b, c| a - b - c), ("MUL", |a, b, _| a * b)];
    for (name, exact) in rows {
        for (sign, flag) in [("U", Flag::Nuw), ("S", Flag::Nsw)] {
            let read = |byte: u8| if sign == "S" { signed(byte) } else { byte.into() };
            let outcome = |a, b, carry| {
                let x = exact(read(a), read(b), carry);
                vec![Some(x as u8), Some((read(x as u8) != x).into())]
            };
            let out = inst(&format!("G_{sign}{name}O"), &[s(8), s(1)], &[s(8), s(8)]);
            agrees(&out, &[], |a, b| outcome(a, b, 0));
            agrees(&on_bytes(&format!("G_{name}")).flag(flag), &[], |a, b| {
                let outcome = outcome(a, b, 0);
                vec![outcome[0].filter(|_| outcome[1] == Some(0))]
            });
            for carry in (0..2).filter(|_| name != "MUL") {
                let both = inst(&format!("G_{sign}{name}E"), &[s(8), s(1)], &[s(8), s(8), s(1)]);
                agrees(&both, &[carry.into()], |a, b| outcome(a, b, carry));
            }
        }
    }
}

#[test]
fn a_broken_promise_makes_a_result_undefined() {
    for (inst, kept, result, broken) in [
        (on_bytes("G_SHL").flag(Flag::Nuw), [0x40, 1], "0x80", [0x80, 1]),
        (on_bytes("G_SHL").flag(Flag::Nsw), [0xc0, 1], "0x80", [0x40, 1]),
        (on_bytes("G_ASHR").flag(Flag::Exact), [0x84, 2], "0xe1", [0x86, 2]),
        (on_bytes("G_SDIV").flag(Flag::Exact), [-6, 3], "0xfe", [7, 3]),
        (on_bytes("G_OR").flag(Flag::Disjoint), [1, 2], "0x03", [3, 2]),
        (inst("G_TRUNC", &[s(8)], &[s(16)]).flag(Flag::Nsw), [-2, 0], "0xfe", [0xfe, 0]),
    ] {
        assert_eq!([inst.on(&kept), inst.on(&broken)], [result, "0x??"], "{:?}", inst.opcode);
    }
}

#[test]
fn division_rounds_towards_zero_and_may_be_undefined_behaviour() {
    for (sign, quotient, remainder) in [("U", "0x7c", "0x01"), ("S", "0xfd", "0xff")] {
        assert_eq!(on_bytes(&format!("G_{sign}DIV")).on(&[-7, 2]), quotient);
        assert_eq!(on_bytes(&format!("G_{sign}REM")).on(&[-7, 2]), remainder);
        let both = inst(&format!("G_{sign}DIVREM"), &[s(8); 2], &[s(8); 2]);
        assert_eq!(both.on(&[-7, 2]), format!("{quotient} {remainder}"));
        assert_eq!(both.on(&[1, 0]), "undefined behaviour: division by zero");
    }
    assert_eq!(on_bytes("G_SREM").on(&[-128, -1]), "undefined behaviour: a quotient overflows");
    assert_eq!(on_bytes("G_UREM").on(&[-128, -1]), "0x80");
}

#[test]
fn fixed_point_rounds_either_way() {
    let fixed = |name: &str, a, b| on_bytes(name).imm(4).on(&[a, b]);
    assert_eq!(fixed("G_SMULFIX", -0x18, 0x20), "0xd0");
    assert_eq!(fixed("G_UMULFIX", 0x43, 0x08), "0x2?");
    assert_eq!(fixed("G_SMULFIX", 0x70, 0x70), "0x??");
    assert_eq!(fixed("G_SMULFIXSAT", 0x70, -0x70), "0x80");
    assert_eq!(fixed("G_SDIVFIX", -0x30, 0x20), "0xe8");
    assert_eq!(fixed("G_UDIVFIXSAT", 0xf0, 1), "0xff");
}

#[test]
fn comparisons_agree_with_rust() {
    let rows: &[(&str, Binary<bool>)] = &[
        ("eq", |a, b| a == b),
        ("ne", |a, b| a != b),
        ("ult", |a, b| a < b),
        ("ule", |a, b| a <= b),
        ("ugt", |a, b| a > b),
        ("uge", |a, b| a >= b),
        ("slt", |a, b| signed(a) < signed(b)),
        ("sle", |a, b| signed(a) <= signed(b)),
        ("sgt", |a, b| signed(a) > signed(b)),
        ("sge", |a, b| signed(a) >= signed(b)),
    ];
    for &(name, holds) in rows {
        let compare = on_bytes("G_ICMP").first(Datum::Predicate(Predicate::int(name).unwrap()));
        agrees(&compare, &[], |a, b| vec![Some(holds(a, b).into())]);
    }
}

#[test]
fn bits_are_counted_and_moved_at_any_width() {
    for (name, result, of_zero) in [
        ("G_CTLZ", "0x000003", "0x000018"),
        ("G_CTTZ", "0x000001", "0x000018"),
        ("G_CTLZ_ZERO_UNDEF", "0x000003", "0x??????"),
        ("G_CTTZ_ZERO_UNDEF", "0x000001", "0x??????"),
        ("G_CTPOP", "0x000009", "0x000000"),
        ("G_BSWAP", "0x563412", "0x000000"),
        ("G_BITREVERSE", "0x6a2c48", "0x000000"),
    ] {
        let inst = inst(name, &[s(24)], &[s(24)]);
        assert_eq!([inst.on(&[0x12_3456]), inst.on(&[0])], [result, of_zero], "{name}");
    }
    let funnel = |name| inst(name, &[s(12)], &[s(12); 3]).on(&[0x123, 0x456, 28]);
    assert_eq!([funnel("G_FSHL"), funnel("G_FSHR")], ["0x234", "0x345"]);
    let field =
        |name, offset, width| inst(name, &[s(16)], &[s(16); 3]).on(&[0x9abc, offset, width]);
    assert_eq!([field("G_UBFX", 4, 8), field("G_SBFX", 4, 8)], ["0x00ab", "0xffab"]);
    assert_eq!([field("G_UBFX", 0, 16), field("G_UBFX", 9, 8)], ["0x9abc", "0x????"]);
    assert_eq!(inst("G_ABS", &[v(3, 8)], &[v(3, 8)]).on(&[0x80_ff_05]), "0x800105");
}

#[test]
fn a_saturating_truncation_clamps() {
    let cut = |name| inst(name, &[v(3, 8)], &[v(3, 16)]).on(&[0xff00_00f0_0012]);
    let cuts = ["G_TRUNC_SSAT_S", "G_TRUNC_SSAT_U", "G_TRUNC_USAT_U"].map(cut);
    assert_eq!(cuts, ["0x807f12", "0x00f012", "0xfff012"]);
}

#[test]
fn the_targets_multiplies_read_only_their_factors_bits() {
    let mad = |name| inst(name, &[s(64), s(1)], &[s(32), s(32), s(64)]);
    assert_eq!(mad("G_AMDGPU_MAD_U64_U32").on(&[-1, 2, -1]), "0x00000001fffffffd 0x1");
    assert_eq!(mad("G_AMDGPU_MAD_I64_I32").on(&[-1, 2, 3]), "0x0000000000000001 0x0");
    let product = |name: &str| {
        inst(&format!("llvm.amdgcn.{name}"), &[s(32)], &[s(32); 2]).on(&[0x12ff_ffff, 0x1000])
    };
    let products = ["mul.u24", "mulhi.u24", "mul.i24", "mulhi.i24"].map(product);
    assert_eq!(products, ["0xfffff000", "0x0000000f", "0xfffff000", "0xffffffff"]);
}
