//! Where globals and stack objects are. The same name has the same address in every function.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use amdgpu_backend::view::{Inst, Operand};
use rustc_hash::FxBuildHasher;

use super::decode::Decoder;
use super::facts::{Facts, metadata};
use crate::ir::Variable;
use crate::machine::layout;
use crate::refusal::Refusal;

/// The room that each stack object has, and each global that is no variable.
const OBJECT_BYTES: u64 = 1 << 16;

/// The address spaces of GDS and LDS.
const SHARES: [u32; 2] = [2, 3];

/// The places of what a function names.
#[derive(Default)]
pub(crate) struct Symbols {
    /// The entries of the global offset table: where each is, and what it holds.
    pub(crate) offset_table: Vec<(u64, u64)>,
    /// The variables in global memory, by name.
    pub(crate) globals: BTreeMap<String, u64>,
    pub(crate) stack_objects: Vec<Range<u64>>,
    /// The LDS variables whose addresses the module leaves open, by name.
    pub(crate) placed: BTreeMap<String, u64>,
    /// Where the LDS whose size is given at launch starts.
    pub(crate) lds_size: u64,
}

impl Symbols {
    /// Lays out LDS. Only a function that is entered from outside may add variables to it.
    pub(super) fn new(blocks: &[Vec<Inst>], facts: &Facts, ir: &str) -> Self {
        let mut symbols = Self { lds_size: facts.info("ldsSize").unwrap_or(0), ..Self::default() };
        let mut dynamic_align = facts.info("dynLDSAlign").unwrap_or(1).max(1);
        for operand in blocks.iter().flatten().flat_map(|inst| &inst.inputs) {
            let Operand::Text(text) = operand else { continue };
            let name = parts(text).1;
            let Some(variable) = Variable::find(ir, name).filter(|own| own.space == 3) else {
                continue;
            };
            if let Some(address) = fixed_address(ir, &variable) {
                symbols.lds_size = symbols.lds_size.max(address.saturating_add(variable.size));
            } else if variable.size == 0 {
                dynamic_align = variable.align.max(dynamic_align);
            } else if facts.info("isEntryFunction") == Some(true)
                && !symbols.placed.contains_key(name)
            {
                let address =
                    symbols.lds_size.min(u32::MAX.into()).next_multiple_of(variable.align);
                symbols.placed.insert(name.to_owned(), address);
                symbols.lds_size = address.saturating_add(variable.size);
            }
        }
        symbols.lds_size = symbols.lds_size.min(u32::MAX.into()).next_multiple_of(dynamic_align);
        symbols
    }
}

fn fixed_address(ir: &str, variable: &Variable<'_>) -> Option<u64> {
    metadata(ir, variable.line, "!absolute_symbol")?.first().copied().map(u64::from)
}

/// The relocation, the name and the offset of an operand.
fn parts(text: &str) -> (&str, &str, i64) {
    let flagged = text.strip_prefix("target-flags(amdgpu-").and_then(|t| t.split_once(") "));
    let (relocation, rest) = flagged.unwrap_or(("", text));
    let with_offset = [(" + ", 1), (" - ", -1)].into_iter().find_map(|(sign, factor)| {
        let (name, offset) = rest.rsplit_once(sign)?;
        Some((name, offset.parse::<i64>().ok()?.wrapping_mul(factor)))
    });
    let (name, offset) = with_offset.unwrap_or((rest, 0));
    (relocation, name, offset)
}

impl Decoder<'_> {
    /// The value of an operand such as `%stack.0` or `target-flags(amdgpu-rel32-lo) @table + 4`.
    pub(super) fn symbol(&mut self, text: &str) -> Result<u64, Refusal> {
        let unknown = || Refusal::unmodelled(format_args!("the operand `{text}`"));
        let (relocation, name, offset) = parts(text);
        let base = if name.starts_with('@') { self.global(name) } else { self.stack_object(name) };
        let address = base.ok_or_else(unknown)?.wrapping_add_signed(offset);
        let (kind, half) = relocation.split_once('-').unwrap_or((relocation, ""));
        let value = match kind {
            "" | "abs32" | "abs64" => address,
            "rel32" | "rel64" => address.wrapping_sub(layout::CODE),
            "gotprel32" | "gotprel64" => {
                let entry =
                    layout::OFFSET_TABLE + 8 * (FxBuildHasher.hash_one((name, offset)) >> 40);
                self.symbols.offset_table.push((entry, address));
                entry.wrapping_sub(layout::CODE)
            }
            _ => return Err(unknown()),
        };
        Ok(match half {
            "lo" => value & u64::from(u32::MAX),
            "hi" => value >> 32,
            _ => value,
        })
    }

    fn global(&mut self, name: &str) -> Option<u64> {
        let Some(variable) = Variable::find(self.ir, name) else {
            return Some(layout::FUNCTIONS + OBJECT_BYTES * (FxBuildHasher.hash_one(name) >> 48));
        };
        if !SHARES.contains(&variable.space) {
            let address = layout::VARIABLES + layout::VARIABLE_BYTES * variable.number;
            self.symbols.globals.insert(name.to_owned(), address);
            return Some(address);
        }
        let dynamic = (variable.size == 0).then_some(self.symbols.lds_size);
        fixed_address(self.ir, &variable).or(dynamic).or(self.symbols.placed.get(name).copied())
    }

    /// Each object is no more aligned than it asks to be.
    fn stack_object(&mut self, name: &str) -> Option<u64> {
        let (kind, rest) = name.strip_prefix('%')?.split_once('.')?;
        let id: u64 = rest.split('.').next()?.parse().ok()?;
        let (list, slot) = match kind {
            "stack" => ("stack", 2 * id),
            "fixed-stack" => ("fixedStack", 2 * id + 1),
            _ => return None,
        };
        let field = |row: u64, key| self.facts.get::<u64>(&format!("{list}.{row}.{key}"));
        let (row, _) = (0..).map_while(|row| Some((row, field(row, "id")?))).find(|r| r.1 == id)?;
        let align = field(row, "alignment").unwrap_or(1);
        let address = layout::FRAME.start + slot.checked_mul(OBJECT_BYTES)? + align % OBJECT_BYTES;
        let size = field(row, "size").unwrap_or(0);
        if size.saturating_add(align) > OBJECT_BYTES || !layout::FRAME.contains(&address) {
            return None;
        }
        self.symbols.stack_objects.push(address..address + size);
        Some(address)
    }
}
