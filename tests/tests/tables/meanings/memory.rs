use pretty_assertions::assert_eq;
use tblgen_runtime::Ty;
use tblgen_runtime::meaning::{Fault, Machine};

use super::{Bits, Inst, inst, s, v};

const LOCAL: Ty = Ty::pointer(3, 32);

/// Four bytes of local memory, and three lanes of which `active` run.
struct Wave {
    active: u64,
    bytes: [u8; 4],
}

impl Wave {
    fn range(&mut self, space: u32, address: u128, size: u32) -> Result<&mut [u8], Fault<'static>> {
        assert_eq!(Some(space), LOCAL.address_space());
        let start = address as usize;
        self.bytes.get_mut(start..start + size as usize).ok_or(Fault::Undefined("out of bounds"))
    }
}

impl Machine for Wave {
    fn lane_count(&self) -> u32 {
        3
    }

    fn active_lanes(&self) -> u64 {
        self.active
    }

    fn load(&mut self, _: u32, space: u32, at: u128, bytes: u32) -> Result<Bits, Fault<'static>> {
        Ok(Bits::from_le_bytes(self.range(space, at, bytes)?))
    }

    fn store(&mut self, _: u32, space: u32, at: u128, value: &Bits) -> Result<(), Fault<'static>> {
        let range = self.range(space, at, value.width() / 8)?;
        range.copy_from_slice(&value.low().to_le_bytes()[..range.len()]);
        Ok(())
    }
}

/// What the first lane alone yields, and then what is left of the memory `0x8403_0201`.
fn run(inst: &Inst, numbers: &[i128]) -> String {
    let mut wave = Wave { active: 1, bytes: [1, 2, 3, 0x84] };
    let (program, inputs) = (inst.program(), inst.bits(numbers));
    let results = program.run(&mut wave, &inputs.chunks(1).collect::<Vec<_>>()).unwrap();
    let results: String = results.iter().map(|lanes| lanes[0].to_string() + " ").collect();
    format!("{results}{}", Bits::from_le_bytes(&wave.bytes))
}

#[test]
fn an_access_may_be_narrower_than_its_value() {
    let load = |name, ty, memory, at| run(&inst(name, &[ty], &[LOCAL]).access(memory), &[at]);
    assert_eq!(load("G_LOAD", s(24), s(16), 2), "0x??8403 0x84030201");
    assert_eq!(load("G_SEXTLOAD", s(24), s(16), 2), "0xff8403 0x84030201");
    assert_eq!(load("G_ZEXTLOAD", v(2, 12), v(2, 8), 2), "0x084003 0x84030201");
    let store = |memory| run(&inst("G_STORE", &[], &[s(32), LOCAL]).access(memory), &[-1, 1]);
    assert_eq!([store(s(16)), store(s(1))], ["0x84ffff01", "0x84030101"]);
    // Only the first byte is as a store of one bit would leave it.
    assert_eq!(load("G_SEXTLOAD", s(8), s(1), 0), "0xff 0x84030201");
    assert_eq!(load("G_SEXTLOAD", s(8), s(1), 2), "0x?? 0x84030201");
}

#[test]
fn an_indexed_access_moves_its_pointer_before_or_after() {
    let load = inst("G_INDEXED_LOAD", &[s(8), LOCAL], &[LOCAL, s(8)]).access(s(8));
    assert_eq!(run(&load.clone().imm(0), &[2, -1]), "0x03 0x00000001 0x84030201");
    assert_eq!(run(&load.imm(1), &[2, -1]), "0x02 0x00000001 0x84030201");
    let store = inst("G_INDEXED_STORE", &[LOCAL], &[s(8), LOCAL, s(8)]).access(s(8)).imm(1);
    assert_eq!(run(&store, &[9, 0, 1]), "0x00000001 0x84030901");
}

#[test]
fn blocks_are_moved_and_filled() {
    assert_eq!(
        run(&inst("G_MEMMOVE", &[], &[LOCAL, LOCAL, s(8)]).imm(0), &[1, 0, 3]),
        "0x03020101"
    );
    assert_eq!(run(&inst("G_MEMSET", &[], &[LOCAL, s(8), s(8)]).imm(0), &[1, 9, 2]), "0x84090901");
    assert_eq!(run(&inst("G_BZERO", &[], &[LOCAL, s(8)]).imm(0), &[99, 0]), "0x84030201");
}

#[test]
fn an_atomic_yields_the_old_value_and_stores_the_new() {
    for (name, operand, new) in [
        ("XCHG", 5, 5),
        ("SUB", 5, 0x7f),
        ("NAND", 5, 0xfb),
        ("MIN", 5, 0x84),
        ("UMIN", 5, 5),
        ("UINC_WRAP", 0x85, 0x85),
        ("UINC_WRAP", 0x84, 0),
        ("UDEC_WRAP", 0x84, 0x83),
        ("UDEC_WRAP", 5, 5),
        ("USUB_COND", 0x84, 0),
        ("USUB_COND", 0x85, 0x84),
        ("USUB_SAT", 0x85, 0),
    ] {
        let atomic = inst(&format!("G_ATOMICRMW_{name}"), &[s(8)], &[LOCAL, s(8)]).access(s(8));
        assert_eq!(run(&atomic, &[3, operand]), format!("0x84 {new:#04x}030201"), "{name}");
    }
    let add = inst("G_ATOMICRMW_FADD", &[v(2, 16)], &[LOCAL, v(2, 16)]).access(v(2, 16));
    assert_eq!(run(&add, &[0, 0x0001_0001]), "0x84030201 0x84020202");
    let swap = inst("G_ATOMIC_CMPXCHG_WITH_SUCCESS", &[s(8), s(1)], &[LOCAL, s(8), s(8)]);
    assert_eq!(run(&swap, &[0, 1, 9]), "0x01 0x1 0x84030209");
    assert_eq!(run(&swap, &[0, 2, 9]), "0x01 0x0 0x84030201");
}

#[test]
fn active_lanes_take_turns_at_an_atomic() {
    let mut wave = Wave { active: 0b101, bytes: [1, 0, 0, 0] };
    let add = inst("G_ATOMICRMW_ADD", &[s(8)], &[LOCAL, s(8)]).program();
    let old = add.run(&mut wave, &[&[Bits::new(32, 0_u8)], &[Bits::new(8, 10_u8)]]).unwrap();
    assert_eq!([old[0][0].low(), old[0][2].low(), wave.bytes[0].into()], [1, 11, 21]);

    let fault = add.run(&mut wave, &[&[Bits::undefined(32)], &[Bits::new(8, 1_u8)]]);
    assert_eq!(fault, Err(Fault::Undefined("an address has undefined bits")));
}

#[test]
fn readfirstlane_reads_the_lowest_active_lane() {
    let lanes = [10_u8, 11, 12].map(|n| Bits::new(32, n));
    let read = inst("llvm.amdgcn.readfirstlane", &[s(32)], &[s(32)]).program();
    let results = read.run(&mut Wave { active: 0b110, bytes: [0; 4] }, &[&lanes]).unwrap();
    assert_eq!(results, [[lanes[1].clone()]]);
}
