//! Uses the tables that `build.rs` has written.

#[allow(dead_code, unreachable_pub)]
mod registers {
    include!(concat!(env!("OUT_DIR"), "/registers.rs"));
}
include!(concat!(env!("OUT_DIR"), "/ops.rs"));
const SLOWEST: u32 = include!(concat!(env!("OUT_DIR"), "/slowest.rs"));

use registers::{REGISTERS, SubRegIndex};

fn report() -> Option<String> {
    let high = REGISTERS.sub_register(REGISTERS.register_by_name("r2_r3")?, SubRegIndex::hi)?;
    let (high, op) = (REGISTERS.name(high), decode(0x0ca)?);
    Some(format!(
        "r2_r3 ends in {high}, 0x0ca is {op:?}, and no operation takes over {SLOWEST} cycles"
    ))
}

fn main() {
    println!("{}", report().expect("the tables have these rows"));
}

#[test]
fn the_tables_answer() {
    let expected = "r2_r3 ends in R3, 0x0ca is Mul, and no operation takes over 4 cycles";
    assert_eq!(report().as_deref(), Some(expected));
}
