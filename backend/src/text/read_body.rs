//! Reading a function body: blocks and instructions, a line at a time.

use amdgpu_tables::instructions::Opcode;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded};
use rustc_hash::FxHashMap;
use tblgen_runtime::Ty;

use super::names;
use super::tokens::{Cursor, Fault, Parsed, decimal, decimal_or_hex, opaque, word};
use super::words::{INST_FLAGS, meaning};
use crate::error::{Column, Location, Problem};
use crate::mir::{
    BlockId, Function, InstFlags, MemOperand, Named, NewInst, Operand, Origin, Position, RegFlags,
    Successor, VReg, VRegName,
};

/// What may follow the operands, besides `debug-location`.
const ANNOTATIONS: [&str; 8] = [
    "pre-instr-symbol",
    "post-instr-symbol",
    "heap-alloc-marker",
    "pcsections",
    "mmra",
    "cfi-type",
    "deactivation-symbol",
    "debug-instr-number",
];

/// A function that is being read, and what the names in its text stand for.
pub(super) struct Reader {
    pub(super) function: Function,
    pub(super) vregs: FxHashMap<VRegName, VReg>,
    pub(super) blocks: FxHashMap<u32, BlockId>,
    operands: Vec<Operand>,
    memory: Vec<MemOperand>,
}

impl Reader {
    pub(super) fn new(function: Function) -> Self {
        let (vregs, blocks) = Default::default();
        Self { function, vregs, blocks, operands: Vec::new(), memory: Vec::new() }
    }

    /// Reads `body`, which starts on line `first_line` of the file.
    pub(super) fn body(&mut self, body: &str, first_line: usize, problems: &mut Vec<Problem>) {
        let lines = || (first_line..).zip(body.lines());
        // Branches name blocks that come later.
        for number in lines().filter_map(|(_, line)| block_number(&mut Cursor::new(line))) {
            self.blocks.entry(number).or_insert_with(|| self.function.add_block(number));
        }
        let mut current = None;
        for (number, line) in lines() {
            if let Err(Fault { at, message }) = self.line(line, number, &mut current) {
                let column = Column::FromEnd(at.len());
                problems.push(Problem::new(Location { line: number, column }, message));
            }
        }
        self.infer_successors();
    }

    fn line<'a>(
        &mut self,
        line: &'a str,
        number: usize,
        current: &mut Option<BlockId>,
    ) -> Parsed<'a, ()> {
        let start = Cursor::new(line);
        let mut cursor = start;
        if cursor.is_done() {
            return Ok(());
        }
        if let Some(number) = block_number(&mut cursor) {
            let block = self.blocks[&number];
            if Some(block) <= *current {
                return Err(start.fault(format!("`bb.{number}` is defined twice")));
            }
            *current = Some(block);
            self.label(&mut cursor, block)?;
        } else {
            let block = current.ok_or_else(|| cursor.fault("expected a label such as `bb.0:`"))?;
            if cursor.eat(tag("successors:")).is_some() {
                self.successors(&mut cursor, block)?;
            } else if cursor.eat(tag("liveins:")).is_some() {
                self.live_ins(&mut cursor, block)?;
            } else {
                self.instruction(&mut cursor, block, number)?;
            }
        }
        match cursor.rest().chars().next() {
            None => Ok(()),
            Some('{') => Err(cursor.fault("bundles are not supported")),
            Some(_) => Err(cursor.fault("expected `,` or the end of the line")),
        }
    }

    fn label<'a>(&mut self, cursor: &mut Cursor<'a>, block: BlockId) -> Parsed<'a, ()> {
        let start = *cursor;
        let label = match plain_label(cursor) {
            Ok(label) => label.to_owned(),
            Err(fault) => {
                *cursor = Cursor::new("");
                quoted_label(start.rest()).ok_or(fault)?
            }
        };
        let label = (!label.is_empty()).then(|| self.function.symbols.intern(&label));
        let block = self.function.block_mut(block);
        (block.label, block.successors_inferred) = (label, true);
        Ok(())
    }

    fn successors<'a>(&mut self, cursor: &mut Cursor<'a>, from: BlockId) -> Parsed<'a, ()> {
        self.function.block_mut(from).successors_inferred = false;
        comma_separated(cursor, |cursor| {
            let block = self.block(cursor)?;
            let probability = cursor.eat(delimited(char('('), decimal_or_hex, char(')')));
            self.function.block_mut(from).successors.push(Successor { block, probability });
            Ok(())
        })
    }

    fn live_ins<'a>(&mut self, cursor: &mut Cursor<'a>, block: BlockId) -> Parsed<'a, ()> {
        comma_separated(cursor, |cursor| {
            let reg = self.physical_register(cursor)?;
            let mask = cursor.eat(preceded(char(':'), word));
            let mask = mask.map(|mask| self.function.symbols.intern(mask));
            self.function.block_mut(block).live_ins.push((reg, mask));
            Ok(())
        })
    }

    fn instruction<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        block: BlockId,
        line: usize,
    ) -> Parsed<'a, ()> {
        self.operands.clear();
        self.memory.clear();
        if Self::at_register(*cursor) {
            comma_separated(cursor, |cursor| {
                let def = self.register_operand(cursor, RegFlags::DEF)?;
                self.operands.push(def);
                Ok(())
            })?;
            cursor.expect_char('=')?;
        }
        let mut flags = InstFlags::empty();
        let name = loop {
            let start = *cursor;
            let word = cursor.expect(word, "an opcode")?;
            match meaning(&INST_FLAGS, word) {
                Some(flag) => flags |= flag,
                None if is_opcode(word) => break word,
                None => return Err(start.fault("expected an opcode")),
            }
        };
        let mut origin = Origin { line: line.try_into().unwrap_or(0), debug_location: None };
        let mut annotations = Vec::new();
        comma_separated(cursor, |cursor| {
            let first = cursor.clone().eat(word).unwrap_or("");
            if first == "debug-location" {
                cursor.eat(word);
                let location = cursor.expect(opaque, "a metadata node")?;
                origin.debug_location = Some(self.function.symbols.intern(location));
            } else if ANNOTATIONS.contains(&first) {
                annotations.push(cursor.expect(opaque, "an annotation")?);
            } else {
                let operand = self.operand(cursor)?;
                self.operands.push(operand);
            }
            Ok(())
        })?;
        if cursor.eat(tag("::")).is_some() {
            comma_separated(cursor, |cursor| {
                let access = self.memory_operand(cursor)?;
                self.memory.push(access);
                Ok(())
            })?;
        }
        let Self { function, operands, memory, .. } = self;
        let known = names::opcode(name).or_else(|| {
            let (stem, shape) = stem_and_shape(name)?;
            let end = operands.iter().rposition(|op| !op.is_implicit()).map_or(0, |last| last + 1);
            operands.insert(end, Operand::Intrinsic(Named::Known(stem)));
            Some(shape)
        });
        if let (Some(Opcode::G_LOAD | Opcode::G_STORE), [access]) = (known, &mut memory[..]) {
            // llc says of each half of a pointer passed on the stack that it is the whole pointer.
            let value = operands.first().and_then(|value| function.ty(value.whole_vreg()?));
            let is_half = |(half, whole): (Ty, Ty)| {
                half.is_scalar() && whole.is_pointer() && half.size() < whole.size()
            };
            if value.zip(access.ty).is_some_and(is_half) {
                access.ty = value;
            }
        }
        let opcode = function.symbols.named(known, name);
        let annotations =
            (!annotations.is_empty()).then(|| function.symbols.intern(&annotations.join(", ")));
        let inst = NewInst { opcode, operands, memory, flags, origin, annotations };
        function.insert(Position::End(block), inst);
        Ok(())
    }

    /// A reference such as `%bb.3` or `%bb.3.exit`.
    pub(super) fn block<'a>(&self, cursor: &mut Cursor<'a>) -> Parsed<'a, BlockId> {
        let start = *cursor;
        let reference = delimited(tag("%bb."), decimal, opt(preceded(char('.'), word)));
        let number: u32 = cursor.expect(reference, "a block such as `%bb.1`")?;
        let block = self.blocks.get(&number).copied();
        block.ok_or_else(|| start.fault(format!("there is no block `bb.{number}`")))
    }

    /// A block that lists no successors has those that it branches or falls through to.
    fn infer_successors(&mut self) {
        let function = &mut self.function;
        let mut listed_by = vec![None; function.block_count()];
        let mut blocks = function.blocks().peekable();
        while let Some(from) = blocks.next() {
            if !function.block(from).successors_inferred {
                continue;
            }
            let branches = function.insts(from).filter(|&inst| !function.is_phi(inst));
            let targets =
                branches.flat_map(|inst| function.inputs(inst)).filter_map(|op| op.block());
            let last = function.insts_backwards(from).find(|&inst| !function.is_debug(inst));
            let falls_through = !last.is_some_and(|inst| function.is_barrier(inst));
            let successors = targets
                .chain(blocks.peek().copied().filter(|_| falls_through))
                .filter(|to| listed_by[to.index()].replace(from) != Some(from))
                .map(|block| Successor { block, probability: None });
            function.block_mut(from).successors = successors.collect();
        }
    }
}

/// The two opcodes that `name` is put together from, if it is.
fn stem_and_shape(name: &str) -> Option<(Opcode, Opcode)> {
    name.rmatch_indices('_').find_map(|(at, _)| {
        let stem = Opcode::from_name(&name[..at]).filter(|stem| !stem.info().stem_of.is_empty())?;
        Some((stem, Opcode::from_name(&format!("{}{}", stem.info().stem_of, &name[at..]))?))
    })
}

/// Whether a line that starts with `word` would be an instruction with no results.
fn is_opcode(word: &str) -> bool {
    let mut cursor = Cursor::new(word);
    word.starts_with(|c: char| c.is_ascii_uppercase())
        || !Reader::at_register(cursor) && block_number(&mut cursor).is_none()
}

fn block_number(cursor: &mut Cursor<'_>) -> Option<u32> {
    cursor.eat(preceded(tag("bb."), decimal))
}

/// What stands between a block's number and its colon.
fn plain_label<'a>(cursor: &mut Cursor<'a>) -> Parsed<'a, &'a str> {
    let start = *cursor;
    cursor.eat(preceded(char('.'), opt(word)));
    if cursor.eat_char('(') {
        while cursor.eat(opaque).is_some() && cursor.eat_char(',') {}
        cursor.expect_char(')')?;
    }
    let label = cursor.since(start);
    cursor.expect_char(':')?;
    if cursor.is_done() { Ok(label) } else { Err(cursor.fault("expected the end of the line")) }
}

/// llc prints a name such as `bb.1.loop body` bare, but reads it only in this form.
fn quoted_label(text: &str) -> Option<String> {
    let text = text.strip_prefix('.')?.strip_suffix(':')?;
    let with_attributes = text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
    let (name, more) =
        with_attributes.map_or((text, String::new()), |(name, more)| (name, format!(", {more}")));
    let name = name.replace('\\', "\\5C").replace('"', "\\22");
    plain_label(&mut Cursor::new(&format!("(%ir-block.\"{name}\"{more}):"))).ok().map(str::to_owned)
}

/// Reads none or more items, up to the end of the line or `::`. A last comma is allowed.
fn comma_separated<'a>(
    cursor: &mut Cursor<'a>,
    mut item: impl FnMut(&mut Cursor<'a>) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    while !cursor.is_done() && !cursor.rest().starts_with("::") {
        item(cursor)?;
        if !cursor.eat_char(',') {
            break;
        }
    }
    Ok(())
}
