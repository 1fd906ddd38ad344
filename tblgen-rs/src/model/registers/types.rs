//! The value types that LLVM's classes list.

use tblgen_lang::{Diagnostic, Record, RecordId};

use super::modes::{ByMode, Modes, Selection};
use crate::model::ids::given;

/// The name that `ty` has in each mode; none where it varies by mode and nothing is picked.
pub(super) fn names<'r>(
    ty: Record<'r>,
    modes: &Modes<'r>,
) -> Result<ByMode<Option<&'r str>>, Diagnostic> {
    let name = |ty: Record<'r>| machine_name(ty).unwrap_or(ty.name());
    if !ty.is_a("HwModeSelect") {
        return Ok(modes.uniform(Some(name(ty))));
    }
    let selection: Selection<Option<RecordId>> = ty.deserialize()?;
    let types = modes.select(Some(&selection), Some(None)).unwrap_or_else(|| modes.uniform(None));
    Ok(types.map(|id| id.map(|id| name(ty.records().get(id)))))
}

/// The size in bits of a value of `ty`, and of its stack slot; zero where there is none.
///
/// llvm-tblgen knows a type by its `LLVMName` alone, as one of the machine's value types, which are
/// those defined beside the class `ValueType`. No other type can be spilled.
pub(super) fn sizes(ty: Record<'_>) -> (u32, u32) {
    let records = ty.records();
    let file = |record: Record<'_>| records.sources().locate(record.span()).path;
    let machine_type = match (machine_name(ty), records.class("ValueType")) {
        (Some(name), Some(class)) if file(ty) != file(class) => {
            let is_it = |&other: &Record<'_>| {
                machine_name(other) == Some(name) && file(other) == file(class)
            };
            // Nearly every type's name is its `LLVMName`, which spares the search.
            let search = || records.instances_of("ValueType").into_iter().find(is_it);
            records.def(name).filter(is_it).or_else(search)
        }
        _ => Some(ty),
    };
    let size = |ty| given(ty, "Size").and_then(|size| size.as_int()?.try_into().ok()).unwrap_or(0);
    (size(machine_type.unwrap_or(ty)), machine_type.map_or(0, size))
}

fn machine_name(ty: Record<'_>) -> Option<&str> {
    ty.get("LLVMName")?.as_str()
}
