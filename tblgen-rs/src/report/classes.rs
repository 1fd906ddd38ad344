//! The register classes, and which lie directly within which.

use serde_json::{Value, json};

use super::Reporter;
use crate::facts;
use crate::lint::in_few_words;
use crate::model::registers::{Class, Reg, Registers};

impl Reporter<'_, '_> {
    pub(super) fn classes(&self) -> Value {
        let (target, model) = (self.target, &self.target.registers);
        let row = |class: &Class<'_>| {
            let is_direct = |id: &&_| {
                !class
                    .subclasses
                    .iter()
                    .any(|other| model.classes[other.index()].subclasses.contains(id))
            };
            let variants = facts::stand_ins(target, self.cx, class).into_iter();
            let variants = variants
                .map(|(name, on)| json!({ "name": name, "on": in_few_words(target, self.cx, on) }));
            json!({
                "name": class.name,
                "size": class.width.default_mode().size,
                "count": class.members.len(),
                "members": runs(model, &class.members),
                "bank": class.bank.map(|bank| model.banks[bank.index()].record.name()),
                "isAllocatable": class.allocatable,
                "place": class.record.map(|record| self.places.of(record).to_string()),
                "subclasses": Vec::from_iter(class.subclasses.iter().filter(is_direct).map(|id| id.index())),
                "variants": variants.collect::<Vec<_>>(),
            })
        };
        model.classes.iter().map(row).collect()
    }
}

/// The names of `members`, with those that count up evenly cut short: `R0, R2, …, R14`.
fn runs(model: &Registers<'_>, members: &[Reg]) -> Vec<String> {
    let name = |reg: Reg| &*model.registers[reg.index()].name;
    // A long tuple is told by its ends.
    let short = |reg: Reg| {
        let register = &model.registers[reg.index()];
        match register.subs[..register.parts] {
            [first, _, .., last] if reg.index() >= model.declared => {
                format!("{}…{}", name(first.1), name(last.1))
            }
            _ => name(reg).to_owned(),
        }
    };
    let step = |pair: &[Reg]| {
        let [a, b] = [pair[0], pair[1]].map(name);
        let number = |name: &str| {
            name.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse::<i64>().ok())
        };
        let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
        Some(number(b)? - number(a)?).filter(|_| letters(a) == letters(b))
    };
    let (mut runs, mut rest) = (Vec::new(), members);
    while !rest.is_empty() {
        let first = rest.get(..2).and_then(step);
        let length =
            1 + rest.windows(2).take_while(|pair| first.is_some() && step(pair) == first).count();
        match rest[..length] {
            [a, b, _, _, .., z] => {
                runs.push(format!("{}, {}, …, {}", short(a), short(b), short(z)))
            }
            ref few => runs.extend(few.iter().copied().map(short)),
        }
        rest = &rest[length..];
    }
    runs
}
