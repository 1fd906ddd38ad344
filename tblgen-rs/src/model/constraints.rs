//! The `Constraints` of an instruction, as they are written.

use tblgen_lang::{Diagnostic, Record, Value};

/// Operands are named without their `$`.
pub(super) enum Constraint<'r> {
    EarlyClobber(&'r str),
    Tie(&'r str, &'r str),
}

/// Each constraint of `record`, with its text.
pub(super) fn constraints(
    record: Record<'_>,
) -> impl Iterator<Item = Result<(&str, Constraint<'_>), Diagnostic>> {
    let all = record.get("Constraints").and_then(Value::as_str).unwrap_or("");
    all.split(',').map(str::trim).filter(|text| !text.is_empty()).map(move |text| {
        let constraint = parse(text).ok_or_else(|| {
            record
                .field_error("Constraints", format!("unknown constraint `{text}`"))
                .help("a constraint is `@earlyclobber $result` or `$result = $input`")
        })?;
        Ok((text, constraint))
    })
}

fn parse(text: &str) -> Option<Constraint<'_>> {
    if let Some(result) = text.strip_prefix("@earlyclobber") {
        return operand_name(result).map(Constraint::EarlyClobber);
    }
    let (left, right) = text.split_once('=')?;
    Some(Constraint::Tie(operand_name(left)?, operand_name(right)?))
}

fn operand_name(text: &str) -> Option<&str> {
    text.trim().strip_prefix('$')
}
