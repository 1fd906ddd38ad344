//! Bytes to TOML's own tree, for descriptions and for the manifest.

use toml::de::DeTable;

use crate::limits::Limit;
use crate::{Diagnostic, Span};

/// The table in `bytes`, which are those of the span `file`.
pub fn parse_toml(bytes: &[u8], file: Span) -> Result<DeTable<'_>, Diagnostic> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let at = file.slice(error.valid_up_to()..error.valid_up_to() + 1);
        Diagnostic::error("this file is not UTF-8, as TOML must be").at(at)
    })?;
    // The parser holds every token at once, and has no limit of its own.
    let in_one_word = |a: &u8, b: &u8| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
    if bytes.chunk_by(in_one_word).nth(Limit::TomlTokens.max()).is_some() {
        return Err(Limit::TomlTokens.error().at(file.slice(0..0)));
    }
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| {
        let range = error.span().unwrap_or(0..0);
        let refusal = Diagnostic::error(error.message()).at(file.slice(range.clone()));
        // A pasted no-break space or curly quote looks like what belongs there.
        match text.get(range.start..).and_then(|rest| rest.chars().next()) {
            Some(odd) if !odd.is_ascii() => {
                refusal.note(format!("this is the character U+{:04X}", u32::from(odd)))
            }
            _ => refusal,
        }
    })
}
