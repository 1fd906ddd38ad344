//! What the rules' operator `setting` can ask about a function.
//!
//! | Name | Value |
//! |---|---|
//! | A path in `machineFunctionInfo`, such as `mode.ieee` | That integer, or 1 for true and 0 for false |
//! | `mode.fp32-dynamic-denormals`, `mode.fp64-fp16-dynamic-denormals` | 1 if only the caller knows that mode |
//! | `attribute.NAME` | The IR function's string attribute, read likewise; 1 if it says something else |
//! | `triple.PART`, such as `triple.amdhsa` | 1 |

use tblgen_runtime::rules::Setting;

use crate::text::{Document, IrAttributes, Node};

pub(crate) fn read_settings(document: &Document, ir: &IrAttributes<'_>) -> Vec<Setting> {
    let mut settings = Vec::new();
    if let Some(info) = document.envelope.get("machineFunctionInfo") {
        add_numbers("", info, &mut settings);
    }
    for &(name, value) in ir.of(&document.function.name).pairs() {
        settings.push((format!("attribute.{name}"), number(value).unwrap_or(1)));
    }
    add_dynamic_modes(ir.of(&document.function.name).pairs(), &mut settings);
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
            None => add_numbers(&format!("{prefix}{key}."), node, settings),
        }
    }
}

fn number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| text.parse::<bool>().ok().map(i64::from))
}
