//! Faults in the rows of legality and bank tables that are written in TOML.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::edit::{Edit, Fault, Site, slips};

pub(super) fn sites(text: &str) -> Vec<Site> {
    let file = DeTable::parse(text).unwrap().into_inner();
    let records = file.values().filter_map(|class| class.get_ref().as_table());
    let mut sites = Vec::new();
    for record in records.flat_map(DeTable::values).filter_map(|each| each.get_ref().as_table()) {
        let Some(rows) = record.get("steps").or(record.get("rules")) else {
            // A row with a name, which lists share.
            for value in record.values() {
                sites.push(Site { range: value.span(), edits: corruptions(text, value) });
            }
            continue;
        };
        let spans = items(rows);
        for (at, row) in rows.get_ref().as_array().into_iter().flatten().enumerate() {
            // A row under a header of its own is not one piece of text.
            if text[row.span()].starts_with("[[") {
                continue;
            }
            let mut edits = corruptions(text, row);
            edits.push(Edit::remove(Fault::Delete, text, &spans, at));
            edits
                .extend(spans.get(at + 1).map(|b| Edit::swap(Fault::Reorder, text, &spans[at], b)));
            sites.push(Site { range: row.span(), edits });
        }
    }
    sites
}

/// The expansions that the rows list.
pub(super) fn listed_sites(text: &str) -> Vec<Site> {
    fn visit(text: &str, key: &str, value: &Spanned<DeValue<'_>>, sites: &mut Vec<Site>) {
        match value.get_ref() {
            DeValue::Table(table) => {
                table.iter().for_each(|(key, value)| visit(text, key.get_ref(), value, sites));
            }
            DeValue::Array(_) if ["expand", "prefer", "lower"].contains(&key) => {
                let spans = items(value);
                for (at, span) in spans.iter().enumerate().filter(|_| spans.len() > 1) {
                    let mut edits = vec![Edit::remove(Fault::Delete, text, &spans, at)];
                    edits.extend(
                        spans.get(at + 1).map(|b| Edit::swap(Fault::Reorder, text, span, b)),
                    );
                    sites.push(Site { range: span.clone(), edits });
                }
            }
            DeValue::Array(rows) => rows.iter().for_each(|row| visit(text, "", row, sites)),
            _ => {}
        }
    }
    let mut sites = Vec::new();
    let file = DeTable::parse(text).unwrap().into_inner();
    file.values().for_each(|class| visit(text, "", class, &mut sites));
    sites
}

fn items(list: &Spanned<DeValue<'_>>) -> Vec<Range<usize>> {
    list.get_ref().as_array().into_iter().flatten().map(Spanned::span).collect()
}

/// A wrong word, a missing condition, or a missing member of a list.
fn corruptions(text: &str, row: &Spanned<DeValue<'_>>) -> Vec<Edit> {
    let mut edits = slips(text, row.span());
    let mut pairs: Vec<_> = row.get_ref().as_table().into_iter().flatten().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    let spans: Vec<_> =
        pairs.iter().map(|(key, value)| key.span().start..value.span().end).collect();
    for (at, (key, value)) in pairs.into_iter().enumerate() {
        if ["requires", "types", "when"].contains(&&**key.get_ref()) {
            edits.push(Edit::remove(Fault::Corrupt, text, &spans, at));
        }
        let members = items(value);
        let lost = (0..members.len()).filter(|_| members.len() > 1);
        edits.extend(lost.map(|member| Edit::remove(Fault::Corrupt, text, &members, member)));
    }
    edits
}
