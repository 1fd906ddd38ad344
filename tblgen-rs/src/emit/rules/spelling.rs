//! How the runtime's values are written in Rust, and what a file must import to write them so.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::Record;
use tblgen_runtime::rules::{self as rt, Build, Pattern, Rule, Test};
use tblgen_runtime::{FeatureId, OpcodeId, RegBankId, RegClassId, RegId, Ty};

use crate::emit::{Case, Expr};
use crate::model::Target;

/// The name of the `static` that holds the record called `name`.
pub(super) fn static_name(name: &str) -> String {
    Case::Shouty.ident(name)
}

/// Writes the values of one file.
pub(super) struct Speller<'a, 'r> {
    pub(super) target: &'a Target<'r>,
    module: &'static str,
    /// By the module that they come from.
    imports: FxHashMap<&'static str, FxHashSet<String>>,
    /// What [`Self::item`] has answered.
    paths: FxHashMap<(&'static str, &'r str), String>,
    /// The records in other modules that the file refers to.
    pub(super) mentioned: BTreeSet<&'r str>,
}

impl<'a, 'r> Speller<'a, 'r> {
    pub(super) fn new(target: &'a Target<'r>, module: &'static str) -> Self {
        let (imports, paths, mentioned) = Default::default();
        Self { target, module, imports, paths, mentioned }
    }

    /// The `use` lines for everything written so far, the runtime's first.
    pub(super) fn imports(&self) -> String {
        let of_module = |(from, names): (_, &FxHashSet<String>)| {
            names.iter().map(|name| format!("{from}::{name}")).collect::<Vec<_>>()
        };
        let imports: BTreeSet<_> = self.imports.iter().flat_map(of_module).collect();
        let mut text = String::new();
        for origin in ["tblgen_runtime::", "super::"] {
            let paths = imports.iter().filter(|path| path.starts_with(origin));
            for (position, path) in paths.enumerate() {
                let gap = if position == 0 { "\n" } else { "" };
                _ = write!(text, "{gap}\nuse {path};");
            }
        }
        text
    }

    /// `path`, whose first part is a type at the runtime's root.
    pub(super) fn runtime(&mut self, path: impl Display) -> String {
        self.import("tblgen_runtime", path)
    }

    /// `path`, whose first part is a type in the runtime's `rules`.
    pub(super) fn rules(&mut self, path: impl Display) -> String {
        self.import("tblgen_runtime::rules", path)
    }

    /// `value`, a variant without fields of the enum `of` in the runtime's `rules`.
    pub(super) fn variant(&mut self, of: &str, value: impl Debug) -> Expr {
        Expr::atom(self.rules(format_args!("{of}::{value:?}")))
    }

    /// The constructor of the variant `name` of `Pattern` or `Expr`, after `prefix`.
    fn node(&mut self, prefix: &str, of: &str, name: &str) -> String {
        let from = match (of, name) {
            ("Pattern", "Any" | "Bind" | "Inst" | "Is" | "Operand") => {
                "tblgen_runtime::rules::Pattern"
            }
            ("Expr", "Block" | "Call" | "Int" | "Let" | "Op" | "Type" | "Var") => {
                "tblgen_runtime::rules::Expr"
            }
            _ => return self.rules(format_args!("{prefix}{of}::{name}")),
        };
        // These are the commonest, and nothing else has their names.
        self.import(from, format_args!("{prefix}{name}"))
    }

    fn import(&mut self, from: &'static str, path: impl Display) -> String {
        let mut text = String::with_capacity(48);
        _ = write!(text, "{path}");
        let first = text.trim_start_matches('&');
        let first = &first[..first.bytes().position(|byte| byte == b':').unwrap_or(first.len())];
        if from.strip_prefix("super::") != Some(self.module) {
            let names = self.imports.entry(from).or_default();
            if !names.contains(first) {
                names.insert(first.to_owned());
            }
        }
        text
    }

    fn id(&mut self, from: &'static str, owner: &str, name: &str) -> Expr {
        Expr::owned(self.import(from, format_args!("{owner}::{}.id()", Case::Verbatim.ident(name))))
    }

    /// The path of the item for the record `name`, which `module` holds.
    pub(super) fn item(&mut self, module: &'static str, name: &'r str) -> String {
        if let Some(path) = self.paths.get(&(module, name)) {
            return path.clone();
        }
        self.mentioned.insert(name);
        let path = match module == self.module {
            true => static_name(name),
            false => self.import("super", format_args!("{module}::{}", static_name(name))),
        };
        self.paths.entry((module, name)).or_insert(path).clone()
    }

    /// The comment over the item for `record`.
    pub(super) fn origin(&self, record: Record<'_>) -> String {
        format!("{}, from {}", record.name(), self.target.file_of(record))
    }

    pub(super) fn opcode(&mut self, opcode: OpcodeId) -> Expr {
        self.id(
            "super::instructions",
            "Opcode",
            self.target.instructions.rows[opcode.index()].0.name(),
        )
    }

    pub(super) fn feature(&mut self, feature: FeatureId) -> Expr {
        let record = self.target.subtargets.features[feature.index()].record;
        self.id("super::features", "Feature", record.name())
    }

    pub(super) fn register(&mut self, register: RegId) -> Expr {
        let name = &self.target.registers.registers[usize::from(register.position())].name;
        self.id("super::registers", "Reg", name)
    }

    pub(super) fn class(&mut self, class: RegClassId) -> Expr {
        self.id("super::registers", "RegClass", &self.target.registers.classes[class.index()].name)
    }

    pub(super) fn bank(&mut self, bank: RegBankId) -> Expr {
        self.id(
            "super::registers",
            "RegBank",
            self.target.registers.banks[bank.index()].record.name(),
        )
    }

    pub(super) fn slice<T: Copy>(
        &mut self,
        items: &[T],
        mut spell: impl FnMut(&mut Self, T) -> Expr,
    ) -> Expr {
        Expr::slice(items.iter().map(|&item| spell(self, item)))
    }

    /// The operands of a pattern or an expression, several to a line.
    fn operands<T: Copy>(&mut self, items: &[T], spell: fn(&mut Self, T) -> Expr) -> Expr {
        Expr::packed_slice(items.iter().map(|&item| spell(self, item)))
    }

    /// `row.setter(&[..])`, unless there are no items.
    pub(super) fn set<T: Copy>(
        &mut self,
        row: Expr,
        setter: &str,
        items: &[T],
        spell: impl FnMut(&mut Self, T) -> Expr,
    ) -> Expr {
        row.method_if(!items.is_empty(), setter, [self.slice(items, spell)])
    }

    pub(super) fn ty(&mut self, ty: Ty) -> Expr {
        let (constructor, args) = match ty.address_space() {
            _ if ty.is_vector() => {
                ("Ty::vector", vec![Expr::atom(ty.element_count()), self.ty(ty.element())])
            }
            Some(space) => ("Ty::pointer", vec![Expr::atom(space), Expr::atom(ty.size())]),
            None => ("Ty::scalar", vec![Expr::atom(ty.size())]),
        };
        Expr::call(self.runtime(constructor), args)
    }

    pub(super) fn test(&mut self, test: Test<'r>) -> Expr {
        let (variant, arg) = match test {
            Test::Type(ty) => ("Test::Type", self.ty(ty)),
            Test::Set(set) => ("Test::Set", self.shared(set.name)),
            Test::Bank(bank) => ("Test::Bank", self.bank(bank)),
            _ => unreachable!("the model makes no other test"),
        };
        Expr::call(self.rules(variant), [arg])
    }

    pub(super) fn rule(&mut self, rule: Rule<'r>) -> Expr {
        let args = [Expr::string(rule.name), self.pattern("", rule.pattern)];
        let row = Expr::call(self.rules("Rule::new"), args);
        let row = self.set(row, "requires", rule.requires, Self::feature);
        self.set(row, "when", rule.when, Self::expr).method("body", [self.expr(rule.body)])
    }

    /// A reference to a function or an operand matcher.
    pub(super) fn shared(&mut self, name: &'r str) -> Expr {
        Expr::atom(format_args!("&{}", self.item("functions", name)))
    }

    fn pattern(&mut self, prefix: &str, pattern: Pattern<'r>) -> Expr {
        let all =
            |this: &mut Self, inner| this.operands(inner, |this, each| this.pattern("", each));
        let (variant, args) = match pattern {
            Pattern::Any => return Expr::atom(self.node(prefix, "Pattern", "Any")),
            Pattern::Bind(name, &inner) => {
                ("Bind", vec![Expr::string(name), self.pattern("&", inner)])
            }
            Pattern::Is(test, &inner) => ("Is", vec![self.test(test), self.pattern("&", inner)]),
            Pattern::Int(int) => ("Int", vec![Expr::atom(int)]),
            Pattern::Predicate(predicate) => {
                ("Predicate", vec![self.variant("Predicate", predicate)])
            }
            Pattern::Inst(opcode, inputs) => ("Inst", vec![self.opcode(opcode), all(self, inputs)]),
            Pattern::Operand(matcher, outputs) => {
                ("Operand", vec![self.shared(matcher.name), all(self, outputs)])
            }
            Pattern::EachElement(&inner) => ("EachElement", vec![self.pattern("&", inner)]),
            _ => unreachable!("the model makes no other pattern"),
        };
        Expr::call(self.node(prefix, "Pattern", variant), args)
    }

    pub(super) fn expr(&mut self, expr: rt::Expr<'r>) -> Expr {
        self.prefixed("", expr)
    }

    fn prefixed(&mut self, prefix: &str, expr: rt::Expr<'r>) -> Expr {
        use rt::Expr as E;

        let one = |this: &mut Self, inner: &E<'r>| this.prefixed("&", *inner);
        let all = |this: &mut Self, inner| this.operands(inner, Self::expr);
        let (variant, args) = match expr {
            E::Int(int) => ("Int", vec![Expr::atom(int)]),
            E::Text(text) => ("Text", vec![Expr::string(text)]),
            E::Type(ty) => ("Type", vec![self.ty(ty)]),
            E::Register(register) => ("Register", vec![self.register(register)]),
            E::Predicate(predicate) => ("Predicate", vec![self.variant("Predicate", predicate)]),
            E::Flag(flag) => ("Flag", vec![self.variant("Flag", flag)]),
            E::Stem(stem) => ("Stem", vec![self.opcode(stem)]),
            E::Has(feature) => ("Has", vec![self.feature(feature)]),
            E::Var(name) => ("Var", vec![Expr::string(name)]),
            E::Is(test, subject) => ("Is", vec![self.test(test), one(self, subject)]),
            E::InputIn(position, bank) => ("InputIn", vec![Expr::atom(position), self.bank(bank)]),
            E::InputsIn(bank) => ("InputsIn", vec![self.bank(bank)]),
            E::Op(operator, args) => {
                ("Op", vec![self.variant("Operator", operator), all(self, args)])
            }
            E::Let(name, value) => ("Let", vec![Expr::string(name), one(self, value)]),
            E::Unpack(names, list) => {
                ("Unpack", vec![self.slice(names, |_, name| Expr::string(name)), one(self, list)])
            }
            E::Assign(name, value) => ("Assign", vec![Expr::string(name), one(self, value)]),
            E::Block(steps) => ("Block", vec![self.slice(steps, Self::expr)]),
            E::Repeat(index, count, body) => {
                ("Repeat", vec![Expr::string(index), one(self, count), one(self, body)])
            }
            E::Match(subject, arms) => {
                let arms = self.slice(arms, |this, (cases, arm)| {
                    Expr::tuple([this.slice(cases, Self::opcode), this.expr(arm)])
                });
                ("Match", vec![one(self, subject), arms])
            }
            E::Call(function, args) => ("Call", vec![self.shared(function.name), all(self, args)]),
            E::Hook(hook, args) => {
                let name = self.target.rules.hooks[hook.index()].record.name();
                ("Hook", vec![Expr::atom(self.item("hooks", name)), all(self, args)])
            }
            E::Primitive(primitive, args) => {
                ("Primitive", vec![self.variant("Primitive", primitive), all(self, args)])
            }
            E::Build(build) => ("Build", vec![self.build(build)]),
            _ => unreachable!("the model makes no other expression"),
        };
        Expr::call(self.node(prefix, "Expr", variant), args)
    }

    fn build(&mut self, build: &Build<'r>) -> Expr {
        let (constructor, opcodes) = match build.choices {
            [] => ("&Build::new", self.opcode(build.opcode)),
            choices => ("&Build::one_of", self.slice(choices, Self::opcode)),
        };
        let args = [opcodes, self.operands(build.inputs, Self::expr)];
        let row = Expr::call(self.rules(constructor), args);
        let row = self.set(row, "types", build.types, Self::expr);
        let accesses = [("part", build.part), ("constant_access", build.constant_access)];
        accesses.into_iter().fold(row, |row, (setter, access)| {
            let access = access.map(|access| self.slice(access, Self::expr));
            row.method_if(access.is_some(), setter, [Expr::option(access)])
        })
    }
}
