//! Reading operands, types and memory operands.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, space0};
use nom::combinator::{map_opt, recognize, value, verify};
use nom::sequence::{delimited, preceded};
use num_bigint::BigInt;
use tblgen_runtime::rules::Predicate;
use tblgen_runtime::{RegId, Trait, Ty};

use super::read_body::Reader;
use super::tokens::{
    Cursor, Parsed, Token, decimal, decimal_or_hex, opaque, opaque_word, quoted, register_name,
    word,
};
use super::words::{FLOAT_FORMATS, MEM_DIRECTIONS, MEM_FLAGS, REG_FLAGS, meaning};
use super::{float, names};
use crate::mir::{
    Constraint, MemFlags, MemOperand, Named, Operand, Reg, RegFlags, RegOperand, VReg, VRegName,
};
use crate::target::{REGISTERS, pointer_type};

/// The widest value, in bits. It bounds the work that one short line can ask for.
const MAX_BITS: u32 = 65_535;

/// What starts with `%` and is not a register.
const NOT_REGISTERS: [&str; 8] = [
    "%bb.",
    "%subreg.",
    "%stack.",
    "%fixed-stack.",
    "%const.",
    "%jump-table.",
    "%ir.",
    "%ir-block.",
];

const ORDERINGS: [&str; 6] = ["unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];

impl Reader {
    pub(super) fn at_register(mut cursor: Cursor<'_>) -> bool {
        let rest = cursor.rest();
        match rest.as_bytes() {
            [b'$', ..] | [b'%', b'0'..=b'9', ..] => true,
            [b'%', ..] => !NOT_REGISTERS.iter().any(|prefix| rest.starts_with(prefix)),
            _ => cursor.eat(word).is_some_and(|w| w == "_" || meaning(&REG_FLAGS, w).is_some()),
        }
    }

    pub(super) fn operand<'a>(&mut self, cursor: &mut Cursor<'a>) -> Parsed<'a, Operand> {
        if Self::at_register(*cursor) {
            return self.register_operand(cursor, RegFlags::empty());
        }
        if cursor.rest().starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            let immediate = alt((decimal, decimal.map(u64::cast_signed)));
            return cursor.expect(immediate, "an immediate of 64 bits").map(Operand::Imm);
        }
        if cursor.rest().starts_with("%bb.") {
            return self.block(cursor).map(Operand::Block);
        }
        let symbols = &mut self.function.symbols;
        if let Some(name) = cursor.eat(preceded(tag("%subreg."), word)) {
            return Ok(Operand::SubRegIndex(symbols.named(REGISTERS.index_by_name(name), name)));
        }
        let mut after = *cursor;
        let keyword = after.eat(word).unwrap_or("");
        let operand = if let Some(width) = keyword.strip_prefix('i').and_then(|w| w.parse().ok()) {
            self.integer(&mut after, width)?
        } else if let Some(format) = meaning(&FLOAT_FORMATS, keyword) {
            let literal = take_while1(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c));
            let literal = map_opt(literal, |text| float::parse(format, text));
            let bits =
                after.expect(literal, &format!("a number that `{keyword}` holds exactly"))?;
            Operand::Float { format, bits }
        } else if keyword == "intrinsic" {
            let name = after.expect(parenthesized(preceded(char('@'), word)), "`(@llvm.NAME)`")?;
            Operand::Intrinsic(
                symbols
                    .named(names::opcode(name).filter(|id| id.info().has(Trait::Intrinsic)), name),
            )
        } else if keyword == "intpred" || keyword == "floatpred" {
            let by_name = if keyword == "intpred" { Predicate::int } else { Predicate::float };
            Operand::Predicate(after.expect(parenthesized(map_opt(word, by_name)), "a predicate")?)
        } else {
            return Ok(Operand::Text(symbols.intern(cursor.expect(opaque, "an operand")?)));
        };
        *cursor = after;
        Ok(operand)
    }

    fn integer<'a>(&mut self, cursor: &mut Cursor<'a>, width: u32) -> Parsed<'a, Operand> {
        if !(1..=MAX_BITS).contains(&width) {
            return Err(cursor.fault(format!("an integer has 1 to {MAX_BITS} bits, not {width}")));
        }
        let literal = |text: &str| match text {
            "true" => Some(BigInt::from(1)),
            "false" => Some(BigInt::ZERO),
            _ if text.len() > MAX_BITS as usize => None,
            _ => text.parse::<i64>().map(BigInt::from).or_else(|_| text.parse()).ok(),
        };
        let value = cursor.expect(map_opt(word, literal), "an integer")?;
        Ok(self.function.int_operand(width, &value))
    }

    pub(super) fn register_operand<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        mut flags: RegFlags,
    ) -> Parsed<'a, Operand> {
        while let Some(flag) = cursor.eat(map_opt(word, |word| meaning(&REG_FLAGS, word))) {
            flags |= flag;
        }
        let start = *cursor;
        let reg = if cursor.rest().starts_with('%') {
            Reg::Virtual(self.virtual_register(cursor)?)
        } else if cursor.eat_keyword("$noreg") || cursor.eat_keyword("_") {
            Reg::None
        } else {
            Reg::Physical(self.physical_register(cursor)?)
        };
        let sub_reg = cursor
            .eat(preceded(char('.'), word))
            .map(|name| self.function.symbols.named(REGISTERS.index_by_name(name), name));
        if sub_reg.is_some()
            && let Some(name) = start.clone().eat(recognize((char('%'), register_name)))
            && NOT_REGISTERS.iter().any(|prefix| prefix.strip_suffix('.') == Some(name))
        {
            return Err(start.fault(format!("`{name}.` does not start a register")));
        }
        if let Reg::Virtual(vreg) = reg
            && let Some(name) = cursor.eat(preceded((char(':'), space0), word))
        {
            self.constrain(vreg, name).map_err(|message| start.fault(message))?;
        }
        let mut tied_to = None;
        while cursor.eat_char('(') {
            match reg {
                _ if cursor.eat_keyword("tied-def") => {
                    tied_to = Some(cursor.expect(decimal, "the position of a result")?);
                }
                Reg::Virtual(vreg) => {
                    let ty = Self::ty(cursor)?;
                    if let Some(old) = self.function.ty(vreg).filter(|&old| old != ty) {
                        return Err(start.fault(format!("this register already has type {old}")));
                    }
                    self.function.set_ty(vreg, Some(ty));
                }
                _ => return Err(cursor.fault("only a virtual register has a type")),
            }
            cursor.expect_char(')')?;
        }
        Ok(Operand::Reg(RegOperand { reg, flags, sub_reg, tied_to }))
    }

    pub(super) fn virtual_register<'a>(&mut self, cursor: &mut Cursor<'a>) -> Parsed<'a, VReg> {
        let start = *cursor;
        let text = cursor.expect(preceded(char('%'), register_name), "a virtual register")?;
        let name = match text.parse::<u32>() {
            Ok(number) => VRegName::Number(number.into()),
            Err(_) if text.starts_with(|c: char| c.is_ascii_digit()) => {
                return Err(start.fault("expected a register number of 32 bits"));
            }
            Err(_) => VRegName::Word(self.function.symbols.intern(text)),
        };
        Ok(self.vreg_named(name))
    }

    pub(super) fn vreg_named(&mut self, name: VRegName) -> VReg {
        *self.vregs.entry(name).or_insert_with(|| self.function.add_vreg(name))
    }

    pub(super) fn physical_register<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
    ) -> Parsed<'a, Named<RegId>> {
        let name = cursor.expect(preceded(char('$'), register_name), "a register")?;
        Ok(self.function.symbols.named(names::register(name), name))
    }

    /// Gives `vreg` the class or bank called `name`. As in LLVM, a class hides a bank of its name.
    pub(super) fn constrain(&mut self, vreg: VReg, name: &str) -> Result<(), String> {
        let constraint = if name == "_" {
            Constraint::None
        } else if let Some(class) = names::class(name) {
            Constraint::Class(class)
        } else if let Some(bank) = REGISTERS.bank_by_name(name) {
            Constraint::Bank(bank)
        } else {
            Constraint::Unknown(self.function.symbols.intern(name))
        };
        if ![Constraint::None, constraint].contains(&self.function.constraint(vreg)) {
            return Err("this register already has another class or bank".to_owned());
        }
        self.function.set_constraint(vreg, constraint);
        Ok(())
    }

    fn ty<'a>(cursor: &mut Cursor<'a>) -> Parsed<'a, Ty> {
        let start = *cursor;
        if !cursor.eat_char('<') {
            return Self::element_type(cursor);
        }
        let count: u16 =
            cursor.expect(verify(decimal, |&count| count > 0), "a number of elements")?;
        cursor.expect_char('x')?;
        let element = Self::element_type(cursor)?;
        cursor.expect_char('>')?;
        if u64::from(count) * u64::from(element.size()) > MAX_BITS.into() {
            return Err(start.fault(format!("a value has at most {MAX_BITS} bits")));
        }
        Ok(Ty::vector(count, element))
    }

    fn element_type<'a>(cursor: &mut Cursor<'a>) -> Parsed<'a, Ty> {
        let start = *cursor;
        if cursor.eat_keyword("s0") {
            return Err(
                start.fault("`s0` is the type of convergence tokens, which are not supported")
            );
        }
        let size = verify(decimal, |size| (1..=MAX_BITS).contains(size));
        let scalar = preceded(char('s'), size).map(Ty::scalar);
        let pointer = preceded(char('p'), decimal).map(pointer_type);
        cursor.eat(alt((scalar, pointer))).ok_or_else(|| {
            cursor.fault(format!("expected a type such as `s32` or `p1`, of 1 to {MAX_BITS} bits"))
        })
    }

    pub(super) fn memory_operand<'a>(&mut self, cursor: &mut Cursor<'a>) -> Parsed<'a, MemOperand> {
        cursor.expect_char('(')?;
        let mut access = self.access_kind(cursor)?;
        access.ty = if cursor.eat_char('(') {
            let ty = if cursor.eat_keyword("s0") { Ty::scalar(0) } else { Self::ty(cursor)? };
            cursor.expect_char(')')?;
            Some(ty)
        } else if cursor.eat_keyword("unknown-size") {
            None
        } else {
            let bits = map_opt(decimal, |bytes: u16| bytes.checked_mul(8).map(u32::from));
            Some(Ty::scalar(cursor.expect(bits, "a type in brackets, or `unknown-size`")?))
        };
        if ["from", "into", "on"].iter().any(|keyword| cursor.eat_keyword(keyword)) {
            let start = *cursor;
            let _takes_argument = cursor.eat_keyword("call-entry") || cursor.eat_keyword("custom");
            cursor.expect(opaque_word, "an IR value")?;
            let base = Some(cursor.since(start)).filter(|&base| base != "unknown-address");
            access.base = base.map(|base| self.function.symbols.intern(base));
            if let Some(sign) = cursor.eat(alt((value(1, char('+')), value(-1, char('-'))))) {
                let signed = |size: i128| i64::try_from(size.checked_mul(sign)?).ok();
                access.offset = cursor.expect(map_opt(decimal, signed), "an offset")?;
            }
        }
        self.access_attributes(cursor, &mut access)?;
        cursor.expect_char(')')?;
        Ok(access)
    }

    /// What comes before the type: flags, direction, scope and orderings.
    fn access_kind<'a>(&mut self, cursor: &mut Cursor<'a>) -> Parsed<'a, MemOperand> {
        let mut access = MemOperand::default();
        let mut target_flags = Vec::new();
        let flag = |word| meaning(&MEM_FLAGS, word).or_else(|| meaning(&MEM_DIRECTIONS, word));
        loop {
            if let Some(flag) = cursor.eat(map_opt(word, flag)) {
                access.flags |= flag;
            } else if let Some(flag) = cursor.eat(quoted) {
                target_flags.push(flag);
            } else if access.flags.intersects(MemFlags::LOAD | MemFlags::STORE) {
                break;
            } else {
                return Err(cursor.fault("expected `load` or `store`"));
            }
        }
        let start = *cursor;
        cursor.eat((tag("syncscope"), parenthesized(quoted)));
        while cursor.eat(verify(word, |word: &str| ORDERINGS.contains(&word))).is_some() {}
        let mut intern =
            |text: &str| (!text.is_empty()).then(|| self.function.symbols.intern(text));
        access.atomic = intern(cursor.since(start));
        access.target_flags = intern(&target_flags.join(" "));
        Ok(access)
    }

    fn access_attributes<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        access: &mut MemOperand,
    ) -> Parsed<'a, ()> {
        let symbols = &mut self.function.symbols;
        let mut align =
            access.ty.map_or(1, |ty| u64::from(ty.size().div_ceil(8)).next_power_of_two());
        let mut aliasing = String::new();
        while cursor.eat_char(',') {
            if cursor.eat_keyword("align") || cursor.eat_keyword("basealign") {
                let power = verify(decimal, |bytes: &u64| bytes.is_power_of_two());
                align = cursor.expect(power, "a power of two")?;
            } else if cursor.eat_keyword("addrspace") {
                access.addr_space = cursor.expect(decimal_or_hex, "an address space")?;
            } else if cursor.eat(tag("!range")).is_some() {
                access.range = Some(symbols.intern(cursor.expect(opaque, "a metadata node")?));
            } else {
                let metadata = recognize((char('!'), opaque));
                let what = "`align`, `basealign`, `addrspace` or metadata";
                aliasing.extend([", ", cursor.expect(metadata, what)?]);
            }
        }
        access.base_align_log2 = align.ilog2() as u8;
        access.aliasing = (!aliasing.is_empty()).then(|| symbols.intern(&aliasing));
        Ok(())
    }
}

fn parenthesized<'a, T>(
    inner: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl FnMut(&'a str) -> Token<'a, T> {
    let mut parser = delimited((char('('), space0), inner, (space0, char(')')));
    move |input| parser.parse(input)
}
