//! The list of instructions that a rule applies, as a body.

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_runtime::{OperandInfo, OperandKind};

use super::pattern::{Matched, dag, immediate};
use super::read::{Inst, Name, Operand, Ty, is_about_floats};
use super::types::{self, Described};
use super::{Stop, invalid, skip};

struct Body<'a, 'm> {
    matched: &'m mut Matched<'a>,
    apply: &'a [Inst<'a>],
    /// The names that earlier steps have bound.
    made: FxHashSet<&'a Name>,
    /// The root's results that become another value.
    replaced: FxHashMap<&'a Name, &'a Operand<'a>>,
}

pub(super) fn write<'a>(apply: &'a [Inst<'a>], matched: &mut Matched<'a>) -> Result<String, Stop> {
    if apply.is_empty() {
        return invalid("it applies nothing");
    }
    let mut body =
        Body { matched, apply, made: FxHashSet::default(), replaced: FxHashMap::default() };
    let mut pending = body.sort_out()?;
    let results = body.matched.root.results;
    let mut steps = Vec::new();
    while !pending.is_empty() {
        let is_ready = |inst: &Described<'_>| {
            let mut unmade = pending.iter().flat_map(|other| other.results);
            !unmade.any(|result| inst.inputs.iter().any(|input| input.name == result.name))
        };
        let Some(next) = pending.iter().position(is_ready) else {
            return invalid("what it builds is made from itself");
        };
        let inst = pending.remove(next);
        let makes_all = inst.results.iter().map(|r| &r.name).eq(results.iter().map(|r| &r.name));
        if pending.is_empty() && makes_all {
            let last = body.build(inst, !inst.info.defs.iter().any(|result| result.variadic))?;
            return Ok(sequence(steps, last));
        }
        steps.push(body.step(inst)?);
    }
    let values = results.iter().map(|result| body.result(result));
    let last = match &values.collect::<Result<Vec<_>, _>>()?[..] {
        [only] => only.clone(),
        several => dag("join", several),
    };
    Ok(sequence(steps, last))
}

fn sequence(mut steps: Vec<String>, last: String) -> String {
    if steps.is_empty() && last.starts_with('(') {
        return last;
    }
    steps.push(last);
    format!("(do {})", steps.join(",\n        "))
}

impl<'a> Body<'a, '_> {
    /// Notes the replacements, and gives the instructions to build.
    fn sort_out(&mut self) -> Result<Vec<Described<'a>>, Stop> {
        let (mut built, mut results) = (Vec::new(), FxHashSet::default());
        for inst in self.apply {
            let made = match (inst.opcode.name(), &inst.operands[..]) {
                ("GIEraseRoot", []) => continue,
                ("GIReplaceReg" | "COPY", [old, new]) if self.matched.is_result(&old.name) => {
                    self.replaced.insert(&old.name, new);
                    std::slice::from_ref(old)
                }
                ("GIReplaceReg", _) => {
                    return invalid("`GIReplaceReg` takes a result of the root, and a value");
                }
                _ => {
                    built.push(Described::new(inst, self.matched.ours)?);
                    built[built.len() - 1].results
                }
            };
            if let Some(again) =
                made.iter().find(|r| !results.insert(&r.name) || self.is_matched(&r.name))
            {
                return invalid(format!("two instructions make `${}`", again.name));
            }
        }
        // LLVM replaces a value only by one of its type, so that is a condition unless it is certain.
        for old in self.matched.root.results.iter().map(|result| &result.name) {
            let Some(&new) = self.replaced.get(old) else { continue };
            if self.is_matched(&new.name) && !self.matched.same_type.holds(old, &new.name) {
                let types = [&new.name, old].map(|name| self.matched.type_of(name));
                self.matched.when.push(dag("eq", &types));
            }
            self.matched.same_type.join(old, &new.name);
        }
        built.iter().for_each(|&inst| self.matched.same_type.learn(inst));
        Ok(built)
    }

    fn is_matched(&self, name: &Name) -> bool {
        self.matched.inputs().any(|(input, _)| input.name == *name)
    }

    /// What takes the place of a result of the root.
    fn result(&mut self, result: &'a Operand<'a>) -> Result<String, Stop> {
        match self.replaced.get(&result.name) {
            Some(&new) if self.matched.is_result(&new.name) && !self.made.contains(&new.name) => {
                invalid(format!("nothing makes `${}`", new.name))
            }
            Some(&new) => self.value(new),
            None => self.value(result),
        }
    }

    fn value(&mut self, operand: &'a Operand<'a>) -> Result<String, Stop> {
        let name = &operand.name;
        match operand.int {
            _ if self.made.contains(name) => Ok(format!("${name}")),
            _ if self.is_matched(name) => Ok(self.matched.read(name)),
            Some(int) => Ok(typed(&[self.type_of(name)?], &int.to_string())),
            None if self.replaced.contains_key(name) => self.result(operand),
            None => invalid(format!("nothing makes `${name}`")),
        }
    }

    /// A type that is written for the value or another of its type, or else that of a matched one.
    fn type_of(&mut self, name: &'a Name) -> Result<String, Stop> {
        let is_alike = |other: &&'a Operand<'a>| self.matched.same_type.holds(name, &other.name);
        let operands = || self.apply.iter().flat_map(|inst| &inst.operands);
        let own = operands().filter(|operand| operand.name == *name);
        let written =
            own.chain(operands().filter(is_alike)).filter_map(|operand| operand.ty.as_ref());
        let written = written.into_iter().find(|ty| !matches!(ty, Ty::Variadic { .. }));
        let values = self.matched.inputs().filter(|(input, info)| {
            info.type_index().is_some() && !matches!(input.ty, Some(Ty::Variadic { .. }))
        });
        let matched =
            self.matched.root.results.iter().chain(values.map(|(input, _)| input)).find(is_alike);
        match (written, matched) {
            (Some(&Ty::Value(ty)), _) => types::spell(ty, self.matched.ours),
            (Some(Ty::Of(other)), _) if self.is_matched(other) || self.matched.is_result(other) => {
                Ok(self.matched.type_of(other))
            }
            (Some(Ty::Of(other)), _) => {
                invalid(format!("`GITypeOf` names `${other}`, which is not matched"))
            }
            (_, Some(matched)) => Ok(self.matched.type_of(&matched.name)),
            _ => skip("builds a value whose type nothing tells"),
        }
    }

    /// Builds an instruction and names its results.
    fn step(&mut self, inst: Described<'a>) -> Result<String, Stop> {
        let built = self.build(inst, false)?;
        self.made.extend(inst.results.iter().map(|result| &result.name));
        let mut names: Vec<_> =
            inst.results.iter().map(|result| format!("${}", result.name)).collect();
        Ok(match &names[..] {
            [] => built,
            [only] if !inst.info.defs[0].variadic => format!("{built}:{only}"),
            _ => {
                names.push(built);
                dag("unpack", &names)
            }
        })
    }

    /// An instruction that `ends` the body takes the root's types by itself.
    fn build(&mut self, inst: Described<'a>, ends: bool) -> Result<String, Stop> {
        let is_value = |info: &OperandInfo<'_>| info.type_index().is_some();
        let (flags, keeps) = self.flags(inst.inst)?;
        let mut inputs = Vec::new();
        for (input, info) in inst.described_inputs() {
            inputs.push(match input.int {
                Some(int) if !is_value(info) => immediate(int, info, self.matched.ours)?,
                _ => self.value(input)?,
            });
            if info.kind == OperandKind::Constant {
                self.matched.same_type.join(&inst.results[0].name, &input.name);
            }
        }
        let mut built = dag(inst.info.name, &inputs);
        for flag in flags {
            built = format!("(with_flag {flag}, {built})");
        }
        if keeps {
            built = format!("(keep_flags {built})");
        }
        let settles = |result: &OperandInfo<'_>| {
            inst.described_inputs().any(|(_, input)| input.type_index() == result.type_index())
        };
        if ends || inst.info.defs.iter().all(settles) {
            return Ok(built);
        }
        let types = inst.results.iter().take(inst.info.defs.len()).map(|r| self.type_of(&r.name));
        Ok(typed(&types.collect::<Result<Vec<_>, _>>()?, &built))
    }

    /// The flags to set, and whether to keep the root's flags about floats. Of the flags that it takes
    /// from a matched instruction, any others are left off, which is always safe.
    fn flags(&self, inst: &Inst<'a>) -> Result<(Vec<&'static str>, bool), Stop> {
        let (mut flags, mut keeps) = (inst.flags.clone(), false);
        for name in &inst.flags_of {
            let is_named = |each: &&Described<'_>| each.inst.name.as_ref() == Some(name);
            let Some(source) = self.matched.all.iter().find(is_named) else {
                return invalid(format!("no matched instruction is named `${name}`"));
            };
            flags.extend(source.inst.flags.iter().filter(|flag| !inst.not_flags.contains(flag)));
            keeps |= is_named(&&self.matched.root);
        }
        flags.sort_unstable();
        flags.dedup();
        Ok((flags, keeps && !inst.not_flags.iter().any(|flag| is_about_floats(flag))))
    }
}

fn typed(types: &[String], what: &str) -> String {
    match types {
        [named] if !named.starts_with('(') => format!("({named} {what})"),
        _ => format!("(as {}, {what})", types.join(", ")),
    }
}
