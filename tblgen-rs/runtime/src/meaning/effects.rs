//! The primitives that one lane asks of the machine.

use alloc::vec::Vec;

use super::machine::garbage;
use super::program::Operation;
use super::{Bits, Fault, Machine, Primitive as P};

/// The most bytes that one lane copies or fills.
const MAX_BLOCK: u32 = 1 << 20;

pub(super) fn apply<'p>(
    operation: &'p Operation,
    args: &[&Bits],
    lane: u32,
    machine: &mut dyn Machine,
) -> Result<Bits, Fault<'p>> {
    let Operation { width, ref text, .. } = *operation;
    let space = |position: usize| operation.args[position].ty.address_space().unwrap_or_default();
    let last_space = || space(args.len() - 1);
    match (operation.primitive, args) {
        (P::LaneId, []) => return Ok(Bits::new(width, lane)),
        (P::LoadIf, [test, _]) if !holds(test)? => return Ok(garbage(machine, width)),
        (P::Load | P::LoadIf, [.., from]) => {
            let bytes = machine.load(lane, last_space(), address(from)?, width.div_ceil(8))?;
            return Ok(bytes.zext(width));
        }
        (P::StoreIf, [test, ..]) if !holds(test)? => {}
        (P::Store | P::StoreIf, [.., value, to]) => {
            let bytes = value.zext(value.width().next_multiple_of(8));
            machine.store(lane, last_space(), address(to)?, &bytes)?;
        }
        (P::CopyMemory, [to, from, size]) => {
            let mut bytes = Vec::new();
            for offset in 0..block_size(size)? {
                bytes.push(machine.load(lane, space(1), address(from)?.wrapping_add(offset), 1)?);
            }
            for (offset, byte) in (0..).zip(&bytes) {
                machine.store(lane, space(0), address(to)?.wrapping_add(offset), byte)?;
            }
        }
        (P::FillMemory, [to, byte, size]) => {
            for offset in 0..block_size(size)? {
                machine.store(lane, space(0), address(to)?.wrapping_add(offset), &byte.zext(8))?;
            }
        }
        (P::ReadState, []) => return Ok(machine.read_state(lane, text, width)?.zext(width)),
        (P::WriteState, [value]) => machine.write_state(lane, text, value)?,
        (P::Assume, [test]) if holds(test) == Ok(true) => {}
        (P::Assume, _) => return Err(Fault::Undefined(text)),
        _ => unreachable!("compiling checks the arguments"),
    }
    Ok(Bits::undefined(0))
}

fn defined(bits: &Bits, otherwise: &'static str) -> Result<u128, Fault<'static>> {
    if bits.is_defined() { Ok(bits.low()) } else { Err(Fault::Undefined(otherwise)) }
}

fn holds(test: &Bits) -> Result<bool, Fault<'static>> {
    Ok(defined(test, "an access depends on an undefined bit")? == 1)
}

fn address(pointer: &Bits) -> Result<u128, Fault<'static>> {
    defined(pointer, "an address has undefined bits")
}

fn block_size(size: &Bits) -> Result<u128, Fault<'static>> {
    if *size.value() > MAX_BLOCK.into() && size.is_defined() {
        return Err(Fault::Unsupported("copying or filling more than 1 MiB"));
    }
    defined(size, "a size has undefined bits")
}
