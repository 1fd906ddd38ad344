//! The declared classes.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use tblgen_lang::{Diagnostic, Record, RecordId, Records};

use super::modes::{Modes, Selection};
use super::read::RegisterSets;
use super::{Class, ClassTraits, Reg, Variant, Width, types};
use crate::model::ids::items;
use crate::model::read_all;

#[derive(Deserialize)]
struct ClassFields {
    size: u32,
    alignment: Option<u32>,
    #[serde(default)]
    reg_types: Vec<RecordId>,
    reg_infos: Option<Selection<WidthFields>>,
    is_allocatable: bool,
    #[serde(default)]
    variants: Vec<VariantFields>,
    copy_cost: Option<i32>,
    #[serde(default)]
    allocation_priority: u8,
    #[serde(default, rename = "TSFlags")]
    flags: u8,
    base_class_order: Option<i64>,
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
        let (members, spill_alignment) = (sets.expand(record), fields.alignment.unwrap_or(1));
        // LLVM's classes leave `Size` at zero and take that of their first type.
        let of_type = fields.reg_types.first().map(|&ty| types::sizes(records.get(ty)));
        let mut sizes = [(fields.size, fields.size)].into_iter().chain(of_type);
        let plain = (sizes.find(|&(size, _)| size > 0)).map(|(reg_size, spill_size)| WidthFields {
            reg_size,
            spill_size,
            spill_alignment,
        });
        let sizeless = WidthFields { reg_size: 0, spill_size: 0, spill_alignment };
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
        let members = members?.to_vec();
        let types = fields.reg_types.iter().map(|&ty| types::names(records.get(ty), modes));
        let traits = ClassTraits {
            types: types.collect::<Result<_, _>>().map_err(|error| errors.push(error)).ok()?,
            copy_cost: fields.copy_cost.unwrap_or(1).try_into().ok(),
            priority: fields.allocation_priority,
            flags: fields.flags,
        };
        Some(Class {
            record: Some(record),
            name: record.name().to_owned(),
            orders: orders(record, &members, sets, errors),
            members,
            width: width.map(|width| Width {
                size: width.reg_size,
                spill_size: width.spill_size,
                spill_alignment: width.spill_alignment,
            }),
            allocatable: fields.is_allocatable,
            subclasses: Vec::new(),
            variants: fields.variants.iter().map(variant).collect(),
            bank: None,
            lanes: 0,
            traits,
            base_order: fields.base_class_order,
        })
    };
    declared.into_iter().filter_map(class).collect()
}

/// The `AltOrders` of `class`.
fn orders<'r>(
    class: Record<'r>,
    members: &[Reg],
    sets: &mut RegisterSets<'r>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Vec<Reg>> {
    let orders: Vec<_> =
        items(class, "AltOrders").filter_map(|order| sets.evaluate(order, class)).collect();
    if !orders.is_empty() {
        let members: FxHashSet<_> = members.iter().collect();
        let mut listed = orders.iter().flat_map(|order| order.iter());
        if let Some(&stray) = listed.find(|reg| !members.contains(reg)) {
            let (stray, name) = (sets.domain.name(stray), class.name());
            let message = format!("`{stray}` is in an order of `{name}`, but is not a member");
            errors.push(class.field_error("AltOrders", message));
        }
    }
    orders.iter().map(|order| order.to_vec()).collect()
}

impl Width {
    /// Whether whatever needs `other` can use a register of this width.
    pub(super) fn suffices_for(self, other: Self) -> bool {
        self.size >= other.size
            && self.spill_size >= other.spill_size
            && self.spill_alignment.max(1).is_multiple_of(other.spill_alignment.max(1))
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
