//! Puts emitted Rust through rustc, and runs programs on it.

use std::process::Command;

use crate::sandbox::{Run, Sandbox, rustc_with_runtime};

/// The crate `tables`, which has compiled without warnings.
pub(crate) struct Compiled(Sandbox);

impl Compiled {
    /// Each of `modules` includes what the command prints for its arguments and then `input`.
    pub(crate) fn new(modules: &[(&str, &[&str])], input: &[&str]) -> Self {
        let sandbox = Sandbox::new(&[]);
        let mut root = "//! Tables.\n#![no_std]\n#![warn(missing_docs)]\n".to_owned();
        for (module, args) in modules {
            let file = format!("{module}.rs");
            sandbox.run(&[args, input, &["-o", &file]].concat()).succeeds();
            root += &format!("/// A table.\npub mod {module} {{ include!({file:?}); }}\n");
        }
        sandbox.write("tables.rs", root);
        let compiled = Self(sandbox);
        compiled.rustc(&["tables.rs", "--crate-type=lib"]);
        compiled
    }

    /// The text that was emitted for `module`.
    pub(crate) fn text(&self, module: &str) -> String {
        self.0.read(&format!("{module}.rs"))
    }

    /// What the program with this source prints.
    pub(crate) fn run(&self, program: &str) -> String {
        self.0.write("program.rs", program);
        self.rustc(&["program.rs", "--extern=tables"]);
        Run::of(&mut Command::new(self.0.path("program"))).succeeds().to_owned()
    }

    fn rustc(&self, args: &[&str]) {
        let mut rustc = rustc_with_runtime();
        rustc.current_dir(self.0.path("")).args(["--edition=2024", "-Dwarnings", "-L."]);
        Run::of(rustc.args(args)).succeeds();
    }
}
