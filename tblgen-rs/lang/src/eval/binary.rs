//! Folding of the operators with two operands.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::{Evaluator, Outcome};
use crate::limits::Limit;
use crate::store::{Term, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;

/// What `!eq` compares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Comparable {
    Number(i64),
    Text(Symbol),
    Def(Val),
}

impl Evaluator {
    #[inline]
    pub(crate) fn binary(&mut self, operator: Operator, a: Val, b: Val, ty: Type) -> Outcome {
        use Operator::*;
        let folded = match operator {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                let numbers = self.store.as_int(a).zip(self.store.as_int(b));
                numbers.map(|(a, b)| self.arithmetic(operator, a, b)).transpose()?
            }
            Eq | Ne => self.compare(operator, a, b).map(Val::bit),
            _ => self.fold_binary(operator, a, b, ty)?,
        };
        Ok(folded.unwrap_or_else(|| self.store.node(Term::Binary(operator, a, b), ty)))
    }

    /// Kept apart, so that the commonest operators do not pay for its large frame.
    #[inline(never)]
    fn fold_binary(
        &mut self,
        operator: Operator,
        a: Val,
        b: Val,
        ty: Type,
    ) -> Outcome<Option<Val>> {
        use Operator::*;
        let texts = a.as_text().zip(b.as_text());
        match operator {
            Lt | Le | Gt | Ge => {
                self.spend(texts.map_or(0, |(a, _)| self.store.symbols.get(a).len() / 32))?;
                Ok(self.compare(operator, a, b).map(Val::bit))
            }
            StrConcat => {
                texts.map(|texts| self.concat(texts, a.is_code() || b.is_code())).transpose()
            }
            Match => texts.map(|(text, regex)| self.matches(text, regex).map(Val::bit)).transpose(),
            Interleave => self.interleave(a, b),
            ListSplat => self.splat(a, b),
            Interval => {
                let ends = self.store.as_exact_int(a).zip(self.store.as_exact_int(b));
                let interval = |(first, last): (i64, i64)| {
                    self.count(
                        first,
                        u128::from(first.abs_diff(last)) + 1,
                        if first <= last { 1 } else { -1 },
                    )
                };
                ends.map(interval).transpose()
            }
            Element => Ok(self.element(a, b)),
            ListConcat | ListRemove | Slice => self.fold_lists(operator, a, b),
            _ => self.fold_dag_binary(operator, a, b, ty),
        }
    }

    #[inline]
    fn arithmetic(&mut self, operator: Operator, a: i64, b: i64) -> Outcome {
        use Operator::*;
        let result = match operator {
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
            Div if b == 0 => return self.refuse(format!("`!div` of {a} by zero")),
            Div if (a, b) == (i64::MIN, -1) => {
                return self.refuse(format!("`!div` of {a} by -1 overflows"));
            }
            Div => a / b,
            _ if !(0..64).contains(&b) => {
                return self.refuse(format!(
                    "`{}` by {b}; the count must be from 0 to 63",
                    operator.name()
                ));
            }
            Shl => a << b,
            Sra => a >> b,
            _ => (a as u64 >> b) as i64,
        };
        Ok(self.store.int(result))
    }

    #[inline]
    fn comparable(&self, value: Val) -> Option<Comparable> {
        let def = value.as_def().map(|_| Comparable::Def(value));
        let number = || self.store.as_int(value).map(Comparable::Number);
        def.or(value.as_text().map(Comparable::Text)).or_else(number)
    }

    #[inline]
    fn compare(&self, operator: Operator, a: Val, b: Val) -> Option<bool> {
        use Operator::*;
        let order = match (self.comparable(a)?, self.comparable(b)?, operator) {
            (Comparable::Number(a), Comparable::Number(b), _) => a.cmp(&b),
            (a @ Comparable::Text(_), b @ Comparable::Text(_), Eq | Ne)
            | (a @ Comparable::Def(_), b @ Comparable::Def(_), Eq | Ne) => {
                if a == b {
                    Ordering::Equal
                } else {
                    Ordering::Less
                }
            }
            (Comparable::Text(a), Comparable::Text(b), _) => {
                self.store.symbols.get(a).cmp(self.store.symbols.get(b))
            }
            _ => return None,
        };
        Some(match operator {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Lt => order.is_lt(),
            Le => order.is_le(),
            Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }

    fn concat(&mut self, (a, b): (Symbol, Symbol), code: bool) -> Outcome {
        self.admit_text(self.store.symbols.get(a).len() + self.store.symbols.get(b).len())?;
        Ok(Val::text(self.store.symbols.concat(a, b), code))
    }

    fn interleave(&mut self, list: Val, separator: Val) -> Outcome<Option<Val>> {
        let (Some(items), Some(separator)) = (self.store.as_list(list), separator.as_text()) else {
            return Ok(None);
        };
        self.spend(items.len())?;
        let (mut joined, mut code) = (Vec::new(), false);
        for index in 0..items.len() {
            let (item, symbols) = (self.store.item(items, index), &self.store.symbols);
            if index > 0 {
                joined.extend_from_slice(symbols.get(separator));
                // As in llvm-tblgen, the first item has no say in whether the result is code.
                code |= item.is_code();
            }
            match self.comparable(item) {
                Some(Comparable::Text(text)) => joined.extend_from_slice(symbols.get(text)),
                Some(Comparable::Number(number)) => {
                    joined.extend(itoa::Buffer::new().format(number).bytes())
                }
                _ => return Ok(None),
            }
            self.within(Limit::StringBytes, joined.len())?;
        }
        self.text(&joined, code).map(Some)
    }

    fn splat(&mut self, item: Val, count: Val) -> Outcome<Option<Val>> {
        let Some(count) = self.store.as_exact_int(count).filter(|_| item != Val::UNSET) else {
            return Ok(None);
        };
        let Ok(count) = usize::try_from(count) else {
            return self.refuse(format!("`!listsplat` count {count} is negative"));
        };
        self.within(Limit::Elements, count)?;
        let ty = self.store.types.list(self.store.type_of(item));
        self.list(ty, &vec![item; count]).map(Some)
    }

    /// The list of `count` integers from `first`, `step` apart.
    pub(crate) fn count(&mut self, first: i64, count: u128, step: i64) -> Outcome {
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.within(Limit::Elements, count)?;
        let numbers = std::iter::successors(Some(first), |number| number.checked_add(step));
        let items: Vec<Val> = numbers.take(count).map(|number| self.store.int(number)).collect();
        self.list(Type::INT_LIST, &items)
    }

    fn element(&self, list: Val, index: Val) -> Option<Val> {
        let index = usize::try_from(self.store.as_exact_int(index)?).ok()?;
        self.store.items(self.store.as_list(list)?).get(index).copied()
    }

    #[inline(never)]
    fn fold_lists(&mut self, operator: Operator, a: Val, b: Val) -> Outcome<Option<Val>> {
        let Some((left, right)) = self.store.as_list(a).zip(self.store.as_list(b)) else {
            return Ok(None);
        };
        let compared = if operator == Operator::ListRemove { left.len() + right.len() } else { 0 };
        self.spend(4 * compared)?;
        let mut items = std::mem::take(&mut self.new_items);
        items.clear();
        let (left, right) = (self.store.items(left), self.store.items(right));
        match operator {
            Operator::ListConcat => [left, right].iter().for_each(|part| items.extend(*part)),
            Operator::ListRemove => self.remove(left, right, &mut items),
            _ => {
                items.extend(right.iter().map_while(|&index| self.element(a, index)));
                if items.len() < right.len() {
                    return Ok(None);
                }
            }
        }
        let list = match items == left {
            true => self.admit(a, items.len()),
            false => self.list(self.store.type_of(a), &items),
        };
        self.new_items = items;
        list.map(Some)
    }

    fn remove(&self, items: &[Val], removed: &[Val], kept: &mut Vec<Val>) {
        const FEW: usize = 8;
        let (few, others) = removed.split_at(removed.len().min(FEW));
        let others: FxHashSet<_> =
            others.iter().filter_map(|&item| self.comparable(item)).collect();
        let goes = |item| {
            few.iter().any(|&each| self.comparable(each) == Some(item)) || others.contains(&item)
        };
        kept.extend(items.iter().filter(|&&item| !self.comparable(item).is_some_and(goes)));
    }
}
