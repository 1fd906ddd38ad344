//! LLVM 22's MIR files: YAML documents, the first of which may be an LLVM IR module and each of
//! the others a function.

mod attributes;
mod document;
mod float;
mod globals;
mod ir_types;
mod read_body;
mod read_operand;
mod tokens;
mod words;
mod write_body;
mod yaml;

use std::fmt;

pub(crate) use attributes::IrAttributes;
pub(crate) use document::{Document, flag};
pub(crate) use globals::GlobalOperand;
pub(crate) use ir_types::Types;
use rustc_hash::FxHashSet;
pub(crate) use yaml::{Node, Value};

use crate::error::Problem;

/// How many syntax errors one run reports.
const MAX_PROBLEMS: usize = 20;

pub(crate) struct File {
    /// The LLVM IR module, as text.
    pub(crate) ir: Option<String>,
    pub(crate) documents: Vec<Document>,
}

impl File {
    pub(crate) fn read(text: &str) -> Result<Self, Vec<Problem>> {
        let mut file = Self { ir: None, documents: Vec::new() };
        let (mut problems, mut names) = (Vec::new(), FxHashSet::default());
        let mut nodes = yaml::Documents::new(text);
        while problems.len() < MAX_PROBLEMS
            && let Some(node) = nodes.next().unwrap_or_else(|problem| {
                problems.push(problem);
                None
            })
        {
            let is_first = file.ir.is_none() && names.is_empty();
            if let Some(ir) = node.as_block_text().filter(|_| is_first) {
                file.ir = Some(ir.to_owned());
            } else if !node.is_blank() {
                if let Some(name) = node.get("name")
                    && let Some(text) = name.as_str()
                    && !names.insert(text.to_owned())
                {
                    problems
                        .push(Problem::new(name.location, format!("`{text}` is defined twice")));
                }
                match Document::read(node, &mut problems) {
                    Ok(document) => file.documents.push(document),
                    Err(problem) => problems.push(problem),
                }
            }
        }
        problems.truncate(MAX_PROBLEMS);
        if problems.is_empty() { Ok(file) } else { Err(problems) }
    }
}

impl fmt::Display for File {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ir) = &self.ir {
            // YAML takes the indentation of the whole text from its first line.
            out.write_str("--- |\n")?;
            ir.trim_start().lines().try_for_each(|line| writeln!(out, "  {line}"))?;
            out.write_str("...\n")?;
        }
        self.documents.iter().try_for_each(|document| document.fmt(out))
    }
}

/// The function whose first block starts with `body`.
#[cfg(test)]
pub(crate) fn function(body: &str) -> crate::mir::Function {
    let text = format!("name: f\nbody: |\n  bb.0:\n  {}", body.replace('\n', "\n  "));
    let f = File::read(&text).unwrap().documents.remove(0).function;
    crate::mir::verify(&f).unwrap();
    f
}
