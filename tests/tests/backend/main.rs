//! The backend from text to text, on the committed tables.

mod laws;
mod listing;
mod llc;
mod matrix;
mod memory;
mod multiply;
mod pipeline;
mod program;
mod properties;
mod random_programs;
mod selection;
mod shapes;
mod text;
mod verify;

use amdgpu_backend::{Module, Options, Pass};
use amdgpu_sim::Routine;
use amdgpu_tables::meanings::MEANINGS;

/// Those that these tests know the code of. The value tests take every processor from the tables.
const PROCESSORS: [&str; 7] =
    ["gfx900", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"];

/// The output, and the error if there is one.
fn try_compile(mir: &str, processor: &str, features: &str, last: Pass) -> (String, Option<String>) {
    let options = Options::new(processor, features).unwrap().stop_after(last);
    let mut module = Module::parse("in.mir", mir).unwrap_or_else(|error| panic!("{error}\n{mir}"));
    let error = module.compile(&options).err().map(|error| error.to_string());
    if error.is_none() && last == Pass::InstructionSelect {
        let report = module.verify(&options);
        assert!(report.is_valid(), "{report}\n{module}");
    }
    (module.to_string(), error)
}

/// The first function of `mir`, ready for the simulator.
fn routine(mir: &str, processor: &str, features: &str) -> Routine {
    let (module, options) = (Module::parse("in.mir", mir), Options::new(processor, features));
    let (_, routine) = Routine::all(&module.unwrap(), &options.unwrap(), &MEANINGS).remove(0);
    routine.unwrap_or_else(|refusal| panic!("{refusal}\n{mir}"))
}

fn compile(mir: &str, processor: &str, features: &str, last: Pass) -> String {
    match try_compile(mir, processor, features, last) {
        (output, None) => output,
        (_, Some(error)) => panic!("{error}\n{mir}"),
    }
}
