//! Intrinsics, as LLVM's IR sees them.

use bumpalo::Bump;
use tblgen_lang::{Diagnostic, Record, Records};
use tblgen_runtime::llvm::{IntrinsicId, Signature};

pub(crate) use super::attributes::Attributes;
use super::{attributes, gather, signatures, text};
use crate::model::ids::is_set;
use crate::model::instructions::intrinsic_name;

pub(crate) struct Intrinsic<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) id: IntrinsicId,
    /// Its `TargetPrefix`, which may be empty.
    pub(crate) target: &'r str,
    pub(crate) name: String,
}

/// Every intrinsic in order of id, which is by target and then by name.
pub(crate) fn list(records: &Records) -> Result<Vec<Intrinsic<'_>>, Vec<Diagnostic>> {
    let mut all = gather(records.instances_of("Intrinsic").into_iter().map(named))?;
    all.sort_by(|a, b| a.name.cmp(&b.name));
    gather(all.windows(2).filter(|pair| pair[0].name == pair[1].name).map(|pair| {
        let error = pair[1].record.error(format!("two intrinsics are called `{}`", pair[0].name));
        Err::<(), _>(error.label(pair[0].record.span(), "the other"))
    }))?;
    all.sort_by_key(|intrinsic| intrinsic.target);
    all.iter_mut().zip(1..).for_each(|(intrinsic, n)| intrinsic.id = IntrinsicId::new(n));
    Ok(all)
}

fn named(record: Record<'_>) -> Result<Intrinsic<'_>, Diagnostic> {
    let (name, target) = (intrinsic_name(record)?, text(record, "TargetPrefix"));
    let start = target.map_or("llvm.".to_owned(), |target| format!("llvm.{target}."));
    if !name.starts_with(&start) {
        return Err(record.error(format!("the name `{name}` must start with `{start}`")));
    }
    Ok(Intrinsic { record, id: IntrinsicId::new(0), target: target.unwrap_or(""), name })
}

/// The types and attributes of each of `intrinsics`.
pub(crate) fn describe<'r>(
    records: &'r Records,
    intrinsics: &[Intrinsic<'r>],
    arena: &'r Bump,
) -> Result<Vec<(Signature<'r>, Attributes<'r>)>, Vec<Diagnostic>> {
    let signatures = signatures::Reader::new(records, arena);
    let mut defaults = records.instances_of("IntrinsicProperty");
    defaults.retain(|&property| is_set(property, "IsDefault"));
    gather(intrinsics.iter().map(|&Intrinsic { record, .. }| {
        Ok((signatures.read(record)?, attributes::read(record, &defaults)?))
    }))
}
