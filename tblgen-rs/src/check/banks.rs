//! What the checks need to know of banks and classes.

use tblgen_lang::Record;
use tblgen_runtime::rules::BankAction;
use tblgen_runtime::{FeatureId, RegBankId, RegClassId, RegId, Ty};

use super::machines::{Machine, Machines};
use crate::model::Target;
use crate::model::registers::Variant;

/// The size of the prelude's limbs.
pub(crate) const WORD: u32 = 32;

pub(crate) struct Bank {
    pub(crate) id: RegBankId,
    /// Its record's.
    pub(crate) name: String,
    /// As MIR spells it.
    pub(crate) spelling: String,
    pub(crate) is_uniform: bool,
    pub(crate) is_mask: bool,
    /// Narrowest first.
    classes: Vec<RegClassId>,
}

pub(crate) struct Class {
    pub(crate) name: String,
    pub(crate) size: u32,
    /// The bank that lists it, or else the one that holds its registers.
    pub(crate) bank: Option<RegBankId>,
    /// One of its registers, as MIR spells it.
    pub(crate) sample: Option<String>,
}

pub(crate) struct Banks {
    pub(crate) all: Vec<Bank>,
    classes: Vec<Class>,
    /// The name and the bank of each declared register.
    registers: Vec<(String, Option<RegBankId>)>,
    /// Where a uniform value, a divergent one and a divergent `s1` usually are.
    pub(crate) scalar: Option<RegBankId>,
    pub(crate) vector: Option<RegBankId>,
    pub(crate) mask: Option<RegBankId>,
    /// The class of the parts of a register, and the machines that keep values in those.
    pub(crate) parts: Option<(RegClassId, Machines)>,
    /// The size of the least register that stands alone.
    pub(crate) word: u32,
}

impl Banks {
    pub(super) fn new(target: &Target<'_>, machines: &[Machine<'_>]) -> Self {
        let model = &target.registers;
        let all: Vec<_> = (model.banks.iter().zip(0..))
            .map(|(bank, n)| Bank {
                id: RegBankId::new(n),
                name: bank.record.name().to_owned(),
                spelling: bank.name.to_lowercase(),
                is_uniform: bank.is_uniform,
                is_mask: bank.is_lane_mask,
                classes: bank.classes.clone(),
            })
            .collect();
        let lister = |class| all.iter().find(|bank| bank.classes.contains(&class)).map(|b| b.id);
        let classes = (model.classes.iter().zip(0..)).map(|(class, n)| Class {
            name: class.name.clone(),
            size: class.width.default_mode().size,
            bank: lister(RegClassId::new(n)).or(class.bank),
            sample: class
                .members
                .first()
                .map(|reg| model.registers[reg.index()].name.to_lowercase()),
        });
        let declared = model.registers[..model.declared].iter();
        let mut registers: Vec<_> = declared.map(|reg| (reg.name.to_lowercase(), None)).collect();
        for class in &model.classes {
            let bank = class.bank.filter(|bank| !all[bank.index()].is_mask);
            for member in class.members.iter().filter(|reg| reg.index() < model.declared) {
                registers[member.index()].1 = registers[member.index()].1.or(bank);
            }
        }
        let mut popularity = vec![0; all.len()];
        for row in target.rules.banks.values().flatten().flat_map(|table| table.1.rows) {
            if let BankAction::Map(defs, _) = row.action {
                defs.iter().for_each(|bank| popularity[bank.index()] += 1);
            }
        }
        let usual = |uniform, mask| {
            let fitting =
                all.iter().filter(|bank| (bank.is_uniform, bank.is_mask) == (uniform, mask));
            fitting.map(|bank| bank.id).max_by_key(|bank| popularity[bank.index()])
        };
        let parts = target.rules.part_copies.first().map(|(_, copy)| {
            let variants = &model.classes[copy.part.index()].variants;
            let stays = |each: &Machine<'_>| !variants.iter().any(|v| applies(target, v, each));
            (copy.part, Machines::of(machines, stays))
        });
        let (scalar, vector, mask) = (usual(true, false), usual(false, false), usual(false, true));
        let classes: Vec<_> = classes.collect();
        let is_whole =
            |class: &&RegClassId| target.rules.part_copies.iter().all(|c| c.1.part != **class);
        let listed = all.iter().filter(|bank| !bank.is_mask).flat_map(|bank| &bank.classes);
        let sizes = listed.filter(is_whole).map(|class| classes[class.index()].size);
        // A register of less than a byte holds a flag.
        let word = sizes.filter(|&size| size >= 8).min().unwrap_or(WORD);
        Self { classes, all, registers, scalar, vector, mask, parts, word }
    }

    pub(crate) fn bank(&self, bank: RegBankId) -> &Bank {
        &self.all[bank.index()]
    }

    pub(crate) fn class(&self, class: RegClassId) -> &Class {
        &self.classes[class.index()]
    }

    /// The name in MIR and the bank of a register that a rule names.
    pub(crate) fn register(&self, register: RegId) -> Option<(&str, Option<RegBankId>)> {
        let (name, bank) = self.registers.get(usize::from(register.position()))?;
        Some((name, *bank))
    }

    /// The class of whole registers that a value of `size` bits gets in `bank`.
    pub(crate) fn class_for(&self, bank: RegBankId, size: u32) -> Option<&Class> {
        let classes = || self.bank(bank).classes.iter().map(|&class| self.class(class));
        let at_least = |size| classes().find(|class| class.size >= size);
        at_least(size.max(self.word)).or_else(|| at_least(size))
    }

    /// Where a value of `ty` usually is.
    pub(crate) fn usual(&self, ty: Ty, divergent: bool) -> Option<RegBankId> {
        let mask = self.mask.filter(|_| ty == Ty::scalar(1));
        if divergent { mask.or(self.vector).or(self.scalar) } else { self.scalar.or(self.vector) }
    }
}

pub(crate) fn applies(target: &Target<'_>, variant: &Variant<'_>, machine: &Machine<'_>) -> bool {
    let is_on = |record: &Record<'_>| {
        let row = target.subtargets.features.iter().position(|each| each.record == *record);
        row.is_some_and(|row| machine.features.contains(FeatureId::new(row as u16)))
    };
    variant.requires.iter().all(is_on) && !variant.unless.iter().any(is_on)
}
