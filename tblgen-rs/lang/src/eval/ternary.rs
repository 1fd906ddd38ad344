//! Folding of the operators with three or more operands.

use smallvec::SmallVec;

use super::{Binding, Evaluator, Outcome, Subject};
use crate::limits::Limit;
use crate::store::{Seq, Term, Type, Val};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;

impl Evaluator {
    pub(crate) fn ternary(
        &mut self,
        operator: Operator,
        operands: [Val; 3],
        ty: Type,
        subject: Subject,
    ) -> Outcome {
        use Operator::*;
        let [a, b, c] = operands;
        let folded = match operator {
            If => self.store.as_int(a).map(|condition| if condition != 0 { b } else { c }),
            Foreach | Filter => self.map(operator, operands, ty, subject)?,
            Subst => self.subst(operands, ty)?,
            Range => self.range(operands)?,
            Substr => self.substr(operands)?,
            Find => self.find(operands)?,
            _ => self.fold_dag_ternary(operator, operands)?,
        };
        Ok(folded.unwrap_or_else(|| self.store.node(Term::Ternary(operator, a, b, c), ty)))
    }

    pub(crate) fn cond(&mut self, arms: &[Val], ty: Type) -> Outcome {
        let start = self.scratch.len();
        self.scratch.extend_from_slice(arms);
        let result = self.cond_on_stack(start, ty);
        self.scratch.truncate(start);
        result
    }

    /// `!cond` of the arms on the scratch stack from `start` on.
    pub(super) fn cond_on_stack(&mut self, start: usize, ty: Type) -> Outcome {
        let arms = &self.scratch[start..];
        let Some(arm) = arms.chunks(2).find(|arm| self.store.as_int(arm[0]) != Some(0)) else {
            let whole = self.store.cond(ty, arms);
            return self.refuse(format!("no condition is true in `{}`", self.show(whole)));
        };
        let value = arm[1];
        if self.store.as_int(arm[0]).is_none() {
            return Ok(self.store.cond(ty, arms));
        }
        match self.store.convert(value, ty).or_else(|| self.store.cast(value, ty)) {
            Some(value) => Ok(value),
            None => self.refuse(format!(
                "`!cond` gives `{}`, which is not a `{}`",
                self.show(value),
                self.show_type(ty)
            )),
        }
    }

    pub(crate) fn foldl(&mut self, parts: [Val; 5], ty: Type, subject: Subject) -> Outcome {
        let [start, list, total_name, item_name, body] = parts;
        let Some(items) = self.store.as_list(list) else { return Ok(self.store.foldl(ty, &parts)) };
        self.spend(items.len())?;
        (0..items.len()).try_fold(start, |total, index| {
            let item = self.store.item(items, index);
            self.substitute(body, &[bind(total_name, total), bind(item_name, item)], subject)
        })
    }

    /// `!foreach` or `!filter`.
    fn map(
        &mut self,
        operator: Operator,
        [name, over, body]: [Val; 3],
        ty: Type,
        subject: Subject,
    ) -> Outcome<Option<Val>> {
        let items = match self.store.term(over) {
            Term::List(items, ..) => items,
            Term::Dag(parts, ..) => return self.map_dag(name, parts, body, subject).map(Some),
            _ => return Ok(None),
        };
        self.spend(items.len())?;
        let mut results = SmallVec::<[Val; 16]>::new();
        for index in 0..items.len() {
            let item = self.store.item(items, index);
            let result = self.substitute(body, &[bind(name, item)], subject)?;
            match (operator, self.store.as_int(result)) {
                (Operator::Foreach, _) => results.push(result),
                (_, None) => return Ok(None),
                (_, Some(keep)) => results.extend((keep != 0).then_some(item)),
            }
        }
        self.list(ty, &results).map(Some)
    }

    /// Applies `body` to the operator and to every leaf.
    fn map_dag(&mut self, name: Val, parts: Seq, body: Val, subject: Subject) -> Outcome {
        self.spend(parts.len())?;
        let mut parts = self.store.items(parts).to_vec();
        for (index, part) in parts.iter_mut().step_by(2).enumerate() {
            *part = match self.store.as_dag(*part).filter(|_| index > 0) {
                Some(inner) => self.deeper(|this| this.map_dag(name, inner, body, subject))?,
                None => self.substitute(body, &[bind(name, *part)], subject)?,
            };
        }
        self.dag(&parts)
    }

    fn subst(&mut self, [target, replacement, value]: [Val; 3], ty: Type) -> Outcome<Option<Val>> {
        Ok(match [target, replacement, value].map(|operand| self.store.term(operand)) {
            [Term::Def(_), Term::Def(_), Term::Def(_)] => {
                Some(if target == value { replacement } else { value })
            }
            // Three variables are compared by name, at once, whatever they will hold.
            [
                Term::Var { name: target, .. },
                replacement @ Term::Var { .. },
                value @ Term::Var { name, .. },
            ] => Some(self.store.node(if target == name { replacement } else { value }, ty)),
            [
                Term::Str { text: target, .. },
                Term::Str { text: replacement, .. },
                Term::Str { text, .. },
            ] => Some(self.replace_all(text, target, replacement)?),
            _ => None,
        })
    }

    fn replace_all(&mut self, text: Symbol, target: Symbol, replacement: Symbol) -> Outcome {
        if target == Symbol::EMPTY {
            return self.refuse("`!subst` cannot replace the empty string");
        }
        let [mut rest, target, replacement] =
            [text, target, replacement].map(|text| self.store.symbols.get(text));
        let (mut result, scanned) = (Vec::new(), rest.len() + target.len());
        while let Some(at) =
            position(rest, target).filter(|_| result.len() <= Limit::StringBytes.max())
        {
            result.extend_from_slice(&rest[..at]);
            result.extend_from_slice(replacement);
            rest = &rest[at + target.len()..];
        }
        if rest.len() + target.len() == scanned {
            return self.spend(scanned / 8).map(|()| Val::string(text));
        }
        result.extend_from_slice(rest);
        self.spend(scanned / 8)?;
        self.text(&result, false)
    }

    fn range(&mut self, operands: [Val; 3]) -> Outcome<Option<Val>> {
        let [Some(start), Some(end), Some(step)] =
            operands.map(|operand| self.store.as_exact_int(operand))
        else {
            return Ok(None);
        };
        if step == 0 {
            return self.refuse("the step of `!range` is zero");
        }
        let distance = if (start < end) == (step > 0) { start.abs_diff(end) } else { 0 };
        self.count(start, distance.div_ceil(step.unsigned_abs()).into(), step).map(Some)
    }

    fn substr(&mut self, [text, start, length]: [Val; 3]) -> Outcome<Option<Val>> {
        let numbers = self.store.as_exact_int(start).zip(self.store.as_exact_int(length));
        let (Some(symbol), Some((start, length))) = (text.as_text(), numbers) else {
            return Ok(None);
        };
        let start = self.start_within(Operator::Substr, symbol, start)?;
        let Ok(length) = usize::try_from(length) else {
            return self.refuse(format!("`!substr` length {length} is negative"));
        };
        let rest = &self.store.symbols.get(symbol)[start..];
        let part = rest[..length.min(rest.len())].to_vec();
        self.text(&part, text.is_code()).map(Some)
    }

    fn find(&mut self, [text, target, start]: [Val; 3]) -> Outcome<Option<Val>> {
        let (Some(text), Some(target), Some(start)) =
            (text.as_text(), target.as_text(), self.store.as_exact_int(start))
        else {
            return Ok(None);
        };
        let start = self.start_within(Operator::Find, text, start)?;
        let rest = &self.store.symbols.get(text)[start..];
        let found = position(rest, self.store.symbols.get(target));
        self.spend((found.unwrap_or(rest.len()) + self.store.symbols.get(target).len()) / 8)?;
        Ok(Some(self.store.int(found.map_or(-1, |at| (start + at) as i64))))
    }

    fn start_within(&mut self, operator: Operator, text: Symbol, start: i64) -> Outcome<usize> {
        let length = self.store.symbols.get(text).len();
        match usize::try_from(start) {
            Ok(start) if start <= length => Ok(start),
            _ => self
                .refuse(format!("`{}` starts at {start}, outside 0...{length}", operator.name())),
        }
    }
}

fn position(text: &[u8], target: &[u8]) -> Option<usize> {
    // Setting up a searcher takes longer than scanning a name.
    const SHORT: usize = 64;
    match target.first() {
        Some(first) if text.len() < SHORT => {
            (0..text.len()).find(|&at| text[at] == *first && text[at..].starts_with(target))
        }
        _ => memchr::memmem::find(text, target),
    }
}

/// Binds an operator's variable, whose name is kept as a string.
fn bind(name: Val, value: Val) -> Binding {
    Binding::new(name.as_text().unwrap_or_default(), value)
}
