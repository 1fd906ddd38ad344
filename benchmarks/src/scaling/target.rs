//! A target with any number of rules.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::workspace::Workspace;

const MANIFEST: &str = r#"format = 1
name = "Wren"
sources = ["*.toml", "registers.td", "instructions.td", "*.td"]
output = "generated"
"#;

const OPERATIONS: [&str; 4] = ["G_SUB", "G_AND", "G_OR", "G_XOR"];

/// A way to give the tests' target Wren more instructions, each with a rule that selects it.
pub(super) struct Growth {
    pub(super) title: &'static str,
    /// The text of one more instruction and its rules.
    text: fn(usize) -> String,
}

pub(super) const GROWTHS: [Growth; 2] = [
    Growth { title: "rules that `generate` compiles, for more opcodes", text: intrinsic },
    // The hard case for the check of overlaps.
    Growth { title: "rules that `generate` compiles, for the same four opcodes", text: fused },
];

fn intrinsic(n: usize) -> String {
    format!(
        "def int_wren_op{n} : Intrinsic<[type0], [type0, type0], [IntrNoMem]>;
def : Signature<[int_wren_op{n}], [[s16]]>;
def Place{n} : BankRule {{ let Defs = [General]; let Uses = [General]; }}
def Banks{n} : BankRules {{ let Intrinsics = [int_wren_op{n}]; let Rules = [Place{n}]; }}
def Select{n} : Selection<(int_wren_op{n} $a, $b), (OP{n} $a, $b)>;
"
    )
}

fn fused(n: usize) -> String {
    let (operation, constant) = (OPERATIONS[n % OPERATIONS.len()], 1 + n / OPERATIONS.len());
    format!(
        "def Fuse{n} : Selection<(s16 ({operation} (G_SUB $a, $b), {constant})), (OP{n} $a, $b)>;\n"
    )
}

impl Growth {
    /// Writes Wren to `folder`, with `count` more instructions.
    pub(super) fn write(&self, workspace: &Workspace, folder: &Path, count: usize) -> Result<()> {
        for entry in fs::read_dir(workspace.root.join("tests/targets/wren"))? {
            let entry = entry?;
            fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
        let instruction = |n| {
            format!("def OP{n} : Op<(outs Word:$dst), (ins Word:$a, Word:$b)>;\n{}", (self.text)(n))
        };
        fs::write(folder.join("more.td"), (0..count).map(instruction).collect::<String>())?;
        Ok(fs::write(folder.join("target.toml"), MANIFEST)?)
    }
}
