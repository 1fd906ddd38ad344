//! The size and alignment of an LLVM IR type, under the target's data layout.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::recognize;
use nom::sequence::delimited;
use rustc_hash::FxHashMap;

use super::tokens::{Cursor, Token, decimal, opaque_word, quoted, word};
use crate::amdgpu::{MAX_INTEGER_ALIGN, size_of_target_type};
use crate::mir::Layout;
use crate::target::pointer_type;

/// How deep types may nest, and so also the end of one that contains itself.
const MAX_DEPTH: usize = 128;

/// The named types of a module.
#[derive(Default)]
pub(crate) struct Types<'a> {
    definitions: FxHashMap<&'a str, Cursor<'a>>,
    known: FxHashMap<&'a str, Option<Layout>>,
}

impl<'a> Types<'a> {
    pub(crate) fn of(ir: &'a str) -> Self {
        let mut types = Self::default();
        ir.lines().for_each(|line| types.define(Cursor::new(line)));
        types
    }

    /// The layout of the type with which `text` starts.
    pub(crate) fn layout_at(&mut self, text: &'a str) -> Option<Layout> {
        self.layout(Cursor::new(text))
    }

    /// Takes in `line` if it defines a type.
    pub(super) fn define(&mut self, mut line: Cursor<'a>) {
        if let Some(name) = line.eat(type_name)
            && line.eat_char('=')
            && line.eat_keyword("type")
        {
            self.definitions.insert(name, line);
        }
    }

    /// The layout of the type at `cursor`, unless it has none.
    pub(super) fn layout(&mut self, mut cursor: Cursor<'a>) -> Option<Layout> {
        self.any(&mut cursor, MAX_DEPTH)
    }

    fn any(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Option<Layout> {
        let depth = depth.checked_sub(1)?;
        if let Some(name) = cursor.eat(type_name) {
            if let Some(&layout) = self.known.get(name) {
                return layout;
            }
            let mut definition = *self.definitions.get(name)?;
            let layout = self.any(&mut definition, depth);
            self.known.insert(name, layout);
            layout
        } else if cursor.eat_char('[') {
            let (count, element) = (count(cursor)?, self.any(cursor, depth)?);
            let size = element.size.checked_mul(count)?;
            cursor.eat_char(']').then_some(Layout { size, ..element })
        } else if cursor.eat_char('{') {
            self.fields(cursor, depth, false)
        } else if cursor.eat_char('<') {
            let layout = if cursor.eat_char('{') {
                self.fields(cursor, depth, true)
            } else {
                padded(count(cursor)?.checked_mul(bits(cursor)?)?, u64::MAX)
            };
            layout.filter(|_| cursor.eat_char('>'))
        } else {
            let is_integer = cursor.rest().starts_with('i');
            padded(bits(cursor)?, if is_integer { MAX_INTEGER_ALIGN } else { u64::MAX })
        }
    }

    /// What follows the opening brace of a structure.
    fn fields(&mut self, cursor: &mut Cursor<'a>, depth: usize, packed: bool) -> Option<Layout> {
        let (mut end, mut align) = (0u64, 1);
        while !cursor.eat_char('}') {
            let field = self.any(cursor, depth)?;
            let field_align = if packed { 1 } else { field.align };
            end = end.checked_next_multiple_of(field_align)?.checked_add(field.size)?;
            align = align.max(field_align);
            cursor.eat_char(',');
        }
        Some(Layout { size: end.checked_next_multiple_of(align)?, align })
    }
}

/// A value is aligned to its size, rounded up to a power of two, or to `max_align` bytes.
fn padded(bits: u64, max_align: u64) -> Option<Layout> {
    let bytes = bits.div_ceil(8);
    let align = bytes.next_power_of_two().min(max_align);
    Some(Layout { size: bytes.checked_next_multiple_of(align)?, align })
}

/// The `N x` of an array or a vector.
fn count(cursor: &mut Cursor<'_>) -> Option<u64> {
    cursor.eat(decimal).filter(|_| cursor.eat_char('x'))
}

/// The width of a type that has no parts.
fn bits(cursor: &mut Cursor<'_>) -> Option<u64> {
    match cursor.eat(word)? {
        "half" | "bfloat" => Some(16),
        "float" => Some(32),
        "double" => Some(64),
        "x86_fp80" => Some(80),
        "fp128" | "ppc_fp128" => Some(128),
        "ptr" => Some(pointer_type(address_space(cursor).unwrap_or(0)).size().into()),
        "target" => size_of_target_type(cursor.eat(opaque_word)?),
        integer => integer.strip_prefix('i')?.parse().ok(),
    }
}

/// Passes an `addrspace(N)`, if one comes next.
fn address_space(cursor: &mut Cursor<'_>) -> Option<u32> {
    cursor.eat_keyword("addrspace").then(|| cursor.eat(delimited(char('('), decimal, char(')'))))?
}

fn type_name(input: &str) -> Token<'_, &str> {
    recognize((char('%'), alt((quoted, word)))).parse(input)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn layout(ty: &str) -> Option<(u64, u64)> {
        let mut types = Types::default();
        for line in
            ["%pair = type { i8, %\"a b\" }", "%\"a b\" = type [3 x i16]", "%r = type { %r }"]
        {
            types.define(Cursor::new(line));
        }
        types.layout(Cursor::new(ty)).map(|layout| (layout.size, layout.align))
    }

    #[test]
    fn types_are_padded_to_their_alignment() {
        for (ty, expected) in [
            ("i1", (1, 1)),
            ("i24", (4, 4)),
            ("i129", (24, 8)),
            ("<3 x float>", (16, 16)),
            ("<9 x i1>", (2, 2)),
            ("[5 x <2 x ptr addrspace(3)>]", (40, 8)),
            ("ptr addrspace(7)", (32, 32)),
            ("{ i8, double, half }", (24, 8)),
            ("<{ i8, double, half }>", (11, 1)),
            ("{}", (0, 1)),
            ("[0 x i64]", (0, 8)),
            ("[2 x %pair]", (16, 2)),
        ] {
            assert_eq!(layout(ty), Some(expected), "{ty}");
        }
    }

    #[test]
    fn a_type_without_a_finite_size_has_no_layout() {
        for ty in ["%r", "%missing", "opaque", "{ i8", "[18446744073709551615 x i32]"] {
            assert_eq!(layout(ty), None, "{ty}");
        }
    }
}
