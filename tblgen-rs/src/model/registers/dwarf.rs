//! DWARF numbers. A target can have several numberings, which are called flavours.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use tblgen_lang::{Diagnostic, RecordId};

use super::{Reg, Register};

pub(crate) struct Dwarf {
    /// For each declared register, its number in the first flavours; negative where it has none.
    pub(crate) numbers: Vec<Vec<i32>>,
    /// For each flavour, the register that a number stands for.
    pub(crate) owners: Vec<BTreeMap<u32, Reg>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct DwarfFields {
    #[serde(default)]
    dwarf_numbers: Vec<i32>,
    dwarf_alias: Option<RecordId>,
}

impl Dwarf {
    pub(super) fn read(declared: &[Register<'_>], errors: &mut Vec<Diagnostic>) -> Self {
        let read = |register: &Register<'_>| {
            register.record.deserialize().map_err(|error| errors.push(error)).unwrap_or_default()
        };
        let fields: Vec<DwarfFields> = declared.iter().map(read).collect();

        // Of the registers that declare one number, llvm-tblgen lets the last have it.
        let mut numbered: Vec<_> = (0..declared.len()).collect();
        numbered.retain(|&reg| !fields[reg].dwarf_numbers.is_empty());
        numbered.sort_by_cached_key(|&reg| declared[reg].llvm_order());
        let mut owners = Vec::new();
        for reg in numbered {
            let numbers = &fields[reg].dwarf_numbers;
            owners.resize_with(owners.len().max(numbers.len()), BTreeMap::new);
            for (owners, &number) in owners.iter_mut().zip(numbers) {
                owners.extend(u32::try_from(number).map(|number| (number, Reg(reg as u16))));
            }
        }

        let rows: FxHashMap<_, _> = declared.iter().map(|reg| reg.record.id()).zip(0..).collect();
        let alias = |reg: usize| rows.get(&fields[reg].dwarf_alias?).copied();
        // An alias is defined before its user, so in that order it already has its numbers.
        let mut defined: Vec<_> = (0..declared.len()).collect();
        defined.sort_by_key(|&reg| declared[reg].record.id());
        let mut numbers: Vec<_> = fields.iter().map(|own| own.dwarf_numbers.clone()).collect();
        for reg in defined {
            if let Some(alias) = alias(reg) {
                numbers[reg] = numbers[alias].clone();
            }
        }
        Self { numbers, owners }
    }
}
