//! Loads and stores that have to be split.

use amdgpu_backend::Pass;
use amdgpu_sim::{Trials, Verdict, compare};
use pretty_assertions::assert_eq;

use crate::listing::{count, instructions};
use crate::program::{File, Program, Shape, scalar, vector};
use crate::{compile, routine};

pub(crate) const STRICT: &str = "-unaligned-access-mode";

pub(crate) const SHAPES: [Shape; 11] = [
    scalar(16),
    scalar(24),
    scalar(32),
    scalar(48),
    scalar(64),
    scalar(96),
    scalar(256),
    vector(4, 8),
    vector(3, 16),
    vector(2, 32),
    vector(5, 32),
];

fn pointer(program: &mut Program, file: File) -> String {
    let address = program.argument(file, scalar(64));
    program.value("p1", format!("G_INTTOPTR {address}"))
}

pub(crate) fn load(shape: Shape, align: u64, file: File) -> Program {
    let mut program = Program::default();
    let from = pointer(&mut program, file);
    let access = format!("(invariant load ({shape}), align {align}, addrspace 1)");
    let value = program.value(shape, format!("G_LOAD {from} :: {access}"));
    program.result(shape, &value);
    program
}

pub(crate) fn store(shape: Shape, align: u64, file: File) -> Program {
    let mut program = Program::default();
    let (to, value) = (pointer(&mut program, file), program.argument(file, shape));
    program
        .effect(format!("G_STORE {value}, {to} :: (store ({shape}), align {align}, addrspace 1)"));
    program
}

/// Every compiled form of every access must move the same bytes, and be aligned where it has to be.
fn check_accesses(build: fn(Shape, u64, File) -> Program) {
    let targets = [("gfx900", STRICT), ("gfx1200", STRICT), ("gfx1100", "")];
    for (shape, align) in SHAPES.into_iter().flat_map(|shape| [1, 2, 4].map(|align| (shape, align)))
    {
        for (file, (processor, features)) in
            [File::Sgpr, File::Vgpr].into_iter().flat_map(|f| targets.map(|t| (f, t)))
        {
            let mir = build(shape, align, file).mir();
            let original = routine(&mir, processor, features);
            for last in [Pass::Legalizer, Pass::InstructionSelect] {
                let output = compile(&mir, processor, features, last);
                for access in instructions(&output).iter().flat_map(|inst| &inst.accesses) {
                    let needed = u64::from(access.ty.unwrap().size() / 8).min(4);
                    assert!(
                        features != STRICT || access.align >= needed,
                        "still unaligned:\n{output}"
                    );
                }
                let verdict = compare(
                    &original,
                    &routine(&output, processor, features),
                    Trials::new(1, align),
                );
                assert!(matches!(verdict, Verdict::Agree(_)), "{verdict}\n{output}");
            }
        }
    }
}

#[test]
fn an_unaligned_load_reads_its_own_bytes_in_order() {
    check_accesses(load);
}

#[test]
fn an_unaligned_store_writes_its_own_bytes_in_order() {
    check_accesses(store);
}

#[test]
fn a_load_is_split_only_where_the_hardware_needs_it() {
    let loads = |align, features| {
        let mir = load(scalar(64), align, File::Vgpr).mir();
        count(&compile(&mir, "gfx900", features, Pass::Legalizer), "LOAD")
    };
    assert_eq!([loads(1, STRICT), loads(2, STRICT), loads(4, STRICT), loads(1, "")], [8, 4, 1, 1]);
}
