//! Register classes, banks and registers.

use tblgen_lang::Record;
use tblgen_runtime::rules::explain::commas;
use tblgen_runtime::{OperandKind, RegBankId, RegClassId};

use super::Explainer;
use super::sheet::Sheet;
use crate::check::banks::applies;
use crate::check::machines::Machine;
use crate::facts;
use crate::model::registers::Class;

/// How many names a list has, unless all are wanted.
const ROOM: usize = 12;

impl<'r> Explainer<'_, 'r> {
    /// The classes that pass `test`, the declared ones first.
    fn classes(&self, test: impl Fn(RegClassId, &Class<'r>) -> bool) -> String {
        let all = self.target.registers.classes.iter().zip(0..=u16::MAX);
        let mut own: Vec<_> = all.filter(|&(class, n)| test(RegClassId::new(n), class)).collect();
        own.sort_by_key(|each| each.0.record.is_none());
        self.narrator.abridged(own.iter().map(|each| &each.0.name), ROOM)
    }

    pub(super) fn class(&self, id: RegClassId, on: Option<&Machine<'r>>) -> Sheet {
        let model = &self.target.registers;
        let class = &model.classes[id.index()];
        let kind =
            if class.record.is_some() { "a register class" } else { "an inferred register class" };
        let mut sheet = Sheet::new(&class.name, kind, class.record.map(|own| self.places.of(own)));
        sheet.add("size", format!("{} bits", class.width.default_mode().size));
        let names = class.members.iter().map(|member| &model.registers[member.index()].name);
        let members = match names.clone().next_back() {
            Some(last) if class.members.len() > ROOM && !self.narrator.in_full => {
                format!("{}, ..., {last}", commas(names.take(3)))
            }
            _ => commas(names),
        };
        sheet.add("members", format!("{}: {members}", class.members.len()));
        sheet.add("allocatable", if class.allocatable { "yes" } else { "no" });
        let bank = class.bank.map(|bank| &model.banks[bank.index()]);
        sheet.add("bank", bank.map_or("none", |bank| bank.record.name()));
        let listing = model.banks.iter().filter(|bank| bank.classes.contains(&id));
        sheet.add("listed by", commas(listing.map(|bank| bank.record.name())));
        sheet.add("subclasses", self.classes(|other, _| class.subclasses.contains(&other)));
        sheet.add("superclasses", self.classes(|_, other| other.subclasses.contains(&id)));
        let stand_ins = facts::stand_ins(self.target, self.cx, class);
        for (variant, (name, taking)) in class.variants.iter().zip(stand_ins) {
            let lists = [("with", &variant.requires), ("without", &variant.unless)];
            let guards =
                lists.into_iter().filter(|list| !list.1.is_empty()).map(|(word, features)| {
                    format!(" {word} {}", commas(features.iter().copied().map(Record::name)))
                });
            let guards: String = guards.collect();
            sheet.add("becomes", format!("{name}{guards}, on {}", self.who_has(taking)));
        }
        if let Some(on) = on.filter(|_| !class.variants.is_empty()) {
            let variant = class.variants.iter().find(|variant| applies(self.target, variant, on));
            let name = variant.map_or(&*class.name, |variant| variant.replacement.name());
            sheet.add("here", format!("{name}, on {}", super::subtargets::title(on)));
        }
        let is_replaced =
            |other: &Class<'r>| other.variants.iter().any(|v| Some(v.replacement) == class.record);
        sheet.add("stands for", self.classes(|_, other| is_replaced(other)));
        let users = self.cx.opcodes.iter().filter(|info| {
            info.defs.iter().chain(info.uses).any(|each| each.kind == OperandKind::Register(id))
        });
        sheet.add("operand of", self.narrator.abridged(users.map(|info| info.name), 6));
        sheet
    }

    pub(super) fn bank(&self, id: RegBankId) -> Sheet {
        let model = &self.target.registers;
        let bank = &model.banks[id.index()];
        let place = Some(self.places.of(bank.record));
        let mut sheet = Sheet::new(bank.record.name(), "a register bank", place);
        let holds = match bank.is_uniform {
            _ if bank.is_lane_mask => "a bit for each lane",
            true => "one value for all lanes",
            false => "a value for each lane",
        };
        sheet.add("holds", holds);
        sheet.add(
            "classes",
            commas(bank.classes.iter().map(|class| &model.classes[class.index()].name)),
        );
        sheet.add(
            "also has",
            self.classes(|other, class| class.bank == Some(id) && !bank.classes.contains(&other)),
        );
        let copies =
            self.target.rules.copies.iter().filter(|copy| [copy.1.from, copy.1.to].contains(&id));
        let copies = copies.map(|&(record, copy)| {
            let [from, to] = [copy.from, copy.to].map(|bank| self.narrator.bank(bank));
            let how = match copy.rules {
                [] => "a COPY".to_owned(),
                rules => self.narrator.abridged(rules.iter().map(|rule| rule.name), 4),
            };
            format!("{from} to {to} ({}): {how}", self.places.of(record))
        });
        sheet.list("copies", copies);
        sheet
    }

    pub(super) fn register(&self, position: usize) -> Sheet {
        let model = &self.target.registers;
        let register = &model.registers[position];
        let mut sheet =
            Sheet::new(&register.name, "a register", Some(self.places.of(register.record)));
        let parts = register.subs[..register.parts].iter().map(|(index, part)| {
            format!(
                "{} is {}",
                model.indices[index.index()].name,
                model.registers[part.index()].name
            )
        });
        sheet.add("parts", self.narrator.abridged(parts, ROOM));
        let wholes = model
            .registers
            .iter()
            .filter(|whole| whole.subs.iter().any(|sub| sub.1.index() == position));
        sheet.add("part of", self.narrator.abridged(wholes.map(|whole| &whole.name), 3));
        sheet.add(
            "aliases",
            commas(register.aliases.iter().map(|alias| &model.registers[alias.index()].name)),
        );
        sheet.add(
            "classes",
            self.classes(|_, class| class.members.iter().any(|each| each.index() == position)),
        );
        sheet
    }
}
