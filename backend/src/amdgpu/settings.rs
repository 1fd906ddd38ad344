//! What the rules' operator `setting` can ask about a function. docs/legalizer.md lists the names.

use tblgen_runtime::rules::Setting;

use crate::text::{Document, IrAttributes, Node};

pub(crate) fn read_settings(document: &Document, ir: &IrAttributes<'_>) -> Vec<Setting> {
    let mut settings = Vec::new();
    if let Some(info) = document.envelope.get("machineFunctionInfo") {
        add_numbers("", info, &mut settings);
    }
    let function = &document.function.name;
    for &(name, value) in ir.of(function).pairs() {
        settings.push((format!("attribute.{name}"), number(value).unwrap_or(1)));
        settings.extend(items(value).map(|(i, n)| (format!("attribute.{name}.{i}"), n)));
    }
    add_dynamic_modes(ir.of(function).pairs(), &mut settings);
    for (kind, fields) in ir.metadata_of(function) {
        settings.extend(items(fields).map(|(i, n)| (format!("metadata.{kind}.{i}"), n)));
    }
    settings.extend(ir.keywords_of(function).map(|word| (format!("keyword.{word}"), 1)));
    let triple = ir.triple.into_iter().flat_map(|triple| triple.split('-'));
    settings.extend(triple.map(|part| (format!("triple.{part}"), 1)));
    settings.sort();
    settings
}

/// `machineFunctionInfo` writes a dynamic denormal mode as one that keeps denormals.
fn add_dynamic_modes(attributes: &[(&str, &str)], settings: &mut Vec<Setting>) {
    let find = |name| attributes.iter().find(|&&(key, _)| key == name).map(|&(_, mode)| mode);
    let general = find("denormal-fp-math");
    let single = find("denormal-fp-math-f32").or(general);
    for (formats, mode) in [("fp32", single), ("fp64-fp16", general)] {
        if mode.is_some_and(|mode| mode.contains("dynamic")) {
            settings.push((format!("mode.{formats}-dynamic-denormals"), 1));
        }
    }
}

fn add_numbers(prefix: &str, map: &Node, settings: &mut Vec<Setting>) {
    for (key, node) in map.entries() {
        match node.as_str() {
            Some(text) => settings.extend(number(text).map(|n| (format!("{prefix}{key}"), n))),
            None if node.entries().is_empty() => {}
            None => {
                settings.push((format!("{prefix}{key}"), 1));
                add_numbers(&format!("{prefix}{key}."), node, settings);
            }
        }
    }
}

/// The integers of a list with their positions. Each may follow its type, as in `i32 64, i32 1`.
fn items(list: &str) -> impl Iterator<Item = (usize, i64)> {
    let numbered = list.split(',').enumerate();
    numbered.filter_map(|(i, item)| Some((i, number(item.split_whitespace().last()?)?)))
}

fn number(text: &str) -> Option<i64> {
    let hex = text.strip_prefix("0x");
    let integer = hex.map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16));
    integer.ok().or_else(|| text.parse::<bool>().ok().map(i64::from))
}
