//! Whether one rule applies wherever another does, as far as their text shows.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use tblgen_runtime::rules::{
    Circumstances, Datum, Evaluator, Expr, NoProgram, Pattern, Query, Question, Rule, Test,
};
use tblgen_runtime::{FeatureId, FeatureSet, OpcodeId, Trait};

use crate::model::instructions::Instructions;

/// Whether `general`'s pattern covers `specific`'s, and its features and conditions are among
/// `specific`'s, whatever each calls its operands.
pub(crate) fn covers<'r>(
    general: &Rule<'r>,
    specific: &Rule<'r>,
    instructions: &Instructions<'r>,
) -> bool {
    let mut cover = Cover { instructions, names: Vec::new() };
    general.requires.iter().all(|feature| specific.requires.contains(feature))
        && cover.pattern(general.pattern, specific.pattern)
        && general.when.iter().all(|a| specific.when.iter().any(|b| cover.same(a, b)))
}

/// A bit for each thing that a rule demands, and that it can cover only rules that demand too.
#[derive(Clone, Copy)]
pub(super) struct Demands(u128);

impl Demands {
    pub(super) fn of(rule: &Rule<'_>, instructions: &Instructions<'_>) -> Self {
        let mut all = Self(0);
        rule.requires.iter().for_each(|feature| all.add(feature));
        all.add_pattern(rule.pattern, instructions);
        all
    }

    /// Whether [`covers`] can hold. This is quick.
    pub(super) fn may_cover(self, specific: Self) -> bool {
        self.0 & !specific.0 == 0
    }

    fn add(&mut self, demand: impl Hash) {
        self.0 |= 1 << (FxBuildHasher.hash_one(demand) % u64::from(u128::BITS));
    }

    fn add_pattern(&mut self, pattern: Pattern<'_>, instructions: &Instructions<'_>) {
        match pattern {
            Pattern::Is(Test::Type(ty), _) => self.add(ty),
            Pattern::Is(Test::Bank(bank), _) => self.add(bank),
            Pattern::Int(int) => self.add(int),
            Pattern::Predicate(predicate) => self.add(predicate),
            Pattern::Operand(matcher, _) => self.add(matcher.name),
            Pattern::Inst(opcode, _) if instructions.info(opcode).name != "G_CONSTANT" => {
                self.add(opcode);
            }
            _ => {}
        }
        let inner = match pattern {
            Pattern::Bind(_, one) | Pattern::Is(_, one) | Pattern::EachElement(one) => {
                std::slice::from_ref(one)
            }
            // What only one of two lists has is not compared.
            Pattern::Inst(opcode, _)
                if instructions.info(opcode).uses.iter().any(|it| it.variadic) =>
            {
                &[]
            }
            Pattern::Inst(_, all) | Pattern::Operand(_, all) => all,
            _ => &[],
        };
        inner.iter().for_each(|&each| self.add_pattern(each, instructions));
    }
}

/// Whether what passes `specific` always passes `general`: it is the same, or a type of that set.
fn implies(specific: Test<'_>, general: Test<'_>) -> bool {
    let (Test::Type(ty), Test::Set(_)) = (specific, general) else { return specific == general };
    let (features, asked) = (FeatureSet::default(), Asked::default());
    let mut query = Query::new(OpcodeId::new(0), &[], &features);
    query.circumstances = Some(&asked);
    Evaluator::new(&query, &mut NoProgram).passes(general, &Datum::Type(ty)) == Ok(true)
        && !asked.0.get()
}

/// Notes whether an answer has depended on the processor or the function.
#[derive(Debug, Default)]
struct Asked(Cell<bool>);

impl Circumstances for Asked {
    fn has(&self, _: FeatureId) -> bool {
        self.0.replace(true)
    }

    fn answer(&self, _: Question<'_>, default: i128) -> i128 {
        self.0.set(true);
        default
    }
}

type Names<'r> = SmallVec<[&'r str; 2]>;

/// A pattern with its names and tests taken off.
struct Node<'r> {
    names: Names<'r>,
    tests: SmallVec<[Test<'r>; 2]>,
    shape: Pattern<'r>,
}

impl<'r> Node<'r> {
    fn new(shape: Pattern<'r>) -> Self {
        let mut node = Self { names: Names::new(), tests: SmallVec::new(), shape };
        loop {
            node.shape = match node.shape {
                Pattern::Bind(name, inner) => {
                    node.names.push(name);
                    *inner
                }
                Pattern::Is(test, inner) => {
                    node.tests.push(test);
                    *inner
                }
                _ => return node,
            };
        }
    }
}

struct Cover<'a, 'r> {
    instructions: &'a Instructions<'r>,
    /// For each name of the general rule, what the specific one calls the same operand.
    names: Vec<(&'r str, Names<'r>)>,
}

impl<'r> Cover<'_, 'r> {
    fn aliases(&self, name: &str) -> Option<&[&'r str]> {
        self.names.iter().find(|entry| entry.0 == name).map(|entry| entry.1.as_slice())
    }

    fn pattern(&mut self, general: Pattern<'r>, specific: Pattern<'r>) -> bool {
        let (general, specific) = (Node::new(general), Node::new(specific));
        for name in general.names {
            match self.aliases(name) {
                None => self.names.push((name, specific.names.clone())),
                // A repeated name demands equal operands, which the other rule must demand too.
                Some(aliases) if aliases.iter().any(|alias| specific.names.contains(alias)) => {}
                Some(_) => return false,
            }
        }
        general.tests.iter().all(|&test| specific.tests.iter().any(|&own| implies(own, test)))
            && self.shape(general.shape, specific.shape)
    }

    fn shape(&mut self, general: Pattern<'r>, specific: Pattern<'r>) -> bool {
        match (general, specific) {
            (Pattern::Any, _) => true,
            (Pattern::Inst(opcode, &[value]), Pattern::Int(_)) => {
                self.instructions.info(opcode).name == "G_CONSTANT" && self.pattern(value, specific)
            }
            (Pattern::Inst(a, general), Pattern::Inst(b, specific)) if a == b => {
                self.all(general, specific)
                    || (self.instructions.info(a).has(Trait::Commutative) && {
                        let mut swapped = specific.to_vec();
                        swapped.swap(0, 1);
                        self.all(general, &swapped)
                    })
            }
            (Pattern::Operand(a, general), Pattern::Operand(b, specific)) => {
                a.name == b.name && self.all(general, specific)
            }
            (Pattern::EachElement(&general), Pattern::EachElement(&specific)) => {
                self.pattern(general, specific)
            }
            _ => general == specific,
        }
    }

    fn all(&mut self, general: &[Pattern<'r>], specific: &[Pattern<'r>]) -> bool {
        let known = self.names.len();
        let covered = general.iter().zip(specific).all(|(&a, &b)| self.pattern(a, b));
        if !covered {
            self.names.truncate(known);
        }
        covered
    }

    fn same(&self, general: &Expr<'r>, specific: &Expr<'r>) -> bool {
        let all = |a: &[Expr<'r>], b: &[Expr<'r>]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same(a, b))
        };
        match (*general, *specific) {
            (Expr::Var(a), Expr::Var(b)) => self.aliases(a).is_some_and(|names| names.contains(&b)),
            (Expr::Is(a, general), Expr::Is(b, specific)) => a == b && self.same(general, specific),
            (Expr::Op(a, general), Expr::Op(b, specific)) => a == b && all(general, specific),
            (Expr::Call(a, general), Expr::Call(b, specific)) => {
                a.name == b.name && all(general, specific)
            }
            _ => general == specific,
        }
    }
}
