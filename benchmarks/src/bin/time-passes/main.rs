//! `time-passes PROCESSOR IN.mir RULE_COPIES` compiles a file as `amdgpu-backend` does, and tells
//! standard error the wall time and the CPU time of that, without those of reading it.

mod tables;

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use amdgpu_backend::{Module, Options};
use cpu_time::ProcessTime;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, processor, path, copies] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: time-passes PROCESSOR IN.mir RULE_COPIES".into());
    };
    let options = Options::new(processor, "")?.tables(tables::multiplied(copies.parse()?));
    let mut module = Module::parse(path, &fs::read_to_string(path)?)?;
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    module.compile(&options)?;
    eprintln!("{} {}", wall.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64());
    Ok(())
}
