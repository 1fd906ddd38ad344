//! The declared classes.

use serde::Deserialize;
use tblgen_lang::{Diagnostic, Record, RecordId, Records};

use super::modes::{Modes, Selection};
use super::read::RegisterSets;
use super::{Class, Variant, Width};
use crate::model::read_all;

#[derive(Deserialize)]
struct ClassFields {
    size: u32,
    #[serde(default)]
    alignment: u32,
    #[serde(default)]
    reg_types: Vec<TypeFields>,
    reg_infos: Option<Selection<WidthFields>>,
    is_allocatable: bool,
    #[serde(default)]
    variants: Vec<VariantFields>,
}

#[derive(Deserialize)]
struct TypeFields {
    size: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct WidthFields {
    reg_size: u32,
    spill_size: u32,
    spill_alignment: u32,
}

#[derive(Deserialize)]
struct VariantFields {
    replacement: RecordId,
    requires: Vec<RecordId>,
    unless: Vec<RecordId>,
}

pub(super) fn read<'r>(
    records: &'r Records,
    modes: &Modes<'r>,
    sets: &mut RegisterSets<'r>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Class<'r>> {
    let declared = read_all::<ClassFields>(records, "RegisterClass", errors);
    let class = |(record, fields): (Record<'r>, ClassFields)| {
        let members = sets.expand(record);
        // LLVM's classes leave `Size` at zero and take that of their first type.
        let sizes = [fields.size].into_iter().chain(fields.reg_types.first().map(|ty| ty.size));
        let plain = sizes.into_iter().find(|&size| size > 0).map(|size| WidthFields {
            reg_size: size,
            spill_size: size,
            spill_alignment: fields.alignment,
        });
        let sizeless =
            WidthFields { reg_size: 0, spill_size: 0, spill_alignment: fields.alignment };
        let width = modes
            .select(fields.reg_infos.as_ref(), plain)
            .or_else(|| modes.select(None, (!fields.reg_types.is_empty()).then_some(sizeless)));
        let Some(width) = width else {
            errors.push(record.error(format!("the class `{}` has a size of zero", record.name())));
            return None;
        };
        let link = |ids: &[RecordId]| ids.iter().map(|&id| records.get(id)).collect();
        let variant = |variant: &VariantFields| Variant {
            replacement: records.get(variant.replacement),
            requires: link(&variant.requires),
            unless: link(&variant.unless),
        };
        Some(Class {
            record: Some(record),
            name: record.name().to_owned(),
            members: members?.to_vec(),
            width: width.map(|width| Width {
                size: width.reg_size,
                spill_size: width.spill_size,
                spill_alignment: width.spill_alignment.max(1),
            }),
            allocatable: fields.is_allocatable,
            subclasses: Vec::new(),
            variants: fields.variants.iter().map(variant).collect(),
            bank: None,
        })
    };
    declared.into_iter().filter_map(class).collect()
}

impl Width {
    /// Whether whatever needs `other` can use a register of this width.
    pub(super) fn suffices_for(self, other: Self) -> bool {
        self.size >= other.size
            && self.spill_size >= other.spill_size
            && self.spill_alignment.is_multiple_of(other.spill_alignment)
    }

    /// The least width that suffices for both, given that alignments are powers of two.
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            size: self.size.max(other.size),
            spill_size: self.spill_size.max(other.spill_size),
            spill_alignment: self.spill_alignment.max(other.spill_alignment),
        }
    }
}
