use pretty_assertions::assert_eq;
use tblgen_runtime::meaning::Machine;
use tblgen_runtime::rules::{Datum, Flag, Predicate};

use super::{Bits, Inst, inst, s};

const INFINITY: f32 = f32::INFINITY;
const EDGES: [f32; 16] = [
    0.0,
    -0.0,
    1e-40,
    -1e-40,
    0.1,
    0.5,
    -0.5,
    1.0,
    2.5,
    -3.5,
    255.5,
    3e9,
    3e38,
    INFINITY,
    -INFINITY,
    f32::NAN,
];
const SIGNALLING: i128 = 0x7f80_0001;

fn bits(number: f32) -> i128 {
    number.to_bits().into()
}

fn on_singles(name: &str, inputs: usize) -> Inst {
    inst(name, &[s(32)], &vec![s(32); inputs])
}

/// Calls `check` with each pair of edge values, of which `inst` takes as many as it needs.
fn on_edges(inst: &Inst, check: impl Fn(f32, f32, &[Bits]) -> bool) {
    let program = inst.program();
    for (a, b) in EDGES.into_iter().flat_map(|a| EDGES.map(|b| (a, b))) {
        let results = program.evaluate(&inst.bits(&[bits(a), bits(b), bits(-0.1)])).unwrap();
        assert!(check(a, b, &results), "{:?} of {a} and {b} is {results:?}", inst.opcode);
    }
}

fn is(result: &Bits, expected: f32) -> bool {
    let wanted = Bits::new(32, expected.to_bits());
    match expected.is_nan() {
        true => wanted.refines(result) && f32::from_bits(result.low() as u32).is_nan(),
        false => *result == wanted,
    }
}

type Binary<T> = fn(f32, f32) -> T;

#[test]
fn arithmetic_agrees_with_rust() {
    let rows: &[(&str, usize, Binary<f32>)] = &[
        ("G_FADD", 2, |a, b| a + b),
        ("G_STRICT_FSUB", 2, |a, b| a - b),
        ("G_FMUL", 2, |a, b| a * b),
        ("G_FDIV", 2, |a, b| a / b),
        ("G_FREM", 2, |a, b| a % b),
        ("G_FMA", 3, |a, b| a.mul_add(b, -0.1)),
        ("G_FMAD", 3, |a, b| a * b - 0.1),
        ("G_FCOPYSIGN", 2, f32::copysign),
        ("G_FSQRT", 1, |a, _| a.sqrt()),
        ("G_FNEG", 1, |a, _| -a),
        ("G_FABS", 1, |a, _| a.abs()),
        ("G_FCANONICALIZE", 1, |a, _| a),
        ("G_FCEIL", 1, |a, _| a.ceil()),
        ("G_FFLOOR", 1, |a, _| a.floor()),
        ("G_FRINT", 1, |a, _| a.round_ties_even()),
        ("G_INTRINSIC_ROUND", 1, |a, _| a.round()),
        ("G_INTRINSIC_TRUNC", 1, |a, _| a.trunc()),
    ];
    for &(name, inputs, expected) in rows {
        on_edges(&on_singles(name, inputs), |a, b, results| is(&results[0], expected(a, b)));
    }
    on_edges(&inst("G_FMODF", &[s(32); 2], &[s(32)]), |a, _, results| {
        let part = if a.is_infinite() { 0.0 } else { a.fract() };
        is(&results[0], part.copysign(a)) && is(&results[1], a.trunc())
    });
}

#[test]
fn approximations_are_within_an_ulp_of_rusts() {
    type Real = fn(f64) -> f64;
    let rows: &[(&str, Real)] = &[
        ("G_FEXP", f64::exp),
        ("G_FEXP2", f64::exp2),
        ("G_FEXP10", |a| 10_f64.powf(a)),
        ("G_FLOG", f64::ln),
        ("G_FLOG2", f64::log2),
        ("G_FLOG10", f64::log10),
        ("G_FSIN", f64::sin),
        ("G_FCOS", f64::cos),
        ("G_FTAN", f64::tan),
        ("G_FASIN", f64::asin),
        ("G_FACOS", f64::acos),
        ("G_FATAN", f64::atan),
        ("G_FSINH", f64::sinh),
        ("G_FCOSH", f64::cosh),
        ("G_FTANH", f64::tanh),
    ];
    let is_near = |results: &[Bits], expected: f64| {
        let expected = expected as f32;
        is(&results[0], expected) || results[0].low().abs_diff(expected.to_bits().into()) == 1
    };
    for &(name, real) in rows {
        on_edges(&on_singles(name, 1), |a, _, results| is_near(results, real(a.into())));
    }
    on_edges(&on_singles("G_FPOW", 2), |a, b, out| is_near(out, f64::powf(a.into(), b.into())));
    on_edges(&on_singles("G_FATAN2", 2), |a, b, out| is_near(out, f64::atan2(a.into(), b.into())));
    assert_eq!(on_singles("G_FPOWI", 2).on(&[bits(-2.0), -3]), "0xbe000000");
    assert_eq!(inst("G_FSINCOS", &[s(16); 2], &[s(16)]).on(&[0]), "0x0000 0x3c00");
}

#[test]
fn a_predicate_holds_as_its_name_says() {
    for &predicate in Predicate::ALL.iter().filter(|each| !each.is_int()) {
        let compare = inst("G_FCMP", &[s(1)], &[s(32); 2]).first(Datum::Predicate(predicate));
        on_edges(&compare, |a, b, results| {
            let holds = match (predicate.name().split_at(1), a.partial_cmp(&b)) {
                ((first, _), None) => first == "u" || first == "t",
                ((_, "eq"), Some(order)) => order.is_eq(),
                ((_, "ne"), Some(order)) => order.is_ne(),
                ((_, "lt"), Some(order)) => order.is_lt(),
                ((_, "le"), Some(order)) => order.is_le(),
                ((_, "gt"), Some(order)) => order.is_gt(),
                ((_, "ge"), Some(order)) => order.is_ge(),
                _ => matches!(predicate.name(), "ord" | "true"),
            };
            results == [Bits::new(1, holds)]
        });
    }
}

#[test]
fn each_class_has_its_own_bit() {
    let halves = [0x7c01, 0xfe00, 0xfc00, 0x8400, 0x83ff, 0x8000, 0, 1, 0x7bff, 0x7c00];
    for class in 0..10 {
        let test = inst("G_IS_FPCLASS", &[s(1)], &[s(16)]).imm(1 << class);
        let members: Vec<_> = halves.into_iter().filter(|&x| test.on(&[x]) != "0x0").collect();
        assert_eq!(members, [halves[class]]);
    }
}

#[test]
fn the_minimums_differ_in_nans_and_zeros() {
    let (one, nan) = (bits(1.0), bits(f32::NAN));
    let (number, any_nan) = ("0x3f800000", "0x?f??????");
    for (kind, zeros, of_quiet, of_signalling) in [
        ("NUM", ["0x?0000000"; 2], number, number),
        ("NUM_IEEE", ["0x80000000", "0x00000000"], number, any_nan),
        ("IMUMNUM", ["0x80000000", "0x00000000"], number, number),
        ("IMUM", ["0x80000000", "0x00000000"], any_nan, any_nan),
    ] {
        let both = |a, b| {
            ["MIN", "MAX"].map(|side| {
                let inst = on_singles(&format!("G_F{side}{kind}"), 2);
                assert_eq!(inst.on(&[a, b]), inst.on(&[b, a]));
                inst.on(&[a, b])
            })
        };
        assert_eq!(both(one, bits(-2.0)), ["0xc0000000", number], "{kind}");
        assert_eq!(both(0, bits(-0.0)), zeros, "{kind}");
        assert_eq!(both(one, nan), [of_quiet; 2], "{kind}");
        assert_eq!(both(one, SIGNALLING), [of_signalling; 2], "{kind}");
    }
}

#[test]
fn a_conversion_out_of_range_is_undefined_unless_it_saturates() {
    let converts = |name, expected: fn(f32) -> Option<i64>| {
        on_edges(&inst(name, &[s(8)], &[s(32)]), |a, _, results| {
            results == [expected(a).map_or(Bits::undefined(8), |int| Bits::signed(8, int))]
        });
    };
    converts("G_FPTOSI", |a| (a > -129.0 && a < 128.0).then_some(a as i64));
    converts("G_FPTOUI", |a| (a > -1.0 && a < 256.0).then_some(a as i64));
    converts("G_LROUND", |a| (a.abs() < 127.0).then_some(a.round() as i64));
    converts("G_INTRINSIC_LRINT", |a| (a.abs() < 127.0).then_some(a.round_ties_even() as i64));
    converts("G_FPTOSI_SAT", |a| Some((a as i8).into()));
    converts("G_FPTOUI_SAT", |a| Some((a as u8).into()));
}

#[test]
fn conversions_round_to_nearest_even() {
    for int in [0, 1, -1, (1 << 24) + 1, (1 << 24) + 3, (1 << 60) + (1 << 36) + 1, i64::MIN] {
        let convert = |name, size| inst(name, &[s(size)], &[s(64)]).on(&[int.into()]);
        assert_eq!(convert("G_SITOFP", 32), format!("{:#010x}", (int as f32).to_bits()));
        assert_eq!(convert("G_UITOFP", 64), format!("{:#018x}", (int as u64 as f64).to_bits()));
    }
    assert_eq!(inst("G_FPEXT", &[s(32)], &[s(16)]).on(&[0x8001]), "0xb3800000");
    assert_eq!(inst("G_FPTRUNC", &[s(16)], &[s(32)]).on(&[bits(65520.0)]), "0x7c00");
    let cut = |mode| inst("G_INTRINSIC_FPTRUNC_ROUND", &[s(16)], &[s(32)]).imm(mode);
    let results = [0, 1, 2, 3].map(|mode| cut(mode).on(&[bits(-65520.0)]));
    assert_eq!(results, ["0xfbff", "0xfc00", "0xfbff", "0xfc00"]);
}

#[test]
fn frexp_and_ldexp_reach_denormals() {
    let split = inst("G_FFREXP", &[s(16), s(8)], &[s(16)]);
    let results = [0x4200, 0x8001, 0, 0x7c00].map(|x| split.on(&[x]));
    assert_eq!(results, ["0x3a00 0x02", "0xb800 0xe9", "0x0000 0x00", "0x7c00 0x??"]);
    let scale = inst("G_FLDEXP", &[s(16)], &[s(16), s(64)]);
    let results = [-25, 1 << 40, -1 << 40].map(|n| scale.on(&[0x4200, n]));
    assert_eq!(results, ["0x0002", "0x7c00", "0x0000"]);
}

#[test]
fn fast_math_flags_leave_bits_undefined() {
    let add = |flag, a, b| on_singles("G_FADD", 2).flag(flag).on(&[bits(a), bits(b)]);
    assert_eq!(add(Flag::Nnan, INFINITY, -INFINITY), "0x????????");
    assert_eq!(add(Flag::Nnan, INFINITY, 1.0), "0x7f800000");
    assert_eq!(add(Flag::Ninf, 3e38, 3e38), "0x????????");
    assert_eq!(add(Flag::Nsz, 1.0, -1.0), "0x?0000000");
    assert_eq!(add(Flag::Nsz, 1.0, 1.0), "0x40000000");
}

#[test]
fn arithmetic_flushes_as_the_mode_says_and_negation_never() {
    struct Mode(bool, bool);
    impl Machine for Mode {
        fn flushes_inputs(&self, _: u32) -> bool {
            self.0
        }

        fn flushes_outputs(&self, _: u32) -> bool {
            self.1
        }
    }
    let run = |name, mut mode: Mode, inputs: &[u32]| {
        let inputs: Vec<_> = inputs.iter().map(|&input| Bits::new(32, input)).collect();
        let inputs: Vec<_> = inputs.chunks(1).collect();
        on_singles(name, inputs.len()).program().run(&mut mode, &inputs).unwrap()[0][0].low()
    };
    let (denormal, least_normal) = (0x40_0000, 0x80_0000);
    assert_eq!(run("G_FADD", Mode(true, false), &[denormal; 2]), 0);
    assert_eq!(run("G_FADD", Mode(false, true), &[denormal; 2]), least_normal.into());
    assert_eq!(run("G_FSUB", Mode(true, false), &[least_normal + 1, least_normal]), 1);
    assert_eq!(run("G_FSUB", Mode(false, true), &[least_normal + 1, least_normal]), 0);
    assert_eq!(run("G_FNEG", Mode(true, true), &[1]), 0x8000_0001);
}
