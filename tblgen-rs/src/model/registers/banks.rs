//! Banks, the bank of each class, and the classes that a bank covers.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use tblgen_lang::{Diagnostic, RecordId, Records};
use tblgen_runtime::{RegBankId, RegClassId};

use super::listing::Listing;
use super::{Bank, ByMode, Class, Register, Registers, check_count};
use crate::model::read_all;

#[derive(Deserialize)]
struct BankFields<'r> {
    name: &'r str,
    register_classes: Vec<RecordId>,
    #[serde(default)]
    is_uniform: bool,
    #[serde(default)]
    is_lane_mask: bool,
}

/// Reads the banks, and sets the bank of each of `classes`.
pub(super) fn read<'r>(
    records: &'r Records,
    classes: &mut [Class<'r>],
    registers: &[Register<'r>],
) -> Result<Vec<Bank<'r>>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let mut declared = read_all::<BankFields>(records, "RegisterBank", &mut errors);
    check_count(&mut declared, "banks", &mut errors);
    declared.sort_by_key(|(record, _)| record.id());
    let ids: FxHashMap<_, _> = (classes.iter().zip(0..))
        .filter_map(|(class, number)| Some((class.record?.id(), RegClassId::new(number))))
        .collect();
    let mut names = FxHashMap::default();
    let mut banks = Vec::new();
    for (record, BankFields { name, register_classes, is_uniform, is_lane_mask }) in declared {
        if let Some(first) = names.insert(name.to_ascii_lowercase(), record) {
            let error = record.error(format!("two banks are called `{name}`"));
            errors.push(error.label(first.span(), "the other one"));
        }
        let mut listed: Vec<_> =
            register_classes.iter().filter_map(|id| ids.get(id).copied()).collect();
        listed.sort_by_key(|id| size(&classes[id.index()]));
        banks.push(Bank { record, name, classes: listed, is_uniform, is_lane_mask });
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    let contents: Vec<_> = banks.iter().map(|bank| contents(bank, classes, registers)).collect();
    for id in (0..classes.len() as u16).map(RegClassId::new) {
        let class = &classes[id.index()];
        let is_listed = |bank: &Bank<'_>| {
            bank.classes.iter().any(|&listed| {
                let holder = &classes[listed.index()];
                listed == id || size(holder) == size(class) && holder.subclasses.contains(&id)
            })
        };
        let has_members = |contents: &FixedBitSet| {
            !class.members.is_empty() && class.members.iter().all(|reg| contents[reg.index()])
        };
        let bank =
            banks.iter().position(is_listed).or_else(|| contents.iter().position(has_members));
        classes[id.index()].bank = bank.map(|number| RegBankId::new(number as u16));
    }
    Ok(banks)
}

fn size(class: &Class<'_>) -> u32 {
    class.width.default_mode().size
}

/// The members of a bank's classes, and their sub-registers.
fn contents(bank: &Bank<'_>, classes: &[Class<'_>], registers: &[Register<'_>]) -> FixedBitSet {
    let mut contents = FixedBitSet::with_capacity(registers.len());
    for reg in bank.classes.iter().flat_map(|id| &classes[id.index()].members) {
        if !contents.put(reg.index()) {
            contents.extend(registers[reg.index()].subs.iter().map(|(_, sub)| sub.index()));
        }
    }
    contents
}

/// The classes that a bank covers, in ascending order, and their largest spill size.
pub(crate) struct Coverage {
    pub(crate) classes: Vec<RegClassId>,
    pub(crate) size: ByMode<u32>,
}

impl Registers<'_> {
    /// What each bank covers, as LLVM's GlobalISel counts it: the classes that it lists, their
    /// subclasses, and the classes that hold all the parts of one of those at some index.
    pub(crate) fn coverage(&self) -> Vec<Coverage> {
        let (listing, part_classes) = (Listing::new(&self.classes), self.part_classes());
        let cover = |bank: &Bank<'_>| {
            let mut covered = FixedBitSet::with_capacity(self.classes.len());
            for class in bank.classes.iter().flat_map(|listed| listing.under(listed.index())) {
                covered.insert(class);
                covered |= &part_classes[class];
            }
            let sizes = covered.ones().map(|id| self.classes[id].width.map(|it| it.spill_size));
            Coverage {
                classes: covered.ones().map(|id| RegClassId::new(id as u16)).collect(),
                size: sizes.fold(self.modes.uniform(0), |a, b| a.zip(&b, u32::max)),
            }
        };
        self.banks.iter().map(cover).collect()
    }

    /// For each class, the classes that hold the parts of all its members at some index.
    fn part_classes(&self) -> Vec<FixedBitSet> {
        let (kinds, none) = (&self.kinds, FixedBitSet::with_capacity(self.classes.len()));
        let members: Vec<_> = self.classes.iter().map(|it| kinds.among(&it.members)).collect();
        let mut holders = vec![none.clone(); kinds.rows.len()];
        for (class, members) in members.iter().enumerate() {
            if !kinds.are_artificial(members) {
                members.ones().for_each(|kind| holders[kind].insert(class));
            }
        }
        let of_class = |members: &FixedBitSet| {
            let mut found = none.clone();
            let first = members.ones().take(1).flat_map(|first| &kinds.rows[first].subs);
            for &(index, part) in first {
                let mut common = holders[part].clone();
                for kind in members.ones() {
                    common &= kinds.part(kind, index).map_or(&none, |part| &holders[part]);
                }
                found |= common;
            }
            found
        };
        members.iter().map(of_class).collect()
    }
}
