//! Types and values in TableGen's own syntax.

use std::io::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::limits::Limit;
use crate::store::{ArgumentKey, InstanceId, Seq, Store, Term, Type, TypeKind, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;

/// A value that shares its parts can be far larger in print than in memory.
pub(super) type Printed = Result<(), Limit>;

pub(super) struct Printer<'a> {
    store: &'a Store,
    out: &'a mut Vec<u8>,
    /// The length of `out` at which to give up.
    end: usize,
    depth_left: usize,
    /// Where the long parts of the value stand in `out`, for when they come again.
    long_parts: FxHashMap<Val, Range<usize>>,
}

const LONG_BYTES: usize = 512;

/// `out` holds little but the record being printed, so the limit is on all of it.
pub(super) fn write_value(store: &Store, value: Val, out: &mut Vec<u8>) -> Printed {
    Printer::new(store, out, Limit::PrintedBytes.max(), Limit::EvaluationDepth.max()).value(value)
}

/// As much as `bytes` and `depth` allow, and whether that is all of it.
fn bounded_value(store: &Store, value: Val, bytes: usize, depth: usize) -> (String, bool) {
    let mut out = Vec::new();
    let whole =
        Printer::new(store, &mut out, bytes, depth).value(value).is_ok() && out.len() <= bytes;
    out.truncate(bytes);
    (String::from_utf8_lossy(&out).into_owned(), whole)
}

pub(crate) fn brief_value(store: &Store, value: Val) -> String {
    match bounded_value(store, value, 120, 120) {
        (text, true) => text,
        (text, false) => text + "...",
    }
}

/// For callers whose stack may be small.
pub(crate) fn whole_value(store: &Store, value: Val) -> String {
    const SAFE_DEPTH: usize = 64;
    let print = |depth| bounded_value(store, value, Limit::PrintedBytes.max(), depth);
    match print(SAFE_DEPTH) {
        (text, true) => text,
        (start, false) => {
            crate::limits::on_large_stack(|| print(Limit::EvaluationDepth.max()).0).unwrap_or(start)
        }
    }
}

pub(crate) fn type_name(store: &Store, ty: Type) -> String {
    let mut out = Vec::new();
    write_type(store, ty, &mut out);
    String::from_utf8_lossy(&out).into_owned()
}

pub(super) fn write_type(store: &Store, mut ty: Type, out: &mut Vec<u8>) {
    let mut lists = 0;
    while let Some(element) = store.types.element(ty) {
        out.extend_from_slice(b"list<");
        (ty, lists) = (element, lists + 1);
    }
    match store.types.kind(ty) {
        TypeKind::Unset | TypeKind::List(_) => out.push(b'?'),
        TypeKind::Bit => out.extend_from_slice(b"bit"),
        TypeKind::Int => out.extend_from_slice(b"int"),
        TypeKind::String => out.extend_from_slice(b"string"),
        TypeKind::Dag => out.extend_from_slice(b"dag"),
        TypeKind::Bits(width) => write_formatted(out, format_args!("bits<{width}>")),
        TypeKind::Record(classes) => {
            let names: Vec<_> =
                classes.iter().map(|&class| store.symbols.get(store.classes[class].name)).collect();
            match names[..] {
                [only] => out.extend_from_slice(only),
                _ => out.extend([b"{", &names.join(&b", "[..])[..], b"}"].concat()),
            }
        }
    }
    out.resize(out.len() + lists, b'>');
}

pub(super) fn write_formatted(out: &mut Vec<u8>, text: std::fmt::Arguments<'_>) {
    // Writing to memory cannot fail.
    let _ = out.write_fmt(text);
}

impl<'a> Printer<'a> {
    fn new(store: &'a Store, out: &'a mut Vec<u8>, end: usize, depth_left: usize) -> Self {
        Self { store, out, end, depth_left, long_parts: FxHashMap::default() }
    }

    /// Inlined, so that a literal is stored rather than copied.
    #[inline(always)]
    fn put(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    fn name(&mut self, name: Symbol) -> &mut Self {
        self.out.extend_from_slice(self.store.symbols.get(name));
        self
    }

    fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        self.put(itoa::Buffer::new().format(number.into()))
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> Printed,
    ) -> Printed {
        let mut items = items.into_iter();
        items.next().map_or(Ok(()), |first| each(self, first))?;
        items.try_for_each(|item| each(self.put(", "), item))
    }

    fn value(&mut self, value: Val) -> Printed {
        if self.out.len() > self.end {
            return Err(Limit::PrintedBytes);
        }
        let start = self.out.len();
        if let Some(earlier) = self.long_parts.get(&value) {
            let room = self.end - start;
            self.out.extend_from_within(earlier.start..earlier.end.min(earlier.start + room));
            return if earlier.len() > room { Err(Limit::PrintedBytes) } else { Ok(()) };
        }
        self.depth_left = self.depth_left.checked_sub(1).ok_or(Limit::EvaluationDepth)?;
        self.term(value)?;
        self.depth_left += 1;
        if self.out.len() - start >= LONG_BYTES {
            self.long_parts.insert(value, start..self.out.len());
        }
        Ok(())
    }

    fn then(&mut self, value: Val) -> Result<&mut Self, Limit> {
        self.value(value).map(|()| self)
    }

    fn term(&mut self, value: Val) -> Printed {
        let store = self.store;
        match store.term(value) {
            Term::Unset => self.put("?"),
            Term::Bit(bit) => self.put(if bit { "1" } else { "0" }),
            Term::Int(number) => self.number(number),
            Term::Str { text, code: false } => self.put("\"").name(text).put("\""),
            Term::Str { text, code: true } => self.put("[{").name(text).put("}]"),
            Term::Def(def) => self.name(store.defs[def].name),
            Term::Var { name, .. } | Term::AnonymousName(name) => self.name(name),
            Term::Word { width, value } => {
                let bits = (0..width).rev().map(|at| Val::bit(value >> at & 1 == 1));
                self.put("{ ").separated(bits, Self::value).map(|()| self.put(" }"))?
            }
            Term::Bits(bits, _) => self
                .put("{ ")
                .separated(store.items(bits).iter().rev().copied(), Self::value)
                .map(|()| self.put(" }"))?,
            Term::List(items, ..) => self
                .put("[")
                .separated(store.items(items).iter().copied(), Self::value)
                .map(|()| self.put("]"))?,
            Term::BitOf { of, index } => self.then(of)?.put("{").number(index).put("}"),
            Term::FieldOf { of, name } => self.then(of)?.put(".").name(name),
            Term::Binary(Operator::Element | Operator::Slice, a, b) => {
                self.then(a)?.put("[").then(b)?.put("]")
            }
            Term::Binary(Operator::Interval, a, b) => self.then(a)?.put("...").then(b)?,
            Term::Unary(operator, a) => return self.call(operator, store.type_of(value), &[a]),
            Term::Binary(operator, a, b) => {
                return self.call(operator, store.type_of(value), &[a, b]);
            }
            Term::Ternary(operator, a, b, c) => {
                return self.call(operator, store.type_of(value), &[a, b, c]);
            }
            Term::Query(operator, ty, a) => return self.call(operator, ty, &[a]),
            Term::Foldl(parts) => {
                return self.call(Operator::Foldl, store.type_of(value), store.items(parts));
            }
            Term::Cond(arms) => {
                let arm = |this: &mut Self, arm: &[Val]| this.then(arm[0])?.put(": ").value(arm[1]);
                self.put("!cond(")
                    .separated(store.items(arms).chunks(2), arm)
                    .map(|()| self.put(")"))?
            }
            Term::Dag(parts, ..) => return self.dag(parts),
            Term::Instance(instance, arguments) => return self.instance(instance, arguments),
        };
        Ok(())
    }

    fn call(&mut self, operator: Operator, ty: Type, operands: &[Val]) -> Printed {
        self.put(operator.name());
        if operator.needs_type() {
            write_type(self.store, ty, self.put("<").out);
            self.put(">");
        }
        self.put("(").separated(operands.iter().enumerate(), |this, (index, &operand)| {
            let is_variable = matches!(
                (operator, index),
                (Operator::Foreach | Operator::Filter, 0) | (Operator::Foldl, 2 | 3)
            );
            match operand.as_text().filter(|_| is_variable) {
                Some(name) => _ = this.name(name),
                None => this.value(operand)?,
            }
            Ok(())
        })?;
        self.put(")");
        Ok(())
    }

    fn dag(&mut self, parts: Seq) -> Printed {
        for (index, pair) in self.store.items(parts).chunks(2).enumerate() {
            self.put(["(", " ", ", "][index.min(2)]).value(pair[0])?;
            if let Some(name) = pair[1].as_text() {
                self.put(":$").name(name);
            }
        }
        self.put(")");
        Ok(())
    }

    fn instance(&mut self, instance: InstanceId, arguments: Seq) -> Printed {
        let store = self.store;
        let class = &store.classes[store.instances[instance].class];
        self.name(class.name).put("<").separated(
            store.items(arguments).chunks(2),
            |this, pair| {
                match ArgumentKey::decode(pair[0]) {
                    ArgumentKey { slot, by_name: true } => {
                        this.put("\"").name(class.parameters[slot].qualified).put("\"")
                    }
                    ArgumentKey { slot, .. } => this.number(slot as u32),
                };
                this.put(": ").value(pair[1])
            },
        )?;
        self.put(">");
        Ok(())
    }
}
