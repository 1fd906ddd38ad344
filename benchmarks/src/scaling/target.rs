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

/// Writes the tests' target Wren to `folder`, with `count` more instructions and a rule for each.
/// The rules share a few root opcodes, which is the hard case for the check of overlaps.
pub(super) fn write(workspace: &Workspace, folder: &Path, count: usize) -> Result<()> {
    for entry in fs::read_dir(workspace.root.join("tests/targets/wren"))? {
        let entry = entry?;
        fs::copy(entry.path(), folder.join(entry.file_name()))?;
    }
    let rule = |n: usize| {
        let (operation, constant) = (OPERATIONS[n % OPERATIONS.len()], 1 + n / OPERATIONS.len());
        format!(
            "def FUSED{n} : Op<(outs Word:$dst), (ins Word:$a, Word:$b)>;\n\
             def Fuse{n} : Selection<(s16 ({operation} (G_SUB $a, $b), {constant})), (FUSED{n} $a, $b)>;\n"
        )
    };
    fs::write(folder.join("fused.td"), (0..count).map(rule).collect::<String>())?;
    Ok(fs::write(folder.join("target.toml"), MANIFEST)?)
}
