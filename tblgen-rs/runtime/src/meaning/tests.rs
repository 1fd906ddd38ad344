//! The primitives by themselves. The meanings that use them are tested with the generated tables.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use pretty_assertions::assert_eq;

use super::primitive::Domain;
use super::program::Step;
use super::steps::Steps;
use super::{Bits, Fault, Machine, Param, Primitive as P, Program, UBig};
use crate::Ty;
use crate::rules::Datum::{self, Int, Text, Type, Value};

/// The program of one primitive, whose inputs are the values among `args`.
fn program(primitive: P, args: &[Datum<'_, u32>]) -> Result<Program, String> {
    let mut steps = Steps::default();
    let args = args.iter().map(|arg| match *arg {
        Value(width) => Value(steps.push(Step::Input(width), Ty::scalar(width))),
        Int(int) => Int(int),
        Text(text) => Text(text),
        Type(ty) => Type(ty),
        _ => unreachable!(),
    });
    let args: Vec<_> = args.collect();
    let results = steps.apply(primitive, &args)?.into_iter().collect();
    Ok(Program { steps: steps.0, results })
}

/// A primitive on `inputs`, with `ty` before them and `rest` after.
fn apply(primitive: P, ty: Option<u32>, inputs: &[Bits], rest: &[Datum<'_, u32>]) -> Bits {
    let ty = ty.map(|size| Type(Ty::scalar(size)));
    let values = inputs.iter().map(|bits| Value(bits.width()));
    let args: Vec<_> = ty.into_iter().chain(values).chain(rest.iter().cloned()).collect();
    program(primitive, &args).unwrap().evaluate(inputs).unwrap().remove(0)
}

fn half(bits: u16) -> Bits {
    Bits::new(16, bits)
}

fn single(number: f32) -> Bits {
    Bits::new(32, number.to_bits())
}

fn double(number: f64) -> Bits {
    Bits::new(64, number.to_bits())
}

/// Each value of `width` bits with each choice of undefined ones.
fn all_values(width: u32) -> impl Iterator<Item = Bits> + Clone {
    (0..1_u32 << (2 * width)).map(move |n| Bits::new(width, n).with_undefined(n >> width))
}

/// The defined values that `bits` could be.
fn settings(bits: &Bits) -> impl Iterator<Item = Bits> {
    (0..1_u32 << bits.width()).map(|n| Bits::new(bits.width(), n)).filter(|n| n.refines(bits))
}

#[test]
fn a_bit_that_is_defined_is_the_same_for_every_setting_of_undefined_inputs() {
    let binary = P::ALL.iter().filter(|each| {
        each.domain() == Domain::Bits && matches!(each.params(), [Param::Operand, _])
    });
    assert_eq!(binary.clone().count(), 19);
    for &primitive in binary {
        let program = program(primitive, &[Value(3), Value(3)]).unwrap();
        let run = |a: &Bits, b: &Bits| program.evaluate(&[a.clone(), b.clone()]).unwrap().remove(0);
        for a in all_values(3) {
            for b in all_values(3) {
                let loose = run(&a, &b);
                for x in settings(&a) {
                    for y in settings(&b) {
                        assert!(run(&x, &y).refines(&loose), "{primitive:?} of {a:?} and {b:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn known_bits_hide_undefined_ones() {
    let (any, byte) = (Bits::undefined(8), |n: u8| Bits::new(8, n));
    let shown = |primitive, inputs: &[Bits]| apply(primitive, None, inputs, &[]).to_string();
    assert_eq!(shown(P::And, &[any.clone(), byte(0x0f)]), "0x0?");
    assert_eq!(shown(P::Or, &[any.clone(), byte(0x0f)]), "0x?f");
    assert_eq!(shown(P::Add, &[byte(3).with_undefined(0xf0_u8), byte(4)]), "0x?7");
    assert_eq!(shown(P::Shl, &[any.clone(), byte(4)]), "0x?0");
    assert_eq!(shown(P::Ult, &[any.zext(12), Bits::new(12, 256_u32)]), "0x1");
    assert_eq!(shown(P::Ite, &[Bits::new(1, true), byte(7), any]), "0x07");
    assert_eq!(shown(P::Ite, &[Bits::undefined(1), byte(0x17), byte(0x27)]), "0x?7");
}

#[test]
fn a_value_refines_what_agrees_with_it_wherever_that_is_defined() {
    let spec = Bits::new(8, 0x12_u8).with_undefined(0xf0_u8);
    assert!(Bits::new(8, 0xa2_u8).refines(&spec));
    assert!(!Bits::new(8, 0x13_u8).refines(&spec));
    assert!(!Bits::new(9, 0x12_u8).refines(&spec));
}

#[test]
fn the_widest_scalars_wrap_like_any_other() {
    let number = |n: i32| Bits::signed(65_535, n);
    assert_eq!(apply(P::Mul, None, &[number(-3), number(-5)], &[]), number(15));
    assert_eq!(apply(P::SDiv, None, &[number(-7), number(2)], &[]), number(-3));
    assert_eq!(apply(P::AShr, None, &[number(-7), number(-1)], &[]), number(-1));
    assert_eq!(apply(P::LeadingZeros, None, &[number(1)], &[]), number(65_534));
    assert_eq!(number(-2).low(), u128::MAX - 1);
}

#[test]
fn a_conversion_rounds_as_its_mode_says() {
    // Halfway between 1 and the next half, and its negative.
    let tie = 1.0 + 1.0 / 2048.0;
    for (mode, above, below) in [
        ("even", 0x3c00, 0xbc00),
        ("away", 0x3c01, 0xbc01),
        ("zero", 0x3c00, 0xbc00),
        ("up", 0x3c01, 0xbc00),
        ("down", 0x3c00, 0xbc01),
    ] {
        let convert = |number| apply(P::Convert, Some(16), &[double(number)], &[Text(mode)]);
        assert_eq!([convert(tie), convert(-tie)], [half(above), half(below)], "{mode}");
    }
}

#[test]
fn a_wide_integer_is_rounded_once() {
    // Just above a tie, by less than a double can hold.
    let tie = (UBig::ONE << 100) + (UBig::ONE << 76);
    let convert = |n: &UBig| apply(P::FromInt, Some(32), &[Bits::new(200, n.clone())], &[]);
    assert_eq!(convert(&tie), Bits::new(32, 0x7180_0000_u32));
    assert_eq!(convert(&(tie + 1_u8)), Bits::new(32, 0x7180_0001_u32));
    assert_eq!(convert(&(UBig::ONE << 150)), single(f32::INFINITY));
}

#[test]
fn a_float_becomes_the_nearest_integer_of_any_width() {
    let convert = |width, number| apply(P::ToInt, Some(width), &[double(number)], &[]);
    assert_eq!(convert(300, libm::scalbn(3.0, 200)), Bits::new(300, UBig::from(3_u8) << 200));
    assert_eq!(convert(8, -2.9), Bits::signed(8, -2));
    assert_eq!(convert(8, f64::NEG_INFINITY), Bits::signed(8, -128));
    assert_eq!(convert(8, 1e30), Bits::signed(8, 127));
    assert_eq!(convert(8, f64::NAN), Bits::signed(8, 0));
}

#[test]
fn a_scaled_fma_is_rounded_once() {
    // 1/2 and a trace, in units of the least denormal. Rounding first would lose the trace.
    let inputs = [double(1e-200), double(1e-200), double(0.5)];
    assert_eq!(apply(P::ScaledFma, None, &inputs, &[Int(-1074)]), Bits::new(64, 1_u8));
    let inputs = [single(1e-30), single(1e-30), single(0.5)];
    assert_eq!(apply(P::ScaledFma, None, &inputs, &[Int(-149)]), Bits::new(32, 1_u8));
}

#[test]
fn a_nan_is_any_quiet_one_and_stays_a_nan() {
    let nan = apply(P::FDiv, None, &[single(0.0), single(0.0)], &[]);
    let accepts = |spec: &Bits, bits: u32| Bits::new(32, bits).refines(spec);
    assert!(accepts(&nan, 0xffc1_2345));
    assert!(!accepts(&nan, 0x7f80_0001) && !accepts(&nan, 0x7f80_0000));
    assert_eq!(apply(P::FAdd, None, &[nan.clone(), single(1.0)], &[]), nan);
    assert_eq!(apply(P::FLt, None, &[nan, single(1.0)], &[]), Bits::new(1, false));

    let signalling = Bits::new(32, 0x7f80_0001_u32);
    assert!(accepts(&apply(P::FAdd, None, &[signalling, single(1.0)], &[]), 0x7f80_0001));
    let open = single(1.0).with_undefined(1_u8);
    assert!(accepts(&apply(P::FAdd, None, &[open, single(1.0)], &[]), 0));
}

/// Four lanes, of which the middle two run. It flushes singles, and errs as far as it may.
struct Quad;

impl Machine for Quad {
    fn lane_count(&self) -> u32 {
        4
    }

    fn active_lanes(&self) -> u64 {
        0b0110
    }

    fn error(&mut self, bound: u32) -> i64 {
        bound.into()
    }

    fn flushes_inputs(&self, float_width: u32) -> bool {
        float_width == 32
    }
}

fn on_quad(primitive: P, args: &[Datum<'_, u32>], inputs: &[&[Bits]]) -> Vec<Bits> {
    program(primitive, args).unwrap().run(&mut Quad, inputs).unwrap().remove(0)
}

#[test]
fn the_machine_says_what_is_flushed() {
    let flush = |primitive, bits: Bits| on_quad(primitive, &[Value(bits.width())], &[&[bits]]);
    assert_eq!(flush(P::FlushInput, single(-1e-40)), [single(-0.0)]);
    assert_eq!(flush(P::FlushInput, single(f32::MIN_POSITIVE)), [single(f32::MIN_POSITIVE)]);
    assert_eq!(flush(P::FlushOutput, single(-1e-40)), [single(-1e-40)]);
    assert_eq!(flush(P::FlushInput, half(1)), [half(1)]);
}

#[test]
fn an_approximation_moves_only_normal_numbers() {
    let moved = |bits| on_quad(P::Approximate, &[Value(16), Int(2)], &[&[half(bits)]]);
    assert_eq!(moved(0x3c00), [half(0x3c02)]);
    for unmoved in [0, 0x7bff, 0x7c00] {
        assert_eq!(moved(unmoved), [half(unmoved)]);
    }
}

#[test]
fn idle_lanes_have_no_vote_but_can_be_read() {
    let lanes = |width, values: [u8; 4]| values.map(|n| Bits::new(width, n));
    assert_eq!(on_quad(P::Ballot, &[Value(1)], &[&lanes(1, [1, 1, 0, 1])]), [Bits::new(64, 2_u8)]);
    let inputs = [&lanes(8, [10, 11, 12, 13])[..], &lanes(8, [0, 3, 4, 0])];
    let read = on_quad(P::ReadLane, &[Value(8), Value(8)], &inputs);
    assert_eq!(read[1..3], [Bits::new(8, 13_u8), Bits::undefined(8)]);
}

#[test]
fn only_an_active_lane_can_break_an_assumption() {
    let program = program(P::Assume, &[Value(1), Text("trouble")]).unwrap();
    let run = |tests: [bool; 4]| program.run(&mut Quad, &[&tests.map(|test| Bits::new(1, test))]);
    assert_eq!(run([false, true, true, false]), Ok(vec![]));
    assert_eq!(run([true, true, false, true]), Err(Fault::Undefined("trouble")));
    let maybe = Bits::new(1, true).with_undefined(true);
    assert_eq!(program.evaluate(&[maybe]), Err(Fault::Undefined("trouble")));
}

#[test]
fn arguments_and_inputs_of_the_wrong_size_are_refused() {
    let error = |primitive, args: &[Datum<'_, u32>]| program(primitive, args).unwrap_err();
    assert_eq!(error(P::Add, &[Value(8), Value(9)]), "is given both s8 and s9");
    assert_eq!(error(P::Sqrt, &[Value(80)]), "needs a float of 16, 32 or 64 bits, not s80");
    assert_eq!(error(P::Ite, &[Value(8), Value(8), Int(0)]), "tests one bit, not s8");
    assert_eq!(error(P::Store, &[Value(8), Value(64)]), "needs a pointer, not s64");
    let byte = Type(Ty::scalar(8));
    assert_eq!(error(P::Extract, &[byte, Value(16), Int(9)]), "finds no s8 at bit 9 of s16");

    let not = program(P::Not, &[Value(16)]).unwrap();
    for inputs in [&[][..], &[single(0.0)], &[half(0), half(0)]] {
        assert!(matches!(not.evaluate(inputs), Err(Fault::Unsupported(_))));
    }
}
