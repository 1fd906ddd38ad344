//! LLVM 22's MIR files: YAML documents, the first of which may be an LLVM IR module and each of
//! the others a function.

mod attributes;
mod bulk;
mod document;
mod float;
mod globals;
mod ir_types;
mod names;
mod read_body;
mod read_operand;
#[cfg(test)]
mod tests;
mod tokens;
mod words;
mod write_body;
mod yaml;

use std::fmt;

pub(crate) use attributes::IrAttributes;
pub(crate) use document::{Document, flag};
pub(crate) use globals::GlobalOperand;
pub(crate) use ir_types::Types;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
pub(crate) use yaml::{Node, Value};

use self::bulk::Bulk;
use crate::error::Problem;

/// How many syntax errors one run reports.
const MAX_PROBLEMS: usize = 20;

/// How many functions are printed side by side before they are written out.
const BATCH: usize = 64;

pub(crate) struct File {
    /// The LLVM IR module, as text.
    pub(crate) ir: Option<String>,
    pub(crate) documents: Vec<Document>,
}

impl File {
    pub(crate) fn read(text: &str) -> Result<Self, Vec<Problem>> {
        // Problems are best told in the order, and with the context, of the whole file.
        Self::read_in_pieces(text).map_or_else(|| Self::read_piece(text, 0), Ok)
    }

    /// Reads the documents side by side, and gives up at any problem.
    fn read_in_pieces(text: &str) -> Option<Self> {
        let pieces = yaml::pieces(text);
        let read = |&(piece, lines_before)| {
            Self::read_as_printed(piece, lines_before)
                .or_else(|| Self::read_piece(piece, lines_before).ok())
        };
        let pieces: Vec<_> = pieces.par_iter().with_max_len(1).map(read).collect::<Option<_>>()?;
        let mut file = Self { ir: None, documents: Vec::with_capacity(pieces.len()) };
        for Self { ir, documents } in pieces {
            if ir.is_some() {
                (file.ir.is_none() && file.documents.is_empty()).then_some(())?;
                file.ir = ir;
            }
            file.documents.extend(documents);
        }
        let mut names = FxHashSet::default();
        file.documents.iter().all(|each| names.insert(each.function.name.clone())).then_some(file)
    }

    /// Reads one document, if it is a function that is laid out as llc prints them.
    fn read_as_printed(text: &str, lines_before: usize) -> Option<Self> {
        let (bulk, rest) = Bulk::split(text, lines_before)?;
        let mut nodes = yaml::Documents::new(&rest, lines_before);
        let envelope = nodes.next().ok()?.filter(|envelope| bulk.belongs_to(envelope))?;
        let mut problems = Vec::new();
        let documents = vec![Document::read(envelope, &bulk, &mut problems).ok()?];
        (problems.is_empty() && matches!(nodes.next(), Ok(None)))
            .then_some(Self { ir: None, documents })
    }

    fn read_piece(text: &str, lines_before: usize) -> Result<Self, Vec<Problem>> {
        let mut file = Self { ir: None, documents: Vec::new() };
        let (mut problems, mut names) = (Vec::new(), FxHashSet::default());
        let mut nodes = yaml::Documents::new(text, lines_before);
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
                match Document::read(node, &Bulk::default(), &mut problems) {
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
            ir.trim()
                .lines()
                .flat_map(|line| ["  ", line, "\n"])
                .try_for_each(|text| out.write_str(text))?;
            out.write_str("...\n")?;
        }
        self.documents.chunks(BATCH).try_for_each(|batch| {
            let texts: Vec<_> = batch.par_iter().with_max_len(1).map(Document::to_string).collect();
            texts.iter().try_for_each(|text| out.write_str(text))
        })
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
