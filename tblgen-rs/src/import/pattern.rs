//! The list of instructions that a rule matches, as one tree with conditions.

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_runtime::{OperandInfo, OperandKind, Trait};

use super::read::{Form, Name, Operand, Ty};
use super::types::{self, Described, SameType};
use super::{Stop, invalid, skip};
use crate::model::Target;

/// A pattern does not take in an instruction with any of these, unless as its root.
const PINNED: [Trait; 4] = [Trait::MayLoad, Trait::MayStore, Trait::SideEffects, Trait::Convergent];
/// The number of the first integer predicate in LLVM. Those of floats start at 0.
const FIRST_ICMP: i64 = 32;

pub(super) struct Matched<'a> {
    pub(super) ours: &'a Target<'a>,
    pub(super) root: Described<'a>,
    pub(super) all: Vec<Described<'a>>,
    pub(super) same_type: SameType<'a>,
    pub(super) when: Vec<String>,
    /// The names that the body or a condition reads.
    read: FxHashSet<&'a Name>,
    /// The instructions that the tree does not hold yet, by their first result.
    makers: FxHashMap<&'a Name, Described<'a>>,
}

impl<'a> Matched<'a> {
    pub(super) fn new(form: &'a Form<'a>, ours: &'a Target<'a>) -> Result<Self, Stop> {
        let all = form.matches.iter().map(|inst| Described::new(inst, ours));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let is_root = |each: &Described<'_>| {
            each.inst.name.as_ref() == Some(&form.root)
                || each.results.iter().any(|r| r.name == form.root)
        };
        let Some(at) = all.iter().position(is_root) else {
            return invalid(format!("nothing that it matches is its root, `${}`", form.root));
        };
        let (same_type, when, read, makers) = Default::default();
        let mut matched = Self { ours, root: all[at], all, same_type, when, read, makers };
        for (index, each) in matched.all.clone().into_iter().enumerate() {
            matched.same_type.learn(each);
            if index != at {
                matched.take_in(each)?;
            }
            matched.test_flags(each, index == at)?;
        }
        if let Some((input, _)) = matched.inputs().find(|(input, _)| matched.is_result(&input.name))
        {
            return invalid(format!("`${}` is made from itself", input.name));
        }
        Ok(matched)
    }

    fn take_in(&mut self, inner: Described<'a>) -> Result<(), Stop> {
        if PINNED.iter().any(|&pinned| inner.info.has(pinned)) {
            return skip("matches an instruction with effects below its root");
        }
        let [result] = inner.results else {
            return skip("matches, below its root, an instruction that has not just one result");
        };
        if self.is_result(&result.name) || self.makers.insert(&result.name, inner).is_some() {
            return invalid(format!("two instructions make `${}`", result.name));
        }
        Ok(())
    }

    fn test_flags(&mut self, each: Described<'a>, is_root: bool) -> Result<(), Stop> {
        if !each.inst.flags_of.is_empty() {
            return invalid("only what a rule builds can take the flags of an instruction");
        }
        let flags = each.inst.flags.iter().map(|flag| (flag, true));
        for (flag, is_set) in flags.chain(each.inst.not_flags.iter().map(|flag| (flag, false))) {
            let test = match is_root {
                true => format!("(has_flag {flag})"),
                false => format!("(made_with {}, {flag})", self.read(&each.results[0].name)),
            };
            self.when.push(if is_set { test } else { format!("(not {test})") });
        }
        Ok(())
    }

    pub(super) fn is_result(&self, name: &Name) -> bool {
        self.root.results.iter().any(|result| result.name == *name)
    }

    /// The inputs of all the instructions.
    pub(super) fn inputs(&self) -> impl Iterator<Item = (&'a Operand<'a>, &'a OperandInfo<'a>)> {
        self.all.iter().flat_map(|each| each.described_inputs())
    }

    pub(super) fn read(&mut self, name: &'a Name) -> String {
        self.read.insert(name);
        format!("${name}")
    }

    /// The type of a matched value.
    pub(super) fn type_of(&mut self, name: &'a Name) -> String {
        let Some(at) = self.root.results.iter().position(|result| result.name == *name) else {
            return format!("(type_of {})", self.read(name));
        };
        match self
            .root
            .info
            .defs
            .get(at)
            .or(self.root.info.defs.last())
            .and_then(OperandInfo::type_index)
        {
            Some(index) => format!("(type_at {index})"),
            None => format!("(type_of (at (results), {at}))"),
        }
    }

    /// The pattern and its conditions. Only the names that are read by now are written.
    pub(super) fn finish(mut self) -> Result<(String, Vec<String>), Stop> {
        let root = self.root;
        if root.info.defs.iter().any(|result| result.variadic) {
            self.when.push(format!("(eq (length (results)), {})", root.results.len()));
        }
        let mut tests = FxHashMap::default();
        for each in self.all.clone() {
            for operand in &each.inst.operands {
                // The type of a constant's immediate is that of its result.
                let is_constant =
                    each.info.uses.iter().any(|input| input.kind == OperandKind::Constant);
                let typed = if is_constant { &each.results[0].name } else { &operand.name };
                self.test_type(typed, operand.ty.as_ref(), &mut tests)?;
            }
        }
        let mut seen = FxHashSet::default();
        let repeated =
            self.inputs().map(|(input, _)| &input.name).filter(|name| !seen.insert(*name));
        let repeated: Vec<_> = repeated.collect();
        self.read.extend(repeated);
        let mut tree = self.tree(root, &mut tests)?;
        if let Some(ty) = root.results.first().and_then(|result| tests.get(&result.name)) {
            tree = format!("({ty} {tree})");
        }
        if !self.makers.is_empty() {
            return invalid("it matches an instruction that its root does not lead to");
        }
        let mut seen = FxHashSet::default();
        self.when.retain(|condition| seen.insert(condition.clone()));
        Ok((tree, self.when))
    }

    /// Adds to `tests` a type that the pattern can test, or else adds a condition.
    fn test_type(
        &mut self,
        name: &'a Name,
        ty: Option<&Ty<'a>>,
        tests: &mut FxHashMap<&'a Name, String>,
    ) -> Result<(), Stop> {
        match ty {
            None => {}
            Some(Ty::Of(_)) => return invalid("`GITypeOf` is for what a rule builds"),
            Some(&Ty::Variadic { least, most }) => {
                let bounds =
                    [(least > 1).then_some(("ge", least)), (most > 0).then_some(("le", most))];
                for (test, bound) in bounds.into_iter().flatten() {
                    let list = self.read(name);
                    self.when.push(format!("({test} (length {list}), {bound})"));
                }
            }
            Some(&Ty::Value(ty)) => {
                let ty = types::spell(ty, self.ours)?;
                let is_in_tree = self.root.results.iter().skip(1).all(|later| later.name != *name);
                if ty.starts_with('(')
                    || !is_in_tree
                    || *tests.entry(name).or_insert(ty.clone()) != ty
                {
                    let found = self.type_of(name);
                    self.when.push(format!("(eq {found}, {ty})"));
                }
            }
        }
        Ok(())
    }

    fn tree(
        &mut self,
        inst: Described<'a>,
        tests: &mut FxHashMap<&'a Name, String>,
    ) -> Result<String, Stop> {
        let mut inputs = Vec::new();
        for (input, info) in inst.described_inputs() {
            let is_list = matches!(input.ty, Some(Ty::Variadic { .. }));
            // In our form, a lone name in a variadic place is the list of all that is there.
            if is_list != (info.variadic && inst.inputs.len() == inst.info.uses.len()) {
                return skip("matches a variadic operand neither whole nor as two or more values");
            }
            let shape = match (self.makers.remove(&input.name), input.int) {
                (Some(maker), _) => Some(self.tree(maker, tests)?),
                (None, Some(int)) => Some(immediate(int, info, self.ours)?),
                (None, None) => None,
            };
            let shape = match (tests.remove(&input.name), shape) {
                (Some(ty), Some(shape)) => Some(format!("({ty} {shape})")),
                (ty, shape) => shape.or(ty),
            };
            inputs.push(match (shape, self.read.contains(&input.name)) {
                (Some(shape), true) => format!("{shape}:${}", input.name),
                (Some(shape), false) => shape,
                (None, true) => format!("${}", input.name),
                (None, false) => "?".to_owned(),
            });
        }
        Ok(dag(inst.info.name, &inputs))
    }
}

pub(super) fn dag(operator: &str, arguments: &[String]) -> String {
    let space = if arguments.is_empty() { "" } else { " " };
    format!("({operator}{space}{})", arguments.join(", "))
}

/// An integer in the place of `operand`. For a predicate it is LLVM's number of that.
pub(super) fn immediate(
    int: i64,
    operand: &OperandInfo<'_>,
    ours: &Target<'_>,
) -> Result<String, Stop> {
    match operand.kind {
        OperandKind::FloatConstant => skip("gives an integer for a float"),
        OperandKind::Predicate => {
            // The prelude defines each family in the order of those numbers.
            let (family, first) = if int < FIRST_ICMP { ("FCMP", 0) } else { ("ICMP", FIRST_ICMP) };
            let mut predicates = ours.records.instances_of("Predicate");
            predicates.retain(|predicate| predicate.name().starts_with(family));
            predicates.sort_by_key(|predicate| predicate.id());
            match usize::try_from(int - first).ok().and_then(|at| predicates.get(at)) {
                Some(predicate) => Ok(predicate.name().to_owned()),
                None => invalid(format!("{int} is not a predicate")),
            }
        }
        _ => Ok(int.to_string()),
    }
}
