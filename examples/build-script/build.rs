//! Turns `td/cpu.td` into Rust in three ways.

use tblgen_rs::{Action, Build, Error, Job, Loader};

#[derive(serde::Deserialize)]
struct Op {
    cycles: u32,
}

fn main() -> Result<(), Error> {
    let build = Build::load(Loader::new().include_dir("td").define("MULTIPLY").file("td/cpu.td"))?;
    build.emit(Action::GenRegisterInfo, "registers.rs")?;
    build.emit(Job::template("td/ops.rs.hbs"), "ops.rs")?;
    let ops: Vec<Op> = build.records().deserialize_all("Op")?;
    build.write("slowest.rs", ops.iter().map(|op| op.cycles).max().unwrap_or(0).to_string())?;
    Ok(())
}
