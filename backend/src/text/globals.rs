//! The variables, functions and aliases that the embedded LLVM IR declares.

use std::borrow::Cow;

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, space0};
use nom::combinator::recognize;
use rustc_hash::FxHashMap;

use super::attributes::global_name;
use super::ir_types::Types;
use super::tokens::{Cursor, decimal, opaque_word, word};
use crate::mir::Global;

/// The linkages other than `external`, which is the default.
const LINKAGES: [&str; 10] = [
    "private",
    "internal",
    "available_externally",
    "linkonce",
    "linkonce_odr",
    "weak",
    "weak_odr",
    "common",
    "appending",
    "extern_weak",
];

#[derive(Default)]
pub(crate) struct IrGlobals<'a>(FxHashMap<Cow<'a, str>, Global>);

/// A global as an operand: `@name`, or `@name + 4`.
pub(crate) struct GlobalOperand<'t> {
    /// Its `@name`, as written.
    pub(crate) spelling: &'t str,
    pub(crate) name: Cow<'t, str>,
    pub(crate) displacement: i64,
}

impl<'t> GlobalOperand<'t> {
    pub(crate) fn read(text: &'t str) -> Option<Self> {
        let mut cursor = Cursor::new(text);
        cursor.eat((tag("target-flags"), opaque_word));
        let start = cursor;
        let name = cursor.eat(global_name)?;
        let spelling = cursor.since(start);
        let sign = if cursor.eat_char('-') { -1 } else { i64::from(cursor.eat_char('+')) };
        let displacement = cursor.eat(decimal::<i64>).unwrap_or(0).checked_mul(sign)?;
        cursor.is_done().then_some(Self { spelling, name, displacement })
    }
}

impl<'a> IrGlobals<'a> {
    pub(super) fn new(lines: &[Cursor<'a>]) -> Self {
        let (mut types, mut addresses) = (Types::default(), FxHashMap::default());
        for &line in lines {
            types.define(line);
            addresses.extend(single_address(line));
        }
        let mut globals = FxHashMap::default();
        for mut cursor in lines.iter().copied() {
            if cursor.eat_keyword("define") || cursor.eat_keyword("declare") {
                if let Some((head, name)) = cursor.eat((take_till(|c| c == '@'), global_name)) {
                    globals.insert(name, linked(&head.split_whitespace().collect::<Vec<_>>()));
                }
            } else if let Some(name) = cursor.eat(global_name) {
                globals.insert(name, variable(cursor, &mut types, &addresses));
            }
        }
        Self(globals)
    }

    pub(crate) fn get(&self, name: &str) -> Option<Global> {
        self.0.get(name).copied()
    }
}

/// What the words at the start of a declaration say.
fn linked(words: &[&str]) -> Global {
    let any = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let is_local = any(&["dso_local", "private", "internal"])
        || (any(&["hidden", "protected"]) && !any(&["extern_weak"]));
    Global { is_preemptible: !is_local, is_external: !any(&LINKAGES), layout: None, address: None }
}

/// What follows the name of a variable or an alias.
fn variable<'a>(
    mut cursor: Cursor<'a>,
    types: &mut Types<'a>,
    addresses: &FxHashMap<&str, u64>,
) -> Global {
    let mut words = Vec::new();
    while let Some(word) = cursor.eat(opaque_word)
        && !["global", "constant", "alias", "ifunc"].contains(&word)
    {
        words.push(word);
    }
    let mut global = Global { layout: types.layout(cursor), ..linked(&words) };
    while cursor.eat(opaque_word).is_some() || cursor.eat_char(',') {
        if cursor.eat_keyword("align")
            && let Some(align) = cursor.eat(decimal::<u64>).filter(|n| n.is_power_of_two())
            && let Some(layout) = &mut global.layout
        {
            layout.align = align;
        } else if cursor.eat(tag("!absolute_symbol")).is_some() {
            let node = cursor.eat(recognize((char('!'), word)));
            global.address = node.and_then(|node| addresses.get(node).copied());
        }
    }
    global
}

/// The name and the address of a range that holds only one: `!0 = !{i32 8, i32 9}`.
fn single_address(mut line: Cursor<'_>) -> Option<(&str, u64)> {
    let name = line.eat(recognize((char('!'), word)))?;
    line.eat((char('='), space0, tag("!{")))?;
    let mut bound = |end| {
        let (_, _, bound) = line.eat((word, space0, decimal::<u64>))?;
        line.eat_char(end).then_some(bound)
    };
    let (start, end) = (bound(',')?, bound('}')?);
    (end.checked_sub(start) == Some(1)).then_some((name, start))
}
