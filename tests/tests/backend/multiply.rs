//! Integer multiplication: which instructions it becomes, and that they compute the product.

use amdgpu_backend::Pass;
use num_bigint::{BigInt, BigUint};
use pretty_assertions::assert_eq;

use crate::listing::{count, opcodes};
use crate::program::File::{self, Sgpr, Vgpr};
use crate::program::{Program, Shape, argument_pairs, ones, scalar, signed, vector, wrapped};
use crate::{PROCESSORS, compile, routine};

pub(crate) const FILES: [[File; 2]; 3] = [[Sgpr, Sgpr], [Vgpr, Vgpr], [Sgpr, Vgpr]];

pub(crate) const SCALARS: [Shape; 10] = [
    scalar(1),
    scalar(8),
    scalar(16),
    scalar(24),
    scalar(32),
    scalar(33),
    scalar(64),
    scalar(96),
    scalar(128),
    scalar(256),
];
pub(crate) const VECTORS: [Shape; 10] = [
    vector(4, 8),
    vector(7, 8),
    vector(3, 24),
    vector(2, 16),
    vector(3, 16),
    vector(4, 16),
    vector(5, 16),
    vector(3, 32),
    vector(2, 64),
    vector(2, 128),
];

pub(crate) fn product(shape: Shape, files: [File; 2]) -> Program {
    let mut program = Program::default();
    let [a, b] = files.map(|file| program.argument(file, shape));
    let product = program.value(shape, format!("G_MUL {a}, {b}"));
    program.result(shape, &product);
    program
}

/// A way to make a 64-bit factor from a 64-bit argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Factor {
    Whole,
    ZeroExtended,
    SignExtended,
    Masked(u64),
    ShiftedRight(u32),
    SignShiftedRight(u32),
    Constant(i64),
}

use Factor::*;

impl Factor {
    /// The factor, in each of `count` elements.
    fn build(self, program: &mut Program, file: File, count: u32) -> String {
        let (wide, narrow) = (vector(count, 64), vector(count, 32));
        let value = program.argument(file, wide);
        let mut splat = |element: i128| {
            let element = program.constant(64, element);
            let elements = vec![&*element; count as usize].join(", ");
            if count == 1 {
                element
            } else {
                program.value(wide, format!("G_BUILD_VECTOR {elements}"))
            }
        };
        let instruction = match self {
            Whole => return value,
            Constant(value) => return splat(value.into()),
            ZeroExtended => format!("G_ZEXT {}", program.value(narrow, format!("G_TRUNC {value}"))),
            SignExtended => format!("G_SEXT {}", program.value(narrow, format!("G_TRUNC {value}"))),
            Masked(mask) => format!("G_AND {value}, {}", splat(mask.into())),
            ShiftedRight(amount) => format!("G_LSHR {value}, {}", splat(amount.into())),
            SignShiftedRight(amount) => format!("G_ASHR {value}, {}", splat(amount.into())),
        };
        program.value(wide, instruction)
    }

    fn value(self, argument: &BigUint) -> BigInt {
        match self {
            Whole => signed(argument, 64),
            Constant(value) => value.into(),
            ZeroExtended => (argument & ones(32)).into(),
            SignExtended => signed(argument, 32),
            Masked(mask) => (argument & BigUint::from(mask)).into(),
            ShiftedRight(amount) => (argument >> amount).into(),
            SignShiftedRight(amount) => signed(argument, 64) >> amount,
        }
    }
}

const WITH_32_LEADING_ZEROS: [[Factor; 2]; 3] = [
    [ZeroExtended, ZeroExtended],
    [Masked(0xffff_ffff), ShiftedRight(32)],
    [ZeroExtended, Constant(0xffff_fffb)],
];
const WITH_33_SIGN_BITS: [[Factor; 2]; 4] = [
    [SignExtended, SignExtended],
    [SignShiftedRight(32), SignShiftedRight(32)],
    [SignExtended, ShiftedRight(33)],
    [SignExtended, Constant(-80)],
];
const ONE_BIT_TOO_WIDE: [[Factor; 2]; 5] = [
    [ZeroExtended, SignExtended],
    [SignShiftedRight(31), SignShiftedRight(31)],
    [Masked(0x1_ffff_ffff), ZeroExtended],
    [ShiftedRight(31), ShiftedRight(32)],
    [SignExtended, Constant(0x8000_0001)],
];

pub(crate) fn all_factors() -> impl Iterator<Item = [Factor; 2]> {
    let constants = [0, 1, -1, 80, 4096, 1 << 32, i64::MIN, 0x1234_5678_9abc_def1];
    let by_constants = constants.map(|constant| [Whole, Constant(constant)]);
    WITH_32_LEADING_ZEROS
        .into_iter()
        .chain(WITH_33_SIGN_BITS)
        .chain(ONE_BIT_TOO_WIDE)
        .chain(by_constants)
}

pub(crate) fn product_of(factors: [Factor; 2], files: [File; 2]) -> Program {
    products_of(factors, files, 1)
}

/// One multiply of `count` elements.
fn products_of(factors: [Factor; 2], files: [File; 2], count: u32) -> Program {
    let mut program = Program::default();
    let [a, b] = [0, 1].map(|n| factors[n].build(&mut program, files[n], count));
    let product = program.value(vector(count, 64), format!("G_MUL {a}, {b}"));
    program.result(vector(count, 64), &product);
    program
}

/// The opcodes of the multiplies that `program` is selected into, without their encodings.
fn multiplies(program: &Program, processor: &str) -> Vec<String> {
    let all = opcodes(&compile(&program.mir(), processor, "", Pass::InstructionSelect));
    let opcodes = all.iter().map(|opcode| opcode.replace("_e64", "").replace("_gfx11", ""));
    let mut opcodes: Vec<_> =
        opcodes.filter(|name| name.contains("MUL") || name.contains("MAD")).collect();
    opcodes.sort();
    opcodes
}

/// Checks `program` against `expected` on every processor, after legalization and after selection.
fn check_values(program: &Program, bits: u32, expected: impl Fn(&[BigUint; 2]) -> BigUint) {
    let stages = [Pass::Legalizer, Pass::InstructionSelect];
    let outputs = PROCESSORS
        .iter()
        .flat_map(|cpu| stages.map(|last| (compile(&program.mir(), cpu, "", last), cpu)));
    // Processors often agree, and one run of the same code is enough.
    for (output, processor) in outputs.collect::<std::collections::BTreeMap<_, _>>() {
        let routine = routine(&output, processor, "");
        for arguments in argument_pairs(bits) {
            let results = program.run(&routine, &arguments);
            assert_eq!(results, [expected(&arguments)], "{arguments:x?} on {processor}\n{output}");
        }
    }
}

fn check_products(shapes: &[Shape]) {
    for (&shape, files) in shapes.iter().flat_map(|shape| FILES.map(|files| (shape, files))) {
        check_values(&product(shape, files), shape.size(), |[a, b]| {
            let element = |at: u32| (((a >> at) * (b >> at)) & ones(shape.bits)) << at;
            (0..shape.count).map(|n| element(n * shape.bits)).sum()
        });
    }
}

#[test]
fn scalars_of_any_width_multiply_to_the_right_value() {
    check_products(&SCALARS);
}

#[test]
fn vectors_multiply_to_the_right_value() {
    check_products(&VECTORS);
}

#[test]
fn extended_and_constant_factors_multiply_to_the_right_value() {
    for (factors, files) in all_factors().flat_map(|factors| FILES.map(|files| (factors, files))) {
        check_values(&product_of(factors, files), 64, |[a, b]| {
            wrapped(factors[0].value(a) * factors[1].value(b), 64)
        });
    }
}

#[test]
fn the_arguments_tell_a_lost_carry_from_the_right_value() {
    let program = product(scalar(128), [Vgpr, Vgpr]);
    let right = compile(&program.mir(), "gfx900", "", Pass::Legalizer);
    let results = |mir: &str| {
        let routine = routine(mir, "gfx900", "");
        argument_pairs(128).iter().map(|pair| program.run(&routine, pair)).collect::<Vec<_>>()
    };
    let drop_carry = |line: &str| match line.split_once("G_ZEXT") {
        Some((result, _)) => format!("{result}G_CONSTANT i32 0\n"),
        None => format!("{line}\n"),
    };
    assert_ne!(results(&right.lines().map(drop_carry).collect::<String>()), results(&right));
}

#[test]
fn the_code_for_a_vector_of_bytes_grows_in_proportion_to_its_length() {
    let size = |count| {
        let mir = product(vector(count, 8), [Vgpr, Vgpr]).mir();
        opcodes(&compile(&mir, "gfx900", "", Pass::Legalizer)).len()
    };
    assert!(size(99) <= 10 * size(11), "{} against {}", size(99), size(11));
}

#[test]
fn gfx12_has_one_instruction_for_a_uniform_64_bit_multiply() {
    let known = WITH_32_LEADING_ZEROS.into_iter().chain(WITH_33_SIGN_BITS).chain(ONE_BIT_TOO_WIDE);
    for factors in known.chain([[Whole, Whole], [Whole, Constant(80)]]) {
        assert_eq!(
            multiplies(&product_of(factors, [Sgpr, Sgpr]), "gfx1200"),
            ["S_MUL_U64"],
            "{factors:?}"
        );
    }
}

#[test]
fn earlier_generations_expand_a_uniform_64_bit_multiply_on_the_scalar_unit() {
    for processor in PROCESSORS.into_iter().filter(|&processor| processor != "gfx1200") {
        let found = multiplies(&product(scalar(64), [Sgpr, Sgpr]), processor);
        assert_eq!(found, ["S_MUL_HI_U32", "S_MUL_I32", "S_MUL_I32", "S_MUL_I32"], "{processor}");
    }
}

#[test]
fn turning_the_feature_off_expands_the_multiply_on_gfx12_too() {
    let mir = product(scalar(64), [Sgpr, Sgpr]).mir();
    let output = compile(&mir, "gfx1200", "-scalar-mul-u64", Pass::InstructionSelect);
    assert_eq!((count(&output, "S_MUL_U64"), count(&output, "S_MUL_HI_U32")), (0, 1));
}

#[test]
fn a_divergent_64_bit_multiply_splits_into_32_bit_multiplies() {
    for (processor, files) in
        PROCESSORS.into_iter().flat_map(|cpu| [(cpu, [Vgpr, Vgpr]), (cpu, [Sgpr, Vgpr])])
    {
        let found = multiplies(&product(scalar(64), files), processor);
        let crossed = if processor == "gfx1100" { "V_MUL_LO_U32" } else { "V_MAD_U64_U32" };
        assert_eq!(found, ["V_MAD_U64_U32", crossed, crossed], "{processor}");
    }
}

#[test]
fn divergent_extended_factors_take_one_multiply_add() {
    let unsigned = WITH_32_LEADING_ZEROS.map(|factors| (factors, "V_MAD_U64_U32"));
    let signed = WITH_33_SIGN_BITS.map(|factors| (factors, "V_MAD_I64_I32"));
    for (factors, opcode) in unsigned.into_iter().chain(signed) {
        for processor in PROCESSORS {
            let found = multiplies(&product_of(factors, [Vgpr, Vgpr]), processor);
            assert_eq!(found, [opcode], "{factors:?} on {processor}");
        }
    }
}

#[test]
fn a_factor_one_bit_too_wide_takes_more_than_one_multiply() {
    for (factors, processor) in
        ONE_BIT_TOO_WIDE.into_iter().flat_map(|f| PROCESSORS.map(|cpu| (f, cpu)))
    {
        let found = multiplies(&product_of(factors, [Vgpr, Vgpr]), processor);
        assert!(found.len() > 1, "{factors:?} on {processor}: {found:?}");
    }
}

#[test]
fn a_vector_takes_the_multiplies_that_its_elements_would() {
    for (factors, files) in all_factors().flat_map(|factors| FILES.map(|files| (factors, files))) {
        let pair = products_of(factors, files, 2);
        for processor in ["gfx900", "gfx1200"] {
            let single = multiplies(&product_of(factors, files), processor);
            let twice: Vec<_> =
                single.iter().flat_map(|name| [name.clone(), name.clone()]).collect();
            assert_eq!(multiplies(&pair, processor), twice, "{factors:?} on {processor}");
        }
        check_values(&pair, 128, |[a, b]| {
            let element = |at: u32| {
                let [a, b] = [a, b].map(|argument| (argument >> at) & ones(64));
                wrapped(factors[0].value(&a) * factors[1].value(&b), 64) << at
            };
            element(0) + element(64)
        });
    }
}

#[test]
fn a_power_of_two_takes_no_multiply() {
    for (files, processor) in FILES.into_iter().flat_map(|files| PROCESSORS.map(|cpu| (files, cpu)))
    {
        for factor in [2, 4096, 1 << 32, i64::MIN] {
            let found = multiplies(&product_of([Whole, Constant(factor)], files), processor);
            assert_eq!(found, [""; 0], "{factor} on {processor}");
        }
    }
}

#[test]
fn a_kernel_s_factors_in_memory_that_it_has_not_written_stay_on_the_scalar_unit() {
    let found = |flags: &str| {
        let mut program = Program::default();
        let address = program.argument(Sgpr, scalar(64));
        let from = program.value("p1", format!("G_INTTOPTR {address}"));
        let a = program.value("s64", format!("G_LOAD {from} :: ({flags} load (s64), addrspace 1)"));
        let square = program.value("s64", format!("G_MUL {a}, {a}"));
        program.result(scalar(64), &square);
        multiplies(&program, "gfx1200") == ["S_MUL_U64"]
    };
    assert!(found(r#""amdgpu-noclobber""#) && found(r#""amdgpu-last-use" "amdgpu-noclobber""#));
    assert!(!found(r#""amdgpu-last-use""#) && !found(r#"volatile "amdgpu-noclobber""#));
}
