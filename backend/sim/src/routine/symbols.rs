//! Where globals and stack objects are. The same name has the same address in every function.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::decode::Decoder;
use super::facts::metadata;
use crate::machine::layout;
use crate::refusal::Refusal;

/// The room that each global and each stack object has.
const OBJECT_BYTES: u64 = 1 << 16;

impl Decoder<'_> {
    /// The value of an operand such as `%stack.0` or `target-flags(amdgpu-rel32-lo) @table + 4`.
    pub(super) fn symbol(&mut self, text: &str) -> Result<u64, Refusal> {
        let unknown = || Refusal::unmodelled(format_args!("the operand `{text}`"));
        let flagged = text.strip_prefix("target-flags(amdgpu-").and_then(|t| t.split_once(") "));
        let (relocation, rest) = flagged.unwrap_or(("", text));
        let with_offset = [(" + ", 1), (" - ", -1)].into_iter().find_map(|(sign, factor)| {
            let (name, offset) = rest.rsplit_once(sign)?;
            Some((name, offset.parse::<i64>().ok()? * factor))
        });
        let (name, offset) = with_offset.unwrap_or((rest, 0));
        let base = if name.starts_with('@') { self.global(name) } else { self.stack_object(name) };
        let address = base.ok_or_else(unknown)?.wrapping_add_signed(offset);
        let (kind, half) = relocation.split_once('-').unwrap_or((relocation, ""));
        let value = match kind {
            "" | "abs32" | "abs64" => address,
            "rel32" | "rel64" => address.wrapping_sub(layout::CODE),
            "gotprel32" | "gotprel64" => {
                let entry = layout::OFFSET_TABLE + 8 * (FxBuildHasher.hash_one(rest) >> 40);
                self.offset_table.push((entry, address));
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

    fn global(&self, name: &str) -> Option<u64> {
        let start = format!("{name} = ");
        let line = self.ir.lines().find(|line| line.trim_start().starts_with(&start)).unwrap_or("");
        let before_type = line.split(" global ").next().unwrap_or(line);
        if !before_type.contains("addrspace(3)") && !before_type.contains("addrspace(2)") {
            return Some(layout::GLOBALS + OBJECT_BYTES * (FxBuildHasher.hash_one(name) >> 48));
        }
        match metadata(self.ir, line, "!absolute_symbol") {
            Some(range) => range.first().copied().map(u64::from),
            None if line.contains(" global [0 x ") => Some(self.static_lds_size()),
            None => None,
        }
    }

    /// Where the LDS whose size is given at launch starts.
    pub(super) fn static_lds_size(&self) -> u64 {
        let alignments = self.ir.lines().filter(|line| line.contains("addrspace(3) global [0 x "));
        let stated = |line: &str| line.split_once("align ")?.1.split(',').next()?.parse().ok();
        // No type asks for more than 16 bytes by itself.
        let align = alignments.map(|line| stated(line).unwrap_or(0u64).max(16)).max().unwrap_or(1);
        self.facts.info::<u64>("ldsSize").unwrap_or(0).next_multiple_of(align)
    }

    /// Each object is no more aligned than it asks to be.
    fn stack_object(&self, name: &str) -> Option<u64> {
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
        let fits = field(row, "size").unwrap_or(0).saturating_add(align) <= OBJECT_BYTES;
        (fits && layout::FRAME.contains(&address)).then_some(address)
    }
}
