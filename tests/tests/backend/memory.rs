//! Loads and stores that have to be split.

use amdgpu_backend::Pass;
use num_bigint::BigUint;
use pretty_assertions::assert_eq;

use crate::compile;
use crate::interpreter::Machine;
use crate::program::{File, Program, Shape, scalar, vector};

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

/// Calls `check` on every compiled form of every access, with an address that is no better aligned
/// than it says, and the bytes of a value. The machine's memory is that many zeros at that address.
fn for_each_access(
    build: fn(Shape, u64, File) -> Program,
    check: impl Fn(&Program, &mut Machine, u64, &[u8]),
) {
    let mut rng = fastrand::Rng::with_seed(1);
    let targets = [("gfx900", STRICT), ("gfx1200", STRICT), ("gfx1100", "")];
    for (shape, align) in SHAPES.into_iter().flat_map(|shape| [1, 2, 4].map(|align| (shape, align)))
    {
        for (file, (processor, features)) in
            [File::Sgpr, File::Vgpr].into_iter().flat_map(|f| targets.map(|t| (f, t)))
        {
            let program = build(shape, align, file);
            for last in [Pass::Legalizer, Pass::InstructionSelect] {
                let output = compile(&program.mir(), processor, features, last);
                let mut machine = Machine::new(&output);
                for (size, align) in machine.code.iter().filter_map(|inst| inst.access) {
                    assert!(
                        features != STRICT || align >= size.min(4),
                        "still unaligned:\n{output}"
                    );
                }
                // The first address makes the offsets of the pieces carry into its high half.
                for (address, fill) in
                    [((1 << 32) - align, Some(0xff)), (align * 5, Some(0x80)), (align * 3, None)]
                {
                    let bytes: Vec<_> =
                        (0..shape.size() / 8).map(|_| fill.unwrap_or(rng.u8(..))).collect();
                    machine.memory = (address..).zip(vec![0; bytes.len()]).collect();
                    check(&program, &mut machine, address, &bytes);
                }
            }
        }
    }
}

#[test]
fn an_unaligned_load_reads_its_own_bytes_in_order() {
    for_each_access(load, |program, machine, address, bytes| {
        // A load may be widened within the aligned dword that it ends in, which no page ends inside.
        let end = (address + bytes.len() as u64).next_multiple_of(4);
        machine.memory.extend((address..end).zip(bytes.iter().copied().chain([0xa5; 3])));
        let results = program.run(machine, &[address.into()]);
        assert_eq!(results, [BigUint::from_bytes_le(bytes)], "{}", program.mir());
    });
}

#[test]
fn an_unaligned_store_writes_its_own_bytes_in_order() {
    for_each_access(store, |program, machine, address, bytes| {
        program.run(machine, &[address.into(), BigUint::from_bytes_le(bytes)]);
        assert_eq!(
            machine.memory.values().copied().collect::<Vec<_>>(),
            bytes,
            "{}",
            program.mir()
        );
    });
}

#[test]
fn a_load_is_split_only_where_the_hardware_needs_it() {
    let loads = |align, features| {
        let mir = load(scalar(64), align, File::Vgpr).mir();
        Machine::new(&compile(&mir, "gfx900", features, Pass::Legalizer)).count("LOAD")
    };
    assert_eq!([loads(1, STRICT), loads(2, STRICT), loads(4, STRICT), loads(1, "")], [8, 4, 1, 1]);
}
