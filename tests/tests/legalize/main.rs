//! What the legalizer builds, where the simulator cannot judge it by its values.

mod float;
mod globals;
mod integer;
mod legality;
mod machine;
mod malformed;
mod memory;
mod resources;
mod steps;
mod values;

use amdgpu_backend::{Module, Options, Pass};

/// Those that these tests know the code of. The value tests take every processor from the tables.
const PROCESSORS: [&str; 7] =
    ["gfx900", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"];

/// A MIR document whose function `f` has the lines of `body`, after `bb.0:`.
fn function(body: &str) -> String {
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    let indented =
        |line: &str| format!("{}{line}\n", if line.starts_with("bb.") { "  " } else { "    " });
    format!("---\nname: f\nbody: |\n  bb.0:\n{}...\n", lines.map(indented).collect::<String>())
}

/// `mir` after the legalizer, or its error. `target` is a processor, or `processor:features`.
fn try_legalize(mir: &str, target: &str) -> Result<String, String> {
    let (processor, features) = target.split_once(':').unwrap_or((target, ""));
    let options = Options::new(processor, features).unwrap().stop_after(Pass::Legalizer);
    let mut module = Module::parse("in.mir", mir).unwrap_or_else(|error| panic!("{error}\n{mir}"));
    module.compile(&options).map(|()| module.to_string()).map_err(|error| error.to_string())
}

fn legalize(mir: &str, target: &str) -> String {
    try_legalize(mir, target).unwrap_or_else(|error| panic!("{error}\n{mir}"))
}

/// The instructions of every function in `mir`, a line each.
fn instructions(mir: &str) -> Vec<&str> {
    let bodies = mir.split("\nbody:").skip(1).filter_map(|rest| rest.split("\n...").next());
    let lines = bodies.flat_map(|body| body.lines().skip(1)).map(str::trim);
    let heads = ["bb.", "liveins:", "successors:"];
    lines
        .filter(|line| !line.is_empty() && !heads.iter().any(|head| line.starts_with(head)))
        .collect()
}
