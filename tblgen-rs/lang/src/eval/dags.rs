//! Folding of the operators on dags. A dag's parts are pairs of a value and a name, operator first.

use super::{Evaluator, Outcome};
use crate::store::{Seq, Term, Type, Val};
use crate::syntax::operator::Operator;

impl Evaluator {
    pub(super) fn dag_operator(&mut self, parts: Seq, ty: Type) -> Outcome {
        let operator = self.store.item(parts, 0);
        if operator == Val::UNSET || self.store.is_a(self.store.type_of(operator), ty) {
            return Ok(operator);
        }
        self.refuse(format!(
            "the dag's operator `{}` is not a `{}`",
            self.show(operator),
            self.show_type(ty)
        ))
    }

    pub(super) fn fold_dag_binary(
        &mut self,
        operator: Operator,
        dag: Val,
        b: Val,
        ty: Type,
    ) -> Outcome<Option<Val>> {
        let Some(parts) = self.store.as_dag(dag) else { return Ok(None) };
        match operator {
            Operator::Con => {
                self.store.as_dag(b).map_or(Ok(None), |right| self.join_dags(parts, right))
            }
            Operator::SetDagOp if b.as_def().is_some() => {
                self.replace_parts(parts, 0, &[b, Val::UNSET])
            }
            Operator::SetDagOpName if b.as_text().is_some() => self.replace_parts(parts, 1, &[b]),
            Operator::GetDagName if self.store.as_exact_int(b).is_some() => {
                Ok(self.argument_at(operator, parts, b)?.map(|at| self.store.item(parts, at + 1)))
            }
            Operator::GetDagArg => Ok(self.argument_at(operator, parts, b)?.map(|at| {
                let argument = self.store.item(parts, at);
                if self.store.converts(self.store.type_of(argument), ty) {
                    argument
                } else {
                    Val::UNSET
                }
            })),
            _ => Ok(None),
        }
    }

    pub(super) fn fold_dag_ternary(
        &mut self,
        operator: Operator,
        [a, b, c]: [Val; 3],
    ) -> Outcome<Option<Val>> {
        if operator == Operator::Dag {
            return self.zip_dag(a, b, c).map(|parts| self.dag(&parts)).transpose();
        }
        let Some(parts) = self.store.as_dag(a) else { return Ok(None) };
        let sets_name = operator == Operator::SetDagName;
        match self.argument_at(operator, parts, b)? {
            Some(at) if !sets_name => self.replace_parts(parts, at, &[c]),
            Some(at) if is_name(c) => self.replace_parts(parts, at + 1, &[c]),
            _ => Ok(None),
        }
    }

    fn zip_dag(&self, operator: Val, values: Val, names: Val) -> Option<Vec<Val>> {
        let items = |list: Val| match self.store.term(list) {
            Term::List(items, ..) => Some(Some(self.store.items(items))),
            Term::Unset => Some(None),
            _ => None,
        };
        let (values, names) = (items(values)?, items(names)?);
        let count = values.or(names)?.len();
        if names.is_some_and(|names| names.len() != count || !names.iter().copied().all(is_name)) {
            return None;
        }
        let at = |list: Option<&[Val]>, index: usize| list.map_or(Val::UNSET, |list| list[index]);
        let arguments = (0..count).flat_map(|index| [at(values, index), at(names, index)]);
        Some([operator, Val::UNSET].into_iter().chain(arguments).collect())
    }

    fn join_dags(&mut self, left: Seq, right: Seq) -> Outcome<Option<Val>> {
        let (left, right) = (self.store.items(left), self.store.items(right));
        let operators = [left[0], right[0]];
        if operators.iter().any(|&operator| operator != Val::UNSET && operator.as_def().is_none()) {
            return Ok(None);
        }
        if left[0] != right[0] && !operators.contains(&Val::UNSET) {
            let [left, right] = operators.map(|operator| self.show(operator));
            return self.refuse(format!(
                "`!con` of dags with different operators, `{left}` and `{right}`"
            ));
        }
        let either = |at: usize| if left[at] == Val::UNSET { right[at] } else { left[at] };
        let parts = [&[either(0), either(1)], &left[2..], &right[2..]].concat();
        self.dag(&parts).map(Some)
    }

    fn replace_parts(&mut self, parts: Seq, at: usize, new: &[Val]) -> Outcome<Option<Val>> {
        let mut parts = self.store.items(parts).to_vec();
        parts[at..at + new.len()].copy_from_slice(new);
        self.dag(&parts).map(Some)
    }

    /// Where among the parts the argument with this index or name is, once `key` is known.
    fn argument_at(&mut self, operator: Operator, parts: Seq, key: Val) -> Outcome<Option<usize>> {
        self.spend(if key.as_text().is_some() { parts.len() / 4 } else { 0 })?;
        let mut arguments = self.store.items(parts)[2..].chunks(2);
        let count = arguments.len();
        let index = match self.store.term(key) {
            Term::Int(index) => usize::try_from(index).ok().filter(|&index| index < count),
            Term::Str { text, .. } => arguments.position(|pair| pair[1].as_text() == Some(text)),
            _ => return Ok(None),
        };
        let Some(index) = index else {
            let (operator, key) = (operator.name(), self.show(key));
            return self
                .refuse(format!("`{operator}` finds no argument {key} among the dag's {count}"));
        };
        Ok(Some(2 + 2 * index))
    }
}

fn is_name(value: Val) -> bool {
    value == Val::UNSET || value.as_text().is_some()
}
