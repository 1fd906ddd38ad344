//! `--gen-intrinsic-enums` and `--gen-intrinsic-impl`.

use bumpalo::Bump;
use serde_json::json;
use tblgen_lang::{Diagnostic, Records};
use tblgen_runtime::llvm::{IrType, Memory, Signature};

use super::{Pool, idents};
use crate::emit::{Case, Expr, banner, template, text};
use crate::model::llvm::intrinsics::{self, Attributes, Intrinsic};

/// The enum of the intrinsics whose `TargetPrefix` is `prefix`, which may be empty.
pub(crate) fn enums(records: &Records, prefix: &str) -> Result<String, Vec<Diagnostic>> {
    let all = intrinsics::list(records)?;
    let chosen: Vec<_> = all.iter().filter(|each| each.target == prefix).collect();
    if chosen.is_empty() && !prefix.is_empty() {
        let known: Vec<_> =
            groups(&all).map(|group| group[0].target).filter(|it| !it.is_empty()).collect();
        let error = Diagnostic::error(format!("no intrinsic has the prefix `{prefix}`"));
        let listing = format!("the prefixes are {}", known.join(", "));
        return Err(vec![if known.is_empty() { error } else { error.help(listing) }]);
    }
    let names = chosen.iter().map(|each| {
        (each.record.name().strip_prefix("int_").unwrap_or(each.record.name()), each.record)
    });
    let variants = idents(Case::Verbatim, names)?.into_iter().zip(&chosen);
    let variants = variants.map(|(ident, each)| json!({ "ident": ident, "name": each.name }));
    Ok(template!("llvm/intrinsic_enums.rs.hbs").render(&json!({
        "banner": banner("The ids of intrinsics"),
        "prefix": prefix,
        "variants": variants.collect::<Vec<_>>(),
        "first": chosen.first().map_or(1, |first| first.id.number()),
    })))
}

/// The table of all the intrinsics.
pub(crate) fn table(records: &Records) -> Result<String, Vec<Diagnostic>> {
    let arena = Bump::new();
    let all = intrinsics::list(records)?;
    let described = intrinsics::describe(records, &all, &arena)?;
    let (mut signatures, mut shared) = (Pool::new(), Pool::new());
    let rows = Expr::rows(all.iter().zip(&described).map(|(each, (types, promises))| {
        let (types, promises) = (signatures.position(types), shared.position(promises));
        Expr::atom(format_args!("({}, {types}, {promises})", text::string(&each.name)))
    }));
    let groups = groups(&all).map(|group| {
        let start = group[0].id.number() as usize - 1;
        Expr::tuple([
            Expr::string(group[0].target),
            Expr::atom(start),
            Expr::atom(start + group.len()),
        ])
    });
    Ok(template!("llvm/intrinsics.rs.hbs").render(&json!({
        "banner": banner("Intrinsics"),
        "rows": rows,
        "groups": Expr::rows(groups),
        "signatures": signatures.rows(|each| (signature(each), String::new())),
        "attributes": shared.rows(|each| (attributes(each), String::new())),
    })))
}

fn groups<'a, 'r>(all: &'a [Intrinsic<'r>]) -> impl Iterator<Item = &'a [Intrinsic<'r>]> {
    all.chunk_by(|a, b| a.target == b.target)
}

fn signature(signature: &Signature<'_>) -> Expr {
    let list = |types: &[IrType<'_>]| Expr::packed_slice(types.iter().map(ty).map(Expr::atom));
    Expr::call("Signature::new", [signature.results, signature.params].map(list))
}

// `Debug` spells a variant as Rust does, and a string as a literal.
fn ty(whole: &IrType<'_>) -> String {
    match whole {
        IrType::Vector(count, element) => format!("T::Vector({count}, &{})", ty(element)),
        IrType::ScalableVector(count, element) => {
            format!("T::ScalableVector({count}, &{})", ty(element))
        }
        IrType::SameLength(slot, element) => format!("T::SameLength({slot}, &{})", ty(element)),
        IrType::Overloaded(slot, overload) => format!("T::Overloaded({slot}, O::{overload:?})"),
        _ => format!("T::{whole:?}"),
    }
}

fn attributes(attributes: &Attributes<'_>) -> Expr {
    let Attributes { memory, function, result, params } = attributes;
    let Memory { arguments, inaccessible, other, .. } = memory;
    let accesses = [arguments, inaccessible, other].map(|it| Expr::atom(format_args!("M::{it:?}")));
    let function = function.iter().map(|each| Expr::atom(format_args!("A::{each:?}")));
    let of_result = result.iter().map(|each| Expr::atom(format_args!("V::{each:?}")));
    let of_params = params.iter().map(|(at, each)| Expr::atom(format_args!("({at}, V::{each:?})")));
    Expr::call(
        "Attributes::new",
        [Expr::call("Memory::new", accesses), Expr::packed_slice(function)],
    )
    .method_if(!result.is_empty(), "result", [Expr::packed_slice(of_result)])
    .method_if(!params.is_empty(), "params", [Expr::packed_slice(of_params)])
}
