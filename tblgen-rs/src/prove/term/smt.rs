//! Terms in SMT-LIB. Every name is a number, so no text of a description reaches the solver, and
//! questions that differ only in their variables read the same.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Node, Op, Term, Terms};

/// The declarations and the assertion of one question.
pub(in crate::prove) struct Script {
    pub(in crate::prove) text: String,
    /// The first is called `v0`, and so on.
    pub(in crate::prove) variables: Vec<Term>,
    pub(in crate::prove) has_calls: bool,
}

impl Script {
    /// Asserts all of `conditions`.
    pub(in crate::prove) fn new(terms: &Terms, conditions: &[Term]) -> Self {
        let (mut text, mut body, mut variables) = (String::new(), String::new(), Vec::new());
        let mut names: FxHashMap<Term, String> = FxHashMap::default();
        let name_of = |names: &FxHashMap<_, String>, term: Term| match terms.value(term) {
            Some(value) => format!("(_ bv{value} {})", terms.width(term)),
            None => names[&term].clone(),
        };
        let (mut functions, mut depth) = (Vec::new(), 0);
        let sort = |term: &Term| format!("(_ BitVec {})", terms.width(*term));
        for term in terms.reachable(conditions) {
            let node = &terms[term];
            let args: Vec<_> = node.args.iter().map(|&arg| name_of(&names, arg)).collect();
            let value = match &node.op {
                Op::Var(_) => {
                    _ = writeln!(text, "(declare-const v{} {})", variables.len(), sort(&term));
                    names.insert(term, format!("v{}", variables.len()));
                    variables.push(term);
                    continue;
                }
                Op::Call(name) => {
                    let params: String = node.args.iter().map(sort).collect();
                    let function = (name, format!("({params}) {}", sort(&term)));
                    let known = functions.iter().position(|each| *each == function);
                    let number = known.unwrap_or_else(|| {
                        _ = writeln!(text, "(declare-fun f{} {})", functions.len(), function.1);
                        functions.push(function);
                        functions.len() - 1
                    });
                    match args.is_empty() {
                        true => format!("f{number}"),
                        false => format!("(f{number} {})", args.join(" ")),
                    }
                }
                _ => spell(terms, node, args),
            };
            _ = writeln!(body, "(let ((t{depth} {value}))");
            names.insert(term, format!("t{depth}"));
            depth += 1;
        }
        let holds = conditions.iter().map(|&each| format!(" (= #b1 {})", name_of(&names, each)));
        let (holds, ends) = (holds.collect::<String>(), ")".repeat(depth));
        _ = writeln!(text, "(assert {body}(and true{holds}){ends})");
        Self { text, variables, has_calls: !functions.is_empty() }
    }
}

fn spell(terms: &Terms, node: &Node, mut args: Vec<String>) -> String {
    let width = node.width;
    let operator = match (&node.op, &args[..]) {
        (&Op::Extract(low), _) => format!("(_ extract {} {low})", low + width - 1),
        (Op::Spread, _) => format!("(_ repeat {width})"),
        (Op::Ite, [test, yes, no]) => return format!("(ite (= #b1 {test}) {yes} {no})"),
        (Op::Eq, [a, b]) => return format!("(ite (= {a} {b}) #b1 #b0)"),
        (Op::Below, [a, b]) => return format!("(ite (bvult {a} {b}) #b1 #b0)"),
        (Op::Div, [a, b]) => return format!("(ite (= {b} (_ bv0 {width})) {b} (bvudiv {a} {b}))"),
        (Op::Concat, _) => {
            args.reverse();
            "concat".to_owned()
        }
        (op, [_, by]) if matches!(op, Op::Shl | Op::Lshr | Op::Ashr) => {
            let own = terms.width(node.args[1]);
            args[1] = match width.checked_sub(own) {
                Some(extra) => format!("((_ zero_extend {extra}) {by})"),
                None => format!(
                    "(ite (bvult {by} (_ bv{width} {own})) ((_ extract {} 0) {by}) \
                     (_ bv{width} {width}))",
                    width - 1
                ),
            };
            format!("bv{op:?}").to_lowercase()
        }
        (Op::Rem, _) => "bvurem".to_owned(),
        (op, _) => format!("bv{op:?}").to_lowercase(),
    };
    format!("({operator} {})", args.join(" "))
}
